//! A record's variations. Its main line is a public field, so they are kept beside that as a list
//! of moves, each of which names the move that it follows.

use std::collections::HashMap;

use outflank_board::{Color, Move, Position};

use crate::record::{Anchor, VariationMove};
use crate::{GameTree, Note, Record};

/// A place in a record that is being read.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub anchor: Anchor,
    pub position: Position,
}

impl Record {
    /// The game with its variations and notes.
    pub fn tree(&self) -> GameTree {
        let mut tree = GameTree::new(*self.game.start());
        *tree.note_mut(GameTree::ROOT) = self.root_note.clone();
        let mut main = vec![GameTree::ROOT];
        for (ply, &played) in self.game.moves().iter().enumerate() {
            main.push(tree.add(main[ply], played).expect("a game holds only legal moves"));
            *tree.note_mut(main[ply + 1]) = self.notes.get(&ply).cloned().unwrap_or_default();
        }
        let mut side = Vec::new();
        for VariationMove { parent, played, note } in &self.variations {
            let parent = match *parent {
                Anchor::Main(moves) => main.get(moves).copied(),
                Anchor::Variation(index) => side[index],
            };
            // The caller may have changed `game`, so that a variation no longer fits.
            let id = parent.and_then(|parent| tree.add(parent, *played).ok());
            side.push(id.inspect(|&id| tree.note_mut(id).merge(note.clone())));
        }
        for id in main.into_iter().chain(side.into_iter().flatten()) {
            if !tree.starts_variation(id) {
                tree.note_mut(id).absorb_starting_comment();
            }
        }
        tree
    }

    /// Replaces the moves, variations and notes with those of `tree`.
    pub fn set_tree(&mut self, tree: &GameTree) {
        let main: Vec<_> = tree.line(GameTree::ROOT).collect();
        self.game = tree.game(main[main.len() - 1]);
        self.root_note = tree[GameTree::ROOT].note.clone();
        let notes = main[1..].iter().map(|&id| tree[id].note.clone()).enumerate();
        self.notes = notes.filter(|(_, note)| !note.is_empty()).collect();
        self.variations.clear();
        let mut anchors: HashMap<_, _> =
            main.iter().copied().zip((0..).map(Anchor::Main)).collect();
        for id in tree.walk().skip(main.len()) {
            let node = &tree[id];
            let Some((parent, played)) = node.parent.zip(node.played) else { continue };
            anchors.insert(id, Anchor::Variation(self.variations.len()));
            self.variations.push(VariationMove {
                parent: anchors[&parent],
                played,
                note: node.note.clone(),
            });
        }
    }

    pub(crate) fn end_cursor(&self) -> Cursor {
        Cursor { anchor: Anchor::Main(self.game.moves().len()), position: *self.game.position() }
    }

    pub(crate) fn annotate(&mut self, anchor: Anchor, note: Note) {
        match anchor {
            _ if note.is_empty() => {}
            Anchor::Main(0) => self.root_note.merge(note),
            Anchor::Main(moves) => self.notes.entry(moves - 1).or_default().merge(note),
            Anchor::Variation(index) => self.variations[index].note.merge(note),
        }
    }

    /// Adds a move to a variation, after a forced pass if one is left out. `side` is whose the
    /// file says it is. It gives the places before and after the move, or None if that is illegal.
    pub(crate) fn branch(
        &mut self,
        mut from: Cursor,
        side: Option<Color>,
        played: Move,
    ) -> Option<[Cursor; 2]> {
        let mut push = |from: Cursor, played| {
            let (position, anchor) =
                (from.position.play(played).ok()?, Anchor::Variation(self.variations.len()));
            self.variations.push(VariationMove {
                parent: from.anchor,
                played,
                note: Note::default(),
            });
            Some(Cursor { anchor, position })
        };
        if played == Move::Pass && from.position.is_over() {
            return Some([from; 2]);
        }
        if side.map_or(played != Move::Pass && from.position.must_pass(), |side| {
            side != from.position.turn()
        }) {
            from = push(from, Move::Pass)?;
        }
        Some([from, push(from, played)?])
    }
}
