//! One run of a submission on one input.

use std::cell::OnceCell;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::command::{CommandLine, PLACEHOLDER};
use super::delivery::{Declared, Delivery, Stdin};
use super::scratch::{Original, Scratch};
use crate::cli::confine::{Confinement, Denial, Job, MAX_TASKS};
use crate::cli::exit::Failure;
use crate::cli::interrupt;
use crate::cli::options::budget_for;
use crate::cli::process::{Capture, End, Finished};
use crate::logic::audit::{Ending, Output};
use crate::sat::OutOfBudget;
use crate::text::{decode, printable};

const MAX_OUTPUT_MIB: usize = 1;

/// Files of these kinds are for people, so a path in them is not one that the program opens.
const PROSE: [&str; 7] = ["md", "txt", "rst", "tex", "html", "pdf", "log"];

/// Runs its further arguments, and then prints the file that is its first. A confined program's
/// files end with the run, so they can be read only from inside.
const WITH_RESULT_FILE: &str =
    r#"f=$1; shift; "$@"; code=$?; echo; cat "$f" 2>/dev/null; exit $code"#;

/// How every submission is run.
pub(crate) struct Runner {
    pub(super) command: CommandLine,
    pub(super) time: Duration,
    pub(super) confinement: Confinement,
}

/// A file that a program is given.
pub(crate) struct InputFile<'a> {
    /// It must not tell the answer.
    pub(crate) name: &'a str,
    pub(crate) text: &'a str,
    /// What stands for its path in the command. `{}` also stands for the first file's.
    pub(crate) placeholders: &'a [String],
}

/// What one run is given.
#[derive(Default)]
pub(crate) struct Task<'a> {
    /// The delivery is that of the first.
    pub(crate) files: &'a [InputFile<'a>],
    /// Other placeholders, each with its text.
    pub(crate) values: &'a [(String, String)],
    /// In place of the runner's limit.
    pub(crate) time: Option<Duration>,
    /// How many MiB it may print, beyond the usual limit.
    pub(crate) more_output: usize,
}

/// One submission, ready to be run.
pub(crate) struct Program<'a> {
    runner: &'a Runner,
    pub(super) original: &'a Original,
    /// The file that the command's pattern stands for, where several match.
    chosen: Option<&'a Path>,
    confinement: Confinement,
    /// The first that a run met.
    denial: OnceCell<Denial>,
}

impl<'a> Program<'a> {
    pub(super) fn new(
        runner: &'a Runner,
        original: &'a Original,
        chosen: Option<&'a Path>,
    ) -> Self {
        Self {
            runner,
            original,
            chosen,
            confinement: (runner.confinement).for_submission(
                &original.folder,
                &runner.command.words_from(&original.folder),
            ),
            denial: OnceCell::new(),
        }
    }

    /// What its confinement kept from it: as a run told, or else as its links and sources suggest,
    /// since a program may catch the error and say nothing.
    pub(super) fn denial(&self) -> Option<Denial> {
        let (confinement, original) = (&self.confinement, self.original);
        let is_code = |path: &Path| {
            let extension = path.extension().unwrap_or_default();
            let is_hidden = path
                .iter()
                .any(|it| it.as_encoded_bytes().starts_with(b"."));
            !is_hidden && !PROSE.iter().any(|it| extension.eq_ignore_ascii_case(it))
        };
        let by_link = || (original.outside_targets()).find_map(|it| confinement.denial_of(it));
        let by_source = || {
            let mut texts = original.sources(is_code).filter(|it| !it.contains('\0'));
            texts.find_map(|text| confinement.denial_in_source(&text))
        };
        self.denial
            .get()
            .cloned()
            .or_else(by_link)
            .or_else(by_source)
    }

    /// The ways to deliver an input that are worth trying.
    pub(crate) fn deliveries(&self, declared: Declared, usual_names: &[&str]) -> Vec<Delivery> {
        let has_placeholder = self.runner.command.has(PLACEHOLDER);
        declared.deliveries(has_placeholder, self.original, usual_names)
    }

