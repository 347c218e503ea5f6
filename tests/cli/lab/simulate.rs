use super::{json, lab, log_of};
use crate::support::{Scratch, example};

#[test]
fn a_seed_repeats_whatever_the_jobs() {
    let scratch = Scratch::new();
    let log = log_of(&scratch, "--rule moms --noise 0.3 --games 9 --jobs 1");
    assert_eq!(
        log_of(
            &scratch,
            "--rule moms --noise 0.3 --games 9 --jobs 4 -o log"
        ),
        ""
    );
    assert_eq!(scratch.read("log"), log);
    assert_eq!(
        log.lines()
            .filter(|line| json(line)["simulated"] == true)
            .count(),
        9
    );
    lab(&scratch, "simulate --games 1").says(0, "to repeat this, add --seed");
}

#[test]
fn separate_runs_are_separate_games_and_rules_are_separate_players() {
    let scratch = Scratch::new();
    let rule = |weight| {
        format!(r#"{{"format":"tokensat-rule","version":1,"weights":{{"made_safe":{weight}}}}}"#)
    };
    scratch
        .write("a/jw.json", rule(1))
        .write("b/jw.json", rule(2));
    scratch.write("forced.txt", "a & (!a | b)");
    // On this board every player makes the same moves, so only the ids can tell games apart.
    let runs = [
        "--rule jw --seed 1",
        "--rule jw --seed 2",
        "--rule moms --seed 1",
        "--rule a/jw.json --seed 1",
        "--rule b/jw.json --seed 1",
        "--rule jw --seed 1 --player x",
        "--rule jw --seed 1 --player x --noise 0.1",
    ];
    let run = |flags| lab(&scratch, &format!("simulate forced.txt --games 3 {flags}")).exits(0);
    scratch.write("all", runs.map(run).concat());
    let found = json(&lab(&scratch, "analyze all --json").exits(0));
    assert_eq!(
        (found["games"].as_u64(), found["duplicates"].as_u64()),
        (Some(21), Some(0))
    );
    assert_eq!(found["players"].as_array().unwrap().len(), 5);
}

#[test]
fn everyone_plays_the_boards_of_a_study_in_order() {
    let scratch = Scratch::new();
    scratch.write("none.txt", "(a | b) & (a | !b) & (!a | b) & (!a | !b)");
    let colors = example("colors.cnf");
    let link = scratch
        .run(&["lab", "study", "--name", "w", "none.txt", &colors])
        .exits(0);
    assert!(link.starts_with("http://127.0.0.1:7341/#/lab/study/1."));
    let log = lab(
        &scratch,
        &format!("simulate --rule random --seed 3 {}", link.trim()),
    )
    .exits(0);
    let games: Vec<_> = log.lines().map(json).collect();
    let field = |name| {
        games
            .iter()
            .map(|game| game[name].as_str().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        (field("outcome"), field("study")),
        (vec!["refuted", "won"], vec!["w", "w"])
    );

    let drawn = || lab(&scratch, "study --games 3 --seed 5").exits(0);
    assert_eq!(drawn(), drawn());
    scratch.write("cut.txt", &link[..link.len() - 5]);
    lab(&scratch, "simulate cut.txt").says(2, "cut.txt: this link is damaged");
}

#[test]
fn overlooked_moves_show_in_the_analysis() {
    let scratch = Scratch::new();
    scratch.write(
        "log",
        log_of(&scratch, "--overlook 1 --rule random --games 20"),
    );
    let found = json(&lab(&scratch, "analyze log --json").exits(0));
    assert!(
        found["players"][0]["forced_share"]["high"]
            .as_f64()
            .unwrap()
            < 0.7
    );
}

#[test]
fn bad_settings_are_refused() {
    let scratch = Scratch::new();
    for (args, code, phrase) in [
        ("simulate --noise 1.5", 2, "from 0 to 1"),
        ("simulate --noise -0.1", 2, "from 0 to 1"),
        ("simulate --noise NaN", 2, "from 0 to 1"),
        ("simulate --rule vsids", 2, "expected jw, moms"),
        ("simulate --colors 2", 2, "at least 3 colours"),
        ("simulate --colors 501", 2, "500 colours"),
        ("simulate --time-limit 0 -o log", 3, "time limit"),
        ("study --games 0", 2, "1 to 200 boards"),
        ("study --name=", 2, "1 to 60 characters"),
        ("study --base example.org", 2, "expected an address"),
    ] {
        assert_eq!(lab(&scratch, args).says(code, phrase).stdout, "");
    }
    assert!(!scratch.path("log").exists());
}

#[test]
fn a_link_for_the_one_token_rules_is_never_played_by_the_classic_ones() {
    let scratch = Scratch::new();
    lab(
        &scratch,
        "study --rules one-token --games 2 --seed 1 -o study",
    )
    .exits(0);
    let board = [
        "tokens",
        "convert",
        "-e",
        "a | b",
        "--rules",
        "one-token",
        "--to",
        "link",
    ];
    scratch.write("board", scratch.run(&board).exits(0));
    lab(&scratch, "study board -o kept").exits(0);
    for link in ["study", "board", "kept"] {
        let log = lab(&scratch, &format!("simulate {link} --seed 1")).exits(0);
        assert!(log.contains(r#""rules":"one-token""#), "{log}");
        lab(&scratch, &format!("simulate {link} --rule jw")).says(2, "is for the one-token rules");
    }
    lab(&scratch, "study study --rules classic -o classic").exits(0);
    let log = lab(&scratch, "simulate classic --seed 1").exits(0);
    assert_eq!(log.lines().count(), 2);
    lab(&scratch, "study classic board").says(2, "choose with --rules");
}
