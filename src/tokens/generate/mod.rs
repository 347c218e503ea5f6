//! New boards of a given grade.
//!
//! A draft is built to need the grade, but its random boxes may open a short cut. So each draft is
//! graded afresh, and many are thrown away. The one that stays is then hardened against luck.

mod blind;
mod draft;
mod harden;

use super::reasoning::{Grade, grade};
use super::{Board, BoardError};
use crate::sat::{Budget, OutOfBudget, Random};
use draft::Draft;

const ATTEMPTS: usize = 20_000;
/// Knots do not suit every size, so only the first attempts tie them.
const KNOTTED_ATTEMPTS: usize = 50;
/// Large boards get fewer attempts: this many boxes in all.
const BOXES_DRAWN: usize = 1_000_000;

/// What to make. Sizes that are left open follow from the rest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub(crate) colors: Option<usize>,
    pub(crate) boxes: Option<usize>,
    /// With none, medium, or easy if the sizes are too small for that.
    pub(crate) grade: Option<Grade>,
    pub(crate) unique: bool,
    pub(crate) infeasible: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum GenerateError {
    #[error("{0}")]
    Impossible(String),
    #[error(transparent)]
    TooLarge(#[from] BoardError),
    #[error("found no {0} board of this size; try more colours, or about three boxes for each")]
    NotFound(Grade),
    #[error(transparent)]
    OutOfBudget(#[from] OutOfBudget),
}

/// Settings that a board can be built to.
#[derive(Clone, Copy, Debug)]
struct Plan {
    colors: usize,
    boxes: usize,
    grade: Grade,
    unique: bool,
    infeasible: bool,
    knotted: bool,
}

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
    let mut plan = plan(settings, wanted)?;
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

fn plan(settings: Settings, grade: Grade) -> Result<Plan, GenerateError> {
    let Settings {
        unique, infeasible, ..
    } = settings;
    let refuse = |why: String| Err(GenerateError::Impossible(why));
    if unique && infeasible {
        return refuse("a board cannot have one solution and also none".into());
    }
    Board::check_size(settings.colors.unwrap_or(0), settings.boxes.unwrap_or(0), 0)?;
    if settings.boxes == Some(0) {
        return refuse("a generated board needs at least one box".into());
    }
    // By grade: what it takes for a draft to have a fair chance, and the density that plays best.
    let rank = grade as usize;
    let (least_colors, tenths_per_color) = ([1, 3, 6, 5][rank], [18, 24, 24, 24][rank]);
    let for_boxes = settings
        .boxes
        .map(|boxes| (boxes * 10 / tenths_per_color).clamp(least_colors, 500));
    // With fewer colours than these, luck wins too often.
    let colors = settings
        .colors
        .or(for_boxes)
        .unwrap_or([6, 8, 12, 12][rank]);
    if colors < least_colors {
        return refuse(format!(
            "the grade {grade} needs {least_colors} or more colours"
        ));
    }
    let settled = if unique { colors } else { least_colors };
    let least_boxes = settled + [0, 3, 6, 9][rank] + usize::from(infeasible);
    // Beyond this, boxes of up to three tokens that share a solution would repeat.
    let most_boxes =
        (colors * (colors - 1) * colors.saturating_sub(2) + colors * colors).max(least_boxes);
    let boxes = settings
        .boxes
        .unwrap_or((colors * tenths_per_color / 10).clamp(least_boxes, most_boxes));
    if !(least_boxes..=most_boxes).contains(&boxes) {
        let kind = if unique { " with one solution" } else { "" };
        let most = most_boxes.min(super::board::MAX_BOXES);
        return refuse(format!(
            "with {}, the grade {grade}{kind} takes from {least_boxes} to {most} boxes",
            crate::text::counted(colors, "colour", "colours")
        ));
    }
    Ok(Plan {
        colors,
        boxes,
        grade,
        unique,
        infeasible,
        knotted: false,
    })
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
