//! What the teacher says of how a program takes a puzzle and gives its answer.

use std::path::PathBuf;

use crate::cli::audit::delivery::name_inside;
use crate::cli::exit::Failure;
use crate::cli::input::source_name;
use crate::cli::puzzle::input::{one_of, read_grid_text};
use crate::puzzle::audit::{Form, Layout, Syllabus};

#[derive(clap::Args)]
#[group(multiple = true)]
#[command(next_help_heading = "A program's conventions")]
pub(crate) struct Conventions {
    /// How the program wants its puzzle: `headed` is spaced under a line with the side, `sized` under
    /// one with both sides, and `line` is compact on one line [default: the one that works]
    #[arg(long, value_name = "FORM", value_parser = one_of(Form::ALL.map(|it| (it.name(), it))))]
    input: Option<Form>,
    /// Write each puzzle in the form of this sample, such as one from your assignment
    #[arg(long, value_name = "FILE", conflicts_with = "input")]
    input_like: Option<PathBuf>,
    /// What the program wants in a blank cell [default: `.` or `0`, the one that works]
    #[arg(long, value_name = "CHAR")]
    blank: Option<char>,
    /// Also lay the puzzle in the program's folder under this name
    #[arg(long, value_name = "NAME", value_parser = name_inside)]
    pub(super) input_name: Option<String>,
    /// Give the puzzle on standard input
    #[arg(long)]
    pub(super) stdin: bool,
    /// What the program prints on a shaded cell. In a mark such as `(N)`, N is the cell's number
    /// [default: any usual mark]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = visible)]
    pub(super) shaded_mark: Option<String>,
    /// What the program says if there is no solution [default: any usual wording]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = visible)]
    pub(super) no_solution: Option<String>,
}

fn visible(text: &str) -> Result<String, &'static str> {
    (!text.trim().is_empty())
        .then(|| text.trim().into())
        .ok_or("expected some text")
}

impl Conventions {
    pub(super) fn layouts(&self, syllabus: Syllabus) -> Result<Vec<Layout>, Failure> {
        let legend = syllabus.kind.legend();
        let is_chosen = self.input_like.is_some() || self.input.is_some_and(|it| it != Form::Sized);
        if is_chosen && !legend.is_grids() {
            return Err(Failure::input(
                "these rules declare the form of their puzzles: --input and --input-like do not apply",
            ));
        }
        match &self.input_like {
            None => Ok(Layout::usual(&legend, self.input, self.blank)),
            Some(path) => Layout::like(&read_grid_text(path)?, &legend, self.blank)
                .map_err(|error| Failure::parse(&source_name(path), &error)),
        }
    }
}
