//! Steps in English. Each technique lists the cells that it rests on in a fixed order, which its
//! module gives, and the sentences here rely on that order.

use super::deduction::{Deduction, Technique, link};
use crate::hitori::board::Board;
use crate::puzzle::{Cell, Line, Link, Mark, State, Step, list_cells};
use crate::text::counted;

/// A longer wall is described by its length.
const LONGEST_LISTED_WALL: usize = 5;

pub(super) struct Wording<'a>(pub(super) &'a Board);

impl Wording<'_> {
    pub(super) fn step(&self, mut deduction: Deduction) -> Step {
        self.describe_chain(&mut deduction.chain);
        Step {
            technique: deduction.technique.name(),
            text: self.sentence(&deduction),
            cells: deduction.cells,
            because: deduction.because,
            rules: Vec::new(),
            chain: deduction.chain,
        }
    }

    pub(super) fn describe_chain(&self, chain: &mut [Link]) {
        let mut first_cases: Vec<Mark> = Vec::new();
        for link in chain {
            let (cells, because) = (link.cells.as_slice(), link.because.as_slice());
            link.text = match link.kind {
                Link::SUPPOSE => {
                    let Mark { cell, state, .. } = cells[0];
                    let second = first_cases.get(link.depth) == Some(&cells[0].opposite());
                    first_cases.truncate(link.depth);
                    first_cases.push(cells[0]);
                    let instead = if second { " instead" } else { "" };
                    format!("Suppose{instead} that {cell} is {state}.")
                }
                link::NEIGHBOURS => neighbours(because[0], cells),
                link::DUPLICATES => self.duplicates(because[0], cells),
                link::CUT => cut(cells[0].cell, because),
                _ => format!("But then {}.", self.broken_rule(link)),
            };
        }
    }

    pub(super) fn conflict(&self, cells: &[Cell], is_minimal: bool) -> String {
        let fewer = match is_minimal {
            true => "With any one of them blank, the rest could.",
            false => "Fewer may be enough: the search for them was cut short.",
        };
        format!(
            "The numbers at {} cannot be shaded within the rules, whatever the other cells hold. \
             {fewer}",
            list_cells(cells)
        )
    }

    fn sentence(&self, step: &Deduction) -> String {
        let (cells, because) = (step.cells.as_slice(), step.because.as_slice());
        let cell = cells[0].cell;
        match step.technique {
            Technique::Neighbours => neighbours(because[0], cells),
            Technique::Duplicates => self.duplicates(because[0], cells),
            Technique::Corridor if self.0.size().area() == 1 => {
                format!("A board keeps at least one white cell, so {cell} is white.")
            }
            Technique::Corridor => format!(
                "The board is one cell wide, and shading any cell but an end would cut it in two, so {}.",
                conclusion(cells)
            ),
            Technique::Sandwich => format!(
                "One of the {} at {} must be shaded, so {cell}, between them, is white.",
                self.numbers(because[0]),
                list_cells(because)
            ),
            Technique::Triple => format!(
                "Three {} stand side by side in {}. Shading the middle one would leave both ends white, so {}.",
                self.numbers(because[0]),
                line_through(because[0], because[1]),
                conclusion(cells)
            ),
            Technique::Pair => format!(
                "The {} at {} touch, so one of them is white, and {}, also in {}, {} shaded.",
                self.numbers(because[0]),
                list_cells(because),
                self.numbers_at(cells),
                line_through(because[0], because[1]),
                verb(cells)
            ),
            Technique::Corner => self.corner(cells[0], because),
            Technique::WalledIn => format!(
                "The white cell {} has only one way out, so {cell} is white.",
                because[0]
            ),
            Technique::OffsetPair => self.offset_pair(cells, because),
            Technique::LastExit => format!(
                "The white region that includes {} has only one way out, so {cell} is white.",
                because[0]
            ),
            Technique::Cut => cut(cell, because),
            Technique::Supposition | Technique::LongSupposition | Technique::Cases => {
                self.argument(step)
            }
        }
    }

    /// A cell's number, in the symbols that the puzzle was given in.
    fn number(&self, cell: Cell) -> String {
        let number = self
            .0
            .number(cell)
            .expect("a cell that repeats has a number");
        self.0.alphabet().spell(number).to_string()
    }

    /// `4s`, and `a's`, since `as` would be a word.
    fn numbers(&self, cell: Cell) -> String {
        let number = self.number(cell);
        let is_digits = number.bytes().all(|byte| byte.is_ascii_digit());
        number + if is_digits { "s" } else { "'s" }
    }

    /// `the 4 at r1c2`, `the 4s at r1c2 and r3c5`.
    fn numbers_at(&self, marks: &[Mark]) -> String {
        let number = match marks {
            [only] => self.number(only.cell),
            _ => self.numbers(marks[0].cell),
        };
        format!("the {number} at {}", list_marks(marks))
    }

    fn duplicates(&self, white: Cell, twins: &[Mark]) -> String {
        let in_row = twins.iter().filter(|twin| twin.cell.row == white.row);
        let lines = match in_row.count() {
            0 => "the same column",
            count if count == twins.len() => "the same row",
            _ => "its row and its column",
        };
        format!(
            "The {} at {white} is white, so {}, in {lines}, {} shaded.",
            self.number(white),
            self.numbers_at(twins),
            verb(twins)
        )
    }

    fn corner(&self, Mark { cell, state, .. }: Mark, equal: &[Cell]) -> String {
        let (number, numbers) = (self.number(equal[0]), self.numbers(equal[0]));
        match state {
            State::Shaded => format!(
                "If the {number} at {cell} were white, the {numbers} at {} would both be shaded and shut in the corner, so {cell} is shaded.",
                list_cells(&equal[1..])
            ),
            _ => format!(
                "One of the {numbers} at {} must be shaded. If {cell} were shaded, that would have to be {}, and the two would shut in the corner, so {cell} is white.",
                list_cells(equal),
                equal[1]
            ),
        }
    }

    fn offset_pair(&self, cells: &[Mark], because: &[Cell]) -> String {
        let [near, far, other_near, other_far] = [0, 1, 2, 3].map(|at| because[at]);
        format!(
            "The {} at {far} and the {} at {other_far} touch, so one is white and its twin, {near} or {other_near}, is shaded. Either way, {}.",
            self.number(far),
            self.number(other_far),
            conclusion(cells)
        )
    }

    fn argument(&self, step: &Deduction) -> String {
        let Mark { cell, state, .. } = step.cells[0];
        let cases = step.chain.iter().filter(|link| link.is_contradiction());
        let outcome = match (cases.count(), step.chain.as_slice()) {
            (1, [_, steps @ .., last]) => {
                let later = counted(steps.len(), "step", "steps");
                format!("After {later}, {}", self.broken_rule(last))
            }
            (0, _) => format!(
                "Every way to shade the {} cells that this rests on then breaks a rule, in more cases than are worth listing",
                step.because.len()
            ),
            (cases, _) => format!("That leads to {cases} cases, and each breaks a rule"),
        };
        let wrong = state.opposite();
        format!("Suppose that {cell} is {wrong}. {outcome}. So {cell} is {state}.")
    }

    fn broken_rule(&self, link: &Link) -> String {
        let cells = link.because.as_slice();
        let pair = || list_cells(&[cells[0].min(cells[1]), cells[0].max(cells[1])]);
        match link.kind {
            link::REPEATED => format!(
                "{} has two white {}, at {}",
                line_through(cells[0], cells[1]),
                self.numbers(cells[0]),
                pair()
            ),
            link::TOUCHING => format!("the shaded cells {} touch", pair()),
            _ if cells.len() == 1 => format!("{} cuts the board in two", cells[0]),
            _ => format!(
                "{} cuts the white cells in two, together with {}",
                cells[0],
                wall(&cells[1..])
            ),
        }
    }
}

