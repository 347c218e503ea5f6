use super::*;
use crate::logic::circuit::Circuit;
use crate::logic::primitive::Constraint;
use crate::logic::primitive::testing::{atoms, check_among, findings};
use crate::sat::{Budget, Model, Random};

/// How many random problems each test tries.
const ROUNDS: u64 = 8;

fn with_gates<T>(circuit: &mut Circuit, build: impl FnOnce(&mut Gates) -> Result<T, NoRoom>) -> T {
    let budget = &Budget::unlimited();
    build(&mut Gates {
        circuit,
        most: usize::MAX,
        budget,
    })
    .unwrap()
}

/// Its atoms are its cells if it is shaded, and else its joins.
fn division(rows: usize, cols: usize, is_shaded: bool) -> Division {
    let lattice = Lattice {
        rows,
        cols,
        is_around: false,
    };
    Division {
        name: "part".into(),
        lattice,
        cells: if is_shaded {
            atoms(rows * cols)
        } else {
            vec![Node::TRUE; rows * cols]
        },
        joins: (!is_shaded).then(|| atoms(lattice.num_edges())),
        is_solid: true,
        classes: Vec::new(),
    }
}

fn holds(node: Node, world: &[bool]) -> bool {
    let lit = node.as_literal();
    lit.map_or(node == Node::TRUE, |it| {
        world[it.var().index()] == it.is_positive()
    })
}

fn worlds(atoms: usize) -> Vec<Vec<bool>> {
    let world = |bits: u32| (0..atoms).map(|at| bits >> at & 1 == 1).collect();
    (0..1 << atoms).map(world).collect()
}

/// The cells of the part at each cell, by merging labels.
fn parts(division: &Division, world: &[bool]) -> Vec<Vec<usize>> {
    let is_in = |cell: usize| holds(division.cells[cell], world);
    let mut labels: Vec<_> = (0..division.cells.len()).collect();
    for edge in 0..division.lattice.num_edges() {
        let [one, other] = division.lattice.ends(edge).map(|it| division.cell(it));
        if is_in(one)
            && is_in(other)
            && division
                .joins
                .as_ref()
                .is_none_or(|it| holds(it[edge], world))
        {
            let (old, new) = (labels[one], labels[other]);
            labels
                .iter_mut()
                .filter(|it| **it == old)
                .for_each(|it| *it = new);
        }
    }
    let part = |&label| {
        (0..labels.len())
            .filter(|&it| labels[it] == label && is_in(it))
            .collect()
    };
    labels.iter().map(part).collect()
}

fn is_tight(division: &Division, world: &[bool], parts: &[Vec<usize>]) -> bool {
    (0..division.lattice.num_edges()).all(|edge| {
        let [one, other] = division.lattice.ends(edge).map(|it| division.cell(it));
        world[edge] || parts[one] != parts[other]
    })
}

fn is_rectangle(division: &Division, part: &[usize]) -> bool {
    let span = |axis: fn((usize, usize)) -> usize| {
        let all = part.iter().map(|&cell| axis(division.place(cell)));
        all.clone()
            .max()
            .map_or(0, |last| last + 1 - all.min().unwrap())
    };
    span(|it| it.0) * span(|it| it.1) == part.len()
}

fn exactly(cell: usize, count: usize) -> Demand {
    Demand {
        cell,
        when: Node::TRUE,
        is_iff: false,
        least: count,
        most: count,
    }
}

/// Checks a constraint over atoms, or its stand-in, on some worlds and whether each meets it.
fn check(constraint: &Constraint, is_stronger: bool, worlds: &[(&Vec<bool>, bool)]) {
    let inputs =
        |world: &[bool]| Vec::from_iter(constraint.inputs.iter().map(|&it| holds(it, world)));
    let mut meaning = std::collections::BTreeMap::new();
    for &(world, is_met) in worlds {
        assert_eq!(
            *meaning.entry(inputs(world)).or_insert(is_met),
            is_met,
            "an input is missing"
        );
    }
    let stronger = constraint.stronger.as_ref().filter(|_| is_stronger);
    let possible = Vec::from_iter(meaning.keys().cloned());
    check_among(&**stronger.unwrap_or(&constraint.exact), &possible, |it| {
        meaning[it]
    });
}

