//! Numbering atoms. An atom is its name, and `p[1][2]` and `p_{1,2}` are both named `p(1,2)`.

use std::sync::Arc;

use super::expander::{Expander, Fallible};
use super::values::Values;
use crate::logic::atoms::{Family, Grid};
use crate::logic::circuit::Node;
use crate::logic::syntax::{Declaration, Domain, Span, Symbol, Term};
use crate::logic::value::Value;
use crate::sat::{MAX_VARS, Var, too_many_vars};
use crate::text::excerpt;

impl<'a> Expander<'a> {
    #[inline]
    pub(super) fn plain_atom(&mut self, symbol: Symbol, at: Span) -> Fallible<Node> {
        self.steps += 10;
        self.plain[symbol].map_or_else(|| self.first_use(symbol, at), Ok)
    }

    fn first_use(&mut self, symbol: Symbol, at: Span) -> Fallible<Node> {
        let name = &self.program.symbols[symbol];
        // Beside `x_{10}`, LaTeX's `x_1` is an atom with an index too.
        let subscripted = name.rsplit_once('_').and_then(|(base, digits)| {
            let mut families = self.program.families.iter().copied();
            let number = digits.parse().ok()?;
            Some((
                families.find(|&family| self.program.symbols[family] == base)?,
                number,
            ))
        });
        let var = match subscripted {
            Some((family, number)) => {
                self.spell(family, [Value::Int(number)]);
                self.member(family, at)?
            }
            None => {
                self.name.clone_from(name);
                // Without these, no other symbol can have spelled the same name.
                if self.program.families.is_empty() && self.program.numbered == 0 {
                    self.new_atom(at)?
                } else {
                    self.atom(at)?
                }
            }
        };
        Ok(*self.plain[symbol].insert(var.positive().into()))
    }

    #[inline]
    pub(super) fn indexed_atom(
        &mut self,
        family: Symbol,
        indices: &'a [Term],
        at: Span,
    ) -> Fallible<Node> {
        self.steps += 8 + indices.len();
        if let Some((row, col)) = self.named_cell(indices)
            && let Some(grid) = self
                .theory
                .atoms
                .grid
                .as_ref()
                .filter(|it| it.name == family)
            && let Some(var) = grid.atom(&[Value::Int(row.into()), Value::Int(col.into())])
        {
            self.steps += 1;
            return Ok(var.positive().into());
        }
        self.evaluated_atom(family, indices, at)
    }

    #[inline(never)]
    fn evaluated_atom(&mut self, family: Symbol, indices: &'a [Term], at: Span) -> Fallible<Node> {
        // The few indices of a grid's atom need no memory.
        let (mut first, mut count, mut more) = ([Value::Blank; 3], 0, Vec::new());
        let mut push = |value: Value| {
            match first.get_mut(count) {
                Some(slot) => *slot = value,
                None => more.push(value),
            }
            count += 1;
        };
        for index in indices {
            match self.value(index)? {
                Value::Cell(row, col) => {
                    push(Value::Int(row.into()));
                    push(Value::Int(col.into()));
                }
                value if value.is_index() => push(value),
                other => return Err(self.expected("a number", other, index.span)),
            }
        }
        let first = &first[..count - more.len()];
        let grid =
            (self.theory.atoms.grid.as_ref()).filter(|it| it.name == family && more.is_empty());
        if let Some(var) = grid.and_then(|grid| grid.atom(first)) {
            self.steps += 1;
            return Ok(var.positive().into());
        }
        self.spell(family, first.iter().copied().chain(more));
        Ok(self.member(family, at)?.positive().into())
    }

    pub(super) fn spell(&mut self, family: Symbol, indices: impl IntoIterator<Item = Value>) {
        self.start_name(family);
        indices.into_iter().for_each(|value| self.add_index(value));
        self.end_name();
    }

    fn start_name(&mut self, family: Symbol) {
        self.name.clone_from(&self.program.symbols[family]);
        self.name.push('(');
    }

    fn add_index(&mut self, value: Value) {
        match value {
            Value::Cell(row, col) | Value::Corner(row, col) => {
                return [row, col]
                    .into_iter()
                    .for_each(|it| self.add_index(Value::Int(it.into())));
            }
            Value::Edge(edge) => {
                let (row, col, side) = self.theory.lattice.side(edge as usize);
                self.add_index(Value::Cell(row as i32 + 1, col as i32 + 1));
                self.name += &side.to_string();
            }
            _ => self.theory.write_value(&mut self.name, value),
        }
        self.name.push(',');
    }

    fn end_name(&mut self) {
        self.name.pop();
        self.name.push(')');
        self.steps += self.name.len() / 8;
    }

    /// The atom of the name that was spelled last, which its family's declaration must allow.
    fn member(&mut self, family: Symbol, at: Span) -> Fallible<Var> {
        if let Some(var) = self.theory.atoms().var_named(&self.name) {
            return Ok(var);
        }
        let families = &mut Arc::make_mut(&mut self.theory.atoms).families;
        if let Family::Declared(declared) = families.entry(family).or_insert(Family::Undeclared(at))
        {
            let message = format!("{} is outside {}", excerpt(&self.name), excerpt(declared));
            return Err(self.fail(at, message));
        }
        self.new_atom(at)
    }

