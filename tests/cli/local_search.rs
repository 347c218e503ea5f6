//! `solve` with the local searches.

use crate::support::{Scratch, example};

const SOLVERS: [&str; 4] = ["tokens", "tokens-plain", "probsat", "walksat"];

/// Every clause over three variables: unsatisfiable, but not by unit propagation.
const CUBE: &str = "p cnf 3 8\n1 2 3 0 1 2 -3 0 1 -2 3 0 1 -2 -3 0 \
                    -1 2 3 0 -1 2 -3 0 -1 -2 3 0 -1 -2 -3 0\n";

/// Random 3-SAT, less the clauses that "every variable is true" or its opposite would break.
fn planted(vars: u64, clauses: usize) -> String {
    let mut state = 1u64;
    let mut literal = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        let var = ((state >> 33) % vars + 1) as i64;
        if state >> 32 & 1 == 0 { var } else { -var }
    };
    let lines = std::iter::repeat_with(|| [literal(), literal(), literal()])
        .filter(|clause| clause.iter().any(|&lit| lit > 0) && clause.iter().any(|&lit| lit < 0))
        .map(|[a, b, c]| format!("{a} {b} {c} 0\n"));
    let body: String = lines.take(clauses).collect();
    format!("p cnf {vars} {clauses}\n{body}")
}

fn solve(formula: &str, flags: &str) -> crate::support::Run {
    let args: Vec<_> = ["solve", "-"].into_iter().chain(flags.split(' ')).collect();
    Scratch::new().pipe(&args, formula)
}

fn statistic(output: &str, name: &str) -> u64 {
    let prefix = format!("c {name}: ");
    let value = output.lines().find_map(|line| line.strip_prefix(&prefix));
    value.expect(output).parse().unwrap()
}

#[test]
fn each_solver_finds_the_one_model_of_the_reference_board() {
    let board = std::fs::read_to_string(example("colors.cnf")).unwrap();
    let values = |output: String| output[output.find("s SATISFIABLE").unwrap()..].to_owned();
    let expected = values(solve(&board, "--solver embedded").exits(10));
    for solver in SOLVERS {
        let run = solve(&board, &format!("--solver {solver} --seed 1"));
        assert_eq!(run.stderr, "");
        assert_eq!(values(run.exits(10)), expected);
    }
}

#[test]
fn odd_clauses_and_no_clauses_are_solved() {
    for solver in SOLVERS {
        let flags = format!("--solver {solver} --seed 2");
        let odd = "p cnf 4 5\n1 1 0\n2 -2 0\n-1 -2 -2 0\n2 3 0\n-4 0\n";
        assert!(solve(odd, &flags).exits(10).contains("v 1 -2 3 -4 0"));
        assert!(solve("p cnf 0 0\n", &flags).exits(10).contains("v 0"));
    }
}

#[test]
fn an_unsatisfiable_formula_is_unknown_at_a_limit() {
    for solver in SOLVERS {
        let run = solve(CUBE, &format!("--solver {solver} --step-limit 5e3 -j 2"));
        let output = run.says(0, "the step limit was reached").stdout;
        assert!(output.ends_with("c steps: 5000\nc lowest cost: 1\ns UNKNOWN\n"));

        let run = solve(CUBE, &format!("--solver {solver} --time-limit 0.05 -j 2"));
        let output = run.says(0, "the time limit was reached").stdout;
        assert!(output.ends_with("s UNKNOWN\n"));

        let run = solve("p cnf 1 2\n1 0\n0\n", &format!("--solver {solver}"));
        let output = run.says(0, "a clause is empty").stdout;
        assert!(output.ends_with("c steps: 0\ns UNKNOWN\n"));
    }
}

#[test]
fn the_output_is_the_same_for_any_jobs() {
    let formula = planted(120, 540);
    let mut most_tries = 0;
    for seed in 1..=5 {
        let with_jobs = |jobs| {
            solve(
                &formula,
                &format!("--solver tokens --seed {seed} -j {jobs}"),
            )
            .exits(10)
        };
        let alone = with_jobs(1);
        assert_eq!([with_jobs(2), with_jobs(1000)], [alone.as_str(); 2]);
        most_tries = most_tries.max(statistic(&alone, "tries"));
    }
    assert!(most_tries > 2, "there was no race");
}

#[test]
fn a_run_needs_exactly_the_steps_that_it_reports() {
    let formula = planted(100, 350);
    for solver in SOLVERS {
        let flags = format!("--solver {solver} --seed 3");
        let free = solve(&formula, &flags).exits(10);
        let limited = |limit| solve(&formula, &format!("{flags} --step-limit {limit}"));
        let steps = statistic(&free, "steps");
        assert_eq!(limited(steps).exits(10), free);
        limited(steps - 1).exits(0);
    }
}

#[test]
fn a_fresh_seed_is_reported_and_repeats_the_run() {
    let formula = planted(100, 250);
    let first = solve(&formula, "--solver tokens").exits(10);
    let flags = format!("--solver tokens --seed {}", statistic(&first, "seed"));
    assert_eq!(solve(&formula, &flags).exits(10), first);
}

#[test]
fn parameters_can_be_set_and_are_reported() {
    for (flags, last_try) in [
        ("tokens", "majority start, odds (0.9 + breaks)^-2.15"),
        (
            "tokens --no-forecast --cb 3",
            "majority start, odds (0.9 + breaks)^-3",
        ),
        ("probsat", "random start, odds (0.9 + breaks)^-2.06"),
        ("probsat --cb 100", "random start, odds (0.9 + breaks)^-100"),
        ("walksat --noise 0.4", "random start, noise 0.4"),
        ("tokens-plain --noise 0", "random start, noise 0"),
    ] {
        let output = solve(CUBE, &format!("--step-limit 50 --solver {flags}")).exits(0);
        assert!(
            output.contains(&format!("c last try: {last_try}\n")),
            "{output}"
        );
    }
}

#[test]
fn a_large_formula_gets_a_forecast_unless_it_is_turned_off() {
    for (flag, start) in [
        ("", "forecast of 32 sweeps"),
        (" --no-forecast", "majority start"),
    ] {
        let flags = format!("--solver tokens --seed 1 --step-limit 1300{flag}");
        let output = solve(&planted(600, 2520), &flags).stdout;
        assert!(
            output.contains(&format!("c tries: 2\nc last try: {start},")),
            "{output}"
        );
    }
}

#[test]
fn a_flag_that_is_idle_or_out_of_range_is_refused() {
    for (flags, complaint) in [
        ("--step-limit 5", "--step-limit needs --solver tokens"),
        (
            "--solver walksat --cb 2",
            "--cb needs --solver tokens or probsat",
        ),
        (
            "--solver tokens --noise 0.5",
            "--noise needs --solver tokens-plain or walksat",
        ),
        (
            "--solver probsat --no-forecast",
            "--no-forecast needs --solver tokens",
        ),
        (
            "--solver walksat --noise NaN",
            "expected a number from 0 to 1",
        ),
        (
            "--solver probsat --cb 0.5",
            "expected a number from 1 to 100",
        ),
        (
            "--solver tokens --step-limit 1.5",
            "expected a whole number of steps",
        ),
    ] {
        assert_eq!(solve(CUBE, flags).says(2, complaint).stdout, "");
    }
}
