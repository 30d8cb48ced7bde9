//! Undoing what keyboards, word processors and spreadsheets do to text.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// The ASCII character that `symbol` stands for, or else itself.
pub fn ascii(symbol: char) -> char {
    match symbol {
        '\0'..='\x7f' => symbol,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(symbol) - 0xfee0).unwrap_or(symbol),
        '\u{2010}'..='\u{2015}' | '\u{2212}' | 'ー' => '-',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        '、' => ',',
        '。' | '…' => '.',
        // What a Japanese keyboard types for the square brackets.
        '「' => '[',
        '」' => ']',
        _ if symbol.is_whitespace() => ' ',
        _ => symbol,
    }
}

/// A byte order mark where files were joined, a zero-width space, or the end mark of DOS editors.
pub const fn is_invisible(symbol: char) -> bool {
    matches!(symbol, '\u{feff}' | '\u{200b}' | '\x1a')
}

pub fn folded(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(ascii).collect() }
}

/// A label without its case, spaces and punctuation.
pub fn key(label: &str) -> String {
    label.chars().map(ascii).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Text on one line, with single spaces.
pub fn one_line(text: &str) -> String {
    let words = text.split([' ', '\t', '\n', '\r', '\0', '\u{a0}']).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ").trim().to_owned()
}

/// A name in the one spelling that all its encodings share. None if it only says "unknown".
pub fn name(text: &str) -> Option<String> {
    let wide = |c: char| matches!(c, '\u{ff01}'..='\u{ff5e}' | '\u{3000}');
    // Among Japanese characters, the full-width ones are meant.
    let is_latin = text.chars().all(|c| c.is_ascii() || wide(c));
    let name = one_line(&if is_latin { folded(text) } else { text.nfc().collect() });
    let is_unknown = name.chars().all(|c| "?.-".contains(c)) || name == "0.0.0";
    (!is_unknown).then_some(name)
}

pub fn excerpt(text: &str) -> String {
    const LENGTH: usize = 30;
    let mut symbols = text.trim().chars();
    let mut excerpt: String = symbols.by_ref().take(LENGTH).collect();
    if symbols.next().is_some() {
        excerpt.push_str("...");
    }
    excerpt
}
