//! `outflank check`: a bot's faults, found one step at a time.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use outflank_arena::{Forfeit, Player, Seat, Setup, TimeLimits};
use outflank_board::{Color, Game, Position};
use outflank_host::referee::referee;

use crate::options::{Common, SizeOption};
use crate::{Status, console, play};

const EXAMPLES: &str = "\
Examples:
  outflank check c:bot.c
  outflank check 'gtp:python3 bot.py' --size 12";

/// Try a bot step by step, and say what is wrong with it
///
/// It stops at the first fault, with status 1, and shows the board, the bot's reply and the end
/// of what it wrote to stderr.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The bot, as a seat of `outflank match`
    seat: Seat,
    #[command(flatten)]
    size: SizeOption,
}

const LOG_LINES_SHOWN: usize = 10;

/// A forfeit, and the game in which it came if there was one.
type Fault = (Forfeit, Option<Game>);

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let (log, mut setup) = (tempfile::NamedTempFile::new()?, common.setup()?);
        setup.log = Some(log.path().to_owned());
        let start = Game::new(Position::start(self.size.or_standard()?));
        let mut bot = self.seat.player(&setup)?;
        let mut sparring = "random".parse::<Seat>()?.player(&setup)?;

        let mut steps: Vec<(String, Step)> = Vec::new();
        steps.extend(self.seat.source().map(|_| ("compiles".to_owned(), Step::Build)));
        steps
            .push((format!("starts, and accepts a game on {}", start.start().size()), Step::Start));
        steps.push((
            "plays a whole game as Black".to_owned(),
            Step::Play(start.clone(), Color::Black),
        ));
        steps.push((
            "plays a second game, as White".to_owned(),
            Step::Play(start.clone(), Color::White),
        ));
        let passing = game_with_a_pass(&start, sparring.as_mut(), &setup)?;
        let passer = passing.position().turn();
        steps.push((
            "moves after its opponent has had to pass".to_owned(),
            Step::Play(passing.clone(), passer.opponent()),
        ));
        steps.push(("plays on after it has had to pass".to_owned(), Step::Play(passing, passer)));

        let mut out = io::stdout();
        for (claim, step) in steps {
            let outcome = match step {
                Step::Build => self.seat.build(&setup).map_err(|forfeit| (forfeit, None)),
                Step::Start => bot
                    .new_game(&start, TimeLimits::default(), 1)
                    .map_err(|forfeit| (forfeit, None)),
                Step::Play(game, color) => {
                    spar(game, color, bot.as_mut(), sparring.as_mut(), &setup)
                }
            };
            let Err(fault) = outcome else {
                writeln!(out, "ok    {claim}")?;
                continue;
            };
            drop(bot);
            writeln!(out, "FAIL  {claim}")?;
            explain(&fault, &String::from_utf8_lossy(&std::fs::read(log.path())?))?;
            return Ok(Status::Failed);
        }
        writeln!(out, "{} is ready to play.", console::plain(self.seat.name()))?;
        Ok(Status::Done)
    }
}

enum Step {
    Build,
    Start,
    /// From this game on, with the bot as this colour.
    Play(Game, Color),
}

fn spar(
    game: Game,
    color: Color,
    bot: &mut dyn Player,
    sparring: &mut dyn Player,
    setup: &Setup,
) -> Result<(), Fault> {
    let players: [&mut dyn Player; 2] =
        if color == Color::Black { [bot, sparring] } else { [sparring, bot] };
    let verdict = referee(game, players, TimeLimits::default(), setup.margin, [1, 2]);
    verdict.forfeit.map_or(Ok(()), |(_, forfeit)| Err((forfeit, Some(verdict.game))))
}

/// A random game, cut where a side first has to pass.
fn game_with_a_pass(start: &Game, random: &mut dyn Player, setup: &Setup) -> Result<Game> {
    let mut other = "random".parse::<Seat>()?.player(setup)?;
    let mut seed = 0;
    loop {
        seed += 2;
        let players: [&mut dyn Player; 2] = [&mut *random, other.as_mut()];
        let mut game =
            referee(start.clone(), players, TimeLimits::default(), setup.margin, [seed, seed + 1])
                .game;
        // Early enough that both sides still have moves to make.
        let early = |position: &Position| position.must_pass() && position.empties().len() >= 4;
        let length = game.history().position(|(position, _)| early(position));
        if let Some(length) = length {
            while game.moves().len() > length {
                game.undo();
            }
            return Ok(game);
        }
    }
}

fn explain((forfeit, game): &Fault, log: &str) -> io::Result<()> {
    let mut out = io::stdout();
    writeln!(out, "\nReason: {}", console::plain_lines(&forfeit.reason))?;
    if let Some(reply) = &forfeit.reply {
        writeln!(out, "Its reply: {reply:?}")?;
    }
    if let Some(game) = game {
        writeln!(
            out,
            "Moves so far: {}",
            if game.moves().is_empty() { "none".to_owned() } else { game.transcript() }
        )?;
        writeln!(
            out,
            "{} to move; * marks the legal moves:\n{}",
            game.position().turn(),
            play::diagram(game.position())
        )?;
    }
    let lines: Vec<&str> = log.lines().collect();
    if !lines.is_empty() {
        let tail = &lines[lines.len().saturating_sub(LOG_LINES_SHOWN)..];
        writeln!(out, "The end of its stderr:\n    {}", console::plain_lines(&tail.join("\n")))?;
    }
    Ok(())
}
