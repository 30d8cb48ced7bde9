//! `outflank analyze`.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use indicatif::{HumanCount, ProgressBar};
use outflank_board::{Move, Position, Size};
use outflank_engine::{Analysis, Assessment, Candidates, Limits, hundredths};
use serde_json::{Value, json};

use crate::Status;
use crate::input::Input;
use crate::interrupt::MONITOR;
use crate::options::{Common, Resources, SizeOption, cores, one_to, seconds};

const EXAMPLES: &str = "\
Examples:
  outflank analyze f5d6c3                           Every move after a transcript
  outflank analyze problems.obf --depth 16 --best 3
  outflank analyze problems.obf --nodes 500000 --best 1
  outflank analyze --size 14 h6 --move-time 2 --json";

/// The table shows this much of a line. JSON has all of it.
const SHOWN_MOVES: usize = 16;

/// Value the moves of positions, best first
///
/// A value is the final disc margin that the side to move can expect. An estimate is marked with
/// ~ and has a fraction; an exact value is marked with =. Near the end of a game all are exact.
///
/// Without a limit it thinks for under a second. Only a search with --move-time uses every core
/// by default, so any other gives the same values on every run. Ctrl-C reports the values so far.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file of positions or games in any format; - for standard input; or one position or
    /// transcript. A game is analysed where it stops. Transcripts are played on a board of --size
    #[arg(allow_hyphen_values = true, value_parser = Input::parser())]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    input: Input,
    /// Moves to look ahead
    #[arg(long, value_name = "D", value_parser = one_to(Limits::MAX_DEPTH as usize))]
    depth: Option<usize>,
    /// The most seconds for one position
    #[arg(long, value_name = "S", value_parser = seconds)]
    move_time: Option<Duration>,
    /// About how many nodes to search in each position. Unlike time, it repeats on any machine
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Value only this many of the best moves, which is quicker
    #[arg(long, value_name = "N", value_parser = one_to(Size::MAX.area()))]
    best: Option<usize>,
    /// Print one JSON object for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    size: SizeOption,
    #[command(flatten)]
    resources: Resources,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let records = self.input.records(self.size.or_standard()?)?;
        let threads = if self.move_time.is_some() && common.seed.is_none() { cores() } else { 1 };
        let mut engine = self.resources.engine(common, threads)?;
        let mut limits = Limits::default();
        (limits.depth, limits.time) = (self.depth.map(|depth| depth as u32), self.move_time);
        limits.nodes = self.nodes;
        let candidates = self.best.map_or(Candidates::All, Candidates::Best);

        let mut gap = "";
        self.input.search_each(records, |record| {
            let position = record.game.position();
            if let Err(error) = engine.check_weights(position.size()) {
                return Ok(Some(format!("--weights {error}")));
            }
            let (limits, spinner) = (limits.or_brisk(position.size()), ProgressBar::new_spinner());
            engine.prepare(position.size());
            let analysis = engine.analyze(position, candidates, limits, &MONITOR, |so_far| {
                if let Some(best) = so_far.moves.first() {
                    spinner.set_message(format!("depth {}: {}", so_far.depth, summary(best)));
                }
            });
            spinner.finish_and_clear();
            if self.json {
                writeln!(io::stdout(), "{}", object(position, &analysis))?;
            } else {
                write!(io::stdout(), "{gap}{}", table(record.line, position, &analysis))?;
                gap = "\n";
            }
            Ok(None)
        })
    }
}

fn names(line: &[Move]) -> Vec<String> {
    line.iter().map(Move::to_string).collect()
}

fn object(position: &Position, analysis: &Analysis) -> Value {
    let assessed = |Assessment { played, value, exact, line, .. }: &Assessment| {
        let value = match exact {
            true => json!(*value as i32),
            false => json!(hundredths(*value)),
        };
        json!({ "move": played.to_string(), "value": value, "exact": exact, "line": names(line) })
    };
    json!({
        "position": position.to_string(),
        "moves": analysis.moves.iter().map(assessed).collect::<Value>(),
        "depth": analysis.depth,
        "nodes": analysis.nodes,
        "seconds": analysis.elapsed.as_micros() as f64 / 1e6,
    })
}

fn summary(&Assessment { played, value, exact, .. }: &Assessment) -> String {
    let value = hundredths(value);
    let value = if exact { format!("= {value:+4}") } else { format!("~ {value:+7.2}") };
    format!("{:<4}  {value:<9}", played.to_string())
}

fn table(line: impl std::fmt::Display, position: &Position, analysis: &Analysis) -> String {
    let (turn, empties) = (position.turn(), position.empties().len());
    if analysis.moves.is_empty() {
        return format!("#{line}: the game is over, at {:+} for {turn}\n", position.margin(turn));
    }
    let reach = match analysis.depth {
        _ if analysis.is_exact() => "solved".to_owned(),
        depth if depth as usize >= empties => "searched selectively to the end".to_owned(),
        depth => format!("depth {depth}"),
    };
    let (nodes, seconds) = (HumanCount(analysis.nodes), analysis.elapsed.as_secs_f64());
    let mut text = format!(
        "#{line}: {turn} to move, {empties} empty; {reach}, {nodes} nodes, {seconds:.3} seconds\n"
    );
    for assessment in &analysis.moves {
        let (shown, rest) = assessment.line.split_at(assessment.line.len().min(SHOWN_MOVES));
        let more = if rest.is_empty() { "" } else { " ..." };
        text += &format!("  {}  {}{more}\n", summary(assessment), names(shown).join(" "));
    }
    text
}
