//! Replays a game through the rules, and says what each move shows about the player.

use rustc_hash::FxHashSet;

use super::NamedRule;
use super::options::{BoxOptions, ClassicOptions, Options};
use crate::sat::{Budget, Lit};
use crate::search::branching::Feature;
use crate::tokens::log::{Action, Aid, Event, GameRecord, Outcome, ReplayError};
use crate::tokens::{BoxState, Game, Move, Place, Rules, Status};

/// The features of a move, which are whole numbers.
pub(crate) type Counts = [i32; Feature::COUNT];

/// What a move was. The first that applies, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TurnKind {
    /// The game made it for the player.
    Aided,
    /// The first move after a hint.
    Hinted,
    /// Any move once the game is stuck or safe, or the rest of a choice that takes several moves.
    Routine,
    /// The player has moved from this position before, and knows how that went.
    Repeated,
    Forced,
    /// Some move was forced, and the player made another. For one-token play, see `beside_doomed`.
    Overlooked,
    /// It makes no box safe or, under the one-token rules, thins a box that offers no choice.
    Idle,
    Free,
}

impl TurnKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Aided => "aided",
            Self::Hinted => "hinted",
            Self::Routine => "routine",
            Self::Repeated => "repeated",
            Self::Forced => "forced",
            Self::Overlooked => "overlooked",
            Self::Idle => "idle",
            Self::Free => "free",
        }
    }
}

/// One move of a game.
#[derive(Clone, Debug)]
pub(crate) struct Turn {
    /// Its number among the game's events, from 1.
    pub(crate) event: usize,
    pub(crate) ms: u64,
    /// The time since the event before.
    pub(crate) think_ms: u64,
    pub(crate) play: Move,
    pub(crate) kind: TurnKind,
    /// Exactly for [`TurnKind::Free`].
    pub(crate) choice: Option<Box<Choice>>,
}

/// A free choice.
#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub(crate) options: usize,
    /// The token that the player kept, unless the choice `removes` it from a box that keeps others.
    pub(crate) token: Lit,
    pub(crate) removes: bool,
    pub(crate) chosen: Counts,
    /// One for each of the observer's rules for this game.
    pub(crate) matches: Vec<RuleMatch>,
    /// Every option, the chosen one included, if the observer keeps them.
    pub(crate) all: Vec<Counts>,
}

/// How a choice compares with a rule's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RuleMatch {
    /// How many options share the rule's highest score.
    pub(crate) best: usize,
    /// Whether the player took one of those.
    pub(crate) agreed: bool,
}

/// A game that has passed the rules.
#[derive(Clone, Debug)]
pub(crate) struct Observed {
    pub(crate) id: String,
    pub(crate) player: String,
    pub(crate) simulated: bool,
    pub(crate) study: Option<String>,
    /// A checksum of the boxes: the same for all who play one board.
    pub(crate) board: u32,
    pub(crate) rules: Rules,
    pub(crate) aids: Vec<Aid>,
    pub(crate) outcome: Outcome,
    pub(crate) events: usize,
    pub(crate) ms: u64,
    /// Each `back`, each restart, and each run of undos.
    pub(crate) backtracks: usize,
    /// The stages of one hint count once.
    pub(crate) hints: usize,
    pub(crate) turns: Vec<Turn>,
    /// Only if the reader of its log was asked to keep it.
    pub(crate) record: Option<Box<GameRecord>>,
}

impl Observed {
    pub(crate) fn choices(&self) -> impl Iterator<Item = &Choice> {
        self.turns.iter().filter_map(|turn| turn.choice.as_deref())
    }

    pub(crate) fn count(&self, kind: TurnKind) -> usize {
        self.turns.iter().filter(|turn| turn.kind == kind).count()
    }
}

/// What to note about each free choice.
#[derive(Clone, Copy)]
pub(crate) struct Observer<'a> {
    pub(crate) rules: &'a [NamedRule],
    /// A fit needs the features of every option, and an analysis does not.
    pub(crate) keeps_options: bool,
}

