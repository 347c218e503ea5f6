//! The ways in which programs expect a puzzle to be written.

use std::fmt;

use crate::puzzle::notation::write_clues;
use crate::puzzle::{Cell, Clues, Legend, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// One character for each cell.
    Compact,
    Spaced,
    /// Spaced, under a line with the side.
    Headed,
    /// Spaced, under a line with the numbers of rows and of columns.
    Sized,
    /// Compact, on one line.
    Line,
    /// With commas between the cells.
    Commas,
}

impl Form {
    pub(crate) const ALL: [Self; 6] = [
        Self::Compact,
        Self::Headed,
        Self::Spaced,
        Self::Sized,
        Self::Line,
        Self::Commas,
    ];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Compact => "compact",
            Self::Spaced => "spaced",
            Self::Headed => "headed",
            Self::Sized => "sized",
            Self::Line => "line",
            Self::Commas => "commas",
        }
    }
}

/// The line above the rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Header {
    None,
    /// The side of a square, or else both sides.
    Side,
    /// With this between them.
    RowsAndColumns(&'static str),
    ColumnsAndRows(&'static str),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// `None` for the form of a sample.
    pub(super) form: Option<Form>,
    pub(super) header: Header,
    /// What stands before a row, between its cells, and after it.
    pub(super) frame: [&'static str; 3],
    /// Whether the rows follow one another on one line.
    pub(super) is_one_line: bool,
    pub(super) blank: String,
    /// What ends each line but the last, and what ends that.
    pub(super) line_ends: [&'static str; 2],
}

impl Layout {
    pub(crate) fn new(form: Form, blank: char) -> Self {
        let gap = match form {
            Form::Compact | Form::Line => "",
            Form::Spaced | Form::Headed | Form::Sized => " ",
            Form::Commas => ",",
        };
        Self {
            form: Some(form),
            header: match form {
                Form::Headed => Header::Side,
                Form::Sized => Header::RowsAndColumns(" "),
                _ => Header::None,
            },
            frame: ["", gap, ""],
            is_one_line: form == Form::Line,
            blank: blank.into(),
            line_ends: ["\n"; 2],
        }
    }

    /// Those that suit a kind and what the user has said, the most usual first.
    pub(crate) fn usual(legend: &Legend, form: Option<Form>, blank: Option<char>) -> Vec<Self> {
        let mut forms: Vec<_> = Form::ALL
            .into_iter()
            .filter(|&it| has_digits(legend) || it != Form::Line)
            .collect();
        if !legend.is_grids() {
            forms = vec![Form::Sized];
        } else if legend.regions || !legend.words.is_empty() || legend.schema.edges.is_some() {
            forms.sort_by_key(|&it| it != Form::Sized);
        }
        let (forms, blanks) = (form.map_or(forms, |form| vec![form]), blanks(legend, blank));
        let with_blanks = |form| blanks.iter().map(move |&blank| Self::new(form, blank));
        forms.into_iter().flat_map(with_blanks).collect()
    }

    /// The clues, and then the regions. Cells of several characters are never compact. Other
    /// inputs have only the form that their rules declare.
    pub(crate) fn write(&self, clues: &Clues, legend: &Legend) -> String {
        if !legend.is_grids() {
            let word = |word| if word == "." { &*self.blank } else { word };
            let text = write_clues(clues, legend);
            let lines = text
                .lines()
                .map(|line| Vec::from_iter(line.split(' ').map(word)).join(" "));
            return lines.map(|line| line + "\n").collect();
        }
        let size @ Size { width, height } = clues.size;
        let [open, gap, close] = self.frame;
        let mut lines = Vec::from_iter(match self.header {
            Header::None => None,
            Header::Side if width == height => Some(width.to_string()),
            Header::Side => Some(format!("{height} {width}")),
            Header::RowsAndColumns(gap) => Some(format!("{height}{gap}{width}")),
            Header::ColumnsAndRows(gap) => Some(format!("{width}{gap}{height}")),
        });
        let mut add_grid = |word: &dyn Fn(Cell) -> String| {
            let words = Vec::from_iter(size.cells().map(word));
            let is_spaced = gap.is_empty() && words.iter().any(|it| it.chars().count() > 1);
            let gap = if is_spaced { " " } else { gap };
            let row = |words: &[String]| format!("{open}{}{close}", words.join(gap));
            match self.is_one_line && !is_spaced {
                true => lines.push(row(&words)),
                false => lines.extend(words.chunks(width.max(1)).map(row)),
            }
        };
        if legend.clues || !legend.regions {
            add_grid(&|cell| clues.spelled(cell).unwrap_or(self.blank.clone()));
        }
        if legend.regions {
            add_grid(&|cell| match clues.region(cell) {
                Some(0) => "#".into(),
                region => region.unwrap_or(1).to_string(),
            });
        }
        let [between, last] = self.line_ends;
        lines.join(between) + if lines.is_empty() { "" } else { last }
    }
}

/// Whether a kind's values are digits among which 0 is not.
pub(super) fn has_digits(legend: &Legend) -> bool {
    legend.first_value.is_some_and(|first| first > 0)
}

/// What may stand in a blank cell, the most usual first.
pub(super) fn blanks(legend: &Legend, given: Option<char>) -> Vec<char> {
    match given {
        Some(blank) => vec![blank],
        None if !legend.is_grids() => vec!['.', '-'],
        None if has_digits(legend) => vec!['.', '0'],
        None if legend.is_declared() => vec!['.', '-'],
        None => vec!['.'],
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.form {
            Some(Form::Compact) => "compact rows",
            Some(Form::Spaced) => "spaced rows",
            Some(Form::Headed) => "spaced rows under a line with the side",
            Some(Form::Sized) => "spaced rows under a line with both sides",
            Some(Form::Line) => "one line",
            Some(Form::Commas) => "rows with commas",
            None => "the form of the sample",
        })?;
        match &*self.blank {
            "." => Ok(()),
            "" => f.write_str(", with nothing for a blank"),
            blank => write!(f, ", with `{blank}` for a blank"),
        }
    }
}
