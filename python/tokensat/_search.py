"""DPLL and CDCL, with a function of your own where they have a choice."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict, Unpack

from ._call import InputError, TimeLimitError, call, check_keywords, seed_or_fresh
from ._figure import Figure
from ._fitted import spec_of
from ._formulas import Formula, FormulaLike, Model, as_formula, spelled
from ._position import Rule, decider

Words: TypeAlias = Literal["logic", "tokens"]

# A longer run is drawn only when asked for, since drawing repeats it.
MOST_DECISIONS_SHOWN = 60


class Conventions(TypedDict, total=False):
    """A course's conventions, as the flags of `tokensat solve` have them."""

    order: str | Iterable[str | int]
    phase: bool
    decide: str | Iterable[str | int]
    units: Literal["clause", "variable"]
    pure: bool
    pure_first: bool
    watched: bool
    restarts: int
    learn: Literal["uip", "decisions"]
    after_conflict: Literal["backjump", "flip", "restart"]


class RunStep(NamedTuple):
    """A step of DPLL or CDCL. Literals are numbers, also where variables have names."""

    kind: str
    """As in `solve --trace --json`: "decide", "propagate", "conflict", "learn" and so on."""
    level: int
    """The decision level after it."""
    literal: int | None
    """What it assigns, resolves on or starts to watch."""
    clause: int | None
    """The place of the clause that it uses, from 0. Learned clauses follow the given ones."""
    literals: list[int] | None
    """The clause that it derives."""


@dataclass(frozen=True)
class Run:
    """A finished run, which is true if the formula is satisfiable.

    In a notebook, a short one draws DPLL's tree or CDCL's first conflict.
    """

    satisfiable: bool
    model: Model | None = field(repr=False)
    decisions: int
    propagations: int
    conflicts: int
    seconds: float = field(compare=False)
    formula: Formula = field(repr=False, compare=False)
    _setup: dict[str, Any] = field(repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.satisfiable

    def steps(self) -> list[RunStep]:
        """Each step, the verdict last. `pandas.DataFrame` takes the list."""
        return [RunStep(*row) for row in call("steps", self._setup, quiet=True)]

    def tree(self, *, step: int | None = None, words: Words = "logic") -> Figure:
        """The search tree, at the end or after so many steps."""
        return self._figure("tree", words, step)

    def graph(self, conflict: int | None = None, *, words: Words = "logic") -> Figure:
        """The implication graph at a conflict, from 1: by default the first, or else at the end."""
        if conflict is None and self.conflicts:
            conflict = 1
        return self._figure("graph", words, conflict=conflict)

    def proof(self, conflict: int | None = None, *, words: Words = "logic") -> Figure:
        """The resolution proof of a conflict's clause, or of the last one's."""
        return self._figure("proof", words, conflict=conflict)

    def trace(self, *, step: int | None = None, words: Words = "logic") -> Figure:
        """The steps, as a table."""
        return self._figure("trace", words, step)

    def board(self, *, step: int | None = None, words: Words = "tokens") -> Figure:
        """The clauses with their values, at the end or after so many steps."""
        return self._figure("board", words, step)

    def _figure(
        self, kind: str, words: Words, step: int | None = None, conflict: int | None = None
    ) -> Figure:
        order = {"kind": kind, "words": words, "step": step, "conflict": conflict}
        return Figure(**call("figure", {"setup": self._setup, **order}, quiet=True))

    def _repr_svg_(self) -> str | None:
        if self.decisions > MOST_DECISIONS_SHOWN:
            return None
        try:
            return (self.graph() if self._setup["learns"] else self.tree()).svg
        except InputError:
            return None


def dpll(
    formula: FormulaLike,
    rule: Rule | None = None,
    *,
    seed: int | None = None,
    time_limit: float | None = None,
    **conventions: Unpack[Conventions],
) -> Run:
    """Run DPLL. The `rule` is Jeroslow-Wang by default, and `seed` is for the rule `random`."""
    if "learn" in conventions or conventions.get("after_conflict", "flip") != "flip":
        raise InputError("learn and after_conflict are for cdcl: DPLL learns nothing")
    return _finish(as_formula(formula), rule, False, seed, time_limit, conventions)


def cdcl(
    formula: FormulaLike,
    rule: Rule | None = None,
    *,
    seed: int | None = None,
    time_limit: float | None = None,
    **conventions: Unpack[Conventions],
) -> Run:
    """Run CDCL, with the arguments of `dpll`."""
    return _finish(as_formula(formula), rule, True, seed, time_limit, conventions)


def _finish(
    formula: Formula,
    rule: Rule | None,
    learns: bool,
    seed: int | None,
    time_limit: float | None,
    conventions: Conventions,
) -> Run:
    ended, setup = attempt(formula, rule, learns, seed_or_fresh(seed), time_limit, conventions)
    if ended["satisfiable"] is None:
        raise TimeLimitError
    ended["model"] = formula._model(ended["model"])
    return Run(**ended, formula=formula, _setup=setup)


def attempt(
    formula: Formula,
    rule: Rule | None,
    learns: bool,
    seed: int,
    time_limit: float | None,
    conventions: Conventions,
) -> tuple[dict[str, Any], dict[str, Any]]:
    """How a run ended or was stopped, and what repeats it without the function."""
    setup = {
        "formula": formula._input.spec,
        "learns": learns,
        "course": course_of(conventions),
        "seed": seed,
    }
    if callable(rule):
        choose = decider(rule, formula, course_of(conventions))
        # The cheapest built-in rule stands by, and is overruled at each decision.
        setup["rule"] = "first"
        expanded = setup | {"formula": formula._expanded()}
        ended = call("run", expanded, time_limit=time_limit, choose=choose)
    else:
        setup["rule"] = None if rule is None else spec_of(rule)
        ended = call("run", setup, time_limit=time_limit, quiet=True)
    setup["chosen"] = ended.pop("chosen")
    return ended, setup


def course_of(conventions: Conventions) -> dict[str, Any]:
    course: dict[str, Any] = dict(conventions)
    check_keywords(conventions, Conventions)
    for listed in course.keys() & {"order", "decide"}:
        course[listed] = ",".join(spelled(course[listed], listed, ordered=True))
    course["afterConflict"] = course.pop("after_conflict", None)
    course["pureFirst"] = course.pop("pure_first", False)
    return course
