//! A game with variations, on behalf of a board.
//!
//! The board holds the game as PGN, and a number that says where in it the board stands. It sends
//! both with each step or edit, and gets back all that it shows. So it needs no game tree of its own.

use std::sync::{Arc, Mutex, PoisonError};

use outflank_board::Color;
use outflank_records::{Ending, GameTree, NodeId, Outcome, Record};
use outflank_review::opening_name;
use serde::{Deserialize, Serialize};

use super::game::Game;
use super::line::{Line, StepView};
use super::move_list::{self, Row};
use super::{BySide, Side};
use crate::Error;
use crate::stops::BoardTree;

#[derive(Deserialize)]
pub struct BoardRequest {
    pub game: Game,
    /// A position of the game, counted depth first. On the main line it is the number of moves.
    #[serde(default)]
    pub at: usize,
    /// Made in this order. With none, the game stays as it is and is not sent back.
    pub edits: Option<Vec<Edit>>,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Edit {
    /// Goes back to the start.
    Rewind,
    /// Follows the moves that the game has, and adds the others.
    Play { squares: Vec<String> },
    /// Makes the way to the position the main line.
    Promote,
    /// Removes the last move and all that follows it.
    Delete,
    /// Makes the line through the position the main line, and ends it after this many moves.
    Isolate { moves: usize },
    /// Replaces the comment on the last move, and its mark: nothing, `!`, `?` and so on.
    Annotate { comment: String, glyph: Option<u8> },
    /// Says how many of the first moves nobody chose.
    Given { moves: usize },
    /// Ends the game as lost on time by this side.
    Flag { side: Side },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct BoardReply {
    pub at: usize,
    pub step: StepView,
    /// The squares played to get here.
    pub moves: Vec<String>,
    /// How many of those are on the main line, and how many moves this line has in all.
    pub main_moves: usize,
    pub line_moves: usize,
    pub links: Links,
    /// The last named position on the way here.
    pub opening: Option<&'static str>,
    /// The side that had to pass before the last move.
    pub passed_before: Option<String>,
    pub comment: Option<String>,
    pub glyph: Option<u8>,
    /// These two come after edits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<Game>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<Vec<Row>>,
}

/// Where each way of stepping leads.
#[derive(Serialize)]
pub struct Links {
    pub back: Option<usize>,
    pub forward: Option<usize>,
    pub end: usize,
    /// The same move in the previous and the next variation, at the nearest fork.
    pub up: Option<usize>,
    pub down: Option<usize>,
    /// The previous and the next position with each side to move.
    pub earlier: BySide<Option<usize>>,
    pub later: BySide<Option<usize>>,
}

pub(crate) fn show(BoardRequest { game, at, edits }: BoardRequest) -> Result<BoardReply, Error> {
    let node_at = |board: &BoardTree| {
        let stop = board.stops.get(at);
        stop.map(|stop| stop.id).ok_or_else(|| Error::new("the game has no such position"))
    };
    let Some(edits) = edits else {
        let tree = tree_to_step_in(game)?;
        let board = BoardTree::new(&tree);
        return node_at(&board).map(|_| view(&board, at));
    };
    let mut record = game.record()?;
    let mut tree = record.tree();
    let mut id = node_at(&BoardTree::new(&tree))?;
    for edit in &edits {
        id = edit.apply(&mut record, &mut tree, id)?;
    }
    let board = BoardTree::new(&tree);
    let at = board.stops.iter().position(|stop| stop.id == id).unwrap_or_default();
    record.set_tree(&tree);
    let (game, rows) = (Some(Game::of(&record)), Some(move_list::rows(&board)));
    Ok(BoardReply { game, rows, ..view(&board, at) })
}

/// Reading a large chapter takes longer than a step may, so the last one read is kept.
fn tree_to_step_in(game: Game) -> Result<Arc<GameTree>, Error> {
    type Source = (String, String);
    static LAST: Mutex<Option<(Source, Arc<GameTree>)>> = Mutex::new(None);
    let last = || LAST.lock().unwrap_or_else(PoisonError::into_inner);
    let source = game.record.clone().map(|text| (game.line.start.clone(), text));
    if let Some((_, tree)) = last().as_ref().filter(|(known, _)| Some(known) == source.as_ref()) {
        return Ok(Arc::clone(tree));
    }
    let tree = Arc::new(game.record()?.tree());
    *last() = source.map(|source| (source, Arc::clone(&tree)));
    Ok(tree)
}

impl Edit {
    /// Returns the node that is then on the board.
    fn apply(
        &self,
        record: &mut Record,
        tree: &mut GameTree,
        mut id: NodeId,
    ) -> Result<NodeId, Error> {
        let end_of_main_line = |tree: &GameTree| tree.line(GameTree::ROOT).last();
        let old_end = end_of_main_line(tree);
        let is_placement = |tree: &GameTree, id: NodeId| {
            tree[id].played.is_none_or(|played| played.square().is_some())
        };
        match self {
            Self::Rewind => id = GameTree::ROOT,
            Self::Play { squares } => {
                for square in squares {
                    id = tree.place(id, square.parse()?)?;
                }
            }
            Self::Promote => tree.promote(id),
            Self::Delete => {
                tree.remove(id);
                id = tree.ancestors(id).skip(1).find(|&id| is_placement(tree, id)).unwrap_or(id);
            }
            Self::Isolate { moves } => {
                tree.promote(id);
                let line = tree.line(GameTree::ROOT).filter(|&id| is_placement(tree, id));
                let last = line.take(moves.saturating_add(1)).last().unwrap_or(id);
                id = tree.ancestors(last).find(|&earlier| earlier == id).unwrap_or(last);
                let mut later = tree[last].children.clone();
                later.retain(|&next| is_placement(tree, next) || !tree[next].children.is_empty());
                later.into_iter().for_each(|next| tree.remove(next));
            }
            Self::Annotate { comment, glyph } => {
                let note = tree.note_mut(id);
                note.comment = Some(comment.trim().to_owned()).filter(|text| !text.is_empty());
                note.glyphs.retain(|glyph| !(1..=6).contains(glyph));
                note.glyphs.splice(..0, glyph.filter(|_| id != GameTree::ROOT));
            }
            Self::Given { moves } => record.details.given_moves = *moves,
            Self::Flag { side } => {
                let mut outcome = Outcome::won_by(Color::from(*side).opponent());
                outcome.ending = Some(Ending::Time);
                record.details.outcome = Some(outcome);
            }
        }
        // A resignation or the like belongs to the moves that were played.
        let is_same_game = end_of_main_line(tree) == old_end;
        if !is_same_game && matches!(self, Self::Isolate { .. } | Self::Promote | Self::Delete) {
            record.details.outcome = None;
        }
        Ok(id)
    }
}

fn view(board: &BoardTree, at: usize) -> BoardReply {
    let stop = &board.stops[at];
    let (game, note) = (board.tree.game(stop.id), &board.tree[stop.id].note);
    let end = board.line(at).last().unwrap_or(at);
    let fork = board.ancestors(at).find(|&earlier| board.siblings(earlier).len() > 1);
    let neighbour = |turn: fn(usize, usize) -> usize| {
        let (fork, siblings) = (fork?, board.siblings(fork?));
        let place = siblings.iter().position(|&sibling| sibling == fork)?;
        let line = board.line(siblings[turn(place, siblings.len()) % siblings.len()]);
        line.take_while(|&other| board.stops[other].number <= stop.number).last()
    };
    let has_turn = |other: usize, side: Color| {
        let position = board.tree[board.stops[other].id].position;
        (position.turn() == side) != position.must_pass()
    };
    BoardReply {
        at,
        step: StepView::from(&board.step(at)),
        moves: Line::of(&game).moves,
        main_moves: board
            .ancestors(at)
            .find(|&earlier| board.is_main_line(earlier))
            .unwrap_or_default(),
        line_moves: board.stops[end].number,
        links: Links {
            back: stop.parent,
            forward: stop.children.first().copied(),
            end,
            up: neighbour(|place, count| place + count - 1),
            down: neighbour(|place, _| place + 1),
            earlier: BySide::from_fn(|side| {
                board.ancestors(at).skip(1).find(|&other| has_turn(other, side))
            }),
            later: BySide::from_fn(|side| {
                board.line(at).skip(1).find(|&other| has_turn(other, side))
            }),
        },
        opening: opening_name(&game),
        passed_before: stop
            .parent
            .and_then(|parent| board.step(parent).passed)
            .map(|side| side.to_string()),
        comment: note.comment.clone(),
        glyph: note.glyphs.first().copied().filter(|_| !note.suffix().is_empty()),
        game: None,
        rows: None,
    }
}
