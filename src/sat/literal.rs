//! Variables and literals. Constructors say whether they count from 0 (`index`) or 1 (`dimacs`).

use std::{fmt, ops::Not};

/// The most variables that a reader accepts in a formula.
pub const MAX_VARS: usize = 10_000_000;

/// The message for a variable or count, as `shown`, that is past [`MAX_VARS`].
pub(crate) fn too_many_vars(shown: &str) -> String {
    format!(
        "{shown} is past the limit of {} million variables",
        MAX_VARS / 1_000_000
    )
}

/// A propositional variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var(u32);

impl Var {
    /// The variable at a position counted from 0.
    ///
    /// # Panics
    /// If its DIMACS number would not fit an `i32`.
    #[inline]
    pub fn from_index(index: usize) -> Self {
        assert!(index < i32::MAX as usize, "variable index out of range");
        Self(index as u32)
    }

    /// Its position, counted from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// Its number in DIMACS, counted from 1.
    #[inline]
    pub fn to_dimacs(self) -> i32 {
        self.0 as i32 + 1
    }

    /// The literal that holds when this variable has the given value.
    #[inline]
    pub fn lit(self, value: bool) -> Lit {
        Lit(self.0 << 1 | u32::from(!value))
    }

    /// The literal "this variable is true".
    #[inline]
    pub fn positive(self) -> Lit {
        self.lit(true)
    }

    /// The literal "this variable is false".
    #[inline]
    pub fn negative(self) -> Lit {
        self.lit(false)
    }
}

/// A variable or its negation. `!lit` is the opposite literal, and it displays as in DIMACS.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lit(u32);

impl Lit {
    /// The literal with this signed DIMACS number; `None` for 0 and `i32::MIN`.
    #[inline]
    pub fn from_dimacs(number: i32) -> Option<Self> {
        let index = (number.checked_abs()? as u32).checked_sub(1)?;
        Some(Var(index).lit(number > 0))
    }

    /// Its signed number in DIMACS.
    #[inline]
    pub fn to_dimacs(self) -> i32 {
        let number = self.var().to_dimacs();
        if self.is_positive() { number } else { -number }
    }

    /// Its variable.
    #[inline]
    pub fn var(self) -> Var {
        Var(self.0 >> 1)
    }

    /// Whether it holds when its variable is true.
    #[inline]
    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// A dense index for tables over literals: twice the variable's, plus 1 if negative.
    #[inline]
    pub(crate) fn code(self) -> usize {
        self.0 as usize
    }

    /// The inverse of [`Self::code`].
    #[inline]
    pub(crate) fn from_code(code: usize) -> Self {
        Self(code as u32)
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl fmt::Display for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_dimacs().fmt(f)
    }
}

impl fmt::Debug for Lit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
