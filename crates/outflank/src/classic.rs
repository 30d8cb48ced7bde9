//! `outflank classic othello`: the assignment's dialogue, byte for byte.

use std::cmp::Ordering;
use std::io::{self, Write};

use anyhow::{Context, Result};
use clap::Args;
use outflank_arena::{Player, Seat, TimeLimits, take_turn};
use outflank_board::byte_board::{BLACK, WHITE};
use outflank_board::{Color, Game, Move, Position, Size, Square};

use crate::options::Common;
use crate::{Status, console};

const EXAMPLES: &str = "\
Examples:
  outflank classic othello                  Two people
  outflank classic othello --black minimax  You are +, and move first";

/// Othello as the assignment has it: * is Black, + is White, and White moves first
///
/// Rows and columns are letters. An invalid answer is asked for again, and the end of input
/// stops the game with status 1.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Who plays *: human, greedy, minimax, or any other seat of `outflank play`
    #[arg(long, value_name = "P", default_value = "human")]
    black: Seat,
    /// Who plays +
    #[arg(long, value_name = "P", default_value = "human")]
    white: Seat,
}

impl Arguments {
    pub fn run(self, common: &Common) -> Result<Status> {
        let mut game = Game::new(Position::start(ask_size()?).with_turn(Color::White));
        let mut black = common.computer(&self.black, Color::Black, &game)?;
        let mut white = common.computer(&self.white, Color::White, &game)?;
        loop {
            let position = *game.position();
            print_board(&position)?;
            if position.is_over() {
                // Unless the board is full, the game ends only after each side's empty turn.
                if !position.empties().is_empty() {
                    print_board(&position)?;
                }
                break;
            }
            match if position.turn() == Color::Black { &mut black } else { &mut white } {
                _ if position.must_pass() => game.play(Move::Pass)?,
                Some(computer) => computer_turn(&mut game, computer.as_mut())?,
                None => human_turn(&mut game)?,
            }
        }
        print_totals(game.position())?;
        Ok(Status::Done)
    }
}

fn symbol(color: Color) -> char {
    char::from(if color == Color::Black { BLACK } else { WHITE })
}

fn letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}

fn prompt(color: Color, axis: &str) -> String {
    format!("{} enter your {axis}: ", symbol(color))
}

fn ask_size() -> Result<Size> {
    loop {
        let number = console::whole_number(&console::answer("Enter board size [4,6,8,...,20]: ")?);
        if let Some(size) = number.and_then(|side| Size::new(side).ok()) {
            return Ok(size);
        }
    }
}

fn ask_letter(prompt: &str) -> Result<Option<usize>> {
    Ok(match *console::answer(prompt)?.to_ascii_uppercase().as_bytes() {
        [letter @ b'A'..=b'Z'] => Some(usize::from(letter - b'A')),
        _ => None,
    })
}

fn human_turn(game: &mut Game) -> Result<()> {
    let turn = game.position().turn();
    loop {
        let row = ask_letter(&prompt(turn, "row"))?;
        let column = ask_letter(&prompt(turn, "column"))?;
        let square = row.zip(column).and_then(|(row, column)| Square::new(row, column));
        if square.is_some_and(|square| game.play(square.into()).is_ok()) {
            return Ok(());
        }
    }
}

fn computer_turn(game: &mut Game, computer: &mut dyn Player) -> Result<()> {
    let turn = game.position().turn();
    if let Move::Place(square) = take_turn(game, computer, TimeLimits::default()).context(turn)? {
        for (axis, index) in [("row", square.row()), ("column", square.column())] {
            writeln!(io::stdout(), "{}{}", prompt(turn, axis), letter(index))?;
        }
    }
    Ok(())
}

fn print_board(position: &Position) -> io::Result<()> {
    let (size, moves) = (position.size(), position.legal_moves());
    let mut text = String::from("  ");
    text.extend((0..size.side()).map(letter));
    for square in size.squares() {
        if square.column() == 0 {
            text.extend(['\n', letter(square.row()), ' ']);
        }
        let vacant = if moves.contains(square) { 'X' } else { ' ' };
        text.push(position.disc(square).map_or(vacant, symbol));
    }
    writeln!(io::stdout(), "{text}")
}

fn print_totals(position: &Position) -> io::Result<()> {
    let [black, white] = [Color::Black, Color::White].map(|color| position.discs(color).len());
    let verdict = match black.cmp(&white) {
        Ordering::Greater => "* Wins!",
        Ordering::Less => "+ Wins!",
        Ordering::Equal => "Draw!",
    };
    writeln!(io::stdout(), "* has: {black}\n+ has: {white}\n{verdict}")
}
