use proptest::prelude::*;
use serde_json::{Value, json};

use crate::api::{call, handle};
use crate::sat::testing::{any_formula, pigeonhole, seeded};
use crate::sat::{self, Answer, Budget, Formula, Random, random_ksat};
use crate::tokens::{Board, BoardData};

const SOLVERS: [&str; 4] = ["dpll", "cdcl", "walksat", "tokens"];

fn board(formula: &Formula) -> Value {
    json!(BoardData::from(&Board::new(formula.clone()).unwrap()))
}

/// The steps of a run, fetched in pieces of about `size`, until there are `limit` or it ends.
fn steps(mut args: Value, size: usize, limit: usize) -> Vec<Value> {
    let mut steps = Vec::new();
    args["steps"] = json!(size);
    loop {
        let mut piece = call("watch.run", args.clone()).unwrap();
        steps.append(piece["steps"].as_array_mut().unwrap());
        if piece["next"].is_null() || steps.len() >= limit {
            steps.truncate(limit);
            return steps;
        }
        args["from"] = piece["next"].take();
    }
}

fn of_kind<'a>(steps: &'a [Value], kind: &str) -> Vec<&'a Value> {
    steps.iter().filter(|step| step["kind"] == kind).collect()
}

/// The run of each player of an example.
fn example(title: &str) -> Vec<Vec<Value>> {
    let catalogue = call("watch.examples", json!({})).unwrap();
    let mut examples = catalogue["examples"].as_array().unwrap().iter();
    let example = examples.find(|example| example["title"] == title).unwrap();
    let run = |player: &Value| {
        let mut args = player.clone();
        args["board"] = example["board"].clone();
        steps(args, 5000, 20_000)
    };
    let players = example["players"].as_array().unwrap();
    players.iter().map(run).collect()
}

fn ending(steps: &[Value]) -> &Value {
    &steps.last().unwrap()["kind"]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_run_is_the_same_however_it_is_cut(formula in any_formula(8, 40), size in 0..6usize, seed: u32) {
        let feasible = sat::solve(&formula, &Budget::unlimited()) != Answer::Unsatisfiable;
        for solver in SOLVERS {
            let args = json!({"board": board(&formula), "solver": solver, "rule": "random", "seed": seed});
            prop_assert_eq!(steps(args.clone(), size, 40), steps(args.clone(), 40, 40));
            if feasible || solver.len() == 4 {
                let whole = steps(args, 5000, 5000);
                prop_assert_eq!(ending(&whole), if feasible { "won" } else { "infeasible" });
            }
        }
    }

    #[test]
    fn a_made_up_bookmark_is_refused_or_runs_to_an_end(
        formula in any_formula(4, 10),
        learned in prop::collection::vec(prop::collection::vec(-2..3, 0..3), 0..2),
        trail in prop::collection::vec((0..3usize, -4..5, 0..6), 0..4),
    ) {
        let causes = ["decision", "second-try", "forced"];
        let trail: Vec<_> = trail.iter().map(|&(cause, token, at)| json!({"cause": causes[cause], "token": token, "box": at})).collect();
        let from = json!({"step": 3, "decisions": 0, "propagations": 0, "conflicts": 0, "trail": trail, "learned": learned});
        for solver in ["dpll", "cdcl"] {
            match call("watch.run", json!({"board": board(&formula), "solver": solver, "from": from})) {
                Ok(piece) => prop_assert!(piece["next"].is_null()),
                Err(message) => prop_assert!(message.contains("bookmark") || message.contains("no token")),
            }
        }
    }
}

#[test]
fn cdcl_resumes_across_forgetting() {
    let formula = random_ksat(5, 28, 760, &mut Random::new(1));
    let args = json!({"board": board(&formula), "solver": "cdcl", "rule": "random"});
    let whole = steps(args.clone(), 5000, 5000);
    assert!(!of_kind(&whole, "forget").is_empty());
    assert_eq!(steps(args, 300, 5000), whole);
}

#[test]
fn a_late_piece_of_a_local_search_costs_no_more_than_one_try() {
    let formula = pigeonhole(3);
    let period = super::local::steps_per_try(&formula) + 1;
    for solver in ["walksat", "tokens"] {
        let from = |step| {
            let from = json!(super::WatchBookmark::at(step));
            steps(
                json!({"board": board(&formula), "solver": solver, "from": from}),
                6,
                6,
            )
        };
        let before = from(1_000_000 * period - 2);
        assert_eq!(before[1]["kind"], "restart");
        assert_eq!(before[2..], from(1_000_000 * period)[..4]);
    }
}

#[test]
fn a_spent_budget_gives_a_short_piece_and_a_bookmark() {
    let formula = random_ksat(3, 500, 2130, &mut Random::new(1));
    for solver in SOLVERS {
        let request =
            json!({"op": "watch.run", "args": {"board": board(&formula), "solver": solver}});
        let reply = handle(&request.to_string(), &Budget::until(|| true));
        let reply: Value = serde_json::from_str(&reply).unwrap();
        assert_eq!(reply["ok"]["next"]["step"], 1);
    }
}

