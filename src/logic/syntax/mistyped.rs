//! Mistyped names in a text that declares its atoms.
//!
//! An undeclared name is a new atom, which is how helpers are made, so a slip of the pen would leave
//! a rule without effect. A helper is told from a slip by its use: one rule ties it to other atoms
//! and another relies on it, so it stands more than once, and both negated and not.

use rustc_hash::FxHashMap;

use super::builtins::Builtin;
use super::lexer::Lexeme;
use super::parser::{FirstUse, Parsed, Parser};
use super::tree::{Bound, Connective, Expr, ExprKind, StatementKind, Symbol, Term, TermKind};
use crate::ParseError;
use crate::text::excerpt;

/// A name, and whether it has indices.
type Name = (Symbol, bool);

#[derive(Default)]
struct Usage {
    count: usize,
    /// Whether it stands under an even and under an odd number of negations.
    polarities: [bool; 2],
    /// The statements that it stands in, in order.
    statements: Vec<usize>,
    /// Whether one of them has another atom too.
    is_tied: bool,
    indices: usize,
}

impl Usage {
    fn has_both_polarities(&self) -> bool {
        self.polarities == [true; 2]
    }

    fn meets(&self, other: &Self) -> bool {
        (self.statements.iter()).any(|it| other.statements.binary_search(it).is_ok())
    }
}

#[derive(Default)]
struct Usages {
    by_name: FxHashMap<Name, Usage>,
    statement: usize,
    /// The names in that statement.
    met: Vec<Name>,
}

impl Usages {
    fn add_statement(&mut self, formula: &Expr, polarities: [bool; 2]) {
        self.add(formula, polarities);
        let is_shared = self.met.len() > 1;
        for name in self.met.drain(..) {
            self.by_name.entry(name).or_default().is_tied |= is_shared;
        }
        self.statement += 1;
    }

    fn add(&mut self, formula: &Expr, [even, odd]: [bool; 2]) {
        let same = if formula.is_negated() {
            [odd, even]
        } else {
            [even, odd]
        };
        let (opposite, both) = ([same[1], same[0]], [true; 2]);
        match &formula.kind {
            ExprKind::Atom(name) => self.add_atom(*name, 0, same),
            ExprKind::Indexed(atom) => self.add_atom(atom.0, atom.1.len(), same),
            ExprKind::Chain(connective, operands) => {
                for (at, operand) in operands.iter().enumerate() {
                    let polarities = match connective {
                        Connective::Xor | Connective::Iff => both,
                        Connective::Implies if at + 1 < operands.len() => opposite,
                        Connective::ImpliedBy if at > 0 => opposite,
                        _ => same,
                    };
                    self.add(operand, polarities);
                }
            }
            ExprKind::Forall(item) | ExprKind::Exists(item) => self.add(&item.formula, same),
            ExprKind::Count(count) => {
                let polarities = match count.bound {
                    Bound::AtLeast => same,
                    Bound::AtMost => opposite,
                    Bound::Exactly => both,
                };
                (count.items.iter()).for_each(|item| self.add(&item.formula, polarities));
            }
            ExprKind::Holds(term) => self.add_term(term),
            ExprKind::Compare(test) => [&test.0, &test.2]
                .into_iter()
                .for_each(|it| self.add_term(it)),
            ExprKind::Constant(_) | ExprKind::Given(_) | ExprKind::Edge(_) => {}
        }
    }

    fn add_term(&mut self, term: &Term) {
        match &term.kind {
            TermKind::Truth(formula) => self.add(formula, [true; 2]),
            TermKind::Negative(inner) | TermKind::List(_, inner) => self.add_term(inner),
            TermKind::Apply(.., arguments) => arguments.iter().for_each(|it| self.add_term(it)),
            TermKind::Arithmetic(first, rest) => {
                self.add_term(first);
                rest.iter().for_each(|(_, it)| self.add_term(it));
            }
            _ => {}
        }
    }