impl Observer<'_> {
    /// A step of the budget is one option of a free choice.
    pub(crate) fn observe(
        self,
        record: &GameRecord,
        budget: &Budget,
    ) -> Result<Observed, ReplayError> {
        let mut checksum = crc32fast::Hasher::new();
        for tokens in &record.board.boxes {
            for token in tokens.iter().chain(&[0]) {
                checksum.update(&token.to_le_bytes());
            }
        }
        let mut replay = Replay {
            observer: self,
            events: &record.events,
            options: None,
            pending: 0,
            visited: FxHashSet::default(),
            hinted: false,
            undoing: false,
            found: Observed {
                id: record.id.clone(),
                player: record.player.clone(),
                simulated: record.simulated,
                study: record.study.clone(),
                board: checksum.finalize(),
                rules: record.rules,
                aids: record.aids.clone(),
                outcome: record.outcome,
                events: 0,
                ms: 0,
                backtracks: 0,
                hints: 0,
                turns: Vec::new(),
                record: None,
            },
        };
        record.replay(budget, |game, event| replay.note(game, event, budget))?;
        replay.found.turns.shrink_to_fit();
        Ok(replay.found)
    }
}

struct Replay<'a> {
    observer: Observer<'a>,
    events: &'a [Event],
    /// Made at the first classic choice.
    options: Option<ClassicOptions>,
    /// How many of the next moves belong to the last choice.
    pending: usize,
    /// The fingerprints of the positions that a move has been made from.
    visited: FxHashSet<u64>,
    hinted: bool,
    undoing: bool,
    found: Observed,
}

impl Replay<'_> {
    fn note(&mut self, game: &Game, event: &Event, budget: &Budget) {
        self.found.events += 1;
        match event.action {
            Action::Move { play } => {
                let mut kind = self.kind_of(game, play, event.aid);
                let mut choice = None;
                if kind == TurnKind::Free {
                    choice = self.choice(&game.without_doomed(), play).map(Box::new);
                    match &choice {
                        Some(choice) => budget.charge(choice.options as u64),
                        None => kind = TurnKind::Idle,
                    }
                } else if let (
                    TurnKind::Hinted | TurnKind::Repeated | TurnKind::Overlooked,
                    Move::Take(place),
                ) = (kind, play)
                {
                    // The rest of a choice that does not count must not count either.
                    self.thinning(&game.without_doomed(), place);
                }
                self.found.turns.push(Turn {
                    event: self.found.events,
                    ms: event.ms,
                    think_ms: event.ms - self.found.ms,
                    play,
                    kind,
                    choice,
                });
                self.found.backtracks += usize::from(play == Move::Backtrack);
                self.hinted = false;
            }
            Action::Undo => self.found.backtracks += usize::from(!self.undoing),
            Action::Restart => self.found.backtracks += usize::from(!game.moves().is_empty()),
            Action::Redo => {}
            Action::Hint { .. } => {
                self.found.hints += usize::from(!self.hinted);
                self.hinted = true;
            }
        }
        self.undoing = event.action == Action::Undo;
        self.found.ms = event.ms;
    }

    /// An idle move still passes for free here.
    fn kind_of(&mut self, game: &Game, play: Move, aided: bool) -> TurnKind {
        let repeated = !self.visited.insert(fingerprint(game));
        if self.pending > 0 {
            self.pending -= 1;
            return TurnKind::Routine;
        } else if aided {
            return TurnKind::Aided;
        } else if self.hinted {
            return TurnKind::Hinted;
        } else if game.status() != Status::Playing {
            return TurnKind::Routine;
        } else if repeated {
            return TurnKind::Repeated;
        }
        let forced = game.forced_moves();
        match play {
            _ if forced.is_empty() => TurnKind::Free,
            _ if forced.contains(&play) => TurnKind::Forced,
            Move::Take(place) | Move::KeepOnly(place) => beside_doomed(game, play, place, &forced),
            _ => TurnKind::Overlooked,
        }
    }

    /// The token that an open box is left with by the moves that begin with this removal, if they
    /// leave it one. The later ones are then pending.
    fn thinning(&mut self, game: &Game, place: Place) -> Option<Lit> {
        if !game.holds(place) || game.box_state(place.box_index()) != BoxState::Open {
            return None;
        }
        let events = &self.events[self.found.events - 1..];
        let (kept, moves) = thinned_to(game, place.box_index(), events)?;
        self.pending = moves - 1;
        Some(kept)
    }

    fn choice(&mut self, game: &Game, play: Move) -> Option<Choice> {
        let is_open = |place: Place| game.box_state(place.box_index()) == BoxState::Open;
        let (place, token, removes) = match (game.rules(), play) {
            (Rules::Classic, Move::Set(kept)) => {
                let new = || ClassicOptions::new(game.board());
                let options = self.options.get_or_insert_with(new).follow(game);
                return self.observer.choice(game, options, kept, false);
            }
            (Rules::OneToken, Move::KeepOnly(place)) if is_open(place) => {
                (place, game.board().token(place)?, false)
            }
            (Rules::OneToken, Move::Take(place)) if is_open(place) => {
                match self.thinning(game, place) {
                    Some(kept) => (place, kept, false),
                    None => {
                        let token = game.board().token(place)?;
                        let copies = game
                            .tokens_left(place.box_index())
                            .filter(|it| it.1 == token);
                        (copies.count() == 1).then_some((place, token, true))?
                    }
                }
            }
            _ => return None,
        };
        let options = BoxOptions::new(game, place.box_index(), removes);
        self.observer.choice(game, &options, token, removes)
    }
}

