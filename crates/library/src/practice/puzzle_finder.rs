//! Reviewing games, and finding among their mistakes the positions with one clearly best move.

use outflank_board::{Move, Position, Size};
use outflank_engine::{Assessment, Candidates, Engine, Limits, Monitor, Settings, hundredths};
use outflank_review::{Options, Review, ReviewedMove, Reviewer};
use rusqlite::params;
use serde::Serialize;

use crate::error::{LibraryError, Result};
use crate::games::{GameId, given_moves};
use crate::library::Library;
use crate::positions::key;

/// A puzzle with no more empty squares is proved.
const PROVED_EMPTIES: usize = 20;
/// The first pass only finds suspects, so it looks less far than a review that somebody reads.
const SCREENING_EMPTIES: usize = 16;
/// How far the best move must lead the second, in discs, unless it alone keeps the result.
const CLEAR_LEAD: f32 = 4.0;
/// A position that is won or lost by more than this part of the board teaches little.
const MAX_MARGIN_PART: f32 = 0.5;
/// A puzzle's difficulty is 1, and 1 more for each of these depths up to the last that misses it.
const DIFFICULTY_DEPTHS: [u32; 4] = [1, 2, 4, 6];
const HASH_MEGABYTES: usize = 64;

/// For the first pass, and for the search that confirms a puzzle.
const fn depths(size: Size) -> (u32, u32) {
    match size.side() {
        ..=8 => (9, 13),
        10 => (6, 10),
        _ => (4, 7),
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Examined {
    /// That had not been reviewed before.
    pub games: usize,
    /// That are new.
    pub puzzles: usize,
}

impl Library {
    /// Reviews those of `games` that have not been, and keeps their losses and their puzzles. Each
    /// game is stored when it is done. `progress` is told how many are done, and how many there are.
    pub fn examine(
        &self,
        games: &[GameId],
        mut options: Options,
        monitor: &Monitor,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<Examined> {
        let wanted = self.read(|connection| {
            let mut query = connection.prepare("SELECT 1 FROM reviews WHERE game = ?")?;
            let unreviewed = |&id: &GameId| {
                query.exists([id]).map(|is_done| (!is_done).then_some(id)).transpose()
            };
            games.iter().filter_map(unreviewed).collect::<rusqlite::Result<Vec<_>>>()
        })?;
        let mut settings = Settings::default();
        (settings.hash_megabytes, settings.kernels) = (HASH_MEGABYTES, options.kernels);
        let (mut engine, mut examined) = (Engine::new(settings)?, Examined::default());
        (options.exact, options.proves_sweeps) = (Some(SCREENING_EMPTIES), false);
        progress(0, wanted.len());
        for id in &wanted {
            let mut record = self.game(*id)?;
            record.details.given_moves = given_moves(&record);
            options.depth = Some(depths(record.game.start().size()).0);
            let review = Reviewer::new(options)?
                .review(&record, monitor, |_, _| ())
                .ok_or(LibraryError::Stopped)?;
            let found = review
                .mistakes()
                .filter_map(|one| Some((one, solution(&mut engine, one, monitor)?)));
            let found: Vec<_> = found.collect();
            if monitor.is_stopped() {
                return Err(LibraryError::Stopped);
            }
            examined.puzzles += self.store(*id, &review, &found)?;
            examined.games += 1;
            progress(examined.games, wanted.len());
        }
        Ok(examined)
    }

    fn store(
        &self,
        id: GameId,
        review: &Review,
        found: &[(&ReviewedMove, Solution)],
    ) -> Result<usize> {
        let losses: Vec<_> = review.moves.iter().map(|one| one.loss).collect();
        self.write(|connection| {
            let losses = serde_json::json!(losses).to_string();
            connection
                .execute("INSERT OR IGNORE INTO reviews VALUES (?, ?)", params![id, losses])?;
            let mut insert = connection.prepare_cached(
                "INSERT OR IGNORE INTO puzzles VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            )?;
            let store = |(mistake, solution): &(&ReviewedMove, Solution)| {
                insert.execute(params![
                    key(&mistake.position),
                    id,
                    mistake.number,
                    mistake.position.to_string(),
                    mistake.played.to_string(),
                    solution.best.to_string(),
                    hundredths(solution.value),
                    solution.exact,
                    solution.difficulty,
                    review.opening,
                ])
            };
            found.iter().map(store).sum()
        })
    }
}

struct Solution {
    best: Move,
    value: f32,
    exact: bool,
    difficulty: usize,
}

/// The one clearly best move in the position of `mistake`, if it has one.
fn solution(engine: &mut Engine, mistake: &ReviewedMove, monitor: &Monitor) -> Option<Solution> {
    let position = &mistake.position;
    let most = MAX_MARGIN_PART * position.size().area() as f32;
    let mut best_two = |depth: Option<u32>| {
        let moves = best_moves(engine, position, 2, depth, monitor);
        let [best, second] = <[Assessment; 2]>::try_from(moves).ok()?;
        let result = |one: &Assessment| one.value.partial_cmp(&0.0);
        let is_clear = best.value - second.value >= CLEAR_LEAD
            || best.exact && second.exact && result(&best) != result(&second);
        (is_clear && best.value.abs() <= most && best.played != mistake.played.into())
            .then_some(best)
    };
    let (shallow, deep) = depths(position.size());
    let best = match position.empties().len() <= PROVED_EMPTIES {
        true => best_two(None).filter(|best| best.exact)?,
        // An estimate must hold at two depths.
        false => best_two(Some(shallow))
            .and_then(|first| best_two(Some(deep)).filter(|it| it.played == first.played))?,
    };
    let misses = |&depth: &u32| {
        let found = best_moves(engine, position, 1, Some(depth), monitor);
        found.first().is_none_or(|first| first.played != best.played)
    };
    let difficulty = DIFFICULTY_DEPTHS.iter().rposition(misses).map_or(1, |last| last + 2);
    Some(Solution { best: best.played, value: best.value, exact: best.exact, difficulty })
}

fn best_moves(
    engine: &mut Engine,
    position: &Position,
    count: usize,
    depth: Option<u32>,
    monitor: &Monitor,
) -> Vec<Assessment> {
    let mut limits = Limits::default();
    limits.depth = depth;
    engine.analyze(position, Candidates::Best(count), limits, monitor, |_| ()).moves
}
