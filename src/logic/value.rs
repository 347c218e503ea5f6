//! The values that terms and indices take, and how they read in a sentence.

use std::fmt::Write;
use std::ops::Range;

use super::circuit::Node;
use super::lattice::{Lattice, Side};
use super::syntax::{DIRECTIONS, Symbol};
use crate::text::listed_up_to;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Value {
    Int(i64),
    Word(Symbol),
    /// The clue of a place that has none. It equals no number and no word.
    Blank,
    Side(Side),
    /// A row and a column from 1, which may lie outside the grid.
    Cell(i32, i32),
    /// The top left corner of such a cell.
    Corner(i32, i32),
    /// A position in the theory's lattice.
    Edge(u32),
    /// A position in the theory's lists.
    List(u32),
    Truth(Node),
    /// A position in the expander's numbers, which depend on the atoms.
    Number(u32),
    /// Of one of the `parts:`, the part that holds a cell. Cells are counted row by row from 0.
    Part(u32, u32),
    /// In measuring, the clue of a source at a place.
    Wanted(u32, u32),
}

impl Value {
    /// Whether it can be the index of an atom.
    pub(crate) fn is_index(self) -> bool {
        use Value::{Cell, Corner, Edge, Int, Side, Word};
        matches!(
            self,
            Int(_) | Word(_) | Side(_) | Cell(..) | Corner(..) | Edge(_)
        )
    }
}

/// A text with a value for each of its `{}`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Phrase(pub(crate) &'static str, pub(crate) [Value; 2]);

impl Phrase {
    pub(crate) fn of(text: &'static str, value: Value) -> Self {
        Self(text, [value, Value::Blank])
    }

    pub(super) fn write(self, out: &mut String, mut write: impl FnMut(&mut String, Value)) {
        let mut pieces = self.0.split("{}");
        out.extend(pieces.next());
        for (piece, value) in pieces.zip(self.1) {
            write(out, value);
            out.push_str(piece);
        }
    }
}

/// A value, and the formula under which it belongs to its list.
pub(super) type Member = (Value, Node);

#[derive(Clone, Debug, Default)]
pub(super) struct Lists {
    members: Vec<Member>,
    lists: Vec<List>,
}

#[derive(Clone, Debug)]
struct List {
    members: Range<u32>,
    /// What a sentence calls it, such as `row 3`.
    title: Option<Phrase>,
    is_ascending: bool,
}

impl Lists {
    pub(super) fn add(
        &mut self,
        members: impl IntoIterator<Item = Member>,
        title: Option<Phrase>,
    ) -> u32 {
        let start = self.members.len();
        self.members.extend(members);
        self.lists.push(List {
            members: start as u32..self.members.len() as u32,
            title,
            is_ascending: self.members[start..].is_sorted_by(|one, next| one.0 < next.0),
        });
        self.lists.len() as u32 - 1
    }

    #[inline]
    pub(super) fn get(&self, list: u32) -> &[Member] {
        let range = &self.lists[list as usize].members;
        &self.members[range.start as usize..range.end as usize]
    }

    pub(super) fn title(&self, list: u32) -> Option<Phrase> {
        self.lists[list as usize].title
    }

    /// The members that could equal a place: at most one, if the list is in reading order.
    pub(super) fn candidates(&self, list: u32, place: Value) -> &[Member] {
        let all = self.get(list);
        if !self.lists[list as usize].is_ascending
            || !matches!(place, Value::Cell(..) | Value::Corner(..) | Value::Edge(_))
        {
            return all;
        }
        (all.binary_search_by_key(&place, |it| it.0)).map_or(&[], |at| &all[at..=at])
    }

    pub(super) fn len(&self) -> usize {
        self.lists.len()
    }

    /// Forgets all but so many lists.
    #[inline]
    pub(super) fn truncate(&mut self, lists: usize) {
        if let Some(first) = self.lists.get(lists) {
            self.members.truncate(first.members.start as usize);
            self.lists.truncate(lists);
        }
    }
}

pub(super) struct Writer<'a> {
    pub(super) lists: &'a Lists,
    pub(super) lattice: Lattice,
    pub(super) word: &'a dyn Fn(Symbol) -> &'a str,
}

impl Writer<'_> {
    pub(super) fn write(&self, out: &mut String, value: Value) {
        let Lattice { rows, cols, .. } = self.lattice;
        let written = match value {
            Value::Int(number) => write!(out, "{number}"),
            Value::Word(symbol) => out.write_str((self.word)(symbol)),
            Value::Blank => out.write_str("blank"),
            Value::Side(side) => out.write_str(DIRECTIONS[side as usize][0]),
            Value::Cell(row, col) => write!(out, "r{row}c{col}"),
            Value::Corner(row, col) => {
                let (is_bottom, is_right) = (row as i64 > rows as i64, col as i64 > cols as i64);
                let level = if is_bottom { "bottom" } else { "top" };
                let side = if is_right { "right" } else { "left" };
                let (row, col) = (row - i32::from(is_bottom), col - i32::from(is_right));
                write!(out, "the {level} {side} corner of r{row}c{col}")
            }
            Value::Edge(edge) => out.write_str(&self.lattice.name(edge as usize)),
            Value::Part(_, cell) => {
                let (row, col) = (cell as usize / cols, cell as usize % cols);
                write!(out, "the part at r{}c{}", row + 1, col + 1)
            }
            Value::List(list) => return self.write_list(out, list),
            Value::Truth(node) if node.as_constant().is_some() => {
                write!(out, "{}", node == Node::TRUE)
            }
            Value::Truth(_) | Value::Number(_) | Value::Wanted(..) => out.write_str("?"),
        };
        written.expect("a string takes any text");
    }

    fn write_list(&self, out: &mut String, list: u32) {
        if let Some(title) = self.lists.title(list) {
            return title.write(out, |out, value| self.write(out, value));
        }
        let members = self.lists.get(list);
        let shown = |member: &Member| {
            let mut text = String::new();
            match member.0 {
                Value::List(inner) if self.lists.title(inner).is_none() => text.push('…'),
                value => self.write(&mut text, value),
            }
            text
        };
        *out += &match members {
            [] => "0".into(),
            [(Value::Int(_), _), ..] => Vec::from_iter(members.iter().map(shown)).join(" "),
            _ => listed_up_to(12, members.iter().map(shown)),
        };
    }
}
