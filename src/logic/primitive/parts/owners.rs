//! What follows where each part holds exactly one of some cells, its owner, and each owner has a
//! size: a cell that no owner can reach is in no part, and a stray fragment must be fetched.

use std::collections::VecDeque;
use std::sync::Arc;

use super::counting;
use super::graph::Slot;
use super::survey::{ABSURD, Components, Flood, Survey, Want, conclude};
use super::tally::{OTHER, Tally};
use crate::logic::circuit::Node;
use crate::logic::primitive::{Finding, Gates, Known, NoRoom, Primitive};

const UNREACHED: u8 = OTHER + 1;
const FETCHED: u8 = OTHER + 2;
const CROWDED: u8 = OTHER + 3;

const FAR: usize = usize::MAX / 4;

#[derive(Debug)]
pub(super) struct Owners {
    /// That each part holds one owner.
    pub(super) tally: Arc<Tally>,
    pub(super) cells: Vec<usize>,
    /// For each owner, the least and the most cells of its part.
    pub(super) sizes: Vec<(usize, usize)>,
}

impl Primitive for Owners {
    fn to_node(&self, inputs: &[Node], gates: &mut Gates) -> Result<Node, NoRoom> {
        self.tally.to_node(inputs, gates)
    }

    fn propagate(&self, known: Known, found: &mut Vec<Finding>) {
        let (survey, before) = (
            Survey::new(&self.tally.graph, known, &self.cells),
            found.len(),
        );
        counting::propagate_in(&self.tally, &survey, found);
        // Past this, the first fragments are those of the owners, in order.
        let is_placed = |&cell: &usize| survey.values[cell] == Some(true);
        if found.len() == before && self.cells.iter().all(is_placed) {
            Claims::new(self, &survey).propagate(found);
        }
    }

    fn sentence(
        &self,
        known: Known,
        finding: &Finding,
        name: &dyn Fn(usize) -> String,
    ) -> Option<String> {
        let (graph, (argument, cell)) = (&self.tally.graph, finding.argument);
        let part = graph.name();
        Some(match (argument, finding.forced.len()) {
            (UNREACHED, 0) => format!("no {part} can reach {}", graph.cell_name(cell)),
            (UNREACHED, 1) => format!("no {part} can reach it"),
            (UNREACHED, _) => format!("no {part} can reach them"),
            (FETCHED, _) => format!("no {part} can reach {} another way", graph.cell_name(cell)),
            (CROWDED, 0) => format!(
                "{} has too little room beside the others",
                graph.part_name(cell)
            ),
            (CROWDED, _) => format!(
                "{} would otherwise have too little room beside the others",
                graph.part_name(cell)
            ),
            _ => return self.tally.sentence(known, finding, name),
        })
    }

    fn is_lazy(&self) -> bool {
        true
    }
}

/// For each site, the fewest cells on a way to it from some sites, itself included.
struct Distances {
    cells: Vec<usize>,
    /// The sites that are not [`FAR`].
    reached: Vec<usize>,
    waiting: VecDeque<usize>,
}

impl Distances {
    fn new(survey: &Survey) -> Self {
        Self {
            cells: vec![FAR; survey.values.len()],
            reached: Vec::new(),
            waiting: VecDeque::new(),
        }
    }

    fn measure(
        &mut self,
        survey: &Survey,
        from: &[usize],
        most: usize,
        may_pass: &dyn Fn(usize) -> bool,
    ) {
        self.reached
            .drain(..)
            .for_each(|site| self.cells[site] = FAR);
        from.iter().for_each(|&site| self.cells[site] = 0);
        self.waiting.extend(from);
        while let Some(site) = self.waiting.pop_front() {
            self.reached.push(site);
            for next in survey.graph.neighbours(site) {
                let is_cell = survey.graph.is_cell(next);
                let cells = self.cells[site] + usize::from(is_cell);
                if self.cells[next] == FAR && cells <= most && may_pass(next) {
                    self.cells[next] = cells;
                    match is_cell {
                        true => self.waiting.push_back(next),
                        false => self.waiting.push_front(next),
                    }
                }
            }
        }
    }
}

/// Sites that some owner is to take in, and how many of their cells come along with the first.
#[derive(Clone, Copy)]
struct Goal<'a> {
    sites: &'a [usize],
    along: usize,
}

struct Claims<'a> {
    owners: &'a Owners,
    survey: &'a Survey<'a>,
    /// How many cells each fragment has.
    sizes: Vec<usize>,
    /// For each site, a site of an owner's fragment that it is or lies beside. There is one such
    /// owner at most, or the tally would have found it.
    claims: Vec<Option<u32>>,
}

