//! The board of the day. Its date is its seed, so it is the same for everyone.

use super::Board;
use super::generate::{GenerateError, Settings, generate};
use super::reasoning::Grade;
use crate::sat::{Budget, Random};

/// Keeps the days' boards apart from those of the seeds that people type.
const SEED: u64 = 0x0064_6169_6c79;

/// From Monday on: the grade, the colours, and whether the board is to be refuted.
const WEEK: [(Grade, usize, bool); 7] = [
    (Grade::Medium, 8, false),
    (Grade::Medium, 9, false),
    (Grade::Medium, 8, true),
    (Grade::Medium, 10, false),
    (Grade::Medium, 12, false),
    (Grade::Hard, 12, false),
    (Grade::Hard, 12, true),
];

pub(crate) struct Daily {
    pub(crate) board: Board,
    pub(crate) grade: Grade,
    /// If not, it has exactly one solution.
    pub(crate) infeasible: bool,
}

/// Days are counted from Thursday, 1 January 1970.
pub(crate) fn daily(day: u32, budget: &Budget) -> Result<Daily, GenerateError> {
    let (grade, colors, infeasible) = WEEK[(day % 7 + 3) as usize % 7];
    let settings = Settings {
        colors: Some(colors),
        boxes: None,
        grade: Some(grade),
        unique: !infeasible,
        infeasible,
    };
    let (board, _) = generate(settings, &mut Random::stream(SEED, day.into()), budget)?;
    Ok(Daily {
        board,
        grade,
        infeasible,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sat::testing::brute_force;
    use crate::tokens::BoardData;

    /// Players on two releases compare their results, so a change here is one for the manual.
    #[test]
    fn a_week_has_the_boards_that_it_always_had() {
        const MONDAY: u32 = 20_815; // 28 December 2026
        let mut sum = crc32fast::Hasher::new();
        let solutions = [0, 1, 2, 3, 4, 5, 6].map(|offset| {
            let Daily { board, .. } = daily(MONDAY + offset, &Budget::unlimited()).unwrap();
            sum.update(&serde_json::to_vec(&BoardData::from(&board)).unwrap());
            brute_force(board.formula()).len()
        });
        assert_eq!(solutions, [1, 1, 0, 1, 1, 1, 0]);
        assert_eq!(sum.finalize(), 794_310_634);
    }
}
