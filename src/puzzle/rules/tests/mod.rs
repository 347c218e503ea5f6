//! Each kind against a checker of its own that knows nothing of rules, on every answer of small grids.

mod checkers;
mod language;
mod loops;
mod notations;
mod parts;
mod sequences;

use super::Rules;
use super::ground::GroundCache;
use crate::puzzle::notation::ReadOptions;
use crate::puzzle::{
    Answer, Cell, Clue, Clues, Grade, Hint, Kind, Mark, Memory, Playable, Puzzle, PuzzleError,
    Rating, Rulebook, Sign, Size, State, Step, Verdict,
};
use crate::sat::{self, Budget, Random};
use checkers::*;

const HITORI: &str = "grid: dark(1..rows, 1..cols)
    forall r in 1..rows, c in 1..cols, s in r..rows, d in 1..cols
      if (r == s and c < d or r < s and c == d) and given(r,c) and clue(r,c) == clue(s,d):
      dark(r,c) | dark(s,d)
    forall r in 1..rows, c in 1..cols: dark(r,c) -> (r < rows -> !dark(r+1,c)) & (c < cols -> !dark(r,c+1))
    rule \"the rest is in one piece\": connected (!dark(r,c) for r in 1..rows, c in 1..cols)";

/// A Latin square with an odd number of 1s on its diagonal, by way of atoms that are not the grid's.
const ODD_DIAGONAL: &str = "grid: d(1..rows, 1..cols, 1..rows)
    forall r in 1..rows, c in 1..cols if given(r,c): d(r,c,clue(r,c)) & (spare(r) | !spare(r))
    forall r, v in 1..rows: exactly 1 (d(r,c,v) for c in 1..cols) & exactly 1 (d(c,r,v) for c in 1..cols)
    !odd(0) & odd(rows)
    forall r in 1..rows: odd(r) <-> odd(r-1) xor d(r,r,1)";

fn shipped(name: &str) -> Rules {
    Rules::shipped(name, &[]).unwrap().unwrap()
}

fn read(rules: &Rules, text: &str) -> Clues {
    rules
        .read(text, ReadOptions::default())
        .remove(0)
        .unwrap()
        .clues
}

/// Every step holds in every solution and rests on what is known; the cells that they settle.
fn settled_by(steps: &[Step], givens: &[Mark], solutions: &[Answer]) -> Vec<Cell> {
    let mut known = givens.to_vec();
    for step in steps {
        assert!(
            step.because
                .iter()
                .all(|&cell| known.iter().any(|mark| mark.cell == cell)),
            "{step:?}"
        );
        for mark in &step.cells {
            assert!(
                solutions
                    .iter()
                    .all(|it| mark.state.allows(it.value(mark.cell))),
                "{step:?}"
            );
        }
        assert!(
            !step.rules.is_empty() && step.chain.last().is_none_or(|link| link.is_contradiction())
        );
        known.extend(&step.cells);
    }
    let mut cells: Vec<_> = known
        .iter()
        .filter(|mark| mark.state.value().is_some())
        .map(|mark| mark.cell)
        .collect();
    cells.sort();
    cells
}

