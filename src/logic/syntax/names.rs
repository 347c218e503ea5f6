//! Names that other books and tools read as something else: `T`, `Bot`, `p'`, `pvq`, `p(q)`.
//!
//! The other atoms decide. Among `P` and `Q`, `T` is one more letter; beside `rain` it could be
//! "true". The reader refuses what is in doubt, and the printers quote it, by the same rules.

use super::calls::is_connective_name;
use super::company::{Company, SAMPLE};
use super::parser::{FirstUse, Parsed, Parser};
use super::tree::{Expr, ExprKind, StatementKind, Symbol};
use crate::text::excerpt;

/// The atoms of the text that is being read, and of those beside it.
struct Read<'p, 'a>(&'p Parser<'a>);

impl Company for Read<'_, '_> {
    fn has(&self, name: &str) -> bool {
        self.0.role_of(name).is_atom || self.0.outside.iter().any(|it| it.has(name))
    }

    fn any(&self, test: fn(&str) -> bool) -> bool {
        let mut own = self.0.first_uses.iter().take(SAMPLE);
        own.any(|it| test(&self.0.program.symbols[it.name]))
            || self.0.outside.iter().any(|it| it.any(test))
    }
}

/// What a name could be, other than an atom.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OtherReading<'a> {
    /// TouIST's `Top` and `Bot`, where no atom looks like them.
    Certainly(bool),
    Constant(bool),
    Negation(&'a str),
    Disjunction,
    /// `p-q`.
    Difference,
}

/// What some books put after or over a name for "not".
const PRIMES: [char; 3] = ['\'', '\u{304}', '\u{305}'];
/// Words that look like two letters with a `v` between them.
const WORDS_WITH_V: [&str; 12] = [
    "ava", "avg", "dvd", "eva", "eve", "ivo", "ivy", "jvm", "kvm", "ova", "svg", "svm",
];

/// One letter, with any number, index or prime.
pub(super) fn is_letter(name: &str) -> bool {
    let mut characters = name.chars();
    characters.next().is_some_and(char::is_alphabetic)
        && (characters.next()).is_none_or(|next| !next.is_alphabetic())
}

fn is_capital(name: &str) -> bool {
    is_letter(name) && name.starts_with(char::is_uppercase) && constant_of(name).is_none()
}

fn is_word(name: &str) -> bool {
    !is_letter(name) && constant_of(name).is_none() && !are_letters_with_v(name)
}

fn is_capitalised_word(name: &str) -> bool {
    is_word(name) && name.starts_with(char::is_uppercase)
}

fn constant_of(name: &str) -> Option<bool> {
    match name {
        "T" | "Top" | "top" | "TOP" | "tt" | "verum" | "Verum" => Some(true),
        "F" | "Bot" | "bot" | "BOT" | "ff" | "falsum" | "Falsum" | "bottom" | "Bottom" => {
            Some(false)
        }
        // As a PDF or a word processor gives the two letters.
        "𝐓" | "𝑇" | "𝑻" | "𝖳" | "𝕋" => Some(true),
        "𝐅" | "𝐹" | "𝑭" | "𝖥" | "𝔽" => Some(false),
        _ => None,
    }
}

fn are_letters_with_v(name: &str) -> bool {
    let is_short = |part: &str| is_letter(part) && part.chars().skip(1).all(|c| !c.is_alphabetic());
    name.contains(['v', 'V']) && name.split(['v', 'V']).all(is_short)
}

/// With `alone`, the name may be read without the other atoms, so none of them speaks for it.
fn reading<'a>(name: &'a str, company: &impl Company, alone: bool) -> Option<OtherReading<'a>> {
    let any = |test| !alone && company.any(test);
    let has_any = |names: &[&str]| names.iter().any(|it| company.has(it));
    // Most names of a large file are like `x12`.
    if name.len() > 1 && name.as_bytes()[1..].iter().all(u8::is_ascii_digit) {
        return None;
    }
    if let Some(value) = constant_of(name) {
        let is_atom = match name {
            "Top" | "Bot" if !any(is_capitalised_word) => {
                return Some(OtherReading::Certainly(value));
            }
            "Top" | "Bot" => false,
            // The two together are the constants, unless the alphabet runs through one of them.
            "T" | "F" if company.has("T") && company.has("F") => {
                any(is_capital) && has_any(&["E", "G", "S", "U"])
            }
            "T" | "F" => any(is_capital),
            _ if is_letter(name) => any(|it| is_capital(it) && !it.is_ascii()),
            "top" | "bottom" if company.has("top") && company.has("bottom") => !alone,
            _ => any(is_word),
        };
        return (!is_atom).then_some(OtherReading::Constant(value));
    }
    if let Some(base) = name.strip_suffix(PRIMES) {
        return company.has(base).then_some(OtherReading::Negation(base));
    }
    if name.contains('-') {
        let is_operand = |part| is_letter(part) || company.has(part);
        return name
            .split('-')
            .all(is_operand)
            .then_some(OtherReading::Difference);
    }
    if !name.bytes().skip(1).any(|byte| byte | 0x20 == b'v') {
        return None;
    }
    let is_glued = are_letters_with_v(name) && {
        let has_other_case = name.contains('v') != name.starts_with(char::is_lowercase);
        let is_known = WORDS_WITH_V.iter().any(|it| it.eq_ignore_ascii_case(name));
        let is_capitalised = name.chars().skip(1).all(|c| !c.is_uppercase());
        has_other_case && !is_capitalised || !is_known && !any(is_word)
    };
    let joins_atoms = |v| name.contains(v) && name.split(v).all(|part| company.has(part));
    (is_glued || joins_atoms('v') || joins_atoms('V')).then_some(OtherReading::Disjunction)
}

