//! Data sets: games as sequences of moves, and their positions with the value of every move.

use std::ops::Range;
use std::path::Path;

use outflank_board::{Color, Position, Size, Square};
use outflank_engine::{Candidates, Engine, Limits, Monitor};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::batch::action;
use crate::error::{LearningError, Result};
use crate::npz::{Layout, Npz};
use crate::planes;
use crate::workers::Workers;

const FORMAT: i32 = 1;
/// After the opening, so many of the engine's moves are random, which keeps the games apart.
const RANDOM_SHARE: f64 = 0.1;
/// About how many bytes are made between two writes.
const ROUND_BYTES: usize = 16 << 20;
/// So many random games are one task.
const RANDOM_CHUNK: usize = 512;

/// The arrays after `format`, in the order of the file. All after `Scores` are there only with labels.
#[derive(Clone, Copy)]
enum Array {
    Games = 1,
    Scores,
    Boards,
    Values,
    Exact,
    Played,
    Turns,
    GameNumbers,
}

/// Rows for each [`Array`].
#[derive(Clone, Default)]
struct Rows([Vec<u8>; 9]);

impl Rows {
    fn push(&mut self, array: Array, bytes: impl AsRef<[u8]>) {
        self.0[array as usize].extend(bytes.as_ref());
    }
}

/// A game follows from the seed and its number alone.
#[derive(Clone, Copy, Debug)]
pub struct Dataset {
    pub size: Size,
    /// In all shards together.
    pub games: usize,
    /// Of the search that values the moves. With 0, the games are random and have no labels.
    pub depth: u32,
    pub seed: u64,
    /// Part K of N, from 1.
    pub shard: (u64, u64),
}

impl Dataset {
    pub const MAX_GAMES: usize = 1_000_000_000;
    pub const DEFAULT_DEPTH: u32 = 4;

    fn layouts(&self) -> Vec<Layout> {
        let (side, area) = (self.size.side(), self.size.area());
        let mut layouts = vec![
            ("format", "<i4", vec![]),
            ("games", "<i2", vec![area - 4]),
            ("scores", "<i2", vec![]),
        ];
        if self.depth > 0 {
            layouts.extend([
                ("boards", "|i1", vec![2, side, side]),
                ("values", "<f4", vec![area]),
                ("exact", "|b1", vec![]),
                ("played", "<i2", vec![]),
                ("turns", "|i1", vec![]),
                ("game", "<i8", vec![]),
            ]);
        }
        layouts
    }

    fn numbers(&self) -> Result<Range<usize>> {
        let (Self { games, depth, shard: (index, count), .. }, most) = (*self, Self::MAX_GAMES);
        let fault = if !(1..=most).contains(&games) {
            format!("{games} games: use 1 to {most}")
        } else if depth > Limits::MAX_DEPTH {
            format!("depth {depth}: use 0 to {}", Limits::MAX_DEPTH)
        } else if !(1..=count).contains(&index) || count > games as u64 {
            format!("shard {index}/{count}: use K from 1 to N, and no more shards than games")
        } else {
            let boundary = |index: u64| (games as u64 * index / count) as usize;
            return Ok(boundary(index - 1)..boundary(index));
        };
        Err(LearningError::Invalid(fault))
    }

    /// Writes the file whole or not at all, and says how many games and labelled positions it has.
    /// `progress` is told how many games are done, and how many there are.
    pub fn write(
        &self,
        path: &Path,
        workers: &Workers,
        mut progress: impl FnMut(usize, usize),
    ) -> Result<(usize, usize)> {
        let failure = |cause| LearningError::File { place: path.display().to_string(), cause };
        let (numbers, area) = (self.numbers()?, self.size.area());
        let mut file = Npz::new(path, self.layouts()).map_err(failure)?;
        file.append(&[FORMAT.to_le_bytes().to_vec()]).map_err(failure)?;
        let (chunk, game_bytes) =
            if self.depth == 0 { (RANDOM_CHUNK, 2 * area) } else { (1, 6 * area * area) };
        let (round, mut positions) = (ROUND_BYTES / game_bytes, 0);
        for first in numbers.clone().step_by(round) {
            progress(first - numbers.start, numbers.len());
            let end = numbers.end.min(first + round);
            let mut parts = vec![Rows::default(); (end - first).div_ceil(chunk)];
            workers.each_with_engine(
                (first..end).step_by(chunk).zip(&mut parts),
                |engine, monitor, (first, rows)| {
                    (first..end.min(first + chunk))
                        .for_each(|number| self.play(number, engine, monitor, rows));
                    Ok(())
                },
            )?;
            for rows in parts {
                positions += rows.0[Array::Exact as usize].len();
                file.append(&rows.0).map_err(failure)?;
            }
        }
        file.commit().map_err(failure)?;
        Ok((numbers.len(), positions))
    }

    fn play(&self, number: usize, engine: &mut Engine, monitor: &Monitor, rows: &mut Rows) {
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(number as u64);
        let (mut position, mut moves, mut has_passed) = (Position::start(self.size), 0, false);
        while !monitor.is_stopped() {
            let mut legal = position.legal_moves();
            let Some(mut square) = legal.nth(random.random_range(0..legal.len().max(1))) else {
                if std::mem::replace(&mut has_passed, true) {
                    break;
                }
                position = position.with_turn(position.turn().opponent());
                continue;
            };
            if self.depth > 0 {
                let best = self.label(&position, engine, monitor, rows);
                let is_random = moves < self.size.side() || random.random_bool(RANDOM_SHARE);
                square = best.filter(|_| !is_random).unwrap_or(square);
                rows.push(Array::Played, self.index(square).to_le_bytes());
                rows.push(Array::GameNumbers, (number as i64).to_le_bytes());
            }
            rows.push(Array::Games, self.index(square).to_le_bytes());
            position = position.play(square.into()).expect("it is a legal move");
            (moves, has_passed) = (moves + 1, false);
        }
        (moves..self.size.area() - 4).for_each(|_| rows.push(Array::Games, (-1i16).to_le_bytes()));
        rows.push(Array::Scores, (position.margin(Color::Black) as i16).to_le_bytes());
    }

    /// Adds the position with its values, and gives its best move.
    fn label(
        &self,
        position: &Position,
        engine: &mut Engine,
        monitor: &Monitor,
        rows: &mut Rows,
    ) -> Option<Square> {
        let (area, mut limits) = (self.size.area(), Limits::default());
        limits.depth = Some(self.depth);
        let analysis = engine.analyze(position, Candidates::All, limits, monitor, |_| ());
        let (mut board, mut values) = (vec![0; 2 * area], vec![f32::NAN.to_le_bytes(); area]);
        planes::write(position, &mut board);
        for one in &analysis.moves {
            values[action(self.size, one.played) as usize] = one.value.to_le_bytes();
        }
        rows.push(Array::Boards, board);
        rows.push(Array::Values, values.as_flattened());
        rows.push(Array::Exact, [u8::from(analysis.is_exact())]);
        rows.push(Array::Turns, [u8::from(position.turn() == Color::White)]);
        analysis.moves.first()?.played.square()
    }

    fn index(&self, square: Square) -> i16 {
        action(self.size, square.into()) as i16
    }
}
