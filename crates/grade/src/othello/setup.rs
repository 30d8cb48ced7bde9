//! The choice of size, and the first board.

use outflank_board::Size;
use outflank_board::byte_board::EMPTY;

use super::protocol::Opening;
use crate::evidence::{Evidence, Picture, Verdict};

const WRONG_SIZES: [(&str, &[&str]); 3] = [
    ("accepts an odd size", &["7", "19"]),
    ("accepts a size below 4", &["2", "0", "-4"]),
    ("accepts a size above 20", &["22", "100"]),
];

pub fn check(opening: &Opening, evidence: &mut Evidence) {
    for size in Size::all().map(Size::side) {
        match opening.begin(size) {
            Ok(table) => {
                let (board, centre) = (&table.shown.board, (size / 2 - 1) * (size + 1));
                let [a, b, c, d] = [0, 1, size, size + 1].map(|step| board.0[centre + step]);
                let is_right =
                    board.counts() == [2, 2] && a != EMPTY && b != EMPTY && a == d && b == c;
                evidence.check("start", "sets the board up wrongly", is_right, || {
                    let example = table.dialogue.example(format!("on {size}x{size}, the centre should have two discs of each colour, crosswise"));
                    example.with_pictures([Picture::new("shown", &board.0, None)])
                });
                evidence.check("size", "gives no board for a valid size", true, Default::default);
            }
            // Something as long as a board was printed, so it may be our reading that has failed.
            Err(dialogue)
                if dialogue.is_waiting() && dialogue.screen.lines().count() > size + 1 =>
            {
                evidence.settle(
                    "start",
                    Verdict::doubtful(
                        dialogue
                            .example(format!("its first board of {size}x{size} could not be read")),
                    ),
                );
            }
            Err(dialogue) => {
                evidence.check("size", "gives no board for a valid size", false, || {
                    dialogue.example(format!("{size} was entered"))
                });
            }
        }
    }

    let Ok(control) = opening.begin(opening.size) else { return };
    let drawing: Vec<&str> = control
        .dialogue
        .screen
        .lines()
        .take(control.shown.end)
        .skip(control.shown.end - opening.size)
        .collect();
    let mut probe = |rule, fault, answer: &str| {
        let mut dialogue = opening.ask_size();
        if rule == "not_a_number" && dialogue.reads_only_numbers() {
            return evidence
                .settle(rule, Verdict::new(1.0, "the simulator reads its numbers for it"));
        }
        dialogue.say(&[answer]);
        let example = dialogue.example(format!("after {answer} it should ask for the size again"));
        opening.give_size(&mut dialogue, opening.size);
        evidence.check(rule, fault, dialogue.screen.contains(&drawing.join("\n")), || example);
    };
    for (fault, answers) in WRONG_SIZES {
        answers.iter().for_each(|answer| probe("size", fault, answer));
    }
    probe("not_a_number", "does not recover from text in place of a number", "x");
}
