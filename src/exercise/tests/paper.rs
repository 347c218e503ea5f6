//! What books leave unsaid, or say in another order, and what must not pass for that.

use serde_json::json;

use super::forms::{assert_marks, assert_right, task};
use crate::exercise::ExerciseKind::{Cdcl, Cnf, Dpll, Propagation, Resolution, Tseitin, Watched};

const ONE_CONFLICT: &str = "{-a,b} {-a,-b} {a,c}";

#[test]
fn a_conflict_may_show_in_what_comes_before_or_after_it() {
    let dpll = task(Dpll, ONE_CONFLICT, json!(null));
    assert_right(
        &dpll,
        &[
            "decide a / b by 1 / -b by 2 / conflict / flip a / c / sat",
            "a^d / a^d b / ¬a / ¬a c / sat",
            "Case a = 1: / b / clause 2 fails / Case a = 0: / c / Model: {¬a, c}",
        ],
    );
    assert_marks(
        &dpll,
        &[
            (
                "a* b / -b by 3 / conflict / flip a / c / sat",
                "33 missed-conflict",
            ),
            (
                "a* b / conflict / flip a / c / Model: {a, c}",
                "83 wrong-model",
            ),
            ("a* b / conflict / flip a / c / {-a, c}", "83 unfinished"),
            (
                "a* b / conflict / flip a / c // so it is satisfiable",
                "review 4",
            ),
            ("a* b / conflict / flip a / c / # SAT", "review 5"),
            ("a* b / conflict / flip a / c // unit", "83 unfinished"),
        ],
    );
    assert_right(
        &task(Dpll, "{a,b} {-a,b} {a,-b} {-a,-b}", json!(null)),
        &["a* b / conflict / flip a / b / conflict / backtrack / unsat"],
    );
    let cdcl = task(Cdcl, "{-a,c} {-b,-c,d} {-b,-c,-d}", json!(null));
    assert_right(
        &cdcl,
        &[
            "a* c b* d -d / learn {-b, -c} / backjump 1 / -b / sat",
            "a* c b* d / conflict / backjump 1 / learn {-b, -c} / -b / sat",
        ],
    );
    assert_marks(
        &cdcl,
        &[(
            "a* c b* d / learn {-b, -c} / backjump / -b / sat",
            "review 3",
        )],
    );
}

#[test]
fn what_a_backtrack_has_undone_is_no_longer_so() {
    let dpll = task(Dpll, ONE_CONFLICT, json!(null));
    for stale in ["b", "conflict"] {
        let answer = format!("a* b\nconflict\nbacktrack\n{stale}\n-a\nc\nsat");
        let mark = super::marked(&dpll, &answer).unwrap();
        assert_eq!(mark.mistake.unwrap().0, 4);
    }
    assert_right(
        &task(Dpll, "{-a,b} {-a,-b} {a,conflict}", json!(null)),
        &["decide a / b / conflict 2 / flip a / conflict / sat"],
    );
}

#[test]
fn propagation_may_just_stop_and_a_shared_value_is_for_review() {
    assert_marks(
        &task(Propagation, "{a} {-a,-b} {b,c} {d,e}", json!(null)),
        &[
            ("a, -b, c", "100"),
            ("a, -b", "50 unfinished"),
            ("a, b = 0 / c", "review 1"),
            ("a = 1, b = 0 / c", "100"),
        ],
    );
    assert_marks(
        &task(Dpll, "{a,b} {-a,-b}", json!(null)),
        &[("a* -b / sat: a, b = 0", "review 2")],
    );
}

#[test]
fn a_conversion_may_work_on_a_part_and_must_end_in_its_result() {
    let cnf = task(Cnf, "(p -> q) -> r", json!(null));
    assert_right(
        &cnf,
        &[
            "p → q ≡ ¬p ∨ q / ¬(¬p ∨ q) = p ∧ ¬q / (p ∨ r) ∧ (¬q ∨ r)",
            "(p -> q) -> r => (p | r) & (~q | r)",
            r"(p \to q) \to r &\equiv \neg(\neg p \lor q) \lor r \\ / &\equiv (p \lor r) \land (\neg q \lor r)",
        ],
    );
    assert_marks(
        &cnf,
        &[
            ("p → q ≡ p ∨ ¬q / (p ∨ r) ∧ (¬q ∨ r)", "50 not-equivalent"),
            ("p → q ≡ ¬p ∨ q", "0 unfinished"),
            ("(p ∨ r) ∧ (¬q ∨ r) / Answer: (p ∧ ¬q) ∨ r", "review 2"),
        ],
    );
}

