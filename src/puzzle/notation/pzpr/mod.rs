//! The URLs and files of puzz.link and pzv.jp, whose library is pzprjs.
//!
//! All genres are made of a few parts, so a genre is a list of those for its URL and another for
//! its file. A new one needs only its entry in [`genre`], and any part that no other has.

mod body;
mod file;
mod framed;
mod genre;
mod outside;
mod url;

pub(super) use file::{is_file, read_file};
pub(super) use genre::Genres;
pub(crate) use genre::{
    AKARI, Genre, HITORI, KAKURO, MASYU, NONOGRAM, NURIKABE, SHIKAKU, SKYSCRAPERS, SLITHERLINK,
    STAR_BATTLE, SUDOKU,
};
pub(super) use url::{is_url, read_url};
