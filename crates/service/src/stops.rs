//! A game with variations as a board sees it: nobody is asked to pass, so no pass is a stop.

use std::collections::HashMap;

use outflank_board::Move;
use outflank_records::{GameTree, NodeId};

use crate::Step;

/// The positions of a tree that a board can stop at, which are the start and each one after a
/// disc was placed. They are numbered depth first, so on the main line a stop's index is the
/// number of its move.
pub struct BoardTree<'a> {
    pub tree: &'a GameTree,
    pub stops: Vec<Stop>,
}

pub struct Stop {
    pub id: NodeId,
    pub parent: Option<usize>,
    /// The first continues this line.
    pub children: Vec<usize>,
    /// Of its move, without passes.
    pub number: usize,
}

impl<'a> BoardTree<'a> {
    pub fn new(tree: &'a GameTree) -> Self {
        let (mut stops, mut indexes) = (Vec::<Stop>::new(), HashMap::<NodeId, usize>::new());
        for id in tree.walk() {
            let (parent, index) = (tree[id].parent.map(|parent| indexes[&parent]), stops.len());
            if let (Some(Move::Pass), Some(parent)) = (tree[id].played, parent) {
                indexes.insert(id, parent);
                continue;
            }
            let number = parent.map_or(0, |parent| {
                stops[parent].children.push(index);
                stops[parent].number + 1
            });
            stops.push(Stop { id, parent, children: Vec::new(), number });
            indexes.insert(id, index);
        }
        Self { tree, stops }
    }

    /// A stop, then those before it.
    pub fn ancestors(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |&at| self.stops[at].parent)
    }

    /// A stop, then those that continue its line.
    pub fn line(&self, at: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(at), |&at| self.stops[at].children.first().copied())
    }

    /// The moves that could have been played in place of this one, itself included.
    pub fn siblings(&self, at: usize) -> &[usize] {
        self.stops[at].parent.map_or(&[], |parent| &self.stops[parent].children)
    }

    pub fn is_main_line(&self, at: usize) -> bool {
        self.stops[at].number == at
    }

    pub fn step(&self, at: usize) -> Step {
        let node = &self.tree[self.stops[at].id];
        match node.parent.zip(node.played.and_then(Move::square)) {
            Some((parent, square)) => Step::reaching(self.tree[parent].position)
                .play(square)
                .expect("a tree holds only legal moves"),
            None => Step::reaching(node.position),
        }
    }
}
