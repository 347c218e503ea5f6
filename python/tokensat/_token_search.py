"""Token search, with a function of your own where it has a choice."""

import math
import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeAlias

from ._call import InputError, call, seed_or_fresh
from ._fitted import StoredRule, spec_of
from ._formulas import FormulaLike, Model, as_formula
from ._position import name_of


class Token(NamedTuple):
    """A token that a waiting box could select."""

    literal: int
    selected_by: int
    """How many boxes select this token."""
    opposed_by: int
    """How many select its opposite. The token fits if there are none."""
    breaks: int
    """How many of those have no other token that fits, and would have to wait."""


@dataclass(frozen=True)
class Box:
    """The box whose turn it is in token search."""

    index: int
    """Its place among the clauses, from 0."""
    tokens: list[Token]
    waiting: int
    """How many boxes wait, this one included."""


@dataclass(frozen=True)
class TokenRun:
    """How token search ended. Without a `model` it is false, though giving up proves nothing."""

    model: Model | None = field(repr=False)
    steps: int
    waiting: int

    def __bool__(self) -> bool:
        return self.model is not None


TokenFunction: TypeAlias = Callable[
    [Box], Token | int | Iterable[Token | int] | Mapping[Token, float] | Mapping[int, float] | None
]
"""It returns a token or its literal, or several that tie, or a dict of scores, or no preference."""

Tokens: TypeAlias = Iterable[Iterable[int]]


def box_of(index: int, tokens: Tokens, waiting: int) -> Box:
    return Box(index, [Token(*token) for token in tokens], waiting)


def scores_in(choose: TokenFunction, index: int, tokens: Tokens, waiting: int) -> dict[int, float]:
    """What a function gives each literal of a box; nothing if it has no preference."""
    # The function gets a box of its own, which it may sort or empty.
    box = box_of(index, tokens, waiting)
    scores = {token.literal: -math.inf for token in box.tokens}
    answer: Any = choose(box)
    if answer is None:
        return {}

    def refusal(why: str) -> InputError:
        return InputError(f"{name_of(choose)} returned {answer!r:.60}: {why}")

    if hasattr(answer, "items"):
        given = list(answer.items())
    else:
        is_one = isinstance(answer, Token) or not isinstance(answer, Iterable)
        given = [(token, 0) for token in ([answer] if is_one else answer)]
    if not given or not all(isinstance(it, Real) and not math.isnan(it) for _, it in given):
        raise refusal("expected a token, a list of them, or a dict of scores without NaN")
    for token, score in given:
        literal = token.literal if isinstance(token, Token) else token
        if isinstance(literal, bool) or not isinstance(literal, Integral) or literal not in scores:
            raise refusal(f"the box has {list(scores)}, and not {literal!r:.20}")
        scores[int(literal)] = score
    return scores


def token_chooser(choose: TokenFunction, lot: random.Random) -> Callable[..., int]:
    """What the engine calls in a box: 0 leaves the choice to it. Ties are drawn, as for `gsat`."""

    def chosen(index: int, tokens: Tokens, waiting: int) -> int:
        scores = scores_in(choose, index, tokens, waiting)
        top = max(scores.values(), default=0)
        return lot.choice([literal for literal, score in scores.items() if score == top] or [0])

    return chosen


def token_search(
    formula: FormulaLike,
    choose: TokenFunction | StoredRule | None = None,
    *,
    rule: StoredRule | None = None,
    seed: int | None = None,
    max_steps: int = 100_000,
    time_limit: float | None = None,
) -> TokenRun:
    """Run token search as the page shows it: each step gives one waiting box a token.

    `choose` returns one of the box's tokens or its literal, a list of those that tie, a dict of
    scores, or None for the search's own choice.
    A `rule` of the one-token game makes that choice where no token fits. It may stand for `choose`.
    """
    formula, seed = as_formula(formula), seed_or_fresh(seed)
    if callable(rule):
        raise InputError("rule takes a name, a file or a fitted rule: give a function as choose")
    if choose is not None and not callable(choose):
        if rule is not None:
            raise InputError("token search takes one rule, and `choose` is a second")
        choose, rule = None, choose
    ask = token_chooser(choose, random.Random(seed)) if callable(choose) else None
    args = {"formula": formula._expanded(), "seed": seed, "max_steps": max_steps}
    args["rule"] = None if rule is None else spec_of(rule)
    ended = call("token-search", args, time_limit=time_limit, choose=ask)
    return TokenRun(formula._model(ended["model"]), ended["steps"], ended["waiting"])
