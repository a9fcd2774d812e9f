"""Notices a file of a release that was edited, added or removed. The list is in `sha256sum`'s format."""

import hashlib
from pathlib import Path
from typing import Iterator

LIST = "SHA256SUMS"


def digests(release: Path) -> dict[str, str]:
    found = {}
    for file in sorted(release.rglob("*")):
        if file.is_file() and file.name != LIST:
            found[file.relative_to(release).as_posix()] = hashlib.sha256(file.read_bytes()).hexdigest()
    return found


def record(release: Path) -> None:
    lines = [f"{digest}  {name}\n" for name, digest in digests(release).items()]
    (release / LIST).write_text("".join(lines), encoding="utf-8")


def faults(release: Path) -> Iterator[str]:
    frozen = {}
    for line in (release / LIST).read_text(encoding="utf-8").splitlines():
        digest, name = line.split(maxsplit=1)
        frozen[name] = digest
    now = digests(release)
    for name in sorted(frozen.keys() | now.keys()):
        if frozen.get(name) != now.get(name):
            yield f"{name} is not as it was released; restore it, and fix the crates instead"
