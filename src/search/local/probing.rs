//! Looking one move ahead, to make a structured formula smaller before it is searched.
//!
//! Each colour is tried in both shapes, with the forced moves that follow. A shape that empties a
//! box is ruled out, a token that both shapes force is fixed, a colour that follows another is
//! replaced by it, and a box loses the tokens that fail whenever one of its others does.

use super::clauses::{Clauses, Occurrences};
use crate::sat::{Budget, Formula, Lit, OutOfBudget, Var};

/// How many boxes all the probes together may visit.
const MAX_VISITS: u64 = 1 << 24;

/// Later passes find next to nothing.
const MAX_PASSES: usize = 4;

/// A formula over the same variables, whose models become the original's by [`Self::extend`].
#[derive(Debug)]
pub(super) struct Probed {
    pub(super) formula: Formula,
    /// Each variable that was replaced, with the literal that it equals, in order.
    replaced: Vec<(Var, Lit)>,
}

impl Probed {
    /// `None` if probing changes nothing, or shows that there is no model.
    pub(super) fn new(clauses: &Clauses, budget: &Budget) -> Result<Option<Self>, OutOfBudget> {
        let (mut latest, mut visits) = (None::<Self>, 0);
        let (mut fixed, mut shorter) = (Vec::new(), None);
        for _ in 0..MAX_PASSES {
            let clauses = shorter.as_ref().unwrap_or(clauses);
            let mut pass = Pass::new(clauses, visits, budget)?;
            for var in (0..clauses.num_vars()).map(Var::from_index) {
                budget.check_at(var.index())?;
                if pass.visits < MAX_VISITS && !pass.probe(var) {
                    return Ok(None);
                }
            }
            if pass.trail.is_empty() && pass.replaced.is_empty() && !pass.has_shortened {
                break;
            }
            visits = pass.visits;
            fixed.extend(&pass.trail);
            let mut formula = pass.formula();
            let mut replaced = latest.map_or_else(Vec::new, |it| it.replaced);
            replaced.extend(pass.replaced);
            shorter = Some(Clauses::new(&formula, &[], budget)?);
            fixed.iter().for_each(|&lit| formula.add_clause([lit]));
            latest = Some(Self { formula, replaced });
        }
        Ok(latest)
    }

    pub(super) fn extend(&self, values: &mut [bool]) {
        for &(var, lit) in self.replaced.iter().rev() {
            values[var.index()] = values[lit.var().index()] == lit.is_positive();
        }
    }
}

/// One probe of each variable.
struct Pass {
    boxes: Vec<Vec<Lit>>,
    /// It still lists a box for a token that the box has lost, which does no harm.
    occurrences: Occurrences,
    holds: Vec<bool>,
    /// What holds, in order. Between probes, that is what is fixed.
    trail: Vec<Lit>,
    /// For each literal, the last variable whose positive shape forced it.
    forced_by: Vec<Option<Var>>,
    replaced: Vec<(Var, Lit)>,
    /// The variables on either side of `replaced`. No other replaces them in this pass.
    is_tied: Vec<bool>,
    has_shortened: bool,
    visits: u64,
}

impl Pass {
    fn new(clauses: &Clauses, visits: u64, budget: &Budget) -> Result<Self, OutOfBudget> {
        Ok(Self {
            boxes: clauses.iter().map(<[Lit]>::to_vec).collect(),
            occurrences: Occurrences::new(clauses, budget)?,
            holds: vec![false; 2 * clauses.num_vars()],
            trail: Vec::new(),
            forced_by: vec![None; 2 * clauses.num_vars()],
            replaced: Vec::new(),
            is_tied: vec![false; clauses.num_vars()],
            has_shortened: false,
            visits,
        })
    }

    /// Makes a move and the forced ones after it. False if that empties a box.
    fn play(&mut self, lit: Lit) -> bool {
        if self.holds[lit.code()] || self.holds[(!lit).code()] {
            return self.holds[lit.code()];
        }
        let mut done = self.trail.len();
        self.holds[lit.code()] = true;
        self.trail.push(lit);
        while let Some(&played) = self.trail.get(done) {
            done += 1;
            for &clause in self.occurrences.of(!played) {
                self.visits += 1;
                let tokens = self.boxes[clause as usize].iter();
                let mut left = tokens.filter(|&&token| !self.holds[(!token).code()]);
                match (left.next(), left.next()) {
                    (None, _) => return false,
                    (Some(&last), None) if !self.holds[last.code()] => {
                        self.holds[last.code()] = true;
                        self.trail.push(last);
                    }
                    _ => {}
                }
            }
        }
        true
    }

