//! The built-in names, and what each takes.

/// The names of each [`Side`](crate::logic::lattice::Side) as a direction. The first is built in,
/// and clues may use any.
pub(crate) const DIRECTIONS: [[&str; 5]; 4] = [
    ["up", "n", "u", "north", "^"],
    ["right", "e", "r", "east", ">"],
    ["down", "s", "d", "south", "v"],
    ["left", "w", "l", "west", "<"],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Builtin {
    Abs,
    Min,
    Max,
    Count,
    Sum,
    Product,
    Records,
    Runs,
    Pieces,
    Shape,
    Size,
    Item,
    /// `A if F else B`.
    If,
    First,
    Last,
    Reverse,
    In,
    Distinct,
    Connected,
    Touching,
    Loop,
    Rectangle,
    Inside,
    None,
    Cells,
    Corners,
    Edges,
    Dirs,
    Lines,
    Boxes,
    Diagonals,
    Row,
    Col,
    Squares,
    Stretches,
    Ray,
    Neighbours,
    Around,
    Sides,
    Ends,
    Cell,
    Step,
    RowOf,
    ColOf,
    Opposite,
    Turn,
    /// The value of a number of the header that the puzzle lacks, which is an error.
    Unstated,
}

const ANY: usize = usize::MAX;

/// Each with the fewest and the most arguments that it takes, and an example for messages.
const TABLE: [(Builtin, usize, usize, &str); 45] = [
    (Builtin::Abs, 1, 1, "abs(a - b)"),
    (Builtin::Min, 1, ANY, "min(a, b)"),
    (Builtin::Max, 1, ANY, "max(a, b)"),
    (Builtin::Count, 1, ANY, "count(wall(p) for p in row(r))"),
    (Builtin::Sum, 1, ANY, "sum(digit(p) for p in row(r))"),
    (
        Builtin::Product,
        1,
        ANY,
        "product(digit(q) for q in cage(p))",
    ),
    (
        Builtin::Records,
        1,
        ANY,
        "records(height(p) for p in row(r))",
    ),
    (Builtin::Runs, 1, ANY, "runs(ink(p) for p in row(r))"),
    (Builtin::Pieces, 1, 1, "pieces(wall(q) for q in around(p))"),
    (Builtin::Shape, 2, 2, "shape(wall(p) for p in region, 4)"),
    (Builtin::Item, 2, 2, "item(clue(p), 2)"),
    (Builtin::Size, 1, 2, "size(cage(p))"),
    (Builtin::First, 1, 1, "first(row(r))"),
    (Builtin::Last, 1, 1, "last(row(r))"),
    (Builtin::Reverse, 1, 1, "reverse(row(r))"),
    (
        Builtin::Distinct,
        1,
        ANY,
        "distinct(digit(p) for p in row(r))",
    ),
    (
        Builtin::Connected,
        1,
        1,
        "connected(wall(p) for p in cells)",
    ),
    (Builtin::Touching, 1, 1, "touching(wall(p) for p in cells)"),
    (Builtin::Loop, 1, 1, "loop(line)"),
    (Builtin::Rectangle, 1, 2, "rectangle(room, p)"),
    (Builtin::Inside, 1, 1, "inside(step(p, up))"),
    (Builtin::None, 0, 0, "none"),
    (Builtin::Cells, 0, 0, "cells"),
    (Builtin::Corners, 0, 1, "corners"),
    (Builtin::Edges, 0, 0, "edges"),
    (Builtin::Dirs, 0, 0, "dirs"),
    (Builtin::Lines, 0, 0, "lines"),
    (Builtin::Boxes, 0, 2, "boxes(2, 3)"),
    (Builtin::Diagonals, 0, 0, "diagonals"),
    (Builtin::Row, 1, 1, "row(r)"),
    (Builtin::Col, 1, 1, "col(c)"),
    (Builtin::Col, 1, 1, "column(c)"),
    (Builtin::Squares, 1, 2, "squares(2)"),
    (
        Builtin::Stretches,
        1,
        1,
        "stretches(p for p in cells if !given(p))",
    ),
    (Builtin::Ray, 2, 3, "ray(p, right)"),
    (Builtin::Neighbours, 1, 1, "neighbours(p)"),
    (Builtin::Around, 1, 1, "around(p)"),
    (Builtin::Sides, 1, 1, "sides(p)"),
    (Builtin::Ends, 1, 1, "ends(e)"),
    (Builtin::Cell, 2, 2, "cell(r, c)"),
    (Builtin::Step, 2, 3, "step(p, up)"),
    (Builtin::RowOf, 1, 1, "row_of(p)"),
    (Builtin::ColOf, 1, 1, "col_of(p)"),
    (Builtin::Opposite, 1, 1, "opposite(d)"),
    (Builtin::Turn, 1, 1, "turn(d)"),
];

fn name_in(example: &'static str) -> &'static str {
    example.split_once('(').map_or(example, |(name, _)| name)
}

impl Builtin {
    pub(super) fn names() -> impl Iterator<Item = &'static str> {
        TABLE.iter().map(|it| name_in(it.3))
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        let name = if name == "neighbors" {
            "neighbours"
        } else {
            name
        };
        let is_it = |example: &str| {
            let rest = example.strip_prefix(name);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('('))
        };
        Some(TABLE.iter().find(|it| is_it(it.3))?.0)
    }

    /// An example of its use, if it cannot take so many arguments.
    pub(super) fn misuse(self, arguments: usize) -> Option<&'static str> {
        let &(_, least, most, example) = TABLE.iter().find(|it| it.0 == self)?;
        (!(least..=most).contains(&arguments)).then_some(example)
    }

    pub(super) fn gives_truth(self) -> bool {
        use Builtin::{Connected, Distinct, In, Inside, Loop, Rectangle, Touching};
        matches!(
            self,
            In | Distinct | Connected | Touching | Loop | Rectangle | Inside
        )
    }

    /// Whether it takes a list of formulas or values, for which the bare name of a layer may stand.
    pub(super) fn aggregates(self) -> bool {
        use Builtin::{
            Connected, Count, Distinct, Loop, Max, Min, Product, Records, Runs, Sum, Touching,
        };
        matches!(
            self,
            Min | Max
                | Count
                | Sum
                | Product
                | Records
                | Runs
                | Distinct
                | Connected
                | Touching
                | Loop
        )
    }

    /// Whether only a puzzle's rules know it.
    pub(super) fn needs_puzzle(self) -> bool {
        self == Self::Loop || !(self.aggregates() || self == Self::Abs)
    }
}
