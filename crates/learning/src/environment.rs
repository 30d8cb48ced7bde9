//! Many games that are stepped together, for reinforcement learning.

use outflank_board::kernel::frame;
use outflank_board::kernel::geometry::{Geometry, Job, dispatch};
use outflank_board::{Color, Kernels, Position, Size};
use outflank_engine::{Level, Limits};
use outflank_kernel::bits::Bits;
use outflank_kernel::board::Board;
use outflank_kernel::compiled;
use outflank_kernel::cpu::Cpu;
use outflank_kernel::frame::Frame;
use rand::rngs::ChaCha8Rng;
use rand::{Rng, RngExt, SeedableRng};

use crate::batch::after_action;
use crate::error::{LearningError, Result};
use crate::planes;
use crate::workers::Workers;

/// So many games are worth a thread in self-play, and so many against the engine.
const QUICK_CHUNK: usize = 16384;
const ENGINE_CHUNK: usize = 4;

#[derive(Clone, Copy, Debug)]
pub enum Opponent {
    Random,
    Level(Level),
}

/// A finished game starts again within the same step, and passes are made for the agent.
pub struct VectorEnv {
    opponent: Option<Opponent>,
    /// The seed, and the number of steps since it was set. Each step of each game has random
    /// numbers of its own, so threads change nothing.
    stream: [u64; 2],
    games: Box<dyn AnyGames>,
}

impl Clone for VectorEnv {
    fn clone(&self) -> Self {
        Self { games: self.games.copy(), ..*self }
    }
}

impl VectorEnv {
    pub const MAX_GAMES: usize = 1 << 22;

    /// Without an opponent the agent plays both sides. It needs a [`Self::reset`] first.
    pub fn new(games: usize, size: Size, opponent: Option<Opponent>, seed: u64) -> Result<Self> {
        if !(1..=Self::MAX_GAMES).contains(&games) {
            return Err(LearningError::Invalid(format!(
                "{games} games: use 1 to {}",
                Self::MAX_GAMES
            )));
        }
        Ok(Self {
            opponent,
            stream: [seed, 0],
            games: dispatch(size, Kernels::Fastest, NewGames(games)),
        })
    }

    /// Starts every game afresh. With a seed, all that follows can be repeated.
    pub fn reset(&mut self, seed: Option<u64>, workers: &Workers) -> Result<()> {
        self.stream = seed.map_or(self.stream, |seed| [seed, 0]);
        self.advance(None, workers)
    }

    /// If it fails, no game has changed.
    pub fn step(&mut self, actions: &[i64], workers: &Workers) -> Result<()> {
        self.advance(Some(actions), workers)
    }

    fn advance(&mut self, actions: Option<&[i64]>, workers: &Workers) -> Result<()> {
        self.games.advance(actions, self.opponent, self.stream, workers)?;
        self.stream[1] += 1;
        Ok(())
    }

    /// Whether a step may take long enough to need stopping.
    pub const fn searches(&self) -> bool {
        matches!(self.opponent, Some(Opponent::Level(_)))
    }

    /// Two planes for each game, and a plane of its legal moves.
    pub fn observe(&self) -> (Vec<u8>, Vec<u8>) {
        self.games.observe()
    }

    pub fn standings(&self) -> Vec<Standing> {
        self.games.standings()
    }

    pub fn positions(&self) -> Vec<Position> {
        self.games.positions()
    }
}

/// Who is to move in a game, and what the last step did.
#[derive(Clone, Copy)]
pub struct Standing {
    pub turn: Color,
    /// For the side that made the step.
    pub reward: i8,
    pub is_done: bool,
}

/// [`Games`] of any width of board, on any processor.
trait AnyGames: Send + Sync {
    fn advance(
        &mut self,
        actions: Option<&[i64]>,
        opponent: Option<Opponent>,
        stream: [u64; 2],
        workers: &Workers,
    ) -> Result<()>;
    fn observe(&self) -> (Vec<u8>, Vec<u8>);
    fn standings(&self) -> Vec<Standing>;
    fn positions(&self) -> Vec<Position>;
    fn copy(&self) -> Box<dyn AnyGames>;
}

