//! The searches against brute force, and their schedule.

use proptest::prelude::*;

use super::parameters::STEEP_CURVE;
use super::schedule::{Rule, Start};
use super::stepped::{FlipReason, TokenReason, TokenStepper, WalkSatStepper};
use super::*;
use crate::sat::testing::{any_formula, brute_force, formula_of, pigeonhole, seeded};
use crate::sat::{self, Lit, Model, Random, random_ksat};

const ALGORITHMS: [Algorithm; 4] = [
    Algorithm::Tokens,
    Algorithm::TokensPlain,
    Algorithm::ProbSat,
    Algorithm::WalkSat,
];

fn prepare(formula: &Formula, algorithm: Algorithm) -> LocalSearch {
    let budget = Budget::unlimited();
    LocalSearch::new(formula, algorithm, Overrides::default(), &budget).unwrap()
}

fn run(search: &LocalSearch, attempt: &Try, seed: u64) -> Outcome {
    search.run(attempt, seed, &Budget::unlimited(), &mut |_| {})
}

/// The try that wins, and how it ends.
fn winner(formula: &Formula, algorithm: Algorithm, step_limit: u64) -> Option<(Try, Outcome)> {
    let search = prepare(formula, algorithm);
    let tries = search.tries(Some(step_limit));
    let mut outcomes = tries.map(|attempt| (attempt, run(&search, &attempt, 1)));
    outcomes.find(|(_, outcome)| outcome.model.is_some())
}

fn false_clauses(formula: &Formula, model: &Model) -> Vec<usize> {
    let is_false = |clause: &[Lit]| !clause.iter().any(|&lit| model.satisfies(lit));
    (0..formula.num_clauses())
        .filter(|&index| is_false(formula.clause(index)))
        .collect()
}

fn making_true(model: &Model, lit: Lit) -> Model {
    let literals = model
        .literals()
        .map(|old| if old == !lit { lit } else { old });
    literals.map(Lit::is_positive).collect()
}

fn missing_from(all: &[usize], others: &[usize]) -> Vec<usize> {
    let missing = all.iter().filter(|index| !others.contains(index));
    missing.copied().collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn finds_a_model_exactly_when_there_is_one(formula in any_formula(8, 30), seed: u64) {
        let models = brute_force(&formula);
        for algorithm in ALGORITHMS {
            let steps = if models.is_empty() { 1 } else { 1_000_000 };
            match solve(&formula, algorithm, seed, &Budget::unlimited().with_steps(steps)) {
                Answer::Satisfiable(model) => prop_assert!(models.contains(&model)),
                Answer::Unknown => prop_assert!(models.is_empty(), "{algorithm:?} gave up"),
                Answer::Unsatisfiable => prop_assert!(false, "{algorithm:?} claimed a proof"),
            }
        }
    }

    /// A run on a small formula ends in its first try, which leaves the other kinds untested.
    #[test]
    fn each_kind_of_token_try_works_alone(formula in any_formula(8, 30), seed: u64) {
        let models = brute_force(&formula);
        let search = prepare(&formula, Algorithm::Tokens);
        for attempt in search.tries(None).take(11) {
            let max_steps = if models.is_empty() { 300 } else { 100_000 };
            let outcome = run(&search, &Try { max_steps, ..attempt }, seed);
            match outcome.model {
                Some(model) => prop_assert!(models.contains(&model), "{attempt}"),
                None => prop_assert!(models.is_empty(), "{attempt}"),
            }
        }
    }

    #[test]
    fn a_walksat_step_tells_the_truth(formula in any_formula(6, 30), seed: u64) {
        let mut stepper = WalkSatStepper::new(&formula, seed);
        for _ in 0..20 {
            let model = stepper.assignment();
            let before = false_clauses(&formula, &model);
            prop_assert_eq!(stepper.cost(), before.len());
            let Some(step) = stepper.step() else {
                prop_assert!(before.is_empty() || formula.clauses().any(<[Lit]>::is_empty));
                break;
            };
            for candidate in &step.candidates {
                prop_assert_eq!(formula.clause(step.clause)[candidate.position], candidate.lit);
                let then = false_clauses(&formula, &making_true(&model, candidate.lit));
                prop_assert_eq!(candidate.breaks, missing_from(&then, &before).len());
            }
            prop_assert_eq!(stepper.assignment(), making_true(&model, step.chosen.lit));
            let after = false_clauses(&formula, &stepper.assignment());
            prop_assert!(step.made.contains(&step.clause));
            prop_assert_eq!(step.made, missing_from(&before, &after));
            prop_assert_eq!(step.broken, missing_from(&after, &before));
            prop_assert_eq!(step.cost, after.len());
            let fewest = step.candidates.iter().map(|candidate| candidate.breaks).min().unwrap();
            prop_assert_eq!(step.reason == FlipReason::Free, fewest == 0);
            prop_assert!(step.reason == FlipReason::Noise || step.chosen.breaks == fewest);
        }
    }

    #[test]
    fn a_token_step_tells_the_truth(formula in any_formula(6, 30), seed: u64) {
        let mut stepper = TokenStepper::new(&formula, seed);
        let mut selection = vec![None; formula.num_clauses()];
        let selected = |selection: &[Option<usize>]| -> Vec<Lit> {
            let clauses = formula.clauses().zip(selection);
            clauses.filter_map(|(literals, &position)| Some(literals[position?])).collect()
        };
        for step in std::iter::from_fn(|| stepper.step()).take(80) {
            let before = selected(&selection);
            let any_is_compatible = step.candidates.iter().any(|candidate| !before.contains(&!candidate.lit));
            prop_assert_eq!(step.reason == TokenReason::Compatible, any_is_compatible);
            let chances: f64 = step.candidates.iter().map(|candidate| candidate.chance).sum();
            prop_assert!((chances - 1.0).abs() < 1e-9 && step.chosen.chance > 0.0);
            prop_assert_eq!(step.moves.len(), step.chosen.opposed_by);
            // Two clauses may also want opposite polarities of a variable that none had selected.
            let stranded = step.moves.iter().filter(|moved| moved.to.is_none()).count();
            prop_assert!(stranded >= step.chosen.breaks);

            prop_assert_eq!(selection[step.clause].replace(step.chosen.position), None);
            for moved in step.moves {
                prop_assert_eq!(selection[moved.clause], Some(moved.from));
                selection[moved.clause] = moved.to;
            }
            let after = selected(&selection);
            prop_assert!(after.iter().all(|&lit| !after.contains(&!lit)));
            prop_assert_eq!(step.cost, formula.num_clauses() - after.len());
        }
        prop_assert_eq!(stepper.selection(), &selection[..]);
        prop_assert!(stepper.cost() > 0 || !brute_force(&formula).is_empty());
    }
}

