//! A conversion to clauses as a teacher shows it on the board. Each section ends in exactly the
//! clauses that [`Theory::cnf`] gives for it.

mod derivation;
mod helpers;
mod laws;
mod tidy;

use std::fmt::{self, Display};
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::cnf::Cnf;
use super::ground::{self, Part};
use super::spelling::Spelling;
use super::syntax::{Expr, Printer, Span, Style};
use super::theory::Theory;
use crate::sat::Lit;
use crate::text::printable;
use derivation::Derivation;
pub(crate) use derivation::Step;
use helpers::Helpers;
use laws::Cut;

/// It displays as text in columns or, in [`Style::Latex`], as `align*` environments.
#[derive(Clone, Debug)]
pub(crate) struct Steps {
    style: Style,
    pub(crate) sections: Vec<Section>,
    /// Whether the rest was left out for its size.
    pub(crate) is_cut: bool,
}

/// The work for one statement, or for one instance of a rule.
#[derive(Clone, Debug)]
pub(crate) struct Section {
    /// Its rule's sentence, or what it was expanded from. Plain text in every style.
    pub(crate) title: Option<String>,
    pub(crate) span: Span,
    /// Positions among the clauses of the whole.
    pub(crate) clauses: Range<usize>,
    pub(crate) lines: Vec<Step>,
}

/// The way from a theory to `cnf`, which is one of its own, in about `max_chars` at most.
pub(crate) fn steps(theory: &Theory, cnf: &Cnf, style: Style, max_chars: usize) -> Steps {
    let names = ground::names(&cnf.formula);
    let mut derivation = Derivation {
        style,
        printer: Printer::new(&names, style),
        spelling: Spelling::new(&cnf.formula, style),
        room: max_chars,
        lines: Vec::new(),
    };
    let helpers = Helpers::new(theory, cnf);
    let mut steps = Steps {
        style,
        sections: Vec::new(),
        is_cut: false,
    };
    for part in theory.parts(max_chars) {
        let clauses = clauses_of(cnf, &part);
        derivation.room =
            (derivation.room).saturating_sub(part.title.as_ref().map_or(0, String::len));
        steps.is_cut = work(
            &mut derivation,
            &helpers,
            cnf,
            part.formula,
            clauses.clone(),
        )
        .is_err();
        if !derivation.lines.is_empty() {
            steps.sections.push(Section {
                title: part.title,
                span: part.span,
                clauses,
                lines: std::mem::take(&mut derivation.lines),
            });
        }
        if steps.is_cut {
            break;
        }
    }
    steps
}

fn clauses_of(cnf: &Cnf, part: &Part) -> Range<usize> {
    let before = |instance| cnf.sources.partition_point(|it| it.instance() < instance);
    before(part.instances.start)..before(part.instances.end)
}

fn work(
    derivation: &mut Derivation,
    helpers: &Helpers,
    cnf: &Cnf,
    formula: Option<Expr>,
    range: Range<usize>,
) -> Result<(), Cut> {
    let clauses: Vec<_> = range.clone().map(|at| cnf.formula.clause(at)).collect();
    if clauses.iter().map(|clause| clause.len()).sum::<usize>() > derivation.room {
        // The first lines are still worth showing.
        if let Some(formula) = formula {
            derivation.write(derivation.printer.formula(&formula), "", false)?;
        }
        return Err(Cut);
    }
    let is_helper = |lit: &Lit| cnf.formula.is_helper(lit.var());
    let has_helper = clauses.iter().copied().flatten().any(is_helper);
    if let Some(formula) = &formula {
        derivation.write(derivation.printer.formula(formula), "", false)?;
    }
    match formula {
        Some(formula) if !has_helper => derivation.rewrite(formula, &clauses),
        _ => helpers.explain(derivation, range),
    }
}

impl Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, section) in self.sections.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "\n" })?;
            match self.style {
                Style::Latex => section.write_latex(f)?,
                _ => section.write_text(f)?,
            }
        }
        match (self.is_cut, self.style) {
            (false, _) => Ok(()),
            (true, Style::Latex) => writeln!(f, r"\dots"),
            (true, _) => writeln!(f, "…"),
        }
    }
}

impl Section {
    fn write_text(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// A longer formula does not push the other lines' reasons to the right.
        const WIDEST: usize = 72;

        if let Some(title) = &self.title {
            writeln!(f, "{}:", printable(title))?;
        }
        let widths = self.lines.iter().map(|line| line.formula.width());
        let width = widths.filter(|&width| width <= WIDEST).max().unwrap_or(0);
        for line in &self.lines {
            let sign = if line.is_rewritten { '≡' } else { ' ' };
            write!(f, "{sign} {}", line.formula)?;
            if !line.reason.is_empty() {
                let gap = width.saturating_sub(line.formula.width()) + 3;
                write!(f, "{:gap$}{}", "", line.reason)?;
            }
            writeln!(f)?;
        }
        Ok(())
    }

    fn write_latex(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(title) = &self.title {
            writeln!(f, "{}:", crate::text::latex::escaped(title))?;
        }
        write!(f, r"\begin{{align*}}")?;
        for (index, line) in self.lines.iter().enumerate() {
            let end = if index == 0 { "" } else { r" \\" };
            let sign = if line.is_rewritten { r"\equiv{} " } else { "" };
            write!(f, "{end}\n  {sign}& {}", line.formula)?;
            if !line.reason.is_empty() {
                write!(f, r" && \text{{{}}}", line.reason)?;
            }
        }
        writeln!(f, "\n\\end{{align*}}")
    }
}
