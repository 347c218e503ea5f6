//! The lengths of the unbroken runs of true values, in order.

use std::ops::Range;

use super::automaton::{Automaton, Rest};
use super::ways::{Ways, either, joined};
use crate::text::listed;

/// Think of the runs packed to the front, each followed by one gap. The state is how much of that
/// has been read. Further gaps between runs leave it as it is.
#[derive(Debug)]
pub(crate) struct Runs {
    /// Where each run lies when they are packed.
    packed: Vec<Range<i64>>,
}

/// A sentence tells of at most this many runs one by one.
const MOST_TOLD: usize = 3;

impl Runs {
    /// Each length is at least 1.
    pub(crate) fn new(lengths: &[i64]) -> Self {
        let mut start = 0_i64;
        let place = |&length: &i64| {
            let run = start..start.saturating_add(length);
            start = run.end.saturating_add(1);
            run
        };
        let packed = lengths.iter().map(place).collect();
        Self { packed }
    }

    fn end(&self) -> i64 {
        self.packed.last().map_or(0, |run| run.end)
    }

    /// For each run: its length, and its first and its last possible start.
    fn places(&self, ways: &Ways) -> Vec<Place> {
        let place = |run: &Range<i64>| Place {
            length: (run.end - run.start) as usize,
            earliest: usize::MAX,
            latest: 0,
        };
        let mut places: Vec<_> = self.packed.iter().map(place).collect();
        for at in 0..ways.values.len() {
            for (state, _) in ways.moves(at).filter(|&(_, value)| value != 0) {
                if let Ok(run) = self.packed.binary_search_by_key(&state, |run| run.start) {
                    places[run].earliest = places[run].earliest.min(at);
                    places[run].latest = at;
                }
            }
        }
        places
    }
}

struct Place {
    length: usize,
    earliest: usize,
    latest: usize,
}

impl Place {
    /// The cells that the run covers wherever it lies.
    fn sure(&self) -> Range<usize> {
        self.latest..self.earliest + self.length
    }

    fn is_fixed(&self) -> bool {
        self.earliest == self.latest
    }
}

impl Automaton for Runs {
    fn key(&self) -> (&'static str, Vec<i64>) {
        ("runs", self.packed.iter().map(|run| run.end).collect())
    }

    fn next(&self, state: i64, value: i64, rest: Rest) -> Option<i64> {
        let run = self
            .packed
            .get(self.packed.partition_point(|it| it.end < state));
        let next = match (run, value != 0) {
            (None, false) => state,
            (Some(run), false) if state == run.start => state,
            (Some(run), is_true) if is_true == (state < run.end) => state + 1,
            _ => return None,
        };
        (self.end() - next <= rest.count as i64).then_some(next)
    }

    fn accepts(&self, state: i64) -> bool {
        state >= self.end()
    }

    fn sentence(&self, ways: &Ways) -> Option<String> {
        if ways.is_broken() {
            let Some(values) = ways.complete() else {
                return Some("the runs no longer fit".into());
            };
            let runs = values.split(|&it| it == 0).filter(|run| !run.is_empty());
            return Some(match Vec::from_iter(runs.map(|run| run.len() as i64))[..] {
                [] => "it is empty".into(),
                ref lengths => format!("it reads {}", joined(lengths, " ")),
            });
        }
        let places = self.places(ways);
        let news = |is_true: bool| {
            let alike = ways.placed.iter().filter(|it| (it.1 != 0) == is_true);
            Vec::from_iter(alike.map(|it| it.0))
        };
        let mut parts = covered(&places, &news(true), ways)?;
        parts.extend(emptied(&places, &news(false), ways)?);
        (!parts.is_empty()).then(|| listed(parts))
    }
}

