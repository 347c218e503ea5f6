//! The runs that a comparison is made of: its formulas, its solver, and one rule on one formula.
//!
//! Each model is checked against its formula.

use serde::{Deserialize, Serialize};

use crate::sat::{Answer, Budget, Formula, Lit, Model, Random, random_ksat, solve};
use crate::search::conventions::{AfterConflict, Conventions, Course, Pick};
use crate::search::local::stepped::TokenChooser;
use crate::search::local::{Algorithm, LocalSearch, Overrides, TokenRule};
use crate::search::{Search, Step};

/// Where random 3-SAT is hardest, in clauses for each hundred variables.
const HARDEST: usize = 426;

/// The size of random 3-SAT formulas.
#[derive(Clone, Copy)]
pub(crate) struct RandomFormulas {
    vars: usize,
    clauses: usize,
}

impl RandomFormulas {
    pub(crate) const MAX_VARS: usize = 100_000;
    pub(crate) const MAX_CLAUSES: usize = 1_000_000;

    /// Without `clauses`, as many as make the formulas hardest.
    pub(crate) fn new(vars: usize, clauses: Option<usize>) -> Result<Self, &'static str> {
        if !(3..=Self::MAX_VARS).contains(&vars) || clauses > Some(Self::MAX_CLAUSES) {
            return Err("expected 3 to 100,000 variables, and at most a million clauses");
        }
        let clauses = clauses.unwrap_or((vars * HARDEST + 50) / 100);
        Ok(Self { vars, clauses })
    }

    /// Formula number `index` of a seed.
    pub(crate) fn draw(self, seed: u64, index: u64) -> Formula {
        let mut random = Random::stream(seed, index);
        // The stream's first number is the rule's seed.
        random.next_u64();
        random_ksat(3, self.vars, self.clauses, &mut random)
    }
}

/// The seed that rules get on formula number `index`, whether drawn or given.
pub(crate) fn rule_seed(seed: u64, index: u64) -> u64 {
    Random::stream(seed, index).next_u64()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Solver {
    #[default]
    Dpll,
    Cdcl,
    #[cfg_attr(feature = "cli", value(alias = "tokens"))]
    #[serde(alias = "tokens")]
    Local,
}

/// What is compared: a branching rule, or a local search.
#[derive(Clone, Debug)]
pub(crate) enum Contender {
    Branching(Pick),
    Local(Algorithm, Overrides),
}

impl From<TokenRule> for Contender {
    /// Token search in which the rule chooses the token.
    fn from(rule: TokenRule) -> Self {
        let overrides = Overrides {
            rule: Some(rule.preference()),
            ..Overrides::default()
        };
        Self::Local(Algorithm::Tokens, overrides)
    }
}

const LOCAL_SEARCHES: [(&str, Algorithm); 4] = [
    ("probsat", Algorithm::ProbSat),
    ("walksat", Algorithm::WalkSat),
    ("tokens", Algorithm::Tokens),
    ("tokens-plain", Algorithm::TokensPlain),
];

impl Solver {
    /// The rules that are compared unless the user names others.
    pub(crate) fn usual_rules(self) -> &'static [&'static str] {
        match self {
            Self::Local => &["probsat", "walksat", "tokens"],
            _ => &["jw", "moms", "dlis", "random"],
        }
    }

    /// The names of all its rules that need no file.
    pub(crate) fn built_in(self) -> Vec<&'static str> {
        let whole = LOCAL_SEARCHES.iter().map(|&(name, _)| name);
        match self {
            Self::Local => whole
                .chain(TokenRule::BUILT_IN.iter().map(TokenRule::name))
                .collect(),
            _ => Pick::built_in().map(|pick| pick.name()).collect(),
        }
    }

    /// The contender of this name, if it is a whole local search or a way to pick decisions.
    pub(crate) fn named(self, name: &str) -> Result<Option<Contender>, String> {
        let local = LOCAL_SEARCHES.iter().find(|(known, _)| *known == name);
        match (self, local) {
            (Self::Local, _) => Ok(local.map(|it| Contender::Local(it.1, Overrides::default()))),
            (_, None) => Ok(Pick::named(name).map(Contender::Branching)),
            _ => Err(format!(
                "`{name}` is a local search, so it needs the solver `local`"
            )),
        }
    }
}

/// One rule on one formula. It has the counts of its kind of solver.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Run {
    /// `None` if it was stopped before it knew.
    pub(crate) satisfiable: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) decisions: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    propagations: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conflicts: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<u64>,
    /// With which `solve` repeats a local search.
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) seconds: Option<f64>,
}

/// Decides in a rule's place, or stops the run by giving no answer.
pub(crate) type Decider<'a> = &'a mut dyn FnMut(&Search) -> Option<Lit>;

impl Run {
    /// Its decisions or steps.
    pub(crate) fn work(self) -> u64 {
        self.decisions.or(self.steps).unwrap_or(0)
    }

