//! `outflank bench`: a fixed workload whose node count fingerprints the search.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::{Result, bail};
use clap::Args;
use indicatif::HumanCount;
use outflank_board::Size;
use outflank_engine::Monitor;
use outflank_records::Reader;
use serde::Serialize;

use crate::options::{Common, Resources};
use crate::{Status, solve};

const WORKLOAD: &str = include_str!("bench.obf");

const EXAMPLES: &str = "\
Examples:
  outflank bench
  outflank bench --portable          The same nodes, without AVX2
  outflank bench --threads 2 --json";

/// Time the solver on a fixed set of endgames, from 6x6 to 20x20
///
/// On one thread, the default, and with the default hash size, the total of nodes is the same
/// on every machine. It changes only when the search does. Every score is checked.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Print the figures as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Tally {
    positions: usize,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct Figures {
    kernels: &'static str,
    threads: usize,
    #[serde(flatten)]
    total: Tally,
    /// By the length of a side.
    sizes: BTreeMap<usize, Tally>,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let mut engine = self.resources.engine(common, 1)?;
        let mut figures = Figures {
            kernels: common.kernels().name(),
            threads: self.resources.threads(1),
            total: Tally::default(),
            sizes: BTreeMap::new(),
        };
        for record in Reader::new(WORKLOAD.as_bytes(), Size::STANDARD) {
            let record = record?;
            let position = record.game.position();
            engine.prepare(position.size());
            let solution = engine.solve(position, &Monitor::new());
            if let Some(dispute) = solve::dispute(&record, &solution) {
                bail!("the solver is wrong about line {} of the workload: {dispute}", record.line);
            }
            for tally in
                [&mut figures.total, figures.sizes.entry(position.size().side()).or_default()]
            {
                tally.positions += 1;
                tally.nodes += solution.nodes;
                tally.seconds += solution.elapsed.as_secs_f64();
            }
        }
        let text = if self.json { serde_json::to_string(&figures)? } else { table(&figures) };
        writeln!(io::stdout(), "{text}")?;
        Ok(Status::Done)
    }
}

fn table(figures: &Figures) -> String {
    let row = |label: &str, &Tally { positions, nodes, seconds }: &Tally| {
        let (count, rate) = (HumanCount(nodes).to_string(), nodes as f64 / seconds / 1e6);
        format!("{label:>5} {positions:>10} {count:>13} {seconds:>8.3} {rate:>10.1}")
    };
    let mut rows = vec![
        format!("Kernels: {}. Threads: {}.", figures.kernels, figures.threads),
        "board  positions         nodes  seconds  M nodes/s".to_owned(),
    ];
    rows.extend(figures.sizes.iter().map(|(side, tally)| row(&format!("{side}x{side}"), tally)));
    rows.push(row("total", &figures.total));
    rows.join("\n")
}
