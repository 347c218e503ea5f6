"""How often blind play earns three stars on new boards, and whether reasoning always does.

    cargo build --release && python3 bench/blind_play.py

The players are simulated. The blind ones share no code with the game: they keep a token at random,
play the forced moves and backtrack. Par, stars and hints are the engine's, through its server,
which also replays one blind game on each board. Exits with 1 if a target is missed.
"""

import argparse
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from measure import TOKENSAT, print_table, run
from server import Server

Boxes = list[list[int]]
Kept = dict[int, frozenset[int]]  # Each token kept, with the choices that it rests on.
Picker = Callable[[Boxes, Kept, random.Random], int]

MOST_LUCK = {"medium": 0.10, "hard": 0.02, "expert": 1.0, "daily": 0.10}
KINDS = {"one": ["--unique"], "any": [], "none": ["--infeasible"]}
DAYS = {"Monday to Friday": range(5), "Saturday": range(5, 6), "Sunday": range(6, 7)}
MONDAY = 20_815  # 28 December 2026


def undecided(boxes: Boxes, kept: Kept) -> list[int]:
    return [token for box in boxes for token in box if token not in kept and -token not in kept]


def unsafe(boxes: Boxes, kept: Kept) -> Boxes:
    return [box for box in boxes if kept.keys().isdisjoint(box)]


def toss(boxes: Boxes, kept: Kept, lot: random.Random) -> int:
    return lot.choice(sorted({abs(it) for it in undecided(boxes, kept)})) * lot.choice([1, -1])


PICKERS: dict[str, Picker] = {
    "Any colour, by a coin": toss,
    "Any token": lambda boxes, kept, lot: lot.choice(undecided(boxes, kept)),
    "Any token of a box that is not safe": lambda boxes, kept, lot: lot.choice(
        undecided(unsafe(boxes, kept), kept)
    ),
}


def blind_game(boxes: Boxes, pick: Picker, lot: random.Random) -> tuple[int, list[str]]:
    """Its dead ends and its moves, under the classic rules."""
    kept: Kept = {}
    dead_ends, moves = 0, []

    def blame(box: list[int]) -> frozenset[int]:
        return frozenset().union(*(kept.get(-token, ()) for token in box))

    def depth(box: list[int]) -> int:
        return max(map(list(kept).index, blame(box)), default=-1)

    while left := [(box, [it for it in box if -it not in kept]) for box in unsafe(boxes, kept)]:
        if empty := [box for box, rest in left if not rest]:
            dead_ends += 1
            box = min(empty, key=depth)
            if not blame(box):
                break
            culprit, blamed = list(kept)[depth(box)], blame(box)
            kept = dict(list(kept.items())[: depth(box)]) | {-culprit: blamed - {culprit}}
            moves.append("back")
            continue
        if last := [(box, rest[0]) for box, rest in left if len(rest) == 1]:
            token = last[0][1]
            kept[token] = blame(min((box for box, it in last if it == token), key=depth))
        else:
            token = pick(boxes, kept, lot)
            kept[token] = frozenset([token])
        moves.append(f"r{token}" if token > 0 else f"s{-token}")
    return dead_ends, moves


def thins_cleanly(boxes: Boxes, lot: random.Random) -> bool:
    """Whether removing clashing tokens at random wins by one-token rules, with no dead end."""
    left = [list(box) for box in boxes]
    while True:
        last = {box[0] for box in left if len(box) == 1}
        if any(-token in last for token in last):
            return False
        held = {token for box in left for token in box}
        clashing = [(box, it) for box in left if len(box) > 1 for it in box if -it in held]
        if not clashing:
            return True
        box, token = lot.choice([it for it in clashing if -it[1] in last] or clashing)
        box.remove(token)


class Engine(Server):
    def ask(self, op: str, **args: Any) -> Any:
        return self.call(f"tokens.{op}", **args)

    def reasoned_dead_ends(self, board: object, rules: str) -> int:
        """Those of a player who thinks as the hints do."""
        moves: list[str] = []
        while hint := self.ask("hint", board=board, rules=rules, moves=moves):
            moves.append(hint["advice"]["move"])
        status = self.ask("position", board=board, rules=rules, moves=moves)["status"]
        return moves.count("back") + int(status == "refuted")


