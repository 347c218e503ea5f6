//! The flags of `audit`, and which of its three audits they ask for.

use std::path::{Path, PathBuf};

use clap::ArgGroup;

use super::class::Class;
use super::delivery::{Declared, name_inside};
use super::encoder::{self, EncoderExam};
use super::formula::{FormulaAudit, Variables, budget_for_one};
use super::instances::{self, ProblemInstance, Setting};
use super::runner::Runner;
use super::solver::{LADDER_TIME, SolverExam};
use crate::cli::board_input::PageAddress;
use crate::cli::exit::{Failure, Outcome};
use crate::cli::formula_input::{FormulaSyntax, Input, Inputs};
use crate::cli::options::TimeLimit;
use crate::cli::{confine, interrupt};
use crate::logic::Theory;
use crate::logic::audit::solver::{Plan, Suite};
use crate::logic::audit::{ReferenceError, Stated};

/// Check someone's CNF, encoder or SAT solver
///
/// With --cnf: whether the CNF has exactly the models of a formula or of rules. It may have any
/// other variables. If it is too weak, a model that it allows is shown with the rule that this
/// breaks; if too strong, a model that it rejects with the clauses responsible.
///
/// With a REFERENCE and --program: the same, for each CNF that an encoder prints.
///
/// With --program alone: a SAT solver is given DIMACS files, and its verdicts and models are checked.
/// A failure is shown on a smallest formula, with the likely mistake.
#[derive(clap::Args)]
#[command(
    group = ArgGroup::new("subject").required(true).args(["cnf", "program"]),
    mut_arg("files", |arg| arg.value_name("REFERENCE").help("A formula, rules or DIMACS; - for standard input")),
    mut_arg("values", |arg| arg.value_delimiter(',').value_parser(param).help(
        "Give a `param` of the rules another value, as in n=12, or for an encoder several: n=4,5,6 (may be repeated)"
    )),
    mut_arg("graphs", |arg| arg.num_args(1..).help(
        "The graph for rules with an `input` line, or for an encoder several: DIMACS .col, or a list of edges"
    )),
    mut_arg("base", |arg| arg.help_heading("A solver").conflicts_with("inputs")),
    mut_group("Variables", |group| group.requires("inputs")),
    mut_group("Confinement", |group| group.conflicts_with("cnf")),
    after_help = "Examples:
  tokensat audit examples/queens.sat --param n=4 --cnf examples/queens4-weak.cnf
  tokensat audit -e 'p xor q' --cnf student.cnf --offset 10
  tokensat audit examples/map.sat --cnf map.cnf --class submissions --html marks.html
  tokensat audit colouring.sat --input a.col b.col --param k=2,3 --program './encode {input} {k}'
  tokensat audit --program 'python3 dpll.py' --without split-clauses --class submissions

Exit codes: 0 passed, 1 failed, 2 bad input or for review, 3 no answer."
)]
pub(crate) struct Args {
    #[command(flatten)]
    reference: Inputs<0, 1>,
    #[command(flatten)]
    syntax: FormulaSyntax,
    /// The formula to audit, as DIMACS or typed
    #[arg(long, value_name = "F")]
    cnf: Option<PathBuf>,
    /// The solver or the encoder to audit. {} stands for a solver's file, {input} for an encoder's
    /// graph, and {NAME} for the value of a `param`
    #[arg(long, value_name = "CMD")]
    program: Option<String>,
    /// Give the program its file on standard input
    #[arg(long, conflicts_with = "cnf")]
    stdin: bool,
    /// Also lay that file in the program's folder under this name
    #[arg(long, value_name = "NAME", conflicts_with = "cnf", value_parser = name_inside)]
    input_name: Option<String>,
    /// Leave out a rule of the reference, by its number or a word of its name; or for a solver a test,
    /// `models`, `unsatisfiable` or `ladder` (may be repeated)
    #[arg(long, value_name = "WHAT")]
    without: Vec<String>,
    /// Print a line of JSON for the formula, for each test, or for each submission
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    time_limit: TimeLimit,
    #[command(flatten)]
    page: PageAddress,
    #[command(flatten)]
    solver: SolverTests,
    #[command(flatten)]
    variables: Variables,
    #[command(flatten)]
    confinement: confine::Flags,
    #[command(flatten)]
    class: Class,
}

#[derive(clap::Args)]
#[group(multiple = true, conflicts_with_all = ["inputs", "cnf"])]
#[command(next_help_heading = "A solver")]
struct SolverTests {
    /// Your own formulas, in place of the built-in tests
    #[arg(long, value_name = "FILE", num_args = 1..)]
    formulas: Vec<PathBuf>,
    /// Run the built-in tests too, before your own
    #[arg(long, requires = "formulas")]
    built_in: bool,
    /// The seed of the random formulas [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

/// One item of `n=4,5,6`. All but the first have no name.
fn param(text: &str) -> Result<(String, i64), &'static str> {
    let (name, value) = text.split_once('=').unwrap_or(("", text));
    let value = value.trim().parse();
    let value = value.map_err(|_| "expected a name and whole numbers, such as n=12 or n=4,5,6")?;
    Ok((name.trim().into(), value))
}

