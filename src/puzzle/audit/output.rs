//! The grid in what a program printed.

use super::syllabus::Syllabus;
use super::trial::Trial;
use crate::logic::audit::{Ending, Output};
use crate::puzzle::notation::fields::is_digits;
use crate::puzzle::{Answer, PuzzleResult, Values, Violation};

/// The usual marks of a shaded cell: first those that the reader of answers knows by itself.
const KNOWN_MARKS: [&str; 9] = ["*", "#", "X", "x", "■", "█", "@", "⬛", "●"];
const OTHER_MARKS: [&str; 14] = [
    "██", "▓▓", "##", "XX", "**", "▓", "▒", "▪", "◼", "-1", "0", "B", "_", ".",
];
/// Marks that leave the cell's number in sight, for which [`NUMBER`] stands.
const MARKED_NUMBERS: [&str; 9] = ["[N]", "(N)", "-N", "*N*", "N*", "*N", "N#", "NB", "NX"];
const NUMBER: char = 'N';

/// The usual ways to say that there is no solution, anywhere in a line.
const DENIALS: [&str; 33] = [
    "no solution",
    "no answer",
    "no model",
    "no valid",
    "no possible",
    "not possible",
    "not solvable",
    "not satisfiable",
    "not be solved",
    "not have a solution",
    "n't be solved",
    "n't have a solution",
    "solution not found",
    "unsat",
    "unsolvable",
    "insoluble",
    "impossible",
    "infeasible",
    "no hay soluci",
    "no tiene soluci",
    "sin soluci",
    "sem soluç",
    "insatisf",
    "pas de solution",
    "aucune solution",
    "keine lösung",
    "unlösbar",
    "unerfüllbar",
    "nessuna soluzione",
    "geen oplossing",
    "нет решени",
    "решений нет",
    "无解",
];
/// And as a whole line.
const SHORT_DENIALS: [&str; 7] = ["no", "nope", "none", "null", "nil", "false", "-1"];

/// How a program writes what the usual ways do not cover.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Habits {
    pub(crate) shaded_mark: Option<String>,
    pub(crate) no_solution: Option<String>,
}

/// The grid in an output.
#[derive(Clone, Debug)]
pub(crate) enum Seen {
    Solution,
    Invalid(Answer, Vec<Violation>),
    /// Rows that are not the puzzle's, as this says.
    Misfit(String),
    Nothing,
}

impl Seen {
    /// More for a grid that is nearer to a solution, and 0 for none.
    pub(crate) fn merit(&self) -> usize {
        match self {
            Self::Solution => usize::MAX,
            // A grid with nothing in it may be an echo.
            Self::Invalid(answer, _) if answer.is_blank() => 1,
            Self::Invalid(_, violations) => usize::MAX - violations.len(),
            Self::Misfit(_) | Self::Nothing => 0,
        }
    }
}

impl Habits {
    pub(super) fn is_denial(&self, line: &str) -> bool {
        let line = line.to_lowercase();
        let own = self.no_solution.as_ref().map(|it| it.to_lowercase());
        let is_short =
            |text: &str| SHORT_DENIALS.contains(&text.trim().trim_end_matches(['.', '!']));
        DENIALS
            .into_iter()
            .chain(own.as_deref())
            .any(|it| line.contains(it))
            || is_short(after_prompt(&line))
    }
}

impl Output {
    /// For the puzzles that are not run, after every try was stopped like this one.
    pub(crate) fn presumed(mut self) -> Self {
        if let Ending::Stop(why) = &mut self.ending {
            *why = format!("not run: on each try with a small puzzle, {why}");
        }
        self
    }

    pub(crate) fn denies(&self, habits: &Habits) -> bool {
        self.statements().any(|line| habits.is_denial(line))
    }

    /// Whether it ended well with enough lines of digits for a grid, read or not.
    pub(crate) fn may_hold_grid(&self, trial: &Trial) -> bool {
        let has_digit = |line: &&str| line.contains(|c: char| c.is_ascii_digit());
        self.ending == Ending::Success
            && self.stdout.lines().filter(has_digit).count() >= trial.clues.size.height
    }

