"""Prints what a visitor downloads for each program, and how that compares with the targets. `scripts/web` runs this."""

import gzip
import sys
from pathlib import Path

MAX_HELLO_RATIO = 1.5
MAX_PUZZLE_BYTES = 2_000_000


def contents(site: Path, program: str) -> list[bytes]:
    """The art and the fonts are in the module."""
    return [(site / name).read_bytes() for name in [f"{program}_bg.wasm", f"{program}.js"]]


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def main() -> None:
    site, *programs = sys.argv[1:]
    gzipped: dict[str, int] = {}
    print(f"{'':10}{'bytes':>12}{'gzipped':>12}")
    for program in programs:
        files = contents(Path(site), program)
        gzipped[program] = sum(len(gzip.compress(file)) for file in files)
        print(f"{program:10}{sum(map(len, files)):12,}{gzipped[program]:12,}")
    ratio = gzipped["hello"] / gzipped["triangle"]
    print(f"hello is {ratio:.2f} times the triangle; the target of {MAX_HELLO_RATIO} is {verdict(ratio <= MAX_HELLO_RATIO)}.")
    print(f"The puzzle's target of {MAX_PUZZLE_BYTES:,} is {verdict(gzipped['puzzle'] <= MAX_PUZZLE_BYTES)}.")


main()
