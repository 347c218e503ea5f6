//! Parts a text into puzzles and the prose between them.

use super::fields::{found, trimmed};
use super::frame::Frame;
use super::prose::Prose;
use super::reading::{Flaw, Found, MAX_PUZZLES, Notation, Note, placed, told, too_many_puzzles};
use super::syntax::{LineClass, SourceLine, Syntax, up_to_break};
use super::{grid, header, inputs, one_line, title};
use crate::ParseError;
use crate::puzzle::{Clues, Variant};
use crate::text::{self, counted, excerpt};

/// After so many lines of text in a row, the rest is not searched for puzzles.
const MAX_TITLE_LINES: usize = 200;

/// Every puzzle in a text. There is at least one entry.
pub(super) fn read_grids(
    text: &str,
    syntax: Syntax,
    read_link: &dyn Fn(&str) -> Result<Found, Flaw>,
) -> Vec<Result<Found, ParseError>> {
    let kept = syntax.legend.kept();
    let syntax = Syntax {
        by_inputs: (!syntax.legend.is_grids()).then_some(&kept),
        ..syntax
    };
    let mut reader = Reader {
        frame: Frame::new(text, syntax, None),
        syntax,
        read_link,
        prose: Prose::default(),
        notes: Vec::new(),
        in_batch: false,
        puzzles: Vec::new(),
    };
    match reader.text(text) {
        Ok(()) => reader.puzzles,
        Err(error) => vec![Err(error)],
    }
}

struct Reader<'a> {
    frame: Frame<'a>,
    syntax: Syntax<'a>,
    read_link: &'a dyn Fn(&str) -> Result<Found, Flaw>,
    /// The text and the notes since the last puzzle.
    prose: Prose<'a>,
    notes: Vec<Note>,
    /// Whether the last grid stood on one line.
    in_batch: bool,
    puzzles: Vec<Result<Found, ParseError>>,
}

impl Reader<'_> {
    /// Fails only for what spoils every puzzle of the text.
    fn text(&mut self, text: &str) -> Result<(), ParseError> {
        text::refuse_workbook(text)?;
        let count = header::count(self.frame.ahead(), &self.syntax);
        let announced = count.and_then(|count| Some((self.frame.next()?.number, count)));
        while let Some(line) = self.frame.ahead().first()
            && self.prose.lines.len() <= MAX_TITLE_LINES
        {
            if self.puzzles.len() == MAX_PUZZLES {
                return Err(too_many_puzzles(line.number));
            }
            self.title_or_puzzle();
        }
        self.notes.extend(self.frame.notes.drain(..));
        if let Some((line, count)) = announced {
            if count == self.puzzles.len() {
                let note = format!("read `{count}` as the number of puzzles");
                self.notes.push((line, note));
            } else if self.puzzles.iter().all(Result::is_ok) {
                let holds = counted(self.puzzles.len(), "puzzle", "puzzles");
                let message = format!(
                    "`{count}` is neither the size of a grid nor the number of puzzles, since the rest reads as {holds}: write a row on each line, with `.` for a blank"
                );
                return Err(ParseError::new(line, 1, message));
            }
        }
        if let Err(error) = self.ending(text) {
            self.puzzles.push(Err(error));
        }
        if let Some(last) = self.puzzles.iter_mut().flatten().next_back() {
            last.notes.extend(told(std::mem::take(&mut self.notes)));
            last.prose.extend(["\n", &self.prose.text()]);
        }
        Ok(())
    }

    fn title_or_puzzle(&mut self) {
        let (lines, syntax, notes) = (self.frame.ahead(), &self.syntax, &mut self.notes);
        let by_inputs = syntax.by_inputs.is_some();
        let mut in_header = None;
        if !by_inputs {
            one_line::drop_remarks(&mut lines[0], syntax, notes);
            in_header = header::take_param(lines, syntax);
        }
        let is_first = self.puzzles.is_empty() && self.prose.lines.is_empty();
        let is_link = lines[0].class == LineClass::Link || syntax.expects_links();
        let (puzzle, taken) = match title::is_title(lines, syntax, is_first, notes) {
            Ok(true) => return self.prose.lines.extend(self.frame.next()),
            Ok(false) if is_link => (link(&lines[0], syntax, self.read_link), 1),
            Ok(false) if by_inputs => inputs::puzzle(lines, syntax, notes),
            Ok(false) => grid::puzzle(lines, *syntax, &mut self.in_batch, notes),
            Err(error) => (Err(error), up_to_break(lines, 1)),
        };
        let (line, last) = (lines[0].number, lines[taken - 1].number);
        let doubt = |it: &SourceLine| Some(it.error_at_start(it.doubt?));
        let puzzle = lines[..taken].iter().find_map(doubt).map_or(puzzle, Err);
        self.frame.advance(taken, notes);

        let mut variant = match &puzzle {
            Ok(found) => found.clues.variant.clone(),
            Err(_) => Variant::default(),
        };
        if let Some((name, value)) = in_header {
            variant.state(name, value);
        }
        let stated = self.frame.statements.apply([line, last], &mut variant);
        let (prose, title) = (self.prose.text(), self.prose.title(is_link, syntax, notes));
        self.puzzles.extend(title.clone().err().map(Err));
        let notes = told(std::mem::take(notes));
        self.puzzles.push(puzzle.and_then(|mut it| {
            (it.title, it.prose, it.line) = (title.unwrap_or(None), prose, line);
            it.notes = [notes, placed(it.notes, line)].concat();
            it.clues.variant = variant;
            stated.map(|()| it)
        }));
    }

    /// Accounts for what follows the last puzzle. In Hitori, a text without one is the 0×0 puzzle.
    fn ending(&mut self, text: &str) -> Result<(), ParseError> {
        let (is_empty, gave_up) = (self.puzzles.is_empty(), !self.frame.ahead().is_empty());
        if let Some(line) = self.prose.lines.first().filter(|_| is_empty || gave_up) {
            let expected = match self.syntax.strict {
                true => "a grid of numbers, a puzz.link URL or a Singles ID",
                false => "a grid, a puzzle's URL or a game ID",
            };
            let message = format!("expected {expected}, found {}", found(trimmed(line.text)));
            return Err(line.error_at_start(message));
        }
        if is_empty && !self.syntax.strict {
            return Err(ParseError::new(1, 1, "expected a grid, found nothing"));
        }
        if is_empty {
            if !trimmed(text).is_empty() {
                let note = "read a text without cells as the 0×0 puzzle";
                self.notes.push((1, note.into()));
            }
            let empty = Found::new(Clues::default(), Notation::Compact);
            self.puzzles.push(Ok(empty));
        }
        let rest = self.frame.statements.finish();
        let rest = rest.and_then(|()| self.prose.finish(&self.syntax, &mut self.notes));
        // What follows a grid may be a part of its puzzle, so that is not solved without it.
        if rest.is_err() && !self.prose.follows_link {
            self.puzzles.pop_if(|it| it.is_ok());
        }
        rest
    }
}

fn link(
    line: &SourceLine,
    syntax: &Syntax,
    read: &dyn Fn(&str) -> Result<Found, Flaw>,
) -> Result<Found, ParseError> {
    let link = text::envelope::unwrapped(trimmed(line.text));
    let offset = line.text.find(link).unwrap_or(0);
    if matches!(syntax.format, Some(Notation::Grid | Notation::Compact)) {
        let message = format!("expected a grid, as --format says, found {}", excerpt(link));
        return Err(line.error(offset, message));
    }
    read(link).map_err(|(at, message)| line.error(offset + at, message))
}
