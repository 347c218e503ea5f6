//! `solve`.

use std::path::PathBuf;

use super::batch::{Batch, Task, conclude};
use super::encode::EncodingChoice;
use super::game::{Game, Setback};
use super::input::{Entry, PuzzleArgs};
use super::report::JsonLine;
use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::external::{External, SolverChoice};
use crate::cli::output;
use crate::puzzle::{
    Answer, Cell, Memory, Puzzle, Second, Solutions, list_cells, list_places, verbs,
};
use crate::sat::Budget;
use crate::text::counted;

pub(crate) const EXIT_CODES: &str = "\n\nExit codes: 0 solved, 1 no solution (or with --unique, several), 2 bad input, 3 no answer.";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    puzzles: PuzzleArgs,
    #[command(flatten)]
    solver: SolverChoice,
    /// Also prove that there is no second solution
    #[arg(long)]
    unique: bool,
    /// Print every solution
    #[arg(long)]
    all: bool,
    /// Write the puzzle's formula to this file, as DIMACS
    #[arg(long, value_name = "F")]
    cnf: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingChoice,
    /// Print a line of JSON for each puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    batch: Batch,
}

/// The conflicts that may be spent on a remark about other solutions, without `--unique`.
const STEPS_FOR_A_REMARK: u64 = 1_000;

/// What was learned about one puzzle.
#[derive(Default)]
struct Findings {
    solution: Option<Answer>,
    /// The solution as a grid, if it is still to be printed so.
    text: Option<String>,
    unique: Option<bool>,
    /// What there is to say about other solutions.
    remark: Option<String>,
    /// With `--all`: how many solutions were printed.
    count: Option<usize>,
}

pub(crate) fn run(game: &Game, args: &Args) -> Outcome {
    let job = Job {
        game,
        args,
        encoding: args.encoding.of(game)?,
        external: args.solver.external(),
    };
    let entries = args.puzzles.load(game);
    if args.cnf.is_some() && entries.len() > 1 {
        let count = entries.len();
        return Err(Failure::input(format!(
            "--cnf holds one puzzle, but there are {count}"
        )));
    }
    let mut printer = Printer {
        game,
        args,
        started: false,
    };
    if !args.all {
        return args.batch.run(
            game,
            &entries,
            |task, findings| job.solve(task, findings),
            |entry, findings, failure| printer.show(entry, findings, failure),
        );
    }
    // There may be more solutions than memory holds, so each is printed as it is found.
    let (mut worst, mut memory) = (Exit::Yes, Memory::default());
    for entry in &entries {
        let (mut findings, mut printed) = (Findings::default(), Ok(()));
        let failure = args.batch.attempt(game, entry, &mut memory, |task| {
            let notation = task.found.notation;
            job.list(task, &mut findings, |puzzle, solution, is_first| {
                printed = match args.json {
                    true => printer.json_item(solution, is_first),
                    false => printer.paragraph(&puzzle.write_answer(solution, notation)),
                };
                printed.clone()
            })
        });
        printed?;
        worst = worst.max(conclude(entry, failure, |it| {
            printer.show(entry, findings, it)
        })?);
    }
    Ok(worst)
}

struct Job<'a> {
    game: &'a Game,
    args: &'a Args,
    encoding: Option<&'a str>,
    external: Option<External>,
}

impl Job<'_> {
    /// The search by the chosen solver. It writes the formula of `--cnf` on the way.
    fn search<'a>(
        &'a self,
        puzzle: &'a mut dyn Puzzle,
        budget: &Budget,
    ) -> Result<Solutions<'a, Setback>, Setback> {
        if self.external.is_none() && self.args.cnf.is_none() {
            return Ok(Solutions::new(puzzle));
        }
        let cnf = verbs::encode(&*self.game.kind, puzzle, self.encoding, None, budget)?;
        if let Some(path) = &self.args.cnf {
            output::deliver(Some(path), |out| write!(out, "{cnf}"))?;
        }
        Ok(match &self.external {
            Some(solver) => Solutions::external(puzzle, cnf, |formula, budget| {
                Ok(solver.solve(formula, budget)?)
            }),
            None => Solutions::new(puzzle),
        })
    }

    fn solve(&self, task: Task, findings: &mut Findings) -> Result<(), Setback> {
        let (mut search, budget) = (self.search(task.puzzle, task.budget)?, task.budget);
        findings.solution = search.next_minimal(budget)?;
        let Some(first) = &findings.solution else {
            return Ok(());
        };
        if !self.args.json {
            findings.text = Some(search.puzzle().write_answer(first, task.found.notation));
        }
        if self.args.unique {
            let second = search.second(first, budget)?;
            findings.note_uniqueness(search.puzzle(), second);
            return Ok(());
        }
        // Unasked, the text remarks only on needless shading, and only if that is all that differs.
        let has_unique_field = self.args.json && !self.game.is_hitori_command;
        if (has_unique_field || search.has_non_minimal(first))
            && let Ok(second) =
                search.second_by_own_solver(first, &budget.with_steps(STEPS_FOR_A_REMARK))
            && (has_unique_field || !matches!(second, Some(Second::Rival(_))))
        {
            findings.note_uniqueness(search.puzzle(), second);
            findings.unique = findings.unique.filter(|_| has_unique_field);
        }
        Ok(())
    }

    /// Prints every solution. `print` is also told whether it is the first.
    fn list(
        &self,
        Task { puzzle, budget, .. }: Task,
        findings: &mut Findings,
        mut print: impl FnMut(&dyn Puzzle, &Answer, bool) -> Result<(), Failure>,
    ) -> Result<(), Setback> {
        let mut search = self.search(puzzle, budget)?;
        while let Some(solution) = search.next(budget)? {
            print(search.puzzle(), &solution, findings.count.is_none())?;
            *findings.count.get_or_insert(0) += 1;
            findings.solution.get_or_insert(solution);
        }
        if self.args.unique {
            let second = search.second_of_listed()?;
            findings.note_uniqueness(search.puzzle(), second);
        }
        Ok(())
    }
}

