//! Sums that follow from others, which players know as the rule of 45. A row that holds every digit
//! has a known total, so the sums within it leave a known amount for its other cells, and the sums
//! that cover it leave one for the cells that stick out.

use rustc_hash::FxHashSet;

use super::expander::{Expander, Fallible};
use crate::logic::syntax::Comparison;
use crate::logic::theory::Distinct;
use crate::logic::value::{Phrase, Value};
use crate::text::listed;

/// For one group, for two together, and so on: the most cells that a sum which follows may have.
/// A player would not look for larger ones.
const MOST_CELLS: [usize; 4] = [4, 2, 2, 1];

/// Some cells whose values are required to add up to a total.
pub(super) struct Total {
    pub(super) cells: Vec<usize>,
    pub(super) total: i64,
    pub(super) statement: usize,
}

impl Expander<'_> {
    /// Groups that follow each other are also taken together, where they make a rectangle.
    pub(super) fn imply_totals(&mut self, groups: &[&Distinct], sums: &[Total]) -> Fallible<()> {
        let full = Vec::from_iter(groups.iter().filter(|it| it.total.is_some()));
        let Some(&Total { statement, .. }) = sums.first().filter(|_| !full.is_empty()) else {
            return Ok(());
        };
        self.statement = statement;
        let (at, (rows, cols)) = (self.program.statements[statement].span, self.size());
        // Only sums that share no cell can be added up, so the first one to claim a cell has it.
        let mut sum_of = vec![None; (rows * cols) as usize];
        let mut known = FxHashSet::default();
        for (index, sum) in sums.iter().enumerate() {
            known.insert((sum.cells.clone(), sum.total));
            let is_simple = sum.cells.windows(2).all(|it| it[0] < it[1]);
            if is_simple && sum.cells.iter().all(|&cell| sum_of[cell].is_none()) {
                sum.cells.iter().for_each(|&it| sum_of[it] = Some(index));
            }
        }
        for (count, most) in (1..).zip(MOST_CELLS) {
            for together in full.windows(count) {
                let mut region = Vec::from_iter(together.iter().flat_map(|it| &it.cells).copied());
                self.charge(4 * region.len(), at)?;
                region.sort_unstable();
                let is_simple = region.windows(2).all(|it| it[0] < it[1]);
                let Some(name) = self.region_name(&region, count).filter(|_| is_simple) else {
                    continue;
                };
                let whole = together.iter().filter_map(|it| it.total).sum();
                for (cells, total, which) in remainders(&region, whole, sums, &sum_of) {
                    if cells.len() <= most && known.insert((cells.clone(), total)) {
                        let names = listed(cells.iter().map(|&it| self.cell_name(it)));
                        let sentence = format!(
                            "{name} up to {whole}, and the sums {which} leave {total} for {names}"
                        );
                        self.imply_total(&cells, total, sentence)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn imply_total(&mut self, cells: &[usize], total: i64, sentence: String) -> Fallible<()> {
        let at = self.program.statements[self.statement].span;
        let choices = Vec::from_iter(cells.iter().map(|&cell| self.cell_choice(cell)));
        self.begin_instance(at);
        if self.require_total(&choices, Comparison::Equal, total, at)? {
            let instance = self.current_instance();
            let theory = &mut self.theory;
            let word = Value::Word(self.program.symbols.len() + theory.more_words.len());
            theory.more_words.push(sentence);
            theory.aspects.insert(instance, Phrase::of("{}", word));
            theory.instances[instance].is_implied = true;
        }
        Ok(())
    }

    fn cell_name(&self, cell: usize) -> String {
        let mut name = String::new();
        self.theory.write_value(&mut name, self.cell_at(cell));
        name
    }

    /// `row 3 adds`, `columns 1 to 3 add`, for some cells in reading order. `None` if they come
    /// from several groups and make no rectangle.
    fn region_name(&self, region: &[usize], groups: usize) -> Option<String> {
        let (rows, cols) = (self.size().0 as usize, self.size().1 as usize);
        let (first, last) = (*region.first()?, *region.last()?);
        let (down, across) = (first / cols..last / cols + 1, first % cols..last % cols + 1);
        let is_rectangle = region.len() == down.len() * across.len()
            && region.iter().all(|cell| across.contains(&(cell % cols)));
        let lines = |noun: &str, range: std::ops::Range<usize>| match range.len() {
            1 => format!("{noun} {} adds", range.end),
            2 => format!("{noun}s {} and {} add", range.start + 1, range.end),
            _ => format!("{noun}s {} to {} add", range.start + 1, range.end),
        };
        let ends = || format!("from {} to {}", self.cell_name(first), self.cell_name(last));
        Some(match (is_rectangle, groups) {
            (true, _) if across.len() == cols => lines("row", down),
            (true, _) if down.len() == rows => lines("column", across),
            (true, 1) => format!("the box {} adds", ends()),
            (true, _) => format!("the boxes {} add", ends()),
            (false, 1) => format!("the group {} adds", ends()),
            (false, _) => return None,
        })
    }
}

/// The cells of a region that no sum within it has, and the cells outside it of the sums that cover
/// it: each with their total, and the words for those sums.
fn remainders(
    region: &[usize],
    whole: i64,
    sums: &[Total],
    sum_of: &[Option<usize>],
) -> Vec<(Vec<usize>, i64, &'static str)> {
    let is_inside = |cell: &usize| region.binary_search(cell).is_ok();
    let mut met = Vec::from_iter(region.iter().map(|&cell| sum_of[cell]));
    met.sort_unstable();
    met.dedup();
    let (mut inner, mut outer) = (region.to_vec(), Vec::new());
    let (mut left, mut over) = (whole, -whole);
    for sum in met.iter().flatten().map(|&index| &sums[index]) {
        over = over.saturating_add(sum.total);
        outer.extend(sum.cells.iter().filter(|cell| !is_inside(cell)));
        if sum.cells.iter().all(is_inside) {
            left = left.saturating_sub(sum.total);
            inner.retain(|cell| sum.cells.binary_search(cell).is_err());
        }
    }
    outer.sort_unstable();
    let mut found = Vec::new();
    if (1..region.len()).contains(&inner.len()) {
        found.push((inner, left, "within"));
    }
    if !outer.is_empty() && !met.contains(&None) {
        found.push((outer, over, "that reach beyond"));
    }
    found
}
