//! Sheets and their keys on paper. Each is laid out once as blocks, for HTML and for LaTeX.

mod block;
mod conventions;
mod html;
mod key;
mod latex;
mod question;
mod statement;

use super::stored::Sheet;
use super::{ExerciseKind, Task, Unfit};
use crate::figures::Label;
use crate::logic::spelling::Spelling;
use crate::logic::syntax::Style;
use crate::sat::{Budget, OutOfBudget};
use crate::search::words::Words;
use crate::text::printable;
use block::Block;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SheetFormat"))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Format {
    /// To be filled in and marked.
    Text,
    Html,
    Latex,
}

/// A document with each sheet, or its key, on pages of its own. It is made a sheet at a time, since
/// a large class's keys would not fit in memory.
#[derive(Clone, Copy)]
pub(crate) struct Document {
    pub(crate) format: Format,
    pub(crate) is_key: bool,
}

impl Document {
    fn title(self, sheet: &Sheet) -> String {
        printable(&sheet.title) + if self.is_key { ": key" } else { "" }
    }

    /// The part for one of the sheets. All the parts in order are the document.
    pub(crate) fn part(
        self,
        sheets: &[Sheet],
        index: usize,
        budget: &Budget,
    ) -> Result<Result<String, Unfit>, OutOfBudget> {
        let (sheet, is_key) = (&sheets[index], self.is_key);
        let title = self.title(sheet);
        let student = printable(sheet.student.as_deref().unwrap_or_default());
        let gap = if index == 0 { "" } else { "\n" };
        let mut text = format!("{gap}// {title}\nName: {student}")
            .trim_end()
            .to_owned()
            + "\n";
        let student = (!is_key || !student.is_empty()).then(|| Label::text(student));
        let mut blocks = vec![Block::Head(Label::text(&title), student)];
        for (number, exercise) in (1..).zip(&sheet.exercises) {
            budget.check()?;
            let task = match exercise.open() {
                Ok(task) => task,
                Err(unfit) => return Ok(Err(unfit)),
            };
            let heading = format!("Exercise {number}: {}", task.kind.title());
            let words = exercise
                .text
                .as_deref()
                .unwrap_or_default()
                .replace('\t', " ");
            let words = Vec::from_iter(words.lines().map(str::trim).filter(|it| !it.is_empty()));
            match self.format {
                Format::Text => {
                    text += &format!("\n{heading}\n{}\n", as_text(&task, &words, is_key))
                }
                _ => blocks.extend(lay_out(&heading, &task, &words, is_key)),
            }
        }
        let (body, [start, end]) = match self.format {
            Format::Text => (text, Default::default()),
            Format::Html => (html::write(&blocks), html::frame(&title)),
            Format::Latex => (latex::write(&blocks), latex::frame()),
        };
        let start = if index == 0 { &start } else { "" };
        let end = if index + 1 == sheets.len() { &end } else { "" };
        Ok(Ok([start, &body, end].concat()))
    }
}

/// A whole [`Document`].
pub(crate) fn document(
    sheets: &[Sheet],
    is_key: bool,
    format: Format,
    budget: &Budget,
) -> Result<Result<String, Unfit>, OutOfBudget> {
    let part = |index| Document { format, is_key }.part(sheets, index, budget);
    (0..sheets.len()).map(part).collect()
}

/// `words` are the lines of the teacher's text.
fn lay_out(heading: &str, task: &Task, words: &[&str], is_key: bool) -> Vec<Block> {
    let conventions: Vec<_> = task
        .conventions(Words::Logic)
        .into_iter()
        .map(Label::text)
        .collect();
    let room = match task.kind {
        _ if is_key => 0,
        ExerciseKind::Table => 0,
        ExerciseKind::Encode => room(usize::MAX),
        kind if kind.is_question() => room(1),
        _ => room(task.key().len()),
    };
    let height = 50 + 2 * task.formula.num_clauses() + 7 * conventions.len() + room;
    let mut blocks = vec![
        Block::Heading(Label::text(heading), height.min(210)),
        Block::Text(Label::text(task.instruction())),
    ];
    blocks.extend(words.iter().map(|it| Block::Quote(Label::text(it))));
    blocks.push(
        match (
            task.given(Style::Unicode).zip(task.given(Style::Latex)),
            task.atoms_sentence(),
        ) {
            (Some((plain, latex)), _) => Block::Formula(Label::math(&plain, &latex)),
            (_, Some(atoms)) => Block::Text(Label::text(atoms)),
            _ => {
                let clauses = task.formula.clauses();
                Block::Clauses(clauses.map(|it| Label::clause(&task.formula, it)).collect())
            }
        },
    );
    let glossary = Vec::from_iter(glossary(task).map(Label::text));
    blocks.extend((!glossary.is_empty()).then_some(Block::List(glossary)));
    blocks.extend((!conventions.is_empty()).then_some(Block::List(conventions)));
    match is_key {
        true => blocks.extend(key::worked(task)),
        false => {
            blocks.extend(question::blank_table(task));
            blocks.extend(
                task.grammar()
                    .map(|(lead, steps)| Block::Notation(lead, steps)),
            );
            blocks.extend([
                Block::Note(Label::text(statement::OTHER_WORDS)),
                Block::Room(room),
            ]);
        }
    }
    blocks
}

fn glossary(task: &Task) -> impl Iterator<Item = String> {
    (task.glossary().into_iter()).map(|it| format!("{}: {}", it.name, it.means))
}

/// All but a key's steps and a table's rows is a comment, so `exercise mark` reads it.
fn as_text(task: &Task, words: &[&str], is_key: bool) -> String {
    let spelling = Spelling::new(&task.formula, Style::Unicode);
    let clauses = (1..).zip(task.formula.clauses());
    let clauses = clauses.map(|(number, it)| format!("{number:>2}. {}", spelling.clause(it)));
    let given = (words.iter().map(|&it| it.into()))
        .chain(task.given(Style::Unicode))
        .chain(task.atoms_sentence())
        .chain(glossary(task))
        .chain(clauses);
    let mut lines = vec![format!("// {}", task.instruction())];
    lines.extend(given.map(|line| format!("//   {line}")));
    lines.extend(
        task.conventions(Words::Logic)
            .iter()
            .map(|line| format!("// {line}")),
    );
    match is_key {
        true => {
            lines.extend(
                question::working(task)
                    .iter()
                    .map(|line| format!("// {line}")),
            );
            lines.extend(task.key());
        }
        false => {
            lines.extend(
                task.grammar()
                    .map(|(lead, steps)| format!("// {lead} {}", steps.join("; "))),
            );
            lines.push(format!("// {}", statement::OTHER_WORDS));
            lines.extend(question::blank_rows(task));
        }
    }
    Vec::from_iter(lines.iter().map(|line| printable(line))).join("\n")
}

/// In millimetres. It comes in a few sizes, so that it does not give the answer's length away.
fn room(lines: usize) -> usize {
    lines.div_ceil(8).min(3) * 40
}
