//! Running an event, with a progress bar and Ctrl-C.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use outflank_host::event::Shard;
use outflank_host::folder::Folder;
use outflank_host::prepared::PreparedEvent;
use outflank_host::runner::{self, Finish};
use outflank_host::settings::Settings;

use super::report::{Form, headline, report};
use crate::interrupt::{self, MONITOR, Working};
use crate::options::{Common, one_to};
use crate::{Status, console};

const MAX_JOBS: usize = 256;

/// How an event is run, as against what it is.
#[derive(Args)]
pub struct Running {
    /// The folder for the results. The same command on the same folder resumes
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Games to play at a time
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = one_to(MAX_JOBS))]
    jobs: usize,
    /// Play only part K of N, for `outflank merge` to put together
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// Add the results of each opening
    #[arg(long)]
    by_opening: bool,
    /// Keep every line to and from the programs, with its time, in DIR/logs/game-N.log
    #[arg(long)]
    log: bool,
}

impl Running {
    pub fn prepare(&self, mut settings: Settings, common: &Common) -> Result<PreparedEvent> {
        (settings.seed, settings.shard) = (common.seed.or(settings.seed), self.shard);
        Ok(PreparedEvent::new(&settings, common.setup()?, self.jobs)?)
    }

    pub fn run(&self, mut prepared: PreparedEvent, csv: bool) -> Result<Status> {
        let mut folder = Folder::open(&self.out, &prepared.event)?;
        prepared.log_to(&self.out.join("logs"), self.log)?;
        let stored_games = folder.scoreboard().games;

        interrupt::listen()?;
        let _working = Working::begin();
        let style =
            ProgressStyle::with_template("{bar:24} {pos}/{len} games, {eta} left  {wide_msg}")?;
        let bar = ProgressBar::new(prepared.event.own_games()).with_style(style);
        bar.set_position(folder.scoreboard().games);
        bar.reset_eta();
        let finish = runner::run(prepared, &mut folder, |scoreboard| {
            if !bar.is_hidden() {
                bar.set_position(scoreboard.games);
                bar.set_message(headline(scoreboard));
            }
            if MONITOR.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        bar.finish_and_clear();
        let finish = finish?;

        let form = match (self.json, csv) {
            (true, _) => Form::Json,
            (_, true) => Form::Csv,
            _ => Form::Text,
        };
        report(&folder, form, self.by_opening)?;
        // A player may have changed in a way that no checksum shows, such as a module of a script.
        if finish == Finish::Complete && folder.scoreboard().games == stored_games {
            console::complain(format_args!(
                "nothing was played: this is the result that {} already held",
                self.out.display()
            ));
        }
        Ok(match finish {
            Finish::Complete => Status::Done,
            Finish::Interrupted => {
                console::complain("interrupted: run the same command again to resume");
                Status::Interrupted
            }
            Finish::Unpairable(round) => {
                console::complain(format_args!(
                    "ended early: round {round} cannot be paired without a repeat"
                ));
                Status::Failed
            }
        })
    }
}
