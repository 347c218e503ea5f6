"""Time the local searches beside the original probSAT and YalSAT.

    python3 bench/local_search.py --probsat ../probSAT/probSAT --yalsat ../yalsat/yalsat
    python3 bench/local_search.py --probsat ../probSAT/probSAT --family 5-sat
    python3 bench/local_search.py --family million

Times are whole-process CPU time on one thread, and every model is checked. The default run takes
about five minutes and leaves out `million`, which shows peak memory.
"""

import argparse
import csv
import math
import shlex
import shutil
import signal
import statistics
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import measure
from local_cactus import Panel, cactus_svg
from local_formulas import (
    Clause,
    colouring,
    is_model,
    latin_square,
    random_ksat,
    read_satlib,
    write_dimacs,
)

PEERS = ("probSAT", "YalSAT")
SATISFIABLE = 10

# The solvers were tuned on other seeds.
FIRST_SEED = 1000

Command = Callable[[Path, int], list[str]]


@dataclass(frozen=True)
class Family:
    """Formulas of one kind. A run that needs more than `cap` CPU seconds counts as unsolved."""

    title: str
    formulas: Callable[[], Iterable[tuple[str, Iterable[Clause]]]]
    cap: int
    seeds: int = 1
    # Solvers that are left out to keep the run short.
    skips: tuple[str, ...] = ("tokens-plain",)


@dataclass(frozen=True)
class Result:
    """One solver on one formula. `seconds` is infinite if it found no model."""

    formula: str
    solver: str
    seed: int
    seconds: float
    megabytes: float


def drawn(
    count: int, generate: Callable[..., Iterable[Clause]], *shape: float
) -> Callable[[], Iterable[tuple[str, Iterable[Clause]]]]:
    seeds = range(FIRST_SEED, FIRST_SEED + count)
    return lambda: ((f"seed {seed}", generate(*shape, seed)) for seed in seeds)


def satisfiable_files(folder: Path) -> Iterator[tuple[str, Iterable[Clause]]]:
    for line in (folder / "ANSWERS.tsv").read_text().splitlines():
        name, answer = line.split("\t")
        if answer == "SAT":
            yield name.removesuffix(".cnf"), read_satlib(folder / name)


def families(satlib: Path) -> dict[str, Family]:
    return {
        "3-sat-4.1": Family(
            "3-SAT, 10,000 at 4.1", drawn(13, random_ksat, 3, 10_000, 4.1), 3, skips=()
        ),
        "3-sat-4.2": Family("3-SAT, 2,000 at 4.2", drawn(11, random_ksat, 3, 2_000, 4.2), 2),
        "5-sat": Family("5-SAT, 250 at 20", drawn(13, random_ksat, 5, 250, 20), 2),
        "7-sat": Family("7-SAT, 70 at 82", drawn(13, random_ksat, 7, 70, 82), 2),
        "colouring": Family("3-colouring, 200 vertices", drawn(9, colouring, 200, 3, 4.6), 1),
        "latin": Family("Latin square, order 20", drawn(7, latin_square, 20, 0.42), 1),
        "satlib": Family("SATLIB", partial(satisfiable_files, satlib), 1, seeds=3),
        "million": Family(
            "3-SAT, 1,000,000 at 4.1",
            drawn(1, random_ksat, 3, 1_000_000, 4.1),
            60,
            skips=("tokens-plain", "no forecast", "probsat", "walksat"),
        ),
    }


def ours(tokensat: Path, *solver: str) -> Command:
    start = [str(tokensat), "solve", "--jobs", "1", "--solver", *solver]
    return lambda path, seed: [*start, "--seed", str(seed), str(path)]


def peer(*start: str) -> Command:
    return lambda path, seed: [*start, str(path), str(seed)]


def commands(args: argparse.Namespace) -> dict[str, Command]:
    solvers = {"tokens": ours(args.tokensat, "tokens")}
    solvers["no forecast"] = ours(args.tokensat, "tokens", "--no-forecast")
    solvers |= {name: ours(args.tokensat, name) for name in ("tokens-plain", "probsat", "walksat")}
    if args.probsat:
        solvers["probSAT"] = peer(*args.probsat, "--printSolution")
    if args.yalsat:
        solvers["YalSAT"] = peer(*args.yalsat)
    return solvers


def run_family(family: Family, solvers: dict[str, Command], path: Path) -> Iterator[Result]:
    for formula, clauses in family.formulas():
        print(f"{family.title}: {formula}", file=sys.stderr)
        write_dimacs(path, clauses)
        for seed in range(1, family.seeds + 1):
            for solver, command in solvers.items():
                if solver in family.skips:
                    continue
                run = measure.run_capped(command(path, seed), family.cap)
                solved = run.code == SATISFIABLE
                if solved and not is_model(path, run.stdout):
                    sys.exit(f"{solver} gave a false model of {formula} with seed {seed}")
                if not solved and -run.code not in (signal.SIGKILL, signal.SIGXCPU):
                    print(f"warning: {solver} ended with code {run.code}", file=sys.stderr)
                seconds = run.cpu_seconds if solved else math.inf
                yield Result(formula, solver, seed, seconds, run.peak_megabytes)


