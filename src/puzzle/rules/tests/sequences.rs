//! Sums, products, runs and records, from the rules to the steps.

use super::checkers::{all_answers, line_of};
use super::{assert_agrees, read, shipped};
use crate::puzzle::rules::Rules;
use crate::puzzle::{Answer, Clues, Kind, Memory};
use crate::sat::Budget;

type Check = fn(&Clues, &Answer) -> bool;

/// `candidate` leaves out answers that are plainly wrong, to save time.
fn verify(rules: &Rules, puzzle: &str, candidate: fn(&Answer) -> bool, is_solution: Check) {
    let (clues, mut memory) = (read(rules, puzzle), Memory::default());
    let budget = Budget::unlimited();
    let values = rules.open(&clues, &mut memory, &budget).unwrap().values();
    let candidates = Vec::from_iter(all_answers(clues.size, values).filter(candidate));
    assert!(candidates.iter().any(|it| is_solution(&clues, it)));
    assert_agrees(rules, &mut memory, &clues, &candidates, is_solution);
}

fn steps(rules: &Rules, puzzle: &str) -> String {
    let (clues, mut memory) = (read(rules, puzzle), Memory::default());
    let budget = Budget::unlimited();
    let mut puzzle = rules.open(&clues, &mut memory, &budget).unwrap();
    let steps = puzzle.explain(&budget).unwrap().steps;
    steps.into_iter().map(|step| step.text + "\n").collect()
}

/// No value but 0 repeats.
fn is_distinct(values: &[u32]) -> bool {
    (0..values.len()).all(|at| values[at] == 0 || !values[..at].contains(&values[at]))
}

fn is_latin(answer: &Answer) -> bool {
    (answer.size.lines()).all(|line| is_distinct(&line_of(answer, line)))
}

#[test]
fn required_arithmetic_agrees_with_brute_force() {
    let cases: [(&str, Check); 9] = [
        ("7 == d(1,1) + d(1,2) + d(2,1)", |_, it| {
            it.values[..3].iter().sum::<u32>() == 7
        }),
        ("d(1,1) + d(1,1) + d(1,2) == 7", |_, it| {
            2 * it.values[0] + it.values[1] == 7
        }),
        ("d(1,1) - d(1,2) - d(2,2) >= 0", |_, it| {
            it.values[0] >= it.values[1] + it.values[3]
        }),
        ("product(d(p) for p in cells) == 12", |_, it| {
            it.values.iter().product::<u32>() == 12
        }),
        ("abs(d(1,1) - d(1,2)) == 2", |_, it| {
            it.values[0].abs_diff(it.values[1]) == 2
        }),
        ("max(d(1,1), d(2,2)) < 2 * d(1,2) - d(2,1)", |_, it| {
            it.values[0].max(it.values[3]) + it.values[2] < 2 * it.values[1]
        }),
        (
            "distinct(d(1,1) + 1, d(2,2)) & d(1,1) + d(2,2) == 4",
            |_, it| it.values[0] + 1 != it.values[3] && it.values[0] + it.values[3] == 4,
        ),
        (
            "!(runs(d(p) > 2 for p in cells) == (k for k in 2..2))",
            |_, it| {
                let runs = it.values.split(|&it| it <= 2).map(<[_]>::len);
                !runs.filter(|&it| it > 0).eq([2])
            },
        ),
        ("records(d(p) for p in cells) > 2", |_, it| {
            records(&it.values) > 2
        }),
    ];
    for (rule, check) in cases {
        let text = format!(
            "input clue(cells): numbers\ngrid: d in 1..4\nrule \"it holds\": {rule}
            rule \"{{u}} has no repeat\": forall u in lines: distinct(d(p) for p in u)"
        );
        verify(
            &Rules::parse(&text, &[]).unwrap(),
            "2 2\n- -\n- -",
            is_latin,
            check,
        );
    }
}

fn records(values: &[u32]) -> usize {
    let is_record = |&at: &usize| values[at] > values[..at].iter().copied().max().unwrap_or(0);
    (0..values.len()).filter(is_record).count()
}

#[test]
fn skyscrapers_may_leave_cells_empty() {
    let puzzle = "3 3 2\n- - -\n- - -\n2 1 -\n- - -\n- - -\n- - -\n- - -";
    verify(&shipped("skyscrapers"), puzzle, is_latin, |_, it| {
        it.values.iter().sum::<u32>() == 9
            && [records(&it.values[..3]), records(&it.values[3..6])] == [2, 1]
    });
}

#[test]
fn a_nonogram_agrees_with_brute_force_and_is_told_by_its_runs() {
    let (rules, puzzle) = (shipped("nonogram"), "2 4\n1\n2\n1\n1\n3\n1 1");
    verify(
        &rules,
        puzzle,
        |_| true,
        |_, it| it.values == [1, 1, 1, 0, 0, 1, 0, 1],
    );
    assert!(
        steps(&rules, puzzle).contains("row 1 reads 3: the run of 3 always covers r1c2 to r1c3")
    );
}

#[test]
fn a_sign_of_division_ends_no_row() {
    let rules = Rules::parse(include_str!("../../../../examples/kinds/kenken.sat"), &[]).unwrap();
    let puzzle =
        "4 4\n4 2/ . 3\n2- 8* 5+ .\n. . 3- .\n6* . 4 1\n1 2 2 3\n4 5 6 6\n4 5 7 7\n8 8 9 10";
    let steps = steps(&rules, puzzle);
    assert!(steps.contains("to 3: here that takes 1 and 4"), "{steps}");
}

#[test]
fn sums_are_told_by_their_combinations() {
    let steps = steps(&shipped("kakuro"), "3 3\n- 4, 3,\n,3 0 0\n,4 0 0");
    assert!(
        steps.contains("adds up to 4") && steps.contains(": 4 in two cells is 1 and 3"),
        "{steps}"
    );
}

#[test]
fn a_row_that_holds_every_digit_implies_sums() {
    let rules = |sums: &str| {
        let text = format!(
            "input clue(cells): numbers\ngrid: d in 1..rows\nrule \"the cages\": {sums}
            rule \"{{u}} has no repeat\": forall u in lines: distinct(d(p) for p in u)"
        );
        Rules::parse(&text, &[]).unwrap()
    };
    let small = rules("d(1,1) + d(1,2) == 4 & d(1,3) + d(2,3) + d(2,2) == 5");
    verify(
        &small,
        &format!("3 3{}", "\n- - -".repeat(3)),
        is_latin,
        |_, it| it.values[0] + it.values[1] == 4 && it.values[2] + it.values[5] + it.values[4] == 5,
    );
    let large = rules("d(1,1) + d(1,2) == 5 & d(1,3) + d(1,4) + d(2,4) == 7");
    let steps = steps(&large, &format!("4 4{}", "\n- - - -".repeat(4)));
    let sentence = "row 1 adds up to 10, and the sums that reach beyond leave 2 for r2c4";
    assert!(steps.contains(sentence), "{steps}");
}
