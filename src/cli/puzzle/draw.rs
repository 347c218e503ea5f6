//! The verb `draw`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::batch::{Batch, Task, with_puzzle};
use super::game::Game;
use super::input::{Entry, PuzzleArgs, one_of};
use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::output;
use crate::puzzle::draw::{Figure, Item, Key, MOST_PER_PAGE, Paper, Sheet, picture, step_picture};
use crate::puzzle::{Found, Memory, Puzzle, PuzzleResult, Solutions, variant_name, verbs};
use crate::sat::Budget;
use crate::text::counted;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    puzzles: PuzzleArgs,
    /// Write to this file; `.html` asks for a sheet
    #[arg(long, short, value_name = "F")]
    output: Option<PathBuf>,
    /// Draw the solution of one puzzle
    #[arg(long, conflicts_with_all = ["sheet", "no_answers", "per_page", "paper"])]
    solution: bool,
    /// Draw this step of one puzzle's explanation
    #[arg(long, value_name = "N", conflicts_with_all = ["solution", "sheet", "no_answers", "per_page", "paper", "title"])]
    step: Option<NonZeroUsize>,
    /// Make a sheet even of one puzzle
    #[arg(long)]
    sheet: bool,
    /// Leave the answers off a sheet
    #[arg(long)]
    no_answers: bool,
    /// How many puzzles go on each page of a sheet [default: as many as leave room for a pencil]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MOST_PER_PAGE as i64))]
    per_page: Option<u8>,
    /// The paper of a sheet [default: what fits on both A4 and US Letter]
    #[arg(long, value_name = "SIZE", ignore_case = true, value_parser = one_of(Paper::NAMED.map(|it| (it.name.unwrap_or_default(), it))))]
    paper: Option<Paper>,
    /// The heading of the picture or the sheet
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    #[command(flatten)]
    batch: Batch,
}

pub(crate) fn run(game: &Game, args: &Args) -> Outcome {
    let extension = output::picture_extension(args.output.as_deref())?;
    let entries = args.puzzles.load(game);
    let is_printed = args.sheet || args.per_page.is_some() || args.paper.is_some();
    if !is_printed && entries.len() == 1 && !matches!(&*extension, "html" | "htm") {
        return args.draw_one(game, &entries[0]);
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

    fn draw_one(&self, game: &Game, entry: &Entry) -> Outcome {
        let found = entry.puzzle.as_ref().map_err(Failure::clone)?;
        entry.tell_notes();
        let (memory, budget) = (&mut Memory::default(), self.batch.time_limit.start());
        let svg = with_puzzle(game, found, memory, &budget, |Task { puzzle, .. }| {
            let variant = variant_name(&*game.kind, &found.clues, &budget)?;
            let caption = caption(variant, found, self.title.as_deref());
            let title = caption.as_deref();
            let figure = Figure::new(&*game.kind, &found.clues, puzzle.look());
            if let Some(number) = self.step {
                let steps = verbs::explain(puzzle, &budget)?.steps;
                let Some((earlier, [step, ..])) = steps.split_at_checked(number.get() - 1) else {
                    let count = counted(steps.len(), "step", "steps");
                    let message = format!("there is no step {number}: the explanation has {count}");
                    return Err(Failure::input(message).into());
                };
                Ok(Some(step_picture(figure, earlier, step)))
            } else if self.solution {
                let mut solutions = <Solutions>::new(puzzle);
                let first = solutions.next_minimal(&budget)?;
                let second = first.as_ref().map(|it| solutions.second(it, &budget));
                let has_second = second.transpose()?.flatten().is_some();
                remark_on(
                    entry,
                    usize::from(first.is_some()) + usize::from(has_second),
                );
                Ok(first.map(|it| picture(figure, Some(&it), title)))
            } else {
                Ok(Some(picture(figure, None, title)))
            }
        });
        match svg.map_err(|failure| entry.blame(failure))? {
            Some(svg) => self.deliver(&svg).map(|()| Exit::Yes),
            None => Ok(Exit::No),
        }
    }

    fn draw_sheet(&self, game: &Game, entries: &[Entry], as_svg: bool) -> Outcome {
        let (mut items, mut kinds) = (Vec::new(), Vec::<(&str, Option<String>, String)>::new());
        let study = |task: Task| {
            let variant = variant_name(&*game.kind, &task.found.clues, task.budget)?;
            Ok((variant, task.puzzle.look(), key(task.puzzle, task.budget)?))
        };
        let exit = self.batch.study(game, entries, study, |entry, result| {
            let (Ok((variant, look, key)), Ok(found)) = (result, &entry.puzzle) else {
                return Ok(Exit::Yes);
            };
            let solutions = match key {
                Key::None => 0,
                Key::Only(..) => 1,
                Key::OneOfSeveral(_) => 2,
            };
            let (exit, kind) = (
                remark_on(entry, solutions),
                game.kind.for_puzzle(&found.clues),
            );
            let told = game.kind.instructions_for(&found.clues);
            if kinds
                .iter()
                .all(|it| (it.0, &it.2) != (kind.title(), &told))
            {
                kinds.push((kind.title(), variant.clone(), told));
            }
            items.push(Item {
                figure: Figure::new(&*game.kind, &found.clues, look),
                title: caption(variant, found, None),
                key,
            });
            Ok(exit)
        })?;
        if !items.is_empty() {
            let (name, instructions) = match &kinds[..] {
                [(title, _, told)] => (*title, told.clone()),
                _ => {
                    let told = kinds.iter().map(|(title, variant, told)| {
                        format!("{}: {told}", variant.as_deref().unwrap_or(title))
                    });
                    (game.kind.title(), Vec::from_iter(told).join(" "))
                }
            };
            let sheet = Sheet {
                title: self.title.as_deref().unwrap_or(name),
                instructions: &instructions,
                items,
                with_answers: !self.no_answers,
                paper: self.paper.unwrap_or_default(),
                per_page: self.per_page.map(usize::from),
            };
            self.deliver(&if as_svg { sheet.svg() } else { sheet.html() })?;
        }
        Ok(exit)
    }
}

/// A puzzle's title, after what a solver must know of the rules that it states.
fn caption(variant: Option<String>, found: &Found, title: Option<&str>) -> Option<String> {
    let title = title.or(found.title.as_deref()).map(String::from);
    let parts = variant.into_iter().chain(title);
    parts.reduce(|variant, title| format!("{variant} · {title}"))
}

fn key(puzzle: &mut dyn Puzzle, budget: &Budget) -> PuzzleResult<Key> {
    Ok(match verbs::solve_and_grade(puzzle, budget)? {
        Some((solution, Some(grade))) => Key::Only(solution, grade),
        Some((solution, None)) => Key::OneOfSeveral(solution),
        None => Key::None,
    })
}

/// Warns of a puzzle that is not fit to print.
fn remark_on(entry: &Entry, solutions: usize) -> Exit {
    let (fault, exit) = match solutions {
        0 => ("no solution", Exit::No),
        1 => return Exit::Yes,
        _ => ("several solutions", Exit::Yes),
    };
    output::warn(format!("{} has {fault}", entry.name()));
    exit
}
