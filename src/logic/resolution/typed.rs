//! One line of a proof as a student types it: a label, a clause, and a reason before or after it.
//! Only the clause is needed.

use crate::logic::answers::{Cursor, Fault, Sign};
use crate::logic::syntax::lexer::Bracket;
use crate::sat::{Lit, Var};

#[derive(Clone, Debug, Default)]
pub(super) struct Typed {
    pub(super) label: Option<Label>,
    pub(super) clause: Vec<Lit>,
    /// Whether the reason says that the formula has the clause.
    pub(super) is_given: bool,
    pub(super) parents: Vec<Parent>,
    pub(super) pivot: Option<Var>,
}

/// `4`, or `C4` with its letters in lower case.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Label {
    pub(super) letters: String,
    pub(super) number: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Parent {
    Line(Label),
    Clause(Vec<Lit>),
}

const GIVEN: &str =
    "given premise premiss hypothesis hyp assumption assumed axiom input initial original kb";
const BEFORE_PIVOT: &str = "on over upon pivot eliminating variable literal wrt";

/// `None` for a line that says nothing, such as a heading.
pub(super) fn line(mut cursor: Cursor) -> Result<Option<Typed>, Fault> {
    let is_prose = |sign| {
        matches!(
            sign,
            Sign::Word | Sign::Colon | Sign::Dot | Sign::Comma | Sign::Not | Sign::Other
        )
    };
    let is_heading = cursor.rest.iter().all(|piece| is_prose(piece.sign))
        && cursor.clone().clause().is_err()
        && label_at(&cursor, 0).is_none()
        && cursor
            .rest
            .iter()
            .all(|piece| piece.sign != Sign::Not || cursor.ahead(0) == Sign::Word)
        && (cursor.rest.len() != 1 || cursor.written(0).chars().count() > 2);
    if is_heading || cursor.ahead(0) == Sign::Word && cursor.written(0) == "c" {
        return Ok(None);
    }
    let mut typed = Typed {
        label: label(&mut cursor),
        ..Typed::default()
    };
    if let Some(signs) = leading_reason(&cursor) {
        let mut reason = cursor.clone();
        reason.rest = &reason.rest[..signs];
        typed.read_reason(reason);
        cursor.skip(signs + 1);
    }
    typed.clause = cursor.clause()?;
    typed.read_reason(cursor);
    Ok(Some(typed))
}

fn label_at(cursor: &Cursor, by: usize) -> Option<Label> {
    let written = cursor.written(by).replace(['_', '{', '}'], "");
    let (letters, digits) = written.split_at(written.find(|c: char| c.is_ascii_digit())?);
    let is_label = matches!(
        cursor.ahead(by),
        Sign::Word | Sign::Atom(_) | Sign::Number(_)
    ) && letters.len() <= 2
        && letters.chars().all(char::is_alphabetic);
    is_label.then_some(Label {
        letters: letters.to_lowercase(),
        number: digits.parse().ok()?,
    })
}

/// Takes `4.`, `4)`, `(4)`, `[4]`, `4:`, `C4 =` or `Step 4:`, and `4` if no number follows.
fn label(cursor: &mut Cursor) -> Option<Label> {
    let named = usize::from(cursor.ahead(0) == Sign::Word && cursor.is_word(0, "step line clause"));
    let open = matches!(
        cursor.ahead(named),
        Sign::Open(Bracket::Round | Bracket::Square)
    );
    let at = named + usize::from(open);
    let label = label_at(cursor, at)?;
    let is_mark = |by| matches!(cursor.ahead(by), Sign::Dot | Sign::Colon | Sign::And);
    let starts_clause = |by| match (cursor.ahead(by), cursor.ahead(by + 1)) {
        (Sign::Not, next) => !matches!(next, Sign::Number(_)),
        (Sign::Word, _) => cursor.is_word(by, "empty nil res"),
        (sign, _) => matches!(
            sign,
            Sign::Open(_) | Sign::Atom(_) | Sign::Empty | Sign::Constant(false)
        ),
    };
    let is_variable = matches!(cursor.ahead(at), Sign::Atom(_));
    let mut end = match cursor.ahead(at + 1) {
        Sign::Close if !open => at + 2,
        Sign::Close
            if !is_variable
                && (is_mark(at + 2)
                    || starts_clause(at + 2)
                    || matches!(cursor.ahead(at + 2), Sign::Number(_) | Sign::Not)) =>
        {
            at + 2
        }
        _ if open || is_variable => return None,
        _ if is_mark(at + 1) || starts_clause(at + 1) || cursor.gap_after(at) == "\t" => at + 1,
        _ => return None,
    };
    while is_mark(end) {
        end += 1;
    }
    cursor.skip(end);
    Some(label)
}

/// The length of what stands before the clause in `1, 2: {q}`, `Res(1, 2) = {q}` or
/// `{p, q}, {¬p} ⊢ {q}`.
fn leading_reason(cursor: &Cursor) -> Option<usize> {
    let mut signs = cursor.rest.iter().map(|piece| piece.sign);
    let end = signs.position(|sign| matches!(sign, Sign::Colon | Sign::Arrow))?;
    let mut before = cursor.clone();
    before.rest = &before.rest[..end];
    let mut reason = Typed::default();
    reason.read_reason(before.clone());
    // In `1 -2 0 from: 3, 4` and `{q} res: 1, 2` a whole clause comes first, and then a word.
    let starts_with_clause = before.clause().is_ok()
        && (before.ahead(0) == Sign::Word
            && !before.is_word(0, BEFORE_PIVOT)
            && !before.is_word(0, "with")
            || cursor.ahead(end) == Sign::Colon
                && matches!(
                    cursor.ahead(0),
                    Sign::Open(Bracket::Curly) | Sign::Atom(_) | Sign::Not
                )
                && reason.parents.len() != 2);
    let mut after = cursor.clone();
    after.skip(end + 1);
    ((reason.parents.len() == 2 || reason.is_given)
        && !starts_with_clause
        && after.ahead(0) != Sign::End)
        .then_some(end)
}

impl Typed {
    fn read_reason(&mut self, mut cursor: Cursor) {
        let mut pivot_is_due = false;
        while cursor.ahead(0) != Sign::End {
            let starts_literal = matches!(cursor.ahead(1), Sign::Atom(_) | Sign::Not);
            let mut group = cursor.clone();
            match cursor.ahead(0) {
                Sign::Open(_) if starts_literal && self.parents.len() < 2 && !pivot_is_due => {
                    if let Ok(clause) = group.clause() {
                        self.parents.push(Parent::Clause(clause));
                        cursor = group;
                        continue;
                    }
                }
                _ if self.pivot.is_none() && !pivot_is_due && cursor.is_word(0, BEFORE_PIVOT) => {
                    pivot_is_due = true
                }
                Sign::Number(number) if pivot_is_due => {
                    (self.pivot, pivot_is_due) = (cursor.numbered(number), false);
                }
                Sign::Atom(lit) if pivot_is_due => {
                    (self.pivot, pivot_is_due) = (Some(lit.var()), false)
                }
                _ if cursor.is_word(0, GIVEN) => self.is_given = true,
                Sign::Atom(lit)
                    if self.parents.len() == 2
                        && self.pivot.is_none()
                        && !cursor.is_word(0, "by res") =>
                {
                    self.pivot = Some(lit.var());
                }
                Sign::Word | Sign::Number(_) => {
                    self.parents.extend(label_at(&cursor, 0).map(Parent::Line))
                }
                _ => {}
            }
            cursor.skip(1);
        }
    }
}
