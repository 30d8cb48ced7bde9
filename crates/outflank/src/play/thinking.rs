//! Whatever takes time does so on a thread of its own, so that the screen never waits for it.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, OnceLock, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use outflank_arena::{Forfeit, Offence, Seat, SeatError, Setup, TimeLimits, take_turn_until};
use outflank_board::{Game, Move, Position};
use outflank_engine::{Analysis, Candidates, Engine, EngineError, Limits, Monitor, Settings};

const HINT_TIME: Duration = Duration::from_secs(10);
/// How long a player has to shut down, when it is not in the middle of a move.
const SHUTDOWN_TIME: Duration = Duration::from_secs(1);

/// A move that has been asked for. Dropping it withdraws the request.
pub struct Pending {
    answers: Receiver<Result<Move, Forfeit>>,
    /// The player's thread sees whether this is still held, and whether it has begun on it.
    begun: Arc<OnceLock<()>>,
    monitor: Arc<Monitor>,
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.monitor.stop();
    }
}

impl Pending {
    /// False while the player is starting up, which is off the clock.
    pub fn has_begun(&self) -> bool {
        self.begun.get().is_some()
    }

    pub fn answer(&self) -> Option<Result<Move, Forfeit>> {
        match self.answers.try_recv() {
            Ok(answer) => Some(answer),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(Forfeit::new(Offence::Crash, "it failed"))),
        }
    }
}

struct MoveRequest {
    game: Game,
    limits: TimeLimits,
    answers: Sender<Result<Move, Forfeit>>,
    begun: Weak<OnceLock<()>>,
    monitor: Arc<Monitor>,
}

/// A seat's player, for one game.
pub struct Computer {
    seat: Seat,
    setup: Setup,
    seed: u64,
    requests: Sender<MoveRequest>,
    is_choosing: Arc<AtomicBool>,
    thread: JoinHandle<()>,
}

impl Computer {
    pub fn seat(seat: &Seat, setup: &Setup, seed: u64) -> Result<Self, SeatError> {
        let mut player = seat.player(setup)?;
        let ((requests, asked), is_choosing) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let sign = Arc::clone(&is_choosing);
        let thread = thread::spawn(move || {
            let mut is_ready = false;
            for MoveRequest { mut game, limits, answers, begun, monitor } in asked {
                // After a failure to start, each request tries again.
                let started = if is_ready { Ok(()) } else { player.new_game(&game, limits, seed) };
                is_ready = started.is_ok();
                if begun.upgrade().is_some_and(|begun| begun.set(()).is_ok()) {
                    sign.store(true, SeqCst);
                    let answer = started.and_then(|()| {
                        take_turn_until(&mut game, player.as_mut(), limits, &monitor)
                    });
                    sign.store(false, SeqCst);
                    // Nobody is waiting if the move has been taken back meanwhile.
                    let _ = answers.send(answer);
                }
            }
        });
        Ok(Self { seat: seat.clone(), setup: setup.clone(), seed, requests, is_choosing, thread })
    }

    /// Only our own engine can be interrupted. So a player that is still choosing a move for a position that
    /// was taken back is left to finish alone, and a new one takes its seat. Hardware is waited
    /// for: there may be only one of it.
    pub fn ask(&mut self, game: Game, limits: TimeLimits) -> Result<Pending, SeatError> {
        if self.is_choosing.load(SeqCst) && !self.seat.is_hardware() {
            *self = Self::seat(&self.seat, &self.setup, self.seed)?;
        }
        let ((answers, answered), begun) = (mpsc::channel(), Arc::default());
        let monitor = Arc::new(Monitor::new());
        // If the thread has died, the closed channel tells the asker.
        let _ = self.requests.send(MoveRequest {
            game,
            limits,
            answers,
            begun: Arc::downgrade(&begun),
            monitor: Arc::clone(&monitor),
        });
        Ok(Pending { answers: answered, begun, monitor })
    }

    /// Gives the player a moment to end its program or close its device.
    pub fn shut_down(self) {
        drop(self.requests);
        let started = Instant::now();
        while !self.thread.is_finished() && started.elapsed() < SHUTDOWN_TIME {
            thread::sleep(Duration::from_millis(5));
        }
    }
}

/// The values of one position's moves, which improve until this is dropped.
pub struct Hints {
    monitor: Arc<Monitor>,
    iterations: Receiver<Analysis>,
    pub latest: Analysis,
}

impl Hints {
    pub fn search(position: Position, settings: Settings) -> Result<Self, EngineError> {
        let (mut engine, mut limits) = (Engine::new(settings)?, Limits::default());
        limits.time = Some(HINT_TIME);
        let (monitor, (sender, iterations)) = (Arc::new(Monitor::new()), mpsc::channel());
        let watched = Arc::clone(&monitor);
        thread::spawn(move || {
            let report = |iteration: &Analysis| drop(sender.send(iteration.clone()));
            report(&engine.analyze(&position, Candidates::All, limits, &watched, report));
        });
        Ok(Self { monitor, iterations, latest: Analysis::default() })
    }

    pub fn refresh(&mut self) {
        if let Some(latest) = self.iterations.try_iter().last() {
            self.latest = latest;
        }
    }
}

impl Drop for Hints {
    fn drop(&mut self) {
        self.monitor.stop();
    }
}
