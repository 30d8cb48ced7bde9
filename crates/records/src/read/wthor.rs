//! WTHOR, the French federation's database: a file of games a year, and two files of names.

use std::fs::{self, File};
use std::io::{self, BufReader, Chain, Cursor, Read};
use std::path::{Path, PathBuf};

use encoding_rs::WINDOWS_1252;
use outflank_board::{Position, Size, Square};

use super::replay::Replay;
use crate::error::{Cause, ReadError};
use crate::spelling::name;
use crate::{Outcome, Record};

pub const HEADER_BYTES: usize = 16;
const PLAYER_BYTES: usize = 20;
const TOURNAMENT_BYTES: usize = 26;
/// The bytes of a game before its moves.
const FACT_BYTES: usize = 8;

#[derive(Clone, Copy)]
pub struct Header {
    games: u32,
    names: u16,
    year: u16,
    size: Size,
    is_puzzles: bool,
}

impl Header {
    /// The format has no magic number, but few files start with a date and so many zeros.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let &[century, year, month, day, g0, g1, g2, g3, n0, n1, y0, y1, board, puzzles, _, _] =
            bytes.first_chunk::<HEADER_BYTES>()?;
        let header = Self {
            games: u32::from_le_bytes([g0, g1, g2, g3]),
            names: u16::from_le_bytes([n0, n1]),
            year: u16::from_le_bytes([y0, y1]),
            size: Size::new(match board {
                0 | 8 => 8,
                10 => 10,
                _ => return None,
            })
            .ok()?,
            is_puzzles: puzzles == 1,
        };
        let is_dated = (19..=21).contains(&century) && year < 100 && month <= 12 && day <= 31;
        let is_undated = bytes[..4] == [0; 4] && header.games > 0 && header.names == 0;
        let is_one_kind = header.games == 0 || header.names == 0 || header.is_puzzles;
        ((is_dated || is_undated) && is_one_kind && puzzles <= 1).then_some(header)
    }

    pub fn check(self) -> Result<(), Cause> {
        match self {
            Self { is_puzzles: true, .. } => Err(Cause::Foreign("a WTHOR file of puzzles")),
            Self { games: 0, names: 0, .. } => Err(Cause::Empty),
            Self { games: 0, .. } => {
                Err(Cause::Foreign("WTHOR's names for the .wtb files beside it"))
            }
            _ => Ok(()),
        }
    }
}

/// The players and tournaments that WTHOR's games refer to by number.
///
/// One that is missing is called by its number, as in `Player 346`.
#[derive(Clone, Debug, Default)]
pub struct WthorNames {
    players: Vec<Option<String>>,
    tournaments: Vec<Option<String>>,
}

impl WthorNames {
    /// From the bytes of `WTHOR.JOU` and `WTHOR.TRN`. Either may be empty.
    pub fn new(players: &[u8], tournaments: &[u8]) -> Self {
        let list = |file: &[u8], width| {
            let is_names = Header::of(file).is_some_and(|header| header.games == 0);
            let entries = if is_names { &file[HEADER_BYTES..] } else { &[] }.chunks_exact(width);
            let names = entries.filter_map(|entry| entry.split(|&byte| byte == 0).next());
            let decoded = |bytes| name(&WINDOWS_1252.decode_without_bom_handling(bytes).0);
            names.take(1 << 16).map(decoded).collect()
        };
        Self {
            players: list(players, PLAYER_BYTES),
            tournaments: list(tournaments, TOURNAMENT_BYTES),
        }
    }

    /// From the `.jou` and `.trn` files in the folder of `games`: the longest of each, since
    /// names are only ever added.
    #[doc(hidden)]
    pub fn beside(games: &Path) -> Self {
        let folder =
            games.parent().filter(|folder| *folder != Path::new("")).unwrap_or(".".as_ref());
        let files = fs::read_dir(folder).into_iter().flatten().flatten();
        let files: Vec<PathBuf> = files.map(|entry| entry.path()).collect();
        let contents = |extension: &str| {
            let is_wanted = |path: &&PathBuf| {
                path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
                    && path.is_file()
            };
            let length = |path: &&PathBuf| fs::metadata(path).map_or(0, |file| file.len());
            let mut bytes = Vec::new();
            let most = HEADER_BYTES + (TOURNAMENT_BYTES << 16);
            let file = File::open(files.iter().filter(is_wanted).max_by_key(length)?).ok()?;
            file.take(most as u64).read_to_end(&mut bytes).ok().map(|_| bytes)
        };
        Self::new(&contents("jou").unwrap_or_default(), &contents("trn").unwrap_or_default())
    }
}

