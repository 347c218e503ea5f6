//! What is known of a division: its fragments, which are the components of the sites that are known
//! to hold, and the room that each has to grow.

use super::graph::{Graph, Slot};
use crate::logic::primitive::{Finding, Known};

const NONE: u32 = u32::MAX;

/// Searches that only prune may visit each site about so many times in one propagation.
const VISITS: usize = 48;

/// Components of some sites, each with a tree of shortest paths from its first site.
pub(super) struct Components {
    labels: Vec<u32>,
    parents: Vec<u32>,
    /// The sites of all components, end to end, and where each ends.
    sites: Vec<usize>,
    ends: Vec<usize>,
}

impl Components {
    /// Those that hold one of the `roots`, in that order.
    pub(super) fn new(
        graph: &Graph,
        roots: &mut dyn Iterator<Item = usize>,
        is_in: impl Fn(usize) -> bool,
    ) -> Self {
        let mut labels = vec![NONE; graph.sites.len()];
        let mut parents = labels.clone();
        let (mut sites, mut ends) = (Vec::with_capacity(labels.len()), Vec::new());
        for root in roots {
            if labels[root] != NONE || !is_in(root) {
                continue;
            }
            let (label, mut next) = (ends.len() as u32, sites.len());
            labels[root] = label;
            sites.push(root);
            while let Some(&site) = sites.get(next) {
                next += 1;
                for other in graph.neighbours(site) {
                    if labels[other] == NONE && is_in(other) {
                        (labels[other], parents[other]) = (label, site as u32);
                        sites.push(other);
                    }
                }
            }
            ends.push(sites.len());
        }
        Self {
            labels,
            parents,
            sites,
            ends,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn of(&self, site: usize) -> Option<usize> {
        (self.labels[site] != NONE).then_some(self.labels[site] as usize)
    }

    /// The nearest to the first come first.
    pub(super) fn sites(&self, component: usize) -> &[usize] {
        let start = component.checked_sub(1).map_or(0, |it| self.ends[it]);
        &self.sites[start..self.ends[component]]
    }

    /// From a site to the first of its component.
    pub(super) fn path(&self, site: usize) -> impl Iterator<Item = usize> + use<'_> {
        let parent = |&site: &usize| Some(self.parents[site]).filter(|&it| it != NONE);
        std::iter::successors(Some(site), move |site| Some(parent(site)? as usize))
    }
}

pub(super) struct Survey<'a> {
    pub(super) graph: &'a Graph,
    pub(super) known: Known<'a>,
    /// The value of each site.
    pub(super) values: Vec<Option<bool>>,
    pub(super) fragments: Components,
}

impl<'a> Survey<'a> {
    /// The fragments of the sites `first` come first, and have those as their roots.
    pub(super) fn new(graph: &'a Graph, known: Known<'a>, first: &[usize]) -> Self {
        let values: Vec<_> = graph.sites.iter().map(|site| site.value(known)).collect();
        let mut roots = first.iter().copied().chain(0..values.len());
        Self {
            fragments: Components::new(graph, &mut roots, |site| values[site] == Some(true)),
            graph,
            known,
            values,
        }
    }

    /// The paths from a site through sites that hold, and through `via` as if it did.
    pub(super) fn paths_from(&self, site: usize, via: Option<usize>) -> Components {
        let is_in = |site| self.values[site] == Some(true) || Some(site) == via;
        Components::new(self.graph, &mut [site].into_iter(), is_in)
    }

    pub(super) fn slots(
        &self,
        sites: impl IntoIterator<Item = usize>,
    ) -> impl Iterator<Item = Slot> {
        sites.into_iter().map(|site| self.graph.sites[site])
    }

    /// The open sites beside a fragment.
    pub(super) fn exits(&self, fragment: usize) -> Vec<usize> {
        let mut exits = Vec::new();
        for &site in self.fragments.sites(fragment) {
            let beside = self.graph.neighbours(site);
            exits.extend(beside.filter(|&other| self.values[other].is_none()));
        }
        exits.sort_unstable();
        exits.dedup();
        exits
    }

    /// The sites beside these that are known not to hold.
    pub(super) fn walls(&self, sites: &[usize]) -> Vec<Slot> {
        let beside = sites.iter().flat_map(|&site| self.graph.neighbours(site));
        self.slots(beside.filter(|&site| self.values[site] == Some(false)))
            .collect()
    }
}

