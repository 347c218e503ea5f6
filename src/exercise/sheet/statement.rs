//! An exercise in words.

use crate::exercise::task::Start;
use crate::exercise::{ExerciseKind, Gloss, Task, tree};
use crate::logic::syntax::Style;

/// What a sheet says of all that its examples do not cover.
pub(super) const OTHER_WORDS: &str =
    "Lines may be numbered. Put any other words after //, or the answer has to be marked by hand.";

impl Task {
    /// Of a conversion, or of a question whose formula is not its answer.
    pub(crate) fn given(&self, style: Style) -> Option<String> {
        match &self.start {
            Start::Tree(formula) => Some(tree::print(formula, &self.formula, style)),
            Start::Question(question) if !self.kind.hides_formula() => {
                let print = |it| tree::print(it, &self.formula, style);
                let mut all = Vec::from_iter(question.formulas.iter().map(print));
                let last = all.pop()?;
                let between = match (self.kind, style == Style::Latex) {
                    (ExerciseKind::Entails, true) => r" \models ",
                    (ExerciseKind::Entails, false) => " ⊨ ",
                    (ExerciseKind::Equiv, true) => r" \quad\mbox{and}\quad ",
                    (ExerciseKind::Equiv, false) => "\u{2003}and\u{2003}",
                    _ => "",
                };
                Some(
                    [all.join(", ").as_str(), between, &last]
                        .concat()
                        .trim_start()
                        .into(),
                )
            }
            _ => None,
        }
    }

    /// What the atoms stand for, as a sheet prints it.
    pub(crate) fn glossary(&self) -> Vec<Gloss> {
        match &self.start {
            Start::Question(question) => question.glossary.iter().map(Gloss::printed).collect(),
            _ => Vec::new(),
        }
    }

    /// The grammar as a sheet prints it: two sentences that each lead up to examples.
    pub(super) fn grammar(&self) -> [(&'static str, Vec<&'static str>); 2] {
        let lead = match self.kind.is_question() {
            true => "Write your answer as in:",
            false => "Write a step on each line, as in:",
        };
        [
            (lead, self.notation()),
            ("You may also write:", self.other_notation()),
        ]
    }
}
