//! A game of Othello on the whole screen: what keys, clicks and time do to it.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, mem};

use anyhow::{Context, Result, bail, ensure};
use outflank_arena::{Seat, Setup, TimeLimits};
use outflank_board::{Color, Square};
use outflank_engine::Settings;
use outflank_play::{Clocks, Saved, Step, Timeline, words};
use ratatui::Frame;
use ratatui::crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Position;

use super::app::{Request, Screen};
use super::othello_view::{self, Targets};
use super::prompt::Prompt;
use super::thinking::{Computer, Hints, Pending};
use crate::console;
use crate::convert::output::Output;

const COMMANDS: [&str; 7] = ["undo", "redo", "hint", "save", "load", "new", "quit"];
/// A computer waits this long after a move, so that the eye can follow both.
const PACE: Duration = Duration::from_millis(400);

#[derive(Clone)]
pub struct Terms {
    /// Black's and White's.
    pub seats: [Seat; 2],
    pub time: Option<Duration>,
}

pub struct Othello {
    pub terms: Terms,
    setup: Setup,
    seed: u64,
    computers: [Option<Computer>; 2],
    pub timeline: Timeline,
    /// As they stood, or stand, at each step of the timeline.
    clocks: Vec<Clocks>,
    pending: Option<Pending>,
    /// Why the side to move has lost, if not on the board.
    pub forfeit: Option<String>,
    wants_hints: bool,
    pub hints: Option<Hints>,
    /// How long ago the last move was played, unless the board was reached in another way.
    pub since_move: Option<Duration>,
    pub cursor: Option<Square>,
    /// The answer to the last command.
    pub notice: Option<String>,
    /// The file that this game came from or was saved in, which a save may replace.
    file: Option<PathBuf>,
    pub prompt: Prompt,
    targets: Targets,
}

/// The clocks at each step of a game whose moves took `times`. If that is more than `allowance`,
/// the game was played on other terms, and the clocks start afresh.
fn clocks_along(
    timeline: &Timeline,
    times: &[Duration],
    allowance: Option<Duration>,
) -> Vec<Clocks> {
    let (mut clocks, mut times) = (Clocks::new(allowance), times.iter().copied());
    let charge = |step: &Step| {
        clocks.charge(step.position.turn(), times.next().unwrap_or_default());
        clocks
    };
    let along: Vec<Clocks> = timeline.steps().iter().map(charge).collect();
    let has_fallen = clocks.has_run_out(Color::Black) || clocks.has_run_out(Color::White);
    if has_fallen { vec![Clocks::new(allowance); along.len()] } else { along }
}

/// As a shell would read it, with `~/` and without the quotes of a dropped file. A pipe or a device
/// could hold the screen up for ever, so it is refused.
fn path_of(typed: &str) -> Result<PathBuf> {
    let name = typed.trim_matches(['\'', '"']);
    let in_home = name.strip_prefix("~/").zip(env::home_dir());
    let path = in_home.map_or_else(|| name.into(), |(rest, home)| home.join(rest));
    ensure!(name != "-" && (path.is_file() || !path.exists()), "{typed} is not a file");
    Ok(path)
}

impl Othello {
    pub fn new(terms: Terms, saved: &Saved, setup: Setup, seed: u64) -> Result<Self> {
        let computer = |side: Color| -> Result<_> {
            let seat = &terms.seats[side as usize];
            seat.check_seating(side, saved.game.start(), &setup)?;
            // Two random players must not draw the same numbers.
            let seed = if side == Color::Black { seed } else { !seed };
            Ok((!seat.is_human()).then(|| Computer::seat(seat, &setup, seed)).transpose()?)
        };
        let timeline = Timeline::of(&saved.game);
        Ok(Self {
            computers: [computer(Color::Black)?, computer(Color::White)?],
            clocks: clocks_along(&timeline, &saved.times, terms.time),
            terms,
            setup,
            seed,
            timeline,
            pending: None,
            forfeit: None,
            wants_hints: false,
            hints: None,
            since_move: None,
            cursor: None,
            notice: None,
            file: None,
            prompt: Prompt::new(&COMMANDS),
            targets: Targets::default(),
        })
    }

    pub fn dismiss_players(&mut self) {
        self.computers.iter_mut().filter_map(Option::take).for_each(Computer::dismiss);
    }

    pub fn clocks(&self) -> &Clocks {
        &self.clocks[self.timeline.at()]
    }

    pub fn is_person(&self, side: Color) -> bool {
        self.terms.seats[side as usize].is_human()
    }

    /// The side that may move: none once the game is decided.
    pub fn mover(&self) -> Option<Color> {
        let position = self.timeline.position();
        (self.forfeit.is_none() && !position.is_over()).then(|| position.turn())
    }

    /// Forgets whatever was about the position that has just left the board.
    fn leave_position(&mut self) {
        (self.pending, self.hints, self.since_move, self.forfeit) = (None, None, None, None);
    }

    fn place(&mut self, square: Square) -> Result<()> {
        let clocks = *self.clocks();
        self.timeline.play(square)?;
        self.clocks.truncate(self.timeline.at());
        self.clocks.push(clocks);
        self.leave_position();
        self.since_move = Some(Duration::ZERO);
        Ok(())
    }

