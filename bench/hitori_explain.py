"""How long `hitori explain` takes: on published puzzles, and on large boards.

Each puzzle gets a process of its own, so its time includes starting up, reading and printing.
"""

import argparse
import json
import statistics
from collections import Counter, defaultdict
from pathlib import Path

from measure import DATA_HELP, TOKENSAT, Run, print_table, run


def explain(tokensat: Path, puzzle: Path) -> Run:
    result = run([tokensat, "hitori", "explain", "--json", "--jobs", "1", puzzle])
    if result.code != 0:
        raise SystemExit(f"{puzzle}: exit code {result.code}")
    return result


def published(tokensat: Path, folder: Path) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    grades: Counter[str] = Counter()
    for puzzle in sorted(folder.glob("*.txt")):
        result = explain(tokensat, puzzle)
        explanation = json.loads(result.stdout)
        grades[explanation["grade"]] += 1
        side = len(explanation["shaded"])
        band = "up to 10" if side <= 10 else "11 to 17" if side <= 17 else "18 and more"
        times[band].append(result.cpu_seconds * 1000)
    times["all"] = [time for band in times.values() for time in band]
    print_table(
        ["Side", "Puzzles", "Median CPU ms", "Slowest CPU ms"],
        [
            [band, len(ms), f"{statistics.median(ms):.1f}", f"{max(ms):.1f}"]
            for band, ms in times.items()
        ],
    )
    print("\nGrades: " + ", ".join(f"{count} {grade}" for grade, count in grades.most_common()))


def large(tokensat: Path, folder: Path) -> None:
    # All run before any output is parsed, which would count towards the later ones' memory.
    results = {puzzle.stem: explain(tokensat, puzzle) for puzzle in sorted(folder.glob("*.txt"))}
    rows = []
    for name, result in results.items():
        explanation = json.loads(result.stdout)
        counts = len(explanation["steps"]), len(explanation.get("in_doubt", []))
        rows.append([name, *counts, f"{result.cpu_seconds:.2f}", f"{result.peak_megabytes:.0f}"])
    print_table(["Board", "Steps", "Cells in doubt", "CPU s", "Peak MB, at most"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tokensat", type=Path, default=TOKENSAT)
    parser.add_argument("--data", type=Path, required=True, help=DATA_HELP)
    args = parser.parse_args()
    published(args.tokensat, args.data / "hitori" / "published")
    print()
    large(args.tokensat, args.data / "hitori" / "large")


if __name__ == "__main__":
    main()
