//! What each level says about itself, checked.

use super::*;
use crate::sat::testing::brute_force;
use crate::sat::{Budget, Lit, Model};
use crate::tokens::hint::{Advice, Idea, hint, hint_after_opening};
use crate::tokens::outlook::minimal_set;
use crate::tokens::reasoning::{Deduction, Grade, grade};

fn levels() -> impl Iterator<Item = &'static Level> {
    let chapters = PARTS.iter().flat_map(|part| part.chapters);
    chapters.flat_map(|chapter| chapter.levels)
}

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
    ];
    assert_eq!(levels().count(), claims.len());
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

#[test]
fn each_term_is_defined_where_it_first_shows() {
    let texts = levels().flat_map(|level| [level.title, level.lesson, level.moral]);
    let course = texts.collect::<Vec<_>>().join("\n");
    #[rustfmt::skip]
    let terms = [
        "∨", "∧", "¬", "literal", "clause", "variable", "CNF", "satisfiable", "unsatisfiable", "SAT",
        "DIMACS", "DPLL", "unit propagation", "refutation", "encoding",
    ];
    for term in terms {
        let marked = course.find(&format!("*{term}*")).map(|star| star + 1);
        assert_eq!(Some(course.find(term).unwrap()), marked, "{term}");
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
