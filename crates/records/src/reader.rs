//! A stream of records.

use std::io::Read;

use outflank_board::Size;

use crate::Record;
use crate::error::{Cause, ReadError};
use crate::lines::Lines;

/// Input that starts with this many bad lines is some other kind of file.
pub const MAX_LEADING_FAULTS: usize = 10;

/// The records of a file, read as they are needed.
///
/// Blank lines and comments (from `%` or `#`) are skipped. A bad line gives an error, and reading
/// goes on. It ends, with one last error, at binary data, at a line over 64 KB, or when the first
/// ten lines are all bad. Input with nothing in it gives one error.
pub struct Reader<R> {
    /// None once the input has ended.
    lines: Option<Lines<R>>,
    size: Size,
    good: usize,
    bad: usize,
}

impl<R: Read> Reader<R> {
    /// Transcripts are played from the standard start of `size`. Positions bring their own size.
    pub fn new(source: R, size: Size) -> Self {
        Self { lines: Some(Lines::new(source)), size, good: 0, bad: 0 }
    }

    fn end(&mut self, error: Option<ReadError>) -> Option<Result<Record, ReadError>> {
        self.lines = None;
        error.map(Err)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let of_whole_input = |cause| ReadError { line: None, cause };
        loop {
            let lines = self.lines.as_mut()?;
            let (line, text) = match lines.next_line() {
                Ok(Some(numbered)) => numbered,
                Ok(None) => {
                    let empty = self.good + self.bad == 0;
                    return self.end(empty.then(|| of_whole_input(Cause::Empty)));
                }
                Err(error) => return self.end(Some(error)),
            };
            match Record::from_line(line, &text, self.size) {
                Ok(None) => {}
                Ok(Some(record)) => {
                    self.good += 1;
                    return Some(Ok(record));
                }
                Err(_) if self.good == 0 && lines.binary_ahead() => {
                    return self.end(Some(of_whole_input(Cause::Binary)));
                }
                Err(_) if self.good == 0 && self.bad == MAX_LEADING_FAULTS => {
                    return self.end(Some(of_whole_input(Cause::Hopeless)));
                }
                Err(cause) => {
                    self.bad += 1;
                    return Some(Err(ReadError { line: Some(line), cause }));
                }
            }
        }
    }
}
