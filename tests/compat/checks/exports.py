"""Holds the facade to a release's `exports.json`: its own features, and the crates that it re-exports."""

import json
import re
import subprocess
from pathlib import Path
from typing import Iterator, NamedTuple


class Package(NamedTuple):
    version: str
    features: set[str]


def facade_and_dependencies(root: Path, *flags: str) -> dict[str, Package]:
    """As a game gets them. With `-p`, the features that the tests and the command turn on are left out."""
    tree = ["cargo", "tree", "--locked", "-p", "spritekiln", "-e", "normal", "--depth", "1", "--prefix", "none"]
    listing = subprocess.check_output([*tree, "--format", "{p} [{f}]", *flags], cwd=root, text=True)
    packages = {}
    for name, version, features in re.findall(r"^(\S+) v(\S+) .*\[(.*)\]", listing, re.M):
        packages[name] = Package(version, set(features.split(",")))
    return packages


def faults(release: Path, root: Path) -> Iterator[str]:
    promised = json.loads((release / "exports.json").read_text(encoding="utf-8"))
    with_all = facade_and_dependencies(root, "--all-features")
    by_default = facade_and_dependencies(root)
    for feature in promised["features"]:
        if feature not in with_all["spritekiln"].features:
            yield f"the feature `{feature}` is gone"
    for feature in promised["default features"]:
        if feature not in by_default["spritekiln"].features:
            yield f"the feature `{feature}` is no longer on by default"
    for name, then in promised["crates"].items():
        now = by_default.get(name)
        if now is None:
            yield f"the facade no longer depends on `{name}`"
            continue
        if not now.version.startswith(then["version"] + "."):
            yield f"`spritekiln::{name}` was {then['version']}, and is {now.version}"
        for feature in then["features"]:
            if feature not in now.features:
                yield f"`spritekiln::{name}` has lost its feature `{feature}`"
