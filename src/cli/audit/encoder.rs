//! `audit REFERENCE --program`: an encoder is run for each instance of a problem, and each CNF that
//! it prints is audited.

use indicatif::ProgressBar;
use serde_json::json;

use super::delivery::Declared;
use super::findings::Findings;
use super::formula::{FormulaAudit, Variables, budget_for_one};
use super::grade::Tests;
use super::instances::ProblemInstance;
use super::program::Examination;
use super::runner::{InputFile, Program, Task};
use crate::cli::exit::{Exit, Failure};
use crate::cli::options::TimeLimit;
use crate::cli::output;
use crate::logic::audit::{Compare, Ending, Options, Output, Report, Specification, Stated};
use crate::logic::is_dimacs;
use crate::text::excerpt;

const MAX_CNF_MIB: usize = 63;

pub(super) struct EncoderExam<'a> {
    pub(super) title: String,
    pub(super) instances: &'a [ProblemInstance],
    pub(super) tests: Tests,
    pub(super) declared: Declared<'a>,
    pub(super) variables: &'a Variables,
    pub(super) options: Options<'a>,
    pub(super) time_limit: TimeLimit,
}

pub(super) fn tests(instances: &[ProblemInstance]) -> Tests {
    Tests {
        names: instances.iter().map(|it| it.name.clone()).collect(),
        noun: "tests",
        success: "passes a test",
        has_ladder: false,
    }
}

/// What an encoder printed, without its comments and header.
fn clause_lines(output: &Output) -> impl Iterator<Item = &str> {
    let lines = output.stdout.lines().map(str::trim);
    lines.filter(|it| !it.is_empty() && !it.starts_with(['c', 'p']))
}

fn word(is_satisfiable: bool) -> &'static str {
    match is_satisfiable {
        true => "satisfiable",
        false => "unsatisfiable",
    }
}

/// What came of one run.
enum Verdict {
    /// With the warnings about its CNF.
    Audited(Box<Report>, Vec<String>),
    Failed(String),
    /// It passed, but that shows nothing.
    Withheld(String),
    /// It may be right, with its CNF among other text or in a file.
    Unreadable(String),
}

impl Verdict {
    fn report(&self) -> Option<&Report> {
        match self {
            Self::Audited(report, _) => Some(report),
            _ => None,
        }
    }

    fn passed(&self) -> bool {
        self.report().is_some_and(Report::passed)
    }
}

