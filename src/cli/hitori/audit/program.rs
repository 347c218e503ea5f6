//! `hitori audit --program`, and the handout of its puzzles.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use serde::Serialize;

use super::indented;
use crate::cli::exit::{Exit, Failure, Outcome};
use crate::cli::options::budget_for;
use crate::cli::process::{self, Capture, End};
use crate::cli::{batch, interrupt, output};
use crate::hitori::audit::{
    Attempt, EXERCISES, Exercise, Finding, Problem, diagnose, judge_output,
};
use crate::hitori::notation::write_solution;
use crate::hitori::{self, Notation, Shading};
use crate::sat::{Budget, OutOfBudget};
use crate::text::{decode, printable};

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const MAX_OUTPUT_MIB: usize = 1;
const PLACEHOLDER: &str = "{}";

pub(super) fn run(line: &str, time: Option<Duration>, json: bool) -> Outcome {
    let program = Program::new(line, time.unwrap_or(DEFAULT_TIME))?;
    // From here on Ctrl-C lets us remove the folder.
    interrupt::budget();
    let no_folder = |error| Failure::no_answer(format!("cannot make a temporary folder: {error}"));
    let folder = tempfile::Builder::new()
        .prefix("tokensat")
        .tempdir()
        .map_err(no_folder)?;
    let mut attempts = Vec::new();
    // One at a time: such programs often keep their formula in a file of a fixed name.
    let attempt = |at: usize| program.attempt(EXERCISES[at], &write_puzzle(folder.path(), at)?);
    batch::in_order(EXERCISES.len(), 1, "puzzles", attempt, |attempt| {
        attempts.push(attempt?);
        Ok(())
    })?;
    let findings = diagnose(&attempts);
    output::stream(|out| {
        if json {
            write_json(out, &findings)
        } else {
            write_text(out, &findings)
        }
    })?;
    let passed = attempts.iter().all(|attempt| attempt.problem.is_none());
    Ok(if passed { Exit::Yes } else { Exit::No })
}

struct Program {
    /// The program and its arguments, with the placeholder somewhere.
    words: Vec<String>,
    /// Whether the last word is a script, in which the path must be quoted.
    in_shell: bool,
    time: Duration,
}

impl Program {
    fn new(line: &str, time: Duration) -> Result<Self, Failure> {
        let line = if line.contains(PLACEHOLDER) || line.trim().is_empty() {
            line.to_owned()
        } else {
            format!("{line} {PLACEHOLDER}")
        };
        let words = process::split_command(&line)
            .map_err(|error| Failure::input(format!("--program: {error}")))?;
        let is_operator = |word: &String| {
            word.trim_start_matches('2')
                .starts_with(['<', '>', '|', '&'])
                || word.ends_with(';')
        };
        let in_shell = words.iter().any(is_operator);
        let words = if in_shell {
            vec!["sh".into(), "-c".into(), line]
        } else {
            words
        };
        Ok(Self {
            words,
            in_shell,
            time,
        })
    }

    fn attempt(&self, exercise: Exercise, file: &Path) -> Result<Attempt, Failure> {
        let path = file.to_string_lossy();
        let path = if self.in_shell {
            shlex::try_quote(&path).unwrap_or_default()
        } else {
            path.clone()
        };
        let mut command = Command::new(&self.words[0]);
        command.args(
            self.words[1..]
                .iter()
                .map(|word| word.replace(PLACEHOLDER, &path)),
        );
        let capture = Capture {
            keep_line: |_| true,
            max_bytes: MAX_OUTPUT_MIB << 20,
        };
        let finished =
            process::run(&mut command, capture, &budget_for(Some(self.time))).map_err(|error| {
                Failure::no_answer(format!(
                    "cannot start the program {}: {error}",
                    self.words[0]
                ))
            })?;
        if interrupt::happened() {
            return Err(OutOfBudget.into());
        }
        let last_words = printable(&finished.last_words.unwrap_or_default());
        let problem = match finished.end {
            End::OutOfBudget => Some(Problem::Stopped(format!(
                "it was stopped at the time limit of {} s",
                self.time.as_secs_f64()
            ))),
            End::TooMuchOutput => Some(Problem::Stopped(format!(
                "it was stopped at the limit of {MAX_OUTPUT_MIB} MiB of output"
            ))),
            End::Exited(status) => {
                let said = if last_words.is_empty() {
                    String::new()
                } else {
                    format!("; it said: {last_words:.200}")
                };
                let crash = format!("it crashed ({status}){said}");
                match status.code() {
                    Some(code) => judge_output(
                        &exercise,
                        &decode(finished.stdout),
                        &last_words,
                        (code != 0).then_some(crash),
                    ),
                    None => Some(Problem::Crashed(crash)),
                }
            }
        };
        Ok(Attempt { exercise, problem })
    }
}

