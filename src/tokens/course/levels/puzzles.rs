//! Boards that stand for other problems.

use crate::tokens::course::level::{Chapter, Goal, LESSON, Level, Source, UNGUIDED};
use crate::tokens::course::scenes;

pub(super) const COUNTING: Chapter = Chapter {
    title: "Counting",
    levels: &[
        Level {
            id: "exactly-one",
            title: "Exactly one",
            lesson: "A box of squares says “at least one of these”, and a box of two rounds says \
                “not both”. So exactly one of red, blue and yellow keeps its squares.",
            moral: "“At least one” and “not both” are the two bricks that most puzzles are \
                built from.",
            source: Source::Boxes("RBY rb ry by rG rg Gy gy bG"),
            ..LESSON
        },
        Level {
            id: "two-teams",
            title: "Two teams",
            moral: "Exactly one of red, blue and yellow, and exactly one of the rest. Seeing \
                the groups is half the work.",
            source: Source::Boxes("RBY rb ry by GPO gp go po rP pY bG gR yp"),
            ..UNGUIDED
        },
        Level {
            id: "parity",
            title: "Odd or even",
            lesson: "Boxes 1 to 4 say that an odd number of red, blue and yellow keep their \
                squares, which is *parity*. Boxes 5 to 8 say so of yellow, green and purple.",
            moral: "Parity hides well: a group of four boxes forces nothing until two of its \
                colours are settled.",
            source: Source::Boxes("RBY Rby rBy rbY YGP Ygp yGp ygP RG rg BP Bp"),
            ..LESSON
        },
        Level {
            id: "odd-ring",
            title: "The odd ring",
            lesson: "Each pair of boxes says that two colours keep different shapes. The five \
                colours form a ring: prove that the shapes cannot alternate all the way round.",
            moral: "An odd ring cannot alternate. You saw why at once, but a solver has to try \
                both cases.",
            goal: Goal::Refute,
            source: Source::Boxes("RB rb BY by YG yg GP gp PR pr"),
            ..LESSON
        },
        Level {
            id: "pigeons",
            title: "Three pigeons, three holes",
            lesson: "Each pigeon needs a hole, and no hole takes two. In the boxes, {1} means \
                that pigeon A sits in hole 1.",
            moral: "A box of squares for each pigeon, and “not both” for each hole. Turning a \
                problem into boxes is *encoding* it.",
            source: Source::Problem(|| scenes::pigeons(3, 3)),
            ..LESSON
        },
        Level {
            id: "pigeonhole",
            title: "One pigeon too many",
            lesson: "Four pigeons do not fit into three holes, but the boxes cannot see that. \
                Prove it case by case, and let forced moves help.",
            moral: "Each extra pigeon multiplies the cases. Proofs of this kind must grow \
                exponentially, however well you choose.",
            goal: Goal::Refute,
            source: Source::Problem(|| scenes::pigeons(4, 3)),
            ..LESSON
        },
    ],
};

pub(super) const DISGUISES: Chapter = Chapter {
    title: "Puzzles in disguise",
    levels: &[
        Level {
            id: "four-colours",
            title: "Three will not do",
            lesson: "Five regions lie around the middle one, which has to be red. Prove that \
                three paints are not enough.",
            moral: "With red taken, two colours had to alternate around five regions: the odd \
                ring again.",
            goal: Goal::Refute,
            source: Source::Problem(|| scenes::map(scenes::SIX_REGIONS)),
            ..LESSON
        },
        Level {
            id: "queens",
            title: "Four queens",
            lesson: "Put a queen in each row, with no two on a column or a diagonal. In the \
                boxes, {1} means a queen on a4.",
            moral: "A corner looks harmless and fails only later. Backtracking was made for \
                this.",
            source: Source::Problem(|| scenes::queens(4)),
            ..LESSON
        },
        Level {
            id: "sudoku",
            title: "Sudoku",
            lesson: "Tap the digit that a cell should take: no row, column or block may repeat \
                one. In the boxes, {1} means that cell a holds 2.",
            moral: "Every step that you know from Sudoku was a forced move. A 9×9 is the same \
                board, only larger.",
            source: Source::Problem(|| scenes::sudoku("1... ..2. .3.. ...4")),
            ..LESSON
        },
        Level {
            id: "finale",
            title: "The edge of impossible",
            lesson: "Random boxes of three are hardest at just over four a colour. This board \
                has one solution.",
            moral: "Clauses, unit propagation, backtracking and refutations: you now know how \
                a SAT solver thinks.",
            source: Source::Boxes(
                "ypo roC rpc YPO Ypo rbc byP GPC yPO Byp bGo Rbo RBC RbO gPO ryo RYp goc \
                rbC YgO rpo rYc RbP rYP ypc ygo YOC Rbc YPc RbG",
            ),
            ..LESSON
        },
    ],
};
