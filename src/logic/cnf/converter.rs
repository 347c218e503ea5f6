//! The state of a conversion, and its limits. The methods of conversion are in the files beside it.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::clauses::{Cnf, Meaning, Method, Source};
use super::distribute::Distributor;
use super::halt::{Converted, Halt};
use crate::ParseError;
use crate::logic::circuit::{Circuit, Node};
use crate::logic::limits::millions;
use crate::logic::theory::Theory;
use crate::sat::{Formula, Lit, MAX_VARS, Pace};

/// A fact is small if it distributes to this many literals, which is "at most one" of 32 in pairs.
const SMALL: usize = 1024;
/// With many facts, each is allowed less, so that together they stay near this.
const SMALL_TOGETHER: usize = 1 << 23;

pub(super) struct Converter<'a> {
    pub(super) theory: &'a Theory,
    pub(super) circuit: &'a Circuit,
    pub(super) method: Method,
    pub(super) cnf: Cnf,
    pub(super) instance: usize,
    /// Whether the formula under way is that of a constraint.
    pub(super) is_in_constraint: bool,
    pub(super) small: usize,
    pub(super) max_literals: usize,
    pub(super) distributor: Distributor<'a>,
    pub(super) pace: Pace<'a>,
    pub(super) helpers: Helpers,
    /// The outputs of the counter over each list of formulas.
    pub(super) counters: FxHashMap<Arc<[Node]>, Vec<Lit>>,
    /// If counts are kept whole: how many literals of each clause must hold, up to the last count.
    pub(super) needed: Option<Vec<usize>>,
}

pub(super) struct Helpers {
    /// The literal of each gate that has one.
    pub(super) literals: Vec<Option<Lit>>,
    /// For each gate and for its negation: whether its literal implies it, or is waiting to.
    pub(super) implied: Vec<[bool; 2]>,
    pub(super) waiting: VecDeque<(Lit, Node)>,
}

impl Helpers {
    pub(super) fn new(circuit: &Circuit) -> Self {
        Self {
            literals: vec![None; circuit.gates().len()],
            implied: vec![[false; 2]; circuit.gates().len()],
            waiting: VecDeque::new(),
        }
    }
}

impl<'a> Converter<'a> {
    pub(super) fn new(
        theory: &'a Theory,
        circuit: &'a Circuit,
        method: Method,
        atoms: Formula,
    ) -> Self {
        let has_gate = |(fact, _): &(&[Node], usize)| fact.iter().any(|node| node.gate().is_some());
        let compound = theory.facts().filter(has_gate).count();
        let own = theory
            .disjuncts
            .len()
            .saturating_add(theory.program.text.len().saturating_mul(8));
        Self {
            theory,
            circuit,
            method,
            cnf: Cnf {
                formula: atoms,
                sources: Vec::new(),
                meanings: Vec::new(),
                kept: Vec::new(),
            },
            instance: 0,
            is_in_constraint: false,
            small: (SMALL_TOGETHER / compound.max(1)).clamp(32, SMALL),
            max_literals: theory
                .limits
                .literals
                .saturating_add(own)
                .min(u32::MAX as usize / 2),
            distributor: Distributor::new(
                circuit,
                theory.limits.distributed.saturating_add(own),
                &theory.budget,
            ),
            pace: theory.budget.pace(),
            helpers: Helpers::new(circuit),
            counters: FxHashMap::default(),
            needed: None,
        }
    }

    pub(super) fn add(
        &mut self,
        clause: impl IntoIterator<Item = Lit>,
        defines: bool,
    ) -> Converted {
        let before = self.cnf.formula.num_literals();
        self.cnf.formula.add_clause(clause);
        self.pace
            .advance(1 + self.cnf.formula.num_literals() - before)?;
        self.cnf.sources.push(self.source(defines));
        self.room_for(0)
    }

    pub(super) fn source(&self, defines: bool) -> Source {
        Source {
            instance: self.instance as u32,
            defines,
            is_implied: !defines && self.theory.instances[self.instance].is_implied,
        }
    }

    pub(super) fn room_for(&self, literals: usize) -> Converted {
        let formula = &self.cnf.formula;
        let fits = formula.num_literals().saturating_add(literals) <= self.max_literals;
        (fits && formula.num_vars() <= MAX_VARS)
            .then_some(())
            .ok_or(Halt::Clauses)
    }

    pub(super) fn new_helper(&mut self, meaning: Meaning) -> Lit {
        self.cnf.meanings.push(meaning);
        self.cnf.formula.new_helper().positive()
    }

    pub(super) fn error(&self, cause: Halt) -> ParseError {
        let limits = self.theory.limits;
        let span = self.theory.instances[self.instance].span;
        let message = match cause {
            Halt::OutOfBudget => return self.theory.stopped(span),
            Halt::Distributed => format!(
                "distributing this is past the limit of {} literals: use the method `tseitin`, which grows only as the formula does",
                millions(limits.distributed)
            ),
            Halt::Clauses => format!(
                "the clauses are past the limit of {} literals or {} variables: use a smaller `param`, or count fewer formulas at once",
                millions(limits.literals),
                millions(MAX_VARS)
            ),
        };
        self.theory.error(span, message)
    }
}
