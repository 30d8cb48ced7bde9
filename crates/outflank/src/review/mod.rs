//! `outflank review`.

use anyhow::{Result, bail};
use clap::Args;

use crate::Status;
use crate::options::Common;

/// Show where games were won and lost
#[derive(Args)]
pub struct Arguments {}

impl Arguments {
    pub fn run(self, _: &Common) -> Result<Status> {
        bail!("review is not built yet")
    }
}