impl EncoderExam<'_> {
    fn auditor<'b>(&'b self, instance: &'b ProblemInstance) -> FormulaAudit<'b, Stated> {
        FormulaAudit {
            reference: &instance.reference,
            variables: self.variables,
            time_limit: self.time_limit,
        }
    }

    /// Whether every CNF that is satisfiable, or every one that is not, passes an instance that is so.
    fn passes_by_chance(&self, is_satisfiable: bool) -> bool {
        !is_satisfiable || self.options.compare == Compare::Satisfiability
    }

    /// Whether the instances are satisfiable, if one CNF can pass them all by chance.
    fn only_kind(&self) -> Option<bool> {
        let kind = self.instances[0].is_satisfiable;
        let is_only = self.instances.iter().all(|it| it.is_satisfiable == kind);
        (is_only && self.passes_by_chance(kind)).then_some(kind)
    }

    /// Refuses options that an instance cannot take, and instances that test too little for a mark.
    pub(super) fn check(&self, gives_marks: bool) -> Result<(), Failure> {
        for instance in self.instances {
            let checked = instance.reference.check(self.options);
            checked.map_err(|error| self.variables.failure(error))?;
        }
        if let Some(kind) = self.only_kind().map(word) {
            let why = format!(
                "every instance is {kind}, so any {kind} CNF passes: add one of the other kind"
            );
            if gives_marks {
                return Err(Failure::input(why));
            }
            output::warn(why);
        }
        Ok(())
    }

    fn run(&self, program: &Program, instance: &ProblemInstance) -> Result<Output, Failure> {
        let placeholders = &["{input}".to_owned()];
        let files = Vec::from_iter(instance.file.iter().map(|(name, text)| InputFile {
            name,
            text,
            placeholders,
        }));
        let task = Task {
            files: &files,
            values: &instance.values,
            time: None,
            more_output: MAX_CNF_MIB,
        };
        program.run(&program.deliveries(self.declared, &[])[0], &task)
    }

    /// An exit code with no exception, such as C's `void main` leaves, does not spoil a right CNF.
    fn judge(
        &self,
        instance: &ProblemInstance,
        output: &Output,
        options: Options,
    ) -> Result<Verdict, Failure> {
        match &output.ending {
            Ending::Success => self.judge_whole(instance, &output.stdout, options),
            Ending::Failure(_, why) if !output.has_exception() => {
                let verdict = self.judge_text(instance, &output.stdout, options)?;
                // A CNF that is cut short can keep its satisfiability, but not its header's count.
                let is_whole = options.compare != Compare::Satisfiability
                    || matches!(&verdict, Verdict::Audited(_, warnings) if warnings.is_empty());
                Ok(match verdict.passed() && is_whole {
                    true => verdict,
                    false => Verdict::Failed(why.clone()),
                })
            }
            Ending::Failure(_, why) | Ending::Crash(why) | Ending::Stop(why) => {
                Ok(Verdict::Failed(why.clone()))
            }
        }
    }

    /// A lone number after the clauses that the header counts may be an end mark or a total.
    fn judge_whole(
        &self,
        instance: &ProblemInstance,
        text: &str,
        options: Options,
    ) -> Result<Verdict, Failure> {
        let verdict = self.judge_text(instance, text, options)?;
        if let Verdict::Audited(report, warnings) = &verdict
            && !(report.passed() || warnings.is_empty())
            && let Some((before, last)) = text.trim_end().rsplit_once('\n')
            && let Ok(number) = last.trim().parse::<u64>()
            && let Verdict::Audited(report, warnings) =
                self.judge_text(instance, before, options)?
            && report.passed()
            && warnings.is_empty()
        {
            return Ok(Verdict::Unreadable(format!(
                "it is right without its last line, `{number}`, which its header does not count as a clause"
            )));
        }
        Ok(verdict)
    }

    fn judge_text(
        &self,
        instance: &ProblemInstance,
        text: &str,
        options: Options,
    ) -> Result<Verdict, Failure> {
        let auditor = self.auditor(instance);
        match text.lines().find(|it| !it.trim().is_empty()) {
            None => {
                let why =
                    "it printed nothing: if it writes a file, end the command with `&& cat FILE`";
                return Ok(Verdict::Unreadable(why.into()));
            }
            Some(line) if !is_dimacs(text) => {
                let why = format!("its output is not DIMACS, and starts {}", excerpt(line));
                return Ok(Verdict::Unreadable(why));
            }
            _ => {}
        }
        let (budget, mut warnings) = (budget_for_one(self.time_limit), Vec::new());
        match auditor.audit(text, "its output", options, &budget, |it| warnings.push(it)) {
            Ok(report) => Ok(Verdict::Audited(report.into(), warnings)),
            Err(failure) if failure.exit == Exit::BadInput => {
                Ok(Verdict::Unreadable(failure.message))
            }
            Err(failure) => Err(failure),
        }
    }

    /// A failure is explained in the numbering under which another instance has passed.
    fn verdicts(&self, outputs: &[Output]) -> Result<Vec<Verdict>, Failure> {
        let runs = || self.instances.iter().zip(outputs);
        let verdicts = runs().map(|(instance, output)| self.judge(instance, output, self.options));
        let mut verdicts: Vec<_> = verdicts.collect::<Result<_, _>>()?;
        let options = Options {
            scheme: verdicts.iter().find_map(|it| it.report()?.scheme),
            ..self.options
        };
        for ((instance, output), verdict) in runs().zip(&mut verdicts) {
            let is_wrong = verdict.report().is_some_and(|it| !it.passed());
            if is_wrong && options.scheme.is_some() && instance.reference.check(options).is_ok() {
                *verdict = self.judge(instance, output, options)?;
            }
        }
        Ok(verdicts)
    }

    /// A pass that any contradiction or any satisfiable CNF would get counts only if the encoder
    /// has shown the other verdict too: it has passed such an instance, or allowed all its models.
    fn withhold_credit(&self, outputs: &[Output], verdicts: &mut [Verdict]) {
        let is_constant = (outputs.iter()).all(|it| clause_lines(it).eq(clause_lines(&outputs[0])));
        let ignores_input = is_constant
            && outputs.len() > 1
            && (self.only_kind().is_some() || !verdicts.iter().all(Verdict::passed));
        let runs = self.instances.iter().zip(&*verdicts);
        let is_shown = |(instance, verdict): &(&ProblemInstance, &Verdict)| {
            (verdict.report())
                .is_some_and(|it| it.passed() || instance.is_satisfiable && it.too_strong.is_none())
        };
        let shown = Vec::from_iter(runs.filter(is_shown).map(|it| it.0.is_satisfiable));
        for (instance, verdict) in self.instances.iter().zip(verdicts) {
            let kind = instance.is_satisfiable;
            let is_unproven = self.passes_by_chance(kind)
                && self.only_kind().is_none()
                && !shown.contains(&!kind);
            if verdict.passed() && ignores_input {
                let why = "no credit: it prints the same CNF for every instance";
                *verdict = Verdict::Withheld(why.into());
            } else if verdict.passed() && is_unproven {
                *verdict = Verdict::Withheld(format!(
                    "no credit: any {} CNF would do here, and it fails every {} instance",
                    word(kind),
                    word(!kind)
                ));
            }
        }
    }
}

