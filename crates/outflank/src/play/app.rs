//! The loop that draws a screen and hands it the keys and the mouse.

use std::time::{Duration, Instant};

use anyhow::Result;
use outflank_arena::supervisor;
use outflank_board::{Game, Position};
use outflank_play::Saved;
use outflank_play::marbles::Marbles;
use rand::TryRng;
use rand::rngs::SysRng;
use ratatui::Frame;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::{self, Constraint, Rect};
use ratatui::widgets::{Paragraph, Wrap};

use super::menu::Menu;
use super::othello::{Othello, Terms};
use super::terminal::{Input, Terminal};
use super::wythoff::Wythoff;
use crate::options::Common;
use crate::{Status, console};

/// Often enough for a flip to look smooth.
const TICK: Duration = Duration::from_millis(40);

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

/// An area of `size` in the middle of the window; or none, and a plea for more room.
pub fn stage(frame: &mut Frame, size: layout::Size) -> Option<Rect> {
    let (window, layout::Size { width, height }) = (frame.area(), size);
    if width > window.width || height > window.height {
        let plea = format!("Please enlarge the window to {width}x{height}. Ctrl-C quits.");
        frame.render_widget(Paragraph::new(plea).wrap(Wrap { trim: true }), window);
        return None;
    }
    Some(window.centered(Constraint::Length(width), Constraint::Length(height)))
}

enum Playing {
    Othello(Box<Othello>),
    Wythoff(Box<Wythoff>),
}

pub struct App<'a> {
    common: &'a Common,
    seed: u64,
    menu: Menu,
    playing: Option<Playing>,
    shows_menu: bool,
}

impl<'a> App<'a> {
    /// On the start screen, unless the game `is_arranged` already.
    pub fn new(common: &'a Common, terms: Terms, saved: &Saved, is_arranged: bool) -> Result<Self> {
        let seed = common.seed.map_or_else(|| SysRng.try_next_u64(), Ok)?;
        let menu = Menu::new(&terms, saved.game.position().size(), seed)?;
        let mut app = Self { common, seed, menu, playing: None, shows_menu: !is_arranged };
        if is_arranged {
            app.playing = Some(app.othello(terms, saved)?);
        }
        Ok(app)
    }

    fn othello(&self, terms: Terms, saved: &Saved) -> Result<Playing> {
        let othello = Othello::new(terms, saved, self.common.setup()?, self.seed)?;
        Ok(Playing::Othello(Box::new(othello)))
    }

    fn start(&mut self) -> Result<()> {
        self.seed = self.seed.wrapping_add(1);
        let playing = if self.menu.is_wythoff() {
            Playing::Wythoff(Box::new(Wythoff::new(Marbles::new(self.menu.wythoff())?, self.seed)))
        } else {
            let (terms, size) = self.menu.othello();
            self.othello(terms, &Saved::untimed(Game::new(Position::start(size))))?
        };
        if let Some(Playing::Othello(mut last)) = self.playing.replace(playing) {
            last.dismiss_players();
        }
        self.shows_menu = false;
        Ok(())
    }

    fn screen(&mut self) -> &mut dyn Screen {
        match &mut self.playing {
            Some(Playing::Othello(game)) if !self.shows_menu => game.as_mut(),
            Some(Playing::Wythoff(game)) if !self.shows_menu => game.as_mut(),
            _ => &mut self.menu,
        }
    }

    pub fn run(&mut self) -> Result<Status> {
        let mut terminal = Terminal::open()?;
        let mut ticked = Instant::now();
        loop {
            // A burst of input is dealt with before the next picture.
            let input = match terminal.input(Duration::ZERO) {
                None => {
                    terminal.draw(|frame| self.screen().draw(frame))?;
                    terminal.input(TICK)
                }
                waiting => waiting,
            };
            let now = Instant::now();
            self.screen().tick(now - std::mem::replace(&mut ticked, now));
            let request = match input.map(signalled) {
                Some(Input::Event(event)) => self.hand_over(event),
                Some(Input::Stop) => return Ok(Status::Interrupted),
                Some(Input::Suspend) => {
                    terminal.suspend()?;
                    ticked = Instant::now();
                    None
                }
                None => None,
            };
            match request {
                Some(Request::Quit) => return Ok(Status::Done),
                Some(Request::Resume) => self.shows_menu = false,
                Some(Request::Menu) => (self.shows_menu, self.menu.can_resume) = (true, true),
                Some(Request::Start) => {
                    self.menu.fault = self.start().err().map(|e| console::plain(format!("{e:#}")));
                }
                None => {}
            }
        }
    }

    fn hand_over(&mut self, event: Event) -> Option<Request> {
        let screen = self.screen();
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => return screen.key(key),
            Event::Paste(text) => screen.paste(&text),
            Event::Mouse(mouse) => {
                let place = layout::Position::new(mouse.column, mouse.row);
                match mouse.kind {
                    MouseEventKind::Down(MouseButton::Left) => return screen.click(place),
                    MouseEventKind::Moved => screen.hover(place),
                    _ => {}
                }
            }
            _ => {}
        }
        None
    }

    /// Ends every player, and gives the game of Othello, with its forfeit, if there is one.
    pub fn into_game(self) -> Option<(Game, Option<String>)> {
        let game = match self.playing {
            Some(Playing::Othello(mut othello)) => {
                othello.dismiss_players();
                Some((othello.timeline.game(), othello.forfeit))
            }
            _ => None,
        };
        // A player in the middle of a move has not let go of its program.
        supervisor::end_all();
        self.menu.seats().for_each(outflank_arena::Seat::discard_build);
        game
    }
}

/// In raw mode, what the terminal would have sent as a signal or a line's end arrives as a key.
fn signalled(input: Input) -> Input {
    match input {
        Input::Event(Event::Key(key)) if key.modifiers == KeyModifiers::CONTROL => match key.code {
            KeyCode::Char('c' | 'd') => Input::Stop,
            KeyCode::Char('z') => Input::Suspend,
            KeyCode::Char('j') => Input::Event(Event::Key(KeyCode::Enter.into())),
            _ => input,
        },
        _ => input,
    }
}
