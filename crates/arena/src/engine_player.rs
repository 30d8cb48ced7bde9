//! Our engine as a player, and the options of its seat.

use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use cpu_time::{ProcessTime, ThreadTime};
use outflank_board::{Game, Size, Square};
use outflank_book::Book;
use outflank_engine::{Engine, Level, Limits, Settings, Weights};

use crate::kind::{Kind, Seated, Syntax, count_option};
use crate::{Forfeit, Offence, Player, SearchInfo, Setup, TimeLimits, Turn};

pub const SYNTAX: Syntax = Syntax {
    usage: "engine[:OPTIONS]",
    summary: "Our engine, with options such as level=5 or depth=8,book=off",
    parse: |text| Ok(Arc::new(EngineOptions::parse(text.only_argument()?)?)),
};

const MAX_MOVE_SECONDS: f64 = 1e6;
const MAX_NODES: usize = 1_000_000_000;
const OPTIONS: &str = "level, depth, move-time, nodes, threads, hash, weights, book or eval";

/// What follows `engine:` in a seat.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EngineOptions {
    limits: Limits,
    settings: Settings,
    level: Option<Level>,
    weights: Option<PathBuf>,
    book: BookChoice,
    /// The baseline, in place of the learned evaluation and its search.
    is_classical: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum BookChoice {
    /// The built-in book, at full strength only.
    #[default]
    ByLevel,
    BuiltIn,
    Off,
    File(PathBuf),
}

impl EngineOptions {
    /// Reads `name=value` pairs parted by commas. The error is the cause, in words.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut options = Self::default();
        let Self { limits, settings, level, weights, book, is_classical } = &mut options;
        for option in text.split(',').filter(|option| !option.trim().is_empty()) {
            let (name, value) = option.split_once('=').unwrap_or((option, ""));
            let (name, value) = (name.trim(), value.trim());
            let count = |most| count_option(name, value, most);
            match name {
                "level" => *level = Some(value.parse::<Level>().map_err(|e| e.to_string())?),
                "depth" => limits.depth = Some(count(Limits::MAX_DEPTH as usize)? as u32),
                "move-time" => limits.time = Some(move_time(value)?),
                "threads" => settings.threads = count(Settings::MAX_THREADS)?,
                "hash" => settings.hash_megabytes = count(Settings::MAX_HASH_MEGABYTES)?,
                "nodes" => limits.nodes = Some(count(MAX_NODES)? as u64),
                "weights" if value.is_empty() => return Err("weights needs a file".to_owned()),
                "weights" => *weights = Some(value.into()),
                "book" => {
                    *book = match value {
                        "" => return Err("book needs on, off or a file".to_owned()),
                        "on" => BookChoice::BuiltIn,
                        "off" => BookChoice::Off,
                        file => BookChoice::File(file.into()),
                    };
                }
                "eval" if ["classical", "learned"].contains(&value) => {
                    *is_classical = value == "classical";
                }
                "eval" => return Err(format!("eval is {value:?}: use learned or classical")),
                _ => return Err(format!("no option {name:?}: use {OPTIONS}")),
            }
        }
        if *is_classical && (level.is_some() || weights.is_some()) {
            return Err("the classical baseline has no levels and no weights".to_owned());
        }
        Ok(options)
    }
}

impl Kind for EngineOptions {
    fn player(&self, setup: &Setup) -> Seated {
        Ok(Box::new(EnginePlayer::new(self, setup)?))
    }

    fn files(&self, _: &Setup) -> Vec<PathBuf> {
        let book = if let BookChoice::File(path) = &self.book { Some(path) } else { None };
        self.weights.iter().chain(book).cloned().collect()
    }
}

fn move_time(value: &str) -> Result<Duration, String> {
    let seconds =
        value.parse().ok().filter(|&seconds| 0.0 < seconds && seconds <= MAX_MOVE_SECONDS);
    seconds.map(Duration::from_secs_f64).ok_or_else(|| {
        format!("move-time is {value:?}: use seconds above 0, up to {MAX_MOVE_SECONDS}")
    })
}

pub struct EnginePlayer {
    engine: Engine,
    options: EngineOptions,
    own_book: Option<Book>,
    seed: u64,
    info: SearchInfo,
    /// The processor time of this game's helper threads, if there are any.
    helpers_time: Option<Duration>,
}

