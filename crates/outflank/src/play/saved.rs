//! The game that a board begins with or saves: from a file, or from an opening.

use std::io;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use outflank_board::{Game, Move, Size};
use outflank_book::even_openings;
use outflank_engine::{Engine, Monitor, Settings};
use outflank_records::{Reader, Record};
use outflank_review::{opening_named, opening_names};

/// A game, and how long each of its moves took. Passes have no entry.
pub struct Saved {
    pub game: Game,
    pub times: Vec<Duration>,
}

/// The indexes of the moves that are not passes.
fn placements(game: &Game) -> impl Iterator<Item = usize> {
    game.moves().iter().enumerate().filter(|&(_, &played)| played != Move::Pass).map(|(ply, _)| ply)
}

impl Saved {
    pub const fn untimed(game: Game) -> Self {
        Self { game, times: Vec::new() }
    }

    /// The first game of a file in any format. A transcript is played on a board of `size`.
    pub fn load(path: &Path, size: Size) -> io::Result<Self> {
        let first =
            Reader::open(path, size)?.next().ok_or_else(|| io::Error::other("it has no game"))?;
        let Record { game, notes, .. } = first.map_err(io::Error::other)?;
        let time = |ply| notes.get(&ply).and_then(|note| note.time).unwrap_or_default();
        Ok(Self { times: placements(&game).map(time).collect(), game })
    }

    /// The moves of the opening of this name, or random ones that leave an `even` position.
    pub fn opening(name: &str, size: Size, seed: u64) -> anyhow::Result<Self> {
        let game = if name.eq_ignore_ascii_case("even") {
            let (mut engine, monitor) = (Engine::new(Settings::default())?, Monitor::new());
            even_openings(&mut engine, size, seed, &monitor).next().context("none was found")?
        } else {
            ensure!(size == Size::STANDARD, "only 8x8 has named openings: use even");
            let known =
                || format!("there is no {name:?}: use even, or {}", opening_names().join(", "));
            opening_named(name).with_context(known)?
        };
        Ok(Self::untimed(game))
    }

    pub fn record(self, [black, white]: [&str; 2]) -> Record {
        let mut record = Record::new(self.game);
        (record.details.black, record.details.white) = (Some(black.into()), Some(white.into()));
        for (ply, time) in placements(&record.game).zip(self.times) {
            let hundredths = Duration::from_millis(time.as_millis() as u64 / 10 * 10);
            record.notes.entry(ply).or_default().time = Some(hundredths);
        }
        record
    }
}
