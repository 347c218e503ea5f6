//! What each level says about itself, checked.

use super::*;
use crate::sat::testing::brute_force;
use crate::sat::{Budget, Formula, Lit, Model, Var};
use crate::tokens::hint::{Advice, Idea, hint, hint_after_opening};
use crate::tokens::outlook::minimal_set;
use crate::tokens::reasoning::{Deduction, Grade, grade};
use crate::tokens::{Board, BoxState, Reason, Rules};

fn level(id: &str) -> &'static Level {
    levels().find(|level| level.id == id).unwrap()
}

fn board(id: &str) -> Board {
    level(id).setting().board
}

fn models(id: &str) -> Vec<Model> {
    brute_force(board(id).formula())
}

/// The names of the variables that are true, in each model, sorted.
fn solutions(id: &str) -> Vec<String> {
    let board = board(id);
    let names = |model: &Model| {
        let kept = model.literals().filter(|lit| lit.is_positive());
        kept.map(|lit| board.formula().name(lit.var()))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let mut solutions: Vec<_> = models(id).iter().map(names).collect();
    solutions.sort();
    solutions
}

/// Follows hints to the end, with a letter for each: last token, one shape, look-ahead, other.
fn hinted(id: &str, rules: Rules) -> (String, Game) {
    let (mut letters, mut game) = (String::new(), Game::new(board(id), rules));
    while let Some(hint) = hint(&game, &Budget::unlimited()).unwrap() {
        let Advice::Play(play) = hint.advice else {
            panic!("{id}: {hint:?}")
        };
        game.play(play).unwrap();
        letters.push(match hint.idea {
            Idea::Reasoned(Deduction::LastToken(..)) => 't',
            Idea::Reasoned(Deduction::OneShape(_)) => 's',
            Idea::Reasoned(Deduction::LookAhead(_)) => 'l',
            _ => '.',
        });
    }
    (letters, game)
}

fn after_forced(id: &str, first: &str) -> Game {
    let mut game = Game::after(board(id), Rules::Classic, &[first]).unwrap();
    game.play_forced();
    game
}

#[test]
fn each_level_has_its_solutions_and_its_grade_and_hints_finish_it() {
    use Grade::*;
    #[rustfmt::skip]
    let claims = [
        ("first-tap", 2, Medium), ("safe-boxes", 3, Medium), ("last-token", 1, Easy),
        ("one-shape", 7, Easy), ("formula", 1, Medium), ("reference", 1, Medium),
        ("dominoes", 1, Easy), ("peeling", 2, Easy), ("autopilot", 1, Hard), ("matrix", 1, Easy),
        ("look-ahead", 1, Medium), ("long-look", 1, Hard), ("backtrack", 1, Medium),
        ("impossible", 0, Medium), ("cases", 0, Expert), ("heart", 0, Medium), ("verdict", 1, Expert),
        ("one-token", 2, Medium), ("clashes", 1, Easy), ("two-games", 1, Medium),
        ("exactly-one", 1, Medium), ("parity", 2, Medium), ("odd-ring", 0, Hard),
        ("pigeons", 6, Expert), ("pigeonhole", 0, Expert), ("map", 2, Hard),
        ("four-colours", 0, Hard), ("queens", 2, Hard), ("sudoku", 1, Easy), ("finale", 1, Expert),
        ("warm-up", 2, Easy), ("no-way-in", 1, Medium), ("loose-thread", 2, Easy), ("traps", 1, Medium),
        ("far-sight", 1, Hard), ("case-closed", 0, Medium), ("second-opinion", 0, Expert),
        ("last-ones-standing", 1, Medium), ("two-teams", 1, Medium),
        ("two-sat", 1, Medium), ("horn", 7, Easy), ("no-guessing", 0, Easy),
    ];
    let games = levels().filter(|level| level.task.is_none());
    assert_eq!(games.count(), claims.len());
    for claim @ (id, solutions, _) in claims {
        let graded = grade(board(id).formula(), &Budget::unlimited()).unwrap();
        assert_eq!((id, models(id).len(), graded), claim);
        let (end, wrong_goal) = match solutions {
            0 => (Status::Refuted, Goal::Win),
            _ => (Status::Won, Goal::Refute),
        };
        assert_eq!(hinted(id, level(id).rules).1.status(), end, "{id}");
        assert_ne!(level(id).goal, wrong_goal, "{id}");
    }
}

/// The terms that a text marks as new.
fn marked(text: &str) -> impl Iterator<Item = &str> {
    text.split('*').skip(1).step_by(2)
}

#[test]
fn each_term_is_defined_where_it_first_shows() {
    // A title names what its level defines.
    let texts = levels().flat_map(|level| [level.lesson, level.moral, level.title]);
    let course = texts.collect::<Vec<_>>().join("\n");
    #[rustfmt::skip]
    let needed = [
        "literal", "clause", "variable", "CNF", "satisfiable", "unsatisfiable", "SAT", "solver", "unit",
        "pure literal", "DIMACS", "DPLL", "unit propagation", "refutation", "encoding", "implication",
        "→", "resolution", "resolvent", "decision level", "CDCL", "conflict", "2-SAT", "Horn",
    ];
    for term in marked(&course).chain(needed) {
        let mark = course.find(&format!("*{term}*")).map(|star| star + 1);
        assert_eq!(Some(course.find(term).unwrap()), mark, "{term}");
    }
    let is_about_truth = |level: &Level| [level.lesson, level.moral].concat().contains("true");
    let first = levels().find(|level| is_about_truth(level)).unwrap();
    assert_eq!(first.introduces, Some(Control::Formula));
}

#[test]
fn no_level_has_more_than_two_new_terms() {
    for level in levels() {
        let terms: Vec<_> = marked(level.lesson).chain(marked(level.moral)).collect();
        assert!(terms.len() <= 2, "{}: {terms:?}", level.id);
    }
}

#[test]
fn no_two_colours_of_a_level_look_alike() {
    for level in levels() {
        let paints = level.setting().paints;
        for (index, paint) in paints.iter().enumerate() {
            let is_new = paints[..index].iter().all(|other| other.fill != paint.fill);
            assert!(is_new, "{}: {}", level.id, paint.name);
        }
    }
}

#[test]
fn a_picture_wins_with_its_last_piece_and_no_sooner() {
    for id in ["map", "pigeons", "queens", "sudoku"] {
        for model in models(id) {
            let mut game = Game::new(board(id), Rules::Classic);
            for piece in model.literals().filter(|lit| lit.is_positive()) {
                assert_eq!(closing_rounds(game.clone()), [], "{id}");
                game.play(Move::Set(piece)).unwrap();
            }
            for play in closing_rounds(game.clone()) {
                game.play(play).unwrap();
            }
            assert_eq!(game.model(), Some(model), "{id}");
        }
    }
    let in_one_column = ["r1", "r5", "r9", "r13"];
    let game = Game::after(board("queens"), Rules::Classic, &in_one_column).unwrap();
    assert_eq!(closing_rounds(game), []);
}

#[test]
fn hints_go_along_with_the_lesson_in_backtracking() {
    let opening = Lit::from_dimacs(level("backtrack").opening.unwrap()).unwrap();
    let mut game = Game::new(board("backtrack"), Rules::Classic);
    while let Some(hint) = hint_after_opening(&game, opening, &Budget::unlimited()).unwrap() {
        let Advice::Play(play) = hint.advice else {
            panic!("{hint:?}")
        };
        game.play(play).unwrap();
    }
    assert_eq!(game.moves()[0], Move::Set(opening));
    assert!(game.moves().contains(&Move::Backtrack));
    assert_eq!(game.status(), Status::Won);
}

#[test]
fn lessons_are_short_and_name_only_tokens_of_their_board() {
    for level in levels() {
        let sentences = level.lesson.matches(['.', '?']).count();
        assert!((2..=3).contains(&sentences), "{}: {sentences}", level.id);
        // Four lines on a phone.
        assert!(level.lesson.chars().count() <= 160, "{}", level.id);
        crate::tokens::hint::fill_in(level.lesson, |token| {
            assert!(board(level.id).has_tokens_of(token.var()));
            String::new()
        });
    }
    let named = |id, number| {
        board(id)
            .formula()
            .name(Lit::from_dimacs(number).unwrap().var())
            .into_owned()
    };
    assert_eq!(
        [
            named("pigeons", 1),
            named("map", 4),
            named("queens", 1),
            named("sudoku", 1)
        ],
        ["A1", "Br", "a4", "a2"]
    );
}

#[test]
fn levels_about_one_technique_need_just_that() {
    let path = |id| hinted(id, Rules::Classic).0;
    assert_eq!(
        [path("last-token"), path("dominoes"), path("clashes")],
        ["tttt", "tttttt", "ttttt"]
    );
    assert_eq!([path("one-shape"), path("peeling")], ["sss.", "ssss."]);
    assert_eq!(path("sudoku"), "t".repeat(20));
    assert!(path("look-ahead").starts_with('l'));
    assert!(
        board("one-shape")
            .holders(Lit::from_dimacs(-3).unwrap())
            .is_empty()
    );
}

#[test]
fn the_moves_that_lessons_speak_of_go_as_they_say() {
    for first in ["r1", "s1", "r2", "s2"] {
        assert_eq!(after_forced("first-tap", first).status(), Status::Won);
    }
    assert_eq!(after_forced("autopilot", "r1").status(), Status::Won);
    let mut game = after_forced("backtrack", "r1");
    game.play(Move::Backtrack).unwrap();
    game.play_forced();
    assert_eq!(game.status(), Status::Won);
    for first in ["r1", "s1", "r2", "s2", "r3", "s3"] {
        assert_eq!(after_forced("cases", first).moves().len(), 1);
    }
    assert_eq!(
        minimal_set(&board("heart"), &Budget::unlimited()),
        Ok(Some(vec![1, 3, 6, 8]))
    );
    assert_eq!(
        hinted("two-games", Rules::OneToken)
            .1
            .converted()
            .unwrap()
            .status(),
        Status::Won
    );
}

#[test]
fn encodings_have_the_solutions_of_their_problems() {
    assert_eq!(solutions("reference"), ["red blue yellow"]);
    assert_eq!(solutions("exactly-one"), ["blue green"]);
    assert_eq!(solutions("queens"), ["b4 d3 a2 c1", "c4 a3 d2 b1"]);
    assert_eq!(solutions("map"), ["Ar Bb Cy Db Ey", "Ar By Cb Dy Eb"]);
    // 1243 / 3421 / 4312 / 2134
    assert_eq!(solutions("sudoku"), ["a2 b4 c3 d3 e4 f1 g4 h1 i2 j2 k1 l3"]);
    for model in models("parity") {
        let kept: Vec<_> = model.literals().map(Lit::is_positive).collect();
        assert!(kept[0] ^ kept[1] ^ kept[2] && kept[2] ^ kept[3] ^ kept[4]);
    }
}

#[test]
fn on_the_board_of_pairs_a_chain_that_ends_well_is_never_a_mistake() {
    let (board, models) = (board("two-sat"), models("two-sat"));
    assert!(board.formula().clauses().all(|tokens| tokens.len() == 2));
    let mut ends = Vec::new();
    for token in board
        .formula()
        .vars()
        .flat_map(|it| [it.positive(), it.negative()])
    {
        let game = after_forced("two-sat", &Move::Set(token).to_string());
        let is_right = models.iter().any(|model| model.satisfies(token));
        assert_eq!(game.status() != Status::Stuck, is_right, "{token}");
        let is_safe_or_whole =
            |index| game.box_state(index) == BoxState::Safe || game.tokens_left(index).count() == 2;
        assert!(!is_right || (0..board.num_boxes()).all(is_safe_or_whole));
        ends.push(game.status());
    }
    assert!(ends.contains(&Status::Stuck) && ends.contains(&Status::Playing));
}

#[test]
fn forced_moves_and_then_rounds_decide_the_horn_boards() {
    for (id, after_forced) in [("horn", Status::Playing), ("no-guessing", Status::Refuted)] {
        let squares = |tokens: &[Lit]| tokens.iter().filter(|it| it.is_positive()).count();
        assert_eq!(board(id).formula().clauses().map(squares).max(), Some(1));
        let mut game = Game::new(board(id), Rules::Classic);
        game.play_forced();
        assert_eq!(game.status(), after_forced);
        assert_eq!(closing_rounds(game).is_empty(), models(id).is_empty());
    }
    let (_, game) = hinted("horn", Rules::Classic);
    let choices = game.trail().iter().filter(|it| it.reason == Reason::Choice);
    assert!({ choices }.all(|step| !step.kept.is_positive()));
}

/// Whether a rule, as its words have it, allows just these colours to keep their squares.
type Meaning = fn([bool; 6]) -> bool;

#[rustfmt::skip]
const MEANINGS: [(&str, &[Meaning], usize); 6] = [
    ("if-then", &[|[r, b, ..]| !r || b, |[_, b, y, ..]| !(b && y), |[r, _, y, ..]| r || y], 2),
    ("if-and-or", &[
        |[r, b, y, ..]| y || !(r && b), |[r, _, y, g, ..]| !y || r || g,
        |[_, b, y, g, ..]| !g || b && !y, |[r, b, _, g, ..]| r || b && g,
    ], 4),
    ("just-when", &[|[r, b, ..]| !r || b, |[r, _, y, ..]| r || y, |[_, b, y, ..]| b != y], 2),
    ("write-counts", &[
        |[r, b, y, ..]| r || b || y, |[r, b, y, ..]| count([r, b, y]) <= 1,
        |[_, b, y, g, ..]| count([b, y, g]) >= 2,
    ], 2),
    ("party", &[
        |[a, b, ..]| !a || b, |[_, b, c, ..]| !(b && c), |[a, _, c, d, ..]| !c || a && d,
        |[_, _, c, d, ..]| c || d, |[a, _, c, ..]| a != c,
    ], 1),
    ("timetable", &[
        |days| days.chunks(2).all(|exam| exam.contains(&true)),
        |[a1, a2, b1, b2, ..]| !(a1 && b1 || a2 && b2), |[.., c1, c2]| !(c1 && c2),
        |[.., b2, _, c2]| c2 && !b2,
    ], 1),
];

fn count(squares: [bool; 3]) -> usize {
    squares.iter().filter(|&&stays| stays).count()
}

/// Every box over so many colours that has no colour twice.
fn every_box(colors: usize) -> Vec<Vec<Lit>> {
    let tokens = |code: usize| {
        let digits = (0..colors).map(|at| (at, code / 3usize.pow(at as u32) % 3));
        let held = digits.filter(|&(_, digit)| digit > 0);
        held.map(|(at, digit)| Var::from_index(at).lit(digit == 1))
            .collect()
    };
    (0..3usize.pow(colors as u32)).map(tokens).collect()
}

#[test]
fn a_written_box_is_taken_just_if_its_rule_implies_it_and_a_rule_ends_just_when_it_is_said() {
    let is_writing = |level: &&Level| matches!(level.task, Some(Task::Write(_)));
    assert_eq!(levels().filter(is_writing).count(), MEANINGS.len());
    for (id, meanings, solutions) in MEANINGS {
        let colors = board(id).num_colors();
        let all = brute_force(&Formula::new(colors));
        let stays = |model: &Model, at| at < colors && model.value(Var::from_index(at));
        let mut writing = Writing::of(level(id)).unwrap();
        let mut written = Formula::new(colors);
        for (number, meaning) in meanings.iter().enumerate() {
            let allows = |model: &&Model| meaning(std::array::from_fn(|at| stays(model, at)));
            let allowed: Vec<_> = all.iter().filter(allows).cloned().collect();
            for tokens in every_box(colors) {
                let empties = |model: &Model| tokens.iter().all(|&it| !model.satisfies(it));
                let is_taken = writing.clone().add(&tokens).is_ok();
                assert_eq!(is_taken, !allowed.iter().any(empties), "{id} {tokens:?}");
            }
            let mut own = Formula::new(colors);
            while writing.rules_done() == number {
                assert_ne!(brute_force(&own), allowed, "{id}");
                let tokens = writing.missing().unwrap();
                writing.add(&tokens).unwrap();
                own.add_clause(tokens.clone());
                written.add_clause(tokens);
            }
            assert_eq!(brute_force(&own), allowed, "{id}");
        }
        assert_eq!(writing.missing(), None);
        assert_eq!(brute_force(&written).len(), solutions, "{id}");
    }
}
