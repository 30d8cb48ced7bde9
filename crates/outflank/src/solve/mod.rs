//! `outflank solve`.

mod progress;
mod report;

use anyhow::Result;
use clap::Args;
use outflank_board::Move;
use outflank_engine::{Bounds, Solution};
use outflank_records::Record;

use self::report::Report;
use crate::Status;
use crate::input::Input;
use crate::interrupt::MONITOR;
use crate::options::{Common, Resources, SizeOption, cores};

const EXAMPLES: &str = "\
Examples:
  outflank solve problems.obf --check        A file, held to the scores written in it
  outflank solve '----XXX--XX--OX- O' --all  Every move of a position; mind the quotes
  outflank solve problems.obf --wld          Win, loss or draw alone
  outflank solve --size 4 b1a1               The position after a transcript
  outflank solve - --json < positions.txt    One object a line";

/// Prove the exact score of positions, with a line of perfect play
///
/// A score is the final disc margin for the side to move, with empty squares going to the
/// winner. On 8x8, 20 empty squares typically take under a second, and each one more two to three
/// times as long. It uses every core unless --threads says otherwise.
///
/// Ctrl-C reports the bounds proved so far. A bad line is reported and the others are solved.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file of positions or games in any format; - for standard input; or one position or
    /// transcript. A game is solved where it stops. Transcripts are played on a board of --size
    #[arg(allow_hyphen_values = true, value_parser = Input::parser())]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    input: Input,
    /// Score every legal move, not only the best
    #[arg(long)]
    all: bool,
    /// Prove only who wins, or that it is a draw, which is several times quicker
    #[arg(long)]
    wld: bool,
    /// Fail if a result differs from the scores in an OBF line
    #[arg(long)]
    check: bool,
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
        let mut engine =
            self.resources.engine(common, if common.seed.is_some() { 1 } else { cores() })?;
        let mut report = Report::new(self.json, self.all, self.wld);
        let status = self.input.search_each(records, |record| {
            let position = record.game.position();
            let solution =
                progress::shown(record, self.all, &MONITOR, || match (self.wld, self.all) {
                    (false, false) => engine.solve(position, &MONITOR),
                    (false, true) => engine.solve_all(position, &MONITOR),
                    (true, false) => engine.solve_outcome(position, &MONITOR),
                    (true, true) => engine.solve_all_outcomes(position, &MONITOR),
                });
            report.add(record, &solution)?;
            Ok(dispute(record, &solution).filter(|_| self.check))
        })?;
        if !MONITOR.is_stopped() {
            report.finish()?;
        }
        Ok(status)
    }
}

/// How a finished solve contradicts the scores that came with its position, if it does.
pub fn dispute(record: &Record, solution: &Solution) -> Option<String> {
    let denies = |bounds: Bounds, claimed| !(bounds.lower..=bounds.upper).contains(&claimed);
    let score = solution.bounds;
    let claimed = record.scores.iter().map(|&(_, claimed)| claimed).max()?;
    if denies(score, claimed) {
        return Some(format!("the score is {score}, not {claimed:+}"));
    }
    let best = solution.best().map(|best| (best, solution.bounds));
    let proved = |played: Move| solution.moves.iter().chain(&best).find(|(at, _)| *at == played);
    record.scores.iter().find_map(|&(played, claimed)| {
        let played = played?;
        if let Err(illegal) = record.game.position().play(played) {
            return Some(illegal.to_string());
        }
        let score = proved(played)?.1;
        denies(score, claimed).then(|| format!("{played} scores {score}, not {claimed:+}"))
    })
}
