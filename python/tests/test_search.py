from xml.etree import ElementTree

import pytest
import tokensat
from pysat.solvers import Minisat22
from support import (
    brute_force,
    command,
    dimacs,
    first_open,
    jeroslow_wang,
    pigeonhole,
    random_clauses,
    satisfies,
)
from tokensat import InputError

SOLVERS = [tokensat.dpll, tokensat.cdcl]


def reduced(clauses, literal):
    return [[it for it in clause if it != -literal] for clause in clauses if literal not in clause]


def textbook_dpll(clauses):
    """The verdict, and the decisions that `first_open` takes to reach it."""
    if not clauses or [] in clauses:
        return not clauses, 0
    if units := [clause[0] for clause in clauses if len(clause) == 1]:
        return textbook_dpll(reduced(clauses, units[0]))
    found, first = textbook_dpll(reduced(clauses, clauses[0][0]))
    found, second = (True, 0) if found else textbook_dpll(reduced(clauses, -clauses[0][0]))
    return found, 1 + first + second


def tidy(clauses):
    proper = [clause for clause in clauses if not any(-it in clause for it in clause)]
    return [list(dict.fromkeys(clause)) for clause in proper]


@pytest.mark.parametrize("seed", range(15))
def test_dpll_takes_the_textbooks_decisions(seed):
    clauses = random_clauses(seed, 20, 90)

    def rule(position):
        expected = tidy(clauses)
        for literal in position.assigned:
            expected = reduced(expected, literal)
        assert position.open_clauses == expected
        assert len(position.unassigned) + len(position.assigned) == 20
        return first_open(position)

    run = tokensat.dpll(clauses, rule=rule)
    assert (run.satisfiable, run.decisions) == textbook_dpll(tidy(clauses))
    assert satisfies(run.model, clauses) if run.satisfiable else run.model is None


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("seed", range(8))
def test_a_rule_in_python_runs_as_the_built_in_one(solver, seed):
    clauses = random_clauses(seed, 25, 112)
    run = solver(clauses, jeroslow_wang)
    assert run == solver(clauses, "jw") == solver(clauses, lambda position: position.scores("jw"))
    with Minisat22(bootstrap_with=clauses) as peer:
        assert run.satisfiable == peer.solve()


def test_cdcl_shows_learned_clauses_that_follow():
    seen = []
    for seed in range(10):
        clauses, start = random_clauses(seed, 10, 45), len(seen)
        tokensat.cdcl(clauses, lambda position: seen.append(position) or -position.unassigned[0])
        learned = [clause for position in seen[start:] for clause in position.learned]
        assert all(satisfies(model, learned) for model in brute_force(clauses, 10))
    assert any(position.learned for position in seen)
    assert {0, 1, 2} <= {position.level for position in seen}


def test_conventions_are_the_commands():
    clauses = pigeonhole(3)
    run = tokensat.cdcl(clauses, order=[5, 2], phase=False, decide=[-7], after_conflict="restart")
    flags = ["--order", "5,2", "--phase", "false", "--decide=-7", "--after-conflict", "restart"]
    told = command("solve", "-", "--solver", "cdcl", *flags, stdin=dimacs(clauses)).stdout
    for count in ("decisions", "propagations", "conflicts"):
        assert f"c {count} {getattr(run, count)}\n" in told
    with pytest.raises(TypeError, match="'rules'"):
        tokensat.dpll(clauses, rules="jw")
    with pytest.raises(InputError, match="no rule or file"):
        tokensat.dpll(clauses, "wj")


@pytest.mark.parametrize("answer", [0, 99, 1, -1, None, "2", 2.0, True, [], {}, {2: float("nan")}])
def test_a_wrong_answer_of_a_rule_is_named(answer):
    with pytest.raises(InputError, match="the rule <lambda> returned"):
        tokensat.dpll([[1], [2, 3], [-2, -3]], lambda position: answer)


@pytest.mark.parametrize("search", [*SOLVERS, tokensat.token_search])
def test_what_a_function_raises_comes_through(search):
    with pytest.raises(ZeroDivisionError):
        search(pigeonhole(2), lambda _: 1 // 0)


@pytest.mark.parametrize("solver", SOLVERS)
def test_figures_repeat_a_run_without_its_function(solver, tmp_path):
    clauses, calls = pigeonhole(3), []
    own = solver(clauses, lambda it: calls.append(it) or it.scores("moms"), decide=[-4])
    built_in = solver(clauses, "moms", decide=[-4])
    for figure in ("tree", "graph", "proof", "board"):
        assert getattr(own, figure)() == getattr(built_in, figure)()
    assert len(calls) == own.decisions - 1
    own.trace().save(tmp_path / "trace.svg")
    for svg in (own._repr_svg_(), calls[0]._repr_svg_(), (tmp_path / "trace.svg").read_text()):
        assert ElementTree.fromstring(svg).tag.endswith("svg")
    with pytest.raises(InputError, match=r"name the file \.svg or \.tikz"):
        own.tree().save(tmp_path / "tree.png")


@pytest.mark.parametrize("seed", range(5))
def test_token_search_follows_a_chooser(seed):
    clauses = random_clauses(seed, 30, 90)
    own = tokensat.token_search(clauses, seed=seed)
    assert satisfies(own.model, clauses)
    assert tokensat.token_search(clauses, lambda box: None, seed=seed) == own

    planted = own.model[::-1]
    boxes = []

    def oracle(box):
        boxes.append(box)
        assert [token.literal for token in box.tokens] == list(dict.fromkeys(clauses[box.index]))
        return next(token for token in box.tokens if token.literal in planted)

    # Tokens of one model never clash, so each box has one turn.
    run = tokensat.token_search(clauses, oracle, seed=seed + 1)
    assert satisfies(run.model, clauses)
    assert [box.waiting for box in boxes] == list(range(len(clauses), 0, -1))


def test_token_search_gives_up():
    run = tokensat.token_search([[1], [-1]], lambda box: box.tokens[0].literal, max_steps=50)
    assert (run.model, run.steps, run.waiting) == (None, 50, 1)
    assert tokensat.token_search([[]]).model is None
    with pytest.raises(InputError, match=r"the box has \[1\]"):
        tokensat.token_search([[1]], lambda box: -1)


def test_pure_literals_may_come_before_units():
    clauses = [[1], [1, 2], [3, -2]]
    assert tokensat.dpll(clauses, pure=True).propagations == 1
    assert tokensat.dpll(clauses, pure_first=True).propagations == 0


@pytest.mark.parametrize("rule", ["moms", first_open])
@pytest.mark.parametrize("solver", SOLVERS)
def test_a_runs_steps_are_sound_and_add_up(solver, rule):
    for seed in range(6):
        clauses = random_clauses(seed, 9, 45)
        run, models = solver(clauses, rule), brute_force(clauses, 9)
        steps = run.steps()
        kinds = [step.kind for step in steps]
        counts = [kinds.count(kind) for kind in ["decide", "propagate", "conflict"]]
        assert counts == [run.decisions, run.propagations, run.conflicts]
        assert kinds[-1] == ("satisfiable" if models else "unsatisfiable")
        for step in steps:
            if step.kind == "learn":
                assert all(satisfies(model, [step.literals]) for model in models)
                assert step.clause == len(clauses)
                clauses = [*clauses, step.literals]
            elif step.kind == "propagate":
                assert step.literal in clauses[step.clause]
