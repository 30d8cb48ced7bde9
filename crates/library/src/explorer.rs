//! The opening explorer: what was played in a position, beside what the book thinks of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use outflank_board::{Color, Game, Position, Square};
use outflank_book::{Book, BookMove};
use outflank_engine::hundredths;
use outflank_review::opening_name;
use serde::Serialize;

use crate::error::Result;
use crate::games::{self, GameSummary};
use crate::index;
use crate::library::Library;
use crate::positions::{after_pass, distinct_moves};
use crate::search::{Filter, Selection};
use crate::tally::Tally;
use crate::text::{displayed, lower_case};

const LISTED_GAMES: usize = 12;

#[derive(Debug, Serialize)]
pub struct Exploration {
    /// After the pass, if one is forced.
    #[serde(serialize_with = "displayed")]
    pub position: Position,
    #[serde(serialize_with = "lower_case")]
    pub turn: Color,
    pub opening: Option<&'static str>,
    /// Those whom the filter means.
    pub players: Vec<String>,
    /// That reach the position, in any orientation and by any order of moves.
    pub games: usize,
    /// The most played comes first. Moves that mirror each other count as the most played of them.
    pub moves: Vec<ExploredMove>,
    /// The book's other moves, best first.
    pub unplayed: Vec<ExploredMove>,
    pub latest: Vec<GameSummary>,
}

#[derive(Debug, Serialize)]
pub struct ExploredMove {
    #[serde(rename = "move", serialize_with = "displayed")]
    pub square: Square,
    /// For the side that plays it.
    #[serde(flatten)]
    pub tally: Tally,
    pub book: Option<BookValue>,
    /// The name of the position that it leads to.
    pub opening: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct BookValue {
    pub value: f64,
    pub depth: u32,
}

impl BookValue {
    pub(crate) fn of(square: Square, moves: &[BookMove]) -> Option<Self> {
        let found = moves.iter().find(|one| one.played == square.into())?;
        Some(Self { value: hundredths(found.value), depth: found.depth })
    }
}

impl Library {
    /// Explores the position in which `game` stops.
    pub fn explore(&self, game: &Game, filter: &Filter, book: &Book) -> Result<Exploration> {
        let position = after_pass(game.position());
        let (size, turn) = (position.size(), position.turn());
        let mut tallies = vec![Tally::default(); size.area()];
        let (mut games, mut latest) = (0, BinaryHeap::new());
        let (players, latest) = self.read(|connection| {
            let selection = Selection::of(connection, filter)?;
            index::scan(connection, &position, |hit| {
                if !selection.has(hit.game, hit.year) {
                    return;
                }
                games += 1;
                if let Some(index) = hit.played.and_then(|square| size.index(square)) {
                    tallies[index].count(hit.winner, turn);
                }
                let rank = Reverse((hit.year, hit.game));
                if latest.len() < LISTED_GAMES {
                    latest.push(rank);
                } else if let Some(mut earliest) =
                    latest.peek_mut().filter(|earliest| rank < **earliest)
                {
                    *earliest = rank;
                }
            })?;
            let summary = |Reverse((_, id))| Ok(GameSummary::of(id, &games::load(connection, id)?));
            let latest = latest.into_sorted_vec().into_iter().map(summary);
            Ok((selection.players, latest.collect::<rusqlite::Result<_>>()?))
        })?;

        let book_moves = book.moves(&position);
        let tally_of =
            |square| size.index(square).map_or_else(Tally::default, |index| tallies[index]);
        let explored = |group: Vec<(Square, Position)>| {
            let &(square, next) =
                group.iter().min_by_key(|(at, _)| Reverse(tally_of(*at).games))?;
            let mut tally = Tally::default();
            group.iter().for_each(|(at, _)| tally.merge(tally_of(*at)));
            let (book, opening) =
                (BookValue::of(square, &book_moves), opening_name(&Game::new(next)));
            (tally.games > 0 || book.is_some()).then_some(ExploredMove {
                square,
                tally,
                book,
                opening,
            })
        };
        let mut all: Vec<_> = distinct_moves(&position).into_iter().filter_map(explored).collect();
        let value = |one: &ExploredMove| one.book.map_or(f64::MIN, |book| book.value);
        all.sort_by(|one, other| {
            let by_games = other.tally.games.cmp(&one.tally.games);
            by_games.then(value(other).total_cmp(&value(one))).then(one.square.cmp(&other.square))
        });
        let (moves, unplayed) = all.into_iter().partition(|one| one.tally.games > 0);
        Ok(Exploration {
            position,
            turn,
            opening: opening_name(game),
            players,
            games,
            moves,
            unplayed,
            latest,
        })
    }
}
