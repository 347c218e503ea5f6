//! Levels in which the player writes the boxes.

use crate::tokens::course::level::{Chapter, LESSON, Level, Source, UNGUIDED};
use crate::tokens::course::task::{Task, Wish};

pub(super) const IMPLICATIONS: Chapter = Chapter {
    title: "If, then",
    levels: &[
        Level {
            id: "if-then",
            title: "A rule in a box",
            lesson: "“If {1}, then {2}” is an *implication*. Only keeping {1} and {-2} breaks \
                it. Just then a box of {-1} and {2} is empty, so that box says the rule.",
            moral: "“If a, then b” is written a *→* b, and its box is “not a, or b”. Once a \
                stays, b is a last token: a forced move is an implication at work.",
            task: Some(Task::Write(&[
                Wish {
                    words: "If {1} stays, then {2} stays.",
                    formula: "red -> blue",
                },
                Wish {
                    words: "If {2} stays, then {-3} stays.",
                    formula: "blue -> !yellow",
                },
                Wish {
                    words: "If {-1} stays, then {3} stays.",
                    formula: "!red -> yellow",
                },
            ])),
            source: Source::Colors("red blue yellow"),
            ..LESSON
        },
        Level {
            id: "if-and-or",
            title: "Longer rules",
            lesson: "A box forbids one way of breaking a rule. A rule that can be broken in two \
                ways needs two boxes.",
            moral: "An “and” before the arrow or an “or” after it makes a longer box. The \
                other way round, it makes more boxes.",
            task: Some(Task::Write(&[
                Wish {
                    words: "If {1} and {2}, then {3}.",
                    formula: "(red & blue) -> yellow",
                },
                Wish {
                    words: "If {3}, then {1} or {4}.",
                    formula: "yellow -> (red | green)",
                },
                Wish {
                    words: "If {4}, then {2} and {-3}.",
                    formula: "green -> (blue & !yellow)",
                },
                Wish {
                    words: "If {-2} or {-4}, then {1}.",
                    formula: "(!blue | !green) -> red",
                },
            ])),
            source: Source::Colors("red blue yellow green"),
            ..LESSON
        },
        Level {
            id: "just-when",
            title: "Both ways",
            lesson: "No clues this time. Write the boxes for each rule, and mind which way it \
                points.",
            moral: "“Only if” points forward, “unless” is a plain “or”, and “exactly when” is \
                an implication each way.",
            task: Some(Task::Write(&[
                Wish {
                    words: "{1} stays only if {2} stays.",
                    formula: "red -> blue",
                },
                Wish {
                    words: "{3} stays unless {1} stays.",
                    formula: "!red -> yellow",
                },
                Wish {
                    words: "{2} stays exactly when {-3} stays.",
                    formula: "blue <-> !yellow",
                },
            ])),
            source: Source::Colors("red blue yellow"),
            ..UNGUIDED
        },
    ],
};

pub(super) const ENCODING: Chapter = Chapter {
    title: "Your own boxes",
    levels: &[
        Level {
            id: "write-counts",
            title: "Count with boxes",
            lesson: "You have played boards that count. Now write one, from boxes that say “at \
                least one of these” and “not both”.",
            moral: "“At most one” takes a box for every pair. “At least two of three” says \
                that no pair may both go.",
            task: Some(Task::Write(&[
                Wish {
                    words: "At least one of {1}, {2} and {3}.",
                    formula: "red | blue | yellow",
                },
                Wish {
                    words: "At most one of {1}, {2} and {3}.",
                    formula: "atmost 1 (red, blue, yellow)",
                },
                Wish {
                    words: "At least two of {2}, {3} and {4}.",
                    formula: "atleast 2 (blue, yellow, green)",
                },
            ])),
            source: Source::Colors("red blue yellow green"),
            ..LESSON
        },
        Level {
            id: "party",
            title: "The guest list",
            lesson: "A colour can stand for anything that is true or false. Here {1} means that \
                Ann comes, and {-1} that she stays away.",
            moral: "You never had to work out who comes. Say what the rules are, and the \
                search is the solver’s job, or yours.",
            task: Some(Task::Write(&[
                Wish {
                    words: "Ann comes only if Bob does.",
                    formula: "Ann -> Bob",
                },
                Wish {
                    words: "Bob and Cy will not both come.",
                    formula: "!(Bob & Cy)",
                },
                Wish {
                    words: "If Cy comes, so do Ann and Dee.",
                    formula: "Cy -> (Ann & Dee)",
                },
                Wish {
                    words: "Dee comes unless Cy does.",
                    formula: "!Cy -> Dee",
                },
                Wish {
                    words: "Ann or Cy comes, but not both.",
                    formula: "Ann xor Cy",
                },
            ])),
            source: Source::Colors("Ann Bob Cy Dee"),
            ..LESSON
        },
        Level {
            id: "timetable",
            title: "The exam timetable",
            lesson: "No clues this time. Art, Biology and Chemistry need places on two days, \
                and {1} means that Art is on day 1.",
            moral: "You can now turn a problem into boxes, and solve it as a solver does. \
                Practice has the same steps as an exam asks for them.",
            task: Some(Task::Write(&[
                Wish {
                    words: "Each of the three exams has a day.",
                    formula: "(A1 | A2) & (B1 | B2) & (C1 | C2)",
                },
                Wish {
                    words: "Art and Biology are never on the same day.",
                    formula: "!(A1 & B1) & !(A2 & B2)",
                },
                Wish {
                    words: "Chemistry is not on both days.",
                    formula: "!(C1 & C2)",
                },
                Wish {
                    words: "Chemistry is on day 2, and Biology is not.",
                    formula: "C2 & !B2",
                },
            ])),
            source: Source::Colors("A1 A2 B1 B2 C1 C2"),
            ..UNGUIDED
        },
    ],
};
