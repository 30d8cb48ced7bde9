//! The puzzles that the library holds, and those that are due.

use outflank_board::{Color, Position, Square};
use serde::{Deserialize, Serialize};

use super::cards::{CardKind, Day, Schedule};
use super::themes::Theme;
use crate::error::Result;
use crate::games::GameId;
use crate::library::Library;
use crate::search::{Filter, Selection};
use crate::text::{color_name, displayed, lower_case, parsed};

/// More new puzzles a day would bury the player in repetitions a week later.
const NEW_A_DAY: usize = 20;

#[derive(Clone, Debug, Serialize)]
pub struct Puzzle {
    /// It is text in JSON, since JavaScript has no room for 64 bits.
    #[serde(serialize_with = "displayed")]
    pub key: i64,
    #[serde(serialize_with = "displayed")]
    pub position: Position,
    #[serde(serialize_with = "lower_case")]
    pub turn: Color,
    #[serde(serialize_with = "displayed")]
    pub best: Square,
    pub value: f64,
    /// Whether `best` is proved to be the only move of that value.
    pub exact: bool,
    /// From 1 to 5.
    pub difficulty: u8,
    /// The game that it comes from, the move's number in that, and who played what.
    pub game: GameId,
    pub number: usize,
    pub player: Option<String>,
    #[serde(serialize_with = "displayed")]
    pub played: Square,
    pub themes: Vec<Theme>,
}

/// A puzzle must meet every part that is given.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct PuzzleQuery {
    /// Who made the mistake.
    pub player: Option<String>,
    pub theme: Option<Theme>,
    pub difficulty: Option<u8>,
    pub game: Option<GameId>,
}

fn puzzle(row: &rusqlite::Row) -> rusqlite::Result<Puzzle> {
    let (position, played): (Position, _) = (parsed(row, "position")?, parsed(row, "played")?);
    Ok(Puzzle {
        key: row.get("key")?,
        position,
        turn: position.turn(),
        best: parsed(row, "best")?,
        value: row.get("value")?,
        exact: row.get("exact")?,
        difficulty: row.get("difficulty")?,
        game: row.get("game")?,
        number: row.get("number")?,
        player: row.get(color_name(position.turn()))?,
        played,
        themes: Theme::all_of(&position, played, row.get_ref("opening")?.as_str_or_null()?),
    })
}

impl Library {
    /// Those of the game that was added last come first.
    pub fn puzzles(&self, query: &PuzzleQuery) -> Result<Vec<Puzzle>> {
        self.read(|connection| {
            let filter = Filter { player: query.player.clone(), ..Filter::default() };
            let sides = Selection::of(connection, &filter)?.sides;
            let mut all = connection.prepare(
                "SELECT puzzles.*, (SELECT name FROM names WHERE id = black) AS black, \
                 (SELECT name FROM names WHERE id = white) AS white \
                 FROM puzzles JOIN games ON games.id = game ORDER BY game DESC, number",
            )?;
            let mut puzzles: Vec<_> = all.query_map([], puzzle)?.collect::<Result<_, _>>()?;
            puzzles.retain(|one| {
                sides.as_ref().is_none_or(|sides| sides.get(&one.game) == Some(&one.turn))
                    && query.theme.as_ref().is_none_or(|theme| one.themes.contains(theme))
                    && query.difficulty.is_none_or(|difficulty| one.difficulty == difficulty)
                    && query.game.is_none_or(|game| one.game == game)
            });
            Ok(puzzles)
        })
    }

    /// Those to repeat on `day`, then its share of new ones.
    pub fn due_puzzles(&self, query: &PuzzleQuery, day: Day) -> Result<Vec<Puzzle>> {
        let schedule = self.read(|connection| Schedule::of(connection, CardKind::Puzzle, day))?;
        let due = self.puzzles(query)?.into_iter().filter(|one| schedule.is_due(one.key));
        let (new, mut puzzles): (Vec<_>, Vec<_>) = due.partition(|one| schedule.is_new(one.key));
        puzzles.extend(new.into_iter().take(NEW_A_DAY.saturating_sub(schedule.introduced)));
        Ok(puzzles)
    }
}
