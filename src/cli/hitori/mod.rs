//! The `hitori` commands: the verbs of every puzzle in Hitori's words, and those of its own.

mod convert;

use clap::Arg;
use clap::builder::PossibleValuesParser;

use super::exit::Outcome;
use super::puzzle::game::Game;
use super::puzzle::{audit, check, decode, draw, encode, explain, generate, grade, solve};
use crate::hitori::{Hitori, SIDES};
use crate::puzzle::Rulebook;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Solve puzzles, and print each grid with `*` on its shaded cells
    ///
    /// The time limit is for each puzzle.
    #[command(after_help = "Examples:
  tokensat hitori solve examples/hitori1.txt
  tokensat hitori solve examples/hitori1.txt --solver picosat --cnf out.cnf
  tokensat hitori solve --unique --json puzzles/
  tokensat hitori solve 'https://puzz.link/p?hitori/3/3/112231312'".to_owned() + solve::EXIT_CODES, mut_args = tailor)]
    Solve(solve::Args),
    /// Check a solution, and name each broken rule with its cells
    #[command(after_help = "Examples:
  tokensat hitori check examples/hitori1.txt examples/hitori1-wrong.sol
  tokensat hitori solve puzzle.txt | tokensat hitori check puzzle.txt -".to_owned() + check::EXIT_CODES, mut_args = tailor)]
    Check(check::Args),
    /// Solve puzzles as a person would, easiest step first, and give the reason for each step
    ///
    /// A puzzle with several solutions is explained as far as they agree, and two are shown. For one
    /// with none, which exits with 1, a minimal set of conflicting cells is shown. `r2c3` is the cell
    /// in row 2 and column 3. The time limit is for each puzzle.
    #[command(after_help = "Examples:
  tokensat hitori explain examples/hitori1.txt
  tokensat hitori explain --json puzzles/
  tokensat hitori generate --size 8 --grade hard | tokensat hitori explain -")]
    Explain(explain::Args),
    /// Grade puzzles as easy, medium, hard or expert
    ///
    /// Easy needs only patterns; medium, offset pairs or cuts; hard, a supposition that fails within
    /// five steps; expert, a longer one, or cases. Only a puzzle with exactly one solution has a grade:
    /// any other exits with 1. The time limit is for each puzzle.
    #[command(after_help = "Examples:
  tokensat hitori grade examples/hitori1.txt
  tokensat hitori grade --json puzzles/")]
    Grade(grade::Args),
    /// Make puzzles that have exactly one solution
    ///
    /// Every grade can be had when both sides are 8 to 25, and at most other sizes. Where one cannot,
    /// the search ends with a message and exit code 3. The time limit is for the whole run.
    #[command(after_help = "Examples:
  tokensat hitori generate --size 9
  tokensat hitori generate --size 12x8 --grade hard --count 20 --seed 1 > week.txt", mut_args = tailor)]
    Generate(generate::Args),
    /// Draw a puzzle as SVG, or several as a printable sheet with their answers
    ///
    /// A sheet is a web page: open it in a browser to print it or to save it as PDF. With `-o F.svg`,
    /// its pages come as one picture instead. The time limit is for each puzzle.
    #[command(after_help = "Examples:
  tokensat hitori draw examples/hitori1.txt -o puzzle.svg
  tokensat hitori draw examples/hitori1.txt --solution -o solution.svg
  tokensat hitori draw examples/hitori1.txt --step 3 -o step.svg
  tokensat hitori draw week.txt --title 'Week 12' --per-page 4 --paper a4 -o week.html")]
    Draw(draw::Args),
    /// Write a puzzle as a formula in DIMACS
    ///
    /// Variable (row-1)*width+col is true when that cell is shaded. Comments name every variable, and
    /// the rule behind each group of clauses.
    #[command(after_help = "Examples:
  tokensat hitori encode examples/hitori1.txt -o puzzle.cnf
  tokensat hitori encode examples/hitori1.txt --encoding reach | picosat
  tokensat hitori encode examples/hitori1.txt --encoding cuts | tokensat tokens draw -", mut_args = tailor)]
    Encode(encode::Args),
    /// Check a SAT solver's answer to `hitori encode`, and print it as a grid
    #[command(after_help = "Examples:
  tokensat hitori decode examples/hitori1.txt answer.txt
  tokensat hitori encode puzzle.txt | picosat | tokensat hitori decode puzzle.txt -".to_owned() + decode::EXIT_CODES, mut_args = tailor, mut_arg("encoding", |arg| arg.hide(true)))]
    Decode(decode::Args),
    /// Check someone's encoding of a puzzle, their solver program, or a whole class's
    ///
    /// With --cnf, decides whether a formula has exactly the puzzle's solutions, and shows a shading on
    /// which they differ. With --program, runs a solver on small puzzles that each expose a usual
    /// mistake, for at most 10 seconds each unless --time-limit says otherwise. The program is
    /// confined, or the report says that it was not.
    #[command(after_help = "Examples:
  tokensat hitori audit examples/hitori1.txt --cnf examples/hitori1-weak.cnf
  tokensat hitori audit puzzle.txt --cnf student.cnf --true-means white --offset 25
  tokensat hitori audit --program 'python3 hitori.py' --without connectivity
  tokensat hitori audit --program 'python3 *.py' --class submissions --csv marks.csv
  tokensat hitori audit --write-set handout".to_owned() + audit::EXIT_CODES, mut_arg("size", |arg| arg.hide(true)))]
    Audit(Box<audit::Args>),
    Convert(convert::Args),
}

/// Gives a flag that all puzzles share the help and the values that it has for Hitori.
fn tailor(arg: Arg) -> Arg {
    match arg.get_id().as_str() {
        "all" => arg.help("Print every solution, also those that shade more than they need to"),
        "solution" => arg.help("The grid with `*` or `#` on shaded cells, a mask of x/- or X/O, or a pzprv3 file"),
        "size" => arg
            .help("The side, or the width and the height, from 4 to 100")
            .value_parser(|text: &str| generate::size(text, SIDES)),
        "encoding" => arg
            .help(
                "How the formula says that the white cells are connected: in linear size (planar), as in \
                 the textbook (reach), or with no variables but the cells' (cuts)",
            )
            .default_value("planar")
            .value_parser(PossibleValuesParser::new(Hitori.encodings())),
        _ => arg,
    }
}

pub(crate) fn run(command: Command) -> Outcome {
    let game = &Game::hitori();
    match command {
        Command::Solve(args) => solve::run(game, &args),
        Command::Check(args) => check::run(game, &args),
        Command::Encode(args) => encode::run(game, &args),
        Command::Decode(args) => decode::run(game, &args),
        Command::Convert(args) => convert::run(game, &args),
        Command::Audit(args) => audit::run(game, &args),
        Command::Explain(args) => explain::run(game, &args),
        Command::Grade(args) => grade::run(game, &args),
        Command::Generate(args) => generate::run(game, &args),
        Command::Draw(args) => draw::run(game, &args),
    }
}
