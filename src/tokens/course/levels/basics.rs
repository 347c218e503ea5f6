//! The first chapters: the rules, and the moves that need no search.

use crate::tokens::course::level::{Chapter, Control, LESSON, Level, Source, UNGUIDED};
use crate::tokens::course::scenes;

pub(super) const TOKENS: Chapter = Chapter {
    title: "Boxes and tokens",
    levels: &[
        Level {
            id: "first-tap",
            title: "Keep a token",
            lesson: "Tap a token to *keep* it. Tokens of its colour in the other shape then \
                leave. Do that for both colours, and leave no box empty.",
            moral: "Each colour keeps its squares or its rounds, never both. That is the whole \
                game.",
            source: Source::Boxes("Rb rB"),
            ..LESSON
        },
        Level {
            id: "safe-boxes",
            title: "Safe boxes",
            lesson: "A box that holds a kept token is *safe*: nothing can empty it any more. \
                One tap can make several boxes safe. Make them all safe.",
            moral: "Once every box is safe, the colours that are left no longer matter.",
            source: Source::Boxes("RB Ry Rb rYB"),
            ..LESSON
        },
        Level {
            id: "last-token",
            title: "The last token",
            lesson: "A box with one token left gives you no choice: that token has to stay. \
                This is a *forced move*. Start with it, and see what it forces next.",
            moral: "Always look for a last token first. It can never be a mistake.",
            introduces: Some(Control::Hints),
            source: Source::Boxes("RB ry b YGB"),
            ..LESSON
        },
        Level {
            id: "one-shape",
            title: "One shape only",
            lesson: "No box holds {-3}, so keeping {3} can do no harm. A colour that is left \
                in *one shape* is a free move. Once its boxes are safe, look for the next.",
            moral: "A colour in one shape costs nothing to keep, and it can leave another in one \
                shape.",
            source: Source::Boxes("RBY rbY RbG rg BgY"),
            ..LESSON
        },
        Level {
            id: "warm-up",
            title: "Warm-up",
            moral: "Last tokens first, then one-shape colours: you never had to guess.",
            source: Source::Boxes("rb Yg gry YP R YBp bP"),
            ..UNGUIDED
        },
        Level {
            id: "map",
            title: "Colour the map",
            lesson: "Pick a paint and tap a region, so that no neighbours match. The boxes say \
                the same: {4} means “B is red”, and box 1 wants A red.",
            moral: "The boxes knew nothing of maps, yet they held every rule. Timetables and \
                radio channels fit into boxes the same way.",
            source: Source::Problem(|| scenes::map(scenes::FIVE_REGIONS)),
            ..LESSON
        },
        Level {
            id: "formula",
            title: "A board is a formula",
            lesson: "Below the boxes is the same board, written in logic. Each colour is a \
                *variable*: keeping {1} makes red true, and {-1} makes it false.",
            moral: "Logic calls a box a *clause*. It is true when one of its parts is, which is \
                when the box is safe.",
            introduces: Some(Control::Formula),
            source: Source::Boxes("RB rY by rbY ry"),
            ..LESSON
        },
        Level {
            id: "reference",
            title: "Bailleux’s board",
            lesson: "Olivier Bailleux invented this game, and this is his board. The first four \
                boxes hold red and blue in every combination, so what must they rely on?",
            moral: "One of those four boxes always loses red and blue, so purple had to stay \
                round. Logic calls a token a *literal*: this one says “not purple”.",
            source: Source::Boxes("RBp rBp Rbp rbp PY Ry By"),
            ..LESSON
        },
        Level {
            id: "no-way-in",
            title: "No way in",
            moral: "A board that can be won is *satisfiable*. Finding out whether it is, is the \
                problem called *SAT*.",
            source: Source::Boxes("rB YGr gRb yR yb RB yrB gr"),
            ..UNGUIDED
        },
    ],
};

pub(super) const CHAINS: Chapter = Chapter {
    title: "Chains",
    levels: &[
        Level {
            id: "dominoes",
            title: "Dominoes",
            lesson: "One forced move can leave another box with a last token, and that one \
                another. Find the first domino, and follow the chain.",
            moral: "A box with a last token is a *unit*, and following the chain is *unit \
                propagation*. Programs that solve SAT spend most of their time on it.",
            source: Source::Boxes("rB Gp byr Y ob yg PO"),
            ..LESSON
        },
        Level {
            id: "peeling",
            title: "Peeling",
            lesson: "No box has a last token, but one colour is in one shape. Keep it, ignore \
                the boxes that became safe, and look for the next such colour.",
            moral: "Safe boxes drop out, and leave a smaller puzzle. Logic calls the token of a \
                one-shape colour a *pure literal*.",
            source: Source::Boxes("Byg Gp Rby YgP ByP GP Rbg Ygp"),
            ..LESSON
        },
        Level {
            id: "loose-thread",
            title: "A loose thread",
            moral: "Every box had to be safe. A formula like this, an “and” of clauses, is in \
                *CNF*: conjunctive normal form.",
            source: Source::Boxes("rbY gpo pbr Gro Ory pCG R PC gP Gc rP"),
            ..UNGUIDED
        },
        Level {
            id: "autopilot",
            title: "Let the chain run",
            lesson: "A forced move takes no thought, so the game can play it for you. Turn on \
                *Forced moves*, and make only the choices.",
            moral: "A *solver*, a program for SAT, works like this: choose, propagate, and \
                choose again.",
            introduces: Some(Control::ForcedMoves),
            source: Source::Boxes("rY PO cb RYO gp BCp oC RB gob yG"),
            ..LESSON
        },
        Level {
            id: "matrix",
            title: "Only numbers",
            lesson: "Solvers read a board as a *matrix*: a row for each box, with 3 for a square \
                of the third colour and −3 for a round. Try this one in the matrix.",
            moral: "Add a 0 to each row and you have *DIMACS*, the file format of solvers. The ⋯ \
                menu shows any board as a matrix or a formula.",
            introduces: Some(Control::Matrix),
            source: Source::Boxes("Rb rYG BY y RG rgy gp PBy"),
            ..LESSON
        },
        Level {
            id: "look-ahead",
            title: "Look before you leap",
            lesson: "No move is forced or free, so try a token in your head: what would it \
                force? If that *look-ahead* ends in an empty box, the other shape has to stay.",
            moral: "Showing that one shape fails is as good as a forced move for the other.",
            source: Source::Boxes("RB rYG Rb ryg YgB ryG bGy"),
            ..LESSON
        },
        Level {
            id: "traps",
            title: "Traps",
            moral: "A token that many boxes hold is tempting, but only a look-ahead can vouch \
                for it.",
            source: Source::Boxes("RBY rgP pby ry RpY GpO gO rY PY Go GB gyo"),
            ..UNGUIDED
        },
        Level {
            id: "long-look",
            title: "A long look",
            lesson: "Here a wrong choice can take four forced moves to show. Turn on the *Win \
                check*, which says after each move whether you can still win.",
            moral: "A position can be lost long before any box is empty: that makes SAT hard. \
                From here on, the win check is in the ⋯ menu.",
            introduces: Some(Control::Light),
            source: Source::Boxes("RB rOb bY oyB yG rGO gP rpB pR oPY"),
            ..LESSON
        },
        Level {
            id: "far-sight",
            title: "Far sight",
            moral: "Boxes of two pass a choice on, so they are the ones to follow.",
            source: Source::Boxes("rBY GP OGP BY roy rbP og OpC ro RB bp gyC Oc obP"),
            ..UNGUIDED
        },
    ],
};
