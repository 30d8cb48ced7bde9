//! The computer's replies, and our own moves, as the heaps show them.
//!
//! Most programs show the heaps only after both have moved. If the two moves then do not add up,
//! the pattern over many turns tells which of them was carried out wrongly.

use std::collections::BTreeSet;

use outflank_wythoff::Heap;

use super::display::Heaps;
use super::protocol::{Move, limit};
use crate::evidence::{Evidence, Example};
use crate::play::words::{is_among, is_number, mentions, split};

/// With so many free choices, a fair computer misses one of the three less than once in a million runs.
const TURNS_FOR_VARIETY: usize = 45;
pub const WRONG_HEAPS: &str = "shows the wrong heaps after a move";

/// One round in which the computer should have replied.
pub struct Round {
    pub ours: Heap,
    /// After our move, and after the reply.
    pub between: Heaps,
    pub shown: Heaps,
    pub messages: Vec<String>,
    pub example: Example,
}

impl Round {
    fn reply(&self) -> Option<Move> {
        match [0, 1].map(|heap| self.between[heap] - self.shown[heap]) {
            [take, 0] => Some((Heap::A, take)),
            [0, take] => Some((Heap::B, take)),
            [a, b] => (a == b).then_some((Heap::Both, a)),
        }
    }

    /// The lines that tell of the computer's move.
    fn announcement(&self) -> Vec<&str> {
        let lines = || {
            self.messages
                .iter()
                .map(String::as_str)
                .filter(|line| !line.trim_end().ends_with(['?', ':', '>']) && !line.contains('?'))
        };
        let own: Vec<&str> = lines()
            .filter(|line| mentions(line, "computer~ cpu i my ai bot machine opponent"))
            .collect();
        let has_number = |lines: &[&str]| lines.iter().flat_map(|line| split(line)).any(is_number);
        if has_number(&own) {
            own
        } else {
            lines().filter(|line| !mentions(line, "you your round")).collect()
        }
    }

    /// None if no move is announced.
    fn is_announced_rightly(&self, (heap, take): Move) -> Option<bool> {
        let words: Vec<&str> = self.announcement().into_iter().flat_map(split).collect();
        let named = |at: usize| {
            let is_label =
                words[at] != "a" || at > 0 && is_among(words[at - 1], "heap~ pile~ from ' \" ( :");
            ["a", "b", "c both each"]
                .iter()
                .position(|names| is_label && is_among(words[at], names))
        };
        let names: BTreeSet<usize> = (0..words.len()).filter_map(named).collect();
        let is_both = names.contains(&2) || names.len() == 2;
        let names_heap = names.is_empty()
            || if heap == Heap::Both {
                is_both
            } else {
                names.contains(&(heap as usize)) && !names.contains(&2)
            };
        words
            .iter()
            .any(|word| is_number(word))
            .then(|| names_heap && words.contains(&take.to_string().as_str()))
    }

    fn adds_up(&self) -> bool {
        self.reply()
            .is_some_and(|reply| reply.1 >= 0 && self.is_announced_rightly(reply) != Some(false))
    }
}

pub fn judge(rounds: &[Round], evidence: &mut Evidence) {
    // Our move is to blame if nearly all rounds that begin so go wrong, and if they would not
    // have been legal rounds with a wrong announcement either.
    let is_ours_wrong = |heap: Heap| {
        let own: Vec<&Round> = rounds.iter().filter(|round| round.ours == heap).collect();
        let is_possible = |round: &&Round| {
            round
                .reply()
                .is_some_and(|(heap, take)| (1..=limit(round.between, heap)).contains(&take))
        };
        4 * own.iter().filter(|round| round.adds_up()).count() < own.len()
            && !own.iter().all(is_possible)
    };
    let wrong_moves: Vec<Heap> =
        Heap::ALL.into_iter().filter(|&heap| is_ours_wrong(heap)).collect();
    let mut free_choices = Vec::new();
    for round in rounds {
        let example = || round.example.clone();
        // The computer's moves usually go through the same faulty code, which is not a second fault.
        if !round.adds_up() && !wrong_moves.is_empty() || wrong_moves.contains(&round.ours) {
            evidence.check("moves", WRONG_HEAPS, false, example);
            continue;
        }
        evidence.check("moves", WRONG_HEAPS, true, example);
        let legal =
            round.reply().filter(|&(heap, take)| (1..=limit(round.between, heap)).contains(&take));
        evidence.check("computer", "makes an illegal move", legal.is_some(), example);
        if let Some(reply) = legal {
            evidence.check(
                "computer",
                "does not say which move it made",
                round.is_announced_rightly(reply) == Some(true),
                example,
            );
            free_choices.extend(
                (limit(round.between, Heap::Both) > 1)
                    .then_some((reply, limit(round.between, reply.0))),
            );
        }
    }
    if free_choices.len() >= TURNS_FOR_VARIETY && wrong_moves.is_empty() {
        let uses_every_heap =
            Heap::ALL.iter().all(|heap| free_choices.iter().any(|((chosen, _), _)| chosen == heap));
        let varies = free_choices.iter().any(|&((_, take), _)| take > 1)
            && free_choices.iter().any(|&((_, take), most)| take < most);
        evidence.check("computer", "does not move at random", uses_every_heap && varies, || {
            Example::new(format!(
                "in {} turns it never varied its {}",
                free_choices.len(),
                if varies { "heap among all three" } else { "number of marbles" }
            ))
        });
    }
}
