//! Reviews, in the form that the page shows them.

use outflank_board::{Color, Game, Position, Square};
use outflank_engine::Monitor;
use outflank_play::words::worth;
use outflank_records::Record;
use outflank_review::{Options, Review, ReviewedMove, Reviewer};
use serde_json::{Value, json};

use crate::files::{file, in_every_format};
use crate::refusal::Refusal;

fn run(
    record: &Record,
    options: Options,
    monitor: &Monitor,
    progress: impl FnMut(usize, usize),
) -> Result<Review, Refusal> {
    let review = Reviewer::new(options)?.review(record, monitor, progress);
    review.ok_or_else(|| Refusal::new("the review was stopped"))
}

/// With its exports, since the server does not keep it.
pub fn whole(
    record: &Record,
    options: Options,
    monitor: &Monitor,
    tell: impl Fn(Value),
) -> Result<Value, Refusal> {
    let review = run(record, options, monitor, |done, _| tell(done.into()))?;
    let totals = |side| {
        let totals = review.totals(side);
        json!({ "loss": totals.loss, "mistakes": totals.mistakes, "blunders": totals.blunders })
    };
    let mut files = vec![file("Report (HTML)", "html", &review.to_html())];
    files.extend(in_every_format(|format| review.annotated(format)));
    let problems: String = review.mistakes().map(|one| review.practice_position(one)).collect();
    files.extend(
        (!problems.is_empty()).then(|| file("Mistakes as problems (OBF)", "obf", &problems)),
    );
    Ok(json!({
        "moves": review.moves.iter().map(judged).collect::<Vec<_>>(),
        "totals": { "Black": totals(Color::Black), "White": totals(Color::White) },
        "opening": review.opening,
        "turningPoint": review.turning_point().map(|one| one.number),
        "depth": review.depth,
        "files": files,
    }))
}

/// Solved if `exact`, and else estimated, as the move that it is tried in place of was.
pub fn one_move(
    position: Position,
    square: Square,
    exact: bool,
    mut options: Options,
    monitor: &Monitor,
) -> Result<Value, Refusal> {
    let mut game = Game::new(position);
    game.play(square.into())?;
    options.exact = exact.then(|| position.empties().len());
    let review = run(&Record::new(game), options, monitor, |_, _| {})?;
    Ok(review.moves.first().map(judged).into())
}

fn judged(one: &ReviewedMove) -> Value {
    let shown = |value: f64| worth(value as f32, one.exact);
    json!({
        "number": one.number,
        "side": one.side.to_string(),
        "square": one.played.to_string(),
        "worth": shown(one.value),
        "blackValue": one.black_value(),
        "best": one.best.to_string(),
        "bestWorth": shown(one.best_value),
        "loss": one.loss,
        "lost": shown(one.loss).trim_start_matches('+'),
        "exact": one.exact,
        "grade": one.grade().name(),
        "sign": one.grade().mark(),
    })
}
