//! Drilling the lines of a study with one colour.
//!
//! A card is a position of the study in which that colour has a choice. Positions are known by
//! their keys, so lines that transpose or mirror each other share their cards.

use std::collections::{HashMap, HashSet};

use outflank_board::{Color, Game, Position, Square, Symmetry};
use outflank_book::Book;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use serde::Serialize;

use super::cards::{CardKind, Day, Schedule};
use crate::error::{LibraryError, Result};
use crate::explorer::ExploredMove;
use crate::library::Library;
use crate::positions::{after_pass, children, distinct_moves, key};
use crate::search::Filter;
use crate::text::{color_name, displayed, each_displayed, lower_case};

#[derive(Debug, Serialize)]
pub struct RepertoireSummary {
    pub study: String,
    #[serde(serialize_with = "lower_case")]
    pub color: Color,
    pub positions: usize,
    pub due: usize,
}

/// One line to play through.
#[derive(Debug, Serialize)]
pub struct Drill {
    #[serde(serialize_with = "displayed")]
    pub start: Position,
    pub moves: Vec<DrillMove>,
}

#[derive(Debug, Serialize)]
pub struct DrillMove {
    #[serde(rename = "move", serialize_with = "displayed")]
    pub square: Square,
    /// The key of the card, as text, if the player is to find this move.
    pub card: Option<String>,
    /// The player's other moves here that the study has.
    #[serde(serialize_with = "each_displayed")]
    pub others: Vec<Square>,
}

struct Repertoire {
    starts: Vec<Position>,
    /// The positions that the study's moves lead to, from each position.
    moves: HashMap<i64, HashSet<i64>>,
    cards: HashSet<i64>,
}

impl Repertoire {
    /// The positions from which one of `targets` can be reached.
    fn leading_to(&self, targets: impl Iterator<Item = i64>) -> HashSet<i64> {
        let mut parents = HashMap::<_, Vec<_>>::new();
        for (&parent, children) in &self.moves {
            children.iter().for_each(|&child| parents.entry(child).or_default().push(parent));
        }
        let (mut reached, mut stack) = (HashSet::new(), Vec::from_iter(targets));
        while let Some(key) = stack.pop() {
            stack.extend(
                parents.get(&key).filter(|_| !reached.contains(&key)).into_iter().flatten(),
            );
            reached.insert(key);
        }
        reached
    }
}

impl Library {
    fn repertoire(&self, study: &str, color: Color) -> Result<Repertoire> {
        let (mut starts, mut moves, mut cards) =
            (Vec::new(), HashMap::<_, HashSet<_>>::new(), HashSet::new());
        for chapter in self.chapters(study)? {
            let tree = chapter.record.tree();
            starts.push(after_pass(chapter.record.game.start()));
            let mut refuted = HashSet::new();
            for id in tree.walk() {
                let Some(parent) = tree[id].parent else { continue };
                let before = &tree[parent].position;
                // A move of one's own that is marked as bad is there as a warning.
                let is_bad =
                    before.turn() == color && matches!(tree[id].note.suffix(), "?" | "??" | "?!");
                if is_bad || refuted.contains(&parent) {
                    refuted.insert(id);
                } else if !before.must_pass() {
                    let from = key(before);
                    moves.entry(from).or_default().insert(key(&tree[id].position));
                    cards.extend(
                        (before.turn() == color && distinct_moves(before).len() > 1)
                            .then_some(from),
                    );
                }
            }
        }
        Ok(Repertoire { starts, moves, cards })
    }

    /// Begins or stops scheduling a study for one colour.
    pub fn set_repertoire(&self, study: &str, color: Color, is_drilled: bool) -> Result<()> {
        if is_drilled && self.repertoire(study, color)?.cards.is_empty() {
            return Err(LibraryError::Request(format!(
                "{study:?} has no move for {color} to choose"
            )));
        }
        let change = match is_drilled {
            true => "INSERT OR IGNORE INTO repertoires VALUES (?, ?)",
            false => "DELETE FROM repertoires WHERE study = ? AND side = ?",
        };
        self.write(|connection| connection.execute(change, [study, color_name(color)]).map(drop))
    }

