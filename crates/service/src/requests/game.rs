//! A game as a board holds it and hands it back.

use outflank_records::{Format, Record};
use serde::{Deserialize, Serialize};

use super::BySide;
use super::line::Line;
use crate::Error;

#[derive(Deserialize, Serialize)]
pub struct Game {
    #[serde(flatten)]
    pub line: Line,
    pub names: Option<BySide<Option<String>>>,
    /// How many of the first moves nobody chose.
    #[serde(default)]
    pub opening: usize,
    /// All of it as PGN, with its variations. If this is given, it is the game.
    pub record: Option<String>,
}

impl Game {
    pub fn of(record: &Record) -> Self {
        Self {
            line: Line::of(&record.game),
            names: Some(BySide::from_fn(|side| record.details.name(side).map(str::to_owned))),
            opening: record.details.given_moves,
            record: Some(Format::Pgn.write(record)),
        }
    }

    pub fn record(self) -> Result<Record, Error> {
        if let Some(text) = self.record {
            return Ok(Record::parse(&text, self.line.start()?.size())?);
        }
        let mut record = Record::new(self.line.timeline()?.game());
        let BySide { black, white } = self.names.unwrap_or_default();
        (record.details.black, record.details.white) = (black, white);
        record.details.given_moves = self.opening;
        Ok(record)
    }
}
