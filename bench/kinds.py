"""Puzzles from their rules, on one thread: solving beside a peer, hints and generating.

    cargo build --release
    python3 bench/kinds.py --data FOLDER --cspuz 'COMMAND' --tdoku 'COMMAND'

A peer prints a line for each puzzle: 0, 1, or 2 for "more than one solution". `--cspuz` gets a
kind's name and the paths of its puzzles. It is a small program around the models in
cspuz_rs_puzzles that takes two answers from `answer_iter`. cspuz_core has no Killer Sudoku, so that
is its Sudoku with the sums of its Kakuro. `--tdoku` gets a file with a Sudoku on each line.

Times are the CPU time of the whole process, and beside a peer the median of alternating runs.
That of a hint is the CPU time of the whole server, from a request to its reply, which needs Linux.
"""

import argparse
import itertools
import json
import shlex
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from measure import DATA_HELP, ROOT, TOKENSAT, Run, print_table, run_capped
from server import Server

# The shipped kinds, each with its usual side.
SIDES = {
    "slitherlink": 10,
    "masyu": 10,
    "nonogram": 15,
    "kakuro": 10,
    "akari": 10,
    "nurikabe": 10,
    "shikaku": 10,
    "killer": 9,
    "skyscrapers": 6,
    "sudoku": 9,
}
EXAMPLES = [
    "yajilin",
    "heyawake",
    "fillomino",
    "hashi",
    "creek",
    "norinori",
    "kurodoko",
    "starbattle",
]
GRADES = ["easy", "medium", "hard"]
# The Sudokus are listed so many times, or tdoku's time would be mostly that of starting.
SUDOKU_REPEATS = 10
OFFSETS = {None: (0, 0), "top": (-1, 0), "right": (0, 1), "bottom": (1, 0), "left": (0, -1)}

Command = Sequence[str | Path]
Row = list[object]


class Failed(Exception):
    """A measurement without a figure. It says why in that figure's place."""


def finished(who: str, command: Command, options: argparse.Namespace) -> Run:
    result = run_capped(command, options.cap)
    if result.code < 0:
        raise Failed(f"{who} stopped after {result.cpu_seconds:.0f} s")
    if result.code > 1:
        raise Failed(f"{who} ended with exit code {result.code}")
    return result


def ours(verb: str, kind: str, options: argparse.Namespace, *more: str | Path) -> Run:
    rules = kind if kind in SIDES else ROOT / "examples" / "kinds" / f"{kind}.sat"
    command = [options.binary, "puzzle", verb, "--rules", rules, "-j1", *more]
    return finished("tokensat", command, options)


def puzzles(kind: str, options: argparse.Namespace) -> list[Path]:
    folders = [options.data, options.data / "kinds", *options.more]
    files = [file for folder in folders for file in folder.glob(f"{kind}/*.txt")]
    return sorted([*files, *options.data.glob(f"kinds/others/{kind}-*.txt")])


def counts(result: Run) -> list[int]:
    lines = map(json.loads, result.stdout.splitlines())
    return [0 if it["status"] == "unsolvable" else 1 if it["unique"] else 2 for it in lines]


def beside(
    peer: Command, verb: Sequence[str], kind: str, files: list[Path], options: argparse.Namespace
) -> Row:
    """The number of puzzles, both times and their ratio.

    The verdicts must agree, as far as the peer got.
    """
    own, theirs = [], []
    for _ in range(options.runs):
        own.append(ours(verb[0], kind, options, *verb[1:], "--json", *files))
        theirs.append(run_capped([*peer, *files], options.cap))
        words = theirs[-1].stdout.split()
        is_stopped = theirs[-1].code < 0 and theirs[-1].cpu_seconds > options.cap - 1
        wanted = counts(own[-1])[: len(words) if is_stopped else None]
        if wanted != [int(word) for word in words]:
            raise Failed("the verdicts differ")
        if is_stopped:
            break
    one, other = (statistics.median(it.cpu_seconds for it in runs) for runs in (own, theirs))
    more, less = ("> ", "< ") if is_stopped else ("", "")
    times = [f"{one * 1e3:,.0f}", f"{more}{other * 1e3:,.0f}"]
    return [len(counts(own[0])), *times, f"{less}{one / other:.2g}"]


def solve(kind: str, options: argparse.Namespace) -> Iterator[Row]:
    verb, files = ["solve", "--unique"], puzzles(kind, options)
    if kind != "sudoku" and options.cspuz:
        peer = [*shlex.split(options.cspuz), kind]
        yield [kind, "cspuz_core", *beside(peer, verb, kind, files, options)]
    elif kind == "sudoku" and options.tdoku:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "sudokus.txt")
            file.write_text((options.data / "sudoku" / "17-clues.txt").read_text() * SUDOKU_REPEATS)
            peer = shlex.split(options.tdoku)
            yield [kind, "tdoku", *beside(peer, verb, kind, [file], options)]
            yield ["sudoku, `grade`", "tdoku", *beside(peer, ["grade"], kind, [file], options)]