impl Findings {
    /// Records what the search for a second solution found.
    fn note_uniqueness(&mut self, puzzle: &dyn Puzzle, second: Option<Second>) {
        let Some(first) = &self.solution else {
            return;
        };
        let cells = |other: &Answer, differ: fn(&u32, &u32) -> bool| {
            let differs = |&cell: &Cell| differ(&other.value(cell), &first.value(cell));
            list_cells(&first.size.cells().filter(differs).collect::<Vec<_>>())
        };
        self.unique = Some(second.is_none());
        self.remark = second.map(|second| match second {
            Second::Rival(other) if puzzle.needless_shading().is_some() => format!(
                "not unique: another solution shades {} instead of {}",
                cells(&other, u32::gt),
                cells(&other, u32::lt)
            ),
            Second::Rival(other) => format!("not unique: another solution differs at {}", list_places(&first.differences(&other))),
            Second::NonMinimal(other) => format!(
                "not unique, but the other solutions only add needless shaded cells that could be white, such as {}",
                cells(&other, u32::gt)
            ),
        });
    }
}

struct Printer<'a> {
    game: &'a Game,
    args: &'a Args,
    /// Whether text went out before, so that a blank line must part it from the next.
    started: bool,
}

impl Printer<'_> {
    fn paragraph(&mut self, text: &str) -> Result<(), Failure> {
        let gap = if self.started { "\n" } else { "" };
        self.started = true;
        output::print(format_args!("{gap}{text}"))
    }

    /// The first solution opens the puzzle's line, which [`Self::json`] closes.
    fn json_item(&self, solution: &Answer, is_first: bool) -> Result<(), Failure> {
        let before = if is_first { "{\"solutions\":[" } else { "," };
        let rows = serde_json::to_string(&self.game.rows(solution)).expect("plain data");
        output::print(format_args!("{before}{rows}"))
    }

    fn show(&mut self, entry: &Entry, findings: Findings, failure: Option<&Failure>) -> Outcome {
        let is_yes =
            findings.solution.is_some() && (!self.args.unique || findings.unique == Some(true));
        if self.args.json {
            self.json(entry, &findings, failure)?;
        } else {
            if let Some(text) = &findings.text {
                self.paragraph(text)?;
            } else if findings.solution.is_none() && failure.is_none() {
                self.paragraph("no solution\n")?;
            }
            let count = findings.count.filter(|_| failure.is_none());
            let count = count.map(|count| counted(count, "solution", "solutions"));
            for note in count.into_iter().chain(findings.remark) {
                output::note(format!("{}: {note}", entry.name()));
            }
        }
        Ok(if is_yes { Exit::Yes } else { Exit::No })
    }

    fn json(
        &self,
        entry: &Entry,
        findings: &Findings,
        failure: Option<&Failure>,
    ) -> Result<(), Failure> {
        let (solution, finished) = (findings.solution.as_ref(), failure.is_none());
        let mut line = JsonLine::new(entry, failure.map_or(Ok(solution.is_some()), Err), ());
        line.unique = findings
            .unique
            .or((self.args.unique && finished).then_some(false));
        line.solution = solution.map(|it| self.game.solution(it));
        line.count = (self.args.all && finished).then_some(findings.count.unwrap_or(0));
        line.message = line.message.or(findings.remark.as_deref());
        let opening = match findings.count {
            Some(_) => "],",
            None if self.args.all && finished => "{\"solutions\":[],",
            None => "{",
        };
        let mut text = Vec::with_capacity(1000);
        serde_json::to_writer(&mut text, &line).expect("plain data");
        let line = str::from_utf8(&text).expect("JSON is text");
        output::print(format_args!("{opening}{}\n", &line[1..]))
    }
}
