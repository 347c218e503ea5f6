//! One line of a grid, split as people, programs and spreadsheets write it.
//!
//! Commas and semicolons end a field, and a field may be empty. So do tabs and bars, on a line that
//! uses no other separator. Spaces and quotes only keep tokens apart, and brackets stand at the ends.

use std::borrow::Cow;
use std::ops::Range;

use crate::ParseError;
use crate::puzzle::{Cell, MAX_SIDE, Size};
use crate::text::excerpt;

/// The content of a field.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Token<'a> {
    pub(crate) text: &'a str,
    /// Where it starts in its line, in bytes.
    pub(crate) offset: usize,
    /// Which field it is, from 0.
    pub(super) field: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Fields<'a> {
    pub(crate) number: usize,
    pub(crate) text: &'a str,
    /// The fields that are not empty. Splitting stops one past the widest board.
    pub(crate) tokens: Vec<Token<'a>>,
    /// How many fields it has, the empty ones too.
    pub(super) count: usize,
    pub(super) charset: Charset,
}

/// What a line is made of. Most lines are of the first two sorts, and need no closer look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Charset {
    /// Spaces, and numbers of up to nine digits.
    Numbers,
    /// Also ASCII letters, `.` and `-`.
    Words,
    Any,
}

pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
pub(super) const CLOSERS: [char; 3] = [']', ')', '}'];

pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '│' | '┃' | '║' | '┆' | '┊' | '｜')
}

fn is_padding(c: char) -> bool {
    // The last four show as nothing; Ctrl-Z ends files from DOS.
    c.is_whitespace()
        || matches!(c, '"' | '\'' | '“' | '”')
        || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{1a}')
}

fn is_delimiter(c: char) -> bool {
    matches!(c, ',' | ';' | '，' | '、')
}

#[inline]
fn is_separator(c: char) -> bool {
    c == ' ' || !c.is_ascii_alphanumeric() && (is_padding(c) || is_delimiter(c) || is_bar(c))
}

/// Whether a character parts cells or frames a row, and can be seen.
pub(super) fn is_punctuation(c: char) -> bool {
    is_separator(c) && !c.is_whitespace() || OPENERS.contains(&c) || CLOSERS.contains(&c)
}

/// A line without the separators and quotes around it.
pub(crate) fn trimmed(line: &str) -> &str {
    line.trim_matches(is_separator)
}

pub(crate) fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches(is_separator);
    let is_wrapping = line.starts_with("sep=") || line.starts_with("```");
    is_wrapping || (line.starts_with(['#', '@']) && !starts_with_spreadsheet_error(line))
}

/// A row whose first cell is `#N/A`, `#DIV/0!` or the like must be refused, not skipped as a comment.
fn starts_with_spreadsheet_error(line: &str) -> bool {
    let is_error = |cell: &str| {
        let is_shouted = cell.ends_with(['!', '?']) && !cell.contains(char::is_lowercase);
        cell.starts_with('#') && (is_shouted || matches!(cell, "#N/A" | "#NV" | "#N/D"))
    };
    let mut cells = line.split(is_separator).filter(|cell| !cell.is_empty());
    cells.next().is_some_and(is_error)
        && cells.all(|cell| is_error(cell) || cell == "." || number(cell).is_some())
}

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// How a message names what stood where something else was expected.
pub(crate) fn found(text: &str) -> String {
    if text.is_empty() {
        "nothing".into()
    } else if text.contains('\0') {
        "a zero byte: save the file as plain text".into()
    } else {
        excerpt(text)
    }
}

/// Japanese keyboards type full-width forms of the ASCII characters.
pub(super) fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        _ => c,
    }
}

/// A whole number. Spreadsheets and NumPy may write 3 as `3.0` or `3.00e+00`. Not as `3.000`, which
/// some read as 3000.
#[inline]
pub(crate) fn number(text: &str) -> Option<u32> {
    let append = |number: u32, c| number.checked_mul(10)?.checked_add(narrow(c).to_digit(10)?);
    if let Some(plain) = text.chars().try_fold(0, append) {
        return (!text.is_empty()).then_some(plain);
    }
    let is_float = text.ends_with(".0") || text.ends_with(".00") || text.contains('+');
    if !is_float || !text.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let value: f64 = text.parse().ok()?;
    Some(value as u32).filter(|&whole| f64::from(whole) == value)
}

