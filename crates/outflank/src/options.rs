//! Options that several commands share.

use std::num::NonZero;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::RangedU64ValueParser;
use outflank_arena::{Player, Seat, Setup, TimeLimits};
use outflank_board::{Color, Game, Kernels, Size};
use outflank_engine::{Engine, Settings, Weights};
use rand::TryRng;
use rand::rngs::SysRng;

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Common {
    /// Make the run repeatable: seeds players and openings, and makes one thread the default
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Use plain integer code even if the processor has AVX2
    #[arg(long, global = true)]
    portable: bool,
    /// Use AVX2 even if the processor has AVX-512
    #[arg(long, global = true, hide_short_help = true)]
    no_avx512: bool,
    /// What starts this command again, if the running executable does not.
    #[arg(skip)]
    pub program: Option<PathBuf>,
}

impl Common {
    pub fn kernels(&self) -> Kernels {
        match (self.portable, self.no_avx512) {
            (true, _) => Kernels::Portable,
            (false, true) => Kernels::WithoutAvx512,
            (false, false) => Kernels::Fastest,
        }
    }

    /// The seed, or one that differs from run to run.
    pub fn seed_or_random(&self) -> Result<u64> {
        Ok(self.seed.map_or_else(|| SysRng.try_next_u64(), Ok)?)
    }

    pub fn setup(&self) -> Result<Setup> {
        let mut setup = Setup::default();
        setup.kernels = self.kernels();
        let program = self.program.clone().map_or_else(std::env::current_exe, Ok);
        setup.supervisor = program.context("cannot find the outflank binary")?;
        Ok(setup)
    }

    /// The player of a seat, ready for `game`; or none for a person at the keyboard.
    pub fn computer(
        &self,
        seat: &Seat,
        color: Color,
        game: &Game,
    ) -> Result<Option<Box<dyn Player + Send>>> {
        if seat.is_human() {
            return Ok(None);
        }
        let seed = self.seed_or_random()?;
        // Two random players must not draw the same numbers.
        let seed = if color == Color::Black { seed } else { !seed };
        let setup = self.setup()?;
        seat.check_seating(color, game.start(), &setup)?;
        let mut player = seat.player(&setup)?;
        player.new_game(game, TimeLimits::default(), seed).with_context(|| seat.to_string())?;
        Ok(Some(player))
    }
}

#[derive(Args)]
pub struct SizeOption {
    /// Rows and columns of the board: an even number from 4 to 20 [default: 8]
    // Kept as text, because a wrong size is bad input (status 1) and not bad usage.
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<String>,
}

impl SizeOption {
    pub fn given(&self) -> Result<Option<Size>> {
        self.size.as_deref().map(str::parse).transpose().context("--size")
    }

    pub fn or_standard(&self) -> Result<Size> {
        Ok(self.given()?.unwrap_or(Size::STANDARD))
    }
}

#[derive(Args)]
pub struct Resources {
    /// Threads to search on
    #[arg(long, value_name = "N", value_parser = one_to(Settings::MAX_THREADS))]
    threads: Option<usize>,
    /// The most memory for the hash table, in MB
    #[arg(long, value_name = "MB", default_value_t = Settings::default().hash_megabytes)]
    #[arg(value_parser = one_to(Settings::MAX_HASH_MEGABYTES))]
    hash: usize,
    /// Weights from `outflank train`, in place of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

pub fn one_to(most: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=most as u64)
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("not a number of seconds")
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

impl Resources {
    pub fn threads(&self, default: usize) -> usize {
        self.threads.unwrap_or(default.min(Settings::MAX_THREADS))
    }

    pub fn engine(&self, common: &Common, default_threads: usize) -> Result<Engine> {
        let mut settings = Settings::default();
        settings.threads = self.threads(default_threads);
        settings.hash_megabytes = self.hash;
        settings.kernels = common.kernels();
        let mut engine = Engine::new(settings).context("--hash")?;
        if let Some(path) = &self.weights {
            engine.set_weights(Weights::open(path).with_context(|| path.display().to_string())?);
        }
        Ok(engine)
    }
}
