//! Marks and rules in words.

use crate::logic::Theory;
use crate::logic::expand::Value;
use crate::logic::schema::{Edges, Layer};
use crate::logic::syntax::{Expr, ExprKind, Program, Statement, StatementKind, Symbol, TermKind};
use crate::puzzle::{Alphabet, Atoms, Mark, Sign, State, list_places};
use crate::text::listed_up_to;

/// A sentence lists no more edges than this that are alike.
const EDGES_LISTED: usize = 6;
/// Names of a shading that take no article, besides those that end in `ed`.
const UNCOUNTED: [&str; 12] = [
    "black", "dark", "blue", "red", "ink", "paint", "water", "sea", "land", "sand", "grass",
    "inside",
];

#[derive(Clone, Copy)]
pub(super) struct Wording<'a> {
    pub(super) sign: Sign,
    pub(super) atoms: &'a Atoms,
    pub(super) alphabet: &'a Alphabet,
    pub(super) program: &'a Program,
}

/// What a sentence says of a place.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Claim {
    /// A state that gives it its value.
    Is(State),
    /// It has none of these values, which are in order.
    Not(Vec<u32>),
    /// It has one of these.
    Among(Vec<u32>),
}

impl<'a> Wording<'a> {
    /// `r1c1 and r1c2 are white, and r2c2 is shaded`.
    pub(super) fn marks(self, marks: &[Mark]) -> String {
        let claim = |&mark: &Mark| {
            let claim = match mark.state {
                State::IsNot(value) => Claim::Not(vec![value]),
                state => Claim::Is(state),
            };
            Some((self.atoms.place(mark)?, claim))
        };
        self.claims(&Vec::from_iter(marks.iter().filter_map(claim)), false)
    }

    /// Like [`Self::marks`]. With `in_stretches`, cells in a row are given by their ends.
    pub(super) fn claims(self, claims: &[(usize, Claim)], in_stretches: bool) -> String {
        let mut alike: Vec<((bool, &Claim), Vec<usize>)> = Vec::new();
        for (place, claim) in claims {
            let key = (*place >= self.atoms.num_cells(), claim);
            match alike.iter_mut().find(|it| it.0 == key) {
                Some((_, places)) => places.push(*place),
                None => alike.push((key, vec![*place])),
            }
        }
        let phrase = |((is_edge, claim), places): ((bool, &Claim), Vec<usize>)| {
            let (names, is_plural) = (
                places.iter().map(|&it| self.atoms.name(it)),
                places.len() > 1,
            );
            match (is_edge, in_stretches) {
                (true, _) => format!(
                    "{} {}",
                    listed_up_to(EDGES_LISTED, names),
                    self.of_edges(claim, is_plural)
                ),
                (false, true) => format!(
                    "{} {}",
                    list_places(&self.stretches(&places)),
                    self.of_cells(claim, is_plural)
                ),
                (false, false) => format!(
                    "{} {}",
                    list_places(&Vec::from_iter(names)),
                    self.of_cells(claim, is_plural)
                ),
            }
        };
        Vec::from_iter(alike.into_iter().map(phrase)).join(", and ")
    }

    /// The names of some cells, which are in order: `r1c2 to r1c5` for three or more in a line.
    fn stretches(self, places: &[usize]) -> Vec<String> {
        let width = self.atoms.size().width;
        let is_column = places.iter().all(|it| it % width == places[0] % width);
        let is_next = |one: &usize, other: &usize| match is_column {
            true => one + width == *other,
            false => one + 1 == *other && !other.is_multiple_of(width),
        };
        let names = |stretch: &[usize]| match *stretch {
            [first, _, .., last] => vec![format!(
                "{} to {}",
                self.atoms.name(first),
                self.atoms.name(last)
            )],
            _ => stretch.iter().map(|&it| self.atoms.name(it)).collect(),
        };
        places.chunk_by(is_next).flat_map(names).collect()
    }

    /// What follows the names of some edges, such as `is a line`.
    fn of_edges(self, claim: &Claim, is_plural: bool) -> String {
        let (is, has) = if is_plural {
            ("are", "have")
        } else {
            ("is", "has")
        };
        let (thing, is_counted) = match &self.program.schema.edges {
            Some((_, Edges::Borders)) => ("border", false),
            Some((layer, _)) if layer.has_values => (&*layer.name, true),
            _ => ("line", false),
        };
        let things = |counts: &[u32]| {
            let plural = if counts == [1] || thing.ends_with('s') {
                ""
            } else {
                "s"
            };
            format!("{} {thing}{plural}", either(counts, &|it| it.to_string()))
        };
        match claim {
            Claim::Is(State::Is(0)) => format!("{has} no {thing}"),
            Claim::Is(State::Is(count)) if is_counted => format!("{has} {}", things(&[*count])),
            Claim::Is(_) if is_plural => format!("{is} {thing}s"),
            Claim::Is(_) => format!("{is} a {thing}"),
            Claim::Not(counts) if *counts == [0] => format!("{has} at least {}", things(&[1])),
            Claim::Not(counts) => format!("cannot have {}", things(counts)),
            Claim::Among(counts) => format!("can only have {}", things(counts)),
        }
    }

