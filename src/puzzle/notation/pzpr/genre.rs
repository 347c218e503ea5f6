//! The genres of puzz.link that are read, each as the parts of its URL and of its file.

use super::outside::add_tallest;
use crate::puzzle::notation::fields::found;
use crate::puzzle::notation::reading::{Found, Notation, Zero, too_large};
use crate::puzzle::{Clue, Clues, MAX_SIDE, Size};

#[derive(Debug)]
pub(crate) struct Genre {
    /// As in URLs, and then its other names there and in files.
    pub(crate) names: &'static [&'static str],
    /// What follows the width and the height.
    pub(super) url: &'static [UrlPart],
    /// What follows the genre's name.
    pub(super) file: &'static [FilePart],
    /// The word that a question mark is read as. Without one it says nothing, and is a blank.
    pub(super) question: Option<&'static str>,
    /// Adds what the genre implies for a board, or refuses the board.
    pub(super) complete: fn(&mut Clues) -> Result<(), String>,
}

/// The genres that some rules read.
#[derive(Default)]
pub(crate) struct Genres {
    /// In URLs and files, which name their genre.
    pub(crate) named: Vec<&'static Genre>,
    /// In the files of PencilBox, which do not.
    pub(crate) pencilbox: Option<&'static Genre>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum UrlPart {
    /// A decimal number and a slash: the value of this `param`.
    Param(&'static str),
    /// For each cell a base-36 digit, `-` and two of them, `.` for a blank, or `%` or `@` for a
    /// question mark.
    Numbers36,
    /// For each cell a hexadecimal digit, `-` and two of them, `+` and three, or `.` for a question
    /// mark. `g` to `z` are 1 to 20 blanks.
    Numbers16,
    /// `0` to `4` is a number, `5` to `9` the same before a blank, and `a` to `e` before two.
    /// `.` is a question mark, and `g` to `z` are 1 to 20 blanks.
    Numbers4,
    /// Three cells to a base-27 digit: 1 is a white circle, and 2 a black one.
    Circles,
    /// As [`Self::Numbers16`], the cells above each column and then those left of each row, from
    /// the board outwards.
    Lists,
    /// As [`Self::Numbers16`], the cells above, below, left and right of the board. Its own cells
    /// follow, unless all are blank.
    Rim,
    /// For a black cell `.`, or a character for each of its sums; `k` to `z` are 1 to 16 white cells.
    /// Then a sum above each white cell of the first row, and left of each of the first column.
    Sums,
    /// The borders of regions, five bits to a base-32 digit: those between the cells of each row,
    /// and then from a new digit those between rows.
    Borders,
}

/// The parts that hold only a player's marks may be missing.
#[derive(Clone, Copy, Debug)]
pub(super) enum FilePart {
    /// A line with the rows and one with the columns.
    Sides,
    /// One line for both.
    Side,
    /// A line with the value of this `param`.
    Param(&'static str),
    /// A grid of numbers, with `.` for a blank and `-` for a question mark.
    Numbers,
    /// [`Self::Numbers`] and the marks of [`Self::Shading`] in one grid.
    ShadedNumbers,
    /// A grid with 1 for a white circle, and 2 for a black one.
    Circles,
    /// A grid of marks, with the numbers of the lists above it and to its left.
    Lists,
    /// A grid of the player's values and of clues such as `q3`, with a number or `.` all around it.
    Rim,
    /// A grid with `across,down` in a black cell, and one sum above it and to its left. The player's
    /// values follow.
    Sums,
    /// The number of regions, and a grid of their labels.
    Rooms,
    /// A grid of marks: `#` shaded, `+` white and `.` open.
    Shading,
    /// A grid of the player's values. An open cell may have pencil marks, as in `.[1,2,,]`.
    Values,
    /// A grid with `-` on the clues that the player has ticked off.
    Ticks,
    /// Lines of numbers, for what the player drew on the sides of cells.
    EdgeMarks,
}

/// What most genres have.
const PLAIN: Genre = Genre {
    names: &[],
    url: &[UrlPart::Numbers16],
    file: &[FilePart::Sides, FilePart::Numbers, FilePart::EdgeMarks],
    question: None,
    complete: |_| Ok(()),
};

/// A number that is not told is still a clue, which rules must declare to take.
const UNTOLD: Option<&str> = Some("?");

pub(crate) const HITORI: Genre = Genre {
    names: &["hitori"],
    url: &[UrlPart::Numbers36],
    file: &[
        FilePart::Sides,
        FilePart::Numbers,
        FilePart::Shading,
        FilePart::EdgeMarks,
    ],
    ..PLAIN
};

pub(crate) const SUDOKU: Genre = Genre {
    names: &["sudoku"],
    file: &[FilePart::Side, FilePart::Numbers, FilePart::Values],
    complete: add_boxes,
    ..PLAIN
};

pub(crate) const AKARI: Genre = Genre {
    names: &["akari", "lightup"],
    url: &[UrlPart::Numbers4],
    file: &[FilePart::Sides, FilePart::ShadedNumbers, FilePart::Ticks],
    question: Some("x"),
    ..PLAIN
};

pub(crate) const STAR_BATTLE: Genre = Genre {
    names: &["starbattle"],
    url: &[UrlPart::Param("stars"), UrlPart::Borders],
    file: &[
        FilePart::Sides,
        FilePart::Param("stars"),
        FilePart::Rooms,
        FilePart::Shading,
    ],
    ..PLAIN
};

pub(crate) const SLITHERLINK: Genre = Genre {
    names: &["slither", "slitherlink"],
    url: &[UrlPart::Numbers4],
    ..PLAIN
};

pub(crate) const MASYU: Genre = Genre {
    names: &["mashu", "masyu", "pearl"],
    url: &[UrlPart::Circles],
    file: &[FilePart::Sides, FilePart::Circles, FilePart::EdgeMarks],
    ..PLAIN
};

pub(crate) const NONOGRAM: Genre = Genre {
    names: &["nonogram"],
    url: &[UrlPart::Lists],
    file: &[FilePart::Sides, FilePart::Lists],
    question: UNTOLD,
    ..PLAIN
};

pub(crate) const KAKURO: Genre = Genre {
    names: &["kakuro"],
    url: &[UrlPart::Sums],
    file: &[FilePart::Sides, FilePart::Sums],
    complete: |it| match it.size.width.max(it.size.height) > MAX_SIDE {
        true => Err(too_large()),
        false => Ok(()),
    },
    ..PLAIN
};

pub(crate) const NURIKABE: Genre = Genre {
    names: &["nurikabe"],
    file: &[FilePart::Sides, FilePart::ShadedNumbers],
    question: UNTOLD,
    ..PLAIN
};

pub(crate) const SHIKAKU: Genre = Genre {
    names: &["shikaku"],
    question: UNTOLD,
    ..PLAIN
};

pub(crate) const SKYSCRAPERS: Genre = Genre {
    names: &["skyscrapers", "skyscraper", "building"],
    url: &[UrlPart::Rim],
    file: &[FilePart::Sides, FilePart::Rim],
    complete: add_tallest,
    ..PLAIN
};

impl Genre {
    /// What a question mark is read as. `is_blanked` is set if that is a blank.
    pub(super) fn question_mark(&self, is_blanked: &mut bool) -> Option<Clue> {
        *is_blanked |= self.question.is_none();
        self.question.map(|word| Clue::Word(word.into()))
    }
}

/// pzprjs draws square boxes, except for 2 rows of 3 in a 6×6.
fn add_boxes(clues: &mut Clues) -> Result<(), String> {
    let (size, height) = (clues.size, clues.size.width.isqrt());
    let width = if size.width == 6 { 3 } else { height };
    if size.width != size.height || width * height != size.width || height == 0 {
        return Err(format!(
            "a Sudoku of puzz.link has a side of 4, 6, 9, 16 or 25, and this one is {size}"
        ));
    }
    clues.boxes = Some(Size { width, height });
    clues.variant.state("diagonals", 0);
    clues.variant.state("jigsaw", 0);
    Ok(())
}

/// The genre of a name, if the rules read it.
pub(super) fn genre_named(name: &str, genres: &Genres) -> Result<&'static Genre, String> {
    if let Some(genre) = genres.named.iter().find(|it| it.names.contains(&name)) {
        return Ok(genre);
    }
    let own: Vec<_> = (genres.named.iter().map(|it| format!("`{}`", it.names[0]))).collect();
    Err(match own.join(" or ") {
        own if own.is_empty() => format!(
            "this puzzle is of puzz.link's kind {}, which these rules do not read",
            found(name)
        ),
        own => format!(
            "expected {own} as the kind of puzzle, found {}",
            found(name)
        ),
    })
}

/// The setter ticked "variant": the real rules are told somewhere else.
pub(super) const VARIANT: &str = "`v:` marks a variant, whose rules puzz.link does not hold: \
    to solve it under these rules all the same, remove that part";

pub(super) const QUESTION_MARKS: &str = "read question marks as blanks";

/// A puzzle whose parts are still to be read.
pub(super) fn blank(size: Size, notation: Notation) -> Found {
    let size = if size.area() == 0 {
        Size::default()
    } else {
        size
    };
    Found::new(Clues::new(size, vec![None; size.area()]), notation)
}

/// No circle for 0, a white one for 1, and a black one for 2.
pub(super) fn circle(code: u32) -> Option<Clue> {
    (code > 0).then(|| Clue::Word(if code == 1 { "w" } else { "b" }.into()))
}

/// These notations have their own sign for a blank, so `0` is a number unless the user says otherwise.
pub(super) fn unless_blank(number: u32, zero: Option<Zero>) -> Option<Clue> {
    (number != 0 || zero != Some(Zero::Blank)).then_some(Clue::Number(number))
}
