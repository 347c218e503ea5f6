//! One run of a submission on one puzzle.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::scratch::{Original, Scratch};
use crate::cli::exit::Failure;
use crate::cli::interrupt;
use crate::cli::options::budget_for;
use crate::cli::process::{self, Capture, End, Finished};
use crate::puzzle::audit::{Ending, Output};
use crate::sat::OutOfBudget;
use crate::text::{decode, printable};

const MAX_OUTPUT_MIB: usize = 1;
const MAX_FILE_BYTES: u64 = 512 << 20;
const PLACEHOLDER: &str = "{}";

/// What a program finds on its standard input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Typed {
    Nothing,
    Puzzle,
    /// The path of the puzzle's file, as an answer to a prompt.
    Path,
}

/// How a puzzle reaches a program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Delivery {
    /// Whether its path ends a command that has no placeholder.
    pub(super) as_argument: bool,
    pub(super) typed: Typed,
    /// The files in the program's folder that hold it.
    pub(super) names: Vec<String>,
}

/// The `--program`.
pub(in crate::cli) struct CommandLine {
    line: String,
    words: Vec<String>,
    in_shell: bool,
    time: Duration,
}

impl CommandLine {
    /// In a class, a `*` finds each student's own file.
    pub(super) fn new(line: &str, time: Duration, in_class: bool) -> Result<Self, Failure> {
        let words = process::split_command(line)
            .map_err(|error| Failure::input(format!("--program: {error}")))?;
        let needs_shell = |word: &String| {
            let is_operator = word
                .trim_start_matches('2')
                .starts_with(['<', '>', '|', '&'])
                || word.ends_with(';');
            is_operator || in_class && word.contains('*')
        };
        Ok(Self {
            line: line.into(),
            in_shell: words.iter().any(needs_shell),
            words,
            time,
        })
    }

    pub(super) fn has_placeholder(&self) -> bool {
        self.line.contains(PLACEHOLDER)
    }

    fn command(
        &self,
        original: &Path,
        scratch: &Scratch,
        file: &str,
        as_argument: bool,
    ) -> Command {
        let last = (as_argument && !self.has_placeholder()).then_some(PLACEHOLDER);
        // What lies beside the folder has no copy.
        let outside = |word: &str| {
            let path = original.join(word);
            (word.starts_with("../") && path.exists()).then(|| path.display().to_string())
        };
        let words: Vec<_> = if self.in_shell {
            let quoted = |text: &str| shlex::try_quote(text).unwrap_or_default().into_owned();
            let word = |word: &str| outside(word).map_or(word.into(), |path| quoted(&path));
            let script: Vec<_> = self.line.split(' ').chain(last).map(word).collect();
            vec![
                "sh".into(),
                "-c".into(),
                script.join(" ").replace(PLACEHOLDER, &quoted(file)),
            ]
        } else {
            let word =
                |word: &str| outside(word).unwrap_or_else(|| word.replace(PLACEHOLDER, file));
            self.words
                .iter()
                .map(String::as_str)
                .chain(last)
                .map(word)
                .collect()
        };
        let mut command = match words[0].contains('/') {
            true => Command::new(scratch.folder.join(&words[0])),
            false => Command::new(&words[0]),
        };
        command
            .args(&words[1..])
            .current_dir(&scratch.folder)
            .env("PWD", &scratch.folder);
        command
    }

    pub(super) fn run(
        &self,
        original: &Original,
        delivery: &Delivery,
        puzzle: &str,
    ) -> Result<Output, Failure> {
        let no_copy = |error| {
            Failure::no_answer(format!(
                "cannot make a scratch copy of {}: {error}",
                original.folder.display()
            ))
        };
        let scratch = original.copy().map_err(no_copy)?;
        // Its name must not tell whether the puzzle has a solution.
        let (file, temporary) = (scratch.root.join("puzzle.txt"), scratch.root.join("tmp"));
        let prepare = || -> io::Result<Stdio> {
            fs::write(&file, puzzle)?;
            fs::create_dir(&temporary)?;
            let typed = scratch.root.join("typed");
            match delivery.typed {
                Typed::Nothing => return Ok(Stdio::null()),
                Typed::Puzzle => fs::write(&typed, puzzle)?,
                Typed::Path => fs::write(&typed, format!("{}\n", file.display()))?,
            }
            Ok(File::open(typed)?.into())
        };
        let stdin = prepare().map_err(no_copy)?;
        for name in &delivery.names {
            // Several names are only guesses.
            if let (Err(error), [_]) = (scratch.lay(Path::new(name), puzzle), &delivery.names[..]) {
                return Err(Failure::no_answer(format!(
                    "cannot lay the puzzle as {name}: {error}"
                )));
            }
        }
        let mut command = self.command(
            &original.folder,
            &scratch,
            &file.to_string_lossy(),
            delivery.as_argument,
        );
        command.env("TMPDIR", &temporary);
        let capture = Capture {
            keep_line: |_| true,
            max_bytes: MAX_OUTPUT_MIB << 20,
        };
        let finished = process::run_with(
            &mut command,
            stdin,
            Some(MAX_FILE_BYTES),
            capture,
            &budget_for(Some(self.time)),
        );
        let finished = finished.map_err(|error| {
            Failure::no_answer(format!(
                "cannot start the program {}: {error}",
                self.words[0]
            ))
        })?;
        if interrupt::happened() {
            return Err(OutOfBudget.into());
        }
        Ok(self.output(finished, &scratch))
    }

    fn output(&self, finished: Finished, scratch: &Scratch) -> Output {
        // Without colours, and without the paths that differ from run to run.
        let plain = |text: &str| {
            let text = anstream::adapter::strip_str(text).to_string();
            let paths = [&scratch.folder, &scratch.root].map(|it| it.display().to_string());
            paths.iter().fold(text, |text, path| {
                text.replace(&format!("{path}/"), "").replace(path, ".")
            })
        };
        let last_words = printable(&plain(&finished.last_words.unwrap_or_default()));
        let ending = match finished.end {
            End::OutOfBudget => Ending::Stop(format!(
                "it was stopped at the time limit of {} s",
                self.time.as_secs_f64()
            )),
            End::TooMuchOutput => Ending::Stop(format!(
                "it was stopped at the limit of {MAX_OUTPUT_MIB} MiB of output"
            )),
            End::Exited(status) => {
                let said = if last_words.is_empty() {
                    String::new()
                } else {
                    format!("; it said: {last_words:.200}")
                };
                let crash = format!("it crashed ({status}){said}");
                match status.code() {
                    Some(0) => Ending::Success,
                    // A shell's codes for a program that it could not start, or that a signal ended.
                    None | Some(126..=159) => Ending::Crash(crash),
                    Some(_) => Ending::Failure(crash),
                }
            }
        };
        let stdout = if matches!(ending, Ending::Stop(_)) {
            String::new()
        } else {
            plain(&decode(finished.stdout))
        };
        Output {
            stdout,
            last_words,
            ending,
        }
    }
}
