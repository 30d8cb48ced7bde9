//! `outflank gtp`.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use outflank_board::{Color, Game, Move, Position, Size};
use outflank_engine::{Engine, Monitor};
use outflank_records::Clock;

use super::{MAX_LINE_BYTES, Thinking, seconds, shorter};
use crate::options::Common;
use crate::{Status, console, play};

const EXAMPLES: &str = "\
Examples:
  outflank gtp --move-time 1
  printf 'boardsize 10\\ngenmove b\\n' | outflank gtp --depth 6";

/// Be an engine that speaks the Go Text Protocol, on any size
///
/// A forced pass may be played or skipped. The controller's time settings apply as well as the
/// options; with neither, a move takes under a second.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    thinking: Thinking,
}

const COMMANDS: [&str; 19] = [
    "protocol_version",
    "name",
    "version",
    "known_command",
    "list_commands",
    "quit",
    "boardsize",
    "clear_board",
    "komi",
    "play",
    "genmove",
    "reg_genmove",
    "undo",
    "showboard",
    "list_games",
    "set_game",
    "final_score",
    "time_settings",
    "time_left",
];

/// The text of a success or of a failure.
type Response = Result<String, &'static str>;

const SYNTAX: &str = "syntax error";
const ILLEGAL: &str = "illegal move";

/// What the controller has said of time.
#[derive(Clone, Copy, Default)]
struct TimeSettings {
    clock: Clock,
    move_time: Option<Duration>,
}

struct Session {
    thinking: Thinking,
    engine: Engine,
    game: Game,
    /// The length of the game before each command that moved, for `undo`.
    marks: Vec<usize>,
    settings: TimeSettings,
    /// Each side's time as it now stands.
    times: [TimeSettings; 2],
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let mut session = Session {
            engine: self.thinking.engine(common)?,
            thinking: self.thinking,
            game: Game::new(Position::start(Size::STANDARD)),
            marks: Vec::new(),
            settings: TimeSettings::default(),
            times: Default::default(),
        };
        while let Some(line) = console::read_line(MAX_LINE_BYTES)? {
            let line = line.map_or_else(|_| "too-long".to_owned(), |line| line.to_lowercase());
            let line = line.split('#').next().unwrap_or_default();
            let mut words: Vec<&str> = line.split_whitespace().collect();
            let Some(first) = words.first() else { continue };
            let id =
                if first.bytes().all(|byte| byte.is_ascii_digit()) { words.remove(0) } else { "" };
            let text = match session.obey(&words) {
                Ok(text) => format!("={id} {text}\n\n"),
                Err(text) => format!("?{id} {text}\n\n"),
            };
            io::stdout().write_all(text.as_bytes())?;
            if words.first() == Some(&"quit") {
                break;
            }
        }
        Ok(Status::Done)
    }
}

fn color_named(word: &str) -> Result<Color, &'static str> {
    match word {
        "b" | "black" => Ok(Color::Black),
        "w" | "white" => Ok(Color::White),
        _ => Err(SYNTAX),
    }
}

fn time_of(word: &str) -> Result<Duration, &'static str> {
    // A controller may report an overdrawn clock.
    let overdrawn = word.strip_prefix('-').map(|debt| seconds(debt).map(|_| Duration::ZERO));
    overdrawn.unwrap_or_else(|| seconds(word)).or(Err(SYNTAX))
}

