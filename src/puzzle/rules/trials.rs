//! Test puzzles for auditing a program: a few that have a solution, and for each rule one that is
//! unsolvable only because of that rule. A program that omits the rule then prints a grid that
//! breaks it.
//!
//! Where clues are cells of the answer, such a puzzle is made from a grid that breaks only that
//! rule, by blanking a few cells, so plain backtracking refutes it quickly. For other rules, a
//! random walk changes a solvable puzzle one cell at a time, and examines each change that makes it
//! unsolvable. Under rules with declared inputs the generator makes the puzzles: it leaves the rule
//! out, or the walk starts from its clues.

use std::collections::BTreeMap;

use super::Rules;
use super::generate::with_cell_moved;
use super::ground::GroundCache;
use crate::logic::schema::Store;
use crate::puzzle::audit::Auditable;
use crate::puzzle::audit::{Draft, Mistake, Order, Syllabus};
use crate::puzzle::{Cell, Clue, Clues, Playable, PuzzleError, PuzzleResult, Rulebook, Size};
use crate::sat::{Budget, Random};

/// The solvable puzzles, with the share of their cells that is blank where clues are cells of the
/// answer. They stay easy for a program that only backtracks.
const SOLVABLE: [(&str, f64); 3] = [("plain", 0.2), ("ordinary", 0.4), ("sparse", 0.55)];
const SIDES: [usize; 9] = [4, 5, 6, 7, 8, 9, 10, 12, 14];
const SIZES_TRIED: usize = 3;
/// The length of a walk is at most this number divided by the number of cells.
const WALK: usize = 25_000;
const CONFLICTS_FOR_ONE: u64 = 50_000;

struct TrialMaker<'a> {
    rules: &'a Rules,
    order: Order<'a>,
    budget: &'a Budget,
    cache: GroundCache,
    random: Random,
    solvable: Vec<Clues>,
    /// Whether a clue in every cell was found to be too many, as in Minesweeper.
    is_sparse: bool,
    /// The rules that have no puzzle yet, and the puzzles of the others.
    missing: Vec<usize>,
    exposing: BTreeMap<usize, Clues>,
}

impl Rules {
    pub(super) fn make_test_puzzles(
        &self,
        order: Order,
        budget: &Budget,
    ) -> PuzzleResult<(Vec<Draft>, Vec<String>)> {
        let counts = |rule: &usize| !order.only_solvable && !order.without.contains(rule);
        let mut maker = TrialMaker {
            rules: self,
            order,
            budget,
            cache: GroundCache::default(),
            random: Random::new(1),
            solvable: Vec::new(),
            is_sparse: false,
            missing: (1..=self.rule_names().len()).filter(counts).collect(),
            exposing: BTreeMap::new(),
        };
        let mut sizes_tried = 0;
        for start in self.starts(order, budget) {
            if sizes_tried == SIZES_TRIED || maker.is_done() {
                break;
            } else if maker.needs_generator(start.size) {
                sizes_tried += usize::from(maker.generate(start.size)?);
            } else if maker.is_solvable(&start, &[]) == Some(true) {
                maker.work_from(start)?;
                sizes_tried += 1;
            }
            budget.check()?;
        }
        if maker.solvable.is_empty() {
            let message =
                "no test puzzle was found for these rules: give --size, or puzzles of your own";
            return Err(PuzzleError::NotFound(message.into()));
        }
        let solvable = SOLVABLE
            .iter()
            .zip(maker.solvable)
            .map(|((name, _), clues)| Draft {
                name: (*name).into(),
                clues,
                solvable: true,
                exposes: Mistake::too_strong(),
            });
        let unsolvable = maker.exposing.into_iter().map(|(rule, clues)| Draft {
            name: format!("rule-{rule}"),
            clues,
            solvable: false,
            exposes: Mistake::missing_rule(self, rule),
        });
        let untested = |rule| {
            format!(
                "no puzzle was found that only rule {rule} makes unsolvable: the other rules may imply it"
            )
        };
        Ok((
            solvable.chain(unsolvable).collect(),
            maker.missing.into_iter().map(untested).collect(),
        ))
    }

    /// Puzzles to start from, smallest first. Programs for Sudoku seldom take any size but 9×9.
    fn starts(&self, order: Order, budget: &Budget) -> Vec<Clues> {
        let empty = |size: Size| {
            let blank = self
                .possible_blank(size, budget)
                .unwrap_or(Clues::blank(size));
            match self.program.uses_regions {
                true => blank.with_regions(size.cells().map(|cell| cell.row)),
                false => blank,
            }
        };
        match (order.size, order.like) {
            (Some(size), _) => vec![empty(size)],
            (_, Some(like)) => vec![like.clone(), empty(like.size)],
            _ if self.title.contains("Sudoku") => {
                vec![empty(Size::square(9)), empty(Size::square(4))]
            }
            _ => SIDES.map(Size::square).map(empty).into(),
        }
    }
}

