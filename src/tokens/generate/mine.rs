//! The search that wrote `patterns.txt`, by simulated annealing. It takes seconds for a board, which
//! is why the page does not run it.
//!
//! Every board here is solved by keeping all its squares. With one look-ahead it found no luck under
//! a tenth on so few boxes, since a blind player soon hits on its colour. So a board takes two or three
//! of one length, each of which opens the way to the next.

use super::blind::{Tokens, propagate, solutions};
use super::harden::changed;
use crate::sat::{Random, Var};

#[derive(Clone, Copy)]
struct Recipe {
    colors: usize,
    boxes: usize,
    /// The forced moves of each look-ahead.
    length: usize,
    most_look_aheads: usize,
}

const fn recipe(colors: usize, boxes: usize, length: usize, most_look_aheads: usize) -> Recipe {
    Recipe {
        colors,
        boxes,
        length,
        most_look_aheads,
    }
}

/// From Monday to Saturday.
const WEEK: [Recipe; 6] = [
    recipe(8, 14, 1, 3),
    recipe(8, 14, 2, 2),
    recipe(9, 14, 2, 2),
    recipe(8, 14, 3, 2),
    recipe(9, 14, 3, 2),
    recipe(9, 18, 3, 3),
];
const WEEKS: usize = 13;

pub(super) const MOST_LUCK: f64 = 0.08;
const CHANGES: usize = 30_000;
/// How much worse the first changes may make a board. The last may not at all.
const SLACK: f64 = 0.018;
/// In terms of luck: the price of a flaw, and that of a further way into the board.
const FLAW: f64 = 0.02;
const OPENING: f64 = 0.002;

/// The text of `patterns.txt`.
pub(super) fn mine() -> String {
    let line = |index: usize| {
        let (recipe, random) = (WEEK[index % 6], &mut Random::new(index as u64));
        let found = std::iter::repeat_with(|| anneal(recipe, random)).find_map(|boxes| boxes);
        let words: Vec<_> = found.into_iter().flatten().map(spelled).collect();
        format!("{} {}\n", recipe.length, words.join(" "))
    };
    (0..WEEKS * WEEK.len()).map(line).collect()
}

fn spelled(tokens: Tokens) -> String {
    let first = |is_square| if is_square { b'A' } else { b'a' };
    let letters = tokens
        .literals()
        .map(|token| char::from(first(token.is_positive()) + token.var().index() as u8));
    letters.collect()
}

fn anneal(recipe: Recipe, random: &mut Random) -> Option<Vec<Tokens>> {
    // At first, one look-ahead sets off a chain through all the colours.
    let square = |index| Var::from_index(index).lit(true);
    let twins = [square(1), !square(1)].map(|other| [square(0), other]);
    let chain = (1..recipe.colors).map(|index| [!square(index - 1), square(index)]);
    let pairs = twins.into_iter().chain(chain);
    let mut boxes: Vec<_> = pairs.map(|pair| Tokens::of(&pair)).collect();
    while boxes.len() < recipe.boxes {
        let tokens = changed(Tokens::default(), recipe.colors, random);
        boxes.extend((tokens.squares != 0 && !boxes.contains(&tokens)).then_some(tokens));
    }
    let mut cost = f64::INFINITY;
    for left in (0..CHANGES).rev() {
        let index = random.below(boxes.len());
        let tokens = changed(boxes[index], recipe.colors, random);
        if tokens.squares == 0 || boxes.contains(&tokens) {
            continue;
        }
        let former = std::mem::replace(&mut boxes[index], tokens);
        let slack = SLACK * random.unit() * random.unit() * left as f64 / CHANGES as f64;
        match cost_of(&boxes, recipe, cost + 2.0 * slack) {
            Some(found) => cost = found,
            None => boxes[index] = former,
        }
    }
    let is_flawless = flaws(&boxes, recipe) == Some(0);
    (is_flawless && luck(&boxes, recipe.colors, 2_000) <= MOST_LUCK).then_some(boxes)
}

/// Unless it exceeds `most`, or the board has several solutions or takes too many look-aheads.
fn cost_of(boxes: &[Tokens], recipe: Recipe, most: f64) -> Option<f64> {
    solutions(boxes, recipe.colors, 1)?;
    let openings = failing(boxes, Tokens::default()).count();
    let price = FLAW * flaws(boxes, recipe)? as f64 + OPENING * openings as f64;
    // Thinning is the dearer part of luck.
    let is_within =
        |walks| Some(price + luck(boxes, recipe.colors, walks)).filter(|&cost| cost <= most);
    is_within(0).and_then(|_| is_within(48))
}

/// The one-shape colours at the start, and the moves by which look-aheads miss their length.
fn flaws(boxes: &[Tokens], recipe: Recipe) -> Option<usize> {
    let held = union(boxes.iter().copied());
    let one_shapes = (held.squares ^ held.rounds).count_ones() as usize;
    Some(one_shapes + misses(boxes, 0, recipe.length, recipe.most_look_aheads)?)
}

