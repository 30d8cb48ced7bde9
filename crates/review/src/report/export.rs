//! Reviews for other Othello programs: annotated games, and positions to practise.

use outflank_records::{Format, Record};

use super::{line, loss, value};
use crate::{Review, ReviewedMove};

impl Review {
    /// The game with what `format` can hold of the review: in GGF each move's value, in PGN and
    /// SGF a comment with its value, its loss and the best line.
    pub fn annotated(&self, format: Format) -> Record {
        let mut record = self.record.clone();
        let turning_point = self.turning_point().map(|one| one.number);
        for one in &self.moves {
            let note = record.notes.entry(one.ply).or_default();
            if format == Format::Ggf {
                note.hundredths = Some((one.value * 100.0).round() as i32);
                continue;
            }
            let mut comment = value(one.value, one.exact);
            if one.given {
                comment += " given";
            } else if one.loss > 0.0 {
                let grade =
                    one.grade().name().map(|name| format!(" a {name} that")).unwrap_or_default();
                let best = value(one.best_value, one.exact);
                comment += &format!(",{grade} loses {}; best {} ({best})", loss(one), line(one));
            }
            if turning_point == Some(one.number) {
                comment += "; the turning point";
            }
            note.comment = Some(match note.comment.take() {
                // It was reviewed before.
                Some(own) if own == comment || own.starts_with(&format!("{comment}. ")) => own,
                Some(own) => format!("{comment}. {own}"),
                None => comment,
            });
        }
        record
    }

    /// The position before a move as an OBF problem, under a comment that says what was played.
    /// It has scores only if they are exact.
    pub fn practice_position(&self, one: &ReviewedMove) -> String {
        let (game, title) = (self.record.number, self.title());
        let mut text =
            format!("% Game {game}, {title}: {}\n{};", Self::describe(one), one.position);
        if one.exact {
            let scores =
                format!(" {}:{:+}; {}:{:+};", one.best, one.best_value, one.played, one.value);
            text += &scores.to_uppercase();
        }
        text + "\n"
    }
}
