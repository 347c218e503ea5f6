"""Holds the kinds with declared inputs against published puzzles, Tatham's games and pzpr.

It needs picosat, Debian's sgt-puzzles, and Node with the package pzpr. An answer to one of Tatham's
puzzles is held against the clues in its game ID, so that a turned or mirrored reading shows.
"""

import itertools
import json
import re
import sys
import tempfile
from pathlib import Path

from options import DATA, ROOT, TOKENSAT
from stated import EACH, generated, is_solo, jigsaw_labels, results, run, with_blanks, words_of

KINDS = DATA / "kinds"
SHIPPED = [
    "slitherlink",
    "masyu",
    "nonogram",
    "kakuro",
    "killer",
    "nurikabe",
    "shikaku",
    "skyscrapers",
]
LIMIT = "--time-limit=20"


def in_order(grid):
    """A division into parts, whatever their labels."""
    labels = {}
    return [[labels.setdefault(it, len(labels)) for it in row] for row in grid]


def is_published(kind, file, answer):
    expected = json.loads(file.with_suffix(".json").read_text())
    if kind == "shikaku" and "grid" in answer:
        return in_order(answer["grid"]) == in_order(expected["grid"])
    return all(answer.get(field) == rows for field, rows in expected.items())


def lines_at(answer, r, c):
    """What leaves the centre of a cell, by the letter of its direction."""

    def at(rows, r, c):
        return rows[r][c] if 0 <= r < len(rows) and 0 <= c < len(rows[r]) else 0

    across, down = answer["across"], answer["down"]
    n, s, e, w = at(down, r - 1, c), at(down, r, c), at(across, r, c), at(across, r, c - 1)
    return {"n": n, "s": s, "e": e, "w": w}


def word_for(kind, clue, answer, r, c):
    """A cell as the collection's solutions write it."""
    if kind == "hashi":
        lines = lines_at(answer, r, c)
        return "-" if clue != "-" else "-12"[lines["e"]] if lines["e"] else "-ab"[lines["s"]]
    value = answer["grid"][r][c]
    if kind == "yajilin" and not value:
        return "".join(way for way, line in lines_at(answer, r, c).items() if line) or "-"
    if kind == "tent":
        return "o" if value else clue
    return str(value) if kind in ("fillomino", "kenken") else "-x"[value]


def is_as_in_sol(kind, file, answer):
    expected, clues = words_of(file.with_suffix(".sol"))[1:], words_of(file)
    clues = clues[-len(expected) :]
    return ("grid" in answer or "across" in answer) and all(
        word_for(kind, clues[r][c], answer, r, c) == word
        for r, row in enumerate(expected)
        for c, word in enumerate(row)
    )


def picosat_agrees(rules, file):
    def output(verb, *rest, stdin=""):
        return run(TOKENSAT, "puzzle", verb, "--rules", rules, file, *rest, stdin=stdin).stdout

    model = run("picosat", stdin=output("encode")).stdout
    return output("decode", "-", stdin=model).split() == output("solve").split() != []


def published():
    sets = [(kind, kind, f"{kind}/*.txt", is_published) for kind in SHIPPED]
    for rules in sorted((ROOT / "examples/kinds").glob("*.sat")):
        sets.append((rules.stem, rules, f"others/{rules.stem}-*.txt", is_as_in_sol))
    others = {it.stem.rsplit("-", 1)[0] for it in KINDS.glob("others/*.txt")}
    yield "each of the other kinds has rules", others <= {it[0] for it in sets}
    for kind, rules, pattern, is_right in sets:
        files = sorted(KINDS.glob(pattern))
        if kind not in others and kind not in SHIPPED:
            continue
        solved = results("solve", rules, "--unique", LIMIT, *files)
        yield f"{kind} has a result for each file", len(solved) == len(files) > 0
        for file, it in zip(files, solved, strict=False):
            yield f"{kind}: {file.name}", it.get("unique") and is_right(kind, file, it)
        for file in files[: 3 if kind in SHIPPED else 1]:
            yield f"{kind}: {file.name} by picosat", picosat_agrees(rules, file)


def clues_of(game, words, clue):
    """The clues in the cells of a game ID, by their row and column."""
    width = int(re.match(r"\d+", game)[0])
    cells = with_blanks(re.findall(words, game.split(":")[1].split(",")[-1]), clue)
    return {divmod(at, width): it for at, it in enumerate(cells) if it is not None}


def is_loopy(game, answer):
    across, down = answer["across"], answer["down"]
    return all(
        across[r][c] + across[r + 1][c] + down[r][c] + down[r][c + 1] == clue
        for (r, c), clue in clues_of(game, ".", int).items()
    )


