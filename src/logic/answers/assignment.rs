//! Reading an assignment.

use super::{Cursor, Piece, Sign, scan};
use crate::ParseError;
use crate::sat::{Formula, Lit, Var};
use crate::text::{excerpt, lines};

/// Values for some of a formula's variables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Assignment {
    /// In the order of the text, each variable once.
    pub(crate) literals: Vec<Lit>,
    /// Whether it only lists variables, as books give the set of those that are true.
    pub(crate) lists_true_ones: bool,
}

/// Reads `p = 1, q = 0`, `p: true`, `v(p) = T`, `{p, ¬q}`, `1 -2 0`, a row of values under a row
/// of names, JSON, or what a solver prints.
pub(crate) fn read_assignment(formula: &Formula, text: &str) -> Result<Assignment, ParseError> {
    let is_solvers = lines(text).any(|(_, line)| line.trim() == "s SATISFIABLE");
    let mut pieces = Vec::new();
    for (_, line) in lines(text) {
        let own = scan(formula, line);
        let cursor = Cursor::new(formula, line, &own);
        let is_data = !is_solvers || cursor.written(0) == "v";
        let is_prose = cursor.ahead(0) == Sign::Word
            && cursor.written(0) == "c"
            && cursor.ahead(1) != Sign::Colon;
        // `logic valid` says what its counter-model shows on the line before it.
        if is_data && !is_prose && !line.trim_end().ends_with(" under") {
            let offset = line.as_ptr().addr() - text.as_ptr().addr();
            pieces.extend(own.iter().skip(is_solvers.into()).map(|piece| Piece {
                sign: piece.sign,
                at: piece.at.start + offset..piece.at.end + offset,
            }));
        }
    }
    let mut reader = Reader {
        cursor: Cursor::new(formula, text, &pieces),
        values: vec![None; formula.num_vars()],
        read: Assignment::default(),
    };
    if !reader
        .cursor
        .rest
        .iter()
        .any(|piece| piece.sign != Sign::Word)
    {
        return Err(reader
            .cursor
            .expected("an assignment such as `p = true, q = false`"));
    }
    reader.all()?;
    Ok(reader.read)
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    values: Vec<Option<bool>>,
    read: Assignment,
}

