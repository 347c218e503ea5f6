//! The formulas of a command: `FILE`, or `-e TEXT` in its place.

use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command, value_parser};

use super::exit::Failure;
use super::options::Params;
use super::{input, memory, output};
use crate::ParseError;
use crate::logic::expand::InputFile;
use crate::logic::syntax::Context;
use crate::logic::{self, Method, ProblemError, Settings, Theory, Typed};
use crate::sat::{Budget, Formula, dimacs};
use crate::text::{counted, lines};

use crate::logic::{MAX_FORMULA_BYTES, Written};

/// Where one formula comes from.
#[derive(Clone, Debug)]
pub(crate) enum Input {
    File(PathBuf),
    Typed { name: String, text: String },
}

impl Input {
    /// What messages call it.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::File(path) => input::source_name(path),
            Self::Typed { name, .. } => name.clone(),
        }
    }

    pub(crate) fn text(&self) -> Result<String, Failure> {
        match self {
            Self::File(path) => input::read_text(path, MAX_FORMULA_BYTES),
            Self::Typed { text, .. } => Ok(text.clone()),
        }
    }

    pub(crate) fn is_stdin(&self) -> bool {
        matches!(self, Self::File(path) if path == Path::new("-"))
    }
}

/// From `MIN` to `MAX` formulas, in the order of the command line. Flatten it into a command's
/// `Args`, where a flag can conflict with the group `inputs`.
#[derive(Debug)]
pub(crate) struct Inputs<const MIN: usize, const MAX: usize>(pub(crate) Vec<Input>);

pub(crate) type AnyInputs = Inputs<0, { usize::MAX }>;

/// For `mut_arg("files", …)` of a command whose `FILE` needs other words.
pub(crate) fn described(help: &'static str) -> impl FnOnce(Arg) -> Arg {
    move |files| files.help(help)
}

impl<const MIN: usize, const MAX: usize> clap::Args for Inputs<MIN, MAX> {
    fn augment_args(command: Command) -> Command {
        let files = Arg::new("files")
            .value_name("FILE")
            .value_parser(value_parser!(PathBuf))
            .action(if MAX > 1 {
                ArgAction::Append
            } else {
                ArgAction::Set
            })
            .help("A typed formula or a DIMACS file (also .gz, .xz, .bz2); - for standard input");
        let expression = Arg::new("expression")
            .short('e')
            .long("expression")
            .value_name("TEXT")
            .allow_hyphen_values(true)
            .action(ArgAction::Append)
            .help("A formula, in place of a FILE");
        let both = ArgGroup::new("inputs").args(["files", "expression"]);
        command
            .arg(files)
            .arg(expression)
            .group(both.multiple(true).required(MIN > 0))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const MIN: usize, const MAX: usize> clap::FromArgMatches for Inputs<MIN, MAX> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let places = |id| matches.indices_of(id).into_iter().flatten();
        let files = matches.get_many::<PathBuf>("files").into_iter().flatten();
        let texts = matches.get_many::<String>("expression");
        let texts: Vec<_> = texts.into_iter().flatten().collect();
        let typed = (1..).zip(&texts).map(|(number, &text)| Input::Typed {
            name: match texts.len() {
                1 => "<text>".into(),
                _ => format!("<text {number}>"),
            },
            text: text.clone(),
        });
        let files = places("files").zip(files.cloned().map(Input::File));
        let mut inputs: Vec<_> = files.chain(places("expression").zip(typed)).collect();
        inputs.sort_by_key(|&(place, _)| place);
        if !(MIN..=MAX).contains(&inputs.len()) {
            let message = format!(
                "expected {}, as FILE or -e TEXT, but found {}",
                counted(inputs.len().clamp(MIN, MAX), "formula", "formulas"),
                inputs.len()
            );
            return Err(clap::Error::raw(ErrorKind::WrongNumberOfValues, message));
        }
        Ok(Self(inputs.into_iter().map(|(_, input)| input).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|inputs| *self = inputs)
    }
}

// The one formula of a command, and how to read it. A doc comment would become the command's summary.
#[derive(clap::Args, Debug)]
pub(crate) struct FormulaFile {
    #[command(flatten)]
    inputs: Inputs<1, 1>,
    #[command(flatten)]
    pub(crate) syntax: FormulaSyntax,
}

impl FormulaFile {
    pub(crate) fn input(&self) -> &Input {
        &self.inputs.0[0]
    }
}

#[derive(clap::Args, Clone, Debug, Default)]
pub(crate) struct FormulaSyntax {
    /// The notation of the input [default: recognised from the content]
    #[arg(long, value_enum)]
    format: Option<Notation>,
    /// Treat what is amiss in DIMACS, such as a wrong count or a missing header, as an error
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    pub(crate) params: Params,
    /// The graph for rules with an `input` line: DIMACS .col, or a list of edges
    #[arg(long = "input", value_name = "GRAPH")]
    pub(crate) graphs: Vec<PathBuf>,
    /// For expansion and conversion.
    #[arg(skip = memory::budget())]
    budget: Budget,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum Notation {
    Dimacs,
    Formula,
}

/// A caller that knows the input's name puts that before an error in its text.
impl From<ProblemError> for Failure {
    fn from(error: ProblemError) -> Self {
        match error {
            ProblemError::Text(error) => Self::input(error),
            ProblemError::Projection(why) => Self::input(format!("--{why}")),
            ProblemError::OutOfBudget(spent) => spent.into(),
            ProblemError::FalseModel(_) => Self::no_answer(error),
        }
    }
}

impl FormulaSyntax {
    /// One of these flags that was given, if any.
    pub(crate) fn given(&self) -> Option<&'static str> {
        (self.format.map(|_| "--format"))
            .or(self.strict.then_some("--strict"))
            .or(self.params.values.first().map(|_| "--param"))
            .or(self.graphs.first().map(|_| "--input"))
    }

