//! A game as hardware hears it: strictly alternate turns from reset, with every pass spoken.

use outflank_board::{Game, Move, Square};

use crate::rules::{check_side, check_start};
use crate::{Fault, FaultKind};

/// A pass, on the pins and on the serial line. A move is row * 8 + column.
pub const PASS: u8 = 0x40;
pub(crate) const NEW_GAME: u8 = 0x80;

/// The way to a design's pins: a simulator or a serial line.
pub trait Link {
    /// A fault of the design, or of whatever carries the link.
    type Error: From<Fault>;

    /// Starts a new game.
    fn reset(&mut self) -> Result<(), Self::Error>;

    /// Presents White's move, and returns Black's.
    fn exchange(&mut self, white: u8) -> Result<u8, Self::Error>;
}

pub(crate) fn byte_of(played: Move) -> u8 {
    played.square().map_or(PASS, |at| (at.row() * 8 + at.column()) as u8)
}

/// None if the bit for a pass is set.
pub fn square_of(byte: u8) -> Option<Square> {
    Square::new((byte / 8).into(), (byte % 8).into()).filter(|_| byte < PASS)
}

/// The moves that the design has made and heard since its reset.
#[derive(Default)]
pub struct Session(Vec<Move>);

impl Session {
    /// Resets the design, and has it play through `game`.
    pub fn new_game<L: Link>(&mut self, link: &mut L, game: &Game) -> Result<(), L::Error> {
        check_start(game.start())?;
        self.0.clear();
        link.reset()?;
        self.catch_up(link, game)
    }

    /// The design's move at the end of `game`.
    pub fn choose<L: Link>(&mut self, link: &mut L, game: &Game) -> Result<Square, L::Error> {
        check_side(game.position().turn(), game.position().size())?;
        // There is no way to take a move back, but to play the game again.
        if game.moves().starts_with(&self.0) {
            self.catch_up(link, game)?;
        } else {
            self.new_game(link, game)?;
        }
        let passed = Fault::new(FaultKind::Illegal, "it passed, but has a move");
        Ok(self.ask(link, game)?.square().ok_or(passed.with_reply(Move::Pass))?)
    }

    /// Has the design make each of Black's moves that it has not made yet.
    fn catch_up<L: Link>(&mut self, link: &mut L, game: &Game) -> Result<(), L::Error> {
        for &played in game.moves().iter().skip(self.0.len().next_multiple_of(2)).step_by(2) {
            let answer = self.ask(link, game)?;
            let fault = match played {
                _ if answer == played => continue,
                Move::Pass => Fault::new(FaultKind::Illegal, "it moved when it had to pass"),
                _ => Fault::unplayable(format!(
                    "hardware cannot be given its own moves, and it plays {answer} where this \
                     game has {played}"
                )),
            };
            return Err(fault.with_reply(answer).into());
        }
        Ok(())
    }

    fn ask<L: Link>(&mut self, link: &mut L, game: &Game) -> Result<Move, L::Error> {
        // Black opens, so the first request carries a pass that is no part of the game.
        let white = (!self.0.is_empty()).then(|| game.moves()[self.0.len()]);
        let answer = square_of(link.exchange(white.map_or(PASS, byte_of))?);
        let answer = answer.map_or(Move::Pass, Move::Place);
        self.0.extend(white.into_iter().chain([answer]));
        Ok(answer)
    }
}

#[cfg(test)]
mod tests {
    use outflank_board::{Position, Size};

    use super::*;

    /// Answers d3, then c4 for ever, and records what it hears.
    #[derive(Default)]
    struct Parrot(Vec<u8>);

    impl Link for Parrot {
        type Error = Fault;

        fn reset(&mut self) -> Result<(), Fault> {
            self.0.push(NEW_GAME);
            Ok(())
        }

        fn exchange(&mut self, white: u8) -> Result<u8, Fault> {
            self.0.push(white);
            Ok(if white == PASS { 19 } else { 26 })
        }
    }

    fn game(transcript: &str) -> Game {
        Game::from_transcript(Position::start(Size::STANDARD), transcript).unwrap()
    }

    #[test]
    fn a_move_is_taken_back_by_playing_the_game_again() {
        let (mut session, mut link) = (Session::default(), Parrot::default());
        session.new_game(&mut link, &game("")).unwrap();
        for (transcript, answer) in [("", "d3"), ("d3c3", "c4"), ("d3e3", "c4"), ("", "d3")] {
            assert_eq!(session.choose(&mut link, &game(transcript)).unwrap().to_string(), answer);
        }
        assert_eq!(link.0, [NEW_GAME, PASS, 18, NEW_GAME, PASS, 20, NEW_GAME, PASS]);
    }

    #[test]
    fn a_game_that_it_would_not_have_played_is_refused() {
        let refusal = Session::default().new_game(&mut Parrot::default(), &game("f5d6"));
        assert!(refusal.unwrap_err().reason.contains("it plays d3 where this game has f5"));
    }
}
