//! What it takes to play, and one turn under the rules.

use outflank_board::{Game, IllegalMove, Move, Square};

/// Anything that can pick a move: a built-in strategy, a person, a program, a chip.
///
/// ```
/// use outflank_arena::{Forfeit, Player, Turn};
/// use outflank_board::Square;
///
/// struct FirstMove;
///
/// impl Player for FirstMove {
///     fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
///         turn.game.position().legal_moves().next().ok_or(Forfeit::Resigned)
///     }
/// }
/// ```
pub trait Player {
    /// The square to play. It is asked only when the side to move has one.
    ///
    /// The game need not continue the one of the last call. A player with a board of its own
    /// catches up from the moves, which include every pass.
    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit>;
}

/// What a player is told when it is to move.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Turn<'a> {
    /// The game so far.
    pub game: &'a Game,
}

impl<'a> Turn<'a> {
    /// The turn of the side to move in `game`.
    pub const fn new(game: &'a Game) -> Self {
        Self { game }
    }
}

/// Why a player made no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Forfeit {
    /// It gave up.
    #[error("resigned")]
    Resigned,
    /// Its move was against the rules.
    #[error("illegal move: {0}")]
    Illegal(#[from] IllegalMove),
}

/// Plays the next move of `game`: a forced pass, or else what `player` chooses.
///
/// A forfeit leaves the game as it was. A finished game has no next move, which is reported as
/// an illegal one.
pub fn take_turn(game: &mut Game, player: &mut dyn Player) -> Result<Move, Forfeit> {
    let stuck = game.position().legal_moves().is_empty();
    let played = if stuck { Move::Pass } else { player.choose(&Turn::new(game))?.into() };
    game.play(played)?;
    Ok(played)
}
