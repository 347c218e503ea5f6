//! The report on a study: one HTML page that loads nothing and runs nothing.

use super::plot::{self, Axis, Row};
use super::{amount, figure, seconds};
use crate::lab::analysis::{MIN_GAMES, Profile};
use crate::lab::estimate::Estimate;
use crate::lab::likeness::{Agreement, MIN_CHOICES};
use crate::text::{counted, xml};

const STYLE: &str = include_str!("page.css");

/// `skipped` counts the lines and logs that could not be used; `problems` describes some or all.
pub(crate) fn page(players: &[Profile], skipped: usize, problems: &[String]) -> String {
    let cards: String = players.iter().map(card).collect();
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>How they play · tokensat lab</title>
<style>
{}{STYLE}</style>
</head>
<body>
<main>
<header><p class="muted">tokensat lab</p><h1>How they play</h1></header>
{}{}{}<h2>Ranking</h2>
<p class="muted">By the share of games solved without hints, then by backtracks, then by time. It
is fair only among players of the same boards. A rank takes {MIN_GAMES} games.</p>
{}<div class="cards">
{}</div>
<h2>Which rule does each player follow?</h2>
<p class="muted">Agreement with each rule on free choices: 0% is chance, and 100% is agreement
every time. A line is a 95% interval, and a filled dot marks the rule that the player is named for.</p>
<div class="cards">
{cards}</div>
{}</main>
</body>
</html>
"#,
        plot::STYLE,
        simulation_notice(players),
        problem_notice(skipped, problems),
        totals(players),
        ranking(players),
        habits(players),
        methods()
    )
}

fn simulation_notice(players: &[Profile]) -> String {
    let who = match players.iter().filter(|player| player.simulated).count() {
        0 => return String::new(),
        all if all == players.len() => "Every player here is simulated".into(),
        some => counted(some, "player is simulated", "players are simulated"),
    };
    format!(
        "<p class=\"notice\"><strong>{who}.</strong> Simulated play says nothing about people, \
         and its times are made up.</p>\n"
    )
}

fn problem_notice(skipped: usize, problems: &[String]) -> String {
    if skipped == 0 {
        return String::new();
    }
    let item = |problem: &String| format!("<li>{}</li>\n", xml(problem));
    format!(
        "<details class=\"notice\"><summary>{} could not be used.</summary>\n<ul>\n{}</ul></details>\n",
        counted(skipped, "line or log", "lines or logs"),
        problems.iter().map(item).collect::<String>()
    )
}

fn totals(players: &[Profile]) -> String {
    let tile = |name: &str, count: fn(&Profile) -> usize| {
        let total: usize = players.iter().map(count).sum();
        format!("<div class=\"card\"><dt>{name}</dt><dd>{total}</dd></div>\n")
    };
    format!(
        "<dl class=\"totals\">\n{}{}{}{}</dl>\n",
        tile("Players", |_| 1),
        tile("Games", |player| player.games),
        tile("Free choices", |player| player.likeness.free_choices),
        tile("Play like a rule", |it| closest(it).is_some().into()),
    )
}

fn closest(player: &Profile) -> Option<&Agreement> {
    let mut all = player.likeness.agreement.iter();
    all.find(|agreement| agreement.rule == player.likeness.closest)
}

fn badge(player: &Profile) -> String {
    let (class, text) = match closest(player) {
        Some(agreement) => ("badge named", agreement.title.as_str()),
        None if player.likeness.enough_data => ("badge", "No rule"),
        None => ("badge", "Too little data"),
    };
    format!("<span class=\"{class}\">{}</span>", xml(text))
}

fn ranking(players: &[Profile]) -> String {
    const COLUMNS: [&str; 10] = [
        "Rank",
        "Player",
        "Plays like",
        "Games",
        "Won",
        "Refuted",
        "Hints",
        "Backtracks",
        "Median time",
        "Free choices",
    ];
    let row = |player: &Profile| {
        let cells = [
            badge(player),
            player.games.to_string(),
            player.wins.to_string(),
            player.refutations.to_string(),
            player.hints.to_string(),
            player.backtracks.to_string(),
            figure(player.median_seconds, seconds),
            player.likeness.free_choices.to_string(),
        ];
        format!(
            "<tr><td>{}</td><th scope=\"row\"><bdi>{}</bdi></th><td>{}</td></tr>\n",
            figure(player.rank, |rank| rank.to_string()),
            xml(&player.player),
            cells.join("</td><td>")
        )
    };
    format!(
        "<div class=\"card scroll\" role=\"region\" aria-label=\"Ranking\" tabindex=\"0\"><table>\n\
         <thead><tr><th>{}</th></tr></thead>\n<tbody>\n{}</tbody></table></div>\n",
        COLUMNS.join("</th><th>"),
        players.iter().map(row).collect::<String>()
    )
}

