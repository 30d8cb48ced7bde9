//! Whole games of Wythoff, against the computer or for two people.

use std::collections::BTreeSet;

use outflank_wythoff::Heap;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::display::Heaps;
use super::protocol::{Move, Notation, Opening, after, limit};
use super::replies::{self, Round, WRONG_HEAPS};
use crate::evidence::{Evidence, Example};
use crate::play::dialogue::{Dialogue, State};
use crate::play::menu::COMPUTER;
use crate::play::outcome::{Closing, Outcome, claim, judge_winners};
use crate::play::words::{is_among, mentions, wording};

const GAMES: usize = 16;
const MAX_TURNS: usize = 200;
const REFUSES: &str = "refuses a legal move";
const ENDS_EARLY: &str = "ends a game that is not over";
const NEVER_ENDS: &str = "does not end when both heaps are empty";

/// The moves of a game up to a turn, and the heaps at that turn.
pub struct Line {
    pub game: u32,
    pub moves: Vec<Move>,
    pub heaps: Heaps,
}

pub struct Referee<'a> {
    opening: &'a Opening<'a>,
    notation: Notation,
    is_two_people: bool,
    evidence: &'a mut Evidence,
    rounds: Vec<Round>,
    /// For each finished game: who won, the messages of its last turn, and the dialogue.
    endings: Vec<(usize, Vec<String>, Example)>,
    /// Of the messages in the course of games.
    wordings: BTreeSet<String>,
    /// A turn at which one heap is empty and the other is not small.
    empty_heap: Option<Line>,
}

fn can_finish(heaps: Heaps) -> bool {
    matches!(heaps, [0, 1] | [1, 0] | [1, 1])
}

/// Even games are played to win and odd ones to lose, as far as one move ahead shows.
fn choose(heaps: Heaps, game: usize, random: &mut ChaCha8Rng) -> Option<Move> {
    let mut moves: Vec<Move> = Vec::new();
    for heap in Heap::ALL.into_iter().filter(|&heap| limit(heaps, heap) > 0) {
        let most = limit(heaps, heap);
        // Some games avoid the largest moves, in case the program wrongly refuses those.
        moves.push((
            heap,
            if game % 4 < 2 && random.random_ratio(1, 3) {
                most
            } else {
                random.random_range(1..=(most - 1).max(1))
            },
        ));
    }
    let merit = |&played: &Move| match after(heaps, played) {
        [0, 0] => 2,
        left => -i32::from(can_finish(left)),
    } * if game.is_multiple_of(2) { 1 } else { -1 };
    let best = moves.iter().map(merit).max()?;
    moves.retain(|played| merit(played) == best);
    // Some games run one heap down first, to leave it empty beside a full one.
    if game % 4 == 3 { moves.first() } else { moves.choose(random) }.copied()
}

fn has_taken_all(messages: &[String], [a, b]: Heaps) -> bool {
    let all = a.max(b).to_string();
    (a == b || a.min(b) == 0)
        && messages.iter().any(|line| mentions(line, COMPUTER) && mentions(line, &all))
}

fn side_named(words: &[&str], at: usize) -> Option<usize> {
    let follows_player = at > 0 && is_among(words[at - 1], "player p");
    let is_numbered = words.get(at + 1).is_some_and(|next| is_among(next, "1 2 one two"));
    match words[at] {
        word if follows_player && is_among(word, "1 one") => Some(0),
        word if follows_player && is_among(word, "2 two") => Some(1),
        word if is_among(word, "player")
            && (is_numbered || at > 0 && is_among(words[at - 1], "second computer")) =>
        {
            None
        }
        word if is_among(word, "you human user player ann first") => Some(0),
        word if is_among(word, COMPUTER) || is_among(word, "i opponent bob second") => Some(1),
        _ => None,
    }
}

impl<'a> Referee<'a> {
    /// Returns a turn with an empty heap, if one came up.
    pub fn play_all(
        opening: &'a Opening<'a>,
        notation: Notation,
        is_two_people: bool,
        evidence: &'a mut Evidence,
    ) -> Option<Line> {
        let mut referee = Self {
            opening,
            notation,
            is_two_people,
            evidence,
            rounds: Vec::new(),
            endings: Vec::new(),
            wordings: BTreeSet::new(),
            empty_heap: None,
        };
        for (number, &game) in opening.games.iter().cycle().take(GAMES).enumerate() {
            if let Some((dialogue, heaps)) = opening.begin(game) {
                referee.play(dialogue, Line { game, moves: Vec::new(), heaps }, number);
            }
        }
        replies::judge(&referee.rounds, referee.evidence);
        referee.judge_endings();
        referee.empty_heap
    }

