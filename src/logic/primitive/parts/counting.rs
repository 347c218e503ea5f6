//! The propagation of a [`Tally`]. The easiest argument that finds anything ends it.

use super::graph::Slot;
use super::survey::{ABSURD, Components, Flood, Survey, Want, conclude};
use super::tally::{
    Bound, CLOSED, COMPLETE, CRAMPED, EXCESS, LAST_CELL, NEEDED_EXIT, ONLY_EXIT, OTHER, Tally,
    UNLIKE,
};
use crate::logic::primitive::{Finding, Known};

/// What some sites hold, and what they ask.
#[derive(Clone, Copy, Default)]
struct Load<'a> {
    /// How many marks hold, and how many are open.
    held: usize,
    open: usize,
    /// Of the bounds in force, the one with the highest `least` and that with the lowest `most`.
    floor: Option<&'a Bound>,
    ceiling: Option<&'a Bound>,
    /// Whether a bound may or may not be in force, or has a converse.
    is_choosing: bool,
}

impl<'a> Load<'a> {
    fn least(&self) -> usize {
        self.floor.map_or(0, |bound| bound.least)
    }

    fn most(&self) -> usize {
        self.ceiling.map_or(usize::MAX, |bound| bound.most)
    }

    fn ask(&mut self, floor: Option<&'a Bound>, ceiling: Option<&'a Bound>) {
        self.floor = floor.filter(|it| it.least > self.least()).or(self.floor);
        self.ceiling = ceiling.filter(|it| it.most < self.most()).or(self.ceiling);
    }

    fn add(&mut self, other: &Self) {
        self.held += other.held;
        self.open += other.open;
        self.is_choosing |= other.is_choosing;
        self.ask(other.floor, other.ceiling);
    }

    fn clashes(&self) -> bool {
        self.held.max(self.least()) > self.most()
    }
}

struct Count<'a> {
    tally: &'a Tally,
    survey: &'a Survey<'a>,
    /// Of each fragment.
    loads: Vec<Load<'a>>,
}

pub(super) fn propagate(tally: &Tally, known: Known, found: &mut Vec<Finding>) {
    propagate_in(tally, &Survey::new(&tally.graph, known, &[]), found);
}

pub(super) fn propagate_in(tally: &Tally, survey: &Survey, found: &mut Vec<Finding>) {
    let mut count = Count {
        tally,
        survey,
        loads: Vec::new(),
    };
    let loads = (0..survey.fragments.len()).map(|it| count.load(survey.fragments.sites(it)));
    count.loads = loads.collect();
    let before = found.len();
    for argument in [
        Count::fragments,
        Count::mergers,
        Count::growth,
        Count::rooms,
        Count::last_cells,
    ] {
        if found.len() == before {
            argument(&count, found);
        }
    }
}