pub struct Games<R> {
    source: BufReader<Chain<Cursor<Vec<u8>>, R>>,
    header: Header,
    /// How many of the header's games are still to come.
    left: u32,
    number: usize,
    bytes: Vec<u8>,
    names: WthorNames,
    ended: bool,
    pub lacks_names: bool,
}

impl<R: Read> Games<R> {
    /// `head` is what has been read from `source` already, and starts with `header`.
    pub fn new(source: R, head: &[u8], header: Header, names: WthorNames) -> Self {
        Self {
            source: BufReader::with_capacity(
                1 << 16,
                Cursor::new(head[HEADER_BYTES..].to_vec()).chain(source),
            ),
            header,
            left: header.games,
            number: 0,
            bytes: Vec::new(),
            names,
            ended: false,
            lacks_names: false,
        }
    }

    fn take(&mut self, length: usize) -> io::Result<usize> {
        self.bytes.clear();
        self.source.by_ref().take(length as u64).read_to_end(&mut self.bytes)
    }

    /// Reads the next game's bytes, if there is one.
    fn advance(&mut self) -> Result<bool, Cause> {
        let promised = self.header.games;
        if self.left == 0 {
            self.take(HEADER_BYTES)?;
            if self.bytes.trim_ascii().is_empty() {
                return Ok(false);
            }
            // Years may be joined into one stream.
            let more =
                format!("the WTHOR header counts {promised} games, but more data follows them");
            self.header = Header::of(&self.bytes).ok_or(Cause::Malformed(more))?;
            self.header.check()?;
            self.left = self.header.games;
        }
        let length = FACT_BYTES + self.header.size.area() - 4;
        if self.take(length)? < length {
            let (promised, missing) = (self.header.games, self.left);
            return Err(Cause::malformed(format!(
                "the file is cut short: {missing} of the {promised} games in its WTHOR header are missing"
            )));
        }
        self.left -= 1;
        Ok(true)
    }

    fn record(&mut self) -> Result<Record, Cause> {
        let (facts, moves) = self.bytes.split_at(FACT_BYTES);
        let size = self.header.size;
        let stride = if size == Size::STANDARD { 10 } else { 12 };
        let count = moves.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
        let mut replay = Replay::new(Position::start(size));
        for &code in &moves[..count] {
            let [row, column] =
                [code / stride, code % stride].map(|n| usize::from(n).wrapping_sub(1));
            let square = Square::new(row, column).filter(|&square| size.contains(square));
            let square = square
                .ok_or_else(|| replay.fault(format_args!("the byte {code} is not a square")))?;
            replay.play(None, square.into())?;
        }
        let mut record = replay.finish()?;
        (record.line, record.number) = (self.number, self.number);

        let mut named = |at: usize, list: &[Option<String>], kind: &str| {
            let index = usize::from(u16::from_le_bytes([facts[at], facts[at + 1]]));
            list.get(index).cloned().unwrap_or_else(|| {
                self.lacks_names |= index > 0;
                (index > 0).then(|| format!("{kind} {index}"))
            })
        };
        let details = &mut record.details;
        details.event = named(0, &self.names.tournaments, "Tournament");
        details.black = named(2, &self.names.players, "Player");
        details.white = named(4, &self.names.players, "Player");
        details.date = (self.header.year > 0).then(|| self.header.year.to_string());
        let (black_discs, area) = (i32::from(facts[6]), size.area() as i32);
        if black_discs <= area && !record.game.position().is_over() {
            details.outcome = Some(Outcome::by(2 * black_discs - area));
        }
        Ok(record)
    }
}

impl<R: Read> Iterator for Games<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        self.number += 1;
        let advanced = self.advance();
        self.ended = !matches!(advanced, Ok(true));
        let record = match advanced {
            Ok(false) => return None,
            advanced => advanced.and_then(|_| self.record()),
        };
        Some(record.map_err(|cause| ReadError { line: None, game: Some(self.number), cause }))
    }
}