#[derive(Clone, Copy)]
struct Game<const W: usize> {
    board: Board<W>,
    /// None once the game is over.
    legal: Bits<W>,
    standing: Standing,
}

impl<const W: usize> Game<W> {
    /// After a legal move, and the pass that it forces.
    #[inline(always)]
    fn after<C: Cpu>(mut self, geometry: &Geometry<W, C>, square: usize) -> Self {
        self.board = self.board.after(square, geometry.flips(self.board, square));
        self.legal = geometry.moves(self.board);
        if self.legal.is_empty() {
            self.board = self.board.passed();
            self.legal = geometry.moves(self.board);
        } else {
            self.standing.turn = self.standing.turn.opponent();
        }
        self
    }

    fn position(&self, size: Size) -> Position {
        let (Board { own, other }, turn) = (self.board, self.standing.turn);
        Position::from_fn(size, turn, |square| {
            let at = frame::index(size, square);
            own.has(at).then_some(turn).or(other.has(at).then_some(turn.opponent()))
        })
    }
}

/// Chooses an opponent's move.
type Reply<'a, const W: usize> = &'a mut dyn FnMut(&Game<W>, &mut ChaCha8Rng) -> usize;

#[derive(Clone)]
struct Rules<const W: usize, C> {
    geometry: Geometry<W, C>,
    start: Game<W>,
    /// The bit of each action.
    squares: Vec<usize>,
}

impl<const W: usize, C: Cpu> Rules<W, C> {
    /// One step of one game or, with no action, the start of a new one. The error is its cause.
    #[inline(always)]
    fn step(
        &self,
        before: &Game<W>,
        action: Option<i64>,
        mut opponent: Option<(&mut Reply<W>, ChaCha8Rng)>,
    ) -> std::result::Result<Game<W>, String> {
        let (Self { geometry, start, squares }, agent, mut reward) =
            (self, before.standing.turn, 0);
        if let Some(action) = action {
            let square = squares.get(action as usize).filter(|&&square| before.legal.has(square));
            let objection =
                || after_action(&before.position(geometry.size), action).err().unwrap_or_default();
            let mut game = before.after(geometry, *square.ok_or_else(objection)?);
            while let Some((reply, random)) = &mut opponent
                && game.standing.turn != agent
                && !game.legal.is_empty()
            {
                game = game.after(geometry, reply(&game, random));
            }
            if !game.legal.is_empty() {
                return Ok(Game {
                    standing: Standing { turn: game.standing.turn, ..start.standing },
                    ..game
                });
            }
            let margin = geometry.final_margin(game.board).signum() as i8;
            reward = if game.standing.turn == agent { margin } else { -margin };
        }
        let mut game = *start;
        if let Some((reply, random)) = &mut opponent
            && random.random()
        {
            game = game.after(geometry, reply(&game, random));
        }
        (game.standing.reward, game.standing.is_done) = (reward, action.is_some());
        Ok(game)
    }
}

#[derive(Clone)]
struct Games<const W: usize, C> {
    rules: Rules<W, C>,
    games: Vec<Game<W>>,
    /// A step is made here first, so that one which fails changes nothing.
    drafts: Vec<Game<W>>,
}

struct NewGames(usize);

impl Job for NewGames {
    type Output = Box<dyn AnyGames>;

    fn run<const W: usize, C: Cpu>(self, geometry: &Geometry<W, C>) -> Self::Output {
        let (size, board) = (geometry.size, Position::start(geometry.size).board());
        let standing = Standing { turn: Color::Black, reward: 0, is_done: false };
        let start = Game { board, legal: geometry.moves(board), standing };
        let squares = size.squares().map(|square| frame::index(size, square)).collect();
        let (rules, games) =
            (Rules { geometry: geometry.clone(), start, squares }, vec![start; self.0]);
        Box::new(Games { rules, drafts: games.clone(), games })
    }
}

