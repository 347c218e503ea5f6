"""Play logs of either game: simulating them, replaying them, and fitting a rule to them."""

import os
import random
from collections.abc import Iterable
from typing import Any, TypeAlias

from ._call import FilePath, InputError, call, hint_at_file, seed_or_fresh, text_of
from ._containers import listed
from ._fitted import FittedRule, Game, spec_of
from ._position import Position, Rule, best, name_of
from ._token_search import Box, TokenFunction, box_of, scores_in, token_chooser

Table: TypeAlias = list[dict[str, Any]]
Logs: TypeAlias = str | FilePath | Iterable[str | FilePath]


def simulate(
    rule: Rule | TokenFunction | None = None,
    *,
    game: Game | None = None,
    games: int = 100,
    noise: float = 0.0,
    overlook: float = 0.0,
    colors: int | None = None,
    player: str | None = None,
    seed: int | None = None,
) -> str:
    """The play log of a simulated player who follows a rule: by default `jw`, or `min-break`.

    The `game` is the rule's own. A function plays the classic one and gets a `Position`, unless
    `game="one-token"` gives it a `Box`. Its ties, and a None for a box, are drawn by lot.
    `noise` is the share of choices drawn by lot, and `overlook` the chance to miss a forced move.
    A function's player is named after it, so give `player` where two functions share a name.
    """
    seed = seed_or_fresh(seed)
    plan = {"game": game, "games": games, "noise": noise, "overlook": overlook, "colors": colors}
    plan |= {"seed": seed}
    if not callable(rule):
        spec = None if rule is None else spec_of(rule)
        return str(call("simulate", plan | {"rule": spec, "player": player}))

    function: Any = rule
    name = f"sim-{name_of(rule)}-{noise:g}" if player is None else player
    lot = random.Random(f"{seed} {name}")

    def in_position(*state: Any) -> int:
        position = Position(names, *state)
        try:
            return lot.choice(best(function, position))
        except AttributeError as error:
            if error.obj is position and error.name in Box.__annotations__:
                error.add_note('A function of a box needs game="one-token".')
            raise

    choose = token_chooser(function, lot) if game == "one-token" else in_position
    names = () if game == "one-token" else tuple(call("colors", {"colors": colors}, here=True))
    return str(call("simulate", plan | {"rule": "random", "player": name}, choose=choose))


class Fit(FittedRule):
    """A rule fitted to play, and how sure that is. It is usable wherever a rule is."""

    def __init__(self, file: str, fit: dict[str, Any]) -> None:
        super().__init__(file)
        self.games: int = fit["games"]
        """Those with a free choice."""
        self.free_choices: int = fit["free_choices"]
        self.features: Table = [
            {"feature": it["feature"], **_spread("weight", it["weight"])}
            | {"clear": it["clear"], "words": it["words"]}
            for it in fit["weights"]
        ]
        """A row for each feature: its weight, with a 95% interval."""
        own = {"rule": name_of(self), "accuracy": fit["held_out_accuracy"]}
        self.accuracy: Table = [
            {"rule": it["rule"], **_spread("accuracy", it["accuracy"])}
            for it in [own, *fit["baselines"]]
        ]
        """How often a rule's move was the player's: this one's on held-out games, then others'."""


def _spread(name: str, estimate: dict[str, Any]) -> dict[str, Any]:
    return {name: estimate["value"]} | {f"{name}_{end}": estimate[end] for end in ("low", "high")}


def fit(
    logs: Logs,
    *,
    game: Game | None = None,
    players: str | Iterable[str] = (),
    best: int | None = None,
    name: str = "",
    seed: int = 0,
    study: str | None = None,
    skip_bad: bool = False,
) -> Fit:
    """Fit a rule to the free choices of all players, of some `players`, or of so many `best` ones.

    Logs that hold both games need `game`. The `seed` has no effect on the weights.
    """
    given = logs_of(logs, game, study, skip_bad)
    given["players"] = [players] if isinstance(players, str) else list(players)
    return Fit(**read("fit", given, False, best=best, name=name, seed=seed_or_fresh(seed)))


