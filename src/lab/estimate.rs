//! Estimates with 95% intervals.
//!
//! The moves of one game are not independent, so the unit of sampling is the game (or, for a
//! solver, the formula). Every estimate is a ratio of two sums over those units.

use serde::Serialize;

pub(super) const Z: f64 = 1.959_963_984_540_054;

/// A value and its 95% interval, if the data allow one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    pub(crate) low: Option<f64>,
    pub(crate) high: Option<f64>,
}

impl Estimate {
    pub(super) fn new(value: f64, interval: Option<(f64, f64)>) -> Self {
        Self {
            value,
            low: interval.map(|(low, _)| low),
            high: interval.map(|(_, high)| high),
        }
    }

    pub(crate) fn interval(self) -> Option<(f64, f64)> {
        self.low.zip(self.high)
    }

    /// The same on another scale, which must keep the order.
    pub(crate) fn map(self, scale: impl Fn(f64) -> f64) -> Self {
        let interval = self.interval().map(|(low, high)| (scale(low), scale(high)));
        Self::new(scale(self.value), interval)
    }

    /// `81% (77 to 85)`.
    pub(crate) fn percent(self) -> String {
        self.map(|share| share * 100.0).written(0, "%")
    }

    /// `1.25× (1.10 to 1.41)`.
    pub(crate) fn written(self, decimals: usize, unit: &str) -> String {
        let value = rounded(self.value, decimals);
        match self.interval() {
            Some((low, high)) => {
                let (low, high) = (rounded(low, decimals), rounded(high, decimals));
                format!("{value}{unit} ({low} to {high})")
            }
            None => format!("{value}{unit}"),
        }
    }
}

/// A number for people: never `-0`.
pub(crate) fn rounded(number: f64, decimals: usize) -> String {
    let text = format!("{number:.decimals$}");
    match text.strip_prefix('-') {
        Some(size) if size.chars().all(|c| matches!(c, '0' | '.')) => size.into(),
        _ => text,
    }
}

/// A part and a whole for each unit.
#[derive(Clone, Debug, Default)]
pub(super) struct Ratio(Vec<(f64, f64)>);

impl FromIterator<(f64, f64)> for Ratio {
    fn from_iter<I: IntoIterator<Item = (f64, f64)>>(units: I) -> Self {
        Self(units.into_iter().collect())
    }
}

impl Ratio {
    fn whole(&self) -> f64 {
        self.0.iter().map(|(_, whole)| whole).sum()
    }

    fn value(&self) -> Option<f64> {
        let whole = self.whole();
        (whole > 0.0).then(|| self.0.iter().map(|(part, _)| part).sum::<f64>() / whole)
    }

    /// Student's t times the linearised standard error (Cochran's ratio estimator).
    fn margin(&self) -> Option<f64> {
        let value = self.value()?;
        let units = self.0.iter().filter(|&&unit| unit != (0.0, 0.0)).count();
        let residuals = self.0.iter().map(|(part, whole)| part - value * whole);
        let squares: f64 = residuals.map(|residual| residual * residual).sum();
        let freedom = units.checked_sub(1).filter(|&freedom| freedom > 0)?;
        let variance = squares * units as f64 / freedom as f64;
        Some(student_t(freedom) * libm::sqrt(variance) / self.whole())
    }

    /// For successes out of trials: Wilson's interval, widened as far as the units differ by more
    /// than independent trials would, and never narrowed.
    pub(super) fn share(&self) -> Option<Estimate> {
        let (share, trials) = (self.value()?, self.whole());
        let variance = share * (1.0 - share);
        let mut spread = Z * Z / trials;
        if let Some(margin) = self.margin().filter(|_| variance > 0.0) {
            spread = spread.max(margin * margin / variance);
        }
        let centre = (share + spread / 2.0) / (1.0 + spread);
        let reach = libm::sqrt(spread * variance + spread * spread / 4.0) / (1.0 + spread);
        let (low, high) = (centre - reach, centre + reach);
        let interval = (low.clamp(0.0, share), high.clamp(share, 1.0));
        Some(Estimate::new(share, Some(interval)))
    }

    /// For amounts, which are skewed and never negative: symmetric on a log scale.
    pub(super) fn amount(&self) -> Option<Estimate> {
        let value = self.value()?;
        let interval = self.margin().filter(|_| value > 0.0).map(|margin| {
            let factor = libm::exp(margin / value);
            (value / factor, value * factor)
        });
        Some(Estimate::new(value, interval))
    }
}

/// From the logarithms of the values, with Student's interval on those.
pub(super) fn geometric_mean(logs: Vec<f64>) -> Option<Estimate> {
    let logs = Ratio::from_iter(logs.into_iter().map(|log| (log, 1.0)));
    let mean = logs.value()?;
    let interval = logs.margin().map(|margin| (mean - margin, mean + margin));
    Some(Estimate::new(mean, interval).map(libm::exp))
}

/// The exact chance that a fair coin splits its throws at least as unevenly, either way.
pub(super) fn sign_test(wins: usize, losses: usize) -> f64 {
    let throws = wins + losses;
    let log_factorial = |count: usize| libm::lgamma(count as f64 + 1.0);
    let chance = |heads| {
        let ways = log_factorial(throws) - log_factorial(heads) - log_factorial(throws - heads);
        libm::exp(ways - throws as f64 * std::f64::consts::LN_2)
    };
    (2.0 * (0..=wins.min(losses)).map(chance).sum::<f64>()).min(1.0)
}

/// The 97.5% quantile of Student's t, to three decimals.
pub(super) fn student_t(freedom: usize) -> f64 {
    const FIRST: [f64; 9] = [
        12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262,
    ];
    // The Cornish-Fisher expansion in 1/freedom.
    let x = 1.0 / freedom as f64;
    let expansion = Z + x * (2.3723 + x * (2.8225 + x * 2.5558));
    FIRST.get(freedom - 1).copied().unwrap_or(expansion)
}

pub(super) fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_unstable_by(f64::total_cmp);
    let last = values.len().checked_sub(1)?;
    Some((values[last / 2] + values[last.div_ceil(2)]) / 2.0)
}
