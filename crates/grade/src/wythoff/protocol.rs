//! Finds out by trial how to start a game with a program, and how to enter a move.

use std::collections::BTreeSet;

use outflank_wythoff::{Heap, Rules};

use super::display::{Display, Heaps};
use crate::evidence::{Evidence, Example, Verdict};
use crate::play::dialogue::{Dialogue, Runner};
use crate::play::menu;
use crate::play::words::{last_line, mentions, split};

const STARTS: u32 = 24;
const MAX_QUESTIONS: usize = 6;

/// A move that need not be legal.
pub type Move = (Heap, i64);

pub fn limit(heaps: Heaps, heap: Heap) -> i64 {
    let [a, b] = heaps.map(|marbles| marbles.max(0) as u64);
    outflank_wythoff::Heaps { a, b }.limit(Rules::Halving, heap) as i64
}

pub fn after([a, b]: Heaps, (heap, take): Move) -> Heaps {
    [if heap == Heap::B { a } else { a - take }, if heap == Heap::A { b } else { b - take }]
}

/// The brief's sample first. With the second pair, whichever seed is `m_w`, the brief's generator
/// first draws a number that a range one too wide would turn into 51.
fn seeds(game: u32) -> [u32; 2] {
    match game {
        0 => [564, 3_516_854],
        1 => [70_030; 2],
        _ => [1000 + 37 * game, 2000 + 911 * game * game],
    }
}

#[derive(Clone, Copy)]
pub struct Notation {
    heaps: [&'static str; 3],
    count_first: bool,
    one_line: bool,
}

impl Notation {
    /// The likeliest first, given the first question.
    fn all(question: &str) -> impl Iterator<Item = Self> {
        let mut names = vec![
            ["a", "b", "c"],
            ["A", "B", "C"],
            ["a", "b", "both"],
            ["1", "2", "3"],
            ["0", "1", "2"],
        ];
        let words = split(question);
        names.sort_by_key(|names| !names.iter().all(|name| words.contains(name)));
        let shapes = [(false, false), (false, true), (true, false), (true, true)];
        shapes.into_iter().flat_map(move |(count_first, one_line)| {
            names.clone().into_iter().map(move |heaps| Self { heaps, count_first, one_line })
        })
    }

    pub fn heap(self, heap: Heap) -> &'static str {
        self.heaps[heap as usize]
    }

    pub fn spell(self, heap: &str, count: &str) -> Vec<String> {
        let mut halves = vec![heap.to_owned(), count.to_owned()];
        halves.rotate_left(self.count_first.into());
        if self.one_line { vec![halves.join(" ")] } else { halves }
    }

    pub fn answers(self, (heap, take): Move) -> Vec<String> {
        self.spell(self.heap(heap), &take.to_string())
    }
}

pub struct Opening<'a> {
    runner: &'a dyn Runner,
    pub display: Display,
    /// The games that begin with heaps large enough for any test.
    pub games: Vec<u32>,
}

/// Answers until the program asks for a heap.
fn open(runner: &dyn Runner, game: u32) -> Dialogue<'_> {
    let (mut dialogue, mut unused) =
        (Dialogue::start(runner, &[]), seeds(game).map(|seed| seed.to_string()).to_vec());
    for _ in 0..MAX_QUESTIONS {
        let question = last_line(&dialogue.screen);
        let asks_seed = mentions(question, "seed~ random~ generator positive")
            && !mentions(question, "heap~ pile~");
        let asks_move = mentions(question, "heap~ pile~ marble~ both") && !asks_seed;
        let answer = match menu::answer(question, Some(menu::COMPUTER)).filter(|_| !asks_seed) {
            _ if asks_move || !dialogue.is_waiting() => break,
            Some(answer) => answer,
            None if unused.is_empty() => break,
            None if unused.len() == 2 && mentions(question, "separated space") => {
                std::mem::take(&mut unused).join(" ")
            }
            None => unused.remove(0),
        };
        dialogue.say(&[answer]);
    }
    dialogue
}

