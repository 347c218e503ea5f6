//! What propagation found, as steps: one for each use of a rule instance or of a finding.
//!
//! A literal is *shown* if it gives a place its value, is a given or the conclusion of a step, or
//! rules out a value for a reason that takes telling. The others are hidden: helper variables, and
//! values that are plainly ruled out, as by a digit in the same row. A step cites the shown
//! literals behind them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ground::GroundRules;
use super::propagator::FOUND;
use super::wording::{Claim, Wording};
use crate::logic::syntax::{Statement, StatementKind};
use crate::puzzle::{State, Step, list_places};
use crate::sat::{Budget, Lit, OutOfBudget, Var};

/// A step points at no more edges than this.
const EDGES_CITED: usize = 4;
/// A step names no more rules than this besides its own. Its `rules` have them all.
const OTHER_RULES_NAMED: usize = 2;

/// A step, with the literals that it settles and those that it rests on.
pub(super) struct Deduction {
    pub(super) step: Step,
    pub(super) settles: Vec<Lit>,
    pub(super) rests_on: Vec<Lit>,
}

/// Shown literals that one rule instance or finding forced together, in the order of the trail.
pub(super) struct Use {
    reason: usize,
    pub(super) literals: Vec<Lit>,
}

/// A step that may turn out to be idle.
pub(super) enum Draft {
    /// It is worded once it is known which of its literals matter.
    Unit(Use),
    Worded(Deduction),
}

/// Why a rule instance forces a literal, or is broken.
pub(super) struct Justification {
    /// The shown literals that it rests on.
    pub(super) shown: Vec<Lit>,
    /// The sentence of the rule instance, then those of the instances that forced the hidden
    /// literals.
    pub(super) rules: Vec<String>,
    /// Those of the others that are not obvious from what is shown, after a comma.
    pub(super) given: String,
}