/// What lies within the outer bars of a piece of a line, or within its brackets and whatever a
/// program puts around those, as in `grid = np.array([[1, 2],`.
fn within_frame(piece: &str) -> Range<usize> {
    let opens = |c| is_separator(c) || OPENERS.contains(&c);
    let closes = |c| is_separator(c) || CLOSERS.contains(&c);
    let name = piece.find('[').filter(|&at| {
        let before = piece[..at].trim_end();
        before.ends_with(['=', '(']) || before.ends_with("\":")
    });
    let rest = &piece[name.unwrap_or(0)..];
    let mut start = piece.len() - rest.trim_start_matches(opens).len();
    if !piece[..start].contains(OPENERS) {
        let barred = piece.trim_start().strip_prefix(is_bar);
        start = barred.map_or(0, |rest| piece.len() - rest.len());
    }
    let rest = &piece[start..];
    let mut inner = rest.trim_end_matches(closes);
    if !rest[inner.len()..].contains(CLOSERS) {
        inner = rest.trim_end().strip_suffix(is_bar).unwrap_or(rest);
    }
    start..start + inner.len()
}

impl<'a> Fields<'a> {
    /// Splits the part of a line between two bytes.
    pub(crate) fn split(number: usize, text: &'a str, part: Range<usize>) -> Self {
        Self::split_keeping(number, text, part, "")
    }

    /// Like [`Self::split`], where some punctuation belongs to the cells.
    pub(super) fn split_keeping(
        number: usize,
        text: &'a str,
        part: Range<usize>,
        kept: &str,
    ) -> Self {
        let mut line = Self::split_at_spaces(number, text, part.clone());
        if line.charset != Charset::Any {
            return line;
        }
        let piece = &text[part.clone()];
        // R labels a matrix with `[1,]` and `[,1]`.
        let is_matrix = ["[,1] ", ",] "].iter().any(|it| piece.contains(it));
        let inner = if is_matrix || kept.contains(|c| c != ',') {
            0..piece.len()
        } else {
            within_frame(piece)
        };
        let (mut offset, end) = (part.start + inner.start, part.start + inner.end);
        let separates = |c| is_separator(c) && !(is_matrix && c == ',' || kept.contains(c));
        let piece = &text[offset..end];
        let wall = |c| is_bar(c) || (c == '\t' && !piece.contains(is_bar));
        let walls_delimit = !piece.contains(|c| is_delimiter(c) && !kept.contains(c))
            && !(piece.split(|c| c == '\t' || is_bar(c)))
                .any(|it| trimmed(it).contains(is_padding));
        let tokens = &mut line.tokens;
        tokens.clear();
        let (mut field, mut filled) = (0, false);
        while let Some(c) = text[offset..end].chars().next() {
            let rest = &text[offset..end];
            let mut length = c.len_utf8();
            if !separates(c) {
                length = rest.find(separates).unwrap_or(rest.len());
                field += usize::from(filled);
                filled = true;
                tokens.push(Token::new(&rest[..length], offset, field));
                if tokens.len() > MAX_SIDE {
                    break;
                }
            } else if is_delimiter(c) || (walls_delimit && wall(c) && !rest.starts_with("|| ")) {
                (field, filled) = (field + 1, false);
            } else if c == '"' && is_empty_quotes(text, offset) && rest.len() > 1 {
                (field, filled, length) = (field + usize::from(filled), true, 2);
            }
            offset += length;
        }
        line.count = field + 1;
        line
    }

    /// The usual line, which has no other separator.
    pub(super) fn split_at_spaces(number: usize, text: &'a str, part: Range<usize>) -> Self {
        let mut tokens = Vec::with_capacity((part.len() / 2).min(MAX_SIDE) + 1);
        let (bytes, mut at) = (&text.as_bytes()[..part.end], part.start);
        let mut charset = Charset::Numbers;
        while at < bytes.len() {
            let offset = at;
            while at < bytes.len() && bytes[at] != b' ' {
                match bytes[at] {
                    b'0'..=b'9' if at - offset < 9 => {}
                    b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'.' | b'-' => {
                        charset = charset.max(Charset::Words);
                    }
                    _ => charset = Charset::Any,
                }
                at += 1;
            }
            if at > offset && tokens.len() <= MAX_SIDE {
                tokens.push(Token::new(&text[offset..at], offset, tokens.len()));
            }
            at += 1;
        }
        let count = tokens.len().max(1);
        Self {
            number,
            text,
            tokens,
            count,
            charset,
        }
    }

