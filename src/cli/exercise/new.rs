//! `exercise new`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::folder::{Content, Folder, Printer};
use crate::cli::board_input::{LOCAL_PAGE, address};
use crate::cli::class::roster::{Names, sheet_names};
use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::formula_input::{FormulaSyntax, Input, Inputs, described};
use crate::cli::options::{Seed, TimeLimit};
use crate::cli::{output, owned};
use crate::exercise::generate::{Refusal, Wishes, deal};
use crate::exercise::sheet::{Document, Format};
use crate::exercise::stored::{DEFAULT_TITLE, Handout, MAX_EXERCISES, Sheet};
use crate::exercise::{Exercise, ExerciseKind, Gloss, Order};
use crate::sat::Budget;
use crate::search::conventions::Course;
use crate::text::counted;

const EXAMPLES: &str = "\
Examples:
  tokensat exercise new cdcl --wish 'two conflicts, one backjump over a level' -o week5
  tokensat exercise new resolution -e '{p, q} {-p, q} {p, -q} {-p, -q}' -o week5 --add
  tokensat exercise new dpll --phase false --pure --names class.csv -o exam
  tokensat exercise new tseitin -e '(p -> q) | !(q & r)' --key
  tokensat exercise new entails --count 4 -o week2
  tokensat exercise new formalise -e '!g -> s' --text 'The ferry sails unless there is fog.' \\
      --atom 's: the ferry sails' --atom 'g: there is fog' -o week2 --add";

/// Make exercises, with their sheets, worked keys and links
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("files", described(
    "Your formulas, an exercise for each, or for each two of `equiv` [default: a generated one]"
)), mut_arg("names", described(
    "Give a variant of equal difficulty to each student: a name on each line, or a class's CSV"
)))]
pub(crate) struct Args {
    /// What the student does
    kind: ExerciseKind,
    #[command(flatten)]
    inputs: Inputs<0, MAX_EXERCISES>,
    /// What a generated exercise has, as in '5 variables, at least 2 conflicts, unsatisfiable'
    #[arg(long, value_name = "WISHES", conflicts_with = "inputs")]
    wish: Vec<String>,
    /// Generate this many
    #[arg(long, value_name = "N", conflicts_with = "inputs", default_value_t = 1,
          value_parser = clap::value_parser!(u8).range(1..=MAX_EXERCISES as i64))]
    count: u8,
    /// Your own words for the exercise: one text for all, or one for each
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    text: Vec<String>,
    /// What an atom of a question stands for, as in 'r: it rains' or 'q(r,c): a queen is in row {r}, column {c}'
    #[arg(long = "atom", value_name = "NAME: WORDS", value_parser = Gloss::read, requires = "inputs")]
    atoms: Vec<Gloss>,
    #[command(flatten)]
    names: Names,
    /// The sheet's title [default: Exercises]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// A folder for the sheets, keys and links in every format, or one .html, .tex, .txt or .json file
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Add to the exercises that the folder has
    #[arg(long, requires = "output", conflicts_with_all = ["names", "replace"])]
    add: bool,
    /// Replace the exercises that the folder has, or the one file
    #[arg(long, requires = "output")]
    replace: bool,
    /// The format of one document [default: by the file's name, or else text]
    #[arg(long, value_name = "FORMAT")]
    to: Option<To>,
    /// Write the worked key in place of the sheet
    #[arg(long)]
    key: bool,
    /// The address of the page that the links open [default: as in the folder, or else http://127.0.0.1:7341/]
    #[allow(rustdoc::bare_urls)]
    #[arg(long, value_name = "URL", value_parser = address)]
    base: Option<String>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    syntax: FormulaSyntax,
    /// The rule for decisions: first, vsids, jw, moms, dlis, or any to leave them free [default: first]
    #[arg(long, value_name = "R", help_heading = "Conventions")]
    rule: Option<String>,
    #[command(flatten, next_help_heading = "Conventions")]
    course: Course,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum To {
    /// To fill in and hand back
    Text,
    /// To print from a browser
    Html,
    /// To compile with pdfLaTeX
    Latex,
    /// What `exercise mark` reads
    Json,
    /// To practise in the page
    Link,
}

impl Args {
    /// Where everything goes, unless one document is wanted.
    fn folder(&self) -> Result<Option<&Path>, Failure> {
        let extension = output::extension_among(
            self.output.as_deref(),
            &["html", "tex", "txt", "json", "csv"],
        )?;
        let is_file = self.to.is_some()
            || matches!(&*extension, "html" | "htm" | "tex" | "txt" | "json" | "csv");
        let folder = self
            .output
            .as_deref()
            .filter(|path| !is_file && *path != Path::new("-"));
        match folder.is_none() && self.add {
            true => Err(Failure::input("--add needs a folder after -o, and no --to")),
            false => Ok(folder),
        }
    }

