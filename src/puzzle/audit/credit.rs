//! From a program's outputs to what it gets credit for. Saying "no solution", or nothing, takes no
//! work: it counts only for a program that has solved another puzzle.

use rustc_hash::FxHashSet;

use super::auditable::Auditable;
use super::output::{Habits, Seen};
use super::syllabus::Syllabus;
use super::trial::{Mistake, Problem, Run, Trial};
use crate::logic::audit::{Ending, Output};
use crate::puzzle::PuzzleResult;
use crate::text::excerpt;

/// A program's runs, less the controls.
pub(crate) struct Credit<'a> {
    pub(crate) runs: Vec<Run<'a>>,
    /// What the failures have in common, if that matters more than any of them.
    pub(crate) remark: Option<&'static str>,
}

const IGNORES: &str = "the program ignores its input: it prints the same for every puzzle";
const ALWAYS_DENIES: &str = "the program ignores its input, or never finds a solution: it says \"no solution\" to every puzzle";
const FORMAT: &str = "all its failures are about format: no answer could be read in its output, so it may be right. See --input, --shaded-mark and --no-solution";
const CRASHES: &str = "the program crashes on every puzzle, perhaps on the form of its input";
const STOPS: &str = "the program never ends within the limits";

impl<'a> Credit<'a> {
    /// There is an output for each trial.
    pub(crate) fn new(
        syllabus: Syllabus,
        trials: &'a [Trial],
        outputs: &[Output],
        habits: &Habits,
    ) -> PuzzleResult<Self> {
        let both = || trials.iter().zip(outputs);
        let grid = |(trial, output): (&Trial, &Output)| {
            output.grid(syllabus, trial, habits.shaded_mark.as_deref())
        };
        let grids: Vec<_> = both().map(grid).collect::<PuzzleResult<_>>()?;
        let is_proof = |((trial, _), seen): &((&Trial, &Output), &Seen)| {
            trial.is_proof && matches!(seen, Seen::Solution)
        };
        let proofs: Vec<_> = both()
            .zip(&grids)
            .filter(is_proof)
            .map(|it| it.0.1)
            .collect();
        let chatter = Chatter::of(&proofs);
        let run = |((trial, output), seen)| Run {
            trial,
            problem: judge(trial, output, seen, habits, &chatter),
            mistake: None,
        };
        let mut runs: Vec<_> = both().zip(grids).map(run).collect();

        let crashes = |it: &Run| matches!(it.problem, Some(Problem::Crashed(_)));
        let stops = |it: &Run| matches!(it.problem, Some(Problem::Stopped(_)));
        let ignores = trials.iter().any(|it| it.clues != trials[0].clues)
            && outputs.iter().all(|it| it.is_like(&outputs[0]))
            && !runs.iter().any(|it| crashes(it) || stops(it));
        for run in runs.iter_mut().filter(|_| proofs.is_empty() || ignores) {
            run.problem.get_or_insert(Problem::Unproven);
        }
        runs.retain(|run| !run.trial.is_control);

        let failed: Vec<_> = runs
            .iter()
            .filter(|it| it.trial.is_scored)
            .filter(|it| {
                it.problem
                    .as_ref()
                    .is_some_and(|it| *it != Problem::Unproven)
            })
            .collect();
        // A grid with no mark is an echo, or has marks that were not seen.
        let is_unreadable = |it: &&Run| match &it.problem {
            Some(Problem::Invalid(answer, _)) => proofs.is_empty() && answer.is_blank(),
            problem => matches!(problem, Some(Problem::Unreadable(_))),
        };
        let only = |test: &dyn Fn(&Run) -> bool| {
            proofs.is_empty() && !failed.is_empty() && failed.iter().all(|it| test(it))
        };
        let remark = match () {
            () if ignores && outputs[0].denies(habits) => Some(ALWAYS_DENIES),
            () if ignores => Some(IGNORES),
            () if !failed.is_empty() && failed.iter().all(is_unreadable) => Some(FORMAT),
            () if only(&crashes) => Some(CRASHES),
            () if only(&stops) => Some(STOPS),
            () => None,
        };
        let mistakes = syllabus.kind.diagnose(&runs);
        for (run, mistake) in runs.iter_mut().zip(mistakes) {
            run.mistake = match run.problem {
                _ if remark == Some(IGNORES) => Some(Mistake::ignores_input()),
                None | Some(Problem::Unproven | Problem::Stopped(_)) => None,
                Some(Problem::Unreadable(_)) if remark == Some(FORMAT) && proofs.is_empty() => {
                    Some(Mistake::wrong_output())
                }
                _ => mistake,
            };
        }
        Ok(Self { runs, remark })
    }

    /// Whether the program may be right, in a form that was not understood. An echo is understood.
    pub(crate) fn may_be_right(&self) -> bool {
        let is_unreadable = |it: &Run| matches!(it.problem, Some(Problem::Unreadable(_)));
        self.remark == Some(FORMAT) && self.scored().any(is_unreadable)
    }

    /// Whether it passed each puzzle that is scored.
    pub(crate) fn passes(&self) -> Vec<bool> {
        self.scored().map(|run| run.problem.is_none()).collect()
    }

