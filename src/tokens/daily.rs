//! The board of the day. Its date is its seed, so it is the same for everyone.

use super::Board;
use super::generate::{GenerateError, Settings, generate, patterns};
use super::reasoning::Grade;
use crate::sat::{Budget, Random};

/// Keeps the days' boards apart from those of the seeds that people type.
const SEED: u64 = 0x0064_6169_6c79;

/// Every day's.
pub(crate) const GRADE: Grade = Grade::Medium;

const SUNDAY: Settings = Settings {
    colors: Some(8),
    boxes: None,
    grade: Some(GRADE),
    unique: false,
    infeasible: true,
};

pub(crate) struct Daily {
    pub(crate) board: Board,
    /// How many boxes make up the look-ahead that leads to its one solution. Sunday's has no solution.
    pub(crate) idea: Option<usize>,
}

/// Days are counted from Thursday, 1 January 1970.
pub(crate) fn daily(day: u32, budget: &Budget) -> Result<Daily, GenerateError> {
    let random = &mut Random::stream(SEED, day.into());
    let since_monday = u64::from(day) + 3;
    let (week, weekday) = ((since_monday / 7) as usize, (since_monday % 7) as usize);
    if weekday == 6 {
        let (board, _) = generate(SUNDAY, random, budget)?;
        return Ok(Daily { board, idea: None });
    }
    let patterns = patterns();
    let pattern = &patterns[week % (patterns.len() / 6) * 6 + weekday];
    Ok(Daily {
        board: Board::new(pattern.disguised(random, budget)?)?,
        idea: Some(pattern.length + 1),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sat::testing::brute_force;
    use crate::tokens::hint::{Advice, hint, look_aheads, par};
    use crate::tokens::reasoning::grade;
    use crate::tokens::{BoardData, Game, Move, Rules};

    const MONDAY: u32 = 20_815; // 28 December 2026

    /// Players on two releases compare their results, so a change here is one for the changelog.
    #[test]
    fn a_week_has_the_boards_that_it_always_had() {
        let mut sum = crc32fast::Hasher::new();
        let solutions = [0, 1, 2, 3, 4, 5, 6].map(|offset| {
            let Daily { board, .. } = daily(MONDAY + offset, &Budget::unlimited()).unwrap();
            sum.update(&serde_json::to_vec(&BoardData::from(&board)).unwrap());
            brute_force(board.formula()).len()
        });
        assert_eq!(solutions, [1, 1, 1, 1, 1, 1, 0]);
        assert_eq!(sum.finalize(), 1_805_508_093);
    }

    #[test]
    fn each_pattern_gives_a_small_board_that_its_idea_wins() {
        let budget = &Budget::unlimited();
        let offsets = (0..7 * patterns().len() as u32 / 6).filter(|offset| offset % 7 != 6);
        for offset in offsets {
            let Daily { board, idea } = daily(MONDAY + offset, budget).unwrap();
            let formula = board.formula();
            assert_eq!(board.num_boxes(), if offset % 7 == 5 { 18 } else { 14 });
            assert_eq!(grade(formula, budget), Ok(GRADE));
            assert_eq!(par(&board, budget).unwrap().dead_ends, 0);

            let [solution] = &brute_force(formula)[..] else {
                panic!("day {offset} has no single solution");
            };
            let looks = look_aheads(formula, budget).unwrap();
            assert!((2..=3).contains(&looks.len()), "day {offset}: {looks:?}");
            for look in &looks {
                assert_eq!(Some(look.chain.len() + 1), idea, "day {offset}");
                assert!(solution.satisfies(!look.tried));
            }
            // Nothing easier comes first.
            let first = hint(&Game::new(board.clone(), Rules::Classic), budget).unwrap();
            let advice = Advice::Play(Move::Set(!looks[0].tried));
            assert_eq!(first.unwrap().advice, advice, "day {offset}");
        }
    }
}
