//! The flags of `puzzle audit`, and what they ask for.

use std::path::{Path, PathBuf};

use clap::ArgGroup;
use serde_json::{Value, json};

use super::convention::PuzzleSet;
use super::exam::PuzzleExam;
use super::flags::Conventions;
use super::handout::write_set;
use crate::cli::audit::class::Class;
use crate::cli::audit::formula::{FormulaAudit, JsonFields, Variables};
use crate::cli::audit::runner::Runner;
use crate::cli::exit::{Failure, Outcome};
use crate::cli::options::TimeLimit;
use crate::cli::puzzle::game::{Game, Setback};
use crate::cli::puzzle::generate;
use crate::cli::puzzle::input::Reading;
use crate::cli::{confine, interrupt, output};
use crate::logic::audit::{Broken, Specification, rules_meant};
use crate::puzzle::audit::{Order, PuzzleSpecification, Syllabus, Trial};
use crate::puzzle::{PuzzleError, Size};
use crate::sat::Model;

pub(crate) const EXIT_CODES: &str = "\n\nExit codes: 0 passed, 1 failed, 2 bad input, 3 no answer.";

#[derive(clap::Args)]
#[command(
    group = ArgGroup::new("subject").required(true).args(["cnf", "program", "write_set"]),
    mut_group("Variables", |group| group.conflicts_with_all(["program", "write_set"])),
    mut_group("Conventions", |group| group.conflicts_with("cnf")),
    mut_group("Confinement", |group| group.conflicts_with_all(["cnf", "write_set"])),
)]
pub(crate) struct Args {
    /// For --cnf, the puzzle that it encodes. For --program, your own puzzles in place of the built-in ones
    #[arg(value_name = "PUZZLE")]
    own: Vec<PathBuf>,
    /// The formula to audit, as DIMACS or typed
    #[arg(long, value_name = "F", requires = "own")]
    cnf: Option<PathBuf>,
    /// The solver to audit; {} stands for the puzzle's file
    #[arg(long, value_name = "CMD")]
    program: Option<String>,
    /// Run the built-in puzzles too, before your own
    #[arg(long, conflicts_with = "cnf")]
    built_in: bool,
    /// Count the built-in puzzle that has no cells, Hitori's 0×0, which is otherwise only reported
    #[arg(long, conflicts_with_all = ["cnf", "write_set"])]
    score_empty: bool,
    /// The size of the puzzles that are made for --program [default: that of your smallest, or else
    /// the smallest that will do; 9 for Sudoku]
    #[arg(long, value_name = "N|WxH", conflicts_with = "cnf", value_parser = |text: &str| generate::size(text, 2..=25))]
    size: Option<Size>,
    /// Write the built-in puzzles of --program to a folder, with their solutions
    #[arg(long, value_name = "DIR", conflicts_with_all = ["own", "class", "json"])]
    write_set: Option<PathBuf>,
    /// Leave out a rule, by its number or a word of its name, such as connectivity (may be repeated)
    #[arg(long, value_name = "RULE")]
    without: Vec<String>,
    /// Print a line of JSON for the formula, for each puzzle, or for each submission
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    time_limit: TimeLimit,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    variables: Variables,
    #[command(flatten)]
    conventions: Conventions,
    #[command(flatten)]
    confinement: confine::Flags,
    #[command(flatten)]
    class: Class,
}

pub(crate) fn run(game: &Game, args: &Args) -> Outcome {
    let without = rules_meant(&game.kind.rule_names(), &args.without);
    let syllabus = Syllabus {
        kind: &*game.kind,
        without: &without.map_err(|why| Failure::input(format!("--without: {why}")))?,
    };
    let work = || -> Result<_, Setback> {
        match (&args.cnf, &args.program, &args.write_set) {
            (Some(cnf), ..) => Ok(audit_formula(game, args, cnf)?),
            (_, Some(line), _) => {
                let time = args.time_limit.time_limit;
                let runner = Runner::new(line, time, &args.confinement, &args.class, &args.own)?;
                let set = PuzzleSet {
                    syllabus,
                    layouts: args.conventions.layouts(syllabus)?,
                    trials: &trials(game, syllabus, args)?,
                    flags: &args.conventions,
                };
                Ok(runner.audit(&PuzzleExam::new(game, set), &args.class, args.json)?)
            }
            (.., Some(folder)) => {
                let layouts = args.conventions.layouts(syllabus)?;
                write_set(
                    folder,
                    syllabus,
                    &trials(game, syllabus, args)?,
                    &layouts[0],
                )
            }
            _ => unreachable!("clap requires a subject"),
        }
    };
    work().map_err(|setback| game.failure(setback))
}

