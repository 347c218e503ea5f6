import csv
import io
import json
import random
from collections import Counter

import pandas as pd
import pytest
import tokensat
from support import ROOT, command, command_json, first_open, jeroslow_wang, pigeonhole
from tokensat import InputError, lab


@pytest.fixture(scope="module")
def log():
    return lab.simulate("jw", noise=0.2, overlook=0.1, games=12, seed=5)


def test_simulated_play_is_the_commands(log):
    flags = ["--noise", 0.2, "--overlook", 0.1, "--games", 12, "--seed", 5]
    assert log == command("lab", "simulate", *flags).stdout


def test_a_comparison_is_the_commands():
    rules = {"random": "random", "mine": jeroslow_wang}
    comparison = lab.compare(rules, count=8, variables=20, seed=2)
    flags = ["--rules", "random,jw", "--count", 8, "--vars", 20, "--seed", 2]
    told = command_json("lab", "compare", *flags)
    for own, cost in zip(comparison.rules, told["rules"], strict=True):
        ratio = [own[f"geometric_ratio{end}"] for end in ("", "_low", "_high")]
        assert ratio == list(cost["geometric_ratio"].values())
    decisions = [run["decisions"] for trial in told["trials"] for run in trial["runs"]]
    assert list(pd.DataFrame(comparison.runs).decisions) == decisions
    assert "mine" in comparison._repr_svg_() and "mine: " in str(comparison)


def dlis_backwards(position):
    """The literals that tie, in the order that the built-in rule likes least."""
    counts = Counter(literal for clause in position.open_clauses for literal in clause)
    return [it for it in reversed(position.options) if counts[it] == max(counts.values())]


@pytest.mark.parametrize(
    ("solver", "conventions"),
    [
        ("dpll", {}),
        ("dpll", {"order": [7, 3, 12], "pure": True}),
        ("cdcl", {"restarts": 2}),
        ("cdcl", {"phase": False}),
        ("dpll", {"phase": True, "order": [9]}),
    ],
)
def test_a_built_in_rule_rewritten_in_python_takes_the_same_decisions(solver, conventions):
    sizes = {"count": 8, "variables": 20, "seed": 1}
    runs = lab.compare(["dlis", dlis_backwards], solver=solver, **sizes, **conventions).runs
    counts = [(run["decisions"], run["propagations"], run["conflicts"]) for run in runs]
    assert counts[::2] == counts[1::2]
    solve = getattr(tokensat, solver)
    own, built_in = (solve(pigeonhole(3), it, **conventions) for it in (dlis_backwards, "dlis"))
    assert own == built_in


def test_local_searches_are_compared_as_the_command_does():
    def any_token(box):
        assert all(token.opposed_by for token in box.tokens)

    sizes = {"count": 6, "variables": 15, "seeds": 2, "seed": 1}
    comparison = lab.compare(["walksat", "random", any_token], solver="local", **sizes)
    flags = ["--solver", "local", "--count", 6, "--vars", 15, "--seeds", 2, "--seed", 1]
    told = command_json("lab", "compare", "--rules", "walksat,random", *flags)
    assert 0 < told["formulas"] < 6 and len(comparison.runs) == told["formulas"] * 6
    assert comparison.rules[1]["geometric_ratio"] == told["rules"][1]["geometric_ratio"]["value"]
    assert comparison.rules[2]["steps"] > 0


def test_a_run_that_takes_too_long_counts_against_its_rule():
    with pytest.warns(tokensat.Note, match="first_open in 1; 1 formula is left out"):
        comparison = lab.compare([first_open], [pigeonhole(12), [[1, 2]]], time_limit=0.5)
    assert [run["satisfiable"] for run in comparison.runs] == [None, True]
    with pytest.warns(tokensat.Note, match="count against their rule: first_open"):
        sizes = {"count": 3, "variables": 30, "clauses": 180, "seed": 1}
        slow = lab.compare(["tuned", first_open], step_limit=15, **sizes).rules[1]
    assert (slow["wins"], slow["losses"]) == (0, 3) and slow["geometric_ratio"] > 2
    with pytest.raises(InputError, match="two rules are called <lambda>"):
        lab.compare([lambda _: 1, lambda _: 2])


def test_replay_gives_the_position_before_each_move(log):
    boards = {game["id"]: game["board"]["boxes"] for game in map(json.loads, log.splitlines())}
    rows = lab.replay([log, log], all_moves=True)
    table = command("lab", "analyze", "-", "--csv", "--all-moves", stdin=log).stdout
    told = [(row["move"], row["kind"]) for row in csv.DictReader(io.StringIO(table))]
    assert [(row["move"], row["kind"]) for row in rows] == told
    for row in rows:
        kept = set(row["position"].assigned)
        left = [box for box in boards[row["game"]] if not kept & set(box)]
        assert row["position"].open_clauses == [[t for t in box if -t not in kept] for box in left]
        assert row["kind"] != "free" or row["literal"] in row["position"].options


def test_options_have_the_features_of_the_csv(log):
    options = pd.DataFrame(lab.options(log))
    told = pd.read_csv(io.StringIO(command("lab", "analyze", "-", "--csv", stdin=log).stdout))
    assert list(options.groupby("choice").size()) == list(told.options)
    features = list(options.columns[5:])
    assert len(features) == 9
    assert options[options.chosen][features].values.tolist() == told[features].values.tolist()


def test_stored_logs_replay():
    path = ROOT / "tests" / "stored" / "log-v1.jsonl"
    games = [json.loads(line) for line in path.read_text().splitlines()]
    moves = [event["move"] for game in games for event in game["events"] if "move" in event]
    assert [row["move"] for row in lab.replay(path, all_moves=True)] == moves


