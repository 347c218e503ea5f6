//! URLs: `…?GENRE/WIDTH/HEIGHT/BODY`. The editor's "duplicate" puts a whole file in the URL instead.
//!
//! pzprjs passes over what it does not know, and leaves the rest of a board blank if a URL was cut
//! short. Here both are errors, since either gives another puzzle.

use percent_encoding::percent_decode_str;

use super::file::read_file;
use super::genre::{Genres, VARIANT, blank, genre_named};
use crate::puzzle::Size;
use crate::puzzle::notation::fields::{found, is_digits};
use crate::puzzle::notation::reading::{Flaw, Found, Notation, Zero, read_side};
use crate::text::envelope;

pub(crate) fn is_url(text: &str) -> bool {
    let text = envelope::unwrapped(text);
    let is_site =
        |(address, _): (&str, &str)| address.contains("puzz.link/") || address.contains("pzv.jp/");
    (start_of(text).is_some() || text.split_once('?').is_some_and(is_site))
        && !text.contains(char::is_whitespace)
}

/// Where the puzzle starts, past other parameters and any address that the URL is nested in.
/// Copies of the site have other addresses, so a name and then a side are enough to tell.
fn start_of(url: &str) -> Option<usize> {
    let after = |mark: &'static str| url.match_indices(mark).map(move |(at, _)| at + mark.len());
    let starts = ["?", "&", "%3F"].into_iter().flat_map(after);
    let is_puzzle = |&at: &usize| {
        let start: String = url[at..].chars().take(60).collect();
        let start = start.replace("%2F", "/").replace("%2f", "/");
        let parts: Vec<_> = start.split('/').take(4).collect();
        let is_name = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "_-.".contains(c);
        (parts[0].chars().all(is_name) || parts[0].starts_with("v:"))
            && parts[1..].iter().any(|part| is_digits(part))
    };
    starts.filter(is_puzzle).min().filter(|_| url.contains('?'))
}

pub(crate) fn read_url(url: &str, genres: &Genres, zero: Option<Zero>) -> Result<Found, Flaw> {
    let Some(start) = start_of(url).or(url.find('?').map(|at| at + 1)) else {
        let expected = "expected a URL such as https://puzz.link/p?KIND/WIDTH/HEIGHT/CELLS";
        return Err((0, format!("{expected}, found {}", found(url))));
    };
    if url[start..].starts_with("pzprv3") {
        let file = percent_decode_str(url[start..].trim_end_matches('.')).decode_utf8_lossy();
        let puzzle = read_file(&file.replace('/', "\n"), genres, zero).swap_remove(0);
        return puzzle.map_err(|error| (start, error.message));
    }
    // Sites that a link was shared on append their own parameters.
    let end = (url[start..].find(['&', '#'])).map_or(url.len(), |at| start + at);
    // A mail program may have written every slash as `%2F`.
    let mut slashes = ["/", "%2F", "%2f"].into_iter();
    let mut rest = Rest {
        slash: slashes
            .find(|it| url[start..end].contains(it))
            .unwrap_or("/"),
        url: &url[..end],
        at: start,
    };
    let (at, name) = rest.field()?;
    let bare = name.strip_suffix("_edit").or(name.strip_suffix("_play"));
    let genre = genre_named(bare.unwrap_or(name), genres).map_err(|message| (at, message))?;
    let size_at = rest.at;
    let size = Size {
        width: rest.side("the width")?,
        height: rest.side("the height")?,
    };
    let mut puzzle = blank(size, Notation::Puzzlink);
    for part in genre.url {
        rest.part((genre, *part), &mut puzzle, zero)?;
    }
    rest.end(size)?;
    (genre.complete)(&mut puzzle.clues).map_err(|message| (size_at, message))?;
    Ok(puzzle)
}

/// What is left of a URL. It moves over ASCII and whole fields, so `at` is always at a character.
pub(super) struct Rest<'a> {
    url: &'a str,
    slash: &'static str,
    pub(super) at: usize,
}

impl<'a> Rest<'a> {
    /// The text up to the next slash.
    pub(super) fn ahead(&self) -> &'a str {
        let rest = &self.url[self.at..];
        rest.split_once(self.slash).map_or(rest, |it| it.0)
    }

    /// Moves past the next slash, and gives what came before it with its place.
    pub(super) fn field(&mut self) -> Result<(usize, &'a str), Flaw> {
        let (at, text) = (self.at, self.ahead());
        self.at = (at + text.len() + self.slash.len()).min(self.url.len());
        match text.starts_with("v:") || text.starts_with("v%3A") {
            true => Err((at, VARIANT.into())),
            false => Ok((at, text)),
        }
    }

    fn side(&mut self, what: &str) -> Result<usize, Flaw> {
        let (at, text) = self.field()?;
        if text.starts_with(char::is_alphabetic) {
            let message = format!(
                "expected {what}, found the flag {}, which may change the rules",
                found(text)
            );
            return Err((at, message));
        }
        read_side(text, what).map_err(|message| (at, message))
    }

    fn end(&mut self, size: Size) -> Result<(), Flaw> {
        // The full stop of a sentence may follow.
        if !matches!(self.ahead(), "" | ".") {
            return Err(self.miscounted((size.area(), size), &"more"));
        }
        self.field()?;
        match &self.url[self.at..] {
            "" | "." => Ok(()),
            rest => {
                let message = format!("expected the end of the URL, found {}", found(rest));
                Err((self.at, message))
            }
        }
    }

    pub(super) fn miscounted(
        &self,
        (count, size): (usize, Size),
        found: &dyn std::fmt::Display,
    ) -> Flaw {
        let message = format!("expected {count} cells for {size}, found {found}");
        (self.at, message)
    }

    pub(super) fn peek(&self) -> Option<char> {
        let rest = &self.url[self.at..];
        rest.chars()
            .next()
            .filter(|_| !rest.starts_with(self.slash))
    }

    /// Moves past the next character if it is this one.
    pub(super) fn takes(&mut self, sign: char) -> bool {
        let is_next = self.peek() == Some(sign);
        self.at += usize::from(is_next);
        is_next
    }

    /// A number of so many digits.
    pub(super) fn number(
        &mut self,
        digits: usize,
        radix: u32,
        expected: &str,
    ) -> Result<u32, Flaw> {
        (0..digits).try_fold(0, |number, _| {
            let Some(digit) = self.peek().and_then(|c| c.to_digit(radix)) else {
                let text = self.peek().map(String::from).unwrap_or_default();
                return Err((
                    self.at,
                    format!("expected {expected}, found {}", found(&text)),
                ));
            };
            self.at += 1;
            Ok(number * radix + digit)
        })
    }
}
