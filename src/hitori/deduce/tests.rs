//! Steps are confirmed by the crate's solver and by brute force, which share no code with them.

use std::collections::{BTreeSet, HashMap};

use proptest::prelude::*;

use super::*;
use crate::hitori::solver::solve_assuming;
use crate::hitori::testing::{
    REFERENCE, REFERENCE_SOLUTION, any_board, board_of, brute_force, generated, shading_of,
    tight_board,
};
use crate::puzzle::{Cell, Conflict, Hint, Link, Mark, Size, State};
use crate::sat::Random;
use crate::sat::testing::seeded;

type Known = HashMap<Cell, State>;

fn explained(board: &Board) -> Explanation {
    explain(board, &Budget::unlimited(), &mut |_| ()).unwrap()
}

/// Whether the numbers and marks of some cells, and one more mark, have a solution by themselves.
fn possible(board: &Board, cells: &[Cell], known: &Known, extra: Option<Mark>) -> bool {
    let kept = |cell| board.number(cell).filter(|_| cells.contains(&cell));
    let numbers = board.cells().map(kept).collect();
    let bare = Board::new(board.width(), board.height(), numbers);
    let marks = cells
        .iter()
        .filter_map(|&c| Some(Mark::new(c, *known.get(&c)?)));
    let pair = |mark: Mark| (mark.cell, mark.state == State::Shaded);
    let assumed: Vec<_> = marks.chain(extra).map(pair).collect();
    let solution = solve_assuming(&bare, &assumed, &Budget::unlimited());
    solution.unwrap().is_some()
}

fn confirm_marks(board: &Board, marks: &[Mark], because: &[Cell], known: &mut Known) {
    for mark in marks {
        assert!(!known.contains_key(&mark.cell), "{mark:?} is settled twice");
        let cited = [because, &[mark.cell]].concat();
        let wrong = Some(mark.opposite());
        assert!(
            !possible(board, &cited, known, wrong),
            "{mark:?} from {because:?} in {board:?}"
        );
    }
    known.extend(marks.iter().map(|mark| (mark.cell, mark.state)));
}

/// Confirms each line of a chain, and that its cases leave nothing out.
fn confirm_chain(board: &Board, chain: &[Link], known: &Known, supposed: Option<Mark>) {
    let mut levels = vec![known.clone()];
    let mut owed: Vec<_> = supposed.map(|mark| (0, mark)).into_iter().collect();
    let mut closed = supposed.is_some();
    for link in chain {
        assert!(link.text.ends_with('.'));
        if link.is_supposition() {
            let mark = link.cells[0];
            if closed {
                assert_eq!(owed.pop(), Some((link.depth, mark)));
            } else {
                owed.push((link.depth, mark.opposite()));
            }
            levels.truncate(link.depth + 1);
            levels.push(levels[link.depth].clone());
            assert_eq!(levels[link.depth + 1].insert(mark.cell, mark.state), None);
        } else if link.is_contradiction() {
            assert!(!possible(
                board,
                &link.because,
                &levels[link.depth + 1],
                None
            ));
        } else {
            confirm_marks(
                board,
                &link.cells,
                &link.because,
                &mut levels[link.depth + 1],
            );
        }
        closed = link.is_contradiction();
    }
    assert!(chain.is_empty() || closed && owed.is_empty(), "{chain:#?}");
}

fn confirm_step(board: &Board, step: &Step, known: &mut Known) {
    assert!(!step.cells.is_empty() && step.text.ends_with('.'));
    assert_eq!(
        step.chain.is_empty(),
        !matches!(step.technique, "supposition" | "long-supposition" | "cases")
    );
    confirm_chain(board, &step.chain, known, Some(step.cells[0].opposite()));
    if step.technique == "cases" {
        for spare in &step.because {
            let mut rest = [&step.because[..], &[step.cells[0].cell]].concat();
            rest.retain(|cell| cell != spare);
            assert!(possible(
                board,
                &rest,
                known,
                Some(step.cells[0].opposite())
            ));
        }
    }
    confirm_marks(board, &step.cells, &step.because, known);
}

