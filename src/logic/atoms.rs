//! A theory's atoms.

use rustc_hash::FxHashMap;

use super::lattice::Lattice;
use super::syntax::{Span, Symbol};
use super::value::Value;
use crate::sat::{Formula, Var};

#[derive(Clone, Debug, Default)]
pub(crate) struct Atoms {
    /// A formula without clauses.
    pub(crate) named: Formula,
    /// How many atoms came before the text's own, and where each of those first stands.
    pub(super) first_uses: (usize, Vec<Span>),
    pub(super) families: FxHashMap<Symbol, Family>,
    pub(super) grid: Option<Grid>,
    pub(super) edges: Option<EdgeAtoms>,
}

#[derive(Clone, Debug)]
pub(super) enum Family {
    /// With its declarations, for messages.
    Declared(String),
    /// With its first use.
    Undeclared(Span),
}

/// What `grid:` declares. Its atoms are the first.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(crate) span: Span,
    pub(crate) name: Symbol,
    /// The values of each index.
    pub(crate) domains: Vec<Vec<Value>>,
}

impl Grid {
    /// The atom of some indices, if each is found at once, as a number in a range is.
    #[inline]
    pub(super) fn atom(&self, indices: &[Value]) -> Option<Var> {
        let mut atom = 0;
        if indices.len() != self.domains.len() {
            return None;
        }
        for (at, domain) in self.domains.iter().enumerate() {
            let (Value::Int(first), Value::Int(number)) = (domain[0], indices[at]) else {
                return None;
            };
            let offset = usize::try_from(number.checked_sub(first)?).ok()?;
            matches!(domain.get(offset), Some(&Value::Int(it)) if it == number).then_some(())?;
            atom = atom * domain.len() + offset;
        }
        Some(Var::from_index(atom))
    }
}

/// What `edges:` declares, or the borders of `parts:`. Its atoms follow the grid's, edge by edge
/// with the value fastest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EdgeAtoms {
    pub(crate) span: Span,
    pub(crate) lattice: Lattice,
    /// The first and the last value, unless an edge is just true or false.
    pub(crate) values: Option<(u32, u32)>,
}

impl Atoms {
    /// `x1` … `xn`.
    pub(super) fn numbered(count: usize) -> Self {
        Self::of(Formula::new(count))
    }

    pub(crate) fn of(named: Formula) -> Self {
        Self {
            first_uses: (named.num_vars(), Vec::new()),
            named,
            ..Self::default()
        }
    }

    /// The atom of a name that another formula has.
    pub(crate) fn adopt(&mut self, name: &str) -> Var {
        self.named.var_named(name).unwrap_or_else(|| {
            let var = self.named.new_var();
            self.named
                .set_name(var, name)
                .expect("a name that is well formed and new");
            var
        })
    }
}
