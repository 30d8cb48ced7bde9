//! Othello players behind one interface, and the seats that name them.
//!
//! A [`Seat`] is a player's name as typed on a command line. It makes a [`Player`], and
//! [`take_turn`] lets one move in a game.
//!
//! ```
//! use outflank_arena::{Seat, Setup, take_turn};
//! use outflank_board::{Color, Game, Position, Size};
//!
//! let seat = |name: &str| name.parse::<Seat>()?.player(&Setup::default());
//! let (mut black, mut white) = (seat("engine:depth=4")?, seat("greedy")?);
//!
//! let mut game = Game::new(Position::start(Size::STANDARD));
//! while !game.position().is_over() {
//!     let player = if game.position().turn() == Color::Black { &mut black } else { &mut white };
//!     take_turn(&mut game, player.as_mut())?;
//! }
//! assert!(game.position().margin(Color::Black) > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod engine_player;
mod player;
mod seat;
mod simple;

pub use player::{Forfeit, Player, Turn, take_turn};
pub use seat::{Seat, SeatError, Setup};
