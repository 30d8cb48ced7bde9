//! `outflank serve`.

use anyhow::{Result, bail};
use clap::Args;

use crate::Status;
use crate::options::Common;

/// Open the web board
#[derive(Args)]
pub struct Arguments {}

impl Arguments {
    pub fn run(self, _: &Common) -> Result<Status> {
        bail!("serve is not built yet")
    }
}
