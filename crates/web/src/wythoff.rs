//! Wythoff's game, on behalf of the page.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use outflank_play::marbles::{self, Marbles, Opponent, Terms};
use outflank_wythoff::{Heap, Heaps, Move, Rules};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Shared;
use crate::refusal::Refusal;

#[derive(Deserialize)]
#[serde(remote = "Opponent", rename_all = "lowercase")]
enum OpponentName {
    Perfect,
    Random,
    Person,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Asked {
    classic: bool,
    #[serde(with = "OpponentName")]
    opponent: Opponent,
    computer_starts: bool,
    /// None has them dealt.
    start: Option<[u64; 2]>,
    /// Each is a heap, from 0 to 2 for both, and a number of marbles.
    moves: Vec<(usize, u64)>,
    /// Whether the computer is to move now, if it is its turn.
    #[serde(default)]
    reply: bool,
}

fn pair(Heaps { a, b }: Heaps) -> [u64; 2] {
    [a, b]
}

pub async fn game(
    State(shared): State<Arc<Shared>>,
    Json(asked): Json<Asked>,
) -> Result<Json<Value>, Refusal> {
    let seed = shared.seed(asked.moves.len());
    let start =
        asked.start.map_or_else(|| marbles::generator(seed).heaps(), |[a, b]| Heaps { a, b });
    let rules = if asked.classic { Rules::Classic } else { Rules::Halving };
    let Asked { opponent, computer_starts, .. } = asked;
    let mut game = Marbles::new(Terms { rules, start, opponent, computer_starts })?;
    for (heap, take) in asked.moves {
        let heap = *Heap::ALL.get(heap).ok_or_else(|| Refusal::new("there is no such heap"))?;
        game.play(Move { heap, take })?;
    }
    if asked.reply {
        game.reply(seed);
    }

    let heaps = game.heaps();
    let from = |heap| (1..=game.limit(heap)).map(move |take| Move { heap, take });
    let options = Heap::ALL.into_iter().flat_map(from).map(|played| {
        let leaves = heaps.play(rules, played).map(pair);
        json!({ "heap": played.heap as usize, "take": played.take, "leaves": leaves })
    });
    let moves = game.moves().iter();
    Ok(Json(json!({
        "start": pair(start),
        "heaps": pair(heaps),
        "moves": moves.clone().map(|(played, _)| (played.heap as usize, played.take)).collect::<Vec<_>>(),
        "path": moves.map(|&(_, heaps)| pair(heaps)).collect::<Vec<_>>(),
        "options": options.collect::<Vec<_>>(),
        "lost": game.losing_positions().map(pair).collect::<Vec<_>>(),
        "awaitsComputer": game.awaits_computer(),
        "undoKeeps": game.last_choice(),
        "story": game.story().collect::<Vec<_>>(),
        "status": game.status(),
        "hint": game.hint(),
        "rule": game.rule(),
    })))
}
