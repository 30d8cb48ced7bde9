//! Playing an event's missing games, several at a time.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use outflank_arena::{Player, Seat, Setup, supervisor};
use outflank_board::{Color, Game, Position};

use crate::HostError;
use crate::event::{Event, FORMAT, System};
use crate::folder::Folder;
use crate::openings::Openings;
use crate::outcome::{End, Forfeited, Outcome};
use crate::referee::{Verdict, referee};
use crate::schedule::{self, Fixture};
use crate::tally::Tally;
use crate::variety::Dealt;

/// How often the caller is asked whether to go on, while no game ends.
const TICK: Duration = Duration::from_millis(50);

/// What every table needs to know.
pub struct Venue {
    pub event: Event,
    /// Each player's seat and surroundings.
    pub seats: Vec<(Seat, Setup)>,
    pub openings: Openings,
}

impl Venue {
    /// Refuses an event that its hardware could not play, on `jobs` tables.
    pub fn check_hardware(&self, jobs: usize) -> Result<(), HostError> {
        let is_hardware = |player: usize| self.seats[player].0.is_hardware();
        let hardware: Vec<usize> = (0..self.seats.len()).filter(|&at| is_hardware(at)).collect();
        // In a gauntlet, the others never meet.
        if let [one, other, ..] = hardware[..]
            && (self.event.system != System::Gauntlet || one == 0)
        {
            let [one, other] = [one, other].map(|player| self.seats[player].0.name());
            return Err(HostError::new(format!(
                "{one} and {other} cannot meet, as hardware plays only Black: run a gauntlet, \
                 with their opponent as its first player"
            )));
        }
        let start = match self.openings {
            Openings::Generated { size, .. } => Position::start(size),
            Openings::Listed { .. } => *self.openings.get(0).position(),
        };
        for (seat, setup) in hardware.into_iter().map(|player| &self.seats[player]) {
            seat.check_seating(Color::Black, &start, setup).map_err(HostError::new)?;
            if seat.is_device() && jobs > 1 {
                return Err(HostError::new(format!("jobs: {seat} plays one game at a time")));
            }
        }
        Ok(())
    }
}

/// Why the run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// All games are played, or the SPRT has decided.
    Complete,
    /// The caller broke off. Games in progress are dropped, to be played again on resuming.
    Interrupted,
    /// This Swiss round, from 1, has no pairing without a repeat.
    Unpairable(u64),
}

/// Plays on `jobs` tables. `watch` is called after each game and at least every 50 ms.
///
/// After a run that was cut short, this process can start no more programs.
pub fn run(
    venue: Venue,
    folder: &mut Folder,
    jobs: usize,
    mut watch: impl FnMut(&Tally) -> ControlFlow<()>,
) -> Result<Finish, HostError> {
    let venue = Arc::new(venue);
    let ((fixtures, waiting), (reporter, outcomes)) = (mpsc::channel(), mpsc::channel());
    let waiting = Arc::new(Mutex::new(waiting));
    let tables = (0..jobs).map(|_| {
        let table = Table { venue: Arc::clone(&venue), seated: Vec::new() };
        let (waiting, reporter) = (Arc::clone(&waiting), reporter.clone());
        thread::Builder::new().spawn(move || table.serve(&waiting, &reporter))
    });
    let tables = tables.collect::<Result<Vec<_>, _>>().map_err(HostError::new)?;

    let mut desk = Desk { folder, fixtures, outcomes, in_play: 0 };
    let finish = desk.play_rounds(&venue.event, jobs, &mut watch);
    let Desk { folder, fixtures, in_play, .. } = desk;
    drop(fixtures);
    if in_play == 0 {
        tables.into_iter().for_each(|table| drop(table.join()));
    } else {
        // A built-in player cannot be stopped in mid-move, so those threads are left behind.
        supervisor::end_all();
        venue.seats.iter().for_each(|(seat, _)| seat.discard_build());
    }
    folder.sync()?;
    finish
}

/// Hands out games, and is the only writer of their results.
struct Desk<'a> {
    folder: &'a mut Folder,
    fixtures: Sender<Fixture>,
    outcomes: Receiver<Result<Outcome, HostError>>,
    in_play: usize,
}

