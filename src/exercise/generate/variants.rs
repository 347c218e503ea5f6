//! For each student another exercise, which agrees with the first in every count of its key, and on
//! which no other student's key earns full marks.
//!
//! Students are served in the roster's order. Each draws candidates from a random stream of their
//! own, and takes the first that [`Dealt`] admits. So a student who joins at the end of the roster
//! changes nothing, and one who joins elsewhere displaces only those with a clashing variant.

use rustc_hash::FxHashMap;

use super::copying::Dealt;
use super::disguise::{disguised, normal_form, relettered};
use super::generator::{Generator, written};
use super::lettering::Lettering;
use super::question_variants;
use super::questions::Setter;
use super::refusal::Refusal;
use super::wish::Wishes;
use crate::exercise::difficulty::Difficulty;
use crate::exercise::stored::Sheet;
use crate::exercise::{Exercise, Task};
use crate::sat::{Budget, OutOfBudget, Random};

/// A generated exercise's variants are disguises of up to this many formulas.
const FORMULAS: usize = 32;
/// The disguises of a run that a student tries before turning to another formula. Other kinds keep
/// their counts more often, and need fewer.
const WALK: usize = 40;
/// When so many disguises in a row give nothing new, the exercise has no more variants.
const PATIENCE: usize = 6_000;

/// What came of giving an exercise to a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deal {
    pub(crate) difficulty: Difficulty,
    pub(crate) variants: usize,
    /// How many students have the same variant as another.
    pub(crate) sharing: usize,
    /// The most students with one variant.
    pub(crate) most: usize,
}

impl Deal {
    /// From the number of students with each key.
    fn of(difficulty: Difficulty, sizes: &[usize]) -> Self {
        Self {
            difficulty,
            variants: sizes.len(),
            sharing: sizes.iter().filter(|&&size| size > 1).sum(),
            most: sizes.iter().copied().max().unwrap_or(0),
        }
    }
}

impl Exercise {
    /// Whether it has a text, or meanings for its atoms.
    pub(crate) fn has_words(&self) -> bool {
        self.text.is_some() || !self.atoms.is_empty()
    }
}

/// Adds the exercise to a sheet that is for all, and a variant of it to each student's. Unless it
/// was generated to `wishes`, a variant is that same formula in disguise. But the teacher's words
/// may be about the formula as it stands, so one that has any only gets other letters.
pub(crate) fn deal(
    first: &Exercise,
    wishes: Option<&Wishes>,
    sheets: &mut [Sheet],
    seed: impl Fn() -> u64,
    budget: &Budget,
) -> Result<Deal, Refusal> {
    let task = (first.open()).map_err(|unfit| Refusal::Impossible(unfit.to_string()))?;
    let difficulty = task.difficulty();
    if sheets.iter().all(|it| it.student.is_none()) {
        (sheets.iter_mut()).for_each(|it| it.exercises.push(first.clone()));
        return Ok(Deal::of(difficulty, &[sheets.len()]));
    }
    let number = sheets.first().map_or(0, |it| it.exercises.len()) as u64 + 1;
    let stream = &|owner: u64| Random::stream(seed(), owner << 8 | number);
    if wishes.is_none() && first.has_words() {
        let mut lettering = Lettering::new(first, task);
        let sizes = spread(first, sheets, stream, |it| lettering.next(it, budget))?;
        return Ok(Deal::of(difficulty, &sizes));
    }
    if task.kind.is_question() {
        // The text of a generated encoding is its own, and no part of the pattern.
        let text = first.text.clone().filter(|_| !task.kind.hides_formula());
        let pattern = Exercise {
            text,
            ..first.clone()
        };
        let setter = wishes.map(|it| Setter::new(&pattern, it)).transpose()?;
        let sizes = question_variants::deal(first, &task, setter.as_ref(), sheets, stream, budget)?;
        return Ok(Deal::of(difficulty, &sizes));
    }
    let (is_generated, wishes) = (wishes.is_some(), Wishes::equal_to(&difficulty));
    let has_fixed_letters = (first.course.as_ref()).is_some_and(|it| it.order.is_some());
    let mut variants = Variants {
        first,
        task,
        difficulty,
        is_generated,
        generator: Generator::new(first, &wishes).ok().filter(|_| is_generated),
        formulas: FxHashMap::default(),
        tried: FxHashMap::default(),
        dealt: Dealt::new(!is_generated || has_fixed_letters),
        stream,
        budget,
    };
    let sizes = spread(first, sheets, stream, |it| variants.next(it))?;
    Ok(Deal::of(difficulty, &sizes))
}

