//! Solve, check, explain and generate grid puzzles: Hitori, Sudoku, and any kind that rules describe.
//!
//! A [`PuzzleKind`] reads and generates puzzles, and a [`Puzzle`] does the rest. Every solution is
//! checked against the rules before it is returned, and every search stops when its
//! [`Budget`](crate::sat::Budget) is spent.
//!
//! # Sudoku
//!
//! ```
//! use tokensat::puzzles::{Grade, PuzzleKind, Rating, Size};
//! use tokensat::sat::Budget;
//!
//! let budget = Budget::unlimited();
//! let sudoku = PuzzleKind::named("sudoku", &[])?;
//!
//! let puzzle = sudoku.read("1...\n..2.\n.3..\n...4")?;
//! let solution = puzzle.solve(&budget)?.expect("it has one");
//! assert_eq!(solution.rows().next(), Some(&[1, 2, 4, 3][..]));
//! assert!(puzzle.is_unique(&budget)?);
//!
//! let fresh = sudoku.generate(Size::square(6), Grade::Easy, 1, &budget)?;
//! assert_eq!(fresh.grade(&budget)?, Rating::Graded(Grade::Easy));
//! println!("{fresh}");
//! # Ok::<(), tokensat::puzzles::PuzzleError>(())
//! ```
//!
//! # Hitori
//!
//! Shade cells so that no number is white twice in a row or column, no two shaded cells share a
//! side, and the white cells are connected. In an answer, 1 is shaded and 0 is white.
//!
//! ```
//! use tokensat::puzzles::{Cell, PuzzleKind};
//! use tokensat::sat::Budget;
//!
//! let budget = Budget::unlimited();
//! let puzzle = PuzzleKind::named("hitori", &[])?.read("11214\n15543\n14132\n25335\n42511")?;
//!
//! let explanation = puzzle.explain(&budget)?;
//! for step in &explanation.steps {
//!     println!("{}: {}", step.technique, step.text);
//! }
//! let [solution] = explanation.verdict.solutions() else {
//!     panic!("it has exactly one solution");
//! };
//! assert_eq!(solution.value(Cell::new(0, 0)), 1);
//! assert!(puzzle.check(solution.rows(), &budget)?.is_correct());
//!
//! let all_white = puzzle.check([[0; 5]; 5], &budget)?;
//! assert_eq!(all_white.violations[0].rule, 1);
//! # Ok::<(), tokensat::puzzles::PuzzleError>(())
//! ```
//!
//! # Your own rules
//!
//! ```
//! use tokensat::puzzles::{Grade, PuzzleKind, Size};
//! use tokensat::sat::Budget;
//!
//! let rules = r#"
//!     grid: digit(1..rows, 1..cols, 1..rows)
//!     rule "r{r}c{c} is given":
//!       forall r, c in 1..rows if given(r,c): digit(r, c, clue(r,c))
//!     rule "row {r} holds one {d}":
//!       forall r, d in 1..rows: exactly 1 (digit(r,c,d) for c in 1..rows)
//!     rule "column {c} holds one {d}":
//!       forall c, d in 1..rows: exactly 1 (digit(r,c,d) for r in 1..rows)
//! "#;
//! let budget = Budget::unlimited();
//! let latin_square = PuzzleKind::from_rules(rules, &[])?;
//!
//! let puzzle = latin_square.read("1 . .\n. . .\n. . .")?;
//! assert_eq!(puzzle.solutions(100, &budget)?.len(), 4);
//!
//! let judgement = puzzle.check([[1, 2, 3], [2, 3, 1], [3, 2, 1]], &budget)?;
//! assert!(judgement.violations[0].text.contains("column 2"));
//!
//! let fresh = latin_square.generate(Size::square(4), Grade::Easy, 1, &budget)?;
//! assert!(fresh.is_unique(&budget)?);
//! # Ok::<(), tokensat::puzzles::PuzzleError>(())
//! ```

pub(crate) mod catalog;
mod library;
pub(crate) mod link;
pub(crate) mod stored;
#[cfg(test)]
mod tests;

pub use crate::logic::lattice::Side;
pub use crate::puzzle::verbs::Judgement;
pub use crate::puzzle::{
    Answer, Cell, Conflict, Explanation, Grade, Link, MAX_SIDE, Mark, PuzzleError, Rating, Size,
    State, Step, Verdict, Violation,
};
pub use library::{Puzzle, PuzzleKind};
