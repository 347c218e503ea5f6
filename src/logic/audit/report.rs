//! An audit in words, for the terminal, a class's table and the page alike.

use std::fmt;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::subject::Renumbered;
use super::{
    AuditError, CONFLICTS_FOR_DETAIL, Choice, Numbering, Reference, Submission, Tried, compare,
};
use crate::sat::{Budget, Formula, Lit, Model, OutOfBudget, Var};
use crate::text::{counted, printable};

/// How many broken rules the text lists.
const BROKEN_SHOWN: usize = 10;

/// What a report calls things.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wording {
    pub(crate) atoms: &'static str,
    pub(crate) assignment: &'static str,
    pub(crate) model: &'static str,
    pub(crate) reference: &'static str,
    /// What a true atom and a false one are.
    pub(crate) values: [&'static str; 2],
}

/// How the atoms and the models of a reference are spoken of.
pub(crate) trait Terms: Sync {
    /// How many atoms there are.
    fn count(&self) -> usize;

    /// As a formula or a map may name it.
    fn name(&self, atom: Var) -> String;

    fn say(&self, lit: Lit) -> String {
        negated_if(!lit.is_positive(), &self.name(lit.var()))
    }

    /// If the atoms are a grid's: what each index is, and its values, the last one fastest.
    fn indices(&self) -> Vec<(&'static str, RangeInclusive<usize>)> {
        Vec::new()
    }

    fn wording(&self) -> Wording {
        Wording {
            atoms: "atoms",
            assignment: "assignment",
            model: "model",
            reference: "reference",
            values: ["true", "false"],
        }
    }

    fn draw(&self, model: &Model) -> String;

    /// What an assignment that is no model does wrong.
    fn broken(&self, model: &Model, budget: &Budget) -> Vec<Broken>;

    /// Numberings that are often used in place of one, each after the words "the formula would pass".
    fn slips(&self, _: &Numbering) -> Vec<(String, Numbering)> {
        Vec::new()
    }

    /// What is needless in a model that a formula may forbid.
    fn needless(&self, _: &Model) -> String {
        String::new()
    }
}

fn negated_if(negate: bool, name: &str) -> String {
    format!("{}{name}", if negate { "not " } else { "" })
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Broken {
    /// From 1.
    pub(crate) rule: usize,
    pub(crate) text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Blamed {
    pub(crate) line: usize,
    pub(crate) literals: Vec<i32>,
    /// The clause in the reference's terms.
    pub(crate) text: String,
}

/// An assignment on which the formula and the reference differ, and why.
#[derive(Clone, Debug)]
pub(crate) struct Witness<R> {
    pub(crate) model: Model,
    pub(crate) reasons: Vec<R>,
    drawing: String,
}

/// One half of a failure, as it is told.
pub(crate) struct Section<'a> {
    pub(crate) heading: String,
    pub(crate) model: &'a Model,
    pub(crate) drawing: &'a str,
    /// What introduces the reasons, if anything does.
    pub(crate) lead: Option<String>,
    pub(crate) reasons: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Report {
    pub(crate) too_weak: Option<Witness<Broken>>,
    pub(crate) too_strong: Option<Witness<Blamed>>,
    pub(crate) notes: Vec<String>,
    /// A sign that the formula is for something else, as the rest of a sentence about it.
    pub(crate) doubt: Option<String>,
    wording: Wording,
    /// Whether it was not found to allow all the models that it need not.
    is_thrifty: bool,
    is_typed: bool,
}

impl Report {
    pub(crate) fn new(
        reference: &dyn Reference,
        terms: &dyn Terms,
        submission: &Submission,
        choice: Choice,
        budget: &Budget,
    ) -> Result<Self, AuditError> {
        let (formula, wording, mut notes) = (&submission.formula, terms.wording(), Vec::new());
        let numbering = Numbering::choose(terms, submission, choice, &mut notes)?;
        let doubt = (formula.num_vars() < numbering.span() && notes.is_empty()).then(|| {
            format!(
                "has {}, but the {} take variables up to {}: is it for another {}?",
                counted(formula.num_vars(), "variable", "variables"),
                wording.atoms,
                numbering.span(),
                wording.reference
            )
        });
        let audit = compare(reference, formula, &numbering, budget)?;
        match &audit.tried {
            _ if !audit.passed() => {
                let slip = slip(
                    reference,
                    terms,
                    formula,
                    &numbering,
                    choice.negated,
                    budget,
                );
                notes.extend(slip.map(|how| format!("the formula would pass {how}")));
            }
            Tried::Required(_, Some(model)) => notes.push(format!(
                "it forbids some needless shading, which the rules allow: for one, {}",
                terms.needless(model)
            )),
            Tried::Required(tried, None) => notes.push(format!(
                "of the solutions with needless shading, only {tried} were tried; it allows those"
            )),
            _ => {}
        }
        if audit.is_partial {
            let other = if audit.too_weak.is_some() {
                "strong"
            } else {
                "weak"
            };
            notes.push(format!("whether it is also too {other} was not decided"));
        }
        let too_strong = audit.too_strong.map(|model| {
            let reasons = blamed(terms, submission, &numbering, &model, budget)?;
            Ok::<_, OutOfBudget>(Witness {
                drawing: terms.draw(&model),
                reasons,
                model,
            })
        });
        Ok(Self {
            too_weak: audit.too_weak.map(|model| Witness {
                drawing: terms.draw(&model),
                reasons: terms.broken(&model, budget),
                model,
            }),
            too_strong: too_strong.transpose()?,
            notes,
            doubt,
            wording,
            is_thrifty: matches!(audit.tried, Tried::Required(..)),
            is_typed: submission.is_typed(),
        })
    }

    pub(crate) fn passed(&self) -> bool {
        self.too_weak.is_none() && self.too_strong.is_none()
    }

    /// `pass`, `too weak`, `too strong`, or both.
    pub(crate) fn verdict(&self) -> &'static str {
        match (&self.too_weak, &self.too_strong) {
            (None, None) => "pass",
            (Some(_), None) => "too weak",
            (None, Some(_)) => "too strong",
            (Some(_), Some(_)) => "too weak and too strong",
        }
    }

    /// The sentence of a pass.
    pub(crate) fn praise(&self) -> Option<String> {
        let Wording {
            model, reference, ..
        } = self.wording;
        self.passed().then(|| match self.is_thrifty {
            true => {
                "pass: the formula has only solutions, and every one that has no needless shading"
                    .into()
            }
            false => format!("pass: the formula has exactly the {reference}'s {model}s"),
        })
    }

    pub(crate) fn sections(&self) -> impl Iterator<Item = Section<'_>> {
        let weak = self.too_weak.iter().map(|weak| {
            let shown = weak.reasons.iter().take(BROKEN_SHOWN);
            let more = weak
                .reasons
                .len()
                .checked_sub(BROKEN_SHOWN)
                .filter(|&more| more > 0);
            let shown = shown.map(|it| format!("rule {}: {}", it.rule, it.text));
            Section {
                heading: format!(
                    "too weak: the formula allows this {}",
                    self.wording.assignment
                ),
                model: &weak.model,
                drawing: &weak.drawing,
                lead: None,
                reasons: shown
                    .chain(more.map(|more| format!("and {more} more")))
                    .collect(),
            }
        });
        let clause = |Blamed {
                          line,
                          literals,
                          text,
                      }: &Blamed| {
            let literals: String = literals.iter().map(|lit| format!("{lit} ")).collect();
            match self.is_typed {
                true => format!("line {line}: {text}"),
                false => format!("line {line}: {literals}0  ({text})"),
            }
        };
        let strong = self.too_strong.iter().map(move |strong| Section {
            heading: format!(
                "too strong: the formula rejects this {}",
                self.wording.model
            ),
            model: &strong.model,
            drawing: &strong.drawing,
            lead: Some(match strong.reasons.len() {
                1 => "this clause forbids it:".into(),
                count => format!(
                    "these {count} clauses forbid it together, and each is needed for that:"
                ),
            }),
            reasons: strong.reasons.iter().map(clause).collect(),
        });
        weak.chain(strong)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = |indent: &str, text: &str| writeln!(f, "{indent}{}", printable(text));
        self.praise()
            .iter()
            .try_for_each(|praise| line("", praise))?;
        for section in self.sections() {
            line("", &section.heading)?;
            section
                .drawing
                .lines()
                .try_for_each(|row| line("  ", row))?;
            section.lead.iter().try_for_each(|lead| line("", lead))?;
            let indent = if section.lead.is_some() { "  " } else { "" };
            section
                .reasons
                .iter()
                .try_for_each(|reason| line(indent, reason))?;
        }
        self.notes.iter().try_for_each(|note| line("note: ", note))
    }
}

