//! Where games start, so that deterministic players do not repeat one game.

use std::fs::File;
use std::path::Path;

use outflank_board::{Color, Game, Position, Size, Square};
use outflank_records::Reader;
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use crate::HostError;
use crate::event::{OpeningSource, checksum};

const MAX_LISTED: usize = 1_000_000;
/// Tries at an even opening before settling for any.
const TRIES: usize = 100;

pub enum Openings {
    Generated {
        size: Size,
        moves: usize,
        seed: u64,
    },
    /// Taken in order and then again. Each is a transcript, after a position and a semicolon
    /// unless it is played from the standard start.
    Listed {
        size: Size,
        transcripts: Vec<String>,
    },
}

impl Openings {
    /// `moves` defaults to 8, or fewer on the smallest boards.
    pub fn generated(size: Size, moves: Option<usize>, seed: u64) -> Result<Self, HostError> {
        let (moves, most) = (moves.unwrap_or(size.side().min(8)), size.area() / 2);
        if moves > most {
            return Err(HostError::new(format!("opening-moves: use 0 to {most} on {size}")));
        }
        Ok(Self::Generated { size, moves, seed })
    }

    pub fn listed(size: Size, path: &Path) -> Result<Self, HostError> {
        let mut transcripts = Vec::new();
        for record in Reader::new(File::open(path).map_err(HostError::at(path))?, size) {
            let record = record.map_err(HostError::at(path))?;
            let (start, moves) = (record.game.start(), record.game.transcript());
            let other_size =
                format!("it is on {}, and the event on {size}: set the size", start.size());
            let fault = if start.size() != size {
                &other_size
            } else if record.game.position().is_over() {
                "this game is already over"
            } else if transcripts.len() == MAX_LISTED {
                "the limit is a million openings"
            } else {
                let is_standard = *start == Position::start(size);
                transcripts.push(if is_standard { moves } else { format!("{start};{moves}") });
                continue;
            };
            return Err(HostError::at(path)(format!("line {}: {fault}", record.line)));
        }
        if transcripts.is_empty() {
            return Err(HostError::at(path)("it has no openings"));
        }
        Ok(Self::Listed { size, transcripts })
    }

    pub fn source(&self) -> OpeningSource {
        match self {
            Self::Generated { moves, .. } => OpeningSource::Generated(*moves),
            Self::Listed { transcripts, .. } => {
                OpeningSource::Listed(checksum(transcripts.iter().flat_map(|line| [line, "\n"])))
            }
        }
    }

    /// The positions from which openings start, apart from the standard one.
    pub fn other_starts(&self) -> impl Iterator<Item = Position> {
        let listed =
            if let Self::Listed { transcripts, .. } = self { &transcripts[..] } else { &[] };
        listed.iter().filter_map(|text| Some(split(text)?.0))
    }

    /// The same index gives the same opening on every machine, and in every release.
    pub fn get(&self, index: u64) -> Game {
        match self {
            Self::Listed { size, transcripts } => {
                let transcript = &transcripts[(index % transcripts.len() as u64) as usize];
                let (start, moves) =
                    split(transcript).unwrap_or((Position::start(*size), transcript));
                Game::from_transcript(start, moves).expect("it was checked when read")
            }
            Self::Generated { size, moves, seed } => {
                let mut random = ChaCha8Rng::seed_from_u64(*seed);
                random.set_stream(index);
                let candidates = std::iter::repeat_with(|| random_game(*size, *moves, &mut random));
                let mut playable = candidates.filter(|game| !game.position().is_over()).zip(1..);
                let chosen =
                    playable.find(|(game, tries)| *tries == TRIES || is_even(game.position()));
                chosen.expect("the candidates never end").0
            }
        }
    }
}

fn split(text: &str) -> Option<(Position, &str)> {
    let (start, moves) = text.split_once(';')?;
    Some((start.parse().ok()?, moves))
}

fn random_game(size: Size, moves: usize, random: &mut ChaCha8Rng) -> Game {
    let mut game = Game::new(Position::start(size));
    for _ in 0..moves {
        let position = game.position();
        let passed = position.with_turn(position.turn().opponent());
        let mut legal = if position.must_pass() { &passed } else { position }.legal_moves();
        let pick = random.next_u32() as usize % legal.len().max(1);
        if legal.nth(pick).is_none_or(|square| game.place(square).is_err()) {
            break;
        }
    }
    game
}

/// No disc on an edge or an X-square, and about as many moves for each side. The
/// engine is not asked: its opinion changes between releases, and a resumed match must get the
/// same openings.
fn is_even(position: &Position) -> bool {
    let last = position.size().side() - 1;
    let [black, white] = [Color::Black, Color::White];
    let mut discs = position.discs(black).chain(position.discs(white));
    let is_outlying = |at: Square| {
        let [row, column] = [at.row(), at.column()].map(|line| line.min(last - line));
        row.min(column) == 0 || row.max(column) == 1
    };
    // On the smallest boards nearly every move is on one of those squares.
    let is_lopsided = last > 5 && discs.any(is_outlying);
    let mobility = |color| position.with_turn(color).legal_moves().len();
    !is_lopsided && mobility(black).abs_diff(mobility(white)) <= 2
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn generated_openings_vary_on_every_size() {
        for size in Size::all() {
            let openings = Openings::generated(size, None, 1).unwrap();
            let games: Vec<Game> = (0..50).map(|index| openings.get(index)).collect();
            assert!(games.iter().all(|game| !game.position().is_over()));
            assert_eq!(games[7], openings.get(7));
            let distinct: HashSet<String> = games.iter().map(Game::transcript).collect();
            assert!(distinct.len() >= if size == Size::MIN { 30 } else { 50 }, "{size}");
        }
    }

    /// A match that one release began is resumed by the next, so this may never change.
    #[test]
    fn a_seed_gives_the_same_opening_in_every_release() {
        let openings = Openings::generated(Size::STANDARD, None, 1).unwrap();
        assert_eq!(openings.get(3).transcript(), "c4c5c6e3f2e2f5b4");
    }
}
