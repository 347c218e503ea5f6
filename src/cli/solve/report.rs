//! What `solve` prints: the SAT Competition's lines, or a line of JSON for each answer.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::dpll::Told;
use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::output;
use crate::sat::solver_output::{Report, Satisfiable};
use crate::sat::{Answer, Count, Formula, Model, Var};
use crate::text::printable;

pub(super) struct Reporter<'a> {
    pub(super) formula: &'a Formula,
    /// The variables that a model shows, or `None` for all that are no helpers.
    pub(super) shown: Option<Vec<Var>>,
    pub(super) json: bool,
    pub(super) told: Option<Told>,
}

#[derive(Serialize)]
struct Line<'a> {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<Values<'a>>,
    /// A number of any size.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    conflict: &'a [String],
    #[serde(flatten)]
    told: Option<&'a Told>,
}

/// Names with their values, in the order of the variables.
struct Values<'a>(&'a Reporter<'a>, &'a Model);

impl Serialize for Values<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(reporter, model) = self;
        let entry = |var| (reporter.formula.name(var), model.value(var));
        serializer.collect_map(reporter.vars().map(entry))
    }
}

impl Reporter<'_> {
    fn line(&self, exit: Exit) -> Line<'_> {
        Line {
            status: match exit {
                Exit::Satisfiable => "satisfiable",
                Exit::Unsatisfiable => "unsatisfiable",
                _ => "unknown",
            },
            model: None,
            count: None,
            conflict: &[],
            told: self.told.as_ref(),
        }
    }
}

/// The exit code of an answer stands even if nobody reads it.
impl Reporter<'_> {
    pub(super) fn satisfiable(&self, model: &Model) -> Outcome {
        self.check(model)?;
        output::verdict(|out| self.write_model(out, model))?;
        Ok(Exit::Satisfiable)
    }

    /// For an answer that has been given in another form.
    pub(super) fn silent(&self, answer: &Answer) -> Outcome {
        match answer {
            Answer::Satisfiable(model) => self.check(model).map(|()| Exit::Satisfiable),
            Answer::Unsatisfiable => Ok(Exit::Unsatisfiable),
            Answer::Unknown => Ok(Exit::Yes),
        }
    }

    /// With the sentences of the rules to blame, if they are known.
    pub(super) fn unsatisfiable(&self, conflict: &[String]) -> Outcome {
        output::verdict(|out| {
            if self.json {
                let line = self.line(Exit::Unsatisfiable);
                return output::write_json(out, &Line { conflict, ..line });
            }
            write!(out, "{}", Report(&Answer::Unsatisfiable))?;
            match conflict.len() {
                0 => {}
                1 => writeln!(out, "c This cannot hold:")?,
                many => writeln!(
                    out,
                    "c These {many} cannot hold together, though without any one of them they can:"
                )?,
            }
            let mut sentences = conflict.iter();
            sentences.try_for_each(|sentence| writeln!(out, "c   {}", printable(sentence)))
        })?;
        Ok(Exit::Unsatisfiable)
    }

    pub(super) fn unknown(&self) -> Outcome {
        output::verdict(|out| match self.json {
            true => output::write_json(out, &self.line(Exit::Yes)),
            false => write!(out, "{}", Report(&Answer::Unknown)),
        })?;
        Ok(Exit::Yes)
    }

    /// Prints one model of a list. This fails once nobody reads on.
    pub(super) fn model(&self, model: &Model) -> Result<(), Failure> {
        self.check(model)?;
        output::stream(|out| self.write_model(out, model))
    }

    pub(super) fn count(&self, count: &Count) -> Outcome {
        let exit = match count.to_u128() {
            Some(0) => Exit::Unsatisfiable,
            _ => Exit::Satisfiable,
        };
        output::verdict(|out| {
            if !self.json {
                return writeln!(out, "{count}");
            }
            let count = Some(RawValue::from_string(count.to_string())?);
            output::write_json(
                out,
                &Line {
                    count,
                    ..self.line(exit)
                },
            )
        })?;
        Ok(exit)
    }

    fn vars(&self) -> impl Iterator<Item = Var> + '_ {
        let atoms = match self.shown {
            Some(_) => 0,
            None => self.formula.num_atoms(),
        };
        let shown = self.shown.iter().flatten().copied();
        shown.chain(self.formula.vars().take(atoms))
    }

    fn check(&self, model: &Model) -> Result<(), Failure> {
        match self.formula.falsified_clause(model) {
            None => Ok(()),
            Some(index) => Err(Failure::no_answer(format!(
                "the solver returned a false model: it does not satisfy clause {}",
                index + 1
            ))),
        }
    }

    fn write_model(&self, out: &mut dyn Write, model: &Model) -> io::Result<()> {
        if self.json {
            let (model, line) = (Some(Values(self, model)), self.line(Exit::Satisfiable));
            return output::write_json(out, &Line { model, ..line });
        }
        let literals = || self.vars().map(|var| var.lit(model.value(var)));
        write!(out, "{}", Satisfiable(literals))?;
        // Whoever named their variables did not number them, so `v` lines alone tell them little.
        for var in self.vars() {
            if let Some(name) = self.formula.given_name(var) {
                writeln!(out, "c {name} = {}", model.value(var))?;
            }
        }
        Ok(())
    }
}
