//! Finding games by player, event, year, opening, result and position.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::str::FromStr;

use fnv::FnvHashMap;
use outflank_board::{Color, Position};
use outflank_review::opening_named;
use rusqlite::Connection;

use crate::error::{LibraryError, Result};
use crate::games::GameId;
use crate::index;
use crate::library::Library;
use crate::names::{self, Kind};
use crate::positions::after_pass;
use crate::tally::{Winner, sign};

/// How many names an error offers in place of one that is not there, or is ambiguous.
const MAX_OFFERED: usize = 8;

/// Whose games count, and from which years. The default lets all through.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub player: Option<String>,
    /// The player's.
    pub color: Option<Color>,
    pub since: Option<u16>,
    pub until: Option<u16>,
}

/// A search. A game must meet every part that is given.
#[derive(Clone, Debug, Default)]
pub struct Query {
    pub filter: Filter,
    /// Parts of words of its name.
    pub event: Option<String>,
    /// A name. Its games are those that pass through its position.
    pub opening: Option<String>,
    pub result: Option<GameResult>,
    pub position: Option<Position>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    WonBy(Color),
    Draw,
    /// For the filter's player.
    Win,
    Loss,
}

impl FromStr for GameResult {
    type Err = LibraryError;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text.trim().to_lowercase().as_str() {
            "black" | "1-0" => Self::WonBy(Color::Black),
            "white" | "0-1" => Self::WonBy(Color::White),
            "draw" => Self::Draw,
            "win" => Self::Win,
            "loss" => Self::Loss,
            _ => {
                return Err(LibraryError::Request(
                    "a result is black, white, draw, win or loss".into(),
                ));
            }
        })
    }
}

impl GameResult {
    fn is_met(self, winner: Winner, side: Option<Color>) -> bool {
        let wanted = match self {
            Self::WonBy(color) => Some(sign(color)),
            Self::Draw => Some(0),
            Self::Win => side.map(sign),
            Self::Loss => side.map(|side| -sign(side)),
        };
        winner.is_some() && winner == wanted
    }
}

/// A [`Filter`] that has been looked up.
pub struct Selection {
    /// The players that it means.
    pub players: Vec<String>,
    /// Their games, each with their side. None if it names no player.
    pub sides: Option<FnvHashMap<GameId, Color>>,
    /// A Bloom filter in front of `sides`, on an id's low bits: most games are somebody else's.
    may_have: Vec<bool>,
    years: (u16, u16),
}

impl Selection {
    pub fn of(connection: &Connection, filter: &Filter) -> rusqlite::Result<Self> {
        // A game of unknown year has 0, and is in no range of years.
        let since = filter.since.unwrap_or(filter.until.is_some().into());
        let years = (since, filter.until.unwrap_or(u16::MAX));
        let Some(player) = &filter.player else {
            return Ok(Self { players: Vec::new(), sides: None, may_have: Vec::new(), years });
        };
        let (names, mut sides) = (names::players(connection, player)?, FnvHashMap::default());
        let queries = [
            (Color::White, "SELECT id FROM games WHERE white = ?"),
            (Color::Black, "SELECT id FROM games WHERE black = ?"),
        ];
        for (side, query) in
            queries.into_iter().filter(|&(side, _)| filter.color.unwrap_or(side) == side)
        {
            for name in &names {
                for id in
                    connection.prepare_cached(query)?.query_map([name.id], |row| row.get(0))?
                {
                    sides.insert(id?, side);
                }
            }
        }
        let mut may_have = vec![false; 1 << u16::BITS];
        sides.keys().for_each(|&id| may_have[usize::from(id as u16)] = true);
        Ok(Self {
            may_have,
            players: names.into_iter().map(|one| one.name).collect(),
            sides: Some(sides),
            years,
        })
    }

    #[inline]
    pub fn has(&self, game: GameId, year: u16) -> bool {
        (self.years.0..=self.years.1).contains(&year)
            && self.sides.as_ref().is_none_or(|sides| {
                self.may_have[usize::from(game as u16)] && sides.contains_key(&game)
            })
    }

    fn side(&self, game: GameId) -> Option<Color> {
        self.sides.as_ref()?.get(&game).copied()
    }
}

impl Library {
    /// The games that meet `query`, the latest first.
    pub fn search(&self, query: &Query) -> Result<Vec<GameId>> {
        Ok(self.search_sides(query)?.into_iter().map(|(id, _)| id).collect())
    }

    /// The same, each with the side of the filter's player.
    pub(crate) fn search_sides(&self, query: &Query) -> Result<Vec<(GameId, Option<Color>)>> {
        if query.filter.player.is_none()
            && matches!(query.result, Some(GameResult::Win | GameResult::Loss))
        {
            return Err(LibraryError::Request("a win or a loss is a player's: name one".into()));
        }
        let mut positions = Vec::from_iter(query.position);
        if let Some(name) = &query.opening {
            let unknown = || LibraryError::Request(format!("there is no opening called {name:?}"));
            positions.push(*opening_named(name).ok_or_else(unknown)?.position());
        }
        self.read(|connection| {
            let selection = Selection::of(connection, &query.filter)?;
            let mut reaching = Vec::new();
            for position in &positions {
                let mut games = HashSet::new();
                index::scan(connection, &after_pass(position), |hit| games.extend([hit.game]))?;
                reaching.push(games);
            }
            let events =
                query.event.as_ref().map(|event| names::mentioning(connection, Kind::Event, event));
            let events: Option<HashSet<_>> =
                events.transpose()?.map(|names| names.iter().map(|one| Some(one.id)).collect());

            let mut found = Vec::new();
            let mut all = connection.prepare_cached("SELECT id, year, event, winner FROM games")?;
            for row in
                all.query_map([], |row| <(GameId, u16, Option<i64>, Winner)>::try_from(row))?
            {
                let (id, year, event, winner) = row?;
                let is_met = selection.has(id, year)
                    && reaching.iter().all(|games| games.contains(&id))
                    && events.as_ref().is_none_or(|events| events.contains(&event))
                    && query.result.is_none_or(|result| result.is_met(winner, selection.side(id)));
                found.extend(is_met.then_some(Reverse((year, id))));
            }
            found.sort_unstable();
            Ok(found.into_iter().map(|Reverse((_, id))| (id, selection.side(id))).collect())
        })
    }

    /// The players in whose names each word of `query` is a part of a word.
    pub fn players_like(&self, query: &str) -> Result<Vec<String>> {
        let names = self.read(|connection| names::mentioning(connection, Kind::Player, query))?;
        Ok(names.into_iter().map(|one| one.name).collect())
    }

    /// The name of the one player whom `query` means. The error offers the names that come close.
    pub fn player(&self, query: &str) -> Result<String> {
        let names = self.read(|connection| names::players(connection, query))?;
        let offer = |names: Vec<String>| {
            let more = if names.len() > MAX_OFFERED { ", and more" } else { "" };
            format!("{}{more}", names[..names.len().min(MAX_OFFERED)].join("; "))
        };
        Err(LibraryError::Request(match &names[..] {
            [first, others @ ..] if others.iter().all(|other| other.words == first.words) => {
                return Ok(first.name.clone());
            }
            [] => match self.players_like(query)? {
                near if near.is_empty() => format!("the library has no player called {query:?}"),
                near => format!(
                    "the library has no player called {query:?}, but it has {}",
                    offer(near)
                ),
            },
            _ => format!(
                "{query:?} is several players: {}",
                offer(names.into_iter().map(|one| one.name).collect())
            ),
        }))
    }
}