impl<'a> Claims<'a> {
    fn new(owners: &'a Owners, survey: &'a Survey<'a>) -> Self {
        let (graph, fragments) = (survey.graph, &survey.fragments);
        let mut claims = vec![None; survey.values.len()];
        for &site in (0..owners.cells.len()).flat_map(|owner| fragments.sites(owner)) {
            for near in graph.neighbours(site).chain([site]) {
                claims[near].get_or_insert(site as u32);
            }
        }
        let size = |it| {
            fragments
                .sites(it)
                .iter()
                .filter(|&&it| graph.is_cell(it))
                .count()
        };
        Self {
            sizes: (0..fragments.len()).map(size).collect(),
            owners,
            survey,
            claims,
        }
    }

    /// The site of another owner that keeps an owner from a site.
    fn rival(&self, owner: usize, site: usize) -> Option<usize> {
        let claim = self.claims[site]? as usize;
        (self.survey.fragments.of(claim) != Some(owner)).then_some(claim)
    }

    fn why_barred(&self, owner: usize, site: usize, because: &mut Vec<Slot>) {
        let survey = self.survey;
        match self.rival(owner, site) {
            _ if survey.values[site] == Some(false) => because.push(survey.graph.sites[site]),
            Some(rival) => because.extend(survey.slots(survey.fragments.path(rival))),
            None => {}
        }
    }

    /// How many more cells an owner may take.
    fn spare(&self, owner: usize) -> usize {
        (self.owners.sizes[owner]
            .1
            .min(self.survey.graph.num_cells()))
        .saturating_sub(self.sizes[owner])
    }

    fn spread(&self, owner: usize, without: Option<usize>, distances: &mut Distances) {
        let survey = self.survey;
        let may_pass = |site| {
            survey.values[site] != Some(false)
                && self.rival(owner, site).is_none()
                && Some(site) != without
        };
        distances.measure(
            survey,
            survey.fragments.sites(owner),
            self.spare(owner),
            &may_pass,
        );
    }

