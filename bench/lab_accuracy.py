"""Whether the lab's answers are right, over many simulated studies.

    cargo build --release && python3 bench/lab_accuracy.py

Exits with 1 if a claim of the manual fails.
"""

import argparse
import json
import random
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

from measure import TOKENSAT, print_table, run

PLANTED = {
    "made_safe": 0.8,
    "pairs_made_safe": 0.5,
    "left_with_one": -0.9,
    "left_with_two": 0.3,
    "contested": 0.0,
    "harmless": 1.2,
    "keeps_squares": -0.6,
    "forced_next": 0.3,
    "contested_next": -0.4,
}
ONE_TOKEN_PLANTED = {
    "makes": 0.4,
    "pairs_made": 0.7,
    "breaks": -0.6,
    "pairs_broken": -0.8,
    "switches": 0.0,
    "keeps_square": 0.5,
}
FILES: dict[str, dict[str, Any]] = {
    "classic": {"format": "tokensat-rule", "version": 2, "weights": PLANTED},
    "one-token": {"format": "tokensat-one-token-rule", "version": 1, "weights": ONE_TOKEN_PLANTED},
}

Finding = tuple[str, str, bool]
"""What was tried, what came out, and whether that is as claimed."""


def lab(*args: object, stdin: str = "") -> str:
    result = run([TOKENSAT, "lab", *map(str, args)], stdin)
    if result.code != 0:
        sys.exit(f"failed: lab {args}")
    return result.stdout


def players(rule: str, count: int, games: int, *flags: object) -> list[Any]:
    """The analysis of `count` independent players, whose names do not give the rule away."""
    found = []
    batch = 20_000 // games
    for first in range(0, count, batch):
        total = games * min(batch, count - first)
        log = lab("simulate", "--rule", rule, "--games", total, "--seed", first, *flags)
        name = json.loads(log[: log.index("\n")])["player"]
        lines = (line.replace(name, str(at // games)) for at, line in enumerate(log.splitlines()))
        found += json.loads(lab("analyze", "-", "--json", stdin="\n".join(lines)))["players"]
    return found


def naming(rule: str, studies: int) -> Finding:
    found = players(rule, studies, 100, "--noise", 0.2)
    right = sum(player["closest"] == rule for player in found)
    text = f"named in {right} of {studies} studies"
    shares = [it["above_chance"] for p in found for it in p["agreement"] if it["rule"] == rule]
    if shares:
        covered = sum(share["low"] <= 0.8 <= share["high"] for share in shares)
        text += f"; the interval holds the true 80% in {covered}"
    return f"`{rule}`, 100 games at noise 0.2", text, right >= 0.99 * studies


def false_naming(game: str, count: int) -> Finding:
    found = players("random", count, 12, "--colors", 8, "--game", game)
    named = sum(player["closest"] != "random" for player in found)
    tried = f"Random {game} players, 12 games of a study's size"
    return tried, f"{named} of {count:,} given a rule", named <= count / 1000


def recovery(game: str, folder: Path, fits: int) -> Finding:
    rule = folder / "planted.json"
    rule.write_text(json.dumps(FILES[game]))
    errors, covered = [], 0
    for seed in range(fits):
        log = lab("simulate", "--rule", rule, "--games", 300, "--seed", seed)
        for found in json.loads(lab("fit", "-", "--json", stdin=log))["weights"]:
            truth, weight = FILES[game]["weights"][found["feature"]], found["weight"]
            errors.append(abs(weight["value"] - truth))
            covered += weight["low"] <= truth <= weight["high"]
    text = f"mean error {statistics.mean(errors):.3f}; {covered} of {len(errors)} intervals hold it"
    tried = f"Planted {game} weights, {fits} fits of 300 games"
    return tried, text, covered >= 0.9 * len(errors)


def solving(folder: Path, fits: int, variables: int) -> Finding:
    rules = [str(folder / f"{seed}.json") for seed in range(fits)]
    for seed, rule in enumerate(rules):
        log = lab("simulate", "--rule", "jw", "--noise", 0.2, "--games", 100, "--seed", seed)
        lab("fit", "-", "-o", rule, stdin=log)
    flags = ["--vars", variables, "--count", 100, "--seed", 1_000_000, "--json"]
    costs = json.loads(lab("compare", "--rules", ",".join(["jw", *rules]), *flags))["rules"]
    ratios = [cost["decisions_ratio"]["value"] for cost in costs[1:]]
    middle = statistics.median(ratios)
    text = f"{min(ratios):.2f} to {max(ratios):.2f} times `jw`'s decisions, median {middle:.2f}"
    tried = f"{fits} rules fitted to 100 `jw` games, on 100 formulas of {variables} variables"
    return tried, text, max(ratios) <= 1.25


def searching(folder: Path, fits: int) -> Finding:
    """Token search under rules fitted to a gentle player, on formulas that have a model."""
    rules = [str(folder / f"token-{seed}.json") for seed in range(fits)]
    for seed, rule in enumerate(rules):
        log = lab("simulate", "--rule", "min-break", "--noise", 0.2, "--seed", seed)
        lab("fit", "-", "-o", rule, stdin=log)
    lot, formulas = random.Random(1), list[str]()
    while len(formulas) < 20:
        boxes = (lot.sample(range(1, 101), 3) for _ in range(420))
        lines = (" ".join(str(lot.choice([-var, var])) for var in box) + " 0\n" for box in boxes)
        formula = "p cnf 100 420\n" + "".join(lines)
        formulas += [formula] * (run([TOKENSAT, "solve", "-"], formula).code == 10)

    def solved(rule: str) -> int:
        flags = ["--solver", "tokens", "--rule", rule, "--seed", "1", "--step-limit", "1e5"]
        return sum(run([TOKENSAT, "solve", "-", *flags], it).code == 10 for it in formulas)

    fitted, greedy, blind = sorted(map(solved, rules)), solved("min-break"), solved("random")
    tried = f"{fits} rules fitted to 100 `min-break` games, on 20 formulas of 100 variables"
    text = f"{fitted[0]} to {fitted[-1]} solved; `min-break` {greedy}, `random` {blind}"
    return tried, text, fitted[0] > max(greedy, blind)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=100)
    parser.add_argument("--random-players", type=int, default=10_000)
    parser.add_argument("--fits", type=int, default=20)
    parser.add_argument("--game", choices=list(FILES), help="default: both")
    args = parser.parse_args()
    named = {
        "classic": ["jw", "moms", "dlis", "random"],
        "one-token": ["min-break", "max-make", "gsat"],
    }
    findings = []
    with tempfile.TemporaryDirectory() as folder:
        for game in [args.game] if args.game else FILES:
            findings += [naming(rule, args.studies) for rule in named[game]]
            findings.append(false_naming(game, args.random_players))
            findings.append(recovery(game, Path(folder), args.fits))
            if game == "classic":
                findings += [solving(Path(folder), args.fits, size) for size in (50, 100)]
            else:
                findings.append(searching(Path(folder), args.fits))
    rows = [(tried, text, "yes" if holds else "NO") for tried, text, holds in findings]
    print_table(["Simulation", "Result", "As claimed"], rows)
    return int(not all(holds for _, _, holds in findings))


if __name__ == "__main__":
    sys.exit(main())
