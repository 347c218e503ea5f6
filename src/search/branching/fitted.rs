//! A rule that scores a literal by a weighted sum of its features, and its file.

use std::fmt;

use serde::de::{Error as _, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::features::{Feature, Features};
use crate::ParseError;
use crate::text::{excerpt, printable};

const FORMAT: &str = "tokensat-rule";
/// Version 2 adds the features that look ahead. A rule is written in the first version that holds it.
const VERSION: u64 = 2;

/// Keeps every score finite.
const MAX_WEIGHT: f64 = 1e9;

/// A name goes into sentences and table headings.
const MAX_NAME_CHARS: usize = 60;

/// Weights for the features of a literal.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FittedRule {
    name: Option<String>,
    weights: Features,
}

impl FittedRule {
    /// The longest file that a caller need read.
    pub(crate) const MAX_BYTES: usize = 1 << 20;

    /// A rule without a name. A weight that no file could hold is brought into range.
    pub(crate) fn new(weights: Features) -> Self {
        let in_range = |weight: f64| match weight.is_nan() {
            true => 0.0,
            false => weight.clamp(-MAX_WEIGHT, MAX_WEIGHT),
        };
        Self {
            name: None,
            weights: weights.map(in_range),
        }
    }

    /// The same rule under a name for people, made one short printable line.
    #[must_use]
    pub(crate) fn with_name(self, name: &str) -> Self {
        let name: String = name.trim().chars().take(MAX_NAME_CHARS).collect();
        Self {
            name: (!name.is_empty()).then(|| printable(name.trim_end())),
            ..self
        }
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    #[cfg(test)]
    pub(crate) fn weights(&self) -> &Features {
        &self.weights
    }

    /// The score of a literal with these features.
    pub(crate) fn score(&self, features: &Features) -> f64 {
        self.weights.iter().zip(features).map(|(w, x)| w * x).sum()
    }

    /// Reads a rule file. A feature that it leaves out weighs 0.
    pub(crate) fn parse(text: &str) -> Result<Self, ParseError> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        if !text.trim_start().starts_with('{') {
            let expected =
                format!("expected a rule file: a JSON object with \"format\": \"{FORMAT}\"");
            return Err(ParseError::new(1, 1, expected));
        }
        // The header goes first: under another version, the rest may mean something else.
        serde_json::from_str::<Header>(text)?;
        let body: Body = serde_json::from_str(text)?;
        Ok(Self::new(body.weights.0).with_name(&body.name.unwrap_or_default()))
    }

    /// The text of its file, which reads back as the same rule.
    pub(crate) fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct File<'a> {
            format: &'a str,
            version: u64,
            #[serde(skip_serializing_if = "Option::is_none")]
            name: Option<&'a str>,
            weights: Weights,
        }

        let file = File {
            format: FORMAT,
            version: 1 + u64::from(Weights(self.weights).look_ahead()),
            name: self.name(),
            weights: Weights(self.weights),
        };
        serde_json::to_string_pretty(&file).expect("strings and finite numbers") + "\n"
    }
}

#[derive(Deserialize)]
struct Header {
    #[serde(rename = "format", deserialize_with = "known_format")]
    _format: (),
    #[serde(rename = "version", deserialize_with = "known_version")]
    _version: (),
}

#[derive(Deserialize)]
struct Body {
    name: Option<String>,
    weights: Weights,
}

fn known_format<'de, D: Deserializer<'de>>(input: D) -> Result<(), D::Error> {
    match String::deserialize(input)?.as_str() {
        FORMAT => Ok(()),
        other => Err(D::Error::custom(format!(
            "expected the format `{FORMAT}`, found {}",
            excerpt(other)
        ))),
    }
}

fn known_version<'de, D: Deserializer<'de>>(input: D) -> Result<(), D::Error> {
    match serde_json::Value::deserialize(input)? {
        version if (1..=VERSION).any(|known| version.as_f64() == Some(known as f64)) => Ok(()),
        other => Err(D::Error::custom(format!(
            "this tokensat reads rule files up to version {VERSION}, and this one has version {}",
            excerpt(&other.to_string())
        ))),
    }
}

/// Weights as a JSON object, keyed by the names of features.
struct Weights(Features);

impl Weights {
    fn look_ahead(&self) -> bool {
        self.0[Feature::IN_VERSION_1..].iter().any(|&it| it != 0.0)
    }
}

impl Serialize for Weights {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let count = match self.look_ahead() {
            true => Feature::COUNT,
            false => Feature::IN_VERSION_1,
        };
        output.collect_map(Feature::ALL.map(Feature::name)[..count].iter().zip(self.0))
    }
}

impl<'de> Deserialize<'de> for Weights {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(WeightsVisitor)
    }
}

struct WeightsVisitor;

impl<'de> Visitor<'de> for WeightsVisitor {
    type Value = Weights;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object that gives features their weights")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Weights, M::Error> {
        let names = Feature::ALL.map(Feature::name);
        let mut weights = [None; Feature::COUNT];
        while let Some(name) = map.next_key::<String>()? {
            let Some(index) = names.iter().position(|known| *known == name) else {
                return Err(M::Error::custom(format!(
                    "there is no feature {}: expected one of {}",
                    excerpt(&name),
                    names.join(", ")
                )));
            };
            if weights[index].is_some() {
                return Err(M::Error::custom(format!("`{name}` has two weights")));
            }
            let weight = map.next_value::<serde_json::Value>()?.as_f64();
            weights[index] = weight.filter(|weight| weight.abs() <= MAX_WEIGHT);
            if weights[index].is_none() {
                return Err(M::Error::custom(format!(
                    "expected a number from -{MAX_WEIGHT:e} to {MAX_WEIGHT:e} as the weight of `{name}`"
                )));
            }
        }
        Ok(Weights(weights.map(|weight| weight.unwrap_or(0.0))))
    }
}