def times(results: list[Result], solver: str) -> list[float]:
    return [result.seconds for result in results if result.solver == solver]


def median_cell(seconds: list[float], cap: int) -> str:
    """The median in milliseconds, and how many runs were solved unless all were."""
    if not seconds:
        return "not run"
    median, solved = 1000 * statistics.median(seconds), sum(map(math.isfinite, seconds))
    text = f"{median:,.{int(median < 10)}f}" if math.isfinite(median) else f"> {1000 * cap:,}"
    return text if solved == len(seconds) else f"{text} ({solved}/{len(seconds)})"


def ratio_cell(ours: list[float], theirs: list[float], cap: int) -> str:
    """The ratio of the medians, or a bound on it if one of them is past the cap."""
    top, bottom = statistics.median(ours), statistics.median(theirs)
    if math.isinf(top) and math.isinf(bottom):
        return "unknown"
    bound = "> " if math.isinf(top) else "< " if math.isinf(bottom) else ""
    return f"{bound}{min(top, cap) / min(bottom, cap):.2g}"


def print_times(
    heading: str, groups: Iterable[tuple[str, list[Result], int]], solvers: list[str]
) -> None:
    peers = [peer for peer in PEERS if peer in solvers]
    rows = [
        [title]
        + [median_cell(times(results, solver), cap) for solver in solvers]
        + [ratio_cell(times(results, "tokens"), times(results, peer), cap) for peer in peers]
        for title, results, cap in groups
    ]
    measure.print_table([heading, *solvers, *(f"tokens / {peer}" for peer in peers)], rows)
    print()


def report(done: dict[str, tuple[Family, list[Result]]], solvers: list[str]) -> None:
    print("Median CPU milliseconds, with (solved/runs) where some runs hit the cap.\n")
    groups = ((family.title, results, family.cap) for family, results in done.values())
    print_times("Family", groups, solvers)
    if "satlib" in done:
        family, results = done["satlib"]
        names = dict.fromkeys(result.formula for result in results)
        files = ((name, [r for r in results if r.formula == name], family.cap) for name in names)
        print_times("File", files, [name for name in solvers if name in ("tokens", *PEERS)])
    if "million" in done:
        peaks = [[result.solver, f"{result.megabytes:.0f}"] for result in done["million"][1]]
        measure.print_table(["A million variables", "Peak MB"], peaks)


def plot(done: dict[str, tuple[Family, list[Result]]], solvers: list[str]) -> str:
    panels = [
        Panel(family.title, family.cap, {solver: times(results, solver) for solver in solvers})
        for family, results in done.values()
    ]
    return cactus_svg(panels)


def write_runs(path: Path, done: dict[str, tuple[Family, list[Result]]]) -> None:
    with path.open("w", newline="") as out:
        table = csv.writer(out)
        table.writerow(["family", "formula", "solver", "seed", "seconds", "megabytes"])
        for name, (_, results) in done.items():
            table.writerows([name, *vars(result).values()] for result in results)


def parse_args() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--probsat", type=shlex.split, metavar="CMD", help="the original probSAT")
    add("--yalsat", type=shlex.split, metavar="CMD", help="YalSAT")
    add("--tokensat", type=Path, default=measure.TOKENSAT, metavar="FILE", help="a release build")
    add("--family", action="append", choices=list(families(Path())), help="may be repeated")
    add(
        "--satlib",
        type=Path,
        metavar="DIR",
        help="CNF files, and an ANSWERS.tsv that says SAT or UNSAT after each name",
    )
    add("--plot", type=Path, metavar="FILE", help="write cactus plots as SVG")
    add("--runs", type=Path, metavar="FILE", help="write every run as CSV")
    args = parser.parse_args()
    for command in ([str(args.tokensat)], args.probsat, args.yalsat):
        if command and not shutil.which(command[0]):
            parser.error(f"cannot run {command[0]}")
    for output in (args.plot, args.runs):
        if output and not output.parent.is_dir():
            parser.error(f"there is no folder {output.parent}")
    return args


def main() -> None:
    args = parse_args()
    known, solvers = families(args.satlib or Path()), commands(args)
    chosen = args.family or [name for name in known if name != "million"]
    if "satlib" in chosen and not (args.satlib and (args.satlib / "ANSWERS.tsv").is_file()):
        print("leaving out satlib: give --satlib a folder with an ANSWERS.tsv", file=sys.stderr)
        chosen.remove("satlib")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "formula.cnf"
        done = {
            name: (known[name], list(run_family(known[name], solvers, path))) for name in chosen
        }
    if args.runs:
        write_runs(args.runs, done)
    report(done, list(solvers))
    if args.plot:
        args.plot.write_text(plot(done, list(solvers)), encoding="utf-8")


if __name__ == "__main__":
    main()
