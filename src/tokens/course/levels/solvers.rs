//! What a solver does with a dead end, and the boards on which it needs no search.

use crate::tokens::course::level::{Chapter, Goal, LESSON, Level, Source, UNGUIDED};
use crate::tokens::course::task::{Drill, Task};

pub(super) const BLAME: Chapter = Chapter {
    title: "Who is to blame?",
    levels: &[
        Level {
            id: "blame",
            title: "Follow it back",
            lesson: "Three choices were made, and then a box emptied. Ask why its tokens went, \
                and why again, until only choices are left. Those are *to blame*.",
            moral: "Blue had nothing to do with it. Trying its other shape would only lead to \
                the same empty box.",
            task: Some(Task::Run {
                drill: Drill::Blame,
                choices: "RBY",
            }),
            source: Source::Boxes("rG bO yP gyp"),
            ..LESSON
        },
        Level {
            id: "alibi",
            title: "The alibi",
            lesson: "No clues this time. Four choices were made, and not all of them emptied \
                the box. Which did?",
            moral: "Red forced plenty, but nothing that the empty box relied on. The game’s \
                Backtrack traces blame just as you did.",
            task: Some(Task::Run {
                drill: Drill::Blame,
                choices: "RbYG",
            }),
            source: Source::Boxes("rP BO yoC pgL gF fcW gwo"),
            ..UNGUIDED
        },
    ],
};

pub(super) const MERGING: Chapter = Chapter {
    title: "Merging boxes",
    levels: &[
        Level {
            id: "merge",
            title: "Two boxes make a third",
            lesson: "If one box holds {1} and another {-1}, one of those will go, so one of \
                their other tokens must stay. *Merge* the others into a new box, until one is \
                empty.",
            moral: "Logic calls merging *resolution*. An empty box proves that the board cannot \
                be won.",
            goal: Goal::Refute,
            task: Some(Task::Merge),
            source: Source::Boxes("RB rY b y"),
            ..LESSON
        },
        Level {
            id: "merge-twins",
            title: "One clash at a time",
            lesson: "Two boxes merge only if they clash on exactly one colour. A token that both \
                hold goes in once, and that is how boxes shrink.",
            moral: "The new box is the *resolvent* of the two. You once refuted this board by \
                cases: every such proof can be turned into merges.",
            goal: Goal::Refute,
            task: Some(Task::Merge),
            source: Source::Boxes("RB Rb rB rb"),
            ..LESSON
        },
        Level {
            id: "merge-alone",
            title: "Down to nothing",
            lesson: "No clues this time. Merge until a box is empty: four merges are enough.",
            moral: "Take one colour at a time and merge it away. That was Davis and Putnam’s \
                method, before DPLL.",
            goal: Goal::Refute,
            task: Some(Task::Merge),
            source: Source::Boxes("RBY rB bY Ry ry"),
            ..UNGUIDED
        },
    ],
};

pub(super) const LEARNING: Chapter = Chapter {
    title: "Learning a box",
    levels: &[
        Level {
            id: "never-again",
            title: "Never again",
            lesson: "A solver does not make the same mistake twice. Find the choices to blame, \
                and *learn* a box that forbids making them together.",
            moral: "The new box rules out no solution. But make one of those choices again, \
                and it forces you off the other.",
            task: Some(Task::Run {
                drill: Drill::Forbid,
                choices: "RbY",
            }),
            source: Source::Boxes("rG BO yoP ypC pco"),
            ..LESSON
        },
        Level {
            id: "learn",
            title: "A better box",
            lesson: "Each choice opens a *decision level*. Merge the box in hand with one that \
                forced a token out of it, until one token is of the latest level. Then learn \
                it.",
            moral: "Every way from the last choice to the empty box led through {6}: the \
                *first UIP*, or unique implication point.",
            task: Some(Task::Run {
                drill: Drill::Learn,
                choices: "RBY",
            }),
            source: Source::Boxes("rG bO yP pgC pF cf"),
            ..LESSON
        },
        Level {
            id: "jump",
            title: "The long way back",
            lesson: "Learn a box again, and then *backjump*. Go back to the earliest decision \
                level at which the new box is down to one token.",
            moral: "The choice at level 3 played no part, so the jump passed over it. The \
                learned box forces its last token at once.",
            task: Some(Task::Run {
                drill: Drill::Jump,
                choices: "RBYG",
            }),
            source: Source::Boxes("rP bpO yC gF foL fW lwp"),
            ..LESSON
        },
        Level {
            id: "cdcl",
            title: "Be the solver",
            lesson: "Now put it together. Choose, and at each empty box, or *conflict*, merge, \
                learn and jump.",
            moral: "A box emptied with no choice made, so the board is refuted. That was *CDCL*, \
                conflict-driven clause learning, which today’s solvers run.",
            goal: Goal::Either,
            task: Some(Task::Run {
                drill: Drill::Solve,
                choices: "",
            }),
            source: Source::Boxes("RbY br BRG YBG Byg yb gYB Gry"),
            ..LESSON
        },
    ],
};

pub(super) const EASY: Chapter = Chapter {
    title: "Easy boards",
    levels: &[
        Level {
            id: "two-sat",
            title: "Only pairs",
            lesson: "A board of pairs is *2-SAT*. Follow a token’s forced moves in your head. If \
                a box empties, keep the other shape; if none does, keep the token.",
            moral: "A chain that ends well leaves every box safe or untouched. So that choice \
                never has to be taken back, and 2-SAT is easy.",
            source: Source::Boxes("rB GP ry gO bY op RB Po Yp Bo"),
            ..LESSON
        },
        Level {
            id: "two-sat-merge",
            title: "Pairs stay small",
            lesson: "Here is a second reason why 2-SAT is easy. Refute this board by merging, \
                and watch how large the new boxes get.",
            moral: "Two pairs never merge into more than a pair. A hundred colours have under \
                20,000 pairs, so merging soon runs out.",
            goal: Goal::Refute,
            task: Some(Task::Merge),
            source: Source::Boxes("RB bY Ry rG rg"),
            ..LESSON
        },
        Level {
            id: "horn",
            title: "One square at most",
            lesson: "In a *Horn* board no box has two squares, so a box reads “if all these, \
                then that”. Play the forced moves. Then keep only rounds, in any order you \
                like.",
            moral: "With no last token left, each box at risk has two tokens, so one is a \
                round. Keeping every round cannot fail.",
            source: Source::Boxes("rby gpO gyo R rB cgY yG ocB cyP oC"),
            ..LESSON
        },
        Level {
            id: "no-guessing",
            title: "No guessing",
            lesson: "No clues this time, but look at the squares. Win the board, or prove that \
                nobody can.",
            moral: "It was a Horn board, and forced moves alone decide those. Logic \
                programming is built on that.",
            goal: Goal::Either,
            source: Source::Boxes("rB Y G pR ory pbC pcb cyB opC byO gP"),
            ..UNGUIDED
        },
    ],
};
