//! Playing a batch of games, with every position labelled by the engine's own search.
//!
//! The evaluation is asked about all that a search sees, which is mostly positions a bad move or
//! two away from good play. So the games are of several [`Kind`]s, and none is played perfectly.

use outflank_board::kernel::frame;
use outflank_board::{Color, Move, Position, Square};
use outflank_engine::evaluation::DISC;
use outflank_engine::searcher::Searcher;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;

use crate::games::Ply;
use crate::recipe::Batch;

/// A game's opening fills up to one square in this many.
const OPENING_SHARE: usize = 5;
/// A branch leaves its game with so many moves that are drawn by chance.
const BRANCH_MOVES: usize = 3;
/// A move is late, and may be one of exploration, once so many hundredths of the squares are left.
const LATE_PERCENT: usize = 40;

#[derive(Clone, Copy)]
enum Kind {
    /// Like a tournament game: a balanced opening, and then only plausible mistakes.
    Tournament,
    /// A side that is not behind now and then moves at random. That leads to the leaves of a
    /// search, and keeps the game close.
    Close,
    /// Either side now and then moves at random.
    Lopsided,
    /// Until the board is half full, this side flips as many discs as it can.
    Greedy(Color),
    /// This side plays half of its moves at random.
    Random(Color),
}

pub struct SelfPlay<'a> {
    pub batch: Batch,
    pub searcher: &'a mut dyn Searcher,
    pub random: ChaCha8Rng,
}

