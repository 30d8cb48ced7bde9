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
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;

use crate::Shared;
use crate::engines::give_way;
use crate::jobs::Job;
use crate::refusal::Refusal;

/// The review of a game on 20x20 takes under 10 KB, unless its file had long comments.
const MAX_MESSAGE_BYTES: usize = 256 << 10;
const READ_BUFFER_BYTES: usize = 4 << 10;
/// The page runs three at most.
const MAX_JOBS: usize = 4;
/// Messages that may wait for a slow tab before its searches do.
const BACKLOG: usize = 16;

#[derive(Deserialize)]
struct Order {
    id: u32,
    job: Option<Job>,
}

/// A job that is waiting or running. Dropping it stops it.
struct Ordered {
    monitor: Arc<Monitor>,
    task: JoinHandle<()>,
}

impl Drop for Ordered {
    fn drop(&mut self) {
        self.monitor.stop();
        self.task.abort();
    }
}

pub async fn open(
    State(shared): State<Arc<Shared>>,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Refusal> {
    let place = Arc::clone(&shared.tabs).try_acquire_owned();
    let place = place.map_err(|_| Refusal::new("too many tabs are open"))?;
    let upgrade = upgrade.read_buffer_size(READ_BUFFER_BYTES);
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    Ok(upgrade.on_upgrade(async move |socket| {
        converse(socket, shared).await;
        drop(place);
    }))
}

/// Until the tab goes, or says something that our page never would.
async fn converse(mut socket: WebSocket, shared: Arc<Shared>) {
    let (outbox, mut outgoing) = mpsc::channel::<Value>(BACKLOG);
    let mut jobs: HashMap<u32, Ordered> = HashMap::new();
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
        let Ok(Order { id, job }) = serde_json::from_str(&text) else { return };
        jobs.retain(|&other, ordered| other != id && !ordered.task.is_finished());
        let Some(job) = job else { continue };
        if jobs.len() == MAX_JOBS {
            return;
        }
        let (monitor, outbox, shared) =
            (Arc::new(Monitor::new()), outbox.clone(), Arc::clone(&shared));
        let watched = Arc::clone(&monitor);
        let task = tokio::spawn(async move {
            let last = match carry_out(id, job, shared, watched, outbox.clone()).await {
                Ok(result) => json!({ "id": id, "done": result }),
                Err(Refusal(cause)) => json!({ "id": id, "error": cause }),
            };
            // If the tab has gone, so has the need to tell it.
            let _ = outbox.send(last).await;
        });
        jobs.insert(id, Ordered { monitor, task });
    }
}

async fn carry_out(
    id: u32,
    job: Job,
    shared: Arc<Shared>,
    monitor: Arc<Monitor>,
    outbox: mpsc::Sender<Value>,
) -> Result<Value, Refusal> {
    let share = shared.engines.share(job.need()).await?;
    let (finish, finished) = oneshot::channel();
    thread::Builder::new().spawn(move || {
        give_way();
        let tell = |news| drop(outbox.blocking_send(json!({ "id": id, "news": news })));
        let result = job.run(&share, &monitor, &shared, tell);
        drop(share);
        finish.send(result)
    })?;
    finished.await.map_err(|_| Refusal::new("the search failed"))?
}
