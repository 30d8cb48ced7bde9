//! Spaced repetition. The intervals are those of the FSRS scheduler, with its default parameters.

use std::collections::HashMap;

use chrono::DateTime;
use rs_fsrs::{Card, FSRS, Parameters, Rating, State};
use rusqlite::{Connection, OptionalExtension, params};
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::library::Library;

const DAY_SECONDS: i64 = 24 * 60 * 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CardKind {
    Puzzle,
    Repertoire,
}

impl CardKind {
    const fn name(self) -> &'static str {
        match self {
            Self::Puzzle => "puzzle",
            Self::Repertoire => "repertoire",
        }
    }
}

/// The user's day, which the library cannot know. Times are seconds since 1970.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Day {
    pub now: u32,
    /// The midnight at which it began.
    pub began: u32,
}

/// Where each card of one kind stands on one day.
pub struct Schedule {
    due: HashMap<i64, i64>,
    end_of_day: i64,
    /// How many cards were first seen on that day.
    pub introduced: usize,
}

impl Schedule {
    pub fn of(connection: &Connection, kind: CardKind, day: Day) -> rusqlite::Result<Self> {
        let end_of_day = i64::from(day.began) + DAY_SECONDS;
        let mut schedule = Self { due: HashMap::new(), end_of_day, introduced: 0 };
        let mut query =
            connection.prepare("SELECT key, due, first_seen FROM cards WHERE kind = ?")?;
        for row in query.query_map([kind.name()], |row| <(_, _, i64)>::try_from(row))? {
            let (key, due, first_seen) = row?;
            schedule.due.insert(key, due);
            schedule.introduced += usize::from(first_seen >= i64::from(day.began));
        }
        Ok(schedule)
    }

    pub fn is_new(&self, key: i64) -> bool {
        !self.due.contains_key(&key)
    }

    /// A new card is due too.
    pub fn is_due(&self, key: i64) -> bool {
        self.due.get(&key).is_none_or(|&due| due < self.end_of_day)
    }
}

impl Library {
    /// Schedules a card after a try at it, and says in how many days it is due. Only a day's first
    /// try counts, and a right answer only if the card was due: extra practice never puts one off.
    pub fn answer_card(&self, kind: CardKind, key: i64, is_right: bool, day: Day) -> Result<i64> {
        let time = |seconds: i64| DateTime::from_timestamp(seconds, 0).unwrap_or_default();
        let (now, began) = (time(day.now.into()), i64::from(day.began));
        let stored = |row: &rusqlite::Row| {
            Ok(Card {
                due: time(row.get("due")?),
                last_review: time(row.get("last_seen")?),
                stability: row.get("stability")?,
                difficulty: row.get("difficulty")?,
                reps: row.get("repetitions")?,
                lapses: row.get("lapses")?,
                state: State::Review,
                ..Card::default()
            })
        };
        self.write(|connection| {
            const ONE: &str = "SELECT * FROM cards WHERE kind = ? AND key = ?";
            let known = connection.query_row(ONE, params![kind.name(), key], stored).optional()?;
            let days = |card: &Card| ((card.due.timestamp() - began) / DAY_SECONDS).max(0);
            let is_extra = |card: &&Card| card.last_review.timestamp() >= began || is_right && days(card) > 0;
            if let Some(card) = known.as_ref().filter(is_extra) {
                return Ok(days(card));
            }
            let card = known.unwrap_or(Card { due: now, last_review: now, ..Card::default() });
            // Without short-term steps, every interval is whole days.
            let scheduler = FSRS::new(Parameters { enable_short_term: false, ..Parameters::default() });
            let card = scheduler.next(card, now, if is_right { Rating::Good } else { Rating::Again }).card;
            connection.execute(
                "INSERT INTO cards VALUES (?1, ?2, ?3, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE SET \
                 last_seen = ?3, due = ?4, stability = ?5, difficulty = ?6, repetitions = ?7, lapses = ?8",
                params![kind.name(), key, day.now, card.due.timestamp(), card.stability, card.difficulty, card.reps, card.lapses],
            )?;
            Ok(days(&card))
        })
    }
}
