//! A formula or rules as the reference.

use rustc_hash::FxHashMap;

use super::cases::Cases;
use super::compare::{Reference, Tried};
use super::cover;
use super::numbering::Numbering;
use super::renumbered::of_atoms;
use super::specification::Specification;
use super::subject::Subject;
use super::terms::{Broken, Terms};
use crate::ParseError;
use crate::logic::spelling::Spelling;
use crate::logic::syntax::Style;
use crate::logic::{Cnf, Method, Theory};
use crate::sat::{Budget, Formula, Lit, Model, OutOfBudget, Var};
use crate::text::excerpt;

/// A model is shown with its false atoms too if it has at most so many atoms.
const ATOMS_SHOWN: usize = 8;

/// A theory whose first atoms are compared. The others may take any values that suit.
pub(crate) struct Stated {
    theory: Theory,
    atoms: usize,
    /// With `connected` left to the solver, unless some atoms are not compared.
    cnf: Cnf,
}

#[derive(Debug)]
pub(crate) enum ReferenceError {
    NoSuchRule(String),
    InText(ParseError),
}

impl Stated {
    /// So many models are tried one by one.
    pub(crate) const MODELS_LISTED: usize = 200;

    pub(crate) fn new(theory: Theory, atoms: usize) -> Result<Self, ParseError> {
        let cnf = match atoms < theory.atoms().num_vars() {
            true => theory.cnf(Method::Auto)?,
            false => theory.cnf_keeping(&|primitive| primitive.neighbours().is_some())?,
        };
        Ok(Self { theory, atoms, cnf })
    }

    /// A theory less the rules that some words mean, as in [`rules_meant`].
    pub(crate) fn without(theory: Theory, words: &[String]) -> Result<Self, ReferenceError> {
        let rules = rules_meant(&theory.program.rule_names(), words);
        let theory = theory.without(&rules.map_err(ReferenceError::NoSuchRule)?);
        Self::whole(theory).map_err(ReferenceError::InText)
    }

    /// Over all its atoms, or over those that the `c p show` of its DIMACS names.
    pub(super) fn whole(theory: Theory) -> Result<Self, ParseError> {
        let (named, count) = (theory.atoms(), theory.atoms().num_vars());
        let Some(shown) = named.shown_vars().filter(|shown| shown.len() < count) else {
            return Self::new(theory, count);
        };
        let hidden = named.vars().filter(|var| shown.binary_search(var).is_err());
        let (mut formula, mut moved) = (Formula::new(count), Vec::from_iter(named.vars()));
        for (new, old) in formula.vars().zip(shown.iter().copied().chain(hidden)) {
            let name = formula.set_unique_name(new, &named.name(old));
            name.expect("names are distinct and well formed");
            moved[old.index()] = new;
        }
        for (fact, _) in theory.facts() {
            let literals = fact.iter().filter_map(|node| node.as_literal());
            formula.add_clause(literals.map(|lit| moved[lit.var().index()].lit(lit.is_positive())));
        }
        Self::new(Theory::of(&formula), shown.len())
    }

    fn has_hidden_atoms(&self) -> bool {
        self.atoms < self.theory.atoms().num_vars()
    }

    /// Whether the rule of a number requires anything.
    pub(crate) fn has_rule(&self, rule: usize) -> bool {
        (0..self.theory.instances.len()).any(|it| self.theory.rule_number(it) == rule)
    }

    /// An assignment that breaks one rule, keeps the others, and has many of the liked literals.
    pub(crate) fn breaking_only(
        &self,
        rule: usize,
        liked: &[Lit],
        budget: &Budget,
    ) -> Result<Option<Model>, OutOfBudget> {
        let is_its = |instance| self.theory.rule_number(instance) == rule;
        let (mut solver, switches) = self
            .cnf
            .switched_solver(self.theory.instances.len(), budget)?;
        for (instance, switch) in switches.into_iter().enumerate() {
            solver.add_clause([switch.var().lit(!is_its(instance))]);
        }
        self.breaches(is_its).first_near(liked, &mut solver, budget)
    }

