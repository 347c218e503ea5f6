//! `--cnf`: the audit of one formula, or of each in a class.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::{Map, Value, json};

use super::class::Class;
use super::grade::{Grade, Tests};
use super::scratch::is_inside;
use crate::cli::class::hand_ins::Work;
use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::formula_input::require_room_to_read;
use crate::cli::input::{read_text, source_name};
use crate::cli::options::{TimeLimit, budget_for};
use crate::cli::{memory, output};
use crate::logic::audit::{
    AuditError, Broken, Compare, Options, Report, Scheme, Specification, Stated, Submission, Terms,
};
use crate::logic::{Limits, MAX_FORMULA_BYTES};
use crate::sat::{Budget, Lit, MAX_VARS, Model};
use crate::text::printable;

/// In a class, so that one hard formula does not hold up the table.
const TIME_FOR_EACH: Duration = Duration::from_secs(60);

/// For one formula among many.
pub(super) fn budget_for_one(limit: TimeLimit) -> Budget {
    budget_for(limit.time_limit.or(Some(TIME_FOR_EACH)))
}

const MAX_MAP_BYTES: u64 = 64 << 20;

#[derive(clap::Args)]
#[group(multiple = true)]
#[command(next_help_heading = "A formula's variables")]
pub(crate) struct Variables {
    /// What it means that an atom's variable is true
    #[arg(long, value_enum, value_name = "MEANING")]
    true_means: Option<TrueMeans>,
    /// The atoms are the variables K+1, K+2, … in order; a grid's go row by row [default: by the
    /// names in `c var` comments, or else 0]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(..MAX_VARS as i64))]
    offset: Option<u32>,
    /// A file that gives each atom's variable: in order, or as lines `NAME VARIABLE`, or in a grid
    /// `ROW COLUMN [VALUE] VARIABLE`
    #[arg(long, value_name = "F", conflicts_with = "offset")]
    map: Option<PathBuf>,
    /// The order of the atoms' variables: `columns` swaps the first two indices, `values` goes by the
    /// last one first, `decimal` is 111 to 999, and `from-one` is n × row + column with both from 1
    /// [default: any of these under which the formula is right]
    #[arg(long, value_name = "ORDER", conflicts_with = "map", value_parser = scheme())]
    numbering: Option<Scheme>,
    /// What the formula must share with the reference. One that breaks symmetry, or leaves out "at
    /// most one", keeps only its satisfiability [default: models]
    #[arg(long, value_enum, value_name = "WHAT")]
    compare: Option<Compared>,
}

fn scheme() -> impl TypedValueParser<Value = Scheme> {
    let named = |name: String| Scheme::ALL.into_iter().find(|it| it.name() == name);
    let names = PossibleValuesParser::new(Scheme::ALL.map(Scheme::name));
    names.map(move |name| named(name).expect("clap admits only these names"))
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Compared {
    Models,
    Satisfiability,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum TrueMeans {
    Shaded,
    White,
    True,
    False,
}

impl Variables {
    pub(crate) fn refuse_stdin_twice(&self, cnf: &Path, is_taken: bool) -> Result<(), Failure> {
        let is_stdin = |path: &&Path| *path == Path::new("-");
        match [cnf]
            .into_iter()
            .chain(self.map.as_deref())
            .filter(is_stdin)
            .count()
            + usize::from(is_taken)
        {
            0 | 1 => Ok(()),
            _ => Err(Failure::input(
                "only one of the files can be standard input",
            )),
        }
    }

    /// The text of `--map`.
    pub(super) fn read_map(&self) -> Result<Option<String>, Failure> {
        let read = |path| read_text(path, MAX_MAP_BYTES);
        self.map.as_deref().map(read).transpose()
    }

    pub(super) fn options<'a>(&self, map: Option<&'a str>) -> Options<'a> {
        Options {
            offset: self.offset.map(|offset| offset as usize),
            map,
            scheme: self.numbering,
            negated: matches!(self.true_means, Some(TrueMeans::White | TrueMeans::False)),
            compare: match self.compare {
                Some(Compared::Satisfiability) => Compare::Satisfiability,
                Some(Compared::Models) | None => Compare::Models,
            },
        }
    }

    pub(super) fn failure(&self, error: AuditError) -> Failure {
        match error {
            AuditError::InMap(error) => Failure::parse(
                &source_name(self.map.as_deref().unwrap_or(Path::new(""))),
                &error,
            ),
            AuditError::Refused(why) => Failure::input(why),
            AuditError::OutOfBudget(spent) => spent.into(),
        }
    }
}

