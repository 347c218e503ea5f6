//! Checks a primitive of a few inputs against brute force.

use super::{Finding, Gates, Primitive};
use crate::logic::circuit::{Circuit, Node};
use crate::sat::{Budget, Model, Random, Var};

/// How many partial assignments are tried.
const SAMPLES: usize = 300;

pub(crate) fn atoms(count: usize) -> Vec<Node> {
    (0..count)
        .map(|at| Var::from_index(at).positive().into())
        .collect()
}

/// Checks a primitive of up to about 14 inputs against its `meaning`: its formula and its check on
/// all full assignments, and its findings and their reasons on random partial ones.
pub(crate) fn check_exact(
    primitive: &dyn Primitive,
    inputs: usize,
    meaning: impl Fn(&[bool]) -> bool,
) {
    check_stronger(primitive, inputs, |_| true, meaning);
}

/// The same for one that relies on other facts, such as that a cell has one value. Only the full
/// assignments that are `possible` count.
pub(crate) fn check_stronger(
    primitive: &dyn Primitive,
    inputs: usize,
    possible: impl Fn(&[bool]) -> bool,
    meaning: impl Fn(&[bool]) -> bool,
) {
    let all =
        (0..1u32 << inputs).map(|bits| Vec::from_iter((0..inputs).map(|at| bits >> at & 1 == 1)));
    check_among(
        primitive,
        &Vec::from_iter(all.filter(|it| possible(it))),
        meaning,
    );
}

/// The same for any number of inputs, given all the full assignments that are possible.
pub(crate) fn check_among(
    primitive: &dyn Primitive,
    possible: &[Vec<bool>],
    meaning: impl Fn(&[bool]) -> bool,
) {
    let mut circuit = Circuit::default();
    let gates = &mut Gates {
        circuit: &mut circuit,
        most: usize::MAX,
        budget: &Budget::unlimited(),
    };
    let node = primitive.to_node(&atoms(possible[0].len()), gates).unwrap();
    let models = Vec::from_iter(possible.iter().filter(|it| meaning(it)));
    for full in possible {
        let (model, is_met) = (Model::from_iter(full.iter().copied()), meaning(full));
        assert_eq!(
            circuit.evaluate(&model)(node),
            is_met,
            "the formula on {full:?}"
        );
        let found = propagated(primitive, &Vec::from_iter(full.iter().copied().map(Some)));
        assert_eq!(found.is_empty(), is_met, "the check on {full:?}");
    }
    let mut random = Random::new(1);
    for sample in 0..SAMPLES {
        let full = match random.choose(&models) {
            Some(model) if sample % 2 == 0 => model,
            _ => random.choose(possible).unwrap(),
        };
        let share = 1.2 * random.unit();
        let known = Vec::from_iter(full.iter().map(|&it| random.chance(share).then_some(it)));
        for finding in propagated(primitive, &known) {
            primitive.sentence(&known, &finding, &|at| at.to_string());
            let conflict = finding.forced.is_empty().then_some(None);
            for forced in finding.forced.iter().copied().map(Some).chain(conflict) {
                let because = reason(primitive, &known, &finding, forced);
                let context = || format!("{finding:?} by {because:?} from {known:?}");
                assert!(
                    because.iter().all(|&at| known[at].is_some()),
                    "{}",
                    context()
                );
                assert!(
                    forced.is_none_or(|(at, _)| known[at].is_none()),
                    "{}",
                    context()
                );
                let fits =
                    |model: &&&Vec<bool>| because.iter().all(|&at| known[at] == Some(model[at]));
                for model in models.iter().filter(fits) {
                    let follows = forced.is_some_and(|(at, value)| model[at] == value);
                    assert!(follows, "{} loses {model:?}", context());
                }
            }
        }
    }
}

fn propagated(primitive: &dyn Primitive, known: &[Option<bool>]) -> Vec<Finding> {
    let mut found = Vec::new();
    primitive.propagate(known, &mut found);
    found
}

fn reason(
    primitive: &dyn Primitive,
    known: &[Option<bool>],
    finding: &Finding,
    forced: Option<(usize, bool)>,
) -> Vec<usize> {
    let mut because = (finding.because.clone()).unwrap_or_else(|| primitive.reason(known, forced));
    because.sort_unstable();
    because
}

/// What follows from inputs written as `1`, `0` and `.`, each finding as `2=1 by 0 3: its sentence`.
pub(crate) fn findings(primitive: &dyn Primitive, known: &str) -> Vec<String> {
    let known = Vec::from_iter(known.chars().map(|it| (it != '.').then_some(it == '1')));
    let line = |finding: &Finding| {
        let forced = finding
            .forced
            .iter()
            .map(|&(at, value)| format!("{at}={} ", u8::from(value)));
        let because = reason(primitive, &known, finding, finding.forced.first().copied());
        let because = String::from_iter(because.iter().map(|at| format!(" {at}")));
        let said = primitive.sentence(&known, finding, &|at| format!("#{at}"));
        format!(
            "{}by{because}: {}",
            String::from_iter(forced),
            said.unwrap_or_default()
        )
    };
    propagated(primitive, &known).iter().map(line).collect()
}

/// Whether the inputs that hold are connected, by flood fill.
pub(crate) fn is_one_piece(held: &[bool], meet: impl Fn(usize, usize) -> bool) -> bool {
    let mut rest = Vec::from_iter((0..held.len()).filter(|&at| held[at]));
    let mut waiting = Vec::from_iter(rest.pop());
    while let Some(one) = waiting.pop() {
        waiting.extend(rest.extract_if(.., |other| meet(one, *other)));
    }
    rest.is_empty()
}
