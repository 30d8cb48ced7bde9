//! Giving a position and its mirror images the same values.
//!
//! The evaluation is not quite symmetric, and neither is a selective search. So an analysis is of
//! the position in its canonical form, and moves that are each other's image share a value.

use outflank_board::{Move, Position, Symmetry};

use crate::{Analysis, Assessment, Candidates};

#[allow(missing_docs)]
pub struct Orientation {
    pub canonical: Position,
    /// From the position that was asked about to the canonical one.
    forth: Symmetry,
    /// Those that leave the canonical position as it is.
    own_symmetries: Vec<Symmetry>,
}

impl Orientation {
    /// The way from `position` to its canonical form.
    pub fn of(position: &Position) -> Self {
        let forth = position.canonical_symmetry();
        let canonical = position.transformed(forth);
        let keeps = |&symmetry: &Symmetry| canonical.transformed(symmetry) == canonical;
        Self { canonical, forth, own_symmetries: Symmetry::ALL.into_iter().filter(keeps).collect() }
    }

    /// A move of the canonical position, as one of the position that was asked about.
    pub fn move_back(&self, played: Move) -> Move {
        self.forth.inverse().apply_to_move(self.canonical.size(), played)
    }

    /// The same `candidates` in the canonical position. If that is symmetric, there are several ways
    /// to it, and the one is taken that makes a move and its twins the same question.
    pub(crate) fn turn(&mut self, position: &Position, candidates: Candidates) -> Candidates {
        let Candidates::BestAnd(also) = candidates else { return candidates };
        let turned = |&symmetry: &Symmetry| symmetry.apply_to_move(position.size(), also);
        let ways =
            Symmetry::ALL.into_iter().filter(|&way| position.transformed(way) == self.canonical);
        self.forth = ways.min_by_key(turned).unwrap_or(self.forth);
        Candidates::BestAnd(turned(&self.forth))
    }

    /// An analysis of the canonical position, as one of the position that was asked about.
    pub(crate) fn turn_back(&self, analysis: &Analysis) -> Analysis {
        let size = self.canonical.size();
        let turned = |found: &Assessment, symmetry: Symmetry| Assessment {
            played: symmetry.apply_to_move(size, found.played),
            line: found.line.iter().map(|&played| symmetry.apply_to_move(size, played)).collect(),
            ..*found
        };
        let as_its_best_twin = |found: &Assessment| {
            let twin = analysis.moves.iter().find_map(|twin| {
                let leads_here =
                    |&&own: &&Symmetry| own.apply_to_move(size, twin.played) == found.played;
                Some(turned(twin, *self.own_symmetries.iter().find(leads_here)?))
            });
            turned(twin.as_ref().unwrap_or(found), self.forth.inverse())
        };
        let mut moves: Vec<_> = analysis.moves.iter().map(as_its_best_twin).collect();
        moves.sort_by(|one, other| other.value.total_cmp(&one.value));
        Analysis { moves, ..*analysis }
    }
}
