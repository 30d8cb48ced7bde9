//! A player that is a program of its own, whatever protocol it speaks.

use std::time::Duration;

use outflank_board::{Game, Size, Square};
use outflank_engine::Monitor;

use crate::supervisor::{Child, Program, UNENFORCED};
use crate::{Forfeit, Offence, Player, SearchInfo, Setup, TimeLimits, Turn};

/// The host's side of a conversation with a program. The child's deadline is already set.
pub trait Protocol {
    /// The line that asks the program to exit.
    const QUIT: &str = "quit\n";

    fn program(&self, setup: &Setup) -> Result<Program, Forfeit>;

    /// Opens the conversation with a program that has just been started.
    fn handshake(&mut self, _: &mut Child) -> Result<(), Forfeit> {
        Ok(())
    }

    fn new_game(&mut self, child: &mut Child, turn: &Turn, seed: u64) -> Result<(), Forfeit>;

    fn choose(&mut self, child: &mut Child, turn: &Turn) -> Result<Square, Forfeit>;

    fn cycles(&self) -> &[u64] {
        &[]
    }

    fn search_info(&self) -> SearchInfo {
        SearchInfo::default()
    }

    fn warnings(&self) -> &[String] {
        &[]
    }
}

/// Keeps the program running from game to game, and ends it at any forfeit.
pub struct External<P: Protocol> {
    protocol: P,
    setup: Setup,
    child: Option<Child>,
    /// The child's processor time when the game began.
    time_before: Duration,
    /// What a child that has forfeited took in this game.
    time_of_ended: Duration,
    /// Of the game that has ended.
    warnings: Vec<String>,
}

impl<P: Protocol> External<P> {
    pub fn new(protocol: P, setup: &Setup) -> Self {
        let [time_before, time_of_ended] = [Duration::ZERO; 2];
        Self {
            protocol,
            setup: setup.clone(),
            child: None,
            time_before,
            time_of_ended,
            warnings: Vec::new(),
        }
    }

    fn set_up(&mut self, turn: &Turn, seed: u64) -> Result<Child, Forfeit> {
        // Some programs exit when a game is over, which is no fault in the next one.
        if let Some(mut child) = self.child.take() {
            child.expect_within(self.setup.startup_time, Duration::ZERO, "to set up a game");
            match self.protocol.new_game(&mut child, turn, seed) {
                Err(forfeit) if forfeit.offence == Offence::Crash => {}
                outcome => return outcome.map(|()| child),
            }
        }
        let mut child = Child::start(&self.protocol.program(&self.setup)?, &self.setup)?;
        child.expect_within(self.setup.startup_time, Duration::ZERO, "to start");
        self.protocol.handshake(&mut child)?;
        self.protocol.new_game(&mut child, turn, seed)?;
        self.time_before = child.processor_time();
        child.check_limits()?;
        Ok(child)
    }
}

impl<P: Protocol> Player for External<P> {
    fn new_game(&mut self, game: &Game, limits: TimeLimits, seed: u64) -> Result<(), Forfeit> {
        self.child = Some(self.set_up(&Turn { game, limits, monitor: &Monitor::new() }, seed)?);
        Ok(())
    }

    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        let mut child = self.child.take().map_or_else(|| self.set_up(turn, 0), Ok)?;
        match turn.limits.longest() {
            Some(time) => child.expect_within(time, self.setup.margin, "for this move"),
            None => {
                child.expect_within(self.setup.timeout, Duration::ZERO, "for a move with no clock")
            }
        }
        let chosen = self.protocol.choose(&mut child, turn);
        // After an illegal move its board is not ours, so it is not kept either.
        if chosen.as_ref().is_ok_and(|&square| !turn.game.position().flips(square).is_empty()) {
            self.child = Some(child);
        } else {
            self.time_of_ended += child.processor_time().saturating_sub(self.time_before);
        }
        chosen
    }

    fn end_game(&mut self) -> Result<Duration, Forfeit> {
        self.warnings = self.protocol.warnings().to_vec();
        self.warnings.extend(UNENFORCED.map(String::from));
        let ended = std::mem::take(&mut self.time_of_ended);
        let Some(mut child) = self.child.take() else { return Ok(ended) };
        let now = child.processor_time();
        child.check_limits()?;
        self.child = Some(child);
        Ok(ended + now.saturating_sub(std::mem::replace(&mut self.time_before, now)))
    }

    fn search_info(&self) -> SearchInfo {
        self.protocol.search_info()
    }

    fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn cycles(&self) -> &[u64] {
        self.protocol.cycles()
    }
}

impl<P: Protocol> Drop for External<P> {
    fn drop(&mut self) {
        if let Some(child) = self.child.take() {
            child.dismiss(P::QUIT);
        }
    }
}

/// The square that a program's `word` names.
pub fn square_named(word: &str, reply: &str) -> Result<Square, Forfeit> {
    let forfeit = match word.parse() {
        Ok(outflank_board::Move::Place(square)) => return Ok(square),
        Ok(outflank_board::Move::Pass) => {
            Forfeit::new(Offence::Illegal, "it passed, but has a move")
        }
        Err(_) if word.eq_ignore_ascii_case("resign") => Forfeit::resignation(),
        Err(_) => Forfeit::new(Offence::Illegal, "its reply is not a square"),
    };
    Err(forfeit.with_reply(reply))
}

/// The square that a `choose_move` function has returned.
pub fn square_numbered(reply: &str, size: Size) -> Result<Square, Forfeit> {
    let square = reply
        .parse()
        .ok()
        .filter(|&index| index < size.area())
        .and_then(|index: usize| Square::new(index / size.side(), index % size.side()));
    square.ok_or_else(|| {
        let reason = format!("choose_move must return 0 to {}: row * size + col", size.area() - 1);
        Forfeit::new(Offence::Illegal, reason).with_reply(reply)
    })
}
