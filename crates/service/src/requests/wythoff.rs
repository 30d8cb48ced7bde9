//! Wythoff's game, on behalf of a board.

use outflank_wythoff::{Heap, Heaps, Move, Rules};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::wythoff_game::{self, Opponent, Settings, WythoffGame};

/// The marbles in heap A and in heap B.
pub type Pair = [u64; 2];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WythoffRequest {
    pub classic: bool,
    pub opponent: Opponent,
    pub computer_starts: bool,
    /// None has them dealt.
    pub start: Option<Pair>,
    /// Each is a heap, from 0 to 2 for both, and a number of marbles.
    pub moves: Vec<(usize, u64)>,
    /// Whether the computer is to move now, if it is its turn.
    #[serde(default)]
    pub reply: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WythoffReply {
    pub start: Pair,
    pub heaps: Pair,
    pub moves: Vec<(usize, u64)>,
    /// The heaps after each move.
    pub path: Vec<Pair>,
    pub options: Vec<LegalMove>,
    /// The positions in which the player to move loses.
    pub lost: Vec<Pair>,
    pub awaits_computer: bool,
    /// How many moves are left after an undo, if there is one to take back.
    pub undo_keeps: Option<usize>,
    #[serde(rename = "story")]
    pub history: Vec<String>,
    pub status: String,
    pub hint: String,
    pub rule: &'static str,
}

#[derive(Serialize)]
pub struct LegalMove {
    pub heap: usize,
    pub take: u64,
    pub leaves: Option<Pair>,
}

fn pair(Heaps { a, b }: Heaps) -> Pair {
    [a, b]
}

pub(crate) fn play(request: WythoffRequest, seed: u64) -> Result<WythoffReply, Error> {
    let WythoffRequest { classic, opponent, computer_starts, start, moves, reply } = request;
    let start =
        start.map_or_else(|| wythoff_game::generator(seed).heaps(), |[a, b]| Heaps { a, b });
    let rules = if classic { Rules::Classic } else { Rules::Halving };
    let mut game = WythoffGame::new(Settings { rules, start, opponent, computer_starts })?;
    for (heap, take) in moves {
        let heap = *Heap::ALL.get(heap).ok_or_else(|| Error::new("there is no such heap"))?;
        game.play(Move { heap, take })?;
    }
    if reply {
        game.reply(seed);
    }

    let (heaps, moves) = (game.heaps(), game.moves());
    let from = |heap| (1..=game.limit(heap)).map(move |take| Move { heap, take });
    let options = Heap::ALL.into_iter().flat_map(from).map(|played| LegalMove {
        heap: played.heap as usize,
        take: played.take,
        leaves: heaps.play(rules, played).map(pair),
    });
    Ok(WythoffReply {
        start: pair(start),
        heaps: pair(heaps),
        moves: moves.iter().map(|(played, _)| (played.heap as usize, played.take)).collect(),
        path: moves.iter().map(|&(_, heaps)| pair(heaps)).collect(),
        options: options.collect(),
        lost: game.losing_positions().map(pair).collect(),
        awaits_computer: game.awaits_computer(),
        undo_keeps: game.last_choice(),
        history: game.history().collect(),
        status: game.status(),
        hint: game.hint(),
        rule: game.rule(),
    })
}
