//! Where a player loses discs, and what to practise.

use std::collections::BTreeMap;

use outflank_engine::hundredths;
use outflank_review::opening_name;
use rusqlite::OptionalExtension;
use serde::Serialize;

use super::puzzles::PuzzleQuery;
use super::themes::Theme;
use crate::error::{LibraryError, Result, damaged};
use crate::games::{self, GameId};
use crate::library::Library;
use crate::positions::placements;
use crate::search::{Filter, Query};

const TO_PRACTISE: usize = 3;
/// The trend of games that are all of one year is over so many runs of them.
const RUNS: usize = 5;

#[derive(Debug, Serialize)]
pub struct Weaknesses {
    pub player: String,
    /// That have been reviewed.
    pub games: usize,
    #[serde(flatten)]
    pub losses: Losses,
    /// By phase, opening, colour and kind of square. Within each, the greatest loss comes first.
    pub groups: Vec<Group>,
    /// The earliest period comes first.
    pub trend: Vec<Period>,
    /// The groups that lose most beyond the player's mean, of those that have puzzles.
    pub practise: Vec<Group>,
}

/// Over the moves that the player chose.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Losses {
    pub moves: usize,
    /// Discs.
    pub loss: f64,
    pub loss_per_move: f64,
}

impl Losses {
    fn add(&mut self, moves: usize, loss: f64) {
        (self.moves, self.loss) = (self.moves + moves, hundredths(self.loss + loss));
        self.loss_per_move = hundredths(self.loss / self.moves.max(1) as f64);
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Group {
    pub theme: Theme,
    pub subject: String,
    #[serde(flatten)]
    pub losses: Losses,
    /// How many puzzles the player's mistakes of this kind have given.
    pub puzzles: usize,
}

#[derive(Debug, Serialize)]
pub struct Period {
    pub name: String,
    #[serde(flatten)]
    pub losses: Losses,
}

impl Library {
    /// The report on the filter's player, over those of `games` that have been examined.
    pub fn weaknesses(&self, filter: &Filter, games: &[GameId]) -> Result<Weaknesses> {
        let asked =
            filter.player.as_ref().ok_or_else(|| LibraryError::Request("name a player".into()))?;
        let player = self.player(asked)?;
        let filter = Filter { player: Some(player.clone()), ..filter.clone() };
        let (mut by_theme, mut by_game) = (BTreeMap::<_, Losses>::new(), Vec::new());
        let own = self.search_sides(&Query { filter, ..Query::default() })?;
        for (id, side) in own.into_iter().rev().filter(|(id, _)| games.contains(id)) {
            let Some(lost) = self.losses(id)? else { continue };
            let (record, mut losses) = (self.game(id)?, Losses::default());
            let given = games::given_moves(&record);
            let opening = opening_name(&record.game).filter(|_| given == 0);
            let chosen = placements(&record.game).zip(lost).skip(given);
            for ((position, played), loss) in
                chosen.filter(|((position, _), _)| Some(position.turn()) == side)
            {
                losses.add(1, loss);
                for theme in Theme::all_of(position, played, opening) {
                    by_theme.entry(theme).or_default().add(1, loss);
                }
            }
            by_game.push((games::year(record.details.date.as_deref()), losses));
        }

        let puzzles =
            self.puzzles(&PuzzleQuery { player: Some(player.clone()), ..PuzzleQuery::default() })?;
        let group = |(theme, losses): (Theme, Losses)| {
            let puzzles = puzzles.iter().filter(|one| one.themes.contains(&theme)).count();
            Group { subject: theme.subject(), theme, losses, puzzles }
        };
        let mut groups: Vec<_> = by_theme.into_iter().map(group).collect();
        for of_a_kind in
            groups.chunk_by_mut(|one, other| one.theme.heading() == other.theme.heading())
        {
            of_a_kind.sort_by(|one, other| other.losses.loss.total_cmp(&one.losses.loss));
        }
        let losses = sum(&by_game);
        let excess = |one: &Group| one.losses.loss - losses.loss_per_move * one.losses.moves as f64;
        let mut practise = groups.clone();
        practise.retain(|one| one.puzzles > 0);
        practise.sort_by(|one, other| excess(other).total_cmp(&excess(one)));
        practise.truncate(TO_PRACTISE);
        Ok(Weaknesses {
            player,
            games: by_game.len(),
            losses,
            groups,
            trend: trend(&by_game),
            practise,
        })
    }

    fn losses(&self, id: GameId) -> Result<Option<Vec<f64>>> {
        let losses =
            |row: &rusqlite::Row| serde_json::from_str(row.get_ref(0)?.as_str()?).map_err(damaged);
        self.read(|connection| {
            connection
                .query_row("SELECT losses FROM reviews WHERE game = ?", [id], losses)
                .optional()
        })
    }
}

fn sum(games: &[(u16, Losses)]) -> Losses {
    let mut all = Losses::default();
    games.iter().for_each(|(_, one)| all.add(one.moves, one.loss));
    all
}

/// `games` have their years, and are in the order of play.
fn trend(games: &[(u16, Losses)]) -> Vec<Period> {
    let years: Vec<_> = games.chunk_by(|one, next| one.0 == next.0).collect();
    if years.len() > 1 {
        let name = |year: u16| if year == 0 { "Undated".to_owned() } else { year.to_string() };
        return years
            .into_iter()
            .map(|run| Period { name: name(run[0].0), losses: sum(run) })
            .collect();
    }
    let length = games.len().div_ceil(RUNS).max(1);
    let period = |(index, run): (usize, &[(u16, Losses)])| {
        let (first, last) = (index * length + 1, index * length + run.len());
        let name = if first == last {
            format!("Game {first}")
        } else {
            format!("Games {first} to {last}")
        };
        Period { name, losses: sum(run) }
    };
    games.chunks(length).enumerate().map(period).collect()
}