impl GroundRules<'_> {
    pub(super) fn is_shown(&self, lit: Lit) -> bool {
        let Some(reason) = self.propagator.reason(lit) else {
            return true;
        };
        let is_plain = || {
            let under = self.propagator.antecedents(reason, 0);
            self.is_declared(reason)
                || !under.is_empty() && under.iter().all(|&it| self.gives_value(it))
        };
        self.gives_value(lit) || self.is_of_grid(lit) && (reason >= FOUND || !is_plain())
    }

    fn statement(&self, reason: usize) -> &Statement {
        let (theory, instance) = self.locate(self.propagator.instance(reason));
        &theory.program.statements[theory.instances[instance].statement as usize]
    }

    /// Whether a reason comes with a declaration, and not from a rule. A lemma that rules out a
    /// value outright only narrows a declaration.
    fn is_declared(&self, reason: usize) -> bool {
        let statement = self.statement(reason);
        !matches!(statement.kind, StatementKind::Require(..))
            || statement.is_lemma
                && reason < FOUND
                && matches!(*self.propagator.literals(reason), [only] if self.is_of_grid(only) && !self.gives_value(only))
    }

    /// The place that a reason requires to have some value, if that is all that it does.
    pub(super) fn place_to_fill(&self, reason: usize) -> Option<usize> {
        let is_layer =
            reason < FOUND && matches!(self.statement(reason).kind, StatementKind::Declare(_));
        let literals = is_layer.then(|| self.propagator.literals(reason))?;
        let place = self.atoms.place_of(literals.first()?.var())?;
        let is_own = |lit: &Lit| lit.is_positive() && self.atoms.place_of(lit.var()) == Some(place);
        (literals.len() > 1 && literals.iter().all(is_own)).then_some(place)
    }

    /// The reason to give for a literal. Rules share their helpers, so where a helper's definition
    /// forced it, that is whatever forced the helper.
    pub(super) fn cause(&self, reason: usize, causes: impl Fn() -> Vec<Lit>) -> usize {
        if !self.propagator.defines(reason) {
            return reason;
        }
        let helpers = self.trace(causes(), |lit| self.is_of_grid(lit)).1;
        let reasons = helpers
            .iter()
            .filter_map(|&lit| self.propagator.reason(lit));
        let mut reasons = reasons.filter(|&it| !self.propagator.defines(it));
        let is_own = |&it: &usize| self.propagator.instance(it) == self.propagator.instance(reason);
        (reasons.clone().rfind(is_own).or(reasons.next_back())).unwrap_or(reason)
    }

    /// Groups the shown ones among some forced literals, which are in the order of the trail. Each
    /// use rests only on earlier ones. An instance of indexed rules may say much, and is told in parts.
    pub(super) fn uses(&self, forced: &[Lit], wording: Wording) -> Vec<Use> {
        let (mut uses, is_short_form) = (Vec::<Use>::new(), wording.is_short_form());
        let mut use_of_lit = FxHashMap::<Lit, usize>::default();
        let mut use_of_rule = FxHashMap::<usize, usize>::default();
        for &lit in forced {
            let Some(own) = self.propagator.reason(lit).filter(|_| self.is_shown(lit)) else {
                continue;
            };
            let reason = self.cause(own, || self.propagator.causes(lit));
            let rule = if reason >= FOUND || !is_short_form {
                reason
            } else {
                self.propagator.instance(reason)
            };
            let latest_needed = || {
                let shown = self
                    .trace(self.propagator.causes(lit), |it| self.is_shown(it))
                    .0;
                shown
                    .into_iter()
                    .filter_map(|it| Some((*use_of_lit.get(&it)?, it)))
                    .max()
            };
            let at = match (self.place_to_fill(reason), use_of_rule.get(&rule)) {
                // The use that leaves a place one value also gives it that.
                (Some(place), _) => latest_needed()
                    .filter(|&(_, it)| self.atoms.place_of(it.var()) == Some(place))
                    .map(|it| it.0),
                (None, Some(&at))
                    if own >= FOUND
                        || self.propagator.reason(uses[at].literals[0]) == Some(own) =>
                {
                    Some(at)
                }
                (None, Some(&at)) => latest_needed().is_none_or(|it| it.0 <= at).then_some(at),
                (None, None) => None,
            };
            let at = at.unwrap_or_else(|| {
                use_of_rule.insert(rule, uses.len());
                let literals = Vec::new();
                uses.push(Use { reason, literals });
                uses.len() - 1
            });
            uses[at].literals.push(lit);
            use_of_lit.insert(lit, at);
        }
        uses
    }

    /// Traces the true literals that act on a reason back to shown ones other than `own`, and words
    /// the rules on the way.
    pub(super) fn justify(
        &self,
        reason: usize,
        causes: Vec<Lit>,
        own: &[Lit],
        wording: Wording,
    ) -> Justification {
        let (shown, mut hidden) =
            self.trace(causes, |lit| self.is_shown(lit) && !own.contains(&lit));
        hidden.retain(|lit| !own.contains(lit));
        let reasons = || {
            let all = hidden.iter().filter_map(|&lit| self.propagator.reason(lit));
            all.filter(|&reason| !self.propagator.defines(reason))
        };
        let sentences = |others: &mut dyn Iterator<Item = usize>| {
            let instances = [reason]
                .into_iter()
                .chain(others)
                .map(|it| self.propagator.instance(it));
            wording.rules(instances.map(|instance| self.locate(instance)))
        };
        let is_obvious = |reason: usize| {
            let under = self.propagator.antecedents(reason, 0);
            self.is_declared(reason)
                || !under.is_empty() && under.iter().all(|&lit| self.is_shown(lit))
        };
        let said = sentences(&mut reasons().rev().filter(|&reason| !is_obvious(reason)));
        Justification {
            rules: sentences(&mut reasons()),
            given: match &said[1..] {
                [] => String::new(),
                few if few.len() <= OTHER_RULES_NAMED => {
                    format!(", given that {}", few.join(" and that "))
                }
                many => format!(", given that {} and what follows from other rules", many[0]),
            },
            shown,
        }
    }

    /// What a primitive has to say of its finding, after a colon. Nothing for any other reason.
    pub(super) fn remark(&self, reason: usize) -> String {
        let name = |lit: Lit| {
            let is_traced = self.is_of_grid(lit) || self.propagator.is_true(lit);
            let mut atoms = self
                .trace(Vec::from_iter(is_traced.then_some(lit)), |it| {
                    self.is_of_grid(it)
                })
                .0;
            atoms.truncate(1);
            self.names(atoms).pop().unwrap_or("a part".into())
        };
        let said = self.propagator.sentence(reason, &name);
        said.map_or(String::new(), |said| format!(": {said}"))
    }

    /// Whether a remark says all that its reason forces, as `it can only be r1c1 to r2c3` does.
    fn is_told_by_remark(&self, reason: usize) -> bool {
        (self.propagator.primitive_of(reason)).is_some_and(|it| it.tells_what_it_forces())
    }

    /// What some literals of one use say of each place. With `recalls`, a place may be told by the
    /// values that it has left, and the literals that ruled out the others are added there.
    fn claims(&self, literals: &[Lit], mut recalls: Option<&mut Vec<Lit>>) -> Vec<(usize, Claim)> {
        let state = |lit: Lit| Some(self.atoms.mark(lit)?.state);
        let start = literals
            .iter()
            .map(|&it| self.propagator.position(it))
            .min();
        let mut claims: Vec<(usize, Claim)> = Vec::new();
        let mut seen = FxHashSet::default();
        for place in literals
            .iter()
            .filter_map(|it| self.atoms.place_of(it.var()))
        {
            if !seen.insert(place) {
                continue;
            }
            let vars = self.atoms.vars_at(place).map(Var::from_index);
            let own = literals
                .iter()
                .copied()
                .filter(|it| self.atoms.place_of(it.var()) == Some(place));
            if let Some(value) = own.clone().find(|&it| self.gives_value(it)).and_then(state) {
                claims.push((place, Claim::Is(value)));
                continue;
            }
            let is_earlier = |lit: &Lit| {
                self.propagator.is_true(*lit) && Some(self.propagator.position(*lit)) < start
            };
            let (earlier, rest): (Vec<_>, Vec<_>) = vars.map(Var::negative).partition(is_earlier);
            let (out, left): (Vec<_>, Vec<_>) = rest
                .into_iter()
                .partition(|it| own.clone().any(|lit| lit == *it));
            let values = |literals: Vec<Lit>| {
                Vec::from_iter(
                    literals
                        .into_iter()
                        .filter_map(|it| state(!it).and_then(State::value)),
                )
            };
            claims.push(match &mut recalls {
                Some(recalls) if left.len() < out.len() => {
                    recalls.extend(earlier);
                    (place, Claim::Among(values(left)))
                }
                _ => (place, Claim::Not(values(out))),
            });
        }
        claims
    }

    /// The step for a use. Within a supposition, it recalls nothing that it does not rest on.
    pub(super) fn unit(
        &self,
        Use { reason, literals }: Use,
        is_supposed: bool,
        wording: Wording,
    ) -> Deduction {
        let mut causes = Vec::from_iter(literals.iter().flat_map(|&it| self.propagator.causes(it)));
        let mut claims = self.claims(&literals, (!is_supposed).then_some(&mut causes));
        let Justification {
            shown: rests_on,
            rules,
            given,
        } = self.justify(reason, causes, &literals, wording);
        let filled = self.place_to_fill(reason);
        let remark = self.remark(reason);
        let why = match filled {
            Some(_) => "no other value is left for it",
            None => &rules[0],
        };
        let mut cited = self.places(rests_on.iter().copied());
        cited.retain(|&place| Some(place) != filled);
        let edges = cited
            .iter()
            .filter(|&&place| place >= self.atoms.num_cells());
        // A primitive's own words say where to look.
        let see = if cited.is_empty() || !remark.is_empty() || edges.count() > EDGES_CITED {
            String::new()
        } else {
            let names = Vec::from_iter(cited.into_iter().map(|place| self.atoms.name(place)));
            format!(" (see {})", list_places(&names))
        };
        let is_valued = FxHashSet::from_iter(
            claims
                .iter()
                .filter(|it| matches!(it.1, Claim::Is(_)))
                .map(|it| it.0),
        );
        let is_news = |lit: &&Lit| {
            self.gives_value(**lit)
                || self
                    .atoms
                    .place_of(lit.var())
                    .is_some_and(|it| !is_valued.contains(&it))
        };
        let is_sorted = reason >= FOUND || wording.is_short_form();
        if is_sorted {
            claims.sort_by_key(|it| {
                (
                    !matches!(it.1, Claim::Is(State::Shaded | State::Is(1..))),
                    it.0,
                )
            });
        }
        let text = match self.is_told_by_remark(reason) {
            true => format!("{why}{given}{remark}."),
            false => format!(
                "{}, since {why}{given}{remark}{see}.",
                wording.claims(&claims, is_sorted)
            ),
        };
        let step = Step {
            technique: "unit",
            text,
            cells: self.marks(&Vec::from_iter(literals.iter().filter(is_news).copied())),
            because: self.cells(rests_on.iter().copied()),
            rules,
            chain: Vec::new(),
        };
        Deduction {
            step,
            settles: literals,
            rests_on,
        }
    }

    /// The steps of some drafts. A place stays in them if `is_wanted` asks for one of its literals
    /// there, or if a later step rests on one.
    pub(super) fn finish(
        &self,
        drafts: Vec<Draft>,
        is_wanted: impl Fn(Lit) -> bool,
        wording: Wording,
        budget: &Budget,
    ) -> Result<Vec<Step>, OutOfBudget> {
        let (mut needed, mut steps) = (FxHashSet::default(), Vec::new());
        for draft in drafts.into_iter().rev() {
            let matters = |lit: &Lit| is_wanted(*lit) || needed.contains(lit);
            let deduction = match draft {
                Draft::Worded(deduction) => {
                    Some(deduction).filter(|it| it.settles.iter().any(matters))
                }
                Draft::Unit(mut it) => {
                    let place = |lit: &Lit| self.atoms.place_of(lit.var());
                    let mut kept = FxHashSet::from_iter(
                        it.literals.iter().filter(|it| matters(it)).map(place),
                    );
                    if !kept.is_empty() {
                        kept.extend(
                            it.literals
                                .iter()
                                .filter(|&&it| self.gives_value(it))
                                .map(place),
                        );
                    }
                    it.literals.retain(|lit| kept.contains(&place(lit)));
                    (!kept.is_empty()).then(|| self.unit(it, false, wording))
                }
            };
            if let Some(Deduction { step, rests_on, .. }) = deduction {
                budget.check()?;
                needed.extend(rests_on);
                steps.push(step);
            }
        }
        steps.reverse();
        Ok(steps)
    }
}