impl Desk<'_> {
    fn play_rounds(
        &mut self,
        event: &Event,
        jobs: usize,
        watch: &mut impl FnMut(&Tally) -> ControlFlow<()>,
    ) -> Result<Finish, HostError> {
        for round in 0..event.rounds {
            let meetings = match event.system {
                System::Swiss => self.folder.tally_mut().pair_round(),
                _ => Some(schedule::fixed_meetings(event)),
            };
            let Some(meetings) = meetings else { return Ok(Finish::Unpairable(round + 1)) };
            let mut fixtures = schedule::fixtures(event, round, meetings);
            loop {
                let tally = self.folder.tally();
                if tally.accepted.is_some() {
                    return Ok(Finish::Complete);
                }
                if watch(tally).is_break() {
                    return Ok(Finish::Interrupted);
                }
                let missing =
                    fixtures.by_ref().filter(|at| event.owns(at.game) && !tally.has(at.game));
                // One more than there are tables, so that none waits for this thread to wake.
                for fixture in missing.take(jobs + 1 - self.in_play) {
                    self.fixtures.send(fixture).map_err(HostError::new)?;
                    self.in_play += 1;
                }
                if self.in_play == 0 {
                    break;
                }
                if let Ok(outcome) = self.outcomes.recv_timeout(TICK) {
                    self.in_play -= 1;
                    self.folder.record(&outcome?)?;
                }
            }
        }
        Ok(Finish::Complete)
    }
}

/// One game at a time. Players stay seated for as long as the next game needs them.
struct Table {
    venue: Arc<Venue>,
    seated: Vec<(usize, Box<dyn Player + Send>)>,
}

impl Table {
    fn serve(
        mut self,
        waiting: &Mutex<Receiver<Fixture>>,
        reporter: &Sender<Result<Outcome, HostError>>,
    ) {
        while let Some(fixture) = waiting.lock().ok().and_then(|waiting| waiting.recv().ok()) {
            // Without a report, the desk would wait for ever.
            let outcome = catch_unwind(AssertUnwindSafe(|| self.play(fixture)));
            let failure =
                || Err(HostError::new(format!("game {}: the host itself failed", fixture.game)));
            if reporter.send(outcome.unwrap_or_else(|_| failure())).is_err() {
                return;
            }
        }
    }

    fn play(&mut self, mut fixture: Fixture) -> Result<Outcome, HostError> {
        let Venue { event, seats, openings } = &*self.venue;
        if seats[fixture.players[1]].0.is_hardware() {
            fixture.players.reverse();
        }
        self.seated.retain(|(player, _)| fixture.players.contains(player));
        let mut fetch =
            |wanted: usize| match self.seated.iter().position(|(player, _)| *player == wanted) {
                Some(place) => Ok(self.seated.swap_remove(place).1),
                None => seats[wanted].0.player(&seats[wanted].1).map_err(HostError::new),
            };
        let (mut black, mut white) = (fetch(fixture.players[0])?, fetch(fixture.players[1])?);

        // Hardware has Black in every game, so no opening is played twice.
        let (opening, dealt_moves) = match (seats[fixture.players[0]].0.is_hardware(), openings) {
            (false, _) => (openings.get(fixture.opening), 0),
            (true, Openings::Listed { .. }) => (openings.get(fixture.place), 0),
            (true, Openings::Generated { size, moves, .. }) => {
                (Game::new(Position::start(*size)), *moves)
            }
        };
        let number = [fixture.place, event.rounds * event.games];
        let mut dealt = Dealt::new(white.as_mut(), event.seed, number, dealt_moves);
        let opening_moves = opening.moves().iter().filter_map(|played| played.square()).count();
        // From the game's number alone, so that shards and resumed runs play the same games.
        let seeds = [0, 1].map(|side| {
            (event.seed ^ (2 * fixture.game + side).rotate_left(32))
                .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                .rotate_left(32)
        });
        let margin = Duration::from_secs_f64(event.margin);
        let verdict =
            referee(opening, [black.as_mut(), &mut dealt], event.time_limits(), margin, seeds);
        let mut outcome = outcome(event, fixture, opening_moves.max(dealt.opening), verdict);
        outcome.cycles = black.cycles().to_vec();
        self.seated = fixture.players.into_iter().zip([black, white]).collect();
        Ok(outcome)
    }
}

fn outcome(event: &Event, fixture: Fixture, opening: usize, verdict: Verdict) -> Outcome {
    let (position, names) =
        (verdict.game.position(), fixture.players.map(|at| event.players[at].name.clone()));
    let area = position.size().area() as i32;
    let (score, end) = match &verdict.forfeit {
        None => (position.margin(Color::Black), End::Finished),
        Some((side, forfeit)) => {
            (if *side == Color::Black { -area } else { area }, forfeit.offence.into())
        }
    };
    let forfeit = verdict.forfeit.map(|(side, forfeit)| Forfeited {
        side: side.to_string().to_lowercase(),
        player: names[side as usize].clone(),
        reason: forfeit.reason,
        reply: forfeit.reply,
        position: position.to_string(),
        legal: position.legal_moves().map(|square| square.to_string()).collect(),
    });
    let [black, white] = names;
    Outcome {
        format: FORMAT,
        game: fixture.game,
        black,
        white,
        size: event.size,
        moves: verdict.game.transcript(),
        score,
        end,
        forfeit,
        players: fixture.players,
        opening,
        cpu: verdict.processor_time.map(|time| time.as_micros() as f64 / 1e6),
        cycles: Vec::new(),
    }
}