impl<const W: usize, C: Cpu> AnyGames for Games<W, C> {
    fn advance(
        &mut self,
        actions: Option<&[i64]>,
        opponent: Option<Opponent>,
        stream: [u64; 2],
        workers: &Workers,
    ) -> Result<()> {
        let (rules, games, size) = (&self.rules, &self.games, self.rules.geometry.size);
        if let Some(given) = actions.map(<[_]>::len).filter(|&given| given != games.len()) {
            return Err(LearningError::Invalid(format!(
                "{given} actions for {} games",
                games.len()
            )));
        }
        let chunk =
            if matches!(opponent, Some(Opponent::Level(_))) { ENGINE_CHUNK } else { QUICK_CHUNK };
        let advance = |(number, drafts): (usize, &mut [Game<W>]), mut reply: Option<Reply<W>>| {
            compiled!(rules.geometry.cpu(), {
                for (at, draft) in (number * chunk..).zip(drafts) {
                    let opponent = reply.as_mut().map(|reply| (reply, random_numbers(stream, at)));
                    let stepped = rules.step(&games[at], actions.map(|all| all[at]), opponent);
                    *draft = stepped
                        .map_err(|cause| LearningError::Invalid(format!("game {at}: {cause}")))?;
                }
                Ok(())
            })
        };
        let chunks = self.drafts.chunks_mut(chunk).enumerate();
        match opponent {
            None => workers.each(chunks, |task| advance(task, None)),
            Some(Opponent::Random) => {
                workers.each(chunks, |task| advance(task, Some(&mut random_move)))
            }
            Some(Opponent::Level(level)) => {
                workers.each_with_engine(chunks, |engine, monitor, task| {
                    let mut reply = |game: &Game<W>, random: &mut ChaCha8Rng| {
                        let choice = engine.choose_at(
                            level,
                            &game.position(size),
                            Limits::default(),
                            random.next_u64(),
                            monitor,
                        );
                        let square = choice.and_then(|choice| choice.best.square());
                        frame::index(
                            size,
                            square.expect("even a stopped search gives a legal move"),
                        )
                    };
                    advance(task, Some(&mut reply))
                })
            }
        }?;
        std::mem::swap(&mut self.games, &mut self.drafts);
        Ok(())
    }

    fn observe(&self) -> (Vec<u8>, Vec<u8>) {
        let (size, count) = (self.rules.geometry.size, self.games.len());
        let (side, area, stride) = (size.side(), size.area(), Frame::<W>::STRIDE);
        let write = |squares: Bits<W>, plane: &mut [u8]| match side == stride {
            true => planes::write_bits(&squares.0, plane),
            false => squares.for_each(|at| plane[at / stride * side + at % stride] = 1),
        };
        let (mut boards, mut masks) = (vec![0; 2 * area * count], vec![0; area * count]);
        for ((game, board), mask) in
            self.games.iter().zip(boards.chunks_mut(2 * area)).zip(masks.chunks_mut(area))
        {
            let (own, other) = board.split_at_mut(area);
            write(game.board.own, own);
            write(game.board.other, other);
            write(game.legal, mask);
        }
        (boards, masks)
    }

    fn standings(&self) -> Vec<Standing> {
        self.games.iter().map(|game| game.standing).collect()
    }

    fn positions(&self) -> Vec<Position> {
        self.games.iter().map(|game| game.position(self.rules.geometry.size)).collect()
    }

    fn copy(&self) -> Box<dyn AnyGames> {
        Box::new(self.clone())
    }
}

fn random_numbers([seed, step]: [u64; 2], game: usize) -> ChaCha8Rng {
    let mut key = [0; 32];
    key[..24].copy_from_slice([seed, step, game as u64].map(u64::to_le_bytes).as_flattened());
    ChaCha8Rng::from_seed(key)
}

fn random_move<const W: usize>(game: &Game<W>, random: &mut ChaCha8Rng) -> usize {
    let mut legal = game.legal;
    legal.nth(random.random_range(0..legal.len()) as usize).expect("it has a legal move")
}
