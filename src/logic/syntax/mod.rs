//! From text to a tree, and back.
//!
//! A text with two likely meanings is refused, and the message shows how to write each (`doubts`,
//! `names`, `mistyped`). Quotes or a `vars:` line always make a name an atom.

mod applied;
mod atoms;
mod builtins;
mod calls;
mod clues;
mod company;
mod declarations;
mod doubts;
mod formulas;
mod input;
mod labels;
mod latex;
mod layout;
pub(crate) mod lexer;
mod mistyped;
mod mixed;
mod names;
mod noted;
mod notes;
mod parser;
mod print;
mod ranges;
mod sentences;
mod sequents;
mod sets;
mod signs;
mod statements;
mod symbols;
mod terms;
mod token;
mod tree;

pub(crate) use builtins::{Builtin, DIRECTIONS};
pub(crate) use doubts::upgraded;
pub(crate) use labels::starts_with_number_label;
pub(crate) use notes::{own_number, own_numbers};
pub(crate) use parser::Context;
pub(crate) use print::{Printer, Style, quoted_unless_plain, split_indexed};
pub(crate) use sentences::blanks;
pub(crate) use statements::{atoms_in, parse, parse_in};
pub(crate) use tree::*;