fn assert_agrees(
    rules: &Rules,
    memory: &mut Memory,
    clues: &Clues,
    candidates: &[Answer],
    is_solution: fn(&Clues, &Answer) -> bool,
) {
    let budget = Budget::unlimited();
    let mut puzzle = rules.open(clues, memory, &budget).unwrap();
    let mut expected: Vec<_> = candidates
        .iter()
        .filter(|it| is_solution(clues, it))
        .cloned()
        .collect();
    let mut found: Vec<_> = std::iter::from_fn(|| puzzle.next_solution(&budget).unwrap()).collect();
    [&mut expected, &mut found]
        .into_iter()
        .for_each(|all| all.sort_by_key(|it| it.values.clone()));
    assert_eq!(found, expected, "{clues:?}");

    for answer in candidates
        .iter()
        .step_by(candidates.len() / 20 + 1)
        .chain(expected.iter().take(3))
    {
        assert_eq!(
            puzzle.check(answer).unwrap().is_empty(),
            is_solution(clues, answer)
        );
    }
    let cnf = puzzle.encode(None, None, &budget).unwrap();
    let model = sat::solve(cnf.formula(), &budget).decided().unwrap();
    assert_eq!(
        model.map(|model| expected.contains(&cnf.atoms.decode(&model).unwrap())),
        expected.first().map(|_| true)
    );

    let explanation = puzzle.explain(&budget).unwrap();
    assert_eq!(explanation.verdict.rating(), puzzle.grade(&budget).unwrap());
    let agree = |&cell: &Cell| {
        expected
            .iter()
            .all(|it| it.value(cell) == expected[0].value(cell))
    };
    let (agreed, differing): (Vec<_>, Vec<_>) = clues.size.cells().partition(agree);
    match explanation.verdict {
        Verdict::Unsolvable(_) => return assert_eq!(expected, []),
        Verdict::Unique { solution, .. } => assert_eq!(expected, [solution]),
        Verdict::Several { in_doubt, .. } => assert_eq!(in_doubt, differing),
    }
    assert_eq!(
        settled_by(&explanation.steps, &puzzle.givens(), &expected),
        agreed,
        "{clues:?}"
    );

    let mut marks = Vec::new();
    while let Hint::Step(step) = puzzle.hint(&marks, &budget).unwrap() {
        assert!(step.cells.iter().all(|mark| !marks.contains(mark)));
        marks.extend(step.cells);
    }
    assert_eq!(
        puzzle.hint(&marks, &budget).unwrap() == Hint::Finished,
        expected.len() == 1
    );
    let review = puzzle.review(&marks).unwrap();
    assert!(review.errors.is_empty() && (review.solved || expected.len() > 1));
}

#[test]
fn each_kind_agrees_with_brute_force() {
    type Case = (
        Rules,
        Size,
        fn(&mut Random) -> Option<Clue>,
        fn(&Clues, &Answer) -> bool,
    );
    let own = |text| Rules::parse(text, &[]).unwrap();
    let wide = Size {
        width: 4,
        height: 3,
    };
    let cases: [Case; 5] = [
        (
            shipped("binairo"),
            Size::square(4),
            |r| r.chance(0.3).then(|| Clue::Number(r.below(2) as u32)),
            is_binairo,
        ),
        (
            shipped("akari"),
            wide,
            |r| match r.below(16) {
                number @ 0..3 => Some(Clue::Number(number as u32)),
                other => (other < 5).then(|| Clue::Word("x".into())),
            },
            is_akari,
        ),
        (
            shipped("starbattle"),
            Size::square(4),
            |_| None,
            is_star_battle,
        ),
        (
            own(HITORI),
            wide,
            |r| Some(Clue::Number(1 + r.below(4) as u32)),
            is_hitori,
        ),
        (
            own(ODD_DIAGONAL),
            Size::square(3),
            |r| r.chance(0.2).then(|| Clue::Number(1 + r.below(3) as u32)),
            is_odd_diagonal,
        ),
    ];
    for (rules, size, clue, is_solution) in cases {
        let (mut random, mut memory) = (Random::new(1), Memory::default());
        let mut candidates = Vec::new();
        for _ in 0..25 {
            let mut clues = Clues::new(size, size.cells().map(|_| clue(&mut random)).collect());
            if rules.program.uses_regions {
                clues = clues.with_regions(size.cells().map(|_| random.below(4)));
            }
            if candidates.is_empty() {
                let values = rules
                    .open(&clues, &mut memory, &Budget::unlimited())
                    .unwrap()
                    .values();
                candidates.extend(all_answers(size, values));
                // Of the square grids, only those whose lines have equal sums can be right.
                let sums = |it: &Answer| {
                    size.lines()
                        .map(|line| line_of(it, line).iter().sum())
                        .collect::<Vec<u32>>()
                };
                candidates.retain(|it| {
                    size == wide || sums(it).windows(2).all(|pair| pair[0] == pair[1])
                });
            }
            assert_agrees(&rules, &mut memory, &clues, &candidates, is_solution);
        }
    }
}

