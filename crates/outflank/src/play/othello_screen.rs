//! What keys, clicks and typed commands do to a game of Othello.

use std::mem;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use outflank_board::{Color, Square};
use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Position;

use super::othello::Othello;
use super::othello_view::{self, Targets};
use super::screen::{Request, Screen};

pub struct OthelloScreen {
    pub game: Othello,
    targets: Targets,
}

impl OthelloScreen {
    pub fn new(game: Othello) -> Self {
        Self { game, targets: Targets::default() }
    }
}

impl Othello {
    fn command(&mut self, command: &str, argument: &str) -> Result<Option<Request>> {
        // A game between computers is stepped through a move at a time.
        let stops = |side: Color| self.is_person(side) || !self.is_person(side.opponent());
        match command {
            "undo" => {
                let earlier = self.timeline.earlier_turn(stops);
                self.go_to(earlier.context("there is no move to take back")?);
            }
            "redo" => {
                self.go_to(self.timeline.later_turn(stops).context("there is no move to redo")?)
            }
            "hint" => {
                (self.wants_hints, self.hints) = (!self.wants_hints, None);
                self.notice = (!self.wants_hints).then(|| "Hints are off.".to_owned());
            }
            "save" | "load" if argument.is_empty() => {
                let file = self.file.as_deref().unwrap_or(Path::new("othello.ggf"));
                self.prompt.insert(&format!("{command} {}", file.display()));
                self.notice = Some("Press Enter, or change the name first.".to_owned());
            }
            "save" => self.save(argument, false)?,
            "load" => self.load(argument)?,
            "new" => return Ok(Some(Request::Menu)),
            _ => return Ok(Some(Request::Quit)),
        }
        Ok(None)
    }

    fn enter(&mut self) -> Result<Option<Request>> {
        let text = mem::take(&mut self.prompt.text);
        let (word, argument) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
        let square = text.split_whitespace().collect::<String>().parse();
        match (square, self.prompt.command(word)) {
            (Ok(square), _) => self.play(square)?,
            (_, Some(command)) => return self.command(command, argument.trim()),
            _ if word == "save!" => self.save(argument.trim(), true)?,
            _ if word == "exit" => return Ok(Some(Request::Quit)),
            _ if word.is_empty() => match self.cursor {
                Some(square) => self.play(square)?,
                None => self.point_at_legal_move(false),
            },
            _ => bail!("type a square such as f5, or one of the words below"),
        }
        Ok(None)
    }

    fn move_cursor(&mut self, rows: isize, columns: isize) {
        let side = self.timeline.position().size().side();
        let step = |from: usize, by| from.saturating_add_signed(by).min(side - 1);
        self.cursor = match self.cursor {
            Some(at) => Square::new(step(at.row(), rows), step(at.column(), columns)),
            None => Square::new(side / 2 - 1, side / 2 - 1),
        };
    }

    fn point_at_legal_move(&mut self, backwards: bool) {
        let (legal, cursor) = (self.timeline.position().legal_moves(), self.cursor);
        let next = match backwards {
            true => legal.clone().filter(|&at| Some(at) < cursor).last().or(legal.last()),
            false => legal.clone().find(|&at| Some(at) > cursor).or(legal.min()),
        };
        self.cursor = next.or(cursor);
    }

    /// Does something, and shows its error if it has one.
    fn attempt(
        &mut self,
        act: impl FnOnce(&mut Self) -> Result<Option<Request>>,
    ) -> Option<Request> {
        self.notice = None;
        act(self).unwrap_or_else(|error| {
            self.notice = Some(format!("{error:#}."));
            None
        })
    }
}

impl Screen for OthelloScreen {
    fn draw(&mut self, frame: &mut Frame) {
        self.targets = othello_view::draw(&mut self.game, frame);
    }

    fn key(&mut self, key: KeyEvent) -> Option<Request> {
        if self.game.prompt.edit(key) {
            self.game.notice = None;
            return None;
        }
        self.game.attempt(|game| {
            match key.code {
                KeyCode::Enter | KeyCode::Char(' ') => return game.enter(),
                KeyCode::Esc => return game.command("new", ""),
                KeyCode::Char('?') => return game.command("hint", ""),
                KeyCode::PageUp => return game.command("undo", ""),
                KeyCode::PageDown => return game.command("redo", ""),
                KeyCode::Home => game.go_to(0),
                KeyCode::End => game.go_to(usize::MAX),
                KeyCode::Up => game.move_cursor(-1, 0),
                KeyCode::Down => game.move_cursor(1, 0),
                KeyCode::Left => game.move_cursor(0, -1),
                KeyCode::Right => game.move_cursor(0, 1),
                KeyCode::Tab => game.point_at_legal_move(false),
                KeyCode::BackTab => game.point_at_legal_move(true),
                _ => {}
            }
            Ok(None)
        })
    }

    fn click(&mut self, place: Position) -> Option<Request> {
        let targets = &self.targets;
        self.game.attempt(|game| {
            if let Some(command) = game.prompt.button_at(place) {
                game.prompt.text.clear();
                return game.command(command, "");
            } else if let Some(moves) = targets.move_at(place) {
                game.go_to(moves);
            } else if let Some(square) = targets.square_at(place) {
                game.cursor = None;
                game.play(square)?;
            }
            Ok(None)
        })
    }

    fn hover(&mut self, place: Position) {
        self.game.cursor = self.targets.square_at(place);
    }

    fn paste(&mut self, text: &str) {
        self.game.prompt.insert(text);
    }

    fn tick(&mut self, elapsed: Duration) {
        self.game.tick(elapsed);
    }
}
