use proptest::prelude::*;

use super::*;
use crate::sat::testing::{any_formula, formula_of, seeded};
use crate::sat::{Random, Var, random_ksat};
use crate::search::any_rule::AnyRule;
use crate::search::{Search, conventions::Conventions};

const STORED: &str = include_str!("../../../tests/stored/rule-v1.json");

fn lit(number: i32) -> Lit {
    Lit::from_dimacs(number).unwrap()
}

fn sample() -> Assignment {
    Assignment::new(&formula_of(&[
        &[1, 2],
        &[-1, 3, 3],
        &[-1, -2],
        &[4, 2, 3],
        &[4, -2, -3],
        &[4, 2, -3, 1],
        &[4, -2, 3, 1],
        &[2, -2],
    ]))
}

fn best(rule: &Rule, assignment: &Assignment) -> Vec<Lit> {
    highest(rule.scores(assignment)).0
}

fn scores(rule: &Rule) -> Vec<f64> {
    let scores = rule.scores(&sample());
    scores.into_iter().map(|(_, score)| score).collect()
}

#[test]
fn classic_scores_match_a_count_by_hand() {
    let sixteenths = [6.0, 8.0, 7.0, 7.0, 7.0, 3.0, 6.0, 0.0];
    assert_eq!(scores(&Rule::Jw), sixteenths.map(|score| score / 16.0));
    assert_eq!(
        scores(&Rule::Dlis),
        [3.0, 2.0, 3.0, 3.0, 3.0, 2.0, 4.0, 0.0]
    );
    assert_eq!(
        scores(&Rule::Moms),
        [3074.0, 3074.5, 2049.0, 2049.0, 1024.5, 1024.0, 0.0, 0.0]
    );
    assert_eq!(best(&Rule::Random, &sample()).len(), 8);
}

#[test]
fn features_match_a_count_by_hand() {
    let all = features(&sample());
    assert_eq!(
        all[0],
        (lit(1), [3.0, 1.0, 2.0, 0.0, 1.0, 0.0, 1.0, 1.0, 1.0])
    );
    assert_eq!(
        all[6],
        (lit(4), [4.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0, 0.0])
    );
    assert_eq!(
        all[7],
        (lit(-4), [0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 0.0, 0.0])
    );
    assert_eq!(
        Feature::ALL.map(|f| f as usize),
        [0, 1, 2, 3, 4, 5, 6, 7, 8]
    );
}

#[test]
fn a_solver_never_decides_a_literal_that_satisfies_no_clause() {
    let contrary = Rule::Fitted(FittedRule::new([
        -1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0,
    ]));
    assert_eq!(best(&contrary, &sample()), [lit(-4)]);
    let formula = formula_of(&[&[1, 2, 3], &[1, 2, -3], &[1, 3, 2]]);
    let step = Search::new(&formula, Conventions::dpll(contrary, 0)).step();
    assert_eq!(step.decision(), Some(lit(-3)));
}

#[test]
fn weights_can_imitate_each_classic_rule_on_3_sat() {
    let imitations = [
        (Rule::Dlis, [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]),
        (Rule::Jw, [1.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]),
        (
            Rule::Moms,
            [0.0, 1001.0, 1000.0, 0.0, 10.0, 0.0, 0.0, 0.0, 0.0],
        ),
    ];
    let mut random = Random::new(1);
    let mut compared = 0;
    for _ in 0..100 {
        let mut assignment = Assignment::new(&random_ksat(3, 30, 128, &mut random));
        for var in (0..4).map(Var::from_index) {
            assignment.assign(var.lit(random.chance(0.5)));
        }
        if assignment.forced().next().is_none() {
            compared += 1;
            for (rule, weights) in &imitations {
                let theirs = best(rule, &assignment);
                let ours = best(&Rule::Fitted(FittedRule::new(*weights)), &assignment);
                assert!(ours.iter().all(|lit| theirs.contains(lit)), "{rule:?}");
            }
        }
    }
    assert!(compared > 20);
}

#[test]
fn the_stored_rule_still_reads_and_is_written_the_same() {
    let rule = FittedRule::parse(STORED).unwrap();
    assert_eq!(rule.name(), Some("Careful player"));
    assert_eq!(
        rule.weights(),
        &[0.5, 1.25, -0.75, -0.125, 0.25, 2.0, 0.0625, 0.0, 0.0]
    );
    assert_eq!(rule.to_json(), STORED.replace("\r\n", "\n"));
    let with_point = STORED.replace(": 1,", ": 1.0,");
    assert_eq!(FittedRule::parse(&with_point).as_ref(), Ok(&rule));
    assert_eq!(scores(&Rule::Fitted(rule))[0], 1.5625);
}

