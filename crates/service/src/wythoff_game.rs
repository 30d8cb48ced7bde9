//! Wythoff's game, on heaps that fit a screen.

use outflank_wythoff::{Generator, Heap, Heaps, Move, Rules, Solver};
use serde::Deserialize;

/// The largest heap. The assignment deals up to 50.
pub const MAX_HEAP: u64 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    Perfect,
    Random,
    Person,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    pub rules: Rules,
    pub start: Heaps,
    pub opponent: Opponent,
    /// It makes no difference between two people.
    pub computer_starts: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WythoffError {
    #[error("use heaps of 0 to {MAX_HEAP}, with at least one marble between them")]
    Heaps,
    #[error("there is nothing to take there")]
    Empty,
    #[error("take 1 to {0} there")]
    Amount(u64),
}

/// A game in progress.
#[derive(Clone, Debug)]
pub struct WythoffGame {
    settings: Settings,
    solver: Solver,
    /// Each move, with the heaps that it left.
    moves: Vec<(Move, Heaps)>,
}

/// The assignment's generator, from one of our seeds.
pub fn generator(seed: u64) -> Generator {
    // Small seeds would all make the same first draws.
    let mixed = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    Generator::new((mixed >> 33) as u32, mixed as u32 >> 1)
}

/// Such as `3 from A`.
pub fn describe(Move { heap, take }: Move) -> String {
    format!("{take} from {}", ["A", "B", "both"][heap as usize])
}

impl WythoffGame {
    pub fn new(settings: Settings) -> Result<Self, WythoffError> {
        let Settings { rules, start, .. } = settings;
        if start.is_empty() || start.a.max(start.b) > MAX_HEAP {
            return Err(WythoffError::Heaps);
        }
        let solver = Solver::new(rules, start).map_err(|_| WythoffError::Heaps)?;
        Ok(Self { settings, solver, moves: Vec::new() })
    }

    pub const fn settings(&self) -> Settings {
        self.settings
    }

    pub fn moves(&self) -> &[(Move, Heaps)] {
        &self.moves
    }

    pub fn heaps(&self) -> Heaps {
        self.moves.last().map_or(self.settings.start, |&(_, heaps)| heaps)
    }

    /// The most that may now be taken from `heap`.
    pub fn limit(&self, heap: Heap) -> u64 {
        self.heaps().limit(self.settings.rules, heap)
    }

    /// An illegal move changes nothing.
    pub fn play(&mut self, played: Move) -> Result<(), WythoffError> {
        let limit = self.limit(played.heap);
        let error = if limit == 0 { WythoffError::Empty } else { WythoffError::Amount(limit) };
        self.moves.push((played, self.heaps().play(self.settings.rules, played).ok_or(error)?));
        Ok(())
    }

    /// Whether the computer makes the move of this number, counted from 0.
    fn is_computers(&self, number: usize) -> bool {
        self.settings.opponent != Opponent::Person
            && number.is_multiple_of(2) == self.settings.computer_starts
    }

    pub fn awaits_computer(&self) -> bool {
        !self.heaps().is_empty() && self.is_computers(self.moves.len())
    }

    /// Makes the computer's move, if it is its turn.
    pub fn reply(&mut self, seed: u64) {
        let chosen = match self.settings.opponent {
            _ if !self.awaits_computer() => None,
            Opponent::Random => generator(seed).choose(self.settings.rules, self.heaps()),
            _ => self.solver.choose(self.heaps()),
        };
        if let Some(played) = chosen {
            self.play(played).expect("the computer's moves are legal");
        }
    }

    /// The number of the last move that a person made, which is how many an undo keeps.
    pub fn last_choice(&self) -> Option<usize> {
        (0..self.moves.len()).rfind(|&number| !self.is_computers(number))
    }

    /// Takes back a person's last move and the reply to it. False if there is none.
    pub fn undo(&mut self) -> bool {
        self.last_choice().map(|kept| self.moves.truncate(kept)).is_some()
    }

    pub fn winning_moves(&self) -> Vec<Move> {
        self.solver.winning_moves(self.heaps())
    }

    /// Every position within the first heaps in which the player to move loses.
    pub fn losing_positions(&self) -> impl Iterator<Item = Heaps> {
        let Heaps { a, b } = self.settings.start;
        let positions = (0..=a).flat_map(move |a| (0..=b).map(move |b| Heaps { a, b }));
        positions.filter(|&heaps| self.solver.winning_moves(heaps).is_empty())
    }

    /// Who makes the move of this number, and the ending that a verb of theirs takes.
    fn player(&self, number: usize) -> (&'static str, &'static str) {
        match self.settings.opponent {
            Opponent::Person => (["Player 1", "Player 2"][number % 2], "s"),
            _ if self.is_computers(number) => ("The computer", "s"),
            _ => ("You", ""),
        }
    }

    /// A sentence for each move.
    pub fn history(&self) -> impl DoubleEndedIterator<Item = String> {
        self.moves.iter().enumerate().map(|(number, &(played, _))| {
            let (player, ending) = self.player(number);
            format!("{player} take{ending} {}.", describe(played))
        })
    }

    /// Whose turn it is, or who has won.
    pub fn status(&self) -> String {
        if self.heaps().is_empty() {
            let (winner, ending) = self.player(self.moves.len() - 1);
            return format!("{winner} win{ending}.");
        }
        match self.player(self.moves.len()) {
            (_, "") => "Your move.".to_owned(),
            (player, _) => format!("{player} is to move."),
        }
    }

    pub fn hint(&self) -> String {
        let wins: Vec<String> = self.winning_moves().into_iter().map(describe).collect();
        match wins.is_empty() {
            true => "Every move loses against perfect play.".to_owned(),
            false => format!("To win, take {}.", wins.join(", or ")),
        }
    }

    pub fn rule(&self) -> &'static str {
        match self.settings.rules {
            Rules::Classic => "Take any number from one heap, or as many from both.",
            _ => "Take up to half of one heap, or as many from both. A lone marble may be taken.",
        }
    }
}
