use super::*;
use crate::logic::schema::Layer;
use crate::puzzle::{Clue, Size};
use crate::sat::Random;

const BITS: Values = Values::Shading;
const BRIDGES: Values = Values::Range { first: 0, last: 2 };

fn format(size: Size, grid: Option<Values>, edges: Option<(Edges, Values)>) -> AnswerFormat {
    let sign = Sign::of("", grid.unwrap_or_default());
    AnswerFormat::new(
        Atoms::of_layers(size, grid, edges),
        sign,
        Schema::default(),
        Vec::new(),
    )
}

fn blank(height: usize, width: usize) -> Clues {
    Clues::blank(Size { width, height })
}

fn refusal(format: &AnswerFormat, clues: &Clues, text: &str) -> String {
    let error = format.read(clues, text).unwrap_err();
    format!("{}:{} {}", error.line, error.column, error.message)
}

#[test]
fn what_is_written_reads_back_and_is_found_among_chatter() {
    let mut random = Random::new(1);
    let many = Values::Range { first: 0, last: 12 };
    let all_edges = [
        None,
        Some((Edges::Between, BITS)),
        Some((Edges::Between, BRIDGES)),
        Some((Edges::Between, many)),
        Some((Edges::Around, BITS)),
        Some((Edges::Around, many)),
        Some((Edges::Borders, BITS)),
    ];
    for round in 0..1000 {
        let mut clues = blank(1 + random.below(4), 1 + random.below(4));
        let (grid, edges) = (
            [None, Some(BITS), Some(many)][round % 3],
            all_edges[round % 7],
        );
        if edges.is_none() && grid != Some(many) {
            continue;
        }
        for clue in &mut clues.cells {
            let words = ["1w", "@", "3-", "7,10"].map(|it| Clue::Word(it.into()));
            *clue = words.get(random.below(12)).cloned();
        }
        let mut format = format(clues.size, grid, edges);
        format.schema.grid = grid.map(|values| Layer {
            has_none: values == many,
            words: Vec::from_iter(
                (1..=12)
                    .filter(|_| values == many && round % 2 == 0)
                    .map(|it| format!("v{it}")),
            ),
            ..Layer::default()
        });
        let atoms = &format.atoms;
        let value = |place| random.below(atoms.values_at(place).range().count()) as u32;
        let mut answer = atoms.answer((0..atoms.num_places()).map(value).collect());
        if !format.is_drawn() && edges.is_some() {
            // Labels cannot show a border that parts nothing.
            let text = format.write(&clues, &answer, Notation::Grid);
            let closed = format.read(&clues, &text).unwrap().0;
            assert_eq!(closed.values, answer.values);
            answer = closed;
        }
        let text = format.write(&clues, &answer, Notation::Grid);
        assert!(!text.contains("\n\n"));
        assert_eq!(
            format.read(&clues, &text).map(|it| it.0).as_ref(),
            Ok(&answer),
            "\n{text}"
        );
        let output = format!("Here is what I have found:\n{text}It took 3 s in all\n");
        assert_eq!(format.find(&clues, &output), Some(Ok(answer)), "\n{text}");
    }
}

#[test]
fn a_loop_has_many_spellings() {
    let mut clues = blank(1, 3);
    clues.cells[0] = Some(Clue::Number(3));
    let format = format(clues.size, None, Some((Edges::Around, BITS)));
    let answer = format.atoms.answer(vec![1, 1, 0, 1, 1, 0, 1, 0, 1, 0]);
    let drawn = "┌───────┐   ·\n│ 3     │\n└───────┘   ·\n";
    assert_eq!(format.write(&clues, &answer, Notation::Grid), drawn);
    for text in [
        "  +-+-+ +\n  |3  |\n  +-+-+ +",
        "1 3\nx x -\n",
        r#"{"status":"solved","across":[[1,1,0],[1,1,0]],"down":[[1,0,1,0]]}"#,
    ] {
        assert_eq!(format.read(&clues, text).unwrap().0, answer);
    }
    for (text, why) in [
        (
            drawn.replace('3', "2"),
            "2:3 expected `3` in r1c1, found `2`",
        ),
        (
            drawn.replace("3  ", "3| "),
            "2:4 `|` stands at no cell and on no edge",
        ),
        (
            drawn.replace("┌──", "┌─ "),
            "1:2 expected a whole line or none at the top of r1c1, found `─ ─`",
        ),
        (
            "┌───────┐   ·".into(),
            "2:1 expected a drawing of 3 lines, as `solve` prints it, found 1",
        ),
        (
            r#"{"grid":[[1,1,0]]}"#.into(),
            "1:2 expected an answer with `across` and `down`, found also `grid`",
        ),
        (
            r#"{"across":[[1,1,0],[1,2,0]],"down":[]}"#.into(),
            "1:2 the bottom of r1c2 takes a value from 0 to 1, not `2`",
        ),
    ] {
        assert_eq!(refusal(&format, &clues, &text), why);
    }
}

#[test]
fn published_paths_and_bridges_must_meet() {
    let mut clues = blank(2, 3);
    let paths = format(clues.size, Some(BITS), Some((Edges::Between, BITS)));
    let answer = paths.read(&clues, "2 3\nse sw x\nne nw -").unwrap().0;
    assert_eq!(answer.values, [0, 0, 1, 0, 0, 0]);
    assert_eq!(answer.edge_values(), [1, 0, 1, 0, 1, 1, 0]);
    let why = refusal(&paths, &clues, "se sw x\nne ew -");
    assert_eq!(why, "2:4 the `ew` in r2c2 does not meet the `sw` in r1c2");

    [0, 2]
        .into_iter()
        .for_each(|at| clues.cells[at] = Some(Clue::Number(2)));
    let bridges = format(clues.size, None, Some((Edges::Between, BRIDGES)));
    let answer = bridges.read(&clues, "- 2 -\n- - -").unwrap().0;
    assert_eq!(
        bridges.write(&clues, &answer, Notation::Grid),
        "2═══════2\n \n·   ·   ·\n"
    );
    assert_eq!(
        refusal(&bridges, &clues, "- a -\n- - -"),
        "1:3 the `a` in r1c2 leaves the grid at the top"
    );
}

#[test]
fn a_label_makes_one_part() {
    let clues = blank(2, 3);
    let format = format(clues.size, None, Some((Edges::Borders, BITS)));
    for text in ["z z q\nk é é", r#"{"grid":[[7,7,"a"],[1,2,2]]}"#] {
        assert_eq!(
            format.read(&clues, text).unwrap().0.values,
            [1, 1, 2, 3, 4, 4]
        );
    }
    assert_eq!(
        format.read(&clues, "1 4 1\n4 4 4").unwrap().0.values,
        [1, 2, 3, 2, 2, 2]
    );
    let why = "1:5 the part `a` is in two pieces, at r1c1 and at r1c3: give each its own label";
    assert_eq!(refusal(&format, &clues, "a b a\nb b b"), why);
}
