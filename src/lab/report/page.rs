//! The report on a study: one HTML page that loads nothing and runs nothing.

use maud::{Markup, html};

use super::numbers::{amount, figure, seconds};
use super::plot::{self, Axis, Row};
use crate::lab::NamedRule;
use crate::lab::analysis::{MIN_GAMES, Profile};
use crate::lab::estimate::Estimate;
use crate::lab::likeness::{Agreement, Likeness, MIN_CHOICES};
use crate::text::{counted, markup};
use crate::tokens::Rules;

const STYLE: &str = include_str!("page.css");

/// The colours, cards and tables of a report.
pub(crate) fn styles() -> String {
    [plot::STYLE, STYLE].concat()
}

/// `skipped` counts the lines and logs that could not be used; `problems` describes some or all.
pub(crate) fn page(players: &[Profile], skipped: usize, problems: &[String]) -> String {
    let body = html! {
        main {
            header { p.muted { "tokensat lab" } h1 { "How they play" } }
            (simulation_notice(players))
            (problem_notice(skipped, problems))
            (totals(players))
            h2 { "Ranking" }
            p.muted {
                "By the share of games solved without hints, then by backtracks, then by time. It is fair "
                "only among players of the same boards. A rank takes " (MIN_GAMES) " games."
            }
            (ranking(players))
            .cards { (habits(players)) }
            h2 { "Which rule does each player follow?" }
            p.muted {
                "Agreement with each rule on free choices: 0% is chance, and 100% is agreement every time. "
                "A line is a 95% interval, and a filled dot marks the rule that the player is named for."
            }
            .cards { @for player in players { @for likeness in player.likenesses() { (card(player, likeness)) "\n" } } }
            (methods(players))
        }
    };
    markup::page("How they play · tokensat lab", &styles(), body)
}

fn simulation_notice(players: &[Profile]) -> Markup {
    let who = match players.iter().filter(|player| player.simulated).count() {
        0 => return html! {},
        all if all == players.len() => "Every player here is simulated".into(),
        some => counted(some, "player is simulated", "players are simulated"),
    };
    html! {
        p.notice { strong { (who) "." } " Simulated play says nothing about people, and its times are made up." }
    }
}

fn problem_notice(skipped: usize, problems: &[String]) -> Markup {
    html! {
        @if skipped > 0 {
            details.notice {
                summary { (counted(skipped, "line or log", "lines or logs")) " could not be used." }
                ul { @for problem in problems { li { (problem) } "\n" } }
            }
        }
    }
}

fn totals(players: &[Profile]) -> Markup {
    let tile = |name: &str, count: fn(&Profile) -> usize| {
        html! { .card { dt { (name) } dd { (players.iter().map(count).sum::<usize>()) } } }
    };
    html! {
        dl.totals {
            (tile("Players", |_| 1))
            (tile("Games", |player| player.games))
            (tile("Free choices", free_choices))
            (tile("Play like a rule", |it| it.likenesses().any(|it| closest(it).is_some()).into()))
        }
    }
}

fn free_choices(player: &Profile) -> usize {
    player.likenesses().map(|it| it.free_choices).sum()
}

fn closest(likeness: &Likeness) -> Option<&Agreement> {
    let mut all = likeness.agreement.iter();
    all.find(|agreement| agreement.rule == likeness.closest)
}

fn badge(likeness: &Likeness) -> Markup {
    let (class, text) = match closest(likeness) {
        Some(agreement) => ("badge named", agreement.title.as_str()),
        None if likeness.enough_data => ("badge", "No rule"),
        None => ("badge", "Too little data"),
    };
    html! { span class=(class) { (text) } }
}

fn ranking(players: &[Profile]) -> Markup {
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
        html! {
            td { (figure(player.rank, |rank| rank.to_string())) }
            th scope="row" { bdi { (player.player) } }
            td { (badge(&player.likeness)) @if let Some(other) = &player.other_game { " " (badge(other)) } }
            @for count in [player.games, player.wins, player.refutations, player.hints, player.backtracks] {
                td { (count) }
            }
            td { (figure(player.median_seconds, seconds)) }
            td { (free_choices(player)) }
        }
    };
    html! {
        .card.scroll role="region" aria-label="Ranking" tabindex="0" {
            table {
                thead { tr { @for column in COLUMNS { th { (column) } } } }
                tbody { @for player in players { tr { (row(player)) } "\n" } }
            }
        }
    }
}