#[test]
fn generated_puzzles_have_their_grade_and_are_explained_to_the_end() {
    let budget = Budget::unlimited();
    for (name, side, grade) in [
        ("sudoku", 4, Grade::Easy),
        ("sudoku", 6, Grade::Easy),
        ("sudoku", 9, Grade::Medium),
        ("binairo", 6, Grade::Medium),
        ("binairo", 8, Grade::Hard),
    ] {
        let (rules, mut memory) = (shipped(name), Memory::default());
        let clues = rules
            .generate(Size::square(side), grade, 1, &budget)
            .unwrap();
        let mut puzzle = rules.open(&clues, &mut memory, &budget).unwrap();
        let explanation = puzzle.explain(&budget).unwrap();
        assert_eq!(explanation.verdict.rating(), Rating::Graded(grade));
        let solution = puzzle.next_solution(&budget).unwrap().unwrap();
        let is_right = match puzzle.look().boxes {
            Some(boxes) => boxes.height == side.isqrt() && is_sudoku(&solution, boxes),
            None => is_binairo(&clues, &solution),
        };
        assert!(is_right && keeps_clues(&clues, &solution));
        let cnf = puzzle.encode(None, None, &budget).unwrap();
        assert_eq!(
            sat::count_models(cnf.formula(), &budget).unwrap().to_u128(),
            Some(1)
        );
        assert_eq!(
            settled_by(&explanation.steps, &puzzle.givens(), &[solution]).len(),
            side * side
        );
    }
    assert!(
        Rules::parse(ODD_DIAGONAL, &[])
            .unwrap()
            .can_generate(&Budget::unlimited())
    );
}

#[test]
fn sudokus_encodings_have_the_papers_sizes_and_the_same_solutions() {
    let (rules, mut memory, budget) = (shipped("sudoku"), Memory::default(), Budget::unlimited());
    let one_given = read(&rules, &format!("5{}", ".".repeat(80)));
    let two_ways = read(&rules, "1 2 . .\n3 4 . .\n2 1 4 3\n4 3 . .");
    let clashing = read(&rules, "1 . . 1\n. . . .\n. . . .\n. . . .");
    for (encoding, size) in [
        ("minimal", (729, 8829 + 1)),
        ("efficient", (729, 11745 + 1)),
        ("extended", (729, 11988 + 1)),
        // The given and its 28 rivals go.
        ("optimized", (700, 11224)),
    ] {
        let mut encode = |clues| {
            rules
                .open(clues, &mut memory, &budget)
                .unwrap()
                .encode(Some(encoding), None, &budget)
                .unwrap()
        };
        let formula = encode(&one_given).formula().clone();
        assert_eq!(
            (formula.num_vars(), formula.num_clauses()),
            size,
            "{encoding}"
        );
        for (clues, solutions) in [(&two_ways, 2), (&clashing, 0)] {
            assert_eq!(
                sat::count_models(encode(clues).formula(), &budget)
                    .unwrap()
                    .to_u128(),
                Some(solutions)
            );
        }
    }
}

