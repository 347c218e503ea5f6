//! For each student another exercise, which agrees with the first in every count of its key.

use super::{Generator, Refusal, Wishes, drafts, written};
use crate::exercise::difficulty::Difficulty;
use crate::exercise::task::Start;
use crate::exercise::{Exercise, Task, Unfit, tree};
use crate::logic::syntax::Connective::{And, Iff, Or, Xor};
use crate::logic::syntax::{Expr, Kind};
use crate::sat::{Budget, Lit, OutOfBudget, Random};

pub(crate) struct Variants {
    first: Exercise,
    task: Task,
    pub(crate) difficulty: Difficulty,
    /// Whether a variant may be a new formula, and not only the first one in disguise.
    is_generated: bool,
    keys: Vec<Vec<String>>,
    /// How many variants have the key of an earlier one, for want of any other.
    pub(crate) repeated: usize,
}

impl Variants {
    pub(crate) fn of(first: &Exercise, is_generated: bool) -> Result<Self, Unfit> {
        let task = first.open()?;
        Ok(Self {
            first: first.clone(),
            difficulty: task.difficulty(),
            task,
            is_generated,
            keys: Vec::new(),
            repeated: 0,
        })
    }

    pub(crate) fn next(
        &mut self,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Exercise, OutOfBudget> {
        const DISGUISES: usize = 400;
        if let Some(fresh) = self.fresh(random, budget)?.and_then(|it| self.if_new(&it)) {
            return Ok(fresh);
        }
        // A whole new disguise seldom keeps a run's counts, so small changes that do are added up.
        let mut current = self.task.clone();
        for tried in 0..DISGUISES {
            budget.check()?;
            let is_whole = tried % 2 == 0;
            let next = disguised(&current, is_whole, random);
            if next.difficulty() == self.difficulty {
                current = next;
                let is_far = is_whole || tried > DISGUISES / 2;
                if let Some(new) = is_far.then(|| self.if_new(&current)).flatten() {
                    return Ok(new);
                }
            }
        }
        self.repeated += 1;
        Ok(self
            .checked(&current)
            .map_or_else(|| self.first.clone(), |it| it.0))
    }

    fn fresh(&self, random: &mut Random, budget: &Budget) -> Result<Option<Task>, OutOfBudget> {
        let wishes = Wishes::equal_to(&self.difficulty);
        let Some(generator) = Generator::new(&self.first, &wishes)
            .ok()
            .filter(|_| self.is_generated)
        else {
            return Ok(None);
        };
        match generator.search(generator.tries() / 8, random, budget) {
            Err(Refusal::OutOfBudget(spent)) => Err(spent),
            found => Ok(found.ok()),
        }
    }

    /// The exercise and its key, if it is as difficult once it has been written and read back.
    fn checked(&self, task: &Task) -> Option<(Exercise, Vec<String>)> {
        let exercise = written(&self.first, task);
        let task = exercise.open().ok()?;
        (task.difficulty() == self.difficulty).then(|| (exercise, task.key()))
    }

    fn if_new(&mut self, task: &Task) -> Option<Exercise> {
        let (exercise, key) = self.checked(task).filter(|it| !self.keys.contains(&it.1))?;
        self.keys.push(key);
        Some(exercise)
    }
}

/// With variables exchanged and negated, and clauses or operands in another order: all of that if
/// it `is_whole`, and otherwise one such change.
fn disguised(task: &Task, is_whole: bool, random: &mut Random) -> Task {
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
    if let Start::Tree(formula) = &mut start {
        disguise(formula, &image, random);
    }
    Task {
        kind: task.kind,
        formula: drafts::with_clauses(&task.formula, clauses.into_iter().map(renamed)),
        start,
    }
}

fn disguise(formula: &mut Expr, image: &dyn Fn(Lit) -> Lit, random: &mut Random) {
    if let Kind::Chain(connective, operands) = &mut formula.kind {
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
