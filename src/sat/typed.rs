//! Formulas as people type them, such as `(r | b | !p) & (p | y)`, `p -> q` or `{{p, q}, {¬p}}`,
//! and rules with indices. The manual's pages on formulas and on rules have the language.
//!
//! ```
//! use tokensat::sat::{self, Budget, typed};
//!
//! let formula = typed::read("(a ∧ b) ∨ c")?;
//! assert_eq!(typed::display(&formula).to_string(), "vars: a b c\n(a | c) & (b | c)\n");
//!
//! let seats = typed::read("forall s in 1..2: exactly 1 (sits(p,s) for p in 1..3)")?;
//! assert_eq!(sat::count_models(&seats, &Budget::unlimited())?.to_u128(), Some(9));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Variables are numbered as they first appear, except that `x1` … `xn` keep their numbers.

pub use crate::logic::{display, read};