#[test]
fn errors_and_steps_are_told_in_the_rules_sentences_and_the_puzzles_letters() {
    let (rules, mut memory, budget) = (shipped("sudoku"), Memory::default(), Budget::unlimited());
    let clues = read(&rules, "A B . .\n. . . .\n. . D .\n. . . .");
    let mut puzzle = rules.open(&clues, &mut memory, &budget).unwrap();
    let mark = |row, col, value| Mark::new(Cell::new(row, col), State::Is(value));
    let errors = puzzle.review(&[mark(0, 3, 1)]).unwrap().errors;
    assert_eq!(
        (errors[0].rule, &*errors[0].text),
        (3, "r1c1 and r1c4 break the rule that row 1 holds one A")
    );
    let Hint::Step(step) = puzzle.hint(&[], &budget).unwrap() else {
        panic!()
    };
    assert!(
        step.text.starts_with("r1c") && step.text.contains("r3c3"),
        "{}",
        step.text
    );
    assert_eq!(
        puzzle
            .hint(&[mark(0, 2, 4), mark(3, 0, 2)], &budget)
            .unwrap(),
        Hint::Mistake(vec![mark(0, 2, 4)])
    );
    drop(puzzle);

    let clues = read(&rules, "1 . . 1\n. . . .\n. 2 . .\n. . . .");
    let Ok(Verdict::Unsolvable(conflict)) = rules
        .open(&clues, &mut memory, &budget)
        .unwrap()
        .assess(&budget)
    else {
        panic!()
    };
    assert_eq!(
        conflict.text,
        "These rules cannot all hold: r1c1 is given; r1c4 is given; row 1 holds one 1."
    );
    assert_eq!(conflict.cells, [Cell::new(0, 0), Cell::new(0, 3)]);
}

#[test]
fn rules_that_do_not_fit_a_puzzle_are_refused() {
    let blank = Clues::new(Size::square(3), vec![None; 9]);
    for (text, expected) in [
        ("a | b", "1:1: a puzzle's rules need a line"),
        (
            "grid: s(1..2, 1..cols)",
            "the puzzle is 3×3, but for it the rules declare a grid of 3×2",
        ),
        (
            "grid: s(0..2, 1..cols)",
            "1:7: rows and columns count from 1",
        ),
        (
            "grid: s(1..3, 1..3, {red, blue})",
            "1:7: rows and columns count from 1, and a cell's values",
        ),
        (
            "grid: s(1..3, 1..3)\ns(1, clue(1,1))",
            "2:6: expected a number, found a cell without a clue",
        ),
        (
            "grid: s(1..3, 1..3)\ns(1, regions)",
            "the rules use regions",
        ),
    ] {
        let opened = Rules::parse(text, &[]).map_err(PuzzleError::from);
        let error = opened.and_then(|rules| {
            rules
                .instantiate(&blank, &mut GroundCache::default(), &Budget::unlimited())
                .map(drop)
        });
        assert!(
            error
                .as_ref()
                .unwrap_err()
                .to_string()
                .starts_with(expected),
            "{text}: {error:?}"
        );
    }
}

#[test]
fn lamps_and_stars_are_placed_as_an_independent_check_wants() {
    let texts = [include_str!("akari.txt"), include_str!("starbattle.txt")];
    let kinds = [
        ("akari", Sign::Lamp, is_akari as fn(&_, &_) -> _),
        ("starbattle", Sign::Star, is_star_battle),
    ];
    for ((name, sign, is_solution), text) in kinds.into_iter().zip(texts) {
        let (rules, mut memory, budget) = (shipped(name), Memory::default(), Budget::unlimited());
        for found in rules.read(text, ReadOptions::default()) {
            let clues = found.unwrap().clues;
            let mut puzzle = rules.open(&clues, &mut memory, &budget).unwrap();
            let Verdict::Unique { solution, .. } = puzzle.assess(&budget).unwrap() else {
                panic!("{clues:?}")
            };
            assert!(is_solution(&clues, &solution) && puzzle.look().sign == sign);
        }
    }
}

