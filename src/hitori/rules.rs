//! The three rules, checked directly. This shares no reasoning with the solver or the encodings,
//! so it can judge them: connectivity is a plain flood fill.

use super::board::{Board, Repeat};
use super::tables::{Frame, PerCell};
use crate::puzzle::{Answer, Cell, Mark, Review, State, Violation, list_cells};

/// Everything that a shading does wrong, by rule. It is a solution if there is nothing.
pub(super) fn check(board: &Board, shading: &Answer) -> Vec<Violation> {
    let mut violations = Vec::new();
    for_each_white_repeat(board, shading, |repeat| {
        violations.push(repeated(board, repeat))
    });
    violations.extend(touching(shading));
    violations.extend(cut_off(shading));
    violations
}

/// How a game stands. A repeat is an error only once two of its cells are marked white: until then
/// it is work to do.
pub(super) fn review(board: &Board, marks: &[Mark]) -> Review {
    let size = board.size();
    let mut states = PerCell::filled(size, None);
    for mark in marks {
        states[mark.cell] = Some(mark.state);
    }
    let is_shaded = |cell| states[cell] == Some(State::Shaded);
    let shading = Answer::shading(size, is_shaded);
    let (mut errors, mut unfinished) = (Vec::new(), Vec::new());
    for_each_white_repeat(board, &shading, |repeat| {
        unfinished.extend_from_slice(repeat.cells);
        let mut cells = repeat.cells.to_vec();
        cells.retain(|&cell| states[cell].is_some());
        if let cells @ [_, _, ..] = &cells[..] {
            errors.push(repeated(board, Repeat { cells, ..repeat }));
        }
    });
    errors.extend(touching(&shading));
    errors.extend(cut_off(&shading));
    let is_implied = |&cell: &Cell| states[cell].is_none() && size.neighbors(cell).any(is_shaded);
    Review {
        solved: errors.is_empty() && unfinished.is_empty(),
        errors,
        unfinished,
        implied: size.cells().filter(is_implied).collect(),
        ..Review::default()
    }
}

fn violation(rule: usize, text: String, cells: Vec<Cell>) -> Violation {
    Violation {
        rule,
        text,
        cells,
        wall: Vec::new(),
    }
}

fn for_each_white_repeat(board: &Board, shading: &Answer, visit: impl FnMut(Repeat<'_>)) {
    assert_eq!(
        board.size(),
        shading.size,
        "the shading is for another board"
    );
    board.for_each_repeat_among(|index| shading.values[index] != 1, visit);
}

/// Rule 1, in the symbols that the puzzle was given in.
fn repeated(board: &Board, repeat: Repeat<'_>) -> Violation {
    let (number, line) = (board.alphabet().spell(repeat.number), repeat.line);
    let cells = list_cells(repeat.cells);
    let text = format!("{number} is repeated in {line}: {cells} are white");
    violation(1, text, repeat.cells.to_vec())
}

/// Rule 2.
fn touching(shading: &Answer) -> Vec<Violation> {
    let (size, mut violations) = (shading.size, Vec::new());
    let is_shaded = |index: usize| shading.values.get(index) == Some(&1);
    // A quick first test, which also lets through the end of a row with the start of the next.
    let may_touch =
        |&index: &usize| is_shaded(index) & (is_shaded(index + 1) | is_shaded(index + size.width));
    for cell in (0..size.area()).filter(may_touch).map(|it| size.cell(it)) {
        for other in size.neighbors(cell) {
            if other > cell && shading.is_shaded(other) {
                let text = format!("the shaded cells {cell} and {other} are adjacent");
                violations.push(violation(2, text, vec![cell, other]));
            }
        }
    }
    violations
}

/// Rule 3: each white region but the largest, with the shaded cells that share a side with it.
fn cut_off(shading: &Answer) -> Vec<Violation> {
    let (size, frame) = (shading.size, Frame::new(shading.size));
    let mut regions = white_regions(shading);
    // Among equals, the first region counts as the main one.
    match (0..regions.len()).rev().max_by_key(|&at| regions[at].len()) {
        Some(largest) => drop(regions.remove(largest)),
        None if size.area() > 0 => {
            let text = "every cell is shaded, but one must stay white";
            return vec![violation(3, text.to_owned(), Vec::new())];
        }
        None => {}
    }
    let describe = |region: Vec<u32>| {
        let mut cells: Vec<_> = region.iter().map(|&at| frame.cell(at as usize)).collect();
        let around = cells.iter().flat_map(|&cell| size.neighbors(cell));
        let mut wall: Vec<_> = around.filter(|&cell| shading.is_shaded(cell)).collect();
        cells.sort_unstable();
        wall.sort_unstable();
        wall.dedup();
        let text = format!(
            "the white cells are not connected: {} {} cut off by {}",
            list_cells(&cells),
            if cells.len() == 1 { "is" } else { "are" },
            list_cells(&wall)
        );
        Violation {
            wall,
            ..violation(3, text, cells)
        }
    };
    regions.into_iter().map(describe).collect()
}

/// The positions of the white cells, in groups that are connected through sides, in the order of
/// their first cells.
pub(super) fn white_regions(shading: &Answer) -> Vec<Vec<u32>> {
    let frame = Frame::new(shading.size);
    let mut unreached = vec![false; frame.len()];
    for (row, values) in shading.rows().enumerate() {
        let flags = &mut unreached[frame.at(Cell::new(row, 0))..];
        (flags.iter_mut().zip(values)).for_each(|(flag, &value)| *flag = value != 1);
    }
    let mut regions = Vec::new();
    let mut queue = vec![0; shading.size.area() + 1];
    for start in 0..unreached.len() {
        if !unreached[start] {
            continue;
        }
        (queue[0], unreached[start]) = (start as u32, false);
        let (mut done, mut end) = (0, 1);
        while done < end {
            // Each side is written and then kept or not: a branch here would be mispredicted.
            for side in frame.sides(queue[done] as usize) {
                queue[end] = side as u32;
                end += usize::from(std::mem::take(&mut unreached[side]));
            }
            done += 1;
        }
        regions.push(queue[..end].to_vec());
    }
    regions
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hitori::testing::{REFERENCE, REFERENCE_SOLUTION, board_of, shading_of};

    fn sentences(board: &str, shading: &str) -> Vec<String> {
        let violations = check(&board_of(board), &shading_of(shading));
        violations.into_iter().map(|it| it.text).collect()
    }

    #[test]
    fn solutions_break_nothing() {
        for (board, shading) in [
            (REFERENCE, REFERENCE_SOLUTION),
            ("", ""),
            ("../..", "../.."),
        ] {
            assert_eq!(sentences(board, shading), [""; 0]);
        }
    }

    #[test]
    fn each_rule_names_its_cells() {
        assert_eq!(
            sentences("122/345/672", ".*./**./..."),
            [
                "2 is repeated in column 3: r1c3 and r3c3 are white",
                "the shaded cells r1c2 and r2c2 are adjacent",
                "the shaded cells r2c1 and r2c2 are adjacent",
                "the white cells are not connected: r1c1 is cut off by r1c2 and r2c1",
            ]
        );
        assert_eq!(
            sentences("1", "*"),
            ["every cell is shaded, but one must stay white"]
        );
    }

    #[test]
    fn the_end_of_a_row_does_not_touch_the_start_of_the_next() {
        assert_eq!(sentences(".../...", "..*/*.."), [""; 0]);
        assert_eq!(sentences("../..", ".*/*.").len(), 1);
    }
}