    fn add_atom(&mut self, symbol: Symbol, indices: usize, polarities: [bool; 2]) {
        let name = (symbol, indices > 0);
        let usage = self.by_name.entry(name).or_default();
        (usage.count, usage.indices) = (usage.count + 1, indices);
        usage.polarities = [0, 1].map(|at| usage.polarities[at] || polarities[at]);
        if usage.statements.last() != Some(&self.statement) {
            usage.statements.push(self.statement);
            self.met.push(name);
        }
    }
}

/// How many slips of the pen turn one name into the other, if so few that it is likely. Names that
/// differ in their numbers, and short ones, are told apart on purpose.
fn slips(typed: &str, meant: &str) -> Option<usize> {
    const LONGEST: usize = 40;

    let [short, long] = [typed.len().min(meant.len()), typed.len().max(meant.len())];
    let [digits, meant_digits] = [typed, meant].map(|it| it.bytes().filter(u8::is_ascii_digit));
    if long > LONGEST || long - short > 2 || digits.ne(meant_digits) {
        return None;
    }
    let [typed, meant] = [typed, meant].map(str::to_lowercase);
    let letters = |name: &str| name.chars().filter(|c| c.is_alphabetic()).count();
    let distance = strsim::osa_distance(&typed, &meant);
    let is_swap = || distance < strsim::levenshtein(&typed, &meant);
    let most = match letters(&typed).max(letters(&meant)) {
        ..=2 => 0,
        3 => usize::from(short < long || is_swap()),
        4 | 5 => 1,
        _ => 2,
    };
    (distance <= most).then_some(distance)
}

/// The pairs of names that are compared at most, which only a generated text could reach.
const MOST_PAIRS: usize = 200_000;

