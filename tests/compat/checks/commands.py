"""Runs a release's `commands.txt`. Each line must still give all the facts in `expected.json`, and may give more."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Iterator, NamedTuple

import facts

EXPECTED = "expected.json"


class Outcome(NamedTuple):
    facts: set[str]
    errors: str


def files_in(folder: Path) -> set[Path]:
    return {file for file in folder.rglob("*") if file.is_file()}


def run(release: Path, command: Path, line: str) -> Outcome:
    arguments = shlex.split(line)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for inputs in ("assets", "inputs"):
            shutil.copytree(release / inputs, folder / inputs)
        before = files_in(folder)
        # `view` then saves a picture instead of opening a window.
        environment = {**os.environ, "SPRITEKILN_SCREENSHOT": "screenshot.png"}
        done = subprocess.run(
            [command, *arguments], cwd=folder, env=environment, capture_output=True, encoding="utf-8", timeout=300
        )
        found = {f"status {done.returncode}", *facts.of_output(done.stdout)}
        for file in files_in(folder) - before:
            # Only `render` promises a size. The pages of `bake` follow the packing.
            for fact in facts.of_file(file, has_fixed_size=arguments[0] == "render"):
                found.add(f"{file.relative_to(folder).as_posix()}: {fact}")
    return Outcome(found, done.stderr.strip())


def run_all(release: Path, command: Path) -> dict[str, Outcome]:
    text = (release / "commands.txt").read_text(encoding="utf-8")
    lines = [line for line in text.splitlines() if line and not line.startswith("#")]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = pool.map(lambda line: run(release, command, line), lines)
    return dict(zip(lines, outcomes))


def record(release: Path, command: Path) -> None:
    expected = {line: sorted(outcome.facts) for line, outcome in run_all(release, command).items()}
    (release / EXPECTED).write_text(json.dumps(expected, indent=1) + "\n", encoding="utf-8")


def faults(release: Path, command: Path) -> Iterator[str]:
    expected = json.loads((release / EXPECTED).read_text(encoding="utf-8"))
    for line, outcome in run_all(release, command).items():
        lost = [fact for fact in expected[line] if fact not in outcome.facts]
        if lost:
            yield "\n    ".join([f"`spritekiln {line}` no longer gives:", *lost, *outcome.errors.splitlines()])