#[test]
fn a_tally_means_what_a_flood_fill_counts() {
    for seed in 0..2 * ROUNDS {
        let mut random = Random::new(seed);
        let (rows, cols) = [(2, 3), (3, 2)][random.below(2)];
        let (division, cells) = (division(rows, cols, seed % 2 == 0), rows * cols);
        let all = atoms(9);
        let any = |random: &mut Random| {
            *random
                .choose(&[Node::TRUE, Node::TRUE, Node::FALSE, all[7], !all[8]])
                .unwrap()
        };
        let marks: Marks = (seed % 4 >= 2).then(|| (0..cells).map(|_| any(&mut random)).collect());
        let some = |random: &mut Random| {
            let (cell, when, least) = (random.below(cells), any(random), random.below(4));
            let most = [least, least + 1, usize::MAX][random.below(3)];
            Demand {
                cell,
                when,
                is_iff: random.chance(0.4),
                least,
                most,
            }
        };
        let first = some(&mut random);
        let asked: Vec<_> = match random.below(3) {
            0 => (0..cells).map(|cell| Demand { cell, ..first }).collect(),
            1 => vec![first],
            _ => (0..3).map(|_| some(&mut random)).collect(),
        };
        let mut demands = Demands::default();
        asked
            .iter()
            .for_each(|&demand| demands.tally(0, &marks, demand));
        let constraints = with_gates(&mut Circuit::default(), |gates| {
            demands.constraints(&division, gates)
        });
        let is_met = |world: &[bool]| {
            let parts = parts(&division, world);
            asked.iter().all(|it| {
                let counts = |cell: &&usize| {
                    marks
                        .as_ref()
                        .is_none_or(|marks| holds(marks[**cell], world))
                };
                let is_within =
                    (it.least..=it.most).contains(&parts[it.cell].iter().filter(counts).count());
                parts[it.cell].is_empty()
                    || holds(it.when, world) == is_within
                    || is_within && !it.is_iff
            })
        };
        let worlds = worlds(9);
        check(
            &constraints[0],
            false,
            &Vec::from_iter(worlds.iter().map(|it| (it, is_met(it)))),
        );
    }
}

#[test]
fn a_border_lies_between_two_parts() {
    let (division, mut worlds) = (division(3, 3, false), worlds(12));
    Random::new(0).shuffle(&mut worlds);
    // A border from the rim to the middle cell and around it ends nowhere, and is loose.
    let judged = worlds[..600]
        .iter()
        .map(|it| (it, is_tight(&division, it, &parts(&division, it))));
    check(&division.no_loose_border(0), false, &Vec::from_iter(judged));
}

#[test]
fn tallies_and_bends_are_those_of_a_flood_fill() {
    for (rows, cols, is_shaded) in [(3, 5, true), (4, 3, false)] {
        let (mut division, mut circuit) = (division(rows, cols, is_shaded), Circuit::default());
        division.is_solid = is_shaded;
        let marks = Vec::from_iter((0..rows * cols).map(|cell| Node::constant(cell % 4 != 1)));
        let tallies = with_gates(&mut circuit, |gates| {
            division.connections(gates)?.tallies(&marks, 5, gates)
        });
        let bends = with_gates(&mut circuit, |gates| division.bends(gates));
        let mut random = Random::new(2);
        for _ in 0..60 {
            let world = Vec::from_iter((0..17).map(|_| random.chance(0.6)));
            let model = Model::from_iter(world.iter().copied());
            let value = circuit.evaluate(&model);
            for (part, tally) in parts(&division, &world).iter().zip(&tallies) {
                let count = part.iter().filter(|&&cell| cell % 4 != 1).count();
                assert_eq!(tally.iter().filter(|&&it| value(it)).count(), count.min(5));
                assert_eq!(
                    part.iter().all(|&it| !value(bends[it])),
                    is_rectangle(&division, part)
                );
            }
        }
    }
}

/// Each clue has a part of its size, and each part one clue. That is the last constraint.
fn numbered(
    division: &Division,
    clues: &[(usize, usize)],
    are_rectangles: bool,
) -> Vec<Constraint> {
    let mut demands = Demands::default();
    for (instance, &(cell, size)) in clues.iter().enumerate() {
        demands.tally(instance, &None, exactly(cell, size));
        if are_rectangles {
            demands.rectangle(instance, cell);
        }
    }
    let cells = 0..division.cells.len();
    let is_clue = |cell| Node::constant(clues.iter().any(|clue| clue.0 == cell));
    let marks = Some(cells.clone().map(is_clue).collect());
    cells.for_each(|cell| demands.tally(clues.len(), &marks, exactly(cell, 1)));
    with_gates(&mut Circuit::default(), |gates| {
        demands.constraints(division, gates)
    })
}

