//! What a file says about a game, besides its moves.

use outflank_board::Color;

/// Who played, where and when. Text is kept as it was written, and may hold control characters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Details {
    /// Black's name.
    pub black: Option<String>,
    /// White's name.
    pub white: Option<String>,
    /// Black's rating.
    pub black_rating: Option<String>,
    /// White's rating.
    pub white_rating: Option<String>,
    /// The tournament.
    pub event: Option<String>,
    /// The place or server.
    pub site: Option<String>,
    /// The date, in whatever form the file had it.
    pub date: Option<String>,
    /// The round, or the game's number in a match.
    pub round: Option<String>,
    /// The time control, in whatever form the file had it.
    pub time_control: Option<String>,
    /// A decimal number of discs that is taken off Black's margin.
    pub komi: Option<String>,
    /// How many of the first moves nobody chose, as in XOT. Passes are not counted.
    pub given_moves: usize,
    /// The result, where the board does not show it. See [`Record::outcome`](crate::Record::outcome).
    pub outcome: Option<Outcome>,
    /// PGN tags that are none of the above.
    pub other_tags: Vec<(String, String)>,
    /// Whether a variation had an illegal move, and was read only as far as that.
    pub(crate) has_bad_variation: bool,
}

impl Details {
    /// The name of the player of `color`.
    pub fn name(&self, color: Color) -> Option<&str> {
        if color == Color::Black { self.black.as_deref() } else { self.white.as_deref() }
    }

    pub(crate) fn komi_discs(&self) -> f64 {
        let komi = self.komi.as_deref().and_then(|komi| komi.parse().ok());
        komi.filter(|komi: &f64| komi.is_finite()).unwrap_or(0.0)
    }
}

/// How a game came out, before any komi.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// None for a draw.
    pub winner: Option<Color>,
    /// Black's discs minus White's, if that is known.
    pub margin: Option<i32>,
    /// What cut the game short, if that is known.
    pub ending: Option<Ending>,
}

impl Outcome {
    /// A result by Black's `margin`.
    pub const fn by(margin: i32) -> Self {
        let winner = match margin {
            0 => None,
            1.. => Some(Color::Black),
            _ => Some(Color::White),
        };
        Self { winner, margin: Some(margin), ending: None }
    }

    /// A win by an unknown margin.
    pub const fn won_by(winner: Color) -> Self {
        Self { winner: Some(winner), margin: None, ending: None }
    }
}

/// A way to end a game other than by playing it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The loser gave up.
    Resignation,
    /// The loser's clock ran out.
    Time,
    /// The loser broke a rule, or crashed.
    Forfeit,
    /// The players agreed on the score.
    Agreement,
}

impl Ending {
    /// A word or two in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Resignation => "resignation",
            Self::Time => "time forfeit",
            Self::Forfeit => "forfeit",
            Self::Agreement => "agreement",
        }
    }
}