impl<'a> Opening<'a> {
    /// Also judges the first heaps. The error is the verdict on all that cannot be tested.
    pub fn find(runner: &'a dyn Runner, evidence: &mut Evidence) -> Result<Self, Verdict> {
        let (mut screens, mut examples, mut failures) = (Vec::new(), Vec::new(), Vec::new());
        for game in 0..STARTS {
            if screens.is_empty() && game >= 4 {
                break;
            }
            let dialogue = open(runner, game);
            let example = dialogue.example(format!(
                "the seeds were {} and {}",
                seeds(game)[0],
                seeds(game)[1]
            ));
            if dialogue.is_waiting() {
                screens.push((dialogue.screen.clone(), seeds(game)));
                examples.push((game, example));
            } else {
                failures.push(example);
            }
        }
        let stops = "stops before the first move";
        let Some((_, first)) = examples.first() else {
            return Err(Verdict::faulty(0.0, stops, failures.swap_remove(0)));
        };
        let Some(display) = Display::learn(&screens) else {
            return Err(Verdict::doubtful(Example {
                detail: "no heaps could be read in its output".to_owned(),
                ..first.clone()
            }));
        };
        failures
            .into_iter()
            .for_each(|example| _ = evidence.check("heaps", stops, false, || example));

        let (mut games, mut seen) =
            (Vec::new(), [BTreeSet::new(), BTreeSet::new(), BTreeSet::new()]);
        for ((screen, _), (game, example)) in screens.iter().zip(&examples) {
            let Some([a, b]) = display.read(screen).pop() else { continue };
            let is_in_range = [a, b].iter().all(|marbles| (10..=50).contains(marbles));
            evidence.check("heaps", "starts with a heap outside 10 to 50", is_in_range, || {
                Example {
                    detail: format!("{}, and the heaps {a} and {b}", example.detail),
                    ..example.clone()
                }
            });
            seen.iter_mut().zip([a, b, a - b]).for_each(|(seen, value)| _ = seen.insert(value));
            games.extend([a, b].iter().all(|marbles| (8..200).contains(marbles)).then_some(*game));
        }
        let is_random = screens.len() < 6 || seen.iter().all(|values| values.len() > 2);
        evidence.check("heaps", "does not fill each heap at random", is_random, || first.clone());
        Ok(Self { runner, display, games })
    }

    /// None if it does not begin as it did before.
    pub fn begin(&self, game: u32) -> Option<(Dialogue<'a>, Heaps)> {
        let dialogue = open(self.runner, game);
        self.display.read(&dialogue.screen).pop().map(|heaps| (dialogue, heaps))
    }

    /// How a move is written, and whether a second person takes the computer's place.
    pub fn find_notation(&self) -> Result<(Notation, bool), Verdict> {
        let unplayable = || Verdict::new(0.0, "no game began with heaps that can be played");
        let begin =
            |attempt: usize| self.begin(*self.games.get(attempt % self.games.len().max(1))?);
        let question = self.display.messages(&begin(0).ok_or_else(unplayable)?.0.screen).join("\n");
        let mut first_attempt = None;
        // Each is tried twice, since the computer's reply may crash a faulty program.
        for (attempt, notation) in
            Notation::all(&question).flat_map(|notation| [notation; 2]).enumerate()
        {
            let (mut dialogue, start) = begin(attempt).ok_or_else(unplayable)?;
            let (first, second) = ((Heap::A, 3), (Heap::B, 2));
            dialogue.say(&notation.answers(first));
            let once = self.display.read(&dialogue.screen).pop();
            if dialogue.is_waiting() && once.is_none_or(|heaps| heaps == after(start, first)) {
                // Two people may be shown the heaps only once a round.
                dialogue.say(&notation.answers(second));
                let twice = self.display.read(&dialogue.screen).pop();
                let is_second_person = twice == Some(after(after(start, first), second));
                if is_second_person || once.is_some() {
                    return Ok((notation, is_second_person));
                }
            } else if once.is_some_and(|heaps| heaps != start) {
                return Ok((notation, false));
            }
            let example = dialogue.example("no way was found to take 3 from heap a");
            first_attempt.get_or_insert(match dialogue.failure() {
                Some(_) => Verdict::faulty(0.0, "fails at the first move", example),
                None => Verdict::doubtful(example),
            });
        }
        Err(first_attempt.unwrap_or_else(unplayable))
    }
}
