//! A rules file, parsed: what it says of all its puzzles, and its grounding for one of them.

use std::sync::{Arc, OnceLock};

use super::Shipped;
use super::instructions::{own_title, preface};
use crate::ParseError;
use crate::logic::expand::{self, Datum, Part, Value};
use crate::logic::schema::{Store, Style};
use crate::logic::syntax::{
    self, Declaration, Declared, Domain, Joining, Program, StatementKind, TermKind,
};
use crate::logic::{Limits, Settings, Theory};
use crate::puzzle::{Answer, BOX_ROWS, Clue, Clues, Sign, Values};
use crate::sat::Budget;

pub(crate) struct Rules {
    pub(super) program: Arc<Program>,
    pub(super) params: Vec<(String, i64)>,
    limits: Limits,
    pub(super) title: String,
    /// What the comment at the top says after the title.
    pub(super) about: String,
    /// Whether the atoms depend on a puzzle's size alone, so that a batch can share them.
    pub(super) declares_by_size: bool,
    /// The shipped kind of which this text is an exact copy.
    pub(super) shipped: Option<&'static Shipped>,
    /// Whether they are for a generator's plans.
    is_for_plans: bool,
    /// The number of a rule that is left out.
    omitted: Option<usize>,
    /// A linked list of the other rules that puzzles have stated, so that each text is parsed once.
    next: OnceLock<Box<Rules>>,
    without_lemmas: OnceLock<Box<Rules>>,
}

impl Rules {
    /// A first comment such as `# Sudoku: Fill the grid…` gives the title and the instructions.
    pub(crate) fn parse(text: &str, params: &[(String, i64)]) -> Result<Self, ParseError> {
        let program = syntax::parse(text)?;
        program.check_params(params)?;
        if program.schema.grid.is_none() && program.schema.edges.is_none() {
            let message = "a puzzle's rules need a line such as `grid: shaded`, `edges: line between cells` or `parts: room`";
            return Err(ParseError::new(1, 1, message));
        }
        let shipped = Shipped::copied_by(text);
        let (mut title, about) = preface(shipped.map_or(text, |it| it.text));
        if shipped.is_none() {
            title = own_title(&program, title, &about);
        }
        let is_declaration = |kind: &StatementKind| match kind {
            StatementKind::Declare(declared) => matches!(
                declared.0,
                Declared::Layer(_) | Declared::Parts(_, Joining::Free)
            ),
            _ => matches!(kind, StatementKind::Vars(_) | StatementKind::Grid(_)),
        };
        Ok(Self {
            declares_by_size: !program
                .statements
                .iter()
                .any(|it| it.reads_puzzle && is_declaration(&it.kind)),
            shipped,
            is_for_plans: false,
            omitted: None,
            next: OnceLock::new(),
            without_lemmas: OnceLock::new(),
            title,
            about,
            program: program.into(),
            params: params.to_vec(),
            limits: Limits::FULL,
        })
    }

    pub(crate) fn shipped(
        name: &str,
        params: &[(String, i64)],
    ) -> Option<Result<Self, ParseError>> {
        Some(Self::parse(Shipped::named(name)?.text, params))
    }

