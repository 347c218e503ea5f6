//! A text once its indices are expanded: facts over numbered atoms, each with the instance of a
//! rule that it comes from.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::atoms::{Atoms, EdgeAtoms, Grid};
use super::circuit::{Circuit, Node};
use super::lattice::Lattice;
use super::limits::Limits;
use super::primitive::Constraint;
use super::syntax::{self, Declared, On, Program, Span, Statement, StatementKind, Symbol};
use super::value::{Lists, Phrase, Value};
use crate::ParseError;
use crate::sat::{Budget, Formula, OutOfBudget, Var};

/// What a text requires: all its facts, and all its constraints.
#[derive(Clone, Debug, Default)]
pub(crate) struct Theory {
    pub(crate) program: Arc<Program>,
    pub(crate) circuit: Circuit,
    /// In the order of their instances.
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) instances: Vec<Instance>,
    /// Readings that may surprise, in the order of the text.
    pub(crate) notes: Vec<ParseError>,
    /// The value of each `param` and `let`.
    pub(crate) constants: Vec<(Symbol, Value)>,
    pub(crate) clue_uses: ClueUses,
    /// The cells that `grid: … on …` leaves out, row by row from 0. Facts fix them at 0.
    pub(crate) closed: Vec<usize>,
    /// How many steps its expansion took.
    pub(crate) steps: usize,
    pub(super) atoms: Arc<Atoms>,
    pub(super) limits: Limits,
    /// The budget that it was read with, on which its conversion to clauses draws too.
    pub(crate) budget: Budget,
    /// The disjuncts of all facts, end to end.
    pub(super) disjuncts: Vec<Node>,
    /// Where each fact ends in `disjuncts`, and its instance.
    pub(super) facts: Vec<(u32, u32)>,
    /// The indices of all instances, end to end.
    pub(super) bindings: Vec<(Symbol, Value)>,
    /// What an instance says within its rule, if it is one of several things that a built-in says.
    pub(super) aspects: FxHashMap<usize, Phrase>,
    pub(super) lists: Lists,
    /// The size of the puzzle, and the edges that its values speak of.
    pub(super) lattice: Lattice,
    pub(super) distinct: Vec<Distinct>,
    pub(crate) measured: Vec<Measured>,
    /// A puzzle's words that the text lacks, and the sentences of implied sums. Their symbols
    /// follow the text's own.
    pub(super) more_words: Vec<String>,
}

/// Cells that are required to differ, unless they have no value.
#[derive(Clone, Debug)]
pub(super) struct Distinct {
    /// Counted row by row from 0.
    pub(super) cells: Vec<usize>,
    /// What they add up to, if they must hold every value.
    pub(super) total: Option<i64>,
}

/// A statement, for one value of the indices of its outermost `forall`. In a statement without a
/// name, each conjunct is an instance of its own.
#[derive(Clone, Debug)]
pub(crate) struct Instance {
    /// A position in [`Program::statements`].
    pub(crate) statement: u32,
    pub(crate) span: Span,
    pub(super) bindings: Range<u32>,
    /// Whether it follows from the other instances, and is only there to propagate. It counts only
    /// where all the rules hold: never in a check, a core, or a theory without some rule.
    pub(crate) is_implied: bool,
}

/// What a rule says that a wanted clue must be, under an answer.
#[derive(Clone, Debug)]
pub(crate) struct Measured {
    /// A position in the schema's inputs.
    pub(crate) input: usize,
    pub(crate) place: usize,
    /// The name of the input, or of a field of its patterns.
    pub(crate) name: Symbol,
    /// A number, or the members of a list.
    pub(crate) numbers: Vec<u32>,
}

/// What rules did with a puzzle's clues. Cells are counted row by row from 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct ClueUses {
    /// The cell whose clue was read last.
    pub(super) last: Option<usize>,
    /// How often a clue of another cell than the last was read.
    pub(super) moves: usize,
    /// Whether a clue was tested with `==` or `!=` against something that is no clue.
    pub(crate) tested: bool,
    /// The clues that such a test found equal.
    pub(crate) matched: FxHashSet<Value>,
    /// Whether two clues were compared. Any word can then have a meaning.
    pub(crate) compared: bool,
    /// Whether a clue was used as a number or as an index.
    pub(crate) computed: bool,
    /// The first cell whose clue alone fails a test that a rule requires, and that test.
    pub(crate) refused: Option<(usize, Span)>,
}

/// A statement without a name is quoted up to this many characters.
const LONGEST_QUOTE: usize = 160;

impl Theory {
    /// Clauses that were not typed, as from DIMACS. Each is an instance.
    pub(crate) fn of(formula: &Formula) -> Self {
        let mut theory = Self {
            atoms: Atoms::of(formula.without_clauses()).into(),
            ..Self::default()
        };
        for clause in formula.clauses() {
            theory
                .disjuncts
                .extend(clause.iter().map(|&lit| Node::from(lit)));
            theory.end_lone_fact();
        }
        theory
    }

