//! The one step that removes what stands around the cells of a grid, for puzzles and answers alike:
//! comments, rulers, labels and empty rows. It also parts rows that share a line. What comes out
//! is a row to a line, with titles, headers and links between, and a note for all that it did.

use std::collections::VecDeque;

use super::fields::{CLOSERS, Charset, OPENERS, Token, is_bar, trimmed};
use super::reading::{Note, Zero};
use super::stated::Statements;
use super::syntax::LineClass::{Comment, Dashes, Empty, Letters, Link, Row, Ruler, Text};
use super::syntax::{HEADER_FOLLOWS, SourceLine, Syntax, ZERO_IS_A_NUMBER};
use super::{blank_rows, labels};
use crate::puzzle::{MAX_SIDE, Size};
use crate::text::{self, counted, excerpt};

/// Room for the tallest grid and its regions, with a ruler under each row. Longer runs of lines
/// are taken in parts, so that memory does not grow with the text.
const MAX_BLOCK: usize = 4 * MAX_SIDE + 16;

/// How many lines one puzzle can need to see: its clues, its regions and what stands around them.
const AHEAD: usize = 2 * MAX_SIDE + 8;

const COMMENT_OR_ROW: &str = "this could be a comment, or a row that starts with a mark: \
    put `.` or the clue in place of the mark, or a header `rows cols` above the grid";

/// The lines from one blank line, link or numbered heading to the next.
type Block<'a> = Vec<SourceLine<'a>>;

/// Gives the lines of a text, which it clears a block at a time.
pub(super) struct Frame<'a> {
    source: Box<dyn Iterator<Item = (usize, &'a str)> + 'a>,
    syntax: Syntax<'a>,
    /// The size that grids must have, if that is known.
    size: Option<Size>,
    /// The lines that are cleared and not yet taken.
    ready: VecDeque<SourceLine<'a>>,
    /// The first line of the next block.
    held: Option<SourceLine<'a>>,
    /// Whether the next line that is kept stands apart.
    apart: bool,
    /// In the order of their lines.
    pub(super) notes: VecDeque<Note>,
    pub(super) statements: Statements,
}

impl<'a> Iterator for Frame<'a> {
    type Item = SourceLine<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            self.clear_block()?;
        }
        self.ready.pop_front()
    }
}

impl<'a> Frame<'a> {
    pub(super) fn new(text: &'a str, syntax: Syntax<'a>, size: Option<Size>) -> Self {
        Self {
            source: Box::new(text::lines(text)),
            syntax,
            size,
            ready: VecDeque::new(),
            held: None,
            apart: false,
            notes: VecDeque::new(),
            statements: Statements::default(),
        }
    }

    /// The next lines, enough for any puzzle. They stay until they are taken.
    pub(super) fn ahead(&mut self) -> &mut [SourceLine<'a>] {
        // Filling up at once, and not for each puzzle, keeps the lines from being moved each time.
        let ahead = AHEAD * self.syntax.legend.schema.inputs.len().max(1);
        if self.ready.len() < ahead {
            while self.ready.len() < 2 * ahead && self.clear_block().is_some() {}
        }
        self.ready.make_contiguous()
    }

    /// Takes so many lines, and the notes up to the line after them.
    pub(super) fn advance(&mut self, lines: usize, notes: &mut Vec<Note>) {
        let last = self.ready[lines - 1].number;
        self.ready.drain(..lines);
        let own = self.notes.partition_point(|note| note.0 <= last + 1);
        notes.extend(self.notes.drain(..own));
    }

    fn clear_block(&mut self) -> Option<()> {
        let first = self.held.take().or_else(|| self.line())?;
        let mut block = Block::with_capacity(first.count.min(MAX_SIDE));
        block.push(first);
        while let Some(line) = self.line() {
            let parts = line.apart && !labels::go_on(&block, &line, &self.syntax);
            if parts || block.len() == MAX_BLOCK {
                self.held = Some(line);
                break;
            }
            block.push(line);
        }
        let mut notes = Vec::new();
        let is_plain = |it: &SourceLine| it.class == Row && it.charset != Charset::Any;
        if self.syntax.by_inputs.is_some() {
            // Lines differ in length and a clue may look like a label, so nothing is guessed.
            (block.iter_mut().filter(|it| it.class == Empty)).for_each(SourceLine::make_row);
            block = self.drop_drawing(block, &mut notes);
        } else if !block.iter().all(is_plain) {
            blank_rows::of_dashes(&mut block);
            blank_rows::of_separators(&mut block, self.size, &mut notes);
            block = self.drop_drawing(block, &mut notes);
            block = self.unfold(block, &mut notes);
        }
        if self.syntax.by_inputs.is_none() {
            notes.extend(labels::strip(&mut block, &self.syntax, self.size));
        }
        notes.sort_by_key(|note| note.0);
        self.notes.extend(notes);
        self.ready.extend(block);
        Some(())
    }

