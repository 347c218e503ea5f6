//! A step of a solver as a student types it: a verb, and literals and numbers on either side.

use std::collections::BTreeSet;

use crate::exercise::{Mistake, MistakeKind};
use crate::logic::answers::{Cursor, Sign, scan};
use crate::logic::syntax::lexer::Bracket;
use crate::sat::{Formula, Lit, Var};
use crate::search::position::Position;

/// Clauses are named by their index. What is `None` was left unsaid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Move {
    Set {
        lit: Lit,
        how: Option<How>,
        reason: Option<usize>,
    },
    Watch {
        clause: usize,
        from: Option<Lit>,
        to: Lit,
    },
    Conflict(Option<usize>),
    Blame(Vec<Lit>),
    Resolve {
        clauses: Vec<usize>,
        pivot: Option<Var>,
        resolvent: Option<Vec<Lit>>,
    },
    Learn(Vec<Lit>),
    /// A backjump or a backtrack: courses use both words for both.
    Back {
        level: Option<usize>,
        var: Option<Var>,
    },
    Restart,
    Sat,
    Unsat,
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum How {
    Decided,
    Forced,
    Pure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verb {
    Set(Option<How>),
    Watch,
    Conflict,
    Blame,
    Resolve,
    Learn,
    Backjump,
    Backtrack,
    Restart,
    Sat,
    Unsat,
    Done,
}

/// A word with `*` may go on in any way.
const VERBS: [(Verb, &str); 15] = [
    (
        Verb::Set(Some(How::Decided)),
        "deci* guess* choose branch* split assume dec",
    ),
    (
        Verb::Set(Some(How::Forced)),
        "prop* unit* force* implied imply up bcp",
    ),
    (Verb::Set(Some(How::Pure)), "pure* pl"),
    (Verb::Set(None), "set assign* keep"),
    (Verb::Watch, "watch*"),
    (Verb::Conflict, "confl* contradiction falsified"),
    (Verb::Blame, "blame*"),
    (Verb::Resolve, "resol* res merge* explain"),
    (Verb::Learn, "learn*"),
    (Verb::Backjump, "backj* jump*"),
    (Verb::Backtrack, "backt* flip*"),
    (Verb::Restart, "restart*"),
    (Verb::Sat, "sat satisfiable"),
    (Verb::Unsat, "unsat* fail"),
    (Verb::Done, "done fixpoint stop end"),
];

const BEFORE_CLAUSE: &str = "by with from clause box in reason of because using via";
const EXAMPLES: &str = "a step such as `decide a`, `propagate -b by 3` or `conflict 5`";

fn verb_at(cursor: &Cursor, at: usize) -> Option<Verb> {
    let word = cursor.written(at).to_lowercase();
    let fits = |own: &str| {
        own.strip_suffix('*')
            .map_or(own == word, |it| word.starts_with(it))
    };
    let found = VERBS.iter().find(|(_, words)| words.split(' ').any(fits));
    // A variable may be called `end` or `decision`; before its own literal it is still the verb.
    let is_verb = cursor.ahead(at) == Sign::Word || at == 0 && starts_literal(cursor, 1);
    found.filter(|_| is_verb).map(|(verb, _)| *verb)
}

fn starts_literal(cursor: &Cursor, at: usize) -> bool {
    let after_nots = (at..).find(|&at| cursor.ahead(at) != Sign::Not);
    matches!(cursor.ahead(after_nots.unwrap_or(at)), Sign::Atom(_))
}

/// How many signs are a label such as `3.`, `(3)`, `Step 3:`, `Level 1:` or a list's dash.
fn label_length(cursor: &Cursor) -> usize {
    let named = usize::from(cursor.ahead(0) == Sign::Word && cursor.is_word(0, "step level dl"));
    match [0, 1, 2].map(|at| cursor.ahead(named + at)) {
        [Sign::Number(_), Sign::Dot | Sign::Close | Sign::Colon, _] => named + 2,
        [Sign::Open(_), Sign::Number(_), Sign::Close] => named + 3,
        [Sign::Number(_), Sign::End, _] if named == 1 => 2,
        [Sign::Number(_) | Sign::Not | Sign::Other, ..] if verb_at(cursor, named + 1).is_some() => {
            named + 1
        }
        _ => 0,
    }
}

/// The steps of `decide a; propagate b, c` or of the trail `a* b c`. A heading has none.
pub(super) fn split<'t>(formula: &Formula, line: &'t str) -> Vec<&'t str> {
    let pieces = scan(formula, line);
    let cursor = Cursor::new(formula, line, &pieces);
    let first = label_length(&cursor);
    let says = |at| {
        verb_at(&cursor, at).is_some()
            || matches!(cursor.ahead(at), Sign::Atom(_) | Sign::Number(_))
    };
    if !(first..pieces.len()).any(says) {
        return Vec::new();
    }
    let (mut steps, mut start, mut depth) = (Vec::new(), 0, 0);
    let (mut verb, mut has_literal, mut is_prose) = (None, false, false);
    for at in first..pieces.len() {
        let (sign, own) = (cursor.ahead(at), verb_at(&cursor, at));
        let before = if at > first {
            cursor.ahead(at - 1)
        } else {
            Sign::End
        };
        let is_after_gap = matches!(before, Sign::Comma | Sign::And | Sign::Arrow)
            || at > first && cursor.is_word(at - 1, "then");
        let is_after_literal = matches!(before, Sign::Atom(_) | Sign::Other | Sign::Close);
        let is_new = match own {
            Some(Verb::Set(_)) => is_after_gap && starts_literal(&cursor, at + 1),
            Some(_) => is_after_gap || verb.is_none() && is_after_literal,
            None => {
                let is_list = has_literal && !is_prose && matches!(verb, None | Some(Verb::Set(_)));
                is_list && starts_literal(&cursor, at) && (is_after_gap || is_after_literal)
            }
        };
        if is_new && depth == 0 && (has_literal || verb.is_some()) {
            let end = pieces[at - 1 - usize::from(is_after_gap)].at.end;
            steps.push(&line[start..end.max(start)]);
            (start, verb, has_literal, is_prose) = (pieces[at].at.start, None, false, false);
        }
        verb = verb.or(own);
        match sign {
            Sign::Open(_) => depth += 1,
            Sign::Close => depth = (depth - 1).max(0),
            Sign::Atom(_) if depth == 0 && own.is_none() => has_literal = true,
            Sign::Colon if has_literal && cursor.written(at) == ":" => is_prose = true,
            _ => {}
        }
    }
    steps.push(&line[start..]);
    steps
}

