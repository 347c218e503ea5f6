use super::*;
use crate::logic::{Method, Settings, Theory};
use crate::sat::{Random, count_models};

fn loaded(theory: &Theory) -> Propagator {
    let (mut propagator, budget) = (Propagator::default(), &Budget::unlimited());
    propagator
        .add(theory.counts().unwrap(), 0, |var| var, budget)
        .unwrap();
    propagator
}

/// Counts and clauses over the cells of a grid, of which those that hold are connected.
fn random_theory(random: &mut Random, side: usize, rules: usize) -> Theory {
    let mut text =
        format!("vars: x(1..{side}, 1..{side})\nconnected (x(r,c) for r, c in 1..{side})\n");
    for _ in 0..rules {
        let mut atom = |_| {
            let sign = if random.chance(0.6) { "!" } else { "" };
            format!(
                "{sign}x({},{})",
                1 + random.below(side),
                1 + random.below(side)
            )
        };
        let [a, b, c, d, e] = std::array::from_fn(&mut atom);
        text += &match random.below(4) {
            0 => format!("atleast 2 ({a}, {b}, {c}, {d}, {e})\n"),
            1 => format!("({a} xor {b}) | {c} & {d} | {e}\n"),
            _ => format!("{a} | {b} | {c}\n"),
        };
    }
    Theory::read(&text, &Settings::default()).unwrap()
}

#[test]
fn it_lists_each_model_once_though_others_use_the_propagator() {
    let (random, budget, mut listed) = (&mut Random::new(1), &Budget::unlimited(), 0);
    for round in 0..20 {
        let theory = random_theory(random, 3, 10 + round);
        let (propagator, mut search, mut count) = (&mut loaded(&theory), Search::default(), 0);
        while search.run(propagator, Query::default(), budget).unwrap() {
            let blocking = |var: Var| var.lit(propagator.is_true(var.negative()));
            search
                .waiting
                .push(theory.atoms().vars().map(blocking).collect());
            count += 1;
            if random.chance(0.2) {
                propagator.start([], Forcing::Definitions).unwrap();
            }
        }
        let formula = theory.cnf(Method::Tseitin).unwrap().formula;
        assert_eq!(
            count_models(&formula, budget).unwrap().to_u128(),
            Some(count)
        );
        listed += count;
    }
    assert!(listed > 100);
}

#[test]
fn assumptions_and_cores_agree_with_the_clausal_solver() {
    let (random, budget, mut refuted) = (&mut Random::new(2), &Budget::unlimited(), 0);
    for _ in 0..8 {
        let theory = random_theory(random, 6, 70);
        let (propagator, mut search) = (&mut loaded(&theory), Search::default());
        let mut solver = theory.lazy_cnf().unwrap().solver();
        let mut allows =
            |assumed: &[Lit]| solver.solve(assumed, budget).decided().unwrap().is_some();
        for width in 0..10 {
            let (assumed, preferred) = (&random.clause(36, width), &random.clause(36, 9 - width));
            if search
                .run(propagator, Query { assumed, preferred }, budget)
                .unwrap()
            {
                assert!(assumed.iter().all(|&lit| propagator.is_true(lit)));
                let value = |var: Var| var.lit(propagator.is_true(var.positive()));
                assert!(allows(&Vec::from_iter(theory.atoms().vars().map(value))));
            } else {
                let core = search.minimal_core(propagator, assumed, budget).unwrap();
                assert!(!allows(&core) && core.iter().all(|lit| assumed.contains(lit)));
                assert!(core.is_empty() || allows(&core[1..]));
                refuted += 1;
            }
        }
    }
    assert!((5..75).contains(&refuted), "{refuted}");
}

#[test]
fn a_long_refutation_outlasts_budgets_restarts_and_deletions() {
    let text = "vars: x(1..9, 1..8)
        forall p in 1..9: exists h in 1..8: x(p,h)
        forall h in 1..8: atmost 1 (x(p,h) for p in 1..9)
        x(1,1)";
    let propagator = &mut loaded(&Theory::read(text, &Settings::default()).unwrap());
    let (mut search, mut stops) = (Search::default(), 0);
    while search.run(
        propagator,
        Query::default(),
        &Budget::unlimited().with_steps(500),
    ) != Ok(false)
    {
        stops += 1;
        assert_eq!(search.conflicts, 500 * stops);
    }
    assert!(stops > 4, "{stops}");
}
