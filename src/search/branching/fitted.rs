//! A rule that scores an option by a weighted sum of its features, and its file. Each game has its
//! own features, and its own format.

use std::fmt;

use serde::de::{Error as _, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::features::{Feature, Features};
use crate::ParseError;
use crate::text::{excerpt, printable};

const CLASSIC_FORMAT: &str = "tokensat-rule";
pub(crate) const ONE_TOKEN_FORMAT: &str = "tokensat-one-token-rule";

/// The format and version in which every other field is a note.
const TAKES_ANY_FIELD: (&str, usize) = (CLASSIC_FORMAT, 1);

/// Why a rule is of no use to the other game's solver, after "this rule" or its name.
pub(crate) const IS_CLASSIC: &str = "is for the classic game, so it needs the solver DPLL or CDCL, and cannot choose in token search";
pub(crate) const IS_ONE_TOKEN: &str = "is for the one-token game, so it needs token search as its solver, and cannot guess for DPLL or CDCL";

/// Keeps every score finite.
const MAX_WEIGHT: f64 = 1e9;

/// A name goes into sentences and table headings.
const MAX_NAME_CHARS: usize = 60;

/// The features of one game.
pub(crate) trait FeatureSet {
    /// A number for each feature: an option's values, or weights.
    type Values: AsRef<[f64]> + AsMut<[f64]> + Copy + Default + fmt::Debug + PartialEq;
    const FORMAT: &'static str;
    /// How many features, from the first, each version of the format has. A rule is written in the
    /// first version that holds it.
    const VERSIONS: &'static [usize];

    /// Their keys in a rule file.
    fn names() -> Vec<&'static str>;
}

impl FeatureSet for Feature {
    type Values = Features;
    const FORMAT: &'static str = CLASSIC_FORMAT;
    const VERSIONS: &'static [usize] = &[Self::IN_VERSION_1, Self::COUNT];

    fn names() -> Vec<&'static str> {
        Self::ALL.map(Self::name).into()
    }
}

/// Weights for the features of an option.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fitted<F: FeatureSet> {
    name: Option<String>,
    weights: F::Values,
}

/// A fitted branching rule.
pub(crate) type FittedRule = Fitted<Feature>;

impl<F: FeatureSet> Fitted<F> {
    /// The longest file that a caller need read.
    pub(crate) const MAX_BYTES: usize = 1 << 20;

    /// A rule without a name. A weight that no file could hold is brought into range.
    pub(crate) fn new(mut weights: F::Values) -> Self {
        for weight in weights.as_mut() {
            *weight = match weight.is_nan() {
                true => 0.0,
                false => weight.clamp(-MAX_WEIGHT, MAX_WEIGHT),
            };
        }
        Self {
            name: None,
            weights,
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

    pub(crate) fn weights(&self) -> &F::Values {
        &self.weights
    }

    /// The score of an option with these features.
    pub(crate) fn score(&self, features: &F::Values) -> f64 {
        let terms = self.weights.as_ref().iter().zip(features.as_ref());
        terms.map(|(w, x)| w * x).sum()
    }

    /// Reads a rule file. A feature that it leaves out weighs 0.
    pub(crate) fn parse(text: &str) -> Result<Self, ParseError> {
        let text = without_mark(text);
        if !text.trim_start().starts_with('{') {
            let expected =
                "expected a rule file: a JSON object with a `format`, a `version` and `weights`";
            return Err(ParseError::new(1, 1, expected));
        }
        // The header goes first: under another version, the rest may mean something else.
        let header: Header<F> = serde_json::from_str(text).map_err(in_plain_words)?;
        if (F::FORMAT, header.version) != TAKES_ANY_FIELD {
            serde_json::from_str::<KnownFields>(text)?;
        }
        let body: Body<F> = serde_json::from_str(text)?;
        Ok(Self::new(body.weights.0).with_name(&body.name.unwrap_or_default()))
    }

    /// Whether a text claims to be a file of this game's, right or wrong.
    pub(crate) fn is_format_of(text: &str) -> bool {
        let file = serde_json::from_str::<serde_json::Value>(without_mark(text));
        file.map_or_else(|_| text.contains(F::FORMAT), |it| it["format"] == F::FORMAT)
    }

    /// The text of its file, which reads back as the same rule.
    pub(crate) fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct File<'a> {
            format: &'a str,
            version: usize,
            #[serde(skip_serializing_if = "Option::is_none")]
            name: Option<&'a str>,
            weights: Listed<'a>,
        }

        let weights = self.weights.as_ref();
        let is_too_few = |&&count: &&usize| weights[count..].iter().any(|&it| it != 0.0);
        let earlier = F::VERSIONS.iter().take_while(is_too_few).count();
        let file = File {
            format: F::FORMAT,
            version: earlier + 1,
            name: self.name(),
            weights: Listed(F::names(), &weights[..F::VERSIONS[earlier]]),
        };
        serde_json::to_string_pretty(&file).expect("strings and finite numbers") + "\n"
    }
}

