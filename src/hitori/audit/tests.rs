use proptest::prelude::*;

use super::exercises::EXERCISES;
use crate::hitori::Hitori;
use crate::hitori::board::Board;
use crate::hitori::encoding::{Encoding, encode};
use crate::hitori::rules::check;
use crate::hitori::solver::solve;
use crate::hitori::testing::*;
use crate::logic::Limits;
use crate::logic::audit::{Ending, Numbering, Options, Output, Report, Specification, Submission};
use crate::puzzle::audit::{Credit, Habits, Order, Problem, PuzzleSpecification, Syllabus};
use crate::puzzle::notation::Notation;
use crate::puzzle::{Answer, Found};
use crate::sat::testing::seeded;
use crate::sat::{self, Budget, Formula, Lit, Model, Solver, Var, dimacs};

const ALL_RULES: Syllabus = Syllabus {
    kind: &Hitori,
    without: &[],
};

fn formula_for(board: &Board, encoding: Encoding) -> Formula {
    encode(board, encoding, None, &Budget::unlimited())
        .unwrap()
        .formula()
        .clone()
}

fn audited(board: &Board, formula: &Formula, without: &[usize], options: Options) -> Report {
    let (found, text) = (
        Found::new(board.into(), Notation::Compact),
        dimacs::bare(formula).to_string(),
    );
    let budget = &Budget::unlimited();
    let without = Vec::from_iter(without.iter().map(usize::to_string));
    let puzzle = PuzzleSpecification::new(&Hitori, &found, &without, budget).unwrap();
    let submission = Submission::read(&text, Limits::FULL, budget).unwrap();
    puzzle.audit(&submission, options, budget).unwrap()
}

fn formula_from<'a>(clauses: impl IntoIterator<Item = &'a [Lit]>) -> Formula {
    let mut formula = Formula::default();
    clauses
        .into_iter()
        .for_each(|clause| formula.add_clause(clause.iter().copied()));
    formula
}

fn allows(solver: &mut Solver, model: &Model) -> bool {
    solver.solve(&Vec::from_iter(model.literals()), &Budget::unlimited())
        != sat::Answer::Unsatisfiable
}

fn broken_rules(board: &Board, model: &Model) -> Vec<usize> {
    let size = board.size();
    let shading = Answer::shading(size, |cell| model.value(Var::from_index(size.index(cell))));
    check(board, &shading).iter().map(|it| it.rule).collect()
}

proptest! {
    #![proptest_config(seeded(250))]

    /// A right formula with a few clauses dropped and a few added, against trying every shading.
    #[test]
    fn the_audit_of_a_formula_agrees_with_brute_force(
        board in any_board(3, 9),
        dropped in prop::collection::vec(0..60usize, 0..3),
        added in prop::collection::vec(prop::collection::vec(0..22usize, 1..4), 0..3),
        left_out in prop::option::weighted(0.3, 1..=3usize),
    ) {
        let right = formula_for(&board, Encoding::Planar);
        let mut formula = formula_from(right.clauses().enumerate().filter(|(at, _)| !dropped.contains(at)).map(|it| it.1));
        added.iter().for_each(|codes| formula.add_clause(codes.iter().map(|&code| Lit::from_code(code))));
        let is_solution = |model: &Model| broken_rules(&board, model).iter().all(|&rule| Some(rule) == left_out);
        let (size, whole) = (board.size(), &mut Solver::for_formula(&formula));
        let (mut weak, mut strong, mut thrifty) = (false, false, false);
        for bits in 0..1usize << size.area() {
            let model_of = |bits: usize| Model::from_iter((0..size.area()).map(|at| bits >> at & 1 == 1));
            let is_needed = |at: usize| bits >> at & 1 == 0 || broken_rules(&board, &model_of(bits ^ 1 << at)).contains(&1) && left_out != Some(1);
            match (allows(whole, &model_of(bits)), is_solution(&model_of(bits))) {
                (true, false) => weak = true,
                (false, true) if left_out == Some(2) || (0..size.area()).all(is_needed) => strong = true,
                (false, true) => thrifty = true,
                _ => {}
            }
        }

        let report = audited(&board, &formula, left_out.as_slice(), Options::default());
        prop_assert_eq!(report.too_weak.is_some(), weak);
        prop_assert!(report.too_strong.is_some() == strong || left_out == Some(1));
        prop_assert!(!report.passed() || thrifty == report.notes.iter().any(|it| it.contains("forbids some needless")));
        if let Some(witness) = report.too_weak {
            prop_assert!(allows(whole, &witness.model) && !is_solution(&witness.model) && !witness.reasons.is_empty());
        }
        if let Some(witness) = report.too_strong {
            prop_assert!(is_solution(&witness.model));
            // Each clause has a line of its own, under the header.
            let blamed: Vec<_> = witness.reasons.iter().map(|it| it.line - 2).collect();
            for spared in blamed.iter().map(Some).chain([None]) {
                let rest = blamed.iter().filter(|&at| Some(at) != spared);
                let part = &mut Solver::for_formula(&formula_from(rest.map(|&at| formula.clause(at))));
                prop_assert_eq!(allows(part, &witness.model), spared.is_some());
            }
        }
    }
}

