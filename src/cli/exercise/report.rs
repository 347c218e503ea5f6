//! Marks as a table, as CSV and as JSON.

use std::path::Path;

use serde_json::{Value, json};

use crate::cli::exit::{Exit, Failure};
use crate::cli::output;
use crate::cli::table::{self, heading, inert};
use crate::exercise::Kind;
use crate::exercise::mark::Mark;
use crate::text::printable;

pub(super) struct Row {
    pub(super) student: String,
    /// `None` for a student who handed nothing in.
    pub(super) source: Option<String>,
    /// One for each exercise, or why the file could not be marked.
    pub(super) marks: Result<Vec<Marked>, String>,
}

pub(super) struct Marked {
    pub(super) kind: Kind,
    pub(super) mark: Mark,
}

impl Marked {
    /// The line, the kind and the reason of the first mistake; empty where there is none.
    fn mistake(&self) -> [String; 3] {
        let cells = self.mark.mistake.as_ref().map(|(line, mistake)| {
            let line = if *line == 0 {
                String::new()
            } else {
                line.to_string()
            };
            [line, mistake.kind.name(), mistake.why.clone()]
        });
        cells.unwrap_or_default()
    }
}

impl Row {
    fn marks(&self) -> &[Marked] {
        self.marks.as_deref().unwrap_or_default()
    }

    pub(super) fn exit(&self) -> Exit {
        match &self.marks {
            Err(_) => Exit::BadInput,
            Ok(all) if all.iter().any(|it| it.mark.mistake.is_some()) => Exit::No,
            Ok(_) => Exit::Yes,
        }
    }

    /// The mean of its exercises, in whole percent.
    fn total(&self) -> Option<u32> {
        let (all, is_wrong) = (self.marks.as_ref().ok()?, self.exit() != Exit::Yes);
        let (sum, count) = (
            all.iter().map(|it| it.mark.percent()).sum::<u32>(),
            all.len() as u32,
        );
        Some(((2 * sum + count) / (2 * count)).min(100 - u32::from(is_wrong)))
    }

    fn status(&self) -> &'static str {
        match (self.exit(), &self.source) {
            (Exit::Yes, _) => "right",
            (_, None) => "missing",
            (Exit::No, _) => "wrong",
            _ => "error",
        }
    }

    fn lines(&self) -> Vec<Vec<String>> {
        let head = [
            table::name(&self.student),
            self.total().map_or(String::new(), |it| format!("{it}%")),
        ];
        let remark = |text: &str| vec![[&head[..], &["", "", "", text].map(String::from)].concat()];
        let line = |(index, it): (usize, &Marked)| {
            let [line, _, why] = it.mistake();
            let head = if index == 0 {
                head.clone()
            } else {
                Default::default()
            };
            let exercise = format!("{} {}", index + 1, it.kind.title());
            [
                &head[..],
                &[
                    exercise,
                    format!("{}%", it.mark.percent()),
                    line,
                    printable(&why),
                ],
            ]
            .concat()
        };
        match (&self.marks, &self.source) {
            (Err(_), _) => remark("This file could not be marked."),
            (_, None) => remark("Nothing was handed in."),
            (Ok(all), _) => all.iter().enumerate().map(line).collect(),
        }
    }

    fn cells(&self, exercises: usize) -> Vec<String> {
        let mut cells = vec![
            inert(&self.student),
            inert(self.source.as_deref().unwrap_or_default()),
            self.status().into(),
            self.total().map_or(String::new(), |it| it.to_string()),
        ];
        for it in self.marks() {
            cells.push(it.mark.percent().to_string());
            cells.extend(it.mistake().map(|cell| inert(&cell)));
        }
        cells.resize(4 + 4 * exercises, String::new());
        cells
    }

    fn json(&self) -> Value {
        let exercise = |it: &Marked| {
            let (line, mistake) = it.mark.mistake.clone().unzip();
            json!({
                "kind": it.kind,
                "credit": it.mark.percent(),
                "line": line.filter(|&line| line > 0),
                "mistake": mistake.as_ref().map(|it| it.kind),
                "message": mistake.map(|it| it.why),
            })
        };
        json!({
            "student": self.student,
            "source": self.source,
            "status": self.status(),
            "total": self.total(),
            "exercises": Vec::from_iter(self.marks().iter().map(exercise)),
            "message": self.marks.as_ref().err(),
        })
    }
}

pub(super) fn write(rows: &[Row], csv: Option<&Path>, is_json: bool) -> Result<(), Failure> {
    if let Some(path) = csv {
        let exercises = rows.iter().map(|it| it.marks().len()).max().unwrap_or(0);
        let mut head = heading(&["student", "source", "status", "total"]);
        for number in 1..=exercises {
            head.extend(
                ["credit", "line", "mistake", "message"].map(|it| format!("{it} {number}")),
            );
        }
        let all = [head]
            .into_iter()
            .chain(rows.iter().map(|it| it.cells(exercises)));
        output::deliver(csv, |out| table::write_csv(out, all))?;
        if path == Path::new("-") {
            return Ok(());
        }
    }
    output::verdict(|out| {
        if is_json {
            return rows
                .iter()
                .try_for_each(|row| output::write_json(out, &row.json()));
        }
        let head = heading(&[
            "Student",
            "Total",
            "Exercise",
            "Credit",
            "Line",
            "First mistake",
        ]);
        let lines = [head].into_iter().chain(rows.iter().flat_map(Row::lines));
        out.write_all(table::table(lines, |column| matches!(column, 1 | 3 | 4)).as_bytes())
    })
}
