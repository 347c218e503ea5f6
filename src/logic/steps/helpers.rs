//! The subformula behind each helper variable, and its clauses.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::derivation::Derivation;
use super::laws::Cut;
use crate::logic::circuit::{Circuit, Node};
use crate::logic::cnf::{Cnf, Meaning};
use crate::logic::ground::{self, chain, literal};
use crate::logic::syntax::{Bound, Connective, Expr, Style};
use crate::logic::theory::Theory;
use crate::sat::{Lit, Var};

/// A subformula with more atoms than this is shown by its own connective alone.
const LONGEST_MEANING: usize = 40;

pub(super) struct Helpers<'a> {
    cnf: &'a Cnf,
    /// With the gates of its primitives.
    circuit: Cow<'a, Circuit>,
    of_gate: FxHashMap<usize, Var>,
}

impl<'a> Helpers<'a> {
    pub(super) fn new(theory: &'a Theory, cnf: &'a Cnf) -> Self {
        let mut circuit = Cow::Borrowed(&theory.circuit);
        if theory.constraints.len() > cnf.kept.len() {
            let is_lazy = !cnf.kept.is_empty();
            let nodes = theory.constraint_nodes(circuit.to_mut(), &|it| is_lazy && it.is_lazy());
            nodes.expect("the conversion made the same gates");
        }
        let helpers = cnf.formula.vars().skip(cnf.formula.num_atoms());
        let of_gate = helpers.zip(&cnf.meanings).filter_map(|pair| match pair {
            (var, Meaning::Gate(node)) => Some((node.gate()?, var)),
            _ => None,
        });
        Self {
            cnf,
            circuit,
            of_gate: of_gate.collect(),
        }
    }

    fn meaning(&self, var: Var) -> Option<&'a Meaning> {
        let atoms = self.cnf.formula.num_atoms();
        self.cnf.meanings.get(var.index().checked_sub(atoms)?)
    }

    /// The literal of the helper that a clause defines. A gate's comes first, and a counter's last.
    fn defined_by(&self, clause: &[Lit]) -> Lit {
        let (first, last) = (clause[0], clause[clause.len() - 1]);
        match (self.meaning(first.var()), self.meaning(last.var())) {
            (Some(Meaning::Gate(gate)), Some(Meaning::AtLeast(_, nodes, part)))
                if nodes[part.clone()]
                    .iter()
                    .any(|node| node.gate() == gate.gate()) =>
            {
                last
            }
            (Some(Meaning::Gate(_)), _) => first,
            _ => last,
        }
    }

    /// A node's helper. A count has none of its own.
    fn named(&self, node: Node) -> Expr {
        match node.gate().and_then(|gate| self.of_gate.get(&gate)) {
            Some(var) => literal(var.lit(!node.is_negated())),
            None => ground::top(&self.circuit, node, &|input| self.named(input)),
        }
    }

    /// Shows each helper that these clauses define, and then the clauses that use them.
    pub(super) fn explain(
        &self,
        derivation: &mut Derivation,
        range: Range<usize>,
    ) -> Result<(), Cut> {
        let (mut own, mut definitions) = (Vec::new(), BTreeMap::<Var, Vec<&[Lit]>>::new());
        for index in range {
            let clause = self.cnf.formula.clause(index);
            if self.cnf.sources[index].defines {
                let helper = self.defined_by(clause).var();
                definitions.entry(helper).or_default().push(clause);
            } else {
                own.push(clause);
            }
        }
        let own = derivation.spelling.conjunction(own);
        derivation.write(own, "with helpers for its subformulas", false)?;
        for (helper, clauses) in definitions {
            let (definition, reason) = self.definition(derivation, helper, &clauses);
            derivation.write(derivation.printer.formula(&definition), &reason, false)?;
            derivation.write(derivation.spelling.conjunction(clauses), "as clauses", true)?;
        }
        Ok(())
    }

    fn definition(
        &self,
        derivation: &Derivation,
        helper: Var,
        clauses: &[&[Lit]],
    ) -> (Expr, String) {
        /// Writes the helper's formula, given how to write each input.
        type Build<'a> = &'a dyn Fn(&dyn Fn(Node) -> Expr) -> Expr;
        let (nodes, build): (&[Node], Build) = match self.meaning(helper).expect("a helper") {
            Meaning::Gate(node) => (std::slice::from_ref(node), &move |input| {
                ground::top(&self.circuit, *node, input)
            }),
            Meaning::AtLeast(least, nodes, part) => (&nodes[part.clone()], &move |input| {
                let all = nodes[part.clone()].iter().map(|&node| input(node));
                ground::count(Bound::AtLeast, *least, all.collect())
            }),
        };
        let has = |lit| clauses.iter().any(|clause| self.defined_by(clause) == lit);
        let arrow = match (has(helper.negative()), has(helper.positive())) {
            (true, true) => Connective::Iff,
            (true, false) => Connective::Implies,
            (false, _) => Connective::ImpliedBy,
        };
        let short = build(&|node| self.named(node));
        let lengths = nodes.iter().map(|&node| self.circuit.length(node));
        let meaning = match lengths.fold(0, usize::saturating_add) {
            ..=LONGEST_MEANING => build(&|node| ground::tree(&self.circuit, node)),
            _ => short.clone(),
        };
        let name = derivation.spelling.literal(helper.positive());
        let meaning = derivation.printer.formula(&meaning);
        let reason = match derivation.style {
            Style::Latex => format!("${name}$ stands for ${meaning}$"),
            _ => format!("{name} stands for {meaning}"),
        };
        (
            chain(arrow, vec![literal(helper.positive()), short]),
            reason,
        )
    }
}
