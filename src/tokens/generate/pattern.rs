//! Small boards that one idea opens: a look-ahead of one length, found two or three times.
//!
//! They are too rare to be found while a player waits, so `patterns.txt` holds some, and each use
//! draws new colours, shapes and an order for one. A line has the length and then the boxes, with a
//! letter for each colour and a capital for its token in the solution. In a release build,
//! `UPDATE_PATTERNS=1 cargo test --lib pattern` searches for them again.

use super::draft::formula_of;
use crate::sat::{Budget, Formula, Lit, OutOfBudget, Random, Var};
use crate::tokens::hint::look_aheads;

/// The order of the boxes decides which look-ahead is found, and so a few orders miss the idea.
const DISGUISES: usize = 32;

pub(crate) struct Pattern {
    /// The forced moves of each look-ahead.
    pub(crate) length: usize,
    colors: usize,
    boxes: Vec<Vec<Lit>>,
}

/// For a quarter of a year, those of each Monday to Saturday.
pub(crate) fn patterns() -> Vec<Pattern> {
    let lines = include_str!("patterns.txt").lines();
    lines.map(Pattern::read).collect()
}

impl Pattern {
    fn read(line: &str) -> Self {
        let token = |letter: u8| {
            let color = Var::from_index((letter.to_ascii_lowercase() - b'a').into());
            color.lit(letter.is_ascii_uppercase())
        };
        let words = line[2..].split(' ');
        let boxes: Vec<Vec<_>> = words.map(|it| it.bytes().map(token).collect()).collect();
        let colors = boxes.iter().flatten().map(|it| it.var().index() + 1);
        Self {
            length: (line.as_bytes()[0] - b'0').into(),
            colors: colors.max().unwrap_or(0),
            boxes,
        }
    }

    /// The same board to a solver, and a new one to the eye.
    pub(crate) fn disguised(
        &self,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Formula, OutOfBudget> {
        let mut formula = self.shuffled(random);
        for _ in 0..DISGUISES {
            let looks = look_aheads(&formula, budget)?;
            if looks.len() > 1 && looks.iter().all(|look| look.chain.len() == self.length) {
                break;
            }
            formula = self.shuffled(random);
        }
        Ok(formula)
    }

    fn shuffled(&self, random: &mut Random) -> Formula {
        let mut solution: Vec<_> = (0..self.colors)
            .map(|index| Var::from_index(index).lit(random.chance(0.5)))
            .collect();
        random.shuffle(&mut solution);
        let mut boxes = self.boxes.clone();
        for tokens in &mut boxes {
            for token in tokens.iter_mut() {
                let kept = solution[token.var().index()];
                *token = if token.is_positive() { kept } else { !kept };
            }
            tokens.sort_unstable();
        }
        random.shuffle(&mut boxes);
        formula_of(boxes, self.colors)
    }
}

#[cfg(test)]
mod tests {
    use super::super::blind::Tokens;
    use super::super::mine::{MOST_LUCK, luck, mine};
    use super::*;

    #[test]
    fn every_pattern_resists_blind_play() {
        if std::env::var_os("UPDATE_PATTERNS").is_some() {
            let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/tokens/generate");
            return std::fs::write(format!("{folder}/patterns.txt"), mine()).unwrap();
        }
        for Pattern { colors, boxes, .. } in patterns() {
            let boxes: Vec<_> = boxes.iter().map(|tokens| Tokens::of(tokens)).collect();
            // Thinning is left to the benchmark: it takes thousands of walks.
            assert!(luck(&boxes, colors, 0) <= MOST_LUCK, "{boxes:?}");
        }
    }
}
