//! A tab's WebSocket, which carries its searches.
//!
//! The tab sends `{id, job}` to start one and `{id}` to cancel it. It gets any number of
//! `{id, news}`, then `{id, done}` with the result or `{id, error}`.

use std::collections::HashMap;
use std::sync::Arc;
use std::thread;

use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use outflank_engine::Monitor;
use outflank_service::{Error, Search, SearchReply};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;

use crate::error::HttpError;
use crate::scheduler::lower_priority;
use crate::state::AppState;

/// The review of a game on 20x20 takes under 10 KB, unless its file had long comments.
const MAX_MESSAGE_BYTES: usize = 256 << 10;
const READ_BUFFER_BYTES: usize = 4 << 10;
/// The page runs four at most.
const MAX_JOBS: usize = 6;
/// Messages that may wait for a slow tab before its searches do.
const BACKLOG: usize = 16;

#[derive(Deserialize)]
struct Command {
    id: u32,
    job: Option<Search>,
}

/// A job that is waiting or running. Dropping it stops it.
struct Job {
    monitor: Arc<Monitor>,
    task: JoinHandle<()>,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.monitor.stop();
        self.task.abort();
    }
}

pub async fn open(
    State(state): State<Arc<AppState>>,
    upgrade: WebSocketUpgrade,
) -> Result<Response, HttpError> {
    let place = Arc::clone(&state.tabs).try_acquire_owned();
    let place = place.map_err(|_| Error::new("too many tabs are open"))?;
    let upgrade = upgrade.read_buffer_size(READ_BUFFER_BYTES);
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    Ok(upgrade.on_upgrade(async move |socket| {
        serve(socket, state).await;
        drop(place);
    }))
}

/// Until the tab goes, or says something that our page never would.
async fn serve(mut socket: WebSocket, state: Arc<AppState>) {
    let (outbox, mut outgoing) = mpsc::channel::<Value>(BACKLOG);
    let mut jobs: HashMap<u32, Job> = HashMap::new();
    loop {
        let text = tokio::select! {
            Some(message) = outgoing.recv() => match socket.send(message.to_string().into()).await {
                Ok(()) => continue,
                Err(_) => return,
            },
            incoming = socket.recv() => match incoming {
                Some(Ok(Message::Text(text))) => text,
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => continue,
                _ => return,
            },
        };
        let Ok(Command { id, job }) = serde_json::from_str(&text) else { return };
        jobs.retain(|&other, job| other != id && !job.task.is_finished());
        let Some(job) = job else { continue };
        if jobs.len() == MAX_JOBS {
            return;
        }
        let (monitor, outbox, state) =
            (Arc::new(Monitor::new()), outbox.clone(), Arc::clone(&state));
        let watched = Arc::clone(&monitor);
        let task = tokio::spawn(async move {
            let last = match run(id, job, state, watched, outbox.clone()).await {
                Ok(result) => json!({ "id": id, "done": result }),
                Err(error) => json!({ "id": id, "error": error.to_string() }),
            };
            // If the tab has gone, so has the need to report it.
            let _ = outbox.send(last).await;
        });
        jobs.insert(id, Job { monitor, task });
    }
}

async fn run(
    id: u32,
    job: Search,
    state: Arc<AppState>,
    monitor: Arc<Monitor>,
    outbox: mpsc::Sender<Value>,
) -> Result<SearchReply, Error> {
    let permit = state.scheduler.permit(&job).await?;
    let (finish, finished) = oneshot::channel();
    thread::Builder::new().spawn(move || {
        lower_priority();
        let report = |progress| drop(outbox.blocking_send(json!({ "id": id, "news": progress })));
        let result = state.service.search(job, permit.resources, &monitor, report);
        drop(permit);
        let _ = finish.send(result);
    })?;
    finished.await.map_err(|_| Error::new("the search failed"))?
}
