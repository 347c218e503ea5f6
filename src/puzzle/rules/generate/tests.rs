//! Generated puzzles, judged by the models of their plain clauses.

use crate::logic::Method;
use crate::puzzle::audit::Order;
use crate::puzzle::rules::Rules;
use crate::puzzle::{Clue, Clues, Grade, Kind, Memory, PuzzleError, PuzzleResult, Rating, Size};
use crate::sat::{Budget, Solver, testing::asked_at_most};

macro_rules! rules {
    ($name:literal) => {
        include_str!(concat!("../../../../tests/rules/", $name, ".sat"))
    };
}

macro_rules! shipped {
    ($name:literal) => {
        include_str!(concat!("../kinds/", $name, ".sat"))
    };
}

macro_rules! example {
    ($name:literal) => {
        include_str!(concat!("../../../../examples/kinds/", $name, ".sat"))
    };
}

fn generate(text: &str, side: usize, grade: Grade, seed: u64) -> PuzzleResult<Clues> {
    let size = Size {
        width: side,
        height: side,
    };
    Rules::parse(text, &[])?.generate(size, grade, seed, &Budget::unlimited())
}

/// A new puzzle and the true atoms of its answer, once it is seen to have one solution and its grade.
fn checked(text: &str, side: usize, grade: Grade, seed: u64) -> (Clues, Vec<usize>) {
    let (rules, budget) = (Rules::parse(text, &[]).unwrap(), &Budget::unlimited());
    let clues = generate(text, side, grade, seed).unwrap();
    let has_others = clues.others.iter().flatten().any(Option::is_some);
    assert!(
        clues.num_clues() > 0 || clues.num_regions() > 1 || has_others,
        "{text}"
    );
    let theory = rules.theory(&clues, budget).unwrap();
    let of_cells = theory
        .grid()
        .map_or(0, |grid| grid.domains.iter().map(Vec::len).product());
    let of_edges = theory.edges().map_or(0, |edges| {
        edges.lattice.num_edges()
            * edges
                .values
                .map_or(1, |(first, last)| (last - first + 1) as usize)
    });
    let atoms = of_cells + of_edges;
    let mut solver = Solver::for_formula(&theory.cnf(Method::Tseitin).unwrap().formula);
    let model = solver.solve(&[], budget).decided().unwrap().unwrap();
    solver.add_clause(model.literals().take(atoms).map(|lit| !lit));
    assert_eq!(solver.solve(&[], budget).decided(), Ok(None), "{text}");
    let memory = &mut Memory::default();
    let explained = rules.open(&clues, memory, budget).unwrap().explain(budget);
    assert_eq!(explained.unwrap().verdict.rating(), Rating::Graded(grade));
    let held = model.literals().take(atoms).filter(|lit| lit.is_positive());
    (clues, held.map(|lit| lit.var().index()).collect())
}

#[test]
fn puzzles_of_many_kinds_have_one_solution_and_their_grade() {
    for (text, side, grade) in [
        (include_str!("../kinds/akari.sat"), 5, Grade::Easy),
        (include_str!("../kinds/starbattle.sat"), 5, Grade::Medium),
        (rules!("minesweeper"), 5, Grade::Hard),
        (rules!("mosaic"), 4, Grade::Medium),
        (rules!("kuromasu"), 4, Grade::Medium),
        (rules!("futoshiki"), 4, Grade::Easy),
        (rules!("norinori"), 4, Grade::Medium),
        (rules!("hitori"), 4, Grade::Medium),
        (rules!("jigsaw"), 4, Grade::Easy),
        (rules!("yinyang"), 4, Grade::Medium),
        (rules!("slitherlink"), 4, Grade::Medium),
    ] {
        assert!(!checked(text, side, grade, 1).1.is_empty(), "{text}");
    }
}

