//! What rules can say of parts, against a flood fill: where it is required, and under a negation.

use super::*;
use crate::logic::lattice::Side;

/// The cells of the part at each cell, row by row from 0. It is empty where there is none.
type Parts = [Vec<usize>];
type Case = (&'static str, fn(&Parts, &Answer) -> bool);

const COLS: usize = 3;
const PUZZLE: &str = "2 3\n2 - -\n- - 4";

fn parts(
    answer: &Answer,
    is_in: &dyn Fn(usize) -> bool,
    joins: fn(&Answer, Cell, Cell, Side) -> bool,
) -> Vec<Vec<usize>> {
    let cells = Vec::from_iter(answer.size.cells());
    let mut labels = Vec::from_iter(0..cells.len());
    for one in 0..cells.len() {
        for (other, side) in [(one + 1, Side::Right), (one + COLS, Side::Bottom)] {
            let is_there = other < cells.len() && (side == Side::Bottom || other % COLS > 0);
            if is_there
                && is_in(one)
                && is_in(other)
                && joins(answer, cells[one], cells[other], side)
            {
                let (old, new) = (labels[one], labels[other]);
                (labels.iter_mut().filter(|it| **it == old)).for_each(|it| *it = new);
            }
        }
    }
    let part =
        |&label| Vec::from_iter((0..cells.len()).filter(|&it| labels[it] == label && is_in(it)));
    labels.iter().map(part).collect()
}

fn is_rectangle(part: &[usize]) -> bool {
    let span = |axis: fn(usize) -> usize| {
        let all = part.iter().map(|&it| axis(it));
        all.clone()
            .max()
            .map_or(1, |last| last + 1 - all.min().unwrap())
    };
    span(|it| it / COLS) * span(|it| it % COLS) == part.len()
}

fn clues_in(part: &[usize]) -> usize {
    part.iter().filter(|it| [0, 5].contains(it)).count()
}

fn each(parts: &Parts, holds: impl Fn(&[usize]) -> bool) -> bool {
    parts.iter().all(|part| part.is_empty() || holds(part))
}

fn solutions(declared: &str, rules: &str) -> Vec<Answer> {
    let text = format!("input clue(cells): numbers\n{declared}\n{rules}");
    let (rules, budget) = (Rules::parse(&text, &[]).unwrap(), Budget::unlimited());
    let (clues, mut memory) = (read(&rules, PUZZLE), Memory::default());
    let mut puzzle = rules.open(&clues, &mut memory, &budget).unwrap();
    let mut all = Vec::from_iter(std::iter::from_fn(|| {
        puzzle.next_solution(&budget).unwrap()
    }));
    all.sort_by_key(|it| (it.values.clone(), it.edge_values().to_vec()));
    let cnf = puzzle.encode(None, None, &budget).unwrap();
    let model = sat::solve(cnf.formula(), &budget).decided().unwrap();
    let is_solution = model.map(|it| all.contains(&cnf.atoms.decode(&it).unwrap()));
    assert_eq!(is_solution, all.first().map(|_| true), "{text}");
    all
}

fn assert_means(
    declared: &str,
    answers: usize,
    divide: &dyn Fn(&Answer) -> Vec<Vec<usize>>,
    cases: &[Case],
) {
    let all = solutions(declared, "forall p in clue: clue(p) > 0");
    assert_eq!(all.len(), answers);
    for (formula, holds) in cases {
        let (met, broken): (Vec<_>, Vec<_>) =
            all.iter().cloned().partition(|it| holds(&divide(it), it));
        assert!(
            !met.is_empty() && !broken.is_empty(),
            "{formula} tests nothing"
        );
        assert!(
            solutions(declared, &format!("rule \"it holds\": {formula}")) == met,
            "{formula}"
        );
        assert!(
            solutions(declared, &format!("!({formula})")) == broken,
            "not {formula}"
        );
    }
}

const ANYWHERE: [Case; 9] = [
    ("forall p in clue: size(part, p) == clue(p)", |it, _| {
        (it[0].len(), it[5].len()) == (2, 4)
    }),
    (
        "forall p in clue: rectangle(part, p) & size(part, p) == 2",
        |it, _| (it[0].len(), it[5].len()) == (2, 2),
    ),
    (
        "forall i in part: exactly 1 (given(p) for p in i)",
        |it, _| each(it, |part| clues_in(part) == 1),
    ),
    ("forall i in part: rectangle(i) & size(i) != 2", |it, _| {
        each(it, |part| is_rectangle(part) && part.len() != 2)
    }),
    (
        "forall i in part if size(i) > 1: exists p in i: given(p)",
        |it, _| each(it, |part| part.len() < 2 || clues_in(part) > 0),
    ),
    (
        "forall p in cells: count(q < p for q in part(p)) <= 1",
        |it, _| each(it, |part| part.len() <= 2),
    ),
    (
        "part(1, 1) != part(2, 3) & part(1, 2) == part(2, 1)",
        |it, _| !it[0].contains(&5) && it[1].contains(&3),
    ),
    ("count(part) == 2 & 3 > size(part, cell(1, 2))", |it, _| {
        (0..6).filter(|at| it[*at].first() == Some(at)).count() == 2 && it[1].len() < 3
    }),
    (
        "part(1, 1) == part(2, 1) & part(2, 3) != part(2, 2) & part(1, 3) != part(2, 1)",
        |it, _| it[0].contains(&3) && !it[5].contains(&4) && !it[2].contains(&3),
    ),
];

#[test]
fn a_free_division_means_what_a_flood_fill_finds() {
    let divide = |answer: &Answer| {
        parts(answer, &|_| true, |it, one, other, _| {
            it.value(one) == it.value(other)
        })
    };
    assert_means("parts: part", 74, &divide, &ANYWHERE);
}

#[test]
fn the_parts_of_a_shading_mean_what_a_flood_fill_finds() {
    let divide = |answer: &Answer| parts(answer, &|it| answer.values[it] == 0, |_, _, _, _| true);
    assert_means(
        "grid: wall\nparts: part of !wall",
        64,
        &divide,
        &ANYWHERE[1..],
    );
}

#[test]
fn the_parts_of_lines_mean_what_a_flood_fill_finds() {
    let divide = |answer: &Answer| {
        parts(answer, &|_| true, |it, one, _, side| {
            it.edge(one, side) == Some(1)
        })
    };
    assert_means(
        "edges: line between cells\nparts: part of line",
        128,
        &divide,
        &ANYWHERE[..4],
    );
}

#[test]
fn a_size_may_be_the_value_of_a_cell() {
    let sizes: [Case; 2] = [
        (
            "forall p in cells: size(part, p) == 2 * number(p)",
            |it, answer| (0..6).all(|at| it[at].len() == 2 * answer.values[at] as usize),
        ),
        (
            "forall p in clue: number(p) + 1 >= size(part, p)",
            |it, answer| {
                [0, 5]
                    .iter()
                    .all(|&at| it[at].len() <= 1 + answer.values[at] as usize)
            },
        ),
    ];
    let equal = |answer: &Answer| {
        parts(answer, &|_| true, |it, one, other, _| {
            it.value(one) == it.value(other)
        })
    };
    assert_means(
        "grid: number in 1..2\nparts: part of equal number",
        64,
        &equal,
        &sizes,
    );
    let twos = |answer: &Answer| parts(answer, &|it| answer.values[it] == 2, |_, _, _, _| true);
    assert_means(
        "grid: number in 1..2\nparts: part of (number(p) == 2 for p in cells)",
        64,
        &twos,
        &sizes[1..],
    );
}

/// The steps of a puzzle that needs no supposition.
fn easy_steps(kind: &str, puzzle: &str) -> Vec<String> {
    let (rules, budget) = (shipped(kind), Budget::unlimited());
    let (clues, mut memory) = (read(&rules, puzzle), Memory::default());
    let explanation = rules
        .open(&clues, &mut memory, &budget)
        .unwrap()
        .explain(&budget)
        .unwrap();
    assert!(matches!(
        explanation.verdict,
        Verdict::Unique {
            grade: Grade::Easy,
            ..
        }
    ));
    explanation
        .steps
        .into_iter()
        .map(|step| step.text)
        .collect()
}

#[test]
fn a_whole_rectangle_is_one_step() {
    let steps = easy_steps("shikaku", "3 3\n6 - -\n- - -\n- 3 -");
    assert!(
        steps.len() == 2
            && steps.contains(
                &"the 6 at r1c1 is a rectangle of that area: it can only be r1c1 to r2c3.".into()
            ),
        "{steps:?}"
    );
}

#[test]
fn a_wrong_division_is_told_by_its_rooms() {
    let rules = shipped("shikaku");
    let (clues, memory) = (read(&rules, "2 2\n2 2\n- -"), &mut Memory::default());
    let mut puzzle = rules.open(&clues, memory, &Budget::unlimited()).unwrap();
    let answer = puzzle.read_answer("1 1\n2 2").unwrap().0;
    let texts = Vec::from_iter(puzzle.check(&answer).unwrap().into_iter().map(|it| it.text));
    let wanted =
        "a room breaks the rule that a room holds one number: r1c1 and r1c2 are in one room";
    assert!(texts.contains(&wanted.into()), "{texts:?}");
}

#[test]
fn the_techniques_of_islands_are_single_steps() {
    let steps = easy_steps("nurikabe", "3 4\n2 - 2 -\n- - - -\n- - - -").join("\n");
    for technique in ["no other way out", "no island can reach"] {
        assert!(steps.contains(technique), "{steps}");
    }
}
