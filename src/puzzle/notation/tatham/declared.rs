//! Loopy, Pearl, Pattern, Rectangles and Towers, as the inputs that their rules declare.

use super::id::{Game, Id, blanks};
use crate::puzzle::notation::fields::{found, is_digits};
use crate::puzzle::notation::reading::Flaw;
use crate::puzzle::{Clue, Clues};

pub(crate) const LOOPY: Game = Game {
    name: "Loopy",
    page: "loopy",
    flags: &["t", "de", "dn", "dt", "dh"],
    read: loopy,
    change: None,
};

/// With `n` the game does not see to it that there is one solution, and so does `a` in Rectangles.
pub(crate) const PEARL: Game = Game {
    name: "Pearl",
    page: "pearl",
    flags: &["de", "dt", "n"],
    read: pearl,
    change: None,
};

pub(crate) const PATTERN: Game = Game {
    name: "Pattern",
    page: "pattern",
    flags: &[],
    read: pattern,
    change: None,
};

pub(crate) const RECTANGLES: Game = Game {
    name: "Rectangles",
    page: "rect",
    flags: &["e", "a"],
    read: |id| id.numbers(id.size),
    change: None,
};

pub(crate) const TOWERS: Game = Game {
    name: "Towers",
    page: "towers",
    flags: &["de", "dh", "dx", "du"],
    read: towers,
    change: None,
};

/// Loopy's grids from `t1` on.
const GRIDS: &str = "triangular honeycomb snub-square Cairo great-hexagonal octagonal kite floret \
    dodecagonal great-dodecagonal Penrose Penrose great-great-dodecagonal kagome compass-dodecagonal";

fn loopy(id: &Id) -> Result<Clues, Flaw> {
    let expected = "expected Loopy's square grid, `t0`";
    match id.value("t") {
        Some("0") => {}
        None => return Err((0, format!("{expected}, after the size"))),
        Some(grid) => {
            let at = grid.parse::<usize>().ok().and_then(|it| it.checked_sub(1));
            let name = at.and_then(|at| GRIDS.split(' ').nth(at));
            let name = name.map_or("another".into(), |name| format!("its {name} grid"));
            return Err((
                0,
                format!("{expected}, found {name}, {}", found(&format!("t{grid}"))),
            ));
        }
    }
    id.cells(
        id.size,
        0,
        "a digit up to 4 or a small letter",
        |rest, cells| {
            match rest.as_bytes()[0] {
                digit @ b'0'..=b'4' => cells.push(Some(Clue::Number((digit - b'0').into()))),
                letter => return blanks(letter, cells),
            }
            Some(1)
        },
    )
}

fn pearl(id: &Id) -> Result<Clues, Flaw> {
    id.cells(id.size, 0, "`W`, `B` or a small letter", |rest, cells| {
        match rest.as_bytes()[0] {
            b'W' => cells.push(Some(Clue::Word("w".into()))),
            b'B' => cells.push(Some(Clue::Word("b".into()))),
            letter => return blanks(letter, cells),
        }
        Some(1)
    })
}

/// A list for each column and then for each row, with `.` between its numbers.
fn pattern(id: &Id) -> Result<Clues, Flaw> {
    if let Some(at) = id.description.find(',') {
        let message =
            "this game of Pattern has squares filled in beforehand, which the rules do not read";
        return Err((id.offset + at, message.into()));
    }
    let list = |text: &str| {
        let numbers = text.split('.').filter(|_| !matches!(text, "" | "0"));
        let numbers = numbers.map(number).collect::<Option<_>>()?;
        Some(Some(Clue::List(numbers)))
    };
    let lengths = [id.size.width, id.size.height];
    let mut clues = Clues::blank(id.size);
    clues.others = outside(
        id,
        id.description,
        &lengths,
        "numbers with `.` between them",
        list,
    )?;
    Ok(clues)
}

/// The clues above, below, left and right, and after a comma any that are in cells.
fn towers(id: &Id) -> Result<Clues, Flaw> {
    if id.has_two_sides {
        return Err((
            0,
            "expected one side, as a game of Towers has, found two".into(),
        ));
    }
    let (rim, mut clues) = match id.description.split_once(',') {
        Some((rim, _)) => (rim, id.after(rim).numbers(id.size)?),
        None => (id.description, Clues::blank(id.size)),
    };
    let clue = |text: &str| match text {
        "" => Some(None),
        _ => Some(Some(Clue::Number(number(text)?))),
    };
    clues.others = outside(id, rim, &[id.size.width; 4], "a number", clue)?;
    clues.variant.state("tallest", id.size.width as i64);
    Ok(clues)
}

fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| is_digits(text))
}

/// The inputs of so many clues each that open a description, with `/` between two clues.
fn outside(
    id: &Id,
    text: &str,
    lengths: &[usize],
    expected: &str,
    clue: fn(&str) -> Option<Option<Clue>>,
) -> Result<Vec<Vec<Option<Clue>>>, Flaw> {
    let (count, wanted) = (text.split('/').count(), lengths.iter().sum::<usize>());
    if count != wanted {
        let message = format!(
            "expected {wanted} clues for {}, with `/` between them, found {count}",
            id.size
        );
        return Err((id.offset, message));
    }
    let (mut at, mut clues) = (id.offset, Vec::new());
    for own in text.split('/') {
        clues.push(
            clue(own).ok_or_else(|| (at, format!("expected {expected}, found {}", found(own))))?,
        );
        at += own.len() + 1;
    }
    Ok(Vec::from_iter(
        lengths
            .iter()
            .map(|&length| clues.drain(..length).collect()),
    ))
}