/// Adds the `next` variant to each sheet while there are new ones, and then the rarest. Says how
/// many students have each.
fn spread(
    first: &Exercise,
    sheets: &mut [Sheet],
    stream: &dyn Fn(u64) -> Random,
    mut next: impl FnMut(&mut Random) -> Result<Option<Exercise>, OutOfBudget>,
) -> Result<Vec<usize>, OutOfBudget> {
    // Each variant, with the group of each student who has it.
    let mut given: Vec<(Exercise, Vec<usize>)> = Vec::new();
    let mut is_exhausted = false;
    for (group, sheet) in groups(sheets).into_iter().zip(sheets) {
        let new = match &sheet.student {
            Some(name) if !is_exhausted => {
                next(&mut stream(crc32fast::hash(name.as_bytes()).into()))?
            }
            _ => None,
        };
        is_exhausted = new.is_none();
        let new = new.or_else(|| given.is_empty().then(|| first.clone()));
        given.extend(new.map(|it| (it, Vec::new())));
        // Those who have shared every exercise so far are parted, as far as an even spread allows.
        let burden = |groups: &[usize]| {
            let twins = groups.iter().filter(|&&it| it == group).count();
            (groups.len(), twins)
        };
        let rarest = given.iter_mut().min_by_key(|it| burden(&it.1));
        let (exercise, groups) = rarest.expect("one has been given");
        groups.push(group);
        sheet.exercises.push(exercise.clone());
    }
    Ok(given.iter().map(|it| it.1.len()).collect())
}

/// A number for each sheet, the same for those that have the same exercises.
fn groups(sheets: &[Sheet]) -> Vec<usize> {
    let mut firsts = FxHashMap::default();
    let formulas = sheets.iter().map(|sheet| {
        let all = sheet.exercises.iter().map(|it| it.formula.as_str());
        all.collect::<Vec<_>>()
    });
    (formulas.enumerate())
        .map(|(index, formulas)| *firsts.entry(formulas).or_insert(index))
        .collect()
}

struct Variants<'a> {
    first: &'a Exercise,
    task: Task,
    difficulty: Difficulty,
    is_generated: bool,
    /// Of other formulas, if the first is generated and its counts can be wished for.
    generator: Option<Generator<'a>>,
    formulas: FxHashMap<usize, Task>,
    /// The normal form of each candidate so far, and whether it was of equal difficulty.
    tried: FxHashMap<String, bool>,
    dealt: Dealt,
    /// A student's, by the checksum of the name, or past those a formula's.
    stream: &'a dyn Fn(u64) -> Random,
    budget: &'a Budget,
}

impl Variants<'_> {
    fn next(&mut self, random: &mut Random) -> Result<Option<Exercise>, OutOfBudget> {
        if !self.is_generated {
            return self.walk(self.task.clone(), PATIENCE, random);
        }
        let tries = if self.task.kind.is_run() {
            WALK
        } else {
            WALK / 4
        };
        for walk in 0..PATIENCE / tries {
            let mut start = self.formula(random.below(FORMULAS))?;
            // A large class uses up the usual letters: three of them make only 256 functions.
            if walk >= 2 {
                start = relettered(&start, random);
            }
            if let Some(variant) = self.walk(start, tries, random)? {
                return Ok(Some(variant));
            }
        }
        Ok(None)
    }

    /// One of [`FORMULAS`]. The first exercise stands in for any that is not found.
    fn formula(&mut self, index: usize) -> Result<Task, OutOfBudget> {
        if let (Some(generator), None) = (&self.generator, self.formulas.get(&index)) {
            let random = &mut (self.stream)(1 << 32 | index as u64);
            match generator.search(generator.tries() / 8, random, self.budget) {
                Err(Refusal::OutOfBudget(spent)) => return Err(spent),
                found => (self.formulas).insert(index, found.unwrap_or(self.task.clone())),
            };
        }
        Ok(self.formulas.get(&index).unwrap_or(&self.task).clone())
    }

    /// The first new variant among so many disguises. A whole new disguise seldom keeps the counts
    /// of a run, so every other try is a small change, and those that keep the counts add up.
    fn walk(
        &mut self,
        mut current: Task,
        tries: usize,
        random: &mut Random,
    ) -> Result<Option<Exercise>, OutOfBudget> {
        let is_run = current.kind.is_run();
        let blemishes = if is_run { self.measure(&current).1 } else { 0 };
        for tried in 0..tries {
            self.budget.check()?;
            let is_whole = tried % 2 == 0;
            let next = disguised(&current, is_whole, random);
            // A run is measured sooner than it is looked up, and the other kinds are not.
            if is_run {
                let (difficulty, own) = self.measure(&next);
                if difficulty != self.difficulty || own > blemishes {
                    continue;
                }
                if !is_whole && tried < WALK / 2 {
                    current = next;
                    continue;
                }
            }
            let form = normal_form(&next);
            if !self.tried.contains_key(&form) {
                // Its variables may have other numbers once it is read back, and ties go by those.
                let exercise = written(self.first, &next);
                let task = (exercise.open().ok()).filter(|it| it.difficulty() == self.difficulty);
                // The same clauses in another order may have other counts.
                if task.is_some() || next.kind.is_conversion() {
                    self.tried.insert(form.clone(), task.is_some());
                }
                if task.is_some_and(|task| self.dealt.admit(task)) {
                    return Ok(Some(exercise));
                }
            }
            if is_run || self.tried.get(&form) == Some(&true) {
                current = next;
            }
        }
        Ok(None)
    }

    /// With the number of its blemishes, which only a generated exercise is held to.
    fn measure(&self, task: &Task) -> (Difficulty, usize) {
        match &self.generator {
            Some(generator) => {
                let (_, blemishes, difficulty) = generator.judge(task);
                (difficulty, blemishes)
            }
            None => (task.difficulty(), 0),
        }
    }
}
