//! A class list: a name on each line, or a spreadsheet's export with columns of names.

use std::path::Path;

use crate::ParseError;
use crate::cli::exit::Failure;
use crate::cli::input::{read_text, source_name};
use crate::exercise::mark::whose;
use crate::text::{excerpt, lines, undecoded};

const MAX_STUDENTS: usize = 2_000;
const LONGEST_NAME: usize = 100;

/// The headings of columns that hold a name or part of one, without spaces and in lower case.
const HEADINGS: &str = "name names student students studentname fullname firstname givenname \
    forename lastname surname familyname vorname nachname";

pub(super) fn read(path: &Path) -> Result<Vec<String>, Failure> {
    let text = read_text(path, 1 << 20)?;
    parse(&text).map_err(|error| Failure::parse(&source_name(path), &error))
}

fn cells(line: &str, delimiter: u8) -> Vec<String> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader
        .has_headers(false)
        .delimiter(delimiter)
        .from_reader(line.as_bytes());
    let record = reader.into_records().next().and_then(Result::ok);
    record.iter().flatten().map(Into::into).collect()
}

/// The delimiter and the columns of names, if this line is a table's heading.
fn heading(line: &str) -> Option<(u8, Vec<usize>)> {
    let is_name = |cell: &str| {
        let word = cell
            .to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "");
        HEADINGS.split(' ').any(|it| it == word)
    };
    let split = |delimiter| (delimiter, cells(line, delimiter));
    let (delimiter, cells) = b"\t;,".map(split).into_iter().max_by_key(|it| it.1.len())?;
    let columns: Vec<_> = (0..cells.len()).filter(|&at| is_name(&cells[at])).collect();
    (!columns.is_empty()).then_some((delimiter, columns))
}

fn parse(text: &str) -> Result<Vec<String>, ParseError> {
    let filled = lines(text).filter(|(_, line)| !line.trim_start().starts_with('#'));
    let head = filled
        .clone()
        .find_map(|(number, line)| Some((number, heading(line)?)));
    let mut names: Vec<String> = Vec::new();
    for (number, line) in filled.filter(|it| head.as_ref().is_none_or(|head| it.0 > head.0)) {
        let refused = |why: String| Err(ParseError::new(number, 1, why));
        let name = match &head {
            Some((_, (delimiter, columns))) => {
                let cells = cells(line, *delimiter);
                Vec::from_iter(columns.iter().filter_map(|&at| cells.get(at).cloned())).join(" ")
            }
            None => line
                .trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c))
                .into(),
        };
        let name = Vec::from_iter(name.split_whitespace()).join(" ");
        if !name.contains(char::is_alphanumeric) {
            continue;
        }
        if let Some(why) = undecoded(&name) {
            return refused(why);
        }
        if name.chars().count() > LONGEST_NAME
            || head.is_none() && name.matches([',', ';']).count() > 1
        {
            return refused(format!(
                "expected one name on each line, or a table with a column headed `Name`, found {}",
                excerpt(&name)
            ));
        }
        let is_same = |other: &String| whose(&name, &[other]).and(whose(other, &[&name])).is_ok();
        if names.iter().any(is_same) {
            let name = excerpt(&name);
            return refused(format!(
                "{name} stands twice: add a number to tell the two apart"
            ));
        }
        names.push(name);
        if names.len() > MAX_STUDENTS {
            return refused(format!("a class has at most {MAX_STUDENTS} students"));
        }
    }
    match names.is_empty() {
        true => Err(ParseError::new(
            1,
            1,
            "expected a name on each line, found none",
        )),
        false => Ok(names),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_list_may_be_typed_or_exported() {
        for text in [
            "Ada King\r\n\r\n# late\r\n Emmy  Noether \r\n",
            "Name\nAda King\n\"Emmy Noether\"",
            "Logic 1;;\nID;First name;Last name\n7;Ada;King\n;;\n8;Emmy;Noether",
            "Email,Full name\na@example.org,Ada King\ne@example.org,Emmy Noether",
        ] {
            assert_eq!(parse(text).unwrap(), ["Ada King", "Emmy Noether"], "{text}");
        }
        assert_eq!(parse("King, Ada").unwrap(), ["King, Ada"]);
        for (text, line) in [("Ada King\nking ada", 2), ("Al\n7,Ada,King", 2), ("\n", 1)] {
            assert_eq!(parse(text).unwrap_err().line, line, "{text}");
        }
    }
}