    fn play(&mut self, square: Square) -> Result<()> {
        let side = self.mover().context("the game is over: undo, or start a new one")?;
        ensure!(self.is_person(side), "it is {side}'s turn, and a computer plays {side}");
        self.place(square)
    }

    fn go_to(&mut self, moves: usize) {
        self.timeline.go_to(moves);
        self.leave_position();
    }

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

    fn save(&mut self, name: &str, may_replace: bool) -> Result<()> {
        let path = path_of(name)?;
        if path.exists() && !may_replace && self.file.as_ref() != Some(&path) {
            self.prompt.insert(&format!("save! {name}"));
            bail!("{name} exists. Enter replaces it, Esc does not");
        }
        let names = self.terms.seats.each_ref().map(Seat::name);
        let mut before = Duration::ZERO;
        let time = |clocks: &Clocks| {
            clocks.used().saturating_sub(mem::replace(&mut before, clocks.used()))
        };
        let times = self.clocks[..self.timeline.at()].iter().map(time).collect();
        let text = Saved { game: self.timeline.game(), times }.text_for(&path, names);
        let mut output = Output::new(Some(&path))?;
        output.write(&text)?;
        output.commit()?;
        (self.notice, self.file) = (Some(format!("Saved in {name}.")), Some(path));
        Ok(())
    }

    /// The players stay as they are: a file never chooses a program to run.
    fn load(&mut self, name: &str) -> Result<()> {
        let saved = Saved::load(&path_of(name)?, self.timeline.position().size())
            .context(name.to_owned())?;
        let loaded = Self::new(self.terms.clone(), &saved, self.setup.clone(), self.seed)?;
        mem::replace(self, loaded).dismiss_players();
        self.notice = Some(format!("Loaded {name}."));
        Ok(())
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

    fn let_computer_move(&mut self, side: Color) -> Result<()> {
        let Some(computer) = &mut self.computers[side as usize] else { return Ok(()) };
        match &self.pending {
            Some(pending) => match pending.answer().transpose()?.and_then(|played| played.square())
            {
                Some(square) => self.place(square)?,
                None => return Ok(()),
            },
            None if self.since_move.is_some_and(|time| time < PACE) => {}
            None => {
                let mut limits = TimeLimits::default();
                limits.clock = self.clocks[self.timeline.at()].left(side);
                self.pending = Some(computer.ask(self.timeline.game(), limits)?);
            }
        }
        Ok(())
    }

    fn refresh_hints(&mut self) -> Result<()> {
        let mut settings = Settings::default();
        settings.kernels = self.setup.kernels;
        match &mut self.hints {
            Some(hints) => hints.refresh(),
            None => self.hints = Some(Hints::search(*self.timeline.position(), settings)?),
        }
        Ok(())
    }

    /// What has happened since a person last moved, so that no pass slips by unseen.
    pub fn news(&self) -> String {
        if let Some(notice) = self.notice.as_ref().or(self.forfeit.as_ref()) {
            return console::plain(notice);
        }
        let steps = &self.timeline.steps()[..=self.timeline.at()];
        let just_passed = match steps {
            [.., before, last] if last.passed.is_none() => before.passed,
            _ => None,
        };
        let earlier = just_passed.map(|side| format!("{side} had to pass. ")).unwrap_or_default();
        earlier + &words::announcement(self.timeline.step())
    }
}

impl Screen for Othello {
    fn draw(&mut self, frame: &mut Frame) {
        self.targets = othello_view::draw(self, frame);
    }

    fn key(&mut self, key: KeyEvent) -> Option<Request> {
        if self.prompt.edit(key) {
            self.notice = None;
            return None;
        }
        self.attempt(|game| {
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
        self.attempt(|game| {
            if let Some(command) = game.prompt.button_at(place) {
                game.prompt.text.clear();
                return game.command(command, "");
            } else if let Some(moves) = game.targets.move_at(place) {
                game.go_to(moves);
            } else if let Some(square) = game.targets.square_at(place) {
                game.cursor = None;
                game.play(square)?;
            }
            Ok(None)
        })
    }

    fn hover(&mut self, place: Position) {
        self.cursor = self.targets.square_at(place);
    }

    fn paste(&mut self, text: &str) {
        self.prompt.insert(text);
    }

    fn tick(&mut self, elapsed: Duration) {
        self.since_move = self.since_move.map(|time| time + elapsed);
        let Some(side) = self.mover() else { return };
        let is_on_the_clock =
            self.is_person(side) || self.pending.as_ref().is_some_and(Pending::has_begun);
        let moves = self.timeline.at();
        if is_on_the_clock {
            self.clocks[moves].charge(side, elapsed);
        }
        if self.clocks().has_run_out(side) {
            self.leave_position();
            self.forfeit = Some(format!("{side} has run out of time. {} wins.", side.opponent()));
        } else if self.is_person(side) && self.wants_hints {
            if let Err(error) = self.refresh_hints() {
                (self.notice, self.wants_hints) = (Some(format!("No hints: {error}.")), false);
            }
        } else if self.timeline.is_at_end()
            && let Err(forfeit) = self.let_computer_move(side)
        {
            self.forfeit = Some(format!("{side} forfeits: {forfeit}."));
        }
    }
}
