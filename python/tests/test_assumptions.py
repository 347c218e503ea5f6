"""`assumptions=`, and that plain lists are solved as any other container is."""

import random

import numpy as np
import pytest
import tokensat
from support import ROOT, brute_force, dimacs, random_clauses
from tokensat import InputError


@pytest.mark.parametrize("seed", range(40))
def test_assumptions_agree_with_brute_force(seed):
    lot, clauses = random.Random(seed), random_clauses(seed, 6, 14, widths=(2, 3, 3))
    assumed = [lot.choice([1, -1]) * lot.randint(1, 6) for _ in range(seed % 4)]
    expected = [model for model in brute_force(clauses, 6) if set(assumed) <= set(model)]
    model = tokensat.solve(clauses, assumptions=assumed)
    assert model in expected if expected else model is None
    text = f"p cnf 6 {len(clauses)}\n{dimacs(clauses)}"
    for same in [iter(clauses), text, tokensat.Formula(clauses)]:
        assert tokensat.solve(same, assumptions=np.array(assumed, dtype=int)) == model
    assert tokensat.count(clauses, assumptions=assumed) == len(expected)
    assert sorted(tokensat.models(clauses, assumptions=assumed)) == sorted(expected)


@pytest.mark.parametrize("assumed", [["p", "-r"], "p, !r", {"p": True, "r": False}, [1, -3]])
def test_assumptions_by_name(assumed):
    model = tokensat.solve("p -> q | r", assumptions=assumed)
    assert model == {"p": True, "q": True, "r": False}


def test_a_model_is_its_own_assumption():
    queens = ROOT / "examples" / "queens.sat"
    assert tokensat.count(queens, assumptions=tokensat.solve(queens)) == 1
    odd = tokensat.Formula([[1, 2]], names=['-a, "b"', "2 c"])
    assert tokensat.count(odd, assumptions=tokensat.solve(odd)) == 1


def test_assumptions_do_not_outlast_their_call():
    formula = tokensat.Formula([[1, 2]])
    assert tokensat.solve(formula, assumptions=[-1, 4]) == [-1, 2, -3, 4]
    assert tokensat.solve([[1, 2]], assumptions=[-1, 4]) == [-1, 2, -3, 4]
    assert tokensat.count(formula) == 3


@pytest.mark.parametrize(
    ("formula", "assumed", "said"),
    [
        ([[1, 2]], [0], "no variable `0`"),
        ([[1, 2]], [True], "expected a literal, found the bool"),
        ([[1, 2]], [1.0], "expected a literal, found the float"),
        ([[1, 2]], [[1]], "expected a literal, found the list"),
        ([[1, 2]], 1, "expected a list, found the int"),
        ([[1, 2]], [10**8], "million"),
        ([[1, 2]], [10**30], "assumptions: the formula has no variable"),
        ("p | q", ["s"], "no variable `s`"),
        ("p | q", {"p": "no"}, "expected True or False"),
        ("(a & b) | (c & d) | (e & f) | (g & h) | (i & j) | (k & l)", [13], "no variable `13`"),
    ],
)
def test_a_bad_assumption_is_refused(formula, assumed, said):
    with pytest.raises(InputError, match=said):
        tokensat.solve(formula, assumptions=assumed)
