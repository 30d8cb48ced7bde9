//! Notes as PGN comments.
//!
//! PGN has no escapes, and treats a line break as a space. So a character that would be lost is
//! written as in HTML, such as `&#125;` for a closing brace. An SGF property is a comment of its
//! own, in the form of PGN's embedded commands: `[%sgf CR f5]`.

use std::fmt::Write;

use crate::Note;
use crate::note::is_plain_property;
use crate::spelling::{is_invisible, one_line};

const PROPERTY: &str = "[%sgf ";

/// What the text between two braces says.
pub fn read(text: &str) -> Note {
    let lines: Vec<String> = text.split('\n').map(one_line).collect();
    let paragraphs = lines.split(String::is_empty).filter(|lines| !lines.is_empty());
    let text = paragraphs.map(|lines| lines.join(" ")).collect::<Vec<_>>().join("\n\n");
    let property =
        text.strip_prefix(PROPERTY).and_then(|rest| rest.strip_suffix(']')?.split_once(' '));
    match property.filter(|(name, _)| is_plain_property(name)) {
        Some((name, value)) => Note::of_property(name, &unescaped(value)),
        None => Note::commented(&unescaped(&text)),
    }
}

pub fn write(text: &str) -> String {
    format!("{{{}}}", escaped(text.trim()))
}

pub fn write_property(name: &str, value: &str) -> String {
    format!("{{{PROPERTY}{name} {}]}}", escaped(value))
}

fn escaped(mut text: &str) -> String {
    let mut written = String::new();
    while let Some(symbol) = text.chars().next() {
        let follows_word = written.ends_with(|last: char| !last.is_whitespace());
        // A paragraph that starts with a letter cannot be taken for a tag.
        if let Some(rest) = text
            .strip_prefix("\n\n")
            .filter(|rest| follows_word && rest.starts_with(char::is_alphabetic))
        {
            written += "\n\n";
            text = rest;
            continue;
        }
        let is_lost = match symbol {
            ' ' | '\u{3000}' => !follows_word || text[symbol.len_utf8()..].starts_with('\n'),
            '}' | '｝' => true,
            '&' => text.starts_with("&#"),
            // At the start of a line, `{"` would open a JSON object.
            '"' | '[' => written.is_empty() && (symbol == '"' || text.starts_with(PROPERTY)),
            _ => symbol.is_whitespace() || symbol.is_control() || is_invisible(symbol),
        };
        if is_lost {
            let _ = write!(written, "&#{};", u32::from(symbol));
        } else {
            written.push(symbol);
        }
        text = &text[symbol.len_utf8()..];
    }
    written
}

fn unescaped(text: &str) -> String {
    let mut parts = text.split("&#");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let reference = part
            .split_once(';')
            .and_then(|(number, rest)| Some((char::from_u32(number.parse().ok()?)?, rest)));
        match reference {
            Some((symbol, rest)) => plain.extend([symbol].into_iter().chain(rest.chars())),
            None => plain.extend(["&#", part]),
        }
    }
    plain
}