impl Observer<'_> {
    /// `None` if the token is no option.
    fn choice(
        self,
        game: &Game,
        options: &dyn Options,
        token: Lit,
        removes: bool,
    ) -> Option<Choice> {
        let features = options.features();
        let counts = |(_, values): &(Lit, [f64; Feature::COUNT])| values.map(|value| value as i32);
        let chosen = counts(features.iter().find(|(lit, _)| *lit == token)?);
        let matched = |named: &NamedRule| {
            let best = options.best(&named.rule);
            RuleMatch {
                best: best.len(),
                agreed: best.contains(&token),
            }
        };
        Some(Choice {
            options: features.len(),
            token,
            removes,
            chosen,
            matches: NamedRule::of_game(self.rules, game.rules())
                .map(matched)
                .collect(),
            all: match self.keeps_options {
                true => features.iter().map(counts).collect(),
                false => Vec::new(),
            },
        })
    }
}

/// The token that a box is left with by the player's own moves at the start of `events`, and how many
/// moves that takes. Whoever removes the others one by one has chosen that token, and the order says
/// nothing. The moves are not yet checked.
fn thinned_to(game: &Game, index: usize, events: &[Event]) -> Option<(Lit, usize)> {
    let mut left: Vec<_> = game.tokens_left(index).collect();
    for (event, moves) in events.iter().take_while(|event| !event.aid).zip(1..) {
        let Action::Move { play } = event.action else {
            break;
        };
        match play {
            Move::Take(place) if place.box_index() == index => left.retain(|it| it.0 != place),
            Move::KeepOnly(place) if place.box_index() == index => left.retain(|it| it.0 == place),
            _ => break,
        }
        let &(_, first) = left.first()?;
        if left.iter().all(|it| it.1 == first) {
            return Some((first, moves));
        }
    }
    None
}

/// FNV-1a, over the values of the colours or over the places that hold a token.
fn fingerprint(game: &Game) -> u64 {
    let mix = |hash: u64, part: u64| (hash ^ part).wrapping_mul(0x0100_0000_01b3);
    let (board, basis) = (game.board(), 0xcbf2_9ce4_8422_2325);
    if game.rules() == Rules::Classic {
        let values = board.formula().vars().map(|color| game.value(color));
        return values.map(|it| it.map_or(2, u64::from)).fold(basis, mix);
    }
    let places = |at| (0..board.tokens(at).len()).map(move |slot| Place::from_indices(at, slot));
    let all = (0..board.num_boxes()).flat_map(places);
    all.map(|place| u64::from(game.holds(place)))
        .fold(basis, mix)
}

/// A one-token move other than one of the `forced` removals. Whoever goes from box to box leaves
/// those for later and has missed nothing, unless they would force more.
fn beside_doomed(game: &Game, play: Move, place: Place, forced: &[Move]) -> TurnKind {
    let (seen, index) = (game.without_doomed(), place.box_index());
    let has_doomed = game.tokens_left(index).count() > seen.tokens_left(index).count();
    let (keeps, leaves_only_doomed) = match play {
        Move::KeepOnly(_) => (true, forced.contains(&Move::Take(place))),
        _ => (false, has_doomed && seen.tokens_left(index).count() == 1),
    };
    if leaves_only_doomed {
        TurnKind::Overlooked
    } else if keeps && has_doomed && seen.box_state(index) != BoxState::Open {
        TurnKind::Forced
    } else if seen.status() == Status::Stuck || !seen.forced_moves().is_empty() {
        TurnKind::Overlooked
    } else {
        TurnKind::Free
    }
}
