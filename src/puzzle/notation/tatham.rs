//! Game IDs of Simon Tatham's collection: Solo, Unruly and Light Up.
//!
//! An ID is `PARAMETERS:DESCRIPTION` and does not name its game, so the rules decide which it is.

use super::fields::{found, is_digits};
use super::{Flaw, Found, Legend, Notation, read_side};

use crate::puzzle::{Clue, Clues, MAX_SIDE, Size};
use crate::text::envelope;

/// What comes before an ID in a link to a game on the web.
const PAGE: &str = ".html#";
const GAMES: [&str; 4] = ["singles", "solo", "unruly", "lightup"];

pub(crate) struct Id<'a> {
    /// The numbers that open its parameters: `6x5`, or `9` for both.
    pub(crate) size: Size,
    /// The rest of its parameters, such as the difficulty.
    pub(crate) flags: &'a str,
    pub(crate) description: &'a str,
    /// Where the description starts, in bytes.
    pub(crate) offset: usize,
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

/// Whether a text is meant as a game ID, well formed or not.
pub(crate) fn recognizes(text: &str) -> bool {
    let text = envelope::unwrapped(text);
    let is_page = text
        .split_once(PAGE)
        .is_some_and(|(page, _)| GAMES.iter().any(|it| page.ends_with(it)));
    let is_id = text.split_once([':', '#']).is_some_and(|(parameters, _)| {
        is_digits(sides(parameters).0)
            && parameters.contains(['x', 'j'])
            && parameters.bytes().all(|it| it.is_ascii_alphanumeric())
    });
    (is_page || is_id) && !text.contains(char::is_whitespace)
}

impl<'a> Id<'a> {
    /// `example` shows in a message what was expected.
    pub(crate) fn read(text: &'a str, example: &str) -> Result<Self, Flaw> {
        let start = text.find(PAGE).map_or(0, |at| at + PAGE.len());
        let id = text[start..].trim_end_matches('.');
        let Some((parameters, description)) = id.split_once(':').or_else(|| id.split_once("%3A"))
        else {
            return Err((
                start,
                if id.contains('#') || id.contains("%23") {
                    "this is a random seed, which only the game can expand: copy the game ID, which has a `:`".into()
                } else {
                    format!("expected {example}, found {}", found(id))
                },
            ));
        };
        let (width, height, flags) = sides(parameters);
        let size = Size {
            width: read_side(width, "the width").map_err(|message| (start, message))?,
            height: read_side(height, "the height")
                .map_err(|message| (start + width.len() + 1, message))?,
        };
        let offset = start + id.len() - description.len();
        Ok(Self {
            size,
            flags,
            description,
            offset,
        })
    }

