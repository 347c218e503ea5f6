//! `input` in a puzzle's rules: what its file holds.

use super::builtins::Builtin;
use super::lexer::{Bracket, Lexeme, Token, is_plain_name};
use super::parser::{Parsed, Parser};
use super::tree::{
    Callee, Comparison, Connective, Declared, Definition, Source, StatementKind, Symbol, Term,
    TermKind,
};
use crate::logic::schema::{Drawn, Form, Input, Piece, Places, Store, Style};
use crate::text::excerpt;

impl<'a> Parser<'a> {
    /// `input tallest: number = rows`, which is a `param` that the header states. One of some words
    /// stands for its place among them, from 1.
    pub(super) fn header_input(&mut self) -> Parsed<StatementKind> {
        self.advance()?;
        let span = self.ahead.span;
        let name = self.take_new_name()?;
        self.advance()?;
        let mut forms = Vec::new();
        if self.ahead.token == Token::Open(Bracket::Curly) {
            let start = self.ahead.span;
            self.form(&mut forms, &mut Vec::new())?;
            if !forms.iter().all(|it| matches!(it, Form::Word(_))) {
                return Err(self.error(start, "the header holds a `number`, or one of some words"));
            }
        } else if self.take_word("number")? {
            forms.push(Form::Numbers(0, u32::MAX));
        } else {
            let wanted = "`number` or some words for the header; any other input says where it lies, as in `input clue(cells): numbers`";
            return Err(self.expected(wanted));
        }
        let value = match self.take(Token::Compare(Comparison::Equal))? {
            true => self.term()?,
            false => Term {
                span,
                kind: TermKind::Apply(name, Callee::Builtin(Builtin::Unstated), Vec::new()),
            },
        };
        self.program.has_rules = true;
        self.add_input(name, Places::Header, forms, Drawn::default())?;
        self.bind(name);
        Ok(StatementKind::Define(Box::new(Definition {
            name,
            is_param: true,
            value,
        })))
    }

    /// `input top(cols), left(rows): lists`.
    pub(super) fn inputs(&mut self) -> Parsed<Declared> {
        self.advance()?;
        self.reads_puzzle = true;
        let first = self.program.sources.len();
        let named =
            self.list(|parser| Ok((parser.ahead.span, parser.take_new_name()?, parser.places()?)))?;
        self.expect(
            Token::Colon,
            "`:` and what it holds, as in `input clue(cells): numbers`",
        )?;
        let (start, mut forms, mut fields) = (self.ahead.span, Vec::new(), Vec::new());
        loop {
            self.form(&mut forms, &mut fields)?;
            if self.ahead.starts_line || !self.take(Token::Binary(Connective::Or))? {
                break;
            }
        }
        let stands_alone = |it: &Form| matches!(it, Form::List | Form::Regions);
        if forms.len() > 1 && forms.iter().any(stands_alone) {
            return Err(self.error(start, "`lists` and `regions` stand alone, without `or`"));
        }
        let mut styles = Style::NAMES.map(|it| it.1).to_vec();
        for &(_, _, places) in &named {
            let suitable = Style::of_input(places, &forms);
            styles.retain(|it| suitable.contains(it));
        }
        let words = forms.iter().filter(|it| matches!(it, Form::Word(_)));
        let drawn = self.drawn(words.count(), &styles)?;
        self.end_of_line("`or`, `drawn` or a new line")?;
        for (at, name, places) in named {
            if forms == [Form::Regions] && places != Places::Cells {
                return Err(self.error(at, "regions are made of cells: write `(cells)`"));
            }
            for (name, is_field) in [(name, false)]
                .into_iter()
                .chain(fields.iter().map(|&it| (it, true)))
            {
                let (input, source) =
                    (self.program.schema.inputs.len(), self.program.sources.len());
                if self.callees.insert(name, Callee::Source(source)).is_some()
                    || self.slot_of(name).is_some()
                {
                    let message =
                        format!("{} is defined twice", excerpt(&self.program.symbols[name]));
                    return Err(self.error(at, message));
                }
                self.program.sources.push(Source {
                    name,
                    input,
                    is_field,
                });
            }
            self.add_input(name, places, forms.clone(), drawn.clone())?;
        }
        Ok(Declared::Inputs(first..self.program.sources.len()))
    }

    fn add_input(
        &mut self,
        name: Symbol,
        places: Places,
        forms: Vec<Form>,
        drawn: Drawn,
    ) -> Parsed<()> {
        if self.program.schema.inputs.is_empty()
            && (self.program.uses_clues || self.program.uses_regions)
        {
            return Err(self.error(
                self.behind,
                "`input` must come before any rule that reads the puzzle",
            ));
        }
        let program = &mut self.program;
        program.schema.inputs.push(Input {
            name: program.symbols[name].clone(),
            places,
            forms,
            drawn,
        });
        let stores = Vec::from_iter(program.schema.stored().map(|it| it.1));
        program.uses_clues = stores.contains(&Store::Cells);
        program.uses_regions = stores.contains(&Store::Regions);
        Ok(())
    }