impl EnginePlayer {
    /// The error is the cause, in words.
    pub fn new(options: &EngineOptions, setup: &Setup) -> Result<Self, String> {
        let mut options = options.clone();
        options.settings.kernels = setup.kernels;
        options.limits.depth = options.limits.depth.or(setup.depth);
        let mut engine = Engine::new(options.settings).map_err(|error| error.to_string())?;
        if let Some(path) = &options.weights {
            let own = Weights::open(setup.folder.join(path))
                .map_err(|error| format!("{}: {error}", path.display()))?;
            engine.set_weights(own);
        }
        let mut own_book = None;
        if let BookChoice::File(path) = &options.book {
            let read = || Book::read(File::open(setup.folder.join(path))?);
            own_book = Some(read().map_err(|error| format!("{}: {error}", path.display()))?);
        }
        let helpers_time = (options.settings.threads > 1).then_some(Duration::ZERO);
        Ok(Self { engine, options, own_book, seed: 0, info: SearchInfo::default(), helpers_time })
    }

    fn book(&self, size: Size) -> Option<&Book> {
        let EngineOptions { level, is_classical, .. } = self.options;
        let is_full = !is_classical && level.is_none_or(|level| level == Level::FULL);
        match self.options.book {
            BookChoice::ByLevel if is_full => Some(Book::built_in(size)),
            BookChoice::BuiltIn => Some(Book::built_in(size)),
            _ => self.own_book.as_ref(),
        }
    }
}

/// It includes games that run alongside, so it may overstate an engine's share, never understate.
fn other_threads_time() -> Duration {
    ProcessTime::now().as_duration().saturating_sub(ThreadTime::now().as_duration())
}

impl Player for EnginePlayer {
    fn new_game(&mut self, game: &Game, _: TimeLimits, seed: u64) -> Result<(), Forfeit> {
        let size = game.position().size();
        // Falling back on the built-in weights would spoil a match that is meant to test others.
        if let (Err(error), Some(path)) = (self.engine.check_weights(size), &self.options.weights) {
            return Err(Forfeit::new(Offence::Crash, format!("{} {error}", path.display())));
        }
        if let (Some(book), BookChoice::File(path)) = (&self.own_book, &self.options.book)
            && book.size() != size
        {
            let cause = format!("{} is a book for {}, not {size}", path.display(), book.size());
            return Err(Forfeit::new(Offence::Crash, cause));
        }
        self.engine.prepare(size);
        self.seed = seed;
        Ok(())
    }

    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        let position = turn.game.position();
        self.info = SearchInfo::default();
        let mut moves = position.legal_moves();
        if let (Some(forced), None) = (moves.next(), moves.next()) {
            return Ok(forced);
        }
        if let Some(known) =
            self.book(position.size()).and_then(|it| it.choose(position, self.seed))
        {
            self.info =
                SearchInfo { value: Some(known.value), depth: Some(known.depth), nodes: Some(0) };
            return known.played.square().ok_or_else(Forfeit::resignation);
        }
        let EngineOptions { mut limits, level, is_classical, .. } = self.options;
        limits.time = limits.time.into_iter().chain(turn.limits.move_time).min();
        (limits.clock, limits.increment) = (turn.limits.clock, turn.limits.increment);

        let before = self.helpers_time.map(|_| other_threads_time());
        let (engine, monitor) = (&mut self.engine, turn.monitor);
        let choice = if is_classical {
            engine.choose_classically(position, limits.or_brisk(position.size()), monitor)
        } else if level.is_none() && limits.depth.is_some() {
            // A fixed depth is a yardstick, so it does not vary its moves as a level does.
            engine.choose(position, limits, monitor)
        } else {
            engine.choose_at(level.unwrap_or(Level::FULL), position, limits, self.seed, monitor)
        };
        if let (Some(total), Some(before)) = (&mut self.helpers_time, before) {
            *total += other_threads_time().saturating_sub(before);
        }
        let choice = choice.ok_or_else(Forfeit::resignation)?;
        let nodes = Some(monitor.progress().nodes);
        self.info = SearchInfo { value: Some(choice.value), depth: Some(choice.depth), nodes };
        choice.best.square().ok_or_else(Forfeit::resignation)
    }

    fn search_info(&self) -> SearchInfo {
        self.info
    }

    fn end_game(&mut self) -> Result<Duration, Forfeit> {
        Ok(self.helpers_time.as_mut().map(std::mem::take).unwrap_or_default())
    }
}
