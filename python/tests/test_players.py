import io
import json
import math
import random

import pandas as pd
import pytest
import tokensat
from support import command, command_json, jeroslow_wang
from tokensat import InputError, lab

CLAUSES = [[1, 2], [-1, 2], [1, -2], [-1, -2, 3]]


def gentlest(box):
    return min(box.tokens, key=lambda token: token.breaks)


@pytest.fixture(scope="module")
def classic():
    return lab.simulate("moms", noise=0.2, games=12, colors=8, seed=1)


@pytest.fixture(scope="module")
def one_token():
    return lab.simulate("gsat", noise=0.2, games=20, colors=8, seed=1)


@pytest.mark.parametrize("game", ["classic", "one_token"])
def test_a_fit_is_the_commands(game, request, tmp_path):
    log = request.getfixturevalue(game)
    rule, told = lab.fit(log, name="Mine"), command_json("lab", "fit", "-", stdin=log)
    assert rule.game == told["rules"] == game.replace("_", "-")
    assert rule.weights == {it["feature"]: it["weight"]["value"] for it in told["weights"]}
    assert rule.accuracy[0]["accuracy_low"] == told["held_out_accuracy"]["low"]
    rule.save(tmp_path / "rule.json")
    written = command("lab", "fit", "-", "--name", "Mine", "-o", "-", stdin=log).stdout
    assert (tmp_path / "rule.json").read_text() == written
    again = [lab.simulate(it, games=2, seed=1) for it in (rule, tmp_path / "rule.json")]
    assert again[0] == again[1]
    assert [row["rule"] for row in lab.analyze(log, [rule]).agreement] == ["Mine"]


def test_a_fitted_rule_serves_its_own_solver_alone(classic, one_token):
    guesses, chooses = lab.fit(classic), lab.fit(one_token)
    assert tokensat.dpll(CLAUSES, guesses).model == [1, 2, 3]
    assert tokensat.token_search(CLAUSES, chooses, seed=1).model == [1, 2, 3]
    assert lab.compare(["jw", guesses], count=2, variables=10, seed=1).rules[1]["rule"] == "fitted"
    with pytest.raises(InputError, match="is for the one-token game"):
        tokensat.cdcl(CLAUSES, chooses)
    for rule in (guesses, "jw"):
        with pytest.raises(InputError, match="is for the classic game"):
            tokensat.token_search(CLAUSES, rule=rule)
    with pytest.raises(InputError, match="cannot play the classic one"):
        lab.simulate(chooses, game="classic")


def test_logs_of_both_games_are_not_half_read(classic, one_token):
    both = [classic, one_token]
    for call in (lab.fit, lab.options, lambda logs: lab.analyze(logs, [gentlest])):
        with pytest.raises(InputError, match="12 classic games and 20 one-token games"):
            call(both)
    assert lab.fit(both, game="one-token").weights == lab.fit(one_token).weights
    assert {row["closest"] for row in lab.analyze(both).players} == {"moms", "gsat"}
    assert len(lab.replay(both)) == len(lab.replay(classic)) + len(lab.replay(one_token))


def test_one_token_options_have_the_features_of_the_csv(one_token):
    options = pd.DataFrame(lab.options(one_token))
    told = pd.read_csv(io.StringIO(command("lab", "analyze", "-", "--csv", stdin=one_token).stdout))
    assert list(options.groupby("choice").size()) == list(told.options)
    features = list(options.columns[5:])
    assert len(features) == 6
    assert options[options.chosen][features].values.tolist() == told[features].values.tolist()


def test_a_player_follows_a_function_of_the_position():
    log = lab.simulate(jeroslow_wang, games=12, colors=8, seed=1)
    assert log == lab.simulate(jeroslow_wang, games=12, colors=8, seed=1)
    [jw, *_] = lab.analyze(log).agreement
    assert (jw["player"], jw["agreed"]) == ("sim-jeroslow_wang-0", jw["choices"])
    seen = []
    lab.simulate(lambda at: seen.append(at.names) or at.options, games=1, colors=8, seed=1)
    assert list(seen[0]) == json.loads(log.splitlines()[0])["board"]["colors"]
    with pytest.raises(InputError, match="the variables are 1 to 16"):
        lab.simulate(lambda _: 99, seed=1)


def test_a_player_follows_a_function_of_the_box():
    log = lab.simulate(gentlest, game="one-token", games=15, colors=8, seed=1)
    for row in lab.analyze(log, {"own": gentlest, "built-in": "min-break"}).agreement:
        assert row["agreed"] == row["choices"] > 20
    with pytest.raises(ZeroDivisionError):
        lab.simulate(lambda _: 1 // 0, game="one-token", seed=1)


def test_a_weight_planted_in_a_function_is_recovered():
    lot = random.Random(1)

    def draw(box):
        return lot.choices(box.tokens, [math.exp(-0.9 * it.breaks) for it in box.tokens])[0]

    rule = lab.fit(lab.simulate(draw, game="one-token", games=150, colors=8, seed=1))
    [breaks] = [row for row in rule.features if row["feature"] == "breaks"]
    assert -1.3 < breaks["weight_low"] < -0.9 < breaks["weight_high"] < -0.5


def gentleness(box):
    return {token: -token.breaks for token in box.tokens}


def all_gentlest(box):
    return [it.literal for it in box.tokens if it.breaks == gentlest(box).breaks]


@pytest.mark.parametrize("rule", [gentleness, all_gentlest])
def test_a_function_of_the_box_may_tie_as_a_built_in_rule_does(rule, one_token):
    own, built_in = lab.analyze(one_token, [rule, "min-break"]).agreement
    assert own | {"rule": 0, "title": 0} == built_in | {"rule": 0, "title": 0}
    [row] = lab.analyze(
        lab.simulate(rule, game="one-token", games=9, seed=1), "min-break"
    ).agreement
    assert row["agreed"] == row["choices"] > 20
    assert tokensat.token_search(CLAUSES, rule, seed=1).model == [1, 2, 3]


@pytest.mark.parametrize("answer", [[], [9], {1: math.nan}, {1: "high"}, "1", 1.0, True, [[1]]])
def test_an_answer_that_is_no_token_is_refused(answer):
    with pytest.raises(InputError, match="<lambda> returned"):
        tokensat.token_search([[1, 2]], lambda _: answer)


def test_two_functions_of_one_name_do_not_pass_for_one_player():
    def log(rule, player=None):
        return lab.simulate(lambda at: at.scores(rule), games=5, seed=1, player=player)

    with pytest.raises(InputError, match="give each a name of its own"):
        lab.analyze([log("jw"), log("moms")])
    players = lab.analyze([log("jw", "a"), log("moms", "b"), log("jw", "a")]).players
    assert [row["games"] for row in players] == [5, 5]
