//! How a board fares against a player who keeps tokens at random, plays the forced moves and
//! backtracks. The generator asks this thousands of times, so a set of tokens is two bit masks.
//!
//! It has its own unit propagation, on which seeded boards depend: it sweeps the boxes in order, and
//! the first that it finds empty decides the backtrack. It also needs no occurrence lists, which the
//! `Propagator` would have to rebuild each time that the generator changes a box.

use crate::sat::{Lit, Random, Var};

pub(super) const MAX_COLORS: usize = 32;

/// A box, or the tokens kept so far: a bit for each colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tokens {
    pub(super) squares: u32,
    pub(super) rounds: u32,
}

impl Tokens {
    pub(super) fn of(tokens: &[Lit]) -> Self {
        let add = |all: Self, token: &Lit| all.with(1 << token.var().index(), token.is_positive());
        tokens.iter().fold(Self::default(), add)
    }

    pub(super) fn literals(self) -> impl Iterator<Item = Lit> {
        let indices = (0..MAX_COLORS).filter(move |index| self.colors() >> index & 1 == 1);
        indices.map(move |index| Var::from_index(index).lit(self.squares >> index & 1 == 1))
    }

    fn with(mut self, color: u32, is_square: bool) -> Self {
        if is_square {
            self.squares |= color;
        } else {
            self.rounds |= color;
        }
        self
    }

    pub(super) fn colors(self) -> u32 {
        self.squares | self.rounds
    }

    fn len(self) -> usize {
        self.colors().count_ones() as usize
    }

    fn nth(self, skipped: usize) -> Self {
        let color = lowest((0..skipped).fold(self.colors(), |rest, _| rest & (rest - 1)));
        Self::default().with(color, self.squares & color != 0)
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self {
            squares: self.squares | other.squares,
            rounds: self.rounds | other.rounds,
        }
    }

    pub(super) fn within(self, other: Self) -> Self {
        Self {
            squares: self.squares & other.squares,
            rounds: self.rounds & other.rounds,
        }
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.within(other).colors() != 0
    }

    /// Both shapes of every other colour.
    pub(super) fn undecided(self) -> Self {
        Self {
            squares: !self.colors(),
            rounds: !self.colors(),
        }
    }
}

/// A bit for each colour that some box holds.
pub(super) fn colors_in(boxes: &[Tokens]) -> u32 {
    boxes.iter().fold(0, |all, tokens| all | tokens.colors())
}

/// Plays the forced moves, and tells `on_forced` each one's colour and box. Gives the undecided
/// colours of the boxes that are not safe, or else a box that is empty.
pub(super) fn propagate(
    boxes: &[Tokens],
    kept: &mut Tokens,
    mut on_forced: impl FnMut(u32, Tokens),
) -> Result<u32, Tokens> {
    loop {
        let (before, mut open) = (kept.colors(), 0);
        for &tokens in boxes {
            if tokens.squares & kept.squares != 0 || tokens.rounds & kept.rounds != 0 {
                continue;
            }
            let left = (tokens.squares | tokens.rounds) & !(kept.squares | kept.rounds);
            if left == 0 {
                return Err(tokens);
            }
            if left & (left - 1) == 0 {
                *kept = kept.with(left, tokens.squares & left != 0);
                on_forced(left, tokens);
            }
            open |= left;
        }
        if kept.colors() == before {
            return Ok(open);
        }
    }
}

fn lowest(colors: u32) -> u32 {
    colors & colors.wrapping_neg()
}

/// Every solution, or `None` if there are more than `most`.
pub(super) fn solutions(boxes: &[Tokens], colors: usize, most: usize) -> Option<Vec<Tokens>> {
    let all = u32::MAX >> (MAX_COLORS - colors);
    let (mut found, mut pending) = (Vec::new(), vec![Tokens::default()]);
    while let Some(mut kept) = pending.pop() {
        let Ok(open) = propagate(boxes, &mut kept, |_, _| {}) else {
            continue;
        };
        match lowest(if open == 0 {
            all & !kept.colors()
        } else {
            open
        }) {
            0 if found.len() == most => return None,
            0 => found.push(kept),
            color => pending.extend([kept.with(color, true), kept.with(color, false)]),
        }
    }
    Some(found)
}

