//! Sharing the positions of games among the cores.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use outflank_engine::{Engine, EngineError, Monitor, Settings};
use outflank_records::Record;

use crate::review::questions;
use crate::search::{Answer, Question};
use crate::{Options, Review};

/// The same for any number of threads, since a search's estimates may depend on it.
const HASH_MEGABYTES: usize = 64;
/// How soon a stop is noticed.
const POLL: Duration = Duration::from_millis(20);

/// Reviews games. It owns hash tables, so keep one and reuse it.
///
/// Each position is searched by one thread, to a fixed depth and from an empty table. So a game
/// gets the same values on every run, on any number of cores and among any other games.
#[derive(Debug)]
pub struct Reviewer {
    options: Options,
    engines: Vec<Engine>,
}

/// A game's place in the input, and a question's place in the game.
type Place = (usize, usize);

/// A game that waits for answers.
struct Pending {
    record: Record,
    answers: Vec<Option<Answer>>,
}

/// Ends the workers when it is dropped, on whatever path.
struct Shift<'a> {
    questions: Sender<(Place, Question)>,
    monitors: &'a [Monitor],
}

impl Drop for Shift<'_> {
    fn drop(&mut self) {
        self.monitors.iter().for_each(Monitor::stop);
    }
}

impl Reviewer {
    /// Reserves a hash table for each thread.
    pub fn new(options: Options) -> Result<Self, EngineError> {
        let mut settings = Settings::default();
        (settings.hash_megabytes, settings.kernels) = (HASH_MEGABYTES, options.kernels);
        let engines =
            (0..options.threads.clamp(1, Settings::MAX_THREADS)).map(|_| Engine::new(settings));
        Ok(Self { options, engines: engines.collect::<Result<_, _>>()? })
    }

    /// Reviews one game, or gives None if `monitor` is stopped first. `progress` is told how many
    /// moves are done, and how many there are.
    pub fn review(
        &mut self,
        record: &Record,
        monitor: &Monitor,
        mut progress: impl FnMut(usize, usize),
    ) -> Option<Review> {
        let all = record.game.moves().iter().filter_map(|played| played.square()).count();
        let mut only = None;
        let keep = |review| {
            only = Some(review);
            Ok::<_, Infallible>(())
        };
        let Ok(()) = self.review_all([record.clone()], monitor, |done| progress(done, all), keep);
        only
    }

    /// Reviews games as they come, and hands them to `reviewed` in their order, until that fails or
    /// `monitor` is stopped. `progress` is told how many moves are done, over all the games.
    pub fn review_all<E>(
        &mut self,
        records: impl IntoIterator<Item = Record>,
        monitor: &Monitor,
        mut progress: impl FnMut(usize),
        mut reviewed: impl FnMut(Review) -> Result<(), E>,
    ) -> Result<(), E> {
        let Self { options, engines } = self;
        // Enough that no core waits while the oldest game's longest solve goes on.
        let most_pending = 2 * engines.len();
        let monitors: Vec<Monitor> = engines.iter().map(|_| Monitor::new()).collect();
        let (ask, asked) = mpsc::channel();
        let (answer, answered) = mpsc::channel();
        let asked = Mutex::new(asked);
        thread::scope(|scope| {
            let shift = Shift { questions: ask, monitors: &monitors };
            let workers: Vec<_> = (engines.iter_mut().zip(&monitors))
                .map(|(engine, monitor)| {
                    let (asked, answer) = (&asked, answer.clone());
                    scope.spawn(move || work(engine, monitor, asked, &answer))
                })
                .collect();
            let mut records = records.into_iter().fuse();
            let mut pending: VecDeque<Pending> = VecDeque::new();
            let (mut handed_over, mut done) = (0, 0);
            while !monitor.is_stopped() {
                let is_answered = |game: &Pending| game.answers.iter().all(Option::is_some);
                if pending.front().is_some_and(is_answered)
                    && let Some(game) = pending.pop_front()
                {
                    let answers: Vec<Answer> = game.answers.into_iter().flatten().collect();
                    reviewed(Review::new(game.record, options, &answers))?;
                    handed_over += 1;
                } else if pending.len() < most_pending
                    && let Some(record) = records.next()
                {
                    let mut questions: Vec<_> =
                        questions(&record.game, options).into_iter().enumerate().collect();
                    let game = handed_over + pending.len();
                    pending.push_back(Pending { record, answers: vec![None; questions.len()] });
                    // The longest solves go first, so that the cores finish together.
                    questions.sort_by_key(|(_, question)| question.depth);
                    for (index, question) in questions {
                        shift
                            .questions
                            .send(((game, index), question))
                            .expect("the queue outlives us");
                    }
                } else if pending.is_empty() {
                    break;
                } else if let Ok(((game, index), is_move, answer)) = answered.recv_timeout(POLL) {
                    pending[game - handed_over].answers[index] = Some(answer);
                    done += usize::from(is_move);
                    progress(done);
                } else {
                    assert!(!workers.iter().any(|worker| worker.is_finished()), "a search failed");
                }
            }
            Ok(())
        })
    }
}

fn work(
    engine: &mut Engine,
    monitor: &Monitor,
    asked: &Mutex<Receiver<(Place, Question)>>,
    answers: &Sender<(Place, bool, Answer)>,
) -> Option<()> {
    loop {
        let (place, question) = asked.lock().unwrap_or_else(PoisonError::into_inner).recv().ok()?;
        let answer = question.answer(engine, monitor)?;
        answers.send((place, question.played.is_some(), answer)).ok()?;
    }
}
