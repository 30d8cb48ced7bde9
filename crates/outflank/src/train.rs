//! `outflank train`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use outflank_host::event::Shard;
use outflank_train::{Recipe, Report, Run, Step, TrainError};
use serde_json::json;

use crate::interrupt::{self, MONITOR, Working};
use crate::options::{Common, cores, one_to};
use crate::{Status, console};

const EXAMPLES: &str = "\
Examples:
  outflank train standard --out run                  Weights for 8x8, from nothing
  outflank train standard --out run --generations 5  A first taste; run it again to go on
  outflank train standard --show > mine.toml         A recipe to change
  outflank train mine.toml --out run --shard 2/4     A quarter of the next generation's games
  outflank match engine:weights=run/standard.weights engine --games 200 --time 1 --out test";

const MAX_RECIPE_BYTES: u64 = 1 << 20;

/// Learn an evaluation by self-play
///
/// Each generation plays games with the weights of the last, and fits new weights to them. The
/// same recipe and seed give the same weights, however the work is shared out or stopped. The same
/// command again resumes.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A TOML file, or the name of a built-in recipe: standard (8x8), small (4x4 and 6x6) or large
    /// (10x10 to 20x20); or small-2, standard-2 to standard-7 or large-2 to large-8, which go on
    /// with --from
    recipe: PathBuf,
    /// The folder for the games, the checkpoint and the weights
    #[arg(long, value_name = "DIR", required_unless_present = "show")]
    out: Option<PathBuf>,
    /// Start from these weights instead of from nothing. The folder keeps a copy
    #[arg(long, value_name = "FILE", conflicts_with = "show")]
    from: Option<PathBuf>,
    /// Stop after this generation, and write its weights
    #[arg(long, value_name = "N", value_parser = one_to(10_000_000))]
    generations: Option<usize>,
    /// Only play part K of N of the next generation's games
    #[arg(long, value_name = "K/N", conflicts_with = "generations")]
    shard: Option<Shard>,
    /// Threads for self-play [default: every core]
    #[arg(long, value_name = "N", value_parser = one_to(1024))]
    jobs: Option<usize>,
    /// Print the recipe instead of following it
    #[arg(long, conflicts_with = "out")]
    show: bool,
    /// Print one JSON object for each generation, and one for the outcome
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let place = || self.recipe.display().to_string();
        let text = recipe_text(&self.recipe).with_context(place)?;
        let mut recipe =
            Recipe::parse(&text).map_err(|cause| anyhow!(cause)).with_context(place)?;
        recipe.seed = common.seed.unwrap_or(recipe.seed);
        let Some(folder) = &self.out else {
            write!(io::stdout(), "{text}")?;
            return Ok(Status::Done);
        };
        interrupt::listen()?;
        let _working = Working::begin();

        let style = ProgressStyle::with_template("{elapsed_precise} {bar:24} {wide_msg}")?;
        let bar = ProgressBar::new(1000).with_style(style).with_finish(ProgressFinish::AndClear);
        let last = recipe.generations().min(self.generations.unwrap_or(usize::MAX));
        let progress = |step, share: f64| {
            bar.set_position((share * 1000.0) as u64);
            bar.set_message(match step {
                Step::Play(generation) => format!("generation {generation} of {last}: playing"),
                Step::Fit(generation) => format!("generation {generation} of {last}: fitting"),
                Step::Calibrate => "fitting ProbCut".to_owned(),
            });
        };
        let (jobs, kernels) = (self.jobs.unwrap_or_else(cores), common.kernels());
        let run = Run {
            recipe: &recipe,
            folder,
            from: self.from.as_deref(),
            jobs,
            kernels,
            monitor: &MONITOR,
            progress: &progress,
        };
        let outcome = self.follow(&run, &bar);
        drop(bar);
        match outcome {
            Ok(text) => writeln!(io::stdout(), "{text}")?,
            Err(stop @ TrainError::Stopped) => {
                console::complain(stop);
                return Ok(Status::Interrupted);
            }
            Err(error) => return Err(error.into()),
        }
        Ok(Status::Done)
    }

    /// Gives the last line of the output.
    fn follow(&self, run: &Run, bar: &ProgressBar) -> Result<String, TrainError> {
        if let Some(Shard { index, count }) = self.shard {
            return Ok(match run.play_shard(index as usize, count as usize)? {
                played if self.json => json!({ "played": played }).to_string(),
                Some(generation) => {
                    format!("played part {index} of {count} of generation {generation}")
                }
                None => "the recipe has no more generations".to_owned(),
            });
        }
        let weights = run.train(self.generations, |report| {
            let line = if self.json { json!(report).to_string() } else { describe(report) };
            // Hours of work do not end because nobody is reading.
            let _ = bar.suspend(|| writeln!(io::stdout(), "{line}"));
        })?;
        Ok(match self.json {
            true => json!({ "weights": weights.to_string_lossy() }).to_string(),
            false => format!("weights: {}", console::plain(weights.display())),
        })
    }
}

fn recipe_text(recipe: &Path) -> Result<String> {
    if let Some(text) = recipe.to_str().and_then(Recipe::built_in) {
        return Ok(text.to_owned());
    }
    let mut text = String::new();
    let file = File::open(recipe).context("not standard, small or large, nor a file to read")?;
    file.take(MAX_RECIPE_BYTES + 1).read_to_string(&mut text).context("not text in UTF-8")?;
    ensure!(text.len() as u64 <= MAX_RECIPE_BYTES, "a recipe is at most 1 MB");
    Ok(text)
}

fn describe(Report { generation, games, positions, error, exact_error }: Report) -> String {
    let mut line = format!("generation {generation}: {games} games, {positions} positions");
    if let Some(error) = error {
        line += &format!("; held-out error {error:.2} discs");
    }
    if let Some(error) = exact_error {
        line += &format!(", {error:.2} where solved");
    }
    line
}