/// The tokens that are left in the boxes that are not safe.
fn in_play(boxes: &[Tokens], kept: Tokens) -> impl Iterator<Item = Tokens> {
    let unsafe_boxes = boxes.iter().filter(move |tokens| !tokens.meets(kept));
    unsafe_boxes.map(move |tokens| tokens.within(kept.undecided()))
}

/// One of the tokens in play that are `wanted`, each as likely, and their share of those in play.
fn tap(boxes: &[Tokens], kept: Tokens, wanted: Tokens, random: &mut Random) -> (Tokens, f64) {
    let (mut all, mut count) = (0, 0);
    for tokens in in_play(boxes, kept) {
        all += tokens.len();
        count += tokens.within(wanted).len();
    }
    let mut skipped = random.below(count);
    for tokens in in_play(boxes, kept).map(|tokens| tokens.within(wanted)) {
        match skipped.checked_sub(tokens.len()) {
            Some(rest) => skipped = rest,
            None => return (tokens.nth(skipped), count as f64 / all as f64),
        }
    }
    unreachable!("fewer are skipped than were counted")
}

/// An estimate of the chance to win with no dead end. The walk never strays from the solutions: it
/// takes the chance of straying off its weight instead, so a few walks measure even a small chance.
pub(super) fn chance_of_clean_win(
    boxes: &[Tokens],
    solutions: &[Tokens],
    random: &mut Random,
) -> f64 {
    let (mut kept, mut chance) = (Tokens::default(), 1.0);
    while let Ok(1..) = propagate(boxes, &mut kept, |_, _| {}) {
        let reachable = solutions.iter().filter(|it| it.within(kept) == kept);
        let harmless = reachable.fold(Tokens::default(), |all, &it| all.and(it));
        let (token, share) = tap(boxes, kept, harmless, random);
        // Making the right shapes rare would not stop a player who tosses a coin.
        chance *= share.max(0.5);
        kept = kept.and(token);
    }
    chance
}

/// The dead ends of one blind game, counted up to `most`.
pub(super) fn dead_ends(boxes: &[Tokens], most: usize, random: &mut Random) -> usize {
    let mut game = BlindGame {
        boxes,
        random,
        blame: [0; MAX_COLORS],
        room: most,
    };
    game.refute(Tokens::default());
    most - game.room
}

struct BlindGame<'a> {
    boxes: &'a [Tokens],
    random: &'a mut Random,
    /// By decided colour: the choices that it rests on.
    blame: [u32; MAX_COLORS],
    /// How many more dead ends are counted.
    room: usize,
}

impl BlindGame<'_> {
    /// The choices to blame for this position's loss; `None` once the game is won or too long.
    fn refute(&mut self, mut kept: Tokens) -> Option<u32> {
        loop {
            let blame = &mut self.blame;
            let outcome = propagate(self.boxes, &mut kept, |color, tokens| {
                blame[color.trailing_zeros() as usize] = blame_for(blame, tokens.colors() & !color);
            });
            let token = match outcome {
                Ok(0) => return None,
                Ok(_) => tap(self.boxes, kept, kept.undecided(), self.random).0,
                Err(empty) => {
                    self.room -= 1;
                    return (self.room > 0).then(|| blame_for(blame, empty.colors()));
                }
            };
            let color = token.colors();
            let index = color.trailing_zeros() as usize;
            self.blame[index] = color;
            let blamed = self.refute(kept.and(token))?;
            if blamed & color == 0 {
                return Some(blamed);
            }
            self.blame[index] = blamed & !color;
            kept = kept.with(color, token.squares == 0);
        }
    }
}

fn blame_for(blame: &[u32; MAX_COLORS], mut colors: u32) -> u32 {
    let mut choices = 0;
    while colors != 0 {
        choices |= blame[colors.trailing_zeros() as usize];
        colors &= colors - 1;
    }
    choices
}
