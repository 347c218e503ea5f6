//! `parts:`, and what can be asked of a part.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::expander::{Expander, Fallible};
use super::graphs::Placed;
use super::state::{Parts, Tally};
use crate::logic::circuit::Node;
use crate::logic::lattice::Side;
use crate::logic::primitive::parts::{Connections, Division};
use crate::logic::syntax::{Callee, Comparison, Joining, On, Span, Symbol, Term, TermKind};
use crate::logic::value::{Phrase, Value};

impl<'a> Expander<'a> {
    /// Without `is_new`, the common part has made its atoms and its facts.
    pub(super) fn declare_parts(
        &mut self,
        name: Symbol,
        joining: &'a Joining,
        is_new: bool,
        at: Span,
    ) -> Fallible<()> {
        let (puzzle, lattice) = (self.puzzle(at)?, self.between());
        let mut members = vec![Node::TRUE; puzzle.rows * puzzle.cols];
        let pairs = Vec::from_iter(
            (0..lattice.num_edges())
                .map(|it| lattice.ends(it).map(|(row, col)| row * lattice.cols + col)),
        );
        let (mut joins, mut is_solid, mut classes) = (Vec::new(), true, Vec::new());
        match joining {
            Joining::Free => {
                self.add_layer(On::Edges, name, None, is_new, at)?;
                for edge in 0..pairs.len() {
                    let border = self.layer_at(On::Edges, Some(edge), at)?;
                    joins.push(!self.as_truth(border, at)?);
                }
            }
            Joining::Holding(list) | Joining::Equal(list) => match self.placed(list)? {
                Placed::Edges(edges) if !self.theory.lattice.is_around => {
                    (joins, is_solid) = (self.all_edges(edges, at)?, false);
                }
                Placed::Edges(edges) => {
                    is_solid = false;
                    let all = self.all_edges(edges, at)?;
                    let sides = (0..pairs.len()).map(|it| lattice.side(it));
                    joins.extend(sides.filter_map(|(row, col, side)| {
                        Some(all[self.theory.lattice.at(row as i64, col as i64, side)?])
                    }));
                }
                Placed::Points(cells) => {
                    let mut values = vec![Value::Blank; members.len()];
                    members.fill(Node::FALSE);
                    for ([row, col], member) in cells {
                        let Some(cell) = self.position(super::places::cell(row, col)) else {
                            continue;
                        };
                        (values[cell], members[cell]) = match joining {
                            Joining::Equal(_) => member,
                            _ => (Value::Blank, self.member_holds(member, list.span)?),
                        };
                    }
                    if matches!(joining, Joining::Equal(_)) {
                        classes = self.classes(&values, &members, list.span)?;
                        for &[one, other] in &pairs {
                            let mut join = self.both(members[one], members[other]);
                            if join != Node::FALSE {
                                let is_equal =
                                    self.are_alike(values[one], values[other], list.span)?;
                                join = self.both(join, is_equal);
                            }
                            joins.push(join);
                        }
                    }
                }
            },
        }
        let division = Division {
            name: self.program.symbols[name].clone(),
            lattice,
            cells: members,
            joins: (!joins.is_empty()).then_some(joins),
            is_solid,
            classes,
        };
        if is_new && matches!(joining, Joining::Free) {
            self.begin_instance(at);
            let is_tight = self.constrain(division.no_loose_border(0), true, at)?;
            self.add_fact(&[is_tight]);
        }
        self.parts.push(Parts::new(division, at));
        Ok(())
    }

    /// For each number that a cell may have, when each is in a part and has it.
    fn classes(
        &mut self,
        values: &[Value],
        members: &[Node],
        at: Span,
    ) -> Fallible<Vec<Vec<Node>>> {
        let mut classes = BTreeMap::new();
        for (cell, (&value, &is_in)) in values.iter().zip(members).enumerate() {
            match value {
                _ if is_in == Node::FALSE => continue,
                Value::Int(_) | Value::Number(_) => {}
                _ => return Ok(Vec::new()),
            }
            for &(number, case) in self.choice(value, at)?.iter() {
                self.charge(
                    if classes.contains_key(&number) {
                        1
                    } else {
                        values.len()
                    },
                    at,
                )?;
                let class = classes
                    .entry(number)
                    .or_insert_with(|| vec![Node::FALSE; values.len()]);
                class[cell] = self.both(is_in, case);
            }
        }
        Ok(classes.into_values().collect())
    }

