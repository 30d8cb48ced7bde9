//! What every request may use.

use std::path::PathBuf;
use std::sync::Arc;

use axum::Json;
use outflank_board::Kernels;
use outflank_service::{Error, Service};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::error::HttpError;
use crate::folders::{self, Folder};
use crate::scheduler::Scheduler;

/// Reading files and folders takes memory, so only this many requests do it at once.
const MAX_READERS: usize = 2;
const MAX_TABS: usize = 200;

pub struct Options {
    /// 0 takes any free one.
    pub port: u16,
    /// Of events. A request can name only these, and never a path of its own.
    pub folders: Vec<PathBuf>,
    /// For all searches together.
    pub hash_megabytes: usize,
    pub kernels: Kernels,
    pub service: Service,
}

pub struct AppState {
    pub service: Service,
    pub folders: Vec<Folder>,
    pub scheduler: Scheduler,
    pub tabs: Arc<Semaphore>,
    readers: Arc<Semaphore>,
}

impl AppState {
    pub fn new(options: Options) -> Self {
        Self {
            service: options.service,
            folders: folders::named(options.folders),
            scheduler: Scheduler::new(options.hash_megabytes, options.kernels),
            tabs: Arc::new(Semaphore::new(MAX_TABS)),
            readers: Arc::new(Semaphore::new(MAX_READERS)),
        }
    }

    pub async fn read_permit(&self) -> Result<ReadPermit, HttpError> {
        Ok(ReadPermit(Arc::clone(&self.readers).acquire_owned().await?))
    }
}

pub struct ReadPermit(OwnedSemaphorePermit);

impl ReadPermit {
    /// Does slow work where it holds up no other request.
    pub async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce() -> Result<T, Error> + Send + 'static,
    ) -> Result<Json<T>, HttpError> {
        let Self(permit) = self;
        Ok(Json(tokio::task::spawn_blocking(move || (work(), permit).0).await??))
    }
}
