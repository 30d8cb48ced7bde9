//! What the menu and the games have in common: each is a screen that takes keys and clicks.

use std::time::Duration;

use ratatui::Frame;
use ratatui::crossterm::event::KeyEvent;
use ratatui::layout::{self, Constraint, Rect};
use ratatui::widgets::{Paragraph, Wrap};

/// What a screen asks of the program.
pub enum Request {
    Menu,
    Start,
    /// Back to the game that the menu was opened from.
    Resume,
    Quit,
}

pub trait Screen {
    fn draw(&mut self, frame: &mut Frame);
    fn key(&mut self, key: KeyEvent) -> Option<Request>;
    fn click(&mut self, place: layout::Position) -> Option<Request>;
    fn hover(&mut self, _place: layout::Position) {}
    fn paste(&mut self, _text: &str) {}
    /// Lets `elapsed` pass. Time stands still for a screen that is not shown.
    fn tick(&mut self, _elapsed: Duration) {}
}

/// An area of `size` in the middle of the window; if there is none, it asks for a larger window.
pub fn centered_area(frame: &mut Frame, size: layout::Size) -> Option<Rect> {
    let (window, layout::Size { width, height }) = (frame.area(), size);
    if width > window.width || height > window.height {
        let message = format!("Please enlarge the window to {width}x{height}. Ctrl-C quits.");
        frame.render_widget(Paragraph::new(message).wrap(Wrap { trim: true }), window);
        return None;
    }
    Some(window.centered(Constraint::Length(width), Constraint::Length(height)))
}
