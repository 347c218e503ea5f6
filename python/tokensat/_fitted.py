"""A rule as an object: what its file holds."""

import json
import os
from pathlib import Path
from typing import Literal, TypeAlias

from ._call import FilePath, call
from ._containers import described

Game: TypeAlias = Literal["classic", "one-token"]


class FittedRule:
    """Weights for the features of a move. It serves wherever its file would."""

    def __init__(self, text: str) -> None:
        self._file = text
        self._text: str = call("rule-file", {"text": text}, source="<rule>", here=True)
        file = json.loads(self._text)
        self.name: str | None = file.get("name")
        self.game: Game = "classic" if file["format"] == "tokensat-rule" else "one-token"
        """A classic rule guesses for `dpll` and `cdcl`, and the other chooses in `token_search`."""

    @property
    def weights(self) -> dict[str, float]:
        """By feature."""
        return dict(json.loads(self._text)["weights"])

    def save(self, path: str | FilePath) -> None:
        """Write the rule file, which the command and Watch take too."""
        Path(path).write_text(self._file, encoding="utf-8")

    def __repr__(self) -> str:
        weights = ", ".join(f"{name} {weight:.2f}" for name, weight in self.weights.items())
        return f"<{self.name or 'Fitted rule'}, {self.game}: {weights}>"


StoredRule: TypeAlias = str | FilePath | FittedRule
"""A rule that the engine applies by itself: a built-in name, a file, or a fitted rule."""


def spec_of(rule: StoredRule) -> str:
    """What the engine is sent: a name, a path, or the text of a file."""
    if isinstance(rule, FittedRule):
        return rule._text
    if not isinstance(rule, str | os.PathLike):
        raise TypeError(f"expected a rule's name, file or FittedRule, found {described(rule)}")
    return os.fspath(rule)