    pub(crate) fn scored(&self) -> impl Iterator<Item = &Run<'a>> {
        self.runs.iter().filter(|run| run.trial.is_scored)
    }

    /// Each likely mistake, once.
    pub(crate) fn mistakes(&self) -> Vec<&Mistake> {
        let mut seen = FxHashSet::default();
        let all = self.scored().filter_map(|run| run.mistake.as_ref());
        all.filter(|mistake| seen.insert(&mistake.id)).collect()
    }
}

/// The lines that a program also prints when it solves a puzzle: prompts, titles and statistics.
/// They say nothing of any one puzzle.
struct Chatter(std::collections::BTreeSet<String>);

impl Chatter {
    fn of(outputs: &[&Output]) -> Self {
        let lines = outputs.iter().flat_map(|it| it.lines());
        Self(lines.map(Self::wording).collect())
    }

    fn wording(line: &str) -> String {
        line.chars()
            .filter(|c| !c.is_numeric() && !c.is_whitespace())
            .collect()
    }

    /// The start of such a line counts too, since a row may have followed it.
    fn has(&self, line: &str) -> bool {
        let own = Self::wording(line);
        let letters = own
            .chars()
            .filter(|&c| c.is_alphabetic() && !"xXoObBwW".contains(c));
        let is_no_row = letters.count() >= 3
            || line.trim().len() >= 2 && line.chars().all(|c| "-=+> ".contains(c));
        let is_known = || {
            self.0
                .range(own.clone()..)
                .next()
                .is_some_and(|it| it.starts_with(&own))
        };
        line.trim().is_empty() || is_no_row && is_known()
    }
}

fn judge(
    trial: &Trial,
    output: &Output,
    seen: Seen,
    habits: &Habits,
    chatter: &Chatter,
) -> Option<Problem> {
    let solvable = trial.solution.is_some();
    let can_solve = !chatter.0.is_empty();
    let failure = match &output.ending {
        Ending::Stop(why) => return Some(Problem::Stopped(why.clone())),
        Ending::Crash(how) => return Some(Problem::Crashed(how.clone())),
        // It may be saying "no solution" in words of its own.
        Ending::Failure(..) if can_solve && !solvable && !output.has_exception() => None,
        Ending::Failure(_, how) => Some(Problem::Crashed(how.clone())),
        Ending::Success => None,
    };
    let denies = output
        .statements()
        .any(|line| habits.is_denial(line) && !chatter.has(line));
    let mut lines = output.stdout.lines().chain([output.last_words()]);
    let news = lines
        .find(|line| !chatter.has(line))
        .map(|line| excerpt(line.trim()));
    let is_echo = seen.merit() == 1;
    match seen {
        Seen::Solution => None,
        Seen::Invalid(answer, violations) if !(denies && is_echo) => {
            Some(Problem::Invalid(answer, violations))
        }
        _ if denies => solvable.then_some(Problem::Denied),
        _ if !solvable && news.is_none() => None,
        Seen::Misfit(why) => failure.or(Some(Problem::Unreadable(why))),
        _ if trial.clues.size.area() == 0 => failure,
        _ => failure.or(Some(Problem::Unreadable(match news {
            None => "it printed no grid".into(),
            Some(line) => format!("it printed neither a grid nor \"no solution\", but {line}"),
        }))),
    }
}

/// The mistake behind each run, for a kind that knows no more of it than its rules.
pub(crate) fn likely_mistakes(kind: &dyn Auditable, runs: &[Run]) -> Vec<Option<Mistake>> {
    let can_solve = runs
        .iter()
        .any(|run| run.trial.is_proof && run.problem.is_none());
    let explain = |run: &Run| match run.problem.as_ref()? {
        // A grid that breaks several rules was not made by leaving one out.
        Problem::Invalid(_, all) if all.iter().all(|it| it.rule == all[0].rule) => {
            Some(Mistake::missing_rule(kind, all[0].rule))
        }
        Problem::Denied => Some(Mistake::too_strong()),
        _ if can_solve && run.trial.solution.is_none() => Some(Mistake::unsolvable_ignored()),
        Problem::Unreadable(_) => Some(Mistake::wrong_output()),
        _ => None,
    };
    let mut mistakes: Vec<_> = runs.iter().map(explain).collect();
    // Where several rules are missing, each one's own puzzle names it.
    for (run, mistake) in runs.iter().zip(&mut mistakes) {
        if let Some(Problem::Invalid(_, all)) = &run.problem {
            let is_broken = |own: &&Mistake| {
                all.iter()
                    .any(|it| Mistake::missing_rule(kind, it.rule) == **own)
            };
            let own = run
                .trial
                .exposes
                .as_ref()
                .filter(|_| !is_filler(run))
                .filter(is_broken);
            *mistake = own.cloned().or(mistake.take());
        }
    }
    mistakes
}

/// Whether a grid is the same in every cell, as when no model was read into it.
fn is_filler(run: &Run) -> bool {
    matches!(&run.problem, Some(Problem::Invalid(answer, _)) if answer.values.iter().chain(answer.edge_values()).all(|&it| it == answer.values[0]))
}
