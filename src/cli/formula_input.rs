//! The formulas of a command: `FILE`, or `-e TEXT` in its place.

use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command, value_parser};

use super::exit::Failure;
use super::{input, memory, output};
use crate::ParseError;
use crate::sat::{self, Formula, Reading, dimacs, typed};
use crate::text::{counted, lines};

/// The longest formula, in bytes after decompression.
pub(crate) const MAX_FORMULA_BYTES: u64 = 1 << 30;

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
            .group(both.multiple(true))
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

/// The one formula of a command, and how to read it.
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
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum Notation {
    Dimacs,
    Formula,
}

impl FormulaSyntax {
    pub(crate) fn read(&self, input: &Input) -> Result<Formula, Failure> {
        self.parse(&input.name(), &input.text()?)
    }

    /// Reads the text of the input called `source`, and shows its warnings.
    pub(crate) fn parse(&self, source: &str, text: &str) -> Result<Formula, Failure> {
        memory::require(bytes_to_read(text), source, "reading it")?;
        let reading = refuse_by_name(source, text).and_then(|()| match self.format {
            None => sat::parse(text),
            Some(Notation::Dimacs) => dimacs::read(text),
            Some(Notation::Formula) => typed::read(text).map(Reading::from),
        });
        let reading = reading.map_err(|error| Failure::parse(source, &error))?;
        for warning in &reading.warnings {
            if self.strict {
                return Err(Failure::parse(source, warning));
            }
            output::warn(format!("{source}:{warning}"));
        }
        Ok(reading.formula)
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

/// About what a text's clauses take: four bytes for each word, and a little more.
fn bytes_to_read(text: &str) -> u64 {
    let later = &text.as_bytes()[text.len() / 2..];
    let sample = &later[..later.len().min(1 << 14)];
    let words = sample.split(u8::is_ascii_whitespace);
    let words = words.filter(|word| !word.is_empty()).count() as u64;
    5 * words * text.len() as u64 / sample.len().max(1) as u64
}
