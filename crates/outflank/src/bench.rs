//! `outflank bench`: a fixed workload whose node count fingerprints the search.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use indicatif::HumanCount;
use outflank_board::{Move, Position, Size};
use outflank_engine::{Candidates, Engine, Limits, Monitor};
use outflank_records::Reader;
use serde::Serialize;

use crate::options::{Common, Resources};
use crate::{Status, solve};

const WORKLOAD: &str = include_str!("bench.obf");
/// The side of each board of the midgame workload, and the depth of its searches.
const MIDGAMES: [(usize, u32); 5] = [(6, 8), (8, 12), (10, 8), (14, 5), (20, 4)];
/// The positions that are searched on each of those boards.
const MIDGAME_POSITIONS: usize = 8;

const EXAMPLES: &str = "\
Examples:
  outflank bench
  outflank bench --portable          The same nodes, without AVX2
  outflank bench --threads 2 --json";

/// Time the solver and the midgame search on fixed positions, from 6x6 to 20x20
///
/// On one thread, the default, and with the default hash size, the totals of nodes are the same
/// on every machine. They change only when the search does. Every score is checked.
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
struct Totals {
    positions: usize,
    nodes: u64,
    seconds: f64,
}

impl Totals {
    fn add(&mut self, nodes: u64, time: Duration) {
        self.positions += 1;
        self.nodes += nodes;
        self.seconds += time.as_secs_f64();
    }
}

#[derive(Serialize)]
struct Figures {
    kernels: &'static str,
    threads: usize,
    #[serde(flatten)]
    total: Totals,
    /// By the length of a side.
    sizes: BTreeMap<usize, Totals>,
    /// The midgame search. The fields above count the solver alone.
    midgame: Totals,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let mut engine = self.resources.engine(common, 1)?;
        // The first touch of each page of the tables can take a virtual machine longer than these searches.
        search_midgames(&mut engine)?;
        let mut figures = Figures {
            kernels: common.kernels().name(),
            threads: self.resources.threads(1),
            total: Totals::default(),
            sizes: BTreeMap::new(),
            midgame: search_midgames(&mut engine)?,
        };
        for record in Reader::new(WORKLOAD.as_bytes(), Size::STANDARD) {
            let record = record?;
            let position = record.game.position();
            engine.prepare(position.size());
            let solution = engine.solve(position, &Monitor::new());
            if let Some(dispute) = solve::dispute(&record, &solution) {
                bail!("the solver is wrong about line {} of the workload: {dispute}", record.line);
            }
            for totals in
                [&mut figures.total, figures.sizes.entry(position.size().side()).or_default()]
            {
                totals.add(solution.nodes, solution.elapsed);
            }
        }
        let text = if self.json { serde_json::to_string(&figures)? } else { table(&figures) };
        writeln!(io::stdout(), "{text}")?;
        Ok(Status::Done)
    }
}

/// Searches positions of one game on each board. Its moves follow a fixed rule, and not the
/// engine's choice, so that every version searches the same positions.
fn search_midgames(engine: &mut Engine) -> Result<Totals> {
    let mut totals = Totals::default();
    for (side, depth) in MIDGAMES {
        let (mut position, mut limits) = (Position::start(Size::new(side)?), Limits::default());
        limits.depth = Some(depth);
        engine.prepare(position.size());
        let step = side * side / 2 / MIDGAME_POSITIONS;
        for ply in 1..=step * MIDGAME_POSITIONS {
            let mut moves = position.legal_moves();
            let square = moves.nth(7 * ply % moves.len().max(1));
            position = position.play(square.map_or(Move::Pass, Move::Place))?;
            if ply % step == 0 {
                let analysis =
                    engine.analyze(&position, Candidates::Best(2), limits, &Monitor::new(), |_| ());
                totals.add(analysis.nodes, analysis.elapsed);
            }
        }
    }
    Ok(totals)
}

fn table(figures: &Figures) -> String {
    let row = |label: &str, &Totals { positions, nodes, seconds }: &Totals| {
        let (count, rate) = (HumanCount(nodes).to_string(), nodes as f64 / seconds / 1e6);
        format!("{label:>7} {positions:>10} {count:>13} {seconds:>8.3} {rate:>10.1}")
    };
    let mut rows = vec![
        format!("Kernels: {}. Threads: {}.", figures.kernels, figures.threads),
        "  board  positions         nodes  seconds  M nodes/s".to_owned(),
    ];
    rows.extend(figures.sizes.iter().map(|(side, totals)| row(&format!("{side}x{side}"), totals)));
    rows.push(row("total", &figures.total));
    rows.push(row("midgame", &figures.midgame));
    rows.join("\n")
}