impl SelfPlay<'_> {
    pub fn play(mut self) -> Vec<Ply> {
        let (Batch { games, branches, .. }, mut plies) = (self.batch, Vec::new());
        for _ in 0..games / (1 + branches) {
            let whole = self.game(&[]);
            plies.extend(&whole);
            for _ in 0..branches {
                let shared = self.random.random_range(whole.len() / 3..=whole.len() * 2 / 3);
                plies.extend(self.game(&whole[..shared]));
            }
        }
        plies
    }

    /// A game that begins with the moves of `shared`.
    fn game(&mut self, shared: &[Ply]) -> Vec<Ply> {
        let Batch { size, depth, exact, .. } = self.batch;
        let side = if self.random.random() { Color::Black } else { Color::White };
        let kind = match self.random.random_range(0..100) {
            ..35 => Kind::Tournament,
            35..82 => Kind::Close,
            82..94 => Kind::Lopsided,
            94..98 => Kind::Greedy(side),
            _ => Kind::Random(side),
        };
        let opening = self.random.random_range(0..=size.area() / OPENING_SHARE);
        let (mut position, mut guess, mut plies) = (Position::start(size), 0, Vec::new());
        let mut turns = Vec::new();
        loop {
            if position.legal_moves().is_empty() {
                let Ok(passed) = position.play(Move::Pass) else { break };
                (position, guess) = (passed, -guess);
            }
            let (is_exact, ply) = (position.empties().len() <= exact, plies.len());
            let (value, square, flags) = if let Some(copied) = shared.get(ply) {
                (copied.value.into(), frame::square(size, copied.square()), Ply::SHARED)
            } else {
                let (value, best) = match is_exact {
                    true => self.searcher.solve(&position, guess),
                    false => self.searcher.search(&position, depth, guess),
                };
                let deviation = if !shared.is_empty() && ply < shared.len() + BRANCH_MOVES {
                    self.branching(&position)
                } else if self.explores(&position) {
                    self.exploring(&position)
                } else {
                    self.deviation(kind, &position, ply, opening)
                };
                let square = deviation.unwrap_or(best);
                (value, square, Ply::CHOSEN * u16::from(square == best))
            };
            let flags = flags + Ply::EXACT * u16::from(is_exact);
            plies.push(Ply::new(frame::index(size, square), value, flags));
            turns.push(position.turn());
            (position, guess) = (position.play(square.into()).expect("the move is legal"), -value);
        }
        // The moves that led to a wipe-out were good ones, whatever the search thought of them.
        // Without this the evaluation would never learn to fear one that it does not look for.
        if position.discs(position.turn()).is_empty() {
            let last = plies.iter_mut().zip(turns).rev().take(2 * size.side());
            last.filter(|(_, turn)| *turn != position.turn())
                .for_each(|(ply, _)| ply.mark(Ply::CHOSEN));
        }
        plies.last_mut().expect("the start has a move").mark(Ply::LAST);
        plies
    }

    /// A move to play in place of the search's choice.
    fn deviation(
        &mut self,
        kind: Kind,
        position: &Position,
        ply: usize,
        opening: usize,
    ) -> Option<Square> {
        // Were a game kept close by the search's value, the leads that lasted would be those that the
        // evaluation overrates. It would learn from them to underrate every lead.
        let value = self.searcher.evaluate(position);
        let (area, turn) = (position.size().area(), position.turn());
        let tenth = area as i32 * DISC / 10;
        let draw = self.random.random_range(0..area);
        // True about so many times in a game, if it is asked at every move.
        let times = |count| draw < count;
        match kind {
            Kind::Tournament if ply < opening + 4 && value > -2 * DISC => {
                self.plausible(position, value.max(0) + tenth)
            }
            Kind::Tournament if value > 0 && times(if value >= tenth { 24 } else { 8 }) => {
                self.plausible(position, value + tenth * 5 / 4)
            }
            Kind::Tournament => None,
            Kind::Greedy(side) if side == turn && ply >= opening / 2 && ply < area / 2 => {
                let flips =
                    |square| (position.flips(square).len(), self.random.random::<u8>(), square);
                position.legal_moves().map(flips).max().map(|(.., square)| square)
            }
            Kind::Random(side) if side == turn && times(area / 2) => self.any(position),
            Kind::Greedy(side) | Kind::Random(side) if side != turn && times(24) => {
                self.plausible(position, tenth * 5 / 4)
            }
            _ if ply < opening => self.any(position),
            Kind::Close if value > -tenth && times(if value >= tenth { 15 } else { 5 }) => {
                self.any(position)
            }
            Kind::Lopsided if times(8) => self.any(position),
            _ => None,
        }
    }

    /// A move that leads away from the game that a branch begins with. From games that all stay
    /// close, the evaluation would learn to call every position close, so these moves are wild.
    fn branching(&mut self, position: &Position) -> Option<Square> {
        match self.random.random() {
            true => self.any(position),
            false => self.plausible(position, position.size().area() as i32 * DISC / 2),
        }
    }

    fn explores(&mut self, position: &Position) -> bool {
        let Batch { size, exploration, .. } = self.batch;
        let is_late = 100 * position.empties().len() <= LATE_PERCENT * size.area();
        // Without exploration no number is drawn, so that earlier recipes keep their games.
        exploration > 0.0 && is_late && self.random.random_bool(exploration.into())
    }

    /// A late move that owes nothing to the search. Late searches see far, so from their moves alone
    /// the evaluation would learn that the last move was better than it looks.
    fn exploring(&mut self, position: &Position) -> Option<Square> {
        let noise = self.random.random_range(0..=position.size().area() as i32 * DISC / 2);
        if self.random.random_ratio(1, 3) {
            self.any(position)
        } else {
            self.plausible(position, noise)
        }
    }

    fn any(&mut self, position: &Position) -> Option<Square> {
        position.legal_moves().choose(&mut self.random)
    }

    /// The best move by the static evaluation, after up to `noise` is added to each value.
    fn plausible(&mut self, position: &Position, noise: i32) -> Option<Square> {
        let moves = self.searcher.evaluate_moves(position).into_iter();
        let noisy =
            moves.map(|(value, square)| (value + self.random.random_range(0..=noise), square));
        noisy.max().map(|(_, square)| square)
    }
}
