//! The words of a list of moves.

use outflank_board::{Color, Move, Size, Square};

use crate::note::GLYPH_SUFFIXES;
use crate::spelling::folded;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Move(Move),
    /// Whose move comes next.
    Side(Color),
    /// Digits with no point after them: a move's number, or a square that has lost its letter.
    Number(&'a str),
    /// `33-31`, `1-0`, `+4` or `*`.
    Result(&'a str),
    /// `?!` or `$14`.
    Glyph(u8),
    Open,
    Close,
    Junk(&'a str),
}

/// A word comes before its own prefix.
const PASSES: [&str; 6] = ["(pass)", "pass", "pa", "ps", "--", "パス"];
const SIDES: [(&str, Color); 4] =
    [("black", Color::Black), ("white", Color::White), ("b", Color::Black), ("w", Color::White)];
const SEPARATORS: &str = ",;:.-+/|_>!?'\"`[]→・●○";

/// The tokens of text that has been [`folded`].
#[derive(Clone)]
pub struct Tokens<'a> {
    rest: &'a str,
    rows: usize,
    has_glyphs: bool,
}

impl<'a> Tokens<'a> {
    /// To tell what kind of text it is. Glyphs are passed over.
    pub const fn new(text: &'a str) -> Self {
        Self { rest: text, rows: Size::MAX.side(), has_glyphs: false }
    }

    /// To play it.
    pub const fn on(size: Size, text: &'a str) -> Self {
        Self { rest: text, rows: size.side(), has_glyphs: true }
    }

    /// The text that is still to be read.
    pub const fn rest(&self) -> &'a str {
        self.rest
    }
}

fn without<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The square at the start of `text`, and its length.
fn square(text: &str, rows: usize) -> Option<(Square, usize)> {
    let column = text.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase() - b'a';
    let row = text[1..].strip_prefix(' ').unwrap_or(&text[1..]);
    let run = digits(row);
    let of_length = |length: usize| {
        let number = row[..length].parse::<usize>().ok().filter(|_| !row.starts_with('0'))?;
        Some((Square::new(number - 1, column.into())?, text.len() - row.len() + length))
    };
    // With no spaces, as in `1.f5d62.c3`, the next number runs into the row.
    let runs_on = run > 1 && row[run..].starts_with('.') && !row[1..].starts_with('0');
    of_length(run)
        .filter(|(square, _)| !runs_on || square.row() < rows)
        .or_else(|| runs_on.then(|| of_length(1))?)
}

/// The length of the result at the start of `text`.
fn result(text: &str) -> Option<usize> {
    if let Some(word) = ["*", "1/2-1/2", "½-½"].iter().find(|word| text.starts_with(**word)) {
        return Some(word.len());
    }
    let first = Some(digits(text)).filter(|&length| length > 0)?;
    let second = text[first..].trim_start().strip_prefix(['-', ':'])?.trim_start();
    Some(digits(second)).filter(|&length| length > 0).map(|n| text.len() - second.len() + n)
}

/// The length of a move's number with its mark: `12.`, `12)`, `12:` or `(12)`; or of `$12`.
fn numbering(text: &str) -> Option<usize> {
    let opened = usize::from(text.starts_with(['(', '$']));
    let end = opened + Some(digits(&text[opened..])).filter(|&length| length > 0)?;
    let marks = if opened == 1 { &[')'][..] } else { &['.', ')', ':'] };
    if text.starts_with('$') {
        Some(end)
    } else {
        text[end..].starts_with(marks).then_some(end + 1)
    }
}

/// The annotation glyph at the start of `text`, and its length.
fn glyph(text: &str) -> Option<(u8, usize)> {
    if let Some(number) = text.strip_prefix('$') {
        return Some((number[..digits(number)].parse().ok()?, 1 + digits(number)));
    }
    let suffix =
        text.get(..text.bytes().take(2).take_while(|byte| b"!?".contains(byte)).count())?;
    let index = GLYPH_SUFFIXES.iter().position(|&known| known == suffix)?;
    Some((index as u8 + 1, suffix.len()))
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let text = self.rest;
            let first = text.chars().next()?;
            let side = |&(word, color): &(&str, Color)| {
                square(without(text, word)?.trim_start_matches([' ', ':', '[']), self.rows)?;
                Some((Token::Side(color), word.len()))
            };
            let bracketed = text
                .strip_prefix('(')
                .and_then(|inner| result(inner).filter(|&length| inner[length..].starts_with(')')));
            let (token, length) = if let Some((square, length)) = square(text, self.rows) {
                (Token::Move(square.into()), length)
            } else if first.is_whitespace() {
                let word = text.trim_start();
                let margin = word.strip_prefix(['+', '-']).map(str::trim_end);
                if margin.is_none_or(|rest| rest.is_empty() || digits(rest) < rest.len()) {
                    self.rest = word;
                    continue;
                }
                (Token::Result(word), text.len())
            } else if let Some(pass) = PASSES.iter().find(|pass| without(text, pass).is_some()) {
                (Token::Move(Move::Pass), pass.len())
            } else if let Some((glyph, length)) = glyph(text).filter(|_| self.has_glyphs) {
                (Token::Glyph(glyph), length)
            } else if let Some(length) = result(text) {
                (Token::Result(&text[..length]), length)
            } else if let Some(length) = bracketed {
                (Token::Result(&text[1..=length]), length + 2)
            } else if let Some(length) =
                numbering(text).or(SEPARATORS.contains(first).then(|| first.len_utf8()))
            {
                self.rest = &text[length..];
                continue;
            } else if let Some(found) = SIDES.iter().find_map(side) {
                found
            } else {
                match first {
                    '(' => (Token::Open, 1),
                    ')' => (Token::Close, 1),
                    '0'..='9' => (Token::Number(&text[..digits(text)]), digits(text)),
                    _ => {
                        let rest = text[first.len_utf8()..].trim_start_matches(char::is_alphabetic);
                        let length = text.len() - rest.len() + digits(rest);
                        (Token::Junk(&text[..length]), length)
                    }
                }
            };
            self.rest = &text[length..];
            return Some(token);
        }
    }
}

/// How many moves `text` begins with, be they legal or not, counting no further than `most`.
pub fn leading_moves(text: &str, most: usize) -> usize {
    let text = folded(text);
    let words =
        Tokens::new(&text).filter(|token| !matches!(token, Token::Number(_) | Token::Side(_)));
    words.take(most).take_while(|token| matches!(token, Token::Move(Move::Place(_)))).count()
}

/// Whether `text` names three squares anywhere, which a title hardly does.
pub fn has_moves(text: &str) -> bool {
    let text = folded(text);
    Tokens::new(&text).filter(|token| matches!(token, Token::Move(Move::Place(_)))).nth(2).is_some()
}
