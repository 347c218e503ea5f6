//! From a layout and an answer to the clues that fit them. The rules measure what is wanted, and
//! tell which templates an answer breaks.

use super::palette::{Role, Stock, is_wanted};
use super::workshop::{Draft, Workshop};
use crate::logic::Theory;
use crate::puzzle::{Answer, Clue, Clues, PuzzleResult};
use crate::sat::Random;

/// A place that has no clue yet.
struct Pending {
    stock: usize,
    place: usize,
    /// The templates that are left to try, the next one last.
    untried: Vec<Clue>,
}

impl Workshop<'_> {
    /// The places where an input is to have a clue if one fits.
    fn places(&self, stock: &Stock, layout: &Clues) -> Vec<usize> {
        let (own, mut regions) = (stock.of(layout), 0);
        let mut is_meant = |at: usize| match (stock.role, &layout.regions) {
            (Role::Anchors, _) => own[at].is_some(),
            (Role::Labels, Some(labels)) => {
                let is_first = labels[at] > regions;
                regions = regions.max(labels[at]);
                is_first
            }
            _ => own[at].is_none(),
        };
        (0..own.len()).filter(|&at| is_meant(at)).collect()
    }

    /// What an answer to a layout must suit: the layout, and each clue that can be measured.
    pub(super) fn plan(&self, layout: &Clues) -> Clues {
        let mut plan = layout.clone();
        for stock in self.stocks.iter().filter(|it| it.role != Role::Anchors) {
            if let Some(template) = stock.templates.first().filter(|it| is_wanted(it)) {
                for place in self.places(stock, layout) {
                    stock.of_mut(&mut plan)[place] = Some(template.clone());
                }
            }
        }
        plan
    }

    /// The rules that read clues, under an answer that keeps the others. `None` if they refuse the plan.
    pub(super) fn measure(
        &mut self,
        plan: &Clues,
        answer: &Answer,
    ) -> PuzzleResult<Option<Theory>> {
        let part = self.cache.rest(self.rules);
        let theory = (self.for_plans).expand_under(plan, Some(answer), part, self.budget);
        self.budget.check()?;
        self.progress
            .spend(theory.as_ref().map_or(0, |it| it.steps))?;
        Ok(theory.ok())
    }

    /// Whether an answer keeps the rules and their `generate` lines.
    pub(super) fn suits(&mut self, clues: &Clues, answer: &Answer) -> PuzzleResult<bool> {
        let theory = self.measure(clues, answer)?;
        Ok(theory.is_some_and(|it| it.broken().is_empty()))
    }

    fn pending(&self, layout: &Clues) -> Vec<Pending> {
        let mut pending = Vec::new();
        for (number, stock) in self.stocks.iter().enumerate() {
            for place in self.places(stock, layout) {
                let mut untried = stock.templates.clone();
                if untried.len() > 1 {
                    Random::stream(self.salt, place as u64).shuffle(&mut untried);
                    // What is measured tells more than a word.
                    untried.sort_by_key(|it| is_wanted(it) && stock.role == Role::Anchors);
                }
                if !untried.is_empty() {
                    pending.push(Pending {
                        stock: number,
                        place,
                        untried,
                    });
                }
            }
        }
        pending
    }

    /// The draft with every clue that fits. `None` if the answer does not suit the layout.
    ///
    /// Each round puts a template at every place that has no clue yet. It stays unless an instance
    /// of a rule about that place is broken, or there is nothing to measure.
    pub(super) fn draft(&mut self, layout: Clues, answer: Answer) -> PuzzleResult<Option<Draft>> {
        let (mut clues, mut pending) = (layout.clone(), self.pending(&layout));
        loop {
            for it in &mut pending {
                let stock = &self.stocks[it.stock];
                stock.of_mut(&mut clues)[it.place] = it.untried.pop();
                if stock.of(&clues)[it.place].is_none() && stock.role != Role::Hints {
                    return Ok(None);
                }
            }
            pending.retain(|it| self.stocks[it.stock].of(&clues)[it.place].is_some());
            let Some(mut theory) = self.measure(&clues, &answer)? else {
                return Ok(None);
            };
            theory.measured.sort_by_key(|it| (it.input, it.place));
            let broken = theory.broken();
            let blamed = Vec::from_iter(self.stocks.iter().map(|stock| {
                let places = broken
                    .iter()
                    .flat_map(|&it| theory.places(it, stock.input.places));
                Vec::from_iter(places)
            }));
            if !broken.is_empty()
                && !pending
                    .iter()
                    .any(|it| blamed[it.stock].contains(&it.place))
            {
                return Ok(None);
            }
            pending.retain(|it| {
                let stock = &self.stocks[it.stock];
                let slot = &mut stock.of_mut(&mut clues)[it.place];
                let template = slot
                    .take()
                    .filter(|_| !blamed[it.stock].contains(&it.place));
                *slot = template.and_then(|own| filled(stock, it.place, own, &theory));
                slot.is_none()
            });
            let is_last = pending
                .iter()
                .all(|it| it.untried.is_empty() && self.stocks[it.stock].role == Role::Hints);
            if pending.is_empty() || is_last && broken.is_empty() {
                return Ok(broken.is_empty().then_some(Draft {
                    layout,
                    answer,
                    clues,
                }));
            }
        }
    }
}

/// A template with what was measured at its place. That must be in order of input and place.
fn filled(stock: &Stock, place: usize, template: Clue, theory: &Theory) -> Option<Clue> {
    if !is_wanted(&template) {
        return Some(template);
    }
    let (key, measured) = ((stock.number, place), &theory.measured);
    let rest = &measured[measured.partition_point(|it| (it.input, it.place) < key)..];
    let own = &rest[..rest.partition_point(|it| (it.input, it.place) == key)];
    stock.filled(&template, |name| {
        let mut all = own.iter().filter(|it| theory.word(it.name) == name);
        let first = all.next()?;
        all.all(|it| it.numbers == first.numbers)
            .then_some(&first.numbers[..])
    })
}
