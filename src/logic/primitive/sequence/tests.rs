use super::*;
use crate::logic::circuit::Circuit;
use crate::logic::syntax::Comparison::{self, *};
use crate::sat::{Budget, Model, Random, Var};

const COMPARISONS: [Comparison; 6] = [Equal, Unequal, Less, LessOrEqual, Greater, GreaterOrEqual];

fn goal(comparison: Comparison, target: i64) -> Goal {
    Goal::new(comparison, target).unwrap()
}

fn compare(comparison: Comparison, left: i64, right: i64) -> bool {
    match comparison {
        Equal => left == right,
        Unequal => left != right,
        Less => left < right,
        LessOrEqual => left <= right,
        Greater => left > right,
        GreaterOrEqual => left >= right,
    }
}

/// A sequence over new atoms. An empty domain stands for a truth value.
struct Case {
    sequence: Arc<Sequence>,
    inputs: Vec<Node>,
    /// For each choice: each value, with the input and its truth that take it.
    options: Vec<Vec<(i64, usize, bool)>>,
}

impl Case {
    fn new(automaton: impl Automaton + 'static, domains: &[Vec<i64>], is_distinct: bool) -> Self {
        let node = |input: usize| Node::from(Var::from_index(input).positive());
        let (mut choices, mut options) = (Choices::default(), Vec::new());
        for domain in domains {
            let first = choices.inputs.len();
            let own: Vec<_> = match domain.len() {
                0 => vec![(0, first, false), (1, first, true)],
                _ => (domain.iter().zip(first..).map(|(&v, at)| (v, at, true))).collect(),
            };
            let nodes = own.iter().map(|it| (it.0, node(it.1).negated_if(!it.2)));
            choices.push(&nodes.collect::<Vec<_>>());
            options.push(own);
        }
        let (automaton, mut builder) = (Arc::new(automaton) as _, Builder::default());
        let alike = |value: i64| {
            let alike = options.iter().flatten().filter(|it| it.0 == value);
            let inputs = alike.map(|it| it.1 as u32).collect();
            let is_needed = false;
            Rivals { inputs, is_needed }
        };
        let rivals = (1..=9).filter(|_| is_distinct).map(alike).collect();
        let sequence = (builder.stronger(&automaton, &choices, rivals, &mut 0))
            .or_else(|| builder.exact(&automaton, &choices, &mut 0));
        Self {
            sequence: sequence.unwrap(),
            inputs: choices.inputs,
            options,
        }
    }