#[test]
fn solves_random_formulas_of_every_width() {
    let sizes = [
        (2, 60, 45),
        (3, 60, 220),
        (4, 30, 220),
        (7, 16, 600),
        (12, 14, 500),
    ];
    for (width, vars, clauses) in sizes {
        let formula = random_ksat(width, vars, clauses, &mut Random::new(3));
        let truth = sat::solve(&formula, &Budget::unlimited());
        assert!(matches!(truth, Answer::Satisfiable(_)), "width {width}");
        for algorithm in ALGORITHMS {
            let (_, outcome) = winner(&formula, algorithm, 1_000_000).unwrap();
            assert_eq!(formula.falsified_clause(&outcome.model.unwrap()), None);
        }
    }
}

/// Every platform must agree on these. A change to a search changes them, and nothing else may.
#[test]
fn a_seed_fixes_the_run() {
    let formula = random_ksat(3, 150, 600, &mut Random::new(5));
    let ends = ALGORITHMS.map(|algorithm| {
        let (attempt, outcome) = winner(&formula, algorithm, 1_000_000).unwrap();
        (attempt.index, outcome.progress.steps)
    });
    assert_eq!(ends, [(1, 2), (0, 18921), (0, 797), (0, 1892)]);
}

#[test]
fn surveys_leave_far_fewer_clauses_false_than_a_majority() {
    for (width, vars, clauses) in [(3, 600, 2400), (5, 150, 2700)] {
        let formula = random_ksat(width, vars, clauses, &mut Random::new(1));
        let search = prepare(&formula, Algorithm::Tokens);
        let [majority, surveys] = [0, 1].map(|index| {
            let mut attempt = search.tries(None).nth(index).unwrap();
            attempt.max_steps = 0;
            run(&search, &attempt, 1).progress.lowest_cost.unwrap()
        });
        assert!(4 * surveys < majority, "{surveys} and {majority}");
    }
}

#[test]
fn units_settle_a_chain_without_a_step_and_a_conflict_ends_the_run() {
    let mut formula = formula_of(&[&[1, 1], &[-1, 2], &[-2, -3, -1], &[3, 4], &[5, -5]]);
    let (_, outcome) = winner(&formula, Algorithm::Tokens, 0).unwrap();
    assert_eq!(formula.falsified_clause(&outcome.model.unwrap()), None);
    assert_eq!(prepare(&formula, Algorithm::Tokens).num_fixed(), 4);

    formula.add_clause([-4, -2].map(|number| Lit::from_dimacs(number).unwrap()));
    let answer = solve(&formula, Algorithm::Tokens, 1, &Budget::unlimited());
    assert_eq!(answer, Answer::Unknown);
}

#[test]
fn a_step_limit_cuts_the_run_and_changes_nothing_before_the_cut() {
    let search = prepare(&pigeonhole(4), Algorithm::Tokens);
    for limit in [0, 1, 640, 641, 10_000] {
        let cut: Vec<_> = search.tries(Some(limit)).collect();
        let steps = cut.iter().map(|cut| run(&search, cut, 1).progress.steps);
        assert_eq!(steps.sum::<u64>(), limit);
        let mut whole: Vec<_> = search.tries(None).take(cut.len()).collect();
        whole.last_mut().unwrap().max_steps = cut.last().unwrap().max_steps;
        assert_eq!(cut, whole);
    }
}

