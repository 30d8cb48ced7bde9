//! One game, under the rules and the clock.

use std::time::{Duration, Instant};

use outflank_arena::{Forfeit, Offence, Player, TimeLimits, take_turn};
use outflank_board::{Color, Game, Move};
use outflank_records::Clock;
use rustix::time::{ClockId, clock_gettime};

const SIDES: [Color; 2] = [Color::Black, Color::White];

/// How a game went.
pub struct PlayedGame {
    /// Up to the last legal move.
    pub game: Game,
    pub forfeit: Option<(Color, Forfeit)>,
    /// Black's and White's.
    pub processor_time: [Duration; 2],
}

fn thread_time() -> Duration {
    Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default()
}

/// Plays on from `opening`. A move may come `margin` late; each side has its own seed.
pub fn referee(
    opening: Game,
    mut players: [&mut dyn Player; 2],
    limits: TimeLimits,
    margin: Duration,
    seeds: [u64; 2],
) -> PlayedGame {
    let mut played_game =
        PlayedGame { game: opening, forfeit: None, processor_time: [Duration::ZERO; 2] };
    played_game.forfeit = played_game.play(&mut players, limits, margin, seeds).err();
    for side in SIDES {
        match players[side as usize].end_game() {
            Ok(time) => played_game.processor_time[side as usize] += time,
            Err(forfeit) => drop(played_game.forfeit.get_or_insert((side, forfeit))),
        }
    }
    played_game
}

impl PlayedGame {
    fn play(
        &mut self,
        players: &mut [&mut dyn Player; 2],
        limits: TimeLimits,
        margin: Duration,
        seeds: [u64; 2],
    ) -> Result<(), (Color, Forfeit)> {
        for side in SIDES {
            let ready = players[side as usize].new_game(&self.game, limits, seeds[side as usize]);
            ready.map_err(|forfeit| (side, forfeit))?;
        }
        let mut accounts = [(limits, margin); 2];
        let mut time_before = thread_time();
        while !self.game.position().is_over() {
            let side = self.game.position().turn();
            let ((limits, margin), started) = (&mut accounts[side as usize], Instant::now());
            let played = take_turn(&mut self.game, players[side as usize], *limits);
            let (used, time_after) = (started.elapsed(), thread_time());
            self.processor_time[side as usize] +=
                time_after - std::mem::replace(&mut time_before, time_after);
            let played = played.map_err(|forfeit| (side, forfeit))?;
            if played == Move::Pass {
                continue;
            }
            // A built-in player cannot be cut short, only found late.
            if let Some(allowed) = limits.longest().filter(|&allowed| used > allowed + *margin) {
                self.game.undo();
                let (used, allowed) = (used.as_secs_f64(), allowed.as_secs_f64());
                let reason =
                    format!("it took {used:.3} s of the {allowed:.3} s allowed for this move");
                return Err((side, Forfeit::new(Offence::Timeout, reason).with_reply(played)));
            }
            let mut clock = Clock::new(limits.clock, limits.increment);
            // A clock's margin is for the whole game: else a flat clock would still buy it for
            // every move.
            *margin = margin.saturating_sub(clock.finish_move(used));
            limits.clock = clock.left;
        }
        Ok(())
    }
}
