//! The three kinds of step, from the easiest: unit propagation by one rule, a failed literal (a
//! "supposition" to players), and an unsatisfiable core of a few rules ("cases").
//! The first is in `uses`.

use super::ground::GroundRules;
use super::probing::SHORT;
use super::propagator::Broken;
use super::search::Search;
use super::solver::{RulesSolver, false_lemma};
use super::uses::Deduction;
use super::wording::{Wording, listed, listed_within};
use crate::puzzle::{Link, Mark, PuzzleResult, Step};
use crate::sat::{Budget, Lit, OutOfBudget};

/// A step by cases compares the cores of this many goals, and takes the smallest.
const CORES_COMPARED: usize = 4;
/// A search for one of those gets this many conflicts, unless none of them is proved so.
const CONFLICTS_COMPARED: u64 = 20;
/// A step by cases names this many of the rules that its cases end in.
const BROKEN_LISTED: usize = 4;

impl GroundRules<'_> {
    pub(super) fn gives_value(&self, lit: Lit) -> bool {
        self.atoms.gives_value(lit)
    }

    pub(super) fn marks(&self, literals: &[Lit]) -> Vec<Mark> {
        literals
            .iter()
            .filter_map(|&lit| self.atoms.mark(lit))
            .collect()
    }

    /// The step that refutes a failed literal.
    pub(super) fn supposition(&mut self, supposed: Lit, wording: Wording) -> Deduction {
        self.supposing(supposed, |this, base, broken| {
            let broken = broken.expect("it fails");
            let opening = this.marks(&[supposed]);
            let said = wording.marks(&opening);
            let link = |kind, text, cells, because| Link {
                text,
                ..Link::new(kind, cells, because)
            };
            let mut chain = vec![link(
                Link::SUPPOSE,
                format!("Suppose {said}."),
                opening,
                Vec::new(),
            )];
            let (mut rests_on, mut rules) = (Vec::new(), Vec::new());
            let path = this.path_to(&broken, base);
            for forced in this.uses(&path, wording) {
                let Deduction {
                    step,
                    rests_on: under,
                    ..
                } = this.unit(forced, true, wording);
                chain.push(link(
                    "unit",
                    format!("Then {}", step.text),
                    step.cells,
                    step.because,
                ));
                rests_on.extend(under);
                rules.extend(step.rules);
            }
            let against = this.propagator.blame(&broken).1;
            let (Broken::Constraint(reason) | Broken::Finding(reason, _)) = broken;
            let reason = this.cause(reason, || against.clone());
            let last = this.justify(reason, against, &[], wording);
            let remark = match broken {
                Broken::Finding(_, Some(_)) => String::new(),
                _ => this.remark(reason),
            };
            let ending = match this.place_to_fill(reason) {
                Some(place) => format!("that leaves no value for {}", this.atoms.name(place)),
                None => format!(
                    "that breaks the rule that {}{}{remark}",
                    last.rules[0], last.given
                ),
            };
            chain.push(link(
                "broken-rule",
                format!("But {ending}."),
                Vec::new(),
                this.cells(last.shown.iter().copied()),
            ));
            rests_on.extend(last.shown);
            rests_on.retain(|&lit| this.propagator.position(lit) < base);
            rules.extend(last.rules);
            let mut seen = rustc_hash::FxHashSet::default();
            rules.retain(|rule| seen.insert(rule.clone()));
            let is_direct = chain.len() == 2 && wording.is_short_form();
            let when = if is_direct { "" } else { "in the end " };
            let cells = this.marks(&[!supposed]);
            let step = Step {
                technique: if this.length(&path) <= SHORT {
                    "supposition"
                } else {
                    "long-supposition"
                },
                text: format!(
                    "Suppose {said}: {when}{ending}. So {}.",
                    wording.marks(&cells)
                ),
                cells,
                because: this.cells(rests_on.iter().copied()),
                rules,
                chain,
            };
            Deduction {
                step,
                settles: vec![!supposed],
                rests_on,
            }
        })
    }

    /// The few goals that are likely to be the quickest to prove: those whose negation propagates
    /// the furthest.
    fn promising(&mut self, goals: &[Lit], budget: &Budget) -> Result<Vec<Lit>, OutOfBudget> {
        let mut pace = budget.pace();
        let with_reach = |&goal: &Lit| {
            let reach = self.supposing(!goal, |this, _, _| this.propagator.trail().len());
            pace.advance(reach)?;
            Ok((std::cmp::Reverse(reach), goal))
        };
        let mut goals: Vec<_> = goals
            .iter()
            .map(with_reach)
            .collect::<Result<_, OutOfBudget>>()?;
        goals.sort_unstable();
        Ok(goals.iter().take(CORES_COMPARED).map(|it| it.1).collect())
    }

    /// A step that proves one of the `goals`, which are unassigned and true in every solution, by
    /// a search on the propagator. It is for when there is no failed literal.
    pub(super) fn cases_by_search(
        &mut self,
        goals: &[Lit],
        wording: Wording,
        budget: &Budget,
    ) -> Result<Deduction, OutOfBudget> {
        let (goals, mut proofs) = (self.promising(goals, budget)?, Vec::new());
        for &goal in &goals {
            let proof = budget.within(CONFLICTS_COMPARED, |part| {
                Search::refute(self.propagator, !goal, part)
            })?;
            proofs.extend(proof.0.map(|proof| (goal, proof)));
        }
        let (goal, proof) = match proofs
            .into_iter()
            .min_by_key(|it| (it.1.broken.len(), it.1.used.len()))
        {
            Some(shortest) => shortest,
            None => (
                goals[0],
                Search::refute(self.propagator, !goals[0], budget)?,
            ),
        };
        let located = |&instance: &usize| self.locate(instance);
        let broken = wording.rules(proof.broken.iter().map(located));
        let outcome = match &broken[..] {
            [only] => format!("the rule that {only}"),
            many => format!("one of these rules: {}", listed_within(BROKEN_LISTED, many)),
        };
        let rests_on = self
            .trace(Vec::from_iter(proof.known), |lit| self.is_shown(lit))
            .0;
        let rules = wording.rules(proof.broken.iter().chain(&proof.used).map(located));
        Ok(self.by_cases(goal, &outcome, rules, rests_on, wording))
    }

    /// Like [`Self::cases_by_search`], with a minimal core of the rules as clauses. That is too slow
    /// for the short form, whose numbers and primitives take many clauses.
    pub(super) fn cases_by_core(
        &mut self,
        goals: &[Lit],
        rules_solver: &mut RulesSolver,
        wording: Wording,
        budget: &Budget,
    ) -> PuzzleResult<Deduction> {
        let mut known = self.propagator.trail().to_vec();
        known.retain(|&lit| self.is_of_grid(lit) && self.is_shown(lit));
        let mut sizes = Vec::new();
        for goal in self.promising(goals, budget)? {
            let core = rules_solver
                .core(Some(!goal), &known, false, budget)?
                .ok_or_else(false_lemma)?;
            sizes.push((core.instances.len(), goal));
        }
        let (_, goal) = sizes.into_iter().min().expect("there is a goal");
        let core = rules_solver
            .core(Some(!goal), &known, true, budget)?
            .ok_or_else(false_lemma)?;
        let rules = wording.rules(
            core.instances
                .iter()
                .map(|&instance| (&rules_solver.theory, instance)),
        );
        let outcome = format!("one of these rules: {}", listed(&rules));
        Ok(self.by_cases(goal, &outcome, rules, core.literals, wording))
    }

    fn by_cases(
        &self,
        goal: Lit,
        outcome: &str,
        rules: Vec<String>,
        rests_on: Vec<Lit>,
        wording: Wording,
    ) -> Deduction {
        let cells = self.marks(&[goal]);
        let step = Step {
            technique: "cases",
            text: format!(
                "Suppose {}. Then every way to go on breaks {outcome}. So {}.",
                wording.marks(&self.marks(&[!goal])),
                wording.marks(&cells)
            ),
            cells,
            because: self.cells(rests_on.iter().copied()),
            rules,
            chain: Vec::new(),
        };
        Deduction {
            step,
            settles: vec![goal],
            rests_on,
        }
    }
}
