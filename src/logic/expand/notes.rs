//! Names that may not mean what their writer thinks.

use super::atoms::{Atoms, Family};
use crate::ParseError;
use crate::logic::syntax::own_number;
use crate::logic::theory::Theory;
use crate::sat::Var;
use crate::text::excerpt;

/// What some books put after or over a name for "not".
const PRIMES: [char; 3] = ['\'', '\u{304}', '\u{305}'];

/// A note for the first name of each kind.
pub(super) fn notes(theory: &Theory) -> Vec<ParseError> {
    let Atoms {
        named,
        first_uses: (before, spans),
        families,
        ..
    } = &*theory.atoms;
    let may_surprise = |name: &String| {
        name.ends_with(PRIMES)
            || name.bytes().skip(1).any(|byte| byte == b'v')
            || theory.program.numbered == 0 && own_number(name).is_some()
    };
    if families.is_empty() && !theory.program.symbols.iter().any(may_surprise) {
        return Vec::new();
    }
    let is_atom = |name: &str| named.var_named(name).is_some();
    let primed = |_: Var, name: &str| {
        let base = name.strip_suffix(PRIMES).filter(|base| is_atom(base))?;
        Some(format!(
            "`{name}` is a variable of its own: for \"not {base}\" write `!{base}`"
        ))
    };
    let joined = |_: Var, name: &str| {
        (name.contains('v') && name.split('v').all(is_atom)).then(|| {
            let spaced = name.replace('v', " v ");
            format!("`{name}` is one variable: for \"or\" write `{spaced}`, with spaces")
        })
    };
    let renumbered = |var: Var, name: &str| {
        own_number(name).filter(|&number| number != var.index() + 1).map(|_| {
            format!(
                "`{name}` is variable {} here: names keep their numbers only if they are `x1` … `xn` with none missing",
                var.to_dimacs()
            )
        })
    };
    let applied = |_: Var, name: &str| {
        let (family, index) = name.strip_suffix(')')?.split_once('(')?;
        (is_atom(family) && is_atom(index)).then(|| {
            format!("`{name}` is one atom with an index: between `{family}` and `{index}` an operator may be missing")
        })
    };
    type Remark<'a> = &'a dyn Fn(Var, &str) -> Option<String>;
    let kinds: [Remark; 4] = [&primed, &joined, &renumbered, &applied];
    let mut notes = [const { None }; 4];
    for (var, &at) in named.vars().skip(*before).zip(spans) {
        let name = named.name(var);
        for (note, kind) in notes
            .iter_mut()
            .zip(kinds)
            .filter(|(note, _)| note.is_none())
        {
            *note = kind(var, &name).map(|message| theory.error(at, message));
        }
    }
    let undeclared = families.iter().filter_map(|(&name, family)| match family {
        Family::Undeclared(at) => Some((at.start, *at, name)),
        Family::Declared(_) => None,
    });
    let stray = undeclared
        .min_by_key(|&(start, ..)| start)
        .filter(|_| {
            families
                .values()
                .any(|family| matches!(family, Family::Declared(_)))
        })
        .map(|(_, at, name)| {
            let name = excerpt(theory.word(name));
            theory.error(
                at,
                format!("{name} is not declared in `vars:`, so its atoms are new ones"),
            )
        });
    notes.into_iter().flatten().chain(stray).collect()
}
