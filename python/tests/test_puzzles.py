import itertools
import random
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import tokensat
from pysat.card import CardEnc
from pysat.solvers import Minisat22
from support import ROOT, command
from tokensat import InputError, hitori, sudoku

STARTER = ["11214", "15543", "14132", "25335", "42511"]


def keeps_the_rules(grid, shaded):
    cells = list(itertools.product(range(len(grid)), range(len(grid[0]))))
    white = {(r, c) for r, c in cells if not shaded[r][c]}
    for (r, c), (s, d) in itertools.combinations(cells, 2):
        if (r == s or c == d) and grid[r][c] == grid[s][d] and {(r, c), (s, d)} <= white:
            return False
        if abs(r - s) + abs(c - d) == 1 and shaded[r][c] and shaded[s][d]:
            return False
    flood = [min(white)]
    for r, c in flood:
        flood += {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)} & white - set(flood)
    return len(flood) == len(white)


@pytest.mark.parametrize("seed", range(12))
def test_hitori_is_solved_and_checked_as_by_brute_force(seed):
    lot = random.Random(seed)
    grid = [[lot.randint(1, 4) for _ in range(3)] for _ in range(3)]
    rows = [list(row) for row in itertools.product([False, True], repeat=3)]
    shadings = [list(shading) for shading in itertools.product(rows, repeat=3)]
    expected = [shading for shading in shadings if keeps_the_rules(grid, shading)]
    assert sorted(hitori.solutions(grid)) == expected
    assert hitori.solve(grid) in (expected or [None])
    assert len(hitori.explain(grid).solutions) == min(len(expected), 2)
    for shading in expected + lot.sample(shadings, 10):
        assert (hitori.check(grid, shading) == []) == (shading in expected)


def test_rows_of_booleans():
    solution = hitori.solve([[1, 1], [1, 2]])
    assert solution == [[True, False], [False, False]] and solution[0][0] is True


def test_a_puzzle_comes_in_any_form():
    puzzle = hitori.read(STARTER)
    forms = ["\n".join(STARTER), str(puzzle), puzzle.link(), np.array(puzzle.rows)]
    for form in [*forms, ROOT / "examples" / "hitori1.txt"]:
        assert hitori.read(form).rows == puzzle.rows
    blanks = [[2, 2], [None, 1], [1, 3]]
    assert hitori.read(pd.DataFrame(blanks)).rows == hitori.read(blanks).rows == blanks
    assert len(hitori.read_all(f"{puzzle}\n\n{puzzle}")) == 2
    assert hitori.check(puzzle, np.array(hitori.solve(puzzle))) == []
    assert hitori.check(puzzle, command("hitori", "solve", puzzle.link()).stdout) == []
    with pytest.raises(InputError, match="other rules"):
        sudoku.read(puzzle.link())


def test_rows_are_read_as_they_stand():
    lot = random.Random(1)
    for height, width, _ in itertools.product(range(1, 5), range(1, 5), range(10)):
        pool = lot.choice([[1, 2], [0, 1, 2, 3, None], [1, 11, 12, 123]])
        grid = [lot.choices(pool, k=width) for _ in range(height)]
        assert hitori.read(grid, zero="number").rows == grid
    assert hitori.read([[0, 1, 2]], zero="blank").rows == [[None, 1, 2]]


def test_a_board_past_the_pages_limit():
    square = [[(r + c) % 101 + 1 for c in range(101)] for r in range(101)]
    assert hitori.solve(square) == [[False] * 101] * 101


@pytest.mark.parametrize(
    ("puzzle", "message"),
    [
        ([[1, 2], [1]], r"rows\[1\] has 1 cells"),
        ([[1, 2], [1, -3]], r"rows\[1\]\[1\]: expected"),
        ([[1, 2], [1, "2 3"]], r"rows\[1\]\[1\]: expected"),
        ([1, 2], r"rows\[0\]: expected a list"),
        ([], "no cells"),
        ([[1, 2], [0, 1]], r'rows\[1\]: .* zero="blank"'),
        ("1 2 3\n3 ! 1\n2 3 1", "<text>:2:3: "),
        ("12\n21\n\n12\n21", "found 2"),
    ],
)
def test_a_bad_puzzle_names_its_place(puzzle, message):
    with pytest.raises(InputError, match=message):
        hitori.solve(puzzle)


def test_a_bad_argument_is_named():
    with pytest.raises(InputError, match="^size: .*-5.*a whole number"):
        hitori.generate(-5)
    with pytest.raises(InputError, match="^grade: found `tough`, expected one of `easy`"):
        hitori.generate(5, "tough")


def test_a_wrong_answer_is_told_by_cell():
    [repeat] = hitori.check([[1, 2], [3, 3]], [[0, 0], [0, 0]])
    assert (repeat.rule, repeat.cells) == (1, [(1, 0), (1, 1)])
    assert hitori.check([[1, 2], [3, 3]], ["12", "*3"]) == []
    with pytest.raises(InputError, match="r1c2 takes a value from 0 to 1"):
        hitori.check([[1, 2], [3, 3]], [[0, 2], [0, 0]])
    with pytest.raises(InputError, match="2 rows of 2"):
        hitori.check([[1, 2], [3, 3]], [[0, 0]])


def test_a_generated_puzzle_is_the_commands_and_is_explained():
    puzzle = hitori.generate((6, 5), "easy", seed=4)
    made = command("hitori", "generate", "--size", "6x5", "--grade", "easy", "--seed", 4)
    assert puzzle == hitori.read(made.stdout)
    explanation, [solution] = hitori.explain(puzzle), hitori.solutions(puzzle)
    assert keeps_the_rules(puzzle.rows, solution)
    assert (explanation.grade, explanation.solutions) == ("easy", [solution])
    assert len({cell for step in explanation.steps for cell in step.cells}) == 30
    pictures = {puzzle._repr_svg_(), puzzle.draw(solution).svg, explanation.draw(-1).svg}
    assert [ElementTree.fromstring(svg).tag[-3:] for svg in pictures] == ["svg"] * 3