#[test]
fn a_wish_replaces_one_guess() {
    let mut args = json!({"board": board(&pigeonhole(3)), "solver": "cdcl"});
    args["wishes"] = json!([{"step": 1, "token": 7}, {"step": 2, "token": 12}]);
    let run = steps(args.clone(), 500, 500);
    assert_eq!(
        (&run[0]["token"], &run[0]["wished"]),
        (&json!(7), &json!(true))
    );
    assert_eq!(run[1]["kind"], "propagate");
    assert_eq!(ending(&run), "infeasible");
    args["wishes"][0]["token"] = json!(13);
    assert_eq!(
        call("watch.run", args),
        Err("the board has no token 13".into())
    );
}

#[test]
fn a_bookmark_holds_what_each_convention_remembers() {
    let board = board(&random_ksat(3, 12, 60, &mut Random::new(3)));
    for after in ["backjump", "flip", "restart"] {
        for learn in ["uip", "decisions"] {
            let course = json!({"decide": "-3,5,-5,2", "pure": true, "watched": true, "restarts": 2,
                "learn": learn, "afterConflict": after});
            let args = json!({"board": board, "solver": "cdcl", "rule": "vsids", "course": course});
            let whole = steps(args.clone(), 300, 300);
            assert!(
                ["watch", "reset"]
                    .iter()
                    .all(|kind| !of_kind(&whole, kind).is_empty())
            );
            assert_eq!(steps(args, 1, 300), whole);
        }
    }
}

#[test]
fn logic_has_no_word_of_the_game() {
    let board = board(&pigeonhole(3));
    for solver in SOLVERS {
        let args = json!({"board": board, "solver": solver, "words": "logic", "course": {"watched": true}});
        for step in steps(args, 200, 200) {
            let text = step["text"].as_str().unwrap().to_lowercase();
            assert!(
                !["box", "token", "colour", "guess"]
                    .iter()
                    .any(|word| text.contains(word)),
                "{text}"
            );
        }
    }
}

#[test]
fn token_search_follows_a_rule_of_its_own_game() {
    let file = include_str!("../../../tests/stored/one-token-rule-v1.json");
    let board = board(&random_ksat(3, 20, 100, &mut Random::new(1)));
    let run = |rule: &str| json!({"board": board, "solver": "tokens", "rule": rule});
    for step in steps(run("min-break"), 500, 400) {
        let options = step["options"].as_array().unwrap();
        let fewest = options
            .iter()
            .map(|it| it["breaks"].as_u64())
            .min()
            .unwrap();
        let chosen = options
            .iter()
            .find(|it| it["token"] == step["token"])
            .unwrap();
        assert_eq!(chosen["breaks"].as_u64(), fewest);
    }
    assert_eq!(steps(run(file), 7, 300), steps(run(file), 300, 300));
    assert_ne!(steps(run(file), 300, 300), steps(run("usual"), 300, 300));
    assert!(
        call("watch.run", run("moms"))
            .unwrap_err()
            .contains("is for the classic game")
    );
    let refusal = call("watch.rule", json!({"rule": file})).unwrap_err();
    assert!(refusal.contains("is for the one-token game"), "{refusal}");
}

#[test]
fn a_rule_is_a_name_or_a_file() {
    let describe = |rule: &str| call("watch.rule", json!({ "rule": rule }));
    let stored = describe(include_str!("../../../tests/stored/rule-v1.json")).unwrap();
    assert_eq!(stored["title"], "Careful player");
    assert_eq!(describe("moms").unwrap()["title"], "MOMS");
    assert!(
        describe("berkmin")
            .unwrap_err()
            .contains("no rule `berkmin`")
    );
    assert!(describe("").unwrap_err().contains("expected a rule file"));
}

#[test]
fn the_dpll_examples_do_what_their_captions_say() {
    let guessing = &example("Guess and follow")[0];
    assert_eq!(ending(guessing), "won");
    assert_eq!(of_kind(guessing, "backtrack").len(), 3);
    assert_eq!(
        ending(&example("Four pigeons, three holes")[0]),
        "infeasible"
    );

    let rules = example("Does the rule matter?");
    assert!(rules.iter().all(|run| ending(run) == "infeasible"));
    assert!(of_kind(&rules[1], "decide").len() > 10 * of_kind(&rules[0], "decide").len());
}

#[test]
fn the_cdcl_examples_do_what_their_captions_say() {
    let lesson = &example("Learning from a conflict")[0];
    assert_eq!(of_kind(lesson, "resolve").len(), 3);
    assert_eq!(of_kind(lesson, "learn")[0]["tokens"], json!([-5, -4]));
    assert_eq!(
        of_kind(lesson, "backjump")[0]["text"],
        "The new box 13 is down to one token as early as level 1, so jump back there from level 3, \
         skipping 1 level that it does not need."
    );
    assert_eq!(ending(lesson), "won");

    let race = example("Why learning pays");
    let conflicts: Vec<_> = race
        .iter()
        .map(|run| of_kind(run, "conflict").len())
        .collect();
    assert_eq!(conflicts, [16, 2]);
}

#[test]
fn the_local_examples_are_won_after_some_trouble() {
    for title in ["A walk downhill", "One token a box", "Two ways to wander"] {
        for run in example(title) {
            let drawn = run.iter().filter(|step| step["drawn"] == true).count();
            assert!(ending(&run) == "won" && drawn >= 3, "{title}");
        }
    }
}