    /// The atom of the name that was spelled last, which may be new.
    fn atom(&mut self, at: Span) -> Fallible<Var> {
        let known = self.theory.atoms().var_named(&self.name);
        known.map_or_else(|| self.new_atom(at), Ok)
    }

    pub(super) fn new_atom(&mut self, at: Span) -> Fallible<Var> {
        if self.theory.atoms().num_vars() == MAX_VARS {
            return Err(self.fail(at, too_many_vars(&excerpt(&self.name))));
        }
        self.steps += STEPS_OF_NEW_ATOM + self.name.len() / 2;
        self.poll()?;
        let atoms = Arc::make_mut(&mut self.theory.atoms);
        let var = atoms.named.new_var();
        atoms.first_uses.1.push(at);
        match atoms.named.set_unique_name(var, &self.name) {
            Ok(()) => Ok(var),
            Err(error) => Err(self.fail(at, error.to_string())),
        }
    }

    pub(super) fn declare(&mut self, declaration: &'a Declaration) -> Fallible<Vec<Values>> {
        let Declaration {
            span,
            name,
            domains,
        } = declaration;
        if domains.is_empty() {
            return self.plain_atom(*name, *span).map(|_| Default::default());
        }
        let domains = domains
            .iter()
            .map(|d| self.declared_domain(d, *span))
            .collect::<Fallible<Vec<_>>>()?;
        let count = domains.iter().map(Values::len).fold(1, u64::saturating_mul);
        let name_length = self.program.symbols[*name].len() + 4 * domains.len();
        let most =
            self.max_steps.saturating_sub(self.steps) / (STEPS_OF_NEW_ATOM + name_length / 2);
        if count > most.min(MAX_VARS) as u64 {
            let message = format!(
                "this declares {count} atoms, past the limit of {}: use a smaller `param` or fewer indices",
                most.min(MAX_VARS)
            );
            return Err(self.fail(*span, message));
        }
        self.close_family(declaration, &domains)?;
        for position in 0..count {
            let mut stride = count;
            self.spell(
                *name,
                domains.iter().map(|domain| {
                    stride /= domain.len();
                    domain.get(position / stride % domain.len())
                }),
            );
            self.atom(*span)?;
        }
        Ok(domains)
    }

    fn declared_domain(&mut self, domain: &'a Domain, at: Span) -> Fallible<Values> {
        match self.domain(domain)? {
            Values::List(list) => {
                let members = Vec::from_iter(self.theory.members(list));
                match members.iter().find(|it| !it.is_index()) {
                    Some(&other) => Err(self.expected("numbers, words or places", other, at)),
                    None => Ok(Values::Set(members)),
                }
            }
            other => Ok(other),
        }
    }

    /// From here on, only declared members of the family may be used.
    fn close_family(&mut self, declaration: &'a Declaration, domains: &[Values]) -> Fallible<()> {
        let shown = |domain: &Values| match domain {
            Values::Range { first, count } => {
                format!("{first}..{}", i128::from(*first) + i128::from(*count) - 1)
            }
            Values::Set(members) => {
                let mut text = String::from("{");
                for &member in members {
                    self.theory.write_value(&mut text, member);
                    text.push(',');
                }
                text.pop();
                text + "}"
            }
            Values::List(_) | Values::Walk(_) => unreachable!("a declared list is a set"),
        };
        let ranges: Vec<_> = domains.iter().map(shown).collect();
        let text = format!(
            "{}({})",
            self.program.symbols[declaration.name],
            ranges.join(", ")
        );
        let families = &mut Arc::make_mut(&mut self.theory.atoms).families;
        match families
            .entry(declaration.name)
            .or_insert(Family::Declared(String::new()))
        {
            Family::Declared(known) if known.is_empty() => *known = text,
            Family::Declared(known) => known.extend([" ", &text]),
            Family::Undeclared(_) => {
                return Err(self.fail(
                    declaration.span,
                    "this must be declared before its first use",
                ));
            }
        }
        Ok(())
    }

    pub(super) fn declare_grid(&mut self, declaration: &'a Declaration) -> Fallible<()> {
        if self.theory.atoms().num_vars() > 0 {
            return Err(self.fail(declaration.span, "`grid:` must come before any other atom"));
        }
        let domains = self.declare(declaration)?;
        if self.theory.atoms().num_vars() == 0 {
            return Err(self.fail(declaration.span, "the grid has an empty range"));
        }
        let values = |domain: &Values| (0..domain.len()).map(|at| domain.get(at)).collect();
        Arc::make_mut(&mut self.theory.atoms).grid = Some(Grid {
            span: declaration.span,
            name: declaration.name,
            domains: domains.iter().map(values).collect(),
        });
        Ok(())
    }
}

const STEPS_OF_NEW_ATOM: usize = 40;