def replay(
    logs: Logs,
    *,
    all_moves: bool = False,
    game: Game | None = None,
    study: str | None = None,
    skip_bad: bool = False,
) -> Table:
    """A row for each free choice, or for every move: the `position` before it, and its `literal`.

    A one-token choice also has its `box`, and says whether it only `removes` that literal.
    A log is a text or a `Path`. A game that is in several counts once. A line that is no valid
    game is an error, or with `skip_bad` a warning.
    """
    rows = moves_in(logs_of(logs, game, study, skip_bad), False, all_moves=all_moves)
    return [{column: row[column] for column in _COLUMNS} for row in rows]


_COLUMNS = (
    *("player", "game", "study", "simulated", "outcome"),
    *("event", "ms", "think_ms", "move", "kind", "literal", "position", "rules", "box", "removes"),
)


def options(
    logs: Logs, *, game: Game | None = None, study: str | None = None, skip_bad: bool = False
) -> Table:
    """A row for each option of each free choice: its features, and whether it was `chosen`.

    `choice` is the index of the choice's row in `replay`. Logs that hold both games need `game`.
    """
    rows = moves_in(logs_of(logs, game, study, skip_bad), False, one_game=True)
    return [
        {"choice": index, "player": row["player"], "game": row["game"], "literal": literal}
        | {"chosen": literal == row["literal"], **features}
        for index, row in enumerate(rows)
        for literal, features in (row["features"] or row["position"].features()).items()
    ]


def matched(rule: Any, choice: dict[str, Any]) -> tuple[int, bool]:
    """How many options a function ranks first, and whether the player took one of those."""
    # Each function gets lists of its own, which it may sort or empty. One that names no option
    # prefers none of them.
    if box := choice["box"]:
        scores = scores_in(rule, box.index, box.tokens, box.waiting)
        wanted = (min if choice["removes"] else max)(scores.values(), default=None)
        first = {it.literal for it in box.tokens if scores.get(it.literal) == wanted}
    else:
        position, every = choice["position"], choice["position"]._options()
        clauses = [list(clause) for clause in position.open_clauses]
        own = Position(position.names, list(position.assigned), clauses, [], position.level)
        first = every.intersection(best(rule, own)) or every
    return len(first), choice["literal"] in first


def logs_of(logs: Logs, game: Game | None, study: str | None, skip_bad: bool) -> dict[str, Any]:
    each = [logs] if isinstance(logs, str | os.PathLike) else listed(logs, "logs", ordered=False)
    texts = [text_of(log, f"<log {number}>") for number, log in enumerate(each, 1)]
    return {"logs": texts, "game": game, "study": study, "skip_bad": skip_bad}


def read(op: str, logs: dict[str, Any], quiet: bool, **args: Any) -> Any:
    try:
        return call(op, {"logs": logs, **args}, quiet=quiet)
    except InputError as error:
        for _, text in logs["logs"]:
            hint_at_file(error, text)
        raise


def moves_in(
    logs: dict[str, Any], quiet: bool, *, all_moves: bool = False, one_game: bool = False
) -> Table:
    rows = []
    for game in read("replay", logs, quiet, all_moves=all_moves, one_game=one_game):
        names, moves = tuple(game.pop("names")), game.pop("moves")
        for move in moves:
            assigned, open_clauses, level = move["position"]
            row = game | move | {"position": Position(names, assigned, open_clauses, [], level)}
            row |= {"removes": False, "features": None}
            if box := move["box"]:
                row["box"] = box_of(box["index"], box["tokens"], box["waiting"])
                row["removes"] = box["removes"]
                literals = [token.literal for token in row["box"].tokens]
                row["features"] = dict(zip(literals, box["features"], strict=True))
            rows.append(row)
    return rows
