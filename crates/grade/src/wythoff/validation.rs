//! Illegal moves, each tried in a fresh game.
//!
//! After a wrong answer a program may ask for the whole move again, or only for the wrong half.
//! It passes if, in one of these ways, the game then goes on just as it does without that answer.

use outflank_wythoff::Heap;

use super::display::Heaps;
use super::games::Line;
use super::protocol::{Move, Notation, Opening, limit};
use crate::evidence::{Evidence, Example, Verdict};
use crate::play::dialogue::Dialogue;
use crate::play::words::last_line;

struct Prober<'a> {
    opening: &'a Opening<'a>,
    notation: Notation,
    line: &'a Line,
    /// A legal move, from a heap that is not empty.
    legal: Move,
    /// What two legal moves lead to. None if that differs from run to run.
    control: Option<(Vec<Heaps>, String)>,
}

impl<'a> Prober<'a> {
    fn new(opening: &'a Opening<'a>, notation: Notation, line: &'a Line) -> Self {
        let legal = (if line.heaps[0] > line.heaps[1] { Heap::A } else { Heap::B }, 2);
        let mut prober = Self { opening, notation, line, legal, control: None };
        let [once, again] = [(); 2].map(|()| {
            prober.reach().map(|mut dialogue| prober.go_on(&mut dialogue, &notation.answers(legal)))
        });
        prober.control = once.filter(|once| Some(once) == again.as_ref());
        prober
    }

    fn reach(&self) -> Option<Dialogue<'a>> {
        let (mut dialogue, _) = self.opening.begin(self.line.game)?;
        self.line.moves.iter().for_each(|&played| dialogue.say(&self.notation.answers(played)));
        Some(dialogue)
    }

    /// The heaps after the legal move, and the question then, which may name the player.
    fn go_on(&self, dialogue: &mut Dialogue, answers: &[String]) -> (Vec<Heaps>, String) {
        dialogue.say(answers);
        let (mut shown, question) =
            (self.opening.display.read(&dialogue.screen), last_line(&dialogue.screen).to_owned());
        shown.retain(|heaps| *heaps != self.line.heaps);
        if shown.is_empty() {
            // Two people may be shown the heaps only once a round.
            dialogue.say(&self.notation.answers((self.legal.0, 1)));
            shown = self.opening.display.read(&dialogue.screen);
        }
        (shown, question)
    }

    fn probe(
        &self,
        evidence: &mut Evidence,
        rule: &'static str,
        fault: &'static str,
        heap: &str,
        count: &str,
    ) {
        let (wrong, right) = (self.notation.spell(heap, count), self.notation.answers(self.legal));
        let mut scripts = vec![(&wrong[..], &right[..])];
        // If only the count is asked for again, it is for the heap that was named.
        let same_heap = Heap::ALL
            .into_iter()
            .find(|&named| self.notation.heap(named) == heap && limit(self.line.heaps, named) >= 2);
        match same_heap {
            Some(named) if named != self.legal.0 => {
                let mut prober = Self { legal: (named, 2), control: None, ..*self };
                prober.control = self.control.as_ref().and(prober.reach()).map(|mut dialogue| {
                    prober.go_on(&mut dialogue, &self.notation.answers(prober.legal))
                });
                return prober.probe(evidence, rule, fault, heap, count);
            }
            _ if wrong.len() < 2 => {}
            _ if wrong[0] == right[0] => scripts.insert(0, (&wrong, &right[1..])),
            _ => scripts.insert(0, (&wrong[..1], &right)),
        }

        let mut example = None;
        let is_refused = scripts.into_iter().any(|(wrong, right)| {
            let Some(mut dialogue) = self.reach() else { return false };
            dialogue.say(wrong);
            let is_unchanged = dialogue.is_waiting()
                && self
                    .opening
                    .display
                    .read(&dialogue.screen)
                    .iter()
                    .all(|heaps| *heaps == self.line.heaps);
            let outcome = is_unchanged.then(|| self.go_on(&mut dialogue, right));
            let [a, b] = self.line.heaps;
            example.get_or_insert_with(|| {
                dialogue.example(format!(
                    "with heaps of {a} and {b}, taking {count} from {heap} should be refused"
                ))
            });
            outcome.is_some_and(|outcome| {
                self.control.as_ref().map_or(!outcome.0.is_empty(), |control| *control == outcome)
            })
        });
        evidence.check(rule, fault, is_refused, || example.unwrap_or_else(Example::default));
    }
}

/// `empty_heap` is a turn of an earlier game at which one heap is empty.
pub fn check(
    opening: &Opening,
    notation: Notation,
    empty_heap: Option<&Line>,
    evidence: &mut Evidence,
) {
    let starts = opening
        .games
        .iter()
        .filter_map(|&game| Some(Line { game, moves: Vec::new(), heaps: opening.begin(game)?.1 }));
    // Unequal heaps show whether the limit for both comes from the smaller, and odd ones how a half is rounded.
    let mut starts = starts.filter(|line| {
        Prober::new(opening, notation, line).control.is_none_or(|(shown, _)| !shown.is_empty())
    });
    let Some(first) = starts.next() else { return };
    let is_telling = |line: &Line| {
        (line.heaps[0] - line.heaps[1]).abs() >= 4
            && line.heaps.iter().all(|marbles| marbles % 2 == 1)
    };
    let line = if is_telling(&first) { first } else { starts.find(is_telling).unwrap_or(first) };
    let prober = Prober::new(opening, notation, &line);

    for heap in Heap::ALL {
        let (name, most) = (notation.heap(heap), limit(line.heaps, heap));
        let too_many = if heap == Heap::Both {
            "accepts more than half of the smaller heap"
        } else {
            "accepts more than half of a heap"
        };
        prober.probe(evidence, "positive", "accepts taking no marbles", name, "0");
        prober.probe(evidence, "positive", "accepts a negative number", name, "-1");
        for count in [most + 1, 99] {
            prober.probe(evidence, "limits", too_many, name, &count.to_string());
        }
    }
    prober.probe(
        evidence,
        "limits",
        "accepts a heap that does not exist",
        if notation.heap(Heap::A).contains(char::is_alphabetic) { "d" } else { "7" },
        "1",
    );

    let reads_only_numbers = prober.reach().is_some_and(|mut dialogue| {
        dialogue.say(&[notation.heap(Heap::A)]);
        dialogue.reads_only_numbers()
    });
    if reads_only_numbers {
        evidence
            .settle("not_a_number", Verdict::new(1.0, "the simulator reads its numbers for it"));
    } else {
        prober.probe(
            evidence,
            "not_a_number",
            "does not recover from text in place of a number",
            notation.heap(prober.legal.0),
            "x",
        );
    }

    if let Some(line) = empty_heap {
        let prober = Prober::new(opening, notation, line);
        let empty = if line.heaps[0] == 0 { Heap::A } else { Heap::B };
        // Without repeatable games, the same moves do not lead to that turn again.
        for heap in [empty, Heap::Both].into_iter().filter(|_| prober.control.is_some()) {
            prober.probe(
                evidence,
                "limits",
                "does not refuse an empty heap",
                notation.heap(heap),
                "1",
            );
        }
    }
}