#[test]
fn values_that_are_ruled_out_unseen_get_steps_of_their_own() {
    let rules = "grid: d(1..rows, 1..cols, 1..cols)
        rule \"{v} is in the row\": forall v in 1..cols: exactly 1 (d(1,c,v) for c in 1..cols)
        rule \"cell {c} is above the next\": forall c in 1..cols if clue(1,c) == \">\":
          forall v in 1..cols: d(1,c,v) -> exists w in 1..v-1: d(1,c+1,w)";
    let rules = Rules::parse(rules, &[]).unwrap();
    let (clues, mut cache) = (read(&rules, "> > ."), GroundCache::default());
    let mut puzzle = rules
        .instantiate(&clues, &mut cache, &Budget::unlimited())
        .unwrap();
    let steps = puzzle.explain(&Budget::unlimited()).unwrap().steps;
    assert_eq!(
        Vec::from_iter(steps[..3].iter().map(|it| &it.text)),
        [
            "r1c1 is not 1, since cell 1 is above the next.",
            "r1c2 is not 1, since cell 2 is above the next.",
            "r1c3 is 1, since 1 is in the row (see r1c1 and r1c2)."
        ]
    );
}

#[test]
fn test_puzzles_have_blanks_where_the_rules_need_them() {
    let rules = "grid: mine(1..rows, 1..cols)
        forall r in 1..rows, c in 1..cols if given(r,c): !mine(r,c)
        forall r in 1..rows, c in 1..cols if given(r,c): exactly clue(r,c)
          (mine(s,d) for s in max(1,r-1)..min(rows,r+1), d in max(1,c-1)..min(cols,c+1))";
    let rules = Rules::parse(rules, &[]).unwrap();
    let (drafts, _) = (rules.make_test_puzzles(Default::default(), &Budget::unlimited())).unwrap();
    let names = Vec::from_iter(drafts.iter().map(|it| &*it.name));
    assert_eq!(names, ["plain", "ordinary", "sparse", "rule-1", "rule-2"]);
}

/// Each hint is followed until the puzzle is solved, and must hold in its one solution.
#[test]
fn hints_lead_to_the_solution_through_cases_and_ruled_out_values() {
    use crate::puzzle::Hint;

    let (budget, mut techniques) = (&Budget::unlimited(), Vec::new());
    for (name, text) in [
        ("kakuro", "3 3\n- 4, 3,\n,3 0 0\n,4 0 0"),
        ("shikaku", "2 3\n4 . .\n. . 2"),
        ("slitherlink", "3 3\n2 1 2\n1 0 1\n2 1 2"),
    ] {
        let rules = Rules::shipped(name, &[]).unwrap().unwrap();
        let (clues, mut cache) = (read(&rules, text), GroundCache::default());
        let mut puzzle = rules.instantiate(&clues, &mut cache, budget).unwrap();
        let [solution] = &puzzle.two_solutions(budget).unwrap()[..] else {
            panic!("{text}");
        };
        let (atoms, mut marks) = (puzzle.layers(), Vec::new());
        while let Hint::Step(step) = puzzle.hint(&marks, budget).unwrap() {
            assert!(
                step.cells
                    .iter()
                    .all(|&it| atoms.allows(solution, it) && !marks.contains(&it))
            );
            techniques.push((step.technique, step.cells[0].state.value().is_some()));
            marks.extend(step.cells);
        }
        assert!(puzzle.review(&marks).unwrap().solved, "{text}");

        // Any goal can be proved by cases, and the trail stays as it was.
        let goals = Vec::from_iter(atoms.literals(solution));
        let wording = puzzle.wording();
        let ground = &mut puzzle.ground;
        ground
            .propagator
            .start([], super::propagator::Forcing::All)
            .unwrap();
        let trail = ground.propagator.trail().to_vec();
        for &goal in goals.iter().filter(|it| !trail.contains(it)) {
            let proof = ground.cases_by_search(&[goal], wording, budget).unwrap();
            assert!(
                !proof.step.rules.is_empty() && proof.rests_on.iter().all(|it| trail.contains(it))
            );
            assert_eq!(ground.propagator.trail(), trail);
            techniques.push((proof.step.technique, true));
        }
    }
    assert!(techniques.contains(&("cases", true)) && techniques.contains(&("unit", false)));
}
