//! What the targets in `fuzz/` call: every reader, with the promise that it must keep on any input.
//! This exists only in tests and under `cargo fuzz`, because most readers are private.

use serde_json::{Value, json};

use crate::api;
use crate::hitori::Hitori;
use crate::puzzle::notation::{Notation, ReadOptions, Zero};
use crate::puzzle::{Found, Kind, Memory};
use crate::sat::{self, Budget, dimacs, solver_output};
use crate::search::any_rule::AnyRule;
use crate::text::{self, envelope};

/// A few digits can declare millions of variables: valid, but too slow to write back each time.
const WRITTEN_BACK_VARS: usize = 1000;

/// Enough for a search to get under way.
fn budget() -> Budget {
    let polls = std::sync::atomic::AtomicU32::new(0);
    Budget::until(move || polls.fetch_add(1, std::sync::atomic::Ordering::Relaxed) > 300)
}

fn assert_written_back(formula: &sat::Formula) {
    if formula.num_vars() > WRITTEN_BACK_VARS {
        return;
    }
    for written in [
        dimacs::display(formula).to_string(),
        crate::logic::display(formula).to_string(),
    ] {
        let back = crate::logic::parse(&written).expect(&written);
        assert_eq!(back.warnings, [], "{written}");
        let back = back.formula;
        assert!(back.clauses().eq(formula.clauses()), "{written}");
        assert!(
            back.vars()
                .map(|var| back.name(var))
                .eq(formula.vars().map(|var| formula.name(var))),
            "{written}"
        );
    }
}

/// DIMACS, and the choice between it and a typed formula.
pub fn dimacs(data: &[u8]) {
    let text = text::decode(data.into());
    if let Ok(reading) = dimacs::parse(&text) {
        assert_eq!(
            dimacs::clause_lines(&text).len(),
            reading.formula.num_clauses()
        );
        assert_written_back(&reading.formula);
    }
    drop(crate::logic::parse(&text));
}

/// Typed formulas and rules, by each method.
pub fn typed(data: &[u8]) {
    if let Some(formula) = crate::logic::fuzzing::language(&text::decode(data.into()), &budget) {
        assert_written_back(&formula);
    }
}

/// Proofs and models as students type them.
pub fn answer(data: &[u8]) {
    crate::logic::fuzzing::answer(&text::decode(data.into()), &budget());
}

/// Files of exercises and of answers, and steps as students type them for each kind of exercise.
pub fn exercise(data: &[u8]) {
    let text = text::decode(data.into());
    drop(crate::exercise::stored::Stored::read(&text));
    drop(crate::exercise::mark::Script::read(&text).answers(2));
    let steps: Vec<_> = text.lines().take(20).collect();
    let clauses = "(!a | b | c) & (!b | !c) & (!a | b | !c) & (a | b) & (!b | c)";
    for kind in ["cnf", "tseitin", "cdcl", "watched", "resolution"] {
        let is_conversion = matches!(kind, "cnf" | "tseitin");
        let formula = if is_conversion {
            "a -> !(b | c)"
        } else {
            clauses
        };
        let args = json!({ "exercise": { "kind": kind, "formula": formula }, "steps": steps });
        ask(&json!({ "op": "exercise.check", "args": args }).to_string());
    }
    // One try at a question may have many lines.
    let tries = [&steps[..], &[&*text]].concat();
    for exercise in [
        json!({ "kind": "table", "formula": "a -> b" }),
        json!({ "kind": "classify", "formula": "a -> !(b | c)" }),
        json!({ "kind": "entails", "formula": "a -> b, b |= a" }),
        json!({ "kind": "equiv", "formula": "a -> b", "second": "b -> a" }),
        json!({ "kind": "formalise", "formula": "a -> b", "text": "a only if b" }),
        json!({ "kind": "encode", "formula": "a xor b xor c", "text": "an odd number" }),
    ] {
        let args = json!({ "exercise": exercise, "steps": tries });
        ask(&json!({ "op": "exercise.check", "args": args }).to_string());
    }
}

/// What a solver prints.
pub fn solver_output(data: &[u8]) {
    drop(solver_output::read_covering(&text::decode(data.into()), 1));
}

/// Each Hitori notation, recognised and forced, and its round trip through all the others.
pub fn hitori_puzzle(data: &[u8]) {
    let text = text::decode(data.into());
    let zero = [None, Some(Zero::Blank), Some(Zero::Number)][data.len() % 3];
    for format in Notation::ALL.map(Some).into_iter().chain([None]) {
        for found in Hitori
            .read(&text, ReadOptions { format, zero })
            .into_iter()
            .flatten()
            .take(2)
        {
            for notation in Notation::ALL {
                if let Ok(written) = Hitori.export(&Found::new(found.clues.clone(), notation)) {
                    let again = Hitori.read(&written, ReadOptions::default());
                    let is_same = |it: &Found| {
                        (it.clues.size, &it.clues.cells) == (found.clues.size, &found.clues.cells)
                    };
                    assert!(
                        matches!(&again[..], [Ok(only)] if is_same(only)),
                        "{written}"
                    );
                }
            }
        }
    }
}

