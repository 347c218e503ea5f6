//! The flags of local search.

use std::ops::RangeInclusive;

use crate::cli::options::steps;
use crate::search::local::{Algorithm, Overrides, TokenRule};

#[derive(clap::Args)]
#[group(id = "local")]
pub(in crate::cli::solve) struct LocalOptions {
    /// Give up after this many steps in all, such as 50000 or 1e9
    #[arg(long, value_name = "N", value_parser = steps)]
    pub(super) step_limit: Option<u64>,
    /// For tokens and probsat: how steeply the odds of a flip fall with its break count
    #[arg(long, value_name = "X", value_parser = |text: &str| number(text, 1.0..=100.0))]
    cb: Option<f64>,
    /// For walksat: the chance of a random flip. For tokens-plain: of accepting a move uphill
    #[arg(long, value_name = "P", value_parser = |text: &str| number(text, 0.0..=1.0))]
    noise: Option<f64>,
    /// For tokens: start each try without passing messages, to study the walk alone
    #[arg(long)]
    no_forecast: bool,
}

fn number(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        format!(
            "expected a number from {} to {}",
            range.start(),
            range.end()
        )
    })
}

impl LocalOptions {
    /// One of these flags that was given, if any.
    pub(in crate::cli::solve) fn given(&self) -> Option<&'static str> {
        let tuning = self.tuning_flags().next().map(|(flag, _)| flag);
        self.step_limit.map(|_| "--step-limit").or(tuning)
    }

    /// The flags given that only some local searches take, each with those.
    pub(super) fn tuning_flags(
        &self,
    ) -> impl Iterator<Item = (&'static str, &'static [Algorithm])> {
        use Algorithm::{ProbSat, Tokens, TokensPlain, WalkSat};
        let flags: [(_, _, &[Algorithm]); 3] = [
            (self.cb.is_some(), "--cb", &[Tokens, ProbSat]),
            (self.noise.is_some(), "--noise", &[TokensPlain, WalkSat]),
            (self.no_forecast, "--no-forecast", &[Tokens]),
        ];
        let flags = flags.into_iter();
        flags.filter_map(|(given, flag, takers)| given.then_some((flag, takers)))
    }

    pub(super) fn overrides(&self, rule: Option<&TokenRule>) -> Overrides {
        Overrides {
            cb: self.cb,
            noise: self.noise,
            no_survey: self.no_forecast,
            rule: rule.map(TokenRule::preference),
        }
    }
}