/// What stands on a line besides its verb, each with the word or sign before it.
#[derive(Default)]
struct Parts {
    literals: Vec<(String, Lit)>,
    clauses: Vec<usize>,
    /// Clauses that were written out.
    groups: Vec<Vec<Lit>>,
    levels: Vec<usize>,
    is_starred: bool,
}

impl Parts {
    fn read(mut cursor: Cursor, verb: Verb) -> Result<Self, Mistake> {
        let (mut parts, mut before) = (Self::default(), String::new());
        while cursor.ahead(0) != Sign::End {
            let word = std::mem::replace(&mut before, cursor.written(0).to_lowercase());
            let mut group = cursor.clone();
            match (cursor.ahead(0), cursor.ahead(1)) {
                (Sign::Number(number), _) if parts.takes_number(number, &word, verb) => {}
                (Sign::Open(bracket), next)
                    if (bracket == Bracket::Curly || !matches!(next, Sign::Number(_)))
                        && verb != Verb::Blame
                        && (!parts.literals.is_empty() || !matches!(verb, Verb::Set(_))) =>
                {
                    if let Ok(clause) = group.clause() {
                        parts.groups.push(clause);
                        cursor = group;
                        continue;
                    }
                }
                (Sign::And, _) if before == "^" && cursor.is_word(1, "d") => {
                    parts.is_starred = true;
                    cursor.skip(1);
                }
                (Sign::Not, Sign::Word)
                    if verb_at(&cursor, 1).is_none() && word != "is" && before != "not" =>
                {
                    cursor.literal()?;
                }
                (Sign::Atom(_) | Sign::Number(_), _)
                | (Sign::Not, Sign::Atom(_) | Sign::Number(_) | Sign::Not | Sign::Open(_)) => {
                    let lit = valued(&mut cursor)?;
                    parts.literals.push((word, lit));
                    continue;
                }
                (Sign::Word, _) => parts.clauses.extend(clause_label(&before)),
                _ => parts.is_starred |= before == "*",
            }
            cursor.skip(1);
        }
        Ok(parts)
    }

