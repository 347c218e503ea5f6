//! What a puzzle's rules declare, whatever its size: what its file holds, what its answer is made
//! of, and how both are drawn.

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Schema {
    /// In the order in which a file has them. Empty if the rules have no `input` line: their
    /// `clue`, `given` and `region` then say what it holds.
    pub(crate) inputs: Vec<Input>,
    /// From `grid:`, in either form.
    pub(crate) grid: Option<Layer>,
    /// From `edges:`, or the borders of a `parts:` that divides the grid freely.
    pub(crate) edges: Option<(Layer, Edges)>,
}

/// `input pearl(cells): {w, b} drawn {"○", "●"}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Input {
    pub(crate) name: String,
    pub(crate) places: Places,
    /// What a place may hold besides a blank. `List` and `Regions` stand alone.
    pub(crate) forms: Vec<Form>,
    pub(crate) drawn: Drawn,
}

impl Input {
    /// Whether it is a map of regions that have thick lines around them.
    pub(crate) fn is_outlined(&self) -> bool {
        let others = [Style::Dashed, Style::Shade, Style::Hidden];
        self.forms == [Form::Regions] && !others.into_iter().any(|it| self.drawn.has(it))
    }
}

/// Where an input has its clues. They are counted in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Places {
    /// One number after the rows and columns of the header. It is a `param` of the input's name.
    Header,
    Cells,
    Corners,
    /// Between two cells, in the order of a [`Lattice`](super::lattice::Lattice).
    Edges,
    Columns,
    Rows,
}

impl Places {
    pub(crate) fn count(self, rows: usize, cols: usize) -> usize {
        match self {
            Self::Header => 1,
            Self::Cells => rows * cols,
            Self::Corners => (rows + 1) * (cols + 1),
            Self::Edges => (2 * rows * cols).saturating_sub(rows + cols),
            Self::Columns => cols,
            Self::Rows => rows,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// `numbers`, `0..4` or `0`: both ends are included.
    Numbers(u32, u32),
    Word(String),
    /// Any number of numbers from 1.
    List,
    /// Labels. Equal ones make a region.
    Regions,
    /// `"{down},{across}"`.
    Pattern(Vec<Piece>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Text(String),
    /// A number, or one of some words if it has any. A clue may leave it out.
    Field {
        name: String,
        words: Vec<String>,
    },
}

/// The text of each field in a clue, which is empty where one is left out; `None` if the clue does
/// not have the pattern.
pub(crate) fn fields<'t>(pattern: &[Piece], mut clue: &'t str) -> Option<Vec<&'t str>> {
    let mut found = Vec::new();
    for piece in pattern {
        let length = match piece {
            Piece::Text(text) => {
                clue = clue.strip_prefix(&**text)?;
                continue;
            }
            Piece::Field { words, .. } if words.is_empty() => {
                let digits = clue.bytes().take_while(u8::is_ascii_digit).count();
                (digits == 0 || clue[..digits].parse::<u32>().is_ok()).then_some(digits)?
            }
            Piece::Field { words, .. } => {
                let fitting = words.iter().filter(|word| clue.starts_with(&***word));
                fitting.map(String::len).max().unwrap_or(0)
            }
        };
        found.push(&clue[..length]);
        clue = &clue[length..];
    }
    clue.is_empty().then_some(found)
}

/// What an answer says of each cell, or of each edge.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layer {
    pub(crate) name: String,
    /// Whether a place has one of several values, and not just true or false.
    pub(crate) has_values: bool,
    /// The values' words, if they have any. The first is the value 1.
    pub(crate) words: Vec<String>,
    /// Whether a place may have no value, which is the value 0.
    pub(crate) has_none: bool,
    pub(crate) drawn: Drawn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Edges {
    /// Lines from the centre of a cell to that of the next.
    Between,
    /// Lines along the sides of cells.
    Around,
    /// Borders between parts. They are numbered like the lines that would cross them.
    Borders,
}

/// What follows `drawn`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Drawn {
    pub(crate) styles: Vec<Style>,
    /// A sign for each word that is declared, in order. A layer that is true or false has one.
    pub(crate) signs: Vec<String>,
}

impl Drawn {
    pub(crate) fn has(&self, style: Style) -> bool {
        self.styles.contains(&style)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Small, in the top left of its cell.
    Corner,
    /// Regions outlined by dashes inside their cells.
    Dashed,
    /// In a circle.
    Circled,
    /// White on a black cell.
    Block,
    /// Two fields on either side of a black cell's diagonal.
    Split,
    /// Not at all.
    Hidden,
    Above,
    Below,
    Left,
    Right,
    /// Thick lines between cells whose values differ.
    Outlined,
    /// An answer's cells are dark, and an input's grey.
    Shade,
    Lamp,
    Star,
    Bit,
}

impl Style {
    pub(crate) const NAMES: [(&str, Self); 15] = [
        ("corner", Self::Corner),
        ("dashed", Self::Dashed),
        ("circled", Self::Circled),
        ("block", Self::Block),
        ("split", Self::Split),
        ("hidden", Self::Hidden),
        ("above", Self::Above),
        ("below", Self::Below),
        ("left", Self::Left),
        ("right", Self::Right),
        ("outlined", Self::Outlined),
        ("shade", Self::Shade),
        ("lamp", Self::Lamp),
        ("star", Self::Star),
        ("bit", Self::Bit),
    ];

    /// Those that an input can have.
    pub(crate) fn of_input(places: Places, forms: &[Form]) -> Vec<Self> {
        let has_two_fields = |form: &Form| {
            let is_field = |piece: &&Piece| matches!(piece, Piece::Field { .. });
            matches!(form, Form::Pattern(pieces) if pieces.iter().filter(is_field).count() == 2)
        };
        let mut styles = match places {
            _ if forms == [Form::Regions] => vec![Self::Dashed, Self::Shade],
            Places::Cells => vec![Self::Corner, Self::Circled, Self::Block, Self::Shade],
            Places::Columns => vec![Self::Above, Self::Below, Self::Circled],
            Places::Rows => vec![Self::Left, Self::Right, Self::Circled],
            Places::Corners | Places::Edges | Places::Header => vec![Self::Circled],
        };
        if places == Places::Cells && forms.iter().any(has_two_fields) {
            styles.push(Self::Split);
        }
        styles.push(Self::Hidden);
        styles
    }

    /// Those that a `grid:` can have.
    pub(crate) fn of_grid(has_values: bool) -> &'static [Self] {
        match has_values {
            true => &[Self::Outlined],
            false => &[Self::Shade, Self::Lamp, Self::Star, Self::Bit],
        }
    }
}

/// Where a puzzle keeps the clues of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Store {
    /// As the value of a `param`.
    Param,
    /// As the cells' own clues: the first input in cells that is no map of regions.
    Cells,
    /// As its regions: the first map of them.
    Regions,
    /// At this position among its other inputs.
    Other(usize),
}

impl Schema {
    /// Each input, with where a puzzle keeps it.
    pub(crate) fn stored(&self) -> impl Iterator<Item = (&Input, Store)> {
        let (mut has_cells, mut has_regions, mut others) = (false, false, 0);
        self.inputs.iter().map(move |input| {
            let is_map = input.forms == [Form::Regions];
            let store = match input.places {
                Places::Header => Store::Param,
                _ if is_map && !std::mem::replace(&mut has_regions, true) => Store::Regions,
                Places::Cells if !is_map && !std::mem::replace(&mut has_cells, true) => {
                    Store::Cells
                }
                _ => {
                    others += 1;
                    Store::Other(others - 1)
                }
            };
            (input, store)
        })
    }
}
