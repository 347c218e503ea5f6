//! An exercise in words, with every convention that its key depends on.

use crate::exercise::task::Start;
use crate::exercise::{ExerciseKind, Gloss, Task, tree};
use crate::logic::spelling::Spelling;
use crate::logic::syntax::Style;
use crate::search::conventions::{AfterConflict, Conventions, Learn, Pick, Units};
use crate::search::words::Words;

/// What a sheet says of all that its examples do not cover.
pub(super) const OTHER_WORDS: &str =
    "Lines may be numbered. Put any other words after //, or the answer has to be marked by hand.";

impl Task {
    /// Of a conversion, or of a question whose formula is not its answer.
    pub(crate) fn given(&self, style: Style) -> Option<String> {
        match &self.start {
            Start::Tree(formula) => Some(tree::print(formula, &self.formula, style)),
            Start::Question(question) if !self.kind.hides_formula() => {
                let print = |it| tree::print(it, &self.formula, style);
                let mut all = Vec::from_iter(question.formulas.iter().map(print));
                let last = all.pop()?;
                let between = match (self.kind, style == Style::Latex) {
                    (ExerciseKind::Entails, true) => r" \models ",
                    (ExerciseKind::Entails, false) => " ⊨ ",
                    (ExerciseKind::Equiv, true) => r" \quad\mbox{and}\quad ",
                    (ExerciseKind::Equiv, false) => "\u{2003}and\u{2003}",
                    _ => "",
                };
                Some(
                    [all.join(", ").as_str(), between, &last]
                        .concat()
                        .trim_start()
                        .into(),
                )
            }
            _ => None,
        }
    }

    /// What the atoms stand for, as a sheet prints it.
    pub(crate) fn glossary(&self) -> Vec<Gloss> {
        match &self.start {
            Start::Question(question) => question.glossary.iter().map(Gloss::printed).collect(),
            _ => Vec::new(),
        }
    }

    /// The grammar as a sheet prints it: two sentences that each lead up to examples.
    pub(super) fn grammar(&self) -> [(&'static str, Vec<&'static str>); 2] {
        let lead = match self.kind.is_question() {
            true => "Write your answer as in:",
            false => "Write a step on each line, as in:",
        };
        [
            (lead, self.notation()),
            ("You may also write:", self.other_notation()),
        ]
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
        if self.kind != ExerciseKind::Propagation {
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
        if conventions.pure_first {
            all.push(format!(
                "Before any unit, set the first pure variable {order}."
            ));
        } else if conventions.pure {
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

    /// The conventions in which courses differ, in a few words each, the most often needed first.
    pub(crate) fn conventions_in_brief(&self, words: Words) -> Vec<String> {
        let Start::Run {
            conventions,
            is_free,
        } = &self.start
        else {
            return Vec::new();
        };
        let list = |literals: &[_]| Spelling::new(&self.formula, Style::Unicode).list(literals);
        let order = Vec::from_iter(conventions.order.iter().map(|it| it.positive()));
        let decides = self.kind != ExerciseKind::Propagation;
        let (by_rule, is_first) = (decides && !is_free, conventions.pick == Pick::First);
        let mut all = Vec::new();
        let mut add = |applies: bool, text: &str| all.extend(applies.then(|| text.to_owned()));
        let given = format!("start with {}", list(&conventions.decide));
        add(!conventions.decide.is_empty(), &given);
        let any = words.either("any choice", "any decision");
        add(decides && *is_free, any);
        add(by_rule && !is_first, conventions.pick.title());
        let phase = match conventions.phase {
            Some(false) => words.either("rounds first", "false first"),
            _ => words.either("squares first", "true first"),
        };
        add(by_rule && (is_first || conventions.phase.is_some()), phase);
        add(by_rule && is_first && order.is_empty(), "alphabetical");
        add(!order.is_empty(), &format!("order {}", list(&order)));
        let units = match conventions.units {
            None => words.either("forced moves in any order", "units in any order"),
            Some(Units::Clause) => words.either("forced moves by box", "units by clause"),
            Some(Units::Variable) => words.either("forced moves by colour", "units by variable"),
        };
        add(!decides || conventions.units.is_some(), units);
        add(conventions.pure, words.either("one shape", "pure literals"));
        add(conventions.learn == Some(Learn::Uip), "first UIP");
        let blamed = words.either("learn the choices", "learn the decisions");
        add(conventions.learn == Some(Learn::Decisions), blamed);
        let after = conventions.learn.map(|_| conventions.after_conflict);
        add(after == Some(AfterConflict::Flip), "no backjump");
        let restarts = after == Some(AfterConflict::Restart) || conventions.restarts.is_some();
        add(restarts, "restarts");
        all
    }

    fn conflicts(&self, conventions: &Conventions) -> Vec<String> {
        if self.kind == ExerciseKind::Propagation {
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