fn file_name(at: usize) -> String {
    format!("{:02}-{}.txt", at + 1, EXERCISES[at].name)
}

fn write_puzzle(folder: &Path, at: usize) -> Result<PathBuf, Failure> {
    let path = folder.join(file_name(at));
    output::write_file(&path, |out| out.write_all(EXERCISES[at].text().as_bytes()))?;
    Ok(path)
}

fn drawn(exercise: &Exercise, shading: &Shading) -> String {
    write_solution(&exercise.board(), shading, Notation::Compact)
}

fn solution_of(exercise: &Exercise) -> Option<String> {
    let solution = hitori::solve(&exercise.board(), &Budget::unlimited()).ok()??;
    Some(drawn(exercise, &solution))
}

fn write_text(out: &mut dyn Write, findings: &[Finding]) -> io::Result<()> {
    let mut mistakes = Vec::new();
    for (
        at,
        Finding {
            attempt: Attempt { exercise, problem },
            mistake,
        },
    ) in findings.iter().enumerate()
    {
        let Some(problem) = problem else {
            writeln!(out, "pass  {}", file_name(at))?;
            continue;
        };
        writeln!(out, "FAIL  {}: {problem}", file_name(at))?;
        let (label, grid) = match problem {
            Problem::Invalid(shading, _) => ("printed", Some(drawn(exercise, shading))),
            Problem::Denied => ("a solution", solution_of(exercise)),
            _ => ("", None),
        };
        if let Some(grid) = grid.filter(|grid| !grid.is_empty()) {
            let puzzle = exercise.text();
            let heading = if exercise.solvable {
                "puzzle"
            } else {
                "unsolvable"
            };
            let rows = [(heading, label)]
                .into_iter()
                .chain(puzzle.lines().zip(grid.lines()));
            let table: String = rows
                .map(|(left, right)| format!("{left:12}{right}\n"))
                .collect();
            write!(out, "{}", indented(&table, 6))?;
        }
        if let Some((_, advice)) = mistake.map(|mistake| mistake.describe()) {
            writeln!(out, "      likely mistake: {advice}")?;
            if !mistakes.contains(&advice) {
                mistakes.push(advice);
            }
        }
    }
    let passed = findings
        .iter()
        .filter(|it| it.attempt.problem.is_none())
        .count();
    writeln!(out, "\n{passed} of {} puzzles passed", findings.len())?;
    mistakes
        .iter()
        .try_for_each(|advice| writeln!(out, "likely mistake: {advice}"))
}

#[derive(Serialize)]
struct Attempted {
    source: String,
    passed: bool,
    solvable: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    problem: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shaded: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mistake: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    advice: Option<&'static str>,
}

fn write_json(out: &mut dyn Write, findings: &[Finding]) -> io::Result<()> {
    for (at, Finding { attempt, mistake }) in findings.iter().enumerate() {
        let (mistake, advice) = mistake.map(|mistake| mistake.describe()).unzip();
        let line = Attempted {
            source: file_name(at),
            passed: attempt.problem.is_none(),
            solvable: attempt.exercise.solvable,
            problem: attempt.problem.as_ref().map(Problem::to_string),
            shaded: match &attempt.problem {
                Some(Problem::Invalid(shading, _)) => Some(shading.bit_rows()),
                _ => None,
            },
            mistake,
            advice,
        };
        output::write_json(out, &line)?;
    }
    Ok(())
}

/// Writes each puzzle, a solution beside it if it has one, and a page that lists them.
pub(super) fn write_set(folder: &Path) -> Outcome {
    std::fs::create_dir_all(folder)
        .map_err(|error| Failure::input(format!("cannot make {}: {error}", folder.display())))?;
    let mut page = String::from(
        "# Hitori test puzzles\n\nA solver should print any valid solution, with `*` on the shaded cells, or `no solution`.\n\
         Each `.sol` file holds one solution.\n\n| Puzzle | Solvable | The mistake that it exposes |\n|---|---|---|\n",
    );
    for (at, exercise) in EXERCISES.iter().enumerate() {
        let path = write_puzzle(folder, at)?;
        if let Some(solution) = solution_of(exercise) {
            output::write_file(&path.with_extension("sol"), |out| {
                out.write_all(solution.as_bytes())
            })?;
        }
        let solvable = if exercise.solvable { "yes" } else { "no" };
        page += &format!(
            "| {} | {solvable} | {} |\n",
            file_name(at),
            exercise.exposes.describe().1
        );
    }
    output::write_file(&folder.join("puzzles.md"), |out| {
        out.write_all(page.as_bytes())
    })?;
    output::note(format!(
        "wrote {} puzzles to {}",
        EXERCISES.len(),
        folder.display()
    ));
    Ok(Exit::Yes)
}