    fn of_cells(self, claim: &Claim, is_plural: bool) -> String {
        let (is, has) = if is_plural {
            ("are", "have")
        } else {
            ("is", "has")
        };
        let is_shaded = match claim {
            Claim::Is(State::Is(value)) => return format!("{is} {}", self.spell(*value)),
            Claim::Not(values) => {
                return format!("{is} not {}", either(values, &|it| self.spell(it)));
            }
            Claim::Among(values) => {
                return format!("can only be {}", either(values, &|it| self.spell(it)));
            }
            Claim::Is(state) => *state == State::Shaded,
        };
        let thing = match (self.sign, self.own_layer()) {
            (Sign::Bit, _) => return format!("{is} {}", self.alphabet.spell(is_shaded.into())),
            (Sign::Lamp, _) => "lamp",
            (Sign::Star, _) => "star",
            (_, Some(layer)) => &layer.name,
            (_, None) => "shaded",
        };
        let is_placed = self.sign != Sign::Shade
            || self
                .own_layer()
                .is_some_and(|it| !it.drawn.signs.is_empty());
        let article = if thing.starts_with(['a', 'e', 'i', 'o']) {
            "an"
        } else {
            "a"
        };
        let not = if is_shaded { "" } else { "not " };
        match is_shaded {
            true if thing.ends_with("ed") || UNCOUNTED.contains(&thing) => format!("{is} {thing}"),
            false if thing.ends_with("ed") || UNCOUNTED.contains(&thing) => format!("{is} white"),
            true if is_placed => format!("{has} {article} {thing}"),
            false if is_placed => format!("{has} no {thing}"),
            _ if is_plural => format!("{is} {not}{thing}s"),
            _ => format!("{is} {not}{article} {thing}"),
        }
    }

    /// Whether no layer is declared with indices, as in `grid: digit(1..9, 1..9, 1..9)`.
    pub(super) fn is_short_form(self) -> bool {
        let is_indexed = |it: &Statement| matches!(it.kind, StatementKind::Grid(_));
        !self.program.statements.iter().any(is_indexed)
    }

    /// The grid's layer, if its name is a word for players.
    fn own_layer(self) -> Option<&'a Layer> {
        (self.program.schema.grid.as_ref()).filter(|_| self.is_short_form())
    }

    fn spell(self, value: u32) -> String {
        let layer = self.program.schema.grid.as_ref();
        let word = layer.and_then(|it| it.words.get(value.checked_sub(1)? as usize));
        match word {
            Some(word) => word.clone(),
            None if value == 0 && layer.is_some_and(|it| it.has_none) => "empty".into(),
            None => self.alphabet.spell(value).to_string(),
        }
    }

    /// The sentence of a rule instance. A cell's value is spelled in the puzzle's own letters.
    pub(super) fn rule(self, (theory, instance): (&Theory, usize)) -> String {
        let statement = theory.instances[instance].statement as usize;
        let statement = &theory.program.statements[statement].kind;
        if theory
            .rule_name(theory.instances[instance].statement as usize)
            .is_none()
        {
            return format!("`{}`", theory.describe(instance));
        }
        theory.sentence_with(
            instance,
            &|index, value| match (statement, value, theory.grid()) {
                (StatementKind::Require(_, formula), Value::Int(number), Some(grid))
                    if !self.alphabet.is_digits()
                        && grid.domains.len() > 2
                        && is_value_in(formula, grid.name, index) =>
                {
                    Some(self.alphabet.spell(number.try_into().ok()?).to_string())
                }
                _ => None,
            },
        )
    }

    /// The sentences of some rule instances, without repeats.
    pub(super) fn rules<'t>(
        self,
        instances: impl IntoIterator<Item = (&'t Theory, usize)>,
    ) -> Vec<String> {
        let mut seen = rustc_hash::FxHashSet::default();
        let sentences = instances.into_iter().map(|instance| self.rule(instance));
        sentences
            .filter(|sentence| seen.insert(sentence.clone()))
            .collect()
    }
}

/// `1, 2 or 5`, for values that are in order.
fn either(values: &[u32], spell: &dyn Fn(u32) -> String) -> String {
    let mut words = Vec::from_iter(values.iter().map(|&it| spell(it)));
    match (words.pop(), words.is_empty()) {
        (Some(last), false) => format!("{} or {last}", words.join(", ")),
        (last, _) => last.unwrap_or_default(),
    }
}

/// Whether a formula uses an index as the last argument of the grid's atom, which is a cell's
/// value.
fn is_value_in(formula: &Expr, grid: Symbol, index: Symbol) -> bool {
    let within = |inner: &Expr| is_value_in(inner, grid, index);
    match &formula.kind {
        ExprKind::Indexed(atom) if atom.0 == grid => atom
            .1
            .last()
            .is_some_and(|term| matches!(term.kind, TermKind::Name { name, .. } if name == index)),
        ExprKind::Chain(_, operands) => operands.iter().any(within),
        ExprKind::Forall(item) | ExprKind::Exists(item) => within(&item.formula),
        ExprKind::Count(count) => count.items.iter().any(|item| within(&item.formula)),
        _ => false,
    }
}

/// Sentences joined by semicolons, and cut short if there are many.
pub(super) fn listed(sentences: &[String]) -> String {
    listed_within(12, sentences)
}

pub(super) fn listed_within(most: usize, sentences: &[String]) -> String {
    match sentences.split_at_checked(most) {
        Some((shown, rest @ [_, _, ..])) => {
            format!("{}; and {} more", shown.join("; "), rest.len())
        }
        _ => sentences.join("; "),
    }
}
