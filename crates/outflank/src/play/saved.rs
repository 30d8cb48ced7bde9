//! Saved games. They are in the standard formats, so that any Othello program can open them.

use std::io;
use std::path::Path;
use std::time::Duration;

use outflank_board::{Game, Move, Size};
use outflank_records::{Format, Reader, Record};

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

    /// In the format that the file's ending names, or else in GGF, which alone keeps the times.
    pub fn text_for(self, path: &Path, [black, white]: [&str; 2]) -> String {
        let format = path.extension().and_then(|ending| ending.to_str()?.parse().ok());
        let mut record = Record::new(self.game);
        (record.details.black, record.details.white) = (Some(black.into()), Some(white.into()));
        for (ply, time) in placements(&record.game).zip(self.times) {
            let hundredths = Duration::from_millis(time.as_millis() as u64 / 10 * 10);
            record.notes.entry(ply).or_default().time = Some(hundredths);
        }
        format.unwrap_or(Format::Ggf).write(&record)
    }
}
