//! The parts of a review that a thread takes at a time.
//!
//! A search to the end of the game has proved most of what the next position asks. So such
//! positions are searched in a row, with one table. Any other is a task of its own.

use outflank_board::{Move, Symmetry};
use outflank_engine::{Engine, Monitor, Reach};

use crate::search::{Answer, Question};

/// Successive questions of one game.
pub struct Task {
    /// The place of the first among the game's.
    first: usize,
    questions: Vec<Question>,
}

/// The longest come first, so that the cores finish together.
pub fn tasks(questions: &[Question]) -> Vec<Task> {
    let shares = |one: &Question, next: &Question| {
        one.reach() == next.reach() && one.reach() != Reach::Midgame
    };
    let mut first = 0;
    let task = |questions: &[Question]| {
        first += questions.len();
        Task { first: first - questions.len(), questions: questions.to_vec() }
    };
    let mut tasks: Vec<_> = questions.chunk_by(shares).map(task).collect();
    tasks.sort_by_key(|task| task.questions[0].reach() == Reach::Midgame);
    tasks
}

impl Task {
    /// Hands over each answer with its question and that one's place. None if `monitor` stops it.
    pub fn run(
        &self,
        engine: &mut Engine,
        monitor: &Monitor,
        mut answered: impl FnMut(usize, Question, Answer),
    ) -> Option<()> {
        let numbered = (self.first..).zip(&self.questions);
        if self.questions[0].reach() == Reach::Midgame {
            answered(self.first, self.questions[0], self.questions[0].answer(engine, monitor)?);
            return Some(());
        }
        let symmetry = self.symmetry();
        engine.within_game(|engine| {
            for (index, question) in numbered {
                let size = question.position.size();
                let position = question.position.transformed(symmetry);
                let played = question.played.and_then(|square| symmetry.apply(size, square));
                let mut answer =
                    Question { position, played, ..*question }.answer(engine, monitor)?;
                let lines = [&mut answer.best].into_iter().chain(&mut answer.played);
                for played in lines.flat_map(|valued| &mut valued.line) {
                    *played = symmetry.inverse().apply_to_move(size, *played);
                }
                answered(index, *question, answer);
            }
            Some(())
        })
    }

    /// What turns these moves the same way however the game was turned. The solver breaks ties by
    /// the order of squares, so a game that is turned round then keeps its best moves.
    fn symmetry(&self) -> Symmetry {
        let image = |&symmetry: &Symmetry| -> Vec<_> {
            let turned = |one: &Question| {
                let played = one.played.and_then(|at| symmetry.apply(one.position.size(), at));
                (one.position.transformed(symmetry).key(), played.map(Move::Place))
            };
            self.questions.iter().map(turned).collect()
        };
        Symmetry::ALL.into_iter().min_by_key(image).expect("there are eight")
    }
}
