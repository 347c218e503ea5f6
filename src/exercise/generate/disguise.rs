//! The same exercise in another guise.

use super::drafts;
use crate::exercise::task::Start;
use crate::exercise::{Task, tree};
use crate::logic::ground;
use crate::logic::syntax::Connective::{And, Iff, Or, Xor};
use crate::logic::syntax::{Expr, ExprKind};
use crate::sat::{Formula, Lit, Random, Var};
use crate::search::conventions::Units;

/// None is a sign or a constant, or is in the sheet's examples.
pub(super) const LETTERS: &str = "a b c d e g h i j k m n p q r s u w";

/// With variables exchanged and negated, and clauses or operands in another order: all of that if
/// it `is_whole`, and otherwise one such change.
pub(super) fn disguised(task: &Task, is_whole: bool, random: &mut Random) -> Task {
    let mut images: Vec<Lit> = task.formula.vars().map(|var| var.positive()).collect();
    let mut clauses: Vec<_> = task.formula.clauses().collect();
    let (one, other) = (random.below(images.len()), random.below(images.len()));
    match (is_whole, random.below(3)) {
        (true, _) => {
            random.shuffle(&mut images);
            random.shuffle(&mut clauses);
            (images.iter_mut()).for_each(|lit| *lit = lit.var().lit(random.chance(0.5)));
        }
        (_, 0) => images.swap(one, other),
        (_, 1) => images[one] = !images[one],
        _ => random.shuffle(&mut clauses),
    }
    let image = |lit: Lit| match lit.is_positive() {
        true => images[lit.var().index()],
        false => !images[lit.var().index()],
    };
    let renamed = |clause: &[Lit]| {
        let mut new: Vec<_> = clause.iter().copied().map(image).collect();
        if clause.is_sorted_by_key(|lit| lit.var()) {
            new.sort_by_key(|lit| lit.var());
        }
        new
    };
    let mut start = task.start.clone();
    match &mut start {
        Start::Tree(formula) => disguise(formula, &image, random),
        Start::Question(it) => it
            .formulas
            .iter_mut()
            .for_each(|it| disguise(it, &image, random)),
        _ => {}
    }
    Task {
        kind: task.kind,
        formula: drafts::with_clauses(&task.formula, clauses.into_iter().map(renamed)),
        start,
    }
}

fn disguise(formula: &mut Expr, image: &dyn Fn(Lit) -> Lit, random: &mut Random) {
    if let ExprKind::Chain(connective, operands) = &mut formula.kind {
        if matches!(connective, And | Or | Xor | Iff) {
            random.shuffle(operands);
        }
        (operands.iter_mut()).for_each(|it| disguise(it, image, random));
    } else {
        // A double negation that the teacher wrote stays, and none is added.
        let pairs = formula.nots / 2;
        *formula = tree::renamed(formula, &|var| image(var.positive()));
        formula.nots = 2 * pairs + formula.nots % 2;
    }
}

/// With other letters for its variables, in the same alphabetical order. Those that the conventions
/// name stay.
pub(super) fn relettered(task: &Task, random: &mut Random) -> Task {
    let mut letters = Vec::from_iter(LETTERS.split(' '));
    let old = &task.formula;
    let (named, mut free): (Vec<_>, Vec<_>) = old.vars().partition(|&var| is_named(task, var));
    letters.retain(|it| named.iter().all(|&var| old.name(var) != *it));
    random.shuffle(&mut letters);
    letters.truncate(free.len());
    letters.sort_unstable();
    free.sort_by_key(|&var| old.name(var));
    with_names(task, |var| {
        let place = free.iter().position(|&it| it == var);
        place.map_or_else(|| old.name(var).into(), |at| letters[at].into())
    })
}

/// Whether the conventions name a variable.
pub(super) fn is_named(task: &Task, var: Var) -> bool {
    match &task.start {
        Start::Run { conventions, .. } => {
            conventions.order.contains(&var) || conventions.decide.iter().any(|it| it.var() == var)
        }
        _ => false,
    }
}

pub(super) fn with_names(task: &Task, name: impl Fn(Var) -> String) -> Task {
    let old = &task.formula;
    let mut atoms = Formula::new(old.num_vars());
    for var in old.vars() {
        (atoms.set_unique_name(var, &name(var))).expect("it is the name of an atom");
    }
    Task {
        formula: drafts::with_clauses(&atoms, old.clauses().map(<[_]>::to_vec)),
        ..task.clone()
    }
}

/// A text that two tasks share if they differ only in an order that no answer depends on.
pub(super) fn normal_form(task: &Task) -> String {
    let literal = |lit: Lit| {
        let sign = if lit.is_positive() { "" } else { "!" };
        format!("{sign}{}", task.formula.name(lit.var()))
    };
    let is_ordered = match &task.start {
        Start::Tree(formula) => return sorted(formula, &literal),
        Start::Run { conventions, .. } => {
            conventions.watched || conventions.units == Some(Units::Clause)
        }
        Start::Clauses | Start::Question(_) => false,
    };
    let clause = |clause: &[Lit]| joined(clause.iter().copied().map(literal), is_ordered);
    joined(task.formula.clauses().map(clause), is_ordered)
}

fn sorted(formula: &Expr, literal: &dyn Fn(Lit) -> String) -> String {
    let connective = tree::connective(formula);
    let inner = match ground::as_literal(formula) {
        Some(lit) => literal(lit),
        None => joined(
            tree::operands(formula).iter().map(|it| sorted(it, literal)),
            !matches!(connective, Some(And | Or | Xor | Iff)),
        ),
    };
    format!("{}{connective:?}{inner}", formula.nots)
}

fn joined(parts: impl Iterator<Item = String>, is_ordered: bool) -> String {
    let mut parts = Vec::from_iter(parts);
    if !is_ordered {
        parts.sort_unstable();
    }
    format!("({})", parts.join(","))
}