/// On a blank board, a formula that allows one shading more than the rules do.
#[test]
fn every_way_to_part_the_white_cells_is_a_wall() {
    let board = board_of("..../..../..../....");
    let right = formula_for(&board, Encoding::Cuts);
    let mut parted = 0;
    for bits in 0..1usize << 16 {
        let model = Model::from_iter((0..16).map(|at| bits >> at & 1 == 1));
        if bits.count_ones() > 4
            || bits & bits >> 4 != 0
            || !broken_rules(&board, &model).iter().eq([&3])
        {
            continue;
        }
        parted += 1;
        if parted % 9 == 0 {
            let (mut formula, odd) = (Formula::new(17), Var::from_index(16).positive());
            right
                .clauses()
                .for_each(|clause| formula.add_clause(clause.iter().copied().chain([odd])));
            model
                .literals()
                .for_each(|lit| formula.add_clause([!odd, lit]));
            let report = audited(&board, &formula, &[], Options::default());
            assert_eq!(report.too_weak.unwrap().model, model);
        }
    }
    assert!(parted > 100);
}

#[test]
fn each_of_our_encodings_passes() {
    for exercise in EXERCISES.iter().filter(|it| it.board().width() < 7) {
        for encoding in Encoding::ALL {
            let board = exercise.board();
            let report = audited(
                &board,
                &formula_for(&board, encoding),
                &[],
                Options::default(),
            );
            assert!(report.passed() && report.notes.is_empty(), "{exercise:?}");
        }
    }
}

/// Large enough for the proofs from nearby clauses.
#[test]
fn a_large_formula_passes_only_while_it_forbids_rings() {
    let board = generated(24, 24, crate::puzzle::Grade::Medium, 1);
    let right = formula_for(&board, Encoding::Planar);
    assert!(audited(&board, &right, &[], Options::default()).passed());
    let last_group = encode(&board, Encoding::Planar, None, &Budget::unlimited())
        .unwrap()
        .groups()
        .last()
        .unwrap()
        .clauses
        .start;
    let report = audited(
        &board,
        &formula_from(right.clauses().take(last_group)),
        &[],
        Options::default(),
    );
    assert_eq!(broken_rules(&board, &report.too_weak.unwrap().model)[0], 3);
}

#[test]
fn another_reading_of_the_variables_is_suggested() {
    let board = board_of(REFERENCE);
    let formula = formula_for(&board, Encoding::Planar);
    let notes = |options| audited(&board, &formula, &[], options).notes;
    assert_eq!(
        notes(Options {
            negated: true,
            ..Options::default()
        }),
        ["the formula would pass with --true-means shaded"]
    );
    let by_columns: String = (0..25)
        .map(|at| format!("{} ", at % 5 * 5 + at / 5 + 1))
        .collect();
    assert!(
        notes(Options {
            map: Some(&by_columns),
            ..Options::default()
        })[0]
            .contains("pass if its cells are numbered column by column")
    );
}

#[test]
fn a_map_is_a_grid_or_a_list() {
    let found = Found::new((&board_of("12")).into(), Notation::Compact);
    let terms = PuzzleSpecification::new(&Hitori, &found, &[], &Budget::unlimited()).unwrap();
    for text in [
        "# cells\n11, 12\n",
        "1 2 12\r\n1 1 11",
        "r1c2 = 12\nr1c1 = 11",
    ] {
        assert_eq!(
            Numbering::read(text, &terms),
            Ok(Numbering::in_order(2, 10))
        );
    }
    for (text, error) in [
        ("11", "1:1: expected 2 variables"),
        ("11 x", "1:4: expected a whole number"),
        ("11 -11", "1:4: variable 11 stands for two cells"),
        ("0 1", "1:1: expected a variable"),
        ("1 99999999", "1:3: the limit"),
        ("1 1 5\n0 1 6", "2:1: expected a row from 1 to 1"),
        ("1 1 5\n1 1 6", "2:1: r1c1 is given twice"),
        ("r1c1 5\nr2c1 6", "2:1: the reference has no atom `r2c1`"),
    ] {
        let found = Numbering::read(text, &terms).unwrap_err().to_string();
        assert!(found.starts_with(error), "{found}");
    }
}

