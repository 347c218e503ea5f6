//! A booklet: pages of puzzles, then pages of answers.

use maud::html;

use super::Figure;
use super::grid::{CELL, Grid};
use super::paper::{CAPTION, Extent, MARGIN_MM, Paper, Plan, Slot};
use super::svg::{Anchor, Canvas, INK, fitted, wrapped};
use crate::puzzle::{Answer, Grade};
use crate::text::markup;

/// Where the room under a page's heading starts.
const TOP: f64 = 62.0;
const LINE_HEIGHT: f64 = 19.0;
const MOST_LINES_OF_RULES: usize = 12;

pub(crate) struct Sheet<'a> {
    pub(crate) title: &'a str,
    /// The rules, for the first page.
    pub(crate) instructions: &'a str,
    pub(crate) items: Vec<Item<'a>>,
    pub(crate) with_answers: bool,
    pub(crate) paper: Paper,
    /// Without it, as many puzzles as leave room for a pencil.
    pub(crate) per_page: Option<usize>,
}

pub(crate) struct Item<'a> {
    pub(crate) figure: Figure<'a>,
    pub(crate) title: Option<String>,
    pub(crate) key: Key,
}

/// What the answer pages say of a puzzle.
pub(crate) enum Key {
    Only(Answer, Grade),
    OneOfSeveral(Answer),
    None,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Puzzles,
    Answers,
}

impl Sheet<'_> {
    /// A web page that needs no other file, and prints one page to a sheet of paper.
    pub(crate) fn html(&self) -> String {
        let (width, height) = (self.paper.width(), self.paper.height());
        let (size, mm) = (self.paper.name.unwrap_or("auto"), width / 4.0);
        let css = format!(
            "@page {{ size: {size}; margin: {MARGIN_MM}mm; }}
body {{ margin: 0; }}
svg {{ display: block; width: {mm}mm; max-width: 100%; height: auto; margin: auto; }}
section + section {{ break-before: page; }}
@media screen {{
  body {{ background: #d9dce2; }}
  section {{ max-width: {mm}mm; margin: 8mm auto; padding: min({MARGIN_MM}mm, 4vw); background: #fff; }}
}}
"
        );
        let pages = html! {
            @for (number, page) in (1..).zip(self.pages()) {
                section { "\n" (page.document(width, height, &format!("Page {number}"))) "\n" } "\n"
            }
        };
        markup::page(self.title, &css, pages)
    }

    /// The same pages as one picture, one below another.
    pub(crate) fn svg(&self) -> String {
        let margin = 4.0 * MARGIN_MM as f64;
        let (pages, mut canvas) = (self.pages(), Canvas::default());
        let pitch = self.paper.height() + 2.0 * margin;
        for (at, page) in pages.iter().enumerate() {
            canvas.place((margin, margin + at as f64 * pitch), 1.0, page);
        }
        let width = self.paper.width() + 2.0 * margin;
        markup::finished(canvas.document(width, pages.len() as f64 * pitch, self.title))
    }

    fn pages(&self) -> Vec<Canvas> {
        let mut rules = wrapped(self.instructions, 14.0, self.paper.width());
        if rules.len() > MOST_LINES_OF_RULES {
            rules.splice(MOST_LINES_OF_RULES - 1.., ["…".to_owned()]);
        }
        let sizes: Vec<_> = self.items.iter().map(Item::extent).collect();
        let mut pages = Vec::new();
        let answers = self.with_answers.then_some(Part::Answers);
        for part in [Part::Puzzles].into_iter().chain(answers) {
            let (first, slots) = (pages.len(), self.plan(part, rules.len()).slots(&sizes));
            for (number, (item, slot)) in (1..).zip(self.items.iter().zip(slots)) {
                if first + slot.page == pages.len() {
                    pages.push(self.blank_page(part, pages.len() + 1, &rules));
                }
                item.draw(&mut pages[first + slot.page], &slot, part, number);
            }
        }
        pages
    }

    /// A puzzle's cells are for a pencil, and an answer's only for the eye.
    fn plan(&self, part: Part, lines_of_rules: usize) -> Plan {
        let paper = self.paper;
        match part {
            Part::Puzzles => Plan {
                paper,
                tops: [TOP + lines_of_rules as f64 * LINE_HEIGHT, TOP],
                cells: (25.0, self.per_page.map_or(52.0, |_| 80.0)),
                most_columns: if paper.width() > 1000.0 { 3 } else { 2 },
                per_page: self.per_page,
            },
            Part::Answers => Plan {
                paper,
                tops: [TOP; 2],
                cells: (15.0, 28.0),
                most_columns: 3,
                per_page: None,
            },
        }
    }

    /// A page with its heading and its number, and the rules if it is the first.
    fn blank_page(&self, part: Part, number: usize, rules: &[String]) -> Canvas {
        let (mut page, width) = (Canvas::default(), self.paper.width());
        page.heading(
            (2.0, 28.0),
            Anchor::Start,
            26.0,
            &fitted(self.title, 26.0, width - 110.0),
        );
        if part == Part::Answers {
            page.remark((width - 2.0, 28.0), Anchor::End, 20.0, "Answers");
        }
        page.add(html! { path d=(format!("M0 40H{width}")) stroke=(INK) stroke-width="1.5" {} });
        let foot = (width / 2.0, self.paper.height() - 4.0);
        page.remark(foot, Anchor::Middle, 12.0, &number.to_string());
        for (at, line) in rules.iter().enumerate().filter(|_| number == 1) {
            page.remark(
                (2.0, TOP + at as f64 * LINE_HEIGHT),
                Anchor::Start,
                14.0,
                line,
            );
        }
        page
    }
}

impl Key {
    fn solution(&self) -> Option<&Answer> {
        match self {
            Self::Only(solution, _) | Self::OneOfSeveral(solution) => Some(solution),
            Self::None => None,
        }
    }
}

impl Item<'_> {
    fn extent(&self) -> Extent {
        let grid = Grid::solved(&self.figure, None);
        Extent {
            size: self.figure.clues.size,
            width: grid.width() / CELL as f64,
            height: grid.height() / CELL as f64,
        }
    }

    fn draw(&self, page: &mut Canvas, slot: &Slot, part: Part, number: usize) {
        let grid = Grid::solved(
            &self.figure,
            self.key.solution().filter(|_| part == Part::Answers),
        );
        let scale = slot.cell / CELL as f64;
        let span = (grid.width() * scale).max(slot.width.min(200.0));
        let (left, right) = (slot.middle - span / 2.0, slot.middle + span / 2.0);
        let remark = self.remark(part);
        let name = format!("{number}. {}", self.title.as_deref().unwrap_or_default());
        let name = fitted(
            name.trim_end(),
            15.0,
            (span - 7.0 * remark.len() as f64).max(30.0),
        );
        page.heading((left, slot.top + 13.0), Anchor::Start, 15.0, &name);
        page.remark((right, slot.top + 13.0), Anchor::End, 13.0, &remark);
        grid.place(page, (left, slot.top + CAPTION), scale);
    }

    fn remark(&self, part: Part) -> String {
        let size = self.figure.clues.size;
        match (part, &self.key) {
            (Part::Puzzles, Key::Only(_, grade)) => format!("{size}, {grade}"),
            (Part::Puzzles, _) => size.to_string(),
            (Part::Answers, Key::Only(..)) => String::new(),
            (Part::Answers, Key::OneOfSeveral(_)) => "one of several".into(),
            (Part::Answers, Key::None) => "no solution".into(),
        }
    }
}
