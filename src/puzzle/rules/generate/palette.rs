//! The clues that a kind's declared inputs can hold, as templates.
//!
//! A *template* is a clue in which a number or a list may still be [`WANTED`]: it is then measured
//! on an answer. A *plan* is a puzzle of templates.

use crate::logic::expand::WANTED;
use crate::logic::schema::{Form, Input, Piece, Store, fields};
use crate::puzzle::{Clue, Clues, Size};

/// An input that holds clues, and so is neither a number of the header nor a map of regions.
pub(super) struct Stock<'a> {
    pub(super) input: &'a Input,
    /// Its position among all the inputs.
    pub(super) number: usize,
    pub(super) store: Store,
    /// Those with something to measure come first.
    pub(super) templates: Vec<Clue>,
    pub(super) role: Role,
}

/// What an input's clues are to a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// They only tell of the answer. They stand wherever one fits, until some are dropped.
    Hints,
    /// Each tells of a whole region, and stands in its first cell.
    Labels,
    /// The answer is built around them, as around islands or trees.
    Anchors,
}

impl<'a> Stock<'a> {
    pub(super) fn new(input: &'a Input, number: usize, store: Store) -> Self {
        let mut templates = Vec::from_iter(input.forms.iter().flat_map(templates));
        templates.sort_by_key(|it| !is_wanted(it));
        Self {
            input,
            number,
            store,
            templates,
            role: Role::Hints,
        }
    }

    pub(super) fn of<'c>(&self, clues: &'c Clues) -> &'c [Option<Clue>] {
        match self.store {
            Store::Other(at) => &clues.others[at],
            _ => &clues.cells,
        }
    }

    pub(super) fn of_mut<'c>(&self, clues: &'c mut Clues) -> &'c mut [Option<Clue>] {
        match self.store {
            Store::Other(at) => &mut clues.others[at],
            _ => &mut clues.cells,
        }
    }

    /// A template with what was measured, which `found` gives by the name of the input or of a field. `None` if that is
    /// nothing, or no clue of this input.
    pub(super) fn filled<'m>(
        &self,
        template: &Clue,
        found: impl Fn(&str) -> Option<&'m [u32]>,
    ) -> Option<Clue> {
        let number = |name: &str| found(name).and_then(|it| it.first().copied());
        let mut forms = self.input.forms.iter();
        match template {
            Clue::List(_) => found(&self.input.name)
                .filter(|it| !it.contains(&0))
                .map(|it| Clue::List(it.into())),
            Clue::Number(_) => number(&self.input.name)
                .filter(|n| {
                    forms.any(|it| matches!(it, Form::Numbers(a, b) if (a..=b).contains(&n)))
                })
                .map(Clue::Number),
            Clue::Word(word) => {
                let (pattern, texts) = forms.find_map(|form| match form {
                    Form::Pattern(pattern) => Some((pattern, fields(pattern, word)?)),
                    _ => None,
                })?;
                let (mut text, mut field, mut has_number) = (String::new(), 0, false);
                for piece in pattern {
                    match piece {
                        Piece::Text(own) => text += own,
                        Piece::Field { words, .. } if !words.is_empty() => text += texts[field],
                        Piece::Field { name, .. } => {
                            has_number |= number(name).is_some();
                            text.extend(number(name).map(|it| it.to_string()));
                        }
                    }
                    field += usize::from(!matches!(piece, Piece::Text(_)));
                }
                has_number.then(|| spelled(&text))
            }
        }
    }
}

/// As the reader has it.
fn spelled(text: &str) -> Clue {
    let is_number = text.bytes().all(|it| it.is_ascii_digit());
    let number = text.parse().ok().filter(|_| is_number);
    number.map_or_else(|| Clue::Word(text.into()), Clue::Number)
}

fn templates(form: &Form) -> Vec<Clue> {
    match form {
        Form::Numbers(first, last) if first == last => vec![Clue::Number(*first)],
        Form::Numbers(..) => vec![Clue::Number(WANTED)],
        Form::Word(word) => vec![Clue::Word(word.as_str().into())],
        Form::List => vec![Clue::List([WANTED].into())],
        Form::Regions => Vec::new(),
        Form::Pattern(pattern) => {
            /// Several fields of words multiply.
            const MOST: usize = 64;

            let mut texts = vec![String::new()];
            for piece in pattern {
                let ends = match piece {
                    Piece::Text(text) => &[text.clone()][..],
                    Piece::Field { words, .. } if words.is_empty() => &[WANTED.to_string()],
                    Piece::Field { words, .. } => words,
                };
                let longer = texts
                    .iter()
                    .flat_map(|text| ends.iter().map(move |end| format!("{text}{end}")));
                texts = longer.take(MOST).collect();
            }
            texts.into_iter().map(|it| Clue::Word(it.into())).collect()
        }
    }
}

pub(super) fn is_wanted(template: &Clue) -> bool {
    match template {
        Clue::Number(number) => *number == WANTED,
        Clue::List(numbers) => **numbers == [WANTED],
        Clue::Word(word) => word.contains("4294967295"),
    }
}

/// Clues with small numbers, to try in turn in place of a template that the rules cannot measure.
pub(super) fn guesses(stock: &Stock, template: &Clue, size: Size) -> Vec<Clue> {
    let most = size.width.max(size.height) as u32;
    let numbers = Vec::from_iter(0..=most);
    let all = numbers
        .chunks(1)
        .map(|number| stock.filled(template, |_| Some(number)));
    all.flatten().collect()
}
