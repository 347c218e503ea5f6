use serde_json::{from_value, json, to_value};

use crate::lab::compare::{Comparison, Trial};
use crate::lab::estimate::sign_test;
use crate::lab::trial::{Protocol, RandomFormulas, Run, Solver, rule_seed};
use crate::lab::tune::Tuning;
use crate::sat::{Budget, solve};
use crate::search::Search;
use crate::search::branching::{Feature, Rule};
use crate::search::conventions::{Conventions, Course};

fn protocol(solver: Solver, seeds: Option<usize>, step_limit: Option<u64>) -> Protocol {
    Protocol::new(solver, Course::default(), seeds, step_limit, false).unwrap()
}

/// A row for each formula, in which a negative count is of a run that was stopped.
fn compare(protocol: &Protocol, rows: &[&[i64]]) -> Comparison {
    let run = |&count: &i64| json!({"satisfiable": (count >= 0).then_some(true), "decisions": count.abs()});
    let trial = |row: &&[i64]| json!({"source": "", "runs": Vec::from_iter(row.iter().map(run))});
    let trials = from_value(rows.iter().map(trial).collect()).unwrap();
    Comparison::of(protocol, &["a", "b"], trials).unwrap()
}

#[test]
fn one_hard_formula_does_not_decide_a_comparison() {
    let rows: [&[i64]; 6] = [
        &[10, 40],
        &[20, 80],
        &[5, 40],
        &[30, 60],
        &[0, 0],
        &[8000, 1000],
    ];
    let cost = &compare(&protocol(Solver::Dpll, None, None), &rows).rules[1];
    // From SciPy's gmean, t.interval and binomtest.
    let ratio = cost.geometric_ratio.unwrap();
    let (low, high) = ratio.interval().unwrap();
    for (found, expected) in [(ratio.value, 1.7818), (low, 0.3765), (high, 8.4325)] {
        assert!((found / expected - 1.0).abs() < 1e-3, "{ratio:?}");
    }
    assert_eq!((cost.wins, cost.losses), (1, 4));
    assert!((cost.p_value - 0.375).abs() < 1e-12);
    assert_eq!(
        to_value(cost).unwrap()["decisions_ratio"]["value"],
        1220.0 / 8065.0
    );
    assert!((sign_test(540, 460) - 0.0124441463).abs() < 1e-9);
    assert_eq!(sign_test(0, 0), 1.0);
}

#[test]
fn a_time_out_counts_against_its_rule_however_little_it_had_done() {
    let found = compare(
        &protocol(Solver::Dpll, None, None),
        &[&[100, -3], &[50, -400], &[-7, -9]],
    );
    assert_eq!((found.formulas, found.left_out), (2, 1));
    let cost = &found.rules[1];
    assert_eq!((cost.wins, cost.losses, cost.unfinished), (0, 2, 3));
    // Charged 200 and 800.
    assert!((cost.geometric_ratio.unwrap().value - 32_f64.sqrt()).abs() < 1e-9);
}

#[test]
fn seeds_are_units_only_on_a_single_formula() {
    let local = protocol(Solver::Local, Some(2), None);
    let found = compare(&local, &[&[10, 1000, 50, 50], &[90, 90, 1, -100], &[]]);
    assert_eq!((found.formulas, found.passed_over()), (2, 1));
    // On the second formula, `b` has the lower mean but solves less.
    assert_eq!((found.rules[1].wins, found.rules[1].losses), (1, 1));
    let found = compare(&local, &[&[10, 1000, 5, 50]]);
    assert_eq!((found.rules[1].wins, found.rules[1].losses), (2, 0));
    assert_eq!(to_value(&found.rules[1]).unwrap()["steps"]["value"], 27.5);
}

#[test]
fn runs_agree_with_another_solver_and_a_contradiction_is_refused() {
    let (size, budget) = (RandomFormulas::new(12, None).unwrap(), Budget::unlimited());
    let (cdcl, rules) = (protocol(Solver::Cdcl, None, None), ["tuned", "random"]);
    let trial = |index| {
        let (formula, lot) = (size.draw(1, index), (rule_seed(1, index), 0));
        let run = |name| {
            let rule = Solver::Cdcl.named(name).unwrap().unwrap();
            cdcl.run(&formula, &rule, lot, &budget).unwrap()
        };
        let runs = rules.map(run);
        let expected = solve(&formula, &budget).decided().unwrap().is_some();
        assert_eq!(runs.map(|run| run.satisfiable), [Some(expected); 2]);
        Trial {
            source: format!("random {index}"),
            runs: runs.into(),
        }
    };
    let mut trials = Vec::from_iter((0..30).map(trial));
    let found = Comparison::of(&cdcl, &rules, trials.clone()).unwrap();
    assert!((1..30).contains(&found.satisfiable));

    trials[3].runs[0].satisfiable = Some(true);
    trials[3].runs[1].satisfiable = Some(false);
    let why = Comparison::of(&cdcl, &rules, trials).unwrap_err();
    assert!(
        why.starts_with("random 3: the search found a model with `tuned`"),
        "{why}"
    );
}

#[test]
fn a_run_may_take_exactly_its_limit() {
    let formula = RandomFormulas::new(25, None).unwrap().draw(1, 0);
    let (mut search, budget) = (Search::dpll(&formula), Budget::unlimited());
    search.solve(&budget);
    let needed = search.counts.decisions;
    for limit in [needed - 1, needed] {
        let run = Run::of_search(&formula, Conventions::default(), Some(limit), &budget, None);
        assert_eq!(
            (run.work(), run.satisfiable.is_some()),
            (limit, limit == needed)
        );
    }
}

#[test]
fn tuning_saves_decisions_and_keeps_to_its_features() {
    let (size, budget) = (
        RandomFormulas::new(20, Some(110)).unwrap(),
        Budget::unlimited(),
    );
    let features = [Feature::Satisfied, Feature::UnitsCreated];
    let start = Feature::ALL.map(|it| f64::from(!features.contains(&it)));
    let mut tuning = Tuning::new(&start, &features, 6, 1);
    let decisions = |tuning: &Tuning| -> u64 {
        let conventions = Conventions::dpll(Rule::Fitted(tuning.rule()), 0);
        let run = |index| {
            Run::of_search(
                &size.draw(2, index),
                conventions.clone(),
                None,
                &budget,
                None,
            )
        };
        (0..10).map(|index| run(index).work()).sum()
    };
    let before = decisions(&tuning);
    for round in 0..6 {
        tuning.learn(&[tuning.costs(&size.draw(1, round), &budget).unwrap()]);
    }
    assert!(4 * decisions(&tuning) < 3 * before, "{:?}", tuning.rule());
    let weighed = tuning.rule().weights().map(|weight| weight != 0.0);
    assert_eq!(weighed, Feature::ALL.map(|it| features.contains(&it)));
}
