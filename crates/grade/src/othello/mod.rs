//! The Othello assignment, judged by playing against the program.

mod board;
mod computer;
mod ending;
mod games;
mod layout;
mod protocol;
mod setup;
mod validation;

use self::games::Referee;
use self::protocol::Opening;
use crate::evidence::Evidence;
use crate::play::dialogue::Runner;
use crate::play::words::{last_line, mentions};

/// `source` is the program's text, in which only the mention of a computer player is sought.
pub fn examine(runner: &dyn Runner, source: &str, evidence: &mut Evidence) {
    let opening = match Opening::find(runner, &[], None) {
        Ok(opening) => opening,
        Err(verdict) => return evidence.obstruct(verdict),
    };
    setup::check(&opening, evidence);
    let (notation, first) = match opening.find_notation() {
        Ok(found) => found,
        Err(verdict) => return evidence.obstruct(verdict),
    };
    if let Ok(table) = opening.begin(opening.size) {
        let question = last_line(&table.dialogue.screen);
        let is_swapped =
            notation.column_first && mentions(question, "row") && !mentions(question, "col~");
        if is_swapped {
            evidence.check("flips", "confuses rows with columns", false, || {
                table.dialogue.example("it asks for the row, and takes the answer for the column")
            });
        }
    }
    Referee { opening: &opening, notation, first, evidence, endings: Default::default() }
        .play_all();
    validation::check(&opening, notation, first, evidence);
    computer::check(
        runner,
        notation,
        first,
        mentions(source, "computer cpu ai greedy minimax minmax"),
        evidence,
    );
}
