//! Each construct of the language against plain Rust, on every answer of a small grid.

use super::super::Rules;
use super::super::ground::GroundCache;
use crate::logic::Method;
use crate::logic::syntax::{self, Style};
use crate::puzzle::{Kind, Memory, Puzzle};
use crate::sat::{self, Budget};

type Oracle = fn(&[u32]) -> bool;

/// A formula must allow exactly the answers that pass a test, and its negation the others: in the
/// check, in the search, and in the clauses. `valid` tells the answers that the declarations allow.
fn agrees(declarations: &str, puzzle: &str, valid: Oracle, cases: &[(&str, Oracle)]) {
    let budget = &Budget::unlimited();
    for (&(formula, oracle), holds) in cases.iter().flat_map(|it| [(it, true), (it, false)]) {
        let text = format!(
            "{declarations}\nrule \"r\": {}({formula})",
            if holds { "" } else { "!" }
        );
        let rules = Rules::parse(&text, &[]).unwrap_or_else(|error| panic!("{text}\n{error}"));
        let print =
            |program: &syntax::Program| Vec::from_iter(program.printed(Style::Ascii)).join("\n");
        let printed = print(&rules.program);
        let again = syntax::parse(&printed).unwrap_or_else(|error| panic!("{printed}\n{error}"));
        assert_eq!(print(&again), printed);

        let clues = rules
            .read(puzzle, Default::default())
            .remove(0)
            .unwrap()
            .clues;
        let cache = &mut GroundCache::default();
        let mut instance = (rules.instantiate(&clues, cache, budget))
            .unwrap_or_else(|error| panic!("{text}\n{error}"));
        let atoms = instance.ground.atoms;
        let mut clauses = rules
            .theory(&clues, budget)
            .unwrap()
            .cnf(Method::Auto)
            .unwrap()
            .solver();
        let mut all = vec![Vec::new()];
        for place in 0..atoms.num_places() {
            let longer = |start: Vec<u32>| {
                atoms
                    .values_at(place)
                    .range()
                    .map(move |it| [&start[..], &[it]].concat())
            };
            all = all.into_iter().flat_map(longer).collect();
        }
        let mut solutions = 0;
        for values in all {
            let expected = valid(&values) && oracle(&values) == holds;
            let answer = atoms.answer(values.clone());
            let assumed = Vec::from_iter(atoms.literals(&answer));
            let is_model = clauses.solve(&assumed, budget) != sat::Answer::Unsatisfiable;
            assert_eq!(is_model, expected, "the clauses of {text} on {values:?}");
            assert_eq!(
                instance.check(&answer).unwrap().is_empty(),
                expected,
                "{text} on {values:?}"
            );
            solutions += usize::from(expected);
        }
        let found = std::iter::from_fn(|| instance.next_solution(budget).unwrap());
        assert_eq!(found.count(), solutions, "{text}");
    }
}

fn any(_: &[u32]) -> bool {
    true
}

fn sum(values: &[u32]) -> u32 {
    values.iter().sum()
}

/// The component of each place that is in, by flood fill, named by its first place.
fn components(is_in: &[bool], joined: impl Fn(usize, usize) -> bool) -> Vec<Option<usize>> {
    let mut names = vec![None; is_in.len()];
    for first in 0..is_in.len() {
        let mut waiting = vec![first];
        while let Some(at) = waiting.pop() {
            if is_in[at] && names[at].is_none() {
                names[at] = Some(first);
                waiting.extend((0..is_in.len()).filter(|&other| joined(at, other)));
            }
        }
    }
    names
}

/// Those of the cells of 2×3 that have a value, through sides or also through corners.
fn islands(values: &[u32], value: u32, by_corners: bool) -> Vec<Option<usize>> {
    let joined = |a: usize, b: usize| {
        let (down, across) = ((a / 3).abs_diff(b / 3), (a % 3).abs_diff(b % 3));
        down + across == 1 || by_corners && across == 1
    };
    components(
        &Vec::from_iter(values.iter().map(|&it| it == value)),
        joined,
    )
}

fn sizes(names: &[Option<usize>]) -> Vec<usize> {
    let size = |first| names.iter().filter(|&&it| it == Some(first)).count();
    (0..names.len()).map(size).filter(|&it| it > 0).collect()
}

