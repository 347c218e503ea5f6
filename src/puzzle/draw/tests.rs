use roxmltree::{Document, Node};

use super::*;
use crate::logic::lattice::Side;
use crate::puzzle::notation::{ReadOptions, read_clues};
use crate::puzzle::rules::Rules;
use crate::puzzle::{
    Answer, Cell, Clue, Clues, Kind, Legend, Look, Mark, Memory, Sign, Size, State, Step,
};
use crate::sat::Budget;

fn drawn(text: &str, sign: Sign, boxes: Option<Size>, values: &[u32]) -> String {
    let legend = Legend {
        clues: sign != Sign::Star,
        regions: sign == Sign::Star,
        first_value: (sign == Sign::Digit).then_some(1),
        words: Vec::from_iter((sign == Sign::Lamp).then(|| "x".to_owned())),
        ..Legend::default()
    };
    let found = read_clues(text, &legend, ReadOptions::default()).remove(0);
    let (clues, look) = (
        &found.unwrap().clues,
        Look {
            sign,
            boxes,
            ..Look::default()
        },
    );
    let answer = Answer::from_fn(clues.size, |cell| values[clues.size.index(cell)]);
    picture(
        Figure {
            clues,
            look,
            name: "<b>",
        },
        Some(&answer),
        None,
    )
}

/// What `read` finds in the elements of a name.
fn each(svg: &str, name: &str, read: impl Fn(Node) -> Option<String>) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let named = document.descendants().filter(|it| it.has_tag_name(name));
    named.filter_map(read).collect()
}

fn thick_lines(svg: &str) -> String {
    let thick = |it: Node| {
        Some(
            it.attribute("stroke-linecap")
                .and(it.attribute("d"))?
                .to_owned(),
        )
    };
    each(svg, "path", thick).concat()
}

/// The row and column of each cell that has a colour.
fn filled(svg: &str, color: &str) -> Vec<String> {
    each(svg, "rect", |it| {
        let place = |axis| Some(it.attribute(axis)?.parse::<usize>().ok()? / 40);
        it.attribute("fill").filter(|&it| it == color)?;
        Some(format!("{}{}", place("y")?, place("x")?))
    })
}

#[test]
fn values_are_drawn_in_the_clues_symbols_within_boxes() {
    let boxes = Size {
        width: 2,
        height: 2,
    };
    let svg = drawn(
        "A..D\n..A.",
        Sign::Digit,
        Some(boxes),
        &[1, 2, 3, 4, 3, 4, 1, 2],
    );
    let texts = |bold| {
        each(&svg, "text", |it| {
            it.text()
                .filter(|_| it.has_attribute("font-weight") == bold)
                .map(String::from)
        })
        .concat()
    };
    assert_eq!([texts(true), texts(false)], ["ADA", "BCCDB"]);
    assert_eq!(thick_lines(&svg), "M80 0v40M80 40v40");
}

