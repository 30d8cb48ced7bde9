//! `outflank classic wythoff`. With no options it is the assignment's dialogue, byte for byte.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use outflank_wythoff::{Generator, Heap, Heaps, Move, Rules, Solver};

use super::{RulesName, describe};
use crate::{Status, console};

const EXAMPLES: &str = "\
Examples:
  outflank classic wythoff
  outflank classic wythoff --opponent perfect --hints
  outflank classic wythoff --opponent human --rules classic --heaps 12 20";

/// Wythoff's game as the assignment has it: whoever takes the last marble wins
///
/// Take from heap a, from heap b, or as many from both. You move first. The end of input stops
/// the game with status 1.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Who moves second
    #[arg(long, default_value = "random")]
    opponent: Opponent,
    /// Show the winning moves before each turn
    #[arg(long)]
    hints: bool,
    /// Start from these heaps, not from random ones of 10 to 50
    #[arg(long, num_args = 2, value_names = ["A", "B"], allow_negative_numbers = true)]
    heaps: Vec<String>,
    /// How much a move may take
    #[arg(long, default_value = "halving")]
    rules: RulesName,
    /// A line to print after the welcome, such as the version or the author. Give it once a line
    #[arg(long, value_name = "LINE")]
    banner: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Opponent {
    /// The assignment's computer
    Random,
    /// A computer that never misses a win
    Perfect,
    /// A second person
    Human,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        let (rules, mut out) = (self.rules.into(), io::stdout());
        let chosen = if let [.., a, b] = &self.heaps[..] {
            Some(super::heaps(rules, a, b).context("--heaps")?)
        } else {
            None
        };
        ensure!(
            chosen.is_none_or(|heaps| !heaps.is_empty()),
            "--heaps: there must be a marble to take"
        );

        writeln!(out, "Welcome to Wythoff's Game!")?;
        self.banner.iter().try_for_each(|line| writeln!(out, "{}", console::plain(line)))?;
        let needs_chance = chosen.is_none() || self.opponent == Opponent::Random;
        let mut generator = if needs_chance { ask_seeds()? } else { Generator::new(1, 1) };
        let mut heaps = chosen.unwrap_or_else(|| generator.heaps());
        let solver = (self.hints || self.opponent == Opponent::Perfect)
            .then(|| Solver::new(rules, heaps))
            .transpose()?;

        for player in [1, 2].into_iter().cycle() {
            let computer = match self.opponent {
                Opponent::Random if player == 2 => generator.choose(rules, heaps),
                Opponent::Perfect if player == 2 => {
                    solver.as_ref().and_then(|solver| solver.choose(heaps))
                }
                _ => None,
            };
            let played = match computer {
                Some(played) => writeln!(out, "Computer selected to remove {}", describe(played))
                    .map(|()| played)?,
                None => {
                    self.show(heaps, player, solver.as_ref())?;
                    ask_move(rules, heaps)?
                }
            };
            heaps = heaps.play(rules, played).context("an illegal move was let through")?;
            if heaps.is_empty() {
                match (self.opponent, player) {
                    (Opponent::Human, _) => writeln!(out, "*** Player {player} wins! ***")?,
                    (_, 1) => writeln!(out, "*** You win! ***")?,
                    _ => writeln!(out, "*** Welcome to our new computer overlords! ***")?,
                }
                break;
            }
        }
        Ok(Status::Done)
    }

    fn show(&self, heaps: Heaps, player: u8, solver: Option<&Solver>) -> io::Result<()> {
        let mut out = io::stdout();
        writeln!(out, "HeapA   HeapB\n-------------\n {}     {}", heaps.a, heaps.b)?;
        if self.opponent == Opponent::Human {
            writeln!(out, "Player {player} to move.")?;
        }
        let Some(solver) = solver.filter(|_| self.hints) else { return Ok(()) };
        let wins: Vec<String> = solver.winning_moves(heaps).into_iter().map(describe).collect();
        if wins.is_empty() {
            writeln!(out, "Hint: every move loses against perfect play.")
        } else {
            writeln!(out, "Hint: remove {}.", wins.join(", or "))
        }
    }
}

fn ask_number(question: &str, most: u64) -> Result<u64> {
    loop {
        match console::whole_number(&console::answer(question)?) {
            Some(number) if (1..=most).contains(&number) => return Ok(number),
            _ => writeln!(io::stdout(), "Please enter a whole number from 1 to {most}.")?,
        }
    }
}

fn ask_seeds() -> Result<Generator> {
    writeln!(
        io::stdout(),
        "Enter two positive numbers to initialize the random number generator."
    )?;
    let seed = |question| ask_number(question, Generator::MAX_SEED.into()).map(|seed| seed as u32);
    Ok(Generator::new(seed("Number 1: ")?, seed("Number 2: ")?))
}

fn ask_move(rules: Rules, heaps: Heaps) -> Result<Move> {
    let heap = loop {
        let answer = console::answer(
            "What heap would you like to draw from? Enter 'a', 'b', or 'c' for both: ",
        )?;
        let reason = match Heap::ALL
            .into_iter()
            .find(|heap| answer.to_ascii_lowercase().parse() == Ok(heap.letter()))
        {
            Some(heap) if heaps.limit(rules, heap) > 0 => break heap,
            Some(_) => "You cannot draw from an empty heap.",
            None => "Please enter a, b or c.",
        };
        writeln!(io::stdout(), "{reason}")?;
    };
    let question = format!("How many marbles do you want to remove from heap {}? ", heap.letter());
    Ok(Move { heap, take: ask_number(&question, heaps.limit(rules, heap))? })
}