    /// The same, under a command's time limit.
    pub(crate) fn within(&self, budget: &Budget) -> Self {
        Self {
            budget: budget.clone(),
            ..self.clone()
        }
    }

    pub(crate) fn read(&self, input: &Input) -> Result<Formula, Failure> {
        self.parse(&input.name(), &input.text()?)
    }

    /// The clauses of the text of the input called `source`.
    pub(crate) fn parse(&self, source: &str, text: &str) -> Result<Formula, Failure> {
        let clauses = self.written(source, text)?.into_clauses(Method::Auto);
        Ok(clauses
            .map_err(|error| Failure::parse(source, &error))?
            .formula)
    }

    /// What each input says, where none may be a sequent.
    pub(crate) fn theories(&self, inputs: &[Input]) -> Result<Vec<Theory>, Failure> {
        let formula = |(typed, input): (Typed, &Input)| {
            typed
                .formula()
                .map_err(|error| Failure::parse(&input.name(), &error))
        };
        self.texts(inputs, false)?
            .into_iter()
            .zip(inputs)
            .map(formula)
            .collect()
    }

    /// What each input says. A `--param` goes to those that have it, and at least one must. Atoms of
    /// one name are one, so each input is read among the atoms of the others.
    pub(crate) fn texts(
        &self,
        inputs: &[Input],
        expects_sequent: bool,
    ) -> Result<Vec<Typed>, Failure> {
        if inputs.iter().filter(|input| input.is_stdin()).count() > 1 {
            return Err(Failure::input(
                "only one formula can come from standard input",
            ));
        }
        let texts: Vec<_> = inputs.iter().map(Input::text).collect::<Result<_, _>>()?;
        let has = |text: &str, name: &str| {
            logic::syntax::parse(text).is_ok_and(|program| program.params().any(|it| it == name))
        };
        let takes_input = |text: &str| {
            !self.graphs.is_empty() && logic::syntax::parse(text).is_ok_and(|it| it.takes_input())
        };
        let [declared, beside] = logic::shared_atoms(&texts);
        let context = Context {
            declared: &declared,
            beside: &beside,
            expects_sequent,
        };
        let typed = |(input, text): (&Input, &String)| {
            let mut syntax = self.clone();
            let is_anothers = |name: &str| !has(text, name) && texts.iter().any(|it| has(it, name));
            syntax.params.values.retain(|(name, _)| !is_anothers(name));
            if !takes_input(text) && texts.iter().any(|it| takes_input(it)) {
                syntax.graphs.clear();
            }
            Ok(syntax
                .written_in(context, &input.name(), text)?
                .into_typed())
        };
        inputs.iter().zip(&texts).map(typed).collect()
    }

