//! Bytes to lines of text, whatever editor saved them.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::error::{Cause, ReadError};

/// A 20x20 problem with a score for every square takes under 5,000.
pub const MAX_LINE_BYTES: usize = 1 << 16;

/// Reads UTF-8, or UTF-16 with a byte order mark, with lines ending in LF, CRLF or CR.
/// Other encodings pass too, since only comments can hold anything but ASCII.
pub struct Lines<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    /// The number of the line last read.
    number: usize,
    after_return: bool,
}

/// Control characters, but for white space and the end mark that DOS editors leave.
fn is_binary(byte: u8) -> bool {
    byte < b' ' && !b"\t\n\x0b\x0c\r\x1a".contains(&byte)
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        let decoder = DecodeReaderBytesBuilder::new().strip_bom(true).build(source);
        Self { source: BufReader::new(decoder), number: 0, after_return: false }
    }

    /// The next line and its number. Nothing sensible follows an error.
    pub fn next_line(&mut self) -> Result<Option<(usize, String)>, ReadError> {
        self.number += 1;
        let number = self.number;
        let fault = |cause| ReadError { line: Some(number), cause };
        let mut line = Vec::new();
        loop {
            let chunk = match self.source.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                chunk => chunk.map_err(|error| ReadError { line: None, cause: error.into() })?,
            };
            if chunk.is_empty() {
                return Ok((!line.is_empty()).then(|| (number, decode(&line))));
            }
            if std::mem::take(&mut self.after_return) && chunk[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = chunk.iter().position(|byte| b"\n\r".contains(byte));
            let part = &chunk[..end.unwrap_or(chunk.len())];
            if part.iter().copied().any(is_binary) {
                return Err(fault(Cause::Binary));
            }
            line.extend_from_slice(part);
            if line.len() > MAX_LINE_BYTES {
                return Err(fault(Cause::LongLine));
            }
            self.after_return = end.is_some_and(|end| chunk[end] == b'\r');
            let used = end.map_or(chunk.len(), |end| end + 1);
            self.source.consume(used);
            if end.is_some() {
                return Ok(Some((number, decode(&line))));
            }
        }
    }

    /// Whether the input just ahead is not text. It never waits for more.
    pub fn binary_ahead(&self) -> bool {
        self.source.buffer().iter().copied().any(is_binary)
    }
}

fn decode(line: &[u8]) -> String {
    String::from_utf8_lossy(line).into_owned()
}
