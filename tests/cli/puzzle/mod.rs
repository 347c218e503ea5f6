//! The `puzzle` and `sudoku` commands. Answers are judged here, by code that knows no rules file.

mod answers;
mod bad_clues;
mod own_rules;
mod stated_rules;
mod sudoku;

use serde_json::Value;

use crate::support::{Run, Scratch};

/// Runs a command whose arguments hold no spaces.
fn run(scratch: &Scratch, line: &str) -> Run {
    scratch.run(&line.split(' ').collect::<Vec<_>>())
}

fn json_lines(text: &str) -> Vec<Value> {
    let lines = text.lines().map(|line| serde_json::from_str(line).unwrap());
    lines.collect()
}

fn grid_of(value: &Value) -> Vec<Vec<usize>> {
    serde_json::from_value(value.clone()).unwrap()
}

/// Whether the cells that share a key hold 1 to the side, each once.
fn groups_are_full(grid: &[Vec<usize>], key: impl Fn(usize, usize) -> usize) -> bool {
    let side = grid.len();
    let mut seen = vec![Vec::new(); side];
    for (row, values) in grid.iter().enumerate() {
        for (col, &value) in values.iter().enumerate() {
            seen[key(row, col)].push(value);
        }
    }
    (seen.iter()).all(|group| (1..=side).all(|value| group.contains(&value)))
}

fn is_latin(grid: &[Vec<usize>]) -> bool {
    groups_are_full(grid, |row, _| row) && groups_are_full(grid, |_, col| col)
}
