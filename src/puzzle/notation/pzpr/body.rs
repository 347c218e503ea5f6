//! The parts of a URL that follow its size.

use super::genre::{Genre, QUESTION_MARKS, UrlPart, circle, unless_blank};
use super::outside::{WHITE, list, margins, sums, widened};
use super::url::Rest;
use crate::puzzle::notation::fields::found;
use crate::puzzle::notation::reading::{Flaw, Found, Zero};
use crate::puzzle::{Clue, Clues, Size};

const ANY: &str = "a digit, a letter, `-` or `.`";

/// A cell, and the number of blanks that follow it.
type Step = Result<(Option<Clue>, u32), Flaw>;

impl Rest<'_> {
    /// So many cells for a board of some size. The last step may give up to `spare` blanks too many.
    fn cells(
        &mut self,
        (count, size): (usize, Size),
        spare: usize,
        step: &mut dyn FnMut(&mut Self) -> Step,
    ) -> Result<Vec<Option<Clue>>, Flaw> {
        let mut cells = Vec::new();
        while cells.len() < count {
            if self.peek().is_none() {
                return Err(self.miscounted((count, size), &cells.len()));
            }
            let (clue, blanks) = step(self)?;
            let most = count + if clue.is_some() { spare } else { 0 };
            cells.push(clue);
            cells.resize(cells.len() + blanks as usize, None);
            if cells.len() > most {
                return Err(self.miscounted((count, size), &"more"));
            }
        }
        cells.truncate(count);
        Ok(cells)
    }

    fn bits(&mut self, count: usize) -> Result<Vec<bool>, Flaw> {
        let mut bits = Vec::new();
        while bits.len() < count {
            let digit = self.number(1, 32, "more borders, as digits or letters up to `v`")?;
            bits.extend([16, 8, 4, 2, 1].map(|bit| digit & bit != 0));
        }
        Ok(bits)
    }

    /// `0` to `j` are 0 to 19, `A` to `Z` are 20 to 45, and `-` is no sum.
    fn sum(&mut self) -> Result<u32, Flaw> {
        const EXPECTED: &str = "a sum, as a digit, a letter or `-`";
        match self.peek() {
            Some('A'..='Z') => Ok(self.number(1, 36, EXPECTED)? + 10),
            _ if self.takes('-') => Ok(0),
            _ => self.number(1, 20, EXPECTED),
        }
    }

    fn board_of_sums(&mut self, size: Size) -> Result<Clues, Flaw> {
        let black = Some(Clue::Word(",".into()));
        let inner = self.cells((size.area(), size), 0, &mut |rest| match rest.peek() {
            Some('k'..='z') => Ok((None, rest.number(1, 36, ANY)? - 20)),
            _ if rest.takes('.') => Ok((black.clone(), 0)),
            _ => Ok((sums(rest.sum()?, rest.sum()?).or(black.clone()), 0)),
        })?;
        let mut clues = Clues::blank(widened(size));
        let width = clues.size.width;
        for col in (0..size.width).filter(|&col| inner[col].is_none()) {
            clues.cells[col + 1] = sums(self.sum()?, 0);
        }
        for row in (0..size.height).filter(|&row| inner[row * size.width].is_none()) {
            clues.cells[(row + 1) * width] = sums(0, self.sum()?);
        }
        for (cell, clue) in size.cells().zip(inner) {
            clues.cells[(cell.row + 1) * width + cell.col + 1] = match clue {
                None => WHITE,
                clue => clue.filter(|it| Some(it) != black.as_ref()),
            };
        }
        Ok(clues)
    }

    pub(super) fn part(
        &mut self,
        (genre, part): (&Genre, UrlPart),
        puzzle: &mut Found,
        zero: Option<Zero>,
    ) -> Result<(), Flaw> {
        let (clues, mut has_unknown) = (&mut puzzle.clues, false);
        let size @ Size { width, height } = clues.size;
        let board = (size.area(), size);
        let alone = |number| (unless_blank(number, zero), 0);
        let mut question = || Ok((genre.question_mark(&mut has_unknown), 0));
        let mut hexadecimal = |rest: &mut Self| {
            if rest.takes('.') {
                question()
            } else if rest.takes('-') {
                (rest.number(2, 16, "two hexadecimal digits after `-`")).map(alone)
            } else if rest.takes('+') {
                (rest.number(3, 16, "three hexadecimal digits after `+`")).map(alone)
            } else {
                Ok(match rest.number(1, 36, ANY)? {
                    number @ ..16 => alone(number),
                    run => (None, run - 16),
                })
            }
        };
        match part {
            UrlPart::Param(name) => {
                let (at, text) = self.field()?;
                let wrong = |_| {
                    (
                        at,
                        format!("expected the number of {name}, found {}", found(text)),
                    )
                };
                clues
                    .variant
                    .state(name, text.parse::<u32>().map_err(wrong)?.into());
            }
            UrlPart::Numbers36 => {
                clues.cells = self.cells(board, 0, &mut |rest| {
                    if rest.takes('%') || rest.takes('@') {
                        question()
                    } else if rest.takes('.') {
                        Ok((None, 0))
                    } else if rest.takes('-') {
                        (rest.number(2, 36, "two digits or letters after `-`")).map(alone)
                    } else {
                        rest.number(1, 36, ANY).map(alone)
                    }
                })?;
            }
            UrlPart::Numbers16 => clues.cells = self.cells(board, 0, &mut hexadecimal)?,
            UrlPart::Numbers4 => {
                clues.cells = self.cells(board, 2, &mut |rest| {
                    if rest.takes('.') {
                        return question();
                    }
                    match rest.number(1, 36, "a digit, a letter or `.`")? {
                        code @ ..15 => Ok((Some(Clue::Number(code % 5)), code / 5)),
                        15 => Err((rest.at - 1, "expected a clue or blanks, found `f`".into())),
                        run => Ok((None, run - 16)),
                    }
                })?;
            }
            UrlPart::Circles => {
                for three in clues.cells.chunks_mut(3) {
                    let digit = self.number(1, 27, "more cells, as digits or letters up to `q`")?;
                    for (cell, weight) in three.iter_mut().zip([9, 3, 1]) {
                        *cell = circle(digit / weight % 3);
                    }
                }
            }
            UrlPart::Lists => {
                let (above, left) = margins(size);
                let count = above * width + left * height;
                let cells = self.cells((count, size), 0, &mut hexadecimal)?;
                let (top, side) = cells.split_at(above * width);
                for (cells, length) in [(top, above), (side, left)] {
                    let lists = cells.chunks(length.max(1)).map(|it| list(it.iter().rev()));
                    clues.others.push(lists.collect());
                }
            }
            UrlPart::Rim => {
                let mut rim = self.cells((2 * (width + height), size), 0, &mut hexadecimal)?;
                let sides = [width, width, height, height].map(|it| rim.drain(..it).collect());
                clues.others = sides.into();
                if !matches!(self.ahead(), "" | ".") {
                    clues.cells = self.cells(board, 0, &mut hexadecimal)?;
                }
            }
            UrlPart::Sums => *clues = self.board_of_sums(size)?,
            UrlPart::Borders => {
                let beside = self.bits(width.saturating_sub(1) * height)?;
                let below = self.bits(width * height.saturating_sub(1))?;
                *clues =
                    std::mem::take(clues).with_borders(|[one, other]| match one.row == other.row {
                        true => beside[one.row * (width - 1) + one.col],
                        false => below[size.index(one)],
                    });
            }
        }
        puzzle
            .notes
            .extend(has_unknown.then(|| QUESTION_MARKS.into()));
        Ok(())
    }
}
