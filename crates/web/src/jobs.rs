//! The searches that a tab can ask for.

use std::time::Duration;

use outflank_board::{Move, Position};
use outflank_engine::{Analysis, Candidates, Level, Limits, Monitor};
use outflank_play::words;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::engines::{Need, Share};
use crate::files::Described;
use crate::refusal::Refusal;
use crate::{Shared, review};

/// So that a forgotten tab does not keep a core busy; and the same when asked to go deeper.
const ANALYSIS_TIME: Duration = Duration::from_secs(20);
const DEEP_ANALYSIS_TIME: Duration = Duration::from_secs(600);
/// More of a line than the page has room for.
const LINE_MOVES: usize = 40;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Job {
    /// The values of every move, as news after each round.
    Values { position: String, deep: bool },
    /// The move of an opponent.
    Reply { position: String, level: u32 },
    /// With news of how many moves are done.
    Review { game: Described },
    /// A second try at a move of a review, which is judged as the first was.
    Retry { position: String, square: String, exact: bool },
}

impl Job {
    pub const fn need(&self) -> Need {
        match self {
            Self::Values { .. } | Self::Reply { .. } => Need::Engine,
            Self::Review { .. } => Need::Review,
            Self::Retry { .. } => Need::Retry,
        }
    }

    pub fn run(
        self,
        share: &Share,
        monitor: &Monitor,
        shared: &Shared,
        tell: impl Fn(Value),
    ) -> Result<Value, Refusal> {
        let mut review_options = share.review_options();
        review_options.depth = shared.options.review_depth;
        match self {
            Self::Values { position, deep } => {
                let (position, mut limits) = (position.parse()?, Limits::default());
                limits.time = Some(if deep { DEEP_ANALYSIS_TIME } else { ANALYSIS_TIME });
                let report = |round: &Analysis| tell(values(round));
                Ok(values(&share.engine()?.analyze(
                    &position,
                    Candidates::All,
                    limits,
                    monitor,
                    report,
                )))
            }
            Self::Reply { position, level } => {
                let (position, level): (Position, Level) =
                    (position.parse()?, level.to_string().parse()?);
                let limits = Limits::default().or_brisk(position.size());
                let seed = shared.seed(position.empties().len());
                let choice = share.engine()?.choose_at(level, &position, limits, seed, monitor);
                let choice = choice.ok_or_else(|| Refusal::new("the game is already over"))?;
                Ok(choice.best.to_string().into())
            }
            Self::Review { game } => review::whole(&game.record()?, review_options, monitor, tell),
            Self::Retry { position, square, exact } => {
                review::one_move(position.parse()?, square.parse()?, exact, review_options, monitor)
            }
        }
    }
}

fn line(moves: &[Move]) -> Vec<String> {
    moves.iter().take(LINE_MOVES).map(Move::to_string).collect()
}

fn values(analysis: &Analysis) -> Value {
    let moves = analysis.moves.iter().map(|assessment| {
        json!({
            "square": assessment.played.to_string(),
            "value": assessment.value,
            "exact": assessment.exact,
            "worth": words::worth(assessment.value, assessment.exact),
            "line": line(&assessment.line),
        })
    });
    json!({ "depth": analysis.depth, "nodes": analysis.nodes, "moves": moves.collect::<Vec<_>>() })
}
