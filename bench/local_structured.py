"""Token search on structured formulas, beside the better of TaSSAT and YalSAT on each.

    python3 bench/local_structured.py --tassat ../tassat/tassat --yalsat ../yalsat/yalsat FILE...

The files are satisfiable DIMACS, plain or `.xz`. Times are whole-process CPU time on one thread,
and every model is checked. A file's time is the mean of its seeds, and a miss counts twice the cap.
"""

import argparse
import math
import shlex
import statistics
import tempfile
from pathlib import Path

import measure
from local_formulas import read_satlib
from local_search import Command, Family, Result, ours, peer, run_family


def mean_seconds(results: list[Result], solver: str, cap: int) -> float:
    seconds = (result.seconds for result in results if result.solver == solver)
    return statistics.mean(it if math.isfinite(it) else 2 * cap for it in seconds)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    parser.add_argument("--tassat", type=shlex.split, metavar="CMD", required=True)
    parser.add_argument("--yalsat", type=shlex.split, metavar="CMD", required=True)
    parser.add_argument("--tokensat", type=Path, default=measure.TOKENSAT, metavar="FILE")
    parser.add_argument("--cap", type=int, default=2, help="CPU seconds for one run")
    parser.add_argument("--seeds", type=int, default=3)
    args = parser.parse_args()

    solvers: dict[str, Command] = {
        "tokens": ours(args.tokensat, "tokens"),
        "TaSSAT": peer(*args.tassat),
        "YalSAT": peer(*args.yalsat),
    }
    names = {path.name.split(".cnf")[0]: path for path in args.files}
    formulas = ((name, read_satlib(path)) for name, path in names.items())
    family = Family("Structured", lambda: formulas, args.cap, args.seeds)
    with tempfile.TemporaryDirectory() as folder:
        results = list(run_family(family, solvers, Path(folder) / "formula.cnf"))

    rows = {}
    for name in names:
        of_file = [result for result in results if result.formula == name]
        own, *peers = (mean_seconds(of_file, solver, args.cap) for solver in solvers)
        rows[name] = [own, *peers, min(peers)]
    rows["Total"] = [sum(column) for column in zip(*rows.values(), strict=True)]
    table = [
        [name, *(f"{1000 * it:,.0f}" for it in seconds), f"{seconds[0] / seconds[-1]:.2f}"]
        for name, seconds in rows.items()
    ]
    solved = [sum(r.solver == it and math.isfinite(r.seconds) for r in results) for it in solvers]
    table.append([f"Solved of {len(names) * args.seeds}", *map(str, solved), "", ""])
    measure.print_table(["File, ms", *solvers, "Better peer", "Ratio"], table)


if __name__ == "__main__":
    main()