fn habits(players: &[Profile]) -> Markup {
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
    html! {
        section.card { h3 { "Backtracks in a game" } (plot::html(&backtracks, Axis::covering(&backtracks))) }
        section.card { h3 { "Forced moves seen" } (plot::html(&forced, Axis::SHARE)) }
    }
}

fn card(player: &Profile, likeness: &Likeness) -> Markup {
    let games = match (likeness.rules, &player.other_game) {
        (Rules::OneToken, _) => {
            counted(player.one_token_games, "one-token game", "one-token games")
        }
        (_, Some(_)) => counted(
            player.games - player.one_token_games,
            "classic game",
            "classic games",
        ),
        (_, None) => counted(player.games, "game", "games"),
    };
    let row = |agreement: &Agreement| Row {
        label: agreement.title.clone(),
        estimate: agreement.above_chance,
        text: figure(agreement.above_chance, Estimate::percent),
        strong: agreement.rule == likeness.closest,
    };
    let rows: Vec<_> = likeness.agreement.iter().map(row).collect();
    let left_out = [
        (player.left_out.hinted, "hinted"),
        (player.left_out.aided, "aided"),
        (player.left_out.repeated, "repeated"),
        (player.left_out.idle, "idle"),
    ];
    let left_out = left_out.iter().filter(|(count, _)| *count > 0);
    let left_out: Vec<_> = left_out.map(|(n, kind)| format!("{n} {kind}")).collect();
    html! {
        section.card {
            header { h3 { bdi { (player.player) } } (badge(likeness)) }
            (plot::html(&rows, Axis::AGREEMENT))
            p.small {
                (likeness.verdict) " "
                span.muted {
                    @if let Some(note) = &likeness.note { (note) " " }
                    "From " (games) "."
                    @if !left_out.is_empty() { " Moves left out" @if player.other_game.is_some() { " of both games" } ": " (left_out.join(", ")) "." }
                    @for caveat in player.caveats() { " " (caveat) }
                    @if player.simulated { " Simulated." }
                }
            }
        }
    }
}

fn methods(players: &[Profile]) -> Markup {
    let method = |name: &str, text: &str| html! { div { dt { (name) } dd { (text) } } "\n" };
    let is_played = |rule: &NamedRule| {
        let mut all = players.iter().flat_map(Profile::likenesses);
        all.any(|likeness| likeness.rules == rule.game())
    };
    let rules = NamedRule::usual()
        .into_iter()
        .filter(is_played)
        .map(|rule| {
            let (name, habit) = rule.described();
            format!("{} ({name}) {habit}.", rule.title())
        });
    html! {
        h2 { "Methods" }
        dl.methods {
            (method("Rules", &Vec::from_iter(rules).join(" ")))
            (method("Free choices", "Every game is replayed through the rules. A move is a free \
                choice if nothing was forced, no hint came before it, the game did not make it, and the player \
                had not moved from that position before. Under the classic rules it must make some box safe. \
                Under the one-token rules it must thin a box that is not safe, whose tokens are the options."))
            (method("Agreement", "A choice agrees with a rule if it is among the rule's best moves. Its \
                chance of that is the number of best moves over the number of options, which allows for \
                ties. The figure is (agreed − expected) / (choices − expected)."))
            (method("Naming a rule", &format!("Of the rules that beat chance, the one under which the choices \
                are most likely is named. The test is valid at any size and allows for the number of rules: a \
                random player is named at most once in 1,000 studies. No rule is named from fewer than \
                {MIN_CHOICES} free choices.")))
            (method("Intervals", "They are 95% intervals, and allow for the moves of one game being alike. \
                Shares use Wilson's interval, and means a t interval on a log scale."))
            (method("Backtracks, time and forced moves", "A backtrack is a refuted choice, a restart or a \
                run of undos. Time is the median over solved games. A forced move is seen if the player makes \
                one while one is there."))
        }
    }
}
