"""From how people play to branching rules, as `tokensat lab` has it.

A table is a list of dicts, one for each row, which `pandas.DataFrame` takes as it is.
"""

import os
import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any, TypeAlias, Unpack

from ._call import InputError, call, seed_or_fresh, warn
from ._containers import items, listed
from ._figure import Figure
from ._fitted import FittedRule, Game, StoredRule, spec_of
from ._formulas import Formula, FormulaLike, as_formula, spelled
from ._players import (
    Fit,
    Logs,
    Table,
    fit,
    logs_of,
    matched,
    moves_in,
    options,
    read,
    replay,
    simulate,
)
from ._position import Rule, decider, name_of
from ._search import Conventions, course_of
from ._token_search import TokenFunction, token_chooser

__all__ = [
    "Analysis",
    "Comparison",
    "Fit",
    "FittedRule",
    "analyze",
    "compare",
    "fit",
    "options",
    "replay",
    "simulate",
    "tune",
]

Rules: TypeAlias = Iterable[Rule] | Mapping[str, Rule]
Contenders: TypeAlias = Iterable[Rule | TokenFunction] | Mapping[str, Rule | TokenFunction]
Formulas: TypeAlias = Iterable[FormulaLike] | Mapping[Any, FormulaLike]


@dataclass(frozen=True, repr=False)
class Comparison:
    """What rules cost on the same formulas. In a notebook it draws its plot."""

    rules: Table
    """A row for each rule. `geometric_ratio`, `wins` and `losses` are against the first rule."""
    runs: Table
    """A row for each run of each rule on each formula."""
    summary: str
    plot: Figure

    def __repr__(self) -> str:
        def line(row: dict[str, Any]) -> str:
            if row["geometric_mean"] is None:
                return f"{row['rule']}: too little data"
            measure = "steps" if "steps" in row else "decisions"
            text = f"{row['rule']}: {row['geometric_mean']:.1f} {measure}"
            if row is not self.rules[0]:
                ratio, low, high = (row[f"geometric_ratio{end}"] for end in ("", "_low", "_high"))
                interval = "" if None in (low, high) else f" ({low:.2f} to {high:.2f})"
                text += f", ratio {ratio:.2f}{interval}, won {row['wins']}, lost {row['losses']}"
            return text + (f", {row['unfinished']} unfinished" if row["unfinished"] else "")

        return "\n".join([self.summary, *map(line, self.rules)])

    def _repr_svg_(self) -> str:
        return self.plot.svg

    def _repr_html_(self) -> str | None:
        return self.plot._repr_html_()


def compare(
    rules: Contenders | None = None,
    formulas: Formulas | None = None,
    *,
    count: int | None = None,
    variables: int | None = None,
    clauses: int | None = None,
    solver: str = "dpll",
    seeds: int | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
    step_limit: int | None = None,
    **conventions: Unpack[Conventions],
) -> Comparison:
    """Run `dpll`, `cdcl` or `local` searches with each rule on the same formulas.

    Dicts give the rules and the formulas names. Without `formulas` it draws random 3-SAT as the
    command does, by default 100 formulas of 50 variables. A local search gets `seeds` runs on each.
    A run that reaches the `time_limit` or the `step_limit` counts against its rule.
    """
    if formulas is not None and (count, variables, clauses) != (None, None, None):
        raise InputError("count, variables and clauses are for random formulas, not for given ones")
    size = {"vars": 50 if variables is None else variables, "clauses": clauses}
    wishes: dict[str, Any] = {"solver": solver, "seeds": seeds, "step_limit": step_limit}
    wishes |= {"course": course_of(conventions), "has_time_limit": time_limit is not None}
    protocol, usual = call("protocol", wishes, here=True)
    named, seed = _named(usual if rules is None else rules), seed_or_fresh(seed)
    trials: Table = []
    table: Table = []
    first_sources: dict[str, str] = {}
    for source, given in _sources(formulas, 100 if count is None else count):
        drawn = call("random", {"seed": seed, "index": len(trials), **size})
        try:
            formula = as_formula(drawn["clauses"] if formulas is None else given)
            setting = {"protocol": protocol, "formula": formula._expanded()}
        except (InputError, TypeError) as error:
            error.add_note(f"This is {source} of the formulas to compare on.")
            raise
        if formulas is not None:
            # A copy would pass for more evidence.
            content = repr((formula.clauses, formula.names))
            if content in first_sources:
                warn(f"{source} repeats the formula of {first_sources[content]}, which counts once")
                continue
            first_sources[content] = source
        runs: Table = []
        trials.append({"source": source, "runs": runs})
        if protocol["solver"] == "local" and call("passes-over", setting, time_limit=time_limit):
            continue
        for name, rule in named.items():
            spec, choose = _entry(rule, formula, protocol["solver"], conventions, drawn["lot"])
            for repeat in range(protocol["seeds"]):
                order = {"setting": setting, "rule": spec, "lot": drawn["lot"], "repeat": repeat}
                runs.append(call("measure", order, time_limit=time_limit, choose=choose))
                table.append({"formula": source, "rule": name} | runs[-1])
    if not trials:
        raise InputError("there are no formulas to compare on")
    summed = call("compare", {"protocol": protocol, "rules": list(named), "trials": trials})
    work = "steps" if protocol["solver"] == "local" else "decisions"
    estimates = ["geometric_mean", "geometric_ratio", work, f"{work}_ratio"]
    estimates += ["geometric_seconds", "geometric_seconds_ratio", "seconds", "seconds_ratio"]
    costs = [_flat(cost, estimates) for cost in summed["rules"]]
    return Comparison(costs, table, summed["summary"], Figure(summed["svg"]))


