//! A refutation by resolution, whose lines count on from the formula's clauses.

use super::attempt::{Stepwise, finished};
use super::{Allowed, Ask, Mistake, MistakeKind};
use crate::logic::resolution::{self, Checker, Proof, Source, refute};
use crate::logic::spelling::Spelling;
use crate::logic::syntax::Style;
use crate::sat::{Budget, Formula, Lit, Var};

const MAX_LINES: usize = 200;

#[derive(Clone)]
pub(crate) struct Refutation<'a> {
    given: &'a Formula,
    checker: Checker<'a>,
    /// The given clauses and the resolvents, and the number by which each is cited.
    pub(crate) clauses: Formula,
    pub(crate) numbers: Vec<usize>,
}

/// A line of a proof, which cites its parents by their numbers.
pub(super) struct Resolvent {
    pub(super) number: usize,
    pub(super) clause: Vec<Lit>,
    pub(super) parents: [usize; 2],
    pub(super) pivot: Var,
}

/// A short refutation of clauses that have one.
pub(super) fn shortest(clauses: &Formula) -> Proof {
    match refute(clauses, &Budget::unlimited()) {
        Ok(resolution::Refutation::Proof(proof)) => proof,
        _ => unreachable!("a small formula without a model has a refutation"),
    }
}

impl<'a> Refutation<'a> {
    pub(super) fn new(given: &'a Formula) -> Self {
        Self {
            given,
            checker: Checker::new(given),
            clauses: given.clone(),
            numbers: (1..=given.num_clauses()).collect(),
        }
    }

    fn is_done(&self) -> bool {
        self.checker.proof.is_refutation()
    }

    /// The lines that lead from here to the empty clause.
    pub(super) fn rest(&self) -> Vec<Resolvent> {
        if self.is_done() {
            return Vec::new();
        }
        let mut last = self.numbers.iter().copied().max().unwrap_or(0);
        let (mut numbers, mut lines) = (Vec::<usize>::new(), Vec::new());
        for line in shortest(&self.clauses).lines {
            match line.source {
                Source::Given(index) => numbers.push(self.numbers[index]),
                Source::Resolved { left, right, pivot } => {
                    let (left, right) = (numbers[left], numbers[right]);
                    last = last.saturating_add(1);
                    numbers.push(last);
                    lines.push(Resolvent {
                        number: last,
                        clause: line.clause,
                        parents: [left.min(right), left.max(right)],
                        pivot,
                    });
                }
            }
        }
        lines
    }

    pub(super) fn written(&self, line: &Resolvent) -> String {
        let spelling = Spelling::new(self.given, Style::Unicode);
        let (clause, [left, right]) = (spelling.set(&line.clause), line.parents);
        let pivot = spelling.literal(line.pivot.positive());
        format!("{}. {clause} from {left}, {right} on {pivot}", line.number)
    }
}

impl Stepwise for Refutation<'_> {
    fn split<'t>(&self, line: &'t str) -> Vec<&'t str> {
        Vec::from_iter((self.checker.clone().line(line) != Ok(None)).then_some(line))
    }

    fn take(&mut self, step: &str) -> Result<String, Mistake> {
        use resolution::MistakeKind::{UnknownVariable, Unreadable};

        if self.is_done() {
            return Err(finished());
        }
        if self.numbers.len() >= MAX_LINES {
            let why = format!("a proof here has at most {MAX_LINES} lines");
            return Err(MistakeKind::OutOfTurn.because(why));
        }
        let mut checker = self.checker.clone();
        let number = match checker.line(step) {
            Ok(Some(number)) => number,
            Ok(None) => return Err(MistakeKind::Unreadable.because("expected a clause")),
            Err((Unreadable, why)) => return Err(MistakeKind::Unreadable.because(why)),
            Err((UnknownVariable, why)) => return Err(MistakeKind::UnknownVariable.because(why)),
            Err((kind, why)) => {
                return Err(MistakeKind::InProof(kind).because(format!("not so: {why}")));
            }
        };
        let line = checker.proof.lines.last().expect("one was added").clone();
        self.checker = checker;
        let spelling = Spelling::new(self.given, Style::Unicode);
        let shown = format!("{number}. {}", spelling.set(&line.clause));
        Ok(match line.source {
            Source::Given(index) => {
                self.numbers[index] = number;
                format!("{shown} is given.")
            }
            Source::Resolved { pivot, .. } => {
                self.clauses.add_clause(line.clause);
                self.numbers.push(number);
                format!(
                    "{shown}, by resolving on {}.",
                    spelling.literal(pivot.positive())
                )
            }
        })
    }

    fn ask(&self) -> Option<(Ask, String)> {
        let question = "Which two clauses do you resolve, and what is their resolvent?";
        (!self.is_done()).then(|| (Ask::Derive, question.into()))
    }

    fn allowed(&self) -> Vec<Allowed> {
        Vec::from_iter(self.rest().first().map(|line| self.written(line).into()))
    }

    /// Resolvents that bring the end no nearer count for nothing.
    fn progress(&self) -> f64 {
        if self.is_done() {
            return 1.0;
        }
        let all = shortest(self.given).steps();
        all.saturating_sub(shortest(&self.clauses).steps()) as f64 / all as f64
    }
}