    /// Takes a number as a level or a clause, unless it is a variable's.
    fn takes_number(&mut self, number: usize, before: &str, verb: Verb) -> bool {
        let is_level = matches!(before, "level" | "dl" | "@")
            || verb == Verb::Backjump
            || verb == Verb::Backtrack && before == "to";
        let is_clause = match verb {
            Verb::Conflict => true,
            Verb::Resolve => before != "on",
            Verb::Watch => self.clauses.is_empty(),
            Verb::Set(_) if !self.literals.is_empty() => before != "=",
            _ => BEFORE_CLAUSE.split(' ').any(|word| word == before),
        };
        match (
            is_level && before != "clause",
            is_clause || before == "clause",
        ) {
            (true, _) => self.levels.push(number),
            (_, true) => self.clauses.push(number),
            _ => return before == "undo",
        }
        true
    }

    fn after(&self, words: &str) -> Option<Lit> {
        let fits = |before: &str| words.split(' ').any(|word| word == before);
        Some(self.literals.iter().rfind(|(before, _)| fits(before))?.1)
    }

    /// The clauses that it names by number, or else writes out, as indices.
    fn indices(&self, position: &Position) -> Result<Vec<usize>, Mistake> {
        let count = position.num_clauses();
        let numbered = |&number: &usize| match (1..=count).contains(&number) {
            true => Ok(number - 1),
            false => Err(format!("there is no number {number}: the last is {count}")),
        };
        let written = |clause: &Vec<Lit>| {
            let wanted = BTreeSet::from_iter(clause);
            let found = (0..count).find(|&at| BTreeSet::from_iter(position.clause(at)) == wanted);
            found.ok_or("there is no such clause".to_owned())
        };
        let found: Result<_, String> = match self.clauses.is_empty() {
            true => self.groups.iter().map(written).collect(),
            false => self.clauses.iter().map(numbered).collect(),
        };
        found.map_err(|why| MistakeKind::NoSuchClause.because(why))
    }
}

/// The number of `C4`, `c_4`, `K4` or `ω4`.
fn clause_label(word: &str) -> Option<usize> {
    let number = word.strip_prefix(['c', 'k', 'w', 'ω'])?;
    number.trim_matches(['_', '{', '}']).parse().ok()
}

/// `¬p`, `p = false`, `p := 0`, `p ↦ F` or `p to true`.
fn valued(cursor: &mut Cursor) -> Result<Lit, Mistake> {
    let lit = cursor.literal()?;
    let is_equation = cursor.ahead(0) == Sign::Colon && cursor.written(0) != ":"
        || matches!(cursor.written(0), "↦" | "←" | "<-" | r"\mapsto" | "|->");
    let is_tied = is_equation || cursor.written(0) == ":" || cursor.is_word(0, "to is");
    let by = usize::from(is_tied);
    let value = match cursor.ahead(by) {
        Sign::Constant(value) => Some(value),
        Sign::Number(number @ 0..=1) if is_equation => Some(number == 1),
        _ if is_equation && cursor.is_word(by, "t tt") => Some(true),
        _ if is_equation && cursor.is_word(by, "f ff") => Some(false),
        _ if is_equation => {
            cursor.skip(1);
            return Err(cursor.expected("`true` or `false`").into());
        }
        _ => None,
    };
    cursor.skip(value.map_or(0, |_| by + 1));
    Ok(if value == Some(false) { !lit } else { lit })
}

