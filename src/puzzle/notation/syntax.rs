//! What counts as a cell for one kind of puzzle, and so what each line of a text can be.

use std::ops::{Deref, Range};

use super::fields::{self, Charset, Fields, Token, is_bar, is_comment, is_digits, narrow, trimmed};
use super::forms;
use super::legend::Legend;
use super::links::is_link;
use super::reading::{Notation, ReadOptions, Zero};
use crate::puzzle::MAX_SIDE;
use LineClass::{Comment, Dashes, Empty, Letters, Link, Row, Ruler, Text};

/// The comment with which a written grid says what its zeros are.
pub(crate) const ZERO_IS_A_NUMBER: &str = "# 0 is a number";

/// The comment that keeps a header from being read as a row.
pub(super) const HEADER_FOLLOWS: &str = "# size header";

#[derive(Clone, Copy)]
pub(crate) struct Syntax<'a> {
    pub(super) legend: &'a Legend,
    pub(super) format: Option<Notation>,
    pub(super) zero: Option<Zero>,
    /// Hitori's: only `.` is a blank, `0` must be settled, and a letter among numbers is suspect.
    pub(super) strict: bool,
    /// Whether a grid of region labels follows that of the clues.
    pub(super) two_grids: bool,
    /// Whether puzzles are read input by input, and then the punctuation that their clues may have.
    pub(super) by_inputs: Option<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol<'a> {
    Blank,
    Number(u32),
    Letter(char),
    Word(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineClass {
    /// A row of a grid, or a size header.
    Row,
    /// A row that could as well be a title: `Daily`, `Week3`, `5x5`, `A B C`.
    Letters,
    /// A URL or a game ID.
    Link,
    /// Anything else: a title, or a row with a mistake.
    Text,
    /// The rest do not get past the frame. This one has separators at most.
    Empty,
    Comment,
    Ruler,
    /// A ruler, or a row of blanks.
    Dashes,
}

/// A line that is split and classified. Past the frame, it has at least one token.
#[derive(Clone, Debug)]
pub(super) struct SourceLine<'a> {
    pub(super) fields: Fields<'a>,
    pub(super) class: LineClass,
    /// Whether a blank line or the like parts it from the line above.
    pub(super) apart: bool,
    /// What `0` means here.
    pub(super) zero: Option<Zero>,
    /// Whether [`HEADER_FOLLOWS`] stands above it.
    pub(super) is_header: bool,
    /// Why the puzzle that it is part of has two readings, and how to write each.
    pub(super) doubt: Option<&'static str>,
}

impl<'a> Deref for SourceLine<'a> {
    type Target = Fields<'a>;

    fn deref(&self) -> &Fields<'a> {
        &self.fields
    }
}

impl SourceLine<'_> {
    /// Makes it a row, even if all its fields are empty.
    pub(super) fn make_row(&mut self) {
        self.class = Row;
        if self.tokens.is_empty() {
            self.fields.tokens.push(Token::default());
        }
    }

    pub(super) fn is_row(&self) -> bool {
        matches!(self.class, Row | Letters)
    }

    /// Whether most of its tokens, or of the characters of its only one, pass a test.
    fn is_mostly(&self, test: impl Fn(Token) -> bool) -> bool {
        let parts = match self.only_token() {
            Some(word) => &word.characters().take(MAX_SIDE + 1).collect(),
            None => &self.tokens,
        };
        2 * parts.iter().filter(|&&it| test(it)).count() > parts.len() && !self.is_heading()
    }

    pub(super) fn is_mostly_numbers(&self) -> bool {
        self.is_mostly(|it| it.text == "-" || it.text.chars().all(|c| matches!(c, '0'..='9' | '.')))
    }

    /// Whether it is text next to a row, and not one more row with a mistake in it.
    pub(super) fn is_unlike(&self, row: &Self) -> bool {
        let is_filled = self.word().is_some() || self.count == self.tokens.len() || self.is_row();
        self.class != Row && !(self.form() == row.form() && is_filled) && !self.is_mostly_numbers()
    }

    /// Whether it numbers the puzzle below it: `Puzzle 2`, `Grid 01 (hard)`, `[2]`, `2)`.
    pub(super) fn is_heading(&self) -> bool {
        let is_name = |it: &Token| it.length() > 1 && it.text.chars().all(char::is_alphabetic);
        let numbers = || self.tokens.iter().filter(|it| is_digits(it.text));
        self.class == Text
            && (is_ordinal(self.text) || is_name(&self.tokens[0]) && numbers().count() == 1)
    }
}

impl<'a> Syntax<'a> {
    pub(super) fn new(legend: &'a Legend, options: ReadOptions) -> Self {
        Self {
            legend,
            format: options.format,
            zero: options.zero,
            strict: false,
            two_grids: legend.clues && legend.regions,
            by_inputs: None,
        }
    }

