//! Matches in which a Python function is a player.
//!
//! They run on the calling thread, so that the function sees its own thread's settings.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use outflank_arena::{Forfeit, Offence, Player, Seat, Setup, TimeLimits, Turn};
use outflank_board::{Color, Square};
use outflank_host::openings::Openings;
use outflank_host::rating::Pentanomial;
use outflank_host::referee::Referee;
use outflank_records::{Ending, Outcome, Record};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::errors::{board_size, invalid, within};
use crate::game::{Game, warn};
use crate::position::{Position, move_in};

const MAX_GAMES: i64 = 10_000_000;

enum Chooser {
    Function(Py<PyAny>),
    Seat(Seat, Box<dyn Player + Send>),
}

struct Entrant<'a> {
    name: String,
    chooser: Chooser,
    /// An exception ends the match, and not only the game.
    raised: &'a OnceLock<PyErr>,
}

impl<'a> Entrant<'a> {
    fn new(given: &Bound<'_, PyAny>, setup: &Setup, raised: &'a OnceLock<PyErr>) -> PyResult<Self> {
        if given.is_callable() {
            let name = given
                .getattr("__name__")
                .or_else(|_| given.get_type().getattr("__name__"))?
                .to_string();
            return Ok(Self { name, chooser: Chooser::Function(given.clone().unbind()), raised });
        }
        let seat: Seat = given.cast::<PyString>()?.to_cow()?.parse().map_err(invalid)?;
        if seat.is_human() {
            return Err(invalid(
                "a person cannot be seated from Python: give a function that asks them",
            ));
        }
        given
            .py()
            .detach(|| seat.build(setup))
            .map_err(|fault| invalid(format!("seat {:?}: {fault}", seat.name())))?;
        let player = seat.player(setup).map_err(invalid)?;
        Ok(Self { name: seat.name().to_owned(), chooser: Chooser::Seat(seat, player), raised })
    }

    fn call(&self, py: Python<'_>, function: &Py<PyAny>, turn: &Turn) -> PyResult<Square> {
        let position = turn.game.position();
        let played = move_in(position, &function.bind(py).call1((Position(*position),))?)?;
        let illegal =
            |cause| invalid(format!("{} played {played} in {position}: {cause}", self.name));
        position.play(played).map_err(illegal)?;
        Ok(played.square().expect("a side that must pass is not asked"))
    }

    fn halt(&self, error: PyErr) -> Forfeit {
        let _ = self.raised.set(error);
        Forfeit::new(Offence::Crash, "Python raised an exception")
    }
}

impl Player for Entrant<'_> {
    fn new_game(
        &mut self,
        game: &outflank_board::Game,
        limits: TimeLimits,
        seed: u64,
    ) -> Result<(), Forfeit> {
        match &mut self.chooser {
            Chooser::Function(_) => Ok(()),
            Chooser::Seat(_, player) => player.new_game(game, limits, seed),
        }
    }

    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        Python::attach(|py| py.check_signals()).map_err(|error| self.halt(error))?;
        if let Chooser::Function(function) = &self.chooser {
            return Python::attach(|py| self.call(py, function, turn))
                .map_err(|error| self.halt(error));
        }
        let Chooser::Seat(_, player) = &mut self.chooser else { unreachable!("it is no function") };
        player.choose(turn)
    }

    fn end_game(&mut self) -> Result<Duration, Forfeit> {
        match &mut self.chooser {
            Chooser::Function(_) => Ok(Duration::ZERO),
            Chooser::Seat(_, player) => player.end_game(),
        }
    }
}

impl Drop for Entrant<'_> {
    fn drop(&mut self) {
        if let Chooser::Seat(seat, _) = &self.chooser {
            seat.discard_build();
        }
    }
}

/// Each game with the first player's half points, and that player's Elo lead with its interval.
type Played = (Vec<(Game, usize)>, [Option<f64>; 3]);

/// Plays pairs of games from one opening each, with the colours swapped.
#[pyfunction]
pub fn play_match(
    py: Python<'_>,
    players: [Bound<'_, PyAny>; 2],
    games: i64,
    size: i64,
    seed: u64,
    supervisor: PathBuf,
) -> PyResult<Played> {
    let (size, games) = (board_size(size)?, within::<u64>("games", games, 1, MAX_GAMES)?);
    let (mut setup, raised) = (Setup::default(), OnceLock::new());
    setup.supervisor = supervisor;
    let mut entrants =
        [Entrant::new(&players[0], &setup, &raised)?, Entrant::new(&players[1], &setup, &raised)?];
    let (openings, mut played) =
        (Openings::generated(size, None, seed).map_err(invalid)?, Vec::new());
    for number in 0..games {
        let (opening, first_color) =
            (openings.get(number / 2), [Color::Black, Color::White][number as usize % 2]);
        let given_moves = opening.moves().iter().filter_map(|played| played.square()).count();
        let [first, second] = &mut entrants;
        let [black, white] =
            if first_color == Color::Black { [first, second] } else { [second, first] };
        for (entrant, color) in [(&black, Color::Black), (&white, Color::White)] {
            if let Chooser::Seat(seat, _) = &entrant.chooser {
                seat.check_seating(color, opening.start(), &setup).map_err(invalid)?;
            }
        }
        let seeds = [0, 1]
            .map(|side| seed.wrapping_mul(MAX_GAMES as u64 * 2).wrapping_add(2 * number + side));
        let game =
            py.detach(|| Referee { seeds, ..Referee::default() }.play(opening, [black, white]));
        if let Some(error) = raised.get() {
            return Err(error.clone_ref(py));
        }
        let mut record = Record::new(game.game);
        let details = &mut record.details;
        (details.black, details.white, details.given_moves) =
            (Some(black.name.clone()), Some(white.name.clone()), given_moves);
        if let Some((side, forfeit)) = game.forfeit {
            warn(
                py,
                &format!(
                    "game {}: {} forfeits: {forfeit}",
                    number + 1,
                    details.name(side).unwrap_or_default()
                ),
            )?;
            let outcome = details.outcome.insert(Outcome::won_by(side.opponent()));
            outcome.ending = Some(Ending::Forfeit);
        }
        let winner = record.outcome().and_then(|outcome| outcome.winner);
        played.push((
            Game(record),
            winner.map_or(1, |winner| 2 * usize::from(winner == first_color)),
        ));
    }
    let mut pairs = Pentanomial::default();
    played.chunks_exact(2).for_each(|pair| pairs.0[pair[0].1 + pair[1].1] += 1);
    let elo = pairs.elo();
    Ok((played, [elo.estimate, elo.lower, elo.upper]))
}