/// The clause after `learn`, `learned clause 8:` or `learn C8 =`.
fn learned(mut cursor: Cursor) -> Result<Vec<Lit>, Mistake> {
    while cursor.ahead(0) == Sign::Colon
        || cursor.ahead(0) == Sign::Word && cursor.is_word(0, "the clause box")
        || cursor.ahead(1) == Sign::Colon && matches!(cursor.ahead(0), Sign::Word | Sign::Number(_))
    {
        cursor.skip(1);
    }
    let clause = cursor.clause()?;
    match cursor.ahead(0) {
        Sign::And | Sign::Comma if starts_literal(&cursor, 1) => Err(cursor
            .expected("one clause, with \"or\" between its literals")
            .into()),
        _ => Ok(clause),
    }
}

pub(super) fn read(formula: &Formula, position: &Position, step: &str) -> Result<Move, Mistake> {
    let pieces = scan(formula, step);
    let mut cursor = Cursor::new(formula, step, &pieces);
    cursor.skip(label_length(&cursor));
    let found = (0..cursor.rest.len()).find_map(|at| Some((at, verb_at(&cursor, at)?)));
    let leads = starts_literal(&cursor, 0) && verb_at(&cursor, 0).is_none();
    let (at, mut verb) = match found {
        Some(found) => found,
        None if leads => (0, Verb::Set(None)),
        None => return Err(cursor.expected(EXAMPLES).into()),
    };
    let mut after = cursor.clone();
    after.skip(at + 1);
    if verb == Verb::Set(None) {
        let how = |at| verb_at(&cursor, at).filter(|it| matches!(it, Verb::Set(Some(_))));
        verb = (0..cursor.rest.len()).find_map(how).unwrap_or(verb);
    }
    let mut resolvent = None;
    match verb {
        Verb::Learn => return Ok(Move::Learn(learned(after)?)),
        Verb::Restart => return Ok(Move::Restart),
        Verb::Sat if at > 0 && cursor.ahead(at - 1) == Sign::Not => return Ok(Move::Unsat),
        Verb::Sat => return Ok(Move::Sat),
        Verb::Unsat => return Ok(Move::Unsat),
        Verb::Done => return Ok(Move::Done),
        Verb::Resolve => {
            let gives = |&at: &usize| {
                at > 0 && matches!(after.ahead(at), Sign::Colon | Sign::Arrow)
                    || after.is_word(at, "get gives giving yields")
                    || after.is_word(at, "to") && !after.is_word(at + 1, "get")
            };
            cursor = after.clone();
            if let Some(end) = (0..after.rest.len()).find(gives) {
                cursor.rest = &cursor.rest[..end];
                after.skip(end + 1);
                resolvent = Some(after.clause()?);
            }
        }
        _ if at == 0 && !leads => cursor = after.clone(),
        _ => {}
    }
    let parts = Parts::read(cursor, verb)?;
    let clauses = parts.indices(position)?;
    let first = parts.literals.first().map(|(_, lit)| *lit);
    let lacking = |what| MistakeKind::Unreadable.because(format!("expected {what}"));
    Ok(match verb {
        Verb::Set(how) => Move::Set {
            lit: match first {
                Some(lit) => lit,
                None => after.literal()?,
            },
            how: how
                .or(parts.is_starred.then_some(How::Decided))
                .or(clauses.first().map(|_| How::Forced)),
            reason: clauses.first().copied(),
        },
        Verb::Watch => {
            let example = "a clause and a literal, as in `watch 3: a -> c`";
            let mut literals = parts.literals.iter().rev().map(|(_, lit)| *lit);
            Move::Watch {
                clause: *clauses.first().ok_or_else(|| lacking(example))?,
                to: literals.next().ok_or_else(|| lacking(example))?,
                from: parts.after("from").or(literals.next().filter(|_| at == 0)),
            }
        }
        Verb::Conflict => Move::Conflict(clauses.first().copied()),
        Verb::Blame => Move::Blame(parts.literals.iter().map(|(_, lit)| *lit).collect()),
        Verb::Resolve => Move::Resolve {
            clauses,
            pivot: parts.after("on").or(first).map(Lit::var),
            resolvent,
        },
        _ => Move::Back {
            level: parts.levels.last().copied(),
            var: first.map(Lit::var),
        },
    })
}
