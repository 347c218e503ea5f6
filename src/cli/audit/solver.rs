//! `audit --program` without a reference: a SAT solver is given DIMACS files.

use std::fmt;
use std::time::Duration;

use indicatif::ProgressBar;

use super::delivery::{Declared, Delivery};
use super::findings::Findings;
use super::grade::Tests;
use super::program::Examination;
use super::runner::{InputFile, Program, Task};
use crate::api::watch_link;
use crate::cli::exit::Failure;
use crate::logic::audit::solver::{Case, Instance, ModelStyle, Reply, Stage, Suite, read_reply};
use crate::logic::audit::{Ending, Output};

/// For each formula of the ladder, where every solver ends at its limit.
pub(super) const LADDER_TIME: Duration = Duration::from_secs(2);

/// No further convention is tried once so many runs have reached a limit.
const MOST_STOPS: usize = 2;

const USUAL_NAMES: [&str; 4] = ["input.cnf", "formula.cnf", "input.txt", "input"];

pub(super) struct SolverExam<'a> {
    suite: Suite,
    tests: Tests,
    declared: Declared<'a>,
    ladder_time: Duration,
    /// The address of the page that links open.
    page: &'a str,
}

struct Convention {
    delivery: Delivery,
    style: ModelStyle,
}

impl<'a> SolverExam<'a> {
    pub(super) fn new(
        suite: Suite,
        declared: Declared<'a>,
        ladder_time: Duration,
        page: &'a str,
    ) -> Self {
        let tests = Tests {
            names: suite.names(),
            noun: "tests",
            success: "passes a test",
            has_ladder: suite.has_ladder(),
        };
        Self {
            suite,
            tests,
            declared,
            ladder_time,
            page,
        }
    }

    fn deliveries(&self, program: &Program) -> Vec<Delivery> {
        let mut deliveries = program.deliveries(self.declared, &USUAL_NAMES);
        // It needs `sh`.
        if cfg!(unix) && deliveries[0].as_argument && self.declared.name.is_none() {
            let two_files = Delivery {
                has_result_file: true,
                ..deliveries[0].clone()
            };
            deliveries.insert(1, two_files);
        }
        deliveries
    }

    /// The first convention under which the solver gets a probe right. Failing that, the first
    /// delivery to which it gives a verdict, or at least does not crash.
    fn find_convention(&self, program: &Program) -> Result<Convention, Failure> {
        let (deliveries, mut stops) = (self.deliveries(program), 0);
        let mut best = (0, &deliveries[0]);
        for probe in self.suite.probes() {
            for delivery in &deliveries {
                if stops >= MOST_STOPS {
                    break;
                }
                let output = |case: &&Case| run(program, delivery, &case.instance, None);
                let outputs: Vec<_> = probe.iter().map(output).collect::<Result<_, _>>()?;
                let reply =
                    |at: usize, style| read_reply(&outputs[at], &probe[at].instance.formula, style);
                let is_right = |&style: &ModelStyle| {
                    let fault =
                        |at: usize| probe[at].fault(&reply(at, style), self.suite.needs_models);
                    (0..probe.len()).all(|at| fault(at).is_none())
                };
                let unwanted = (!self.suite.needs_models).then_some(ModelStyle::Unwanted);
                let mut styles = unwanted
                    .into_iter()
                    .chain([ModelStyle::Literals, ModelStyle::Values]);
                if let Some(style) = styles.find(is_right) {
                    let delivery = delivery.clone();
                    return Ok(Convention { delivery, style });
                }
                stops += usize::from(matches!(outputs[0].ending, Ending::Stop(_)));
                let merit = match reply(0, ModelStyle::Unconfirmed) {
                    Reply::Satisfiable(Some(model)) if !model.is_empty() => 4,
                    // It may be a line about usage.
                    Reply::Unreadable(_) | Reply::Silent(_) if matches!(outputs[0].ending, Ending::Failure(code, _) if code != 10) => {
                        0
                    }
                    Reply::Unreadable(_) => 3,
                    Reply::Satisfiable(_) | Reply::Unsatisfiable => 2,
                    Reply::Silent(_) => 1,
                    Reply::Crashed(_) | Reply::Quit(_) | Reply::Stopped(_) => 0,
                };
                if merit > best.0 {
                    best = (merit, delivery);
                }
            }
        }
        Ok(Convention {
            delivery: best.1.clone(),
            style: ModelStyle::Unconfirmed,
        })
    }
}

fn run(
    program: &Program,
    delivery: &Delivery,
    instance: &Instance,
    time: Option<Duration>,
) -> Result<Output, Failure> {
    let file = InputFile {
        name: "formula.cnf",
        text: &instance.dimacs(),
        placeholders: &[],
    };
    let task = Task {
        files: &[file],
        time,
        // Room for a model, at 32 bytes a variable.
        more_output: instance.formula.num_vars() >> 15,
        ..Task::default()
    };
    program.run(delivery, &task)
}

impl Examination for SolverExam<'_> {
    fn title(&self) -> &str {
        "SAT solver"
    }

    fn tests(&self) -> &Tests {
        &self.tests
    }

    fn examine(&self, program: &Program, progress: &ProgressBar) -> Result<Findings, Failure> {
        let convention = self.find_convention(program)?;
        let report = self.suite.audit(&mut |instance, stage| {
            if let Stage::Test(done) = stage {
                progress.set_position(done as u64);
            }
            let time = (stage == Stage::Ladder).then_some(self.ladder_time);
            let output = run(program, &convention.delivery, instance, time)?;
            Ok::<_, Failure>(read_reply(&output, &instance.formula, convention.style))
        })?;
        let link = &|formula: &_, parameters: &_| watch_link(self.page, formula, parameters);
        let unfound = match convention.style {
            ModelStyle::Unconfirmed => "none that was tried gave a right answer, so ",
            _ => "",
        };
        Ok(Findings {
            passes: report.passes(),
            head: vec![format!("convention: {unfound}{convention}")],
            convention: Some(convention.to_string()),
            summary: report.summary(),
            is_for_review: report.review.is_some(),
            may_be_right: false,
            remark: None,
            ladder: report.ladder(),
            body: report.lines(link),
            json: report.json(link),
        })
    }
}

impl fmt::Display for Convention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DIMACS, {}", self.delivery)?;
        match self.style {
            ModelStyle::Values => f.write_str("; a model is a value for each variable in turn"),
            _ => Ok(()),
        }
    }
}