/// Why some cells are in a run.
fn covered(places: &[Place], cells: &[usize], ways: &Ways) -> Option<Vec<String>> {
    let is_news = |place: &&Place| cells.iter().any(|cell| place.sure().contains(cell));
    let told: Vec<_> = places.iter().filter(is_news).collect();
    let mut parts = Vec::new();
    if told.len() > 1 && places.iter().all(Place::is_fixed) {
        parts.push("the runs fit in only one way".into());
    } else if told.len() > MOST_TOLD {
        let lengths = listed(told.iter().map(|place| place.length));
        parts.push(format!(
            "the runs of {lengths} cover these wherever they lie"
        ));
    } else {
        for place in &told {
            let verb = match place.is_fixed() {
                true => "fits only on",
                false => "always covers",
            };
            let span = span(place.sure(), ways)?;
            parts.push(format!("the run of {} {verb} {span}", place.length));
        }
    }
    let is_told = |cell: &&usize| told.iter().any(|place| place.sure().contains(cell));
    let others: Vec<_> = cells.iter().filter(|it| !is_told(it)).copied().collect();
    if !others.is_empty() {
        let others = spans(&others, ways)?;
        parts.push(format!("any run that fits here covers {others}"));
    }
    Some(parts)
}

/// Why some cells are in no run.
fn emptied(places: &[Place], cells: &[usize], ways: &Ways) -> Option<Vec<String>> {
    if cells.is_empty() || places.is_empty() {
        return Some(Vec::new());
    } else if places.iter().all(Place::is_fixed) {
        let runs = if places.len() > 1 {
            "runs are"
        } else {
            "run is"
        };
        return Some(vec![format!("its {runs} complete, so the rest is empty")]);
    }
    let is_sure = |cell: usize| {
        ways.values[cell].is_some_and(|it| it != 0)
            || places.iter().any(|it| it.sure().contains(&cell))
    };
    let (mut complete, mut too_far, mut too_tight) = (Vec::new(), Vec::new(), Vec::new());
    for &cell in cells {
        let reaches =
            |place: &Place, cell| (place.earliest..place.latest + place.length).contains(&cell);
        // The stretches on both sides, of which one may be as long as any run that can lie there.
        let before = cell - (0..cell).rev().take_while(|&it| is_sure(it)).count()..cell;
        let after = (cell + 1..ways.values.len()).take_while(|&it| is_sure(it));
        let is_complete = |stretch: &Range<usize>| {
            let mut longer = places.iter().filter(|it| it.length > stretch.len());
            !stretch.is_empty() && !longer.any(|it| reaches(it, stretch.start))
        };
        match [before, cell + 1..cell + 1 + after.count()]
            .into_iter()
            .find(is_complete)
        {
            Some(stretch) => complete.push(stretch),
            None if places.iter().any(|it| reaches(it, cell)) => too_tight.push(cell),
            None => too_far.push(cell),
        }
    }
    complete.dedup();
    let mut parts = Vec::new();
    match &complete[..] {
        [] => {}
        [run] => parts.push(format!(
            "the run of {} on {} is complete",
            run.len(),
            span(run.clone(), ways)?
        )),
        _ => parts.push(format!(
            "the runs of {} are complete",
            listed(complete.iter().map(Range::len))
        )),
    }
    for (cells, verb) in [(too_far, "reaches"), (too_tight, "fits on")] {
        if !cells.is_empty() {
            parts.push(format!("no run {verb} {}", spans(&cells, ways)?));
        }
    }
    Some(parts)
}

/// `r3c4 to r3c7`.
fn span(cells: Range<usize>, ways: &Ways) -> Option<String> {
    let (first, last) = (ways.name(cells.start)?, ways.name(cells.end - 1)?);
    Some(match cells.len() {
        1 => first,
        _ => format!("{first} to {last}"),
    })
}

fn spans(cells: &[usize], ways: &Ways) -> Option<String> {
    let stretches = cells.chunk_by(|one, next| one + 1 == *next);
    let spans = stretches.map(|it| span(it[0]..it[0] + it.len(), ways));
    Some(either(&spans.collect::<Option<Vec<_>>>()?))
}
