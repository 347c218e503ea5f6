//! An explanation as text for a terminal.

use std::io::{self, Write};

use crate::puzzle::{Answer, Cell, Clues, Explanation, Link, Sign, Verdict, list_cells};
use crate::text::{counted, printable};

pub(super) struct Narrator<'a> {
    pub(super) out: &'a mut dyn Write,
    pub(super) clues: &'a Clues,
    pub(super) sign: Sign,
}

impl Narrator<'_> {
    pub(super) fn tell(&mut self, Explanation { steps, verdict }: &Explanation) -> io::Result<()> {
        let (size, digits) = (self.clues.size, steps.len().to_string().len());
        if !steps.is_empty() {
            self.grid(None, &[], "")?;
            writeln!(self.out)?;
            for (number, step) in (1..).zip(steps) {
                let text = printable(&step.text);
                writeln!(self.out, "{number:digits$}. {}: {text}", step.technique)?;
                self.chain(&step.chain, digits + 4)?;
            }
            writeln!(self.out)?;
        }
        match verdict {
            Verdict::Unique { solution, grade } => {
                self.grid(Some(solution), &[], "")?;
                let steps = counted(steps.len(), "step", "steps");
                let gap = if size.area() == 0 { "" } else { "\n" };
                writeln!(self.out, "{gap}Solved in {steps}. Grade: {grade}.")
            }
            Verdict::Several {
                solutions: [one, other],
                in_doubt,
            } => {
                let count = counted(in_doubt.len(), "cell is", "cells are");
                writeln!(
                    self.out,
                    "The puzzle has several solutions. {count} in doubt, marked `?`:\n"
                )?;
                self.grid(Some(one), in_doubt, "?")?;
                let differs = |&cell: &Cell| one.value(cell) != other.value(cell);
                let cells = list_cells(&size.cells().filter(differs).collect::<Vec<_>>());
                writeln!(self.out, "\nThese two solutions differ at {cells}:")?;
                [one, other].into_iter().try_for_each(|solution| {
                    writeln!(self.out)?;
                    self.grid(Some(solution), &[], "")
                })
            }
            Verdict::Unsolvable(conflict) => {
                writeln!(
                    self.out,
                    "The puzzle has no solution. {}\n",
                    printable(&conflict.text)
                )?;
                let mut involved = conflict.cells.clone();
                involved.sort_unstable();
                let others = size
                    .cells()
                    .filter(|cell| involved.binary_search(cell).is_err());
                self.grid(None, &others.collect::<Vec<_>>(), ".")?;
                if !conflict.chain.is_empty() {
                    writeln!(self.out)?;
                }
                self.chain(&conflict.chain, 0)
            }
        }
    }

    fn chain(&mut self, chain: &[Link], margin: usize) -> io::Result<()> {
        chain.iter().try_for_each(|link| {
            let indent = margin + 2 * link.depth + if link.is_supposition() { 0 } else { 2 };
            writeln!(self.out, "{:indent$}{}", "", printable(&link.text))
        })
    }

    /// The grid with its rows and columns numbered, and `cover` in place of some cells.
    fn grid(&mut self, answer: Option<&Answer>, covered: &[Cell], cover: &str) -> io::Result<()> {
        let (clues, size) = (self.clues, self.clues.size);
        if size.area() == 0 {
            return Ok(());
        }
        let has_clues = clues.cells.iter().any(Option::is_some);
        let given = |cell| match clues.region(cell).filter(|_| !has_clues) {
            Some(region) => region.to_string(),
            None => clues.spelled(cell).map_or(".".into(), |it| printable(&it)),
        };
        let mut texts: Vec<_> = size.cells().map(given).collect();
        let longest = |texts: &[String]| texts.iter().map(|it| it.chars().count()).max();
        let longest_given = longest(&texts);
        for (text, &value) in texts
            .iter_mut()
            .zip(answer.iter().flat_map(|it| &it.values))
        {
            match self.sign {
                Sign::Digit | Sign::Bit => *text = clues.alphabet.spell(value).to_string(),
                _ if value == 1 => *text = "*".into(),
                _ => {}
            }
        }
        covered
            .iter()
            .for_each(|&cell| texts[size.index(cell)] = cover.into());

        let heading = 1 + size.width.to_string().len();
        let width = 1 + longest_given.max(longest(&texts)).unwrap_or(0).max(heading);
        let margin = 1 + size.height.to_string().len();
        write!(self.out, "{:margin$}", "")?;
        (1..=size.width).try_for_each(|col| write!(self.out, "{:>width$}", format!("c{col}")))?;
        for (row, texts) in (1..).zip(texts.chunks(size.width)) {
            write!(self.out, "\n{:>margin$}", format!("r{row}"))?;
            texts
                .iter()
                .try_for_each(|text| write!(self.out, "{text:>width$}"))?;
        }
        writeln!(self.out)
    }
}