def tune(
    start: StoredRule | None = None,
    *,
    features: str | Iterable[str] = (),
    rounds: int = 20,
    count: int = 20,
    variables: int = 60,
    clauses: int | None = None,
    name: str = "",
    seed: int | None = None,
    time_limit: float | None = None,
) -> FittedRule:
    """Search for the weights with which DPLL takes the fewest decisions on random 3-SAT.

    It begins at the weights of `start`, and weighs the given `features` or all. Each round has
    `count` fresh formulas, which are never among the first 100 of `compare`. At the `time_limit`
    it gives the weights so far, with a warning.
    """
    plan = {"start": None if start is None else spec_of(start), "name": name}
    sizes = {"rounds": rounds, "count": count, "variables": variables, "clauses": clauses}
    draw = {"features": spelled(features, "features", ordered=False), "seed": seed_or_fresh(seed)}
    return FittedRule(call("tune", {**plan, **sizes, **draw}, time_limit=time_limit))


def _entry(
    rule: Any, formula: Formula, solver: str, conventions: Conventions, lot: int
) -> tuple[str, Callable[..., int] | None]:
    """The rule that the engine runs, and the function that overrules it, if any."""
    if not callable(rule):
        return spec_of(rule), None
    if solver != "local":
        return "first", decider(rule, formula, course_of(conventions))
    return "random", token_chooser(rule, random.Random(lot))


def _sources(formulas: Formulas | None, count: int) -> list[tuple[str, Any]]:
    """Each formula with what the tables call it. One that is yet to be drawn is None."""
    if isinstance(formulas, Mapping):
        return [(str(name), formula) for name, formula in formulas.items()]
    each = [None] * count if formulas is None else items(formulas, ordered=False)
    return [
        (name_of(it) if isinstance(it, os.PathLike) else f"formula {number}", it)
        for number, it in enumerate([formulas] if each is None else each, 1)
    ]


@dataclass(frozen=True, repr=False)
class Analysis:
    """What play logs show of each player. In a notebook it shows the report."""

    players: Table
    """A row for each player, the best first. `closest` names the rule that they play like."""
    agreement: Table
    """A row for each player and rule."""
    html: str
    """The page of `tokensat lab analyze --report`."""

    def __repr__(self) -> str:
        return "\n".join(
            f"{row['player']}: {part['verdict']}"
            for row in self.players
            for part in filter(None, [row, row["other_game"]])
        )

    def _repr_html_(self) -> str:
        # In a frame, so that the page's styles stay out of the notebook.
        style = "width: 100%; height: 36em; border: 0"
        page = escape(self.html)
        return (
            f'<div><iframe title="Report" sandbox style="{style}" srcdoc="{page}"></iframe></div>'
        )


def analyze(
    logs: Logs,
    rules: Contenders | None = None,
    *,
    game: Game | None = None,
    study: str | None = None,
    skip_bad: bool = False,
) -> Analysis:
    """Rank the players, and name the rule that each plays like. A dict gives the rules names.

    A game that has none among the `rules` gets its built-in ones. A function is for the one game
    that the logs hold. It should return all the literals that tie, or scores: one claims more.
    """
    given, named = logs_of(logs, game, study, skip_bad), {} if rules is None else _named(rules)
    if "random" in named or "random" in named.values():
        raise InputError("random is what the rules are held against, so it cannot be one of them")
    choices = moves_in(given, True, one_game=True) if any(map(callable, named.values())) else []
    played = choices[0]["rules"] if choices else game or "classic"
    candidates = [
        (name, (played, [matched(it, row) for row in choices]) if callable(it) else spec_of(it))
        for name, it in named.items()
    ]
    found = read("analyze", given, False, rules=candidates)
    agreement = [
        {"player": player["player"]} | _flat(row | {"rules": part["rules"]}, ["above_chance"])
        for player in found["players"]
        for part in filter(None, [player, player["other_game"]])
        for row in part.pop("agreement")
    ]
    players = [_flat(row, ["backtracks_per_game", "forced_share"]) for row in found["players"]]
    return Analysis(players, agreement, found["html"])


def _named(rules: Contenders) -> dict[str, Any]:
    if isinstance(rules, Mapping):
        named = dict(rules)
    else:
        named = {}
        is_one = isinstance(rules, str | os.PathLike | FittedRule) or callable(rules)
        for rule in listed([rules] if is_one else rules, "rules"):
            if name_of(rule) in named:
                raise InputError(f"two rules are called {name_of(rule)}: name them in a dict")
            named[name_of(rule)] = rule
    if not named:
        raise InputError("there are no rules")
    return named


def _flat(row: dict[str, Any], estimates: Iterable[str]) -> dict[str, Any]:
    """A row whose estimates each take three columns: the value, and the ends of its interval."""
    for name in estimates:
        estimate = row.get(name) or {}
        row[name] = estimate.get("value")
        row |= {f"{name}_{end}": estimate.get(end) for end in ("low", "high")}
    first = [name for name in ("rule", "player") if name in row]
    return {name: row[name] for name in [*first, *sorted(row)]}
