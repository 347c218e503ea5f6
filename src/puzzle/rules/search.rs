//! A short search on the network itself, which settles most puzzles before a solver could be loaded.

use super::expanded::Expanded;
use super::network::Forcing;
use crate::puzzle::Answer;
use crate::sat::{Lit, Var};

/// Past this many dead ends, learning clauses pays.
const DEAD_ENDS: usize = 200;

/// Up to two solutions, and whether there are no others.
pub(super) fn first_solutions(puzzle: &mut Expanded) -> (Vec<Answer>, bool) {
    let network = &*puzzle.network;
    // Making all that is open false meets every other constraint.
    let is_demand = |&at: &usize| network.literals(at).iter().any(|lit| lit.is_positive());
    let demands: Vec<_> = (0..network.constraints.len()).filter(is_demand).collect();
    let mut solutions = Vec::new();
    // For each choice whose opposite is still to be tried: the trail's length before it, and itself.
    let mut choices: Vec<(usize, Lit)> = Vec::new();
    let mut is_alive = puzzle.network.start([], Forcing::All).is_ok();
    for _ in 0..DEAD_ENDS {
        while is_alive && let Some(choice) = choose(puzzle, &demands) {
            choices.push((puzzle.network.trail().len(), choice));
            puzzle.network.assume(choice);
            is_alive = puzzle.network.propagate().is_ok();
        }
        if is_alive {
            let solution = puzzle.answer();
            if !solutions.contains(&solution) {
                solutions.push(solution);
            }
            if solutions.len() == 2 {
                break;
            }
        }
        let Some((length, choice)) = choices.pop() else {
            return (solutions, true);
        };
        puzzle.network.undo_to(length);
        puzzle.network.assume(!choice);
        is_alive = puzzle.network.propagate().is_ok();
    }
    (solutions, false)
}

/// A way to meet the demand that has the fewest ways to spare, or else any open variable.
fn choose(puzzle: &Expanded, demands: &[usize]) -> Option<Lit> {
    let network = &*puzzle.network;
    if network.trail().len() == network.num_vars() {
        return None;
    }
    let (mut tightest, mut least) = (None, i32::MAX);
    for &demand in demands {
        if (1..least).contains(&network.slack(demand)) && network.lacking(demand) > 0 {
            (tightest, least) = (Some(demand), network.slack(demand));
            if least == 1 {
                break;
            }
        }
    }
    match tightest {
        Some(demand) => network
            .literals(demand)
            .iter()
            .copied()
            .find(|&lit| network.is_open(lit)),
        None => (0..network.num_vars())
            .map(|index| Var::from_index(index).negative())
            .find(|&lit| network.is_open(lit)),
    }
}

impl Expanded<'_> {
    /// The answer on the network, in which every atom has a value and nothing is broken.
    pub(super) fn answer(&self) -> Answer {
        let vars = (0..self.atoms.len()).map(Var::from_index);
        let model = vars.map(|var| self.network.holds(var.positive())).collect();
        self.atoms
            .decode(&model)
            .expect("the rules give each cell one value")
    }
}
