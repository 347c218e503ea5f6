//! Techniques that keep the white cells connected. An exit lists its white region first among the
//! cells that it rests on, and then the shaded cells around it.

use super::marking::Marking;
use super::step::{Step, Technique};
use crate::hitori::Cell;
use crate::puzzle::Mark;

/// A larger region is not taken in at a glance: its exit is told as a cut.
const LARGEST_REGION: usize = 24;

/// How many gaps are compared in search of the easiest.
const GAPS_COMPARED: usize = 16;

/// The step for a white cell that has one side left that is not shaded.
pub(super) fn walled_in(position: &Marking, cell: Cell) -> Option<Step> {
    let sides = position.size.neighbors(cell);
    let mut free = sides.clone().filter(|&side| !position.is_shaded(side));
    let exit = free.next().filter(|_| free.next().is_none())?;
    // The end of a board one cell wide leads nowhere, so it is no exit.
    (position.is_open(exit) && position.size.neighbors(exit).count() > 1).then(|| {
        let because = [cell].into_iter().chain(sides.filter(|&side| side != exit));
        Step::new(
            Technique::WalledIn,
            vec![Mark::white(exit)],
            because.collect(),
        )
    })
}

/// The easiest step among the gaps from number `first` on, the first of which is open.
pub(super) fn keep_gap_open(position: &mut Marking, first: usize) -> Step {
    let gaps = position.gaps()[first..].iter().take(GAPS_COMPARED);
    let exits = gaps.filter(|&&gap| position.is_open(gap)).flat_map(|&gap| {
        let position = &*position;
        let sides = position.size.neighbors(gap);
        sides.filter_map(move |side| last_exit(position, side, gap))
    });
    let exit = exits.min_by_key(|step| step.because.len());
    exit.unwrap_or_else(|| {
        let gap = position.gaps()[first];
        let wall = position.wall_through(gap);
        Step::new(Technique::Cut, vec![Mark::white(gap)], wall)
    })
}

/// The step for a gap if it is the only way out of the white region around `start`.
fn last_exit(position: &Marking, start: Cell, gap: Cell) -> Option<Step> {
    let (mut region, mut fence) = (vec![start], Vec::new());
    let mut at = 0;
    while let Some(&cell) = region.get(at) {
        if position.is_open(cell) || region.len() > LARGEST_REGION {
            return None;
        }
        for side in position.size.neighbors(cell) {
            let list = if position.is_shaded(side) {
                &mut fence
            } else {
                &mut region
            };
            if side != gap && !list.contains(&side) {
                list.push(side);
            }
        }
        at += 1;
    }
    region.append(&mut fence);
    Some(Step::new(
        Technique::LastExit,
        vec![Mark::white(gap)],
        region,
    ))
}