#[test]
fn shadings() {
    agrees(
        "input clue(cells): numbers\ngrid: wall",
        "2 3\n2 - -\n- - 1",
        any,
        &[
            ("count(wall) == 2", |v| sum(v) == 2),
            ("count(!wall(p) for p in row(2)) in {0, 2}", |v| {
                [1, 3].contains(&sum(&v[3..]))
            }),
            (
                "count(wall(p) for p in row(1)) < count(p for p in row(2) if wall(p))",
                |v| sum(&v[..3]) < sum(&v[3..]),
            ),
            ("sum(c for c in 1..cols if wall(1, c)) == 3", |v| {
                v[0] + 2 * v[1] + 3 * v[2] == 3
            }),
            (
                "forall p in clue: count(wall(q) for q in around(p)) == clue(p)",
                |v| v[1] + v[3] + v[4] == 2 && v[1] + v[2] + v[4] == 1,
            ),
            (
                "forall p in cells if wall(p): exists q in neighbours(p): wall(q)",
                |v| !sizes(&islands(v, 1, false)).contains(&1),
            ),
            (
                "count(q for d in dirs, q in ray(cell(1, 1), d) while !wall(q)) == 2",
                |v| (1 - v[1]) * (2 - v[2]) + 1 - v[3] == 2,
            ),
            ("exists d in dirs, q in ray(cell(2, 2), d): wall(q)", |v| {
                v[1] + v[3] + v[5] > 0
            }),
            ("exists q in ray(cell(0, 5), 1, -2): wall(q)", |v| {
                v[2] + v[3] > 0
            }),
            ("exists q in ray(cell(1, 5), left): wall(q)", |_| false),
            ("runs(wall(p) for p in cells) == (n for n in {2, 1})", |v| {
                v.split(|&it| it == 0)
                    .map(<[_]>::len)
                    .filter(|&it| it > 0)
                    .eq([2, 1])
            }),
            ("forall s in squares(2): exists p in s: !wall(p)", |v| {
                v[1] + v[4] + (v[0] + v[3]).max(v[2] + v[5]) < 4
            }),
            (
                "forall s in stretches(p for p in cells if !given(p)): count(wall(p) for p in s) <= 1",
                |v| {
                    [v[1] + v[2], v[3] + v[4], v[1] + v[4]]
                        .iter()
                        .all(|&it| it <= 1)
                },
            ),
            (
                "wall(step(cell(1, 3), right)) | wall(step(cell(1, 1), 1, 2))",
                |v| v[5] == 1,
            ),
            (
                "count(wall(p) for p in around(last(corners(cell(1, 1))))) == 1",
                |v| v[0] + v[1] + v[3] + v[4] == 1,
            ),
            (
                "pieces(wall(q) for q in around(cell(1, 2))) == (n for n in {2, 1})",
                |v| {
                    let mut sizes = sizes(&islands(&[v[0], 0, v[2], v[3], v[4], v[5]], 1, false));
                    sizes.sort_unstable();
                    sizes == [1, 2]
                },
            ),
            (
                "shape(wall(p) for p in cells, 4) == shape(row(1) + (p for p in {cell(2, 1)}), 4)",
                |v| sum(v) == 4 && [sum(&v[..3]), sum(&v[3..])].contains(&3) && v[1] + v[4] == 1,
            ),
            (
                "sum(2 if wall(p) else given(p) for p in row(1)) == item(1..5, 3)",
                |v| v[0] == 0 && v[1] + v[2] == 1,
            ),
            ("connected(!wall)", |v| {
                sizes(&islands(v, 0, false)).len() <= 1
            }),
            ("touching(wall)", |v| sizes(&islands(v, 1, true)).len() <= 1),
            ("rectangle(p for p in cells if wall(p))", |v| {
                let used = |of: fn(usize) -> usize| {
                    Vec::from_iter((0..6).filter(|&it| v[it] == 1).map(of))
                };
                let span = |all: Vec<usize>| {
                    all.iter()
                        .max()
                        .map_or(0, |last| last + 1 - all.iter().min().unwrap())
                };
                sum(v) > 0 && span(used(|it| it / 3)) * span(used(|it| it % 3)) == sum(v) as usize
            }),
        ],
    );
}

