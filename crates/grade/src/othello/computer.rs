//! Extra credit: a computer opponent that plays greedily, or by a minimax of two levels.

use super::board::{Board, opponent};
use super::layout::Layout;
use super::protocol::{Notation, Opening};
use crate::evidence::{Evidence, Example, Verdict};
use crate::play::dialogue::Runner;
use crate::play::menu::COMPUTER;

const SIZE: usize = 6;
const GAMES: usize = 3;
/// Fewer could all be greedy by chance.
const FEWEST_MOVES: usize = 12;

/// Words of a menu, and arguments as our own editions take them.
const WAYS_TO_ASK: [(&str, &[&str]); 5] = [
    (COMPUTER, &[]),
    ("greedy easy simple", &[]),
    ("minimax minmax min hard smart~", &[]),
    ("", &["--black", "greedy"]),
    ("", &["--black", "minimax"]),
];

/// A position in which the computer moved, and its move.
type Choice = (Board, u8, usize);

/// The computer's moves that lead from one board to another. There are several if we had to pass.
fn replies(from: &Board, to: &Board, computer: u8) -> Option<Vec<Choice>> {
    if from == to {
        return Some(Vec::new());
    }
    from.moves(computer).into_iter().filter(|&square| to.0[square] == computer).find_map(|square| {
        let after = from.after(square, computer);
        let rest = if after.next(computer) == Some(computer) {
            replies(&after, to, computer)?
        } else {
            (after == *to).then(Vec::new)?
        };
        Some([vec![(from.clone(), computer, square)], rest].concat())
    })
}

fn observe(opening: &Opening, notation: Notation, first: u8) -> Vec<Choice> {
    let mut choices = Vec::new();
    for game in 0..GAMES {
        let mut dialogue = opening.ask_size();
        opening.give_size(&mut dialogue, SIZE);
        let Some(layout) = Layout::learn(&dialogue.screen, SIZE) else { break };
        let boards = layout.read(&dialogue.screen);
        let Some((start, mut board)) = boards
            .first()
            .zip(boards.last())
            .map(|(start, last)| (&start.board, last.board.clone()))
        else {
            break;
        };
        let human = if board == *start { first } else { opponent(first) };
        while dialogue.is_waiting() {
            let moves = board.moves(human);
            let Some(&square) = moves.get((choices.len() + game) % moves.len().max(1)) else {
                break;
            };
            dialogue.say(&notation.square(square, SIZE));
            let Some(shown) = layout.read(&dialogue.screen).pop() else { break };
            let ours = board.after(square, human);
            match replies(&ours, &shown.board, opponent(human)) {
                Some(replies) if !replies.is_empty() || ours.moves(opponent(human)).is_empty() => {
                    choices.extend(replies)
                }
                // It waits for a second person.
                _ => break,
            }
            board = shown.board;
        }
    }
    choices
}

fn always_maximises(choices: &[Choice], merit: impl Fn(&Board, u8, usize) -> isize) -> bool {
    choices.iter().all(|(board, player, chosen)| {
        board
            .moves(*player)
            .iter()
            .all(|&other| merit(board, *player, other) <= merit(board, *player, *chosen))
    })
}

/// `is_mentioned` tells whether the source speaks of a computer player.
pub fn check(
    runner: &dyn Runner,
    notation: Notation,
    first: u8,
    is_mentioned: bool,
    evidence: &mut Evidence,
) {
    let flips = |board: &Board, player, square| board.flips(square, player) as isize;
    let less_best_reply = |board: &Board, player, square| {
        let after = board.after(square, player);
        flips(board, player, square)
            - (0..SIZE * SIZE)
                .map(|reply| flips(&after, opponent(player), reply))
                .max()
                .unwrap_or(0)
    };
    let (mut greedy, mut minimax, mut other) = (false, false, false);
    for (words, arguments) in WAYS_TO_ASK.into_iter().filter(|_| is_mentioned) {
        let Ok(opening) = Opening::find(runner, arguments, Some(words)) else { continue };
        let choices = observe(&opening, notation, first);
        if choices.len() >= FEWEST_MOVES {
            let (is_greedy, is_minimax) =
                (always_maximises(&choices, flips), always_maximises(&choices, less_best_reply));
            (greedy, minimax, other) = (
                greedy || is_greedy,
                minimax || is_minimax && !is_greedy,
                other || !is_greedy && !is_minimax,
            );
        }
    }
    let doubt = |detail| Verdict::doubtful(Example::new(detail));
    let unknown = || {
        if other {
            doubt("its computer plays legal moves by another strategy")
        } else {
            Verdict::new(0.0, "not attempted")
        }
    };
    let verdict = match (greedy || minimax, is_mentioned && !other) {
        (true, _) => Verdict::new(1.0, "its computer plays by the strategy"),
        (false, true) => {
            doubt("its source speaks of a computer player, but no way was found to play against it")
        }
        (false, false) => unknown(),
    };
    evidence.settle("greedy", verdict);
    evidence.settle(
        "minimax",
        if minimax { Verdict::new(1.0, "its computer plays by the strategy") } else { unknown() },
    );
}
