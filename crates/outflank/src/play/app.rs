//! The loop that draws a screen and hands it the keys and the mouse.

use std::time::{Duration, Instant};

use anyhow::Result;
use outflank_arena::supervisor;
use outflank_board::{Game, Position};
use outflank_service::wythoff_game::WythoffGame;
use rand::TryRng;
use rand::rngs::SysRng;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout;

use super::menu::Menu;
use super::othello::{GameSettings, Othello};
use super::othello_screen::OthelloScreen;
use super::saved::Saved;
use super::screen::{Request, Screen};
use super::terminal::{Input, Terminal};
use super::wythoff::Wythoff;
use crate::options::Common;
use crate::{Status, console};

/// Often enough for a flip to look smooth.
const TICK: Duration = Duration::from_millis(40);

enum Playing {
    Othello(Box<OthelloScreen>),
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
    /// On the start screen, unless the command line `skips_menu`.
    pub fn new(
        common: &'a Common,
        game_settings: GameSettings,
        saved: &Saved,
        skips_menu: bool,
    ) -> Result<Self> {
        let seed = common.seed.map_or_else(|| SysRng.try_next_u64(), Ok)?;
        let menu = Menu::new(&game_settings, saved.game.position().size(), seed)?;
        let mut app = Self { common, seed, menu, playing: None, shows_menu: !skips_menu };
        if skips_menu {
            app.playing = Some(app.othello(game_settings, saved)?);
        }
        Ok(app)
    }

    fn othello(&self, game_settings: GameSettings, saved: &Saved) -> Result<Playing> {
        let othello = Othello::new(game_settings, saved, self.common.setup()?, self.seed)?;
        Ok(Playing::Othello(Box::new(OthelloScreen::new(othello))))
    }

    fn start(&mut self) -> Result<()> {
        self.seed = self.seed.wrapping_add(1);
        let playing = if self.menu.is_wythoff() {
            Playing::Wythoff(Box::new(Wythoff::new(
                WythoffGame::new(self.menu.wythoff())?,
                self.seed,
            )))
        } else {
            let (game_settings, size) = self.menu.othello();
            self.othello(game_settings, &Saved::untimed(Game::new(Position::start(size))))?
        };
        if let Some(Playing::Othello(mut last)) = self.playing.replace(playing) {
            last.game.shut_down_players();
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
                // A window that shrinks and grows back between two pictures has still lost text.
                Some(Input::Event(Event::Resize(..))) => {
                    terminal.forget_picture().map(|()| None)?
                }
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
            Some(Playing::Othello(screen)) => {
                let mut othello = screen.game;
                othello.shut_down_players();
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
