//! Games in and out. A file arrives as bytes, and leaves as text.

use std::cmp::Reverse;

use outflank_board::{Color, Size};
use outflank_records::{Format, Reader, Record, WthorNames};
use outflank_review::{Diagram, names};
use serde::{Deserialize, Serialize};

use super::game::Game;
use super::line::Line;
use crate::{Error, words};

const MAX_LISTED: usize = 100;
const MAX_FAULTS: usize = 3;
/// Guessing the size reads a file once for each.
const MAX_GUESSED_BYTES: usize = 64 << 10;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Upload {
    pub bytes: Vec<u8>,
    /// Of the file.
    pub name: String,
    /// Of the board, for a transcript. With 0, it is the one that the first game fits best.
    pub size: usize,
    /// Words that must all be in a game's names, event, place or date.
    pub find: String,
    /// The lengths of WTHOR's two files of names, if `bytes` starts with them.
    pub players: usize,
    pub tournaments: usize,
}

impl Upload {
    /// WTHOR's names, and the file of games.
    pub(crate) fn parts(&self) -> Result<(WthorNames, &[u8]), Error> {
        let short = || Error::new("the files of names are cut short");
        let (players, rest) = self.bytes.split_at_checked(self.players).ok_or_else(short)?;
        let (tournaments, games) = rest.split_at_checked(self.tournaments).ok_or_else(short)?;
        Ok((WthorNames::new(players, tournaments), games))
    }

    /// The board for games that do not give their size.
    pub(crate) fn board(&self) -> Result<Size, Error> {
        Ok(match self.size {
            0 if self.bytes.len() > MAX_GUESSED_BYTES => Size::STANDARD,
            0 => likeliest_size(&self.bytes),
            side => Size::new(side)?,
        })
    }
}

#[derive(Default, Serialize)]
pub struct GameList {
    /// The first of the games that match.
    pub games: Vec<ListedGame>,
    pub total: usize,
    pub matching: usize,
    /// How many games could not be read, and the errors of the first few.
    pub unread: usize,
    pub faults: Vec<String>,
}

#[derive(Serialize)]
pub struct ListedGame {
    #[serde(flatten)]
    pub game: Game,
    pub number: usize,
    pub caption: String,
    /// Black's.
    pub margin: Option<i32>,
    /// Such as `23-41`.
    pub result: Option<String>,
    /// Of a problem: the side to move.
    pub turn: String,
    /// What its file has that `game` lacks.
    pub dropped: Vec<&'static str>,
}

/// The board on which the first game gets furthest, so that a typo is blamed on its own move.
fn likeliest_size(bytes: &[u8]) -> Size {
    let legal_moves = |size| match Reader::new(bytes, size).patient().next() {
        Some(Ok(record)) => Line::of(&record.game).moves.len(),
        Some(Err(error)) => error.move_number().map_or(0, |number| number - 1),
        None => 0,
    };
    let sizes = [Size::STANDARD].into_iter().chain(Size::all());
    sizes.min_by_key(|&size| Reverse(legal_moves(size))).unwrap_or(Size::STANDARD)
}

pub(crate) fn read(upload: &Upload) -> Result<GameList, Error> {
    let (names, games) = upload.parts()?;
    let mut list = GameList::default();
    for record in Reader::new(games, upload.board()?).patient().with_names(names) {
        match record {
            Ok(record) => {
                let is_match = matches(&record, &upload.find);
                list.total += 1;
                list.matching += usize::from(is_match);
                list.games
                    .extend((is_match && list.matching <= MAX_LISTED).then(|| listed(&record)));
            }
            Err(error) => {
                list.unread += 1;
                list.faults.extend((list.unread <= MAX_FAULTS).then(|| error.to_string()));
            }
        }
    }
    match (list.total, list.unread) {
        (0, 0) => Err(Error::new("there is no game in it")),
        (0, _) => Err(Error::new(list.faults.join("\n"))),
        _ => Ok(list),
    }
}

fn matches(record: &Record, find: &str) -> bool {
    let [black, white] =
        [Color::Black, Color::White].map(|side| record.details.name(side).unwrap_or_default());
    names::mentions(&format!("{black} {white} {}", caption(record)), find)
}

fn caption(record: &Record) -> String {
    let details = &record.details;
    let facts = [details.event.as_ref().or(details.site.as_ref()), details.date.as_ref()];
    facts.into_iter().flatten().map(String::as_str).collect::<Vec<_>>().join(", ")
}

fn listed(record: &Record) -> ListedGame {
    let margin = record.outcome().and_then(|outcome| outcome.margin);
    ListedGame {
        game: Game::of(record),
        number: record.number,
        caption: caption(record),
        margin,
        result: margin.map(|margin| words::result(record.game.start().size(), margin)),
        turn: record.game.position().turn().to_string(),
        dropped: Format::Pgn.omissions(record),
    }
}

/// One choice in a board's export dialog.
#[derive(Serialize)]
pub struct ExportedFile {
    pub label: &'static str,
    pub extension: &'static str,
    pub text: String,
    /// What the format cannot hold of this game.
    pub dropped: Vec<&'static str>,
}

/// The game in each format. `record_for` may add what that format has a place for.
pub(crate) fn in_every_format(record_for: impl Fn(Format) -> Record) -> Vec<ExportedFile> {
    let formats = [
        (Format::Ggf, "GGF"),
        (Format::Pgn, "PGN"),
        (Format::Sgf, "SGF"),
        (Format::Transcript, "Transcript"),
    ];
    let file = |(format, label): (Format, _)| {
        let record = record_for(format);
        let (text, dropped) = (format.write(&record), format.omissions(&record));
        ExportedFile { label, extension: format.extension(), text, dropped }
    };
    formats.map(file).into()
}

pub(crate) fn export(game: Game) -> Result<Vec<ExportedFile>, Error> {
    let record = game.record()?;
    let mut files = in_every_format(|_| record.clone());
    let text = Diagram::numbered(&record.game).to_svg("A game of Othello, with numbered moves");
    files.push(ExportedFile {
        label: "Diagram (SVG)",
        extension: "svg",
        text,
        dropped: Vec::new(),
    });
    Ok(files)
}