#[test]
fn what_rules_say_together_loses_no_solution() {
    for (rows, cols, is_shaded, are_rectangles) in [
        (2, 5, true, false),
        (2, 4, false, false),
        (2, 4, false, true),
    ] {
        let division = division(rows, cols, is_shaded);
        let worlds = worlds(division.joins.as_ref().map_or(rows * cols, Vec::len));
        let mut all = Vec::from_iter(worlds.iter().map(|it| (it, parts(&division, it))));
        all.retain(|(world, parts)| is_shaded || is_tight(&division, world, parts));
        let fits = |part: &[usize]| !are_rectangles || is_rectangle(&division, part);
        let answers = Vec::from_iter(all.iter().filter(|it| it.1.iter().all(|part| fits(part))));
        for seed in 0..ROUNDS {
            let mut random = Random::new(seed);
            let answer = &random.choose(&answers).unwrap().1;
            let firsts = answer
                .iter()
                .enumerate()
                .filter(|(cell, part)| part.first() == Some(cell));
            let clues =
                Vec::from_iter(firsts.map(|(_, part)| (*random.choose(part).unwrap(), part.len())));
            let has = |parts: &[Vec<usize>], (cell, size): (usize, usize)| {
                parts[cell].len() == size && fits(&parts[cell])
            };
            let is_solved = |parts: &[Vec<usize>]| {
                let numbers =
                    |part: &[usize]| clues.iter().filter(|it| part.contains(&it.0)).count();
                clues.iter().all(|&it| has(parts, it))
                    && parts.iter().all(|it| it.is_empty() || numbers(it) == 1)
            };
            let solutions = Vec::from_iter(
                all.iter()
                    .filter(|it| is_solved(&it.1))
                    .map(|it| (it.0, true)),
            );
            let constraints = numbered(&division, &clues, are_rectangles);
            check(&constraints[clues.len()], true, &solutions);
            if are_rectangles {
                check(&constraints[0], true, &solutions);
                check(
                    &constraints[0],
                    false,
                    &Vec::from_iter(all.iter().map(|it| (it.0, has(&it.1, clues[0])))),
                );
            }
        }
    }
}

/// The sentences of a constraint's stand-in, where `known` has a sign for each atom.
fn said(constraint: &Constraint, known: &str) -> Vec<String> {
    let sign = |node: &Node| known.as_bytes()[node.as_literal().unwrap().var().index()] as char;
    let primitive = constraint.stronger.as_ref().unwrap_or(&constraint.exact);
    let lines = findings(
        &**primitive,
        &String::from_iter(constraint.inputs.iter().map(sign)),
    );
    Vec::from_iter(
        lines
            .iter()
            .map(|it| it.split_once(": ").unwrap().1.to_owned()),
    )
}

#[test]
fn each_technique_is_one_finding() {
    let strip = numbered(&division(1, 7, true), &[(0, 2), (3, 1)], false);
    assert_eq!(said(&strip[0], "1..1..."), ["it has no other way out"]);
    assert_eq!(said(&strip[1], "1..1..."), ["it is complete"]);
    assert_eq!(said(&strip[2], "1..1..."), ["no part can reach them"]);
    assert_eq!(
        said(&strip[2], "11.1..."),
        ["r1c1 and r1c4 would otherwise be in one part"]
    );
    let stray = numbered(&division(2, 4, true), &[(0, 4)], false);
    assert_eq!(
        said(&stray[1], "1..1...0")[0],
        "the part at r1c4 has no other way out"
    );
    let corner = numbered(&division(2, 2, true), &[(0, 2)], false);
    assert_eq!(
        said(&corner[0], "1..."),
        ["it would otherwise be too large, whichever way it grows"]
    );
    let rooms = numbered(&division(2, 3, false), &[(0, 4), (2, 2)], true);
    assert_eq!(said(&rooms[0], "......."), ["it can only be r1c1 to r2c2"]);
}
