//! Asking a person for a line, and telling them what went wrong.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};

/// A longer line is no answer to anything.
const MAX_ANSWER_BYTES: usize = 255;

/// Prints `prompt` and reads one line, without its line feed. None at the end of input.
///
/// A line that is too long is read to its end and comes back empty.
pub fn ask(prompt: impl Display) -> io::Result<Option<String>> {
    let mut out = io::stdout().lock();
    write!(out, "{prompt}")?;
    out.flush()?;

    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    if input.by_ref().take(MAX_ANSWER_BYTES as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    line.pop_if(|last| *last == b'\n');
    if line.len() > MAX_ANSWER_BYTES {
        input.skip_until(b'\n')?;
        line.clear();
    }
    Ok(Some(String::from_utf8_lossy(&line).into_owned()))
}

/// Writes one line to stderr. Control characters, as in a file's name, are shown and not obeyed.
pub fn complain(message: impl Display) {
    let mut line = String::new();
    for symbol in message.to_string().chars() {
        if symbol.is_control() {
            line.extend(symbol.escape_default());
        } else {
            line.push(symbol);
        }
    }
    // With stderr gone too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "outflank: {line}");
}
