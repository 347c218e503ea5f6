//! A class's marks as one web page that loads nothing and runs nothing.

use maud::{Markup, html};

use super::class::{Student, summary};
use crate::lab::report::styles;
use crate::text::markup;

const STYLE: &str = include_str!("page.css");

pub(super) fn page(title: &str, puzzles: &[&str], students: &[Student]) -> String {
    let body = html! {
        main {
            header { p.muted { "tokensat audit" } h1 { (title) } p { (summary(students)) "." } }
            .card.scroll #marks tabindex="0" role="region" aria-label="Marks" { (table(puzzles, students)) }
            h2 { "Reports" }
            @for (number, Student { name, mark }) in (1..).zip(students) {
                section.card.report id={ "s" (number) } {
                    header { h3 { bdi { (name) } } a.small href="#marks" { "To the table" } }
                    pre tabindex="0" { (mark.report) }
                }
                "\n"
            }
        }
    };
    markup::page(
        &format!("{title} · tokensat audit"),
        &(styles() + STYLE),
        body,
    )
}

fn table(puzzles: &[&str], students: &[Student]) -> Markup {
    let solved_by = |at: usize| students.iter().filter(|it| it.mark.puzzles[at]).count();
    html! {
        table.marks {
            thead { tr {
                th scope="col" { "Student" }
                th scope="col" { "Result" }
                @if !puzzles.is_empty() { th scope="col" { "Puzzles" } }
                @for name in puzzles { th.puzzle scope="col" { span { (name.trim_end_matches(".txt")) } } }
                th scope="col" { "Remark" }
            } }
            tbody { @for (number, Student { name, mark }) in (1..).zip(students) {
                tr {
                    th scope="row" { a href={ "#s" (number) } { bdi { (name) } } }
                    td { span.badge.yes[mark.passed].no[!mark.passed] { (mark.result) } }
                    @if !puzzles.is_empty() { td { (mark.score()) " of " (puzzles.len()) } }
                    @for &passed in &mark.puzzles {
                        @if passed { td.puzzle.yes { "✓" } } @else { td.puzzle.no { "✗" } }
                    }
                    td.remark { (mark.remark) }
                }
                "\n"
            } }
            @if !puzzles.is_empty() {
                tfoot { tr.muted {
                    th scope="row" colspan="3" { "Passed by" }
                    @for at in 0..puzzles.len() { td.puzzle { (solved_by(at)) } }
                    td {}
                } }
            }
        }
    }
}
