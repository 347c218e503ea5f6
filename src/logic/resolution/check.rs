//! Checking someone's refutation line by line.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::typed::{self, Label, Parent, Typed};
use super::{Line, Proof, Source, resolvent};
use crate::logic::answers::{Cursor, scan};
use crate::logic::spelling::Spelling;
use crate::logic::syntax::Style;
use crate::sat::{Formula, Lit, Var};
use crate::text::lines;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Checked {
    /// The lines before the mistake, with any clause of the formula that they use without copying it.
    pub(crate) proof: Proof,
    /// `None` if it is a refutation. What follows the empty clause is not read.
    pub(crate) mistake: Option<Mistake>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    /// In the text, counted from 1.
    pub(crate) line: usize,
    pub(crate) kind: MistakeKind,
    pub(crate) message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum MistakeKind {
    Unreadable,
    UnknownVariable,
    LabelTwice,
    NotGiven,
    NoSuchLine,
    NotTwoParents,
    NoClash,
    WrongPivot,
    TwoPivots,
    KeptPivot,
    LostLiteral,
    ExtraLiteral,
    /// It has no reason, and none could be found.
    NoResolvent,
    Unfinished,
}

type Wrong = (MistakeKind, String);
type Set = BTreeSet<Lit>;

fn set(clause: &[Lit]) -> Set {
    clause.iter().copied().collect()
}

/// Checks a proof against a formula's clauses. It may copy them, or cite them by their numbers.
pub(crate) fn check(formula: &Formula, text: &str) -> Checked {
    let mut checker = Checker::new(formula);
    let (mut wrong, mut last_line) = (None, 1);
    for (number, line) in lines(text) {
        if wrong.is_some() || checker.proof.is_refutation() {
            break;
        }
        wrong = match checker.line(line) {
            Ok(None) => continue,
            taken => taken.err(),
        };
        last_line = number;
    }
    let unfinished = || match checker.proof.lines.len() {
        0 => (
            MistakeKind::Unreadable,
            "expected a proof, a clause on each line, but found none".into(),
        ),
        _ => (
            MistakeKind::Unfinished,
            "every line is right, but the last is not the empty clause".into(),
        ),
    };
    let wrong = wrong.or_else(|| (!checker.proof.is_refutation()).then(unfinished));
    Checked {
        mistake: wrong.map(|(kind, message)| Mistake {
            line: last_line,
            kind,
            message,
        }),
        proof: checker.proof,
    }
}

/// A proof so far, to which lines are added one at a time.
#[derive(Clone)]
pub(crate) struct Checker<'a> {
    formula: &'a Formula,
    spelling: Spelling<'a>,
    /// The position of each clause in the formula, in the proof, and of each label in the proof.
    given: FxHashMap<Set, usize>,
    known: FxHashMap<Set, usize>,
    labels: FxHashMap<Label, usize>,
    last_number: Option<usize>,
    pub(crate) proof: Proof,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(formula: &'a Formula) -> Self {
        let numbered = (0..formula.num_clauses()).zip(formula.clauses());
        Self {
            formula,
            spelling: Spelling::new(formula, Style::Unicode),
            given: numbered
                .rev()
                .map(|(at, clause)| (set(clause), at))
                .collect(),
            known: FxHashMap::default(),
            labels: FxHashMap::default(),
            last_number: None,
            proof: Proof::default(),
        }
    }

    /// Adds a typed line to the proof's end, and returns its number; `None` if it says nothing.
    pub(crate) fn line(&mut self, line: &str) -> Result<Option<usize>, Wrong> {
        let is_layout = [r"\begin{", r"\end{"].iter().any(|it| line.contains(it));
        let pieces = scan(self.formula, if is_layout { "" } else { line });
        match typed::line(Cursor::new(self.formula, line, &pieces)) {
            Ok(None) => Ok(None),
            Ok(Some(typed)) => self.add(typed).map(|()| self.last_number),
            Err(fault) if fault.is_unknown_variable => {
                Err((MistakeKind::UnknownVariable, fault.error.message))
            }
            Err(fault) => Err((MistakeKind::Unreadable, fault.error.message)),
        }
    }

    fn push(&mut self, clause: Vec<Lit>, source: Source) -> usize {
        self.known
            .entry(set(&clause))
            .or_insert(self.proof.lines.len());
        self.proof.lines.push(Line { clause, source });
        self.proof.lines.len() - 1
    }

    /// The line of a clause that is in the proof or in the formula.
    fn line_of(&mut self, clause: &[Lit]) -> Option<usize> {
        let key = set(clause);
        self.known.get(&key).copied().or_else(|| {
            let source = Source::Given(*self.given.get(&key)?);
            Some(self.push(clause.into(), source))
        })
    }

    fn add(&mut self, typed: Typed) -> Result<(), Wrong> {
        let source = self.source(&typed)?;
        // Lines without labels count on from the last, or else from the formula's clauses.
        let before = if let Source::Given(_) = source {
            0
        } else {
            self.formula.num_clauses()
        };
        let label = typed.label.clone().unwrap_or(Label {
            letters: String::new(),
            number: self.last_number.unwrap_or(before).saturating_add(1),
        });
        self.last_number = Some(label.number);
        if typed.label.is_some() && self.labels.contains_key(&label) {
            let message = format!("an earlier line has the number {} too", label.number);
            return Err((MistakeKind::LabelTwice, message));
        }
        let line = self.push(typed.clause, source);
        self.labels.entry(label).or_insert(line);
        Ok(())
    }

    fn source(&mut self, typed: &Typed) -> Result<Source, Wrong> {
        let shown = self.spelling.set(&typed.clause);
        let given = self
            .given
            .get(&set(&typed.clause))
            .map(|&at| Source::Given(at));
        let repeated = self
            .known
            .get(&set(&typed.clause))
            .map(|&at| self.proof.lines[at].source);
        match &typed.parents[..] {
            [left, right] => {
                let (left, right) = (self.parent(left, typed)?, self.parent(right, typed)?);
                self.resolution(left, right, typed)
            }
            [] | [_] if typed.is_given => {
                given.ok_or((MistakeKind::NotGiven, format!("{shown} is not a clause of the formula")))
            }
            [] => given.or(repeated).or_else(|| self.search(&typed.clause)).ok_or_else(|| {
                let message = format!("{shown} is not a clause of the formula, and no two clauses so far resolve to it");
                (MistakeKind::NoResolvent, message)
            }),
            parents => given.or(repeated).filter(|_| parents.len() == 1).ok_or_else(|| {
                let message = format!("a step resolves two clauses, and this one names {}", parents.len());
                (MistakeKind::NotTwoParents, message)
            }),
        }
    }

    fn parent(&mut self, parent: &Parent, child: &Typed) -> Result<usize, Wrong> {
        let missing = |message| (MistakeKind::NoSuchLine, message);
        match parent {
            Parent::Clause(clause) => self.line_of(clause).ok_or_else(|| {
                let shown = self.spelling.set(clause);
                missing(format!(
                    "{shown} is neither a clause of the formula nor an earlier line"
                ))
            }),
            Parent::Line(label) => self.labelled(label, child).ok_or_else(|| {
                let name = label.letters.to_uppercase();
                missing(format!(
                    "there is no line {name}{} before this one",
                    label.number
                ))
            }),
        }
    }

    fn labelled(&mut self, label: &Label, child: &Typed) -> Option<usize> {
        let with = |letters: &str| Label {
            letters: letters.into(),
            number: label.number,
        };
        let own = child.label.as_ref().map_or("", |own| &own.letters);
        let spellings = [label.clone(), with(""), with(own)];
        if let Some(&line) = spellings.iter().find_map(|it| self.labels.get(it)) {
            return Some(line);
        }
        // A line's own number, or a later one, is never the formula's.
        let is_ahead = child.label.as_ref().is_some_and(|own| {
            own.letters == label.letters && own.number <= label.number && self.last_number.is_some()
        });
        let formula = self.formula;
        let index = label
            .number
            .checked_sub(1)
            .filter(|&at| at < formula.num_clauses() && !is_ahead)?;
        self.line_of(formula.clause(index))
    }

    fn resolution(&self, left: usize, right: usize, typed: &Typed) -> Result<Source, Wrong> {
        let [one, other] = [left, right].map(|line| &self.proof.lines[line].clause);
        let (others, claimed) = (set(other), set(&typed.clause));
        let clashes = one.iter().filter(|&&lit| others.contains(&!lit));
        let clashes: BTreeSet<Var> = clashes.map(|lit| lit.var()).collect();
        let name = |var: Var| self.spelling.literal(var.positive());
        let both = || {
            format!(
                "{} and {}",
                self.spelling.set(one),
                self.spelling.set(other)
            )
        };
        let is_gone =
            |var: &Var| !claimed.contains(&var.positive()) && !claimed.contains(&var.negative());
        let gone: Vec<_> = clashes.iter().copied().filter(is_gone).collect();
        let gives = |pivot| resolvent(one, other, pivot).unwrap_or_default();
        let is_right = |&pivot: &Var| set(&gives(pivot)) == claimed;
        // Only with a tautology for a parent can the pivot stay in part.
        let is_whole =
            |var: &Var| claimed.contains(&var.positive()) && claimed.contains(&var.negative());
        let likely = || {
            clashes
                .iter()
                .copied()
                .filter(|var| !is_whole(var))
                .take(2)
                .find(is_right)
        };
        let Some(&first) = gone.first().or(clashes.first()) else {
            let message = format!(
                "{} cannot be resolved: neither has the opposite of a literal of the other",
                both()
            );
            return Err((MistakeKind::NoClash, message));
        };
        let pivot = typed.pivot.or_else(likely).unwrap_or(first);
        if !clashes.contains(&pivot) {
            let message = format!(
                "{} do not clash on {}, but on {}",
                both(),
                name(pivot),
                name(first)
            );
            return Err((MistakeKind::WrongPivot, message));
        }
        if is_right(&pivot) {
            return Ok(Source::Resolved { left, right, pivot });
        }
        let due = gives(pivot);
        let lost = due.iter().find(|lit| !claimed.contains(lit));
        let due_set = set(&due);
        let extra = typed.clause.iter().find(|lit| !due_set.contains(lit));
        let literal = |lit: &Lit| self.spelling.literal(*lit);
        let (kind, why) = match (&gone[..], lost, extra) {
            ([a, b, ..], ..) => (
                MistakeKind::TwoPivots,
                format!(
                    "a step removes one pair of literals, and this one removes those of {} and {}",
                    name(*a),
                    name(*b)
                ),
            ),
            (_, _, Some(lit)) if lit.var() == pivot => (
                MistakeKind::KeptPivot,
                format!("{} should be gone", literal(lit)),
            ),
            (_, _, Some(lit)) => (
                MistakeKind::ExtraLiteral,
                format!("{} is in neither parent", literal(lit)),
            ),
            (_, lost, None) => (
                MistakeKind::LostLiteral,
                format!("{} is missing", literal(lost.expect("the sets differ"))),
            ),
        };
        let due = self.spelling.set(&due);
        Err((
            kind,
            format!("{why}: resolving {} on {} gives {due}", both(), name(pivot)),
        ))
    }

    /// Two clauses so far that resolve to this one. Each has one literal that it lacks.
    fn search(&mut self, clause: &[Lit]) -> Option<Source> {
        let claimed = set(clause);
        let derived = self.proof.lines.iter().map(|line| &line.clause[..]);
        let mut by_extra = FxHashMap::<Lit, Vec<&[Lit]>>::default();
        let mut found = None;
        for parent in derived.rev().chain(self.formula.clauses()) {
            let mut extra = parent.iter().filter(|lit| !claimed.contains(lit));
            let Some(&lit) = extra.next().filter(|lit| extra.all(|other| other == *lit)) else {
                continue;
            };
            let covers = |other: &&&[Lit]| {
                claimed
                    .iter()
                    .all(|it| parent.contains(it) || other.contains(it))
            };
            if let Some(other) = by_extra.get(&!lit).and_then(|all| all.iter().find(covers)) {
                found = Some((parent.to_vec(), other.to_vec(), lit.var()));
                break;
            }
            by_extra.entry(lit).or_default().push(parent);
        }
        let (left, right, pivot) = found?;
        let (left, right) = (self.line_of(&left)?, self.line_of(&right)?);
        Some(Source::Resolved { left, right, pivot })
    }
}
