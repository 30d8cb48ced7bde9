//! Sharing the positions of games among the cores.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

use outflank_engine::{Engine, EngineError, Monitor, Settings};
use outflank_records::Record;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::review::questions;
use crate::search::{Answer, Question};
use crate::tasks::{Task, tasks};
use crate::{Options, Review};

/// The same for any number of threads, since a search's estimates may depend on it.
const HASH_MEGABYTES: usize = 14;
/// How soon a stop is noticed.
const POLL: Duration = Duration::from_millis(20);

/// Reviews games. It owns hash tables, so keep one and reuse it.
///
/// Each position is searched by one thread, to a fixed depth, with a table that holds nothing but
/// proofs from the same game. So a game gets the same values on every run, on any number of cores
/// and among any other games.
#[derive(Debug)]
pub struct Reviewer {
    options: Options,
    /// One for each thread.
    engines: Vec<Mutex<Engine>>,
    /// None if the calling thread does all the work, as it must in WebAssembly.
    pool: Option<ThreadPool>,
}

/// A game of which some positions are still being searched.
struct PendingGame {
    record: Record,
    answers: Vec<Option<Answer>>,
}

/// A monitor for each thread. Dropping them stops the searches, on whatever path we leave.
struct StopOnDrop<'a>(&'a [Monitor]);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.iter().for_each(Monitor::stop);
    }
}

impl Reviewer {
    /// Reserves a hash table for each thread.
    pub fn new(options: Options) -> Result<Self, EngineError> {
        let mut settings = Settings::default();
        (settings.hash_megabytes, settings.kernels) = (HASH_MEGABYTES, options.kernels);
        let threads = Some(options.threads.min(Settings::MAX_THREADS)).filter(|&count| count > 1);
        let pool =
            threads.and_then(|count| ThreadPoolBuilder::new().num_threads(count).build().ok());
        let engines = (0..pool.as_ref().map_or(1, ThreadPool::current_num_threads))
            .map(|_| Engine::new(settings).map(Mutex::new));
        Ok(Self { options, engines: engines.collect::<Result<_, _>>()?, pool })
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
        let mut done = 0;
        let mut count = |question: Question| {
            done += usize::from(question.played.is_some());
            progress(done);
        };
        if let Some(pool) = &self.pool {
            return self.in_parallel(pool, records.into_iter(), monitor, count, reviewed);
        }
        for record in records {
            let questions = questions(&record.game, &self.options);
            let mut answers = vec![None; questions.len()];
            let is_whole = tasks(&questions).iter().try_for_each(|task| {
                task.run(&mut self.engine(0), monitor, |index, question, answer| {
                    answers[index] = Some(answer);
                    count(question);
                })
            });
            let Some(()) = is_whole else { break };
            let answers: Vec<Answer> = answers.into_iter().flatten().collect();
            reviewed(Review::new(record, &self.options, &answers))?;
        }
        Ok(())
    }

    fn engine(&self, thread: usize) -> MutexGuard<'_, Engine> {
        self.engines[thread].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn in_parallel<E>(
        &self,
        pool: &ThreadPool,
        records: impl Iterator<Item = Record>,
        monitor: &Monitor,
        mut count: impl FnMut(Question),
        mut reviewed: impl FnMut(Review) -> Result<(), E>,
    ) -> Result<(), E> {
        // Enough that no core waits while the oldest game's longest solve goes on.
        let most_pending = 2 * self.engines.len();
        let monitors: Vec<Monitor> = self.engines.iter().map(|_| Monitor::new()).collect();
        let (sender, results) = mpsc::channel();
        let search = |game: usize, task: Task| {
            let thread = pool.current_thread_index().unwrap_or_default();
            if !monitors[thread].is_stopped() {
                let send = |index, question, answer| {
                    let _ = sender.send(Ok((game, index, question, answer)));
                };
                let run = || task.run(&mut self.engine(thread), &monitors[thread], send);
                // A panic is handed over too, or its result would be awaited for ever.
                if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(run)) {
                    let _ = sender.send(Err(panic));
                }
            }
        };
        pool.in_place_scope_fifo(|scope| {
            let (_stop, search) = (StopOnDrop(&monitors), &search);
            let (mut records, mut pending, mut finished) = (records.fuse(), VecDeque::new(), 0);
            while !monitor.is_stopped() {
                let is_answered = |game: &PendingGame| game.answers.iter().all(Option::is_some);
                if pending.front().is_some_and(is_answered)
                    && let Some(game) = pending.pop_front()
                {
                    let answers: Vec<Answer> = game.answers.into_iter().flatten().collect();
                    reviewed(Review::new(game.record, &self.options, &answers))?;
                    finished += 1;
                } else if pending.len() < most_pending
                    && let Some(record) = records.next()
                {
                    let questions = questions(&record.game, &self.options);
                    let game = finished + pending.len();
                    pending.push_back(PendingGame { record, answers: vec![None; questions.len()] });
                    for task in tasks(&questions) {
                        scope.spawn_fifo(move |_| search(game, task));
                    }
                } else if pending.is_empty() {
                    break;
                } else if let Ok(result) = results.recv_timeout(POLL) {
                    let (game, index, question, answer) =
                        result.unwrap_or_else(|panic| panic::resume_unwind(panic));
                    pending[game - finished].answers[index] = Some(answer);
                    count(question);
                }
            }
            Ok(())
        })
    }
}