/// Once these squares are kept, for a player who takes any shortest look-ahead and has so many left.
fn misses(boxes: &[Tokens], squares: u32, length: usize, left: usize) -> Option<usize> {
    let mut kept = Tokens { squares, rounds: 0 };
    if propagate(boxes, &mut kept, |_, _| {}) == Ok(0) {
        return Some(0);
    }
    let (left, squares) = (left.checked_sub(1)?, kept.squares);
    let colors = failing(boxes, kept).fold(0, |all, color| all | color);
    for moves in 1..=length + 1 {
        let fails = |&rounds: &u32| empties_a_box(boxes, Tokens { squares, rounds }, moves);
        let later = bits(colors).filter(fails);
        let later = later.map(|color| misses(boxes, squares | color, length, left));
        if let Some(worst) = later.reduce(|one, other| Some(one?.max(other?))) {
            return Some(worst? + moves.abs_diff(length));
        }
    }
    None
}

/// The colours whose rounds lead to an empty box.
fn failing(boxes: &[Tokens], kept: Tokens) -> impl Iterator<Item = u32> {
    let open = union(boxes.iter().copied()).colors() & !kept.squares;
    bits(open)
        .filter(move |&rounds| propagate(boxes, &mut Tokens { rounds, ..kept }, |_, _| {}).is_err())
}

/// Whether so many forced moves do, in any order.
fn empties_a_box(boxes: &[Tokens], kept: Tokens, moves: usize) -> bool {
    boxes.iter().filter(|it| !it.meets(kept)).any(|tokens| {
        let left = tokens.within(kept.undecided());
        let is_forced = moves > 0 && left.colors().is_power_of_two();
        left.colors() == 0 || is_forced && empties_a_box(boxes, kept.and(left), moves - 1)
    })
}

/// The best chance that a blind player has to win with no dead end, under either rules.
pub(super) fn luck(boxes: &[Tokens], colors: usize, walks: u64) -> f64 {
    let classic = clean_win(boxes, 0, &mut vec![None; 1 << colors]);
    let walk = |index| clean_thinning(boxes, &mut Random::new(index)) / walks as f64;
    classic
        .into_iter()
        .fold((0..walks).map(walk).sum(), f64::max)
}

/// Exactly, once these squares are kept: for a player who tosses a coin for any colour, and for one
/// who taps any token of a box that is not safe.
fn clean_win(boxes: &[Tokens], squares: u32, known: &mut [Option<[f64; 2]>]) -> [f64; 2] {
    if let Some(chances) = known[squares as usize] {
        return chances;
    }
    let mut kept = Tokens { squares, rounds: 0 };
    let chances = match propagate(boxes, &mut kept, |_, _| {}) {
        Ok(0) => [1.0; 2],
        _ if kept.squares != squares => clean_win(boxes, kept.squares, known),
        _ => {
            let (mut wins, mut taps) = ([0.0; 2], [0.0; 2]);
            for color in bits(!squares & (known.len() as u32 - 1)) {
                let after = clean_win(boxes, squares | color, known);
                wins[0] += after[0];
                taps[0] += 2.0;
                for tokens in boxes.iter().filter(|it| it.squares & squares == 0) {
                    wins[1] += f64::from(tokens.squares & color != 0) * after[1];
                    taps[1] += f64::from(tokens.colors() & color != 0);
                }
            }
            [wins[0] / taps[0], wins[1] / taps[1]]
        }
    };
    known[squares as usize] = Some(chances);
    chances
}

/// An estimate for a player who removes clashing tokens by the one-token rules, those first that
/// clash with a last token. The walk spares each box's last square, and pays for that in weight.
fn clean_thinning(boxes: &[Tokens], random: &mut Random) -> f64 {
    let (mut left, mut chance, mut taps) = (boxes.to_vec(), 1.0, Vec::new());
    let is_last = |tokens: &Tokens| tokens.colors().is_power_of_two();
    loop {
        let last = union(left.iter().copied().filter(is_last));
        for rivals in [last, union(left.iter().copied())] {
            for (index, tokens) in left.iter().enumerate().filter(|it| !is_last(it.1)) {
                let clashing = tokens.squares & rivals.rounds | tokens.rounds & rivals.squares;
                taps.extend(bits(clashing).map(|color| (index, color)));
            }
            if !taps.is_empty() {
                break;
            }
        }
        let all = taps.len();
        taps.retain(|&(index, color)| left[index].squares != color);
        let Some(&(index, color)) = random.choose(&taps) else {
            return chance;
        };
        chance *= taps.len() as f64 / all as f64;
        left[index].squares &= !color;
        left[index].rounds &= !color;
        taps.clear();
    }
}

fn union(boxes: impl Iterator<Item = Tokens>) -> Tokens {
    boxes.fold(Tokens::default(), Tokens::and)
}

fn bits(colors: u32) -> impl Iterator<Item = u32> + Clone {
    let rests = std::iter::successors(Some(colors), |rest| Some(rest & rest.wrapping_sub(1)));
    rests
        .take_while(|&rest| rest != 0)
        .map(|rest| rest & rest.wrapping_neg())
}
