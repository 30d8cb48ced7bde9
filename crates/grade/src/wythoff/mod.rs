//! The Wythoff assignment, judged by playing against the program.

mod display;
mod games;
mod protocol;
mod replies;
mod validation;

use self::games::Referee;
use self::protocol::Opening;
use crate::evidence::{Evidence, Example, Verdict};
use crate::play::dialogue::Runner;

/// The brief lets the MIPS program have a second person in the computer's place.
pub fn examine(runner: &dyn Runner, allows_two_people: bool, evidence: &mut Evidence) {
    let found =
        Opening::find(runner, evidence).and_then(|opening| Ok((opening.find_notation()?, opening)));
    let ((notation, is_two_people), opening) = match found {
        Ok(found) => found,
        Err(verdict) => return evidence.obstruct(verdict),
    };
    if is_two_people {
        let detail = "a second person plays in the computer's place";
        let verdict = match allows_two_people {
            true => Verdict::new(1.0, format!("{detail}, which is allowed here")),
            false => Verdict::faulty(0.0, "has no computer player", Example::new(detail)),
        };
        evidence.settle("computer", verdict);
    }
    let empty_heap = Referee::play_all(&opening, notation, is_two_people, evidence);
    validation::check(&opening, notation, empty_heap.as_ref(), evidence);
}
