//! Links to a game: `#/hitori/play/1.WIDTHxHEIGHT.CELLS.MARKS.CHECK`, where `1` is the version.
//!
//! In `CELLS` a number below 36 is a base-36 digit, a larger one is decimal between hyphens, and a
//! blank is `_`. `MARKS` has a base-27 digit for each three cells (0 open, 1 shaded, 2 white, the
//! first cell lowest), less its trailing zeros.

use super::views::{HitoriGame, Marks};
use crate::api::ApiError;
use crate::api::puzzle::PuzzleKind;
use crate::api::puzzle::views::check_size;
use crate::hitori::{Board, Size};
use crate::text::envelope::{self, LinkError};

const MARK_OF_DIGIT: [Option<bool>; 3] = [None, Some(true), Some(false)];

/// The payload of a link.
pub(in crate::api) fn make(game: HitoriGame) -> Result<String, ApiError> {
    let (board, marks) = game.unpack()?;
    let cell = |number: &Option<u32>| match *number {
        Some(number) => char::from_digit(number, 36).map_or(format!("-{number}-"), String::from),
        None => "_".to_owned(),
    };
    let digit = |mark: &Option<bool>| mark.map_or(0, |shaded| if shaded { 1 } else { 2 });
    let packed = |three: &[Option<bool>]| {
        let value = three.iter().rfold(0, |sum, mark| 3 * sum + digit(mark));
        char::from_digit(value, 27)
    };
    let cells: String = board.numbers().iter().map(cell).collect();
    let marks: String = marks.chunks(3).filter_map(packed).collect();
    let (width, height, marks) = (board.width(), board.height(), marks.trim_end_matches('0'));
    Ok(envelope::seal(&format!("{width}x{height}.{cells}.{marks}")))
}

pub(in crate::api) fn decode(link: &str) -> Result<HitoriGame, ApiError> {
    let parts: Vec<_> = envelope::unseal(link)?.splitn(4, '.').collect();
    let [size, cells, marks] = parts[..] else {
        return Err(LinkError::Damaged.into());
    };
    let size = read_size(size).ok_or(LinkError::Damaged)?;
    check_size(&PuzzleKind::hitori(), size)?;
    let board = read_board(size, cells).ok_or(LinkError::Damaged)?;
    let marks = read_marks(size, marks).ok_or(LinkError::Damaged)?;
    Ok(HitoriGame::new(&board, &marks))
}

fn read_size(text: &str) -> Option<Size> {
    let (width, height) = text.split_once('x')?;
    Some(Size {
        width: width.parse().ok()?,
        height: height.parse().ok()?,
    })
}

fn read_board(size: Size, mut rest: &str) -> Option<Board> {
    let mut numbers = Vec::with_capacity(size.area());
    for _ in 0..size.area() {
        let (first, after) = rest.split_at_checked(1)?;
        rest = after;
        numbers.push(match first {
            "_" => None,
            "-" => {
                let (digits, after) = rest.split_once('-')?;
                rest = after;
                Some(digits.parse().ok()?)
            }
            _ => Some(u32::from_str_radix(first, 36).ok()?),
        });
    }
    let board = Board::new(size.width, size.height, numbers).ok();
    board.filter(|_| rest.is_empty())
}

fn read_marks(size: Size, text: &str) -> Option<Marks> {
    if text.len() > size.area().div_ceil(3) {
        return None;
    }
    let mut marks = Vec::new();
    for digit in text.chars() {
        let value = digit.to_digit(27)? as usize;
        marks.extend([1, 3, 9].map(|place| MARK_OF_DIGIT[value / place % 3]));
    }
    Some(marks)
}