/// A puzzle, under the command whose JSON its grids follow.
struct PuzzleReference<'a> {
    game: &'a Game,
    puzzle: PuzzleSpecification<'a>,
    width: usize,
}

impl JsonFields for PuzzleReference<'_> {
    fn specification(&self) -> &impl Specification {
        &self.puzzle
    }

    fn fields(&self, model: &Model, broken: Option<&[Broken]>) -> Value {
        let mut fields = match self.puzzle.answer(model) {
            Some(answer) => json!(self.game.solution(&answer)),
            None => {
                let values = self.puzzle.values(model);
                let cells = &values[..self.puzzle.format.atoms.num_cells()];
                json!({ "grid": null, "values": Vec::from_iter(cells.chunks(self.width)) })
            }
        };
        if broken.is_some() {
            fields["violations"] = json!(self.puzzle.violations(model).unwrap_or_default());
        }
        fields
    }
}

fn audit_formula(game: &Game, args: &Args, cnf: &Path) -> Outcome {
    let [puzzle] = &args.own[..] else {
        return Err(Failure::input(format!(
            "expected one puzzle for --cnf, found {}",
            args.own.len()
        )));
    };
    let found = args.reading.load_beside(game, puzzle, cnf)?;
    args.variables
        .refuse_stdin_twice(cnf, game.took_stdin() || puzzle == Path::new("-"))?;
    let budget = args.time_limit.start();
    let reference = PuzzleReference {
        game,
        puzzle: PuzzleSpecification::new(&*game.kind, &found, &args.without, &budget)
            .map_err(|error| game.failure_in(&puzzle.display().to_string(), error))?,
        width: found.clues.size.width,
    };
    let audit = FormulaAudit {
        reference: &reference,
        variables: &args.variables,
        time_limit: args.time_limit,
    };
    audit.run(game.kind.title(), cnf, &args.class, args.json)
}

/// The built-in puzzles, or the teacher's own with one built-in puzzle as a control, or both.
fn trials(game: &Game, syllabus: Syllabus, args: &Args) -> Result<Vec<Trial>, Setback> {
    let (budget, mut own) = (interrupt::budget(), Vec::new());
    for entry in args
        .own
        .iter()
        .flat_map(|argument| args.reading.load(game, argument))
    {
        entry.tell_notes();
        let clues = entry.puzzle.clone()?.clues;
        let variant = crate::puzzle::variant_name(&*game.kind, &clues, &budget);
        if let Some(variant) = variant.map_err(|error| entry.blame(game.failure(error)))? {
            let why = format!(
                "this puzzle states other rules ({variant}), and a program is given only its grid: set them for the whole audit, with --rules and --param"
            );
            return Err(entry.blame(Failure::input(why)).into());
        }
        let trial = syllabus.trial(entry.name(), clues, &budget);
        own.push(trial.map_err(|error| entry.blame(game.failure(error)))?);
    }
    let is_control = !own.is_empty() && !args.built_in;
    let smallest = own
        .iter()
        .min_by_key(|it| (!it.is_proof, it.clues.size.area()));
    let order = Order {
        like: smallest.map(|it| &it.clues),
        size: args.size,
        only_solvable: is_control,
        ..Order::default()
    };
    let (mut trials, notes) = match syllabus.trials(order, &budget) {
        Err(PuzzleError::NotFound(_)) if is_control => Default::default(),
        made => made?,
    };
    notes.into_iter().for_each(output::note);
    if is_control {
        trials.retain(|it| it.is_proof && own.iter().all(|other| other.clues != it.clues));
        trials.truncate(1);
        trials.iter_mut().for_each(|it| it.is_control = true);
    }
    for trial in &mut trials {
        trial.is_scored = args.score_empty || trial.clues.size.area() > 0;
    }
    trials.extend(own);
    Ok(trials)
}