    fn places(&mut self) -> Parsed<Places> {
        const WANTED: &str =
            "where its clues lie: `(cells)`, `(corners)`, `(edges)`, `(cols)` or `(rows)`";
        if !self.bracket_follows() {
            return Err(self.expected(WANTED));
        }
        let start = self.ahead.span;
        let names = self.bracketed(|parser| {
            parser.list(|parser| Ok(parser.expect(Token::Name, WANTED)?.text))
        })?;
        Ok(match names[..] {
            ["cells"] | ["rows", "cols"] => Places::Cells,
            ["corners"] => Places::Corners,
            ["edges"] => Places::Edges,
            ["cols" | "columns"] => Places::Columns,
            ["rows"] => Places::Rows,
            _ => return Err(self.error(start, format!("expected {WANTED}"))),
        })
    }

    fn number(&self, written: Lexeme) -> Parsed<u32> {
        (written.text.parse()).map_err(|_| self.error(written.span, "this number is too large"))
    }

    fn form(&mut self, forms: &mut Vec<Form>, fields: &mut Vec<Symbol>) -> Parsed<()> {
        let written = self.ahead;
        let members = match (written.token, written.text) {
            (Token::Open(Bracket::Curly), _) => self.word_set()?,
            (Token::Number | Token::Quoted, _) | (Token::Name, "numbers" | "lists" | "regions") => {
                vec![self.advance()?]
            }
            _ => {
                return Err(self.expected(
                    "`numbers`, a range such as `0..4`, words such as `{w, b}`, `lists`, `regions`, or a pattern such as `\"{down},{across}\"`",
                ));
            }
        };
        for member in members {
            let is_keyword = written.token == Token::Name;
            forms.push(match (member.token, member.text) {
                (_, "numbers") if is_keyword => Form::Numbers(0, u32::MAX),
                (_, "lists") if is_keyword => Form::List,
                (_, "regions") if is_keyword => Form::Regions,
                (Token::Number, _) => {
                    let last = match self.take(Token::Dots)? {
                        true => self.expect(Token::Number, "a plain number")?,
                        false => member,
                    };
                    Form::Numbers(self.number(member)?, self.number(last)?)
                }
                (_, text) if text.contains('{') => Form::Pattern(self.pattern(member, fields)?),
                (_, "" | "-" | ".") => {
                    return Err(self.error(
                        member.span,
                        "this is how a file writes a blank, so it can be no clue",
                    ));
                }
                (_, text) if text.contains(char::is_whitespace) => {
                    return Err(self.error(
                        member.span,
                        "spaces part the clues of a file, so a word has none",
                    ));
                }
                (_, text) if text.bytes().all(|it| it.is_ascii_digit()) => {
                    let number = self.number(member)?;
                    Form::Numbers(number, number)
                }
                _ => Form::Word(self.word(member)),
            });
        }
        Ok(())
    }

    /// `"{total}{op:+|-|*|/}"`.
    fn pattern(&mut self, written: Lexeme<'a>, fields: &mut Vec<Symbol>) -> Parsed<Vec<Piece>> {
        let (mut pieces, mut rest) = (Vec::new(), written.text);
        while let Some((text, after)) = rest.split_once('{') {
            let field = after.split_once('}').map(|(inside, after)| {
                let (name, words) = inside.split_once(':').unwrap_or((inside, ""));
                (
                    name,
                    Vec::from_iter(words.split('|').filter(|it| !it.is_empty())),
                    after,
                )
            });
            let Some((name, words, after)) = field.filter(|it| is_plain_name(it.0)) else {
                let message = "a pattern's field is a name in braces, as in `\"{down},{across}\"`, with any words after it, as in `\"{count}{way:n|e|s|w}\"`";
                return Err(self.error(written.span, message));
            };
            let follows_number =
                matches!(pieces.last(), Some(Piece::Field { words, .. }) if words.is_empty());
            if text.is_empty() && words.is_empty() && follows_number {
                let message = format!(
                    "nothing parts two numbers here: put a sign between them, or give {} its words, as in `{{{name}:n|e|s|w}}`",
                    excerpt(name)
                );
                return Err(self.error(written.span, message));
            }
            pieces.extend((!text.is_empty()).then(|| Piece::Text(text.into())));
            for word in &words {
                let symbol = self.intern(word);
                self.words.insert(symbol);
            }
            let symbol = self.intern(name);
            if !fields.contains(&symbol) {
                fields.push(symbol);
            }
            pieces.push(Piece::Field {
                name: name.into(),
                words: words.into_iter().map(Into::into).collect(),
            });
            rest = after;
        }
        pieces.extend((!rest.is_empty()).then(|| Piece::Text(rest.into())));
        Ok(pieces)
    }
}
