//! Links to a game in the page. The payload is the game's JSON, packed, or for a Hitori in digits the
//! shorter form of `hitori::link`.

use super::catalog::HITORI;
use super::stored::{KindSpec, PuzzleBoard, PuzzleGame};
use crate::hitori::link as short_link;
use crate::logic::Limits;
use crate::logic::stored::Language;
use crate::puzzle::notation::{Notation, ReadOptions, is_page_link};
use crate::puzzle::{BOX_ROWS, Found, Kind, MAX_SIDE, PuzzleError, PuzzleResult, Size};
use crate::text::envelope::{self, LinkError};

/// The page could not send a larger game to the engine.
const MAX_UNPACKED_BYTES: usize = 2 << 20;

pub(crate) fn payload(game: &PuzzleGame) -> PuzzleResult<String> {
    let clues = game.clues()?;
    if clues.alphabet.is_digits() && game.board.kind == KindSpec::named(HITORI) {
        return Ok(short_link::write(&clues, &game.values));
    }
    let marked = Language::mark(game, &game.board.kind.rules);
    Ok(envelope::pack(
        &serde_json::to_vec(&marked).expect("plain data"),
    ))
}

/// The game in a whole link or its payload, if `admit` lets its size through.
pub(crate) fn open(
    link: &str,
    admit: fn(&KindSpec, Size) -> PuzzleResult<()>,
) -> PuzzleResult<PuzzleGame> {
    // Base64 has no full stop.
    if envelope::unseal(link)?.contains('.') {
        let kind = KindSpec::named(HITORI);
        let found = short_link::read(link, |size| admit(&kind, size))?;
        return Ok(PuzzleGame::new(
            PuzzleBoard::new(kind, &found.clues),
            found.marks,
        ));
    }
    let json = envelope::unpack(link, MAX_UNPACKED_BYTES)?;
    let invalid = |why| LinkError::Invalid {
        what: "puzzle",
        why,
    };
    let mut game: PuzzleGame =
        serde_json::from_slice(&json).map_err(|it| invalid(it.to_string()))?;
    Language::carry_over(&json, &mut game.board.kind.rules).map_err(invalid)?;
    admit(&game.board.kind, game.board.size())?;
    game.clues()?;
    Ok(game)
}

/// Every puzzle in a text of any notation, or the one in a link to the page. There is at least one entry.
pub(crate) fn read(kind: &dyn Kind, text: &str, options: ReadOptions) -> Vec<PuzzleResult<Found>> {
    let puzzles = kind.read(text, options);
    if matches!(puzzles[..], [Err(_)]) && is_page_link(text) {
        return vec![adopt(kind, text)];
    }
    let placed = |puzzle: Result<_, _>| puzzle.map_err(PuzzleError::InText);
    puzzles.into_iter().map(placed).collect()
}

/// A link's puzzle for a caller who has chosen a kind. It keeps the rules that it was made under,
/// or is refused.
fn adopt(kind: &dyn Kind, link: &str) -> PuzzleResult<Found> {
    let game = open(link, |_, size| match size.is_allowed() {
        true => Ok(()),
        false => Err(PuzzleError::Refused(format!(
            "this link holds a puzzle of {size}, and each side must be from 1 to {MAX_SIDE}"
        ))),
    })?;
    // The place of an error would be one in the link's rules, which the caller has not seen.
    let theirs = game
        .board
        .kind
        .load(Limits::INTERACTIVE)
        .map_err(|error| match error {
            PuzzleError::InRules(error) => PuzzleError::Refused(error.message),
            other => other,
        })?;
    let mut clues = game.clues()?;
    for (name, value) in theirs.params() {
        clues.variant.state(&name, value);
    }
    // A value that was chosen for the link's boxes comes before their stored shape.
    clues
        .boxes
        .take_if(|_| clues.variant.value(BOX_ROWS).is_some());
    kind.adopt(&*theirs, &mut clues)
        .map_err(PuzzleError::Refused)?;
    let note = clues.variant.rules.is_some().then(|| {
        let params = theirs.params().into_iter();
        let params: String = params
            .map(|(name, value)| format!(", {name}={value}"))
            .collect();
        format!("the link's own rules hold ({}{params})", theirs.title())
    });
    Ok(Found {
        notes: Vec::from_iter(note),
        ..Found::new(clues, Notation::Grid)
    })
}