fn in_plain_words(error: serde_json::Error) -> ParseError {
    let is_cut_short = error.is_eof();
    let mut error = ParseError::from(error);
    if is_cut_short {
        error.message = "the rule is cut short: its text ends before its last `}`".into();
    } else if error.message == "missing field `format`" {
        error.message = "this is no rule file, since it has no `format`".into();
    }
    error
}

fn without_mark(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

#[derive(Deserialize)]
#[serde(bound = "")]
struct Header<F: FeatureSet> {
    #[serde(rename = "format", deserialize_with = "known_format::<F, _>")]
    _format: (),
    #[serde(deserialize_with = "known_version::<F, _>")]
    version: usize,
    #[serde(skip)]
    _game: std::marker::PhantomData<F>,
}

#[derive(Deserialize)]
#[serde(bound = "")]
struct Body<F: FeatureSet> {
    name: Option<String>,
    weights: Weights<F>,
}

/// An object that has no field but a rule file's.
struct KnownFields;

impl<'de> Deserialize<'de> for KnownFields {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Self)
    }
}

impl<'de> Visitor<'de> for KnownFields {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a rule file")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self, M::Error> {
        while let Some(name) = map.next_key::<String>()? {
            if !["format", "version", "name", "weights", "notes"].contains(&name.as_str()) {
                return Err(M::Error::custom(format!(
                    "a rule has no field {}: a feature goes in `weights`, and a remark in `notes`",
                    excerpt(&name)
                )));
            }
            map.next_value::<IgnoredAny>()?;
        }
        Ok(self)
    }
}

fn known_format<'de, F: FeatureSet, D: Deserializer<'de>>(input: D) -> Result<(), D::Error> {
    let why = match String::deserialize(input)?.as_str() {
        found if found == F::FORMAT => return Ok(()),
        CLASSIC_FORMAT => format!("this rule {IS_CLASSIC}"),
        ONE_TOKEN_FORMAT => format!("this rule {IS_ONE_TOKEN}"),
        other => format!(
            "expected the format `{CLASSIC_FORMAT}` or `{ONE_TOKEN_FORMAT}`, found {}",
            excerpt(other)
        ),
    };
    Err(D::Error::custom(why))
}

fn known_version<'de, F: FeatureSet, D: Deserializer<'de>>(input: D) -> Result<usize, D::Error> {
    let (latest, version) = (F::VERSIONS.len(), serde_json::Value::deserialize(input)?);
    let known = (1..=latest).find(|&known| version.as_f64() == Some(known as f64));
    known.ok_or_else(|| {
        D::Error::custom(format!(
            "this tokensat reads rule files up to version {latest}, and this one has version {}",
            excerpt(&version.to_string())
        ))
    })
}

/// Names and their weights, as a JSON object.
struct Listed<'a>(Vec<&'static str>, &'a [f64]);

impl Serialize for Listed<'_> {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_map(self.0.iter().zip(self.1))
    }
}

/// Weights that are read from such an object.
struct Weights<F: FeatureSet>(F::Values);

impl<'de, F: FeatureSet> Deserialize<'de> for Weights<F> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let mut weights = F::Values::default();
        input.deserialize_map(WeightsVisitor(F::names(), weights.as_mut()))?;
        Ok(Self(weights))
    }
}

struct WeightsVisitor<'a>(Vec<&'static str>, &'a mut [f64]);

impl<'de> Visitor<'de> for WeightsVisitor<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object that gives features their weights")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        let Self(names, weights) = self;
        let mut seen = vec![false; names.len()];
        while let Some(name) = map.next_key::<String>()? {
            let Some(index) = names.iter().position(|known| *known == name) else {
                return Err(M::Error::custom(format!(
                    "there is no feature {}: expected one of {}",
                    excerpt(&name),
                    names.join(", ")
                )));
            };
            if std::mem::replace(&mut seen[index], true) {
                return Err(M::Error::custom(format!("`{name}` has two weights")));
            }
            let weight = map.next_value::<serde_json::Value>()?.as_f64();
            let Some(weight) = weight.filter(|weight| weight.abs() <= MAX_WEIGHT) else {
                return Err(M::Error::custom(format!(
                    "expected a number from -{MAX_WEIGHT:e} to {MAX_WEIGHT:e} as the weight of `{name}`"
                )));
            };
            weights[index] = weight;
        }
        Ok(())
    }
}
