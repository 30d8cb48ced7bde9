//! Colours, from the palette of 256 that every current terminal has. Outside the board, text
//! keeps the terminal's own colours, so that light and dark ones both suit it.

use std::env;
use std::sync::LazyLock;

use outflank_board::Color as Side;
use ratatui::style::{Color, Style};
use ratatui::text::Span;

/// The two shades of the board's squares. The palette has no pair as close as one would like.
pub static SURFACE: LazyLock<[Color; 2]> =
    LazyLock::new(|| match env::var("COLORTERM").as_deref() {
        Ok("truecolor" | "24bit") => [Color::Rgb(44, 134, 92), Color::Rgb(37, 120, 82)],
        _ => [Color::Indexed(29), Color::Indexed(28)],
    });
pub const LEGAL: Color = Color::Indexed(22);
pub const LAST_MOVE: Color = Color::Indexed(136);
pub const CURSOR: Color = Color::Indexed(33);
pub const VALUE: Color = Color::Indexed(194);
pub const BEST: Color = Color::Indexed(226);
pub const MARBLES: [Color; 2] = [Color::Indexed(32), Color::Indexed(172)];

/// Without colour, discs are letters.
pub static IS_PLAIN: LazyLock<bool> = LazyLock::new(|| {
    env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || env::var("TERM").is_ok_and(|name| name.starts_with("vt"))
});

pub const fn disc(side: Side) -> Color {
    Color::Indexed(if matches!(side, Side::Black) { 16 } else { 231 })
}

pub fn ink(color: Color) -> Style {
    if *IS_PLAIN { Style::new() } else { Style::new().fg(color) }
}

pub fn accent() -> Style {
    ink(Color::Indexed(35)).bold()
}

pub fn notice() -> Style {
    ink(Color::Indexed(172)).bold()
}

/// A disc on a scrap of felt, three columns wide.
pub fn badge(side: Side) -> Span<'static> {
    match *IS_PLAIN {
        true => Span::raw(format!(" {} ", side.letter())),
        false => Span::styled(" ● ", ink(disc(side)).bg(SURFACE[0])),
    }
}
