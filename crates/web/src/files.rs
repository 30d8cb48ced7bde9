//! Games in and out. A file arrives as the bytes of a request, and leaves as text in the answer.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::{self, Body};
use axum::extract::{Query, State};
use outflank_board::{Color, Size};
use outflank_records::{Format, Reader, Record, WthorNames};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Shared;
use crate::guard::MAX_FILE_BYTES;
use crate::othello::{Line, squares_of};
use crate::refusal::Refusal;

const MAX_LISTED: usize = 100;
const MAX_FAULTS: usize = 3;
/// Guessing the size reads a file once for each.
const MAX_GUESSED_BYTES: usize = 64 << 10;
/// An upload holds a turn to read, so one that stalls must not last.
const UPLOAD_TIME: Duration = Duration::from_secs(20);

/// A game as the page holds it.
#[derive(Deserialize)]
pub struct Described {
    #[serde(flatten)]
    line: Line,
    names: Option<Names>,
    #[serde(default)]
    opening: usize,
    /// If it came from a file: all of it as PGN, which has a place for every detail.
    record: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Names {
    black: Option<String>,
    white: Option<String>,
}

impl Described {
    pub fn record(self) -> Result<Record, Refusal> {
        let game = self.line.timeline()?.game();
        if let Some(text) = self.record {
            return Ok(Record::parse(&text, game.start().size())?);
        }
        let mut record = Record::new(game);
        record.details.given_moves = self.opening;
        if let Some(Names { black, white }) = self.names {
            (record.details.black, record.details.white) = (black, white);
        }
        Ok(record)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Upload {
    /// Of the board, for a transcript. With 0, it is 8x8 or else the smallest that fits.
    size: usize,
    /// Words that must all be in a game's names, event, place or date.
    find: String,
    /// The lengths of WTHOR's two files of names, if the body starts with them.
    players: usize,
    tournaments: usize,
}

/// The first games that match, how many do, and what could not be read.
pub async fn read(
    State(shared): State<Arc<Shared>>,
    Query(upload): Query<Upload>,
    body: Body,
) -> Result<Json<Value>, Refusal> {
    let turn = shared.turn_to_read().await?;
    let bytes = tokio::time::timeout(UPLOAD_TIME, body::to_bytes(body, MAX_FILE_BYTES)).await??;
    turn.take(move || match upload.size {
        0 => list(&bytes, Size::STANDARD, &upload).or_else(|refusal| {
            let mut others = Size::all().filter(|_| bytes.len() <= MAX_GUESSED_BYTES);
            others.find_map(|size| list(&bytes, size, &upload).ok()).ok_or(refusal)
        }),
        side => list(&bytes, Size::new(side)?, &upload),
    })
    .await
}

fn list(bytes: &[u8], size: Size, upload: &Upload) -> Result<Value, Refusal> {
    let short = || Refusal::new("the files of names are cut short");
    let (players, rest) = bytes.split_at_checked(upload.players).ok_or_else(short)?;
    let (tournaments, games) = rest.split_at_checked(upload.tournaments).ok_or_else(short)?;
    let reader = Reader::new(games, size).patient();
    let find = upload.find.to_lowercase();
    let (mut listed, mut faults) = (Vec::new(), Vec::new());
    let (mut good, mut bad, mut matching) = (0, 0, 0);
    for record in reader.with_names(WthorNames::new(players, tournaments)) {
        match record {
            Ok(record) => {
                let names = [Color::Black, Color::White].map(|side| record.details.name(side));
                let words = format!(
                    "{} {}",
                    names.map(Option::unwrap_or_default).join(" "),
                    caption(&record)
                );
                let words = words.to_lowercase();
                let is_match = find.split_whitespace().all(|word| words.contains(word));
                (good, matching) = (good + 1, matching + usize::from(is_match));
                listed.extend((is_match && matching <= MAX_LISTED).then(|| described(&record)));
            }
            Err(error) => {
                bad += 1;
                faults.extend((bad <= MAX_FAULTS).then(|| error.to_string()));
            }
        }
    }
    if good == 0 {
        return Err(Refusal(if bad == 0 {
            "there is no game in it".into()
        } else {
            faults.join("\n")
        }));
    }
    Ok(
        json!({ "games": listed, "total": good, "matching": matching, "unread": bad, "faults": faults }),
    )
}

fn caption(record: &Record) -> String {
    let details = &record.details;
    let facts = [details.event.as_ref().or(details.site.as_ref()), details.date.as_ref()];
    facts.into_iter().flatten().map(String::as_str).collect::<Vec<_>>().join(", ")
}

fn described(record: &Record) -> Value {
    json!({
        "start": record.game.start().to_string(),
        "moves": squares_of(&record.game),
        "names": { "Black": record.details.black, "White": record.details.white },
        "opening": record.details.given_moves,
        "record": Format::Pgn.write(record),
        "number": record.number,
        "caption": caption(record),
        "margin": record.outcome().and_then(|outcome| outcome.margin),
    })
}

/// One choice in the page's export dialog.
pub fn file(label: &str, extension: &str, text: &str) -> Value {
    json!({ "label": label, "extension": extension, "text": text })
}

/// The game in each format. `record_for` may add what that format has a place for.
pub fn in_every_format(record_for: impl Fn(Format) -> Record) -> Vec<Value> {
    let formats = [
        (Format::Ggf, "GGF"),
        (Format::Pgn, "PGN"),
        (Format::Sgf, "SGF"),
        (Format::Transcript, "Transcript"),
    ];
    formats
        .map(|(format, label)| file(label, format.extension(), &format.write(&record_for(format))))
        .into()
}

pub async fn export(Json(game): Json<Described>) -> Result<Json<Vec<Value>>, Refusal> {
    let record = game.record()?;
    Ok(Json(in_every_format(|_| record.clone())))
}