#[test]
fn values() {
    agrees(
        "input clue(cells): numbers\ngrid: d in 1..3",
        "2 2\n- 2\n- -",
        any,
        &[
            ("sum(d) == 7", |v| sum(v) == 7),
            ("sum(d(p) for p in row(1)) >= 2 * d(2, 1) - d(2, 2)", |v| {
                v[0] + v[1] + v[3] >= 2 * v[2]
            }),
            ("product(d) == 6", |v| v.iter().product::<u32>() == 6),
            ("abs(d(1, 1) - d(1, 2)) == 1 & d(2, 1) != d(2, 2)", |v| {
                v[0].abs_diff(v[1]) == 1 && v[2] != v[3]
            }),
            ("max(d) - min(d(p) for p in col(1)) == 1", |v| {
                v.iter().max().unwrap() - v[0].min(v[2]) == 1
            }),
            ("d(1, 1) % 2 == 1 -> d(1, 2) < d(2, 2)", |v| {
                v[0] == 2 || v[1] < v[3]
            }),
            ("records(d) == 2", |v| {
                (0..4)
                    .filter(|&at| v[..at].iter().all(|&it| it < v[at]))
                    .count()
                    == 2
            }),
            ("distinct(d(p) for p in cells if !given(p))", |v| {
                v[0] != v[2] && v[0] != v[3] && v[2] != v[3]
            }),
            ("forall u in diagonals: distinct(d(p) for p in u)", |v| {
                v[0] != v[3] && v[1] != v[2]
            }),
            ("sum(d(p) for p in cells if d(p) > 1) == 5", |v| {
                v.iter().filter(|&&it| it > 1).sum::<u32>() == 5
            }),
            (
                "forall k in 1..3: connected(d(p) == k for p in cells)",
                |v| {
                    let is_split = |a: usize, b: usize, c: usize, d: usize| {
                        v[a] == v[b] && v[c] != v[a] && v[d] != v[a]
                    };
                    !is_split(0, 3, 1, 2) && !is_split(1, 2, 0, 3)
                },
            ),
        ],
    );
}

#[test]
fn words_and_cells_without_a_value() {
    let declarations = "input clue(cells): {a, b, x}\ngrid: letter in {a, b} or none on (p for p in cells if clue(p) != x)";
    agrees(
        declarations,
        "2 2\n- b\n- x",
        |v| v[3] == 0,
        &[
            (
                "forall p in clue if clue(p) != x: letter(p) == clue(p)",
                |v| v[1] == 2,
            ),
            ("distinct(letter)", |v| {
                [1, 2]
                    .iter()
                    .all(|it| v.iter().filter(|own| *own == it).count() < 2)
            }),
            ("count(letter == none) == 2", |v| {
                v.iter().filter(|&&it| it == 0).count() == 2
            }),
            (
                "first(letter(p) for p in cells if letter(p) != none) == b",
                |v| v.iter().find(|&&it| it > 0) == Some(&2),
            ),
        ],
    );
}

/// The ends of the edges of a lattice of 2×3 points.
const ENDS: [[usize; 2]; 7] = [[0, 1], [1, 2], [3, 4], [4, 5], [0, 3], [1, 4], [2, 5]];

fn pieces(lines: &[u32]) -> usize {
    let meet = |a: usize, b: usize| ENDS[a].iter().any(|it| ENDS[b].contains(it));
    sizes(&components(
        &Vec::from_iter(lines.iter().map(|&it| it == 1)),
        meet,
    ))
    .len()
}

fn is_loop(lines: &[u32]) -> bool {
    let degree = |point| {
        (0..7)
            .filter(|&it| ENDS[it].contains(&point))
            .map(|it| lines[it])
            .sum::<u32>()
    };
    pieces(lines) == 1 && (0..6).all(|point| [0, 2].contains(&degree(point)))
}

#[test]
fn lines() {
    agrees(
        "input clue(cells): 0..4\nedges: line around cells",
        "# size header\n1 2\n3 -",
        any,
        &[
            ("loop(line)", is_loop),
            (
                "forall p in clue: count(line(e) for e in sides(p)) == clue(p)",
                |v| v[0] + v[2] + v[4] + v[5] == 3,
            ),
            (
                "line(cell(1, 2), down) & !line(first(corners), down)",
                |v| v[3] > v[4],
            ),
        ],
    );
    agrees(
        "input dot(edges): {o}\nedges: line between cells",
        "2 3\n- o\n- -\n- - o",
        any,
        &[
            ("loop(line)", is_loop),
            ("connected(line)", |v| pieces(v) <= 1),
            ("forall e in dot: line(e)", |v| v[1] + v[6] == 2),
            (
                "forall d in dirs: line(cell(1, 2), d) <-> line(cell(2, 2), turn(d))",
                |v| v[3] == 0 && v[1] == 0 && v[5] == v[2] && v[0] == v[5],
            ),
        ],
    );
}

/// The parts of 2×3 cells between borders.
fn rooms(borders: &[u32]) -> Vec<Option<usize>> {
    let joined = |a, b| (0..7).any(|it| borders[it] == 0 && [[a, b], [b, a]].contains(&ENDS[it]));
    components(&[true; 6], joined)
}