#[test]
fn the_profile_of_the_formula_picks_the_leading_rule() {
    let second_try = |formula| {
        prepare(&formula, Algorithm::Tokens)
            .tries(None)
            .nth(1)
            .unwrap()
    };
    let random = |width| second_try(random_ksat(width, 128, 48 << width, &mut Random::new(1)));
    let sparse = random_ksat(3, 200, 400, &mut Random::new(1));
    let mut lopsided = random_ksat(3, 20, 400, &mut Random::new(1));
    let wider = random_ksat(3, 100, 200, &mut Random::new(2));
    (20..100).for_each(|_| _ = lopsided.new_var());
    (wider.clauses()).for_each(|clause| lopsided.add_clause(clause.iter().copied()));
    for structured in [pigeonhole(5), sparse, lopsided] {
        assert_eq!(second_try(structured).rule, Rule::Sampling(STEEP_CURVE));
    }
    assert!(matches!(random(3).rule, Rule::Sampling(_)));
    assert!(matches!(random(8).start, Start::Survey { .. }));
    assert_eq!(random(9).start, Start::Majority);
}

#[test]
fn once_the_longest_survey_has_failed_every_other_round_does_without() {
    let search = prepare(
        &random_ksat(3, 600, 2520, &mut Random::new(1)),
        Algorithm::Tokens,
    );
    let samplings = search.tries(None).skip(1).step_by(2).take(7);
    let sweeps = samplings.map(|attempt| match attempt.start {
        Start::Survey { sweeps, .. } => sweeps,
        _ => 0,
    });
    assert_eq!(sweeps.collect::<Vec<_>>(), [32, 128, 150, 0, 150, 0, 150]);
}

#[test]
fn a_spent_budget_stops_every_search() {
    for algorithm in ALGORITHMS {
        let budget = Budget::unlimited().with_steps(5_000);
        let answer = solve(&pigeonhole(3), algorithm, 1, &budget);
        assert!(answer == Answer::Unknown && budget.is_spent());
    }
}

fn stored_rule() -> TokenRule {
    let text = include_str!("../../../tests/stored/one-token-rule-v1.json");
    let rule = FittedTokenRule::parse(text).unwrap();
    assert_eq!(rule.to_json(), text.replace("\r\n", "\n"));
    TokenRule::Fitted(rule)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_rule_draws_by_the_features_as_they_are_defined(formula in any_formula(5, 24), seed: u64) {
        let weights = [0.125, 0.25, -1.0, -0.5, -0.0625, 0.03125];
        let mut stepper = TokenStepper::new(&formula, seed).following(Some(stored_rule().preference()));
        for _ in 0..80 {
            let selection = stepper.selection().to_vec();
            let Some(step) = stepper.step() else { break };
            if step.reason != TokenReason::Sampled {
                continue;
            }
            let selected = |at: usize| selection[at].map(|slot| formula.clause(at)[slot]);
            let fits = |lit: Lit| (0..selection.len()).all(|at| selected(at) != Some(!lit));
            let odds = |lit: Lit| {
                let mut score = weights[5] * f64::from(lit.is_positive());
                for (at, clause) in formula.clauses().enumerate().filter(|it| it.0 != step.clause) {
                    let is_pair = f64::from(super::clauses::distinct(clause).len() == 2);
                    if clause.contains(&lit) && !clause.iter().any(|&it| fits(it)) {
                        score += weights[0] + weights[1] * is_pair;
                    } else if selected(at) == Some(!lit) {
                        score += match clause.iter().any(|&it| it == lit || it != !lit && fits(it)) {
                            true => weights[4],
                            false => weights[2] + weights[3] * is_pair,
                        };
                    }
                }
                libm::exp(score)
            };
            let total: f64 = step.candidates.iter().map(|it| odds(it.lit)).sum();
            for candidate in &step.candidates {
                prop_assert!((candidate.chance - odds(candidate.lit) / total).abs() < 1e-9);
            }
        }
    }
}

#[test]
fn a_gentle_rule_finds_a_model_where_its_contrary_does_not() {
    let budget = Budget::unlimited();
    let mut formulas = (0..).map(|seed| random_ksat(3, 50, 200, &mut Random::new(seed)));
    let formula = formulas
        .find(|it| sat::solve(it, &budget) != Answer::Unsatisfiable)
        .unwrap();
    let model = |rule: TokenRule| {
        let overrides = Overrides {
            rule: Some(rule.preference()),
            ..Overrides::default()
        };
        let search = LocalSearch::new(&formula, Algorithm::Tokens, overrides, &budget).unwrap();
        search
            .tries(Some(10_000))
            .find_map(|next| run(&search, &next, 1).model)
    };
    assert!(false_clauses(&formula, &model(stored_rule()).unwrap()).is_empty());
    let contrary = FittedTokenRule::new([0.0, 0.0, 1.0, 0.0, 0.0, 0.0]);
    assert_eq!(model(TokenRule::Fitted(contrary)), None);
}
