//! Outflank's local web board: a server on the loopback address, and the page that it carries.
//!
//! The server keeps no game. The page sends what it has and gets back positions, legal moves
//! and words, so the rules have one home. Searches go over one WebSocket a tab: a browser allows
//! only six other connections to a host, and a socket that closes is a sure sign to stop.
//!
//! **Internal to Outflank:** anything here may change in any release, the routes included.
#![allow(missing_docs, reason = "no public interface; the names say most of it")]

mod engines;
mod events;
mod files;
mod guard;
mod jobs;
mod othello;
mod page;
mod refusal;
mod review;
mod socket;
mod wythoff;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, State};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Json, Router, middleware};
use outflank_board::{Kernels, Size};
use outflank_engine::Level;
use outflank_host::{HostError, folder};
use outflank_play::{marbles, words};
use serde_json::{Value, json};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::engines::Engines;
pub use crate::engines::MIN_HASH_MEGABYTES;
use crate::refusal::Refusal;

pub struct Options {
    /// 0 takes any free one.
    pub port: u16,
    /// Of events. A request names one by its place in this list, never by a path.
    pub folders: Vec<PathBuf>,
    /// For all searches together.
    pub hash_megabytes: usize,
    /// For the estimates of a review. The default goes by the size of the board.
    pub review_depth: Option<u32>,
    pub kernels: Kernels,
    pub seed: Option<u64>,
}

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error(
        "port {0} is in use, perhaps by another `outflank serve`: stop that, or choose another with --port"
    )]
    PortInUse(u16),
    #[error("cannot listen on port {0}: {1}")]
    Listen(u16, io::Error),
    #[error("not the --out folder of a match or a tournament: {0}")]
    Folder(HostError),
}

/// What every request may use.
struct Shared {
    options: Options,
    engines: Engines,
    /// Reading files and folders takes memory, so requests take turns at it.
    readers: Arc<Semaphore>,
    tabs: Arc<Semaphore>,
}

impl Shared {
    const READERS: usize = 2;
    const TABS: usize = 200;

    /// For the slips of a level. Under `--seed`, the same for the same `occasion`.
    fn seed(&self, occasion: usize) -> u64 {
        let fixed = self.options.seed.map(|seed| seed.wrapping_add(occasion as u64));
        fixed.unwrap_or_else(|| RandomState::new().hash_one(occasion))
    }

    async fn turn_to_read(&self) -> Result<Turn, Refusal> {
        Ok(Turn(Arc::clone(&self.readers).acquire_owned().await?))
    }
}

struct Turn(OwnedSemaphorePermit);

impl Turn {
    /// Does slow work where it holds up no other request.
    async fn take(
        self,
        work: impl FnOnce() -> Result<Value, Refusal> + Send + 'static,
    ) -> Result<Json<Value>, Refusal> {
        let Self(permit) = self;
        tokio::task::spawn_blocking(move || (work(), permit).0).await?.map(Json)
    }
}

/// A server that has its port, and does not answer yet.
pub struct Server {
    listener: TcpListener,
    options: Options,
}

impl Server {
    pub fn bind(mut options: Options) -> Result<Self, ServeError> {
        for path in &options.folders {
            folder::read_event(path).map_err(ServeError::Folder)?;
        }
        let port = options.port;
        let failure = |error: io::Error| match error.kind() {
            ErrorKind::AddrInUse => ServeError::PortInUse(port),
            _ => ServeError::Listen(port, error),
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(failure)?;
        options.port = listener.local_addr().map_err(failure)?.port();
        Ok(Self { listener, options })
    }

    pub fn address(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.options.port)
    }

    /// Answers until the process ends.
    pub fn run(self) -> io::Result<()> {
        let Self { listener, options } = self;
        let shared = Arc::new(Shared {
            engines: Engines::new(options.hash_megabytes, options.kernels),
            readers: Arc::new(Semaphore::new(Shared::READERS)),
            tabs: Arc::new(Semaphore::new(Shared::TABS)),
            options,
        });
        listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            // Values come in many small messages, which must not wait for each other.
            let listener = tokio::net::TcpListener::from_std(listener)?
                .tap_io(|stream| drop(stream.set_nodelay(true)));
            axum::serve(listener, routes(shared)).await
        })
    }
}

fn routes(shared: Arc<Shared>) -> Router {
    page::routes()
        .route("/api/about", get(about))
        .route("/api/line", post(othello::line))
        .route("/api/export", post(files::export))
        .route(guard::FILE_ROUTE, post(files::read))
        .route("/api/wythoff", post(wythoff::game))
        .route("/api/event", post(events::event))
        .route("/api/socket", get(socket::open))
        .layer(DefaultBodyLimit::max(guard::MAX_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(shared.options.port, guard::admit))
        .with_state(shared)
}

/// What the page offers in its menus, and how many searches are running.
async fn about(State(shared): State<Arc<Shared>>) -> Json<Value> {
    Json(json!({
        "sizes": Size::all().map(Size::side).collect::<Vec<_>>(),
        "levels": Level::all().map(words::level_name).collect::<Vec<_>>(),
        "events": shared.options.folders.iter().map(|path| events::name(path)).collect::<Vec<_>>(),
        "maxHeap": marbles::MAX_HEAP,
        "maxFileBytes": guard::MAX_FILE_BYTES,
        "searches": shared.engines.running(),
    }))
}
