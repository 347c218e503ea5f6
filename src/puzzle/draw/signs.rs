//! What can stand in a cell besides text. Each is drawn around the cell's middle.

use maud::{Markup, html};

use super::svg::{FAINT_INK, INK, PAPER, Point, tenths};
use crate::logic::lattice::Side;

type Middle = (usize, usize);

pub(super) fn ring((x, y): Middle) -> Markup {
    html! { circle cx=(x) cy=(y) r="14" fill="none" stroke=(INK) stroke-width="1.3" {} }
}

pub(super) fn dot((x, y): Middle) -> Markup {
    html! { circle cx=(x) cy=(y) r="3" fill=(FAINT_INK) {} }
}

pub(super) fn lamp((x, y): Middle) -> Markup {
    let rays = "m0-12v-5m0 29v5m12-17h5m-29 0h-5m25.5-8.5l3.5-3.5m-20.5 20.5l-3.5 3.5m20.5-3.5l3.5 3.5m-20.5-20.5l-3.5-3.5";
    html! {
        g stroke=(INK) stroke-width="1.6" stroke-linecap="round" {
            circle cx=(x) cy=(y) r="8.5" fill="#ffc61a" {}
            path d={ "M" (x) " " (y) (rays) } fill="none" {}
        }
    }
}

pub(super) fn star((x, y): Middle) -> Markup {
    let outline =
        "m0-13.5l3.7 9.9 10.6.5-8.3 6.6 2.8 10.1-8.8-5.8-8.8 5.8 2.8-10.1-8.3-6.6 10.6-.5z";
    html! { path d={ "M" (x) " " (y) (outline) } {} }
}

/// A small number in the top left corner: the cell's turn in a chain.
pub(super) fn turn((left, top): (usize, usize), turn: usize) -> Markup {
    let (x, y) = (left + 8, top + 8);
    html! {
        circle cx=(x) cy=(y) r="7.5" fill=(INK) stroke=(PAPER) {}
        text x=(x) y={ (top + 11) ".5" } font-size="10" font-weight="bold" text-anchor="middle" fill=(PAPER) { (turn) }
    }
}

/// What a declared sign looks like around the origin, at the size of a cell, if it is not left to a font.
pub(super) fn shape(sign: &str, ink: &str) -> Option<Markup> {
    let outline = |path: &str, fill: &str| {
        html! { path d=(path) fill=(fill) stroke=(ink) stroke-width="2.2" stroke-linecap="round" stroke-linejoin="round" {} }
    };
    let pearl = |fill: &str, rim: &str| html! { circle r="13" fill=(fill) stroke=(rim) stroke-width="2" {} };
    let is_on_dark = ink == PAPER;
    Some(match sign {
        "○" | "◯" | "⚪" => pearl(PAPER, ink),
        "●" | "⬤" | "⚫" => pearl(if is_on_dark { INK } else { ink }, ink),
        "★" | "⭐" => star((0, 0)),
        "□" => outline("M-12-12h24v24h-24z", "none"),
        "△" => outline("M0-12l13 23h-26z", "none"),
        "▲" => outline("M0-12l13 23h-26z", ink),
        "×" => outline("M-9-9l18 18m0-18l-18 18", "none"),
        "╱" => outline("M-20 20l40-40", "none"),
        "╲" => outline("M-20-20l40 40", "none"),
        "<" => outline("M6-10l-13 10 13 10", "none"),
        ">" => outline("M-6-10l13 10-13 10", "none"),
        "∧" | "^" => outline("M-10 6l10-13 10 13", "none"),
        "∨" => outline("M-10-6l10 13 10-13", "none"),
        "⛺" => html! { (outline("M0-12l14 24h-28z", "none")) (outline("M0 1l4 11h-8z", ink)) },
        "🌲" | "🌳" | "♣" => html! {
            path d="M-2 16v-9a7.5 7.5 0 1 1-5.5-13.5a7.6 7.6 0 1 1 15 0a7.5 7.5 0 1 1-5.5 13.5v9z" {}
        },
        _ => return None,
    })
}

pub(super) fn arrow((x, y): (i32, i32), towards: Side, ink: &str) -> Markup {
    let transform = format!("translate({x} {y}) rotate({})", 90 * towards as usize);
    html! { path transform=(transform) d="M0-14l4.5 9h-3.6v18h-1.8v-18h-3.6z" fill=(ink) {} }
}

/// A circle to write a clue in. It hides the lines below it.
pub(super) fn disc((x, y): Point, radius: f64) -> Markup {
    html! { circle cx=(tenths(x)) cy=(tenths(y)) r=(tenths(radius)) fill=(PAPER) stroke=(INK) stroke-width="1.6" {} }
}
