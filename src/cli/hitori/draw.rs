//! `hitori draw`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::output;
use crate::cli::puzzle::batch::{Batch, Task};
use crate::cli::puzzle::game::Game;
use crate::cli::puzzle::input::{Entry, PuzzleArgs};
use crate::hitori::deduce::{Rating, explain, grade};
use crate::hitori::draw::{Answer, Item, Sheet, picture, step_picture};
use crate::hitori::{Board, solve};
use crate::sat::{Budget, OutOfBudget};
use crate::text::counted;

/// Draw a puzzle as SVG, or several as a printable sheet with their answers
///
/// A sheet is a web page: open it in a browser to print it or to save it as PDF. With `-o F.svg`,
/// its pages come as one picture instead. The time limit is for each puzzle.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tokensat hitori draw examples/hitori1.txt -o puzzle.svg
  tokensat hitori draw examples/hitori1.txt --solution -o solution.svg
  tokensat hitori draw examples/hitori1.txt --step 3 -o step.svg
  tokensat hitori draw week.txt --title 'Week 12' -o week.html")]
pub(crate) struct Args {
    #[command(flatten)]
    puzzles: PuzzleArgs,
    /// Write to this file instead of standard output; `.html` asks for a sheet
    #[arg(long, short, value_name = "F")]
    output: Option<PathBuf>,
    /// Draw the solution of one puzzle
    #[arg(long, conflicts_with_all = ["sheet", "no_answers"])]
    solution: bool,
    /// Draw this step of one puzzle's explanation
    #[arg(long, value_name = "N", conflicts_with_all = ["solution", "sheet", "no_answers", "title"])]
    step: Option<NonZeroUsize>,
    /// Make a sheet even of one puzzle
    #[arg(long)]
    sheet: bool,
    /// Leave the answers off a sheet
    #[arg(long)]
    no_answers: bool,
    /// The heading of the picture or the sheet
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    batch: Batch,
}

pub(super) fn run(game: &Game, args: &Args) -> Outcome {
    let extension = output::picture_extension(args.output.as_deref())?;
    let entries = args.puzzles.load(game);
    let is_sheet = args.sheet || entries.len() > 1 || matches!(&*extension, "html" | "htm");
    if !is_sheet {
        return args.draw_one(&entries[0]);
    }
    if args.solution || args.step.is_some() {
        return Err(Failure::input(
            "--solution and --step draw one puzzle as SVG; a sheet has its own answer pages",
        ));
    }
    args.draw_sheet(game, &entries, extension == "svg")
}

impl Args {
    fn deliver(&self, document: &str) -> Result<(), Failure> {
        output::deliver(self.output.as_deref(), |out| {
            out.write_all(document.as_bytes())
        })
    }

    fn draw_one(&self, entry: &Entry) -> Outcome {
        let puzzle = entry.puzzle.as_ref().map_err(Failure::clone)?;
        entry.tell_notes();
        let (board, budget) = (&Board::from(&puzzle.clues), self.batch.time_limit.start());
        let title = self.title.as_deref().or(puzzle.title.as_deref());
        let svg = if let Some(number) = self.step {
            let steps = explain(board, &budget)?.steps;
            let Some((earlier, [step, ..])) = steps.split_at_checked(number.get() - 1) else {
                let count = counted(steps.len(), "step", "steps");
                let message = format!("there is no step {number}: the explanation has {count}");
                return Err(entry.blame(Failure::input(message)));
            };
            step_picture(board, earlier, step)
        } else if self.solution {
            let answer = answer(board, &budget)?;
            let exit = remark_on(entry, &answer);
            if exit != Exit::Yes {
                return Ok(exit);
            }
            picture(board, answer.solution(), title)
        } else {
            picture(board, None, title)
        };
        self.deliver(&svg)?;
        Ok(Exit::Yes)
    }

    fn draw_sheet(&self, game: &Game, entries: &[Entry], as_svg: bool) -> Outcome {
        let mut solved = Vec::new();
        let study = |task: Task| {
            let board = Board::from(&task.found.clues);
            Ok((answer(&board, task.budget)?, board))
        };
        let exit = self.batch.study(game, entries, study, |entry, result| {
            let (Ok((answer, board)), Ok(puzzle)) = (result, &entry.puzzle) else {
                return Ok(Exit::Yes);
            };
            let exit = remark_on(entry, &answer);
            solved.push((board, (puzzle.title.as_deref(), answer)));
            Ok(exit)
        })?;
        let (boards, rest): (Vec<_>, Vec<_>) = solved.into_iter().unzip();
        let item = |(board, (title, answer))| Item {
            board,
            title,
            answer,
        };
        let items: Vec<_> = boards.iter().zip(rest).map(item).collect();
        if !items.is_empty() {
            let sheet = Sheet {
                title: self.title.as_deref().unwrap_or("Hitori"),
                items,
                with_answers: !self.no_answers,
            };
            self.deliver(&if as_svg { sheet.svg() } else { sheet.html() })?;
        }
        Ok(exit)
    }
}

fn answer(board: &Board, budget: &Budget) -> Result<Answer, OutOfBudget> {
    let Some(solution) = solve(board, budget)? else {
        return Ok(Answer::None);
    };
    Ok(match grade(board, budget)? {
        Rating::Graded(grade) => Answer::Only(solution, grade),
        _ => Answer::OneOfSeveral(solution),
    })
}

/// Warns of a puzzle that is not fit to print.
fn remark_on(entry: &Entry, answer: &Answer) -> Exit {
    let (fault, exit) = match answer {
        Answer::Only(..) => return Exit::Yes,
        Answer::OneOfSeveral(_) => ("several solutions", Exit::Yes),
        Answer::None => ("no solution", Exit::No),
    };
    output::warn(format!("{} has {fault}", entry.name()));
    exit
}
