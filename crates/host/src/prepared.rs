//! An event that is ready to play: its defaults filled in, and its players and openings checked.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use outflank_arena::{Seat, Setup};
use outflank_board::{Color, Position, Size};

use crate::HostError;
use crate::event::{Entrant, Event, FORMAT, PairingMethod, System, checksum};
use crate::openings::Openings;
use crate::settings::{PlayerSettings, Settings};
use crate::time_control::TimeControl;

pub struct PreparedEvent {
    pub event: Event,
    /// Each player's seat and surroundings.
    pub seats: Vec<(Seat, Setup)>,
    pub openings: Openings,
    /// How many games are played at a time.
    pub jobs: usize,
    /// The folder for a protocol log of each game, if they are kept.
    pub protocol_logs: Option<PathBuf>,
}

impl PreparedEvent {
    /// Checks everything that can be checked before the first game. `base` supplies what is no
    /// part of an event, and the defaults of the limits on programs.
    pub fn new(settings: &Settings, mut base: Setup, jobs: usize) -> Result<Self, HostError> {
        let seats =
            settings.players.iter().map(|entry| entry.0.seat()).collect::<Result<Vec<_>, _>>()?;
        let size = Size::new(settings.size.unwrap_or(Size::STANDARD.side()));
        let size = size.map_err(|error| HostError::new(format!("size: {error}")))?;
        // A fixed default, so that the same command resumes and shards agree.
        let seed = settings.seed.unwrap_or(1);
        let openings = match &settings.openings {
            Some(path) => Openings::listed(size, path)?,
            None => Openings::generated(size, settings.opening_moves, seed)?,
        };
        base.folder = settings.folder.clone().unwrap_or(base.folder);
        let system = settings.system.unwrap_or(System::RoundRobin);
        let knockout_rounds = seats.len().next_power_of_two().ilog2().into();
        let (games, rounds) = if system == System::Swiss { (1, knockout_rounds) } else { (2, 1) };
        let players = seats.iter().zip(&settings.players).map(|(seat, entry)| {
            Ok(Entrant { time_control: time_odds(&entry.0, settings), ..entrant(seat, &base)? })
        });
        let event = Event {
            format: FORMAT,
            system,
            players: players.collect::<Result<_, HostError>>()?,
            size: size.side(),
            games: settings.games.unwrap_or(games),
            rounds: settings.rounds.unwrap_or(rounds),
            openings: openings.source(),
            seed,
            depth: settings.depth,
            time: settings.time,
            increment: settings.increment.unwrap_or(0.0),
            move_time: settings.move_time,
            margin: settings.margin.unwrap_or(base.margin.as_secs_f64()),
            timeout: settings.timeout.unwrap_or(base.timeout.as_secs_f64()),
            startup_time: settings.startup_time.unwrap_or(base.startup_time.as_secs_f64()),
            memory: settings.memory.unwrap_or(base.memory_megabytes),
            sprt: settings.sprt,
            shard: settings.shard,
            adjudicate: settings.adjudicate,
            pairing: (system == System::Swiss).then_some(PairingMethod::Matching),
        };
        event.check()?;
        let seats = seats.into_iter().map(|seat| (seat, event.setup(&base))).collect();
        let prepared = Self { event, seats, openings, jobs, protocol_logs: None };
        prepared.check_seating()?;
        Ok(prepared)
    }

    /// Refuses an event that one of its seats could not play.
    fn check_seating(&self) -> Result<(), HostError> {
        let start = match self.openings {
            Openings::Generated { size, .. } => Position::start(size),
            Openings::Listed { .. } => *self.openings.get(0).position(),
        };
        let mut only_black = (0..self.seats.len()).filter(|&at| self.seats[at].0.is_hardware());
        // In a gauntlet, the others never meet.
        if let (Some(one), Some(other)) = (only_black.next(), only_black.next())
            && (self.event.system != System::Gauntlet || one == 0)
        {
            let [one, other] = [one, other].map(|player| self.seats[player].0.name());
            return Err(HostError::new(format!(
                "{one} and {other} cannot meet, as hardware plays only Black: run a gauntlet, \
                 with their opponent as its first player"
            )));
        }
        for (seat, setup) in &self.seats {
            // Hardware cannot be given even the moves of an opening.
            for start in
                seat.is_hardware().then_some(start).into_iter().chain(self.openings.other_starts())
            {
                seat.check_seating(Color::Black, &start, setup).map_err(HostError::new)?;
            }
            if seat.plays_one_game_at_a_time() && self.jobs > 1 {
                return Err(HostError::new(format!("jobs: {seat} plays one game at a time")));
            }
        }
        Ok(())
    }

    /// Gives each player a file in `folder` for what it writes to stderr, and if asked each game
    /// one for its protocol log.
    pub fn log_to(&mut self, folder: &Path, each_game: bool) -> Result<(), HostError> {
        fs::create_dir_all(folder).map_err(HostError::at(folder))?;
        self.protocol_logs = each_game.then(|| folder.to_owned());
        for (number, (seat, setup)) in (1..).zip(&mut self.seats) {
            let name =
                seat.name().chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' });
            setup.log = Some(folder.join(format!("{number}-{}.log", name.collect::<String>())));
        }
        Ok(())
    }
}

fn entrant(seat: &Seat, setup: &Setup) -> Result<Entrant, HostError> {
    seat.player(setup).map_err(HostError::new)?;
    let read = |path: &Path| fs::read(setup.folder.join(path)).map_err(HostError::at(path));
    let source = seat.source().map(read).transpose()?.map(|bytes| checksum([bytes]));
    let with_checksum = |path: PathBuf| {
        let sum = crc_of(&setup.folder.join(&path)).map_err(HostError::at(&path))?;
        Ok((path.to_string_lossy().into_owned(), format!("{sum:08x}")))
    };
    let files =
        seat.files(setup).into_iter().map(with_checksum).collect::<Result<_, HostError>>()?;
    let (name, seat) = (seat.name().to_owned(), seat.to_string());
    Ok(Entrant { name, seat, source, files, time_control: None })
}

/// A program may have hundreds of megabytes, for which CRC-32 is far faster than [`checksum`].
fn crc_of(path: &Path) -> io::Result<u32> {
    let (mut file, mut crc) =
        (BufReader::with_capacity(1 << 16, File::open(path)?), crc32fast::Hasher::new());
    while let chunk @ [_, ..] = file.fill_buf()? {
        crc.update(chunk);
        let length = chunk.len();
        file.consume(length);
    }
    Ok(crc.finalize())
}

/// None for a player that has no time of its own.
fn time_odds(player: &PlayerSettings, event: &Settings) -> Option<TimeControl> {
    player.time.or(player.increment).or(player.move_time).map(|_| TimeControl {
        time: player.time.or(event.time),
        increment: player.increment.or(event.increment).unwrap_or(0.0),
        move_time: player.move_time.or(event.move_time),
    })
}
