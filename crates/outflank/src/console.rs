//! Asking a person for a line, and telling them what went wrong.

use std::fmt::Display;
use std::io::{self, BufRead, Read, Write};
use std::str::FromStr;

use anyhow::Context;

/// A longer line is no answer to anything.
const MAX_ANSWER_BYTES: usize = 255;

/// Prints `prompt` and reads one line, without its line feed. None at the end of input.
///
/// A line that is too long is read to its end and comes back empty.
pub fn ask(prompt: impl Display) -> io::Result<Option<String>> {
    let mut out = io::stdout().lock();
    write!(out, "{prompt}")?;
    out.flush()?;

    Ok(read_line(MAX_ANSWER_BYTES)?.map(Result::unwrap_or_default))
}

/// An answer in a classic game, which cannot go on without one.
pub fn answer(prompt: &str) -> anyhow::Result<String> {
    let line = ask(prompt)?.context("standard input ended before the game did")?;
    Ok(line.trim_matches([' ', '\r']).to_owned())
}

/// Digits alone: Rust would also read a leading plus sign.
pub fn whole_number<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

/// Text for a CSV cell. A spreadsheet would run one that starts with a sign as a formula.
pub fn inert(text: impl Display) -> String {
    let text = plain(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

pub struct TooLong;

/// One line of stdin, without its line feed. None at the end of input.
pub fn read_line(max_bytes: usize) -> io::Result<Option<Result<String, TooLong>>> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    if input.by_ref().take(max_bytes as u64 + 1).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    line.pop_if(|last| *last == b'\n');
    if line.len() > max_bytes {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(TooLong)));
    }
    Ok(Some(Ok(String::from_utf8_lossy(&line).into_owned())))
}

/// Text from outside, with its control characters shown and not obeyed.
pub fn plain(text: impl Display) -> String {
    let mut line = String::new();
    for symbol in text.to_string().chars() {
        // Unicode's controls of direction would turn the rest of a line round.
        let is_bidi = matches!(symbol, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if symbol.is_control() || is_bidi {
            line.extend(symbol.escape_default());
        } else {
            line.push(symbol);
        }
    }
    line
}

/// The same for text of several lines, which are indented after the first.
pub fn plain_lines(text: &str) -> String {
    text.lines().map(plain).collect::<Vec<_>>().join("\n    ")
}

/// Writes one line to stderr.
pub fn complain(message: impl Display) {
    // With stderr gone too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "outflank: {}", plain(message));
}

/// Such as `1 game` or `2 games`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