/// Confirms all that an explanation claims of single steps and conflicts. Returns what it settles.
fn confirm(board: &Board, explanation: &Explanation) -> Known {
    let mut known = Known::new();
    for step in &explanation.steps {
        confirm_step(board, step, &mut known);
    }
    match &explanation.verdict {
        Verdict::Unique { .. } => assert_eq!(known.len(), board.size().area()),
        Verdict::Several { in_doubt, .. } => {
            assert_eq!(known.len() + in_doubt.len(), board.size().area());
        }
        Verdict::Unsolvable(Conflict { cells, chain, .. }) => {
            assert!(!possible(board, cells, &known, None));
            for spare in 0..cells.len() {
                let rest = [&cells[..spare], &cells[spare + 1..]].concat();
                assert!(possible(board, &rest, &known, None), "{board:?}");
            }
            confirm_chain(board, chain, &known, None);
        }
    }
    known
}

fn agree(solutions: &[Answer], cell: Cell) -> bool {
    (solutions.iter()).all(|other| other.is_shaded(cell) == solutions[0].is_shaded(cell))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn explanations_agree_with_brute_force(board in any_board(6, 16)) {
        let (all, explanation) = (brute_force(&board), explained(&board));
        confirm(&board, &explanation);
        prop_assert_eq!(grade(&board, &Budget::unlimited()), Ok(explanation.verdict.rating()));
        prop_assert_eq!(&assess(&board, &Budget::unlimited()).unwrap(), &explanation.verdict);
        match explanation.verdict {
            Verdict::Unique { solution, .. } => prop_assert_eq!(all, [solution]),
            Verdict::Several { solutions: [one, other], in_doubt, undecided } => {
                prop_assert_eq!(undecided, []);
                prop_assert!(one != other && all.contains(&one) && all.contains(&other));
                let differing: Vec<_> = board.cells().filter(|&cell| !agree(&all, cell)).collect();
                prop_assert_eq!(in_doubt, differing);
            }
            Verdict::Unsolvable(_) => prop_assert!(all.is_empty() && explanation.steps.is_empty()),
        }
    }

    #[test]
    fn hints_agree_with_brute_force(board in any_board(4, 12), seed: u64) {
        let mut random = Random::new(seed);
        let all = brute_force(&board);
        let marked: Vec<_> = board.cells().filter(|_| random.chance(0.3)).collect();
        let marks: Vec<_> = (marked.into_iter())
            .map(|cell| Mark::new(cell, State::of(random.chance(0.2))))
            .collect();
        let fits = |solution: &Answer, mark: &Mark| State::of(solution.is_shaded(mark.cell)) == mark.state;
        let left: Vec<_> = all.iter().filter(|s| marks.iter().all(|m| fits(s, m))).cloned().collect();
        let mut known: Known = marks.iter().map(|mark| (mark.cell, mark.state)).collect();
        match hint(&board, &marks, &Budget::unlimited()).unwrap() {
            Hint::NoSolution => prop_assert!(all.is_empty()),
            Hint::Mistake(wrong) => {
                let blamed = || marks.iter().filter(|mark| wrong.contains(mark));
                prop_assert!(!all.is_empty() && !all.iter().any(|s| blamed().all(|m| fits(s, m))));
            }
            Hint::Step(step) => {
                prop_assert!(!left.is_empty());
                confirm_step(&board, &step, &mut known);
            }
            Hint::Finished => prop_assert!(left.len() == 1 && marks.len() == board.size().area()),
            Hint::FreeChoice(solution) => {
                prop_assert!(left.contains(&solution));
                prop_assert!(board.cells().all(|cell| known.contains_key(&cell) || !agree(&left, cell)));
            }
        }
    }
}

/// A generated puzzle with a few numbers changed, which may leave it any number of solutions.
fn disturbed(side: usize, seed: u64) -> Board {
    let board = generated(side, side, Grade::Hard, seed);
    let (mut numbers, mut random) = (board.numbers().to_vec(), Random::new(seed));
    for _ in 0..seed % 8 {
        let number = random.below(side * 4) as u32 + 1;
        numbers[random.below(side * side)] = (number <= side as u32).then_some(number);
    }
    Board::new(side, side, numbers)
}

#[test]
fn every_technique_is_confirmed_on_real_puzzles() {
    let made = (0..8).map(|seed| {
        let grade = Grade::ALL[seed as usize % 4];
        generated(8, 7, grade, seed)
    });
    let boards = made.chain((0..32).map(|seed| disturbed(7, seed)));
    let mut seen = BTreeSet::new();
    for board in
        boards.chain(["1213", "111/.../...", "15141/42154/54352/43314/31523"].map(board_of))
    {
        let explanation = explained(&board);
        confirm(&board, &explanation);
        seen.extend(explanation.steps.iter().map(|step| step.technique));
    }
    assert_eq!(seen.len(), Technique::Cases as usize + 1, "{seen:?}");
}