impl Reader<'_> {
    /// The truth value so far ahead. A variable named `t` is one only where nothing else could stand.
    fn value(&self, by: usize, is_due: bool) -> Option<bool> {
        match self.cursor.ahead(by) {
            Sign::Constant(value) => Some(value),
            Sign::Number(number @ 0..=1) => Some(number == 1),
            Sign::Atom(_) if !is_due => None,
            _ if self.cursor.is_word(by, "t tt yes") => Some(true),
            _ => self.cursor.is_word(by, "f ff no").then_some(false),
        }
    }

    fn set(&mut self, lit: Lit, at: &Cursor) -> Result<(), ParseError> {
        match self.values[lit.var().index()].replace(lit.is_positive()) {
            None => self.read.literals.push(lit),
            Some(before) if before == lit.is_positive() => {}
            Some(_) => {
                let name = excerpt(&at.formula.name(lit.var()));
                return Err(at.error(format!("{name} is made both true and false")));
            }
        }
        Ok(())
    }

    /// How many signs ahead only lead up to the values: `M =`, `v(`, or JSON's `"status": "…"`.
    fn preamble(&self) -> usize {
        let cursor = &self.cursor;
        match [0, 1, 2].map(|by| cursor.ahead(by)) {
            [Sign::Word, Sign::Colon, _] if cursor.is_word(0, "\"status\"") => {
                2 + usize::from(cursor.written(2).starts_with('"'))
            }
            [Sign::Word, ..] if cursor.is_word(0, "\"values\"") => cursor.rest.len(),
            [Sign::Word | Sign::Atom(_), Sign::Colon, Sign::Open(_)] => 2,
            [Sign::Word, Sign::Colon, Sign::Atom(_) | Sign::Not]
                if self.value(2, true).is_none() =>
            {
                2
            }
            [Sign::Word | Sign::Atom(_), Sign::Open(_), Sign::Atom(_)]
                if cursor.gap_after(0).is_empty() && cursor.ahead(4) == Sign::Colon =>
            {
                2
            }
            [Sign::Word, ..] if cursor.is_word(0, "v sat satisfiable") => 1,
            [
                Sign::Open(_) | Sign::Close | Sign::Comma | Sign::And | Sign::Dot | Sign::Empty,
                ..,
            ] => 1,
            [Sign::Number(0), ..] => 1,
            _ => 0,
        }
    }

    fn all(&mut self) -> Result<(), ParseError> {
        if self.table()? {
            return Ok(());
        }
        let (mut only_names, mut equal) = (true, Vec::new());
        while self.cursor.ahead(0) != Sign::End {
            if let signs @ 1.. = self.preamble() {
                self.cursor.skip(signs);
                continue;
            }
            let start = self.cursor.clone();
            let lit = self.cursor.literal().map_err(|fault| fault.error)?;
            equal.push(lit);
            let closed = usize::from(self.cursor.ahead(0) == Sign::Close);
            let is_tied = matches!(self.cursor.ahead(closed), Sign::Colon | Sign::Arrow)
                || self.cursor.is_word(closed, "is") && self.value(closed + 1, true).is_some();
            let mut value = None;
            if is_tied {
                self.cursor.skip(closed + 1);
                // As in `p = q = 1`.
                if matches!(
                    (self.cursor.ahead(0), self.cursor.ahead(1)),
                    (Sign::Atom(_), Sign::Colon)
                ) && self.cursor.gap_after(0) != "\n"
                {
                    continue;
                }
                value = Some(
                    self.value(0, true)
                        .ok_or_else(|| self.cursor.expected("`true` or `false`"))?,
                );
            } else if matches!(start.ahead(0), Sign::Atom(_)) {
                self.cursor
                    .skip((self.cursor.ahead(0) == Sign::Comma).into());
                value = self.value(0, false);
            }
            self.cursor.skip(value.is_some().into());
            only_names &= value.is_none() && lit.is_positive();
            for lit in std::mem::take(&mut equal) {
                self.set(if value == Some(false) { !lit } else { lit }, &start)?;
            }
        }
        self.read.lists_true_ones = only_names;
        Ok(())
    }

    /// Reads names and then as many values, or a value for each atom alone, if that is all there is.
    fn table(&mut self) -> Result<bool, ParseError> {
        let is_layout = |sign| {
            matches!(
                sign,
                Sign::Comma | Sign::Or | Sign::Colon | Sign::Other | Sign::Open(_) | Sign::Close
            )
        };
        let (cursor, atoms) = (self.cursor.clone(), self.cursor.formula.num_atoms());
        let cells: Vec<_> = (0..cursor.rest.len())
            .filter(|&by| !is_layout(cursor.ahead(by)))
            .collect();
        let name = |&by: &usize| match cursor.ahead(by) {
            Sign::Atom(lit) => Some(lit),
            _ => None,
        };
        let values = |cells: &[usize], is_due| -> Option<Vec<_>> {
            cells.iter().map(|&by| self.value(by, is_due)).collect()
        };
        let (first, second) = cells.split_at(cells.len() / 2);
        let headed = || {
            let names: Vec<_> = first.iter().map(name).collect::<Option<_>>()?;
            let values = values(second, false).or_else(|| {
                values(second, true)
                    .filter(|_| cursor.gap_after(first[first.len() - 1]).contains('\n'))
            })?;
            (names.len() == values.len()).then_some((names, values))
        };
        let bare = || {
            // `1 0` is also DIMACS, and says the same.
            let values = values(&cells, false).filter(|values| values.len() == atoms)?;
            Some((
                (0..atoms)
                    .map(|at| Var::from_index(at).positive())
                    .collect(),
                values,
            ))
        };
        let Some((names, values)) = (!first.is_empty()).then(headed).flatten().or_else(bare) else {
            return Ok(false);
        };
        for (lit, value) in names.into_iter().zip(values) {
            self.set(if value { lit } else { !lit }, &cursor)?;
        }
        Ok(true)
    }
}
