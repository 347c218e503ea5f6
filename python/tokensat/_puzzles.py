"""Grid puzzles of any kind."""

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict, Unpack

from ._audit import Audit, Variables, run_audit
from ._call import (
    LOCAL_PAGE,
    FilePath,
    InputError,
    call,
    check_keywords,
    hint_at_file,
    in_parts,
    link,
    seed_or_fresh,
    text_of,
)
from ._figure import Figure
from ._formulas import Declared, Formula, FormulaLike, Params
from ._rows import Rows, rows_of, values_of, words_of

Solution: TypeAlias = list[list[int]] | Any
"""Rows with each cell's value or part, or in a shading a boolean that is true for shaded.

With lines it is a dict of such rows: `across`, `down`, and `grid` if cells have values too.
Only the kind says which, so a type checker lets both uses pass.
"""
Answer: TypeAlias = Rows | Mapping[str, Rows] | str | FilePath
"""A `Solution`, right or wrong, or the text of one."""
Cell: TypeAlias = tuple[int, int]
"""A row and a column, from 0 as in `rows[row][column]`. Sentences count from 1."""
Edge: TypeAlias = tuple[int, int, Literal["top", "right", "bottom", "left"]]
"""A cell's row and column, and the side that a line runs along or crosses."""
Grade: TypeAlias = Literal["easy", "medium", "hard", "expert"]


@dataclass(frozen=True, repr=False)
class Puzzle:
    """A puzzle of some `Kind`. It prints as its file, and draws itself in a notebook."""

    kind: "Kind" = field(compare=False)
    _board: dict[str, Any] = field(hash=False)
    _text: str

    @property
    def rows(self) -> list[list[Any]]:
        """The clues: numbers or words, with None for a blank."""
        return self._in_rows(self._board["clues"])

    @property
    def regions(self) -> list[list[int]] | None:
        """Each cell's region, from 1, if the puzzle has regions."""
        return self._in_rows(self._board["regions"]) if "regions" in self._board else None

    def draw(self, answer: Answer | None = None) -> Figure:
        """The puzzle, with an answer in it if one is given, right or wrong."""
        return Figure(self._ask({"draw": None}) if answer is None else self._judge("draw", answer))

    def link(self, base: str = LOCAL_PAGE) -> str:
        """The link that opens the puzzle in the page at `base`."""
        game = {"board": self._board, "values": [None] * len(self._board["clues"])}
        is_plain = self._board["kind"].get("name") == "hitori" and "alphabet" not in self._board
        return link(base, "hitori/play" if is_plain else "puzzles/play", call("puzzle.link", game))

    def _in_rows(self, cells: list[Any]) -> list[list[Any]]:
        width = self._board["width"]
        return [cells[start : start + width] for start in range(0, len(cells), width)]

    def _ask(self, verb: Any, time_limit: float | None = None, source: str | None = None) -> Any:
        args = {"board": self._board, "verb": verb}
        return call("puzzle", args, source=source or self.kind._source, time_limit=time_limit)

    def _judge(self, verb: str, answer: Answer) -> Any:
        if isinstance(answer, str | os.PathLike):
            source, text = text_of(answer, "<answer>")
            return self._ask({verb: {"text": text}}, source=source)
        if isinstance(answer, Mapping):
            fields = {name: values_of(rows_of(rows, name)) for name, rows in answer.items()}
            return self._ask({verb: {"fields": fields}})
        given = rows_of(answer, "answer")
        if all(isinstance(row, str) for row in given):
            return self._judge(verb, "\n".join(given))
        return self._ask({verb: {"rows": values_of(given)}})

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_svg_(self) -> str:
        return self.draw().svg


PuzzleLike: TypeAlias = Puzzle | Rows | str | FilePath


class Violation(NamedTuple):
    """One way in which an answer breaks a rule. Rules count from 1."""

    rule: int
    text: str
    cells: list[Cell]


class Step(NamedTuple):
    """One deduction."""

    technique: str
    text: str
    cells: list[Cell]
    """The cells that it says something new of."""
    because: list[Cell]
    edges: list[Edge]
    """The edges that it says something new of."""


