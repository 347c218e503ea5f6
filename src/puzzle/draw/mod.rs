//! Pictures of puzzles, as SVG. Each brings its own white paper, so it reads on any background.

mod edges;
mod figure;
mod glyph;
mod grid;
mod layout;
mod margins;
mod paper;
mod picture;
mod ruling;
mod sheet;
mod signs;
mod step;
mod svg;
#[cfg(test)]
mod tests;
mod writing;

pub(crate) use figure::Figure;
pub(crate) use glyph::Glyph;
pub(crate) use layout::Layout;
pub(crate) use paper::{MOST_PER_PAGE, Paper};
pub(crate) use picture::picture;
pub(crate) use sheet::{Item, Key, Sheet};
pub(crate) use step::step_picture;
