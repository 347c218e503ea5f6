//! From all that rules ask of one division to constraints. They are made together, because some
//! rules say more together than apart.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Division;
use super::borders::Borders;
use super::cover::{Candidate, Cover, Rectangle};
use super::graph::{Graph, Inputs, Slot};
use super::owners::Owners;
use super::tally::{Bound, Tally, cap};
use crate::logic::circuit::Node;
use crate::logic::primitive::{Constraint, Gates, NoRoom, Primitive};

/// A rule that asks after more different tallies has one for each cell, and nothing to merge.
const MOST_MERGED: usize = 8;

/// For each cell, when it counts. `None` counts them all.
pub(crate) type Marks = Option<Arc<[Node]>>;

pub(crate) fn are_same(one: &Marks, other: &Marks) -> bool {
    match (one, other) {
        (Some(one), Some(other)) => Arc::ptr_eq(one, other) || one == other,
        _ => one.is_none() && other.is_none(),
    }
}

/// If a cell is in a part and `when` holds, the part's tally is within bounds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Demand {
    pub(crate) cell: usize,
    pub(crate) when: Node,
    /// Whether the converse holds too, as for one value of a choice.
    pub(crate) is_iff: bool,
    pub(crate) least: usize,
    /// `usize::MAX` for no bound.
    pub(crate) most: usize,
}

/// The demands of one rule instance on one tally.
struct Group {
    instance: usize,
    marks: Marks,
    demands: Vec<Demand>,
}

#[derive(Default)]
pub(crate) struct Demands {
    groups: Vec<Group>,
    /// Each cell whose part, if it has one, is a rectangle, with the instance that says so.
    rectangles: Vec<(usize, usize)>,
}

/// Every part holds from `least` to `most` of some cells, and at least one.
struct Quota {
    group: usize,
    is_marked: Vec<bool>,
    least: usize,
    most: usize,
}

impl Quota {
    fn of(division: &Division, (at, group): (usize, &Group)) -> Option<Self> {
        let marks = group.marks.as_ref()?.iter();
        let is_marked = marks
            .map(|mark| mark.as_constant())
            .collect::<Option<_>>()?;
        let mut bounds = vec![(0, usize::MAX); division.cells.len()];
        for demand in group.demands.iter().filter(|it| it.when == Node::TRUE) {
            demand.narrow(&mut bounds[demand.cell]);
        }
        let asked = || {
            bounds
                .iter()
                .zip(&division.cells)
                .filter(|it| *it.1 != Node::FALSE)
        };
        let least = asked().map(|it| it.0.0).min()?;
        let most = asked().map(|it| it.0.1).max()?;
        // A stand-in must say all that the group does.
        let is_all = |it: &Demand| it.when == Node::TRUE && it.least <= least && most <= it.most;
        (least > 0 && group.demands.iter().all(is_all)).then_some(Self {
            group: at,
            is_marked,
            least,
            most,
        })
    }

    fn cells(&self) -> impl Iterator<Item = usize> {
        (0..self.is_marked.len()).filter(|&cell| self.is_marked[cell])
    }

    fn allows(&self, division: &Division, shape: Rectangle) -> bool {
        let marked = shape
            .cells()
            .filter(|&place| self.is_marked[division.cell(place)]);
        (self.least..=self.most).contains(&marked.take(cap(self.least, self.most)).count())
    }
}

impl Demand {
    fn narrow(&self, bounds: &mut (usize, usize)) {
        *bounds = (bounds.0.max(self.least), bounds.1.min(self.most));
    }
}

impl Group {
    /// The one cell of whose part it asks the size.
    fn sized_cell(&self) -> Option<usize> {
        let cell = self.demands.first().filter(|_| self.marks.is_none())?.cell;
        self.demands
            .iter()
            .all(|it| it.cell == cell)
            .then_some(cell)
    }

    /// That cell and its size, if that is all it asks.
    fn exact_size(&self) -> Option<(usize, usize)> {
        let (cell, mut bounds) = (self.sized_cell()?, (0, usize::MAX));
        self.demands.iter().for_each(|it| it.narrow(&mut bounds));
        let is_outright = self.demands.iter().all(|it| it.when == Node::TRUE);
        (is_outright && bounds.0 == bounds.1).then_some((cell, bounds.0))
    }

    /// Where each demand is for one value of the cell, and that value makes the parts: the same as
    /// demands on the parts of each value. Those see what a cell would join by taking a value.
    fn by_class(&self, division: &Division) -> Option<Vec<Demands>> {
        let (classes, mut class) = (&division.classes, 0);
        let mut all = Vec::from_iter(classes.iter().map(|_| Demands::default()));
        for demand in &self.demands {
            // Values come in turn.
            let mut next = (class..classes.len()).chain(0..class);
            class = next.find(|&it| {
                demand.when != Node::FALSE && classes[it][demand.cell] == demand.when
            })?;
            // A cell has one of the values, so the converse follows.
            let demand = Demand {
                when: Node::TRUE,
                is_iff: false,
                ..*demand
            };
            all[class].tally(self.instance, &self.marks, demand);
        }
        Some(all)
    }

