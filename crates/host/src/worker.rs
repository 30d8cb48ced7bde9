//! From a pairing to the record of its game.

use std::time::{Duration, SystemTime};

use outflank_arena::{Forfeit, Player, ProtocolLog, SearchInfo, TimeLimits, Turn};
use outflank_board::{Color, Game, Position, Square};
use outflank_engine::{Engine, Monitor, Settings, hundredths};
use outflank_fpga::openings::ForcedMoves;

use crate::HostError;
use crate::event::{Event, FORMAT};
use crate::openings::Openings;
use crate::prepared::PreparedEvent;
use crate::record::{End, ForfeitRecord, GameRecord, SearchRecord, side_name};
use crate::referee::{PlayedGame, Referee};
use crate::schedule::Pairing;

const SOLVER_MEGABYTES: usize = 64;

/// Plays one game at a time, and keeps each player for as long as the next game needs it.
#[derive(Default)]
pub struct Worker {
    players: Vec<(usize, Box<dyn Player + Send>)>,
    /// Made for the first adjudication.
    solver: Option<Engine>,
    log: ProtocolLog,
}

impl Worker {
    pub fn play(
        &mut self,
        prepared: &PreparedEvent,
        mut pairing: Pairing,
    ) -> Result<GameRecord, HostError> {
        let event = &prepared.event;
        if prepared.seats[pairing.players[1]].0.is_hardware() {
            pairing.players.reverse();
        }
        self.players.retain(|(player, _)| pairing.players.contains(player));
        let mut black = self.player(prepared, pairing.players[0])?;
        let mut white = self.player(prepared, pairing.players[1])?;
        let (opening, moves) = opening(prepared, pairing);
        let log = self.begin_log(prepared, pairing, &opening)?;
        let referee = Referee {
            limits: pairing.players.map(|player| event.time_control(player).limits()),
            margin: Duration::from_secs_f64(event.margin),
            // From the game's number alone, so that shards and resumed runs play the same games.
            seeds: [0, 1].map(|side| {
                (event.seed ^ (2 * pairing.game + side).rotate_left(32))
                    .wrapping_mul(0x9e37_79b9_7f4a_7c15)
                    .rotate_left(32)
            }),
            stop_at_empties: event.adjudicate.unwrap_or(0),
            log: log.as_ref(),
        };
        let mut forced = Forced { player: white.as_mut(), moves, opening: length(&opening) };
        let played = referee.play(opening, [black.as_mut(), &mut forced]);
        let mut record = record(event, pairing, forced.opening, &played, log.is_some());
        record.cycles = black.cycles().to_vec();
        record.warnings = [&black, &white].map(|player| player.warnings().to_vec());

        let position = played.game.position();
        if let Some((loser, _)) = played.forfeit {
            // Otherwise a bot that never moves would score against any that fails sooner.
            let (winner, has_moved) =
                (loser.opponent(), played.chosen.iter().any(|it| it.side != loser));
            let player =
                [&mut black, &mut white].into_iter().nth(winner as usize).filter(|_| !has_moved);
            if let Some(Err(forfeit)) =
                player.map(|it| referee.try_one_move(&played.game, winner, it.as_mut()))
            {
                let name = &event.players[pairing.players[winner as usize]].name;
                record.second_forfeit = Some(ForfeitRecord::new(winner, name, &forfeit, position));
                record.score = 0;
            }
        } else if !position.is_over() {
            (record.score, record.end) = (self.solve(position)?, End::Adjudicated);
        }
        if let Some(log) = log {
            for ForfeitRecord { side, reason, .. } in record.forfeits() {
                log.write('#', format_args!("The {side} player forfeits: {reason}"));
            }
            log.write('#', format_args!("{:?}, {:+} for Black", record.end, record.score));
            log.end();
        }
        self.players = pairing.players.into_iter().zip([black, white]).collect();
        Ok(record)
    }

    fn player(
        &mut self,
        prepared: &PreparedEvent,
        wanted: usize,
    ) -> Result<Box<dyn Player + Send>, HostError> {
        if let Some(place) = self.players.iter().position(|(player, _)| *player == wanted) {
            return Ok(self.players.swap_remove(place).1);
        }
        let (seat, mut setup) = prepared.seats[wanted].clone();
        setup.protocol_log =
            prepared.protocol_logs.as_ref().map(|_| self.log.written_by(&log_name(wanted)));
        seat.player(&setup).map_err(HostError::new)
    }

    fn begin_log(
        &self,
        prepared: &PreparedEvent,
        pairing: Pairing,
        opening: &Game,
    ) -> Result<Option<ProtocolLog>, HostError> {
        let Some(folder) = &prepared.protocol_logs else { return Ok(None) };
        let (path, log) =
            (folder.join(format!("game-{}.log", pairing.game)), self.log.written_by("host   "));
        log.begin(&path).map_err(HostError::at(&path))?;
        let now = humantime::format_rfc3339_millis(SystemTime::now());
        log.write(
            '#',
            format_args!("Game {} begins at {now}, from {}", pairing.game, opening.position()),
        );
        for (side, player) in [Color::Black, Color::White].into_iter().zip(pairing.players) {
            let (name, seat) = (log_name(player), &prepared.seats[player].0);
            log.write('#', format_args!("{side} is {name}: {seat}"));
        }
        Ok(Some(log))
    }