def test_a_function_is_a_candidate_like_any_rule(log):
    def vandal(position):
        return position.open_clauses.pop()

    analysis = lab.analyze(log, {"last": vandal, "mine": jeroslow_wang, "dlis": "dlis"})
    [told] = command_json("lab", "analyze", "-", "--rules", "dlis,jw,moms", stdin=log)["players"]
    for key in ("choices", "agreed", "expected", "log10_evidence", "p_value"):
        assert [row[key] for row in analysis.agreement[1:]] == [
            told["agreement"][index][key] for index in (1, 0)
        ]
    assert analysis.players[0]["closest"] == "mine"
    assert "Plays like mine." in str(analysis) and "Plays like mine." in analysis.html


def test_a_bad_line_is_an_error_or_a_warning(log, tmp_path):
    path = tmp_path / "log.jsonl"
    path.write_text(log + '{"version": 1, "id": 7}\n')
    with pytest.raises(InputError, match=r"log\.jsonl:13:") as raised:
        lab.replay([log, path])
    assert raised.value.line == 13
    with pytest.warns(tokensat.Note, match=r"log\.jsonl:13:"):
        assert len(lab.replay(path, skip_bad=True)) == len(lab.replay(log))
    with pytest.raises(InputError, match="no games of the study `absent`"):
        lab.analyze(log, study="absent")


def test_tuning_finds_the_commands_rule():
    rule = tokensat.lab.tune("tuned", rounds=2, count=3, variables=20, seed=4)
    flags = ["--from", "tuned", "--rounds", 2, "--count", 3, "--vars", 20, "--seed", 4]
    assert rule.weights == command_json("lab", "tune", *flags)["rule"]["weights"]
    few = tokensat.lab.tune(rule, features=["contested"], rounds=1, count=1, variables=10)
    assert [name for name, weight in few.weights.items() if weight] == ["contested"]
    for wrong, said in [({"start": "moms"}, "needs weights"), ({"features": "x"}, "no feature")]:
        with pytest.raises(tokensat.InputError, match=said):
            tokensat.lab.tune(**wrong)


def test_a_functions_steps_are_its_choices_as_a_rule_files_are():
    lot, boxes = random.Random(1), []

    def any_token(box):
        boxes.append(box)
        return lot.choice(box.tokens)

    comparison = lab.compare([any_token], solver="local", count=6, variables=15, seeds=2, seed=1)
    assert sum(run["steps"] for run in comparison.runs) == len(boxes) > 0


def test_a_function_gets_the_search_that_its_rule_file_gets(tmp_path):
    # Once the units are propagated, each clause has one square, so the rule has no ties.
    lot = random.Random(2)
    pairs = [lot.sample(range(20, 60), 2) for _ in range(60)]
    clauses = [[1], [3, -3], *([-n, n + 1] for n in range(1, 12))]
    clauses += [[*lot.sample([a, -b], 2), -12] for a, b in pairs]
    file = tmp_path / "squares.json"
    rule = {"format": "tokensat-one-token-rule", "version": 1, "weights": {"keeps_square": 1e9}}
    file.write_text(json.dumps(rule))
    asked = []

    def square(box):
        asked.append(box)
        return max(box.tokens)

    runs = lab.compare([file, square], [clauses], solver="local", seeds=20, seed=1).runs
    steps = [run["steps"] for run in runs]
    assert steps[:20] == steps[20:] and sum(steps[20:]) == len(asked) > 20
    for box in asked:
        assert [token.literal for token in box.tokens] == clauses[box.index][:2]


def test_what_a_function_raises_ends_its_local_search_at_once():
    asked = []

    def broken(box):
        asked.append(box)
        raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"):
        lab.compare([broken], solver="local", count=5, variables=40, seed=1)
    assert len(asked) == 1


def test_a_formula_that_is_given_twice_counts_once():
    with pytest.warns(tokensat.Note, match="formula 3 repeats the formula of formula 1"):
        twice = lab.compare(["jw"], [pigeonhole(2), "a | b", pigeonhole(2)])
    assert [run["formula"] for run in twice.runs] == ["formula 1", "formula 2"]
    with pytest.raises(InputError, match="for random formulas"):
        lab.compare(["jw"], ["a | b"], count=5)


def test_tuning_keeps_its_rounds_at_the_time_limit():
    with pytest.warns(tokensat.Note, match="weights so far"):
        rule = lab.tune(variables=5, count=1, rounds=10**9, time_limit=1, seed=1)
    assert sum(weight**2 for weight in rule.weights.values()) == pytest.approx(1, abs=0.01)


def test_a_rule_is_read_from_any_text_of_its_file(tmp_path):
    file = {"format": "tokensat-rule", "version": 1, "weights": {"made_safe": 1}}
    rule = lab.FittedRule(json.dumps(file))
    assert tokensat.dpll(pigeonhole(3), rule) == tokensat.dpll(pigeonhole(3), "dlis")
    noted = file | {"notes": "week 3"}
    lab.FittedRule(json.dumps(noted)).save(tmp_path / "rule.json")
    assert json.loads((tmp_path / "rule.json").read_text()) == noted
    with pytest.raises(InputError, match="no feature `luck`"):
        lab.FittedRule(json.dumps(file | {"weights": {"luck": 1}}))
    with pytest.raises(TypeError, match="name, file or FittedRule"):
        tokensat.dpll([[1]], file["weights"])
