//! From a tree to a [`Theory`]: each index takes each of its values, and tests are decided.

mod aggregates;
mod atoms;
mod builtins;
mod clues;
mod comparisons;
mod expander;
mod formulas;
mod geometry;
mod graphs;
mod input;
mod layers;
mod lists;
mod measure;
mod notes;
mod numbers;
mod parts;
mod places;
mod require;
mod rivals;
mod sequences;
mod settings;
mod shapes;
mod sources;
mod state;
mod tables;
mod tallies;
mod totals;
mod values;
mod walks;

use std::sync::Arc;

use expander::{Expander, Fallible, STEPS_BETWEEN_POLLS};
pub(crate) use measure::WANTED;
pub(crate) use settings::{Datum, InputFile, Part, Puzzle, Settings};

use super::atoms::{Atoms, Grid};
use super::lattice::Lattice;
use super::schema::Edges;
use super::syntax::{self, Declared, Definition, Program, Statement, StatementKind};
use super::theory::Theory;
pub(crate) use super::value::Value;
use crate::ParseError;
use crate::text::excerpt;

impl Theory {
    /// Reads a formula or rules.
    pub(crate) fn read(text: &str, settings: &Settings) -> Result<Self, ParseError> {
        expand(&syntax::parse(text)?.into(), settings)
    }
}

pub(crate) fn expand(program: &Arc<Program>, settings: &Settings) -> Result<Theory, ParseError> {
    let mut theory = Theory {
        program: program.clone(),
        limits: settings.limits,
        budget: settings.budget.cloned().unwrap_or_default(),
        atoms: match settings.part {
            Part::Particular(common) => common.atoms.clone(),
            _ => Atoms::numbered(program.numbered).into(),
        },
        more_words: settings
            .puzzle
            .map(|p| p.more_words.to_vec())
            .unwrap_or_default(),
        lattice: Lattice {
            rows: settings.puzzle.map_or(1, |it| it.rows),
            cols: settings.puzzle.map_or(1, |it| it.cols),
            is_around: matches!(program.schema.edges, Some((_, Edges::Around))),
        },
        ..Theory::default()
    };
    if settings.puzzle.is_some() {
        theory.make_room();
    }
    let mut expander = Expander {
        program,
        settings,
        theory,
        graph: None,
        slots: Vec::with_capacity(16),
        slots_read: 0.into(),
        plain: vec![None; program.symbols.len()],
        frame: (0, 0),
        conditions: Vec::new(),
        is_required: false,
        is_listing: false,
        said: Vec::new(),
        numbers: Vec::new(),
        sources: Vec::new(),
        layers: [None, None],
        parts: Vec::new(),
        sequences: Default::default(),
        scratch: Vec::new(),
        has_read_answer: false,
        statement: 0,
        instance: Default::default(),
        steps: 0,
        next_poll: STEPS_BETWEEN_POLLS,
        max_steps: settings
            .limits
            .steps
            .saturating_add(program.text.len().saturating_mul(20)),
        name: String::new(),
    };
    program.check_params(settings.params)?;
    if let Some(file) = settings.input.filter(|_| !program.takes_input()) {
        let message = format!(
            "the text has no `input` line, so it cannot take {}",
            excerpt(file.name)
        );
        return Err(ParseError::new(1, 1, message));
    }
    for (index, statement) in program.statements.iter().enumerate() {
        expander.statement = index;
        match expander.run(statement) {
            // Whoever grounds a puzzle tells of the sizes, which is the cause.
            Err(_) if expander.has_other_size() => return Ok(expander.theory),
            result => result.map_err(|error| *error)?,
        }
        expander.gather_demands();
    }
    expander.post_demands().map_err(|error| *error)?;
    if !matches!(settings.part, Part::Particular(_)) {
        let required = expander.require_one_value_in_each_place();
        required.map_err(|error| *error)?;
    }
    expander.strengthen_sequences().map_err(|error| *error)?;
    let mut theory = expander.theory;
    theory.steps = expander.steps;
    if !matches!(settings.part, Part::Particular(_)) {
        theory.notes = [&*theory.notes, &program.notes, &notes::notes(&theory)].concat();
        theory.notes.sort_by_key(|note| (note.line, note.column));
    }
    Ok(theory)
}