    /// A model in which some literals hold.
    pub(crate) fn model(
        &self,
        assumed: &[Lit],
        budget: &Budget,
    ) -> Result<Option<Model>, OutOfBudget> {
        let found = self
            .cnf
            .solver_within(budget)?
            .solve(assumed, budget)
            .decided()?;
        Ok(found.map(|model| of_atoms(&model, self.atoms)))
    }

    /// The ways to break the instances that `is_wanted` picks, in the order of the text. What
    /// `grid:` says comes first, so that the others are broken by grids that can be drawn.
    fn breaches(&self, is_wanted: impl Fn(usize) -> bool) -> Cases {
        let (cnf, atoms) = (&self.cnf, self.theory.atoms().num_vars());
        let mut cases = Cases::with_vars(atoms, cnf.formula.num_vars());
        let mut required = Vec::new();
        for (clause, source) in cnf.formula.clauses().zip(&cnf.sources) {
            match source.defines {
                true => cases.define(clause.iter().copied()),
                false if source.is_implied => {}
                false if is_wanted(source.instance()) => required.push((source.instance(), clause)),
                false => {}
            }
        }
        required.sort_by_key(|&(instance, _)| self.theory.instances[instance].statement);
        for (_, clause) in required {
            cases.add(clause.iter().map(|&lit| !lit));
        }
        for (constraint, source) in &cnf.kept {
            if !source.is_implied && is_wanted(source.instance()) {
                let neighbours = constraint.exact.neighbours().expect("no other is kept");
                cases.add_split(&constraint.inputs, &neighbours);
            }
        }
        cases
    }

    /// The instances that an assignment breaks. With hidden atoms, some that cannot hold together.
    fn broken_instances(&self, model: &Model, budget: &Budget) -> Vec<usize> {
        let theory = &self.theory;
        if self.has_hidden_atoms() {
            let mut cnf = self.cnf.clone();
            model.literals().for_each(|lit| cnf.assume(lit));
            return theory
                .conflict(&cnf, budget)
                .ok()
                .flatten()
                .unwrap_or_default();
        }
        let holds = theory.circuit.evaluate(model);
        let facts = theory
            .facts()
            .filter(|(fact, _)| !fact.iter().any(|&node| holds(node)));
        let constraints = theory.constraints.iter().filter(|it| !it.is_met(&holds));
        let mut broken: Vec<_> = facts
            .map(|it| it.1)
            .chain(constraints.map(|it| it.instance))
            .filter(|&it| !theory.instances[it].is_implied)
            .collect();
        broken.sort_unstable();
        broken.dedup();
        broken
    }
}

impl Reference for Stated {
    fn try_models(&self, subject: &mut Subject, budget: &Budget) -> Result<Tried, OutOfBudget> {
        let mut solver = self.cnf.solver_within(budget)?;
        for _ in 0..Self::MODELS_LISTED {
            let Some(model) = solver.solve(&[], budget).decided()? else {
                return Ok(Tried::All);
            };
            let model = of_atoms(&model, self.atoms);
            if !subject.allows(&model, budget)? {
                return Ok(Tried::Rejected(model));
            }
            solver.add_clause(model.literals().map(|lit| !lit));
        }
        Ok(Tried::Some)
    }

    fn any_rejected(
        &self,
        subject: &mut Subject,
        budget: &Budget,
    ) -> Result<Option<Model>, OutOfBudget> {
        cover::rejected(&mut self.cnf.solver_within(budget)?, subject, budget)
    }

    fn breach(&self, subject: &mut Subject, budget: &Budget) -> Result<Option<Model>, OutOfBudget> {
        if !self.has_hidden_atoms() {
            return subject.meets(&self.breaches(|_| true), budget);
        }
        let own = &mut Subject::new(&self.cnf.formula, &Numbering::in_order(self.atoms, 0));
        cover::rejected(&mut subject.clauses.solver(), own, budget)
    }
}

impl Specification for Stated {
    fn reference(&self) -> &dyn Reference {
        self
    }
}

impl Terms for Stated {
    fn count(&self) -> usize {
        self.atoms
    }