impl Session {
    fn obey(&mut self, words: &[&str]) -> Response {
        let size = self.game.start().size();
        match *words {
            ["protocol_version"] => return Ok("2".to_owned()),
            ["name"] => return Ok("Outflank".to_owned()),
            ["version"] => return Ok(env!("CARGO_PKG_VERSION").to_owned()),
            ["known_command", command] => return Ok(COMMANDS.contains(&command).to_string()),
            ["list_commands"] => return Ok(COMMANDS.join("\n")),
            ["list_games"] => return Ok("Othello".to_owned()),
            ["showboard"] => return Ok(format!("\n{}", play::diagram(self.game.position()))),
            ["final_score"] => return self.final_score(),
            ["genmove", color] => return self.generate(color_named(color)?, true),
            ["reg_genmove", color] => return self.generate(color_named(color)?, false),
            ["quit", ..] | ["set_game", "othello" | "reversi"] => {}
            ["set_game", ..] => return Err("unsupported game"),
            ["komi", komi] => drop(komi.parse::<f64>().or(Err(SYNTAX))?),
            ["boardsize", side] => self.restart(side.parse().or(Err("unacceptable size"))?),
            ["clear_board"] => self.restart(size),
            ["play", color, played] => {
                self.play(color_named(color)?, played.parse().or(Err(SYNTAX))?)?
            }
            ["undo"] => {
                let mark = self.marks.pop().ok_or("cannot undo")?;
                while self.game.moves().len() > mark {
                    self.game.undo();
                }
            }
            ["time_settings", main, period, stones] => {
                self.set_time(time_of(main)?, time_of(period)?, stones.parse().or(Err(SYNTAX))?);
            }
            ["time_left", color, time, stones] => {
                let (time, side) = (time_of(time)?, &mut self.times[color_named(color)? as usize]);
                match time.checked_div(stones.parse().or(Err(SYNTAX))?) {
                    Some(each) => (side.clock.left, side.move_time) = (None, Some(each)),
                    None => side.clock.left = Some(time),
                }
            }
            [command, ..] if COMMANDS.contains(&command) => return Err(SYNTAX),
            _ => return Err("unknown command"),
        }
        Ok(String::new())
    }

    fn restart(&mut self, size: Size) {
        self.engine.prepare(size);
        self.game = Game::new(Position::start(size));
        self.marks.clear();
        self.times = [self.settings; 2];
    }

    /// With no stones the period is an increment, and with no main time either there is no limit.
    fn set_time(&mut self, main: Duration, period: Duration, stones: u32) {
        let main = Some(main).filter(|main| !main.is_zero());
        let each = period.checked_div(stones).filter(|each| !each.is_zero());
        let increment = if main.is_some() && stones == 0 { period } else { Duration::ZERO };
        let move_time = each.filter(|_| main.is_none());
        self.settings = TimeSettings { clock: Clock::new(main, increment), move_time };
        for side in &mut self.times {
            (side.clock.left, side.clock.increment, side.move_time) = (main, increment, move_time);
        }
    }

    /// The position with `color` to move, after any pass that the controller skipped.
    /// A side with no move may always be asked, and passes.
    fn position_for(&self, color: Color) -> Result<Position, &'static str> {
        let (now, wanted) = (self.game.position(), self.game.position().with_turn(color));
        let in_turn = now.turn() == color || now.must_pass() || wanted.legal_moves().is_empty();
        if in_turn { Ok(wanted) } else { Err(ILLEGAL) }
    }

    fn play(&mut self, color: Color, played: Move) -> Result<(), &'static str> {
        let (position, mark) = (self.position_for(color)?, self.game.moves().len());
        if played != Move::Pass || !position.legal_moves().is_empty() {
            position.play(played).or(Err(ILLEGAL))?;
        }
        match played {
            Move::Place(square) => self.game.place(square).or(Err(ILLEGAL))?,
            // Out of turn, or after the end, a pass changes nothing.
            Move::Pass if position == *self.game.position() => drop(self.game.play(played)),
            Move::Pass => {}
        }
        self.marks.push(mark);
        Ok(())
    }

    fn generate(&mut self, color: Color, and_play: bool) -> Response {
        let position = self.position_for(color).or(Err("not that colour's turn"))?;
        let time = &mut self.times[color as usize];
        let mut limits = self.thinking.limits(time.clock.used);
        (limits.time, limits.clock) =
            (shorter(limits.time, time.move_time), shorter(limits.clock, time.clock.left));
        limits.increment = time.clock.increment;

        let (started, mut moves) = (Instant::now(), position.legal_moves());
        let best = match moves.len() {
            0 | 1 => moves.next().map(Move::Place),
            _ => self
                .engine
                .choose(&position, limits.or_brisk(position.size()), &Monitor::new())
                .map(|choice| choice.best),
        };
        let best = best.unwrap_or(Move::Pass);
        if and_play {
            time.clock.finish_move(started.elapsed());
            self.play(color, best)?;
        }
        Ok(best.to_string())
    }

    fn final_score(&self) -> Response {
        match self.game.position().margin(Color::Black) {
            _ if !self.game.position().is_over() => Err("cannot score"),
            0 => Ok("0".to_owned()),
            margin @ 1.. => Ok(format!("B+{margin}")),
            margin => Ok(format!("W+{}", -margin)),
        }
    }
}