/// Adds that some slots have a value, unless that is known. If one has the other value, it adds a
/// conflict. Open slots in `because` are the ones that were supposed, and are left out.
pub(super) fn conclude(
    known: Known,
    (slots, value): (&[Slot], bool),
    mut because: Vec<Slot>,
    argument: (u8, usize),
    found: &mut Vec<Finding>,
) {
    let positions = |slots: &[Slot], is_known: bool| {
        let mut all = Vec::with_capacity(slots.len());
        for &slot in slots {
            match slot {
                Slot::Input(at) if known[at as usize].is_some() == is_known => {
                    all.push(at as usize)
                }
                _ => {}
            }
        }
        all.sort_unstable();
        all.dedup();
        all
    };
    let mut forced = positions(slots, false);
    match slots.iter().find(|slot| slot.value(known) == Some(!value)) {
        Some(&against) => {
            because.push(against);
            forced.clear();
        }
        None if forced.is_empty() => return,
        None => {}
    }
    found.push(Finding {
        forced: forced.into_iter().map(|at| (at, value)).collect(),
        because: Some(positions(&because, true)),
        argument,
    });
}

/// The conclusion that is a conflict.
pub(super) const ABSURD: (&[Slot], bool) = (&[Slot::Fixed(false)], true);

/// A fragment that must grow.
pub(super) struct Want<'a> {
    pub(super) fragment: usize,
    pub(super) exits: &'a [usize],
    /// How many more sites that count it needs.
    pub(super) more: usize,
    pub(super) counts: &'a dyn Fn(usize) -> bool,
    /// Whether it cannot take a site, though that may hold.
    pub(super) is_barred: &'a dyn Fn(usize) -> bool,
}

/// Flood fills that stop once they have found enough.
pub(super) struct Flood {
    /// The number of the last flood that reached each site.
    stamps: Vec<u32>,
    stamp: u32,
    /// What the last flood reached outside its fragment, and where it was barred.
    pub(super) reached: Vec<usize>,
    pub(super) barred: Vec<usize>,
    visits_left: usize,
}

impl Flood {
    pub(super) fn new(graph: &Graph) -> Self {
        Self {
            stamps: vec![0; graph.sites.len()],
            stamp: 0,
            reached: Vec::new(),
            barred: Vec::new(),
            visits_left: VISITS * graph.sites.len(),
        }
    }

    pub(super) fn is_spent(&self) -> bool {
        self.visits_left == 0
    }

    pub(super) fn spend(&mut self, visits: usize) {
        self.visits_left = self.visits_left.saturating_sub(visits);
    }

    /// Whether a fragment has room to grow, even `without` a site. One exit is exhausted before the
    /// next is tried, so that few are used.
    fn has_room(&mut self, survey: &Survey, want: &Want, without: Option<usize>) -> bool {
        self.stamp += 1;
        self.reached.clear();
        self.barred.clear();
        let (mut gained, mut next, mut exits) = (0, 0, want.exits.iter());
        while gained < want.more {
            let from = self.reached.get(next).copied();
            let mut enter = |site: usize| {
                if std::mem::replace(&mut self.stamps[site], self.stamp) == self.stamp
                    || survey.values[site] == Some(false)
                    || survey.fragments.of(site) == Some(want.fragment)
                    || Some(site) == without
                {
                } else if (want.is_barred)(site) {
                    self.barred.push(site);
                } else {
                    self.reached.push(site);
                    gained += usize::from((want.counts)(site));
                }
            };
            if let Some(from) = from {
                survey.graph.neighbours(from).for_each(enter);
                next += 1;
            } else if let Some(&exit) = exits.next() {
                enter(exit);
            } else {
                break;
            }
        }
        self.spend(self.reached.len());
        gained >= want.more
    }

    /// Calls `report` with `None` if a fragment lacks room, and otherwise with each site beside it
    /// that it cannot do without. Behind a join that includes the cell. The flood is then the room
    /// that there is. A fragment without exits is always looked at.
    pub(super) fn bottlenecks(
        &mut self,
        survey: &Survey,
        want: &Want,
        report: &mut dyn FnMut(&Self, Option<usize>),
    ) {
        if self.is_spent() && !want.exits.is_empty() {
        } else if !self.has_room(survey, want, None) {
            report(self, None);
        } else {
            let graph = survey.graph;
            let is_used = |site: &usize| self.stamps[*site] == self.stamp;
            let mut used: Vec<_> = want.exits.iter().copied().filter(is_used).collect();
            for at in 0..used.len() {
                let join = used[at];
                // A cell behind one exit alone is needed only if that exit is.
                let is_shared = |cell: &usize| {
                    let joins = graph.neighbours(*cell);
                    survey.fragments.of(*cell) != Some(want.fragment)
                        && joins.filter(|it| want.exits.contains(it)).count() > 1
                };
                if !graph.is_cell(join) {
                    used.extend(graph.neighbours(join).filter(is_shared));
                }
            }
            for site in used {
                if !self.is_spent() && !self.has_room(survey, want, Some(site)) {
                    report(self, Some(site));
                }
            }
        }
    }
}