fn neighbours(shaded: Cell, sides: &[Mark]) -> String {
    let plural = if sides.len() == 1 { "" } else { "s" };
    format!(
        "Since {shaded} is shaded, its neighbour{plural} {}.",
        conclusion(sides)
    )
}

fn cut(gap: Cell, shaded: &[Cell]) -> String {
    format!(
        "Together with {}, shading {gap} would cut the white cells in two, so it is white.",
        wall(shaded)
    )
}

fn wall(cells: &[Cell]) -> String {
    match cells {
        [only] => format!("the shaded cell {only}"),
        [first, .., last] if cells.len() > LONGEST_LISTED_WALL => format!(
            "a wall of {} shaded cells that takes in {first} and {last}",
            cells.len()
        ),
        _ => format!("the shaded cells {}", list_cells(cells)),
    }
}

/// `r1c2 is white and r1c1 and r1c3 are shaded`.
fn conclusion(marks: &[Mark]) -> String {
    let clauses = [State::White, State::Shaded]
        .into_iter()
        .filter_map(|state| {
            let some: Vec<_> = marks.iter().copied().filter(|m| m.state == state).collect();
            (!some.is_empty()).then(|| format!("{} {} {state}", list_marks(&some), verb(&some)))
        });
    clauses.collect::<Vec<_>>().join(", and ")
}

fn list_marks(marks: &[Mark]) -> String {
    list_cells(&marks.iter().map(|mark| mark.cell).collect::<Vec<_>>())
}

fn verb(marks: &[Mark]) -> &'static str {
    if marks.len() == 1 { "is" } else { "are" }
}

fn line_through(one: Cell, other: Cell) -> Line {
    if one.row == other.row {
        Line::Row(one.row)
    } else {
        Line::Column(one.col)
    }
}
