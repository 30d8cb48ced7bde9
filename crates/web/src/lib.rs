//! Outflank's local web board: a server on the loopback address, and the page that it carries.
//!
//! The server carries the requests of `outflank_service` over HTTP, and adds the folders of events.
//! Searches go over one WebSocket for each tab, because a browser allows only six other connections
//! to a host, and a socket that closes is a sure sign to stop.
//!
//! **Internal to Outflank:** anything here may change in any release.
#![allow(missing_docs, reason = "no public interface; the names say most of it")]

mod api;
mod error;
mod events;
mod folders;
mod guard;
mod page;
mod scheduler;
mod socket;
mod state;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::middleware;
use axum::serve::ListenerExt;
use outflank_host::{HostError, folder};

pub use crate::scheduler::MIN_HASH_MEGABYTES;
use crate::state::AppState;
pub use crate::state::Options;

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

/// A server that has its port, and does not answer yet.
pub struct Server {
    listener: TcpListener,
    options: Options,
}

impl Server {
    pub fn bind(mut options: Options) -> Result<Self, ServeError> {
        for path in options.folders.iter().filter(|path| folders::has_begun(path)) {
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
        let routes = page::routes()
            .merge(api::routes())
            .layer(DefaultBodyLimit::max(guard::MAX_REQUEST_BYTES))
            .layer(middleware::from_fn_with_state(options.port, guard::admit))
            .with_state(Arc::new(AppState::new(options)));
        listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            // Values come in many small messages, which must not wait for each other.
            let listener = tokio::net::TcpListener::from_std(listener)?
                .tap_io(|stream| drop(stream.set_nodelay(true)));
            axum::serve(listener, routes).await
        })
    }
}