def trial(engine: Engine, boxes: Boxes, is_feasible: bool, games: int, seed: int) -> list[float]:
    """The share of games with three stars: for each picker, thinning blindly, and reasoning."""
    colors = max(abs(token) for box in boxes for token in box)
    board = {"colors": [f"c{color}" for color in range(colors)], "boxes": boxes}
    par, lot = engine.ask("par", board=board), random.Random(seed)

    @cache
    def is_full(dead_ends: int) -> bool:
        tally = dict.fromkeys(["undos", "hints", "lights", "minimalSets", "forced"], 0)
        score = engine.ask("score", tally=tally | {"deadEnds": dead_ends}, par=par, taught=None)
        return bool(score["stars"] == 3)

    _, moves = blind_game(boxes, toss, lot)
    status = engine.ask("position", board=board, rules="classic", moves=moves)["status"]
    assert status in (["safe", "won"] if is_feasible else ["refuted"]), (boxes, moves)
    shares = [
        statistics.fmean(is_full(blind_game(boxes, pick, lot)[0]) for _ in range(games))
        for pick in PICKERS.values()
    ]
    thinned = statistics.fmean(is_feasible and thins_cleanly(boxes, lot) for _ in range(games))
    rules = ["classic", "one-token"] if is_feasible else ["classic"]
    reasoned = all(is_full(engine.reasoned_dead_ends(board, it)) for it in rules)
    return [*shares, thinned, reasoned]


Made = tuple[Boxes, bool, int, float]  # A board, whether it can be won, its seed and its seconds.


def generated(args: argparse.Namespace, grade: str, kind: str) -> Iterator[Made]:
    command = [args.tokensat, "tokens", "generate", "--grade", grade]
    command += KINDS[kind] + (["--colors", args.colors] if args.colors else [])
    for seed in range(args.first_seed, args.first_seed + args.boards):
        made = run([*command, "--seed", str(seed)])
        lines = [line for line in made.stdout.splitlines() if line[0] not in "cp"]
        boxes = [[int(word) for word in line.split()[:-1]] for line in lines]
        yield boxes, kind != "none", seed, made.cpu_seconds


def daily(engine: Engine, count: int, weekdays: range) -> Iterator[Made]:
    for index in range(count):
        week, weekday = divmod(index, len(weekdays))
        day, start = MONDAY + 7 * week + weekdays[weekday], time.perf_counter()
        made = engine.ask("daily", day=day)
        yield made["board"]["boxes"], not made["infeasible"], day, time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tokensat", type=Path, default=TOKENSAT)
    parser.add_argument("--boards", type=int, default=100)
    parser.add_argument("--games", type=int, default=25, help="for each player on each board")
    parser.add_argument("--first-seed", type=int, default=1_000_000)
    parser.add_argument("--colors", help="by default, each grade's own number")
    parser.add_argument("--grades", nargs="+", default=list(MOST_LUCK))
    parser.add_argument("--kinds", nargs="+", default=list(KINDS))
    args = parser.parse_args()

    engine, rows, is_missed = Engine(args.tokensat), [], False
    try:
        for grade in args.grades:
            for kind in DAYS if grade == "daily" else args.kinds:
                boards = list(
                    daily(engine, args.boards, DAYS[kind])
                    if grade == "daily"
                    else generated(args, grade, kind)
                )
                trials = [trial(engine, it, wins, args.games, seed) for it, wins, seed, _ in boards]
                *blind, thinned, reasoned = map(statistics.fmean, zip(*trials, strict=True))
                is_missed |= max(*blind, thinned) >= MOST_LUCK[grade] or reasoned < 1
                thinning = f"{thinned:.1%}" if boards[0][1] and grade != "expert" else ""
                shares = [*(f"{share:.1%}" for share in blind), thinning, f"{reasoned:.0%}"]
                seconds = statistics.fmean(made[3] for made in boards)
                rows.append([grade, kind, *shares, f"{1000 * seconds:.0f}"])
    finally:
        engine.server.terminate()
    print_table(["Grade", "Boards", *PICKERS, "One-token rules", "Reasoning", "ms a board"], rows)
    return int(is_missed)


if __name__ == "__main__":
    sys.exit(main())
