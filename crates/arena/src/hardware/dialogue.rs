//! A game as hardware hears it: strictly alternate turns from reset, with every pass spoken.

use std::fmt;

use outflank_board::{Color, Game, Move, Square};
use outflank_fpga::PASS;

use super::{ONLY_BLACK, check_start};
use crate::{Forfeit, Offence};

pub const NEW_GAME: u8 = 0x80;

/// The way to a design's pins.
pub trait Link {
    fn reset(&mut self) -> Result<(), Forfeit>;

    /// Presents White's move, and returns Black's.
    fn exchange(&mut self, white: u8) -> Result<u8, Forfeit>;
}

pub fn byte_of(played: Move) -> u8 {
    played.square().map_or(PASS, |at| (at.row() * 8 + at.column()) as u8)
}

/// None if the bit for a pass is set.
pub fn square_of(byte: u8) -> Option<Square> {
    Square::new((byte / 8).into(), (byte % 8).into()).filter(|_| byte < PASS)
}

/// The forfeit of a player that was given a game that it cannot play.
pub fn cannot(reason: impl fmt::Display) -> Forfeit {
    Forfeit::new(Offence::Resign, reason)
}

/// The moves that the design has made and heard since its reset.
#[derive(Default)]
pub struct Dialogue(Vec<Move>);

impl Dialogue {
    pub fn new_game(&mut self, link: &mut impl Link, game: &Game) -> Result<(), Forfeit> {
        check_start(game.start()).map_err(cannot)?;
        self.0.clear();
        link.reset()?;
        self.catch_up(link, game)
    }

    pub fn choose(&mut self, link: &mut impl Link, game: &Game) -> Result<Square, Forfeit> {
        if game.position().turn() == Color::White {
            return Err(cannot(ONLY_BLACK));
        }
        // There is no way to take a move back, but to play the game again.
        if game.moves().starts_with(&self.0) {
            self.catch_up(link, game)?;
        } else {
            self.new_game(link, game)?;
        }
        let passed = Forfeit::new(Offence::Illegal, "it passed, but has a move");
        self.ask(link, game)?.square().ok_or(passed.with_reply(Move::Pass))
    }

    /// Has the design make each of Black's moves that it has not made yet.
    fn catch_up(&mut self, link: &mut impl Link, game: &Game) -> Result<(), Forfeit> {
        for &played in game.moves().iter().skip(self.0.len().next_multiple_of(2)).step_by(2) {
            let answer = self.ask(link, game)?;
            let forfeit = match played {
                _ if answer == played => continue,
                Move::Pass => Forfeit::new(Offence::Illegal, "it moved when it had to pass"),
                _ => cannot(format!(
                    "hardware cannot be given its own moves, and it plays {answer} where this \
                     game has {played}"
                )),
            };
            return Err(forfeit.with_reply(answer));
        }
        Ok(())
    }

    fn ask(&mut self, link: &mut impl Link, game: &Game) -> Result<Move, Forfeit> {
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
        fn reset(&mut self) -> Result<(), Forfeit> {
            self.0.push(NEW_GAME);
            Ok(())
        }

        fn exchange(&mut self, white: u8) -> Result<u8, Forfeit> {
            self.0.push(white);
            Ok(if white == PASS { 19 } else { 26 })
        }
    }

    fn game(transcript: &str) -> Game {
        Game::from_transcript(Position::start(Size::STANDARD), transcript).unwrap()
    }

    #[test]
    fn a_move_is_taken_back_by_playing_the_game_again() {
        let (mut dialogue, mut link) = (Dialogue::default(), Parrot::default());
        dialogue.new_game(&mut link, &game("")).unwrap();
        for (transcript, answer) in [("", "d3"), ("d3c3", "c4"), ("d3e3", "c4"), ("", "d3")] {
            assert_eq!(dialogue.choose(&mut link, &game(transcript)).unwrap().to_string(), answer);
        }
        assert_eq!(link.0, [NEW_GAME, PASS, 18, NEW_GAME, PASS, 20, NEW_GAME, PASS]);
    }

    #[test]
    fn a_game_that_it_would_not_have_played_is_refused() {
        let refusal = Dialogue::default().new_game(&mut Parrot::default(), &game("f5d6"));
        assert!(refusal.unwrap_err().reason.contains("it plays d3 where this game has f5"));
    }
}