fn habits(players: &[Profile]) -> String {
    let rows = |measure: fn(&Profile) -> Option<Estimate>, write: fn(Estimate) -> String| {
        let row = |player: &Profile| Row {
            label: player.player.clone(),
            estimate: measure(player),
            text: figure(measure(player), write),
            strong: player.rank.is_some(),
        };
        players.iter().map(row).collect::<Vec<_>>()
    };
    let backtracks = rows(|player| player.backtracks_per_game, amount);
    let forced = rows(|player| player.forced_share, Estimate::percent);
    format!(
        "<section class=\"card\"><h3>Backtracks in a game</h3>\n{}</section>\n\
         <section class=\"card\"><h3>Forced moves seen</h3>\n{}</section>\n",
        plot::html(&backtracks, Axis::covering(&backtracks)),
        plot::html(&forced, Axis::SHARE)
    )
}

fn card(player: &Profile) -> String {
    let row = |agreement: &Agreement| Row {
        label: agreement.title.clone(),
        estimate: agreement.above_chance,
        text: figure(agreement.above_chance, Estimate::percent),
        strong: agreement.rule == player.likeness.closest,
    };
    let rows: Vec<_> = player.likeness.agreement.iter().map(row).collect();
    let left_out = [
        (player.left_out.hinted, "hinted"),
        (player.left_out.aided, "aided"),
        (player.left_out.repeated, "repeated"),
        (player.left_out.idle, "idle"),
    ];
    let left_out = left_out.iter().filter(|(count, _)| *count > 0);
    let left_out: Vec<_> = left_out.map(|(n, kind)| format!("{n} {kind}")).collect();
    let mut basis = format!("From {}.", counted(player.games, "game", "games"));
    if let Some(note) = &player.likeness.note {
        basis = format!("{} {basis}", xml(note));
    }
    if !left_out.is_empty() {
        basis += &format!(" Moves left out: {}.", left_out.join(", "));
    }
    for caveat in player.caveats() {
        basis += &format!(" {}", xml(&caveat));
    }
    if player.simulated {
        basis += " Simulated.";
    }
    format!(
        "<section class=\"card\"><header><h3><bdi>{}</bdi></h3>{}</header>\n{}\
         <p class=\"small\">{} <span class=\"muted\">{basis}</span></p></section>\n",
        xml(&player.player),
        badge(player),
        plot::html(&rows, Axis::AGREEMENT),
        xml(&player.likeness.verdict),
    )
}

fn methods() -> String {
    format!(
        r#"<h2>Methods</h2>
<dl class="methods">
<div><dt>Free choices</dt><dd>Every game is replayed through the rules. A move under the classic
rules is a free choice if nothing was forced, no hint came before it, the game did not make it, the
player had not moved from that position before, and it makes some box safe.</dd></div>
<div><dt>Agreement</dt><dd>A choice agrees with a rule if it is among the rule's best moves. Its
chance of that is the number of best moves over the number of options, which allows for
ties. The figure is (agreed − expected) / (choices − expected).</dd></div>
<div><dt>Naming a rule</dt><dd>Of the rules that beat chance, the one under which the choices are
most likely is named. The test is valid at any size and allows for the number of rules: a random
player is named at most once in 1,000 studies. No rule is named from fewer than {MIN_CHOICES}
free choices.</dd></div>
<div><dt>Intervals</dt><dd>They are 95% intervals, and allow for the moves of one game being alike.
Shares use Wilson's interval, and means a t interval on a log scale.</dd></div>
<div><dt>Backtracks, time and forced moves</dt><dd>A backtrack is a refuted choice, a restart or a
run of undos. Time is the median over solved games. A forced move is seen if the player makes one
while one is there.</dd></div>
</dl>
"#
    )
}