    /// When two values are equal. Two choices are so by some value, which propagates both ways.
    fn are_alike(&mut self, one: Value, other: Value, at: Span) -> Fallible<Node> {
        if !matches!((one, other), (Value::Number(_), Value::Number(_))) {
            return self.equal(one, other, [at; 2], false);
        }
        let (one, other) = (self.choice(one, at)?, self.choice(other, at)?);
        self.charge(30 * one.len(), at)?;
        let circuit = &mut self.theory.circuit;
        let both = |&(value, case): &(i64, Node)| {
            let theirs = other.binary_search_by_key(&value, |it| it.0).ok()?;
            Some(circuit.and(vec![case, other[theirs].1]))
        };
        let ways = one.iter().filter_map(both).collect();
        Ok(circuit.or(ways))
    }

    pub(super) fn connections(&mut self, parts: u32, at: Span) -> Fallible<Rc<Connections>> {
        let own = &self.parts[parts as usize];
        if let Some(connections) = &own.connections {
            return Ok(connections.clone());
        }
        let division = own.division.clone();
        let connections = self.with_gates(at, &mut |gates| division.connections(gates))?;
        Ok(self.parts[parts as usize]
            .connections
            .insert(connections.into())
            .clone())
    }

    /// For each cell, when it is in the part of one.
    pub(super) fn members(&mut self, parts: u32, cell: u32, at: Span) -> Fallible<Rc<[Node]>> {
        if let Some(members) = self.parts[parts as usize].members.get(&cell) {
            return Ok(members.clone());
        } else if let Some(members) = self.measured_part(parts, cell, at)? {
            return Ok(members);
        }
        let connections = self.connections(parts, at)?;
        let members =
            self.with_gates(at, &mut |gates| connections.members(cell as usize, gates))?;
        self.charge(8 * members.len(), at)?;
        let all = &mut self.parts[parts as usize].members;
        Ok(all.entry(cell).or_insert(members.into()).clone())
    }

    /// When two cells are in one part, if they share a side and that alone decides it.
    fn join(&mut self, parts: u32, cells: [u32; 2]) -> Option<Node> {
        let division = &self.parts[parts as usize].division;
        let [low, high] = [cells[0].min(cells[1]), cells[0].max(cells[1])].map(|it| it as usize);
        let (lattice, cols) = (division.lattice, division.lattice.cols);
        let side = match high - low {
            _ if !division.is_solid => return None,
            gap if gap == cols => Side::Bottom,
            1 => Side::Right,
            _ => return None,
        };
        let edge = lattice.at((low / cols) as i64, (low % cols) as i64, side)?;
        let members = [low, high].map(|cell| division.cells[cell]);
        Some(match &division.joins {
            Some(joins) => joins[edge],
            None => self.both(members[0], members[1]),
        })
    }

    /// When two cells are in one part, or with `!=` when they are not.
    pub(super) fn compare_parts(
        &mut self,
        (parts, one, other): (u32, u32, u32),
        by: Comparison,
        is_required: bool,
        at: Span,
    ) -> Fallible<Node> {
        if let Some(is_joined) = self.join(parts, [one, other]) {
            return Ok(is_joined.negated_if(by == Comparison::Unequal));
        } else if self.conditions_at(parts, one, is_required).is_none() {
            let is_same = self.members(parts, one, at)?[other as usize];
            return Ok(is_same.negated_if(by == Comparison::Unequal));
        }
        let cells = 0..self.parts[parts as usize].division.cells.len() as u32;
        self.charge(cells.len(), at)?;
        let marks = Some(cells.map(|cell| Node::constant(cell == other)).collect());
        let (tally, wanted) = (
            Tally {
                parts,
                cell: one,
                marks,
            },
            (by == Comparison::Equal).into(),
        );
        self.compare_tally(&tally, Comparison::Equal, &[(wanted, Node::TRUE)], true, at)
    }

    /// The cells of a part, each under the formula that says that it belongs.
    pub(super) fn cells_of_part(&mut self, parts: u32, cell: u32, at: Span) -> Fallible<u32> {
        let members = self.members(parts, cell, at)?;
        let members = members.iter().enumerate().filter(|it| *it.1 != Node::FALSE);
        let members = Vec::from_iter(members.map(|(cell, &guard)| (self.cell_at(cell), guard)));
        self.new_list(
            members,
            Some(Phrase::of("{}", Value::Part(parts, cell))),
            at,
        )
    }

