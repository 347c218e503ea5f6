//! A rules file as a [`Kind`].

use super::instance::PuzzleInstance;
use super::instructions::{UNTITLED, switches_in};
use super::{Rules, Shipped, sudoku};
use crate::ParseError;
use crate::logic::expand::{Part, Value};
use crate::logic::schema::Schema;
use crate::logic::syntax::{self, StatementKind, TermKind};
use crate::puzzle::notation::{self, Codec, Found, Legend, ReadOptions};
use crate::puzzle::{
    Clues, Grade, Kind, Memory, Playable, Puzzle, PuzzleError, PuzzleResult, Rulebook, Size,
};
use crate::sat::Budget;

impl Rulebook for Rules {
    fn title(&self) -> &str {
        &self.title
    }

    fn instructions(&self) -> String {
        self.instructions_with(&self.params())
    }

    fn instructions_for(&self, clues: &Clues) -> String {
        let rules = self.of(clues);
        rules.instructions_with(&[rules.params(), rules.params_for(clues)].concat())
    }

    fn switches(&self) -> Vec<(String, String)> {
        switches_in(self.shipped.map_or(&self.program.text, |it| it.text))
    }

    fn encodings(&self) -> Vec<&'static str> {
        if self.is_sudoku() {
            sudoku::ENCODINGS.into()
        } else {
            Vec::new()
        }
    }

    /// The `param`s that were given a value, or whose default is a plain number. The others are
    /// computed from the puzzle.
    fn params(&self) -> Vec<(String, i64)> {
        let param = |statement: &syntax::Statement| match &statement.kind {
            StatementKind::Define(it) if it.is_param => {
                let name = &self.program.symbols[it.name];
                let given = self.params.iter().rfind(|(given, _)| given == name);
                match (given, &it.value.kind) {
                    (Some((_, value)), _) | (None, TermKind::Int(value)) => {
                        Some((name.clone(), *value))
                    }
                    _ => None,
                }
            }
            _ => None,
        };
        self.program.statements.iter().filter_map(param).collect()
    }

    fn usual_params(&self, clues: &Clues, budget: &Budget) -> PuzzleResult<Vec<(String, i64)>> {
        let (mut usual, mut plain) = (self.params(), clues.clone());
        plain.boxes = None;
        if !std::mem::take(&mut plain.variant.params).is_empty()
            && let Ok(common) = self.expand(&plain, Part::Common, budget)
        {
            for &(name, value) in &common.constants {
                if let Value::Int(value) = value {
                    usual.push((common.word(name).into(), value));
                }
            }
        }
        // Rules may fail without the stated values, and then none is usual; but not for lack of time.
        budget.check()?;
        Ok(usual)
    }

    fn legend(&self) -> Legend {
        let words = self.program.words.iter();
        let mut header_params = Shipped::all().filter_map(|it| it.header_param);
        let mut legend = Legend {
            clues: self.program.uses_clues,
            regions: self.program.uses_regions,
            first_value: self.first_value(),
            words: words.map(|&it| self.program.symbols[it].clone()).collect(),
            codecs: Vec::new(),
            header_param: header_params.find(|name| self.has_param(name)),
            ..Legend::default()
        }
        .declaring(&self.program.schema);
        let followed = || Shipped::followed_by(&self.title, &self.program.schema.inputs);
        legend.codecs = match self.shipped.or_else(followed) {
            Some(shipped) => shipped.codecs.into(),
            None => Codec::suiting(&legend, Some(&*self.title).filter(|&it| it != UNTITLED)),
        };
        legend
    }

    fn schema(&self) -> Option<&Schema> {
        Some(&self.program.schema)
    }

    fn rules_text(&self) -> Option<&str> {
        Some(&self.program.text)
    }

    fn for_puzzle(&self, clues: &Clues) -> &dyn Rulebook {
        self.of(clues)
    }

    fn open_to_show<'a>(
        &'a self,
        clues: &'a Clues,
        memory: &'a mut Memory,
        budget: &Budget,
    ) -> PuzzleResult<Box<dyn Playable + 'a>> {
        let rules = self.of(clues);
        let [cache, _] = memory.get::<[_; 2]>();
        match rules.instantiate_unchecked(clues, cache, budget) {
            Ok(instance) => Ok(Box::new(instance)),
            Err(PuzzleError::InRules(error)) => Err(rules.blame(clues, error, budget)),
            Err(error) => Err(error),
        }
    }

    fn can_generate(&self, budget: &Budget) -> bool {
        let can_make = |&side: &usize| self.can_make(Size::square(side), budget);
        match self.shipped {
            Some(shipped) => !shipped.sides.is_empty(),
            None => [4, 5, 6, 8, 9].iter().any(can_make),
        }
    }
}

impl Rules {
    fn opened<'a>(
        &'a self,
        clues: &'a Clues,
        memory: &'a mut Memory,
        budget: &Budget,
    ) -> PuzzleResult<PuzzleInstance<'a>> {
        match self.instantiate_warily(clues, memory.get(), budget) {
            Err(PuzzleError::InRules(error)) => Err(self.of(clues).blame(clues, error, budget)),
            other => other,
        }
    }

    /// Why the rules cannot take a clue of a puzzle. Their other faults show when it is opened.
    /// Unlike [`Kind::open`], it links no search into the static site.
    pub(crate) fn bad_clue_in(&self, clues: &Clues, budget: &Budget) -> Option<String> {
        match self.opened(clues, &mut Memory::default(), budget) {
            Err(error @ PuzzleError::BadClue(_)) => Some(error.to_string()),
            _ => None,
        }
    }
}

impl Kind for Rules {
    fn read(&self, text: &str, options: ReadOptions) -> Vec<Result<Found, ParseError>> {
        let all = notation::read_clues(text, &self.legend(), options).into_iter();
        all.map(|found| self.settled(found?)).collect()
    }

    fn adopt(&self, theirs: &dyn Kind, clues: &mut Clues) -> Result<(), String> {
        self.adopt_from(theirs, clues)
    }

    fn write(&self, clues: &Clues) -> String {
        let stating = Clues {
            variant: self.to_state(clues),
            ..clues.clone()
        };
        notation::write_clues(&stating, &self.of(clues).legend())
    }

    fn open<'a>(
        &'a self,
        clues: &'a Clues,
        memory: &'a mut Memory,
        budget: &Budget,
    ) -> PuzzleResult<Box<dyn Puzzle + 'a>> {
        Ok(Box::new(self.opened(clues, memory, budget)?))
    }

    fn generate(
        &self,
        size: Size,
        grade: Grade,
        seed: u64,
        budget: &Budget,
    ) -> PuzzleResult<Clues> {
        self.new_puzzle(size, grade, seed, budget)
    }
}