/// How another reading of the variables would let a failed formula pass. The verdict stands even
/// if there is no time left for this.
fn slip(
    reference: &dyn Reference,
    terms: &dyn Terms,
    formula: &Formula,
    given: &Numbering,
    is_negated: bool,
    budget: &Budget,
) -> Option<String> {
    let opposite = format!(
        "with --true-means {}",
        terms.wording().values[usize::from(!is_negated)]
    );
    let others = terms.slips(given).into_iter().flat_map(|(how, numbering)| {
        let both = (format!("{opposite}, {how}"), numbering.negated());
        [(how, numbering), both]
    });
    let mut all = [(opposite.clone(), given.negated())]
        .into_iter()
        .chain(others);
    let passes = |(_, numbering): &(String, Numbering)| {
        let budget = budget.with_steps(CONFLICTS_FOR_DETAIL);
        compare(reference, formula, numbering, &budget).is_ok_and(|audit| audit.passed())
    };
    all.find(passes).map(|(how, _)| how)
}

fn blamed(
    terms: &dyn Terms,
    submission: &Submission,
    numbering: &Numbering,
    model: &Model,
    budget: &Budget,
) -> Result<Vec<Blamed>, OutOfBudget> {
    let formula = &submission.formula;
    let clauses = Renumbered::new(formula, numbering).blame(model, budget)?;
    let atoms = numbering.literals().iter().zip((0..).map(Var::from_index));
    let atoms: FxHashMap<_, _> = atoms.map(|(&lit, atom)| (lit.var(), (lit, atom))).collect();
    let say = |&lit: &Lit| match atoms.get(&lit.var()) {
        Some(&(own, atom)) => terms.say(atom.lit(own == lit)),
        None => negated_if(!lit.is_positive(), &formula.name(lit.var())),
    };
    let blame = |(&at, line): (&usize, usize)| Blamed {
        line,
        literals: formula
            .clause(at)
            .iter()
            .map(|lit| lit.to_dimacs())
            .collect(),
        text: match formula.clause(at) {
            [] => "the empty clause".into(),
            clause => clause.iter().map(say).collect::<Vec<_>>().join(" or "),
        },
    };
    Ok(clauses
        .iter()
        .zip(submission.lines_of(&clauses))
        .map(blame)
        .collect())
}
