//! Which rule a player's free choices resemble.

use serde::Serialize;

use super::NamedRule;
use super::estimate::{Estimate, Ratio};
use super::evidence::{Evidence, FALSE_NAMING};
use super::observe::Observed;
use crate::text::counted;
use crate::tokens::Rules;

/// With fewer free choices, no rule is named.
pub(crate) const MIN_CHOICES: usize = 20;

/// The closest rule is told apart from another once it is 100 times as likely.
const CLEAR_LEAD_LOG10: f64 = 2.0;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Likeness {
    /// The game whose free choices these are.
    pub(crate) rules: Rules,
    /// The name of a rule, or `random` if none beats chance or there is too little data.
    pub(crate) closest: String,
    /// Other rules that explain the choices nearly as well as the closest.
    pub(crate) rivals: Vec<String>,
    pub(crate) enough_data: bool,
    pub(crate) free_choices: usize,
    /// All of this in a sentence.
    pub(crate) verdict: String,
    /// Says why, if another rule shows more agreement than the closest.
    pub(crate) note: Option<String>,
    pub(crate) agreement: Vec<Agreement>,
}

/// How a player's free choices compare with one rule's.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Agreement {
    pub(crate) rule: String,
    pub(crate) title: String,
    /// The free choices in which the rule prefers some options to others.
    pub(crate) choices: usize,
    pub(crate) agreed: usize,
    /// How many of them a random player would agree in, on average.
    pub(crate) expected: f64,
    /// 0 is chance and 1 is agreement in every choice.
    pub(crate) above_chance: Option<Estimate>,
    pub(crate) log10_evidence: f64,
    /// Allows for the number of rules.
    pub(crate) p_value: f64,
    pub(crate) beats_chance: bool,
}

impl Likeness {
    /// In those of the games that are of this `kind`. They must have been observed with these rules.
    pub(super) fn of(games: &[&Observed], kind: Rules, rules: &[NamedRule]) -> Self {
        let games = &Vec::from_iter(games.iter().copied().filter(|game| game.rules == kind));
        let rules = &Vec::from_iter(NamedRule::of_game(rules, kind));
        let free_choices = games.iter().map(|game| game.choices().count()).sum();
        let enough_data = free_choices >= MIN_CHOICES;
        let agreement: Vec<_> = (0..rules.len())
            .map(|index| Agreement::of(games, rules, index))
            .collect();
        let named = agreement.iter().filter(|it| enough_data && it.beats_chance);
        // Reversed, so that the first of equals wins.
        let closest = named
            .rev()
            .max_by(|a, b| a.log10_evidence.total_cmp(&b.log10_evidence));
        let is_rival = |other: &&Agreement| {
            closest.is_some_and(|closest| {
                other.rule != closest.rule
                    && closest.log10_evidence - other.log10_evidence < CLEAR_LEAD_LOG10
            })
        };
        let rivals: Vec<_> = agreement.iter().filter(is_rival).collect();
        Self {
            rules: kind,
            closest: closest.map_or("random".into(), |it| it.rule.clone()),
            rivals: rivals.iter().map(|it| it.rule.clone()).collect(),
            enough_data,
            free_choices,
            verdict: verdict(free_choices, closest, &rivals),
            note: closest.and_then(|closest| note(closest, &agreement)),
            agreement,
        }
    }
}

fn verdict(free_choices: usize, closest: Option<&Agreement>, rivals: &[&Agreement]) -> String {
    let choices = counted(free_choices, "free choice", "free choices");
    match closest {
        None if free_choices < MIN_CHOICES => {
            format!("Too little data: {choices}, and naming a rule takes at least {MIN_CHOICES}.")
        }
        None => format!("No rule beats chance in {choices}."),
        Some(closest) if rivals.is_empty() => format!("Plays like {}.", closest.title),
        Some(closest) => {
            let others: Vec<_> = rivals.iter().map(|rival| rival.title.as_str()).collect();
            format!(
                "Plays most like {}, but {choices} do not rule out {}.",
                closest.title,
                others.join(" or ")
            )
        }
    }
}

fn note(closest: &Agreement, all: &[Agreement]) -> Option<String> {
    let share = |it: &Agreement| it.above_chance.map(|share| share.value);
    let chance = |it: &Agreement| it.expected / it.choices as f64;
    let mut looser = all.iter().filter(|other| chance(other) > chance(closest));
    let other = looser.find(|other| share(other) >= share(closest))?;
    Some(format!(
        "{} agrees no less, but it has more ties, so {} predicts the choices better.",
        other.title, closest.title
    ))
}

impl Agreement {
    fn of(games: &[&Observed], rules: &[&NamedRule], index: usize) -> Self {
        let mut evidence = Evidence::default();
        let (mut choices, mut agreed, mut expected) = (0, 0, 0.0);
        let mut by_game = Vec::with_capacity(games.len());
        for game in games {
            let before = (agreed, choices);
            for choice in game.choices() {
                let matched = choice.matches[index];
                // Where every option ties, agreeing says nothing.
                if matched.best < choice.options {
                    evidence.add(matched, choice.options);
                    choices += 1;
                    agreed += usize::from(matched.agreed);
                    expected += matched.best as f64 / choice.options as f64;
                }
            }
            by_game.push(((agreed - before.0) as f64, (choices - before.1) as f64));
        }
        let above_chance = Ratio::from_iter(by_game).share().map(|share| {
            let chance = expected / choices as f64;
            share.map(|share| (share - chance) / (1.0 - chance))
        });
        let p_value = evidence.p_value(rules.len());
        Self {
            rule: rules[index].name.clone(),
            title: rules[index].title().into(),
            choices,
            agreed,
            expected,
            above_chance,
            log10_evidence: evidence.log10(),
            p_value,
            beats_chance: p_value <= FALSE_NAMING,
        }
    }
}
