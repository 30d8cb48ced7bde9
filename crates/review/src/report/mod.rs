//! Reviews for people and for programs.

mod export;
pub mod html;
mod json;
mod svg;
mod text;

use outflank_board::{Color, Move, Size};

use crate::{Review, ReviewedMove, Totals};

/// The moves of a best line that a table or a comment shows.
const LINE_MOVES: usize = 8;

/// `+4` if it is exact, `~+3.6` if not.
fn value(discs: f64, exact: bool) -> String {
    if exact {
        format!("{discs:+}")
    } else {
        format!("~{:+.1}", (discs * 10.0).round() / 10.0 + 0.0)
    }
}

/// Such as ` (book, depth 22)`, or nothing.
fn book_note(one: &ReviewedMove) -> String {
    one.book_depth.map(|depth| format!(" (book, depth {depth})")).unwrap_or_default()
}

fn loss(one: &ReviewedMove) -> String {
    if one.exact { one.loss.to_string() } else { format!("~{:.1}", one.loss.max(0.1)) }
}

fn line(one: &ReviewedMove) -> String {
    one.line.iter().take(LINE_MOVES).map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// Text from a record, with its control characters shown and not obeyed.
fn shown(text: &str) -> String {
    let is_control =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let show = |c: char| if is_control(c) { c.escape_default().collect() } else { c.to_string() };
    text.chars().map(show).collect()
}

const TOTALS_HEADS: [&str; 7] =
    ["moves", "best", "discs lost", "proved", "a move", "mistakes", "blunders"];

fn totals_cells(totals: &Totals) -> [String; 7] {
    [
        totals.moves.to_string(),
        format!("{:.0}%", 100.0 * totals.best_moves as f64 / totals.moves.max(1) as f64),
        format!("{:.1}", totals.loss),
        totals.exact_loss.to_string(),
        format!("{:.2}", totals.loss_per_move()),
        totals.mistakes.to_string(),
        totals.blunders.to_string(),
    ]
}

impl Review {
    /// Such as `Ada 47-17 Ben`: Black comes first.
    fn title(&self) -> String {
        let area = self.record.game.start().size().area() as i32;
        let margin = self.record.outcome().and_then(|outcome| outcome.margin);
        let black = margin.map(|margin| ((area + margin) / 2, margin));
        let score = black.map_or("against".to_owned(), |(own, by)| format!("{own}-{}", own - by));
        format!("{} {score} {}", shown(self.player(Color::Black)), shown(self.player(Color::White)))
    }

    /// Where and when it was played, how it began and how it ended.
    fn circumstances(&self) -> String {
        let (details, end) = (&self.record.details, self.record.game.position());
        let texts = [&details.event, &details.site, &details.date];
        let mut facts: Vec<String> = texts.into_iter().flatten().map(|text| shown(text)).collect();
        facts.extend((end.size() != Size::STANDARD).then(|| end.size().to_string()));
        facts.extend(self.opening.map(|name| format!("{name} opening")));
        facts.extend(
            (details.given_moves > 0).then(|| format!("{} moves given", details.given_moves)),
        );
        facts.extend(
            details.komi.as_ref().map(|komi| format!("komi {} (not in the values)", shown(komi))),
        );
        facts.extend((!end.is_over()).then(|| "not played to the end".to_owned()));
        if let Some(outcome) = details.outcome {
            let result =
                outcome.winner.map_or("drawn".to_owned(), |winner| format!("won by {winner}"));
            let how = outcome.ending.map(|ending| format!(" ({})", ending.name()));
            facts.push(result + &how.unwrap_or_default());
        }
        facts.join(", ")
    }

    /// Such as `move 31, White's g7 (-6) instead of b2 (+2)`.
    fn describe(one: &ReviewedMove) -> String {
        let ReviewedMove { number, side, played, best, exact, .. } = *one;
        let [own, better] = [one.value, one.best_value].map(|discs| value(discs, exact));
        format!("move {number}, {side}'s {played} ({own}) instead of {best} ({better})")
    }

    fn turning_sentence(&self) -> String {
        let found = self.turning_point().map(Self::describe);
        format!("Turning point: {}.", found.as_deref().unwrap_or("none"))
    }

    /// The discs at the top of a graph. A rout is cut off, so that the close part can be seen.
    fn graph_scale(&self) -> f64 {
        let highest = self.moves.iter().map(|one| one.value.abs()).fold(0.0, f64::max);
        let most = self.record.game.start().size().area() as f64 / 2.0;
        let most = most.max(16.0);
        ((highest.min(most) / 8.0).ceil() * 8.0).max(8.0)
    }
}
