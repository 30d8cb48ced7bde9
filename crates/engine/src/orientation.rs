//! Giving a position and its mirror images the same values.
//!
//! The evaluation is not quite symmetric, and neither is a selective search. So an analysis is of
//! the position turned one standard way up, and moves that are each other's image share a value.

use outflank_board::{Move, Position, Size, Symmetry};

use crate::{Analysis, Assessment, Candidates};

pub struct Orientation {
    pub standard: Position,
    /// From the position that was asked about to the standard one.
    forth: Symmetry,
    /// Those that leave the standard position as it is.
    own_symmetries: Vec<Symmetry>,
}

fn image(played: Move, symmetry: Symmetry, size: Size) -> Move {
    played.square().and_then(|at| symmetry.apply(size, at)).map_or(played, Move::Place)
}

impl Orientation {
    pub fn of(position: &Position) -> Self {
        let standard = position.canonical();
        let fitting = |from: Position| {
            Symmetry::ALL
                .into_iter()
                .filter(move |&symmetry| from.transformed(symmetry) == standard)
        };
        let forth = fitting(*position).next().expect("the standard form is an image");
        Self { standard, forth, own_symmetries: fitting(standard).collect() }
    }

    /// The same `candidates` in the standard position.
    pub fn turn(&self, candidates: Candidates) -> Candidates {
        match candidates {
            Candidates::BestAnd(also) => {
                Candidates::BestAnd(image(also, self.forth, self.standard.size()))
            }
            other => other,
        }
    }

    /// An analysis of the standard position, as one of the position that was asked about.
    pub fn turn_back(&self, analysis: &Analysis) -> Analysis {
        let size = self.standard.size();
        let turned = |found: &Assessment, symmetry| Assessment {
            played: image(found.played, symmetry, size),
            line: found.line.iter().map(|&played| image(played, symmetry, size)).collect(),
            ..*found
        };
        let as_its_best_twin = |found: &Assessment| {
            let twin = analysis.moves.iter().find_map(|twin| {
                let leads_here = |&&own: &&Symmetry| image(twin.played, own, size) == found.played;
                Some(turned(twin, *self.own_symmetries.iter().find(leads_here)?))
            });
            turned(twin.as_ref().unwrap_or(found), self.forth.inverse())
        };
        let mut moves: Vec<_> = analysis.moves.iter().map(as_its_best_twin).collect();
        moves.sort_by(|one, other| other.value.total_cmp(&one.value));
        Analysis { moves, ..*analysis }
    }
}
