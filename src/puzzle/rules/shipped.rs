//! The kinds that come with the program.

use super::instructions::preface;
use crate::logic::schema::{Form, Input, Places};
use crate::logic::syntax;
use crate::puzzle::notation::{Codec, has_name, pzpr, tatham};

pub(crate) struct Shipped {
    pub(crate) name: &'static str,
    pub(crate) text: &'static str,
    /// The CRC-32 of each text that it had in an earlier release. Links and users' copies hold those.
    earlier: &'static [u32],
    /// Its rule in a line, for a list of kinds.
    pub(crate) gist: &'static str,
    /// The side lengths that the page offers to generate.
    pub(crate) sides: &'static [usize],
    /// The notations of other programs that hold its puzzles.
    pub(super) codecs: &'static [Codec],
    /// The `param` that collections put third in a size header.
    pub(super) header_param: Option<&'static str>,
    /// The kind that it is a variant of, or itself. Each kind of a family reads the puzzles of all.
    pub(super) family: &'static str,
    /// The values that a puzzle's text states to select this kind within its family.
    pub(super) flags: &'static [(&'static str, i64)],
}

const SUDOKU: Shipped = Shipped {
    name: "sudoku",
    text: include_str!("kinds/sudoku.sat"),
    earlier: &[0x46b7_2a46],
    gist: "Every digit once in each row, column and box.",
    sides: &[4, 6, 9, 12, 16],
    codecs: &[
        Codec::Pzpr(&pzpr::SUDOKU),
        Codec::Tatham(&tatham::SOLO),
        Codec::SudokuWiki,
    ],
    header_param: None,
    family: "sudoku",
    flags: &[("jigsaw", 0), ("diagonals", 0)],
};

/// In the order in which the page lists them.
pub(crate) static SHIPPED: [Shipped; 14] = [
    SUDOKU,
    Shipped {
        name: "binairo",
        text: include_str!("kinds/binairo.sat"),
        earlier: &[0xff67_f7d2],
        gist: "As many 0s as 1s in each line, and never three alike in a row.",
        sides: &[6, 8, 10, 12],
        codecs: &[Codec::Tatham(&tatham::UNRULY)],
        header_param: None,
        family: "binairo",
        flags: &[],
    },
    Shipped {
        name: "akari",
        text: include_str!("kinds/akari.sat"),
        earlier: &[0xda36_b7db],
        gist: "Light every cell with lamps that never light each other.",
        sides: &[5, 7, 10],
        codecs: &[Codec::Pzpr(&pzpr::AKARI), Codec::Tatham(&tatham::LIGHT_UP)],
        header_param: None,
        family: "akari",
        flags: &[],
    },
    Shipped {
        name: "starbattle",
        text: include_str!("kinds/starbattle.sat"),
        earlier: &[0x4a33_f1f3],
        gist: "Stars in each row, column and region, and no two touch.",
        sides: &[5, 6, 7, 8],
        codecs: &[Codec::Pzpr(&pzpr::STAR_BATTLE)],
        header_param: Some("stars"),
        family: "starbattle",
        flags: &[],
    },
    Shipped {
        name: "sudokux",
        text: include_str!("kinds/sudokux.sat"),
        earlier: &[0x5f9e_4596],
        gist: "Sudoku, with every digit on both long diagonals too.",
        sides: &[4, 6, 9],
        flags: &[("jigsaw", 0), ("diagonals", 1)],
        ..SUDOKU
    },
    Shipped {
        name: "jigsaw",
        text: include_str!("kinds/jigsaw.sat"),
        earlier: &[0x5e71_4a89],
        gist: "Sudoku, with regions of any shape in place of boxes.",
        sides: &[5, 6, 7],
        flags: &[("jigsaw", 1)],
        ..SUDOKU
    },
    declared(
        "slitherlink",
        include_str!("kinds/slitherlink.sat"),
        "Draw one loop. A number counts the sides that it runs along.",
        &[5, 7, 10],
        &[
            Codec::Pzpr(&pzpr::SLITHERLINK),
            Codec::Tatham(&tatham::LOOPY),
        ],
    ),
    declared(
        "masyu",
        include_str!("kinds/masyu.sat"),
        "Draw one loop: straight through white pearls, turning in black ones.",
        &[6, 8, 10],
        &[Codec::Pzpr(&pzpr::MASYU), Codec::Tatham(&tatham::PEARL)],
    ),
    declared(
        "nonogram",
        include_str!("kinds/nonogram.sat"),
        "Ink the runs of cells that each row and column lists.",
        &[5, 10, 15],
        &[
            Codec::Pzpr(&pzpr::NONOGRAM),
            Codec::Tatham(&tatham::PATTERN),
        ],
    ),
    declared(
        "kakuro",
        include_str!("kinds/kakuro.sat"),
        "Digits that add up to each clue, with none twice in a run.",
        &[6, 8],
        &[Codec::Pzpr(&pzpr::KAKURO)],
    ),
    declared(
        "killer",
        include_str!("kinds/killer.sat"),
        "Sudoku, in which each cage adds up to its number.",
        &[6, 9],
        &[Codec::Tatham(&tatham::KILLER)],
    ),
    declared(
        "nurikabe",
        include_str!("kinds/nurikabe.sat"),
        "Shade one wall around islands of the given sizes.",
        &[5, 7, 10],
        &[Codec::Pzpr(&pzpr::NURIKABE)],
    ),
    declared(
        "shikaku",
        include_str!("kinds/shikaku.sat"),
        "Cut the grid into rectangles of the given areas.",
        &[7, 10],
        &[
            Codec::Pzpr(&pzpr::SHIKAKU),
            Codec::Tatham(&tatham::RECTANGLES),
        ],
    ),
    declared(
        "skyscrapers",
        include_str!("kinds/skyscrapers.sat"),
        "Place towers, so that each number outside sees that many.",
        &[5, 6],
        &[
            Codec::Pzpr(&pzpr::SKYSCRAPERS),
            Codec::Tatham(&tatham::TOWERS),
        ],
    ),
];

