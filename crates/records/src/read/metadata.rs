//! The facts that every format gives about a game, under whatever labels it has for them.

use outflank_board::{Color, Position, Size};

use super::replay::Replay;
use crate::error::Cause;
use crate::spelling::{excerpt, folded, key, name};
use crate::{Details, Ending, Outcome, Record};

/// For a name, a date or the like.
pub const MAX_FIELD_BYTES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Moves,
    Start,
    Size,
    Variant,
    Black,
    White,
    BlackRating,
    WhiteRating,
    Event,
    Site,
    Date,
    Round,
    TimeControl,
    Komi,
    Given,
    Result,
    Winner,
    Ending,
}

impl Field {
    /// What a PGN tag, a column or a JSON key is about.
    pub fn labelled(label: &str) -> Option<Self> {
        Some(match key(label).as_str() {
            "moves" | "gamemoves" | "movelist" | "movesequence" | "sequence" | "transcript"
            | "gamerecord" | "kifu" | "棋譜" | "coups" => Self::Moves,
            "fen" | "start" | "startpos" | "startposition" | "position" => Self::Start,
            "size" | "boardsize" => Self::Size,
            "variant" => Self::Variant,
            "black" | "blackplayer" | "blackname" | "blackplayername" | "playerblack" | "黒"
            | "黒番" | "noir" => Self::Black,
            "white" | "whiteplayer" | "whitename" | "whiteplayername" | "playerwhite" | "白"
            | "白番" | "blanc" => Self::White,
            "blackelo" | "blackrating" => Self::BlackRating,
            "whiteelo" | "whiterating" => Self::WhiteRating,
            "event" | "tournament" | "tournamentname" | "大会" => Self::Event,
            "site" | "place" => Self::Site,
            "date" | "created" | "year" | "日付" => Self::Date,
            "round" => Self::Round,
            "timecontrol" => Self::TimeControl,
            "komi" => Self::Komi,
            "givenmoves" => Self::Given,
            "result" => Self::Result,
            "winner" => Self::Winner,
            "termination" | "end" => Self::Ending,
            _ => return None,
        })
    }
}

#[derive(Default)]
pub struct Metadata {
    pub details: Details,
    pub size: Option<Size>,
    pub start: Option<Position>,
    /// The stated result: Black's margin after komi, or else the winner.
    pub net_margin: Option<f64>,
    pub outcome: Option<Outcome>,
    pub ending: Option<Ending>,
}

impl Metadata {
    /// Notes a fact. Of two for one field, the first counts.
    pub fn set(&mut self, field: Field, value: &str) -> Result<(), Cause> {
        if value.len() > MAX_FIELD_BYTES {
            return Err(Cause::malformed(format!(
                "{:?} is longer than the limit of {MAX_FIELD_BYTES} bytes",
                excerpt(value)
            )));
        }
        let Some(value) = name(value) else { return Ok(()) };
        let details = &mut self.details;
        let text = match field {
            Field::Black => &mut details.black,
            Field::White => &mut details.white,
            Field::BlackRating => &mut details.black_rating,
            Field::WhiteRating => &mut details.white_rating,
            Field::Event => &mut details.event,
            Field::Site => &mut details.site,
            Field::Date => &mut details.date,
            Field::Round => &mut details.round,
            Field::TimeControl => &mut details.time_control,
            _ => return self.interpret(field, &folded(&value)),
        };
        text.get_or_insert(value);
        Ok(())
    }

    fn interpret(&mut self, field: Field, value: &str) -> Result<(), Cause> {
        let bad = |what: &str| Cause::malformed(format!("{:?} is not {what}", excerpt(value)));
        // Spreadsheets and data frames write 8 as 8.0.
        let whole = value.strip_suffix(".0").unwrap_or(value);
        match field {
            Field::Start if value.contains('/') => self.start = Some(fen(value)?),
            Field::Start => self.start = Some(value.parse()?),
            Field::Size if whole == "88" => return Err(octagon()),
            Field::Size => {
                self.size = Some(whole.replace([':', '×'], "x").replace(' ', "").parse()?)
            }
            Field::Variant => self.set_variant(value)?,
            Field::Komi => {
                let komi = value.replace(',', ".");
                let discs = decimal(&komi).ok_or_else(|| bad("a komi"))?;
                self.details.komi = (discs != 0.0).then_some(komi);
            }
            Field::Given => {
                self.details.given_moves = whole.parse().map_err(|_| bad("a number of moves"))?;
            }
            Field::Result => self.outcome = self.outcome.or(score(value)),
            Field::Winner => self.outcome = self.outcome.or(winner(whole)),
            Field::Ending => self.ending = ending(value),
            _ => {}
        }
        Ok(())
    }