def is_pearl(game, answer):
    def pearl(lines):
        return sum(lines.values()) == 2 and "BW"[lines["n"] == lines["s"]]

    return all(pearl(lines_at(answer, *at)) == it for at, it in clues_of(game, ".", str).items())


def is_pattern(game, answer):
    def runs(line):
        return ".".join(str(len(list(run))) for ink, run in itertools.groupby(line) if ink)

    lines = [*zip(*answer["grid"], strict=True), *answer["grid"]]
    return "/".join(map(runs, lines)) == game.split(":")[1]


def is_rect(game, answer):
    grid, labels = answer["grid"], [it for row in answer["grid"] for it in row]
    clues = clues_of(game, r"\d+|[a-z]", int)
    return all(labels.count(grid[r][c]) == area for (r, c), area in clues.items())


def is_towers(game, answer):
    rows = answer["grid"]
    cols = [list(it) for it in zip(*rows, strict=True)]
    views = cols + [it[::-1] for it in cols] + rows + [it[::-1] for it in rows]
    seen = [str(len(set(itertools.accumulate(view, max)))) for view in views]
    rim = game.split(":")[1].split(",")[0].split("/")
    givens = clues_of(game, r"\d+|[a-z]", int) if "," in game else {}
    return all(clue in ("", it) for clue, it in zip(rim, seen, strict=True)) and all(
        rows[r][c] == height for (r, c), height in givens.items()
    )


def is_killer(game, answer):
    shape, text = game.split(":")
    (givens, borders, totals), grid = text.split(","), answer["grid"]
    cage = jigsaw_labels(borders, len(grid))
    return is_solo(f"{shape.replace('k', '')}:{givens}", grid) and all(
        sum(grid[r][c] for r, c in cage if cage[r, c] == cage[at]) == total
        for at, total in clues_of(f"{len(grid)}:{totals}", r"\d+|[a-z]", int).items()
    )


GAMES = [
    ("loopy", "slitherlink", "7x7t0de 8x5t0dh", is_loopy),
    ("pearl", "masyu", "6x6de 8x6dt", is_pearl),
    ("pattern", "nonogram", "10x10 15x8 9x2", is_pattern),
    ("rect", "shikaku", "7x7 12x8e0.5", is_rect),
    ("towers", "skyscrapers", "4de 5dh", is_towers),
    ("solo", "killer", "2x2k 2x3k 3x2k", is_killer),
]


def tathams(scratch):
    for program, rules, shapes, is_right in GAMES:
        games = [it for shape in shapes.split() for it in generated(program, shape).stdout.split()]
        yield f"{program} made its games", len(games) == EACH * len(shapes.split())
        solved = results("solve", rules, "--unique", LIMIT, "-", stdin="\n".join(games))
        for game, it in zip(games, solved, strict=True):
            yield game, it.get("unique") and is_right(game, it)
        # The same seed gives the same games again.
        generated(program, shapes.split()[-1], "--save", scratch / program)
        saves = sorted(scratch.glob(f"{program}*"))
        for game, it in zip(games[-EACH:], results("solve", rules, *saves), strict=True):
            yield f"the save of {game}", it["status"] == "solved" and is_right(game, it)
    for program, rules, shape, name in [
        ("loopy", "slitherlink", "5x5t1de", "triangular"),
        ("loopy", "slitherlink", "4x4t7de", "kite"),
        ("solo", "killer", "4jk", "jigsaw"),
        ("solo", "killer", "2x2xk", "Sudoku X"),
    ]:
        refusals = results("solve", rules, "-", stdin=generated(program, shape).stdout)
        yield (
            f"{shape} is refused",
            [name in it.get("message", "") for it in refusals] == [True] * EACH,
        )


def puzz_link():
    """The smaller published puzzles as pzpr writes them. It has no Nonogram."""
    for kind, genre in [
        ("slitherlink", "slither"),
        ("masyu", "mashu"),
        ("kakuro", "kakuro"),
        ("nurikabe", "nurikabe"),
        ("shikaku", "shikaku"),
    ]:
        files = sorted(KINDS.glob(f"{kind}/*.txt"))[:10]
        orders = [json.dumps({"genre": genre, "rows": words_of(file)[1:]}) for file in files]
        written = run("node", Path(__file__).with_name("pzpr-write.js"), stdin="\n".join(orders))
        for form in ("url", "file"):
            text = "\n".join(json.loads(line)[form] for line in written.stdout.splitlines())
            for file, it in zip(files, results("solve", kind, "-", stdin=text), strict=True):
                yield f"{kind}: {file.name} as a {form}", is_published(kind, file, it)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        checks = [*published(), *tathams(Path(scratch)), *puzz_link()]
    failed = [name for name, good in checks if not good]
    print(*(f"FAILED: {name}\n" for name in failed), end="")
    print(f"kinds: {len(checks) - len(failed)} passed, {len(failed)} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
