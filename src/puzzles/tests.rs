use super::catalog::AnyKind;
use super::*;
use crate::puzzle::{Memory, Solutions, decode};
use crate::sat::{self, Budget};

fn puzzle(kind: &str, text: &str) -> Puzzle {
    PuzzleKind::named(kind, &[]).unwrap().read(text).unwrap()
}

#[test]
fn the_solutions_are_the_shadings_that_pass_the_check() {
    let (puzzle, budget) = (
        puzzle("hitori", "1 1 2\n2 3 4\n5 6 7"),
        &Budget::unlimited(),
    );
    let rows = |code: u32| [0, 3, 6].map(|row| [0, 1, 2].map(|col| code >> (row + col) & 1));
    let is_correct = |&code: &u32| puzzle.check(rows(code), budget).unwrap().is_correct();
    let code = |answer: &Answer| answer.values.iter().rfold(0, |sum, bit| 2 * sum + bit);
    let mut listed = Vec::from_iter(puzzle.solutions(512, budget).unwrap().iter().map(code));
    listed.sort_unstable();
    assert_eq!(listed, Vec::from_iter((0..512).filter(is_correct)));
    assert_eq!(puzzle.is_unique(budget), Ok(false));
    let judgement = puzzle.check([[1, 0, 0], [0, 0, 0], [0, 0, 1]], budget);
    assert_eq!(judgement.unwrap().needless, [Cell::new(2, 2)]);
}

#[test]
fn each_function_fails_as_it_says() {
    use PuzzleError::{BadClue, InRules, InText, OutOfBudget, Refused};

    let (sudoku, budget) = (
        PuzzleKind::named("sudoku", &[]).unwrap(),
        &Budget::unlimited(),
    );
    assert!(PuzzleKind::names().all(|name| PuzzleKind::named(name, &[]).is_ok()));
    assert!(matches!(PuzzleKind::named("chess", &[]), Err(Refused(_))));
    assert!(matches!(
        PuzzleKind::named("hitori", &[("n", 1)]),
        Err(Refused(_))
    ));
    assert!(matches!(
        PuzzleKind::named("akari", &[("n", 1)]),
        Err(InRules(_))
    ));
    assert!(matches!(
        PuzzleKind::from_rules("a | b", &[]),
        Err(InRules(_))
    ));
    assert!(matches!(sudoku.read(""), Err(InText(_))));
    let hitori_link = include_str!("../../tests/stored/hitori-link-v1.txt");
    assert!(matches!(sudoku.read(hitori_link), Err(Refused(_))));
    let huge = sudoku.generate(Size::square(usize::MAX), Grade::Easy, 1, budget);
    assert!(matches!(huge, Err(Refused(_))));

    let good = puzzle("sudoku", "1...\n..2.\n.3..\n...4");
    assert!(matches!(
        sudoku.read(&format!("{good}\n{good}")),
        Err(Refused(_))
    ));
    assert!(matches!(good.check([[1; 4]; 3], budget), Err(Refused(_))));
    assert!(matches!(good.check([[5; 4]; 4], budget), Err(Refused(_))));
    let spent = Budget::until(|| true);
    assert!(matches!(good.solutions(1, &spent), Err(OutOfBudget(_))));
    let bad = puzzle("sudoku", "7 . . .\n. . 2 .\n. 3 . .\n. . . 4");
    assert!(matches!(bad.solve(budget), Err(BadClue(_))));
}

#[test]
fn a_solver_that_is_wrong_is_found_out() {
    let (kind, budget) = (AnyKind::named("hitori", &[]).unwrap(), &Budget::unlimited());
    let clues = kind
        .read("1 1\n2 3", Default::default())
        .remove(0)
        .unwrap()
        .clues;
    let memory = &mut Memory::default();
    let all_white = sat::Answer::Satisfiable([false; 4].into_iter().collect());
    for claim in [all_white, sat::Answer::Unsatisfiable] {
        let mut puzzle = kind.open(&clues, memory, budget).unwrap();
        let cnf = puzzle.encode(None, None, budget).unwrap();
        let decoded = decode(&mut *puzzle, &cnf.atoms, claim.clone(), budget);
        assert!(matches!(decoded, Err(PuzzleError::WrongAnswer(_))));
        let found = Solutions::external(&mut *puzzle, cnf, |_, _| Ok(claim.clone())).next(budget);
        assert!(matches!(found, Err(PuzzleError::WrongAnswer(_))));
    }
}

#[test]
fn an_answer_with_lines_is_read_written_and_judged() {
    use super::{Cell, PuzzleKind, Side};

    let (kind, budget) = (
        PuzzleKind::named("slitherlink", &[]).unwrap(),
        &crate::sat::Budget::unlimited(),
    );
    let puzzle = kind.read("1 3\n3 3 .").unwrap();
    let solution = puzzle.solve(budget).unwrap().unwrap();
    assert_eq!(solution.across().unwrap(), [[1, 1, 0], [1, 1, 0]]);
    assert_eq!(solution.down().unwrap(), [[1, 0, 1, 0]]);
    assert_eq!(solution.edge(Cell::new(0, 2), Side::Left), Some(1));
    let text = puzzle.write_answer(&solution, budget).unwrap();
    assert_eq!(puzzle.read_answer(&text, budget).unwrap(), solution);
    let wrong = puzzle.read_answer("x x x", budget).unwrap();
    assert_eq!(
        puzzle.check_answer(&wrong, budget).unwrap().violations[0].rule,
        1
    );
    assert!(
        kind.read("1 1\n4")
            .unwrap()
            .check_answer(&solution, budget)
            .is_err()
    );
}
