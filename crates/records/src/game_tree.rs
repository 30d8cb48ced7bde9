//! A game with its variations.

use std::iter;
use std::ops::Index;

use outflank_board::{Game, IllegalMove, Move, Position, Square};

use crate::Note;

/// A game with its variations. A pass is a node like any other move.
///
/// ```
/// use outflank_board::Size;
/// use outflank_records::{Format, GameTree, Record};
///
/// let mut record = Record::parse("1. f5 d6", Size::STANDARD)?;
/// let mut tree = record.tree();
/// let f5 = tree.place(GameTree::ROOT, "f5".parse()?)?;
/// let f6 = tree.place(f5, "f6".parse()?)?;
/// tree.note_mut(f6).comment = Some("diagonal".into());
/// record.set_tree(&tree);
/// assert!(Format::Pgn.write(&record).contains("1. f5 d6 (1... f6 {diagonal}) *"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameTree {
    /// A node that is removed stays here, so that no [`NodeId`] ever dangles.
    nodes: Vec<Node>,
}

/// A node's place in its tree. It stays the same while the tree is edited, and means nothing in
/// another tree: using it there may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

/// A position of a [`GameTree`], with the move that led to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Node {
    /// None at the root.
    pub parent: Option<NodeId>,
    /// None at the root.
    pub played: Option<Move>,
    /// The position after the move.
    pub position: Position,
    /// The first continues this node's line, and the others start variations.
    pub children: Vec<NodeId>,
    /// What is written beside the move or, at the root, before the first move.
    pub note: Note,
}

impl Index<NodeId> for GameTree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl GameTree {
    /// The starting position.
    pub const ROOT: NodeId = NodeId(0);

    /// A tree in which nobody has moved yet.
    pub fn new(start: Position) -> Self {
        let (children, note) = Default::default();
        Self { nodes: vec![Node { parent: None, played: None, position: start, children, note }] }
    }

    /// The note of a node, to be changed.
    pub fn note_mut(&mut self, id: NodeId) -> &mut Note {
        &mut self.nodes[id.0].note
    }

    /// Adds a move as the last child of `parent`, even if another child has the same move, as
    /// happens in annotated games. A pass is only ever there once.
    pub fn add(&mut self, parent: NodeId, played: Move) -> Result<NodeId, IllegalMove> {
        let position = self[parent].position.play(played)?;
        if let (Move::Pass, Some(&pass)) = (played, self[parent].children.first()) {
            return Ok(pass);
        }
        let (id, (children, note)) = (NodeId(self.nodes.len()), Default::default());
        self.nodes.push(Node {
            parent: Some(parent),
            played: Some(played),
            position,
            children,
            note,
        });
        self.nodes[parent.0].children.push(id);
        Ok(id)
    }

    /// Plays on `square`, after a pass if one is forced. It follows the move if the tree has it,
    /// and adds it if not. An illegal move changes nothing.
    pub fn place(&mut self, mut from: NodeId, square: Square) -> Result<NodeId, IllegalMove> {
        if let Ok(after_pass) = self[from].position.play(Move::Pass) {
            after_pass.play(square.into())?;
            from = self.add(from, Move::Pass)?;
        }
        let mut children = self[from].children.iter().copied();
        let known = children.find(|&child| self[child].played == Some(square.into()));
        known.map_or_else(|| self.add(from, square.into()), Ok)
    }

    /// Makes the way to a node the main line.
    pub fn promote(&mut self, id: NodeId) {
        for id in self.ancestors(id).collect::<Vec<_>>() {
            if let Some(parent) = self[id].parent {
                self.nodes[parent.0].children.sort_by_key(|&child| child != id);
            }
        }
    }

    /// Takes a node out of the tree, with all that follows it. The root stays.
    pub fn remove(&mut self, id: NodeId) {
        if let Some(parent) = self[id].parent {
            self.nodes[parent.0].children.retain(|&child| child != id);
        }
    }

    /// A node, then those before it, back to the root.
    pub fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(id), |&id| self[id].parent)
    }

    /// A node, then those that continue its line. From the root, this is the main line.
    pub fn line(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        iter::successors(Some(id), |&id| self[id].children.first().copied())
    }

    /// Every node, depth first, so that the main line comes first.
    pub fn walk(&self) -> impl Iterator<Item = NodeId> {
        let mut stack = vec![Self::ROOT];
        iter::from_fn(move || {
            stack.pop().inspect(|&id| stack.extend(self[id].children.iter().rev()))
        })
    }

    /// Whether a node is the first of a variation.
    pub fn starts_variation(&self, id: NodeId) -> bool {
        self[id].parent.is_some_and(|parent| self[parent].children.first() != Some(&id))
    }

    /// The moves that lead to a node.
    pub fn game(&self, id: NodeId) -> Game {
        let moves: Vec<Move> = self.ancestors(id).filter_map(|id| self[id].played).collect();
        let mut game = Game::new(self[Self::ROOT].position);
        for &played in moves.iter().rev() {
            game.play(played).expect("a tree holds only legal moves");
        }
        game
    }
}