#[test]
fn hints_alone_finish_a_puzzle_and_point_out_a_wrong_mark_first() {
    let budget = Budget::unlimited();
    let board = generated(8, 8, Grade::Expert, 5);
    let mut marks = Vec::new();
    while let Hint::Step(step) = hint(&board, &marks, &budget).unwrap() {
        marks.extend(step.cells);
    }
    assert_eq!(hint(&board, &marks, &budget), Ok(Hint::Finished));
    marks.truncate(9);
    marks[4] = marks[4].opposite();
    assert_eq!(
        hint(&board, &marks, &budget),
        Ok(Hint::Mistake(vec![marks[4]]))
    );
}

#[test]
fn the_reference_puzzle_is_easy() {
    let explanation = explained(&board_of(REFERENCE));
    let (solution, grade) = (shading_of(REFERENCE_SOLUTION), Grade::Easy);
    assert_eq!(explanation.verdict, Verdict::Unique { solution, grade });
}

#[test]
fn a_number_that_repeats_nowhere_is_not_taken_for_white() {
    let explanation = explained(&board_of("12/34"));
    assert_eq!(explanation.steps, []);
    assert_eq!(explanation.verdict.rating(), Rating::SeveralSolutions);
}

#[test]
fn a_large_board_of_one_number_has_a_small_conflict() {
    let size = Size {
        width: 120,
        height: 120,
    };
    let board = Board::new(size.width, size.height, vec![Some(1); size.area()]);
    let verdict = explained(&board).verdict;
    assert!(matches!(verdict, Verdict::Unsolvable(conflict) if conflict.cells.len() <= 6));
}

#[test]
fn a_spent_budget_stops_every_search() {
    let (board, spent) = (board_of(REFERENCE), Budget::until(|| true));
    assert_eq!(explain(&board, &spent, &mut |_| ()), Err(OutOfBudget));
    assert_eq!(grade(&board, &spent), Err(OutOfBudget));
    assert_eq!(assess(&board, &spent), Err(OutOfBudget));
    assert_eq!(hint(&board, &[], &spent), Err(OutOfBudget));
}

#[test]
fn a_tight_board_is_explained_in_bounded_steps_and_owns_up_to_what_is_left() {
    let mut boards = (0..).map(|seed| tight_board(20, &mut Random::new(seed)));
    let is_solvable = |board: &Board| solve(board, &Budget::unlimited()).unwrap().is_some();
    let board = boards.find(is_solvable).unwrap();
    let (budget, mut told) = (Budget::unlimited().with_steps(100_000), Vec::new());
    let mut listen = |steps: &[Step]| told.extend_from_slice(steps);
    let Explanation { steps, verdict } = explain(&board, &budget, &mut listen).unwrap();
    assert_eq!(told, steps);
    let mut known = Known::new();
    for step in &steps {
        confirm_marks(&board, &step.cells, &step.because, &mut known);
    }
    let Verdict::Several {
        in_doubt,
        undecided,
        ..
    } = verdict
    else {
        panic!("the board has several solutions");
    };
    assert!(in_doubt.len() > 50 && !undecided.is_empty());
    let all: BTreeSet<_> = known.keys().chain(&in_doubt).chain(&undecided).collect();
    assert_eq!(
        [all.len(), known.len() + in_doubt.len() + undecided.len()],
        [400; 2]
    );
}

#[test]
fn the_last_resort_settles_a_cell_from_those_that_it_cites() {
    let budget = Budget::unlimited();
    let board = generated(8, 8, Grade::Expert, 1);
    let mut study = Study::begin(&board, &budget).unwrap();
    let marks = study.deductions.iter().flat_map(|step| &step.cells);
    let mut known: Known = marks.map(|mark| (mark.cell, mark.state)).collect();
    let mut arguer = arguments::Arguer::new(&board, solve(&board, &budget).unwrap().unwrap());
    let step = arguer.last_resort(&mut study.deducer.marking, &budget);
    let step = step.unwrap().unwrap();
    confirm_marks(&board, &step.cells, &step.because, &mut known);
}