    fn play(&mut self, mut dialogue: Dialogue, mut line: Line, number: usize) {
        let mut random = ChaCha8Rng::seed_from_u64(number as u64);
        while let Some(played) =
            choose(line.heaps, number, &mut random).filter(|_| line.moves.len() < MAX_TURNS)
        {
            if self.empty_heap.is_none()
                && matches!(line.heaps, [0, other] | [other, 0] if other >= 6)
            {
                self.empty_heap = Some(Line { moves: line.moves.clone(), ..line });
            }
            dialogue.say(&self.notation.answers(played));
            let side = usize::from(self.is_two_people && line.moves.len() % 2 == 1);
            line.moves.push(played);
            match self.judge_turn(&dialogue, line.heaps, played, side) {
                Some(heaps) if heaps.iter().all(|&marbles| marbles >= 0) => line.heaps = heaps,
                _ => return,
            }
        }
    }

    /// The heaps for our next turn, if there is one.
    fn judge_turn(
        &mut self,
        dialogue: &Dialogue,
        before: Heaps,
        played: Move,
        side: usize,
    ) -> Option<Heaps> {
        let (between, shown) =
            (after(before, played), self.opening.display.read(&dialogue.screen).pop());
        let messages: Vec<String> = self
            .opening
            .display
            .messages(&dialogue.screen)
            .into_iter()
            .map(str::to_owned)
            .collect();
        let example = dialogue.example(format!(
            "with heaps of {} and {}, {} was taken from {}",
            before[0],
            before[1],
            played.1,
            played.0.letter()
        ));
        let mut fail =
            |rule, fault| _ = self.evidence.check(rule, fault, false, || example.clone());

        let is_over = dialogue.state == State::Ended
            || dialogue.is_waiting()
                && mentions(&dialogue.screen, "win wins won winner overlords lose")
                && (between == [0, 0] || shown == Some([0, 0]));
        let winner = match (between, self.is_two_people) {
            ([0, 0], _) => Some(side),
            (_, false)
                if can_finish(between)
                    && shown.is_none_or(|shown| shown == between || shown == [0, 0]) =>
            {
                Some(1)
            }
            _ => None,
        };
        match (&dialogue.state, winner) {
            (_, Some(winner)) if is_over => {
                self.evidence.check("ending", NEVER_ENDS, true, Example::default);
                let who = if self.is_two_people {
                    ["the first player", "the second player"]
                } else {
                    ["the person", "the computer"]
                }[winner];
                self.endings.push((
                    winner,
                    messages,
                    dialogue.example(format!("{who} took the last marble")),
                ));
            }
            // It may be the computer that has wrongly taken all that was left.
            (State::Ended, _) if !self.is_two_people && has_taken_all(&messages, between) => {
                fail("computer", "makes an illegal move")
            }
            (State::Ended, _) => fail("ending", ENDS_EARLY),
            (State::Failed(_), _) if between == [0, 0] => fail("ending", NEVER_ENDS),
            (State::Failed(_), _) => {
                fail(if self.is_two_people { "moves" } else { "computer" }, "fails during a turn")
            }
            (State::Waiting, _) if shown == Some([0, 0]) => fail("ending", NEVER_ENDS),
            (State::Waiting, _)
                if shown == Some(before) || shown.is_none() && !self.is_two_people =>
            {
                fail("limits", REFUSES)
            }
            (State::Waiting, _) if between == [0, 0] => fail(
                if shown.is_some() { "moves" } else { "ending" },
                if shown.is_some() { WRONG_HEAPS } else { NEVER_ENDS },
            ),
            (State::Waiting, _) => {
                self.evidence.check("limits", REFUSES, true, Example::default);
                self.wordings.extend(messages.iter().map(|line| wording(line)));
                match shown {
                    Some(shown) if self.is_two_people => {
                        _ = self.evidence.check("moves", WRONG_HEAPS, shown == between, || example)
                    }
                    Some(shown) => self.rounds.push(Round {
                        ours: played.0,
                        between,
                        shown,
                        messages,
                        example,
                    }),
                    None => {}
                }
                return Some(shown.unwrap_or(between));
            }
        }
        None
    }

    fn judge_endings(&mut self) {
        let closing = |(winner, messages, example): &(usize, Vec<String>, Example)| {
            let lines: Vec<String> = messages
                .iter()
                .filter(|line| !self.wordings.contains(&wording(line)))
                .cloned()
                .collect();
            let text = lines.join("\n").replace("draw", "take");
            let by_tone = || {
                ["congrat~", "overlords"]
                    .iter()
                    .position(|word| mentions(&text, word))
                    .filter(|_| !self.is_two_people)
                    .map(Outcome::Won)
            };
            // Between two people, "you" is whoever has just moved.
            let named = |words: &[&str], at: usize| {
                if self.is_two_people && is_among(words[at], "you") {
                    Some(*winner)
                } else {
                    side_named(words, at)
                }
            };
            Closing {
                truth: Outcome::Won(*winner),
                claim: claim(&text, &named).or_else(by_tone),
                lines,
                example: example.clone(),
            }
        };
        let closings: Vec<Closing> = self.endings.iter().map(closing).collect();
        judge_winners(&closings, self.evidence);
    }
}
