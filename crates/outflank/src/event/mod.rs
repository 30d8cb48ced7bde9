//! `match`, `tournament` and `merge`: setting an event up, and running it.

mod conditions;
pub mod duel;
mod entries;
pub mod merge;
mod standings;
pub mod summary;
pub mod tournament;

use std::fs;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use outflank_host::event::{Shard, System};
use outflank_host::folder::{Folder, GAMES};
use outflank_host::runner::{self, Finish, Venue};
use outflank_host::tally::Tally;

use crate::interrupt::{self, MONITOR, Working};
use crate::options::one_to;
use crate::{Status, console};

const MAX_JOBS: usize = 256;

/// How an event is run, as against what it is.
#[derive(Args)]
struct Running {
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
}

impl Running {
    fn run(&self, mut venue: Venue, csv: bool) -> Result<Status> {
        let mut folder = Folder::open(&self.out, &venue.event)?;
        let logs = self.out.join("logs");
        fs::create_dir_all(&logs).with_context(|| logs.display().to_string())?;
        for (number, (seat, setup)) in (1..).zip(&mut venue.seats) {
            let name =
                seat.name().chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' });
            setup.log = Some(logs.join(format!("{number}-{}.log", name.collect::<String>())));
        }

        interrupt::listen()?;
        let _working = Working::begin();
        let style =
            ProgressStyle::with_template("{bar:24} {pos}/{len} games, {eta} left  {wide_msg}")?;
        let bar = ProgressBar::new(venue.event.own_games()).with_style(style);
        bar.set_position(folder.tally().games);
        bar.reset_eta();
        let finish = runner::run(venue, &mut folder, self.jobs, |tally| {
            if !bar.is_hidden() {
                bar.set_position(tally.games);
                bar.set_message(headline(tally));
            }
            if MONITOR.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        bar.finish_and_clear();
        let finish = finish?;

        report(&folder, self.json, csv)?;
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

fn headline(tally: &Tally) -> String {
    if tally.event().system == System::Match {
        summary::headline(tally)
    } else {
        standings::headline(tally)
    }
}

/// Prints the result so far. A tournament's standings are saved in its folder too.
fn report(folder: &Folder, json: bool, csv: bool) -> Result<()> {
    let tally = folder.tally();
    let mut text = if tally.event().system == System::Match {
        if json { summary::json(tally).to_string() } else { summary::text(tally) }
    } else {
        let forms = standings::Forms::of(tally)?;
        forms.save(folder.path())?;
        if json {
            forms.json
        } else if csv {
            forms.csv
        } else {
            forms.text
        }
    };
    text.truncate(text.trim_end().len());
    if !json && !csv {
        text += &format!(
            "\n{}Games: {}",
            notes(tally),
            console::plain(folder.path().join(GAMES).display())
        );
    }
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// What a reader must know before trusting the figures.
fn notes(tally: &Tally) -> String {
    let mut notes = String::new();
    let (games, total) = (tally.games, tally.event().total_games());
    if games < total && tally.accepted.is_none() {
        notes += &format!("Incomplete: {games} of {total} games.\n");
    }
    if let Some(distinct) = summary::distinct_games(tally).filter(|&distinct| distinct < games) {
        notes += &format!(
            "Only {distinct} of the {games} games are distinct, so the figures are less sure than they look.\n"
        );
    }
    for (player, score) in tally.scores.iter().enumerate() {
        let Some((game, forfeit)) = score
            .forfeited_game
            .as_ref()
            .and_then(|game| Some((game.game, game.forfeit.as_ref()?)))
        else {
            continue;
        };
        let reply =
            forfeit.reply.as_ref().map_or_else(String::new, |reply| format!(" (reply: {reply:?})"));
        let (name, reason) = (display_name(tally, player), console::plain_lines(&forfeit.reason));
        notes +=
            &format!("Forfeits by {name}: {}. In game {game}: {reason}{reply}\n", score.forfeits);
    }
    notes
}

/// Safe for a terminal, and numbered if two players share it.
fn display_name(tally: &Tally, player: usize) -> String {
    let players = &tally.event().players;
    let name = console::plain(&players[player].name);
    let shared = players.iter().filter(|other| other.name == players[player].name).count() > 1;
    if shared { format!("{name} ({})", player + 1) } else { name }
}