/// Whether a whole atom's name, such as `T` or `p(q)`, is read back only if it stands in quotes.
pub(super) fn needs_quotes(name: &str, company: &impl Company, alone: bool) -> bool {
    match name.strip_suffix(')').and_then(|it| it.split_once('(')) {
        Some((family, index)) => company.has(family) && company.has(index),
        None => {
            name.eq_ignore_ascii_case("therefore")
                || is_line(name)
                || reading(name, company, alone).is_some()
        }
    }
}

/// `___`, which on a line of its own is drawn under premises.
fn is_line(name: &str) -> bool {
    name.len() >= 3 && name.bytes().all(|byte| byte == b'_')
}

impl OtherReading<'_> {
    fn message(self, name: &str) -> String {
        let (meaning, spelling) = match self {
            Self::Certainly(value) | Self::Constant(value) => {
                (format!("the constant \"{value}\""), value.to_string())
            }
            Self::Negation(base) => ("a negation".into(), format!("!{base}")),
            Self::Disjunction => ("a disjunction".into(), name.replace(['v', 'V'], " v ")),
            Self::Difference => ("lacking a connective".into(), name.replace('-', " & !")),
        };
        format!(
            "{} could be {meaning} or an atom of its own: write {} for the first, and {} or a line {} for the atom",
            excerpt(name),
            excerpt(&spelling),
            excerpt(&format!("\"{name}\"")),
            excerpt(&format!("vars: {name}")),
        )
    }
}

fn replace_atom(formula: &mut Expr, name: Symbol, value: bool) {
    let replace = |inner: &mut Expr| replace_atom(inner, name, value);
    match &mut formula.kind {
        ExprKind::Atom(atom) if *atom == name => formula.kind = ExprKind::Constant(value),
        ExprKind::Chain(_, operands) => operands.iter_mut().for_each(replace),
        ExprKind::Forall(item) | ExprKind::Exists(item) => replace(&mut item.formula),
        ExprKind::Count(count) => (count.items.iter_mut()).for_each(|it| replace(&mut it.formula)),
        _ => {}
    }
}

impl Parser<'_> {
    /// Whether the text, or one beside it, says that a name is meant as an atom's.
    pub(super) fn is_vouched_for(&self, name: Symbol, as_family: bool) -> bool {
        let role = self.roles[name];
        role.is_quoted
            || role.is_declared(as_family)
            || self.outside[0].has(&self.program.symbols[name])
    }

    pub(super) fn judge_names(&mut self) -> Parsed<()> {
        let mut constants = Vec::new();
        for at in 0..self.first_uses.len() {
            let FirstUse {
                name,
                is_family,
                span,
            } = self.first_uses[at];
            let text = &self.program.symbols[name];
            if is_family {
                continue;
            }
            // In `P \lor \mathbf{T}` the font sets it apart from the other letters.
            let is_in_font = |at| self.source(at).starts_with('\\');
            let has_font = constant_of(text).is_some()
                && is_in_font(span)
                && !self.first_uses.iter().all(|it| is_in_font(it.span));
            match reading(text, &Read(self), has_font) {
                None => {}
                Some(_) if self.is_vouched_for(name, false) => {}
                Some(OtherReading::Certainly(value)) if self.edits.is_none() && self.is_plain() => {
                    constants.push((name, value))
                }
                Some(other) => {
                    let message = other.message(text);
                    self.doubt_name(name, span, || message)?;
                }
            }
        }
        for (name, value) in constants {
            self.roles[name].is_atom = false;
            self.first_uses.retain(|it| it.name != name || it.is_family);
            for statement in &mut self.program.statements {
                if let StatementKind::Require(_, formula) = &mut statement.kind {
                    replace_atom(formula, name, value);
                }
            }
        }
        self.judge_applications()?;
        let is_special = |name: &str| {
            self.noted.declared || is_connective_name(name) || needs_quotes(name, &Read(self), true)
        };
        let is_quoted = |&name: &Symbol| {
            let role = self.roles[name];
            role.is_quoted && (role.is_family || is_special(&self.program.symbols[name]))
        };
        self.program.quoted = (0..self.roles.len()).filter(is_quoted).collect();
        Ok(())
    }

    fn judge_applications(&mut self) -> Parsed<()> {
        for (family, word, at) in std::mem::take(&mut self.noted.applied) {
            if self.roles[family].is_atom
                && self.roles[word].is_atom
                && !self.is_vouched_for(family, true)
            {
                let [p, q] = [family, word].map(|it| &self.program.symbols[it]);
                let message = format!(
                    "{} could be lacking a connective or an atom with an index: write {} for the first, and {} for the atom",
                    excerpt(&format!("{p}({q})")),
                    excerpt(&format!("{p} & {q}")),
                    excerpt(&format!("\"{p}\"({q})")),
                );
                self.doubt_name(family, at, || message)?;
            }
        }
        Ok(())
    }
}
