//! Positions that are the same but for a symmetry or a forced pass.

use outflank_board::{Game, Move, Position, Square};

/// `position`, or the one after its forced pass.
pub fn after_pass(position: &Position) -> Position {
    position.play(Move::Pass).unwrap_or(*position)
}

/// It is stored, so it must stay the same in every release.
pub fn key(position: &Position) -> i64 {
    after_pass(position).canonical().key().cast_signed()
}

/// The moves of `game` that put a disc down, each after the position that it was made in.
pub fn placements(game: &Game) -> impl Iterator<Item = (&Position, Square)> {
    game.history().filter_map(|(position, played)| Some((position, played.square()?)))
}

/// Each legal move, with the next position in which somebody has a choice.
pub fn children(position: &Position) -> impl Iterator<Item = (Square, Position)> {
    let next = |square: Square| Some((square, after_pass(&position.play(square.into()).ok()?)));
    position.legal_moves().filter_map(next)
}

/// The legal moves, with those that mirror each other in one group. In a group the rightmost comes
/// first, which from the standard start is f5, as in the literature.
pub fn distinct_moves(position: &Position) -> Vec<Vec<(Square, Position)>> {
    let mut all: Vec<_> = children(position).collect();
    all.sort_by_cached_key(|(square, next)| (key(next), std::cmp::Reverse(square.column())));
    all.chunk_by(|one, other| key(&one.1) == key(&other.1)).map(<[_]>::to_vec).collect()
}

#[cfg(test)]
mod tests {
    use outflank_board::Size;

    use super::*;

    #[test]
    fn keys_are_those_that_stored_libraries_hold() {
        let after = |size, moves| {
            let start = Position::start(Size::new(size).unwrap());
            key(Game::from_transcript(start, moves).unwrap().position())
        };
        assert_eq!(
            [after(8, "f5d6c3"), after(10, "g6")],
            [-6419058212814342979, 3657859632086595374]
        );
    }
}