    /// Writes a task's files. Returns the command, and the file for its standard input.
    fn prepare(
        &self,
        scratch: &Scratch,
        delivery: &Delivery,
        task: &Task,
    ) -> io::Result<(Vec<OsString>, Option<PathBuf>)> {
        let path = |name: &str| scratch.root.join(name).display().to_string();
        let (command, mut values) = (&self.runner.command, task.values.to_vec());
        let (mut last, mut stdin) = (Vec::new(), None);
        for (at, file) in task.files.iter().enumerate() {
            fs::write(path(file.name), file.text)?;
            let first = (at == 0).then(|| PLACEHOLDER.to_owned());
            let own = Vec::from_iter(file.placeholders.iter().cloned().chain(first));
            if delivery.as_argument && !own.iter().any(|it| command.has(it)) {
                last.push(path(file.name));
            }
            values.extend(own.into_iter().map(|it| (it, path(file.name))));
        }
        if let Some(file) = task.files.first() {
            let typed = match delivery.stdin {
                Stdin::Nothing => None,
                Stdin::Input => Some(file.text.into()),
                Stdin::Path => Some(path(file.name) + "\n"),
            };
            if let Some(typed) = typed {
                fs::write(stdin.insert(scratch.root.join("typed")), typed)?;
            }
            for name in &delivery.names {
                let laid = scratch.lay(Path::new(name), file.text);
                // Several names are only guesses.
                if let (Err(error), [_]) = (laid, &delivery.names[..]) {
                    let why = format!("cannot lay the input as {name}: {error}");
                    return Err(io::Error::other(why));
                }
            }
        }
        let mut words = Vec::new();
        if delivery.has_result_file {
            last.push(path("result"));
            words.extend(["sh", "-c", WITH_RESULT_FILE, "sh", &path("result")].map(OsString::from));
        }
        let folder = &self.original.folder;
        words.extend(command.words_for(folder, &scratch.folder, self.chosen, &values, &last));
        Ok((words, stdin))
    }

    pub(crate) fn run(&self, delivery: &Delivery, task: &Task) -> Result<Output, Failure> {
        let (command, original) = (&self.runner.command, self.original);
        let no_copy = |error| {
            Failure::no_answer(format!(
                "cannot make a scratch copy of {}: {error}",
                original.folder.display()
            ))
        };
        let scratch = original.copy().map_err(no_copy)?;
        let (words, stdin) = self.prepare(&scratch, delivery, task).map_err(no_copy)?;
        let job = Job {
            words,
            scratch: &scratch.root,
            folder: &scratch.folder,
            stdin: stdin.as_deref(),
        };
        let time = task.time.unwrap_or(self.runner.time);
        let output_mib = MAX_OUTPUT_MIB + task.more_output;
        let capture = Capture {
            keep_line: |_| true,
            max_bytes: output_mib << 20,
        };
        let finished = self.confinement.run(&job, capture, &budget_for(Some(time)));
        let finished = finished.map_err(|error| {
            let why = format!("cannot start the program {}: {error}", command.words[0]);
            match self.denial() {
                Some(denial) => Failure::review(format!("{why}; {denial}")),
                None => Failure::no_answer(why),
            }
        })?;
        if interrupt::happened() {
            return Err(OutOfBudget.into());
        }
        Ok(self.output(finished, &scratch, time, output_mib))
    }

    fn output(
        &self,
        finished: Finished,
        scratch: &Scratch,
        time: Duration,
        output_mib: usize,
    ) -> Output {
        // Without colours, and without the paths that differ from run to run.
        let plain = |text: &str| {
            let text = anstream::adapter::strip_str(text).to_string();
            let paths = [&scratch.folder, &scratch.root].map(|it| it.display().to_string());
            paths.iter().fold(text, |text, path| {
                text.replace(&format!("{path}/"), "").replace(path, ".")
            })
        };
        let last_words = printable(&plain(&finished.last_words().unwrap_or_default()));
        let (stdout, stderr) = (plain(&decode(finished.stdout)), plain(&finished.stderr));
        let denial_in = |text: &str| self.confinement.denial_in_output(text);
        let denial = match finished.end {
            End::TooMuchMemory => self.confinement.memory_limit().map(Denial::Memory),
            _ => denial_in(&stderr).or_else(|| denial_in(&stdout)),
        };
        if let Some(denial) = &denial {
            self.denial.get_or_init(|| denial.clone());
        }
        let ending = match finished.end {
            End::OutOfBudget => Ending::Stop(format!(
                "it was stopped at the time limit of {} s",
                time.as_secs_f64()
            )),
            End::TooMuchOutput => Ending::Stop(format!(
                "it was stopped at the limit of {output_mib} MiB of output"
            )),
            End::TooMuchMemory => Ending::Stop(denial.map(|it| it.to_string()).unwrap_or_default()),
            End::TooManyTasks => Ending::Stop(format!(
                "it was stopped at the limit of {MAX_TASKS} processes and threads"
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
                    Some(code) => Ending::Failure(code, crash),
                }
            }
        };
        let stdout = if matches!(ending, Ending::Stop(_)) {
            String::new()
        } else {
            stdout
        };
        Output {
            stdout,
            stderr,
            ending,
        }
    }
}