@dataclass(frozen=True, repr=False)
class Explanation:
    """The steps that settle each cell on which all solutions agree. It prints as sentences."""

    puzzle: Puzzle
    steps: list[Step]
    grade: Grade | None
    """None unless there is exactly one solution."""
    solutions: list[Solution]
    """The only one, or two of several, or none."""
    conflict: str | None
    """Why there is none."""

    def draw(self, index: int) -> Figure:
        """The puzzle at `steps[index]`."""
        return Figure(self.puzzle._ask({"step": range(len(self.steps))[index]}))

    def __repr__(self) -> str:
        ending = f"Grade: {self.grade}." if self.grade else "There are several solutions."
        return "\n".join([*(step.text for step in self.steps), self.conflict or ending])


class _Reading(TypedDict, total=False):
    zero: Literal["blank", "number"]
    format: Literal["grid", "compact", "puzzlink", "pzprv3", "singles"]


class Kind:
    """The rules of a puzzle: a name, or the text or `Path` of a rules file, with its `params`.

    The names are `hitori`, `sudoku`, `sudokux`, `jigsaw`, `binairo`, `akari`, `starbattle`,
    `slitherlink`, `masyu`, `nonogram`, `kakuro`, `killer`, `nurikabe`, `shikaku` and `skyscrapers`.
    Each method takes a `Puzzle`, or whatever `read` takes.
    """

    def __init__(self, rules: str | FilePath, params: Params = None) -> None:
        self._source, text = text_of(rules, "<rules>")
        self._spec = {"name" if text.isalnum() else "rules": text, "params": dict(params or {})}
        try:
            about = call("kind", {"kind": self._spec}, source=self._source)
        except InputError as error:
            hint_at_file(error, rules)
            if "name" in self._spec:
                error.add_note("`help(tokensat.Kind)` lists the names.")
            raise
        self.title: str = about["title"]
        self.instructions: str = about["instructions"]

    def read(
        self, puzzle: PuzzleLike, regions: Rows | None = None, **how: Unpack[_Reading]
    ) -> Puzzle:
        """One puzzle: a text, a link, a `Path`, or rows with None for a blank.

        Rows may come with `regions`, rows of labels. Where there are no clues, give those alone.
        `zero` and `format` settle what has two readings, as the command's flags do.
        """
        if isinstance(puzzle, Puzzle):
            if puzzle.kind._spec == self._spec:
                return puzzle
            puzzle = puzzle._text
        if isinstance(puzzle, str | os.PathLike):
            if regions is not None:
                raise InputError("regions are for rows: a text has its own")
            found = self.read_all(puzzle, **how)
        else:
            found = self._read_rows(puzzle, regions, how)
        if len(found) > 1:
            raise InputError(f"expected one puzzle, found {len(found)}: use read_all")
        return found[0]

    def read_all(self, puzzles: str | FilePath, **how: Unpack[_Reading]) -> list[Puzzle]:
        """Every puzzle of a text or a file."""
        try:
            return self._read_text(*text_of(puzzles), how)
        except InputError as error:
            hint_at_file(error, puzzles)
            raise

    def _read_text(self, source: str | None, text: str, how: _Reading) -> list[Puzzle]:
        """A text without a `source` is made from rows, and the notes on its layout are idle."""
        check_keywords(how, _Reading)
        args = {"kind": self._spec, "text": text, **how}
        found = call("puzzles", args, source=source, quiet=source is None)
        return [Puzzle(self, each["board"], each["text"]) for each in found]

    def _read_rows(self, clues: Rows, regions: Rows | None, how: _Reading) -> list[Puzzle]:
        given = rows_of(clues, "rows")
        if regions is None and given and all(isinstance(row, str) for row in given):
            return self._read_text("<rows>", "\n".join(map(str, given)), how)
        rows = words_of(given, "rows")
        grids = {"rows": rows} | (
            {} if regions is None else {"regions": words_of(regions, "regions")}
        )
        lines = [(f"{name}[{at}]", row) for name in grids for at, row in enumerate(grids[name])]
        for place, row in lines:
            if len(row) != len(rows[0]):
                raise InputError(f"{place} has {len(row)} cells, and rows[0] has {len(rows[0])}")
        header = f"# size header\n{len(rows)} {len(rows[0])}"
        text = "\n".join([header, *(" ".join(row) for _, row in lines)])
        try:
            return self._read_text(None, text, how)
        except InputError as error:
            place = lines[min(max((error.line or 0) - 3, 0), len(lines) - 1)][0]
            raise InputError(f"{place}: {error}") from None

    def solve(self, puzzle: PuzzleLike, *, time_limit: float | None = None) -> Solution | None:
        """A solution, or None. That of a Hitori shades no cell needlessly."""
        return next(self.solutions(puzzle, time_limit=time_limit), None)

    def solutions(
        self, puzzle: PuzzleLike, *, time_limit: float | None = None
    ) -> Iterator[Solution]:
        """Every solution, found as the loop asks for more."""
        read = self.read(puzzle)
        return in_parts(lambda part, seconds: read._ask({"solutions": part}, seconds), time_limit)

    def explain(self, puzzle: PuzzleLike, *, time_limit: float | None = None) -> Explanation:
        """How a person could solve it, with its grade."""
        read = self.read(puzzle)
        told = read._ask("explain", time_limit)
        steps = [_step(step) for step in told.pop("steps")]
        return Explanation(read, steps, **told)

    def check(self, puzzle: PuzzleLike, answer: Answer) -> list[Violation]:
        """All that an answer does wrong. For a solution the list is empty."""
        found = self.read(puzzle)._judge("check", answer)
        return [Violation(each["rule"], each["text"], _cells(each["cells"])) for each in found]

    def generate(
        self,
        size: int | tuple[int, int],
        grade: Grade = "medium",
        *,
        seed: int | None = None,
        time_limit: float | None = None,
    ) -> Puzzle:
        """A puzzle with exactly one solution. `size` is the side, or the width and the height."""
        sides = size if isinstance(size, Iterable) else (size, size)
        order = {"kind": self._spec, "size": sides, "grade": grade, "seed": seed_or_fresh(seed)}
        made = call("generate", order, source=self._source, time_limit=time_limit)
        return Puzzle(self, made["board"], made["text"])

    def encode(
        self, puzzle: PuzzleLike, encoding: str | None = None, *, time_limit: float | None = None
    ) -> Formula:
        """The clauses of `tokensat puzzle encode`, with `names` that say what the variables are."""
        encoded = self.read(puzzle)._ask({"encode": encoding}, time_limit)
        formula = Formula(Declared(encoded["clauses"], len(encoded["names"])))
        formula.names = encoded["names"]
        return formula

    def audit(
        self,
        puzzle: PuzzleLike,
        encoding: FormulaLike,
        *,
        variables: Variables = None,
        offset: int | None = None,
        negated: bool = False,
        without: str | Iterable[str | int] = (),
        time_limit: float | None = None,
    ) -> Audit:
        """Whether `encoding` has exactly the puzzle's solutions, as for `tokensat.audit`.

        The atoms go row by row, and a cell's values in order. A true one is a shaded cell, unless
        `negated`. `variables` may be nested as the grid is. Edges follow: those across, then down.
        """
        against = {"puzzle": self.read(puzzle)._board}
        return run_audit(
            against, self._source, encoding, variables, offset, negated, without, time_limit
        )

    def __repr__(self) -> str:
        return f"<Kind: {self.title}>"


def _step(step: dict[str, Any]) -> Step:
    cells = _cells([mark for mark in step["cells"] if "side" not in mark])
    edges = [(it["row"] - 1, it["col"] - 1, it["side"]) for it in step["cells"] if "side" in it]
    because = _cells(step["because"])
    return Step(step["technique"], step["text"], cells, because, list(dict.fromkeys(edges)))


def _cells(cells: list[dict[str, int]]) -> list[Cell]:
    return list(dict.fromkeys((cell["row"] - 1, cell["col"] - 1) for cell in cells))
