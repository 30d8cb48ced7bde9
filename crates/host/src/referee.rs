//! One game, under the rules and the clock.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use outflank_arena::{Forfeit, Offence, Player, ProtocolLog, SearchInfo, TimeLimits, take_turn};
use outflank_board::{Color, Game, Move, Square};
use outflank_records::Clock;

const SIDES: [Color; 2] = [Color::Black, Color::White];

/// The terms of one game. Pairs are Black's, then White's.
#[derive(Default)]
pub struct Referee<'a> {
    pub limits: [TimeLimits; 2],
    /// How late a move may come.
    pub margin: Duration,
    pub seeds: [u64; 2],
    /// Play stops with this many empty squares, for the caller to adjudicate.
    pub stop_at_empties: usize,
    pub log: Option<&'a ProtocolLog>,
}

/// A move that a player chose.
pub struct Chosen {
    pub side: Color,
    pub square: Square,
    pub time: Duration,
    pub info: SearchInfo,
}

/// How a game went.
pub struct PlayedGame {
    /// Up to the last legal move.
    pub game: Game,
    pub chosen: Vec<Chosen>,
    pub forfeit: Option<(Color, Forfeit)>,
    /// Black's and White's.
    pub processor_time: [Duration; 2],
}

fn thread_time() -> Duration {
    ThreadTime::now().as_duration()
}

impl Referee<'_> {
    /// Plays on from `opening`.
    pub fn play(&self, opening: Game, mut players: [&mut dyn Player; 2]) -> PlayedGame {
        let (chosen, forfeit, processor_time) = Default::default();
        let mut played = PlayedGame { game: opening, chosen, forfeit, processor_time };
        played.forfeit = self.play_moves(&mut played, &mut players).err();
        for side in SIDES {
            match players[side as usize].end_game() {
                Ok(time) => played.processor_time[side as usize] += time,
                Err(forfeit) => drop(played.forfeit.get_or_insert((side, forfeit))),
            }
        }
        played
    }

    /// Whether `player`, who has won by forfeit without moving, could have made one move as `side`.
    pub fn try_one_move(
        &self,
        game: &Game,
        side: Color,
        player: &mut dyn Player,
    ) -> Result<(), Forfeit> {
        let (mut game, limits) = (game.clone(), self.limits[side as usize]);
        player.new_game(&game, limits, self.seeds[side as usize])?;
        let mut moved = Ok(());
        while !game.position().is_over() {
            let first = game.position().legal_moves().next();
            if game.position().turn() == side && first.is_some() {
                moved = take_turn(&mut game, player, limits).map(drop);
                break;
            }
            game.play(first.map_or(Move::Pass, Move::Place)).expect("it is a legal move");
        }
        moved.and(player.end_game().map(drop))
    }

    fn play_moves(
        &self,
        played: &mut PlayedGame,
        players: &mut [&mut dyn Player; 2],
    ) -> Result<(), (Color, Forfeit)> {
        for (at, side) in SIDES.into_iter().enumerate() {
            let ready = players[at].new_game(&played.game, self.limits[at], self.seeds[at]);
            ready.map_err(|forfeit| (side, forfeit))?;
        }
        let mut accounts = self.limits.map(|limits| (limits, self.margin));
        let mut time_before = thread_time();
        while !played.game.position().is_over()
            && played.game.position().empties().len() > self.stop_at_empties
        {
            let side = played.game.position().turn();
            let ((limits, margin), started) = (&mut accounts[side as usize], Instant::now());
            let turn = take_turn(&mut played.game, players[side as usize], *limits);
            let (used, time_after) = (started.elapsed(), thread_time());
            played.processor_time[side as usize] +=
                time_after - std::mem::replace(&mut time_before, time_after);
            let Move::Place(square) = turn.map_err(|forfeit| (side, forfeit))? else { continue };
            // A built-in player cannot be cut short, only found late.
            if let Some(allowed) = limits.longest().filter(|&allowed| used > allowed + *margin) {
                played.game.undo();
                let (used, allowed) = (used.as_secs_f64(), allowed.as_secs_f64());
                let reason =
                    format!("it took {used:.3} s of the {allowed:.3} s allowed for this move");
                return Err((side, Forfeit::new(Offence::Timeout, reason).with_reply(square)));
            }
            let mut clock = Clock::new(limits.clock, limits.increment);
            // A clock's margin is for the whole game: else a flat clock would still buy it for
            // every move.
            *margin = margin.saturating_sub(clock.finish_move(used));
            limits.clock = clock.left;
            let info = players[side as usize].search_info();
            played.chosen.push(Chosen { side, square, time: used, info });
            if let Some(log) = self.log {
                let left =
                    limits.clock.map(|clock| format!(", with {:.3} s left", clock.as_secs_f64()));
                let (used, left) = (used.as_secs_f64(), left.unwrap_or_default());
                log.write('#', format_args!("{side} plays {square} in {used:.6} s{left}"));
            }
        }
        Ok(())
    }
}
