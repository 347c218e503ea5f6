//! URLs of puzz.link and pzv.jp: `…?hitori/WIDTH/HEIGHT/cells`. A cell is a base-36 digit, or `-`
//! and two of them, or `.` for a blank, or `%` or `@` for a question mark. The editor's "duplicate"
//! puts a whole pzprv3 file in the URL instead.

use percent_encoding::percent_decode_str;

use super::write::compact_char;
use super::{Notation, Zero, pzprv3, unless_blank};
use crate::hitori::{Board, Size};
use crate::puzzle::notation::fields::found;
use crate::puzzle::notation::{Flaw, Found, read_side};
use crate::text::envelope;

pub(super) const LARGEST: u32 = 36 * 36 - 1;

pub(super) fn recognizes(text: &str) -> bool {
    let text = envelope::unwrapped(text);
    let is_site =
        |(address, _): (&str, &str)| address.contains("puzz.link/") || address.contains("pzv.jp/");
    (start_of(text).is_some() || text.split_once('?').is_some_and(is_site))
        && !text.contains(char::is_whitespace)
}

/// Where the puzzle starts, past other parameters and any address that the URL is nested in.
fn start_of(url: &str) -> Option<usize> {
    let after = |mark: &'static str| url.match_indices(mark).map(move |(at, _)| at + mark.len());
    let starts = ["?", "&", "%3F"].into_iter().flat_map(after);
    let is_puzzle =
        |&at: &usize| url[at..].starts_with("hitori") || url[at..].starts_with("pzprv3");
    starts.filter(is_puzzle).min().filter(|_| url.contains('?'))
}

pub(super) fn read(url: &str, zero: Option<Zero>) -> Result<Found, Flaw> {
    let Some(start) = start_of(url).or(url.find('?').map(|at| at + 1)) else {
        let example = "https://puzz.link/p?hitori/2/2/1221";
        return Err((
            0,
            format!("expected a URL such as {example}, found {}", found(url)),
        ));
    };
    if url[start..].starts_with("pzprv3") {
        let file = percent_decode_str(url[start..].trim_end_matches('.')).decode_utf8_lossy();
        let puzzle = pzprv3::read(&file.replace('/', "\n"), zero).swap_remove(0);
        return puzzle.map_err(|error| (start, error.message));
    }
    // Sites that a link was shared on append their own parameters.
    let end = url[start..]
        .find(['&', '#'])
        .map_or(url.len(), |at| start + at);
    // A mail program may have written every slash as `%2F`.
    let slash = ["/", "%2F", "%2f"]
        .into_iter()
        .find(|it| url[start..end].contains(it))
        .unwrap_or("/");
    let mut at = start;
    let mut parts = url[start..end]
        .split(slash)
        .chain(std::iter::repeat(""))
        .map(|part| {
            let start = at.min(end);
            at += part.len() + slash.len();
            (start, part)
        })
        .filter(|(_, part)| !part.starts_with("v:"));
    let mut next = || parts.next().expect("they never end");
    let (at, genre) = next();
    if !matches!(genre, "hitori" | "hitori_edit" | "hitori_play") {
        return Err((
            at,
            format!(
                "expected `hitori` as the kind of puzzle, found {}",
                found(genre)
            ),
        ));
    }
    let mut side = |what| {
        let (at, text) = next();
        read_side(text, what).map_err(|message| (at, message))
    };
    let size = Size {
        width: side("the width")?,
        height: side("the height")?,
    };
    let (start, body) = next();
    let numbers = read_cells(body, size, zero).map_err(|(at, message)| (start + at, message))?;
    let (at, rest) = next();
    if !matches!(rest, "" | ".") {
        return Err((
            at,
            format!("expected the end of the URL, found {}", found(rest)),
        ));
    }
    let board = Board::new(size.width, size.height, numbers).expect("the size was checked");
    let mut found = Found::new((&board).into(), Notation::Puzzlink);
    found.notes.extend(
        body.contains(['%', '@'])
            .then(|| pzprv3::QUESTION_MARKS.to_owned()),
    );
    Ok(found)
}

fn read_cells(body: &str, size: Size, zero: Option<Zero>) -> Result<Vec<Option<u32>>, Flaw> {
    let digit = |at: usize, expected: &str| {
        let c = body[at..].chars().next();
        c.and_then(|c| c.to_digit(36)).ok_or_else(|| {
            let text = c.map(String::from).unwrap_or_default();
            (at, format!("expected {expected}, found {}", found(&text)))
        })
    };
    let count = |found: &dyn std::fmt::Display| {
        format!("expected {} cells for {size}, found {found}", size.area())
    };
    let mut numbers = Vec::new();
    let mut at = 0;
    while let Some(&byte) = body.as_bytes().get(at) {
        if numbers.len() == size.area() {
            // The full stop of a sentence.
            if &body[at..] == "." {
                break;
            }
            return Err((at, count(&"more")));
        }
        let (number, length) = match byte {
            b'.' | b'%' | b'@' => (None, 1),
            b'-' => {
                let expected = "two digits or letters after `-`";
                (
                    Some(36 * digit(at + 1, expected)? + digit(at + 2, expected)?),
                    3,
                )
            }
            _ => (Some(digit(at, "a digit, a letter, `-` or `.`")?), 1),
        };
        numbers.push(number.and_then(|number| unless_blank(number, zero)));
        at += length;
    }
    if numbers.len() < size.area() {
        return Err((at, count(&numbers.len())));
    }
    Ok(numbers)
}

/// No number may be above [`LARGEST`].
pub(super) fn write(board: &Board) -> String {
    let mut url = format!(
        "https://puzz.link/p?hitori/{}/{}/",
        board.width(),
        board.height()
    );
    for &number in board.numbers() {
        match number {
            Some(number @ 36..) => {
                url.push('-');
                url.extend([number / 36, number % 36].map(|digit| compact_char(Some(digit))));
            }
            _ => url.push(compact_char(number)),
        }
    }
    url + "\n"
}
