//! An answer as rows of numbers, for JSON and Python.

use serde::Serialize;
use serde_json::Value;

use super::AnswerFormat;
use super::table::split_label;
use crate::ParseError;
use crate::logic::schema::Edges;
use crate::puzzle::{Answer, Kind, PuzzleError, PuzzleResult, Size};
use crate::text::{counted, excerpt};

type Rows = Vec<Vec<u32>>;

/// An answer has the fields of its layers, and no others.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Fields {
    /// Each cell's value, or its part if the answer is only a division into parts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) grid: Option<Rows>,
    /// Each cell's part, where it has a value too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) parts: Option<Rows>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) across: Option<Rows>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) down: Option<Rows>,
}

impl Fields {
    pub(crate) fn new(kind: &dyn Kind, answer: &Answer) -> Self {
        let has_grid = kind.schema().is_none_or(|schema| schema.grid.is_some());
        let owned = |rows: Vec<&[u32]>| rows.into_iter().map(<[u32]>::to_vec).collect();
        let across = answer.across().map(owned);
        let parts = answer.parts().filter(|_| has_grid);
        Self {
            grid: (has_grid || across.is_none()).then(|| owned(answer.rows().collect())),
            parts: parts.map(|parts| owned(parts.chunks(answer.size.width).collect())),
            across,
            down: answer.down().map(owned),
        }
    }
}

impl AnswerFormat {
    /// The names of the fields that an answer has.
    fn field_names(&self) -> &'static [&'static str] {
        match (self.atoms.grid(), self.atoms.edges()) {
            (_, None) | (None, Some((Edges::Borders, _))) => &["grid"],
            (Some(_), Some((Edges::Borders, _))) => &["grid", "parts"],
            (None, Some(_)) => &["across", "down"],
            (Some(_), Some(_)) => &["grid", "across", "down"],
        }
    }

    /// Someone's rows of values, or of labels for parts.
    pub(crate) fn read_rows(&self, rows: &[Vec<i64>]) -> PuzzleResult<Answer> {
        match self.atoms.edges() {
            None => Answer::from_rows(self.atoms.size(), self.atoms.values(), rows),
            Some(_) => (self.read_fields(&serde_json::json!({ "grid": rows })))
                .map_err(|(_, why)| PuzzleError::Refused(why)),
        }
    }

    pub(super) fn read_json(&self, text: &str) -> Result<Answer, ParseError> {
        let object = serde_json::from_str(&text.replacen('\u{feff}', " ", 1))?;
        self.read_fields(&object).map_err(|(name, why)| {
            let offset = text.find(&format!("\"{name}\"")).unwrap_or(0);
            ParseError::in_text(text, offset, why)
        })
    }

    /// The answer in an object's fields. Those that no answer has, such as `status`, are passed
    /// over. An error names the field at fault.
    pub(crate) fn read_fields(&self, object: &Value) -> Result<Answer, (&'static str, String)> {
        let (atoms, size, names) = (&self.atoms, self.atoms.size(), self.field_names());
        for name in ["grid", "parts", "across", "down"] {
            let is_wanted = names.contains(&name);
            if is_wanted == object[name].is_null() {
                let names = crate::text::listed(names.iter().map(|it| format!("`{it}`")));
                let found = if is_wanted { "no" } else { "also" };
                return Err((
                    name,
                    format!("expected an answer with {names}, found {found} `{name}`"),
                ));
            }
        }
        let mut values = Vec::new();
        let mut add = |name, height, width| {
            for item in items(object, name, height, width)? {
                let (place, number) = (
                    values.len(),
                    item.as_u64().or(item.as_bool().map(u64::from)),
                );
                let range = atoms.values_at(place).range();
                let value = number.and_then(|it| u32::try_from(it).ok());
                values.push(value.filter(|it| range.contains(it)).ok_or_else(|| {
                    let ((first, last), found) = (range.into_inner(), excerpt(&item.to_string()));
                    let place = atoms.name(place);
                    (
                        name,
                        format!("{place} takes a value from {first} to {last}, not {found}"),
                    )
                })?);
            }
            Ok(())
        };
        if atoms.grid().is_some() {
            add("grid", size.height, size.width)?;
        }
        match atoms.edges() {
            None => {}
            Some((Edges::Borders, _)) => {
                let name = names[names.len() - 1];
                let labels = items(object, name, size.height, size.width)?;
                let labels = Vec::from_iter(labels.iter().map(|it| it.to_string()));
                values.extend(borders(size, &labels).map_err(|why| (name, why))?);
            }
            Some((edges, _)) => {
                let (height, width) = size.lattice(edges).points();
                add("across", height, width - 1)?;
                add("down", height - 1, width)?;
            }
        }
        Ok(atoms.answer(values))
    }
}

/// What the rows of a field hold, if they have a size.
fn items<'a>(
    object: &'a Value,
    name: &'static str,
    height: usize,
    width: usize,
) -> Result<Vec<&'a Value>, (&'static str, String)> {
    let expected = format!(
        "expected `{name}` to be {} of {width}",
        counted(height, "row", "rows")
    );
    let rows = object[name].as_array().filter(|rows| rows.len() == height);
    let mut items = Vec::new();
    for (number, row) in (1..).zip(rows.ok_or((name, expected.clone()))?) {
        let row = row.as_array().filter(|row| row.len() == width);
        items.extend(row.ok_or_else(|| (name, format!("{expected}, and row {number} is not")))?);
    }
    Ok(items)
}

/// The borders between cells whose labels differ.
fn borders(size: Size, labels: &[String]) -> Result<Vec<u32>, String> {
    let lattice = size.lattice(Edges::Borders);
    let differs = |edge| {
        let [one, other] = lattice
            .ends(edge)
            .map(|(row, col)| &labels[row * size.width + col]);
        u32::from(one != other)
    };
    let mut answer = Answer::new(size, Vec::new());
    answer.edges = Some((
        Edges::Borders,
        (0..lattice.num_edges()).map(differs).collect(),
    ));
    answer.values = answer.parts().unwrap_or_default();
    match split_label(&answer, |cell| &labels[size.index(cell)]) {
        Some((_, why)) => Err(why),
        None => Ok(answer.edge_values().to_vec()),
    }
}
