//! Preparing for an opponent: what they play with one colour, and where that can be punished.

mod html;
mod line;
mod text;
mod tree;
mod weak_lines;

use outflank_board::{Color, Game, Position, Size, Square};
use outflank_book::Book;
use outflank_engine::{Engine, Monitor, hundredths};
use serde::Serialize;

pub use self::line::Line;
use self::line::MAX_LINES;
pub use self::text::{Item, Section};
pub use self::tree::Branch;
use self::tree::{Counts, Fork};
pub use self::weak_lines::WeakLine;
use crate::error::{LibraryError, Result};
use crate::games;
use crate::library::Library;
use crate::positions::placements;
use crate::search::{Filter, Query};
use crate::tally::Tally;
use crate::text::{displayed, lower_case};

/// The latest years that hold at least one part in so many of the games are "lately".
const RECENT_PART: usize = 4;
/// A change is a move whose share has grown by so many points, in so many games then and now.
const CHANGE_POINTS: u32 = 30;
const CHANGE_GAMES: usize = 3;
/// The tree shows a move that has one part in so many of the games.
const SHOWN_PART: usize = 40;

#[derive(Debug, Serialize)]
pub struct Dossier {
    pub player: String,
    #[serde(serialize_with = "lower_case")]
    pub color: Color,
    pub size: usize,
    #[serde(flatten)]
    pub tally: Tally,
    /// The first and the last.
    pub years: Option<(u16, u16)>,
    /// The first year of "lately". None if the games are all of one time.
    pub recent_since: Option<u16>,
    pub repertoire: Vec<Branch>,
    pub changes: Vec<Change>,
    /// The median number of the first move, by either side, that leads out of the book.
    pub book_moves: Option<usize>,
    /// The moves with which the player most often leads out of it.
    pub book_exits: Vec<BookExit>,
    pub weak_lines: Vec<WeakLine>,
}

#[derive(Debug, Serialize)]
pub struct Change {
    #[serde(flatten)]
    pub line: Line,
    /// The move's shares, in percent.
    pub earlier: u32,
    pub lately: u32,
    /// The move that was played most before.
    #[serde(serialize_with = "displayed")]
    pub instead_of: Square,
}

#[derive(Debug, Serialize)]
pub struct BookExit {
    #[serde(flatten)]
    pub line: Line,
    /// What the book thinks that it loses.
    pub loss: Option<f64>,
}

impl Library {
    /// The dossier on the filter's player and colour, from their games that begin at the standard
    /// start of the book's board. Games with a given opening are left out.
    pub fn dossier(
        &self,
        filter: &Filter,
        book: &Book,
        engine: &mut Engine,
        monitor: &Monitor,
    ) -> Result<Dossier> {
        let (Some(asked), Some(color)) = (&filter.player, filter.color) else {
            return Err(LibraryError::Request("a dossier is on a player and a colour".into()));
        };
        let (player, size) = (self.player(asked)?, book.size());
        let start = Position::start(size);
        let filter = Filter { player: Some(player.clone()), ..filter.clone() };
        let (mut counts, mut years, mut exits) = (Counts::new(color), Vec::new(), Vec::new());
        for id in self.search(&Query { filter, ..Query::default() })? {
            if monitor.is_stopped() {
                return Err(LibraryError::Stopped);
            }
            let record = self.game(id)?;
            if *record.game.start() == start && games::given_moves(&record) == 0 {
                let year = games::year(record.details.date.as_deref());
                counts.add(&record.game, games::winner(&record), year);
                years.extend((year > 0).then_some(year));
                exits.extend(first_move_out_of(book, &record.game));
            }
        }
        if counts.tally.games == 0 {
            return Err(LibraryError::Request(format!(
                "the library has no such game of {player} with {color} on {size}"
            )));
        }
        years.sort_unstable();
        exits.sort_unstable();
        let recent = years.iter().rev().nth(years.len() / RECENT_PART).copied();
        let recent_since = recent.filter(|recent| years.first() < Some(recent));
        let (mut repertoire, forks) = counts.tree(start, recent_since, book);
        tree::prune(&mut repertoire, counts.tally.games / SHOWN_PART);
        Ok(Dossier {
            player,
            color,
            size: size.side(),
            tally: counts.tally,
            years: years.first().copied().zip(years.last().copied()),
            recent_since,
            repertoire,
            changes: changes(&forks),
            book_moves: exits.get(exits.len() / 2).copied(),
            book_exits: book_exits(&forks, book),
            weak_lines: weak_lines::find(&forks, book, engine, monitor)
                .ok_or(LibraryError::Stopped)?,
        })
    }
}

impl Dossier {
    fn board(&self) -> Size {
        Size::new(self.size).expect("it is that of a book")
    }
}

fn first_move_out_of(book: &Book, game: &Game) -> Option<usize> {
    placements(game)
        .position(|(position, _)| book.moves(position).is_empty())
        .filter(|&number| number > 0)
}

fn changes(forks: &[Fork]) -> Vec<Change> {
    let change = |fork: &Fork| {
        let lately: usize = fork.options.iter().map(|one| one.recent).sum();
        let earlier = fork.games() - lately;
        let percent = |part: usize, all: usize| (100.0 * part as f64 / all as f64).round() as u32;
        let old = fork.options.iter().max_by_key(|one| one.games - one.recent)?;
        let new = fork
            .options
            .iter()
            .filter(|one| one.square != old.square)
            .max_by_key(|one| one.recent)?;
        let shares = (percent(new.games - new.recent, earlier), percent(new.recent, lately));
        let is_change =
            earlier.min(new.recent) >= CHANGE_GAMES && shares.1 >= shares.0 + CHANGE_POINTS;
        is_change.then(|| Change {
            line: fork.line(new),
            earlier: shares.0,
            lately: shares.1,
            instead_of: old.square,
        })
    };
    let mut changes: Vec<_> = forks.iter().filter_map(change).collect();
    changes
        .sort_by_key(|one| std::cmp::Reverse(one.line.games * (one.lately - one.earlier) as usize));
    changes.truncate(MAX_LINES);
    changes
}

fn book_exits(forks: &[Fork], book: &Book) -> Vec<BookExit> {
    let mut exits = Vec::new();
    for fork in forks {
        let moves = book.moves(fork.game.position());
        let Some(best) = moves.first() else { continue };
        for option in
            fork.options.iter().filter(|one| one.games > 1 && book.moves(&one.next).is_empty())
        {
            let own = moves.iter().find(|one| one.played == option.square.into());
            let loss = own.map(|own| hundredths(best.value - own.value));
            exits.push(BookExit { line: fork.line(option), loss });
        }
    }
    exits.sort_by_key(|one| std::cmp::Reverse(one.line.games));
    exits.truncate(MAX_LINES);
    exits
}
