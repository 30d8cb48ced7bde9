//! The state of a game of Othello in the terminal: its players, clocks, hints and file.

use std::path::PathBuf;
use std::time::Duration;
use std::{env, mem};

use anyhow::{Context, Result, bail, ensure};
use outflank_arena::{Seat, Setup, TimeLimits};
use outflank_board::{Color, Square};
use outflank_engine::Settings;
use outflank_library::Library;
use outflank_records::{Clock, Format, Record};
use outflank_service::{Step, Timeline, words};

use super::prompt::Prompt;
use super::saved::Saved;
use super::thinking::{Computer, Hints, Pending};
use crate::console;
use crate::convert::output::Output;

const COMMANDS: [&str; 7] = ["undo", "redo", "hint", "save", "load", "new", "quit"];
/// A computer waits this long after a move, so that the eye can follow both.
const MOVE_DELAY: Duration = Duration::from_millis(400);

#[derive(Clone)]
pub struct GameSettings {
    /// Black's and White's.
    pub seats: [Seat; 2],
    pub time: Option<Duration>,
}

/// Black's and White's.
type Clocks = [Clock; 2];

pub struct Othello {
    pub game_settings: GameSettings,
    setup: Setup,
    seed: u64,
    computers: [Option<Computer>; 2],
    pub timeline: Timeline,
    /// As they stood, or stand, at each step of the timeline.
    clocks: Vec<Clocks>,
    pending: Option<Pending>,
    /// Why the side to move has lost, if not on the board.
    pub forfeit: Option<String>,
    pub wants_hints: bool,
    pub hints: Option<Hints>,
    /// How long ago the last move was played, unless the board was reached in another way.
    pub since_move: Option<Duration>,
    pub cursor: Option<Square>,
    /// The answer to the last command.
    pub notice: Option<String>,
    /// The file that this game came from or was saved in, which a save may replace.
    pub file: Option<PathBuf>,
    pub prompt: Prompt,
}

/// The clocks at each step of a game whose moves took `times`. If that is more than `time_limit`,
/// the game was played with another time control, and the clocks start afresh.
fn clocks_along(
    timeline: &Timeline,
    times: &[Duration],
    time_limit: Option<Duration>,
) -> Vec<Clocks> {
    let fresh = [Clock::new(time_limit, Duration::ZERO); 2];
    let (mut clocks, mut times) = (fresh, times.iter().copied());
    let charge = |step: &Step| {
        clocks[step.position.turn() as usize].charge(times.next().unwrap_or_default());
        clocks
    };
    let along: Vec<Clocks> = timeline.steps().iter().map(charge).collect();
    if clocks.iter().any(Clock::has_run_out) { vec![fresh; along.len()] } else { along }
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
    pub fn new(
        game_settings: GameSettings,
        saved: &Saved,
        setup: Setup,
        seed: u64,
    ) -> Result<Self> {
        let computer = |side: Color| -> Result<_> {
            let seat = &game_settings.seats[side as usize];
            seat.check_seating(side, saved.game.start(), &setup)?;
            // Two random players must not draw the same numbers.
            let seed = if side == Color::Black { seed } else { !seed };
            Ok((!seat.is_human()).then(|| Computer::seat(seat, &setup, seed)).transpose()?)
        };
        let timeline = Timeline::of(&saved.game);
        Ok(Self {
            computers: [computer(Color::Black)?, computer(Color::White)?],
            clocks: clocks_along(&timeline, &saved.times, game_settings.time),
            game_settings,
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
        })
    }

    pub fn shut_down_players(&mut self) {
        self.computers.iter_mut().filter_map(Option::take).for_each(Computer::shut_down);
    }

    pub fn clock(&self, side: Color) -> &Clock {
        &self.clocks[self.timeline.at()][side as usize]
    }

    pub fn is_person(&self, side: Color) -> bool {
        self.game_settings.seats[side as usize].is_human()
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
        let clocks = self.clocks[self.timeline.at()];
        self.timeline.play(square)?;
        self.clocks.truncate(self.timeline.at());
        self.clocks.push(clocks);
        self.leave_position();
        self.since_move = Some(Duration::ZERO);
        Ok(())
    }

    pub fn play(&mut self, square: Square) -> Result<()> {
        let side = self.mover().context("the game is over: undo, or start a new one")?;
        ensure!(self.is_person(side), "it is {side}'s turn, and a computer plays {side}");
        self.place(square)
    }

    pub fn go_to(&mut self, moves: usize) {
        self.timeline.go_to(moves);
        self.leave_position();
    }

    /// The game up to the position on the board.
    fn record(&self) -> Record {
        let names = self.game_settings.seats.each_ref().map(Seat::name);
        let mut before = Duration::ZERO;
        let time = |[black, white]: &Clocks| {
            let used = black.used.saturating_add(white.used);
            used.saturating_sub(mem::replace(&mut before, used))
        };
        let times = self.clocks[..self.timeline.at()].iter().map(time).collect();
        Saved { game: self.timeline.game(), times }.record(names)
    }

    /// In the format that the file's ending names, or else in GGF, which alone keeps the times.
    pub fn save(&mut self, name: &str, may_replace: bool) -> Result<()> {
        if name == "library" {
            Library::open(&Library::default_path()?)?.add(&self.record())?;
            self.notice = Some("Saved in your library.".to_owned());
            return Ok(());
        }
        let path = path_of(name)?;
        if path.exists() && !may_replace && self.file.as_ref() != Some(&path) {
            self.prompt.insert(&format!("save! {name}"));
            bail!("{name} exists. Enter replaces it, Esc does not");
        }
        let format = path.extension().and_then(|ending| ending.to_str()?.parse().ok());
        let text = format.unwrap_or(Format::Ggf).write(&self.record());
        let mut output = Output::new(Some(&path))?;
        output.write(&text)?;
        output.commit()?;
        (self.notice, self.file) = (Some(format!("Saved in {name}.")), Some(path));
        Ok(())
    }

    /// The players stay as they are: a file never chooses a program to run.
    pub fn load(&mut self, name: &str) -> Result<()> {
        let saved = Saved::load(&path_of(name)?, self.timeline.position().size())
            .context(name.to_owned())?;
        let loaded = Self::new(self.game_settings.clone(), &saved, self.setup.clone(), self.seed)?;
        mem::replace(self, loaded).shut_down_players();
        self.notice = Some(format!("Loaded {name}."));
        Ok(())
    }

    fn let_computer_move(&mut self, side: Color) -> Result<()> {
        let Some(computer) = &mut self.computers[side as usize] else { return Ok(()) };
        match &self.pending {
            Some(pending) => match pending.answer().transpose()?.and_then(|played| played.square())
            {
                Some(square) => self.place(square)?,
                None => return Ok(()),
            },
            None if self.since_move.is_some_and(|time| time < MOVE_DELAY) => {}
            None => {
                let mut limits = TimeLimits::default();
                limits.clock = self.clocks[self.timeline.at()][side as usize].left;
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
    pub fn message(&self) -> String {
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

    /// Lets `elapsed` pass: runs the clock, and starts or collects a search.
    pub fn tick(&mut self, elapsed: Duration) {
        self.since_move = self.since_move.map(|time| time + elapsed);
        let Some(side) = self.mover() else { return };
        let is_on_the_clock =
            self.is_person(side) || self.pending.as_ref().is_some_and(Pending::has_begun);
        let moves = self.timeline.at();
        if is_on_the_clock {
            self.clocks[moves][side as usize].charge(elapsed);
        }
        if self.clock(side).has_run_out() {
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
