//! Every kind of puzzle, from its name or the text of its rules. Only this module knows that Hitori
//! has an implementation of its own.

use std::ops::Deref;

use crate::hitori::Hitori;
use crate::logic::Limits;
use crate::puzzle::audit::Auditable;
use crate::puzzle::rules::{Rules, Shipped};
use crate::puzzle::{Kind, PuzzleError, PuzzleResult, Rulebook, Size};
use crate::text::excerpt;

pub(super) const HITORI: &str = "hitori";

/// A kind, ready for use. It is no `Box<dyn Auditable>`, whose table of methods would link the
/// audits into every part of the static site's engine.
pub(crate) enum AnyKind {
    Hitori,
    Rules(Box<Rules>),
}

impl AnyKind {
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        Shipped::all().map(|kind| kind.name).chain([HITORI])
    }

    pub(crate) fn named(name: &str, params: &[(String, i64)]) -> PuzzleResult<Self> {
        let refusal = match Rules::shipped(name, params) {
            Some(rules) => return Ok(Self::Rules(Box::new(rules?))),
            None if name != HITORI => format!("there is no kind {}", excerpt(name)),
            None if params.is_empty() => return Ok(Self::Hitori),
            None => "Hitori has no `param`".to_owned(),
        };
        Err(PuzzleError::Refused(refusal))
    }

    pub(crate) fn from_rules(text: &str, params: &[(String, i64)]) -> PuzzleResult<Self> {
        Ok(Self::Rules(Box::new(Rules::parse(text, params)?)))
    }

    /// With other limits on the size of the ground rules than [`Limits::FULL`].
    pub(crate) fn within(self, limits: Limits) -> Self {
        match self {
            Self::Hitori => Self::Hitori,
            Self::Rules(rules) => Self::Rules(Box::new(rules.within(limits))),
        }
    }

    /// Unlike the whole [`Kind`], this links no reader, search or generator.
    pub(crate) fn rulebook(&self) -> &dyn Rulebook {
        match self {
            Self::Hitori => &Hitori,
            Self::Rules(rules) => &**rules,
        }
    }

    pub(crate) fn auditable(self) -> Box<dyn Auditable> {
        match self {
            Self::Hitori => Box::new(Hitori),
            Self::Rules(rules) => rules,
        }
    }
}

impl Deref for AnyKind {
    type Target = dyn Kind;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Hitori => &Hitori,
            Self::Rules(rules) => &**rules,
        }
    }
}

/// A kind that the page lists.
pub(crate) struct Featured {
    pub(crate) name: &'static str,
    pub(crate) title: String,
    /// Its rule in a line.
    pub(crate) gist: &'static str,
    /// Its rules file, unless its rules are built in.
    pub(crate) rules: Option<&'static str>,
    pub(crate) sizes: Vec<Size>,
}

pub(crate) fn featured() -> impl Iterator<Item = Featured> {
    let hitori = Featured {
        name: HITORI,
        title: Hitori.title().into(),
        gist: "Shade cells until no number repeats in a row or column.",
        rules: None,
        sizes: [5, 6, 8, 10, 12, 15].map(Size::square).into(),
    };
    let shipped = Shipped::all().map(|kind| Featured {
        name: kind.name,
        title: kind.title(),
        gist: kind.gist,
        rules: Some(kind.text),
        sizes: kind.sides.iter().map(|&it| Size::square(it)).collect(),
    });
    [hitori].into_iter().chain(shipped)
}