#[test]
fn a_lamp_lights_cells_up_to_a_wall() {
    let svg = drawn("..x.\n.1..", Sign::Lamp, None, &[1, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(filled(&svg, svg::INK), ["02", "11"]);
    assert_eq!(filled(&svg, "#fff6c9"), ["00", "01", "10"]);
    assert_eq!(each(&svg, "text", |it| it.text().map(String::from)), ["1"]);
    assert_eq!(svg.matches("<circle").count(), 1);
}

#[test]
fn regions_are_outlined_and_a_cell_in_none_is_dark() {
    let svg = drawn("aa\nb#", Sign::Star, None, &[0, 1, 0, 0]);
    assert_eq!(thick_lines(&svg), "M0 40h40M40 40h40M40 40v40");
    assert_eq!(filled(&svg, svg::INK), ["11"]);
    assert_eq!(svg.matches("<path d=\"M60 20m").count(), 1);
}

#[test]
fn a_sign_among_digits_stands_in_the_corner() {
    let size = Size {
        width: 2,
        height: 1,
    };
    let cells = [Clue::Word(">".into()), Clue::Number(1)].map(Some);
    let clues = &Clues::new(size, cells.into());
    let look = Look {
        sign: Sign::Digit,
        ..Look::default()
    };
    let svg = picture(
        Figure {
            clues,
            look,
            name: "",
        },
        None,
        None,
    );
    let aside = |it: Node| it.attribute("text-anchor").and(it.text()).map(Into::into);
    assert_eq!(each(&svg, "text", aside), [">"]);
}

/// The picture of a puzzle of some rules, or of its first solution. ` / ` ends a line of the puzzle.
fn declared(rules: &str, puzzle: &str, is_solved: bool) -> String {
    with_figure(rules, puzzle, |figure, solution| {
        picture(figure, Some(&solution).filter(|_| is_solved), None)
    })
}

fn with_figure<T>(rules: &str, puzzle: &str, draw: impl FnOnce(Figure, Answer) -> T) -> T {
    let (rules, budget) = (Rules::parse(rules, &[]).unwrap(), Budget::default());
    let found = rules.read(&puzzle.replace(" / ", "\n"), ReadOptions::default());
    let (clues, mut memory) = (&found[0].as_ref().unwrap().clues, Memory::default());
    let mut puzzle = rules.open(clues, &mut memory, &budget).unwrap();
    let solution = puzzle.next_solution(&budget).unwrap().unwrap();
    draw(Figure::new(&rules, clues, puzzle.look()), solution)
}

/// Each text with the row and the column that it stands in, where the grid's first are 0.
fn texts(svg: &str) -> Vec<String> {
    each(svg, "text", |it| {
        let place = |axis| Some((it.attribute(axis)?.parse::<f64>().ok()? / 40.0).floor());
        Some(format!("{} at {},{}", it.text()?, place("y")?, place("x")?))
    })
}

fn strokes(svg: &str, color: &str) -> String {
    let path = |it: Node| {
        it.attribute("d")
            .filter(|_| it.attribute("stroke") == Some(color))
            .map(Into::into)
    };
    each(svg, "path", path).concat()
}

#[test]
fn lines_run_along_cells_or_through_them_or_part_them() {
    let lines = |rules| {
        strokes(
            &declared(
                &format!("input clue(cells): numbers\n{rules}"),
                "# size header / 1 2 / 1 -",
                true,
            ),
            grid::PENCIL,
        )
    };
    let around = "edges: line around cells\nforall e in edges: line(e) <-> e in sides(cell(1,2))";
    assert_eq!(lines(around), "M40 0h40M40 40h40M40 0v40M80 0v40");
    let bridges = "edges: bridge in 0..2 between cells\nforall e in edges: bridge(e) == 2";
    assert_eq!(lines(bridges), "M20 16.5h40M20 23.5h40");
    assert_eq!(
        lines("parts: room\nforall p in clue: size(room, p) == 1"),
        "M40 0v40"
    );
}

#[test]
fn lists_end_at_the_grid_and_widen_the_picture() {
    let svg = declared(
        "input top(cols), left(rows): lists\ngrid: ink",
        "1 2 / 0 / 7 / 1 2 3",
        false,
    );
    let expected = [
        "0 at -1,0",
        "7 at -1,1",
        "1 at 0,-2",
        "2 at 0,-1",
        "3 at 0,-1",
    ];
    assert_eq!(texts(&svg), expected);
    assert!(svg.contains(r#"width="188" height="101""#), "{svg}");
}

#[test]
fn fields_are_split_or_become_signs() {
    let rules = r#"input clue(cells): "{down},{across}" or 0 drawn split
        grid: digit in 1..5 on (p for p in cells if clue(p) == 0)
        sum(digit) == 5"#;
    let svg = declared(rules, "1 3 / - 12,5 0", true);
    assert_eq!(filled(&svg, svg::INK), ["00", "01"]);
    assert_eq!(texts(&svg), ["12 at 0,1", "5 at 0,1", "5 at 0,2"]);

    let rules = "input clue(cells): \"{total}{sign:*|n|e|s|w}\"\ngrid: lamp";
    let svg = declared(rules, "1 3 / 8* 2w -", false);
    assert_eq!(texts(&svg), ["2 at 0,1", "8× at 0,0"]);
    assert!(svg.contains("rotate(270)"));
    assert!(filled(&svg, svg::INK).is_empty(), "a name makes no walls");
}

#[test]
fn boxes_are_found_among_lines_and_dashed_cages() {
    let rules = |units| {
        format!(
            "input cage(cells): regions drawn dashed\ngrid: digit in 1..4\nforall u in {units}: distinct(digit(p) for p in u)"
        )
    };
    let boxes = |units| {
        let puzzle = "4 4 / a a b b / a c c b / d c c e / d d e e";
        with_figure(&rules(units), puzzle, |figure, _| figure.look.boxes)
    };
    assert_eq!(boxes("lines + boxes + cage"), Some(Size::square(2)));
    assert_eq!(boxes("lines + cage"), None);
}

#[test]
fn signs_on_edges_point_at_the_lesser_cell_and_stay_text() {
    let rules = "input sign(edges): {\"<\", q} drawn {\"<\", \"<b>&\"}\ngrid: digit in 1..2";
    let svg = declared(rules, "2 2 / < / - / < q", false);
    let shape = |sign| signs::shape(sign, svg::INK).unwrap().into_string();
    for (sign, at) in [("<", "40.0 20.0"), ("∧", "20.0 40.0")] {
        let is_it = |line: &str| line.contains(at) && line.contains(&shape(sign));
        assert!(svg.lines().any(is_it), "{sign}");
    }
    assert_eq!(texts(&svg), ["<b>& at 1,1"]);
}

#[test]
fn a_step_marks_edges_with_lines_and_crosses() {
    let mark = |side, state| Mark {
        cell: Cell::new(0, 0),
        side: Some(side),
        state,
    };
    let step = Step {
        technique: "unit",
        text: String::new(),
        cells: vec![
            mark(Side::Top, State::Shaded),
            mark(Side::Right, State::White),
        ],
        because: Vec::new(),
        rules: Vec::new(),
        chain: Vec::new(),
    };
    let rules = "input clue(cells): numbers\nedges: line around cells";
    let svg = with_figure(rules, "1 2 / 1 -", |figure, _| {
        step_picture(figure, &[], &step)
    });
    assert_eq!(strokes(&svg, grid::PENCIL), "M0 0h40");
    assert!(strokes(&svg, svg::FAINT_INK).starts_with("M40 20m"));
}

#[test]
fn a_style_that_means_nothing_in_its_place_is_refused() {
    for (rules, phrase) in [
        (
            "input clue(cells): numbers drawn dashed\ngrid: ink",
            "`corner`",
        ),
        ("input top(cols): numbers drawn left\ngrid: ink", "`above`"),
        ("grid: digit in 1..2 drawn star", "`outlined`"),
        ("parts: room drawn shade", "leave out"),
    ] {
        let error = Rules::parse(rules, &[]).err().expect(rules).to_string();
        assert!(error.contains(phrase), "{error}");
    }
}