#[test]
fn other_words_of_the_books_are_read() {
    let parts =
        "x = p & q / y = x | r / {-x, p}, {-x, q}, {x, -p, -q} / {-y, x, r}, {y, -x}, {y, -r}";
    let [valued, asserted] = ["y = true", "assert y"].map(|root| format!("{parts} / {root}"));
    assert_right(
        &task(Tseitin, "(p & q) | r", json!(null)),
        &[&valued, &asserted],
    );
    assert_right(
        &task(Watched, "{-a,b,c} {-b,-a}", json!(null)),
        &["decide a / clause 1: watch c instead of ¬a / -b / c / sat"],
    );
    assert_right(
        &task(Resolution, "{p} {-p,q} {-q}", json!(null)),
        &["3. ¬q negated goal / 4. q 1, 2 / 5. {} 3, 4"],
    );
}

#[test]
fn a_saved_try_that_is_not_read_leaves_its_answer_for_review() {
    let tries = ["decide a", "propagate b obviously", "sat"].map(String::from);
    let review = task(Dpll, "{a,b} {-a,b}", json!(null)).mark_tries(&tries);
    assert_eq!(review.unwrap_err().line, 2);
}

/// The manual says that such a file proves no more than a typed answer.
#[test]
fn saved_tries_without_the_wrong_ones_earn_what_the_same_steps_do_when_typed() {
    let task = task(Dpll, "{a,b} {-a,b}", json!(null));
    let mut tries = Vec::from(["decide a", "propagate -b", "propagate b", "sat"].map(String::from));
    assert_eq!(task.mark_tries(&tries).unwrap().percent(), 67);
    tries.remove(1);
    for end in 1..=tries.len() {
        let typed = super::typed(&task, &tries[..end]);
        assert_eq!(
            task.mark_tries(&tries[..end]).unwrap().percent(),
            typed.percent()
        );
    }
}

#[test]
fn a_hash_may_be_the_empty_clause() {
    assert_marks(
        &task(Resolution, "{p} {-p,q} {-q}", json!(null)),
        &[
            ("{q} from 1, 2 / # from 3, 4", "100"),
            ("4. {q} (1, 2) / 5. # (3, 4)", "100"),
            ("4. {q} / 5. #", "100"),
            ("{q} from 1, 2 / resolve 3 and 4 to get #", "100"),
            ("{q} / # from 1, 2 / # from 3, 4", "100"),
            ("{q} # from 1, 2 / {} # from 3, 4", "100"),
            ("{q} from 1, 2 / #", "review 2"),
            ("{q} / # from 1, 2", "50 unfinished"),
            ("{q} from 1, 2 / // # from 3, 4", "50 unfinished"),
        ],
    );
    assert_marks(
        &task(Propagation, "{p} {-p,q} {-q}", json!(null)),
        &[("p / q / # by 3", "100"), ("p / q / #", "review 3")],
    );
}

#[test]
fn a_backjump_may_show_only_in_the_trail_or_in_a_level() {
    let cdcl = task(Cdcl, "{-a,d} {-c,-d,e} {-c,-d,-e} {b,c}", json!(null));
    let learned = "a* d b* c* e / conflict / learn {-c, -d}";
    for (rest, due) in [
        ("a* d -c / a* d -c b / sat", "100"),
        ("a^d d / -c by 5 / b / sat", "100"),
        ("a* d b* c* e / a* d -c b / sat", "100"),
        ("propagate -c at level 1 / b / sat", "100"),
        ("a* d b* -c / b / sat", "91 wrong-level"),
        ("-c@0 / b / sat", "91 wrong-level"),
        ("-c / b / sat", "91 out-of-turn"),
    ] {
        assert_marks(&cdcl, &[(&format!("{learned} / {rest}"), due)]);
    }
    let late = "a* d b* c* e / conflict / a* d -c / learn {-c, -d} / b / sat";
    assert_marks(&cdcl, &[(late, "review 3")]);
    assert_right(
        &task(Cdcl, ONE_CONFLICT, json!(null)),
        &["a* b / conflict / learn {-a} / -a c / sat"],
    );
}

#[test]
fn a_watch_may_be_named_by_its_variable() {
    assert_right(
        &task(Watched, "{-a,b,c} {-b,-a}", json!(null)),
        &["decide a / watch 1: a -> c / -b / c / sat"],
    );
    assert_marks(
        &task(Watched, "{-a,b,-c} {-b,-a}", json!(null)),
        &[
            ("decide a / watch 1: a -> c / -b / -c / sat", "100"),
            ("decide a / watch 1: a -> -c / -b / -c / sat", "100"),
            ("decide a / watch 1: c / -b / -c / sat", "review 2"),
            (
                "decide a / watch 1: -a -> c / -b / -c / sat",
                "80 wrong-watch",
            ),
            (
                "decide a / watch 1: b -> -c / -b / -c / sat",
                "80 wrong-watch",
            ),
        ],
    );
}
