//! An instance as a [`Puzzle`].

use super::instance::PuzzleInstance;
use super::sudoku;
use crate::ParseError;
use crate::logic::Method;
use crate::puzzle::notation::{self, Notation};
use crate::puzzle::{
    Answer, AnswerFormat, Atoms, Cnf, Explanation, Hint, Kind, Look, Mark, Playable, Puzzle,
    PuzzleError, PuzzleResult, Rating, Review, Rulebook, Sign, Values, Verdict, Violation,
    are_diagonals, boxes_among, check_encoding,
};
use crate::sat::Budget;

impl Playable for PuzzleInstance<'_> {
    fn values(&self) -> Values {
        self.ground.atoms.values()
    }

    fn layers(&self) -> Atoms {
        self.ground.atoms.clone()
    }

    fn format(&self) -> AnswerFormat {
        let (schema, closed) = (self.rules.program.schema.clone(), self.ground.closed());
        AnswerFormat::new(self.layers(), self.sign, schema, closed.collect())
    }

    fn look(&self) -> Look {
        let (ground, propagator) = (&self.ground, &*self.ground.propagator);
        let statement = |at: usize| {
            let (theory, instance) = ground.locate(propagator.constraints[at].instance);
            theory.instances[instance].statement
        };
        let all: Vec<_> = (0..propagator.constraints.len()).collect();
        let instance = |at: &usize| propagator.constraints[*at].instance;
        let cells = |own: &[usize]| {
            ground.cells(own.iter().flat_map(|&at| propagator.literals(at)).copied())
        };
        let instances =
            |rule| <[usize]>::chunk_by(rule, |one, other| instance(one) == instance(other));
        let mut rules = all.chunk_by(|&one, &other| statement(one) == statement(other));
        let (size, schema) = (self.clues.size, &self.rules.program.schema);
        Look {
            sign: self.sign,
            diagonals: matches!(self.sign, Sign::Digit)
                && are_diagonals(size, instances(&all).map(cells)),
            boxes: rules
                .find_map(|rule| boxes_among(self.clues, schema, instances(rule).map(cells))),
            schema: schema.clone(),
            closed: ground.closed().collect(),
            allows_empty: self.allows_empty(),
        }
    }

    fn givens(&mut self) -> Vec<Mark> {
        let mut givens = self.ground.marks(&self.given_literals());
        givens.sort_by_key(|mark| mark.cell);
        givens.dedup_by_key(|mark| mark.cell);
        givens
    }

    fn review(&mut self, marks: &[Mark]) -> PuzzleResult<Review> {
        self.review_marks(marks)
    }
}

impl Puzzle for PuzzleInstance<'_> {
    fn read_answer(&self, text: &str) -> Result<(Answer, Vec<String>), ParseError> {
        let values = self.sign.written(self.values());
        if !notation::is_game(text, &self.rules.legend()) {
            return self.format().read(self.clues, text);
        }
        if self.ground.atoms.edges().is_some() {
            let message = "expected an answer as `solve` prints it: lines and borders are not read from a link or a saved game";
            return Err(ParseError::new(1, 1, message));
        }
        let games = self.rules.read(text, Default::default());
        if games.iter().flatten().any(|game| game.marks.is_empty()) {
            let message = "expected a filled grid or a pzprv3 file with marks, found only a puzzle";
            return Err(ParseError::new(1, 1, message));
        }
        notation::answer_of_game(games, self.clues, values)
    }

    fn write_answer(&self, answer: &Answer, notation: Notation) -> String {
        self.format().write(self.clues, answer, notation)
    }

    fn check(&mut self, answer: &Answer) -> PuzzleResult<Vec<Violation>> {
        self.violations(answer)
    }

    fn encode(
        &mut self,
        encoding: Option<&str>,
        limit: Option<usize>,
        _: &Budget,
    ) -> PuzzleResult<Cnf> {
        check_encoding(self.rules, encoding)?;
        let mut cnf = if self.rules.is_sudoku() {
            let (givens, boxes) = (self.givens(), self.look().boxes);
            sudoku::encode(self.clues, &givens, boxes, encoding, limit)?
        } else {
            let theory = self.rules.theory(self.clues, &self.budget)?;
            let clauses = theory.cnf(Method::Auto)?;
            if let Some(limit) = limit.filter(|&limit| clauses.formula.num_clauses() > limit) {
                return Err(PuzzleError::TooManyClauses(limit));
            }
            let mut cnf = Cnf::new(self.ground.atoms.clone());
            let (mut instance, mut title) = (None, String::new());
            for (clause, source) in clauses.formula.clauses().zip(&clauses.sources) {
                if instance.replace(source.instance()) != instance {
                    let sentence = self.wording().rule((&theory, source.instance()));
                    if std::mem::replace(&mut title, sentence) != title {
                        cnf.begin(theory.rule_number(source.instance()), &title);
                    }
                }
                cnf.add(clause.iter().copied());
            }
            cnf
        };
        cnf.heading
            .insert(0, format!("{}, {}", self.rules.title, self.clues.size));
        cnf.name_after(&self.rules.program.schema);
        Ok(cnf)
    }

    fn atoms(&mut self, encoding: Option<&str>, _: &Budget) -> PuzzleResult<Atoms> {
        check_encoding(self.rules, encoding)?;
        if !self.rules.is_sudoku() {
            return Ok(self.ground.atoms.clone());
        }
        let (givens, boxes) = (self.givens(), self.look().boxes);
        Ok(sudoku::atoms(self.clues.size, &givens, boxes, encoding))
    }

    fn next_solution(&mut self, budget: &Budget) -> PuzzleResult<Option<Answer>> {
        let solution = self.enumerate(budget)?;
        (solution.iter()).try_for_each(|it| self.check_lemmas(it, budget))?;
        Ok(solution)
    }

    fn exclude(&mut self, solution: &Answer, _: &Budget) -> PuzzleResult<()> {
        self.excluded.push(solution.clone());
        Ok(())
    }

    fn explain(&mut self, budget: &Budget) -> PuzzleResult<Explanation> {
        self.explanation(true, budget)
    }

    fn assess(&mut self, budget: &Budget) -> PuzzleResult<Verdict> {
        Ok(self.explanation(false, budget)?.verdict)
    }

    fn grade(&mut self, budget: &Budget) -> PuzzleResult<Rating> {
        match self.two_solutions(budget)?.len() {
            0 => Ok(Rating::NoSolution),
            1 => Ok(self.assess(budget)?.rating()),
            _ => Ok(Rating::SeveralSolutions),
        }
    }

    fn hint(&mut self, marks: &[Mark], budget: &Budget) -> PuzzleResult<Hint> {
        self.find_hint(marks, budget)
    }
}
