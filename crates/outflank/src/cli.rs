//! The tree of commands.

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::options::Common;
use crate::{
    Status, analyze, bench, book, check, classic, convert, dataset, diagram, event, grade, library,
    manual, mips, perft, play, protocols, review, serve, solve, train, wythoff,
};

const EXAMPLES: &str = "\
Examples:
  outflank                                The board in the terminal
  outflank play --size 10 --white greedy  Another board, an easier opponent
  outflank analyze f5d6c3                 Value every move after a transcript
  outflank review game.pgn                Where a game was lost
  outflank explore f5d6c3                 What the games of your library play here
  outflank serve                          The board in a browser
  outflank solve problems.obf             Prove the score of each position
  outflank solve --size 4 b1a1 --all      Score every move after a transcript
  outflank match c:bot.c minimax --games 100 --out results

Exit status:
  0 done, 1 bad input or a failed check, 2 bad usage, 130 stopped by Ctrl-C";

/// Play, solve and referee Othello on every even board from 4x4 to 20x20
///
/// With no command, it opens the board in the terminal.
#[derive(Parser)]
#[command(name = "outflank", version, after_help = EXAMPLES, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Arguments),
    Analyze(analyze::Arguments),
    Solve(solve::Arguments),
    /// Look up, grow and convert opening books
    #[command(subcommand)]
    Book(book::Command),
    /// Import, search and export your library of games
    #[command(subcommand)]
    Library(Box<library::Command>),
    Explore(Box<library::explore::Arguments>),
    Dossier(Box<library::dossier::Arguments>),
    Puzzles(Box<library::practice::PuzzleArguments>),
    Weaknesses(Box<library::practice::WeaknessArguments>),
    Convert(Box<convert::Arguments>),
    Diagram(diagram::Arguments),
    Review(Box<review::Arguments>),
    Serve(Box<serve::Arguments>),
    Match(Box<event::match_command::Arguments>),
    Tournament(event::tournament::Arguments),
    Merge(event::merge::Arguments),
    Check(check::Arguments),
    Gtp(protocols::gtp::Arguments),
    Nboard(protocols::nboard::Arguments),
    /// Play a course assignment's console game, with its exact dialogue
    #[command(subcommand)]
    Classic(Classic),
    /// Solve Wythoff's game
    #[command(subcommand)]
    Wythoff(wythoff::solve::Command),
    Grade(grade::Arguments),
    /// Run MIPS assembly, or check a student's
    #[command(subcommand)]
    Mips(mips::Command),
    Train(train::Arguments),
    Dataset(dataset::Arguments),
    Perft(perft::Arguments),
    Bench(bench::Arguments),
    Completions(manual::Completions),
    Man(manual::Man),
}

#[derive(Subcommand)]
enum Classic {
    Othello(Box<classic::Arguments>),
    Wythoff(wythoff::game::Arguments),
}

impl Cli {
    pub fn run(self) -> Result<Status> {
        let common = &self.common;
        match self.command.unwrap_or_else(|| Command::Play(play::Arguments::parse_from(["play"]))) {
            Command::Play(arguments) => arguments.run(common),
            Command::Analyze(arguments) => arguments.run(common),
            Command::Train(arguments) => arguments.run(common),
            Command::Solve(arguments) => arguments.run(common),
            Command::Book(command) => command.run(common),
            Command::Library(command) => command.run(),
            Command::Explore(arguments) => arguments.run(),
            Command::Dossier(arguments) => arguments.run(common),
            Command::Puzzles(arguments) => arguments.run(common),
            Command::Weaknesses(arguments) => arguments.run(common),
            Command::Dataset(arguments) => arguments.run(common),
            Command::Convert(arguments) => arguments.run(common),
            Command::Diagram(arguments) => arguments.run(),
            Command::Review(arguments) => arguments.run(common),
            Command::Serve(arguments) => arguments.run(common),
            Command::Classic(Classic::Othello(arguments)) => arguments.run(common),
            Command::Match(arguments) => arguments.run(common),
            Command::Tournament(arguments) => arguments.run(common),
            Command::Merge(arguments) => arguments.run(),
            Command::Check(arguments) => arguments.run(common),
            Command::Gtp(arguments) => arguments.run(common),
            Command::Nboard(arguments) => arguments.run(common),
            Command::Classic(Classic::Wythoff(arguments)) => arguments.run(),
            Command::Wythoff(command) => command.run(),
            Command::Grade(arguments) => arguments.run(common),
            Command::Mips(command) => command.run(common),
            Command::Perft(arguments) => arguments.run(common),
            Command::Bench(arguments) => arguments.run(common),
            Command::Completions(arguments) => arguments.run(Self::command()),
            Command::Man(arguments) => arguments.run(Self::command()),
        }
    }
}