/// A kind whose rules declare its inputs.
const fn declared(
    name: &'static str,
    text: &'static str,
    gist: &'static str,
    sides: &'static [usize],
    codecs: &'static [Codec],
) -> Shipped {
    Shipped {
        name,
        text,
        earlier: &[],
        gist,
        sides,
        codecs,
        header_param: None,
        family: name,
        flags: &[],
    }
}

impl Shipped {
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> + Clone {
        SHIPPED.iter()
    }

    pub(crate) fn title(&self) -> String {
        preface(self.text).0
    }

    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|shipped| shipped.name == name)
    }

    /// The kind that a text is an exact copy of, as it is or as it was.
    pub(super) fn copied_by(text: &str) -> Option<&'static Self> {
        let check = crc32fast::hash(Vec::from_iter(text.lines()).join("\n").as_bytes());
        Self::all().find(|it| text.lines().eq(it.text.lines()) || it.earlier.contains(&check))
    }

    /// The kind that a title names, if some rules declare its inputs. They may take further forms,
    /// or other numbers. Only its name tells one input outside the grid from the next.
    pub(super) fn followed_by(title: &str, inputs: &[Input]) -> Option<&'static Self> {
        let is_numbers = |form: &Form| matches!(form, Form::Numbers(..));
        let is_alike = |own: &Input, theirs: &Input| {
            let is_taken = |form: &Form| {
                own.forms.contains(form) || is_numbers(form) && own.forms.iter().any(is_numbers)
            };
            own.places == theirs.places
                && (own.places == Places::Cells || own.name == theirs.name)
                && theirs.forms.iter().all(is_taken)
        };
        Self::all()
            .filter(|it| !inputs.is_empty() && has_name(title, it.name))
            .find(|kind| {
                let theirs = syntax::parse(kind.text)
                    .expect("shipped rules parse")
                    .schema
                    .inputs;
                theirs.len() == inputs.len()
                    && inputs.iter().zip(&theirs).all(|(a, b)| is_alike(a, b))
            })
    }

    pub(super) fn flag(&self, name: &str) -> Option<i64> {
        Some(self.flags.iter().find(|flag| flag.0 == name)?.1)
    }
}
