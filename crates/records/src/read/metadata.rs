//! The facts that every format gives about a game, under whatever labels it has for them.

use outflank_board::{Position, Size};

use super::fen::fen;
use super::outcome::{Stated, decimal, score};
use super::replay::Replay;
use crate::error::Cause;
use crate::spelling::{excerpt, folded, key, name};
use crate::{Details, Outcome, Record};

/// For a name, a date or the like.
pub const MAX_FIELD_BYTES: usize = 4096;
pub const MAX_TAGS: usize = 200;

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
    /// SGF's result, whose margin is after komi.
    NetResult,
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

#[derive(Clone, Default)]
pub struct Metadata {
    pub details: Details,
    pub size: Option<Size>,
    pub start: Option<Position>,
    pub stated: Stated,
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

    /// Keeps a fact that has no field, unless one of that label is kept already.
    pub fn keep_tag(&mut self, label: &str, value: &str) {
        let tags = &mut self.details.other_tags;
        let is_new = tags.len() < MAX_TAGS / 2 && tags.iter().all(|(other, _)| other != label);
        let value =
            name(value).filter(|value| is_new && label.len() + value.len() <= MAX_FIELD_BYTES);
        tags.extend(value.map(|value| (label.to_owned(), value)));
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
            Field::NetResult if self.stated.read_sgf(value) => {}
            Field::Result | Field::NetResult => {
                self.stated.texts.push(("StatedResult", value.into()))
            }
            Field::Winner => self.stated.texts.push(("Winner", value.into())),
            Field::Ending => self.stated.texts.push(("Termination", value.into())),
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

    pub fn finish(mut self, replay: Replay) -> Result<Record, Cause> {
        for (label, text) in self.stated.read_texts(&self.details) {
            // The board has the result of a finished game.
            if label == "Termination" || !replay.position().is_over() {
                self.keep_tag(label, &text);
            }
        }
        let Stated { net_margin, outcome, ending, .. } = self.stated;
        let (after_moves, placed) = (replay.result.as_deref().and_then(score), replay.placed());
        let mut record = replay.finish()?;
        let end = record.game.position();
        let area = end.size().area() as f64;
        let gross = net_margin.map(|net| net + self.details.komi_discs());
        let by_margin = gross.map(|margin| Outcome::by(margin.round().clamp(-area, area) as i32));
        let possible = |outcome: &Outcome| f64::from(outcome.margin.unwrap_or(0).abs()) <= area;
        let stated = by_margin.or(outcome).or(after_moves).filter(possible);
        // The board knows best: some programs write the wrong winner, or leave out empty squares.
        let stands = ending.is_some() || !end.is_over();
        record.details = Details {
            outcome: stated.filter(|_| stands).map(|o| Outcome { ending, ..o }),
            given_moves: self.details.given_moves.min(placed),
            has_bad_variation: record.details.has_bad_variation || self.details.has_bad_variation,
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
