//! Othello players behind one interface, and the seats that name them.
//!
//! A [`Seat`] is a player's name as typed on a command line. It makes a [`Player`], and
//! [`take_turn`] lets one move in a game.
//!
//! ```
//! use outflank_arena::{Seat, Setup, TimeLimits, take_turn};
//! use outflank_board::{Color, Game, Position, Size};
//!
//! let seat = |name: &str| name.parse::<Seat>()?.player(&Setup::default());
//! let (mut black, mut white) = (seat("engine:depth=4")?, seat("greedy")?);
//!
//! let mut game = Game::new(Position::start(Size::STANDARD));
//! black.new_game(&game, TimeLimits::default(), 1)?;
//! white.new_game(&game, TimeLimits::default(), 2)?;
//! while !game.position().is_over() {
//!     let player = if game.position().turn() == Color::Black { &mut black } else { &mut white };
//!     take_turn(&mut game, player.as_mut(), TimeLimits::default())?;
//! }
//! assert!(game.position().margin(Color::Black) > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod c;
mod engine_player;
mod external;
mod forfeit;
mod gtp;
mod hardware;
mod kind;
mod kinds;
mod mips;
mod nboard;
mod player;
mod protocol_log;
mod search_info;
mod seat;
mod setup;
mod simple;
mod source;
/// Internal to Outflank: anything here may change in any release.
#[doc(hidden)]
pub mod spim;
/// Internal to Outflank: anything here may change in any release.
#[doc(hidden)]
pub mod supervisor;

pub use forfeit::{Forfeit, Offence};
#[doc(hidden)]
pub use player::take_turn_until;
pub use player::{Player, TimeLimits, Turn, take_turn};
#[doc(hidden)]
pub use protocol_log::ProtocolLog;
#[doc(hidden)]
pub use search_info::SearchInfo;
pub use seat::{Seat, SeatError};
pub use setup::Setup;
