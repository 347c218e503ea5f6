//! Slitherlink and Masyu with their lemmas, against every loop through four by four points.

use super::{read, shipped};
use crate::logic::lattice::{Lattice, Side};
use crate::puzzle::{Answer, Kind, Memory};
use crate::sat::{Budget, Random};

/// The clue that an answer would have in a cell. `line` says whether a side of a cell has a line.
type Measure = fn(line: &dyn Fn(i64, i64, Side) -> bool, i64, i64) -> String;

fn agrees_with_its_loops(kind: &str, lattice: Lattice, measure: Measure) {
    let (rules, budget, random) = (shipped(kind), &Budget::unlimited(), &mut Random::new(1));
    let (side, memory) = (lattice.rows, &mut Memory::default());
    let mut solutions = |cells: &[String]| {
        let rows = Vec::from_iter(cells.chunks(side).map(|row| row.join(" ")));
        let clues = read(&rules, &format!("{side} {side}\n{}", rows.join("\n")));
        let mut puzzle = rules.open(&clues, memory, budget).unwrap();
        Vec::from_iter(std::iter::from_fn(|| puzzle.next_solution(budget).unwrap()))
    };
    let all_clues = |answer: &Answer| {
        let edges = &answer.edges.as_ref().unwrap().1;
        let line = |row, col, side| lattice.at(row, col, side).is_some_and(|it| edges[it] == 1);
        Vec::from_iter(
            (0..side * side).map(|at| measure(&line, (at / side) as i64, (at % side) as i64)),
        )
    };
    let loops = Vec::from_iter(
        solutions(&vec!["-".into(); side * side])
            .iter()
            .map(all_clues),
    );
    // OEIS A140517.
    assert_eq!(loops.len(), 213);
    for full in &loops {
        let kept = |clue: &String| {
            if random.chance(0.7) {
                clue.clone()
            } else {
                "-".into()
            }
        };
        let cells = Vec::from_iter(full.iter().map(kept));
        let fits = |other: &&Vec<String>| {
            (cells.iter().zip(*other)).all(|(own, it)| own == "-" || own == it)
        };
        assert_eq!(
            solutions(&cells).len(),
            loops.iter().filter(fits).count(),
            "{cells:?}"
        );
    }
}

#[test]
fn slitherlink() {
    let lattice = Lattice {
        rows: 3,
        cols: 3,
        is_around: true,
    };
    agrees_with_its_loops("slitherlink", lattice, |line, row, col| {
        (Side::ALL
            .iter()
            .filter(|&&side| line(row, col, side))
            .count())
        .to_string()
    });
}

#[test]
fn masyu() {
    let lattice = Lattice {
        rows: 4,
        cols: 4,
        is_around: false,
    };
    agrees_with_its_loops("masyu", lattice, |line, row, col| {
        let ways = Vec::from_iter(Side::ALL.into_iter().filter(|&side| line(row, col, side)));
        let goes_on = |&side: &Side| line(row + side.offset().0, col + side.offset().1, side);
        match (&ways[..], ways.iter().all(goes_on)) {
            (&[one, other], false) if one.turned(2) == other => "w",
            (&[one, other], true) if one.turned(2) != other => "b",
            _ => "-",
        }
        .into()
    });
}