#[test]
fn kinds_that_can_drop_no_clue_have_harder_grades() {
    for (text, side, grade) in [
        (shipped!("kakuro"), 6, Grade::Medium),
        (shipped!("nurikabe"), 5, Grade::Medium),
        (shipped!("nonogram"), 8, Grade::Hard),
        (example!("hashi"), 6, Grade::Medium),
    ] {
        checked(text, side, grade, 1);
    }
}

#[test]
fn loops_are_long() {
    let (_, lines) = checked(shipped!("slitherlink"), 4, Grade::Medium, 1);
    assert!(lines.len() >= 12, "of 25 corners");
    let (_, lines) = checked(shipped!("masyu"), 5, Grade::Easy, 1);
    assert!(lines.len() >= 12, "of 25 cells");
}

#[test]
fn a_nonogram_has_all_its_lists_and_much_ink() {
    let (clues, ink) = checked(shipped!("nonogram"), 5, Grade::Easy, 1);
    assert!(clues.others.iter().flatten().all(Option::is_some));
    assert!((6..=19).contains(&ink.len()));
}

#[test]
fn each_run_of_a_kakuro_has_a_sum_and_two_cells_or_more() {
    let (clues, _) = checked(shipped!("kakuro"), 5, Grade::Easy, 1);
    let is_white = |at: usize| clues.cells.get(at) == Some(&Some(Clue::Number(0)));
    assert!((0..25).filter(|&at| is_white(at)).count() >= 4);
    for at in (0..25).filter(|&at| is_white(at)) {
        for (field, step) in [5, 1].into_iter().enumerate() {
            if !is_white(at - step) {
                let clue = clues.spelled(clues.size.cell(at - step)).unwrap();
                assert!(is_white(at + step) && clue.split(',').nth(field) != Some(""));
            }
        }
    }
}

#[test]
fn each_cage_has_its_total_in_its_first_cell() {
    for text in [shipped!("killer"), example!("kenken")] {
        let (clues, _) = checked(text, 4, Grade::Easy, 1);
        let cages = clues.regions.as_ref().unwrap();
        for (at, clue) in clues.cells.iter().enumerate() {
            assert_eq!(clue.is_some(), !cages[..at].contains(&cages[at]));
        }
    }
}

#[test]
fn parts_are_built_around_their_numbers() {
    let numbers =
        |clues: &Clues| Vec::from_iter(clues.cells.iter().flatten().filter_map(Clue::number));
    let areas = numbers(&checked(shipped!("shikaku"), 4, Grade::Easy, 1).0);
    assert!(areas.iter().sum::<u32>() == 16 && !areas.contains(&1));
    let (clues, wall) = checked(shipped!("nurikabe"), 4, Grade::Easy, 1);
    assert_eq!(
        numbers(&clues).iter().sum::<u32>() as usize + wall.len(),
        16
    );
}

#[test]
fn hints_that_are_not_needed_are_dropped() {
    let (clues, _) = checked(shipped!("skyscrapers"), 4, Grade::Easy, 1);
    assert!(clues.num_clues() < 4 && clues.others.iter().flatten().any(Option::is_none));
    assert_eq!(clues.variant.value("tallest"), Some(4));
    let rules = Rules::parse(shipped!("skyscrapers"), &[]).unwrap();
    let variant = crate::puzzle::variant_name(&rules, &clues, &Budget::unlimited());
    assert_eq!(variant.unwrap(), None);
    let hurried = Budget::until(|| true);
    assert!(crate::puzzle::variant_name(&rules, &clues, &hurried).is_err());
}

#[test]
fn kinds_that_are_not_shipped_need_nothing_but_their_rules() {
    for text in [
        example!("creek"),
        example!("hashi"),
        example!("tent"),
        example!("yajilin"),
    ] {
        assert!(!checked(text, 4, Grade::Easy, 1).1.is_empty(), "{text}");
    }
}

