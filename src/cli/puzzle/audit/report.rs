//! What a solver of puzzles gets credit for, as text and as JSON.

use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use crate::cli::audit::findings::Findings;
use crate::cli::audit::grade::Tests;
use crate::cli::puzzle::game::Game;
use crate::puzzle::Answer;
use crate::puzzle::audit::{Credit, Form, Layout, Mistake, Problem, Run, Syllabus};
use crate::puzzle::notation::Notation;

pub(super) struct PuzzleReport<'a> {
    pub(super) game: &'a Game,
    pub(super) syllabus: Syllabus<'a>,
    pub(super) credit: Credit<'a>,
}

impl PuzzleReport<'_> {
    pub(super) fn findings(&self, tests: &Tests) -> Findings {
        let (credit, passes) = (&self.credit, self.credit.passes());
        let mut body = Vec::from_iter(credit.runs.iter().flat_map(|run| self.lines(run)));
        body.extend([String::new(), tests.score(&passes)]);
        match credit.remark {
            Some(remark) => body.push(remark.into()),
            None => body.extend(credit.mistakes().into_iter().map(advice)),
        }
        Findings {
            passes,
            body,
            summary: self.summary(),
            may_be_right: credit.may_be_right(),
            remark: credit.remark.map(Into::into),
            json: credit.runs.iter().map(|run| self.json(run)).collect(),
            ..Findings::default()
        }
    }

    fn summary(&self) -> String {
        let credit = &self.credit;
        let mistakes = Vec::from_iter(credit.mistakes().iter().map(|it| &*it.advice));
        let first = (credit.scored())
            .find_map(|run| Some(format!("{}: {}", run.trial.name, run.problem.as_ref()?)));
        match credit.remark {
            Some(remark) => match credit.runs.first().and_then(|run| run.problem.as_ref()) {
                Some(Problem::Crashed(how)) => format!("on every puzzle, {how}"),
                _ => remark.into(),
            },
            None if !mistakes.is_empty() => mistakes.join("; "),
            None => first.unwrap_or_default(),
        }
    }

    fn lines(&self, run: &Run) -> Vec<String> {
        let (failed, name) = match run.trial.is_scored {
            true => ("FAIL", run.trial.name.clone()),
            false => ("fail", format!("{} (not scored)", run.trial.name)),
        };
        let Some(problem) = &run.problem else {
            return vec![format!("pass  {name}")];
        };
        let mut lines = vec![format!("{failed}  {name}: {problem}")];
        if self.credit.remark.is_none() {
            let grids = self.side_by_side(run).into_iter().flatten();
            let details = grids.chain(run.mistake.iter().map(advice));
            lines.extend(details.map(|detail| format!("      {detail}")));
        }
        lines
    }

    fn json(&self, run: &Run) -> Value {
        let mut line = match &run.problem {
            Some(Problem::Invalid(answer, _)) => json!(self.game.solution(answer)),
            _ => json!({}),
        };
        let (problem, mistake) = (run.problem.as_ref(), run.mistake.as_ref());
        let fields = [
            ("source", Some(json!(run.trial.name))),
            ("passed", Some(json!(problem.is_none()))),
            ("solvable", Some(json!(run.trial.solution.is_some()))),
            ("scored", (!run.trial.is_scored).then_some(json!(false))),
            ("problem", problem.map(|it| json!(it.to_string()))),
            ("mistake", mistake.map(|it| json!(it.id))),
            ("advice", mistake.map(|it| json!(it.advice))),
            ("remark", problem.and(self.credit.remark).map(Value::from)),
        ];
        for (name, value) in fields {
            value.into_iter().for_each(|value| line[name] = value);
        }
        line
    }

    /// The puzzle, and beside it the grid that was printed or a solution that was missed.
    fn side_by_side(&self, run: &Run) -> Option<Vec<String>> {
        let trial = run.trial;
        let (label, answer): (_, &Answer) = match run.problem.as_ref()? {
            Problem::Invalid(answer, _) => ("printed", answer),
            Problem::Denied => ("a solution", trial.solution.as_ref()?),
            _ => return None,
        };
        let grid = self.syllabus.with(&trial.clues, |it| {
            Ok(it.write_answer(answer, Notation::Compact))
        });
        let grid = grid.ok().filter(|grid| !grid.is_empty())?;
        let puzzle =
            Layout::new(Form::Compact, '.').write(&trial.clues, &self.syllabus.kind.legend());
        let width = puzzle.lines().map(|it| it.width() + 3).fold(12, usize::max);
        let heading = if trial.solution.is_some() {
            "puzzle"
        } else {
            "unsolvable"
        };
        let height = puzzle.lines().count().max(grid.lines().count());
        let [left, right] = [&puzzle, &grid].map(|it| it.lines().chain(std::iter::repeat("")));
        let rows = [(heading, label)]
            .into_iter()
            .chain(left.zip(right).take(height));
        Some(
            rows.map(|(left, right)| format!("{left:width$}{right}"))
                .collect(),
        )
    }
}

fn advice(mistake: &Mistake) -> String {
    format!("likely mistake: {}", mistake.advice)
}