pub(crate) fn run(args: &Args) -> Outcome {
    match (args.reference.0.first(), &args.cnf, &args.program) {
        (Some(reference), Some(cnf), _) => args.audit_formula(reference, cnf),
        (Some(reference), _, Some(line)) => args.audit_encoder(reference, line),
        _ if !args.syntax.graphs.is_empty() => Err(Failure::input(
            "expected a REFERENCE before --input, which takes all the files that follow it",
        )),
        (None, _, Some(line)) => args.audit_solver(line),
        _ => Err(Failure::input(
            "--cnf needs a REFERENCE, as FILE or -e TEXT",
        )),
    }
}

impl Args {
    fn declared(&self) -> Declared<'_> {
        Declared {
            stdin: self.stdin,
            name: self.input_name.as_deref(),
        }
    }

    fn runner(&self, line: &str, private: &[PathBuf]) -> Result<Runner, Failure> {
        let time = self.time_limit.time_limit;
        Runner::new(line, time, &self.confinement, &self.class, private)
    }

    fn settings(&self) -> Result<Vec<Setting>, Failure> {
        instances::settings(&self.syntax.graphs, &self.syntax.params.values)
    }

    fn theory(&self, reference: &Input, setting: &Setting) -> Result<Theory, Failure> {
        let mut syntax = self.syntax.within(&self.time_limit.start());
        syntax.params.values.clone_from(&setting.params);
        syntax.graphs = Vec::from_iter(setting.graph.clone());
        Ok(syntax.theories(std::slice::from_ref(reference))?.remove(0))
    }

    fn stated(&self, reference: &Input, theory: Theory) -> Result<Stated, Failure> {
        Stated::without(theory, &self.without).map_err(|error| match error {
            ReferenceError::NoSuchRule(why) => Failure::input(format!("--without: {why}")),
            ReferenceError::InText(error) => Failure::parse(&reference.name(), &error),
        })
    }

    fn audit_formula(&self, reference: &Input, cnf: &Path) -> Outcome {
        (self.variables).refuse_stdin_twice(cnf, reference.is_stdin())?;
        let [setting] = &self.settings()?[..] else {
            return Err(Failure::input(
                "a CNF encodes one instance: give one value for each --param, and one --input",
            ));
        };
        let audit = FormulaAudit {
            reference: &self.stated(reference, self.theory(reference, setting)?)?,
            variables: &self.variables,
            time_limit: self.time_limit,
        };
        audit.run(&reference.name(), cnf, &self.class, self.json)
    }

    fn audit_encoder(&self, reference: &Input, line: &str) -> Outcome {
        let (settings, title) = (self.settings()?, reference.name());
        for (at, (name, value)) in settings[0].params.iter().enumerate() {
            let varies = settings.iter().any(|it| it.params[at].1 != *value);
            if varies && !line.contains(&format!("{{{name}}}")) {
                return Err(Failure::input(format!(
                    "--program: write {{{name}}} where the encoder is to get each value of {name}"
                )));
            }
        }
        if self.syntax.graphs.iter().any(|it| it == Path::new("-")) {
            return Err(Failure::input("--input: an encoder's graph must be a file"));
        }
        let private = match reference {
            Input::File(path) => vec![path.clone()],
            Input::Typed { .. } => Vec::new(),
        };
        // Standard input can be read only once.
        let reference = &Input::Typed {
            name: title.clone(),
            text: reference.text()?,
        };
        let instance = |setting| {
            let theory = self.theory(reference, setting)?;
            let values = instances::placeholders(&theory);
            let stated = self.stated(reference, theory)?;
            let budget = budget_for_one(self.time_limit);
            ProblemInstance::new(&title, setting, stated, values, &budget)
        };
        let instances: Vec<_> = settings.iter().map(instance).collect::<Result<_, _>>()?;
        let map = self.variables.read_map()?;
        let exam = EncoderExam {
            tests: encoder::tests(&instances),
            instances: &instances,
            declared: self.declared(),
            variables: &self.variables,
            options: self.variables.options(map.as_deref()),
            time_limit: self.time_limit,
            title,
        };
        exam.check(self.class.gives_marks())?;
        (self.runner(line, &private)?).audit(&exam, &self.class, self.json)
    }

    fn audit_solver(&self, line: &str) -> Outcome {
        let own = &self.solver.formulas;
        if own.is_empty() && !self.syntax.params.values.is_empty() {
            return Err(Failure::input(
                "--param needs a REFERENCE, which an encoder is audited against",
            ));
        }
        let without = self.without.iter().flat_map(|it| it.split(','));
        let plan = Plan {
            without: &Vec::from_iter(without.map(String::from)),
            seed: self.solver.seed.unwrap_or(1),
            reads_text: true,
            scores_built_in: own.is_empty() || self.solver.built_in,
        };
        let mut suite =
            Suite::new(plan).map_err(|why| Failure::input(format!("--without: {why}")))?;
        for input in own.iter().cloned().map(Input::File) {
            suite.add(
                input.name(),
                self.syntax.read(&input)?,
                &interrupt::budget(),
            )?;
        }
        let ladder_time = self.time_limit.time_limit.unwrap_or(LADDER_TIME);
        let exam = SolverExam::new(suite, self.declared(), ladder_time, &self.page.base);
        self.runner(line, own)?.audit(&exam, &self.class, self.json)
    }
}