#[test]
fn a_generate_line_binds_new_puzzles_and_no_others() {
    let text = "input clue(cells): 0..4
        grid: shaded
        forall p in clue: count(shaded(q) for q in neighbours(p)) == clue(p)
        generate \"the top row is shaded\": forall p in row(1): shaded(p)";
    assert!(
        checked(text, 4, Grade::Easy, 1)
            .1
            .starts_with(&[0, 1, 2, 3])
    );
    let rules = Rules::parse(text, &[]).unwrap();
    assert_eq!(rules.program.rule_names().len(), 1);
    let blank = rules.theory(&Clues::blank(Size::square(4)), &Budget::unlimited());
    assert_eq!(blank.unwrap().facts().len(), 0);
}

#[test]
fn an_audit_has_a_puzzle_for_each_rule_with_declared_inputs() {
    let (rules, budget) = (
        Rules::parse(shipped!("slitherlink"), &[]).unwrap(),
        &Budget::unlimited(),
    );
    let order = Order {
        size: Some(Size::square(4)),
        like: None,
        without: &[],
        only_solvable: false,
    };
    let (drafts, untested) = rules.make_test_puzzles(order, budget).unwrap();
    assert_eq!((drafts.len(), untested.len()), (5, 0));
    for draft in drafts {
        let theory = rules.theory(&draft.clues, budget).unwrap();
        let mut solver = Solver::for_formula(&theory.cnf(Method::Tseitin).unwrap().formula);
        assert_eq!(
            solver.solve(&[], budget).decided().unwrap().is_some(),
            draft.solvable
        );
    }
}

#[test]
fn a_nurikabe_is_found_though_the_blank_grid_has_no_solution() {
    let (clues, sea) = checked(rules!("nurikabe"), 4, Grade::Medium, 1);
    let land: u32 = clues.cells.iter().flatten().filter_map(Clue::number).sum();
    assert_eq!(land as usize + sea.len(), 16);
}

#[test]
fn tents_have_trees_though_the_blank_grid_has_one_solution() {
    let (clues, tents) = checked(rules!("tents"), 5, Grade::Easy, 1);
    let trees = clues
        .cells
        .iter()
        .flatten()
        .filter(|it| it.number().is_none());
    assert!(tents.len() >= 3 && trees.count() == tents.len());
}

#[test]
fn clues_may_constrain_other_cells_than_their_own() {
    let text = "grid: v(1..rows, 1..cols, 1..2)
        forall r in 1..rows, c in 1..cols if given(r,c):
          v(r,c,clue(r,c)) & (c > 1 & given(r,c-1) -> v(r,1,1))";
    for seed in 0..6 {
        checked(text, 3, Grade::Easy, seed);
    }
}

#[test]
fn what_cannot_be_made_is_told_with_its_cause() {
    let cause = |text, side| {
        generate(text, side, Grade::Easy, 1)
            .unwrap_err()
            .to_string()
    };
    let binairo = include_str!("../kinds/binairo.sat");
    assert_eq!(
        cause(binairo, 3),
        "no grid of size 3×3 keeps the rules, whatever its clues"
    );
    assert!(cause("grid: s(1..rows, 1..cols)\ns(1,1)", 3).contains("nothing to set"));
    let maps = "input one(cells), two(cells): regions\ngrid: s\nforall u in one + two: exists p in u: s(p)";
    assert!(cause(maps, 3).contains("`two` is a second map of regions"));
    let fixed = "grid: s(1..2, 1..2)\ngiven(1,1) -> s(1,1)";
    assert!(cause(fixed, 3).contains("the rules declare a grid of 2×2"));
}

#[test]
fn a_search_that_gets_nowhere_stops_with_its_budget() {
    let rules = Rules::parse("grid: s(1..rows, 1..cols)\ngiven(1,1) -> s(1,1)", &[]).unwrap();
    let size = Size {
        width: 4,
        height: 4,
    };
    let outcome = rules.generate(size, Grade::Easy, 1, &asked_at_most(500));
    assert!(matches!(outcome, Err(PuzzleError::OutOfBudget(_))));
}