    /// The part of a cell, or the list of all parts. A `forall` meets each part once for each of
    /// its cells, and a count only once.
    pub(super) fn part(
        &mut self,
        parts: usize,
        arguments: &'a [Term],
        at: Span,
    ) -> Fallible<Value> {
        self.puzzle(at)?;
        if !arguments.is_empty() {
            return Ok(self
                .cell(arguments)?
                .map_or(Value::Blank, |it| Value::Part(parts as u32, it as u32)));
        }
        let guards = match self.is_listing {
            true => self
                .connections(parts as u32, at)?
                .roots(&mut self.theory.circuit),
            false => self.parts[parts].division.cells.clone(),
        };
        let all = (0..).zip(guards).filter(|it| it.1 != Node::FALSE);
        let all = all.map(|(cell, guard)| (Value::Part(parts as u32, cell), guard));
        self.new_list(all, None, at).map(Value::List)
    }

    /// The value of one argument, or for `room, p` the part of that cell.
    pub(super) fn list_or_part(&mut self, arguments: &'a [Term]) -> Fallible<Value> {
        match arguments {
            [
                Term {
                    kind: TermKind::Apply(_, Callee::Parts(parts), none),
                    span,
                },
                _,
            ] if none.is_empty() => self.part(*parts, &arguments[1..], *span),
            [first, _] => Err(self.fail(
                first.span,
                "expected the name that `parts:` declares, as in `size(room, p)`",
            )),
            _ => {
                let was_listing = std::mem::replace(&mut self.is_listing, true);
                let value = self.value(&arguments[0]);
                self.is_listing = was_listing;
                value
            }
        }
    }

    /// A part is a rectangle if it bends nowhere.
    fn rectangular_part(
        &mut self,
        parts: u32,
        cell: u32,
        is_required: bool,
        at: Span,
    ) -> Fallible<Node> {
        if self.conditions_at(parts, cell, is_required) == Some(Node::TRUE) {
            self.require_part_or(parts, cell, Node::FALSE);
            let instance = self.current_instance();
            self.parts[parts as usize]
                .fresh
                .rectangle(instance, cell as usize);
            return Ok(Node::TRUE);
        }
        let own = &self.parts[parts as usize];
        let (division, mut marks) = (own.division.clone(), own.bends.clone());
        if marks.is_none() {
            marks = Some(
                self.with_gates(at, &mut |gates| division.bends(gates))?
                    .into(),
            );
            self.parts[parts as usize].bends = marks.clone();
        }
        let tally = Tally { parts, cell, marks };
        let is_straight = self.compare_tally(
            &tally,
            Comparison::Equal,
            &[(0, Node::TRUE)],
            is_required,
            at,
        )?;
        Ok(self.both(division.cells[cell as usize], is_straight))
    }

    /// A part or a list of cells fills a rectangle: where two of its cells in a square of four
    /// touch only by a corner, so do the other two.
    pub(super) fn rectangle(
        &mut self,
        arguments: &'a [Term],
        at: Span,
        is_required: bool,
    ) -> Fallible<Node> {
        let value = self.list_or_part(arguments)?;
        if let Value::Part(parts, cell) = value {
            return self.rectangular_part(parts, cell, is_required, at);
        }
        let list = self.as_list(value, at)?;
        let (rows, cols) = (self.theory.lattice.rows, self.theory.lattice.cols);
        let mut is_in = vec![Node::FALSE; rows * cols];
        for (member, guard) in self.theory.lists.get(list).to_vec() {
            let cell = self
                .position(member)
                .filter(|_| matches!(member, Value::Cell(..)));
            is_in[cell.ok_or_else(|| self.expected("a cell of the grid", member, at))?] = guard;
        }
        self.charge(60 * is_in.len(), at)?;
        // It has exactly one top left corner, and each square of four is as in a rectangle.
        let get = |row: usize, col: usize| {
            if row == 0 || col == 0 {
                Node::FALSE
            } else {
                is_in[(row - 1) * cols + col - 1]
            }
        };
        let (circuit, mut corners, mut all) = (&mut self.theory.circuit, Vec::new(), Vec::new());
        for (row, col) in (1..=rows).flat_map(|row| (1..=cols).map(move |col| (row, col))) {
            let square = [
                get(row, col),
                get(row - 1, col),
                get(row - 1, col - 1),
                get(row, col - 1),
            ];
            corners.push(circuit.and(vec![square[0], !square[1], !square[3]]));
            for missing in 0..4 {
                all.push(circuit.or(vec![
                    square[missing],
                    !square[(missing + 1) % 4],
                    !square[(missing + 3) % 4],
                ]));
            }
        }
        all.push(self.exactly(1, &corners));
        Ok(self.theory.circuit.and(all))
    }
}