impl TrialMaker<'_> {
    fn is_done(&self) -> bool {
        self.missing.is_empty() && self.solvable.len() == SOLVABLE.len()
    }

    /// `None` if the rules refuse the puzzle, or if it is too hard.
    fn is_solvable(&mut self, clues: &Clues, without: &[usize]) -> Option<bool> {
        let (syllabus, budget) = (
            Syllabus {
                kind: self.rules,
                without,
            },
            self.budget.with_steps(CONFLICTS_FOR_ONE),
        );
        let mut puzzle = self
            .rules
            .instantiate(clues, &mut self.cache, self.budget)
            .ok()?;
        Some(syllabus.solve(&mut puzzle, clues, &budget).ok()?.is_some())
    }

    fn is_unsolvable(&mut self, clues: &Clues) -> bool {
        self.is_solvable(clues, self.order.without) == Some(false)
    }

    /// Keeps an unsolvable puzzle as the test of a rule, if it is solvable without that rule.
    fn offer(&mut self, clues: &Clues, rule: usize) {
        if self.is_solvable(clues, &[self.order.without, &[rule]].concat()) == Some(true) {
            self.missing.retain(|&it| it != rule);
            self.exposing.insert(rule, clues.clone());
        }
    }

    /// Whether the rules declare clues that are more than regions, or than cells of the answer.
    fn needs_generator(&mut self, size: Size) -> bool {
        let stores = Vec::from_iter(self.rules.program.schema.stored().map(|it| it.1));
        match stores[..] {
            [Store::Cells] if self.rules.program.schema.edges.is_none() => {
                self.filled(size).is_none()
            }
            _ => (stores.iter()).any(|it| matches!(it, Store::Cells | Store::Other(_))),
        }
    }

    /// Says whether the generator has any puzzle of this size.
    fn generate(&mut self, size: Size) -> PuzzleResult<bool> {
        let (rules, budget, mut examples) = (self.rules, self.budget, Vec::new());
        for _ in SOLVABLE {
            match rules.example(size, self.random.next_u64(), budget)? {
                Some(clues) => examples.push(clues),
                None if examples.is_empty() => return Ok(false),
                None => {}
            }
        }
        for clues in &examples {
            if self.solvable.len() < SOLVABLE.len() && !self.solvable.contains(clues) {
                self.solvable.push(clues.clone());
            }
        }
        for rule in self.missing.clone() {
            let (others, seed) = (rules.omitting(Some(rule)), self.random.next_u64());
            others.draft_that(size, seed, budget, &mut |clues| {
                if self.is_unsolvable(clues) {
                    self.offer(clues, rule);
                }
                !self.missing.contains(&rule)
            })?;
        }
        for clues in examples.iter().cycle().take(WALK / size.area() / 4) {
            budget.check()?;
            if !self.missing.is_empty()
                && let Some(next) = rules.with_clue_changed(clues, &mut self.random)
                && self.is_unsolvable(&next)
            {
                (self.missing.clone().into_iter()).for_each(|rule| self.offer(&next, rule));
            }
        }
        Ok(true)
    }

    fn work_from(&mut self, start: Clues) -> PuzzleResult<()> {
        let Some(full) = self.filled(start.size) else {
            let rules = self.missing.clone();
            self.walk(start.clone(), &rules)?;
            if self.solvable.len() < SOLVABLE.len() && !self.is_sparse {
                self.is_sparse = true;
                self.walk(start, &rules)?;
            }
            return Ok(());
        };
        while let Some(&(_, share)) = SOLVABLE.get(self.solvable.len()) {
            let filled = self.filled(start.size).unwrap_or(full.clone());
            let thinned = self.thinned(filled, share, |this, clues| {
                let puzzle = this.rules.instantiate(clues, &mut this.cache, this.budget);
                puzzle
                    .and_then(|mut it| it.two_solutions(this.budget))
                    .is_ok_and(|all| all.len() == 1)
            });
            self.solvable.push(thinned);
        }
        let blank = Clues::blank(start.size);
        let puzzle = self
            .rules
            .instantiate(&blank, &mut self.cache, self.budget)?;
        let (stated, atoms) = (puzzle.stated(self.order.without)?, puzzle.layers());
        let givens = self
            .rules
            .instantiate(&full, &mut self.cache, self.budget)?
            .givens();
        let liked: Vec<_> = givens.iter().filter_map(|&it| atoms.lit(it)).collect();
        let (plain, about_clues): (Vec<_>, _) = self
            .missing
            .iter()
            .partition(|&&rule| stated.has_rule(rule));
        for rule in plain {
            let budget = self.budget.with_steps(CONFLICTS_FOR_ONE);
            let model = stated.breaking_only(rule, &liked, &budget);
            let Some(grid) = model.ok().flatten().and_then(|it| atoms.decode(&it).ok()) else {
                continue;
            };
            let clues = Clues::of_numbers(grid.size, grid.values.into_iter().map(Some));
            if self.is_unsolvable(&clues) {
                let clues = self.without_plain_clashes(clues);
                let clues = self.thinned(clues, SOLVABLE[0].1, Self::is_unsolvable);
                self.offer(&clues, rule);
            }
        }
        self.walk(self.solvable[SOLVABLE.len() - 1].clone(), &about_clues)
    }

    /// A random solution with every cell given, if clues are cells of the answer.
    fn filled(&mut self, size: Size) -> Option<Clues> {
        let solution =
            self.rules
                .random_solution(size, &mut self.cache, &mut self.random, self.budget);
        self.rules
            .all_given(&solution.ok()??, &mut self.cache, self.budget)
            .ok()?
    }

    /// Blanks up to a share of the cells, a few at a time, and keeps each change after which
    /// `holds` is still true.
    fn thinned(
        &mut self,
        mut clues: Clues,
        share: f64,
        holds: impl Fn(&mut Self, &Clues) -> bool,
    ) -> Clues {
        let mut order: Vec<_> = (0..clues.size.area()).collect();
        self.random.shuffle(&mut order);
        for some in order.chunks(clues.size.area().div_ceil(20)) {
            if clues.cells.iter().filter(|it| it.is_none()).count() as f64
                >= share * order.len() as f64
            {
                break;
            }
            let mut fewer = clues.clone();
            some.iter().for_each(|&at| fewer.cells[at] = None);
            if holds(self, &fewer) {
                clues = fewer;
            }
        }
        clues
    }

    /// Blanks the givens that break a rule directly, as long as the puzzle stays unsolvable. A
    /// program could reject those by checking its input, whatever its formula says.
    fn without_plain_clashes(&mut self, mut clues: Clues) -> Clues {
        let mut tried: Vec<Cell> = Vec::new();
        loop {
            let review = self
                .rules
                .instantiate(&clues, &mut self.cache, self.budget)
                .and_then(|mut it| it.review(&[]));
            let errors = review.unwrap_or_default().errors.into_iter();
            let mut cells = errors
                .filter(|it| !self.order.without.contains(&it.rule))
                .flat_map(|it| it.cells);
            let Some(cell) = cells.find(|cell| !tried.contains(cell)) else {
                return clues;
            };
            tried.push(cell);
            let mut fewer = clues.clone();
            fewer.cells[clues.size.index(cell)] = None;
            if self.is_unsolvable(&fewer) {
                clues = fewer;
            }
        }
    }

    fn walk(&mut self, mut current: Clues, rules: &[usize]) -> PuzzleResult<()> {
        let (area, words) = (current.size.area(), self.vocabulary(current.size));
        let mut moves = 0;
        for _ in 0..WALK / area {
            self.budget.check()?;
            let wanted: Vec<_> = rules
                .iter()
                .copied()
                .filter(|it| self.missing.contains(it))
                .collect();
            if wanted.is_empty() && self.solvable.len() == SOLVABLE.len() {
                break;
            }
            let Some(next) = self.changed(&current, &words) else {
                continue;
            };
            match self.is_solvable(&next, &[]) {
                Some(true) => {
                    (current, moves) = (next, moves + 1);
                    if moves % (2 * area) == 0 && self.solvable.len() < SOLVABLE.len() {
                        self.solvable.push(current.clone());
                    }
                }
                // The first steps leave too few clues to look like a puzzle.
                Some(false)
                    if (moves > area || self.solvable.len() == SOLVABLE.len())
                        && self.is_unsolvable(&next) =>
                {
                    wanted.into_iter().for_each(|rule| self.offer(&next, rule));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The clues to draw from at random. One that is listed twice is twice as likely.
    fn vocabulary(&self, size: Size) -> Vec<Option<Clue>> {
        let legend = self.rules.legend();
        let number = |number: usize| Some(Clue::Number(number as u32));
        match (self.order.like, legend.first_value) {
            _ if !legend.clues => Vec::new(),
            (Some(like), _) => like.cells.clone(),
            (_, Some(0)) => vec![number(0), number(1)],
            _ if legend.words.is_empty() && !self.is_sparse => {
                (1..=size.width.max(size.height)).map(number).collect()
            }
            _ => {
                let words = legend
                    .words
                    .iter()
                    .map(|word| Some(Clue::Word(word.as_str().into())));
                let first = legend.first_value.unwrap_or(0) as usize;
                let clues: Vec<_> = words.chain((first..first + 4).map(number)).collect();
                [vec![None; 2 * clues.len()], clues].concat()
            }
        }
    }

    /// A random change: another clue in one cell, or one cell moved to its neighbour's region.
    fn changed(&mut self, clues: &Clues, vocabulary: &[Option<Clue>]) -> Option<Clues> {
        let (size, mut next) = (clues.size, clues.clone());
        let at = self.random.below(size.area());
        if clues.regions.is_some() && (vocabulary.is_empty() || self.random.chance(0.5)) {
            let neighbours: Vec<_> = size.neighbors(size.cell(at)).collect();
            return with_cell_moved(clues, size.cell(at), *self.random.choose(&neighbours)?);
        }
        next.cells[at] = self.random.choose(vocabulary)?.clone();
        (next != *clues).then_some(next)
    }
}
