//! The folder of a match or a tournament, which another process may still be writing.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use outflank_board::Size;
use outflank_host::event::System;
use outflank_host::folder::{read_event, read_games};
use outflank_host::record::GameRecord;
use outflank_host::scoreboard::Scoreboard;
use outflank_host::{notes, standings};
use outflank_records::Record;
use outflank_service::Error;
use outflank_service::requests::game::Game;
use outflank_service::requests::line::Line;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::HttpError;
use crate::folders;
use crate::state::AppState;

const GAMES_A_PAGE: usize = 50;
/// The cross table is of the leaders alone, beyond this.
const MAX_CROSSED: usize = 64;

#[derive(Deserialize)]
pub struct EventRequest {
    /// Its place on the command line.
    event: Option<usize>,
    /// In place of that, which changes with the command line.
    name: Option<String>,
    /// Only the games in which all of these played.
    players: Vec<usize>,
    /// The highest game number to list.
    from: Option<u64>,
    /// The stamp of the last answer to the same question.
    seen: Option<String>,
}

/// The standings and a page of games, latest first; or null if the folder has not changed.
/// Before the event has begun, there is only the stamp.
pub async fn event(
    State(state): State<Arc<AppState>>,
    Json(request): Json<EventRequest>,
) -> Result<Json<Value>, HttpError> {
    let by_name = state.folders.iter().find(|folder| Some(&folder.name) == request.name.as_ref());
    let folder = by_name.or_else(|| state.folders.get(request.event?));
    let folder = folder.ok_or_else(|| Error::new("there is no such event"))?.path.clone();
    state.read_permit().await?.run(move || summarise(&folder, &request)).await
}

/// One pass over the games, in memory that does not grow with their number.
fn summarise(folder: &Path, request: &EventRequest) -> Result<Value, Error> {
    let is_running = folders::is_running(folder);
    let stamp = folders::stamp(folder, is_running);
    if request.seen.as_ref() == Some(&stamp) {
        return Ok(Value::Null);
    } else if !folders::has_begun(folder) {
        return Ok(json!({ "stamp": stamp }));
    }
    let event = read_event(folder)?;
    let (mut scoreboard, mut page, mut has_earlier) =
        (Scoreboard::new(&event), BTreeMap::new(), false);
    read_games(folder, &event, |record| {
        if scoreboard.has(record.game) {
            return Err(format!("game {} is there twice", record.game));
        }
        scoreboard.add(&record);
        let is_wanted = request.players.iter().all(|player| record.players.contains(player));
        if is_wanted && request.from.is_none_or(|from| record.game <= from) {
            page.insert(record.game, record);
        }
        if page.len() > GAMES_A_PAGE {
            has_earlier = page.pop_first().is_some();
        }
        Ok(())
    })?;
    scoreboard.catch_up();

    let ranking = scoreboard.ranking();
    let mut rows = standings::rows(&scoreboard, &ranking);
    for (place, row) in rows.iter_mut().enumerate() {
        row.against.truncate(if place < MAX_CROSSED { MAX_CROSSED } else { 0 });
    }
    Ok(json!({
        "stamp": stamp,
        "running": is_running,
        "system": event.system,
        "size": event.size,
        "played": scoreboard.games,
        "scheduled": event.own_games(),
        "decided": scoreboard.accepted.is_some(),
        "elo": (event.system == System::Match).then(|| scoreboard.pairs.elo()),
        "sprt": scoreboard.sprt(),
        "rounds": (event.system == System::Swiss).then(|| json!({ "paired": scoreboard.rounds_paired(), "of": event.rounds })),
        "warnings": notes::warnings(&scoreboard),
        "entrants": event.players.iter().map(|player| &player.name).collect::<Vec<_>>(),
        "ranking": ranking,
        "rows": rows,
        "tieBreak": standings::tie_break(event.system),
        "games": page.values().rev().map(listed).collect::<Vec<_>>(),
        "hasEarlier": has_earlier,
    }))
}

fn listed(record: &GameRecord) -> Value {
    let moves = record.replay().map(|game| Line::of(&game).moves);
    // Read as any file of games is, so that an export has the result of a forfeit too.
    let whole = Record::parse(&json!(record).to_string(), Size::STANDARD);
    json!({
        "game": whole.as_ref().ok().map(Game::of),
        "number": record.game,
        "names": { "Black": record.black, "White": record.white },
        "score": record.score,
        "forfeit": record.forfeit.as_ref().map(|it| format!("{} forfeits: {}.", it.player, it.reason)),
        "end": record.end,
        "forfeits": Vec::from_iter(record.forfeits()),
        "searches": record.searches,
        "start": record.start,
        "opening": record.opening,
        "moves": moves.as_ref().ok(),
        "fault": moves.as_ref().err(),
    })
}