    fn tally(&self, division: &Division, inputs: &mut Inputs) -> Tally {
        let graph = match self.sized_cell() {
            Some(cell) => {
                let caps = self.demands.iter().map(|it| cap(it.least, it.most));
                let radius = caps.max().unwrap_or(0).saturating_sub(1);
                Graph::around(division, division.place(cell), radius, inputs)
            }
            None => Graph::whole(division, inputs),
        };
        let cells = || graph.places.iter().map(|&place| division.cell(place));
        let mark =
            |cell| (self.marks.as_ref()).map_or(Slot::Fixed(true), |it| inputs.slot(it[cell]));
        let marks = cells().map(mark).collect();
        let bound = |it: &Demand| Bound {
            cell: graph.site(division.place(it.cell)),
            when: inputs.slot(it.when),
            is_iff: it.is_iff,
            least: it.least,
            most: it.most,
        };
        let bounds = self.demands.iter().map(bound).collect();
        Tally::new(graph, marks, bounds)
    }
}

impl Demands {
    /// Demands of one instance must come together.
    pub(crate) fn tally(&mut self, instance: usize, marks: &Marks, demand: Demand) {
        let is_same = |group: &&mut Group| are_same(&group.marks, marks);
        let recent = self.groups.iter_mut().rev();
        match recent
            .take_while(|it| it.instance == instance)
            .find(is_same)
        {
            Some(group) => group.demands.push(demand),
            None => self.groups.push(Group {
                instance,
                marks: marks.clone(),
                demands: vec![demand],
            }),
        }
    }

    pub(crate) fn rectangle(&mut self, instance: usize, cell: usize) {
        self.rectangles.push((cell, instance));
    }

    /// The instances, if there are several, which ask after few tallies and at every cell.
    pub(crate) fn instances_for_all(&self, division: &Division) -> Option<Vec<usize>> {
        let (mut instances, mut kinds) = (Vec::new(), Vec::<&Marks>::new());
        let mut is_left = Vec::from_iter(division.cells.iter().map(|&it| it != Node::FALSE));
        for group in &self.groups {
            if !kinds.iter().any(|it| are_same(it, &group.marks)) {
                kinds.push(&group.marks);
                (kinds.len() <= MOST_MERGED).then_some(())?;
            }
            group.demands.iter().for_each(|it| is_left[it.cell] = false);
            instances.push(group.instance);
        }
        for &(cell, instance) in &self.rectangles {
            is_left[cell] = false;
            instances.push(instance);
        }
        instances.dedup();
        (instances.len() > 1 && !is_left.contains(&true)).then_some(instances)
    }

    /// Takes in later demands, as those of one instance if that is given.
    pub(crate) fn absorb(&mut self, later: Self, merged: Option<usize>) {
        for group in later.groups {
            for demand in group.demands {
                self.tally(merged.unwrap_or(group.instance), &group.marks, demand);
            }
        }
        for (cell, instance) in later.rectangles {
            self.rectangle(merged.unwrap_or(instance), cell);
        }
    }

    /// The candidates of each cell whose part is a rectangle of a known size.
    fn candidates(
        &self,
        division: &Division,
        room: &mut Room,
    ) -> Result<Vec<Option<Vec<Candidate>>>, NoRoom> {
        let mut all = vec![None; division.cells.len()];
        let is_tiled = division.is_solid && division.cells.iter().all(|&it| it == Node::TRUE);
        if !is_tiled || division.joins.is_none() {
            return Ok(all);
        }
        let mut is_rectangle = vec![false; all.len()];
        self.rectangles
            .iter()
            .for_each(|it| is_rectangle[it.0] = true);
        for (cell, area) in self.groups.iter().filter_map(Group::exact_size) {
            if is_rectangle[cell] && all[cell].is_none() {
                let owner = division.place(cell);
                let shapes = Rectangle::all(division.lattice, owner, area);
                room.take(shapes.len().saturating_mul(1 + area / 16))?;
                all[cell] = Some(
                    shapes
                        .into_iter()
                        .map(|shape| Candidate { shape, owner })
                        .collect(),
                );
            }
        }
        Ok(all)
    }