    pub(crate) fn strict(legend: &'a Legend, options: ReadOptions) -> Self {
        Self {
            strict: true,
            ..Self::new(legend, options)
        }
    }

    /// What a field of a spaced grid, or a character of a compact one, stands for.
    #[inline]
    pub(super) fn symbol<'t>(&self, text: &'t str) -> Option<Symbol<'t>>
    where
        'a: 't,
    {
        match *text.as_bytes() {
            [digit @ b'0'..=b'9'] => Some(Symbol::Number((digit - b'0').into())),
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
                Some(Symbol::Number((10 * (tens - b'0') + ones - b'0').into()))
            }
            _ => (fields::number(text).map(Symbol::Number)).or_else(|| self.sign(text)),
        }
    }

    fn sign<'t>(&self, text: &'t str) -> Option<Symbol<'t>>
    where
        'a: 't,
    {
        let Legend {
            words, first_value, ..
        } = self.legend;
        let named = |name: &str| {
            let exact = words.iter().find(|word| *word == name);
            let word = exact.or_else(|| words.iter().find(|it| it.eq_ignore_ascii_case(name)));
            word.map(|word| Symbol::Word(word))
        };
        let mut chars = text.chars().map(narrow);
        let plain = named(text).or_else(|| match (chars.next(), chars.next()) {
            (None | Some('.'), None) => Some(Symbol::Blank),
            (Some('-' | '_' | '·' | '–'), None) if !self.strict => Some(Symbol::Blank),
            (Some('*' | '?'), None) if first_value.is_some() => Some(Symbol::Blank),
            (Some('#' | '■' | '█'), None) => {
                named("x").or(self.legend.regions.then_some(Symbol::Word("#")))
            }
            (Some(c), None) if c.is_alphabetic() && !words.is_empty() => Some(Symbol::Word(text)),
            (Some(c), None) => c.is_ascii_alphabetic().then_some(Symbol::Letter(c)),
            _ => matches!(text, "None" | "null" | "NA").then_some(Symbol::Blank),
        });
        match plain {
            None | Some(Symbol::Letter(_)) if self.is_composed(text) => Some(Symbol::Word(text)),
            _ => plain,
        }
    }

    fn is_composed(&self, text: &str) -> bool {
        (self.legend.schema.inputs.iter()).any(|it| forms::composed(it, text).is_some())
    }

    pub(super) fn is_cell(&self, token: Token) -> bool {
        self.symbol(token.text).is_some()
    }

    /// Whether it is a cell that no title or label would hold.
    pub(super) fn is_sure_cell(&self, token: Token) -> bool {
        match self.symbol(token.text) {
            Some(Symbol::Word(word)) => {
                word == "#"
                    || self.legend.words.iter().any(|own| own == word)
                    || self.is_composed(word)
            }
            Some(Symbol::Blank) => !token.text.starts_with(char::is_alphabetic),
            symbol => matches!(symbol, Some(Symbol::Number(_))),
        }
    }

    pub(super) fn is_compact_row(&self, token: Token) -> bool {
        let mut characters = token.characters().take(MAX_SIDE + 1);
        let is_plain = |byte: u8| byte.is_ascii_digit() || byte == b'.';
        token.text.bytes().all(is_plain) || characters.all(|it| self.is_cell(it))
    }

    /// Whether `--format` says that each puzzle is a URL or a game ID.
    pub(super) fn expects_links(&self) -> bool {
        matches!(self.format, Some(Notation::Puzzlink | Notation::Singles))
    }

    /// Whether most of a line is cells that no title has.
    pub(super) fn is_mostly_cells(&self, line: &SourceLine) -> bool {
        line.is_mostly(|it| self.is_sure_cell(it))
    }

    pub(super) fn line<'t>(
        &self,
        number: usize,
        text: &'t str,
        part: Range<usize>,
    ) -> SourceLine<'t> {
        let piece = &text[part.clone()];
        let mut line = SourceLine {
            fields: Fields::split_keeping(number, text, part, self.by_inputs.unwrap_or("")),
            class: Row,
            apart: false,
            zero: self.zero,
            is_header: false,
            doubt: None,
        };
        if line.tokens.is_empty() {
            line.class = Empty;
        } else if line.charset == Charset::Any && is_ordinal(piece) {
            line.class = Text;
        } else if line.charset != Charset::Numbers || self.legend.counts_from_one() {
            self.classify(&mut line);
            let content = trimmed(piece);
            // Where `#` is a wall or a mark, it may start a row.
            let is_label = |it| self.legend.regions && self.is_cell(it) && line.tokens.len() > 2;
            let is_cell = |it| self.is_sure_cell(it) || is_label(it);
            let is_row = || match line.word() {
                Some(word) if word.text == "#" => self.legend.words.iter().any(|it| it == "#"),
                Some(word) => {
                    word.characters().all(|it| self.is_sure_cell(it))
                        || self.legend.regions && word.text == word.text.to_uppercase()
                }
                None => line.tokens.iter().copied().all(is_cell),
            };
            let is_clue = |it: &Token| self.is_composed(it.text) && it.text != "-";
            line.class = match self.drawn(content) {
                Some(_) if line.class == Row && line.tokens.iter().any(is_clue) => Row,
                // Each input has a known number of lines, so a ruler that passes for a row is noticed.
                Some(Dashes) if self.by_inputs.is_some() => {
                    match line.cells().all(|it| self.is_cell(it)) {
                        true => Row,
                        false => Ruler,
                    }
                }
                Some(drawn) => drawn,
                None if is_comment(content) && !content.starts_with("#/") && !is_row() => Comment,
                None if line.class == Text && is_link(content) => Link,
                None => line.class,
            };
        }
        line
    }

    /// Tells rows from text. A Sudoku's row in groups, as in `53. .7. ...`, is split into its cells.
    pub(super) fn classify(&self, line: &mut SourceLine) {
        let (groups, first) = (line.tokens.len(), line.tokens[0]);
        let all = |test: fn(&Self, Token) -> bool| line.tokens.iter().all(|&it| test(self, it));
        // A group is one box wide. Longer tokens are a puzzle and its solution.
        let has_groups =
            groups > 1 && first.length() < 36 && line.has_groups(groups, first.length());
        let is_grouped = has_groups && all(Self::is_compact_row);
        let could_be_numbers = is_grouped
            && all(Self::is_sure_cell)
            && (first.length() == 2 && (groups > 2 || !line.text.contains(is_bar))
                // So many boxes in a row would need more values than there are digits.
                || groups > 4
                || groups == 2
                    && first.text == line.tokens[1].text
                    && !first.text.starts_with('0')
                || first.text.ends_with(".0")
                    && line.tokens.iter().all(|it| it.text.ends_with(".0")));
        let is_sudoku = self.legend.counts_from_one() && self.by_inputs.is_none();
        if is_grouped && is_sudoku && !could_be_numbers {
            line.fields.tokens = line.characters().take(MAX_SIDE + 1).collect();
            line.fields.count = line.tokens.len();
            return self.classify(line);
        }
        let has_digits = || line.text.contains(|c: char| c.is_ascii_digit());
        line.class = match line.word().filter(|&word| self.is_compact_row(word)) {
            _ if all(Self::is_sure_cell) => Row,
            Some(word)
                if reads_as_a_word(word.text)
                    && !word.characters().all(|it| self.is_sure_cell(it)) =>
            {
                Letters
            }
            Some(_) => Row,
            None if is_grouped && groups == first.length() => {
                if has_digits() {
                    Row
                } else {
                    Letters
                }
            }
            None if all(Self::is_cell) => Letters,
            None => Text,
        };
    }

    /// The class of a line that only draws a line.
    fn drawn(&self, line: &str) -> Option<LineClass> {
        let is_stroke = |c| matches!(c, '=' | '~' | '+' | ':' | '—' | '─'..='╿');
        let is_plain =
            |c: char| matches!(c, '-' | '_' | ',' | ';') || c.is_whitespace() || is_bar(c);
        let ends_in_corners = line.contains("---") && self.legend.words.iter().all(|it| it != "*");
        let is_corner = |c| is_stroke(c) || (ends_in_corners && matches!(c, '*' | '.' | '\''));
        if line.is_empty() || !line.chars().all(|c| is_plain(c) || is_corner(c)) {
            None
        } else if line.chars().all(is_plain) && !self.strict {
            Some(Dashes)
        } else {
            (line.chars().count() > 2 && line.contains(|c| c == '-' || c == '_' || is_stroke(c)))
                .then_some(Ruler)
        }
    }
}

/// How many lines stand above the first break that comes after the first `least`.
pub(super) fn up_to_break(lines: &[SourceLine], least: usize) -> usize {
    least + lines[least..].iter().take_while(|line| !line.apart).count()
}

/// `[2]`, `(2)`, `2)` or `2:`.
fn is_ordinal(line: &str) -> bool {
    let number = line.trim().strip_suffix([']', ')', ':']);
    number.is_some_and(|it| is_digits(it.strip_prefix(['[', '(']).unwrap_or(it)))
}

/// Letters and then perhaps a number, or a size such as `5x5`.
fn reads_as_a_word(text: &str) -> bool {
    let letters = text.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_size =
        letters.len() < text.len() && letters.strip_suffix(['x', 'X']).is_some_and(is_digits);
    let enough = if letters.len() == text.len() { 2 } else { 3 };
    is_size || (letters.len() >= enough && letters.chars().all(char::is_alphabetic))
}