impl Expander<'_> {
    /// Whether a puzzle is being grounded whose rules declare a grid of another size.
    fn has_other_size(&self) -> bool {
        let Lattice { rows, cols, .. } = self.theory.lattice;
        let differs = |grid: &Grid| !grid.domains.iter().map(Vec::len).take(2).eq([rows, cols]);
        matches!(self.settings.part, Part::Common | Part::Unnamed)
            && self.theory.grid().is_some_and(differs)
    }
}

impl Program {
    pub(crate) fn takes_input(&self) -> bool {
        (self.statements.iter()).any(|it| matches!(it.kind, StatementKind::Input(_)))
    }

    /// The names of its `param`s.
    pub(crate) fn params(&self) -> impl Iterator<Item = &str> {
        self.statements
            .iter()
            .filter_map(|statement| match &statement.kind {
                StatementKind::Define(define) if define.is_param => {
                    Some(&*self.symbols[define.name])
                }
                _ => None,
            })
    }

    /// Fails if one of these is no `param` of the text.
    pub(crate) fn check_params(&self, params: &[(String, i64)]) -> Result<(), ParseError> {
        let is_unknown = |name: &&String| self.params().all(|own| own != *name);
        let Some(name) = params.iter().map(|(name, _)| name).find(is_unknown) else {
            return Ok(());
        };
        let own = match self.params().collect::<Vec<_>>().join(", ") {
            none if none.is_empty() => "none".into(),
            names => names,
        };
        let message = format!(
            "there is no `param` named {}: the text has {own}",
            excerpt(name)
        );
        Err(ParseError::new(1, 1, message))
    }
}

impl<'a> Expander<'a> {
    fn run(&mut self, statement: &'a Statement) -> Fallible<()> {
        let is_wanted = match self.settings.part {
            Part::All | Part::Unnamed => true,
            Part::Common => !statement.reads_puzzle,
            Part::Particular(_) => {
                statement.reads_puzzle || matches!(statement.kind, StatementKind::Define(_))
            }
        };
        match &statement.kind {
            // The particular part needs to know the layers and parts of the common one.
            StatementKind::Declare(declared) if is_wanted || !statement.reads_puzzle => {
                match &declared.0 {
                    Declared::Def => Ok(()),
                    Declared::Inputs(sources) => self.read_sources(sources.clone(), statement.span),
                    Declared::Layer(layer) => self.declare_layer(layer, is_wanted, statement.span),
                    Declared::Parts(name, joining) => {
                        self.declare_parts(*name, joining, is_wanted, statement.span)
                    }
                }
            }
            _ if !is_wanted || statement.is_for_generating && !self.is_plan() => Ok(()),
            _ if statement.is_lemma && (self.is_plan() || self.is_measuring()) => Ok(()),
            StatementKind::Set(..) | StatementKind::Declare(_) => Ok(()),
            StatementKind::Input(input) => self.read_input(*input, statement.span),
            StatementKind::Define(definition) => self.define(definition),
            StatementKind::Vars(all) => all.iter().try_for_each(|one| self.declare(one).map(drop)),
            StatementKind::Grid(grid) => self.declare_grid(grid),
            StatementKind::Require(None, formula) => self.require_unnamed(formula),
            StatementKind::Require(Some(_), formula) => self.require_each(formula, statement.span),
        }
    }

    fn define(&mut self, definition: &'a Definition) -> Fallible<()> {
        let name = &self.program.symbols[definition.name];
        let given = self
            .settings
            .params
            .iter()
            .rfind(|(param, _)| param == name);
        let value = match given {
            Some(&(_, value)) => Value::Int(value),
            None => self.value(&definition.value)?,
        };
        self.slots.push((definition.name, value));
        self.theory.constants.push((definition.name, value));
        Ok(())
    }
}
