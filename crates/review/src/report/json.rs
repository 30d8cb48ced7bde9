//! Reviews for scripts. A field that has been released keeps its name and meaning.

use outflank_board::{Color, Move};
use serde_json::{Value, json};

use crate::{PlayerTotals, Review, ReviewedMove, Totals};

/// An exact value is a whole number, and is written as one.
fn discs(value: f64) -> Value {
    if value.fract() == 0.0 { (value as i64).into() } else { value.into() }
}

fn side(color: Color) -> String {
    color.to_string().to_lowercase()
}

fn of_move(one: &ReviewedMove) -> Value {
    json!({
        "number": one.number,
        "move": one.played.to_string(),
        "side": side(one.side),
        "value": discs(one.value),
        "best": one.best.to_string(),
        "best_value": discs(one.best_value),
        "loss": discs(one.loss),
        "exact": one.exact,
        "book_depth": one.book_depth,
        "given": one.given,
        "grade": one.grade().name(),
        "line": one.line.iter().map(Move::to_string).collect::<Vec<_>>(),
    })
}

fn of_totals(totals: &Totals) -> Value {
    json!({
        "moves": totals.moves,
        "best_moves": totals.best_moves,
        "loss": discs(totals.loss),
        "exact_loss": discs(totals.exact_loss),
        "loss_per_move": discs(totals.loss_per_move()),
        "mistakes": totals.mistakes,
        "blunders": totals.blunders,
    })
}

impl Review {
    /// The object that `outflank review --json` prints.
    pub fn to_json(&self) -> Value {
        let (record, details) = (&self.record, &self.record.details);
        json!({
            "format": 1,
            "game": record.number,
            "black": details.black,
            "white": details.white,
            "event": details.event,
            "date": details.date,
            "size": record.game.start().size().side(),
            "start": record.game.start().to_string(),
            "finished": record.game.position().is_over(),
            "score": record.outcome().and_then(|outcome| outcome.margin),
            "opening": self.opening,
            "given_moves": details.given_moves,
            "depth": self.depth,
            "turning_point": self.turning_point().map(|one| one.number),
            "totals": {
                "black": of_totals(&self.totals(Color::Black)),
                "white": of_totals(&self.totals(Color::White)),
            },
            "moves": self.moves.iter().map(of_move).collect::<Vec<_>>(),
        })
    }
}

impl PlayerTotals {
    /// The object that `outflank review --totals --json` prints.
    pub fn to_json(&self) -> Value {
        let Self { name, games, wins, draws, losses, totals } = self;
        json!({
            "player": name,
            "games": games,
            "wins": wins,
            "draws": draws,
            "losses": losses,
            "totals": of_totals(totals),
        })
    }
}