    /// Black's margin with perfect play.
    fn solve(&mut self, position: &Position) -> Result<i32, HostError> {
        let mut settings = Settings::default();
        (settings.threads, settings.hash_megabytes) = (1, SOLVER_MEGABYTES);
        let solver = self.solver.take().map_or_else(|| Engine::new(settings), Ok);
        let solver = self.solver.insert(solver.map_err(HostError::new)?);
        let score = solver.solve(position, &Monitor::new()).bounds.exact();
        let score = score.ok_or_else(|| HostError::new(format!("{position} was not solved")))?;
        Ok(if position.turn() == Color::Black { score } else { -score })
    }
}

/// A seat's own name may be long, and need not be unique.
fn log_name(player: usize) -> String {
    format!("player{}", player + 1)
}

fn opening(prepared: &PreparedEvent, pairing: Pairing) -> (Game, ForcedMoves) {
    let PreparedEvent { event, seats, openings, .. } = prepared;
    // Where the colours cannot be swapped, no opening is played twice.
    let (opening, forced_length) = match (seats[pairing.players[0]].0.is_hardware(), openings) {
        (false, _) => (openings.get(pairing.opening), 0),
        (true, Openings::Listed { .. }) => (openings.get(pairing.place), 0),
        (true, Openings::Generated { size, moves, .. }) => {
            (Game::new(Position::start(*size)), *moves)
        }
    };
    (
        opening,
        ForcedMoves::new(event.seed, pairing.place, event.rounds * event.games, forced_length),
    )
}

/// Without passes.
fn length(game: &Game) -> usize {
    game.moves().iter().filter_map(|played| played.square()).count()
}

/// A player whose first moves may be made for it.
struct Forced<'a> {
    player: &'a mut dyn Player,
    moves: ForcedMoves,
    /// The length of the game after the last move that was given.
    opening: usize,
}

impl Player for Forced<'_> {
    fn new_game(&mut self, game: &Game, limits: TimeLimits, seed: u64) -> Result<(), Forfeit> {
        self.player.new_game(game, limits, seed)
    }

    fn choose(&mut self, turn: &Turn) -> Result<Square, Forfeit> {
        let Some(square) = self.moves.next(turn.game) else { return self.player.choose(turn) };
        self.opening = length(turn.game) + 1;
        Ok(square)
    }

    fn end_game(&mut self) -> Result<Duration, Forfeit> {
        self.player.end_game()
    }

    fn search_info(&self) -> SearchInfo {
        self.player.search_info()
    }
}

fn record(
    event: &Event,
    pairing: Pairing,
    opening: usize,
    played: &PlayedGame,
    is_logged: bool,
) -> GameRecord {
    let (game, names) = (&played.game, pairing.players.map(|at| event.players[at].name.clone()));
    let area = game.position().size().area() as i32;
    let (score, end) = match &played.forfeit {
        None => (game.position().margin(Color::Black), End::Finished),
        Some((side, forfeit)) => {
            (if *side == Color::Black { -area } else { area }, forfeit.offence.into())
        }
    };
    let forfeit = played.forfeit.as_ref().map(|(side, forfeit)| {
        ForfeitRecord::new(*side, &names[*side as usize], forfeit, game.position())
    });
    let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
    let free_moves =
        &played.chosen[played.chosen.len() - (length(game) - opening.min(length(game)))..];
    // Bare times of an untimed game would only make the file many times larger.
    let is_of_interest = is_logged
        || pairing
            .players
            .iter()
            .any(|&player| event.time_control(player).limits().longest().is_some())
        || free_moves.iter().any(|chosen| chosen.info != SearchInfo::default());
    let searches = free_moves.iter().filter(|_| is_of_interest).map(|chosen| SearchRecord {
        square: chosen.square.to_string(),
        side: side_name(chosen.side),
        value: chosen.info.value.map(hundredths),
        depth: chosen.info.depth,
        nodes: chosen.info.nodes,
        seconds: seconds(chosen.time),
    });
    let [black, white] = names;
    GameRecord {
        format: FORMAT,
        game: pairing.game,
        black,
        white,
        size: event.size,
        start: (*game.start() != Position::start(event.board_size()))
            .then(|| game.start().to_string()),
        moves: game.transcript(),
        score,
        end,
        forfeit,
        second_forfeit: None,
        players: pairing.players,
        opening,
        cpu: played.processor_time.map(seconds),
        cycles: Vec::new(),
        warnings: Default::default(),
        searches: searches.collect(),
    }
}