    /// Runs DPLL or CDCL for at most `limit` decisions.
    pub(crate) fn of_search(
        formula: &Formula,
        conventions: Conventions,
        limit: Option<u64>,
        budget: &Budget,
        mut decider: Option<Decider>,
    ) -> Self {
        let mut search = Search::new(formula, conventions);
        let mut taken = 0_u32;
        let satisfiable = loop {
            let mut step = search.next();
            let decides = step.decision().is_some();
            taken = taken.wrapping_add(1);
            if step.is_last() {
                break Some(step == Step::Satisfiable);
            } else if decides && Some(search.counts.decisions) == limit
                || (decides || taken.is_multiple_of(256)) && budget.is_spent()
            {
                break None;
            } else if let (Step::Decide(_), Some(decide)) = (&step, &mut decider) {
                let Some(lit) = decide(&search) else {
                    break None;
                };
                step = Step::DecideChosen(lit);
            }
            search.take(&step);
        };
        if satisfiable == Some(true) {
            check(formula, &search.assignment().model());
        }
        Self {
            satisfiable,
            decisions: Some(search.counts.decisions),
            propagations: Some(search.counts.propagations),
            conflicts: Some(search.counts.conflicts),
            ..Self::default()
        }
    }

    /// Runs a local search for at most `limit` steps. A `chooser` takes the place of its rule.
    pub(crate) fn of_walk(
        formula: &Formula,
        (algorithm, overrides): (Algorithm, Overrides),
        seed: u64,
        limit: Option<u64>,
        budget: &Budget,
        mut chooser: Option<TokenChooser>,
    ) -> Self {
        let mut steps = 0;
        let search = LocalSearch::new(formula, algorithm, overrides, budget).ok();
        let model = search.and_then(|search| {
            let mut tries = search.tries(limit).take_while(|_| !budget.is_spent());
            tries.find_map(|next| {
                let outcome = match &mut chooser {
                    Some(choose) => search.run_asking(&next, seed, budget, choose),
                    None => search.run(&next, seed, budget, &mut |_| {}),
                };
                steps += outcome.progress.steps;
                outcome.model
            })
        });
        model.iter().for_each(|model| check(formula, model));
        Self {
            satisfiable: model.map(|_| true),
            steps: Some(steps),
            seed: Some(seed),
            ..Self::default()
        }
    }
}

fn check(formula: &Formula, model: &Model) {
    assert_eq!(formula.falsified_clause(model), None, "the model is wrong");
}

/// What all rules of a comparison are run under.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Protocol {
    pub(crate) solver: Solver,
    course: Course,
    /// How often each rule runs on each formula.
    pub(crate) seeds: usize,
    /// Of decisions or steps, for one run.
    pub(crate) step_limit: Option<u64>,
}

impl Protocol {
    pub(crate) const MAX_SEEDS: usize = 10_000;
    const SEEDS: usize = 10;
    /// A local search cannot tell that there is no model, so it always needs some limit.
    const STEP_LIMIT: u64 = 1_000_000;
    /// What the embedded solver may spend to spare local searches a formula without a model.
    const CONFLICTS_TO_REFUTE: u64 = 30_000;

    /// Fails on a choice that would have no effect.
    pub(crate) fn new(
        solver: Solver,
        course: Course,
        seeds: Option<usize>,
        step_limit: Option<u64>,
        has_time_limit: bool,
    ) -> Result<Self, &'static str> {
        let is_local = solver == Solver::Local;
        let flips = course
            .after_conflict
            .is_none_or(|it| it == AfterConflict::Flip);
        if is_local && course.given().is_some() {
            return Err("a course's conventions are for the solvers `dpll` and `cdcl`");
        } else if solver == Solver::Dpll && (course.learn.is_some() || !flips) {
            return Err(
                "what is learned, and what follows, needs the solver `cdcl`: DPLL learns nothing",
            );
        } else if !is_local && seeds.is_some() {
            return Err("runs over several seeds need the solver `local`");
        } else if seeds.is_some_and(|seeds| !(1..=Self::MAX_SEEDS).contains(&seeds)) {
            return Err("expected 1 to 10,000 seeds");
        }
        Ok(Self {
            solver,
            course,
            seeds: seeds.unwrap_or(if is_local { Self::SEEDS } else { 1 }),
            step_limit: step_limit.or((is_local && !has_time_limit).then_some(Self::STEP_LIMIT)),
        })
    }

    /// Whether the formula is for local searches, and is soon shown to have no model.
    pub(crate) fn passes_over(&self, formula: &Formula, budget: &Budget) -> bool {
        let budget = budget.with_steps(Self::CONFLICTS_TO_REFUTE);
        self.solver == Solver::Local && matches!(solve(formula, &budget), Answer::Unsatisfiable)
    }

    /// Fails if the course names a variable that the formula lacks.
    pub(crate) fn conventions(
        &self,
        formula: &Formula,
        pick: Pick,
        seed: u64,
    ) -> Result<Conventions, String> {
        (self.course).conventions(formula, self.solver == Solver::Cdcl, Some(pick), seed)
    }

    /// The seed of a local search's run number `repeat`, from a [`rule_seed`]. It is short enough
    /// to be typed, and to be exact in any reader of JSON.
    pub(crate) fn seed_of(lot: u64, repeat: usize) -> u64 {
        lot % 1_000_000_000 + repeat as u64
    }

    /// Fails as [`Self::conventions`] does.
    pub(crate) fn run(
        &self,
        formula: &Formula,
        contender: &Contender,
        (lot, repeat): (u64, usize),
        budget: &Budget,
    ) -> Result<Run, String> {
        let limit = self.step_limit;
        Ok(match contender {
            Contender::Branching(pick) => {
                let conventions = self.conventions(formula, pick.clone(), lot)?;
                Run::of_search(formula, conventions, limit, budget, None)
            }
            &Contender::Local(algorithm, overrides) => {
                let seed = Self::seed_of(lot, repeat);
                Run::of_walk(formula, (algorithm, overrides), seed, limit, budget, None)
            }
        })
    }
}
