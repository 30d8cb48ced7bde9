//! Writing records.

mod common;
mod ggf;
mod pgn;
mod sgf;

use std::fmt;
use std::str::FromStr;

use outflank_board::Size;

use self::common::{has_custom_start, push_square};
use crate::spelling::excerpt;
use crate::{Note, Record};

/// A format that can be written. Each holds every board size and any starting position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The moves run together on one line, after `POSITION;` if the start is not the standard one.
    Transcript,
    /// The Generic Game Server's format, as NBoard reads it: a game a line.
    Ggf,
    /// Tags and numbered moves, as PlayOK and Edax write them.
    Pgn,
    /// The Smart Game Format, with squares written as `f5`.
    Sgf,
}

/// Text that names no [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a format: use transcript, ggf, pgn or sgf")]
pub struct FormatError(String);

impl Format {
    /// The record as text that ends in a line feed. Records may be joined into one file.
    pub fn write(self, record: &Record) -> String {
        match self {
            Self::Transcript => transcript(record),
            Self::Ggf => ggf::write(record),
            Self::Pgn => pgn::write(record),
            Self::Sgf => sgf::write(record),
        }
    }

    /// What [`Self::write`] leaves out of `record` or changes, as plural nouns such as `dates`.
    pub fn omissions(self, record: &Record) -> Vec<&'static str> {
        let details = &record.details;
        let (bare, is_ggf) = (self == Self::Transcript, self == Self::Ggf);
        let variations = record.variations.iter().map(|one| &one.note);
        let notes = record.notes.values().chain([&record.root_note]).chain(variations);
        let noted = |has: fn(&Note) -> bool| notes.clone().any(has);
        let size = record.game.start().size();
        let keeps_result = match self {
            Self::Transcript => false,
            Self::Ggf => ggf::keeps_result(record),
            Self::Pgn => true,
            Self::Sgf => sgf::keeps_result(record),
        };
        let keeps_clock = !bare && (!is_ggf || ggf::clock(details).is_some());
        let has_comment = |note: &Note| note.comment.is_some() || note.starting_comment.is_some();
        let is_tag = |(_, value): &(String, String)| !value.eq_ignore_ascii_case("xot");
        let lost = [
            ("board sizes", bare && size != Size::STANDARD && !has_custom_start(record)),
            ("names", bare && (details.black.is_some() || details.white.is_some())),
            ("ratings", bare && (details.black_rating.is_some() || details.white_rating.is_some())),
            ("dates", bare && details.date.is_some()),
            ("events", (bare || is_ggf && details.site.is_some()) && details.event.is_some()),
            ("places", bare && details.site.is_some()),
            ("rounds", (bare || is_ggf) && details.round.is_some()),
            ("time controls", !keeps_clock && details.time_control.is_some()),
            ("komi", bare && details.komi.is_some()),
            ("marks of given opening moves", (bare || is_ggf) && details.given_moves > 0),
            ("results of games cut short", !keeps_result && details.outcome.is_some()),
            ("other tags", self != Self::Pgn && details.other_tags.iter().any(is_tag)),
            ("square brackets in names", is_ggf && ggf::changes_text(details)),
            ("move values", !is_ggf && noted(|note| note.hundredths.is_some())),
            ("move times", !is_ggf && noted(|note| note.time.is_some())),
            ("comments", (bare || is_ggf) && noted(has_comment)),
            ("control characters in comments", self == Self::Sgf && noted(sgf::changes_text)),
            ("marks on moves", (bare || is_ggf) && noted(|note| !note.glyphs.is_empty())),
            (
                "marks before the first move",
                self == Self::Pgn && !record.root_note.glyphs.is_empty(),
            ),
            ("other SGF properties", (bare || is_ggf) && noted(|note| !note.properties.is_empty())),
            ("game information on moves", self == Self::Sgf && sgf::has_stray_facts(record)),
            ("variations", (bare || is_ggf) && !record.variations.is_empty()),
            ("variations from an illegal move on", details.has_bad_variation),
            ("scores of problems", !record.scores.is_empty()),
        ];
        lost.into_iter().filter(|&(_, is_lost)| is_lost).map(|(what, _)| what).collect()
    }

    /// The usual ending of a file's name, without the point.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Transcript => "txt",
            Self::Ggf => "ggf",
            Self::Pgn => "pgn",
            Self::Sgf => "sgf",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Transcript { "transcript" } else { self.extension() })
    }
}

/// Reads a format's name or extension, in either case.
impl FromStr for Format {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, FormatError> {
        let word = text.to_ascii_lowercase();
        let mut all = [Self::Transcript, Self::Ggf, Self::Pgn, Self::Sgf].into_iter();
        let named = all.find(|format| word == format.to_string() || word == format.extension());
        named.ok_or_else(|| FormatError(excerpt(text)))
    }
}

fn transcript(record: &Record) -> String {
    let game = &record.game;
    let mut squares = game.moves().iter().filter_map(|played| played.square()).peekable();
    let mut text = String::with_capacity(3 * game.moves().len());
    // A game with no moves would be a blank line, which nobody reads as a game.
    if squares.peek().is_none() {
        text = game.position().to_string();
    } else if has_custom_start(record) {
        text = format!("{};", game.start());
    }
    squares.for_each(|square| push_square(&mut text, square));
    text + "\n"
}
