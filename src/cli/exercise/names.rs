//! A class list: a name on each line, or a spreadsheet's export with columns of names.

use std::collections::BTreeSet;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::ParseError;
use crate::cli::exit::Failure;
use crate::cli::input::{read_text, source_name};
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

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    reader
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter);
    reader.from_reader(text.as_bytes()).into_records().flatten()
}

/// The delimiter and the columns of names, if this line is a table's heading.
fn heading(line: &str) -> Option<(u8, Vec<usize>)> {
    let is_name = |cell: &str| {
        let word = cell
            .to_lowercase()
            .replace(|c: char| !c.is_alphanumeric(), "");
        HEADINGS.split(' ').any(|it| it == word)
    };
    let split = |delimiter| {
        (
            delimiter,
            records(line, delimiter).next().unwrap_or_default(),
        )
    };
    let (delimiter, cells) = b"\t;,".map(split).into_iter().max_by_key(|it| it.1.len())?;
    let columns: Vec<_> = (0..cells.len()).filter(|&at| is_name(&cells[at])).collect();
    (!columns.is_empty()).then_some((delimiter, columns))
}

/// Each name with its line, and whether they come from a table.
fn entries(text: &str) -> (Vec<(usize, String)>, bool) {
    let is_comment = |line: &str| line.trim_start().starts_with('#');
    let filled = lines(text).filter(|(_, line)| !is_comment(line));
    let head = (filled.clone()).find_map(|(number, line)| Some((number, heading(line)?)));
    let Some((first, (delimiter, columns))) = head else {
        let is_edge = |c: char| c.is_whitespace() || ",;\"".contains(c);
        let names = filled.map(|(number, line)| (number, line.trim_matches(is_edge).into()));
        return (names.collect(), false);
    };
    // A quoted cell may run over lines, and the reader does not count empty ones.
    let body = lines(text).skip(first).map(|(_, line)| match line {
        _ if line.is_empty() || is_comment(line) => " ",
        line => line,
    });
    let body = Vec::from_iter(body).join("\n");
    let name = |record: csv::StringRecord| {
        let line = record.position().map_or(0, |it| it.line() as usize);
        let parts = columns.iter().filter_map(|&at| record.get(at));
        (first + line, Vec::from_iter(parts).join(" "))
    };
    (records(&body, delimiter).map(name).collect(), true)
}

fn parse(text: &str) -> Result<Vec<String>, ParseError> {
    let (entries, is_table) = entries(text);
    let (mut names, mut seen) = (Vec::new(), BTreeSet::new());
    for (number, name) in entries {
        let refused = |why: String| Err(ParseError::new(number, 1, why));
        let name: String = Vec::from_iter(name.split_whitespace())
            .join(" ")
            .nfc()
            .collect();
        if !name.contains(char::is_alphanumeric) {
            continue;
        }
        if let Some(why) = undecoded(&name) {
            return refused(why);
        }
        if name.chars().count() > LONGEST_NAME || !is_table && name.matches([',', ';']).count() > 1
        {
            return refused(format!(
                "expected one name on each line, or a table with a column headed `Name`, found {}",
                excerpt(&name)
            ));
        }
        if !seen.insert(BTreeSet::from_iter(words(&name))) {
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

/// Without case and accents, which files' names often lack or spell in another way.
fn words(text: &str) -> Vec<String> {
    let plain: String = text.nfkd().filter(|&c| !is_combining_mark(c)).collect();
    let all = plain.split(|c: char| !c.is_alphanumeric());
    (all.filter(|it| !it.is_empty()).map(str::to_lowercase)).collect()
}

/// Which of some names a text such as a file's name holds: all its words, in any order and case.
/// Of `Ann Lee` and `Ann Lee Park`, the longer counts.
pub(super) fn whose(text: &str, names: &[&str]) -> Result<usize, String> {
    let found = words(text);
    let fit = |name: &str| {
        let own = words(name);
        let is_held = own.iter().all(|it| found.contains(it)) || found.contains(&own.concat());
        (own == found, if is_held { own.len() } else { 0 })
    };
    let best = names
        .iter()
        .map(|name| fit(name))
        .max()
        .filter(|best| best.1 > 0);
    let fitting: Vec<_> = (0..names.len())
        .filter(|&at| Some(fit(names[at])) == best)
        .collect();
    match fitting[..] {
        [only] => Ok(only),
        [] => Err("it names no student of this sheet".into()),
        [one, other, ..] => Err(format!("it names both {} and {}", names[one], names[other])),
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
            "Name,Notes\nAda King,\"joined late,\nsee mail\"\nEmmy Noether,",
        ] {
            assert_eq!(parse(text).unwrap(), ["Ada King", "Emmy Noether"], "{text}");
        }
        assert_eq!(parse("King, Ada").unwrap(), ["King, Ada"]);
        for (text, line) in [
            ("Ada King\nking ada", 2),
            ("Al\n7,Ada,King", 2),
            ("\n", 1),
            ("Name\nAl\n\nAL", 4),
        ] {
            assert_eq!(parse(text).unwrap_err().line, line, "{text}");
        }
    }

    #[test]
    fn a_file_names_its_student_in_any_order_case_and_spelling_of_accents() {
        let names = ["Kurt Gödel", "Ann Lee", "Ann Lee Park"];
        for text in ["godel_kurt", "Kurt Go\u{308}del (1)", "KurtGödel"] {
            assert_eq!(whose(text, &names), Ok(0), "{text}");
        }
        assert_eq!(whose("lee-ann", &names), Ok(1));
        assert_eq!(whose("Park, Ann Lee_4711/week5", &names), Ok(2));
        assert!(whose("Ann", &names).is_err());
    }
}
