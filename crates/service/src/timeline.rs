//! A game that can be stepped through, in which nobody is ever asked to pass.

use outflank_board::{Color, Game, IllegalMove, Move, Position, Square};

/// A move and the pass that it forces, if it forces one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// Who played where. None at the start of the game.
    pub played: Option<(Color, Square)>,
    pub flips: Vec<Square>,
    /// The side that then had no move.
    pub passed: Option<Color>,
    /// After the pass: the side to move has a move, unless the game is over.
    pub position: Position,
}

impl Step {
    pub(crate) fn reaching(position: Position) -> Self {
        let after_pass = position.play(Move::Pass).ok();
        Self {
            played: None,
            flips: Vec::new(),
            passed: after_pass.map(|_| position.turn()),
            position: after_pass.unwrap_or(position),
        }
    }

    pub(crate) fn play(&self, square: Square) -> Result<Self, IllegalMove> {
        Ok(Self {
            played: Some((self.position.turn(), square)),
            flips: self.position.flips(square).collect(),
            ..Self::reaching(self.position.play(square.into())?)
        })
    }

    pub fn square(&self) -> Option<Square> {
        self.played.map(|(_, square)| square)
    }
}

/// The steps of a game, and the one that is on the board. Those after it can be redone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timeline {
    start: Position,
    /// The start, then one for each disc that was placed.
    steps: Vec<Step>,
    at: usize,
}

impl Timeline {
    pub fn new(start: Position) -> Self {
        Self { start, steps: vec![Step::reaching(start)], at: 0 }
    }

    /// At the end of `game`.
    pub fn of(game: &Game) -> Self {
        let mut timeline = Self::new(*game.start());
        for square in game.moves().iter().filter_map(|played| played.square()) {
            timeline.play(square).expect("a game holds only legal moves");
        }
        timeline
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// How many moves are on the board. Passes do not count.
    pub const fn at(&self) -> usize {
        self.at
    }

    pub fn is_at_end(&self) -> bool {
        self.at + 1 == self.steps.len()
    }

    pub fn step(&self) -> &Step {
        &self.steps[self.at]
    }

    pub fn position(&self) -> &Position {
        &self.step().position
    }

    /// The game up to the position on the board, with its passes.
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.start);
        for step in &self.steps[..=self.at] {
            let placed = step.square().map(Move::Place);
            for played in placed.into_iter().chain(step.passed.map(|_| Move::Pass)) {
                game.play(played).expect("a step holds only legal moves");
            }
        }
        game
    }

    /// Plays from the position on the board, in place of whatever could have been redone.
    /// An illegal move changes nothing.
    pub fn play(&mut self, square: Square) -> Result<(), IllegalMove> {
        let next = self.step().play(square)?;
        self.at += 1;
        self.steps.truncate(self.at);
        self.steps.push(next);
        Ok(())
    }

    /// Shows the position after this many moves, or the last one.
    pub fn go_to(&mut self, moves: usize) {
        self.at = moves.min(self.steps.len() - 1);
    }

    /// Where an undo leads: the latest earlier turn of a side that `stops`.
    pub fn earlier_turn(&self, stops: impl Fn(Color) -> bool) -> Option<usize> {
        self.steps[..self.at].iter().rposition(|step| stops(step.position.turn()))
    }

    /// Where a redo leads: the next such turn, or else the end.
    pub fn later_turn(&self, stops: impl Fn(Color) -> bool) -> Option<usize> {
        let last = self.steps.len() - 1;
        (self.at + 1..=last).find(|&at| at == last || stops(self.steps[at].position.turn()))
    }
}