    /// The sizes of the cells of a quota of one, if each has a greatest.
    fn owners(&self, division: &Division, quota: &Quota, tally: &Arc<Tally>) -> Option<Owners> {
        let mut sizes = vec![(0, usize::MAX); division.cells.len()];
        let groups = self.groups.iter().filter(|group| group.marks.is_none());
        for demand in groups
            .flat_map(|it| &it.demands)
            .filter(|it| it.when == Node::TRUE)
        {
            demand.narrow(&mut sizes[demand.cell]);
        }
        (quota.most == 1 && quota.cells().any(|cell| sizes[cell].1 < usize::MAX)).then(|| Owners {
            tally: tally.clone(),
            cells: (quota
                .cells()
                .map(|cell| tally.graph.site(division.place(cell))))
            .collect(),
            sizes: quota.cells().map(|cell| sizes[cell]).collect(),
        })
    }

    /// In the order of their instances.
    pub(crate) fn constraints(
        &self,
        division: &Division,
        gates: &mut Gates,
    ) -> Result<Vec<Constraint>, NoRoom> {
        self.within(division, gates, &mut Room(gates.most, gates.budget))
    }

    fn within(
        &self,
        division: &Division,
        gates: &mut Gates,
        room: &mut Room,
    ) -> Result<Vec<Constraint>, NoRoom> {
        let candidates = self.candidates(division, room)?;
        let quota = (self.groups.iter().enumerate()).find_map(|it| Quota::of(division, it));
        let is_allowed = |shape| quota.as_ref().is_none_or(|it| it.allows(division, shape));
        let mut rectangles: FxHashSet<_> = self.rectangles.iter().copied().collect();
        let mut all = Vec::new();
        for (at, group) in self.groups.iter().enumerate() {
            if let Some(classes) = group.by_class(division) {
                for (class, demands) in classes
                    .iter()
                    .enumerate()
                    .filter(|it| !it.1.groups.is_empty())
                {
                    all.extend(demands.within(&division.class(class), gates, room)?);
                }
                continue;
            }
            let mut inputs = Inputs::default();
            let own = group.exact_size().and_then(|(cell, area)| {
                let own = candidates[cell].as_ref()?;
                own.iter().all(|it| it.shape.area() == area).then_some(())?;
                let covered = Rectangle::of_cell(division.place(cell));
                Some((
                    cell,
                    Cover::new(division, covered, own.clone(), &mut inputs),
                ))
            });
            let mut stronger =
                (own.as_ref()).map(|it| Arc::new(it.1.keeping(&is_allowed)) as Arc<dyn Primitive>);
            let exact: Arc<dyn Primitive> = match own {
                Some((cell, cover)) if rectangles.remove(&(cell, group.instance)) => {
                    Arc::new(cover)
                }
                _ => {
                    let tally = Arc::new(group.tally(division, &mut inputs));
                    room.take(tally.graph.sites.len())?;
                    if let Some(quota) = quota.as_ref().filter(|quota| quota.group == at) {
                        let each: Option<Vec<_>> =
                            quota.cells().map(|it| candidates[it].as_ref()).collect();
                        stronger = match each.filter(|each| !each.is_empty()) {
                            Some(each) => {
                                let all = each.into_iter().flatten().copied();
                                let all = all.filter(|it| is_allowed(it.shape)).collect();
                                let grid = Rectangle::of_grid(division.lattice);
                                Some(Arc::new(Cover::new(division, grid, all, &mut inputs)))
                            }
                            None => {
                                (self.owners(division, quota, &tally)).map(|it| Arc::new(it) as _)
                            }
                        };
                    }
                    tally
                }
            };
            room.take(inputs.nodes.len())?;
            all.push(Constraint {
                inputs: inputs.nodes,
                exact,
                stronger,
                instance: group.instance,
            });
        }
        if !rectangles.is_empty() {
            let (marks, mut straight) = (Some(division.bends(gates)?.into()), Self::default());
            for &(cell, instance) in self.rectangles.iter().filter(|it| rectangles.contains(it)) {
                let demand = Demand {
                    cell,
                    when: Node::TRUE,
                    is_iff: false,
                    least: 0,
                    most: 0,
                };
                straight.tally(instance, &marks, demand);
            }
            all.extend(straight.within(division, gates, room)?);
        }
        all.sort_by_key(|constraint| constraint.instance);
        Ok(all)
    }
}

/// How many more sites, candidates and inputs the constraints may have.
struct Room<'a>(usize, &'a crate::sat::Budget);

impl Room<'_> {
    fn take(&mut self, size: usize) -> Result<(), NoRoom> {
        self.1.check().map_err(|_| NoRoom::OutOfBudget)?;
        self.0 = self.0.checked_sub(size).ok_or(NoRoom::TooLarge)?;
        Ok(())
    }
}

impl Division {
    /// That each border of a free division lies between two parts.
    pub(crate) fn no_loose_border(&self, instance: usize) -> Constraint {
        let mut inputs = Inputs::default();
        Constraint {
            exact: Arc::new(Borders(Graph::whole(self, &mut inputs))),
            inputs: inputs.nodes,
            stronger: None,
            instance,
        }
    }
}
