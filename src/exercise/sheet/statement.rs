//! An exercise in words, with every convention that its key depends on.

use crate::exercise::task::Start;
use crate::exercise::{Kind, Task, tree};
use crate::logic::spelling::Spelling;
use crate::logic::syntax::Style;
use crate::search::conventions::{AfterConflict, Conventions, Learn, Pick, Units};
use crate::search::story::Words;

impl Task {
    /// What to do.
    pub(crate) fn instruction(&self) -> &'static str {
        match self.kind {
            Kind::Cnf => {
                "Convert this formula into an equivalent one in conjunctive normal form, one law at a time."
            }
            Kind::Tseitin => {
                "Apply Tseitin's transformation: give each subformula a new name, write the clauses of each definition in both directions, and say that the whole is true."
            }
            Kind::Propagation => "Apply unit propagation until no clause is unit, or one is false.",
            Kind::Dpll => "Run DPLL on these clauses, and say whether they are satisfiable.",
            Kind::Cdcl => "Run CDCL on these clauses, and say whether they are satisfiable.",
            Kind::Watched => {
                "Run DPLL with two watched literals on these clauses, and give each move of a watch."
            }
            Kind::Resolution => "Derive the empty clause from these clauses by resolution.",
        }
    }

    /// Of a conversion.
    pub(crate) fn given(&self, style: Style) -> Option<String> {
        match &self.start {
            Start::Tree(formula) => Some(tree::print(formula, &self.formula, style)),
            _ => None,
        }
    }

    /// Steps as they are typed. They are not this exercise's.
    pub(crate) fn notation(&self) -> Vec<&'static str> {
        let conventions = match (&self.start, self.kind) {
            (Start::Run { conventions, .. }, _) => conventions,
            (_, Kind::Cnf) => return vec!["!x | (y & z)", "(!x | y) & (!x | z)"],
            (_, Kind::Tseitin) => {
                return vec![
                    "t1 <-> (x & y)",
                    "(!t1 | x) & (!t1 | y) & (t1 | !x | !y)",
                    "t1",
                ];
            }
            _ => return vec!["8. {x, -y} from 2, 5", "9. {} from 7, 8"],
        };
        let (searches, after) = (self.kind != Kind::Propagation, conventions.after_conflict);
        let steps = [
            (searches || !conventions.decide.is_empty(), "decide x"),
            (true, "propagate -y by 3"),
            (conventions.pure, "pure z"),
            (conventions.watched, "watch 2: y -> z"),
            (true, "conflict 5"),
            (conventions.learn.is_some(), "learn {-x, z}"),
            (searches && after == AfterConflict::Backjump, "backjump 1"),
            (searches && after == AfterConflict::Flip, "backtrack -x"),
            (
                after == AfterConflict::Restart || conventions.restarts.is_some(),
                "restart",
            ),
            (searches, "sat"),
            (searches, "unsat"),
            (!searches, "done"),
        ];
        steps
            .into_iter()
            .filter_map(|(is_used, step)| is_used.then_some(step))
            .collect()
    }

    /// A sentence for each convention.
    pub(crate) fn conventions(&self) -> Vec<String> {
        let Start::Run {
            conventions,
            is_free,
        } = &self.start
        else {
            return Vec::new();
        };
        let spelling = Spelling::new(&self.formula, Style::Unicode);
        let mut all = Vec::new();
        if !conventions.decide.is_empty() {
            all.push(format!(
                "Whenever nothing is forced, make the next of these decisions that is still open: {}.",
                spelling.list(&conventions.decide)
            ));
        }
        let order = match conventions.order.len() {
            0 => "in alphabetical order".into(),
            count => format!(
                "in the order {}{}",
                spelling.list(&Vec::from_iter(
                    conventions.order.iter().map(|it| it.positive())
                )),
                if count < self.formula.num_vars() {
                    ", and then alphabetically"
                } else {
                    ""
                }
            ),
        };
        if self.kind != Kind::Propagation {
            let then = if conventions.decide.is_empty() {
                "Decide"
            } else {
                "After those, decide"
            };
            all.push(format!(
                "{then} {}.",
                decisions(conventions, *is_free, &order)
            ));
        }
        all.push(match conventions.units {
            None => "Take unit clauses in any order.".into(),
            Some(Units::Clause) => "Of several unit clauses, take the first.".into(),
            Some(Units::Variable) => {
                format!("Of several units, take that of the first variable {order}.")
            }
        });
        if conventions.pure {
            all.push(format!(
                "When there is no unit, set the first pure variable {order}."
            ));
        }
        if conventions.watched {
            all.push("A clause starts by watching its first two literals. When a watched literal becomes false and the other is not true, move the watch to any literal that is not false. Move all watches before the next unit.".into());
        }
        all.extend(self.conflicts(conventions));
        all
    }

    fn conflicts(&self, conventions: &Conventions) -> Vec<String> {
        if self.kind == Kind::Propagation {
            return vec!["Stop as soon as a clause is false.".into()];
        }
        let learn = match conventions.learn {
            None => "",
            Some(Learn::Uip) => "learn the clause of the first UIP, and ",
            Some(Learn::Decisions) => "learn the negation of the decisions to blame, and ",
        };
        let retreat = match conventions.after_conflict {
            AfterConflict::Backjump => "jump back to the lowest level at which it is unit",
            AfterConflict::Flip => "reverse the latest decision that has not been reversed",
            AfterConflict::Restart => "restart with no variable assigned",
        };
        let numbers = conventions
            .learn
            .map(|_| "Learned clauses take the next numbers.".into());
        let restarts = conventions.restarts.map(|unit| {
            let [one, two, four] = [1, 2, 4].map(|times| times * u64::from(unit.get()));
            format!("Restart instead after {one}, {one}, {two}, {one}, {one}, {two}, {four}, and so on, further conflicts.")
        });
        let conflict = format!("As soon as a clause is false, {learn}{retreat}.");
        let end = "Stop once every clause is satisfied, or at a conflict with no decision left.";
        [Some(conflict), numbers, restarts, Some(end.into())]
            .into_iter()
            .flatten()
            .collect()
    }
}

fn decisions(conventions: &Conventions, is_free: bool, order: &str) -> String {
    let (pick, phase) = (&conventions.pick, conventions.phase);
    let first = phase.unwrap_or(true);
    match pick {
        _ if is_free => "any unassigned variable, either way".into(),
        Pick::First => format!("the variables {order}, {first} first"),
        Pick::Vsids => format!(
            "by VSIDS: at each conflict all scores shrink to 95%, and then each variable met on the way to the learned clause gains 1. Break ties {order}. A variable gets the value that it last had, or else {first}"
        ),
        Pick::Best(_) => format!(
            "by the rule {}, which {}. Break ties {}{}",
            pick.title(),
            pick.habit(Words::Logic),
            if conventions.breaks_ties_by_order() {
                order
            } else {
                "as you like"
            },
            phase.map_or(String::new(), |it| format!(". Try {it} first"))
        ),
    }
}