/// Hitori solutions, and what an audit reads: a map of variables, a formula, a program's output.
pub fn hitori_solution(data: &[u8]) {
    let text = text::decode(data.into());
    for puzzle in [
        "11214 15543 14132 25335 42511",
        "2 3\n1 . 12\n1 2 2",
        "1",
        "",
    ] {
        let found = Hitori.read(puzzle, ReadOptions::default()).remove(0);
        let (clues, memory) = (found.expect("a puzzle").clues, &mut Memory::default());
        let mut puzzle = Hitori
            .open(&clues, memory, &Budget::unlimited())
            .expect("it has only numbers");
        if let Ok((answer, _)) = puzzle.read_answer(&text) {
            drop(puzzle.check(&answer));
        }
        crate::puzzle::audit::fuzz(&Hitori, clues.clone(), &text);
    }
}

/// The puzzles and answers of kinds with values, words and regions.
pub fn puzzle(data: &[u8]) {
    use crate::puzzle::notation::{Codec, read_answer, read_clues};
    use crate::puzzle::{Legend, Values};
    let text = text::decode(data.into());
    for (clues, regions, first_value) in [
        (true, false, Some(1)),
        (true, true, Some(1)),
        (true, false, Some(0)),
        (true, false, None),
        (false, true, None),
    ] {
        let words = first_value.map_or(vec!["x".into()], |_| Vec::new());
        let mut legend = Legend {
            clues,
            regions,
            first_value,
            words,
            codecs: Vec::new(),
            header_param: regions.then_some("stars"),
            ..Legend::default()
        };
        legend.codecs = Codec::suiting(&legend, None);
        let values = first_value.map_or(Values::Shading, |first| Values::Range { first, last: 9 });
        for found in read_clues(&text, &legend, ReadOptions::default())
            .iter()
            .flatten()
            .take(2)
        {
            assert_eq!(found.clues.cells.len(), found.clues.size.area());
            drop(read_answer(&text, &found.clues, values));
        }
    }
    declared_inputs(&text);
}

/// Whatever is read by declarations is written so that it reads back.
fn declared_inputs(text: &str) {
    use crate::puzzle::rules::{Rules, Shipped};
    use crate::puzzle::{Found, Kind};
    const OTHER_PLACES: &str = "input dot(corners): 0..4\ninput sign(edges): \"<\" or \"|\"\n\
        input runs(cells): lists\ninput room(cells), zone(cells): regions\ngrid: shaded";
    let texts = Shipped::all().map(|kind| kind.text).chain([OTHER_PLACES]);
    for rules in texts.filter(|it| it.contains("input ")) {
        let rules = Rules::parse(rules, &[]).expect("the rules are well formed");
        let read = |text: &str| rules.read(text, ReadOptions::default()).into_iter();
        for Found { clues, .. } in read(text).flatten().take(2) {
            let again = read(&rules.write(&clues)).next().and_then(Result::ok);
            let again = again.expect("it reads back").clues;
            assert_eq!(
                (again.cells, again.regions, again.others),
                (clues.cells, clues.regions, clues.others)
            );
        }
    }
}

/// Links of each kind, as given and with the check that would let them through.
pub fn link(data: &[u8]) {
    let text = String::from_utf8_lossy(data);
    for link in [
        text.to_string(),
        envelope::seal(&text),
        envelope::pack(data),
    ] {
        for op in [
            "tokens.open",
            "puzzle.open",
            "lab.open-study",
            "exercise.open",
        ] {
            ask(&json!({ "op": op, "args": { "link": link, "index": 0 } }).to_string());
        }
    }
}

/// Play logs, replayed and analysed.
pub fn log(data: &[u8]) {
    let text = text::decode(data.into());
    for (_, record) in crate::tokens::log::read(&text).flatten() {
        drop(record.replay(&budget(), |_, _| {}));
    }
    ask(
        &json!({ "op": "lab.profile", "args": { "lines": text.lines().collect::<Vec<_>>() } })
            .to_string(),
    );
}

/// Rule files.
pub fn rule(data: &[u8]) {
    if let Ok(rule) = AnyRule::parse(&text::decode(data.into())) {
        assert_eq!(
            AnyRule::parse(&rule.to_json().expect("it is fitted")).as_ref(),
            Ok(&rule)
        );
    }
}

/// API requests. The page hands its saves to the engine in these.
pub fn request(data: &[u8]) {
    ask(&String::from_utf8_lossy(data));
}

fn ask(request: &str) {
    api::search_time(request);
    let response: Value = serde_json::from_str(&api::handle(request, &budget())).expect("JSON");
    assert!(response.get("ok").is_some() || response["error"]["message"].is_string());
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Also keeps the targets compiling without cargo-fuzz.
    #[test]
    fn every_reader_survives_every_sample_and_its_truncations() {
        let readers = [
            dimacs,
            typed,
            answer,
            exercise,
            solver_output,
            hitori_puzzle,
            hitori_solution,
            puzzle,
            link,
            log,
            rule,
            request,
        ];
        for folder in ["examples", "tests/stored", "fuzz/seeds"] {
            for file in
                std::fs::read_dir(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR"))).unwrap()
            {
                let path = file.unwrap().path();
                // `api::promises` sends those requests, and no reader takes a file of them.
                let name = path.file_name().unwrap().to_string_lossy();
                if path.is_dir() || name.starts_with("api-") || name.starts_with("replies-") {
                    continue;
                }
                let data = std::fs::read(path).unwrap();
                for length in [data.len(), data.len() / 2, data.len() / 7] {
                    readers.iter().for_each(|read| read(&data[..length]));
                }
            }
        }
    }
}
