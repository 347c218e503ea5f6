//! Links to a game: `BASE#/tokens/play/PAYLOAD`.
//!
//! The payload packs the board, the rules and the moves as JSON.

use serde::{Deserialize, Serialize};

use super::{BoardData, Game, Move, Rules};
use crate::text::envelope::{self, LinkError};

const ROUTE: &str = "#/tokens/play/";
const MAX_JSON_BYTES: usize = 4 << 20;

#[derive(Serialize, Deserialize)]
struct Content {
    #[serde(flatten)]
    board: BoardData,
    rules: Rules,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    moves: Vec<String>,
}

/// The payload that holds a game's board, rules and moves.
pub(crate) fn encode(game: &Game) -> String {
    let content = Content {
        board: game.board().into(),
        rules: game.rules(),
        moves: game.moves().iter().map(Move::to_string).collect(),
    };
    envelope::pack(&serde_json::to_vec(&content).expect("a game is plain data"))
}

/// The link that opens a game in the page at `base`.
pub(crate) fn url(base: &str, game: &Game) -> String {
    envelope::url(base, ROUTE, &encode(game))
}

/// Whether a text is a link, rather than a formula or the name of a file.
pub(crate) fn is_url(text: &str) -> bool {
    envelope::is_url(text, ROUTE)
}

/// The game in a payload or in a whole link.
pub(crate) fn decode(link: &str) -> Result<Game, LinkError> {
    let json = envelope::unpack(link, MAX_JSON_BYTES)?;
    let invalid = |why: String| LinkError::Invalid { what: "game", why };
    let content: Content =
        serde_json::from_slice(&json).map_err(|error| invalid(error.to_string()))?;
    let board = content
        .board
        .to_board()
        .map_err(|error| invalid(error.to_string()))?;
    Game::after(board, content.rules, &content.moves).map_err(invalid)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::sat::testing::{any_formula, seeded};
    use crate::tokens::Board;

    proptest! {
        #![proptest_config(seeded(30))]

        #[test]
        fn a_link_loses_nothing_and_damage_is_noticed(formula in any_formula(6, 10), cut in 0..40usize) {
            let game = Game::after(Board::new(formula).unwrap(), Rules::Classic, &["s1"]).unwrap();
            let link = url("https://example.org/sat/#/old", &game);
            prop_assert!(is_url(&link) && link.starts_with("https://example.org/sat/#/tokens/play/1."));
            let opened = decode(&link).unwrap();
            prop_assert_eq!((opened.board(), opened.moves()), (game.board(), game.moves()));
            for wrapped in [format!("<{link}>"), format!("({link})."), format!("{link}."), format!("{link}?game=a/b"), format!("[my board]({link}),")] {
                prop_assert!(is_url(&wrapped) && decode(&wrapped).is_ok(), "{}", wrapped);
            }
            prop_assert_eq!(decode(&link[..link.len() - 1 - cut]).unwrap_err(), LinkError::Damaged);
        }
    }

    #[test]
    fn bad_content_is_named() {
        let error = |json: &str| {
            decode(&envelope::pack(json.as_bytes()))
                .unwrap_err()
                .to_string()
        };
        assert!(
            error(r#"{"colors":["a"],"boxes":[[2]],"rules":"classic"}"#)
                .ends_with("box 1: there is no colour 2")
        );
        assert!(
            error(r#"{"colors":["a"],"boxes":[],"rules":"classic","moves":["r1","s1"]}"#)
                .contains("move 2 (s1)")
        );
        assert_eq!(decode("2.abc").unwrap_err(), LinkError::OtherVersion(2));
    }
}