    /// The next line that is not blank. Comments that tell how to read are heeded here.
    fn line(&mut self) -> Option<SourceLine<'a>> {
        let (mut after_blank, mut is_header) = (false, false);
        loop {
            let (number, text) = self.source.next()?;
            let mut line = self.syntax.line(number, text, 0..text.len());
            match (line.class == Comment).then(|| trimmed(text)) {
                None if line.class == Empty && line.count == 1 => {
                    after_blank = true;
                    continue;
                }
                Some(HEADER_FOLLOWS) => {
                    is_header = true;
                    continue;
                }
                Some(ZERO_IS_A_NUMBER) => _ = self.syntax.zero.get_or_insert(Zero::Number),
                Some(comment) if !self.syntax.strict => self.statements.offer(number, comment),
                _ => {}
            }
            let opens_list = line.charset == Charset::Any && opens_grid(text);
            line.apart = after_blank || line.class == Link || line.is_heading() || opens_list;
            line.is_header = is_header;
            return Some(line);
        }
    }

    /// Drops comments, rulers and empty rows. Those that part two grids leave the next line apart.
    fn drop_drawing(&mut self, block: Block<'a>, notes: &mut Vec<Note>) -> Block<'a> {
        let rows = || block.iter().filter(|it| it.is_row());
        let widths: Vec<_> = rows().map(|it| it.width()).collect();
        let header = rows().next().and_then(|it| it.as_header());
        // Whether the rows make a grid as they are, so that no comment can be a missing one.
        let is_whole = self.size.is_some()
            || self.syntax.by_inputs.is_some()
            || widths.first().is_none_or(|&it| it == widths.len())
            || header.is_some_and(|it| it.height + 1 == widths.len());
        let is_cell =
            |it: Token| matches!(it.text, "#" | "@" | "*") || self.syntax.is_sure_cell(it);
        let (mut kept, mut rulers, mut above) = (Block::new(), Vec::new(), 0);
        for mut line in block {
            self.apart |= line.apart;
            let is_like_a_row = line.class == Comment
                && line.cells().all(is_cell)
                && (widths.contains(&line.width()) || widths.is_empty() && line.tokens.len() > 2);
            if is_like_a_row && !is_whole {
                (line.class, line.doubt) = (Row, Some(COMMENT_OR_ROW));
            } else if is_like_a_row {
                let text = excerpt(trimmed(line.text));
                let note = format!("skipped {text} as a comment, though it looks like a row");
                notes.push((line.number, note));
            }
            match line.class {
                Comment => {}
                Empty => self.apart = true,
                Ruler | Dashes => {
                    // A word that is underlined is a title.
                    if matches!(&kept[..], [it] if it.class == Letters && it.word().is_some()) {
                        kept[0].class = Text;
                    }
                    rulers.push(line.number);
                    above += 1;
                }
                _ => {
                    // Within a box, one ruler only parts rows.
                    let ruled_off = above > 1 || above == 1 && !line.text.contains(is_bar);
                    (line.apart, above) = (std::mem::take(&mut self.apart) || ruled_off, 0);
                    kept.push(line);
                }
            }
        }
        let skipped = || format!("skipped {}", counted(rulers.len(), "ruler", "rulers"));
        notes.extend(rulers.first().map(|&first| (first, skipped())));
        kept
    }

    /// Parts the rows of lines such as `[[1, 2], [2, 1]]`, `1 2; 2 1` and `12/21`.
    fn unfold(&mut self, block: Block<'a>, notes: &mut Vec<Note>) -> Block<'a> {
        let height = block.iter().filter(|line| line.is_row()).count();
        let has_slash = self.syntax.legend.has_slash();
        let mut lines = Vec::with_capacity(block.len());
        for mut line in block {
            line.apart |= std::mem::take(&mut self.apart);
            // In a square grid, semicolons only group the cells of a row.
            let is_whole = line.class == Link || line.is_row() && line.count == height;
            let all_ends = [&CLOSERS[..], &[';'], &['/']];
            let all_ends = &all_ends[..if has_slash { 2 } else { 3 }];
            if line.charset == Charset::Any
                && !is_whole
                && lines.len() < MAX_BLOCK * MAX_SIDE
                && let Some((mut rows, ends)) = all_ends
                    .iter()
                    .find_map(|&it| Some((self.rows_in(&line, it)?, it)))
            {
                let note = format!("read this line as {} rows", rows.len());
                notes.push((line.number, note));
                self.apart = ends != CLOSERS;
                rows[0].apart |= line.apart || self.apart;
                lines.extend(rows);
            } else {
                lines.push(line);
            }
        }
        lines
    }

    /// The rows of a line in which each ends with one of some characters, if they are even.
    fn rows_in(&self, line: &SourceLine<'a>, ends: &[char]) -> Option<Block<'a>> {
        let (mut rows, mut start) = (Block::new(), 0);
        line.text.find(ends)?;
        for piece in line.text.split(ends) {
            let end = start + piece.len();
            let mut row = self.syntax.line(line.number, line.text, start..end);
            (row.apart, row.zero, start) = (opens_grid(piece), line.zero, end + 1);
            match row.class {
                Empty => continue,
                Dashes => row.class = Row,
                _ => {}
            }
            let fits = row.apart || rows.last().is_none_or(|it| it.width() == row.width());
            (row.is_row() && row.width() > 1 && fits && rows.len() < MAX_BLOCK).then_some(())?;
            rows.push(row);
        }
        // `10;11` is one row, and `12/31/26` a date.
        let is_square = ends == ['/'] && rows.len() == rows.first()?.width();
        let are_rows = is_square || rows.iter().all(|row| row.word().is_none());
        (rows.len() > 1 && are_rows).then_some(rows)
    }
}

/// Whether a text starts with the bracket of a grid and then that of its first row.
fn opens_grid(text: &str) -> bool {
    let start = text.trim_start_matches([',', ' ']).strip_prefix(OPENERS);
    start.is_some_and(|rest| rest.trim_start().starts_with(OPENERS))
}