    fn set_variant(&mut self, variant: &str) -> Result<(), Cause> {
        let word = key(variant);
        match word.as_str() {
            "xot" => self.details.given_moves = 8,
            "othello" | "reversi" | "standard" | "normal" | "classic" | "fromposition"
            | "random" => {}
            _ if word.contains("anti") => return Err(anti()),
            _ if word.contains("octa") || word == "88" => return Err(octagon()),
            _ => {
                let unknown = |_| Cause::Variant(format!("the variant {:?}", excerpt(variant)));
                self.size = Some(word.parse().map_err(unknown)?);
            }
        }
        Ok(())
    }

    /// The game before its first move. `assumed` is the size if nothing says otherwise.
    pub fn begin(&self, assumed: Size) -> Result<Replay, Cause> {
        match (self.start, self.size) {
            (Some(start), Some(size)) if start.size() != size => Err(Cause::malformed(format!(
                "the size is given as {size}, but the starting board is {}",
                start.size()
            ))),
            (Some(start), _) => Ok(Replay::new(start)),
            (None, Some(size)) => Ok(Replay::new(Position::start(size))),
            (None, None) => Ok(Replay::assuming(assumed)),
        }
    }

    pub fn finish(self, replay: Replay) -> Result<Record, Cause> {
        let (after_moves, placed) = (replay.result.as_deref().and_then(score), replay.placed());
        let mut record = replay.finish()?;
        let end = record.game.position();
        let area = end.size().area() as f64;
        let gross = self.net_margin.map(|net| net + self.details.komi_discs());
        let by_margin = gross.map(|margin| Outcome::by(margin.round().clamp(-area, area) as i32));
        let possible = |outcome: &Outcome| f64::from(outcome.margin.unwrap_or(0).abs()) <= area;
        let stated = by_margin.or(self.outcome).or(after_moves).filter(possible);
        // The board knows best: some programs write the wrong winner, or leave out empty squares.
        let stands = self.ending.is_some() || !end.is_over();
        record.details = Details {
            outcome: stated.filter(|_| stands).map(|o| Outcome { ending: self.ending, ..o }),
            given_moves: self.details.given_moves.min(placed),
            had_variations: record.details.had_variations || self.details.had_variations,
            ..self.details
        };
        Ok(record)
    }
}

pub fn anti() -> Cause {
    Cause::Variant("anti-Othello".to_owned())
}

pub fn octagon() -> Cause {
    Cause::Variant("Othello on the octagon board (88 squares)".to_owned())
}

/// A number of discs, which no board has thousands of.
pub fn decimal(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e4)
}

/// `47-17`, `1-0` or `1/2-1/2`: Black comes first.
fn score(text: &str) -> Option<Outcome> {
    let (black, white) = text.split_once(['-', ':'])?;
    match [black.trim(), white.trim()] {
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

fn winner(text: &str) -> Option<Outcome> {
    match text.to_ascii_lowercase().as_str() {
        "1" | "black" => Some(Outcome::won_by(Color::Black)),
        "-1" | "white" => Some(Outcome::won_by(Color::White)),
        "0" | "draw" => Some(Outcome::by(0)),
        _ => None,
    }
}

fn ending(text: &str) -> Option<Ending> {
    let words = [
        ("resign", Ending::Resignation),
        ("time", Ending::Time),
        ("agree", Ending::Agreement),
        ("forfeit", Ending::Forfeit),
        ("illegal", Ending::Forfeit),
        ("crash", Ending::Forfeit),
    ];
    let text = key(text);
    words.into_iter().find(|(word, _)| text.contains(word)).map(|(_, ending)| ending)
}

/// Edax's FEN: the last row first, `p` for Black, `P` for White, numbers for empty squares.
fn fen(text: &str) -> Result<Position, Cause> {
    let bad = |why: &str| Cause::malformed(format!("bad FEN {:?}: {why}", excerpt(text)));
    let mut fields = text.split_whitespace();
    let rows: Vec<&str> = fields.next().unwrap_or_default().split('/').collect();
    let mut squares = String::new();
    for row in rows.iter().rev() {
        let (before, mut empties) = (squares.len(), 0);
        for symbol in row.chars() {
            if let Some(digit) = symbol.to_digit(10) {
                empties = (10 * empties + digit as usize).min(Size::MAX.area());
                continue;
            }
            squares.push_str(&"-".repeat(std::mem::take(&mut empties)));
            squares.push(match symbol {
                'p' => 'X',
                'P' => 'O',
                _ => return Err(bad("a disc is p for Black or P for White")),
            });
        }
        squares.push_str(&"-".repeat(empties));
        if squares.len() - before != rows.len() {
            return Err(bad("the board is not square"));
        }
    }
    let board = format!("{squares} {}", fields.next().unwrap_or_default());
    board.parse().map_err(|error| bad(&format!("{error}")))
}
