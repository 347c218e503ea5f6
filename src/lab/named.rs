//! The rules that play is held against, and the game that each belongs to.

use super::observe::Observed;
use crate::search::any_rule::AnyRule;
use crate::search::branching::Rule;
use crate::search::local::TokenRule;
use crate::text::excerpt;
use crate::tokens::Rules;

const GAMES: [Rules; 2] = [Rules::Classic, Rules::OneToken];

pub(crate) fn game_of(rule: &AnyRule) -> Rules {
    match rule {
        AnyRule::Classic(_) => Rules::Classic,
        AnyRule::OneToken(_) => Rules::OneToken,
    }
}

/// The games that were played, the classic one first.
pub(crate) fn games_in<'a>(games: impl Iterator<Item = &'a Observed> + Clone) -> Vec<Rules> {
    let is_played = |rules: &Rules| games.clone().any(|game| game.rules == *rules);
    GAMES.into_iter().filter(is_played).collect()
}

/// A rule under the name that results call it by: a built-in name, or that of its file.
#[derive(Clone, Debug)]
pub(crate) struct NamedRule {
    pub(crate) name: String,
    pub(crate) rule: AnyRule,
}

impl NamedRule {
    /// The rules that play is held against unless the user names others: three for each game.
    pub(crate) fn usual() -> Vec<Self> {
        let classic = [Rule::Jw, Rule::Moms, Rule::Dlis].map(AnyRule::from);
        let one_token = [TokenRule::MinBreak, TokenRule::MaxMake, TokenRule::Gsat];
        let all = classic.into_iter().chain(one_token.map(AnyRule::from));
        let named = |rule: AnyRule| Self {
            name: rule.name().into(),
            rule,
        };
        all.map(named).collect()
    }

    /// These rules, and the usual ones of a game that has none among them.
    pub(crate) fn completed(given: &[Self]) -> Vec<Self> {
        let mut usual = Self::usual();
        usual.retain(|it| Self::of_game(given, it.game()).next().is_none());
        [given, &usual].concat()
    }

    /// Fails if a rule would be held against no game.
    pub(crate) fn require_games(given: &[Self], games: &[Observed]) -> Result<(), String> {
        let played = games_in(games.iter());
        match given.iter().find(|it| !played.contains(&it.game())) {
            None => Ok(()),
            Some(idle) => Err(format!(
                "the rule {} is for the {game} game, and the logs hold no {game} games",
                excerpt(&idle.name),
                game = idle.game(),
            )),
        }
    }

    /// A choice is matched against these, in this order.
    pub(crate) fn of_game(rules: &[Self], game: Rules) -> impl Iterator<Item = &Self> {
        rules.iter().filter(move |it| it.game() == game)
    }

    pub(crate) fn game(&self) -> Rules {
        game_of(&self.rule)
    }

    /// Its name for people.
    pub(crate) fn title(&self) -> &str {
        match &self.rule {
            AnyRule::Classic(Rule::Fitted(rule)) => rule.name().unwrap_or(&self.name),
            AnyRule::OneToken(TokenRule::Fitted(rule)) => rule.name().unwrap_or(&self.name),
            AnyRule::Classic(rule) => rule.title(),
            AnyRule::OneToken(rule) => rule.title(),
        }
    }

    /// What its title stands for, and what it does.
    pub(crate) fn described(&self) -> (&'static str, &'static str) {
        match &self.rule {
            AnyRule::Classic(rule) => (rule.spelled_out(), rule.habit()),
            AnyRule::OneToken(rule) => (rule.spelled_out(), rule.habit()),
        }
    }
}
