//! A program's report: what its examination found, and how it was run.

use std::fmt;

use serde_json::{Value, json};

use super::grade::{Grade, Tests};
use crate::cli::confine::{Confinement, Denial};
use crate::text::printable;

/// What an examination makes of one program.
#[derive(Default)]
pub(crate) struct Findings {
    /// Whether it passed each test that is scored.
    pub(crate) passes: Vec<bool>,
    /// How it takes its input and gives its answer, where that had to be found.
    pub(crate) convention: Option<String>,
    /// What a table says of it.
    pub(crate) summary: String,
    /// Whether only a person can judge it. The summary then says why.
    pub(crate) is_for_review: bool,
    /// Whether its failures may be ours to read. They are told, but make no mark.
    pub(crate) may_be_right: bool,
    /// What the failures have in common, for a note beside the JSON.
    pub(crate) remark: Option<String>,
    pub(crate) ladder: Option<usize>,
    /// The lines of the report before the notes, and after them.
    pub(crate) head: Vec<String>,
    pub(crate) body: Vec<String>,
    /// An object for each test, with `source` and `passed`.
    pub(crate) json: Vec<Value>,
}

impl Tests {
    /// `3 of 13 puzzles passed`.
    pub(crate) fn score(&self, passes: &[bool]) -> String {
        let score = passes.iter().filter(|&&passed| passed).count();
        format!("{score} of {} {} passed", passes.len(), self.noun)
    }
}

pub(super) struct ProgramReport<'a> {
    pub(super) tests: &'a Tests,
    pub(super) findings: Findings,
    pub(super) is_partly_linked: bool,
    pub(super) confinement: &'a Confinement,
    /// What confinement kept from a program that failed.
    pub(super) denial: Option<Denial>,
    /// Which of several files was run, and why.
    pub(super) choice: Option<String>,
}

impl Findings {
    pub(super) fn passed(&self) -> bool {
        !self.is_for_review && !self.passes.contains(&false)
    }

    pub(super) fn has_credit(&self) -> bool {
        self.passes.contains(&true)
    }
}

impl ProgramReport<'_> {
    /// What a reader should know of how the program was run.
    pub(super) fn notes(&self) -> Vec<String> {
        let unconfined = self.confinement.why_off().map(|why| {
            format!("the program ran unconfined, with your own rights and no limit on memory, since {why}")
        });
        let linked = "the folder is large, so each run has links to some of it in place of a copy";
        let linked = self.is_partly_linked.then(|| match unconfined {
            Some(_) => format!("{linked}, and can change the originals"),
            None => format!("{linked}, and can only read those"),
        });
        // A denial may leave no trace. But a program that has passed a test has what it needs.
        let denial = match &self.denial {
            None if unconfined.is_none() && !self.findings.has_credit() => Some(
                "it ran confined, with no network; if it needs files from outside its folder, name them with --allow".into(),
            ),
            denial => denial.as_ref().map(Denial::to_string),
        };
        [unconfined, linked, self.choice.clone(), denial]
            .into_iter()
            .flatten()
            .collect()
    }

    /// A line for each test.
    pub(super) fn json(&self) -> Vec<Value> {
        let mut lines = self.findings.json.clone();
        for line in &mut lines {
            line["confined"] = json!(self.confinement.why_off().is_none());
            if let Some(convention) = &self.findings.convention {
                line["convention"] = json!(convention);
            }
            if let Some(denial) = self.denial.as_ref().filter(|_| line["passed"] == false) {
                line["denial"] = json!(denial.to_string());
            }
        }
        lines
    }

    pub(super) fn grade(&self) -> Grade {
        let findings = &self.findings;
        let denial = self.denial.as_ref().map(Denial::to_string);
        let summary = denial.unwrap_or_else(|| findings.summary.clone());
        let parts = [summary].into_iter().chain(self.choice.clone());
        let mut json = json!({ "convention": findings.convention, "notes": self.notes() });
        json[self.tests.noun] = self.json().into();
        Grade {
            passed: findings.passed(),
            result: match self.denial {
                _ if findings.is_for_review || findings.may_be_right => "review",
                _ if findings.passed() => "pass",
                // The memory limit is a condition of the exercise, like the time limit.
                None | Some(Denial::Memory(_)) => "fail",
                Some(_) => "review",
            },
            passes: findings.passes.clone(),
            remark: Vec::from_iter(parts.filter(|it| !it.is_empty())).join("; "),
            convention: findings.convention.clone(),
            ladder: findings.ladder,
            report: self.to_string(),
            json,
        }
    }
}

impl fmt::Display for ProgramReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Findings { head, body, .. } = &self.findings;
        let notes = Vec::from_iter(self.notes().iter().map(|note| format!("note: {note}")));
        let mut lines = head.iter().chain(&notes).chain(body);
        lines.try_for_each(|line| writeln!(f, "{}", printable(line.trim_end())))
    }
}
