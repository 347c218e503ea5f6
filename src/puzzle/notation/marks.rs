//! The ways in which the cells of an answer can say what they hold.

use rustc_hash::FxHashMap;

use super::fields::{self, narrow};
use crate::puzzle::{Answer, Cell, Clue, Clues, Values};
use crate::text::excerpt;

/// What marks a shaded cell, in a grid or in a mask.
const MARKS: [&str; 12] = [
    "*", "#", "x", "X", "@", "■", "█", "⬛", "●", "★", "⭐", "💡",
];
const UNMARKED: [&str; 12] = ["-", "O", "o", ".", "", "0", "_", "·", "□", "⬜", "○", "+"];
/// What else marks a cell that has no clue, such as a lamp.
const LAMPS: [&str; 5] = ["o", "O", "L", "○", "+"];

/// The signs for shaded and for white, and how a message names them.
type Mask = (
    &'static [&'static str],
    &'static [&'static str],
    &'static str,
);
const BITS: Mask = (&["1"], &["0"], "`1` or `0`");
const STARS: Mask = (&["*", "★", "⭐"], &["x", "X"], "`*` or `x`");
const MASKS: [Mask; 4] = [
    (&MARKS, &UNMARKED, "`x` or `-`, or `X` or `O`"),
    BITS,
    (&["b", "B"], &["w", "W"], "`b` or `w`"),
    (
        &["true", "True", "TRUE"],
        &["false", "False", "FALSE"],
        "`true` or `false`",
    ),
];

/// Every sign of every mask.
pub(super) fn signs<'a>() -> impl Iterator<Item = &'a str> {
    MASKS
        .iter()
        .flat_map(|mask| mask.0.iter().chain(mask.1))
        .copied()
}

#[derive(Clone, Copy)]
enum Way {
    /// Values in the puzzle's own symbols.
    Spelled {
        first: u32,
        last: u32,
    },
    Numbered {
        first: u32,
        last: u32,
    },
    Masked(Mask),
    /// The puzzle's grid, with marks on the shaded cells.
    Marked,
    /// The same, where a cell without a clue may show a lamp or its region.
    Loose,
}

/// Tries each way to read the cells' texts. If none fits, gives the cell at which the one that got
/// furthest failed, and what it expected there.
pub(super) fn answer<'a>(
    clues: &Clues,
    values: Values,
    grid_first: bool,
    text: impl Fn(Cell) -> &'a str,
) -> Result<Answer, (Cell, String)> {
    let size = clues.size;
    let has = |signs: &[&str]| !grid_first && size.cells().any(|cell| signs.contains(&text(cell)));
    let ways = match values {
        Values::Range { first, last } => {
            vec![Way::Spelled { first, last }, Way::Numbered { first, last }]
        }
        Values::Shading => {
            let early = [BITS, STARS].into_iter().filter(|mask| has(mask.0));
            let ways = early
                .map(Way::Masked)
                .chain([Way::Marked])
                .chain(MASKS.map(Way::Masked));
            ways.chain((has(&MARKS) || has(&LAMPS)).then_some(Way::Loose))
                .collect()
        }
    };
    let mut furthest = (
        Cell::new(0, 0),
        *ways
            .iter()
            .find(|way| !matches!(way, Way::Masked(_)))
            .expect("one way is no mask"),
    );
    for way in ways {
        let read = size
            .cells()
            .map(|cell| way.value(clues, cell, text(cell)).ok_or(cell));
        match read.collect::<Result<Vec<_>, _>>() {
            Ok(read) if matches!(way, Way::Loose) && !shows_regions(clues, &read, &text) => {}
            Ok(read) if values == Values::Shading => {
                return with_one_mark(Answer::new(size, read), text);
            }
            Ok(values) => return Ok(Answer::new(size, values)),
            Err(wrong) if wrong > furthest.0 => furthest = (wrong, way),
            Err(_) => {}
        }
    }
    Err((furthest.0, furthest.1.expected(clues, furthest.0)))
}