    /// The line's token, if it has only one.
    pub(super) fn only_token(&self) -> Option<Token<'a>> {
        (self.tokens.len() == 1).then(|| self.tokens[0])
    }

    /// The line's only token, if no comma, semicolon or bar makes it one field of several. After a
    /// token too long to be a likely number, they are only stray.
    pub(super) fn word(&self) -> Option<Token<'a>> {
        let alone = || self.count == 1 || !self.text.contains(|c| is_delimiter(c) || is_bar(c));
        self.only_token()
            .filter(|token| alone() || token.field == 0 && token.length() > 3)
    }

    /// The characters of its word, or else its fields.
    pub(super) fn width(&self) -> usize {
        self.word().map_or(self.count, Token::length)
    }

    /// What the rows of one grid share: whether it is compact, and its width.
    pub(super) fn form(&self) -> (bool, usize) {
        (self.word().is_some(), self.width())
    }

    /// Whether it has so many fields, once empty ones at its end are left out.
    pub(super) fn can_have(&self, fields: usize) -> bool {
        (self.filled().end..=self.count).contains(&fields)
    }

    /// Whether it is so many tokens of so many characters each, and at least two of each.
    pub(super) fn has_groups(&self, groups: usize, length: usize) -> bool {
        groups.min(length) > 1
            && (self.count, self.tokens.len()) == (groups, groups)
            && self.tokens.iter().all(|token| token.length() == length)
            && (groups > 2 || !self.text.contains(is_delimiter))
    }

    /// The characters of all its tokens.
    pub(super) fn characters(&self) -> impl Iterator<Item = Token<'a>> + '_ {
        let characters = self.tokens.iter().flat_map(|token| token.characters());
        (characters.enumerate()).map(|(field, token)| Token { field, ..token })
    }

    /// The characters of its word, or else its tokens.
    pub(super) fn cells(&self) -> impl Iterator<Item = Token<'a>> + '_ {
        let word = self.word();
        let tokens = self.tokens.iter().copied().filter(move |_| word.is_none());
        word.into_iter().flat_map(Token::characters).chain(tokens)
    }

    /// Its fields after a margin, with an empty token for an empty one. Past `width`, it ends with
    /// the last token.
    pub(super) fn spread(&self, margin: usize, width: usize) -> Cow<'_, [Token<'a>]> {
        if self.tokens.len() == self.count && margin == 0 {
            return Cow::Borrowed(&self.tokens);
        }
        let end = self.count.min(margin + width).max(self.filled().end);
        let mut cells = vec![Token::default(); (end - margin).min(width.max(MAX_SIDE) + 1)];
        let last = cells.len() - 1;
        (self.tokens.iter()).for_each(|&it| cells[last.min(it.field - margin)] = it);
        Cow::Owned(cells)
    }

    /// The fields from its first token to its last.
    pub(super) fn filled(&self) -> Range<usize> {
        self.tokens[0].field..self.tokens[self.tokens.len() - 1].field + 1
    }

    /// Whether an empty field stands between two of its tokens.
    pub(super) fn has_gap(&self) -> bool {
        self.tokens.len() < self.filled().len()
    }

    /// The rows and columns that it asks for, if it is taken as a size header.
    pub(super) fn as_header(&self) -> Option<Size> {
        let side = |it: &Token| Some(number(it.text)? as usize);
        let last = self.tokens.last().filter(|_| self.filled().len() <= 2);
        let (width, height) = (side(last?)?, side(&self.tokens[0])?);
        Some(Size { width, height })
    }

    pub(crate) fn error(&self, offset: usize, message: impl Into<String>) -> ParseError {
        ParseError::at(self.number, self.text, offset, message)
    }

    pub(crate) fn error_at_start(&self, message: impl Into<String>) -> ParseError {
        self.error(self.tokens.first().map_or(0, |it| it.offset), message)
    }

    pub(super) fn not_a_cell(&self, token: Token, cell: Cell, expected: &str) -> ParseError {
        let hint = match token.text {
            "*" | "#" | "■" => ": is this a solution, not a puzzle?".into(),
            text if is_digits(text) && number(text).is_none() => {
                format!(": the largest number is {}", u32::MAX)
            }
            _ => String::new(),
        };
        let message = format!(
            "expected {expected}, found {} in {cell}{hint}",
            found(token.text)
        );
        self.error(token.offset, message)
    }

    /// An error just past its last token.
    pub(crate) fn error_at_end(&self, message: impl Into<String>) -> ParseError {
        let end = self.tokens.last().map_or(0, |it| it.offset + it.text.len());
        self.error(end, message)
    }
}

impl<'a> Token<'a> {
    #[inline]
    fn new(text: &'a str, offset: usize, field: usize) -> Self {
        Self {
            text,
            offset,
            field,
        }
    }

    /// How many characters it has, counted no further than one past the widest board.
    pub(super) fn length(self) -> usize {
        self.text.chars().take(MAX_SIDE + 1).count()
    }

    /// Each of its characters as a token, as a compact row has them.
    pub(super) fn characters(self) -> impl Iterator<Item = Token<'a>> {
        let characters = self.text.char_indices().enumerate();
        characters.map(move |(field, (at, c))| {
            Token::new(&self.text[at..at + c.len_utf8()], self.offset + at, field)
        })
    }
}

/// Whether `""` stands at this offset as a field of its own.
fn is_empty_quotes(text: &str, offset: usize) -> bool {
    let apart = |c: Option<char>| c.is_none_or(|c| c != '"' && is_separator(c));
    let (before, rest) = text.split_at(offset);
    apart(before.chars().next_back())
        && rest
            .strip_prefix("\"\"")
            .is_some_and(|after| apart(after.chars().next()))
}
