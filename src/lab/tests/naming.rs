use super::simulate;
use crate::lab::NamedRule;
use crate::lab::analysis::analyze;
use crate::lab::likeness::Likeness;
use crate::search::branching::Rule;

fn likeness(rule: Rule, noise: f64, games: u64, seed: u64) -> Likeness {
    let games = simulate(rule, noise, games, seed);
    analyze(&games, &NamedRule::usual()).remove(0).likeness
}

#[test]
fn each_rule_is_named_from_a_hundred_noisy_games() {
    for (seed, rule) in (0..8).zip(Rule::BUILT_IN[..4].iter().cycle()) {
        let found = likeness(rule.clone(), 0.2, 100, seed);
        assert_eq!(
            (found.closest.as_str(), found.rivals.len()),
            (rule.name(), 0),
            "{found:?}"
        );
        // Agreement above chance estimates the share of choices that followed the rule.
        for agreement in found.agreement {
            let share = agreement.above_chance.unwrap().value;
            match rule {
                Rule::Random => assert!(share.abs() < 0.1, "{agreement:?}"),
                _ if agreement.rule == rule.name() => assert!((share - 0.8).abs() < 0.08),
                _ => assert!(share < 0.8, "{agreement:?}"),
            }
        }
    }
}

#[test]
fn a_rule_with_more_ties_does_not_win_by_agreeing_as_often() {
    // Where the two differ, Jeroslow-Wang's move is often one of several that DLIS likes.
    let mut games = simulate(Rule::Jw, 0.0, 20, 1);
    for game in &mut games {
        game.turns
            .retain(|turn| turn.choice.as_ref().is_some_and(|it| it.matches[2].agreed));
    }
    let found = analyze(&games, &NamedRule::usual()).remove(0).likeness;
    assert_eq!(found.closest, "jw");
    assert!(found.note.unwrap().starts_with("DLIS agrees no less"));
}

#[test]
fn a_few_perfect_choices_are_too_little_data() {
    let found = likeness(Rule::Moms, 0.0, 4, 1);
    assert!(found.agreement[1].beats_chance && !found.enough_data);
    assert_eq!(found.closest, "random");
    assert!(found.verdict.starts_with("Too little data"));
}

#[test]
fn rules_that_the_choices_do_not_tell_apart_are_both_named() {
    // On a fresh board of three tokens a box, Jeroslow-Wang and DLIS rank moves alike.
    let mut games = simulate(Rule::Dlis, 0.0, 25, 1);
    games.iter_mut().for_each(|game| game.turns.truncate(1));
    let found = analyze(&games, &NamedRule::usual()).remove(0).likeness;
    assert_eq!(
        found.verdict,
        "Plays most like Jeroslow-Wang, but 25 free choices do not rule out DLIS."
    );
}
