use super::*;
use crate::logic::{Limits, display, read};
use crate::sat::{Model, count_models};

fn clauses(text: &str) -> String {
    let formula = read(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    display(&formula)
        .to_string()
        .lines()
        .filter(|line| !line.starts_with("vars:"))
        .collect()
}

#[test]
fn queens_have_their_known_counts() {
    let text = "param n = 4\nvars: q(1..n, 1..n)
        forall r in 1..n: exactly 1 (q(r,c) for c in 1..n)
        forall c in 1..n: atmost 1 (q(r,c) for r in 1..n)
        forall r, c, s, d in 1..n if r < s and abs(c - d) == s - r:
          !q(r,c) | !q(s,d)";
    for (n, models) in [(1, 1), (3, 0), (5, 10), (6, 4), (8, 92)] {
        let settings = Settings {
            params: &[("n".into(), n)],
            ..Settings::default()
        };
        let formula = Theory::read(text, &settings)
            .unwrap()
            .cnf(Method::Auto)
            .unwrap()
            .formula;
        assert_eq!(
            count_models(&formula, &Budget::unlimited())
                .unwrap()
                .to_u128(),
            Some(models)
        );
    }
}

#[test]
fn ranges_tests_and_arithmetic() {
    for (text, expected) in [
        (
            "p(-7/2, -7%2, 7/-2, 7%-2, sqrt(15), 2+3*4-1)",
            "(p(-4,1,-4,-1,3,13))",
        ),
        (
            "p(min(3,1,2), max(1,2), abs(-2), (1+2)*3, 10-2-3)",
            "(p(1,2,2,9,5))",
        ),
        (
            "forall i in 1..3, j in i+1..3: p(i,j)",
            "(p(1,2)) & (p(1,3)) & (p(2,3))",
        ),
        (
            "exists i in 1..4 if i % 2 == 0 or i <= 1: p(i)",
            "(p(1) | p(2) | p(4))",
        ),
        (
            "let n = 12\np(max(d for d in 1..sqrt(n) if n % d == 0), min(2*d for d in 2..n))",
            "(p(3,4))",
        ),
        (
            "grid: d(1..1, 1..1, 1..2)",
            "(d(1,1,1) | d(1,1,2)) & (!d(1,1,1) | !d(1,1,2))",
        ),
        ("forall i in 1..0: p(i)\nexists i in 1..0: p(i)", "()"),
        (
            "a & forall i in 1..2: p(i) | b",
            "(a) & (p(1) | b) & (p(2) | b)",
        ),
        ("vars: p(1..2)\nforall i in 1..2: i < 2 -> p(i+1)", "(p(2))"),
        ("vars: p(1..2)\nforall i in 1..2: i == 2 | p(i+1)", "(p(2))"),
        (
            "vars: p(1..2)\nexists i in 1..2: (i+1)*2 <= 4 & p(i+1)",
            "(p(2))",
        ),
        (
            "forall i in -2..0 if i<-1 or -i == 0: i(i)",
            "(i(-2)) & (i(0))",
        ),
        (
            "forall i in 0..2 if i > 0 and 2/i == 1 and !(i != 2): p(i)",
            "(p(2))",
        ),
        (
            "forall i in 2..5 if forall d in 2..i-1: i % d != 0: p(i)",
            "(p(2)) & (p(3)) & (p(5))",
        ),
        (
            "let all = {red, blue}\nforall c in all if c != red: p(c) | p(red)",
            "(p(blue) | p(red))",
        ),
        (
            "param k = 1\n-a\natleast (k+1) (p(i) for i in 1..1, b)",
            "(!a) & (p(1)) & (b)",
        ),
        (
            "atleast 1 (exists i, j in 1..1: p(i,j,k) for k in 1..2)",
            "(p(1,1,1) | p(1,1,2))",
        ),
        (
            "vars:\n  p(1..2),\n  q({a, b})\n∀i ∈ {1..1}: p(i) | q(b)",
            "(p(1) | q(b))",
        ),
    ] {
        assert_eq!(clauses(text), expected, "{text}");
    }
}

#[test]
fn declared_atoms_are_numbered_last_index_fastest() {
    let formula = read("vars: a q(1..2, 0..1)\nq(2,0)").unwrap();
    let names: Vec<_> = formula.vars().map(|var| formula.name(var)).collect();
    assert_eq!(names, ["a", "q(1,0)", "q(1,1)", "q(2,0)", "q(2,1)"]);
}

#[test]
fn errors_give_the_rule_and_the_values() {
    let settings = Settings {
        limits: Limits::INTERACTIVE,
        ..Settings::default()
    };
    for (text, expected) in [
        (
            "vars: q(1..3)\nrule \"after {r}\": forall r in 1..3:\n  q(r+1)",
            "3:3: `q(4)` is outside `q(1..3)`, in rule \"after 3\", with r = 3",
        ),
        (
            "forall i, j in 0..1: p(1/j)",
            "1:26: this divides by zero, with i = 0, j = 0",
        ),
        ("forall i in 1..n: p(i)", "1:16: `n` is not defined"),
        ("forall i in 1..2: p(j)", "1:21: `j` is not defined"),
        ("forall i in 1..2: i", "1:19: `i` gives a number"),
        (
            "forall i in 1..2 if p(i): a",
            "1:21: a test cannot hold an atom",
        ),
        ("forall i: p(i)", "1:9: expected `in`"),
        (
            "rule \"row {c}\": forall r in 1..2: p(r)",
            "1:11: `c` is no `param`",
        ),
        ("p(1)\nvars: p(1..2)", "2:7: this must be declared before"),
        ("exactly(1, a, b)", "1:10: expected an operator, or `)`"),
        (
            "p(4000000000 * 4000000000)",
            "1:16: this number is too large",
        ),
        (
            "grid: s(1..rows, 1..cols)",
            "1:12: these are a puzzle's rules",
        ),
        (
            "forall i in 1..10000000000: p(i)",
            "1:13: expanding this is past the limit",
        ),
        (
            "forall a, b, c, d in 1..999 if a + b + c + d == 0: p",
            "1:22: expanding this is past",
        ),
        (
            "vars: p(1..99999, 1..99999)",
            "1:7: this declares 9999800001 atoms",
        ),
        (
            "exactly 5000 (p(i) for i in 1..10000)",
            "1:1: the clauses are past the limit",
        ),
    ] {
        let outcome = Theory::read(text, &settings).and_then(|theory| theory.cnf(Method::Auto));
        let error = outcome.map(drop).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{text}: {error}");
    }
    let settings = Settings {
        params: &[("m".into(), 1)],
        ..Settings::default()
    };
    let error = Theory::read("param n = 2\np(n)", &settings).unwrap_err();
    assert_eq!(
        error.message,
        "there is no `param` named `m`: the text has n"
    );
}

fn is_one_region(bits: u32, cols: u32) -> bool {
    let mut reached = bits & bits.wrapping_neg();
    for _ in 0..bits.count_ones() {
        for cell in (0..16).filter(move |cell| reached >> cell & 1 == 1) {
            let sideways = (u32::from(cell % cols > 0) << cell >> 1)
                | (u32::from(cell % cols < cols - 1) << cell << 1);
            reached |= bits & (sideways | 1 << cell << cols | 1 << cell >> cols);
        }
    }
    reached == bits
}

#[test]
fn connected_agrees_with_flood_fill() {
    for (rows, cols) in [(1, 1), (1, 5), (2, 2), (3, 3), (3, 4)] {
        let cells = format!("vars: w(1..{rows}, 1..{cols})");
        let ranges = format!("for r in 1..{rows}, c in 1..{cols}");
        let all = 0..1 << (rows * cols);
        for (text, kept, added) in [
            (format!("{cells}\nconnected (w(r,c) {ranges})"), !0, 0),
            (
                format!("{cells}\nconnected (r + c == 2 | w(r,c) {ranges} if r + c != 3 | r > 1)"),
                if cols > 1 { !2 } else { !0 },
                1,
            ),
        ] {
            let expected: Vec<_> = all
                .clone()
                .map(|bits| is_one_region(bits & kept | added, cols))
                .collect();
            let theory = theory(&text);
            assert_eq!(table(&theory.lazy_cnf().unwrap()), expected, "{text}");
            for method in [Method::Auto, Method::Polarity] {
                assert_eq!(table(&theory.cnf(method).unwrap()), expected, "{text}");
            }
        }
    }
}

#[test]
fn a_conflict_is_minimal_and_told_in_the_rules_words() {
    let theory = theory(
        "vars: w(1..1, 1..5)
        rule \"cell {c} is in\": forall c in {1, 2, 5}: w(1,c)
        rule \"no three in a row\": forall c in 3..3: atmost 2 (w(1,d) for d in c..c+2)
        a | b
        rule \"one piece\": connected (w(r,c) for r in 1..1, c in 1..5)",
    );
    let core = theory
        .conflict(&theory.lazy_cnf().unwrap(), &Budget::unlimited())
        .unwrap()
        .unwrap();
    let told: Vec<_> = core
        .into_iter()
        .map(|instance| theory.describe(instance))
        .collect();
    assert!(["cell 1 is in", "cell 2 is in"].contains(&&*told[0]));
    assert_eq!(
        told[1..],
        ["cell 5 is in", "no three in a row (c = 3)", "one piece"]
    );
    assert_eq!(theory.sentence(4), "a | b");
}

#[test]
fn theories_meet_over_their_names() {
    let (mut one, mut other) = (theory("p -> q"), theory("r\n!q -> !p"));
    let (own, theirs) = (one.whole().unwrap(), other.whole().unwrap());
    let theirs = one.import(&other, theirs);
    let differ = one.circuit.and(vec![own, !theirs]);
    let model: Model = [true, true, false].into_iter().collect();
    assert!(one.circuit.evaluate(&model)(differ));
    let rows = table(&one.requiring(differ).lazy_cnf().unwrap());
    assert_eq!(rows, [true, false, true, true, false, false, false, false]);
}
