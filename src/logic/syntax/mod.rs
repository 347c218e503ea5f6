//! From text to a tree, and back.

mod formulas;
mod latex;
pub(crate) mod lexer;
mod notes;
mod parser;
mod print;
mod ranges;
mod sets;
mod statements;
mod symbols;
mod terms;
mod tree;

pub(crate) use notes::{own_number, own_numbers};
pub(crate) use print::{Printer, Style, quoted_unless_plain, split_indexed};
pub(crate) use statements::{blanks, parse};
pub(crate) use tree::*;
