//! A branching rule and a course's conventions on the command line, for any command that takes them.

use std::path::{Path, PathBuf};

use crate::cli::exit::Failure;
use crate::cli::input::{read_text, source_name};
use crate::cli::options::Seed;
use crate::lab::trial::{Contender, Solver};
use crate::sat::Formula;
use crate::search::any_rule::AnyRule;
use crate::search::branching::{FittedRule, Rule};
use crate::search::conventions::{AfterConflict, Conventions, Course, Pick};
use crate::search::local::TokenRule;
use crate::text::excerpt;

impl AnyRule {
    /// The built-in rule of this name, or else the rule in this file. `./jw` is a file.
    pub(crate) fn from_argument(argument: impl AsRef<Path>) -> Result<Self, Failure> {
        let mut known = Rule::BUILT_IN.each_ref().map(Rule::name).to_vec();
        known.extend(
            TokenRule::BUILT_IN
                .iter()
                .map(TokenRule::name)
                .filter(|&it| it != "random"),
        );
        Self::read(argument.as_ref(), &known, Ok)
    }

    /// `known` are the names that the command takes, and `accept` may refuse a rule for its game.
    fn read<R>(
        path: &Path,
        known: &[&str],
        accept: fn(Self) -> Result<R, String>,
    ) -> Result<R, Failure> {
        let name = path.to_string_lossy();
        if let Some(rule) = Self::named(&name) {
            return accept(rule).map_err(Failure::input);
        }
        if name != "-" && matches!(path.try_exists(), Ok(false)) {
            return Err(Failure::input(format!(
                "there is no rule or file {}: expected {} or a rule file",
                excerpt(&name),
                known.join(", ")
            )));
        }
        let (text, source) = (
            read_text(path, FittedRule::MAX_BYTES as u64)?,
            source_name(path),
        );
        let rule = Self::parse(&text).map_err(|error| Failure::parse(&source, &error))?;
        accept(rule).map_err(|why| Failure::input(format!("{source}: {why}")))
    }
}

impl Rule {
    /// As [`AnyRule::from_argument`], for DPLL and CDCL.
    pub(crate) fn from_argument(argument: impl AsRef<Path>) -> Result<Self, Failure> {
        let known = Self::BUILT_IN.each_ref().map(Self::name);
        AnyRule::read(argument.as_ref(), &known, AnyRule::classic)
    }
}

impl TokenRule {
    /// As [`AnyRule::from_argument`], for token search.
    pub(crate) fn from_argument(argument: impl AsRef<Path>) -> Result<Self, Failure> {
        let known = Self::BUILT_IN.each_ref().map(Self::name);
        AnyRule::read(argument.as_ref(), &known, AnyRule::one_token)
    }
}

impl Contender {
    /// As [`AnyRule::from_argument`], for a comparison under this solver.
    pub(crate) fn from_argument(argument: &str, solver: Solver) -> Result<Self, Failure> {
        let (path, known) = (Path::new(argument), solver.built_in());
        Ok(
            match (solver.named(argument).map_err(Failure::input)?, solver) {
                (Some(contender), _) => contender,
                (None, Solver::Local) => AnyRule::read(path, &known, AnyRule::one_token)?.into(),
                (None, _) => Self::Branching(AnyRule::read(path, &known, AnyRule::classic)?.into()),
            },
        )
    }
}

#[derive(clap::Args)]
pub(crate) struct CourseFlags {
    /// The branching rule: jw, moms, dlis, random, tuned, first, vsids, or a file from `lab fit`
    /// [default: jw; with --order or --phase, first]
    #[arg(long, value_name = "R|FILE")]
    rule: Option<PathBuf>,
    #[command(flatten)]
    course: Course,
}

impl CourseFlags {
    /// The value of `--rule`, which token search takes too.
    pub(crate) fn rule(&self) -> Option<&Path> {
        self.rule.as_deref()
    }

    /// One of the other flags that was given, if any.
    pub(crate) fn given(&self) -> Option<&'static str> {
        self.course.given()
    }

    fn built_in(&self) -> Option<Pick> {
        Pick::named(self.rule.as_ref()?.to_str()?)
    }

    /// Whether the steps may depend on the variables that are in no clause.
    pub(crate) fn needs_every_variable(&self) -> bool {
        self.course.given().is_some() || matches!(self.built_in(), Some(Pick::First | Pick::Vsids))
    }

    /// Those of CDCL if it `learns`, or else of DPLL.
    pub(crate) fn conventions(
        &self,
        formula: &Formula,
        learns: bool,
        seed: Seed,
    ) -> Result<Conventions, Failure> {
        let course = &self.course;
        let idle = match course.after_conflict {
            Some(AfterConflict::Backjump) => Some("--after-conflict backjump"),
            Some(AfterConflict::Restart) => Some("--after-conflict restart"),
            _ => course.learn.map(|_| "--learn"),
        };
        if let (Some(flag), false) = (idle, learns) {
            return Err(Failure::input(format!(
                "{flag} needs --solver cdcl: DPLL learns nothing"
            )));
        }
        let known: Vec<_> = Pick::built_in().map(|pick| pick.name()).collect();
        let pick = match (self.built_in(), &self.rule) {
            (None, Some(path)) => Some(AnyRule::read(path, &known, AnyRule::classic)?.into()),
            (pick, _) => pick,
        };
        let seed = match pick {
            Some(Pick::Best(Rule::Random)) => seed.or_fresh(),
            _ => 0,
        };
        (course.conventions(formula, learns, pick, seed)).map_err(Failure::input)
    }
}
