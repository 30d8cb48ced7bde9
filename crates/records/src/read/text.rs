//! A stream of bytes as lines of text, within the limits of size.

use std::io::{self, ErrorKind, Read};

use encoding_rs::{Decoder, Encoding};

use super::encoding::{declared, decode, is_binary, utf16};
use crate::error::Cause;
use crate::spelling::is_invisible;

/// For the formats with a record a line. A 20x20 problem with a score for every square takes
/// under 5,000.
pub const MAX_LINE_BYTES: usize = 1 << 16;
/// For one game of GGF, SGF or PGN, or one JSON object, however its lines fall.
pub const MAX_GAME_BYTES: usize = 1 << 22;
const CHUNK_BYTES: usize = 1 << 16;

/// Appends one read to `bytes`, and returns its length.
pub fn read_chunk(source: &mut impl Read, bytes: &mut Vec<u8>) -> io::Result<usize> {
    let mut chunk = [0; CHUNK_BYTES];
    loop {
        match source.read(&mut chunk) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            length => return length.inspect(|&length| bytes.extend_from_slice(&chunk[..length])),
        }
    }
}

/// A cursor over text. It holds one *piece* at a time: a line, ending in a line feed whatever
/// ended it in the file, or a part of a line that is too long to hold.
pub struct Text<R> {
    source: R,
    utf16: Option<Decoder>,
    /// The encoding that an SGF game last named.
    declared: Option<&'static Encoding>,
    /// Read from the source, and from `taken` on not yet in a piece.
    bytes: Vec<u8>,
    taken: usize,
    piece: String,
    at: usize,
    line: usize,
    /// The bytes of the pieces since the last record began.
    spent: usize,
    after_return: bool,
    /// Whether the last read gave less than was asked for, as a pipe or a terminal does.
    drained: bool,
    ended: bool,
    /// Whether to wait for a line that may or may not belong to the record at hand.
    pub patient: bool,
    /// What ended the text early.
    pub failure: Option<io::Error>,
}

impl<R: Read> Text<R> {
    /// `head` is what has been read from `source` already: two bytes at least, if it has them.
    pub fn new(source: R, head: &[u8]) -> Self {
        let mut text = Self {
            source,
            utf16: utf16(head).map(Encoding::new_decoder_without_bom_handling),
            declared: None,
            bytes: Vec::new(),
            taken: 0,
            piece: String::new(),
            at: 0,
            line: 0,
            spent: 0,
            after_return: false,
            drained: false,
            ended: false,
            patient: false,
            failure: None,
        };
        text.accept(head);
        text
    }

    /// The number of the line that [`Self::peek`] last showed.
    pub const fn line(&self) -> usize {
        self.line
    }

    /// Says that a record starts here. The search for the end of one does not go on for ever.
    pub const fn begin_record(&mut self) {
        self.spent = 0;
    }

    /// The rest of the piece, or the next one. None at the end.
    pub fn peek(&mut self) -> Option<&str> {
        while self.at == self.piece.len() {
            self.load()?;
        }
        Some(&self.piece[self.at..])
    }

    /// The same, unless the source is a pipe that may be waiting for our answer.
    pub fn peek_if_ready(&mut self) -> Option<&str> {
        let ahead = &self.bytes[self.taken..];
        let is_dry = self.at == self.piece.len()
            && (ahead.is_empty() || self.after_return && ahead == b"\n");
        if is_dry && self.drained && !self.patient { None } else { self.peek() }
    }

    /// The same, after any empty lines. Text that was pasted from a page has one after each line.
    pub fn peek_past_spaces(&mut self) -> Option<&str> {
        while self.peek_if_ready()?.trim().is_empty() {
            self.skip_piece();
        }
        self.peek()
    }

    pub fn next_char(&mut self) -> Option<char> {
        let symbol = self.peek()?.chars().next()?;
        self.at += symbol.len_utf8();
        Some(symbol)
    }

