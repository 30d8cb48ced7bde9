//! What is written beside a move.

use std::time::Duration;

/// The suffixes of the first six annotation glyphs, from `$1`.
pub const GLYPH_SUFFIXES: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// The SGF properties for the same six.
pub const GLYPH_PROPERTIES: [(&str, &str); 6] =
    [("TE", "1"), ("BM", "1"), ("TE", "2"), ("BM", "2"), ("IT", ""), ("DO", "")];

/// SGF properties that give a file its structure, and so cannot be kept as they are.
const STRUCTURE: [&str; 16] =
    ["B", "W", "AB", "AW", "AE", "PL", "C", "NAG", "GM", "FF", "CA", "SZ", "AP", "ST", "BO", "TY"];

/// What is written beside a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The move's value for the side that made it, in hundredths of a disc.
    pub hundredths: Option<i32>,
    /// How long the move took.
    pub time: Option<Duration>,
    /// A remark. White space at its ends is not kept in files.
    pub comment: Option<String>,
    /// A remark that introduces the variation which this move starts.
    pub starting_comment: Option<String>,
    /// PGN's numeric annotation glyphs: 1 is `!`, 2 is `?`, 3 is `!!` and 4 is `??`.
    pub glyphs: Vec<u8>,
    /// Other SGF properties, each with one value, such as `CR` for a circle on a square.
    pub properties: Vec<(String, String)>,
}

impl Note {
    /// The first glyph as it is written after a move, such as `?!`. It may be empty.
    pub fn suffix(&self) -> &'static str {
        self.basic_glyph().map_or("", |index| GLYPH_SUFFIXES[index])
    }

    /// The first glyph's index among the six that every program knows.
    pub(crate) fn basic_glyph(&self) -> Option<usize> {
        self.glyphs.first().filter(|glyph| (1..=6).contains(*glyph)).map(|&n| usize::from(n) - 1)
    }

    pub(crate) fn commented(text: &str) -> Self {
        let comment = Some(text.trim()).filter(|text| !text.is_empty());
        Self { comment: comment.map(str::to_owned), ..Self::default() }
    }

    /// An SGF property: a glyph if it stands for one, and else itself.
    pub(crate) fn of_property(name: &str, value: &str) -> Self {
        match GLYPH_PROPERTIES.iter().position(|&glyph| glyph == (name, value.trim())) {
            Some(index) => Self { glyphs: vec![index as u8 + 1], ..Self::default() },
            None => Self { properties: vec![(name.into(), value.into())], ..Self::default() },
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Adds all that `more` says.
    pub(crate) fn merge(&mut self, more: Self) {
        (self.hundredths, self.time) =
            (self.hundredths.or(more.hundredths), self.time.or(more.time));
        append(&mut self.comment, more.comment);
        append(&mut self.starting_comment, more.starting_comment);
        self.glyphs.extend(more.glyphs);
        self.properties.extend(more.properties);
    }

    /// For a move that starts no variation.
    pub(crate) fn absorb_starting_comment(&mut self) {
        let later = std::mem::replace(&mut self.comment, self.starting_comment.take());
        append(&mut self.comment, later);
    }
}

fn append(text: &mut Option<String>, more: Option<String>) {
    match (text, more) {
        (Some(text), Some(more)) => text.extend([" ", &more]),
        (text, more) => *text = text.take().or(more),
    }
}

/// Whether a property of this name belongs in [`Note::properties`].
pub fn is_plain_property(name: &str) -> bool {
    (1..=64).contains(&name.len())
        && name.bytes().all(|byte| byte.is_ascii_uppercase())
        && !STRUCTURE.contains(&name)
}
