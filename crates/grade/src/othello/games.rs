//! Whole games, in which we enter the moves of both sides.
//!
//! Each move is judged from the board that the program last showed, and not from the board that
//! it should have shown. So one wrong flip is one fault, and the other rules can still be tested.

use outflank_board::byte_board::EMPTY;

use super::board::{Board, opponent};
use super::ending::Endings;
use super::layout::Shown;
use super::protocol::{Notation, Opening, Table};
use crate::evidence::{Evidence, Picture};
use crate::play::dialogue::State;
use crate::play::words::{last_line, mentions};

const REFUSES: &str = "refuses a legal move";
const NO_PASS: &str = "does not play on after a pass";
const ENDS_EARLY: &str = "ends a game that is not over";

pub struct Referee<'a> {
    pub opening: &'a Opening<'a>,
    pub notation: Notation,
    pub first: u8,
    pub evidence: &'a mut Evidence,
    pub endings: Endings,
}

fn marked(title: &str, board: &Board, marks: &[usize]) -> Picture {
    let mut squares = board.0.clone();
    marks.iter().for_each(|&square| squares[square] = b'X');
    Picture::new(title, &squares, None)
}

impl Referee<'_> {
    pub fn play_all(&mut self) {
        let start = |size| self.opening.begin(size).ok().map(|table| table.shown.board);
        let mut games: Vec<(usize, Vec<usize>)> = Vec::new();
        games.extend(
            start(4)
                .iter()
                .flat_map(|board| board.varied_games(self.first))
                .map(|moves| (4, moves)),
        );
        for (size, seed) in [(6, 1), (6, 2), (8, 3), (14, 4)] {
            games.extend(start(size).map(|board| (size, board.random_game(self.first, seed).0)));
        }
        games.extend(start(20).map(|board| (20, board.race_to_the_corner(self.first))));
        for (size, moves) in games {
            if let Ok(table) = self.opening.begin(size) {
                self.play(table, &moves);
            }
        }
        self.endings.judge(self.evidence);
    }

    /// Follows `plan` as far as the program's own boards allow.
    fn play(&mut self, mut table: Table, plan: &[usize]) {
        let (mut player, mut after_pass) = (self.first, false);
        for planned in plan {
            let legal = table.shown.board.moves(player);
            let Some(&square) = legal.iter().find(|&square| square == planned).or(legal.first())
            else {
                return;
            };
            let before = table.shown.clone();
            let question = table.layout.between_boards(&table.dialogue.screen).join("\n");
            let wrong_marks = (before.marks != legal).then(|| {
                let example =
                    table.dialogue.example(format!("{} is to move", self.symbol(&table, player)));
                example.with_pictures([
                    marked("expected", &before.board, &legal),
                    marked("shown", &before.board, &before.marks),
                ])
            });
            if !self.enter(&mut table, square, player, after_pass) {
                return;
            }
            // Only now is it certain whose turn the program thought it was. After a pass, a
            // program need not print the board again.
            if !(after_pass && before.marks.is_empty()) {
                self.evidence.check(
                    "marks",
                    "does not mark exactly the legal moves",
                    wrong_marks.is_none(),
                    || wrong_marks.unwrap_or_default(),
                );
            }
            if !after_pass {
                self.endings.note_question(&question, player);
            }
            let Some(next) = table.shown.board.next(player) else { return self.finish(&table) };
            (after_pass, player) = (next == player, next);
            if !self.is_ready(&mut table, player, after_pass) {
                return;
            }
        }
    }

    fn symbol(&self, table: &Table, player: u8) -> char {
        table.layout.discs[usize::from(player != super::board::SIDES[0])]
    }

    /// Plays a legal move. False if the game cannot go on.
    fn enter(&mut self, table: &mut Table, square: usize, player: u8, after_pass: bool) -> bool {
        let (before, expected) =
            (table.shown.board.clone(), table.shown.board.after(square, player));
        table.dialogue.say(&self.notation.square(square, before.size()));
        let played = format!("{} played {}", self.symbol(table, player), before.name(square));
        let (dialogue, shown) = (&table.dialogue, table.layout.read(&table.dialogue.screen).pop());
        let example = || {
            dialogue.example(played.clone()).with_pictures([Picture::new(
                "before",
                &before.0,
                Some(square),
            )])
        };
        let is_last = expected.next(player).is_none();

        // The board after the last move need not be shown.
        let unseen = (is_last && dialogue.state == State::Ended).then(|| Shown {
            board: expected.clone(),
            marks: Vec::new(),
            end: 0,
        });
        let Some(shown) = shown.filter(|shown| shown.board != before).or(unseen) else {
            let passes_next = expected.moves(opponent(player)).is_empty();
            let (rule, fault) = match &dialogue.state {
                State::Failed(_) if is_last => ("ending", "fails at the end of a game"),
                State::Ended | State::Failed(_) if passes_next => ("passes", NO_PASS),
                State::Ended => ("ending", ENDS_EARLY),
                State::Failed(_) => ("flips", "fails while making a move"),
                State::Waiting if after_pass => ("passes", NO_PASS),
                State::Waiting => ("validation", REFUSES),
            };
            return self.evidence.check(rule, fault, false, example);
        };
        let (rule, fault) = if after_pass {
            ("passes", NO_PASS)
        } else {
            ("turns", "gives the turn to the wrong side")
        };
        if !self.evidence.check(rule, fault, shown.board.0[square] != opponent(player), example) {
            return false;
        }
        self.evidence.check("validation", REFUSES, true, example);
        self.evidence.check(
            "flips",
            "leaves the wrong board after a move",
            shown.board == expected,
            || {
                let boards =
                    [("before", &before), ("expected", &expected), ("shown", &shown.board)];
                example().with_pictures(
                    boards.map(|(title, board)| Picture::new(title, &board.0, Some(square))),
                )
            },
        );
        table.shown = shown;
        table.shown.board.0[square] != EMPTY
    }

    /// Whether the program waits for the next move, as it should.
    fn is_ready(&mut self, table: &mut Table, player: u8, after_pass: bool) -> bool {
        if after_pass {
            let question = last_line(&table.dialogue.screen).to_owned();
            if table.dialogue.is_waiting()
                && !self.endings.is_question(&question)
                && !mentions(&question, "row col~")
                && mentions(&question, "pass enter")
            {
                table.dialogue.add(if mentions(&question, "type") { "pass" } else { "" });
                table.shown =
                    table.layout.read(&table.dialogue.screen).pop().unwrap_or(table.shown.clone());
            }
            if table.dialogue.is_waiting() {
                self.endings
                    .note_pass(&table.layout.between_boards(&table.dialogue.screen).join("\n"));
            }
        }
        let (rule, fault) = match (after_pass, table.dialogue.failure()) {
            (true, _) => ("passes", NO_PASS),
            (false, None) => ("ending", ENDS_EARLY),
            (false, Some(_)) => ("turns", "fails between two moves"),
        };
        let symbol = self.symbol(table, player);
        table.dialogue.is_waiting()
            || self.evidence.check(rule, fault, false, || {
                let example = table.dialogue.example(format!("it is {symbol}'s turn"));
                example.with_pictures([marked(
                    "position",
                    &table.shown.board,
                    &table.shown.board.moves(player),
                )])
            })
    }

    fn finish(&mut self, table: &Table) {
        let (dialogue, board) = (&table.dialogue, &table.shown.board);
        let fault = if board.is_full() {
            "does not end when the board is full"
        } else {
            "does not end when neither side can move"
        };
        // A program may go back to its menu, or to the question for the size.
        let has_ended = dialogue.state == State::Ended
            || dialogue.is_waiting()
                && mentions(&dialogue.screen, "wins won winner draw tie")
                && !self.endings.is_question(last_line(&dialogue.screen));
        let example = || {
            dialogue
                .example("the game is over")
                .with_pictures([Picture::new("position", &board.0, None)])
        };
        if self.evidence.check("ending", fault, has_ended, example) {
            self.endings.add(dialogue, &table.layout, board);
        }
    }
}
