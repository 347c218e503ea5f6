//! What a player is told of some rules, which must be what holds.
//!
//! A comment is only a claim. Whoever changes a shipped kind's rules tends to leave its comment as
//! it was, so such rules are compared with that kind's, and told by their own sentences.

use super::{Rules, Shipped};
use crate::ParseError;
use crate::logic::syntax::{self, Program, Statement, StatementKind, TermKind};
use crate::puzzle::{Clues, Rulebook};
use crate::sat::Budget;

/// The title of rules whose text gives none.
pub(super) const UNTITLED: &str = "Puzzle";

/// The title and the instructions in a first comment such as `# Sudoku: Fill the grid…`.
pub(super) fn preface(text: &str) -> (String, String) {
    const LONGEST_TITLE: usize = 30;

    let comments =
        crate::text::lines(text).map_while(|(_, line)| line.trim().strip_prefix(['#', '%']));
    let comment = comments.map(str::trim).collect::<Vec<_>>().join(" ");
    let titled = comment
        .split_once(": ")
        .filter(|(title, _)| title.chars().count() <= LONGEST_TITLE);
    let (title, about) = titled.unwrap_or((UNTITLED, ""));
    (title.into(), about.into())
}

/// Each `param` that is 0 or 1 and has a sentence as its comment, with that sentence, which holds
/// unless it is 0.
pub(super) fn switches_in(text: &str) -> Vec<(String, String)> {
    let switch = |(_, line): (usize, &str)| {
        let (code, said) = line.trim().strip_prefix("param ")?.split_once('#')?;
        let (name, value) = code.split_once('=')?;
        (["0", "1"].contains(&value.trim()) && said.ends_with('.'))
            .then(|| (name.trim().into(), said.trim().into()))
    };
    crate::text::lines(text).filter_map(switch).collect()
}

/// The shipped kind whose title or instructions some other rules have kept.
struct Model {
    title: String,
    about: String,
    program: Program,
}

impl Model {
    fn of(title: &str, about: &str) -> Option<Self> {
        let prefaces = Shipped::all().map(|it| (it.text, preface(it.text)));
        let titled = prefaces.clone().find(|it| it.1.0 == title);
        let (text, (title, about)) = titled.or_else(|| { prefaces }.find(|it| it.1.1 == about))?;
        let program = syntax::parse(text).expect("shipped rules parse");
        Some(Self {
            title,
            about,
            program,
        })
    }
}

/// A statement without its spaces. `None` if it does not decide what a solution is. Nor does a
/// `param`'s plain number count, since any puzzle may state another.
fn essence(program: &Program, statement: &Statement) -> Option<String> {
    match &statement.kind {
        _ if statement.is_lemma || statement.is_for_generating => None,
        StatementKind::Define(it) if it.is_param && matches!(it.value.kind, TermKind::Int(_)) => {
            Some(program.symbols[it.name].clone())
        }
        _ => Some(program.text[statement.span.range()].replace(char::is_whitespace, "")),
    }
}

fn essences(program: &Program) -> Vec<String> {
    let statements = program.statements.iter();
    statements.filter_map(|it| essence(program, it)).collect()
}

fn name_of<'p>(program: &'p Program, statement: &Statement) -> Option<&'p str> {
    match statement.kind {
        StatementKind::Require(name, _) => Some(&program.symbols[name?]),
        _ => None,
    }
}

/// The title of rules that are no copy of a shipped kind's: never that kind's own, if they differ.
pub(super) fn own_title(program: &Program, title: String, about: &str) -> String {
    match Model::of(&title, about) {
        Some(model) if model.title == title && essences(&model.program) != essences(program) => {
            title + " variant"
        }
        _ => title,
    }
}

/// A rule as it holds in one puzzle.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PuzzleSentence"))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Sentence {
    /// Its sentence for the first place where it applies, unless it has no name.
    text: Option<String>,
    /// Whether it says the like of other places.
    has_more: bool,
    /// How it is written, if it has no name, or the name of a shipped rule that says something else.
    source: Option<String>,
}

impl Rules {
    fn model(&self) -> Option<Model> {
        let title = preface(&self.program.text).0;
        (self.shipped.is_none()).then(|| Model::of(&title, &self.about))?
    }