    /// The cells of a description. `step` takes the start of what is left, adds the cells that it
    /// stands for, and says how many bytes it used. `spare` cells follow the last.
    pub(crate) fn cells(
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
fn blanks(letter: u8, cells: &mut Vec<Option<Clue>>) -> Option<usize> {
    let count = letter
        .is_ascii_lowercase()
        .then(|| usize::from(letter - b'a') + 1)?;
    cells.resize(cells.len() + count, None);
    Some(1)
}

pub(super) fn read(text: &str, legend: &Legend) -> Result<Found, Flaw> {
    let id = Id::read(text, "a game ID such as 2x2:a3_4b1e2_3a1a")?;
    let mut notes = Vec::new();
    let clues = match legend.first_value {
        Some(1..) => solo(id, legend, &mut notes)?,
        _ if legend.regions => {
            return Err((
                0,
                "expected a grid with regions, which a game ID does not have".into(),
            ));
        }
        Some(0) => unruly(&id, &mut notes)?,
        None if legend.words.is_empty() => {
            unruly(&id, &mut notes).or_else(|flaw| light_up(&id).or(Err(flaw)))?
        }
        None => light_up(&id)?,
    };
    Ok(Found {
        notes,
        ..Found::new(clues, Notation::Singles)
    })
}

/// Numbers, with `_` between two of them, and letters for blanks. `2x3` has boxes of 2 rows and 3
/// columns. A jigsaw's description goes on with its regions.
fn solo(id: Id, legend: &Legend, notes: &mut Vec<String>) -> Result<Clues, Flaw> {
    let is_jigsaw = id.flags.contains('j');
    let boxes = Size {
        width: id.size.height,
        height: id.size.width,
    };
    let side = if is_jigsaw && boxes.width == boxes.height {
        boxes.width
    } else {
        boxes.area()
    };
    if id.flags.contains('k') || side > MAX_SIDE || (is_jigsaw && !legend.regions) {
        let message = match side {
            0..=MAX_SIDE if id.flags.contains('k') => {
                "a killer Sudoku has cages with sums, which rules cannot read".into()
            }
            0..=MAX_SIDE => "this is a jigsaw Sudoku: it needs rules that use `region`".into(),
            _ => super::too_large(),
        };
        return Err((0, message));
    }
    if id.flags.contains('x') {
        notes.push(
            "the game ID also wants every digit on each diagonal: the rules must say so".into(),
        );
    }
    let size = Size {
        width: side,
        height: side,
    };
    let (description, walls) = id
        .description
        .split_once(',')
        .filter(|_| is_jigsaw)
        .unwrap_or((id.description, ""));
    let clues =
        Id { description, ..id }.cells(size, 0, "a number, `_` or a letter", |rest, cells| {
            match rest.bytes().take_while(u8::is_ascii_digit).count() {
                0 if rest.starts_with('_') => Some(1),
                0 => blanks(rest.as_bytes()[0], cells),
                digits => {
                    cells.push(Some(Clue::Number(rest[..digits].parse().ok()?)));
                    Some(digits)
                }
            }
        })?;
    if is_jigsaw {
        let regions = jigsaw(walls, side).ok_or((
            id.offset + description.len(),
            "expected the regions of a jigsaw".into(),
        ))?;
        return Ok(clues.with_regions(regions));
    }
    let labels = clues
        .size
        .cells()
        .map(|cell| (cell.row / boxes.height, cell.col / boxes.width));
    let clues = Clues {
        boxes: Some(boxes),
        ..clues
    };
    Ok(if legend.regions {
        clues.with_regions(labels)
    } else {
        clues
    })
}

/// A label for each cell. Each character counts the open sides before the next wall: first those
/// within rows, and then those within columns.
fn jigsaw(walls: &str, side: usize) -> Option<Vec<usize>> {
    let mut labels: Vec<_> = (0..side * side).collect();
    let root = |labels: &[usize], mut at: usize| {
        while labels[at] != at {
            at = labels[at];
        }
        at
    };
    let (gaps, mut at) = (side.checked_sub(1)?, 0);
    for c in walls.bytes() {
        let open = if c == b'_' {
            0
        } else {
            c.is_ascii_lowercase()
                .then(|| usize::from(c - b'a' + 1).min(25))?
        };
        for gap in at..at + open {
            let (line, along) = (
                gap.checked_div(gaps).filter(|&it| it < 2 * side)?,
                gap % gaps,
            );
            let (cell, step) = if line < side {
                (line * side + along, 1)
            } else {
                (along * side + line - side, side)
            };
            let (one, other) = (root(&labels, cell), root(&labels, cell + step));
            labels[one.max(other)] = one.min(other);
        }
        at += open + usize::from(c != b'z');
    }
    (at == 2 * side * gaps + 1).then(|| (0..labels.len()).map(|at| root(&labels, at)).collect())
}

/// A letter counts the blanks before a 0, or before a 1 if it is a capital. `z` is 25 blanks.
fn unruly(id: &Id, notes: &mut Vec<String>) -> Result<Clues, Flaw> {
    id.cells(id.size, 1, "a letter", |rest, cells| {
        let letter = rest.as_bytes()[0];
        blanks(letter.to_ascii_lowercase(), cells)?;
        cells.pop();
        if !letter.eq_ignore_ascii_case(&b'z') {
            cells.push(Some(Clue::Number(letter.is_ascii_uppercase().into())));
        }
        Some(1)
    })
    .inspect(|_| {
        if !id.flags.contains('u') {
            notes.push(
                "without `u` in the game ID, Unruly lets two rows or columns be equal".into(),
            );
        }
    })
}

/// `B` is a wall, a digit is a wall with that number, and letters are blanks.
fn light_up(id: &Id) -> Result<Clues, Flaw> {
    id.cells(
        id.size,
        0,
        "a digit up to 4, `B` or a small letter",
        |rest, cells| {
            match rest.as_bytes()[0] {
                digit @ b'0'..=b'4' => cells.push(Some(Clue::Number((digit - b'0').into()))),
                b'B' => cells.push(Some(Clue::Word("x".into()))),
                letter => return blanks(letter, cells),
            }
            Some(1)
        },
    )
}
