//! VSIDS (Moskewicz and others, 2001): variables in the order of their part in recent conflicts.

/// Each conflict counts this many times as much as the one before.
const GROWTH: f64 = 1.0 / 0.95;

/// The activity of each variable, and a heap that has at least the unassigned ones.
#[derive(Default)]
pub(super) struct Order {
    /// Later variables have none.
    activities: Vec<f64>,
    /// What a conflict adds, less 1.
    extra: f64,
    heap: Vec<u32>,
    /// Where each variable is in the heap. Empty until the heap is needed.
    places: Vec<u32>,
}

const ABSENT: u32 = u32::MAX;

impl Order {
    /// The heap will be built again.
    pub(super) fn forget_trail(&mut self) {
        self.places.clear();
    }

    pub(super) fn decay(&mut self) {
        self.extra = (self.extra + 1.0) * GROWTH - 1.0;
        if self.extra > 1e100 {
            (self.activities.iter_mut()).for_each(|it| *it /= self.extra);
            self.extra = 0.0;
        }
    }

    pub(super) fn bump(&mut self, var: usize) {
        if self.activities.len() <= var {
            self.activities.resize(var + 1, 0.0);
        }
        self.activities[var] += self.extra + 1.0;
        if let Some(&place) = self.places.get(var).filter(|&&it| it != ABSENT) {
            self.rise(var as u32, place as usize);
        }
    }

    pub(super) fn insert(&mut self, var: usize) {
        if self.places.get(var) == Some(&ABSENT) {
            self.heap.push(var as u32);
            self.rise(var as u32, self.heap.len() - 1);
        }
    }

    /// One of the variables must be open.
    pub(super) fn most_active(&mut self, vars: usize, is_open: impl Fn(usize) -> bool) -> usize {
        if self.places.is_empty() {
            self.activities.resize(vars, 0.0);
            self.places.resize(vars, ABSENT);
            self.heap.clear();
            (0..vars)
                .filter(|&var| is_open(var))
                .for_each(|var| self.insert(var));
        }
        while !is_open(self.heap[0] as usize) {
            self.places[self.heap.swap_remove(0) as usize] = ABSENT;
            self.sink(self.heap[0]);
        }
        self.heap[0] as usize
    }

    fn is_before(&self, one: u32, other: u32) -> bool {
        self.activities[one as usize] > self.activities[other as usize]
    }

    fn put(&mut self, var: u32, place: usize) {
        self.heap[place] = var;
        self.places[var as usize] = place as u32;
    }

    fn rise(&mut self, var: u32, mut place: usize) {
        while place > 0 && self.is_before(var, self.heap[(place - 1) / 2]) {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(var, place);
    }

    /// From the top.
    fn sink(&mut self, var: u32) {
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let is_right =
                (self.heap.get(2 * place + 2)).is_some_and(|&it| self.is_before(it, left));
            let child = 2 * place + 1 + usize::from(is_right);
            if !self.is_before(self.heap[child], var) {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(var, place);
    }
}