impl<'a> Count<'a> {
    fn load(&self, sites: &[usize]) -> Load<'a> {
        let (mut load, known) = (Load::default(), self.survey.known);
        for &cell in sites.iter().filter(|&&it| self.tally.graph.is_cell(it)) {
            match self.tally.marks[cell].value(known) {
                Some(is_marked) => load.held += usize::from(is_marked),
                None => load.open += 1,
            }
            for bound in self.bounds(cell) {
                match bound.when.value(known) {
                    Some(true) => load.ask(Some(bound), Some(bound)),
                    when => load.is_choosing |= when.is_none() || bound.is_iff,
                }
            }
        }
        load
    }

    fn bounds(&self, site: usize) -> &'a [Bound] {
        &self.tally.bounds[self.tally.bounds_at(site)]
    }

    fn marks(&self, sites: &[usize], value: Option<bool>) -> Vec<Slot> {
        let cells = sites.iter().filter(|&&it| self.tally.graph.is_cell(it));
        let marks = cells.map(|&cell| self.tally.marks[cell]);
        (marks.filter(|mark| mark.value(self.survey.known) == value)).collect()
    }

    /// Why the part at a cell holds so many marks, if `via` holds.
    fn why_many(&self, cell: usize, many: usize, via: Option<usize>) -> Vec<Slot> {
        let (survey, paths) = (self.survey, self.survey.paths_from(cell, via));
        let mut because = vec![survey.graph.sites[cell]];
        let mut is_named = vec![false; survey.values.len()];
        let is_marked = |site: &&usize| self.tally.mark(**site).value(survey.known) == Some(true);
        for &site in paths.sites(0).iter().filter(is_marked).take(many) {
            let is_new = |&site: &usize| !std::mem::replace(&mut is_named[site], true);
            because.extend(survey.slots(paths.path(site).take_while(is_new)));
            because.push(self.tally.marks[site]);
        }
        because
    }

    /// Why the part of some sites holds no more marks than they may.
    fn why_few(&self, sites: &[usize]) -> Vec<Slot> {
        [self.survey.walls(sites), self.marks(sites, Some(false))].concat()
    }

    /// Why a load clashes, if `via` holds, and by which argument.
    fn why_clash(&self, load: &Load, via: Option<usize>) -> (Vec<Slot>, (u8, usize)) {
        let ceiling = load.ceiling.expect("it clashes");
        let (mut because, argument) = match load.floor.filter(|_| load.held <= ceiling.most) {
            None => (self.why_many(ceiling.cell, ceiling.most + 1, via), EXCESS),
            Some(floor) => {
                let paths = self.survey.paths_from(ceiling.cell, via);
                let way = self.survey.slots(paths.path(floor.cell));
                (way.chain([floor.when]).collect(), UNLIKE)
            }
        };
        because.push(ceiling.when);
        (because, (argument, ceiling.cell))
    }

    /// A fragment holds too much, or as much as it may, or as much as it will.
    fn fragments(&self, found: &mut Vec<Finding>) {
        let (survey, known) = (self.survey, self.survey.known);
        for (fragment, load) in self.loads.iter().enumerate() {
            let sites = survey.fragments.sites(fragment);
            if load.clashes() {
                let (because, argument) = self.why_clash(load, None);
                return conclude(known, ABSURD, because, argument, found);
            }
            if let Some(full) = load
                .ceiling
                .filter(|it| load.open > 0 && it.most == load.held)
            {
                let mut because = self.marks(sites, Some(true));
                because.extend(survey.slots(sites.iter().copied()).chain([full.when]));
                let open = self.marks(sites, None);
                conclude(known, (&open, false), because, (OTHER, full.cell), found);
            }
            let is_short = load.open > 0 && load.least() == load.held + load.open;
            let is_closed = (is_short || load.is_choosing) && survey.exits(fragment).is_empty();
            if let Some(floor) = load.floor.filter(|_| is_short && is_closed) {
                let mut because = self.why_few(sites);
                because.extend([floor.when, survey.graph.sites[floor.cell]]);
                let open = self.marks(sites, None);
                conclude(known, (&open, true), because, (CLOSED, floor.cell), found);
            }
            if load.is_choosing {
                self.choose(sites, load, is_closed, found);
            }
        }
    }

    /// The bounds that a fragment is sure to meet, or else those that it has outgrown.
    fn choose(&self, sites: &[usize], load: &Load, is_closed: bool, found: &mut Vec<Finding>) {
        let (survey, known) = (self.survey, self.survey.known);
        let (mut met, mut outgrown) = (Vec::new(), Vec::new());
        for bound in sites.iter().flat_map(|&site| self.bounds(site)) {
            let when = bound.when.value(known);
            let is_within = bound.least <= load.held && load.held + load.open <= bound.most;
            if is_closed && is_within && bound.is_iff && when != Some(true) {
                met.push(bound.when);
            } else if when.is_none() && bound.most < load.held {
                outgrown.push(bound.when);
            }
        }
        if !met.is_empty() || !outgrown.is_empty() {
            let mut because = self.marks(sites, Some(true));
            because.extend(survey.slots(sites.iter().copied()));
            let cell = *sites.iter().min().expect("a fragment has a site");
            if met.is_empty() {
                conclude(known, (&outgrown, false), because, (OTHER, cell), found);
            } else {
                because.extend(self.why_few(sites));
                conclude(known, (&met, true), because, (CLOSED, cell), found);
            }
        }
    }

    /// An open site would make one part of too much. Those around a part of full size are one step.
    fn mergers(&self, found: &mut Vec<Finding>) {
        let (survey, known) = (self.survey, self.survey.known);
        let mut walls = Vec::new();
        for site in (0..survey.values.len()).filter(|&site| survey.values[site].is_none()) {
            let (mut load, mut beside) = (self.load(&[site]), [None; 4]);
            for (at, other) in survey.graph.neighbours(site).enumerate() {
                let fragment = survey.fragments.of(other);
                if let Some(new) = fragment.filter(|_| !beside.contains(&fragment)) {
                    load.add(&self.loads[new]);
                    beside[at] = fragment;
                }
            }
            if !load.clashes() {
                continue;
            }
            let is_full = |&it: &usize| self.loads[it].held == self.loads[it].most();
            match beside.into_iter().flatten().find(is_full) {
                Some(full) if self.tally.is_size && load.held > self.loads[full].held => {
                    walls.push((full, site));
                }
                _ => {
                    let (because, argument) = self.why_clash(&load, Some(site));
                    let slot = [survey.graph.sites[site]];
                    conclude(known, (&slot, false), because, argument, found);
                }
            }
        }
        walls.sort_unstable();
        for walls in walls.chunk_by(|one, other| one.0 == other.0) {
            let (fragment, walls) = (walls[0].0, walls.iter().map(|wall| wall.1));
            let full = self.loads[fragment].ceiling.expect("it is full");
            let inside = survey.fragments.sites(fragment).iter().copied();
            let joins = walls.clone().filter(|&site| !survey.graph.is_cell(site));
            let behind = joins.flat_map(|join| survey.graph.ends(join));
            let because = survey.slots(inside.chain(behind)).chain([full.when]);
            let (walls, argument): (Vec<_>, _) =
                (survey.slots(walls).collect(), (COMPLETE, full.cell));
            conclude(known, (&walls, false), because.collect(), argument, found);
        }
    }

    /// The slot that keeps a site out of a part that is within `goal`.
    fn bar(&self, site: usize, goal: &Bound) -> Option<Slot> {
        let bars = |it: &&Bound| match it.when.value(self.survey.known) {
            Some(true) => it.most < goal.least || goal.most < it.least,
            Some(false) => it.is_iff && it.least <= goal.least && goal.most <= it.most,
            None => false,
        };
        self.bounds(site).iter().find(bars).map(|bound| bound.when)
    }

    /// A fragment that holds too little has too little room, or needs one of its exits.
    fn growth(&self, found: &mut Vec<Finding>) {
        let (survey, known) = (self.survey, self.survey.known);
        let mut flood = Flood::new(survey.graph);
        for (fragment, load) in self.loads.iter().enumerate() {
            let Some(goal) = load.floor.filter(|it| it.least > load.held + load.open) else {
                continue;
            };
            let exits = survey.exits(fragment);
            let want = Want {
                fragment,
                exits: &exits,
                more: goal.least - load.held - load.open,
                counts: &|site| self.tally.mark(site).value(known) != Some(false),
                is_barred: &|site| self.bar(site, goal).is_some(),
            };
            flood.bottlenecks(survey, &want, &mut |flood, needed| {
                let room = [survey.fragments.sites(fragment), &flood.reached].concat();
                let mut because = self.why_few(&room);
                because.extend(flood.barred.iter().filter_map(|&it| self.bar(it, goal)));
                because.extend([goal.when, survey.graph.sites[goal.cell]]);
                let Some(site) = needed else {
                    return conclude(known, ABSURD, because, (CRAMPED, goal.cell), found);
                };
                let is_met =
                    |it: &&Bound| it.is_iff && it.least <= goal.least && goal.most <= it.most;
                let met = self.bounds(site).iter().filter(is_met).map(|it| it.when);
                let slots: Vec<_> = met.chain([survey.graph.sites[site]]).collect();
                let is_only = !flood.reached.iter().any(|&it| survey.graph.is_cell(it));
                let argument = if is_only { ONLY_EXIT } else { NEEDED_EXIT };
                conclude(known, (&slots, true), because, (argument, goal.cell), found);
            });
        }
    }

    /// A fragment lacks one cell, and a further cell lies beside both its exits.
    fn last_cells(&self, found: &mut Vec<Finding>) {
        let (survey, graph) = (self.survey, self.survey.graph);
        for (fragment, load) in self.loads.iter().enumerate() {
            let (Some(floor), Some(ceiling)) = (load.floor, load.ceiling) else {
                continue;
            };
            if !self.tally.is_size || (floor.least, ceiling.most) != (load.held + 1, load.held + 1)
            {
                continue;
            }
            let [one, other] = survey.exits(fragment)[..] else {
                continue;
            };
            let is_corner = |&site: &usize| {
                survey.values[site].is_none() && graph.neighbours(other).any(|it| it == site)
            };
            if let Some(corner) = graph
                .neighbours(one)
                .find(is_corner)
                .filter(|_| graph.is_cell(other))
            {
                let sites = survey.fragments.sites(fragment);
                let mut because = survey.walls(sites);
                because.extend(
                    survey
                        .slots(sites.iter().copied())
                        .chain([floor.when, ceiling.when]),
                );
                let (slot, argument) = ([graph.sites[corner]], (LAST_CELL, floor.cell));
                conclude(survey.known, (&slot, false), because, argument, found);
            }
        }
    }

    /// A bound asks for more than there is among all the sites that its cell can reach.
    fn rooms(&self, found: &mut Vec<Finding>) {
        let (survey, known) = (self.survey, self.survey.known);
        let is_undecided = |bound: &&Bound| {
            matches!(
                (survey.values[bound.cell], bound.when.value(known)),
                (None, Some(true)) | (Some(true), None)
            )
        };
        let undecided = || self.tally.bounds.iter().filter(is_undecided);
        if undecided().all(|bound| bound.least == 0) {
            return;
        }
        let may_hold = |site| survey.values[site] != Some(false);
        let rooms = Components::new(survey.graph, &mut undecided().map(|it| it.cell), may_hold);
        for sites in (0..rooms.len()).map(|room| rooms.sites(room)) {
            let counts = |site: &&usize| self.tally.mark(**site).value(known) != Some(false);
            let most = sites.iter().filter(counts).count();
            let bounds = sites.iter().flat_map(|&site| self.bounds(site));
            let (mut slots, mut because) = (Vec::new(), Vec::new());
            for bound in bounds.filter(|it| it.least > most).filter(is_undecided) {
                // One of the two is open, and the other holds.
                let pair = [bound.when, survey.graph.sites[bound.cell]];
                slots.extend(pair.iter().filter(|slot| slot.value(known).is_none()));
                because.extend(pair);
            }
            if !slots.is_empty() {
                because.extend(self.why_few(sites));
                conclude(known, (&slots, false), because, (CRAMPED, sites[0]), found);
            }
        }
    }
}

/// `r1c1 and r1c3`: the marked cells that are too many for one part, in a finding of [`EXCESS`].
pub(super) fn marks_joined(tally: &Tally, known: Known, finding: &Finding) -> Option<String> {
    let (graph, cell) = (&tally.graph, finding.argument.1);
    let survey = Survey::new(graph, known, &[]);
    let forced = finding.forced.first().map(|it| Slot::Input(it.0 as u32));
    let paths = survey.paths_from(cell, graph.sites.iter().position(|&it| Some(it) == forced));
    let is_marked = |site: &&usize| tally.mark(**site).value(known) == Some(true);
    let mut cells: Vec<_> = paths
        .sites(paths.of(cell)?)
        .iter()
        .filter(is_marked)
        .collect();
    cells.sort_unstable_by_key(|&&cell| graph.places[cell]);
    let names: Vec<_> = cells.iter().map(|&&cell| graph.cell_name(cell)).collect();
    let (last, others) = names
        .split_last()
        .filter(|_| (2..=4).contains(&names.len()))?;
    Some(format!("{} and {last}", others.join(", ")))
}
