//! What the IDs of all games share: the size, the flags, and a description of the cells.

use crate::puzzle::notation::fields::found;
use crate::puzzle::notation::reading::{Flaw, Found, Notation, has_name, read_side};
use crate::puzzle::{Cell, Clue, Clues, Size};
use crate::text::envelope;

/// What comes before an ID in a link to a game on the web.
const PAGE: &str = ".html#";

#[derive(Debug)]
pub(crate) struct Game {
    /// As in a saved game.
    pub(super) name: &'static str,
    /// As in the address of its page.
    pub(super) page: &'static str,
    /// All that may follow the size in its parameters. Digits may follow each. A flag that is not
    /// here could change the rules, so it is refused.
    pub(super) flags: &'static [&'static str],
    /// The puzzle, with the rules that its flags state.
    pub(super) read: fn(&Id) -> Result<Clues, Flaw>,
    /// The mark that a part of a move leaves in a cell, for a game whose moves are kept.
    pub(super) change: Option<fn(&str) -> Option<Change>>,
}

pub(super) type Change = (Cell, Option<u32>);

#[derive(Clone, Copy)]
pub(super) struct Id<'a> {
    /// The numbers that open its parameters: `6x5`, or `9` for both.
    pub(super) size: Size,
    /// Whether two numbers were written.
    pub(super) has_two_sides: bool,
    /// Each with the digits that follow it.
    flags: &'a [(&'static str, &'a str)],
    pub(super) description: &'a str,
    /// Where the description starts, in bytes.
    pub(super) offset: usize,
}

/// The two sides that open parameters, and the rest.
fn sides(parameters: &str) -> (&str, &str, &str) {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let (width, rest) = parameters.split_at(digits(parameters));
    match rest.strip_prefix('x').filter(|rest| digits(rest) > 0) {
        Some(rest) => (width, &rest[..digits(rest)], &rest[digits(rest)..]),
        None => (width, width, rest),
    }
}

/// The name of the game in a link to its page, and where the ID starts.
fn page_of(text: &str) -> Option<(&str, usize)> {
    let at = text.find(PAGE)?;
    Some((text[..at].rsplit('/').next()?, at + PAGE.len()))
}

/// Whether a text is meant as a game ID, well formed or not.
pub(crate) fn recognizes(text: &str) -> bool {
    let text = envelope::unwrapped(text);
    let start = page_of(text).map_or(0, |page| page.1);
    let end = text[start..].find([':', '#', '%']);
    let is_id = end
        .map(|end| &text[start..start + end])
        .is_some_and(|parameters| {
            let side = sides(parameters).0;
            // Towers has one side and no flag, and at least four clues.
            let is_towers = text.matches('/').count() > 2
                && text[parameters.len()..].starts_with(':')
                && text.matches(':').count() == 1;
            // A Sudoku on one line starts with more digits than any side has.
            (1..=20).contains(&side.len())
                && (start > 0 || is_towers || parameters.contains(['x', 'j']))
                && parameters.len() <= 40
                && parameters.bytes().all(|it| it.is_ascii_alphanumeric())
        });
    is_id && !text.contains(char::is_whitespace)
}

