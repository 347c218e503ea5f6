//! Every convention that a run's key depends on, in the words of logic or of the game.

use crate::exercise::task::Start;
use crate::exercise::{ExerciseKind, Task};
use crate::logic::spelling::Spelling;
use crate::logic::syntax::Style;
use crate::sat::Lit;
use crate::search::conventions::{AfterConflict, Conventions, Learn, Pick, Units};
use crate::search::words::Words;

impl Task {
    /// `None` unless it is a run. The flag is whether the student picks the decisions.
    fn run_conventions(&self) -> Option<(&Conventions, bool)> {
        match &self.start {
            Start::Run {
                conventions,
                is_free,
            } => Some((conventions, *is_free)),
            _ => None,
        }
    }

    fn listed(&self, literals: &[Lit]) -> String {
        Spelling::new(&self.formula, Style::Unicode).list(literals)
    }

    /// A sentence for each convention.
    pub(crate) fn conventions(&self, words: Words) -> Vec<String> {
        let Some((conventions, is_free)) = self.run_conventions() else {
            return Vec::new();
        };
        let mut all = Vec::new();
        if !conventions.decide.is_empty() {
            all.push(format!(
                "Whenever nothing is forced, make the next of these {} that is still open: {}.",
                words.either("choices", "decisions"),
                self.listed(&conventions.decide)
            ));
        }
        let first = Vec::from_iter(conventions.order.iter().map(|it| it.positive()));
        let order = match first.len() {
            0 => "in alphabetical order".into(),
            count if count < self.formula.num_vars() => {
                format!(
                    "in the order {}, and then alphabetically",
                    self.listed(&first)
                )
            }
            _ => format!("in the order {}", self.listed(&first)),
        };
        if self.kind != ExerciseKind::Propagation {
            let then = match conventions.decide.is_empty() {
                true => words.either("Choose", "Decide"),
                false => words.either("After those, choose", "After those, decide"),
            };
            let decisions = decisions(conventions, is_free, &order, words);
            all.push(format!("{then} {decisions}."));
        }
        all.extend(propagation(conventions, &order, words));
        let as_soon = words.either("soon as a box is empty", "soon as a clause is false");
        match self.kind {
            ExerciseKind::Propagation => all.push(format!("Stop as {as_soon}.")),
            _ => all.extend(conflicts(conventions, as_soon, words)),
        }
        all
    }

    /// The conventions in which courses differ, in a few words each, the most often needed first.
    pub(crate) fn conventions_in_brief(&self, words: Words) -> Vec<String> {
        let Some((conventions, is_free)) = self.run_conventions() else {
            return Vec::new();
        };
        let list = |literals: &[_]| self.listed(literals);
        let order = Vec::from_iter(conventions.order.iter().map(|it| it.positive()));
        let decides = self.kind != ExerciseKind::Propagation;
        let (by_rule, is_first) = (decides && !is_free, conventions.pick == Pick::First);
        let mut all = Vec::new();
        let mut add = |applies: bool, text: &str| all.extend(applies.then(|| text.to_owned()));
        let given = format!("start with {}", list(&conventions.decide));
        add(!conventions.decide.is_empty(), &given);
        let any = words.either("any choice", "any decision");
        add(decides && is_free, any);
        add(by_rule && !is_first, conventions.pick.title());
        let phase = &format!("{} first", value(conventions.phase.unwrap_or(true), words));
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
}

fn value(value: bool, words: Words) -> &'static str {
    match value {
        true => words.either("squares", "true"),
        false => words.either("rounds", "false"),
    }
}

fn decisions(conventions: &Conventions, is_free: bool, order: &str, words: Words) -> String {
    let (pick, phase) = (&conventions.pick, conventions.phase);
    let first = value(phase.unwrap_or(true), words);
    let variable = words.either("colour", "variable");
    match pick {
        _ if is_free => words
            .either(
                "any colour not yet played, in either shape",
                "any unassigned variable, either way",
            )
            .into(),
        Pick::First => format!("the {variable}s {order}, {first} first"),
        Pick::Vsids => format!(
            "by VSIDS: at each conflict all scores shrink to 95%, and then each {variable} met on the way to the learned {} gains 1. Break ties {order}. A {variable} gets the {} that it last had, or else {first}",
            words.either("box", "clause"),
            words.either("shape", "value")
        ),
        Pick::Best(_) => format!(
            "by the rule {}, which {}. Break ties {}{}",
            pick.title(),
            pick.habit(words),
            if conventions.breaks_ties_by_order() {
                order
            } else {
                "as you like"
            },
            phase.map_or(String::new(), |_| format!(". Try {first} first"))
        ),
    }
}

fn propagation(conventions: &Conventions, order: &str, words: Words) -> Vec<String> {
    let units = match conventions.units {
        None => words.either(
            "Play forced moves in any order",
            "Take unit clauses in any order",
        ),
        Some(Units::Clause) => words.either(
            "Of several forced moves, play that of the first box",
            "Of several unit clauses, take the first",
        ),
        Some(Units::Variable) => words.either(
            "Of several forced moves, play that of the first colour",
            "Of several units, take that of the first variable",
        ),
    };
    let mut all = vec![match conventions.units {
        Some(Units::Variable) => format!("{units} {order}."),
        _ => format!("{units}."),
    }];
    let unit = words.either("forced move", "unit");
    let pure = words.either(
        "keep the first colour of one shape,",
        "set the first pure variable",
    );
    if conventions.pure_first {
        all.push(format!("Before any {unit}, {pure} {order}."));
    } else if conventions.pure {
        all.push(format!("When there is no {unit}, {pure} {order}."));
    }
    if conventions.watched {
        let watch = words.either(
            "A box starts by watching its first two tokens. When a watched token leaves and the other is not kept, move the watch to any token that is still there",
            "A clause starts by watching its first two literals. When a watched literal becomes false and the other is not true, move the watch to any literal that is not false",
        );
        all.push(format!("{watch}. Move all watches before the next {unit}."));
    }
    all
}

fn conflicts(conventions: &Conventions, as_soon: &str, words: Words) -> Vec<String> {
    let learn = match conventions.learn {
        None => "",
        Some(Learn::Uip) => words.either(
            "learn the box of the first UIP, and ",
            "learn the clause of the first UIP, and ",
        ),
        Some(Learn::Decisions) => words.either(
            "learn a box that forbids the choices to blame, and ",
            "learn the negation of the decisions to blame, and ",
        ),
    };
    let retreat = match conventions.after_conflict {
        AfterConflict::Backjump => words.either(
            "jump back to the lowest level at which it is down to its last token",
            "jump back to the lowest level at which it is unit",
        ),
        AfterConflict::Flip => words.either(
            "reverse the latest choice that has not been reversed",
            "reverse the latest decision that has not been reversed",
        ),
        AfterConflict::Restart => words.either(
            "restart with no colour played",
            "restart with no variable assigned",
        ),
    };
    let mut all = vec![format!("As {as_soon}, {learn}{retreat}.")];
    if conventions.learn.is_some() {
        let clauses = words.either("boxes", "clauses");
        all.push(format!("Learned {clauses} take the next numbers."));
    }
    if let Some(unit) = conventions.restarts {
        let [one, two, four] = [1, 2, 4].map(|times| times * u64::from(unit.get()));
        all.push(format!("Restart instead after {one}, {one}, {two}, {one}, {one}, {two}, {four}, and so on, further conflicts."));
    }
    let end = words.either(
        "Stop once every box is safe, or at an empty box with no choice left.",
        "Stop once every clause is satisfied, or at a conflict with no decision left.",
    );
    all.push(end.into());
    all
}