/// Whether the white cells of each region have one label. Other letters mean something, as the
/// names of shapes do.
fn shows_regions<'a>(clues: &Clues, values: &[u32], text: impl Fn(Cell) -> &'a str) -> bool {
    let mut labels = FxHashMap::default();
    clues.size.cells().all(|cell| {
        let is_label = values[clues.size.index(cell)] == 0 && clues.clue(cell).is_none();
        let region = clues.region(cell).filter(|&it| is_label && it > 0);
        region.is_none_or(|it| *labels.entry(it).or_insert(text(cell)) == text(cell))
    })
}

/// Of two marks in one answer, one is likely to mean an empty cell, as `x` does beside `●`.
fn with_one_mark<'a>(
    answer: Answer,
    text: impl Fn(Cell) -> &'a str,
) -> Result<Answer, (Cell, String)> {
    let mut marked = answer.size.cells().filter(|&cell| answer.value(cell) == 1);
    let first = marked.next().map(&text).unwrap_or_default();
    match marked.find(|&cell| !text(cell).eq_ignore_ascii_case(first)) {
        Some(cell) => Err((
            cell,
            format!(
                "{} as the only mark, or `.` for an empty {cell}",
                excerpt(first)
            ),
        )),
        None => Ok(answer),
    }
}

impl Way {
    fn value(self, clues: &Clues, cell: Cell, text: &str) -> Option<u32> {
        let (clue, alphabet) = (clues.clue(cell), &clues.alphabet);
        let within =
            |first, last, value: Option<u32>| value.filter(|it| (first..=last).contains(it));
        match self {
            Self::Spelled { first, last } => {
                let in_digits = fields::number(text).filter(|_| alphabet.first > first);
                within(first, last, alphabet.number(text).or(in_digits))
            }
            Self::Numbered { first, last } => within(first, last, number(text)),
            Self::Masked((shaded, _, _)) if shaded.contains(&text) => Some(1),
            Self::Masked((_, white, _)) => white.contains(&text).then_some(0),
            _ if agrees(clue, text) || (text == "#" && clues.region(cell) == Some(0)) => Some(0),
            _ if MARKS.contains(&text) => Some(1),
            Self::Loose if clue.is_none() && clues.regions.is_some() => number(text).map(|_| 0),
            Self::Loose if clue.is_none() => LAMPS.contains(&text).then_some(1),
            _ => None,
        }
    }

    fn expected(self, clues: &Clues, cell: Cell) -> String {
        match self {
            Self::Spelled { first, last } | Self::Numbered { first, last } => {
                let [first, last] = [first, last].map(|value| clues.alphabet.spell(value));
                format!("a value from {first} to {last} in {cell}")
            }
            Self::Masked((_, _, signs)) => format!("{signs}, as in the mask so far"),
            Self::Marked | Self::Loose => {
                let clue = excerpt(&clues.spelled(cell).unwrap_or(".".into()));
                format!("`*` or {clue}, which the puzzle has in {cell}")
            }
        }
    }
}

/// Whether a text is what the puzzle has in a cell. A blank may have been written as 0.
fn agrees(clue: Option<&Clue>, text: &str) -> bool {
    match clue {
        Some(Clue::Number(own)) => number(text) == Some(*own),
        Some(Clue::Word(own)) => {
            own.eq_ignore_ascii_case(text) || (&**own == "x" && matches!(text, "#" | "■" | "█"))
        }
        None | Some(Clue::List(_)) => {
            matches!(text, "" | "." | "．" | "-" | "_" | "·") || number(text) == Some(0)
        }
    }
}

/// A number in digits, or a letter as a digit of base 36.
fn number(text: &str) -> Option<u32> {
    let mut chars = text.chars();
    match (chars.next(), chars.next()) {
        (Some(only), None) => narrow(only).to_digit(36),
        _ => fields::number(text),
    }
}
