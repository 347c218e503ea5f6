//! Links that give everyone the same boards in the same order: `BASE#/lab/study/PAYLOAD`.
//!
//! The payload is packed like that of a link to a game. docs/reference/formats.md describes it.

use serde::{Deserialize, Serialize};

use crate::text::envelope::{self, LinkError};
use crate::text::printable;
use crate::tokens::{Board, BoardData, Rules};

const ROUTE: &str = "#/lab/study/";

pub(crate) const MAX_BOARDS: usize = 200;
const MAX_NAME_CHARS: usize = 60;
/// Even if it does not compress, its link fits a request to the engine and a browser's address.
const MAX_JSON_BYTES: usize = 1 << 20;

/// Between 1 and [`MAX_BOARDS`] boards under a name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Study {
    name: String,
    pub(crate) rules: Rules,
    pub(crate) aids: Vec<Offer>,
    boards: Vec<Board>,
}

/// Help that the players of a study may ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "StudyAid"))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Offer {
    Hints,
    ForcedMoves,
    Light,
}

#[derive(Serialize, Deserialize)]
struct Content {
    name: String,
    rules: Rules,
    #[serde(default)]
    aids: Vec<Offer>,
    boards: Vec<BoardData>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum StudyError {
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error("a study's name is one line of 1 to {MAX_NAME_CHARS} characters")]
    BadName,
    #[error("a study has from 1 to {MAX_BOARDS} boards, not {0}")]
    BadCount(usize),
    #[error("the boards of a study are limited to {} MiB in all", MAX_JSON_BYTES >> 20)]
    TooLarge,
}

impl Study {
    pub(crate) fn new(
        name: &str,
        rules: Rules,
        aids: Vec<Offer>,
        boards: Vec<Board>,
    ) -> Result<Self, StudyError> {
        Self::check(name, boards.len())?;
        let name = name.trim().into();
        Ok(Self {
            name,
            rules,
            aids,
            boards,
        })
    }

    /// Refuses a study before its boards are made.
    pub(crate) fn check(name: &str, boards: usize) -> Result<(), StudyError> {
        let name = name.trim();
        if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || printable(name) != name {
            Err(StudyError::BadName)
        } else if !(1..=MAX_BOARDS).contains(&boards) {
            Err(StudyError::BadCount(boards))
        } else {
            Ok(())
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn boards(&self) -> &[Board] {
        &self.boards
    }

    pub(crate) fn payload(&self) -> Result<String, StudyError> {
        let content = Content {
            name: self.name.clone(),
            rules: self.rules,
            aids: self.aids.clone(),
            boards: self.boards.iter().map(BoardData::from).collect(),
        };
        let json = serde_json::to_vec(&content).expect("a study is plain data");
        if json.len() > MAX_JSON_BYTES {
            return Err(StudyError::TooLarge);
        }
        Ok(envelope::pack(&json))
    }

    /// The link that opens it in the page at `base`.
    pub(crate) fn url(&self, base: &str) -> Result<String, StudyError> {
        Ok(envelope::url(base, ROUTE, &self.payload()?))
    }

    /// Whether a text is a study link, rather than a formula or the name of a file.
    pub(crate) fn is_url(text: &str) -> bool {
        envelope::is_url(text, ROUTE)
    }

    /// The study in a payload or in a whole link.
    pub(crate) fn open(link: &str) -> Result<Self, StudyError> {
        let json = envelope::unpack(link, MAX_JSON_BYTES)?;
        let invalid = |why: String| LinkError::Invalid { what: "study", why };
        let content: Content =
            serde_json::from_slice(&json).map_err(|error| invalid(error.to_string()))?;
        Self::check(&content.name, content.boards.len())?;
        let boards = (1..).zip(&content.boards).map(|(number, data)| {
            data.to_board()
                .map_err(|error| invalid(format!("board {number}: {error}")))
        });
        let boards = boards.collect::<Result<_, _>>()?;
        Self::new(&content.name, content.rules, content.aids, boards)
    }
}