    pub fn repertoires(&self, day: Day) -> Result<Vec<RepertoireSummary>> {
        let (schedule, listed) = self.read(|connection| {
            let mut query = connection
                .prepare("SELECT study, side = 'black' FROM repertoires ORDER BY study, side")?;
            let listed: Vec<(String, bool)> =
                query.query_map([], |row| row.try_into())?.collect::<Result<_, _>>()?;
            Ok((Schedule::of(connection, CardKind::Repertoire, day)?, listed))
        })?;
        let summary = |(study, is_black): (String, bool)| {
            let color = if is_black { Color::Black } else { Color::White };
            let cards = self.repertoire(&study, color)?.cards;
            let due = cards.iter().filter(|&&card| schedule.is_due(card)).count();
            Ok(RepertoireSummary { study, color, positions: cards.len(), due })
        };
        listed.into_iter().map(summary).collect()
    }

    /// A line of the study, in a random orientation, through cards that are due if any is. The
    /// other side's moves are drawn as often as the library's games have them.
    pub fn drill(&self, study: &str, color: Color, day: Day, seed: u64) -> Result<Drill> {
        let (repertoire, random) =
            (self.repertoire(study, color)?, &mut ChaCha8Rng::seed_from_u64(seed));
        let schedule =
            self.read(|connection| Schedule::of(connection, CardKind::Repertoire, day))?;
        let cards = repertoire.cards.iter().copied();
        let is_any_due = cards.clone().any(|card| schedule.is_due(card));
        let wanted =
            repertoire.leading_to(cards.filter(|&card| !is_any_due || schedule.is_due(card)));
        let starts: Vec<_> =
            repertoire.starts.iter().filter(|start| wanted.contains(&key(start))).collect();
        let empty =
            || LibraryError::Request(format!("{study:?} has no move for {color} to choose"));
        let mut start = **starts.choose(random).ok_or_else(empty)?;
        // The standard start is turned by its first move.
        if start != Position::start(start.size()) {
            start = start.transformed(*Symmetry::ALL.choose(random).unwrap_or(&Symmetry::Identity));
        }

        let (mut position, mut moves) = (start, Vec::new());
        while wanted.contains(&key(&position)) {
            let here = key(&position);
            let known: Vec<_> = children(&position)
                .filter(|(_, next)| repertoire.moves[&here].contains(&key(next)))
                .collect();
            let onward: Vec<_> =
                known.iter().copied().filter(|(_, next)| wanted.contains(&key(next))).collect();
            let played = self.popularity(&position)?;
            let weight = |(_, next): &(Square, Position)| {
                let mirrors = known.iter().filter(|(_, other)| key(other) == key(next)).count();
                // A move that nobody has played still comes up now and then.
                (played.get(&key(next)).copied().unwrap_or(0) as f64 + 0.5) / mirrors as f64
            };
            let candidates = if onward.is_empty() { &known } else { &onward };
            let Ok(&(square, next)) = candidates.choose_weighted(random, weight) else { break };
            let others = known.iter().map(|one| one.0).filter(|&other| other != square).collect();
            let card = repertoire.cards.contains(&here).then(|| here.to_string());
            moves.push(DrillMove { square, card, others });
            position = next;
        }
        Ok(Drill { start, moves })
    }

    /// How many games go from `position` to each next one.
    fn popularity(&self, position: &Position) -> Result<HashMap<i64, usize>> {
        let explored =
            self.explore(&Game::new(*position), &Filter::default(), &Book::empty(position.size()))?;
        let next = |one: &ExploredMove| {
            Some((key(&position.play(one.square.into()).ok()?), one.tally.games))
        };
        Ok(explored.moves.iter().filter_map(next).collect())
    }
}
