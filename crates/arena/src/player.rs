//! What it takes to play, and one turn under the rules.

use std::time::Duration;

use outflank_board::{Game, Move, Square};
use outflank_engine::Monitor;

use crate::{Forfeit, Offence, SearchInfo};

/// Anything that can pick a move: a built-in strategy, a person, a program, a chip.
///
/// ```
/// use outflank_arena::{Forfeit, Offence, Player, Turn};
/// use outflank_board::Square;
///
/// struct FirstMove;
///
/// impl Player for FirstMove {
///     fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
///         let first = turn.game.position().legal_moves().next();
///         first.ok_or_else(|| Forfeit::new(Offence::Resign, "no move"))
///     }
/// }
/// ```
pub trait Player {
    /// Gets ready, off the clock, to play on from `game`. The same `seed` should lead to the
    /// same choices.
    fn new_game(&mut self, _game: &Game, _limits: TimeLimits, _seed: u64) -> Result<(), Forfeit> {
        Ok(())
    }

    /// The square to play. It is asked only when the side to move has one.
    ///
    /// Moves may have been taken back since the last call. A player with a board of its own
    /// catches up from the game's moves, which include every pass.
    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit>;

    /// Closes a game. Returns the processor time that it took outside the calling thread, or
    /// a forfeit that has only now come to light.
    fn end_game(&mut self) -> Result<Duration, Forfeit> {
        Ok(Duration::ZERO)
    }

    /// For simulated hardware, the clock cycles that each move of this game has taken.
    fn cycles(&self) -> &[u64] {
        &[]
    }

    /// What the player has said about its last move.
    #[doc(hidden)]
    fn search_info(&self) -> SearchInfo {
        SearchInfo::default()
    }

    /// Where it cannot keep to this game's time control. Each goes on from the player's name.
    #[doc(hidden)]
    fn warnings(&self) -> &[String] {
        &[]
    }
}

/// The time that a side has. The default is no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimeLimits {
    /// The most for one move.
    pub move_time: Option<Duration>,
    /// What is left for the rest of the game.
    pub clock: Option<Duration>,
    /// What each move adds to the clock.
    pub increment: Duration,
}

impl TimeLimits {
    /// The longest that the next move may take.
    pub fn longest(&self) -> Option<Duration> {
        self.move_time.into_iter().chain(self.clock).min()
    }
}

/// What a player is told when it is to move.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Turn<'a> {
    /// The game so far.
    pub game: &'a Game,
    /// The time that the player has.
    pub limits: TimeLimits,
    /// Is stopped if the move is no longer wanted.
    pub(crate) monitor: &'a Monitor,
}

/// Plays the next move of `game`: a forced pass, or else what `player` chooses. The player is
/// told of `limits`; keeping the clock is the caller's job.
///
/// A forfeit leaves the game as it was. A finished game has no next move, which is reported as
/// an illegal one.
pub fn take_turn(
    game: &mut Game,
    player: &mut dyn Player,
    limits: TimeLimits,
) -> Result<Move, Forfeit> {
    take_turn_until(game, player, limits, &Monitor::new())
}

/// [`take_turn`], in which our own engine moves at once when `monitor` is stopped.
#[doc(hidden)]
pub fn take_turn_until(
    game: &mut Game,
    player: &mut dyn Player,
    limits: TimeLimits,
    monitor: &Monitor,
) -> Result<Move, Forfeit> {
    let stuck = game.position().legal_moves().is_empty();
    let played =
        if stuck { Move::Pass } else { player.choose(&Turn { game, limits, monitor })?.into() };
    game.play(played)
        .map_err(|illegal| Forfeit::new(Offence::Illegal, illegal).with_reply(played))?;
    Ok(played)
}
