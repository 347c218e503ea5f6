//! Boards to print: one self-contained HTML page, with the answer key on sheets of its own.

use maud::{Markup, html};

use super::svg::{self, Style};
use crate::sat::{Budget, Formula, OutOfBudget, Solver};
use crate::text::markup;
use crate::tokens::outlook::minimal_set;
use crate::tokens::palette::paints;
use crate::tokens::{Board, Game, Move, Rules};

const CSS: &str = "\
@page { margin: 16mm; }
body { font: 11pt/1.4 sans-serif; color: #000; background: #fff; max-width: 180mm; margin: 0 auto; padding: 4mm; }
h1 { font-size: 18pt; margin: 0 0 2mm; }
h2 { font-size: 12pt; margin: 0; }
p { margin: 1.5mm 0; }
section { break-inside: avoid; border-top: 1px solid #000; margin-top: 4mm; padding-top: 2mm; }
svg { display: block; max-width: 100%; height: auto; zoom: 0.8; }
.formula { font-family: serif; }
.formula span, .blank { display: inline-block; }
.blank { margin: 1mm 5mm 0 0; }
.key { break-before: page; margin-top: 12mm; }
.key svg { zoom: 0.6; }
";

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sheet<'a> {
    pub(crate) title: &'a str,
    pub(crate) rules: Rules,
    pub(crate) in_color: bool,
    pub(crate) with_key: bool,
}

impl Sheet<'_> {
    /// The page. The budget is for the answer key.
    pub(crate) fn html(&self, boards: &[Board], budget: &Budget) -> Result<String, OutOfBudget> {
        let task = match self.rules {
            Rules::Classic => {
                "For each colour, cross out all its squares or all its rounds, so that no box ends up empty."
            }
            Rules::OneToken => {
                "Cross out tokens until each box holds exactly one, and no colour is left in both shapes."
            }
        };
        let keyed = boards.iter().filter(|_| self.with_key);
        let answers: Vec<_> = keyed
            .map(|board| self.answer(board, budget))
            .collect::<Result<_, _>>()?;
        let sections = |contents: Vec<Markup>| {
            html! {
                @for (number, content) in (1..).zip(contents) {
                    section { h2 { "Board " (number) } "\n" (content) } "\n"
                }
            }
        };
        let body = html! {
            h1 { (self.title) }
            p { "Name: " ("_".repeat(40)) }
            p { "Tokens with the same label have the same colour. " (task) " If that cannot be done, say why." }
            p {
                "Under each board is its formula. A box is a clause, a square a variable and a round its negation. "
                "A variable is true if its squares stay."
            }
            (sections(boards.iter().map(|board| self.exercise(board)).collect()))
            @if self.with_key {
                .key { h1 { "Answer key" } (sections(answers)) }
            }
        };
        Ok(markup::page(self.title, CSS, body))
    }

    fn picture(&self, game: &Game) -> Markup {
        svg::picture(
            game,
            Style {
                black_and_white: !self.in_color,
                tokens_across: Some(19),
            },
        )
    }

    fn exercise(&self, board: &Board) -> Markup {
        let symbols = symbols(board.formula());
        html! {
            (self.picture(&Game::new(board.clone(), self.rules)))
            p.formula { (formula(board.formula(), &symbols)) }
            p {
                @for symbol in &symbols { span.blank { (symbol) " = ______" } }
                span.blank { "or: impossible, because ________________" }
            }
        }
    }

    fn answer(&self, board: &Board, budget: &Budget) -> Result<Markup, OutOfBudget> {
        let mut solver = Solver::for_formula(board.formula());
        let Some(model) = solver.solve(&[], budget).decided()? else {
            let boxes = minimal_set(board, budget)?.unwrap_or_default();
            let numbers: Vec<_> = boxes.iter().map(|index| (index + 1).to_string()).collect();
            return Ok(html! {
                p { "Impossible. A minimal set of boxes that cannot be won: " (numbers.join(", ")) "." }
            });
        };
        solver.add_clause(model.literals().map(|token| !token));
        let is_unique = solver.solve(&[], budget).decided()?.is_none();
        let mut game = Game::new(board.clone(), Rules::Classic);
        for token in model.literals() {
            game.play(Move::Set(token))
                .expect("each colour is decided once");
        }
        if self.rules == Rules::OneToken {
            game = game.converted().expect("a model wins");
        }
        let symbols = symbols(board.formula());
        Ok(html! {
            p {
                @if is_unique { "The only assignment: " } @else { "One of several assignments: " }
                @for (at, token) in model.literals().enumerate() {
                    @if at > 0 { ", " }
                    (symbols[token.var().index()]) " = " (token.is_positive())
                }
                "."
            }
            (self.picture(&game))
        })
    }
}

/// The variables, named like their tokens.
fn symbols(formula: &Formula) -> Vec<Markup> {
    let symbol = |label: String| match label.parse::<u32>() {
        Ok(number) if label == number.to_string() => html! { i { "x" } sub { (number) } },
        _ => html! { i { (label) } },
    };
    paints(formula)
        .into_iter()
        .map(|paint| symbol(paint.label))
        .collect()
}

fn formula(formula: &Formula, symbols: &[Markup]) -> Markup {
    html! {
        @if formula.num_clauses() == 0 { "true" }
        @for (at, clause) in formula.clauses().enumerate() {
            @if at > 0 { " ∧ " }
            span {
                "("
                @for (at, lit) in clause.iter().enumerate() {
                    @if at > 0 { " ∨ " }
                    @if !lit.is_positive() { "¬" }
                    (symbols[lit.var().index()])
                }
                ")"
            }
        }
    }
}