    pub(crate) fn within(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The same rules for a generator's plans, in which the `generate` lines hold too.
    pub(super) fn for_plans(&self) -> Self {
        Self {
            is_for_plans: true,
            ..self.omitting(self.omitted)
        }
    }

    /// The same rules without the one of this number.
    pub(super) fn omitting(&self, omitted: Option<usize>) -> Self {
        Self {
            program: self.program.clone(),
            params: self.params.clone(),
            title: self.title.clone(),
            about: self.about.clone(),
            omitted,
            next: OnceLock::new(),
            without_lemmas: OnceLock::new(),
            ..*self
        }
    }

    /// `None` if they have no lemmas, or are shipped.
    pub(super) fn without_unproved_lemmas(&self) -> Option<&Self> {
        let has_lemmas = self.program.statements.iter().any(|it| it.is_lemma);
        (has_lemmas && self.shipped.is_none()).then(|| {
            &**self.without_lemmas.get_or_init(|| {
                let mut program = Program::clone(&self.program);
                // Statements are known by their positions. These are now expanded nowhere.
                (program.statements.iter_mut()).for_each(|it| it.is_for_generating |= it.is_lemma);
                Box::new(Self {
                    program: program.into(),
                    ..self.omitting(self.omitted)
                })
            })
        })
    }

    /// The ground rules of one puzzle as a single theory, made without the cache.
    pub(crate) fn theory(&self, clues: &Clues, budget: &Budget) -> Result<Theory, ParseError> {
        self.of(clues).expand(clues, Part::All, budget)
    }

    pub(super) fn expand(
        &self,
        clues: &Clues,
        part: Part,
        budget: &Budget,
    ) -> Result<Theory, ParseError> {
        self.expand_under(clues, None, part, budget)
    }

    /// With an answer in place of the atoms, it measures the clues that are wanted.
    pub(super) fn expand_under(
        &self,
        clues: &Clues,
        answer: Option<&Answer>,
        part: Part,
        budget: &Budget,
    ) -> Result<Theory, ParseError> {
        let (symbols, mut more_words) = (&self.program.symbols, Vec::new());
        let mut words = rustc_hash::FxHashMap::default();
        let mut symbol = |word: &str| {
            let own = self.program.words.iter().find(|&&own| symbols[own] == word);
            own.copied().unwrap_or_else(|| {
                more_words.push(word.to_owned());
                symbols.len() + more_words.len() - 1
            })
        };
        let values: Vec<_> = (clues.cells.iter())
            .map(|clue| match clue {
                None => Value::Blank,
                Some(Clue::List(numbers)) => Value::Int(numbers.len() as i64),
                Some(Clue::Number(number)) => Value::Int((*number).into()),
                Some(Clue::Word(word)) => {
                    Value::Word(*words.entry(word).or_insert_with(|| symbol(word)))
                }
            })
            .collect();
        let puzzle = expand::Puzzle {
            rows: clues.size.height,
            cols: clues.size.width,
            clues: &values,
            regions: clues.regions.as_deref().unwrap_or_default(),
            more_words: &more_words,
            inputs: &self.inputs(clues),
            is_plan: self.is_for_plans,
            answer: answer.map(|it| [&it.values[..], it.edge_values()]),
        };
        let params = self.params_for(clues);
        let settings = Settings {
            params: &params,
            limits: self.limits,
            budget: Some(budget),
            puzzle: Some(&puzzle),
            input: None,
            part,
        };
        Ok(expand::expand(&self.program, &settings)?.without(self.omitted.as_slice()))
    }

    /// The name of the grid's layer, or else that of the edges'.
    pub(super) fn grid_name(&self) -> &str {
        let schema = &self.program.schema;
        let layer = schema
            .grid
            .as_ref()
            .or(schema.edges.as_ref().map(|it| &it.0));
        &layer.expect("rules have a layer").name
    }

    /// A puzzle's clues for each input that the rules declare.
    fn inputs<'c>(&self, clues: &'c Clues) -> Vec<Vec<Datum<'c>>> {
        let datum = |clue: &'c Option<Clue>| match clue {
            None => Datum::Blank,
            Some(Clue::Number(number)) => Datum::Number(*number),
            Some(Clue::Word(word)) => Datum::Word(word),
            Some(Clue::List(numbers)) => Datum::List(numbers),
        };
        let data = |(_, store)| match store {
            Store::Param => Vec::new(),
            Store::Cells => clues.cells.iter().map(datum).collect(),
            Store::Regions => (clues.regions.iter().flatten())
                .map(|&it| Datum::Number(it))
                .collect(),
            Store::Other(at) => clues
                .others
                .get(at)
                .into_iter()
                .flatten()
                .map(datum)
                .collect(),
        };
        self.program.schema.stored().map(data).collect()
    }

    /// What the answer puts in a cell: as it is `drawn`, or by its name for a grid with indices.
    pub(super) fn sign(&self) -> Sign {
        let Some(layer) = &self.program.schema.grid else {
            return Sign::Shade;
        };
        let drawn = layer.drawn.styles.iter().find_map(|style| match style {
            Style::Shade => Some(Sign::Shade),
            Style::Lamp => Some(Sign::Lamp),
            Style::Star => Some(Sign::Star),
            Style::Bit => Some(Sign::Bit),
            _ => None,
        });
        match layer.has_values {
            true => Sign::Digit,
            false if grid_of(&self.program).is_some() => Sign::of(&layer.name, Values::Shading),
            false => drawn.unwrap_or_default(),
        }
    }

    /// Whether these are the shipped rules of Sudoku, which has the papers' encodings.
    pub(super) fn is_sudoku(&self) -> bool {
        self.shipped.is_some_and(|it| it.name == "sudoku")
    }

    /// The lowest value of a cell, or `None` for a shading that is not written in digits.
    pub(super) fn first_value(&self) -> Option<u32> {
        let first_value = |domain: &Domain| {
            let first = match domain {
                Domain::Range(ends) => &ends[0],
                Domain::Set(_, members) => &members[0],
                Domain::Neighbours(_) | Domain::Of(_) => return 1,
            };
            u32::from(!matches!(first.kind, TermKind::Int(0)))
        };
        match (self.sign(), grid_of(&self.program)) {
            (Sign::Bit, _) => Some(0),
            (Sign::Digit, Some(grid)) => grid.domains.get(2).map(first_value),
            (Sign::Digit, None) => Some(1),
            _ => None,
        }
    }

    /// The rules that hold for a puzzle that these have read.
    pub(super) fn of(&self, clues: &Clues) -> &Self {
        let (Some(text), mut rules) = (clues.variant.rules.as_deref(), self) else {
            return self;
        };
        while rules.program.text != text {
            rules = rules.next.get_or_init(|| {
                let mut other = Self::parse(text, &[]).expect("stated rules were parsed before");
                let params = self.params.iter().filter(|it| other.has_param(&it.0));
                other.params = params.cloned().collect();
                other.within(self.limits).into()
            });
        }
        rules
    }

    pub(super) fn has_param(&self, name: &str) -> bool {
        self.program.params().any(|own| own == name)
    }

    /// The values of the rules' `param`s: first those that the puzzle states, then the user's,
    /// which override them.
    pub(super) fn params_for(&self, clues: &Clues) -> Vec<(String, i64)> {
        let boxes = clues.boxes.filter(|_| self.has_param(BOX_ROWS));
        let boxes = boxes.map(|it| (BOX_ROWS.to_owned(), it.height as i64));
        let stated = boxes
            .into_iter()
            .chain(clues.variant.params.iter().cloned());
        stated.chain(self.params.iter().cloned()).collect()
    }
}

fn grid_of(program: &Program) -> Option<&Declaration> {
    program
        .statements
        .iter()
        .find_map(|statement| match &statement.kind {
            StatementKind::Grid(grid) => Some(&**grid),
            _ => None,
        })
}
