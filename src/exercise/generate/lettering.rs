//! Variants of an exercise that has the teacher's own words.
//!
//! Those may be about any part of the formula: a clause's number, a sign, a law. So nothing changes
//! but letters that the words do not name, and those keep their alphabetical order.

use rustc_hash::FxHashSet;

use super::copying::{accepts, bare_key};
use super::disguise::{LETTERS, is_named, with_names};
use super::generator::written;
use crate::exercise::{Exercise, ExerciseKind, Task};
use crate::sat::{Budget, OutOfBudget, Random};

/// When so many candidates in a row give nothing new, there are no more.
const PATIENCE: usize = 1_000;

/// A set of the letters from a to z.
type Letters = u32;

fn letter(word: &str) -> Letters {
    match word.as_bytes() {
        [one] if one.is_ascii_alphabetic() => 1 << (one.to_ascii_lowercase() - b'a'),
        _ => 0,
    }
}

/// Those that stand alone, as in `¬p`, `P's` or `x1`.
fn letters_in<'a>(texts: impl IntoIterator<Item = &'a String>) -> Letters {
    let words = (texts.into_iter()).flat_map(|it| it.split(|c: char| !c.is_alphabetic()));
    words.fold(0, |all, word| all | letter(word))
}

/// A name without the number at its end, in lower case.
fn stem(name: &str) -> String {
    (name.trim_end_matches(|c: char| c.is_ascii_digit())).to_lowercase()
}

struct Variant {
    task: Task,
    atoms: Letters,
    key: Vec<String>,
    /// The letters of atoms that the key has.
    used: Letters,
}

impl Variant {
    fn of(task: Task) -> Self {
        let names = Vec::from_iter(task.formula.vars().map(|var| task.formula.name(var).into()));
        let (atoms, key) = (letters_in(&names), bare_key(&task));
        Self {
            used: letters_in(&key) & atoms,
            task,
            atoms,
            key,
        }
    }

    fn accepts_key_of(&self, other: &Self) -> bool {
        other.used & !self.atoms == 0 && accepts(&self.task, &other.key)
    }
}

/// The variants so far, of which none accepts another's key.
pub(super) struct Lettering<'a> {
    first: &'a Exercise,
    task: Task,
    /// In alphabetical order, each with whether it may change.
    stems: Vec<(String, bool)>,
    /// What the words name. No other atom gets one of these.
    named: Letters,
    tried: FxHashSet<Vec<String>>,
    dealt: Vec<Variant>,
}

impl<'a> Lettering<'a> {
    pub(super) fn new(first: &'a Exercise, task: Task) -> Self {
        let meanings = first.atoms.iter().map(|it| &it.means);
        let (named, atoms) = (letters_in(first.text.iter().chain(meanings)), &task.formula);
        let stem_of = |var| {
            let name = atoms.name(var);
            let is_told = match task.kind {
                // Its answer may go by the atoms' numbers.
                ExerciseKind::Encode => false,
                // Without a meaning, its letter is all that says what an atom stands for.
                ExerciseKind::Formalise => first.atoms.iter().any(|it| it.name == name),
                _ => true,
            };
            let stem = stem(&name);
            let is_free = is_told && letter(&stem) & !named != 0 && !is_named(&task, var);
            (stem, is_free)
        };
        let mut stems = Vec::from_iter(atoms.vars().map(stem_of));
        stems.sort_unstable();
        stems.dedup_by(|one, other| one.0 == other.0);
        Self {
            first,
            task,
            stems,
            named,
            tried: FxHashSet::default(),
            dealt: Vec::new(),
        }
    }

    /// The first is the teacher's own.
    pub(super) fn next(
        &mut self,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<Exercise>, OutOfBudget> {
        if self.dealt.is_empty() {
            self.dealt.push(Variant::of(self.task.clone()));
            return Ok(Some(self.first.clone()));
        }
        for _ in 0..PATIENCE {
            budget.check()?;
            let stems = self.draw(random);
            if !self.tried.insert(stems.clone()) {
                continue;
            }
            let exercise = self.with_stems(&stems);
            let Ok(new) = exercise.open().map(Variant::of) else {
                continue;
            };
            let clashes = |old: &Variant| old.accepts_key_of(&new) || new.accepts_key_of(old);
            if !self.dealt.iter().any(clashes) && new.task.difficulty() == self.task.difficulty() {
                self.dealt.push(new);
                return Ok(Some(exercise));
            }
        }
        Ok(None)
    }

    /// A stem in place of each. Those that change stay between their neighbours that do not.
    fn draw(&self, random: &mut Random) -> Vec<String> {
        let mut all: Vec<String> = Vec::new();
        for run in self.stems.chunk_by(|one, other| one.1 == other.1) {
            let (before, after) = (all.last(), self.stems.get(all.len() + run.len()));
            let fits = |new: &&str| {
                before.is_none_or(|it| it.as_str() < *new)
                    && after.is_none_or(|it| *new < it.0.as_str())
                    && letter(new) & self.named == 0
            };
            let mut letters = Vec::from_iter(LETTERS.split(' ').filter(fits));
            random.shuffle(&mut letters);
            letters.truncate(run.len());
            letters.sort_unstable();
            match run[0].1 && letters.len() == run.len() {
                true => all.extend(letters.into_iter().map(Into::into)),
                false => all.extend(run.iter().map(|it| it.0.clone())),
            }
        }
        all
    }

    fn with_stems(&self, stems: &[String]) -> Exercise {
        let renamed = |name: &str| {
            let old = stem(name);
            match self.stems.iter().position(|it| it.1 && it.0 == old) {
                Some(at) if name.starts_with(&old) => stems[at].clone() + &name[1..],
                Some(at) => stems[at].to_uppercase() + &name[1..],
                None => name.into(),
            }
        };
        let task = with_names(&self.task, |var| renamed(&self.task.formula.name(var)));
        let mut exercise = match task.kind {
            ExerciseKind::Encode => return self.first.clone(),
            kind if kind.is_question() => self.first.asking(&task),
            _ => written(self.first, &task),
        };
        (exercise.atoms.iter_mut()).for_each(|it| it.name = renamed(&it.name));
        exercise
    }
}