    /// For a few facts. A batch expands the clues of each puzzle, and would mostly be growing lists.
    pub(super) fn make_room(&mut self) {
        const FEW: usize = 40;
        self.instances.reserve(FEW);
        self.bindings.reserve(FEW);
        self.facts.reserve(FEW);
        self.disjuncts.reserve(FEW);
    }

    /// Ends a fact that comes from no statement.
    fn end_lone_fact(&mut self) {
        self.facts
            .push((self.disjuncts.len() as u32, self.instances.len() as u32));
        self.instances.push(Instance {
            statement: u32::MAX,
            span: Span::default(),
            bindings: 0..0,
            is_implied: false,
        });
    }

    /// The atoms and their names, as a formula without clauses.
    pub(crate) fn atoms(&self) -> &Formula {
        &self.atoms.named
    }

    pub(crate) fn grid(&self) -> Option<&Grid> {
        self.atoms.grid.as_ref()
    }

    pub(crate) fn edges(&self) -> Option<EdgeAtoms> {
        self.atoms.edges
    }

    /// Each fact's disjuncts, of which one must hold, and its instance.
    pub(crate) fn facts(&self) -> impl ExactSizeIterator<Item = (&[Node], usize)> {
        let mut start = 0;
        self.facts.iter().map(move |&(end, instance)| {
            let start = std::mem::replace(&mut start, end as usize);
            (&self.disjuncts[start..end as usize], instance as usize)
        })
    }

    /// All that the theory requires, as one formula in its circuit.
    pub(crate) fn whole(&mut self) -> Result<Node, ParseError> {
        let facts: Vec<_> = self.facts().map(|(fact, _)| fact.to_vec()).collect();
        let mut all: Vec<_> = facts
            .into_iter()
            .map(|fact| self.circuit.or(fact))
            .collect();
        let mut circuit = std::mem::take(&mut self.circuit);
        let constraints = self.constraint_nodes(&mut circuit, &|_| false);
        self.circuit = circuit;
        all.extend(constraints?.into_iter().flatten());
        Ok(self.circuit.and(all))
    }

    /// Takes in a formula of another theory. Atoms of one name are one, and new ones come last.
    pub(crate) fn import(&mut self, other: &Self, formula: Node) -> Node {
        let atoms = Arc::make_mut(&mut self.atoms);
        let names = other.atoms().vars().map(|var| other.atoms().name(var));
        let vars: Vec<Var> = names.map(|name| atoms.adopt(&name)).collect();
        self.circuit.import(&other.circuit, formula, &vars)
    }

    /// The theory over the same atoms and circuit that requires just one formula.
    pub(crate) fn requiring(mut self, formula: Node) -> Self {
        (self.facts, self.constraints, self.instances) = Default::default();
        self.disjuncts = vec![formula];
        self.end_lone_fact();
        self
    }

    pub(crate) fn word(&self, symbol: Symbol) -> &str {
        let own = &self.program.symbols;
        own.get(symbol)
            .unwrap_or_else(|| &self.more_words[symbol - own.len()])
    }

    /// A value as it stands in a name or a sentence.
    pub(crate) fn write_value(&self, out: &mut String, value: Value) {
        let writer = super::value::Writer {
            lists: &self.lists,
            lattice: self.lattice,
            word: &|symbol| self.word(symbol),
        };
        writer.write(out, value);
    }

    /// The members of a list.
    pub(crate) fn members(&self, list: u32) -> impl Iterator<Item = Value> {
        self.lists.get(list).iter().map(|it| it.0)
    }

    /// The indices of an instance, with their values.
    pub(crate) fn bindings(&self, instance: usize) -> &[(Symbol, Value)] {
        let range = &self.instances[instance].bindings;
        &self.bindings[range.start as usize..range.end as usize]
    }

    /// The name of a statement's rule, with its blanks.
    pub(crate) fn rule_name(&self, statement: usize) -> Option<&str> {
        match &self.program.statements.get(statement)?.kind {
            StatementKind::Require(name, _) => name.map(|name| self.word(name)),
            StatementKind::Grid(_) => Some("each cell holds one value"),
            StatementKind::Declare(declared) => match &declared.0 {
                Declared::Layer(layer) if layer.on == On::Cells => {
                    Some("each cell holds one value")
                }
                Declared::Layer(_) => Some("each edge has one value"),
                _ => Some("a border lies between two different parts"),
            },
            _ => None,
        }
    }

    /// The number of an instance's rule, from 1. What `grid:` itself says comes after all others,
    /// and each clause of DIMACS is a rule.
    pub(crate) fn rule_number(&self, instance: usize) -> usize {
        let statements = &self.program.statements;
        let position = self.instances[instance].statement as usize;
        let before = match statements.get(position).map(|it| &it.kind) {
            None => return instance + 1,
            Some(StatementKind::Grid(_) | StatementKind::Declare(_)) => statements,
            Some(_) => &statements[..position],
        };
        1 + before.iter().filter(|it| it.is_rule()).count()
    }