def test_sudoku():
    puzzle = sudoku.read(ROOT / "examples" / "sudoku1.txt")
    solution = np.array(sudoku.solve([[clue or 0 for clue in row] for row in puzzle.rows]))
    boxes = solution.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9)
    assert all(sorted(unit) == list(range(1, 10)) for unit in [*solution, *solution.T, *boxes])
    formula = sudoku.encode(puzzle, "extended")
    with Minisat22(bootstrap_with=formula) as peer:
        [model] = peer.enum_models()
    assert [(literal - 1) % 9 + 1 for literal in model if literal > 0] == list(solution.flat)
    assert sudoku.audit(puzzle, formula)
    assert sudoku.read(puzzle.link()) == puzzle


def test_rules_of_ones_own_and_regions():
    rules = """param k = 1
    grid: on(1..rows, 1..cols)
    forall g in 1..regions: exactly k (on(r,c) for r in 1..rows, c in 1..cols if region(r,c) == g)
    forall r in 1..rows, c in 1..cols if given(r,c): !on(r,c)"""
    kind = tokensat.Kind(rules, {"k": 2})
    puzzle = kind.read([[1, None, None], [None, None, None]], regions=["aab", "abb"])
    assert puzzle.regions == [[1, 1, 2], [1, 2, 2]]
    assert len(list(kind.solutions(puzzle))) == 3
    with pytest.raises(InputError, match="<rules>:2:"):
        tokensat.Kind("grid: on(1..rows, 1..cols)\n& &")


def test_an_audit_of_hitori_gives_witnesses():
    grid = hitori.read(STARTER).rows
    right = hitori.encode(grid).clauses
    assert hitori.audit(grid, right).passed

    weak = hitori.audit(grid, [[25, -25]])
    assert not weak and weak.verdict == "too weak"
    assert weak.broken and not keeps_the_rules(grid, weak.allowed)

    strong = hitori.audit(grid, [[-1], *right])
    assert (strong.verdict, strong.blamed) == ("too strong", [[-1]])
    assert keeps_the_rules(grid, strong.rejected) and "clauses[0]: -1" in str(strong)

    flipped = [[-literal for literal in clause] for clause in right]
    assert "negated=True" in str(hitori.audit(grid, flipped))
    assert hitori.audit(grid, flipped, negated=True)

    moved = [[it + (10 if it > 0 else -10) for it in clause] for clause in right]
    assert hitori.audit(grid, moved, offset=10)
    assert hitori.audit(grid, moved, variables=np.arange(11, 36).reshape(5, 5))


def test_an_audit_of_pysats_cardinality_encoding():
    reference = "vars: a, b, c, d, e\natmost 2 (a, b, c, d, e)"
    assert tokensat.audit(reference, CardEnc.atmost([1, 2, 3, 4, 5], 2))
    assert sum(tokensat.audit(reference, CardEnc.atmost([1, 2, 3, 4, 5], 3)).allowed.values()) == 3
    assert tokensat.audit("p & !q", [[-1], [2]], variables={"p": 2, "q": 1})
    assert tokensat.audit("p -> q", "!q -> !p")
    with pytest.raises(InputError, match="in the variables"):
        tokensat.audit("p & q", [[1], [2]], variables=[1, 1])


def test_a_puzzle_keeps_the_rules_that_its_text_states():
    puzzle = tokensat.sudoku.read("2x2x:1_2_3_4_3k")
    solution = [[1, 2, 3, 4], [3, 4, 1, 2], [4, 3, 2, 1], [2, 1, 4, 3]]
    for same in (puzzle, repr(puzzle)):
        assert list(tokensat.sudoku.solutions(same)) == [solution]
    with pytest.warns(tokensat.Note, match="the link's own rules hold"):
        assert list(tokensat.sudoku.solutions(puzzle.link())) == [solution]
    assert len(list(tokensat.sudoku.solutions(puzzle.rows))) > 1
    with pytest.raises(InputError, match="r1c2"):
        tokensat.sudoku.solve([[1, 5, None, None]] + [[None] * 4] * 3)


def test_lines_are_rows_of_edges():
    slitherlink, puzzle = tokensat.Kind("slitherlink"), "1 3\n3 3 ."
    solution = {"across": [[1, 1, 0], [1, 1, 0]], "down": [[1, 0, 1, 0]]}
    assert list(slitherlink.solutions(puzzle)) == [solution]
    assert slitherlink.check(puzzle, solution) == []
    assert slitherlink.check(puzzle, solution | {"down": [[1, 0, 0, 0]]})[0].rule == 1
    with pytest.raises(InputError, match="`across` and `down`"):
        slitherlink.check(puzzle, [[1, 1, 0]])
    steps = slitherlink.explain(puzzle).steps
    assert len({edge for step in steps for edge in step.edges}) == 10
    assert list(slitherlink.solutions(slitherlink.read(puzzle).link())) == [solution]


def test_parts_and_clues_outside_the_grid():
    shikaku, puzzle = tokensat.Kind("shikaku"), "2 3\n4 . .\n. . 2"
    assert shikaku.solve(puzzle) == [[1, 1, 2], [1, 1, 2]]
    assert shikaku.check(puzzle, [[7, 7, 0], [7, 7, 0]]) == []
    nonogram = tokensat.Kind("nonogram")
    assert nonogram.solve("2 2\n2\n1\n2\n1") == [[True, True], [True, False]]