#[test]
fn the_stored_rule_that_looks_ahead_still_reads_and_is_written_the_same() {
    let text = include_str!("../../../tests/stored/rule-v2-ahead.json");
    let rule = FittedRule::parse(text).unwrap();
    assert_eq!(rule.weights()[Feature::IN_VERSION_1..], [1.5, 2.5]);
    assert_eq!(rule.to_json(), text.replace("\r\n", "\n"));
    assert_eq!(scores(&Rule::Fitted(rule))[0], 5.5625);
}

#[test]
fn a_bad_rule_file_is_refused_with_its_place_and_cause() {
    for (from, to, line, cause) in [
        ("tokensat-rule", "other", 2, "expected the format"),
        ("\"version\": 1", "\"version\": 99", 3, "has version `99`"),
        ("contested", "contest", 10, "there is no feature `contest`"),
        ("contested", "made_safe", 10, "two weights"),
        ("1.25", "1e300", 7, "expected a number"),
        ("1.25", "\"1.25\"", 7, "expected a number"),
        ("weights", "wieghts", 14, "missing field `weights`"),
        ("  }\n}\n", "", 13, "cut short"),
        ("format", "id", 14, "no rule file"),
        ("{\n  \"format", "[\"format", 1, "expected a rule file"),
    ] {
        let text = STORED.replace("\r\n", "\n").replace(from, to);
        let error = FittedRule::parse(&text).unwrap_err();
        assert!(
            error.line == line && error.message.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn an_unknown_field_is_refused_except_where_it_was_promised_to_be_a_note() {
    let with = |text: &str, field: &str| {
        AnyRule::parse(&text.replace("\"weights\"", &format!("\"{field}\": [0.2], \"weights\"")))
    };
    assert_eq!(with(STORED, "noise"), AnyRule::parse(STORED));
    for text in [
        include_str!("../../../tests/stored/rule-v2-ahead.json"),
        include_str!("../../../tests/stored/one-token-rule-v1.json"),
    ] {
        assert_eq!(with(text, "notes").unwrap(), AnyRule::parse(text).unwrap());
        let error = with(text, "noise").unwrap_err();
        assert!(
            error.line == 5 && error.message.contains("no field `noise`"),
            "{error}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_rule_reads_back_as_written(weights in any::<Features>(), name in any::<String>()) {
        let rule = FittedRule::new(weights).with_name(&name);
        prop_assert_eq!(FittedRule::parse(&rule.to_json()), Ok(rule));
    }

    #[test]
    fn looking_ahead_matches_its_definition(formula in any_formula(6, 16), first in any::<bool>()) {
        let mut assignment = Assignment::new(&formula);
        assignment.assign(Var::from_index(0).lit(first));
        let units_of = |lit: Lit| -> Vec<Lit> {
            let pairs = assignment.unsatisfied_clauses().filter(|(size, it)| *size == 2 && it.contains(&!lit));
            let rest = pairs.flat_map(|(_, clause)| clause.iter().copied());
            rest.filter(|&it| it != !lit && assignment.value(it).is_none()).collect()
        };
        let next = |lit| units_of(lit).into_iter().flat_map(units_of).count() as f64;
        for (lit, values) in features(&assignment) {
            prop_assert_eq!(&values[Feature::IN_VERSION_1..], [next(lit), next(lit).min(next(!lit))]);
        }
    }

    #[test]
    fn an_assignment_matches_a_recount_after_any_changes(
        formula in any_formula(6, 12),
        changes in prop::collection::vec((0..12usize, any::<bool>()), 0..20),
    ) {
        let mut assignment = Assignment::new(&formula);
        for (code, stays) in changes {
            let lit = Lit::from_code(code % (2 * formula.num_vars()));
            assignment.unassign(lit.var());
            if stays {
                assignment.assign(lit);
            }
        }
        let sizes: Vec<_> = formula.clauses().map(|clause| {
            let satisfies = |&lit: &Lit| assignment.value(lit) == Some(true) || clause.contains(&!lit);
            let open = assignment.open_literals().filter(|lit| clause.contains(lit));
            (!clause.iter().any(satisfies)).then(|| open.count())
        }).collect();
        let with_size = |size| (0..sizes.len()).filter(|&at| sizes[at] == Some(size)).collect::<Vec<_>>();
        prop_assert!(assignment.unsatisfied_clauses().map(|(size, _)| size).eq(sizes.iter().flatten().copied()));
        prop_assert_eq!(assignment.empty_clause(), with_size(0).first().copied());
        prop_assert_eq!(assignment.forced().map(|(_, at)| at).collect::<Vec<_>>(), with_size(1));
    }
}
