//! Puzzles and answers of any kind, from text and to text. Whatever is written here reads back.
//!
//! A pzprv3 file and a saved game have readers of their own. Any other text is read in one forward
//! pass, which looks one puzzle ahead and never goes back. [`fields`] splits each line, [`syntax`]
//! tells what it can be, and [`frame`] removes comments, rulers and labels. What is left must be:
//!
//! ```text
//! text    = [count] {{title} puzzle} {sentence}              reader, title, prose
//! puzzle  = link | grid | grid [caption | size] regions      grid, regions
//! grid    = flat | size rows | size groups | square | groups | rows break
//! flat    = a whole grid of values on one line               one_line
//! size    = `n` | `rows cols` [`param`] | `rows` `cols`      header
//! count   = the number of puzzles, alone on its line         header
//! square  = n rows of n cells, also across blank lines       table
//! groups  = one line with a compact word for each row
//! regions = a row of labels for each row of the grid
//! break   = a blank line, a ruler, a numbered heading, a link, or the end
//! ```
//!
//! Alternatives are tried in that order. Anything else is refused, and so is a text with two likely
//! readings, with the way to write each. A note tells only of what is harmless. A puzzle that is
//! refused takes its own lines with it, and the next is still read. Last, [`cells`] gives the tokens
//! of a grid their meaning. Rules that declare more than a grid and its regions have their puzzles
//! read by [`inputs`], and [`forms`] judges each declared clue.

mod blank_rows;
mod cells;
pub(crate) mod fields;
mod forms;
mod frame;
mod grid;
mod header;
mod inputs;
mod labels;
mod legend;
mod links;
mod marks;
mod one_line;
mod prose;
pub(crate) mod pzpr;
mod reader;
mod reading;
mod regions;
mod solution;
mod stated;
mod sudokuwiki;
pub(crate) mod syntax;
mod table;
pub(crate) mod tatham;
#[cfg(test)]
mod tests;
mod title;
mod write;

pub(crate) use forms::check_forms;
pub(crate) use inputs::{header_value, in_header};
pub(crate) use legend::{Codec, Legend};
pub(crate) use links::{is_link, is_page_link};
pub(crate) use reading::{Flaw, Found, has_name};
pub use reading::{Notation, ReadOptions, Zero};
pub(crate) use solution::{AnswerReader, answer_of_game, read_answer};
pub(crate) use write::{add, header, rows, write_answer, write_clues};

use crate::ParseError;
use links::read_link;
use syntax::Syntax;

/// Every puzzle in a text: grids, and whatever the legend's codecs read. There is at least one
/// entry. A malformed puzzle gives an error in its place, and the rest are read.
pub(crate) fn read_clues(
    text: &str,
    legend: &Legend,
    options: ReadOptions,
) -> Vec<Result<Found, ParseError>> {
    read_with(text, Syntax::new(legend, options), |_| {
        Err((
            0,
            "a link to the page must be alone in its file or argument".into(),
        ))
    })
}

/// Like [`read_clues`], for a kind with a syntax and links to the page of its own.
pub(crate) fn read_with(
    text: &str,
    syntax: Syntax,
    open_page_link: fn(&str) -> Result<Found, Flaw>,
) -> Vec<Result<Found, ParseError>> {
    let Syntax {
        legend,
        format,
        zero,
        ..
    } = syntax;
    let genres = legend.genres();
    if format.map_or_else(|| pzpr::is_file(text, &genres), |it| it == Notation::Pzprv3) {
        return pzpr::read_file(text, &genres, zero);
    }
    let save =
        tatham::Save::read(text).filter(|_| matches!(format, None | Some(Notation::Singles)));
    if let Some(save) = save {
        return vec![save.and_then(|save| save.open(&legend.games()))];
    }
    reader::read_grids(text, syntax, &|link| match is_page_link(link) {
        true => open_page_link(link),
        false => read_link(link, legend, ReadOptions { format, zero }),
    })
}

/// Whether a text is a file, a saved game or a link, which hold a player's marks with the puzzle.
pub(crate) fn is_game(text: &str, legend: &Legend) -> bool {
    pzpr::is_file(text, &legend.genres()) || tatham::Save::read(text).is_some() || is_link(text)
}