#[test]
fn parts() {
    let (input, puzzle) = ("input clue(cells): numbers", "2 3\n2 - -\n- - 4");
    let is_tidy =
        |v: &[u32]| (0..7).all(|it| v[it] == 0 || rooms(v)[ENDS[it][0]] != rooms(v)[ENDS[it][1]]);
    agrees(
        &format!("{input}\nparts: room"),
        puzzle,
        is_tidy,
        &[
            ("forall i in room: size(i) == 3", |v| {
                sizes(&rooms(v)) == [3, 3]
            }),
            ("shape(room(1, 1), 3) == shape(row(1), 3)", |v| {
                rooms(v)
                    .iter()
                    .map(|it| *it == Some(0))
                    .eq([true, true, true, false, false, false])
            }),
            ("count(room) == 3", |v| sizes(&rooms(v)).len() == 3),
            ("room(1, 1) == room(2, 2)", |v| rooms(v)[0] == rooms(v)[4]),
            (
                "rectangle(room, cell(1, 1)) & size(room, cell(1, 1)) == 4",
                |v| {
                    rooms(v)
                        .iter()
                        .map(|it| *it == Some(0))
                        .eq([true, true, false, true, true, false])
                },
            ),
        ],
    );
    agrees(
        &format!("{input}\ngrid: wall\nparts: island of !wall"),
        puzzle,
        any,
        &[
            ("size(island, cell(1, 1)) == 2", |v| {
                v[0] == 0 && sizes(&islands(v, 0, false))[0] == 2
            }),
            ("forall i in island: count(given(p) for p in i) == 1", |v| {
                let names = islands(v, 0, false);
                names
                    .iter()
                    .flatten()
                    .all(|&it| [0, 5].iter().filter(|&&at| names[at] == Some(it)).count() == 1)
            }),
            ("exists i in island: sum(col_of(p) for p in i) == 5", |v| {
                let names = islands(v, 0, false);
                (0..6).any(|it| {
                    (0..6)
                        .filter(|&at| names[at] == Some(it))
                        .map(|at| at % 3 + 1)
                        .sum::<usize>()
                        == 5
                })
            }),
        ],
    );
}

#[test]
fn errors_teach() {
    let cases = [
        (
            "count(walls) == 1",
            "3:7: `walls` is not defined: did you mean `wall`?",
        ),
        (
            "forall p in cells: lit(p)",
            "declare it with `def`, or as an atom with `vars:`",
        ),
        ("count(wall)", "`count` gives no truth value"),
        ("wall(step(1))", "write it as in `step(p, up)`"),
        (
            "forall r in 1..rows: wall(r)",
            "expected a cell, found the number 1",
        ),
        (
            "forall p in cells: count(wall(q) for q in around(p)) == clue(p)",
            "as in `forall p in clue`",
        ),
        ("forall p in rows: wall(p)", "expected `..`"),
        ("loop(wall)", "a loop is made of edges"),
        ("region(1, 1) == 1", "`input region(cells): …`"),
        ("input pearl: {w, b}", "says where it lies"),
        (
            "input arrow(cells): \"{n}{way}\"",
            "nothing parts two numbers",
        ),
        ("edges: line", "`between cells`"),
        ("def wall(p) = true", "`wall` is defined twice"),
        ("def f(p) = wall(p)\nf(1, 2)", "it takes 1 argument"),
        (
            "rule \"{clu(p)}\": forall p in clue: wall(p)",
            "did you mean `clue`?",
        ),
    ];
    for (line, expected) in cases {
        let text = format!("input clue(cells): numbers\ngrid: wall\n{line}");
        let error = Rules::parse(&text, &[])
            .map_err(|it| it.to_string())
            .and_then(|rules| {
                let clues = rules
                    .read("2 2\n1 -\n- -", Default::default())
                    .remove(0)
                    .unwrap()
                    .clues;
                let opened = rules
                    .open(&clues, &mut Memory::default(), &Budget::unlimited())
                    .map(drop);
                opened.map_err(|it| it.to_string())
            });
        let error = error.expect_err(line);
        assert!(error.contains(expected), "{line}: {error}");
    }
}

#[test]
fn a_def_that_doubles_or_nests_without_end_is_refused() {
    let chain = |count: usize, body: &str| {
        let def = |it: usize| {
            format!(
                "def f{}(n) = {}\n",
                it + 1,
                body.replace('f', &format!("f{it}"))
            )
        };
        format!(
            "def f0(n) = n\n{}f{count}(1) == 1 -> p",
            String::from_iter((0..count).map(def))
        )
    };
    let settings = crate::logic::Settings {
        limits: crate::logic::Limits {
            steps: 100_000,
            ..Default::default()
        },
        ..Default::default()
    };
    let error = |text: String| {
        crate::logic::Theory::read(&text, &settings)
            .unwrap_err()
            .message
    };
    assert!(error(chain(60, "f(n) - f(n)")).contains("past the limit"));
    assert!(error(chain(300, "f(n)")).contains("nesting is limited"));
}