    fn name(&self, atom: Var) -> String {
        self.theory.atoms().name(atom).into()
    }

    /// As the names `q(1,1)`, `q(1,2)`, … show it.
    fn shape(&self) -> Vec<usize> {
        let names = Vec::from_iter((0..self.atoms).map(|it| self.name(Var::from_index(it))));
        shape_of(&names).unwrap_or_default()
    }

    fn draw(&self, model: &Model) -> String {
        let spelling = Spelling::new(self.theory.atoms(), Style::Unicode);
        let name = |lit: Lit| spelling.literal(lit.var().positive());
        let held: Vec<_> = model
            .literals()
            .filter(|lit| lit.is_positive())
            .map(name)
            .collect();
        match self.atoms {
            0 => "(no atoms)".into(),
            1..=ATOMS_SHOWN => {
                let equation = |lit| format!("{} = {}", name(lit), lit.is_positive());
                model
                    .literals()
                    .map(equation)
                    .collect::<Vec<_>>()
                    .join(", ")
            }
            _ if held.is_empty() => "every atom is false".into(),
            _ => format!("true: {}; every other atom is false", held.join(", ")),
        }
    }

    fn broken(&self, model: &Model, budget: &Budget) -> Vec<Broken> {
        let broken = |instance| Broken {
            rule: self.theory.rule_number(instance),
            text: self.theory.describe(instance),
        };
        self.broken_instances(model, budget)
            .into_iter()
            .map(broken)
            .collect()
    }
}

/// `None` unless the names are those of one whole array, with the last index fastest.
fn shape_of(names: &[String]) -> Option<Vec<usize>> {
    let (family, first) = names.first()?.split_once('(')?;
    // For each index, the position of each of its values.
    let mut axes = vec![FxHashMap::default(); first.split(',').count()];
    let mut places = Vec::new();
    for name in names {
        let inside = name.strip_prefix(family)?.strip_prefix('(')?;
        let values = Vec::from_iter(inside.strip_suffix(')')?.split(','));
        (values.len() == axes.len()).then_some(())?;
        for (axis, value) in axes.iter_mut().zip(values) {
            let next = axis.len();
            places.push(*axis.entry(value).or_insert(next));
        }
    }
    let shape = Vec::from_iter(axes.iter().map(FxHashMap::len));
    let size = (shape.iter()).try_fold(1usize, |size, &it| size.checked_mul(it))?;
    let number =
        |place: &[usize]| (place.iter().zip(&shape)).fold(0, |at, (it, len)| at * len + it);
    (size == names.len() && places.chunks(shape.len()).map(number).eq(0..size)).then_some(shape)
}

/// The numbers, from 1, of the rules that some words mean: each a number, or part of one rule's name.
pub(crate) fn rules_meant(names: &[String], words: &[String]) -> Result<Vec<usize>, String> {
    let listed = |numbers: &[usize]| {
        let line = |&number: &usize| format!("\n  {number}: {}", names[number - 1]);
        numbers.iter().take(20).map(line).collect::<String>()
    };
    let all: Vec<_> = (1..=names.len()).collect();
    let meant = |word: &String| {
        let lower = word.to_lowercase();
        let stems = ["", "s", "es", "ivity"]
            .iter()
            .filter_map(|ending| lower.strip_suffix(ending));
        let holding = |stem: &str| {
            let holds = |number: &&usize| names[**number - 1].to_lowercase().contains(stem);
            Some(all.iter().filter(holds).copied().collect::<Vec<_>>()).filter(|it| !it.is_empty())
        };
        let found = match word.parse() {
            Ok(number) => all.contains(&number).then(|| vec![number]),
            Err(_) => stems.filter(|stem| !stem.is_empty()).find_map(holding),
        };
        match found.as_deref() {
            Some(&[only]) => Ok(only),
            Some(several) => Err(format!(
                "{} is in several rules; give one's number:{}",
                excerpt(word),
                listed(several)
            )),
            None => Err(format!(
                "there is no rule {}; give a number, or a word of one of these:{}",
                excerpt(word),
                listed(&all)
            )),
        }
    };
    words.iter().map(meant).collect()
}
