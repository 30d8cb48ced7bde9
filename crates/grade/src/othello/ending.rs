//! What a program says when a game is over: the totals and the winner.

use std::collections::BTreeSet;

use super::board::{Board, SIDES};
use super::layout::Layout;
use crate::evidence::{Evidence, Example, Picture};
use crate::play::dialogue::Dialogue;
use crate::play::outcome::{Closing, claim, judge_winners};
use crate::play::words::{is_among, last_line, split, wording};

struct Ending {
    board: Board,
    text: String,
    example: Example,
}

/// Collects the ends of games, and judges them once the program's names for the sides are known.
#[derive(Default)]
pub struct Endings {
    endings: Vec<Ending>,
    discs: [char; 2],
    /// For each side, the words that stand in every question put to it.
    addressed_as: [Option<BTreeSet<String>>; 2],
    /// The wordings of the question for a move, and of what is said about a pass.
    questions: BTreeSet<String>,
    pass_notices: BTreeSet<String>,
}

impl Endings {
    /// Learns from the text with which `player` is asked to move.
    pub fn note_question(&mut self, text: &str, player: u8) {
        let words: BTreeSet<String> = split(text).into_iter().map(str::to_lowercase).collect();
        let known = &mut self.addressed_as[usize::from(player == SIDES[1])];
        *known = Some(known.take().map_or(words.clone(), |known| &known & &words));
        self.questions.insert(wording(last_line(text)));
    }

    /// Learns from the text printed at a pass, which may be repeated when neither side can move.
    pub fn note_pass(&mut self, text: &str) {
        self.pass_notices.extend(
            text.lines()
                .filter(|line| !line.contains(|symbol: char| symbol.is_ascii_digit()))
                .map(wording)
                .filter(|words| !words.is_empty()),
        );
    }

    pub fn is_question(&self, line: &str) -> bool {
        self.questions.contains(&wording(line))
    }

    pub fn add(&mut self, dialogue: &Dialogue, layout: &Layout, board: &Board) {
        let [black, white] = board.counts();
        let [first, second] = layout.discs;
        let example = dialogue
            .example(format!("the game ended with {black} for {first} and {white} for {second}"));
        let example = example.with_pictures([Picture::new("final board", &board.0, None)]);
        // The result may also come before a last board.
        let mut passages = layout.between_boards(&dialogue.screen).into_iter();
        let text = passages.rfind(|text| text.contains(char::is_alphabetic)).unwrap_or_default();
        self.discs = layout.discs;
        self.endings.push(Ending { board: board.clone(), text, example });
    }

    fn side_named(&self, words: &[&str], at: usize) -> Option<usize> {
        let word = words[at];
        let by_colour = matches!(self.discs, ['*', '+'] | ['B', 'W'] | ['b', 'w']);
        // `* White wins *` has ornaments, and `Player 2` has no count.
        let is_ornament = at + 1 == words.len() && words[0] == word && at > 0;
        let is_name =
            word.starts_with(char::is_alphabetic) || at > 0 && is_among(words[at - 1], "player p");
        let is_own = |side: usize| {
            let [own, other] = [side, 1 - side].map(|side| {
                self.addressed_as[side]
                    .as_ref()
                    .is_some_and(|words| words.contains(&word.to_lowercase()))
            });
            is_name && own && !other
        };
        (0..2)
            .find(|&side| !is_ornament && word.chars().eq([self.discs[side]]))
            .or_else(|| (0..2).find(|&side| is_own(side)))
            .or_else(|| {
                ["black dark", "white light"]
                    .iter()
                    .position(|names| by_colour && is_among(word, names))
            })
    }

    /// Both counts must be there, and in the order in which the sides are named beside them.
    fn are_totals_right(&self, ending: &Ending) -> bool {
        let counts = ending.board.counts().map(|count| count.to_string());
        let (mut numbers, mut names) = (Vec::new(), Vec::new());
        for words in ending.text.lines().map(split) {
            let sides: Vec<Option<usize>> =
                (0..words.len()).map(|at| self.side_named(&words, at)).collect();
            let found = words.iter().zip(&sides).filter(|(_, side)| side.is_none());
            let found: Vec<usize> = found
                .filter_map(|(word, _)| {
                    counts.iter().position(|count| count == word || format!("0{count}") == *word)
                })
                .collect();
            if !found.is_empty() {
                numbers.extend(found);
                names.extend(sides.into_iter().flatten());
            }
        }
        let has_both = |sides: &[usize]| sides.contains(&0) && sides.contains(&1);
        if counts[0] == counts[1] {
            return !numbers.is_empty();
        }
        has_both(&numbers)
            && (!has_both(&names)
                || numbers.first() == names.first()
                || numbers.last() == names.last())
    }

    pub fn judge(&self, evidence: &mut Evidence) {
        let mut closings = Vec::new();
        for ending in &self.endings {
            evidence.check(
                "totals",
                "does not print the right totals",
                self.are_totals_right(ending),
                || ending.example.clone(),
            );
            let lines: Vec<String> = ending
                .text
                .lines()
                .filter(|line| !self.pass_notices.contains(&wording(line)))
                .map(str::to_owned)
                .collect();
            let claim = claim(&lines.join("\n"), &|words, at| self.side_named(words, at));
            closings.push(Closing {
                truth: ending.board.outcome(),
                claim,
                lines,
                example: ending.example.clone(),
            });
        }
        judge_winners(&closings, evidence);
    }
}
