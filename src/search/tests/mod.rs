//! DPLL and CDCL against the embedded solver, and their steps against the definitions.

mod courses;

use proptest::prelude::*;

use super::Search;
use super::branching::{FittedRule, Rule};
use super::conventions::Conventions;
use super::step::{Counts, Step};
use super::trail::{Cause, Trail};
use crate::sat::testing::{any_formula, formula_of, pigeonhole, seeded};
use crate::sat::{self, Answer, Budget, Formula, Lit, Random, Solver, Var, random_ksat};

fn dpll(formula: &Formula, rule: Rule, seed: u64) -> Search {
    Search::new(formula, Conventions::dpll(rule, seed))
}

fn cdcl(formula: &Formula, rule: Rule, seed: u64) -> Search {
    Search::new(formula, Conventions::cdcl(rule, seed))
}

fn any_rule() -> impl Strategy<Value = Rule> {
    prop_oneof![
        4 => prop::sample::select(Rule::BUILT_IN.to_vec()),
        1 => prop::array::uniform9(-2.0..2.0).prop_map(|w| Rule::Fitted(FittedRule::new(w))),
    ]
}

fn odd_or_hard_formula() -> impl Strategy<Value = Formula> {
    prop_oneof![
        any_formula(8, 40),
        any::<u64>().prop_map(|seed| random_ksat(3, 20, 88, &mut Random::new(seed))),
    ]
}

fn assert_agrees(answer: Answer, formula: &Formula) {
    match answer {
        Answer::Satisfiable(model) => assert_eq!(formula.falsified_clause(&model), None),
        other => assert_eq!(other, sat::solve(formula, &Budget::unlimited())),
    }
}

/// Whether the implication graph leads from the latest decision to the conflict without `avoided`.
fn reaches_conflict(trail: &Trail, conflict: usize, avoided: Var) -> bool {
    let mut reached = Vec::new();
    let touches = |clause, reached: &[Var]| {
        let literals = trail.assignment().clause(clause);
        literals.iter().any(|lit| reached.contains(&lit.var()))
    };
    for entry in trail.entries().iter().filter(|e| e.level == trail.level()) {
        let follows = match entry.cause {
            Cause::Implied(reason) => touches(reason, &reached),
            _ => true,
        };
        if follows && entry.lit.var() != avoided {
            reached.push(entry.lit.var());
        }
    }
    touches(conflict, &reached)
}

/// The latest literal that the conflict needs and that lies on every path to it, by trying each.
fn first_uip(trail: &Trail, conflict: usize) -> Option<Lit> {
    let mut literals = trail.entries().iter().rev().map(|entry| entry.lit);
    literals.find(|lit| !reaches_conflict(trail, conflict, lit.var()))
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn dpll_agrees_with_the_embedded_solver(formula in odd_or_hard_formula(), rule in any_rule(), seed: u64) {
        assert_agrees(dpll(&formula, rule, seed).solve(&Budget::unlimited()), &formula);
    }

    #[test]
    fn cdcl_agrees_and_learns_implied_first_uip_clauses(formula in odd_or_hard_formula(), rule in any_rule(), seed: u64) {
        let mut embedded = Solver::for_formula(&formula);
        let mut uip = None;
        let mut check = |step: &Step, search: &Search| {
            let assignment = search.trail.assignment();
            match *step {
                Step::Conflict { clause } => uip = first_uip(&search.trail, clause),
                Step::Learn { clause, .. } => {
                    let denied: Vec<_> = assignment.clause(clause).iter().map(|&lit| !lit).collect();
                    prop_assert_eq!(embedded.solve(&denied, &Budget::unlimited()), Answer::Unsatisfiable);
                    prop_assert_eq!(Some(denied[0]), uip);
                }
                Step::Backjump { to, clause, .. } => {
                    let literals = assignment.clause(clause);
                    prop_assert_eq!(assignment.forced().collect::<Vec<_>>(), [(literals[0], clause)]);
                    let levels = literals[1..].iter().map(|lit| search.trail.entry(lit.var()).level);
                    prop_assert_eq!(levels.max().unwrap_or(0), to);
                }
                _ => {}
            }
            Ok(())
        };
        let answer = cdcl(&formula, rule, seed).solve_with(&Budget::unlimited(), &mut check)?;
        assert_agrees(answer, &formula);
    }
}

#[test]
fn cdcl_keeps_its_reasons_when_it_forgets() {
    let mut forgotten = 0;
    let mut check = |step: &Step, search: &Search| {
        if let Step::Forget(clauses) = step {
            forgotten += clauses.len();
            for entry in search.trail.entries() {
                if let Cause::Implied(reason) = entry.cause {
                    assert!(
                        search
                            .trail
                            .assignment()
                            .clause(reason)
                            .contains(&entry.lit)
                    );
                }
            }
        }
        Ok::<_, ()>(())
    };
    let mut solver = cdcl(&pigeonhole(6), Rule::Dlis, 0);
    let answer = solver.solve_with(&Budget::unlimited(), &mut check);
    assert_eq!(answer, Ok(Answer::Unsatisfiable));
    assert!(forgotten > 0);
}

#[test]
fn dpll_counts_a_second_try_as_no_decision() {
    let formula = formula_of(&[&[1, 2], &[1, -2], &[-1, 2], &[-1, -2]]);
    let mut solver = dpll(&formula, Rule::Jw, 0);
    assert_eq!(solver.solve(&Budget::unlimited()), Answer::Unsatisfiable);
    assert_eq!(solver.step(), Step::Unsatisfiable);
    let expected = Counts {
        decisions: 1,
        propagations: 2,
        conflicts: 2,
    };
    assert_eq!(solver.counts, expected);
}

#[test]
fn a_spent_budget_stops_the_search_and_it_can_go_on() {
    let mut solver = dpll(&pigeonhole(4), Rule::Jw, 0);
    assert_eq!(
        solver.solve(&Budget::unlimited().with_steps(5)),
        Answer::Unknown
    );
    assert_eq!(solver.counts.decisions, 6);
    assert_eq!(solver.solve(&Budget::unlimited()), Answer::Unsatisfiable);
}
