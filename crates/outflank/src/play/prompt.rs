//! The last two lines of a game's screen: what is being typed, and the commands as buttons.
//!
//! The letters a to t are columns, so no letter acts at once: a command is a word, or enough of
//! its start, and then Enter.

use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::theme;

/// Longer than any path.
const MAX_BYTES: usize = 4096;

pub struct Prompt {
    pub text: String,
    commands: &'static [&'static str],
    buttons: Vec<(Rect, &'static str)>,
}

impl Prompt {
    pub const HEIGHT: u16 = 2;

    pub const fn new(commands: &'static [&'static str]) -> Self {
        Self { text: String::new(), commands, buttons: Vec::new() }
    }

    /// The first command that starts with `word`.
    pub fn command(&self, word: &str) -> Option<&'static str> {
        let word = word.to_ascii_lowercase();
        self.commands.iter().copied().find(|command| !word.is_empty() && command.starts_with(&word))
    }

    pub fn insert(&mut self, text: &str) {
        let visible = text.chars().filter(|symbol| !symbol.is_control());
        self.text.extend(visible.take(MAX_BYTES.saturating_sub(self.text.len())));
    }

    /// Edits the text. False if the key is for something else.
    pub fn edit(&mut self, key: KeyEvent) -> bool {
        let is_control = key.modifiers == KeyModifiers::CONTROL;
        match key.code {
            KeyCode::Char(' ' | '?') | KeyCode::Esc if self.text.is_empty() => return false,
            KeyCode::Char(symbol) if !is_control => self.insert(&symbol.to_string()),
            KeyCode::Esc | KeyCode::Char('u') => self.text.clear(),
            KeyCode::Backspace | KeyCode::Char('h') => drop(self.text.pop()),
            _ => return false,
        }
        true
    }

    pub fn button_at(&self, place: Position) -> Option<&'static str> {
        self.buttons.iter().find(|(area, _)| area.contains(place)).map(|&(_, command)| command)
    }

    /// `advice` stands in for an empty text.
    pub fn draw(&mut self, frame: &mut Frame, area: Rect, advice: &str) {
        let mut shown = self.text.as_str();
        while Span::raw(shown).width() + 3 > usize::from(area.width) && !shown.is_empty() {
            shown = &shown[shown.chars().next().map_or(0, char::len_utf8)..];
        }
        let rest = match self.command(&self.text) {
            Some(command) => format!("{}  (Enter)", &command[self.text.len()..]),
            None if self.text.is_empty() => advice.to_owned(),
            None => String::new(),
        };
        let line = Line::from(vec![Span::styled("> ", theme::accent()), shown.bold(), rest.dim()]);
        frame.render_widget(line, area);
        frame.set_cursor_position((area.x + 2 + Span::raw(shown).width() as u16, area.y));

        self.buttons.clear();
        let mut x = area.x;
        for &command in self.commands {
            let button = Rect::new(x, area.y + 1, command.len() as u16 + 2, 1);
            x = button.right() + 1;
            let (initial, rest) = command.split_at(1);
            let label = Line::from(vec!["[".dim(), initial.bold(), rest.into(), "]".dim()]);
            frame.render_widget(label, button.intersection(area));
            self.buttons.push((button, command));
        }
    }
}