    /// Compares the formula, the propagation and the reasons with all assignments.
    fn verify(&self, holds: &dyn Fn(&[i64]) -> bool, random: &mut Random) {
        let (count, budget) = (self.inputs.len(), Budget::unlimited());
        let mut circuit = Circuit::default();
        let mut gates = Gates {
            circuit: &mut circuit,
            most: usize::MAX,
            budget: &budget,
        };
        let formula = self.sequence.to_node(&self.inputs, &mut gates).unwrap();
        let mut models = Vec::new();
        for bits in 0..1_usize << count {
            let model: Vec<_> = (0..count).map(|at| bits >> at & 1 == 1).collect();
            let value = |options: &Vec<(i64, usize, bool)>| {
                let mut taken = options.iter().filter(|it| model[it.1] == it.2);
                taken
                    .next()
                    .filter(|_| taken.next().is_none())
                    .map(|it| it.0)
            };
            let values: Option<Vec<_>> = self.options.iter().map(value).collect();
            let is_model = values.as_ref().is_some_and(|values| holds(values));
            if values.is_some() || random.chance(0.03) {
                let model = Model::from_iter(model.clone());
                assert_eq!(circuit.evaluate(&model)(formula), is_model, "{values:?}");
            }
            models.extend(is_model.then_some(model));
        }
        let allows = |known: Known| {
            let agrees = |it: &Vec<bool>| (0..count).all(|at| known[at] != Some(!it[at]));
            models.iter().any(agrees)
        };
        for round in 0..12 {
            let pick = |_| {
                random
                    .chance(round as f64 / 11.0)
                    .then(|| random.chance(0.3))
            };
            let known: Vec<_> = (0..count).map(pick).collect();
            let mut found = Vec::new();
            self.sequence.propagate(&known, &mut found);
            let mut forced: Vec<_> = found.iter().flat_map(|it| it.forced.clone()).collect();
            forced.sort_unstable();
            let refutes = |cited: &[usize], forced: Option<(usize, bool)>| {
                let mut part = vec![None; count];
                cited
                    .iter()
                    .for_each(|&at| part[at] = Some(known[at].unwrap()));
                forced.inspect(|&(at, value)| part[at] = Some(!value));
                !allows(&part)
            };
            let all: Vec<_> = (0..count).filter(|&at| known[at].is_some()).collect();
            if allows(&known) {
                let open = (0..count).filter(|&at| known[at].is_none());
                let mut follows: Vec<_> = open.flat_map(|at| [(at, false), (at, true)]).collect();
                follows.retain(|&it| refutes(&all, Some(it)));
                let is_value = |at| {
                    self.options
                        .iter()
                        .any(|it| it[0].2 && it.iter().any(|it| it.1 == at))
                };
                if follows.iter().any(|&(at, value)| value && is_value(at)) {
                    follows.retain(|it| it.1);
                }
                assert_eq!(forced, follows, "{:?} {known:?}", self.sequence);
                assert!(found.iter().all(|it| !it.forced.is_empty()));
            } else {
                assert_eq!(found, [Finding::default()]);
                assert!(refutes(&self.sequence.reason(&known, None), None));
            }
            let is_truths = self.options.iter().all(|it| !it[0].2);
            for forced in forced.into_iter().map(Some) {
                let reason = self.sequence.reason(&known, forced);
                assert!(refutes(&reason, forced), "{known:?} {forced:?}");
                for left_out in (0..reason.len()).filter(|_| is_truths) {
                    let fewer = [&reason[..left_out], &reason[left_out + 1..]].concat();
                    assert!(!refutes(&fewer, forced), "the reason is not minimal");
                }
            }
            for finding in &found {
                let sentence = self
                    .sequence
                    .sentence(&known, finding, &|at| at.to_string());
                assert_ne!(sentence.as_deref(), Some(""));
            }
        }
    }

    /// The sentences for a line such as `3..`, `#-..`: a value, true, false or unknown.
    fn sentences(&self, line: &str) -> Vec<String> {
        let mut known = vec![None; self.inputs.len()];
        for (sign, options) in line.chars().zip(&self.options).filter(|it| it.0 != '.') {
            let value = sign.to_digit(10).map_or((sign == '#').into(), i64::from);
            for &(own, input, truth) in options {
                known[input] = Some((own == value) == truth);
            }
        }
        let mut found = Vec::new();
        self.sequence.propagate(&known, &mut found);
        let name = |input: usize| format!("c{}", input + 1);
        let sentence = |finding| self.sequence.sentence(&known, finding, &name).unwrap();
        found.iter().map(sentence).collect()
    }
}

fn records(values: &[i64]) -> i64 {
    let is_record = |&at: &usize| values[at] > 0 && values[..at].iter().all(|&it| it < values[at]);
    (0..values.len()).filter(is_record).count() as i64
}

#[test]
fn sums_products_and_records_agree_with_brute_force() {
    let random = &mut Random::new(1);
    for round in 0..216 {
        let (comparison, is_distinct) = (COMPARISONS[round % 6], round / 6 % 2 == 0);
        let domains: Vec<_> = (0..random.below(4))
            .map(|_| {
                let mut values: Vec<_> = (if is_distinct { 0 } else { -2 }..=4).collect();
                random.shuffle(&mut values);
                values[..random.below(4).max(is_distinct.into())].to_vec()
            })
            .collect();
        let target = random.below(8) as i64 - 1;
        let (goal, is_of_cells) = (goal(comparison, target), random.chance(0.5));
        let (case, fold): (_, fn(&[i64]) -> i64) = match round / 12 % 3 {
            0 => (
                Case::new(Sum { goal, is_of_cells }, &domains, is_distinct),
                |it| it.iter().sum(),
            ),
            1 => (
                Case::new(Product { goal, is_of_cells }, &domains, is_distinct),
                |it| it.iter().product(),
            ),
            _ => (Case::new(Records(goal), &domains, is_distinct), records),
        };
        let holds = |values: &[i64]| {
            let repeats = |at: usize| values[at] > 0 && values[..at].contains(&values[at]);
            compare(comparison, fold(values), target)
                && !(is_distinct && (0..values.len()).any(repeats))
        };
        case.verify(&holds, random);
    }
}

