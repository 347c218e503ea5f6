//! A rule of either game, for what takes both.

use super::branching::fitted::{IS_CLASSIC, IS_ONE_TOKEN};
use super::branching::{FittedRule, Rule};
use super::local::{FittedTokenRule, TokenRule};
use crate::ParseError;
use crate::text::excerpt;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AnyRule {
    Classic(Rule),
    OneToken(TokenRule),
}

impl From<Rule> for AnyRule {
    fn from(rule: Rule) -> Self {
        Self::Classic(rule)
    }
}

impl From<TokenRule> for AnyRule {
    fn from(rule: TokenRule) -> Self {
        Self::OneToken(rule)
    }
}

impl AnyRule {
    /// A built-in rule. `random` comes as the classic game's, and serves both.
    pub(crate) fn named(name: &str) -> Option<Self> {
        (Rule::named(name).map(Self::from)).or_else(|| TokenRule::named(name).map(Self::from))
    }

    /// Reads a rule file of either game.
    pub(crate) fn parse(text: &str) -> Result<Self, ParseError> {
        Ok(match FittedTokenRule::is_format_of(text) {
            true => TokenRule::Fitted(FittedTokenRule::parse(text)?).into(),
            false => Rule::Fitted(FittedRule::parse(text)?).into(),
        })
    }

    /// The text of a fitted rule's file.
    pub(crate) fn to_json(&self) -> Option<String> {
        match self {
            Self::Classic(Rule::Fitted(rule)) => Some(rule.to_json()),
            Self::OneToken(TokenRule::Fitted(rule)) => Some(rule.to_json()),
            _ => None,
        }
    }

    /// The rule for DPLL or CDCL, or why it is none.
    pub(crate) fn classic(self) -> Result<Rule, String> {
        match self {
            Self::Classic(rule) => Ok(rule),
            Self::OneToken(TokenRule::Random) => Ok(Rule::Random),
            Self::OneToken(_) => Err(self.refusal(IS_ONE_TOKEN)),
        }
    }

    /// The rule for token search, or why it is none.
    pub(crate) fn one_token(self) -> Result<TokenRule, String> {
        match self {
            Self::OneToken(rule) => Ok(rule),
            Self::Classic(Rule::Random) => Ok(TokenRule::Random),
            Self::Classic(_) => Err(self.refusal(IS_CLASSIC)),
        }
    }

    fn refusal(&self, why: &str) -> String {
        match self.is_fitted() {
            true => format!("this rule {why}"),
            false => format!("the rule {} {why}", excerpt(self.name())),
        }
    }

    pub(crate) fn is_fitted(&self) -> bool {
        matches!(
            self,
            Self::Classic(Rule::Fitted(_)) | Self::OneToken(TokenRule::Fitted(_))
        )
    }

    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Classic(rule) => rule.name(),
            Self::OneToken(rule) => rule.name(),
        }
    }
}
