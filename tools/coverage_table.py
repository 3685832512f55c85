"""Prints line coverage by folder of src, from gcovr's summary. Fails if the whole is too low."""
import json
import sys
from collections import Counter
from pathlib import Path

LEAST_PERCENT = 90


def print_row(name: str, covered: int, total: int) -> None:
    print(f"{name:<8} {covered:>6} of {total:>6} lines {100 * covered / total:6.1f}%")


def main(summary_path: str) -> int:
    covered: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for file in json.loads(Path(summary_path).read_text())["files"]:
        folder = Path(file["filename"]).parts[1]
        covered[folder] += file["line_covered"]
        total[folder] += file["line_total"]

    for folder in sorted(total):
        print_row(folder, covered[folder], total[folder])
    print_row("src", covered.total(), total.total())
    if 100 * covered.total() < LEAST_PERCENT * total.total():
        print(f"The tests must run at least {LEAST_PERCENT}% of src.", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