    fn order(&self) -> Order<'_> {
        Order {
            kind: self.kind,
            rule: self.rule.as_deref(),
            course: &self.course,
            texts: &self.text,
            atoms: &self.atoms,
        }
    }

    /// The formula of an exercise, or the two of an equivalence, as they are stored.
    fn formulas(&self, inputs: &[Input], budget: &Budget) -> Result<Vec<String>, Failure> {
        let (kind, syntax) = (self.kind, self.syntax.within(budget));
        if kind.is_question() {
            let texts = syntax.texts(inputs, kind == ExerciseKind::Entails)?;
            let stored = |(typed, input): (_, &Input)| {
                Exercise::question_of(kind, typed)
                    .map_err(|it| Failure::input(it.of(&input.name())))
            };
            return texts.iter().zip(inputs).map(stored).collect();
        }
        let (source, text) = (inputs[0].name(), inputs[0].text()?);
        let formula = Exercise::formula_of(kind, syntax.written(&source, &text)?, &text);
        Ok(vec![formula.map_err(|it| Failure::parse(&source, &it))?])
    }

    fn own(&self, budget: &Budget) -> Result<Vec<Exercise>, Failure> {
        let mut formulas = Vec::new();
        for inputs in self.inputs.0.chunks(self.kind.num_formulas()) {
            let names = inputs.iter().map(Input::name);
            formulas.extend(names.zip(self.formulas(inputs, budget)?));
        }
        self.order().own(&formulas).map_err(Failure::input)
    }

    /// The sheets to add to.
    fn handout(&self, earlier: Option<&Handout>) -> Result<Handout, Failure> {
        let shown = self.output.as_deref().unwrap_or(Path::new("")).display();
        let roster = match (earlier.filter(|_| !self.replace), self.add) {
            (Some(handout), true) => return Ok(handout.clone()),
            (Some(_), false) => {
                let why = format!("{shown} has exercises already: give --add or --replace");
                return Err(Failure::input(why));
            }
            (None, true) => {
                return Err(Failure::input(format!(
                    "{shown} has no exercises to add to"
                )));
            }
            (None, false) => self.names.read()?,
        };
        let students = match &roster {
            Some(roster) => sheet_names(roster).into_iter().map(Some).collect(),
            None => vec![None],
        };
        let sheet = |student| Sheet {
            title: DEFAULT_TITLE.into(),
            student,
            exercises: Vec::new(),
        };
        let sheets = students.into_iter().map(sheet).collect();
        Ok(Handout { sheets, roster })
    }

    /// Gives each sheet the exercise, or a variant of it.
    fn deal(
        &self,
        first: &Exercise,
        wishes: Option<&Wishes>,
        sheets: &mut [Sheet],
        budget: &Budget,
    ) -> Result<(), Failure> {
        let deal = deal(first, wishes, sheets, || self.seed.or_fresh(), budget)?;
        let number = sheets[0].exercises.len();
        output::note(format!("exercise {number} has {}", deal.difficulty));
        if deal.sharing > 0 {
            let cause = match wishes.is_none() && first.has_words() {
                true => {
                    ". With --text or --atom only letters that your words do not name can change"
                }
                false => "",
            };
            output::warn(format!(
                "exercise {number} has too few variants: {} of the students share a key with another. \
                 It has {}, and at most {} students have the same{cause}",
                deal.sharing,
                counted(deal.variants, "variant", "variants"),
                deal.most
            ));
        }
        Ok(())
    }

    /// An existing file may be the only copy of what a class was given, or may have been edited.
    fn write_one(&self, printer: Printer) -> Result<(), Failure> {
        let path = self.output.as_deref().filter(|it| *it != Path::new("-"));
        let extension = output::extension_among(path, &["html", "tex", "txt", "json", "csv"])?;
        let is_key = self.key;
        let document = |format| Content::Document(Document { format, is_key });
        let content = match (self.to, &*extension) {
            (Some(To::Html), _) | (None, "html" | "htm") => document(Format::Html),
            (Some(To::Latex), _) | (None, "tex") => document(Format::Latex),
            (Some(To::Json), _) | (None, "json") => Content::Json,
            (Some(To::Link), _) | (None, "csv") => Content::Links,
            _ => document(Format::Text),
        };
        let write = |out: &mut dyn Write| printer.write(content, out);
        let has_content =
            |path: &Path| path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        match path {
            Some(path) if !self.replace && has_content(path) && !owned::holds(path, write) => {
                Err(Failure::input(format!(
                    "{} is there already: give --replace, or name another file",
                    path.display()
                )))
            }
            _ => output::deliver(path, write),
        }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Impossible(_) => Self::input(refusal),
            Refusal::NotFound(_) => Self::no_answer(refusal),
            Refusal::OutOfBudget(spent) => spent.into(),
        }
    }
}

pub(super) fn run(args: &Args) -> Outcome {
    let budget = &args.limit.start();
    let folder = args.folder()?.map(Folder::open).transpose()?;
    let mut handout = args.handout(folder.as_ref().and_then(|it| it.earlier.as_ref()))?;
    let sheets = &mut handout.sheets;
    let wishes = Wishes::read(&args.wish.join(","), args.kind).map_err(Failure::input)?;
    let wishes = args.inputs.0.is_empty().then_some(&wishes);
    let exercises = match wishes {
        Some(wishes) => {
            let (before, seed) = (sheets[0].exercises.len(), || args.seed.or_fresh());
            (args.order()).generated(
                wishes,
                before..before + usize::from(args.count),
                seed,
                budget,
            )?
        }
        None => args.own(budget)?,
    };
    // Before the variants, which take far longer.
    let mut sample = sheets[0].clone();
    sample.exercises.extend_from_slice(&exercises);
    sample.check_size().map_err(Failure::input)?;
    for exercise in &exercises {
        args.deal(exercise, wishes, sheets, budget)?;
    }
    if let Some(title) = &args.title {
        sheets.iter_mut().for_each(|it| it.title.clone_from(title));
    }
    let base = args.base.clone().or(folder.as_ref().map(Folder::base));
    let printer = Printer {
        handout: &handout,
        base: base.as_deref().unwrap_or(LOCAL_PAGE),
        budget,
    };
    let written = match folder {
        None => args.write_one(printer),
        Some(folder) => folder.write(printer, args.add),
    };
    if written.is_err() {
        budget.check()?;
    }
    written.map(|()| Exit::Yes)
}
