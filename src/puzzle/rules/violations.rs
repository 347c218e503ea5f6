//! Which rules an answer, or a player's marks, violate.

use std::collections::BTreeMap;

use super::instance::PuzzleInstance;
use super::propagator::Forcing;
use super::solver::literals;
use super::wording::listed;
use crate::logic::schema::Edges;
use crate::puzzle::{Answer, Mark, PuzzleResult, Violation, list_places};
use crate::sat::{Lit, Var};

/// Rules may have atoms besides the grid's. Deciding whether those can be set to suit a filled grid
/// may take this many conflicts.
const CONFLICTS: u64 = 100_000;

/// A violation, with what it was made from.
pub(super) struct Fault {
    pub(super) violation: Violation,
    pub(super) instance: usize,
    pub(super) literals: Vec<Lit>,
}

impl PuzzleInstance<'_> {
    pub(super) fn violations(&mut self, answer: &Answer) -> PuzzleResult<Vec<Violation>> {
        if self.plainly_holds(answer) {
            return Ok(Vec::new());
        }
        let marks: Vec<_> = self.ground.atoms.marks(answer).collect();
        let faults = self.broken_by(&marks).into_iter();
        let violations = Vec::from_iter(faults.map(|it| it.violation));
        if !violations.is_empty() || !self.ground.has_other_atoms() {
            return Ok(violations);
        }
        let (known, wording): (Vec<_>, _) = (
            literals(self.ground.atoms, answer).collect(),
            self.wording(),
        );
        let budget = self.budget.with_steps(CONFLICTS);
        let Some(core) = self.rules_solver()?.core(None, &known, true, &budget)? else {
            return Ok(violations);
        };
        let names = self.ground.names(core.literals.iter().copied());
        let cells = self.ground.cells(core.literals);
        let theory = &self.rules_solver()?.theory;
        let rules = wording.rules(core.instances.iter().map(|&instance| (theory, instance)));
        Ok(vec![Violation {
            rule: core
                .instances
                .last()
                .map_or(1, |&last| theory.rule_number(last)),
            text: format!(
                "{}these rules cannot all hold: {}",
                with_places("with ", &names, ", "),
                listed(&rules)
            ),
            cells,
            wall: Vec::new(),
        }])
    }

    /// Whether the rules are only counts of the answer's atoms, and all hold.
    fn plainly_holds(&self, answer: &Answer) -> bool {
        let (atoms, propagator) = (self.ground.atoms, &*self.ground.propagator);
        let mut places = 0;
        let stated = atoms.literals(answer).inspect(|_| places += 1);
        propagator.primitives.is_empty()
            && propagator.num_vars() == atoms.len()
            && propagator.counts_hold(stated.filter(|it| it.is_positive()).map(Lit::var))
            && places == atoms.num_places()
    }

    /// Puts marks on the trail, with what they make of the helpers, and deduces nothing.
    pub(super) fn evaluate(&mut self, marks: &[Mark]) {
        let atoms = self.ground.atoms;
        let stated = marks.iter().filter_map(|&mark| atoms.lit(mark));
        // A cell that has a value has no other.
        let siblings = stated
            .clone()
            .filter(|lit| lit.is_positive())
            .filter_map(|lit| atoms.place_of(lit.var()))
            .flat_map(|place| atoms.vars_at(place))
            .map(|index| Var::from_index(index).negative());
        let started = self
            .ground
            .propagator
            .start(stated.chain(siblings), Forcing::Definitions);
        started.expect("nothing stops it");
    }

    /// The rule instances that the marks violate however the open cells are filled, in the order of
    /// the rules.
    pub(super) fn broken_by(&mut self, marks: &[Mark]) -> Vec<Fault> {
        self.evaluate(marks);
        let (ground, propagator) = (&self.ground, &*self.ground.propagator);
        let of_grid = |literals: Vec<Lit>| ground.trace(literals, |_| false).0;
        let mut against: BTreeMap<usize, Vec<Lit>> = BTreeMap::new();
        let is_broken =
            |&at: &usize| propagator.slack(at) < 0 && !propagator.constraints[at].is_implied;
        for at in (0..propagator.constraints.len()).filter(is_broken) {
            let all = propagator.antecedents(at, propagator.literals(at).len());
            against
                .entry(propagator.constraints[at].instance)
                .or_default()
                .extend(all);
        }
        let mut cuts = Vec::new();
        // Players think of the parts, and not of the edges between them.
        let parts = match &self.rules.program.schema.edges {
            Some((layer, Edges::Borders)) => Some(&layer.name),
            _ => None,
        };
        for breach in propagator.primitives.breaches(parts.is_some()) {
            match (breach.wall, breach.remark) {
                (None, None) => {
                    (against.entry(breach.instance).or_default()).extend(breach.literals)
                }
                (wall, remark) => {
                    let wall = of_grid(wall.unwrap_or_default());
                    cuts.push((breach.instance, of_grid(breach.literals), wall, remark));
                }
            }
        }
        let plain = against
            .into_iter()
            .map(|(instance, literals)| (instance, of_grid(literals), Vec::new(), None));
        let fault =
            |(instance, at_fault, wall, remark): (usize, Vec<Lit>, Vec<Lit>, Option<String>)| {
                let names = ground.names(at_fault.iter().copied());
                let located @ (theory, own) = ground.locate(instance);
                let sentence = self.wording().rule(located);
                let verb = if names.len() > 1 { "break" } else { "breaks" };
                let subject = if names.is_empty() {
                    "the puzzle".into()
                } else {
                    list_places(&names)
                };
                let behind = with_places(", cut off by ", &ground.names(wall.iter().copied()), ",");
                let violation = Violation {
                    rule: theory.rule_number(own),
                    text: match parts.zip(remark) {
                        Some((part, said)) => {
                            format!("a {part} breaks the rule that {sentence}: {said}")
                        }
                        None => format!("{subject}{behind} {verb} the rule that {sentence}"),
                    },
                    cells: ground.cells(at_fault.iter().copied()),
                    wall: ground.cells(wall),
                };
                Fault {
                    violation,
                    instance,
                    literals: at_fault,
                }
            };
        let mut faults: Vec<_> = plain.chain(cuts).map(fault).collect();
        faults.sort_by_key(|fault| fault.violation.rule);
        faults
    }
}

/// Nothing if there are no places.
fn with_places(before: &str, names: &[String], after: &str) -> String {
    if names.is_empty() {
        String::new()
    } else {
        format!("{before}{}{after}", list_places(names))
    }
}
