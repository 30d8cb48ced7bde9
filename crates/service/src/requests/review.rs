//! Reviews, in the form that a board shows them.

use outflank_board::{Game, Position, Square};
use outflank_engine::Monitor;
use outflank_records::Record;
use outflank_review::{Options, Review, ReviewedMove, Reviewer};
use serde::Serialize;

use super::BySide;
use super::files::{ExportedFile, in_every_format};
use crate::{Error, words};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ReviewReply {
    pub moves: Vec<MoveReview>,
    pub totals: BySide<Totals>,
    pub opening: Option<&'static str>,
    /// A move's number.
    pub turning_point: Option<usize>,
    pub depth: u32,
    /// The exports come along, since the service does not keep the review.
    pub files: Vec<ExportedFile>,
}

#[derive(Serialize)]
pub struct Totals {
    pub loss: f64,
    pub mistakes: usize,
    pub blunders: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct MoveReview {
    pub number: usize,
    pub side: String,
    pub square: String,
    #[serde(rename = "worth")]
    pub value_text: String,
    pub black_value: f64,
    pub best: String,
    #[serde(rename = "bestWorth")]
    pub best_value_text: String,
    pub loss: f64,
    #[serde(rename = "lost")]
    pub loss_text: String,
    pub exact: bool,
    /// If the values are the book's.
    pub book_depth: Option<u32>,
    pub grade: Option<&'static str>,
    /// Nothing, `?` or `??`.
    pub sign: &'static str,
}

impl From<&ReviewedMove> for MoveReview {
    fn from(one: &ReviewedMove) -> Self {
        let text = |value: f64| words::score(value as f32, one.exact);
        Self {
            number: one.number,
            side: one.side.to_string(),
            square: one.played.to_string(),
            value_text: text(one.value),
            black_value: one.black_value(),
            best: one.best.to_string(),
            best_value_text: text(one.best_value),
            loss: one.loss,
            loss_text: text(one.loss).trim_start_matches('+').to_owned(),
            exact: one.exact,
            book_depth: one.book_depth,
            grade: one.grade().name(),
            sign: one.grade().mark(),
        }
    }
}

fn run(
    record: &Record,
    options: Options,
    monitor: &Monitor,
    report: impl Fn(usize),
) -> Result<Review, Error> {
    let review = Reviewer::new(options)?.review(record, monitor, |done, _| report(done));
    review.ok_or_else(|| Error::new("the review was stopped"))
}

pub(crate) fn whole(
    record: &Record,
    options: Options,
    monitor: &Monitor,
    report: impl Fn(usize),
) -> Result<ReviewReply, Error> {
    let review = run(record, options, monitor, report)?;
    let file =
        |label, extension, text| ExportedFile { label, extension, text, dropped: Vec::new() };
    let mut files = vec![file("Report (HTML)", "html", review.to_html())];
    files.extend(in_every_format(|format| review.annotated(format)));
    let problems: String = review.mistakes().map(|one| review.practice_position(one)).collect();
    files.extend(
        (!problems.is_empty()).then(|| file("Mistakes as problems (OBF)", "obf", problems)),
    );
    Ok(ReviewReply {
        moves: review.moves.iter().map(MoveReview::from).collect(),
        totals: BySide::from_fn(|side| {
            let totals = review.totals(side);
            Totals { loss: totals.loss, mistakes: totals.mistakes, blunders: totals.blunders }
        }),
        opening: review.opening,
        turning_point: review.turning_point().map(|one| one.number),
        depth: review.depth,
        files,
    })
}

/// Solved if `exact`, and else estimated, as the move that it is tried in place of was.
pub(crate) fn one_move(
    position: Position,
    square: Square,
    exact: bool,
    mut options: Options,
    monitor: &Monitor,
) -> Result<MoveReview, Error> {
    let mut game = Game::new(position);
    game.play(square.into())?;
    (options.exact, options.threads) = (exact.then(|| position.empties().len()), 1);
    Ok(MoveReview::from(&run(&Record::new(game), options, monitor, drop)?.moves[0]))
}