/// The puzzle of the first game that the rules read and that can have this ID.
pub(crate) fn read(text: &str, games: &[&'static Game]) -> Result<Found, Flaw> {
    if let Some((name, start)) = page_of(text) {
        let game = game_named(name, games).map_err(|message| (0, message))?;
        return (game.open(&text[start..])).map_err(|(at, message)| (start + at, message));
    }
    let mut readings = games.iter().map(|game| game.open(text));
    let none = || {
        (
            0,
            "expected a grid: these rules read no game ID of Simon Tatham's".into(),
        )
    };
    (readings.next().ok_or_else(none)?).or_else(|flaw| readings.find_map(Result::ok).ok_or(flaw))
}

pub(super) fn game_named(name: &str, games: &[&'static Game]) -> Result<&'static Game, String> {
    let is_it =
        |game: &&Game| game.page == name || has_name(name, game.name) && has_name(game.name, name);
    games.iter().copied().find(is_it).ok_or_else(|| {
        let own: Vec<_> = games.iter().map(|game| game.name).collect();
        match own.is_empty() {
            true => format!(
                "this is a game of {}, which these rules do not read",
                found(name)
            ),
            false => format!(
                "expected a game of {}, found {}",
                own.join(" or "),
                found(name)
            ),
        }
    })
}

impl Game {
    pub(super) fn open(&self, text: &str) -> Result<Found, Flaw> {
        let id = text
            .trim_end_matches('.')
            .replace("%2C", ",")
            .replace("%2F", "/");
        let Some((parameters, description)) = id.split_once(':').or_else(|| id.split_once("%3A"))
        else {
            let message = if id.contains('#') || id.contains("%23") {
                "this is a random seed, which only the game can expand: copy the game ID, which has a `:`".into()
            } else {
                format!("expected a game ID of {}, found {}", self.name, found(&id))
            };
            return Err((0, message));
        };
        let (width, height, mut rest) = sides(parameters);
        let size = Size {
            width: read_side(width, "the width").map_err(|message| (0, message))?,
            height: read_side(height, "the height").map_err(|it| (width.len() + 1, it))?,
        };
        let (has_two_sides, mut flags) = (width.len() + rest.len() < parameters.len(), Vec::new());
        while !rest.is_empty() {
            let Some(&flag) = self.flags.iter().find(|&flag| rest.starts_with(flag)) else {
                let message = format!(
                    "expected a parameter of {}, found {}",
                    self.name,
                    found(rest)
                );
                return Err((parameters.len() - rest.len(), message));
            };
            let after = rest[flag.len()..].trim_start_matches(|c| matches!(c, '0'..='9' | '.'));
            flags.push((flag, &rest[flag.len()..rest.len() - after.len()]));
            rest = after;
        }
        let clues = (self.read)(&Id {
            size,
            has_two_sides,
            flags: &flags,
            description,
            offset: id.len() - description.len(),
        })?;
        Ok(Found::new(clues, Notation::Singles))
    }
}

impl Id<'_> {
    pub(super) fn has(&self, flag: &str) -> bool {
        self.value(flag).is_some()
    }

    pub(super) fn value(&self, flag: &str) -> Option<&str> {
        Some(self.flags.iter().rfind(|it| it.0 == flag)?.1)
    }

    /// With the description that follows its first part and a comma.
    pub(super) fn after(&self, part: &str) -> Self {
        let start = (part.len() + 1).min(self.description.len());
        Self {
            description: &self.description[start..],
            offset: self.offset + start,
            ..*self
        }
    }

    /// The description up to its first comma.
    pub(super) fn first_part(&self) -> Self {
        let description = self.description.split(',').next().unwrap_or_default();
        Self {
            description,
            ..*self
        }
    }

    /// Cells as numbers, with `_` between two of them, and letters for blanks.
    pub(super) fn numbers(&self, size: Size) -> Result<Clues, Flaw> {
        self.cells(
            size,
            0,
            "a number, `_` or a letter",
            |rest, cells| match rest.bytes().take_while(u8::is_ascii_digit).count() {
                0 if rest.starts_with('_') => Some(1),
                0 => blanks(rest.as_bytes()[0], cells),
                digits => {
                    cells.push(Some(Clue::Number(rest[..digits].parse().ok()?)));
                    Some(digits)
                }
            },
        )
    }

    /// The cells of a description. `step` takes the start of what is left, adds the cells that it
    /// stands for, and says how many bytes it used. `spare` cells follow the last.
    pub(super) fn cells(
        &self,
        size: Size,
        spare: usize,
        expected: &str,
        step: impl Fn(&str, &mut Vec<Option<Clue>>) -> Option<usize>,
    ) -> Result<Clues, Flaw> {
        let (mut cells, mut at) = (Vec::new(), 0);
        let count = |found: &dyn std::fmt::Display| {
            format!("expected {} cells for {size}, found {found}", size.area())
        };
        while let Some(c) = self.description[at..].chars().next() {
            let wrong = || {
                (
                    self.offset + at,
                    format!("expected {expected}, found {}", found(&c.to_string())),
                )
            };
            let length = step(&self.description[at..], &mut cells).ok_or_else(wrong)?;
            if cells.len() > size.area() + spare {
                return Err((self.offset + at, count(&"more")));
            }
            at += length;
        }
        if cells.len() < size.area() + spare {
            return Err((self.offset + at, count(&cells.len().saturating_sub(spare))));
        }
        cells.truncate(size.area());
        Ok(if cells.is_empty() {
            Clues::default()
        } else {
            Clues::new(size, cells)
        })
    }
}

/// A letter from `a` on as so many blanks.
pub(super) fn blanks(letter: u8, cells: &mut Vec<Option<Clue>>) -> Option<usize> {
    let count = letter
        .is_ascii_lowercase()
        .then(|| usize::from(letter - b'a') + 1)?;
    cells.resize(cells.len() + count, None);
    Some(1)
}