    /// Reads the text of the input called `source`, and shows its warnings and notes.
    pub(crate) fn written(&self, source: &str, text: &str) -> Result<Written, Failure> {
        let written = self.written_in(Context::default(), source, text)?.formula();
        written.map_err(|error| Failure::parse(source, &error))
    }

    fn written_in(
        &self,
        context: Context,
        source: &str,
        text: &str,
    ) -> Result<Written<Typed>, Failure> {
        let failed = |error| Failure::parse(source, &error);
        refuse_by_name(source, text).map_err(failed)?;
        let is_dimacs = match self.format {
            None => logic::is_dimacs(text),
            Some(notation) => matches!(notation, Notation::Dimacs),
        };
        memory::require(bytes_to_read(text, is_dimacs), source, "reading it")?;
        let graph = match &self.graphs[..] {
            [] => None,
            [_] if is_dimacs => {
                return Err(failed(ParseError::new(1, 1, "DIMACS takes no `--input`")));
            }
            [path] => Some((
                input::source_name(path),
                input::read_text(path, MAX_FORMULA_BYTES)?,
            )),
            _ => return Err(Failure::input("rules take one `--input`")),
        };
        let settings = Settings {
            params: &self.params.values,
            input: graph.as_ref().map(|(name, text)| InputFile { name, text }),
            budget: Some(&self.budget),
            ..Settings::default()
        };
        let written = Written::read_as(is_dimacs, text, context, &settings).map_err(failed)?;
        match &written {
            Written::Typed(typed) => {
                for note in &typed.theory().notes {
                    output::note(format!("{source}:{note}"));
                }
            }
            Written::Dimacs(file) => {
                for warning in &file.reading.warnings {
                    if self.strict {
                        return Err(Failure::parse(source, warning));
                    }
                    output::warn(format!("{source}:{warning}"));
                }
            }
        }
        Ok(written)
    }
}

/// MaxSAT with soft clauses alone has no header, and only the file's name tells it from DIMACS for sure.
fn refuse_by_name(source: &str, text: &str) -> Result<(), ParseError> {
    let extensions = source
        .rsplit(['/', '\\'])
        .next()
        .unwrap_or(source)
        .split('.');
    let is_wcnf = extensions.skip(1).any(|it| it.eq_ignore_ascii_case("wcnf"));
    if is_wcnf && !lines(text).any(|(_, line)| line.trim_start().starts_with(['p', 'P'])) {
        let message = format!("by its name, {}", dimacs::NO_MAXSAT);
        return Err(ParseError::new(1, 1, message));
    }
    Ok(())
}

/// Fails unless there is memory to read a formula in whichever notation it has.
pub(crate) fn require_room_to_read(source: &str, text: &str) -> Result<(), Failure> {
    memory::require(
        bytes_to_read(text, logic::is_dimacs(text)),
        source,
        "reading it",
    )
}

/// About what reading a text takes, by measurement: so much for each of its words, which are counted
/// in a sample. What rules expand to, their size does not show.
fn bytes_to_read(text: &str, is_dimacs: bool) -> u64 {
    let later = &text.as_bytes()[text.len() / 2..];
    let sample = &later[..later.len().min(1 << 14)];
    let words =
        sample.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric() && *byte != b'_');
    let words = words.filter(|word| !word.is_empty()).count() as u64;
    let per_word = if is_dimacs { 5 } else { 110 };
    per_word * words * text.len() as u64 / sample.len().max(1) as u64
}
