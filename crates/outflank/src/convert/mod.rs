//! `outflank convert`.

use anyhow::{Result, bail};
use clap::Args;

use crate::Status;
use crate::options::Common;

/// Write games in another format
#[derive(Args)]
pub struct Arguments {}

impl Arguments {
    pub fn run(self, _: &Common) -> Result<Status> {
        bail!("convert is not built yet")
    }
}
