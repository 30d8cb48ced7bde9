//! A player's openings as a tree.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use outflank_board::{Color, Game, Move, Position, Square};
use outflank_book::Book;
use outflank_review::opening_name;
use serde::Serialize;

use super::line::Line;
use crate::explorer::BookValue;
use crate::positions::{distinct_moves, key, placements};
use crate::tally::{Tally, Winner};
use crate::text::displayed;

const MAX_MOVES: usize = 30;
/// A move of one game is no habit. It is followed only for a player with fewer games than this,
/// and for so many moves.
const FEW_GAMES: usize = 10;
const LONE_MOVES: usize = 10;

/// A move and what follows it. Its games are all that make the move there, by any order of moves.
#[derive(Debug, Serialize)]
pub struct Branch {
    pub number: usize,
    #[serde(rename = "move", serialize_with = "displayed")]
    pub square: Square,
    /// Whether the player makes it, and not their opponent.
    pub own: bool,
    /// For the player.
    #[serde(flatten)]
    pub tally: Tally,
    /// How many of the games were played lately.
    pub recent: usize,
    /// For the side that makes it.
    pub book: Option<BookValue>,
    /// The name of the position that it leads to.
    pub opening: Option<&'static str>,
    /// Whether another branch reaches that position too, and has the moves from there.
    pub transposes: bool,
    /// The most played comes first.
    pub children: Vec<Branch>,
}

/// A position of the tree in which the player is to move.
pub struct Fork {
    pub game: Game,
    pub options: Vec<Choice>,
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub square: Square,
    pub next: Position,
    pub games: usize,
    pub recent: usize,
}

impl Fork {
    pub fn games(&self) -> usize {
        self.options.iter().map(|one| one.games).sum()
    }

    pub fn line(&self, option: &Choice) -> Line {
        let before = placements(&self.game).map(|(_, square)| square).collect();
        Line {
            before,
            square: option.square,
            opening: opening_name(&self.game),
            games: option.games,
        }
    }
}

#[derive(Default)]
struct Edge {
    tally: Tally,
    by_year: BTreeMap<u16, usize>,
}

/// How often each move was made, by the keys of the positions before and after it.
pub struct Counts {
    color: Color,
    pub tally: Tally,
    edges: HashMap<(i64, i64), Edge>,
}

struct Walk<'a> {
    counts: &'a Counts,
    recent_since: Option<u16>,
    book: &'a Book,
    seen: HashSet<i64>,
    forks: Vec<Fork>,
}

impl Counts {
    pub fn new(color: Color) -> Self {
        Self { color, tally: Tally::default(), edges: HashMap::new() }
    }

    pub fn add(&mut self, game: &Game, winner: Winner, year: u16) {
        self.tally.count(winner, self.color);
        let positions = placements(game).map(|(position, _)| position).chain([game.position()]);
        let keys: Vec<_> = positions.take(MAX_MOVES + 1).map(key).collect();
        for pair in keys.windows(2) {
            let edge = self.edges.entry((pair[0], pair[1])).or_default();
            edge.tally.count(winner, self.color);
            *edge.by_year.entry(year).or_default() += 1;
        }
    }

    pub fn tree(
        &self,
        start: Position,
        recent_since: Option<u16>,
        book: &Book,
    ) -> (Vec<Branch>, Vec<Fork>) {
        let mut walk =
            Walk { counts: self, recent_since, book, seen: HashSet::new(), forks: Vec::new() };
        (walk.branches(&Game::new(start), 1), walk.forks)
    }
}

impl Walk<'_> {
    fn branches(&mut self, game: &Game, number: usize) -> Vec<Branch> {
        let (position, counts) = (game.position(), self.counts);
        let (own, book_moves) = (position.turn() == counts.color, self.book.moves(position));
        let played = |group: &Vec<(Square, Position)>| {
            let (square, next) = group[0];
            let Edge { tally, by_year } = counts.edges.get(&(key(position), key(&next)))?;
            let recent = self
                .recent_since
                .map_or(0, |year| by_year.range(year..).map(|(_, games)| games).sum());
            Some((Choice { square, next, games: tally.games, recent }, *tally))
        };
        let mut options: Vec<_> = distinct_moves(position).iter().filter_map(played).collect();
        options.sort_by_key(|(option, _)| (Reverse(option.games), option.square));
        if own && !options.is_empty() {
            self.forks.push(Fork {
                game: game.clone(),
                options: options.iter().map(|one| one.0).collect(),
            });
        }
        let follows_lone_games = counts.tally.games < FEW_GAMES && number <= LONE_MOVES;
        options.retain(|(option, _)| option.games > 1 || follows_lone_games);
        let branch = |(Choice { square, next, recent, .. }, tally)| {
            let mut longer = game.clone();
            longer.play(square.into()).expect("it is one of the legal moves");
            if longer.position().must_pass() {
                longer.play(Move::Pass).expect("it is forced");
            }
            let transposes = !self.seen.insert(key(&next));
            Branch {
                number,
                square,
                own,
                tally,
                recent,
                book: BookValue::of(square, &book_moves),
                opening: opening_name(&Game::new(next)),
                transposes,
                children: if transposes { Vec::new() } else { self.branches(&longer, number + 1) },
            }
        };
        options.into_iter().map(branch).collect()
    }
}

/// Cuts the branches of fewer than `least` games.
pub fn prune(branches: &mut Vec<Branch>, least: usize) {
    branches.retain(|branch| branch.tally.games >= least);
    branches.iter_mut().for_each(|branch| prune(&mut branch.children, least));
}

/// The tree as an outline. A row has its indent and the moves up to the next fork.
pub fn outline(branches: &[Branch]) -> Vec<(usize, Vec<&Branch>)> {
    let mut rows = Vec::new();
    for first in branches {
        let mut run = vec![first];
        while let [only] = &run[run.len() - 1].children[..] {
            run.push(only);
        }
        let below = outline(&run[run.len() - 1].children);
        rows.push((0, run));
        rows.extend(below.into_iter().map(|(indent, run)| (indent + 1, run)));
    }
    rows
}
