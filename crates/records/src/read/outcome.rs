//! Results, in the many ways that files state them.

use outflank_board::Color;

use crate::spelling::{folded, key};
use crate::{Details, Ending, Outcome};

/// What a file says of a game's result. The board may know better.
#[derive(Clone, Default)]
pub struct Stated {
    /// Black's margin after komi.
    pub net_margin: Option<f64>,
    pub outcome: Option<Outcome>,
    pub ending: Option<Ending>,
    /// Results in words, each with its label. They may name a player, so they are read last.
    pub texts: Vec<(&'static str, String)>,
}

impl Stated {
    pub const fn resigned(&mut self, loser: Color) {
        self.outcome = Some(Outcome::won_by(loser.opponent()));
        self.ending = Some(Ending::Resignation);
    }

    /// SGF's `B+30`, `W+R` or `0`, whose margin is after komi. False if `text` is none of those.
    pub fn read_sgf(&mut self, text: &str) -> bool {
        let text = text.trim().to_ascii_uppercase();
        let (winner, sign, how) = match text.split_once('+') {
            Some(("B", how)) => (Color::Black, 1.0, how),
            Some(("W", how)) => (Color::White, -1.0, how),
            _ if ["0", "DRAW"].contains(&text.as_str()) => {
                self.net_margin = Some(0.0);
                return true;
            }
            _ => return false,
        };
        self.outcome = Some(Outcome::won_by(winner));
        self.net_margin = decimal(how).map(|margin| sign * margin);
        self.ending = self.ending.or(match how.chars().next() {
            Some('R') => Some(Ending::Resignation),
            Some('T') => Some(Ending::Time),
            Some('F') => Some(Ending::Forfeit),
            _ => None,
        });
        true
    }

    /// Reads the results in words, and returns those that say something else.
    pub fn read_texts(&mut self, details: &Details) -> Vec<(&'static str, String)> {
        let mut texts = std::mem::take(&mut self.texts);
        texts.retain(|(label, text)| {
            let text = with_colors(text, details);
            let by_code = match (*label, text.strip_suffix(".0").unwrap_or(&text)) {
                ("Winner", "1") => Some(Outcome::won_by(Color::Black)),
                ("Winner", "-1") => Some(Outcome::won_by(Color::White)),
                ("Winner", "0") => Some(Outcome::by(0)),
                _ => None,
            };
            let outcome = by_code.or_else(|| score(&text)).or_else(|| in_words(&text));
            (self.outcome, self.ending) = (self.outcome.or(outcome), self.ending.or(ending(&text)));
            let is_sgf = outcome.is_none() && text.contains('+') && self.read_sgf(&text);
            outcome.is_none() && !is_sgf && !["*", "0-0", "finished"].contains(&text.as_str())
        });
        // A reason alone, such as "resigned", is kept in the result if there is one.
        let has_result = self.outcome.is_some() || self.net_margin.is_some();
        texts.retain(|(_, text)| !has_result || ending(text).is_none());
        texts
    }
}

/// In lower case, and with a player's name at the start replaced by the colour.
fn with_colors(text: &str, details: &Details) -> String {
    let text = folded(text).to_lowercase();
    let named = [Color::Black, Color::White].into_iter().filter_map(|side| {
        let rest = text.strip_prefix(&folded(details.name(side)?).to_lowercase())?;
        (rest.is_empty() || rest.starts_with(' ')).then_some((side, rest))
    });
    match named.min_by_key(|(_, rest)| rest.len()) {
        Some((side, rest)) => format!("{side}{rest}").to_lowercase(),
        None => text,
    }
}

/// Such as `white resigned`, `black wins by 12`, `won by white on time`, `b` or `drawn`.
pub fn in_words(text: &str) -> Option<Outcome> {
    let words: Vec<&str> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
    if words.first().is_some_and(|first| ["draw", "drawn", "tie", "tied"].contains(first)) {
        return Some(Outcome::by(0));
    }
    let subject = words.iter().find_map(|&word| match word {
        "black" | "b" | "noir" | "黒" => Some(Color::Black),
        "white" | "w" | "blanc" | "白" => Some(Color::White),
        _ => None,
    })?;
    let verb = words.iter().find_map(|&word| match word {
        "win" | "wins" | "won" | "winner" => Some(true),
        "lose" | "loses" | "lost" | "loss" => Some(false),
        _ => ending(word).filter(|&how| how != Ending::Agreement).map(|_| false),
    });
    // SGF's `w+time` names the winner, and is read elsewhere.
    let is_sgf = text.starts_with("b+") || text.starts_with("w+");
    let is_winner = verb.or((words.len() == 1 || text.contains('+')).then_some(true));
    let winner = if is_winner.filter(|_| !is_sgf)? { subject } else { subject.opponent() };
    let margin = text
        .rsplit_once(" by ")
        .or(text.rsplit_once('+'))
        .and_then(|(_, discs)| discs.split(' ').next()?.parse::<u16>().ok());
    let sign = if winner == Color::Black { 1 } else { -1 };
    Some(margin.map_or(Outcome::won_by(winner), |discs| Outcome::by(sign * i32::from(discs))))
}

/// A number of discs, which no board has thousands of.
pub fn decimal(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e4)
}

/// `47-17`, `1-0` or `1/2-1/2`: Black comes first. Words may follow.
pub fn score(text: &str) -> Option<Outcome> {
    let (black, white) = text.split_once(['-', ':'])?;
    match [black.trim(), white.trim().split([' ', '(', ',']).next()?] {
        ["1", "0"] => Some(Outcome::won_by(Color::Black)),
        ["0", "1"] => Some(Outcome::won_by(Color::White)),
        ["0", "0"] => None,
        ["1/2", "1/2"] | ["½", "½"] => Some(Outcome::by(0)),
        [black, white] => {
            let discs = |text: &str| text.parse::<u16>().ok().map(i32::from);
            Some(Outcome::by(discs(black)? - discs(white)?))
        }
    }
}

pub fn ending(text: &str) -> Option<Ending> {
    let words = [
        ("resign", Ending::Resignation),
        ("time", Ending::Time),
        ("agree", Ending::Agreement),
        ("forfeit", Ending::Forfeit),
        ("illegal", Ending::Forfeit),
        ("crash", Ending::Forfeit),
        ("disconnect", Ending::Forfeit),
    ];
    let text = key(text);
    words.into_iter().find(|(word, _)| text.contains(word)).map(|(_, ending)| ending)
}