#[test]
fn the_exercises_are_in_the_course_format_and_rightly_labelled() {
    for exercise in EXERCISES {
        let board = exercise.board();
        let digits = 1..=board.width().min(9) as u32;
        assert_eq!(board.width(), board.height());
        assert!(
            board
                .numbers()
                .iter()
                .all(|number| number.is_some_and(|it| digits.contains(&it)))
        );
        let solution = solve(&board, &Budget::unlimited()).unwrap();
        assert_eq!(solution.is_some(), exercise.solvable, "{exercise:?}");
    }
}

/// The problem with one output, from a program that prints `plain` for the first puzzle.
fn judged(plain: &str, name: &str, stdout: &str, last_words: &str) -> Option<Problem> {
    let (all, _) = ALL_RULES
        .trials(Order::default(), &Budget::unlimited())
        .unwrap();
    let trials = [
        all[0].clone(),
        all.into_iter().find(|it| it.name.contains(name)).unwrap(),
    ];
    let output = |stdout: &str, last_words: &str| Output {
        stdout: stdout.into(),
        stderr: last_words.into(),
        ending: if last_words.is_empty() {
            Ending::Success
        } else {
            Ending::Failure(1, "it ended with 1".into())
        },
    };
    let outputs = [output(plain, ""), output(stdout, last_words)];
    let credit = Credit::new(ALL_RULES, &trials, &outputs, &Habits::default()).unwrap();
    credit.runs[1].problem.clone()
}

#[test]
fn a_program_may_talk_echo_the_puzzle_and_exit_as_it_likes() {
    let plain = "SAT/UNSAT solver 2\nFile name: 12\n2*\ntook 0.01 s";
    for (name, stdout, last_words) in [
        (
            "first-cell",
            "Puzzle:\n11\n12\nSolution:\n* 1\n1 2\nok\nbye\n",
            "",
        ),
        ("first-cell", "Enter a file> ■1\n12", ""),
        ("unsolvable", "111\n111\n111\nUNSAT", ""),
        ("unsolvable", "Nope.", ""),
        ("unsolvable", "", ""),
        (
            "unsolvable",
            "SAT/UNSAT solver 2\nFile name: \ntook 0.25 s",
            "",
        ),
        ("rows", "", "no solution"),
        ("rows", "", "no solution\n12 backtracks"),
        ("no-cells", "\n", ""),
    ] {
        assert_eq!(judged(plain, name, stdout, last_words), None, "{stdout}");
    }
    assert_eq!(
        judged(plain, "no-cells", "no solution", ""),
        Some(Problem::Denied)
    );
    assert!(matches!(
        judged(plain, "unsolvable", "111\n111\n111", ""),
        Some(Problem::Invalid(..))
    ));
    let exception = "ValueError: invalid literal 'UNSATISFIABLE'";
    assert!(matches!(
        judged(plain, "rows", "", exception),
        Some(Problem::Crashed(_))
    ));
    assert!(matches!(
        judged(plain, "rows", "Sorry", "12 backtracks"),
        Some(Problem::Unreadable(_))
    ));
}

#[test]
fn what_cannot_be_read_is_no_denial_and_a_denial_alone_earns_nothing() {
    let plain = "SAT/UNSAT solver\n12\n2*";
    for stdout in [
        "■",
        "12\n2*",
        "SAT/UNSAT solver\n???",
        "[[0, 1], [1]]",
        "xxxx\nxx",
    ] {
        assert!(
            matches!(
                judged(plain, "rows", stdout, ""),
                Some(Problem::Unreadable(_))
            ),
            "{stdout}"
        );
    }
    assert!(matches!(
        judged(plain, "first-cell", "22\n1*", ""),
        Some(Problem::Unreadable(_))
    ));
    for (name, stdout) in [
        ("rows", "no solution"),
        ("rows", ""),
        ("13-one-cell", "1"),
        ("no-cells", ""),
    ] {
        assert_eq!(judged("12\n22", name, stdout, ""), Some(Problem::Unproven));
    }
}