    fn stray(&self, fragment: usize) -> Goal<'a> {
        Goal {
            sites: self.survey.fragments.sites(fragment),
            along: self.sizes[fragment].saturating_sub(1),
        }
    }

    /// Why no owner can take in a goal `without` a site. Only what lies on a way that would be
    /// short enough is named.
    fn why_unreached(&self, goal: Goal, without: Option<usize>, flood: &mut Flood) -> Vec<Slot> {
        let (survey, graph) = (self.survey, self.survey.graph);
        let (mut back, mut forth) = (Distances::new(survey), Distances::new(survey));
        let largest = self.owners.sizes.iter().map(|size| size.1).max();
        back.measure(survey, goal.sites, largest.unwrap_or(0), &|_| true);
        // A way from a site to the goal has at least this many cells, with both its ends.
        let is_of_cells = goal.sites.iter().all(|&site| graph.is_cell(site));
        let last = usize::from(is_of_cells || survey.values[goal.sites[0]].is_some());
        let rest = |site: usize| back.cells[site] + last + goal.along;
        let mut because: Vec<_> = survey.slots(goal.sites.iter().copied()).collect();
        for (owner, &cell) in self.owners.cells.iter().enumerate() {
            if rest(cell) > self.owners.sizes[owner].1.min(graph.num_cells()) {
                continue;
            }
            self.spread(owner, without, &mut forth);
            flood.spend(forth.reached.len());
            because.extend(survey.slots(survey.fragments.sites(owner).iter().copied()));
            for &site in &forth.reached {
                for next in graph.neighbours(site) {
                    if forth.cells[next] == FAR
                        && forth.cells[site] + rest(next) <= self.spare(owner)
                    {
                        self.why_barred(owner, next, &mut because);
                    }
                }
            }
        }
        flood.spend(back.reached.len());
        because
    }

    fn propagate(&self, found: &mut Vec<Finding>) {
        let (survey, known, graph) = (self.survey, self.survey.known, self.survey.graph);
        let (mut flood, mut distances) = (Flood::new(graph), Distances::new(survey));
        let (owners, before) = (self.owners.cells.len(), found.len());
        let mut is_reached = vec![false; survey.values.len()];
        // For each stray fragment, an owner that can take it in, and whether another can.
        let mut takers = vec![(None, false); survey.fragments.len()];
        for owner in 0..owners {
            self.spread(owner, None, &mut distances);
            flood.spend(distances.reached.len());
            if flood.is_spent() {
                return;
            }
            for &site in &distances.reached {
                is_reached[site] = true;
                let Some(stray) = survey.fragments.of(site).filter(|_| graph.is_cell(site)) else {
                    continue;
                };
                if distances.cells[site] + self.stray(stray).along <= self.spare(owner) {
                    let (taker, is_shared) = &mut takers[stray];
                    *is_shared |= *taker.get_or_insert(owner) != owner;
                }
            }
        }
        let strays = (owners..takers.len()).filter(|&stray| self.sizes[stray] > 0);
        if let Some(lost) = strays.clone().find(|&stray| takers[stray].0.is_none()) {
            let goal = self.stray(lost);
            let because = self.why_unreached(goal, None, &mut flood);
            return conclude(known, ABSURD, because, (UNREACHED, goal.sites[0]), found);
        }
        // What lies beside an owner is left to the rule of its size.
        let is_lost = |site: usize| {
            let is_free = graph.is_cell(site) && self.claims[site].is_none();
            is_free && survey.values[site].is_none() && !is_reached[site]
        };
        let patches = Components::new(graph, &mut (0..graph.num_cells()), is_lost);
        for sites in (0..patches.len()).map(|patch| patches.sites(patch)) {
            if !flood.is_spent() || found.len() == before {
                let because = self.why_unreached(Goal { sites, along: 0 }, None, &mut flood);
                let slots: Vec<_> = survey.slots(sites.iter().copied()).collect();
                conclude(
                    known,
                    (&slots, false),
                    because,
                    (UNREACHED, sites[0]),
                    found,
                );
            }
        }
        if found.len() == before {
            (0..owners).for_each(|owner| self.grow(owner, &mut flood, found));
        }
        for stray in strays {
            if let ((Some(owner), false), true) = (takers[stray], found.len() == before) {
                self.fetch(
                    owner,
                    self.stray(stray),
                    (&mut distances, &mut flood),
                    found,
                );
            }
        }
    }

    /// An owner that keeps clear of the others has too little room, or needs one of its exits.
    fn grow(&self, owner: usize, flood: &mut Flood, found: &mut Vec<Finding>) {
        let (survey, cell) = (self.survey, self.owners.cells[owner]);
        let more = self.owners.sizes[owner].0.saturating_sub(self.sizes[owner]);
        if more == 0 {
            return;
        }
        let want = Want {
            fragment: owner,
            exits: &survey.exits(owner),
            more,
            counts: &|site| survey.graph.is_cell(site),
            is_barred: &|site| self.rival(owner, site).is_some(),
        };
        flood.bottlenecks(survey, &want, &mut |flood, needed| {
            // Without a rival in the way, it is the rule of its size that tells.
            if flood.barred.is_empty() {
                return;
            }
            let room = [survey.fragments.sites(owner), &flood.reached].concat();
            let mut because = survey.walls(&room);
            for &site in &flood.barred {
                self.why_barred(owner, site, &mut because);
            }
            let slot = needed.map_or(Slot::Fixed(false), |site| survey.graph.sites[site]);
            conclude(
                survey.known,
                (&[slot], true),
                because,
                (CROWDED, cell),
                found,
            );
        });
    }

    /// The open sites that the one owner who can take in a goal must pass on its way.
    fn fetch(
        &self,
        owner: usize,
        goal: Goal,
        (distances, flood): (&mut Distances, &mut Flood),
        found: &mut Vec<Finding>,
    ) {
        let (survey, graph) = (self.survey, self.survey.graph);
        let mut way_without = |without, flood: &mut Flood| {
            self.spread(owner, without, distances);
            flood.spend(distances.reached.len());
            let cells = goal.sites.iter().copied().filter(|&it| graph.is_cell(it));
            let mut site = cells.min_by_key(|&site| distances.cells[site])?;
            let mut way =
                (distances.cells[site] + goal.along <= self.spare(owner)).then(Vec::new)?;
            while distances.cells[site] > 0 {
                let before = distances.cells[site] - usize::from(graph.is_cell(site));
                site = graph
                    .neighbours(site)
                    .find(|&it| distances.cells[it] == before)?;
                way.extend(survey.values[site].is_none().then_some(site));
            }
            Some(way)
        };
        if flood.is_spent() {
            return;
        }
        // Only a site that is on each way found so far can be needed.
        let mut suspects = way_without(None, flood).unwrap_or_default();
        while let Some(site) = suspects.pop().filter(|_| !flood.is_spent()) {
            if let Some(other) = way_without(Some(site), flood) {
                suspects.retain(|site| other.contains(site));
                continue;
            }
            let because = self.why_unreached(goal, Some(site), flood);
            let argument = (FETCHED, goal.sites[0]);
            conclude(
                survey.known,
                (&[graph.sites[site]], true),
                because,
                argument,
                found,
            );
        }
    }
}
