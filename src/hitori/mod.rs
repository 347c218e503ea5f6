//! Hitori: boards, rules, notations, encodings and solvers.
//!
//! Shade cells of a grid so that (1) no number is white twice in a row or column, (2) no two shaded
//! cells share a side, and (3) the white cells are connected through sides.
//!
//! ```
//! use tokensat::hitori::{self, Board, Cell, Encoding};
//! use tokensat::sat::{self, Answer, Budget};
//!
//! let board: Board = "11214\n15543\n14132\n25335\n42511".parse()?;
//! let budget = Budget::unlimited();
//!
//! let solution = hitori::solve(&board, &budget)?.expect("it has one");
//! assert!(solution.is_shaded(Cell::new(0, 0)));
//! assert!(hitori::check(&board, &solution).is_empty());
//! assert_eq!(hitori::second_solution(&board, &solution, &budget)?, None);
//!
//! // The same through a formula, which `to_string` writes as DIMACS for any solver.
//! let cnf = hitori::encode(&board, Encoding::Planar, &budget)?;
//! let Answer::Satisfiable(model) = sat::solve(cnf.formula(), &budget) else {
//!     panic!("it has a model");
//! };
//! assert_eq!(cnf.decode(&model), solution);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod board;
pub mod deduce;

pub(crate) mod encoding;
pub mod generate;
mod kind;
pub(crate) mod notation;
pub(crate) mod rules;
mod shading;
mod solver;
mod tables;
#[cfg(test)]
pub(crate) mod testing;

pub(crate) use crate::puzzle::Size;
pub use crate::puzzle::{Cell, Line, MAX_SIDE};
pub use board::{Board, BoardError};
pub use encoding::{Cnf, EncodeError, Encoding, encode};
pub(crate) use kind::Hitori;
pub use notation::{
    Notation, Puzzle, ReadOptions, WriteError, Zero, read_puzzles, read_solution, write_puzzle,
};
pub use rules::{Violation, check};
pub use shading::Shading;
pub(crate) use solver::{Darker, MinimalSolutions, one_darker, solve_assuming, whiten_needless};
pub use solver::{second_solution, solve};
