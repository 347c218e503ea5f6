//! Every student's key is marked on every other student's sheet.

use super::copying::{accepts, bare_key};
use super::outline::{Alphabet, Outline};
use super::variants::Deal;
use super::{Wishes, deal, disguise, generate};
use crate::exercise::stored::Sheet;
use crate::exercise::{Exercise, Task};
use crate::sat::{Budget, Random};

/// `rest` is the JSON of its conventions.
fn exercise(kind: &str, formula: &str, rest: &str) -> Exercise {
    let json = format!(r#"{{"kind": "{kind}", "formula": "{formula}" {rest}}}"#);
    serde_json::from_str(&json).unwrap()
}

fn generated(pattern: &Exercise, seed: u64) -> Exercise {
    let random = &mut Random::stream(seed, 0);
    generate(pattern, &Wishes::default(), random, &Budget::unlimited()).unwrap()
}

fn class(numbers: impl IntoIterator<Item = usize>) -> Vec<Sheet> {
    let sheet = |number| Sheet {
        title: String::new(),
        student: Some(format!("Student {number}")),
        exercises: Vec::new(),
    };
    numbers.into_iter().map(sheet).collect()
}

fn dealt(first: &Exercise, is_generated: bool, sheets: &mut [Sheet], seed: u64) -> Deal {
    deal(
        first,
        is_generated.then_some(&Wishes::default()),
        sheets,
        || seed,
        &Budget::unlimited(),
    )
    .unwrap()
}

/// For each student, the number of other sheets on which their key earns full marks, whole or bare.
fn copies(sheets: &[Sheet], deal: &Deal) -> Vec<usize> {
    let open = |sheet: &Sheet| sheet.exercises[0].open().unwrap();
    let tasks: Vec<Task> = sheets.iter().map(open).collect();
    let count = |task: &Task| {
        let keys = [task.key(), bare_key(task)];
        assert_eq!(task.difficulty(), deal.difficulty);
        assert!(keys.iter().all(|key| accepts(task, key)), "{keys:#?}");
        let fits = |other: &&Task| keys.iter().any(|key| accepts(other, key));
        tasks.iter().filter(fits).count() - 1
    };
    tasks.iter().map(count).collect()
}

/// `bench/classes.py --copying` does the same for larger classes.
#[test]
fn no_generated_key_fits_another_sheet() {
    let (students, seed) = (5, 1);
    for kind in crate::exercise::tests::methods() {
        let pattern = Exercise {
            kind,
            ..exercise("cnf", "", "")
        };
        let mut sheets = class(0..students);
        let deal = dealt(&generated(&pattern, seed), true, &mut sheets, seed);
        assert_eq!((deal.variants, deal.sharing), (students, 0), "{kind:?}");
        assert_eq!(copies(&sheets, &deal), vec![0; students], "{kind:?}");
    }
}

#[test]
fn a_small_formula_is_shared_evenly_and_the_count_is_exact() {
    for (kind, formula, variants) in [
        // A clause over three variables, with any signs that need no double negation.
        ("cnf", "p -> (q | r)", 7),
        ("resolution", "{p, q} {-p, q} {p, -q} {-p, -q}", 1),
        // Either variable comes first, and each has either sign.
        ("propagation", "{a} {-a, b}", 8),
        ("tseitin", "!(p & q)", 4),
    ] {
        let mut sheets = class(0..11);
        let deal = dealt(&exercise(kind, formula, ""), false, &mut sheets, 1);
        let copies = copies(&sheets, &deal);
        assert_eq!(deal.variants, variants, "{kind}");
        assert_eq!(deal.sharing, copies.iter().filter(|&&it| it > 0).count());
        assert_eq!(deal.most, 11usize.div_ceil(variants));
        assert!((copies.iter()).all(|it| [deal.most - 1, deal.most].contains(&(it + 1))));
    }
}

#[test]
fn under_the_teachers_words_only_other_letters_change_and_the_count_is_exact() {
    let clauses = "{a, b} {-a, c} {-b, -c, d}";
    let meanings = r#", "text": "We sail unless there is fog.",
        "atoms": [{"name": "g", "means": "there is fog"}, {"name": "s", "means": "we sail"}]"#;
    let text = |text: &str| format!(r#", "text": "{text}""#);
    for (kind, formula, rest, variants) in [
        ("dpll", clauses, text("Mind clause 2, and ¬a."), 9),
        ("dpll", clauses, text("Take a to d in turn."), 1),
        ("propagation", "{x1} {-x1, x2}", text("So."), 9),
        ("cnf", "!(P & Q)", text("Use De Morgan's law."), 9),
        // After q come r, s, u and w.
        ("tseitin", "!(q & r)", text("Mind q."), 4),
        ("resolution", "{p} {-p, q} {-q}", text("So."), 9),
        (
            "entails",
            "p -> q, q |= p",
            text("Affirm the consequent."),
            9,
        ),
        ("entails", "p -> q, p |= q", text("So."), 1),
        ("table", "p -> q", text("So."), 1),
        ("formalise", "!g -> s", meanings.into(), 9),
        (
            "formalise",
            "!g -> s",
            text("We sail unless there is fog."),
            1,
        ),
        ("encode", "p | q", text("So."), 1),
    ] {
        let (first, mut sheets) = (exercise(kind, formula, &rest), class(0..9));
        let deal = dealt(&first, false, &mut sheets, 1);
        let copies = copies(&sheets, &deal);
        assert_eq!(deal.variants, variants, "{kind} {rest}");
        assert_eq!(deal.sharing, copies.iter().filter(|&&it| it > 0).count());
        assert_eq!(Some(&(deal.most - 1)), copies.iter().max());
        // All but the letters, and the order of those.
        let shape = |it: &Exercise| {
            let formula = it.open().unwrap().formula;
            let mut vars = Vec::from_iter(formula.vars());
            vars.sort_by_key(|&var| formula.name(var));
            let meaning = |var| it.atoms.iter().find(|own| own.name == formula.name(var));
            let meanings = Vec::from_iter(
                formula
                    .vars()
                    .map(|var| meaning(var).map(|it| it.means.clone())),
            );
            let clauses = Vec::from_iter(formula.clauses().map(<[_]>::to_vec));
            (vars, meanings, clauses, it.text.clone())
        };
        assert!(
            sheets
                .iter()
                .all(|it| shape(&it.exercises[0]) == shape(&first)),
            "{sheets:#?}"
        );
    }
}

#[test]
fn those_who_share_one_exercise_do_not_share_the_next() {
    let (first, mut sheets) = (exercise("propagation", "{a} {-a, b}", ""), class(0..24));
    dealt(&first, false, &mut sheets, 1);
    dealt(&first, false, &mut sheets, 1);
    for (at, sheet) in sheets.iter().enumerate() {
        assert!(
            sheets[..at]
                .iter()
                .all(|it| it.exercises != sheet.exercises)
        );
    }
}

#[test]
fn a_late_student_changes_no_other_sheet() {
    let first = exercise("dpll", "{-a, b, c} {-a, -b} {a, d} {-c, -d, e} {b, -e}", "");
    let [mut before, mut last, mut early] =
        [class(0..6), class(0..7), class([6, 0, 1, 2, 3, 4, 5])];
    for sheets in [&mut before, &mut last, &mut early] {
        dealt(&first, false, sheets, 1);
    }
    assert_eq!(before, last[..6]);
    assert_eq!(before, early[1..]);
}

#[test]
fn a_class_too_large_for_the_usual_letters_gets_others() {
    let (first, mut sheets) = (exercise("cnf", "(p -> q) -> q", ""), class(0..20));
    // Two letters make only 16 functions.
    assert_eq!(dealt(&first, true, &mut sheets, 1).sharing, 0);
}

#[test]
fn an_outline_never_rules_out_what_the_marker_accepts() {
    let clauses = "{-a, b, c} {-a, -b} {-a, b, -c} {a, -b, c} {a, b}";
    let (random, mut fitting) = (&mut Random::new(1), 0);
    for (kind, formula, rest) in [
        ("cnf", "(p -> q) | (r & !r)", ""),
        ("tseitin", "(p -> q) -> q", ""),
        ("resolution", "{p, q} {-p, q} {r, -q} {-r, -q}", ""),
        ("propagation", "{a} {b} {-a, -b, c}", ""),
        ("dpll", clauses, ""),
        ("dpll", clauses, r#", "rule": "any""#),
        ("dpll", clauses, r#", "course": {"pure": true}"#),
        ("dpll", clauses, r#", "course": {"pureFirst": true}"#),
        ("watched", "{a, b, c} {-a, -b}", ""),
        ("cdcl", clauses, r#", "rule": "any""#),
        ("cdcl", clauses, r#", "course": {"restarts": 1}"#),
    ] {
        let (first, alphabet) = (exercise(kind, formula, rest), &mut Alphabet::default());
        let first = first.open().unwrap();
        let variant = |_| {
            let task = disguise::disguised(&first, true, random);
            (Outline::of(&task, alphabet), bare_key(&task), task)
        };
        let all = Vec::from_iter((0..12).map(variant));
        for ((sheet, _, task), (other, key, _)) in
            all.iter().flat_map(|a| all.iter().map(move |b| (a, b)))
        {
            let fits = accepts(task, key);
            assert!(!fits || sheet.may_accept(other), "{kind} {rest} {key:?}");
            assert!(fits || !sheet.has_key_of(other), "{kind} {rest} {key:?}");
            fitting += usize::from(fits);
        }
    }
    // 132 of the pairs are a key and its own sheet.
    assert!(fitting > 160, "only {fitting} pairs fit");
}
