//! How a draft stands: what steps leave open, whether it has another solution, and how hard it is.
//! The cheap questions come first. Probing is the dearest, so it is kept for drafts with one solution.

use super::validate::CONFLICTS_TO_JUDGE;
use crate::puzzle::rules::instance::PuzzleInstance;
use crate::puzzle::rules::search::{Query, Search};
use crate::puzzle::{Answer, Cell, Grade, PuzzleResult};
use crate::sat::{Budget, Lit, Random, Var};

/// A draft is taken to be beyond hard if the search for a second solution needs more than this.
const CONFLICTS_TO_BE_HARD: u64 = 150;

pub(super) struct Standing {
    /// The lowest of the grades tried whose steps solve it.
    pub(super) grade: Option<Grade>,
    /// Where a change is likeliest to matter: the cells in which another solution differs, or else
    /// those that the first grade leaves open.
    pub(super) cells: Vec<Cell>,
    /// The atoms that the first grade leaves open, in units of as many as a cell has.
    pub(super) doubt: f64,
    /// Among the drafts of one grade, more is nearer to the next. For an easy one it is the work of
    /// propagation, which grows as fewer steps are possible at a time.
    pub(super) hardness: f64,
}

/// Tries some grades, the lowest first, and only that one if it leaves more doubt than `most`.
/// `None` if the clues have no solution.
pub(super) fn standing(
    puzzle: &mut PuzzleInstance,
    answer: &Answer,
    (grades, most): (&[Grade], f64),
    random: &mut Random,
    budget: &Budget,
) -> PuzzleResult<Option<Standing>> {
    let (first, highest) = (grades[0], grades[grades.len() - 1]);
    let work = puzzle.ground.propagator.work;
    let Some(cells) = puzzle.left_open(first.min(Grade::Hard), answer, budget)? else {
        return Ok(None);
    };
    let (atoms, propagator) = (puzzle.ground.atoms, &puzzle.ground.propagator);
    let is_open = |&at: &usize| propagator.is_unassigned(Var::from_index(at).positive());
    let open = (0..atoms.len()).filter(is_open).count();
    let mut it = Standing {
        grade: cells.is_empty().then_some(first),
        cells,
        doubt: (open * answer.size.area()) as f64 / atoms.len().max(1) as f64,
        hardness: (propagator.work - work) as f64,
    };
    if it.grade.is_some() || it.doubt > most || first == highest && first < Grade::Expert {
        return Ok(Some(it));
    }
    let known = propagator.trail().to_vec();
    let conflicts = match highest {
        Grade::Expert => CONFLICTS_TO_JUDGE / 2,
        _ => CONFLICTS_TO_BE_HARD,
    };
    let mut own = Vec::from_iter(atoms.literals(answer));
    let solution = own.clone();
    random.shuffle(&mut own);
    let mut search = Search::under(&known);
    search.exclude(&puzzle.ground, answer);
    // A solution near the answer shows one ambiguity, and not all of them at once.
    let query = Query {
        assumed: &[],
        preferred: &own,
    };
    let rival = |part: &Budget| search.solve(&mut puzzle.ground, query, part);
    match budget.within(conflicts, rival)?.0 {
        None => {}
        Some(Some(other)) => {
            let is_new = |lit: &Lit| solution.binary_search(lit).is_err();
            it.cells = puzzle.ground.cells(atoms.literals(&other).filter(is_new));
        }
        Some(None) => {
            puzzle.start_from(&known, budget)?;
            it.hardness = it.doubt;
            for &grade in grades
                .iter()
                .filter(|&&it| it > first || it == Grade::Expert)
            {
                if grade == Grade::Expert || puzzle.settles(grade, &solution, budget)? {
                    it.grade = Some(grade);
                    break;
                }
            }
        }
    }
    Ok(Some(it))
}
