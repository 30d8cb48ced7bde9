//! One reader for every format.

pub mod classify;
mod encoding;
mod fen;
pub mod ggf;
mod json;
mod metadata;
mod movetext;
mod outcome;
mod pgn;
mod plain;
mod position;
mod replay;
mod setup;
pub(crate) mod sgf;
mod stream;
mod syntax;
mod table;
mod text;
mod tokens;
mod transcript;
mod tree;
mod words;
pub mod wthor;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use outflank_board::Size;

use self::encoding::is_binary;
use self::stream::Stream;
use self::text::{Text, read_chunk};
use self::wthor::{Games, HEADER_BYTES, Header, WthorNames};
use crate::Record;
use crate::error::{Cause, ReadError};

/// The records of a file in any format, read as they are needed.
///
/// Blank lines, comments (from `%` or `#`) and a title at the top are skipped. A bad record gives
/// an error, and reading goes on. Input that is of no known kind ends soon, with one last error:
/// at binary data, at a line over 64 KB, or when the first ten lines are all bad. Input with
/// nothing in it gives one error.
pub struct Reader<R> {
    state: State<R>,
    size: Size,
    patient: bool,
    names: Option<WthorNames>,
    path: Option<PathBuf>,
}

enum State<R> {
    Unread(R),
    Text(Box<Stream<R>>),
    Wthor(Box<Games<R>>),
    Refused,
}

impl Reader<File> {
    /// Reads a file. If it is WTHOR, the names come from the `.jou` and `.trn` files beside it.
    pub fn open(path: impl AsRef<Path>, size: Size) -> io::Result<Self> {
        let path = path.as_ref().to_owned();
        let reader = Self::new(File::open(&path)?, size).patient();
        Ok(Self { path: Some(path), ..reader })
    }
}

impl<R: Read> Reader<R> {
    /// Games that do not give their size are played from the standard start of `size`.
    pub fn new(source: R, size: Size) -> Self {
        Self { state: State::Unread(source), size, patient: false, names: None, path: None }
    }

    /// Waits to see whether an unfinished transcript goes on in the next line. Otherwise it ends
    /// where a pipe or a terminal pauses, so that each line can be answered at once.
    #[must_use]
    pub fn patient(self) -> Self {
        Self { patient: true, ..self }
    }

    /// Takes the names of WTHOR's players and tournaments from `names`.
    #[must_use]
    pub fn with_names(self, names: WthorNames) -> Self {
        Self { names: Some(names), ..self }
    }

    /// Whether a WTHOR game so far has had a player or tournament known only by number.
    pub fn lacks_names(&self) -> bool {
        matches!(&self.state, State::Wthor(games) if games.lacks_names)
    }

    /// Tells WTHOR from text by the first bytes.
    fn sniff(&mut self, mut source: R) -> Result<State<R>, Cause> {
        let mut head = Vec::new();
        let enough = |head: &[u8]| match head.first() {
            Some(&first) if is_binary(first) => HEADER_BYTES,
            _ => 2,
        };
        while head.len() < enough(&head) && read_chunk(&mut source, &mut head)? > 0 {}
        if let Some(header) = Header::of(&head) {
            header.check()?;
            let names = self.names.take().or_else(|| self.path.as_deref().map(WthorNames::beside));
            let games = Games::new(source, &head, header, names.unwrap_or_default());
            return Ok(State::Wthor(Box::new(games)));
        }
        match head[..] {
            [b'P', b'K', 3, 4, ..] => {
                Err(Cause::Foreign("a zip archive or a workbook (unpack it, or save it as CSV)"))
            }
            [0x1f, 0x8b, ..] => Err(Cause::Foreign("a gzip archive (unpack it)")),
            _ => {
                let mut text = Text::new(source, &head);
                text.patient = self.patient;
                Ok(State::Text(Box::new(Stream::new(text, self.size))))
            }
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if matches!(self.state, State::Unread(_))
            && let State::Unread(source) = std::mem::replace(&mut self.state, State::Refused)
        {
            match self.sniff(source) {
                Ok(state) => self.state = state,
                Err(cause) => return Some(Err(cause.into())),
            }
        }
        match &mut self.state {
            State::Text(stream) => stream.next(),
            State::Wthor(games) => games.next(),
            State::Unread(_) | State::Refused => None,
        }
    }
}

impl Record {
    /// Reads one record in any format of text. A transcript is played on a board of `size`.
    ///
    /// ```
    /// use outflank_board::Size;
    /// use outflank_records::Record;
    ///
    /// let record = Record::parse("-----OX--XO----- O;c1", Size::STANDARD)?;
    /// assert_eq!(record.game.position().to_string(), "--O--OO--XO----- X");
    /// # Ok::<(), outflank_records::ReadError>(())
    /// ```
    pub fn parse(text: &str, size: Size) -> Result<Self, ReadError> {
        let mut reader = Reader::new(text.as_bytes(), size).patient();
        let first = reader.next().unwrap_or_else(|| Err(Cause::Empty.into()));
        let only = match (first, reader.next()) {
            (Ok(record), None) => return Ok(record),
            (Err(error), _) | (_, Some(Err(error))) => error.cause,
            (Ok(_), Some(Ok(_))) => Cause::Several,
        };
        // The caller says that it is one record, so line breaks may fall anywhere in it.
        plain::one_line(text, size).map_err(|_| only.into())
    }
}