impl Examination for EncoderExam<'_> {
    fn title(&self) -> &str {
        &self.title
    }

    fn tests(&self) -> &Tests {
        &self.tests
    }

    fn examine(&self, program: &Program, progress: &ProgressBar) -> Result<Findings, Failure> {
        let instances = progress.wrap_iter(self.instances.iter());
        let outputs = instances.map(|it| self.run(program, it));
        let outputs: Vec<_> = outputs.collect::<Result<_, _>>()?;
        let mut verdicts = self.verdicts(&outputs)?;
        self.withhold_credit(&outputs, &mut verdicts);

        let mut findings = Findings::default();
        let (mut first, mut withheld, mut review) = (None, None, None);
        for (instance, verdict) in self.instances.iter().zip(&verdicts) {
            let name = &instance.name;
            let (mut json, problem, details) = match verdict {
                Verdict::Audited(report, warnings) => {
                    let warnings = warnings.iter().map(|it| format!("warning: {it}"));
                    let text = report.to_string();
                    let lines = text.lines().skip(usize::from(report.passed()));
                    let details = Vec::from_iter(warnings.chain(lines.map(String::from)));
                    let problem = (!report.passed()).then(|| report.verdict());
                    (self.auditor(instance).json(report), problem, details)
                }
                Verdict::Failed(why) | Verdict::Withheld(why) | Verdict::Unreadable(why) => {
                    (json!({ "passed": false }), Some(&**why), Vec::new())
                }
            };
            json["source"] = json!(name);
            let mut line = format!("pass  {name}");
            if let Some(problem) = problem {
                json["problem"] = json!(problem);
                let cause = verdict.report().map(|it| format!("; {}", it.summary()));
                let summary = format!("{name}: {problem}{}", cause.unwrap_or_default());
                let (label, slot) = match verdict {
                    Verdict::Unreadable(_) => ("??? ", &mut review),
                    Verdict::Withheld(_) => ("FAIL", &mut withheld),
                    _ => ("FAIL", &mut first),
                };
                slot.get_or_insert(summary);
                line = format!("{label}  {name}: {problem}");
            }
            findings.body.push(line);
            findings
                .body
                .extend(details.iter().map(|it| format!("      {it}")));
            findings.passes.push(verdict.passed());
            findings.json.push(json);
        }
        findings.is_for_review = review.is_some();
        if !findings.is_for_review {
            let score = self.tests.score(&findings.passes);
            findings.body.extend([String::new(), score]);
        }
        let scheme = verdicts.iter().find_map(|it| it.report()?.scheme);
        findings.convention = scheme.map(|it| format!("the numbering `{}`", it.name()));
        findings.summary = (review
            .or(first)
            .or(withheld)
            .or(findings.convention.clone()))
        .unwrap_or_default();
        Ok(findings)
    }
}
