//! From one-token play to a rule in token search.

use super::{json, lab, log_of};
use crate::support::Scratch;

#[test]
fn a_rule_fitted_to_one_token_play_chooses_in_token_search_alone() {
    let scratch = Scratch::new();
    let log = log_of(&scratch, "--game one-token --noise 0.3 --games 30");
    scratch.write("log", log);
    let told = lab(&scratch, "fit log -o token.json").exits(0);
    assert!(told.contains("in 30 one-token games"), "{told}");
    let classic = include_str!("../../stored/rule-v1.json");
    scratch.write("classic.json", classic);
    scratch.write("f.cnf", "p cnf 3 4\n1 2 0\n-1 2 0\n1 -2 0\n-1 -2 3 0\n");
    let solve = |flags: &str| {
        let line = format!("solve f.cnf --seed 1 --solver {flags}");
        scratch.run(&Vec::from_iter(line.split(' ')))
    };
    let text = solve("tokens --rule token.json").exits(10);
    assert!(text.contains("the given rule") && text.contains("v 1 2 3 0"));
    solve("dpll --rule token.json").says(2, "token.json: this rule is for the one-token game");
    solve("cdcl --rule gsat").says(2, "the rule `gsat` is for the one-token game");
    solve("tokens --rule classic.json").says(2, "this rule is for the classic game");
    solve("tokens --rule jw").says(2, "the rule `jw` is for the classic game");
    solve("tokens --rule token.json --cb 2").says(2, "--cb does not go with --rule");
    solve("walksat --rule token.json").says(2, "--rule needs --solver dpll, cdcl or tokens");
    lab(&scratch, "analyze log --rules classic.json").says(2, "the logs hold no classic games");
    lab(&scratch, "simulate --rule token.json --game classic").says(2, "cannot play the classic");
}

#[test]
fn a_log_of_both_games_is_read_whole_or_refused() {
    let scratch = Scratch::new();
    let logs =
        ["moms", "gsat"].map(|it| log_of(&scratch, &format!("--rule {it} --games 20 --player p")));
    scratch.write("log", logs.concat());
    let found = json(&lab(&scratch, "analyze log --json --report r.html").exits(0));
    let player = &found["players"][0];
    assert_eq!(
        [&player["closest"], &player["other_game"]["closest"]],
        ["moms", "gsat"]
    );
    let report = std::fs::read_to_string(scratch.path("r.html")).unwrap();
    assert!(report.contains("Plays like MOMS.") && report.contains("Plays like GSAT."));
    assert_eq!(
        lab(&scratch, "analyze log")
            .exits(0)
            .matches("Agreement above")
            .count(),
        2
    );

    let table = lab(&scratch, "analyze log --csv").exits(0);
    let rows = Vec::from_iter(table.lines().map(|row| Vec::from_iter(row.split(','))));
    let column = |name| rows[0].iter().position(|it| *it == name).unwrap();
    for (game, likeness, agrees) in [
        ("classic", player, "moms_agrees"),
        ("one-token", &player["other_game"], "gsat_agrees"),
    ] {
        let own = rows.iter().filter(|row| row[column("rules")] == game);
        assert_eq!(likeness["free_choices"], own.count());
        for row in &rows[1..] {
            assert_eq!(
                row[column(agrees)],
                if row[column("rules")] == game {
                    "1"
                } else {
                    ""
                }
            );
        }
    }

    lab(&scratch, "fit log").says(2, "20 classic games and 20 one-token games");
    scratch.write("half", &logs[1]);
    let alone = lab(&scratch, "fit half -o -").exits(0);
    assert_eq!(
        lab(&scratch, "fit log --game one-token -o -").exits(0),
        alone
    );
}