    /// The same without the rules of some numbers.
    pub(crate) fn without(mut self, rules: &[usize]) -> Self {
        if rules.is_empty() {
            return self;
        }
        let is_kept: Vec<_> = (0..self.instances.len())
            .map(|it| !self.instances[it].is_implied && !rules.contains(&self.rule_number(it)))
            .collect();
        let (mut disjuncts, mut facts) = (Vec::new(), Vec::new());
        for (fact, instance) in self.facts().filter(|&(_, instance)| is_kept[instance]) {
            disjuncts.extend(fact);
            facts.push((disjuncts.len() as u32, instance as u32));
        }
        (self.disjuncts, self.facts) = (disjuncts, facts);
        self.constraints.retain(|it| is_kept[it.instance]);
        (self.constraints.iter_mut()).for_each(|it| it.stronger = None);
        self
    }

    /// An instance in its rule's words, such as `row 3 has one queen`. Without a name it is quoted.
    pub(crate) fn sentence(&self, instance: usize) -> String {
        self.sentence_with(instance, &|_, _| None)
    }

    /// Like [`Self::sentence`], where `spell` may give other words for the value of a name.
    pub(crate) fn sentence_with(
        &self,
        instance: usize,
        spell: &dyn Fn(Symbol, Value) -> Option<String>,
    ) -> String {
        let Instance {
            statement, span, ..
        } = self.instances[instance];
        let rule = match self.rule_name(statement as usize) {
            Some(name) => self.filled(name, self.bindings(instance), spell),
            None if statement == u32::MAX => format!("clause {}", instance + 1),
            None => quoted(&self.program.text[span.range()]),
        };
        let Some(aspect) = self.aspects.get(&instance) else {
            return rule;
        };
        let mut sentence = String::new();
        let (before, text) = aspect
            .0
            .strip_prefix("{rule}")
            .map_or(("", aspect.0), |it| (&*rule, it));
        sentence += before;
        Phrase(text, aspect.1).write(&mut sentence, |out, value| self.write_value(out, value));
        sentence
    }

    pub(super) fn filled(
        &self,
        name: &str,
        bindings: &[(Symbol, Value)],
        spell: &dyn Fn(Symbol, Value) -> Option<String>,
    ) -> String {
        let (mut sentence, mut done) = (String::new(), 0);
        for (offset, blank) in syntax::blanks(name) {
            let mut known = self.constants.iter().chain(bindings);
            if let Some(&(index, value)) = known.rfind(|(index, _)| self.word(*index) == blank) {
                sentence += &name[done..offset];
                match spell(index, value) {
                    Some(spelled) => sentence += &spelled,
                    None => self.write_value(&mut sentence, value),
                }
                done = offset + blank.len() + 2;
            }
        }
        sentence + &name[done..]
    }

    /// The sentence, with the indices that it leaves unsaid: `no diagonal is shared (r = 1, c = 2)`.
    pub(crate) fn describe(&self, instance: usize) -> String {
        let name = self.rule_name(self.instances[instance].statement as usize);
        let is_said = |index| {
            let mut blanks = syntax::blanks(name.unwrap_or(""));
            let is_apart = |c: char| !c.is_alphanumeric() && c != '_';
            let index = self.word(index);
            blanks.any(|(_, it)| it == index || it.split(is_apart).any(|it| it == index))
        };
        let mut unsaid = self.bindings(instance).to_vec();
        unsaid.retain(|&(index, _)| !is_said(index));
        match self.sentence(instance) {
            sentence if unsaid.is_empty() => sentence,
            sentence => format!("{sentence} ({})", self.equations(&unsaid)),
        }
    }

    /// `r = 1, c = 2`.
    pub(super) fn equations(&self, bindings: &[(Symbol, Value)]) -> String {
        let equation = |&(name, value): &(Symbol, Value)| {
            let mut equation = format!("{} = ", self.word(name));
            self.write_value(&mut equation, value);
            equation
        };
        bindings.iter().map(equation).collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn error(&self, at: Span, message: impl Into<String>) -> ParseError {
        ParseError::in_text(&self.program.text, at.start as usize, message)
    }

    /// The error for a budget that was spent while a part of the text was being worked on.
    pub(super) fn stopped(&self, at: Span) -> ParseError {
        ParseError {
            is_out_of_budget: true,
            ..self.error(at, OutOfBudget.to_string())
        }
    }
}

impl Statement {
    pub(crate) fn is_rule(&self) -> bool {
        matches!(self.kind, StatementKind::Require(..)) && !self.is_for_generating && !self.is_lemma
    }
}

impl Program {
    /// Each rule's name, in order. One without a name is quoted.
    pub(crate) fn rule_names(&self) -> Vec<String> {
        let name = |statement: &Statement| match statement.kind {
            StatementKind::Require(Some(name), _) => self.symbols[name].clone(),
            _ => quoted(&self.text[statement.span.range()]),
        };
        self.statements
            .iter()
            .filter(|it| it.is_rule())
            .map(name)
            .collect()
    }
}

/// On one line, and cut short if need be.
fn quoted(source: &str) -> String {
    let words = source
        .split_whitespace()
        .flat_map(|word| " ".chars().chain(word.chars()));
    let mut rest = words.skip(1);
    let start: String = rest.by_ref().take(LONGEST_QUOTE).collect();
    start + if rest.next().is_some() { "…" } else { "" }
}
