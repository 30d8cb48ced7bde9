//! `outflank gtp`.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::Result;
use clap::Args;
use outflank_board::{Color, Game, Move, Position, Size};
use outflank_engine::{Choice, Engine, Monitor};

use super::discs::discs;
use super::gogui;
use super::gtp_clock::GtpClock;
use super::thinking::{BookPlayer, MAX_LINE_BYTES, Thinking};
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

const COMMANDS: [&str; 21] = [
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
    "kata-time_settings",
    "gomill-explain_last_move",
];

/// The text of a success or of a failure.
type Response = Result<String, &'static str>;

const SYNTAX: &str = "syntax error";
const ILLEGAL: &str = "illegal move";

struct Session {
    thinking: Thinking,
    engine: Engine,
    book: BookPlayer,
    game: Game,
    /// The length of the game before each command that moved, for `undo`.
    marks: Vec<usize>,
    settings: GtpClock,
    /// Each side's time as it now stands.
    times: [GtpClock; 2],
    /// About the last move that it chose.
    explanation: String,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let mut session = Session {
            engine: self.thinking.engine(common)?,
            book: self.thinking.book(common)?,
            thinking: self.thinking,
            game: Game::new(Position::start(Size::STANDARD)),
            marks: Vec::new(),
            settings: GtpClock::default(),
            times: Default::default(),
            explanation: String::new(),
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

fn commands() -> impl Iterator<Item = &'static str> {
    COMMANDS.into_iter().chain(gogui::COMMANDS)
}

impl Session {
    fn obey(&mut self, words: &[&str]) -> Response {
        let size = self.game.start().size();
        if let [command] = words
            && let Some(answer) = gogui::answer(command, self.game.position())
        {
            return Ok(answer);
        }
        match *words {
            ["protocol_version"] => return Ok("2".to_owned()),
            ["name"] => return Ok("Outflank".to_owned()),
            ["version"] => return Ok(env!("CARGO_PKG_VERSION").to_owned()),
            ["known_command", command] => {
                return Ok(commands().any(|it| it == command).to_string());
            }
            ["list_commands"] => return Ok(Vec::from_iter(commands()).join("\n")),
            ["list_games"] => return Ok("Othello".to_owned()),
            ["showboard"] => return Ok(format!("\n{}", play::diagram(self.game.position()))),
            ["gomill-explain_last_move"] => return Ok(self.explanation.clone()),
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
                self.set_time(GtpClock::from_settings(main, period, stones).ok_or(SYNTAX)?);
            }
            ["kata-time_settings", ref rest @ ..] => {
                self.set_time(GtpClock::from_named_settings(rest).ok_or(SYNTAX)?);
            }
            ["time_left", color, time, stones] => {
                self.times[color_named(color)? as usize].set_left(time, stones).ok_or(SYNTAX)?;
            }
            [command, ..] if commands().any(|it| it == command) => return Err(SYNTAX),
            _ => return Err("unknown command"),
        }
        Ok(String::new())
    }

    fn restart(&mut self, size: Size) {
        Thinking::prepare(&self.engine, size);
        self.game = Game::new(Position::start(size));
        self.marks.clear();
        self.times = [self.settings; 2];
    }

    fn set_time(&mut self, settings: GtpClock) {
        self.settings = settings;
        for side in &mut self.times {
            // What a side has used counts against `--time`, whatever the controller says.
            let used = std::mem::replace(side, settings).main.used;
            side.main.used = used;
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
        let limits = time.limit(self.thinking.limits(time.main.used), &position);

        let (started, monitor, mut moves) =
            (Instant::now(), Monitor::new(), position.legal_moves());
        let known = self.book.choose(&position);
        let choice = match moves.len() {
            _ if known.is_some() => None,
            0 | 1 => None,
            _ => self.engine.choose(&position, limits.or_brisk(position.size()), &monitor),
        };
        let nodes = monitor.progress().nodes;
        let explain =
            |it: Choice| format!("value {} depth {} nodes {nodes}", discs(it.value), it.depth);
        let from_book =
            known.map(|it| format!("value {} depth {} book", discs(it.value), it.depth));
        self.explanation = choice.map(explain).or(from_book).unwrap_or_default();
        let best = choice.map(|it| it.best).or(known.map(|it| it.played));
        let best = best.unwrap_or_else(|| moves.next().map_or(Move::Pass, Move::Place));
        if and_play {
            time.main.finish_move(started.elapsed());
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