    /// Whether they began as a shipped kind's, and are no copy of them.
    pub(super) fn has_model(&self) -> bool {
        self.model().is_some()
    }

    /// A text with the values of the `param`s in its braces. The last value of a name counts.
    fn filled(text: &str, params: &[(String, i64)]) -> String {
        (params.iter().rev()).fold(text.to_owned(), |text, (name, value)| {
            text.replace(&format!("{{{name}}}"), &value.to_string())
        })
    }

    /// The comment, as far as it is known to hold, and the positions of the rules that it leaves
    /// untold. A comment of the author's own is trusted, but need not be complete.
    fn comment(&self, params: &[(String, i64)]) -> (String, Vec<usize>) {
        let program = &*self.program;
        let model = self.model();
        let (own, theirs) = (
            essences(program),
            model.as_ref().map_or(vec![], |it| essences(&it.program)),
        );
        let is_extension = theirs.iter().all(|it| own.contains(it));
        let is_copied = model.is_some_and(|it| it.about == self.about);
        let is_told = |it: &Statement| {
            self.shipped.is_some()
                || is_copied
                    && is_extension
                    && essence(program, it).is_some_and(|it| theirs.contains(&it))
        };
        let untold = (program.statements.iter().enumerate())
            .filter(|(_, it)| it.is_rule() && !is_told(it))
            .map(|it| it.0);
        let mut comment = String::new();
        if (is_extension || !is_copied) && !self.about.is_empty() {
            comment = Self::filled(&self.about, params);
            for (name, said) in self.switches() {
                if params
                    .iter()
                    .rfind(|it| it.0 == name)
                    .is_some_and(|it| it.1 != 0)
                {
                    comment = format!("{comment} {said}");
                }
            }
        }
        (comment, untold.collect())
    }

    /// The instructions for some values of the `param`s, without a puzzle to take examples from.
    pub(super) fn instructions_with(&self, params: &[(String, i64)]) -> String {
        let (comment, untold) = self.comment(params);
        let is_own = || self.model().is_none_or(|it| it.about != self.about);
        if untold.is_empty() || !comment.is_empty() && is_own() {
            return comment;
        }
        let line = |&at: &usize| {
            let statement = &self.program.statements[at];
            let said = name_of(&self.program, statement).map_or_else(
                || self.program.text[statement.span.range()].to_owned(),
                |name| Self::filled(name, params).replace(['{', '}'], ""),
            );
            format!("• {said}")
        };
        let also = (!comment.is_empty()).then(|| comment + " Also:");
        Vec::from_iter(also.into_iter().chain(untold.iter().map(line))).join("\n")
    }

    /// The comment, as far as it holds, and the further rules that apply somewhere in a puzzle.
    pub(crate) fn told(
        &self,
        clues: &Clues,
        budget: &Budget,
    ) -> Result<(String, Vec<Sentence>), ParseError> {
        let (comment, untold) = self.comment(&self.params());
        if untold.is_empty() {
            return Ok((comment, Vec::new()));
        }
        let (program, theory) = (&*self.program, self.theory(clues, budget)?);
        let model = self.model().map(|it| it.program);
        let sentence = |at: usize| {
            let statement = &program.statements[at];
            let is_own = |it: &usize| {
                let instance = &theory.instances[*it];
                instance.statement as usize == at && !instance.is_implied
            };
            let mut said = (0..theory.instances.len())
                .filter(is_own)
                .map(|it| theory.sentence(it));
            let (first, name) = (said.next()?, name_of(program, statement));
            let plain = name.filter(|it| syntax::blanks(it).next().is_none());
            let is_misnamed = model.as_ref().is_some_and(|model| {
                (model.statements.iter()).any(|it| name_of(model, it) == name)
                    && essence(program, statement).is_some_and(|it| !essences(model).contains(&it))
            });
            Some(Sentence {
                has_more: name != plain && said.any(|it| it != first),
                text: name.map(|_| plain.map_or(first, Into::into)),
                source: (name.is_none() || is_misnamed)
                    .then(|| program.text[statement.span.range()].into()),
            })
        };
        Ok((comment, untold.into_iter().filter_map(sentence).collect()))
    }
}
