//! `tokens play`: a game in the terminal, typed or piped.

mod orders;
mod recorder;
mod table;

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::cli::board_input::{BoardFile, RulesName};
use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::options::seconds;
use crate::cli::{interrupt, output};
use crate::text::{self, ParseError};
use orders::Order;
use recorder::Recorder;
use table::Table;

const EXAMPLES: &str = "\
Examples:
  tokensat tokens play examples/colors.cnf
  tokensat tokens play examples/colors.cnf --rules one-token --log games.jsonl
  echo 'keep purple round; forced' | tokensat tokens play examples/colors.cnf

Type `help` in the game for the moves.
Exit codes: 0 won or proved impossible, 1 left unfinished, 2 bad input or an illegal piped move.";

/// Play a board in the terminal
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    input: BoardFile,
    /// The rules [default: classic, or those of the link given]
    #[arg(long, value_enum)]
    rules: Option<RulesName>,
    /// Add this game to a play log
    #[arg(long, value_name = "F")]
    log: Option<PathBuf>,
    /// The pseudonym in the log [default: that of the log's last game, or a new one]
    #[arg(long, value_name = "NAME", requires = "log")]
    player: Option<String>,
    /// The study that the logged game belongs to
    #[arg(long, value_name = "NAME", requires = "log")]
    study: Option<String>,
    /// How long a hint may think
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "5")]
    time_limit: Duration,
}

pub(super) fn run(args: &Args) -> Outcome {
    let game = args.input.read()?.into_game(args.rules.map(Into::into))?;
    let recorder = Recorder::open(
        args.log.as_deref(),
        args.player.clone(),
        args.study.clone(),
        &game,
    )?;
    let (input, typed) = keyboard(args.input.file.input().is_stdin());
    let mut table = Table::new(game, recorder, args.time_limit);
    // From here on Ctrl-C ends the game like `quit`, so that the log keeps it.
    interrupt::budget();
    let played = converse(&mut table, &lines_of(input), typed);
    table.save()?;
    played?;
    Ok(if table.is_over() { Exit::Yes } else { Exit::No })
}

/// Where the moves come from, and whether a person types them.
fn keyboard(board_took_stdin: bool) -> (Box<dyn Read + Send>, bool) {
    if board_took_stdin
        && io::stdout().is_terminal()
        && let Ok(terminal) = File::open(if cfg!(windows) { "CONIN$" } else { "/dev/tty" })
    {
        return (Box::new(terminal), true);
    }
    (Box::new(io::stdin()), io::stdin().is_terminal())
}

/// Reads on a thread of its own, because a blocked read would not notice Ctrl-C.
fn lines_of(input: Box<dyn Read + Send>) -> Receiver<io::Result<String>> {
    const LONGEST_LINE: u64 = 4 << 20;
    let (sender, lines) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        let mut input = BufReader::new(input);
        loop {
            let mut bytes = Vec::new();
            let line = match input
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut bytes)
            {
                Ok(0) => return,
                Ok(length) if length as u64 == LONGEST_LINE => {
                    Err(io::Error::other("a line is limited to 4 MiB"))
                }
                // UTF-16 comes from a file, never from a keyboard, and is decoded whole.
                Ok(_) if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") => input
                    .by_ref()
                    .take(LONGEST_LINE)
                    .read_to_end(&mut bytes)
                    .map(|_| text::decode(bytes)),
                read => read.map(|_| text::decode(bytes)),
            };
            if sender.send(line).is_err() {
                return;
            }
        }
    });
    lines
}

fn next_text(lines: &Receiver<io::Result<String>>) -> Result<Option<String>, Failure> {
    while !interrupt::happened() {
        match lines.recv_timeout(Duration::from_millis(100)) {
            Ok(line) => {
                return line
                    .map(Some)
                    .map_err(|error| Failure::input(format!("cannot read the moves: {error}")));
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    Ok(None)
}

/// A person sees the board after each line, and may retry a bad move. A pipe gets the first and the
/// last position, and a bad move ends it: the moves after it were meant for another position.
fn converse(
    table: &mut Table,
    input: &Receiver<io::Result<String>>,
    typed: bool,
) -> Result<(), Failure> {
    output::print(table.introduction())?;
    output::print(table.show())?;
    let mut number = 0;
    'game: while !table.is_over() {
        if typed {
            output::print("> ")?;
        }
        let Some(text) = next_text(input)? else { break };
        for (_, line) in text::lines(&text) {
            number += 1;
            for (offset, words) in orders::split(line) {
                let reply = match orders::parse(words, table.game(), table.pen()) {
                    Ok(Order::Quit) => break 'game,
                    order => order.and_then(|order| table.obey(order)),
                };
                match reply {
                    Ok(reply) => output::print(reply)?,
                    Err(why) if typed => {
                        output::warn(why);
                        break;
                    }
                    Err(why) => {
                        return Err(Failure::parse(
                            "<stdin>",
                            &ParseError::at(number, line, offset, why),
                        ));
                    }
                }
                if table.is_over() {
                    break 'game;
                }
            }
        }
        if typed {
            output::print(table.show_if_changed())?;
        }
    }
    output::print(table.show_if_changed())
}
