//! Solutions as a table or as JSON Lines.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::HumanCount;
use outflank_board::Move;
use outflank_engine::{Bounds, Solution};
use outflank_records::Record;
use serde::Serialize;
use serde_json::{Map, Value, json};

pub struct Report {
    json: bool,
    all: bool,
    wld: bool,
    positions: usize,
    nodes: u64,
    elapsed: Duration,
}

#[derive(Serialize)]
struct Object {
    position: String,
    r#move: Option<String>,
    outcome: Option<String>,
    score: Option<i32>,
    exact: bool,
    lower: i32,
    upper: i32,
    line: Vec<String>,
    nodes: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Map<String, Value>>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    unfinished: Map<String, Value>,
}

impl Report {
    pub const fn new(json: bool, all: bool, wld: bool) -> Self {
        Self { json, all, wld, positions: 0, nodes: 0, elapsed: Duration::ZERO }
    }

    pub fn add(&mut self, record: &Record, solution: &Solution) -> io::Result<()> {
        let text =
            if self.json { self.object(record, solution)? } else { self.rows(record, solution) };
        self.positions += 1;
        self.nodes += solution.nodes;
        self.elapsed += solution.elapsed;
        writeln!(io::stdout(), "{text}")
    }

    pub fn finish(self) -> io::Result<()> {
        if self.json || self.positions < 2 {
            return Ok(());
        }
        let (nodes, seconds) = (HumanCount(self.nodes), self.elapsed.as_secs_f64());
        writeln!(io::stdout(), "{} positions, {nodes} nodes, {seconds:.3} seconds", self.positions)
    }

    fn object(&self, record: &Record, solution: &Solution) -> serde_json::Result<String> {
        let (mut moves, mut unfinished) = (Map::new(), Map::new());
        for &(played, bounds @ Bounds { lower, upper }) in &solution.moves {
            if let Some(outcome) = bounds.outcome().filter(|_| self.wld) {
                moves.insert(played.to_string(), outcome.to_string().into());
            } else if lower == upper {
                moves.insert(played.to_string(), lower.into());
            } else {
                unfinished.insert(played.to_string(), json!({ "lower": lower, "upper": upper }));
            }
        }
        serde_json::to_string(&Object {
            position: record.game.position().to_string(),
            r#move: solution.best().as_ref().map(Move::to_string),
            outcome: solution.bounds.outcome().map(|outcome| outcome.to_string()),
            score: solution.bounds.exact(),
            exact: solution.bounds.exact().is_some(),
            lower: solution.bounds.lower,
            upper: solution.bounds.upper,
            line: solution.line.iter().map(Move::to_string).collect(),
            nodes: solution.nodes,
            seconds: solution.elapsed.as_micros() as f64 / 1e6,
            moves: self.all.then_some(moves),
            unfinished,
        })
    }

    fn shown(&self, bounds: Bounds) -> String {
        bounds.outcome().filter(|_| self.wld).map_or(bounds.to_string(), |it| it.to_string())
    }

    fn rows(&self, record: &Record, solution: &Solution) -> String {
        let position = record.game.position();
        let mut rows = Vec::new();
        if self.positions == 0 {
            let proved = if self.wld { "outcome" } else { "score" };
            rows.push(format!(
                "   #  empties  to move  {proved:>8}  move           nodes   seconds"
            ));
        }
        rows.push(format!(
            "{:>4}  {:>7}  {:<7}  {:>8}  {:<4} {:>15} {:>9.3}",
            record.line,
            position.empties().len(),
            position.turn(),
            self.shown(solution.bounds),
            solution.best().map_or("-".to_owned(), |best| best.to_string()),
            HumanCount(solution.nodes).to_string(),
            solution.elapsed.as_secs_f64(),
        ));
        if position.is_over() {
            rows.push("      the game is over".to_owned());
        }
        rows.extend(list(
            "line",
            " ",
            solution.line.iter().filter(|_| !self.wld).map(Move::to_string),
        ));
        let moves = solution
            .moves
            .iter()
            .map(|&(played, bounds)| format!("{played} {}", self.shown(bounds)));
        rows.extend(list("moves", ", ", moves));
        rows.join("\n")
    }
}

fn list(label: &str, separator: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<String> = items.collect();
    (!items.is_empty()).then(|| format!("      {label}: {}", items.join(separator)))
}