def spread(milliseconds: Sequence[float]) -> str:
    return f"{statistics.median(milliseconds):.0f} ({max(milliseconds):.0f})"


def cpu_seconds(pid: int) -> float:
    """By the clock that `clock_getcpuclockid` would give."""
    return time.clock_gettime(~pid << 3 | 2)


def places(side: int, edges: dict[str, Any] | None) -> dict[tuple[int, int], int]:
    """The places of a game in order, each by its middle, in half cells from the top left."""
    rim = 0 if edges and edges["kind"] == "around" else 2
    odd, even = range(1, 2 * side, 2), range(rim, 2 * side + 1 - rim, 2)
    across, down = ((even, odd), (odd, even)) if rim == 0 else ((odd, even), (even, odd))
    layers = [(odd, odd), across, down] if edges else [(odd, odd)]
    middles = (it for layer in layers for it in itertools.product(*layer))
    return {middle: place for place, middle in enumerate(middles)}


def hint_times(server: Server, board: dict[str, Any]) -> Iterator[float]:
    place = places(board["width"], server.call("puzzle.describe", board=board)["edges"])
    values: list[int | None] = [None for _ in place]
    ruled_out: list[list[int]] = [[] for _ in place]
    game = {"board": board, "values": values, "ruledOut": ruled_out}
    while True:
        start = cpu_seconds(server.server.pid)
        hint = server.call("puzzle.hint", game=game, recent=[], impliedKnown=False)
        yield (cpu_seconds(server.server.pid) - start) * 1e3
        if hint["kind"] == "finished":
            return
        for mark in hint["step"]["cells"]:
            down, right = OFFSETS[mark.get("side")]
            at = place[2 * mark["row"] - 1 + down, 2 * mark["col"] - 1 + right]
            if mark["state"] == "is-not":
                ruled_out[at].append(mark["value"])
            else:
                values[at] = mark.get("value", int(mark["state"] == "shaded"))


def hints(kind: str, options: argparse.Namespace) -> Iterator[Row]:
    """A generated puzzle of each grade is played to the end by hints."""
    if kind not in SIDES:
        return
    server = Server(options.binary)
    times: list[float] = []
    try:
        for grade in GRADES:
            flags = [f"--size={SIDES[kind]}", f"--grade={grade}", "--seed=3"]
            text = ours("generate", kind, options, *flags).stdout
            reading = server.call("puzzle.read", kind={"name": kind}, text=text, index=0)
            times += hint_times(server, reading["game"]["board"])
    finally:
        server.server.terminate()
    yield [kind, SIDES[kind], len(times), spread(times)]


def generate(kind: str, options: argparse.Namespace) -> Iterator[Row]:
    def at(grade: str) -> str:
        flags = [f"--size={SIDES[kind]}", f"--grade={grade}"]
        seeds = range(1, options.runs + 1)
        try:
            runs = [ours("generate", kind, options, *flags, f"--seed={seed}") for seed in seeds]
        except Failed as why:
            return str(why)
        return spread([it.cpu_seconds * 1e3 for it in runs])

    if kind in SIDES:
        yield [kind, SIDES[kind], *map(at, GRADES)]


TABLES = {
    "solve": (solve, ["Peer", "Puzzles", "tokensat ms", "Peer ms", "Ratio"]),
    "hints": (hints, ["Side", "Hints", "A hint, ms"]),
    "generate": (generate, ["Side", *(f"{grade}, ms" for grade in GRADES)]),
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    kinds = [*SIDES, *EXAMPLES]
    parser.add_argument("--cspuz", help="the command that runs cspuz_core")
    parser.add_argument("--tdoku", help="the command that runs tdoku")
    parser.add_argument("--binary", type=Path, default=TOKENSAT)
    parser.add_argument("--data", type=Path, required=True, help=DATA_HELP)
    parser.add_argument(
        "--more", type=Path, action="append", default=[], help="more puzzles, as KIND/*.txt"
    )
    parser.add_argument("--only", nargs="+", choices=kinds, default=kinds, metavar="KIND")
    parser.add_argument("--measure", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--runs", type=int, default=3, help="or seeds, for generating")
    parser.add_argument("--cap", type=int, default=30, help="seconds of CPU time for a process")
    options = parser.parse_args()

    failures = 0
    for name in options.measure:
        measure, header = TABLES[name]
        rows: list[Row] = []
        for kind in options.only:
            try:
                rows.extend(measure(kind, options))
            except Failed as why:
                rows.append([kind, why])
                failures += 1
        print(f"\n{name}: medians, with the slowest in brackets\n")
        print_table(["Kind", *header], rows)
        sys.stdout.flush()
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
