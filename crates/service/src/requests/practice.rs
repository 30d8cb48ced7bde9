//! Puzzles, drills and their schedule.

use outflank_engine::Monitor;
use outflank_library::practice::{
    CardKind, Day, Drill, Examined, Puzzle, PuzzleQuery, RepertoireSummary, Weaknesses,
};
use outflank_library::{Filter, GameId, Library, Query};
use outflank_review::Options;
use serde::{Deserialize, Serialize};

use super::Side;
use crate::Error;

/// More than anybody solves at a sitting.
const MAX_PUZZLES: usize = 500;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum PracticeRequest {
    /// What is due.
    Today {
        day: Day,
    },
    /// With a day, only those that are due.
    Puzzles {
        query: PuzzleQuery,
        day: Option<Day>,
    },
    /// A try at a card, whose key is a number as text.
    Answer {
        card: CardKind,
        key: String,
        right: bool,
        day: Day,
    },
    /// Begins or stops scheduling a study.
    Repertoire {
        study: String,
        color: Side,
        drilled: bool,
    },
    Drill {
        study: String,
        color: Side,
        day: Day,
    },
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum PracticeReply {
    Today {
        puzzles: usize,
        due: usize,
        repertoires: Vec<RepertoireSummary>,
    },
    Puzzles(Vec<Puzzle>),
    /// Until the card is due again.
    Days(i64),
    Drill(Drill),
    Done,
}

pub(crate) fn answer(
    library: &Library,
    request: PracticeRequest,
    seed: u64,
) -> Result<PracticeReply, Error> {
    Ok(match request {
        PracticeRequest::Today { day } => PracticeReply::Today {
            puzzles: library.puzzles(&PuzzleQuery::default())?.len(),
            due: library.due_puzzles(&PuzzleQuery::default(), day)?.len(),
            repertoires: library.repertoires(day)?,
        },
        PracticeRequest::Puzzles { query, day } => {
            let puzzles = day
                .map_or_else(|| library.puzzles(&query), |day| library.due_puzzles(&query, day))?;
            PracticeReply::Puzzles(puzzles.into_iter().take(MAX_PUZZLES).collect())
        }
        PracticeRequest::Answer { card, key, right, day } => {
            PracticeReply::Days(library.answer_card(card, key.parse()?, right, day)?)
        }
        PracticeRequest::Repertoire { study, color, drilled } => {
            library.set_repertoire(&study, color.into(), drilled).map(|()| PracticeReply::Done)?
        }
        PracticeRequest::Drill { study, color, day } => {
            // Otherwise a fixed seed would drill one line for ever.
            let seed = seed.wrapping_add(day.now.into());
            PracticeReply::Drill(library.drill(&study, color.into(), day, seed)?)
        }
    })
}

#[derive(Serialize)]
pub struct ExamineReply {
    #[serde(flatten)]
    pub examined: Examined,
    /// If the games are a player's.
    pub weaknesses: Option<Weaknesses>,
}

/// Makes puzzles from one game, or else from the `latest` that the filter lets through.
pub(crate) fn examine(
    library: &Library,
    (game, filter, latest): (Option<GameId>, Filter, usize),
    options: Options,
    monitor: &Monitor,
    report: impl Fn(usize, usize),
) -> Result<ExamineReply, Error> {
    let player = filter.player.as_deref().map(|name| library.player(name)).transpose()?;
    let query = Query { filter: Filter { player, ..filter }, ..Query::default() };
    let mut games = game.map_or_else(|| library.search(&query), |game| Ok(vec![game]))?;
    games.truncate(latest);
    let examined = library.examine(&games, options, monitor, report)?;
    let weaknesses =
        query.filter.player.as_ref().map(|_| library.weaknesses(&query.filter, &games));
    Ok(ExamineReply { examined, weaknesses: weaknesses.transpose()? })
}