impl Parser<'_> {
    pub(super) fn judge_spelling(&mut self) -> Parsed<()> {
        let is_new = |it: &&FirstUse| {
            // Beside `x(2)`, `x_1` is one of that family.
            let base = self.program.symbols[it.name].rsplit_once('_');
            let is_member = base.is_some_and(|(base, index)| {
                index.parse::<i64>().is_ok() && self.role_of(base).is_family
            });
            !self.is_vouched_for(it.name, it.is_family) && !is_member
        };
        if !self.noted.declared {
            return Ok(());
        }
        let is_meant = |it: &&FirstUse| it.is_family || self.roles[it.name].is_declared_atom;
        let meant: Vec<_> = self.first_uses.iter().filter(is_meant).copied().collect();
        let suspects = self.first_uses.iter().filter(is_new);
        let suspects: Vec<_> = (suspects.take(MOST_PAIRS / meant.len().max(1)))
            .map(|&suspect| (suspect, self.near(suspect, &meant)))
            .filter(|(_, near)| self.test_name().is_some() || !near.is_empty())
            .collect();
        if suspects.is_empty() {
            return Ok(());
        }
        let mut usages = Usages::default();
        for statement in &self.program.statements {
            if let StatementKind::Require(_, formula) = &statement.kind {
                usages.add_statement(formula, [true, false]);
            }
        }
        for (suspect, near) in suspects {
            if let Some(message) = self.complaint(suspect, &near, &usages.by_name) {
                self.doubt_name(suspect.name, suspect.span, || message)?;
            }
        }
        Ok(())
    }

    /// The test of two indices that the text's input gives, which looks like an atom.
    fn test_name(&self) -> Option<&str> {
        self.has_grid.then_some("given").or(self.edge_name())
    }

    /// The names that one could be a slip for, each with the number of slips.
    fn near(&self, suspect: FirstUse, meant: &[FirstUse]) -> Vec<(usize, FirstUse)> {
        let symbols = &self.program.symbols;
        let typed = &symbols[suspect.name];
        let is_comparable = |other: &&FirstUse| match (suspect.is_family, other.is_family) {
            (true, true) => other.name != suspect.name,
            // Plain atoms are the user's own, and `p` and `P` may both be among them.
            (false, false) => typed.len() > 1,
            (false, true) => self.has_grid && self.roles[other.name].is_declared_family,
            (true, false) => false,
        };
        let with_slips = |other: &FirstUse| Some((slips(typed, &symbols[other.name])?, *other));
        meant
            .iter()
            .filter(is_comparable)
            .filter_map(with_slips)
            .collect()
    }

    fn complaint(
        &self,
        suspect: FirstUse,
        near: &[(usize, FirstUse)],
        usages: &FxHashMap<Name, Usage>,
    ) -> Option<String> {
        let (typed, own) = (
            &*self.program.symbols[suspect.name],
            usages.get(&(suspect.name, suspect.is_family))?,
        );
        let is_relied_on = own.count > 1 && own.has_both_polarities() && own.is_tied;
        let slip_for = |&(slips, other): &(usize, FirstUse)| {
            let meant = &*self.program.symbols[other.name];
            let is_declared = self.roles[other.name].is_declared(other.is_family);
            let is_slip = match usages.get(&(other.name, other.is_family)) {
                None => true,
                Some(theirs) if !is_declared => {
                    slips < 2
                        && !is_relied_on
                        && theirs.has_both_polarities()
                        && own.count <= theirs.count
                }
                Some(theirs) => {
                    // A whole rule may have the slip, but then it lacks the right spelling.
                    let could_replace =
                        slips < 2 && suspect.is_family && own.indices == theirs.indices;
                    let stands_apart = own.statements.len() > 1 && !could_replace;
                    !(is_relied_on && (own.meets(theirs) || stands_apart))
                }
            };
            is_slip.then_some(((slips, !is_declared), meant))
        };
        let test = (self.test_name()).filter(|it| own.indices == 2 && slips(typed, it).is_some());
        let nearest = near.iter().filter_map(slip_for).min();
        let declaration = match suspect.is_family {
            true => format!("`vars: {typed}(…)`"),
            false => format!("`vars: {typed}`"),
        };
        let shown = excerpt(typed);
        if let Some(meant) = test.or(nearest.map(|(_, meant)| meant)) {
            return Some(format!(
                "{shown} is not declared: did you mean `{meant}`? If it is an atom of its own, declare it with {declaration}, or put its name in quotes"
            ));
        }
        // A puzzle shows only its grid, so an atom that is free to satisfy its rules undoes them.
        let grid = self
            .first_uses
            .iter()
            .find(|it| self.roles[it.name].is_declared_family);
        let grid = grid.filter(|_| self.has_grid && !(own.has_both_polarities() && own.is_tied))?;
        Some(format!(
            "{shown} is not declared and no rule defines it, so its rule would have no effect: did you mean {}? If it is an atom of its own, declare it with {declaration}",
            excerpt(&self.program.symbols[grid.name])
        ))
    }

    /// The end of a message about an unknown name, if a known one is near it.
    pub(super) fn suggestion<'n>(
        typed: &str,
        known: impl Iterator<Item = &'n str>,
    ) -> Option<String> {
        let near = known.filter_map(|meant| Some((slips(typed, meant)?, meant)));
        let near = near.filter(|&(_, meant)| meant != typed);
        let (_, meant) =
            near.min_by_key(|&(slips, it)| (slips, Builtin::named(it).is_some(), it))?;
        Some(format!("did you mean `{meant}`?"))
    }

    pub(super) fn atom_in_test(&self, written: Lexeme) -> ParseError {
        let shown = excerpt(written.text);
        let known = self.test_name().into_iter();
        let message = match Self::suggestion(written.text, known.chain(self.number_names())) {
            Some(suggestion) => format!("{shown} is not defined: {suggestion}"),
            None => format!(
                "a test cannot hold an atom such as {shown}: write it after the `:`, as in `a -> F`"
            ),
        };
        self.error(written.span, message)
    }
}