/// A reference whose models the command can write in JSON.
pub(crate) trait JsonFields {
    fn specification(&self) -> &impl Specification;

    /// An object with a model, and with what it breaks if it is none of the reference's.
    fn fields(&self, model: &Model, broken: Option<&[Broken]>) -> Value;
}

impl JsonFields for Stated {
    fn specification(&self) -> &impl Specification {
        self
    }

    fn fields(&self, model: &Model, broken: Option<&[Broken]>) -> Value {
        let value = |lit: Lit| (self.name(lit.var()), Value::from(lit.is_positive()));
        let mut fields = json!({ "model": model.literals().map(value).collect::<Map<_, _>>() });
        if let Some(broken) = broken {
            fields["violations"] = json!(broken);
        }
        fields
    }
}

pub(crate) struct FormulaAudit<'a, R> {
    pub(crate) reference: &'a R,
    pub(crate) variables: &'a Variables,
    pub(crate) time_limit: TimeLimit,
}

impl<R: JsonFields + Sync> FormulaAudit<'_, R> {
    /// `title` is what a class's page calls the reference.
    pub(crate) fn run(&self, title: &str, cnf: &Path, class: &Class, json: bool) -> Outcome {
        let (map, tests) = (self.variables.read_map()?, &Tests::default());
        let options = self.variables.options(map.as_deref());
        let checked = self.reference.specification().check(options);
        checked.map_err(|error| self.variables.failure(error))?;
        if class.is_given() {
            if !is_inside(cnf) || cnf == Path::new("-") {
                return Err(Failure::input(format!(
                    "with --class, --cnf is a file's name within each submission, and {} is not: give a name such as formula.cnf",
                    cnf.display()
                )));
            }
            return class.mark(title, tests, Work::Answers, &[], json, |submission| {
                let (file, mut warnings) = (submission.file(cnf)?, String::new());
                let warn = |it: String| warnings += &format!("warning: {}\n", printable(&it));
                let text = file.text(MAX_FORMULA_BYTES)?;
                let budget = budget_for_one(self.time_limit);
                let report = self.audit(&text, &file.source, options, &budget, warn)?;
                Ok(self.grade(&report, &warnings))
            });
        }
        let single = class.single(cnf)?;
        let (text, source) = (read_text(cnf, MAX_FORMULA_BYTES), source_name(cnf));
        let budget = self.time_limit.start();
        let report =
            text.and_then(|text| self.audit(&text, &source, options, &budget, output::warn));
        let grade = report.as_ref().map(|it| self.grade(it, ""));
        single.write(grade.map_err(Failure::clone), tests)?;
        let report = report?;
        output::verdict(|out| match json {
            true => output::write_json(out, &self.json(&report)),
            false => write!(out, "{report}"),
        })?;
        Ok(if report.passed() { Exit::Yes } else { Exit::No })
    }

    pub(super) fn audit(
        &self,
        text: &str,
        source: &str,
        options: Options,
        budget: &Budget,
        mut warn: impl FnMut(String),
    ) -> Result<Report, Failure> {
        let specification = self.reference.specification();
        require_room_to_read(source, text)?;
        let submission = Submission::read(text, Limits::FULL, budget)
            .map_err(|error| Failure::parse(source, &error))?;
        for warning in &submission.warnings {
            warn(format!("{source}:{warning}"));
        }
        let bytes = submission.bytes_to_audit(specification.count());
        memory::require(bytes, source, "auditing it")?;
        let report = specification.audit(&submission, options, budget);
        let report = report.map_err(|error| self.variables.failure(error))?;
        if let Some(doubt) = &report.doubt {
            warn(format!("{source} {doubt}"));
        }
        Ok(report)
    }

    pub(super) fn json(&self, report: &Report) -> Value {
        let too_weak = (report.too_weak.as_ref())
            .map(|weak| self.reference.fields(&weak.model, Some(&weak.reasons)));
        let too_strong = report.too_strong.as_ref().map(|strong| {
            let mut fields = self.reference.fields(&strong.model, None);
            fields["clauses"] = json!(strong.reasons);
            fields
        });
        let mut json = json!({
            "passed": report.passed(),
            "too_weak": too_weak,
            "too_strong": too_strong,
            "notes": report.notes,
        });
        if let Some(scheme) = report.scheme {
            json["numbering"] = scheme.name().into();
        }
        json
    }

    fn grade(&self, report: &Report, warnings: &str) -> Grade {
        Grade {
            passed: report.passed(),
            result: report.verdict(),
            remark: report.summary(),
            report: format!("{warnings}{report}"),
            json: self.json(report),
            ..Grade::default()
        }
    }
}
