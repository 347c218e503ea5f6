"""What a branching rule sees, and what it may answer."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from ._call import LOCAL_PAGE, InputError, call
from ._fitted import FittedRule, StoredRule, spec_of
from ._formulas import Formula, integer


class Position:
    """A formula under a partial assignment. It stays as it is when the search goes on.

    In a notebook it draws itself as the board of its open clauses.
    """

    __slots__ = ("assigned", "learned", "level", "names", "open_clauses")

    def __init__(
        self,
        names: Sequence[str],
        assigned: list[int],
        open_clauses: list[list[int]],
        learned: list[list[int]],
        level: int,
    ) -> None:
        self.names = names
        """Of the variables 1, 2, …"""
        self.assigned = assigned
        """The literals that are true, in the order in which they were set."""
        self.open_clauses = open_clauses
        """The clauses not yet satisfied, less their false literals. Learned ones come last."""
        self.learned = learned
        """The clauses that CDCL has learned and kept, whole, the newest last."""
        self.level = level
        """How many of the assigned literals are decisions."""

    @property
    def options(self) -> list[int]:
        """The literals of the open clauses, by variable, the positive one first."""
        return sorted(self._options(), key=lambda literal: (abs(literal), literal < 0))

    @property
    def unassigned(self) -> list[int]:
        """The variables without a value, in a clause or not."""
        assigned = set(map(abs, self.assigned))
        return [var for var in range(1, len(self.names) + 1) if var not in assigned]

    def scores(self, rule: StoredRule = "jw") -> dict[int, float]:
        """What `jw`, `moms`, `dlis` or a rule file gives each option. The highest is its choice."""
        return dict(self._ask("scores", rule=spec_of(rule)))

    def features(self) -> dict[int, dict[str, int]]:
        """For each option, the features that `tokensat lab fit` weighs."""
        return dict(self._ask("features"))

    def link(self, base: str = LOCAL_PAGE) -> str:
        """The link that opens the board of the open clauses in the page at `base`."""
        return Formula(self.open_clauses, names=self.names).link(base)

    def _options(self) -> set[int]:
        return set().union(*self.open_clauses)

    def _ask(self, op: str, **args: Any) -> Any:
        formula = {"clauses": {"clauses": self.open_clauses, "nv": len(self.names)}}
        return call(op, {"formula": formula, **args}, here=True)

    def __repr__(self) -> str:
        return f"<Position: {len(self.assigned)} assigned, {len(self.open_clauses)} open clauses>"

    def _repr_svg_(self) -> str | None:
        return Formula(self.open_clauses, names=self.names)._repr_svg_()


RuleFunction: TypeAlias = Callable[[Position], int | Iterable[int] | Mapping[int, float]]
Rule: TypeAlias = StoredRule | RuleFunction
"""A built-in name, a rule file, a fitted rule, or a function of the position.

A function returns a literal, or several that tie, or a dict that gives options their scores.
"""


def best(rule: RuleFunction, position: Position) -> list[int]:
    """The literals that a function ranks first, in its own order. All are open."""
    size, assigned = len(position.names), frozenset(position.assigned)
    answer: Any = rule(position)
    if hasattr(answer, "items"):
        options = position._options()
        scores = {literal: score for literal, score in answer.items() if literal in options}
        if not scores or any(score != score for score in scores.values()):
            raise _refusal(rule, answer, "expected scores for literals of the open clauses, no NaN")
        top = max(scores.values())
        answer = [literal for literal, score in scores.items() if score == top]
    try:
        several = answer if isinstance(answer, Iterable) else (answer,)
        literals = [integer(literal) for literal in several]
    except TypeError:
        literals = []
    if not literals:
        raise _refusal(rule, answer, "expected a literal, a list of them, or a dict of scores")
    for literal in literals:
        if not 0 < abs(literal) <= size:
            raise _refusal(rule, literal, f"the variables are 1 to {size}")
        if literal in assigned or -literal in assigned:
            raise _refusal(rule, literal, f"variable {abs(literal)} has a value already")
    return literals


def decider(rule: RuleFunction, formula: Formula, course: dict[str, Any]) -> Callable[..., int]:
    """What the engine calls at a decision. Ties and a phase work as for a built-in rule."""
    names, phase = tuple(formula.names), course.get("phase")
    ranks: Sequence[int] = range(len(names))
    if course.get("order"):
        ranks = call("tie-order", {"formula": formula._expanded(), "course": course})

    def decide(*state: Any) -> int:
        tied = best(rule, Position(names, *state))
        first = min(tied, key=lambda literal: (ranks[abs(literal) - 1], literal < 0))
        return first if phase is None else abs(first) if phase else -abs(first)

    return decide


def name_of(rule: object) -> str:
    if isinstance(rule, FittedRule):
        return rule.name or "fitted"
    if isinstance(rule, str | os.PathLike):
        return str(os.fspath(rule))
    return str(getattr(rule, "__name__", type(rule).__name__))


def _refusal(rule: RuleFunction, answer: object, why: str) -> InputError:
    return InputError(f"the rule {name_of(rule)} returned {answer!r:.60}: {why}")
