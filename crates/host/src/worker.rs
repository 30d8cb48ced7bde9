//! From a pairing to the record of its game.

use std::time::Duration;

use outflank_arena::{Forfeit, Player, TimeLimits, Turn};
use outflank_board::{Color, Game, Position, Square};
use outflank_fpga::openings::ForcedMoves;

use crate::HostError;
use crate::event::{Event, FORMAT};
use crate::openings::Openings;
use crate::prepared::PreparedEvent;
use crate::record::{End, ForfeitRecord, GameRecord};
use crate::referee::{PlayedGame, referee};
use crate::schedule::Pairing;

/// Plays one game at a time, and keeps each player for as long as the next game needs it.
#[derive(Default)]
pub struct Worker {
    players: Vec<(usize, Box<dyn Player + Send>)>,
}

impl Worker {
    pub fn play(
        &mut self,
        prepared: &PreparedEvent,
        mut pairing: Pairing,
    ) -> Result<GameRecord, HostError> {
        let PreparedEvent { event, seats, openings, .. } = prepared;
        let plays_only_black = pairing.players.map(|player| seats[player].0.is_hardware());
        if plays_only_black[1] {
            pairing.players.reverse();
        }
        self.players.retain(|(player, _)| pairing.players.contains(player));
        let mut fetch =
            |wanted: usize| match self.players.iter().position(|(player, _)| *player == wanted) {
                Some(place) => Ok(self.players.swap_remove(place).1),
                None => seats[wanted].0.player(&seats[wanted].1).map_err(HostError::new),
            };
        let (mut black, mut white) = (fetch(pairing.players[0])?, fetch(pairing.players[1])?);

        // Where the colours cannot be swapped, no opening is played twice.
        let (opening, forced_length) = match (plays_only_black.contains(&true), openings) {
            (false, _) => (openings.get(pairing.opening), 0),
            (true, Openings::Listed { .. }) => (openings.get(pairing.place), 0),
            (true, Openings::Generated { size, moves, .. }) => {
                (Game::new(Position::start(*size)), *moves)
            }
        };
        let games = event.rounds * event.games;
        let mut forced = Forced {
            player: white.as_mut(),
            moves: ForcedMoves::new(event.seed, pairing.place, games, forced_length),
            opening: length(&opening),
        };
        // From the game's number alone, so that shards and resumed runs play the same games.
        let seeds = [0, 1].map(|side| {
            (event.seed ^ (2 * pairing.game + side).rotate_left(32))
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .rotate_left(32)
        });
        let margin = Duration::from_secs_f64(event.margin);
        let played =
            referee(opening, [black.as_mut(), &mut forced], event.time_limits(), margin, seeds);
        let mut record = record(event, pairing, forced.opening, played);
        record.cycles = black.cycles().to_vec();
        self.players = pairing.players.into_iter().zip([black, white]).collect();
        Ok(record)
    }
}

/// Without passes.
fn length(game: &Game) -> usize {
    game.moves().iter().filter_map(|played| played.square()).count()
}

/// A player whose first moves may be made for it.
struct Forced<'a> {
    player: &'a mut dyn Player,
    moves: ForcedMoves,
    /// The length of the game after the last move that was given.
    opening: usize,
}

impl Player for Forced<'_> {
    fn new_game(&mut self, game: &Game, limits: TimeLimits, seed: u64) -> Result<(), Forfeit> {
        self.player.new_game(game, limits, seed)
    }

    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        let Some(square) = self.moves.next(turn.game) else { return self.player.choose(turn) };
        self.opening = length(turn.game) + 1;
        Ok(square)
    }

    fn end_game(&mut self) -> Result<Duration, Forfeit> {
        self.player.end_game()
    }
}

fn record(event: &Event, pairing: Pairing, opening: usize, played: PlayedGame) -> GameRecord {
    let (position, names) =
        (played.game.position(), pairing.players.map(|at| event.players[at].name.clone()));
    let area = position.size().area() as i32;
    let (score, end) = match &played.forfeit {
        None => (position.margin(Color::Black), End::Finished),
        Some((side, forfeit)) => {
            (if *side == Color::Black { -area } else { area }, forfeit.offence.into())
        }
    };
    let forfeit = played.forfeit.map(|(side, forfeit)| ForfeitRecord {
        side: side.to_string().to_lowercase(),
        player: names[side as usize].clone(),
        reason: forfeit.reason,
        reply: forfeit.reply,
        position: position.to_string(),
        legal: position.legal_moves().map(|square| square.to_string()).collect(),
    });
    let [black, white] = names;
    GameRecord {
        format: FORMAT,
        game: pairing.game,
        black,
        white,
        size: event.size,
        moves: played.game.transcript(),
        score,
        end,
        forfeit,
        players: pairing.players,
        opening,
        cpu: played.processor_time.map(|time| time.as_micros() as f64 / 1e6),
        cycles: Vec::new(),
    }
}
