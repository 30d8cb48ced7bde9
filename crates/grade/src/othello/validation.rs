//! Illegal moves, each tried in a fresh game.
//!
//! Programs differ in what they ask after a wrong answer: both halves of the move again, or only
//! the half that was wrong. Each way of going on is tried. The program passes if, in one of them,
//! the same side then makes a legal move as though nothing had happened.

use outflank_board::byte_board::EMPTY;

use super::board::{Board, opponent};
use super::protocol::{Notation, Opening, Table};
use crate::evidence::{Evidence, Picture};

const MOVES_SEARCHED: usize = 14;

/// A position that the program has reached, and the legal move that it then accepted.
struct Step {
    before: Board,
    player: u8,
    square: usize,
    after: Board,
}

/// Whether a disc there would outflank something, if the square were on the board and empty.
/// Only such a square exposes a missing check, since the others are refused for flipping nothing.
fn would_flip(board: &Board, player: u8, (row, column): (isize, isize)) -> bool {
    let size = board.size() as isize;
    let disc = |row, column| {
        ((0..size).contains(&row) && (0..size).contains(&column))
            .then(|| board.0[(row * size + column) as usize])
    };
    (0..9).filter(|&way| way != 4).any(|way| {
        let mut line = (1..)
            .map_while(|steps| disc(row + steps * (way / 3 - 1), column + steps * (way % 3 - 1)));
        line.next() == Some(opponent(player))
            && line.find(|&disc| disc != opponent(player)) == Some(player)
    })
}

/// The squares to try in one position, for each kind of fault.
fn probes(step: &Step) -> Vec<(&'static str, Option<(isize, isize)>)> {
    let (board, size) = (&step.before, step.before.size() as isize);
    let squares = || (0..size * size).map(|square| (square / size, square % size));
    let disc = |(row, column): (isize, isize)| board.0[(row * size + column) as usize];
    let flips = |square: &(isize, isize)| would_flip(board, step.player, *square);
    // Stepping past the end of a row lands on the start of the next, which may be a legal move.
    let other_move = board
        .moves(step.player)
        .into_iter()
        .rfind(|&square| square != step.square && square >= board.size());
    let wrapped =
        other_move.map(|square| (square as isize / size - 1, square as isize % size + size));
    let (off, idle, taken) = (
        "accepts a square off the board",
        "accepts a move that flips nothing",
        "accepts a square that is taken",
    );
    vec![
        (idle, squares().find(|square| disc(*square) == EMPTY && !flips(square))),
        (
            idle,
            squares().rfind(|square| {
                disc(*square) == EMPTY
                    && !flips(square)
                    && would_flip(board, opponent(step.player), *square)
            }),
        ),
        (taken, squares().find(|square| disc(*square) == step.player && flips(square))),
        (taken, squares().find(|square| disc(*square) == opponent(step.player) && flips(square))),
        (off, wrapped),
        (off, Some((25, 1))),
        (off, (0..size).map(|column| (size, column)).find(flips)),
        (off, (0..size).map(|row| (row, size)).find(flips)),
        (off, (0..size).map(|column| (-1, column)).find(flips)),
        (off, (0..size).map(|row| (row, -1)).find(flips)),
    ]
}

struct Prober<'a> {
    opening: &'a Opening<'a>,
    notation: Notation,
    size: usize,
}

impl<'a> Prober<'a> {
    fn record(&self, mut player: u8, seed: u64) -> Vec<Step> {
        let mut steps = Vec::new();
        let Ok(Table { mut dialogue, layout, shown }) = self.opening.begin(self.size) else {
            return steps;
        };
        let mut before = shown.board;
        for square in before.random_game(player, seed).0.into_iter().take(MOVES_SEARCHED) {
            dialogue.say(&self.notation.square(square, self.size));
            let after = layout.read(&dialogue.screen).pop().map(|shown| shown.board);
            let Some(after) =
                after.filter(|after| before.flips(square, player) > 0 && after.0[square] == player)
            else {
                break;
            };
            steps.push(Step {
                before: std::mem::replace(&mut before, after.clone()),
                player,
                square,
                after,
            });
            player = opponent(player);
        }
        steps
    }

    /// Tries a square in the position of the last step. The error is the first attempt.
    fn probe(
        &self,
        steps: &[Step],
        (row, column): (isize, isize),
    ) -> Result<(), Option<Box<Table<'a>>>> {
        let Some((step, earlier)) = steps.split_last() else { return Ok(()) };
        let (wrong, right) =
            (self.notation.answers(row, column), self.notation.square(step.square, self.size));
        let mut scripts = vec![wrong.clone()];
        if wrong.len() == 2 {
            scripts.push(wrong[..1].to_vec());
            // If only the second half is asked for again, it is answered with another illegal square.
            let mut illegal = (0..step.before.0.len())
                .filter(|&square| step.before.flips(square, step.player) == 0)
                .map(|square| self.notation.square(square, self.size));
            scripts.extend(
                illegal
                    .find(|answers| answers[0] == wrong[0])
                    .map(|answers| [&wrong[..], &answers[1..]].concat()),
            );
        }
        let mut first_attempt = None;
        for script in scripts {
            let Ok(mut table) = self.opening.begin(self.size) else { continue };
            earlier
                .iter()
                .for_each(|step| table.dialogue.say(&self.notation.square(step.square, self.size)));
            table.dialogue.say(&script);
            if table
                .layout
                .read(&table.dialogue.screen)
                .iter()
                .all(|shown| shown.board == step.before)
            {
                table.dialogue.say(&right);
                if table
                    .layout
                    .read(&table.dialogue.screen)
                    .last()
                    .is_some_and(|shown| shown.board == step.after)
                {
                    return Ok(());
                }
            }
            first_attempt.get_or_insert(Box::new(table));
        }
        Err(first_attempt)
    }
}

pub fn check(opening: &Opening, notation: Notation, first: u8, evidence: &mut Evidence) {
    let prober =
        Prober { opening, notation, size: if opening.begin(4).is_ok() { 4 } else { opening.size } };
    let mut tried = Vec::new();
    for seed in 0..4 {
        let steps = prober.record(first, seed);
        for (index, step) in steps.iter().enumerate() {
            for (number, (fault, square)) in probes(step).into_iter().enumerate() {
                let Some(square) = square.filter(|_| !tried.contains(&number)) else { continue };
                tried.push(number);
                let outcome = prober.probe(&steps[..=index], square);
                evidence.check("validation", fault, outcome.is_ok(), || {
                    let (size, typed) =
                        (prober.size as isize, notation.answers(square.0, square.1).join(" "));
                    let played = [square.0, square.1]
                        .iter()
                        .all(|index| (0..size).contains(index))
                        .then(|| (square.0 * size + square.1) as usize);
                    let detail = format!("after {typed} the same side should be asked again");
                    let example = outcome
                        .err()
                        .flatten()
                        .map(|table| table.dialogue.example(detail))
                        .unwrap_or_default();
                    example.with_pictures([Picture::new("position", &step.before.0, played)])
                });
            }
        }
    }
}
