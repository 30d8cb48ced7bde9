//! A game in plain text, for pipes, screen readers and terminals that cannot do more.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use outflank_arena::{Seat, TimeLimits, take_turn};
use outflank_board::{Color, Game, Move, Position};
use outflank_engine::{Engine, Limits, Monitor, Settings};
use outflank_service::words::{outcome, pass};

use crate::options::Common;
use crate::{Status, console};

const COMMANDS: &str = "Type a square, or: moves, hint, undo, quit.";
const HINT_TIME: Duration = Duration::from_millis(500);

pub struct Plain {
    pub black: Seat,
    pub white: Seat,
}

impl Plain {
    pub fn run(self, mut game: Game, common: &Common) -> Result<Status> {
        let size = game.position().size();
        let mut black = common.computer(&self.black, Color::Black, &game)?;
        let mut white = common.computer(&self.white, Color::White, &game)?;
        let mut out = io::stdout();
        writeln!(out, "Othello on {size}. Black (X): {}. White (O): {}.", self.black, self.white)?;
        if black.is_none() || white.is_none() {
            writeln!(out, "A * marks a legal move. {COMMANDS}")?;
        }

        loop {
            let turn = game.position().turn();
            match if turn == Color::Black { &mut black } else { &mut white } {
                _ if game.position().is_over() => break,
                _ if game.position().must_pass() => {
                    game.play(Move::Pass)?;
                    writeln!(out, "{}", pass(turn))?;
                }
                Some(computer) => {
                    match take_turn(&mut game, computer.as_mut(), TimeLimits::default()) {
                        Ok(played) => writeln!(out, "{turn} plays {played}.")?,
                        Err(forfeit) => {
                            break writeln!(out, "{turn} forfeits: {}.", console::plain(forfeit))?;
                        }
                    }
                }
                None if self.human_turn(&mut game, common)? => {}
                None => break,
            }
        }

        if game.position().is_over() {
            writeln!(out, "\n{}\n{}", diagram(game.position()), outcome(game.position()))?;
        }
        if !game.moves().is_empty() {
            writeln!(out, "Transcript: {}", game.transcript())?;
        }
        Ok(Status::Done)
    }

    /// Asks until the person moves or takes a move back. False if they leave.
    fn human_turn(&self, game: &mut Game, common: &Common) -> Result<bool> {
        let position = *game.position();
        let turn = position.turn();
        writeln!(io::stdout(), "\n{}", diagram(&position))?;
        loop {
            let Some(answer) = console::ask(format_args!("{turn} ({}) to move: ", turn.letter()))?
            else {
                writeln!(io::stdout())?;
                return Ok(false);
            };
            let answer: String = answer.to_lowercase().split_whitespace().collect();
            let reply = match answer.as_str() {
                "quit" | "exit" | "q" => return Ok(false),
                "undo" if self.undo(game) => return Ok(true),
                "undo" => "There is no move to take back.".to_owned(),
                "hint" => hint(&position, common)?,
                "moves" => legal_moves(&position),
                "" | "help" | "?" => COMMANDS.to_owned(),
                typed => match typed.parse().map(|played| game.play(played)) {
                    Ok(Ok(())) => return Ok(true),
                    Ok(Err(illegal)) => format!("{illegal}. {}", legal_moves(&position)),
                    Err(unreadable) => format!("{unreadable}. {COMMANDS}"),
                },
            };
            writeln!(io::stdout(), "{reply}")?;
        }
    }

    /// Goes back to before the last move that a person chose, if there is one.
    fn undo(&self, game: &mut Game) -> bool {
        let seat = |color| if color == Color::Black { &self.black } else { &self.white };
        let last = game.history().rposition(|(position, played)| {
            played != Move::Pass && seat(position.turn()).is_human()
        });
        while last.is_some_and(|last| game.moves().len() > last) {
            game.undo();
        }
        last.is_some()
    }
}

fn legal_moves(position: &Position) -> String {
    let moves: Vec<String> = position.legal_moves().map(|square| square.to_string()).collect();
    format!("Legal moves: {}.", moves.join(" "))
}

fn hint(position: &Position, common: &Common) -> Result<String> {
    let (mut settings, mut limits) = (Settings::default(), Limits::default());
    (settings.kernels, limits.time) = (common.kernels(), Some(HINT_TIME));
    let choice = Engine::new(settings)?.choose(position, limits, &Monitor::new());
    let choice = choice.context("the game is over")?;
    let precision = if choice.exact { "exactly" } else { "an estimated" };
    Ok(format!("Try {}, worth {precision} {:+}.", choice.best, choice.value.round() as i32))
}

pub fn diagram(position: &Position) -> String {
    let (size, moves) = (position.size(), position.legal_moves());
    let mut text = String::from("   ");
    text.extend(('a'..).take(size.side()).flat_map(|column| [' ', column]));
    for square in size.squares() {
        if square.column() == 0 {
            text.push_str(&format!("\n{:>2} ", square.row() + 1));
        }
        let vacant = if moves.contains(square) { '*' } else { '.' };
        text.extend([' ', position.disc(square).map_or(vacant, Color::letter)]);
    }
    let [black, white] = [Color::Black, Color::White].map(|color| position.discs(color).len());
    format!("{text}\nBlack {black}, White {white}.")
}
