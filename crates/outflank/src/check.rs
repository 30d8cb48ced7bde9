//! `outflank check`: a bot's faults, found one step at a time.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use outflank_arena::{Forfeit, Player, Seat, Setup, TimeLimits};
use outflank_board::{Color, Game, Move, Position};
use outflank_host::referee::referee;
use outflank_host::tally::Cycles;

use crate::event::summary::describe_cycles;
use crate::options::{Common, SizeOption};
use crate::{Status, console, play};

const EXAMPLES: &str = "\
Examples:
  outflank check c:bot.c
  outflank check verilog:player.v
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
/// Hardware cannot be given a game with a pass, so it plays until one comes up, within these.
const MOST_GAMES: usize = 60;
const MOST_TIME: Duration = Duration::from_secs(60);

/// A forfeit, and the game in which it came if there was one.
type Fault = (Forfeit, Option<Game>);

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let (log, mut setup) = (tempfile::NamedTempFile::new()?, common.setup()?);
        setup.log = Some(log.path().to_owned());
        let start = Game::new(Position::start(self.size.or_standard()?));
        self.seat.check_seating(Color::Black, start.position(), &setup)?;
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
        let after_pass =
            ["moves after its opponent has had to pass", "plays on after it has had to pass"];
        let passes = if self.seat.is_hardware() {
            [Step::AwaitPass(Color::White), Step::AwaitPass(Color::Black)]
        } else {
            steps.push((
                "plays a second game, as White".to_owned(),
                Step::Play(start.clone(), Color::White),
            ));
            let passing = game_with_a_pass(&start, sparring.as_mut(), &setup)?;
            let passer = passing.position().turn();
            [Step::Play(passing.clone(), passer.opponent()), Step::Play(passing, passer)]
        };
        steps.extend(after_pass.map(str::to_owned).into_iter().zip(passes));

        let mut out = io::stdout();
        let mut ring = Ring {
            sparring,
            setup: &setup,
            games: Vec::new(),
            cycles: Cycles::default(),
            opened: Instant::now(),
        };
        for (claim, step) in steps {
            let outcome = match step {
                Step::Build => {
                    self.seat.build(&setup).map(|()| true).map_err(|forfeit| (forfeit, None))
                }
                Step::Start => bot
                    .new_game(&start, TimeLimits::default(), 1)
                    .map(|()| true)
                    .map_err(|forfeit| (forfeit, None)),
                Step::Play(game, color) => ring.spar(game, color, bot.as_mut(), 2).map(|()| true),
                Step::AwaitPass(passer) => ring.await_pass(&start, passer, bot.as_mut()),
            };
            match outcome {
                Ok(true) => writeln!(out, "ok    {claim}")?,
                Ok(false) => writeln!(out, "skip  {claim}: no such pass came up")?,
                Err(fault) => {
                    drop(bot);
                    writeln!(out, "FAIL  {claim}")?;
                    explain(&fault, &String::from_utf8_lossy(&std::fs::read(log.path())?))?;
                    return Ok(Status::Failed);
                }
            }
        }
        if let Some(cycles) = describe_cycles(&ring.cycles) {
            writeln!(out, "Cycles: {cycles}.")?;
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
    /// As Black, until this side has passed in a game.
    AwaitPass(Color),
}

/// The bot's opponent, and their games so far.
struct Ring<'a> {
    sparring: Box<dyn Player + Send>,
    setup: &'a Setup,
    games: Vec<Game>,
    cycles: Cycles,
    opened: Instant,
}

impl Ring<'_> {
    /// `seed` is White's.
    fn spar(
        &mut self,
        game: Game,
        color: Color,
        bot: &mut dyn Player,
        seed: u64,
    ) -> Result<(), Fault> {
        let sparring = self.sparring.as_mut();
        let players: [&mut dyn Player; 2] =
            if color == Color::Black { [&mut *bot, sparring] } else { [sparring, &mut *bot] };
        let verdict = referee(game, players, TimeLimits::default(), self.setup.margin, [1, seed]);
        self.cycles.add(bot.cycles());
        self.games.push(verdict.game.clone());
        verdict.forfeit.map_or(Ok(()), |(_, forfeit)| Err((forfeit, Some(verdict.game))))
    }

    /// False if Black never came to move after such a pass.
    fn await_pass(
        &mut self,
        start: &Game,
        passer: Color,
        bot: &mut dyn Player,
    ) -> Result<bool, Fault> {
        let shows_it = |game: &Game| {
            let turns = game.history().map(|(position, played)| (position.turn(), played));
            let mut since = turns.skip_while(|&turn| turn != (passer, Move::Pass));
            since.any(|(side, played)| side == Color::Black && played != Move::Pass)
        };
        while !self.games.iter().any(shows_it) {
            if self.games.len() >= MOST_GAMES || self.opened.elapsed() > MOST_TIME {
                return Ok(false);
            }
            self.spar(start.clone(), Color::Black, bot, 2 + self.games.len() as u64)?;
        }
        Ok(true)
    }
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