    /// False if neither shape can stand.
    fn probe(&mut self, var: Var) -> bool {
        let is_fixed = self.holds[var.positive().code()] || self.holds[var.negative().code()];
        if is_fixed || self.is_tied[var.index()] {
            return true;
        }
        let (fixed, mut certain) = (self.trail.len(), Vec::new());
        for lit in [var.positive(), var.negative()] {
            let stands = self.play(lit);
            if stands {
                self.shorten_boxes_of(!lit);
            }
            for forced in self.trail.drain(fixed..) {
                self.holds[forced.code()] = false;
                if !stands || forced == lit {
                    continue;
                } else if lit.is_positive() {
                    self.forced_by[forced.code()] = Some(var);
                } else if self.forced_by[forced.code()] == Some(var) {
                    certain.push(forced);
                } else if self.forced_by[(!forced).code()] == Some(var)
                    && !std::mem::replace(&mut self.is_tied[forced.var().index()], true)
                {
                    let equal = var.lit(!forced.is_positive());
                    self.replaced.push((forced.var(), equal));
                    self.is_tied[var.index()] = true;
                }
            }
            if !stands {
                return self.play(!lit);
            }
        }
        certain.into_iter().all(|lit| self.play(lit))
    }

    /// While `lost` is false, no other false token can help a box that holds it.
    fn shorten_boxes_of(&mut self, lost: Lit) {
        for &clause in self.occurrences.of(lost) {
            let tokens = &mut self.boxes[clause as usize];
            let stays = |token: &Lit| *token == lost || !self.holds[(!*token).code()];
            if tokens.contains(&lost) && !tokens.iter().all(stays) {
                tokens.retain(stays);
                self.has_shortened = true;
            }
        }
    }

    /// The boxes that are still open, each once, without what is fixed or replaced.
    fn formula(&mut self) -> Formula {
        let mut names: Vec<_> = (0..self.is_tied.len())
            .map(Var::from_index)
            .map(Var::positive)
            .collect();
        (self.replaced.iter()).for_each(|&(var, lit)| names[var.index()] = lit);
        let mut boxes = std::mem::take(&mut self.boxes);
        boxes.retain(|tokens| !tokens.iter().any(|token| self.holds[token.code()]));
        for tokens in &mut boxes {
            tokens.retain(|&token| !self.holds[(!token).code()]);
            for token in tokens.iter_mut() {
                let name = names[token.var().index()];
                *token = if token.is_positive() { name } else { !name };
            }
            tokens.sort_unstable();
            tokens.dedup();
        }
        boxes.retain(|tokens| tokens.windows(2).all(|pair| pair[0] != !pair[1]));
        boxes.sort_unstable();
        boxes.dedup();
        let mut formula = Formula::default();
        names.iter().for_each(|_| _ = formula.new_var());
        boxes
            .into_iter()
            .for_each(|tokens| formula.add_clause(tokens));
        formula
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::sat::testing::{brute_force, formula_of, seeded};
    use crate::sat::{Model, Random, random_ksat};

    fn probed(formula: &Formula) -> Option<Probed> {
        let budget = Budget::unlimited();
        Probed::new(&Clauses::new(formula, &[], &budget).unwrap(), &budget).unwrap()
    }

    proptest! {
        #![proptest_config(seeded(400))]

        #[test]
        fn keeps_exactly_the_models(pairs in 0..14usize, triples in 0..22usize, seed: u64) {
            let mut random = Random::new(seed);
            let mut formula = random_ksat(2, 7, pairs, &mut random);
            (0..triples).for_each(|_| formula.add_clause(random.clause(7, 3)));
            let Some(probed) = probed(&formula) else { return Ok(()) };
            let extended = brute_force(&probed.formula).into_iter().map(|model| {
                let mut values: Vec<_> = model.literals().map(Lit::is_positive).collect();
                probed.extend(&mut values);
                values.into_iter().collect::<Model>()
            });
            let (extended, models): (Vec<_>, _) = (extended.collect(), brute_force(&formula));
            prop_assert!(extended.iter().all(|model| models.contains(model)));
            prop_assert!(models.iter().all(|model| extended.contains(model)));
        }
    }

    #[test]
    fn fixes_replaces_and_shortens() {
        let fails: &[&[i32]] = &[&[-1, 2], &[-1, -2]];
        let equals: &[&[i32]] = &[&[3, 4], &[-3, -4]];
        let shortens: &[&[i32]] = &[&[5, -6], &[5, 6, -4]];
        let probed = probed(&formula_of(&[fails, equals, shortens].concat())).unwrap();
        let left = formula_of(&[&[3, 5], &[5, -6], &[-1]]);
        assert!(probed.formula.clauses().eq(left.clauses()));
    }
}
