//! An explanation as text for a terminal.

use std::borrow::Cow;
use std::io::{self, Write};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::puzzle::{
    Answer, AnswerFormat, Cell, Clue, Clues, Explanation, Link, Sign, Step, Verdict, list_places,
};
use crate::text::{counted, printable};

pub(super) struct Narrator<'a> {
    pub(super) out: &'a mut dyn Write,
    pub(super) clues: &'a Clues,
    pub(super) format: &'a AnswerFormat,
}

impl Narrator<'_> {
    /// Tells steps that come after `told` others.
    pub(super) fn steps(&mut self, steps: &[Step], told: usize) -> io::Result<()> {
        let has_cells = self.clues.num_clues() > 0 || self.clues.regions.is_some();
        if told == 0 && !steps.is_empty() && (has_cells || self.clues.others.is_empty()) {
            self.grid(None, &[])?;
            writeln!(self.out)?;
        }
        let most = self.format.atoms.num_places().max(told + steps.len());
        let digits = most.to_string().len();
        for (number, step) in (told + 1..).zip(steps) {
            let text = shown(&step.text);
            writeln!(self.out, "{number:digits$}. {}: {text}", step.technique)?;
            self.chain(&step.chain, digits + 4)?;
        }
        Ok(())
    }

    /// Tells an explanation, but for its first `told` steps.
    pub(super) fn finish(&mut self, explanation: &Explanation, told: usize) -> io::Result<()> {
        let (Explanation { steps, verdict }, size) = (explanation, self.clues.size);
        self.steps(&steps[told..], told)?;
        if !steps.is_empty() {
            writeln!(self.out)?;
        }
        match verdict {
            Verdict::Unique { solution, grade } => {
                self.grid(Some(solution), &[])?;
                let steps = counted(steps.len(), "step", "steps");
                let gap = if size.area() == 0 { "" } else { "\n" };
                writeln!(self.out, "{gap}Solved in {steps}. Grade: {grade}.")
            }
            Verdict::Several {
                solutions: [one, other],
                in_doubt,
                undecided,
            } => {
                match self.format.atoms.edges() {
                    None => self.doubts(one, in_doubt, undecided)?,
                    Some(_) => {
                        self.open_places(one, steps, &[&in_doubt[..], undecided].concat())?
                    }
                }
                let places = list_places(&one.differences(other));
                writeln!(self.out, "\nThese two solutions differ at {places}:")?;
                [one, other].into_iter().try_for_each(|solution| {
                    writeln!(self.out)?;
                    self.grid(Some(solution), &[])
                })
            }
            Verdict::Unsolvable(conflict) => {
                writeln!(
                    self.out,
                    "The puzzle has no solution. {}\n",
                    shown(&conflict.text)
                )?;
                let mut involved = conflict.cells.clone();
                involved.sort_unstable();
                let others = size
                    .cells()
                    .filter(|cell| involved.binary_search(cell).is_err());
                self.grid(None, &[(&others.collect::<Vec<_>>(), ".")])?;
                if !conflict.chain.is_empty() {
                    writeln!(self.out)?;
                }
                self.chain(&conflict.chain, 0)
            }
        }
    }

    fn doubts(
        &mut self,
        solution: &Answer,
        in_doubt: &[Cell],
        undecided: &[Cell],
    ) -> io::Result<()> {
        let count = counted(in_doubt.len(), "cell is", "cells are");
        writeln!(
            self.out,
            "The puzzle has several solutions. {count} in doubt, marked `?`:\n"
        )?;
        self.grid(Some(solution), &[(in_doubt, "?"), (undecided, "~")])?;
        if undecided.is_empty() {
            return Ok(());
        }
        let count = counted(undecided.len(), "cell", "cells");
        writeln!(
            self.out,
            "\nA long search could not tell whether all solutions agree on the {count} marked `~`."
        )
    }

    /// Draws a solution without the edges and cells that no step settles. They lie at some `cells`.
    fn open_places(&mut self, solution: &Answer, steps: &[Step], cells: &[Cell]) -> io::Result<()> {
        let (atoms, cells) = (&self.format.atoms, FxHashSet::from_iter(cells));
        let marks = steps.iter().flat_map(|step| &step.cells);
        let settling = marks.filter(|mark| mark.state.value().is_some());
        let settled = FxHashSet::from_iter(settling.filter_map(|&mark| atoms.place(mark)));
        let is_open = |place| {
            let mut own = atoms.cells_at(place);
            let is_given = |cell| self.format.is_closed(cell) || self.clues.clue(cell).is_some();
            !settled.contains(&place)
                && own
                    .all(|it| cells.contains(&it) && (place >= atoms.num_cells() || !is_given(it)))
        };
        let values = atoms.values_in(solution).enumerate();
        let values =
            Vec::from_iter(values.map(|(place, value)| (!is_open(place)).then_some(value)));
        writeln!(
            self.out,
            "The puzzle has several solutions. What is left open is marked `?`:\n"
        )?;
        write!(self.out, "{}", self.format.draw(self.clues, &values, true))
    }

    fn chain(&mut self, chain: &[Link], margin: usize) -> io::Result<()> {
        chain.iter().try_for_each(|link| {
            let indent = margin + 2 * link.depth + if link.is_supposition() { 0 } else { 2 };
            writeln!(self.out, "{:indent$}{}", "", shown(&link.text))
        })
    }

    /// The grid with its rows and columns numbered, and a cover in place of some cells.
    fn grid(&mut self, answer: Option<&Answer>, covers: &[(&[Cell], &str)]) -> io::Result<()> {
        let (clues, size) = (self.clues, self.clues.size);
        if size.area() == 0 {
            return Ok(());
        }
        if let Some(answer) = answer.filter(|it| it.edges.is_some()) {
            let values = Vec::from_iter(self.format.atoms.values_in(answer).map(Some));
            return write!(self.out, "{}", self.format.draw(clues, &values, true));
        }
        let lists = Vec::from_iter(size.cells().map(|cell| match clues.clue(cell) {
            Some(Clue::List(_)) => clues.spelled(cell),
            _ => None,
        }));
        let has_clues = clues.cells.iter().any(Option::is_some);
        let given = |cell| match (clues.clue(cell), clues.region(cell)) {
            (Some(Clue::Number(number)), _) => Content::Value(*number),
            (Some(Clue::Word(word)), _) => Content::Word(word),
            (None, Some(region)) if !has_clues => Content::Region(region),
            _ => Content::Word(lists[size.index(cell)].as_deref().unwrap_or(".")),
        };
        let mut contents: Vec<_> = size.cells().map(given).collect();
        // A grid has few different contents, so each is spelled and padded once.
        let mut texts: FxHashMap<_, _> = (contents.iter().map(|&it| (it, String::new()))).collect();
        let values = answer.iter().flat_map(|it| &it.values);
        let words = self.format.words();
        for ((cell, content), &value) in size.cells().zip(&mut contents).zip(values) {
            match self.format.sign {
                _ if self.format.is_none(cell, value) => match content {
                    Content::Word(_) => continue,
                    _ => *content = Content::Word("."),
                },
                Sign::Digit if !words.is_empty() && value > 0 => {
                    *content = Content::Word(&words[value as usize - 1])
                }
                Sign::Digit | Sign::Bit => *content = Content::Value(value),
                _ if value == 1 => *content = Content::Word("*"),
                _ => continue,
            }
            texts.entry(*content).or_default();
        }
        for &(cells, cover) in covers {
            (cells.iter()).for_each(|&cell| contents[size.index(cell)] = Content::Word(cover));
            texts.entry(Content::Word(cover)).or_default();
        }
        for (content, text) in &mut texts {
            *text = match *content {
                Content::Value(value) => printable(&clues.alphabet.spell(value).to_string()),
                Content::Region(region) => region.to_string(),
                Content::Word(word) => printable(word),
            };
        }
        let longest = texts.values().map(|text| text.chars().count()).max();
        let width = 1 + longest.unwrap_or(0).max(1 + size.width.to_string().len());
        (texts.values_mut()).for_each(|text| *text = format!("{text:>width$}"));

        let margin = 1 + size.height.to_string().len();
        write!(self.out, "{:margin$}", "")?;
        (1..=size.width).try_for_each(|col| write!(self.out, "{:>width$}", format!("c{col}")))?;
        for (row, contents) in (1..).zip(contents.chunks(size.width)) {
            write!(self.out, "\n{:>margin$}", format!("r{row}"))?;
            (contents.iter()).try_for_each(|it| self.out.write_all(texts[it].as_bytes()))?;
        }
        writeln!(self.out)
    }
}

/// What a cell of a printed grid shows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Content<'a> {
    Value(u32),
    Region(u32),
    Word(&'a str),
}

/// A sentence, which may quote a user's rules. Nearly all are plain ASCII, which is quick to see.
fn shown(text: &str) -> Cow<'_, str> {
    let is_plain = (text.bytes()).fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~'));
    if is_plain {
        text.into()
    } else {
        printable(text).into()
    }
}
