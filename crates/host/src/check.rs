//! The compliance check: a bot's faults, found one step at a time.

use std::fs;
use std::time::{Duration, Instant};

use outflank_arena::supervisor::TempFolder;
use outflank_arena::{Forfeit, Player, Seat, Setup, TimeLimits};
use outflank_board::{Color, Game, Move, Position, Size};
use outflank_fpga::CycleCount;

use crate::HostError;
use crate::referee::Referee;

/// Hardware cannot be given a game with a pass, so it plays until one comes up, within these.
const MOST_GAMES: usize = 60;
const MOST_TIME: Duration = Duration::from_secs(60);
const LOG: &str = "stderr";

/// How a step of the check went.
pub enum StepResult {
    Passed,
    /// The pass that the step is about never came up.
    Skipped,
    Failed(Box<Failure>),
}

pub struct Failure {
    pub forfeit: Forfeit,
    /// The game in which it came, if there was one.
    pub game: Option<Game>,
    /// What the bot wrote to stderr.
    pub log: String,
}

enum Step {
    Build,
    Start,
    /// From this game on, with the bot as this colour.
    Play(Game, Color),
    /// As Black, until this side has passed in a game.
    AwaitPass(Color),
}

/// A check under way. As an iterator it runs the steps up to the first that fails, and gives each
/// with what it claims, such as "compiles".
pub struct Check {
    seat: Seat,
    setup: Setup,
    start: Game,
    steps: std::vec::IntoIter<(String, Step)>,
    /// None after a failure.
    bot: Option<Box<dyn Player + Send>>,
    opponent: Box<dyn Player + Send>,
    /// Holds the bot's stderr.
    folder: TempFolder,
    games: Vec<Game>,
    began: Instant,
    /// Of the bot's moves so far, if it is simulated hardware.
    pub cycles: CycleCount,
}

fn random_player(setup: &Setup) -> Result<Box<dyn Player + Send>, HostError> {
    "random".parse::<Seat>().and_then(|seat| seat.player(setup)).map_err(HostError::new)
}

impl Check {
    /// An error is no fault of the bot: a missing tool, or a board that its kind cannot play.
    pub fn new(seat: Seat, size: Size, mut setup: Setup) -> Result<Self, HostError> {
        let folder = TempFolder::new(&setup).map_err(HostError::new)?;
        setup.log = Some(folder.path().join(LOG));
        setup.checks_conventions = true;
        let start = Game::new(Position::start(size));
        seat.check_seating(Color::Black, start.position(), &setup).map_err(HostError::new)?;
        let bot = Some(seat.player(&setup).map_err(HostError::new)?);

        let mut steps = Vec::new();
        let mut add = |claim: &str, step| steps.push((claim.to_owned(), step));
        if seat.source().is_some() {
            add("compiles", Step::Build);
        }
        add(&format!("starts, and accepts a game on {size}"), Step::Start);
        add("plays a whole game as Black", Step::Play(start.clone(), Color::Black));
        let [opponent_passes, bot_passes] = if seat.is_hardware() {
            [Step::AwaitPass(Color::White), Step::AwaitPass(Color::Black)]
        } else {
            add("plays a second game, as White", Step::Play(start.clone(), Color::White));
            let passing = game_with_a_pass(&start, &setup)?;
            let passer = passing.position().turn();
            [Step::Play(passing.clone(), passer.opponent()), Step::Play(passing, passer)]
        };
        add("moves after its opponent has had to pass", opponent_passes);
        add("plays on after it has had to pass", bot_passes);
        Ok(Self {
            opponent: random_player(&setup)?,
            seat,
            setup,
            start,
            steps: steps.into_iter(),
            bot,
            folder,
            games: Vec::new(),
            began: Instant::now(),
            cycles: CycleCount::default(),
        })
    }

    /// `seed` is White's.
    fn play(
        &mut self,
        game: Game,
        color: Color,
        bot: &mut dyn Player,
        seed: u64,
    ) -> Result<(), Forfeit> {
        let opponent = self.opponent.as_mut();
        let players: [&mut dyn Player; 2] =
            if color == Color::Black { [&mut *bot, opponent] } else { [opponent, &mut *bot] };
        let played = Referee { seeds: [1, seed], ..Referee::default() }.play(game, players);
        self.cycles.add(bot.cycles());
        self.games.push(played.game);
        played.forfeit.map_or(Ok(()), |(_, forfeit)| Err(forfeit))
    }

    fn await_pass(&mut self, passer: Color, bot: &mut dyn Player) -> Result<StepResult, Forfeit> {
        let shows_it = |game: &Game| {
            let turns = game.history().map(|(position, played)| (position.turn(), played));
            let mut since = turns.skip_while(|&turn| turn != (passer, Move::Pass));
            since.any(|(side, played)| side == Color::Black && played != Move::Pass)
        };
        while !self.games.iter().any(shows_it) {
            if self.games.len() >= MOST_GAMES || self.began.elapsed() > MOST_TIME {
                return Ok(StepResult::Skipped);
            }
            self.play(self.start.clone(), Color::Black, bot, 2 + self.games.len() as u64)?;
        }
        Ok(StepResult::Passed)
    }

    fn run(&mut self, step: Step, bot: &mut dyn Player) -> Result<StepResult, Forfeit> {
        match step {
            Step::Build => self.seat.build(&self.setup)?,
            Step::Start => bot.new_game(&self.start, TimeLimits::default(), 1)?,
            Step::Play(game, color) => self.play(game, color, bot, 2)?,
            Step::AwaitPass(passer) => return self.await_pass(passer, bot),
        }
        Ok(StepResult::Passed)
    }
}

impl Iterator for Check {
    type Item = (String, StepResult);

    fn next(&mut self) -> Option<Self::Item> {
        let ((claim, step), mut bot) = self.steps.next().zip(self.bot.take())?;
        let result = match self.run(step, bot.as_mut()) {
            Ok(result) => {
                self.bot = Some(bot);
                result
            }
            Err(forfeit) => {
                // Its log is complete only once it has ended.
                drop(bot);
                let log = fs::read(self.folder.path().join(LOG)).unwrap_or_default();
                let log = String::from_utf8_lossy(&log).into_owned();
                StepResult::Failed(Box::new(Failure { forfeit, game: self.games.pop(), log }))
            }
        };
        Some((claim, result))
    }
}

/// A random game, cut where a side first has to pass.
fn game_with_a_pass(start: &Game, setup: &Setup) -> Result<Game, HostError> {
    let (mut black, mut white) = (random_player(setup)?, random_player(setup)?);
    let mut seed = 0;
    loop {
        seed += 2;
        let players: [&mut dyn Player; 2] = [black.as_mut(), white.as_mut()];
        let referee = Referee { seeds: [seed, seed + 1], ..Referee::default() };
        let mut game = referee.play(start.clone(), players).game;
        // Early enough that both sides still have moves to make.
        let early = |position: &Position| position.must_pass() && position.empties().len() >= 4;
        let length = game.history().position(|(position, _)| early(position));
        if let Some(length) = length {
            while game.moves().len() > length {
                game.undo();
            }
            return Ok(game);
        }
    }
}
