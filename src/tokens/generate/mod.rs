//! New boards of a given grade.
//!
//! A draft is built to need the grade, but its random boxes may open a short cut. So each draft is
//! graded afresh, and many are thrown away. The one that stays is then hardened against luck.

mod blind;
mod draft;
mod harden;
#[cfg(test)]
mod mine;
mod pattern;
mod plan;

use super::Board;
use super::reasoning::{Grade, grade};
use crate::sat::{Budget, Random};
use draft::Draft;
pub(crate) use pattern::patterns;
pub(crate) use plan::{GenerateError, Settings};

const ATTEMPTS: usize = 20_000;
/// Knots do not suit every size, so only the first attempts tie them.
const KNOTTED_ATTEMPTS: usize = 50;
/// Large boards get fewer attempts: this many boxes in all.
const BOXES_DRAWN: usize = 1_000_000;

/// A board and its grade. A step of the budget is a step of grading.
pub(crate) fn generate(
    settings: Settings,
    random: &mut Random,
    budget: &Budget,
) -> Result<(Board, Grade), GenerateError> {
    let Some(wanted) = settings.grade else {
        let at = |grade| Settings {
            grade: Some(grade),
            ..settings
        };
        return match generate(at(Grade::Medium), random, budget) {
            Err(GenerateError::Impossible(_) | GenerateError::NotFound(_)) => {
                generate(at(Grade::Easy), random, budget)
            }
            result => result,
        };
    };
    let mut plan = plan::plan(settings, wanted)?;
    for attempt in 0..ATTEMPTS.min(BOXES_DRAWN / plan.boxes.max(1)) {
        budget.check()?;
        plan.knotted = attempt < KNOTTED_ATTEMPTS && draft::has_room_for_knots(plan);
        if let Some(formula) = Draft::build(plan, random)
            && grade(&formula, budget)? == wanted
        {
            let formula = harden::harden(formula, plan, random, budget)?;
            return Ok((Board::new(formula)?, wanted));
        }
    }
    Err(GenerateError::NotFound(wanted))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sat::testing::brute_force;
    use crate::tokens::hint::par;
    use crate::tokens::{Game, Move, Rules, Status};

    const OPEN: Settings = Settings {
        colors: None,
        boxes: None,
        grade: None,
        unique: false,
        infeasible: false,
    };

    fn make(settings: Settings, seed: u64) -> Result<Board, GenerateError> {
        generate(settings, &mut Random::new(seed), &Budget::unlimited()).map(|(board, _)| board)
    }

    #[test]
    fn boards_have_the_grade_and_the_solutions_asked_for() {
        for wanted in [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert] {
            for (seed, (unique, infeasible)) in
                (0..).zip([(false, false), (true, false), (false, true)])
            {
                let board = make(
                    Settings {
                        grade: Some(wanted),
                        unique,
                        infeasible,
                        ..OPEN
                    },
                    seed,
                )
                .unwrap();
                let solutions = brute_force(board.formula()).len();
                assert_eq!(grade(board.formula(), &Budget::unlimited()), Ok(wanted));
                assert!((solutions == 0) == infeasible && (!unique || solutions == 1));
            }
        }
    }

    /// By the game's own rules, which the generator's model of blind play does not use.
    fn blind_play_makes_par(board: &Board, par: u32, random: &mut Random) -> bool {
        let mut game = Game::new(board.clone(), Rules::Classic);
        let mut dead_ends = 0;
        while dead_ends <= par {
            game.play_forced();
            match game.status() {
                Status::Won | Status::Safe => return true,
                Status::Refuted => return dead_ends < par,
                Status::Stuck => {
                    dead_ends += 1;
                    game.play(Move::Backtrack).unwrap();
                }
                Status::Playing => {
                    let tokens = board.tokens(random.below(board.num_boxes()));
                    // A tap on a settled colour is refused, and changes nothing.
                    let _ = game.play(Move::Set(*random.choose(tokens).unwrap()));
                }
            }
        }
        false
    }

    #[test]
    fn blind_play_seldom_makes_par() {
        let random = &mut Random::new(1);
        for (grade, percent) in [(Grade::Medium, 10), (Grade::Hard, 2)] {
            let mut lucky = 0;
            for seed in 0..4 {
                let settings = Settings {
                    grade: Some(grade),
                    infeasible: seed == 0,
                    ..OPEN
                };
                let board = make(settings, seed).unwrap();
                let par = par(&board, &Budget::unlimited()).unwrap().dead_ends;
                assert_eq!(par == 0, !settings.infeasible);
                lucky += (0..250)
                    .filter(|_| blind_play_makes_par(&board, par, random))
                    .count();
            }
            assert!(lucky < 10 * percent, "{grade}: {lucky} of 1,000");
        }
    }

    #[test]
    fn sizes_are_exact_from_the_smallest_on() {
        for (colors, boxes) in [(1, 1), (2, 3), (3, 12), (12, 5), (40, 150)] {
            let board = make(
                Settings {
                    colors: Some(colors),
                    boxes: Some(boxes),
                    ..OPEN
                },
                1,
            )
            .unwrap();
            assert_eq!((board.num_colors(), board.num_boxes()), (colors, boxes));
        }
    }

    #[test]
    fn impossible_settings_fail_before_any_search() {
        let cases = [
            (
                Settings {
                    unique: true,
                    infeasible: true,
                    ..OPEN
                },
                "also none",
            ),
            (
                Settings {
                    colors: Some(9),
                    boxes: Some(4),
                    unique: true,
                    ..OPEN
                },
                "from 9 to",
            ),
            (
                Settings {
                    colors: Some(2),
                    boxes: Some(99),
                    ..OPEN
                },
                "to 4 boxes",
            ),
            (
                Settings {
                    colors: Some(2),
                    grade: Some(Grade::Hard),
                    ..OPEN
                },
                "6 or more colours",
            ),
            (
                Settings {
                    colors: Some(usize::MAX),
                    ..OPEN
                },
                "500 colours",
            ),
        ];
        for (settings, phrase) in cases {
            let error =
                generate(settings, &mut Random::new(1), &Budget::until(|| true)).unwrap_err();
            assert!(error.to_string().contains(phrase), "{error}");
        }
    }
}