    /// Whether two outputs differ in no more than times such as `0.013`.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let is_time = |word: &str| {
            let parts = word.trim_end_matches(char::is_alphabetic).split_once('.');
            parts.is_some_and(|(whole, part)| {
                whole.len() <= 2 && is_digits(whole) && is_digits(part)
            })
        };
        let [own, others] =
            [self, other].map(|it| it.stdout.split_whitespace().chain([it.last_words()]));
        own.filter(|word| !is_time(word))
            .eq(others.filter(|word| !is_time(word)))
    }

    pub(crate) fn grid(
        &self,
        syllabus: Syllabus,
        trial: &Trial,
        mark: Option<&str>,
    ) -> PuzzleResult<Seen> {
        if matches!(self.ending, Ending::Crash(_) | Ending::Stop(_)) {
            return Ok(Seen::Nothing);
        }
        find_grid(&self.stdout, syllabus, trial, mark)
    }

    /// Like [`Self::grid`], with the usual mark under which it is the best.
    pub(crate) fn grid_and_mark(
        &self,
        syllabus: Syllabus,
        trial: &Trial,
    ) -> PuzzleResult<(Seen, Option<&'static str>)> {
        let plain = self.grid(syllabus, trial, None)?;
        let atoms = syllabus.with(&trial.clues, |puzzle| Ok(puzzle.layers()))?;
        if atoms.values() != Values::Shading || atoms.edges().is_some() {
            return Ok((plain, None));
        }
        let is_used = |mark: &&str| self.stdout.contains(mark);
        let mut best = (plain, None);
        for mark in KNOWN_MARKS.into_iter().filter(is_used) {
            let without = find_grid(&self.stdout.replace(mark, "?"), syllabus, trial, None)?;
            if best.1.is_none() && without.merit() < best.0.merit() {
                best.1 = Some(mark);
            }
        }
        let is_around = |mark: &&str| self.stdout.lines().any(|it| starred(it, mark) != it);
        let around = MARKED_NUMBERS.into_iter().filter(is_around);
        // `-1` and `-N` read alike where only ones are shaded, but `-N` reads more.
        for mark in around.chain(OTHER_MARKS.into_iter().filter(is_used)) {
            let seen = self.grid(syllabus, trial, Some(mark))?;
            if seen.merit() > best.0.merit() {
                best = (seen, Some(mark));
            }
        }
        Ok(best)
    }
}

/// The best of the grids in a text as it stands, and with prompts such as `Puzzle: ` removed.
fn find_grid(
    text: &str,
    syllabus: Syllabus,
    trial: &Trial,
    mark: Option<&str>,
) -> PuzzleResult<Seen> {
    let edited = |edit: fn(&str) -> &str| {
        let line = |line| mark.map_or(edit(line).into(), |mark| starred(edit(line), mark)) + "\n";
        text.lines().map(line).collect::<String>()
    };
    let mut texts = vec![edited(|line| line), edited(after_prompt)];
    texts.dedup();
    syllabus.with(&trial.clues, |puzzle| {
        let mut best = Seen::Nothing;
        for text in texts {
            let seen = match syllabus
                .kind
                .find_answer(&trial.clues, &puzzle.format(), &text)
            {
                None => continue,
                Some(Err(error)) => Seen::Misfit(format!(
                    "line {} of its output is not the puzzle's: {}",
                    error.line, error.message
                )),
                Some(Ok(answer)) => match syllabus.check(puzzle, &answer)? {
                    violations if violations.is_empty() => Seen::Solution,
                    violations => Seen::Invalid(answer, violations),
                },
            };
            if seen.merit() > best.merit() || matches!(best, Seen::Nothing) {
                best = seen;
            }
        }
        Ok(best)
    })
}

/// A prompt has no line break, so the first row of the answer follows it directly.
fn after_prompt(line: &str) -> &str {
    line.rsplit([':', '?', '>']).next().unwrap_or(line)
}

/// With `*` for a mark. Among spaced numbers, one of letters or digits must be a word of its own.
fn starred(line: &str, mark: &str) -> String {
    if let Some((before, after)) = mark.split_once(NUMBER).filter(|_| mark.len() > 1) {
        return numbers_starred(line, before, after);
    }
    let is_gap = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '[' | ']');
    if !mark.chars().all(char::is_alphanumeric) || !line.trim().contains(is_gap) {
        return line.replace(mark, "*");
    }
    let word = |word: &str| match word.trim_end_matches(is_gap) == mark {
        true => word.replacen(mark, "*", 1),
        false => word.to_owned(),
    };
    line.split_inclusive(is_gap).map(word).collect()
}

/// With `*` for each number that stands between two texts. A compact row has numbers of one digit.
fn numbers_starred(line: &str, before: &str, after: &str) -> String {
    let is_compact = !line.contains([' ', '\t', ',']);
    let (mut done, mut rest) = (String::new(), line);
    while let Some(first) = rest.chars().next() {
        let beyond = rest.strip_prefix(before).and_then(|inner| {
            let digits = inner.bytes().take_while(u8::is_ascii_digit).count();
            let digits = if is_compact { digits.min(1) } else { digits };
            inner[digits..].strip_prefix(after).filter(|_| digits > 0)
        });
        match beyond {
            Some(_) if is_compact => done.push('*'),
            Some(_) => done += " * ",
            None => done.push(first),
        }
        rest = beyond.unwrap_or(&rest[first.len_utf8()..]);
    }
    done
}