    /// Takes the rest of the line, without its end. An error leaves some of it.
    pub fn take_line(&mut self, limit: usize) -> Result<String, Cause> {
        let mut line = String::new();
        while let Some(rest) = self.peek() {
            line.push_str(rest);
            if line.len() > limit + 1 {
                return Err(Cause::TooLong(limit));
            }
            self.skip_piece();
            if line.ends_with('\n') {
                line.pop();
                break;
            }
        }
        Ok(line)
    }

    pub fn skip_piece(&mut self) {
        self.at = self.piece.len();
    }

    pub fn skip_line(&mut self) {
        while let Some(is_last) = self.peek().map(|rest| rest.ends_with('\n')) {
            self.skip_piece();
            if is_last {
                break;
            }
        }
    }

    /// Whether the input just ahead is not text. It never waits for more.
    pub fn binary_ahead(&self) -> bool {
        self.bytes[self.taken..].iter().take(256).copied().any(is_binary)
    }

    fn accept(&mut self, chunk: &[u8]) {
        self.drained = chunk.len() < CHUNK_BYTES;
        self.bytes.drain(..std::mem::take(&mut self.taken));
        let Some(decoder) = &mut self.utf16 else { return self.bytes.extend_from_slice(chunk) };
        let mut text = String::with_capacity(3 * chunk.len() + 8);
        // There is room for all of it, and a bad code unit becomes a mark that no parser takes.
        let _ = decoder.decode_to_string(chunk, &mut text, chunk.is_empty());
        self.bytes.extend_from_slice(text.as_bytes());
    }

    fn load(&mut self) -> Option<()> {
        if self.spent > 2 * MAX_GAME_BYTES {
            let cause = format!("giving up at line {}: the record there has no end", self.line);
            (self.failure, self.ended) = (Some(io::Error::other(cause)), true);
            self.taken = self.bytes.len();
        }
        let mut searched = 0;
        let (length, ends_line) = loop {
            let ahead = &self.bytes[self.taken..];
            if !ahead.is_empty() && std::mem::take(&mut self.after_return) && ahead[0] == b'\n' {
                self.taken += 1;
                continue;
            }
            if let Some(end) = ahead[searched..].iter().position(|b| matches!(b, b'\n' | b'\r')) {
                break (searched + end, true);
            }
            searched = ahead.len();
            if searched > MAX_LINE_BYTES {
                break (safe_cut(ahead), false);
            }
            if self.ended {
                // After a failure the last line may be cut short, and would be misread.
                break (Some(searched).filter(|&rest| rest > 0 && self.failure.is_none())?, true);
            }
            let mut chunk = Vec::new();
            self.failure = read_chunk(&mut self.source, &mut chunk).err();
            self.ended = chunk.is_empty();
            self.accept(&chunk);
        };
        self.line += usize::from(self.line == 0 || self.piece.ends_with('\n'));
        let end = self.taken + length;
        let bytes = &self.bytes[self.taken..end];
        self.declared = declared(bytes).or(self.declared);
        (self.piece, self.at) = (decode(bytes, self.declared), 0);
        if !self.piece.is_ascii() || self.piece.contains('\x1a') {
            self.piece.retain(|symbol| !is_invisible(symbol));
        }
        self.taken = end;
        self.spent += length + 1;
        if ends_line {
            self.piece.push('\n');
            self.after_return = self.bytes.get(end) == Some(&b'\r');
            self.taken = self.bytes.len().min(end + 1);
        }
        Some(())
    }
}

/// Where to break a long line. Some of the bytes before `@` close a game, a property or an
/// object, and none is ever a part of another character.
fn safe_cut(line: &[u8]) -> usize {
    let half = line.len() / 2;
    let after = |wanted: fn(&u8) -> bool| line[half..].iter().rposition(wanted).map(|at| at + 1);
    let cut = after(|byte| b"),".contains(byte)).or_else(|| after(|&byte| byte < b'@'));
    cut.map_or(line.len(), |cut| half + cut)
}