#[test]
fn runs_agree_with_brute_force() {
    let random = &mut Random::new(2);
    for _ in 0..60 {
        let lengths: Vec<_> = (0..random.below(4))
            .map(|_| 1 + random.below(3) as i64)
            .collect();
        let case = Case::new(Runs::new(&lengths), &vec![vec![]; random.below(9)], false);
        let holds = |values: &[i64]| {
            let runs = values.split(|&it| it == 0).map(|run| run.len() as i64);
            runs.filter(|&it| it > 0).eq(lengths.iter().copied())
        };
        case.verify(&holds, random);
    }
}

#[test]
fn sentences_are_a_players() {
    let digits = |cells: usize, most: i64| vec![(1..=most).collect(); cells];
    let is_of_cells = true;
    let sum = |target, line: &str| {
        let goal = goal(Equal, target);
        Case::new(Sum { goal, is_of_cells }, &digits(line.len(), 9), true).sentences(line)
    };
    assert_eq!(sum(6, "..."), ["6 in three cells is 1, 2 and 3"]);
    assert_eq!(
        sum(14, "9.."),
        ["the remaining 5 in two cells is 1 + 4 or 2 + 3"]
    );
    assert_eq!(sum(16, "9.")[0], "16 − 9 leaves 7");
    assert_eq!(sum(16, "95"), ["9 + 5 is 14"]);
    let goal_20 = goal(Equal, 20);
    let product = Case::new(
        Product {
            goal: goal_20,
            is_of_cells,
        },
        &digits(2, 6),
        true,
    );
    assert_eq!(product.sentences(".."), ["20 in two cells is 4 and 5"]);
    assert_eq!(product.sentences("3."), ["3 does not divide 20"]);
    let seen = |target| Case::new(Records(goal(Equal, target)), &digits(4, 4), true);
    assert_eq!(seen(1).sentences("....")[0], "a 1 sees only the tallest");
    assert_eq!(seen(2).sentences("1342"), ["1 3 4 2 shows 3"]);
    let runs = |lengths: &[i64], line: &str| {
        Case::new(Runs::new(lengths), &vec![vec![]; line.len()], false).sentences(line)
    };
    assert_eq!(
        runs(&[7], ".........."),
        ["the run of 7 always covers c4 to c7"]
    );
    assert_eq!(
        runs(&[2, 1], ".##..#."),
        ["its runs are complete, so the rest is empty"]
    );
    assert_eq!(runs(&[2], "..#...."), ["no run reaches c1 or c5 to c7"]);
    assert_eq!(runs(&[1, 1], "..#.."), ["the run of 1 on c3 is complete"]);
    assert_eq!(runs(&[2], "#-##"), ["it reads 1 2"]);
}

#[test]
fn equal_sequences_share_a_diagram_and_large_ones_have_none() {
    let choices = |first: usize, count: usize, scale: &dyn Fn(usize) -> i64| {
        let mut choices = Choices::default();
        for at in 0..count {
            let atom = Node::from(Var::from_index(first + at).positive());
            choices.push(&[(0, !atom), (scale(at), atom)]);
        }
        choices
    };
    let sum = |target| {
        let (goal, is_of_cells) = (goal(Unequal, target), false);
        Arc::new(Sum { goal, is_of_cells }) as Arc<dyn Automaton>
    };
    let mut builder = Builder::default();
    let mut exact = |target, choices| builder.exact(&sum(target), &choices, &mut 0);
    let one = exact(4, choices(0, 5, &|_| 2)).unwrap();
    assert!(Arc::ptr_eq(&one, &exact(4, choices(9, 5, &|_| 2)).unwrap()));
    assert!(!Arc::ptr_eq(
        &one,
        &exact(6, choices(0, 5, &|_| 2)).unwrap()
    ));
    assert!(exact(4, choices(0, 2, &|_| i64::MAX)).is_none());
    let (wide, mut allowance) = (choices(0, 30, &|at| 1 << at), 1000);
    assert!(Diagram::new(&*sum(1 << 29), wide.domains, &mut allowance).is_none());
}
