//! Refutations, and the game's other rules.

use crate::tokens::Rules;
use crate::tokens::course::level::{Chapter, Control, Goal, LESSON, Level, Source, UNGUIDED};

pub(super) const DEAD_ENDS: Chapter = Chapter {
    title: "Dead ends and proofs",
    levels: &[
        Level {
            id: "backtrack",
            title: "A dead end is news",
            lesson: "Keep {1} and follow the forced moves: a box will empty. Then *backtrack*: \
                the game takes back the choice that failed, and plays its opposite.",
            moral: "Backtracking is not undoing. You come back knowing something.",
            introduces: Some(Control::Backtrack),
            opening: Some(1),
            source: Source::Boxes("RB rY rG yg bY bPG pgR"),
            ..LESSON
        },
        Level {
            id: "impossible",
            title: "Impossible",
            lesson: "Some boards cannot be won, and your task is to prove it. Make a choice, \
                reach an empty box, and backtrack. If the opposite fails too, that is the \
                proof.",
            moral: "Both sides of one choice failed. That is a *refutation*: a proof that the \
                board is *unsatisfiable*, with no solution.",
            goal: Goal::Refute,
            source: Source::Boxes("RB Rb rB rb"),
            ..LESSON
        },
        Level {
            id: "case-closed",
            title: "Case closed",
            lesson: "This board cannot be won. Prove it with as few dead ends as you can.",
            moral: "A choice that forces much fails soon, and that keeps a proof short.",
            goal: Goal::Refute,
            source: Source::Boxes("RB yG Rb byg GYr Br gY"),
            ..UNGUIDED
        },
        Level {
            id: "cases",
            title: "Cases within cases",
            lesson: "This time one choice forces nothing, so you need a second inside it. The \
                strip above the board shows these *cases*, and a refutation closes them all.",
            moral: "Choose, propagate, backtrack: you have just run *DPLL*, the algorithm of \
                Davis, Putnam, Logemann and Loveland. The ⋯ menu lets you race it.",
            introduces: Some(Control::Cases),
            goal: Goal::Refute,
            source: Source::Boxes("RBY RBy RbY Rby rBY rBy rbY rby"),
            ..LESSON
        },
        Level {
            id: "heart",
            title: "The heart of the trouble",
            lesson: "This board is impossible, but most boxes are innocent. Ask for a *minimal \
                set*: boxes that cannot be won together, with none to spare. Refute just \
                those.",
            moral: "Engineers use minimal sets to find which of their requirements contradict \
                each other.",
            introduces: Some(Control::MinimalSet),
            goal: Goal::Refute,
            source: Source::Boxes("RBg GP bYo gO rbP Ryp pG Byr go RoY"),
            ..LESSON
        },
        Level {
            id: "verdict",
            title: "Win it or prove it",
            lesson: "Nobody tells you whether this board can be won. Choose, propagate and \
                backtrack, and you will end with a solution or a refutation.",
            moral: "The same method finds either answer. That makes it complete.",
            goal: Goal::Either,
            source: Source::Boxes("RBy rBG RbG rbg RYg rYp byP ByG BgP bGp rGP RYG bgp"),
            ..LESSON
        },
        Level {
            id: "second-opinion",
            title: "A second opinion",
            lesson: "No clues this time. Win the board, or prove that nobody can.",
            moral: "You did not know the answer when you began, and you did not need to.",
            goal: Goal::Either,
            source: Source::Boxes("RbY ryG byP Rbp RBp RBP bpg RBY RYG rbY RbP rBY yPg BYG Byp"),
            ..UNGUIDED
        },
    ],
};

pub(super) const ONE_TOKEN: Chapter = Chapter {
    title: "One token a box",
    levels: &[
        Level {
            id: "one-token",
            title: "Thin them out",
            lesson: "New rules: a tap now *removes* that one token. Leave one token in each box, \
                with no colour in both shapes. Tokens that still *clash* are marked.",
            moral: "Each box has named the one token that it relies on, and no two of them \
                disagree.",
            rules: Rules::OneToken,
            source: Source::Boxes("Rb rY By"),
            ..LESSON
        },
        Level {
            id: "clashes",
            title: "No way out",
            lesson: "A box’s last token cannot be removed, so every token that clashes with it \
                has to go. That is unit propagation again, a token at a time.",
            moral: "If two last tokens clash, the game is stuck, like an empty box under the \
                classic rules.",
            rules: Rules::OneToken,
            source: Source::Boxes("rB R bYg rG ybp"),
            ..LESSON
        },
        Level {
            id: "last-ones-standing",
            title: "Last ones standing",
            moral: "Before you leave a box its last token, look at what that token clashes \
                with.",
            rules: Rules::OneToken,
            source: Source::Boxes("Rb rY By yG rgb RG"),
            ..UNGUIDED
        },
        Level {
            id: "two-games",
            title: "Two games, one board",
            lesson: "This is Bailleux’s board again, under the one-token rules. Win it, and then \
                see your win by the classic rules.",
            moral: "A board can be won under one set of rules exactly when it can under the \
                other.",
            rules: Rules::OneToken,
            introduces: Some(Control::Convert),
            source: Source::Boxes("RBp rBp Rbp rbp PY Ry By"),
            ..LESSON
        },
    ],
};
