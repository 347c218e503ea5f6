//! What the parser can judge only in context or at the end: readings that may surprise, `^`, and
//! whether `x1` … `xn` keep their numbers.

use super::parser::{Parsed, Parser};
use super::print::{Printer, Style};
use super::tree::{Connective, Expr, Kind, Program, Span};
use crate::sat::Var;

/// What has been seen so far. Each kind of note is given once.
#[derive(Default)]
pub(super) struct Noted {
    pub(super) v_for_or: bool,
    pub(super) caret: Option<Span>,
    pub(super) declared: bool,
    mixed_chain: bool,
    arrow_chain: bool,
    iff_chain: bool,
    set_of_formulas: bool,
}

/// A reading longer than this is shown by an example of its kind.
const LONGEST_SHOWN: u32 = 120;

impl Parser<'_> {
    pub(super) fn note(&mut self, at: Span, message: impl Into<String>) {
        let note = self.error(at, message);
        self.program.notes.push(note);
    }

    /// Books disagree on these chains when they have no brackets.
    pub(super) fn note_precedence(&mut self, chain: &Expr) {
        use Connective::{And, Iff, Implies, Or, Xor};
        let Kind::Chain(connective, operands) = &chain.kind else {
            return;
        };
        let is_tighter = |e: &Expr| !e.bracketed && matches!(e.kind, Kind::Chain(And | Xor, _));
        let (noted, rule, example) = match connective {
            Or | Xor if !self.in_test && operands.iter().any(is_tighter) => (
                &mut self.noted.mixed_chain,
                "\"and\" binds tighter than \"xor\", and \"xor\" than \"or\"",
                "`a | b & c` is read as `a | (b & c)`",
            ),
            Implies if operands.len() > 2 => (
                &mut self.noted.arrow_chain,
                "\"implies\" groups to the right",
                "`a -> b -> c` is read as `a -> (b -> c)`",
            ),
            Iff if operands.len() > 2 => (
                &mut self.noted.iff_chain,
                "a chain of \"if and only if\" does not say that all are equal",
                "`a <-> b <-> c` is read as `a <-> (b <-> c)`",
            ),
            _ => return,
        };
        if std::mem::replace(noted, true) {
            return;
        }
        let message = if chain.span.end - chain.span.start > LONGEST_SHOWN {
            format!("{rule}: {example}")
        } else {
            let reading = Printer::new(&self.program.symbols, Style::Ascii).formula(chain);
            format!("{rule}: this is read as `{reading}`")
        };
        self.note(chain.span, message);
    }

    pub(super) fn note_set_of_formulas(&mut self, at: Span) {
        if !std::mem::replace(&mut self.noted.set_of_formulas, true) {
            let message =
                "this is read as a set of formulas that all hold, since a clause has only literals";
            self.note(at, message);
        }
    }

    pub(super) fn finish(mut self) -> Parsed<Program> {
        if let Some(caret) = self.noted.caret.filter(|_| !self.noted.v_for_or) {
            let message =
                "`^` means \"and\" in some books and \"xor\" in programs: write `&` or `xor`";
            return Err(self.error(caret, message));
        }
        self.program.words = self.words.iter().copied().collect();
        self.program.words.sort_unstable();
        let symbols = 0..self.roles.len();
        self.program.families = symbols.filter(|&s| self.roles[s].is_family).collect();
        let names = self.program.symbols.iter().zip(&self.roles);
        let atoms: Vec<_> = names
            .filter(|(_, role)| role.is_atom)
            .map(|(name, _)| name)
            .collect();
        let is_own = !self.noted.declared && self.program.families.is_empty();
        if is_own && own_numbers(atoms.iter()).is_some() {
            self.program.numbered = atoms.len();
        }
        self.program.text = self.text.to_owned();
        Ok(self.program)
    }
}

/// The number in a name such as `x3`.
pub(crate) fn own_number(name: &str) -> Option<usize> {
    let digits = name.strip_prefix('x')?;
    digits
        .starts_with(|c| ('1'..='9').contains(&c))
        .then(|| digits.parse().ok())?
}

/// If these distinct names are `x1` … `xn` in some order, the variable that each one stands for.
pub(crate) fn own_numbers<N: AsRef<str>>(
    names: impl ExactSizeIterator<Item = N>,
) -> Option<Vec<Var>> {
    let count = names.len();
    let var_of = |name: N| {
        let number = own_number(name.as_ref()).filter(|&number| number <= count)?;
        Some(Var::from_index(number - 1))
    };
    names.map(var_of).collect()
}
