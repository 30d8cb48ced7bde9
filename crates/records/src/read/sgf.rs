//! SGF, in which Othello is game 2.
//!
//! SGF may add or remove discs anywhere in a game, and no move of Othello does that. So each such
//! node starts a record of its own, which follows the record with the moves before it.

use outflank_board::{Color, Move, Position, Size};

use super::metadata::{Field, Metadata, anti};
use super::replay::Replay;
use super::setup::{self, is_setup, square, stated_turn};
use super::tree::{Node, Property, Tree};
use crate::error::{Cause, ReadError};
use crate::note::is_plain_property;
use crate::record::Anchor;
use crate::spelling::{excerpt, folded, key};
use crate::variations::Cursor;
use crate::{Details, Note, Record};

const MAX_SETUPS: usize = 10_000;

/// How the game stands after a node.
#[derive(Clone)]
struct State {
    /// The index of the record that it is in.
    part: usize,
    cursor: Cursor,
    /// Whether it is on that record's main line.
    is_main_line: bool,
    /// Whether a node on the way here has set up discs.
    is_set_up: bool,
    /// What has been said in a variation that has no move yet.
    introduction: Option<Note>,
}

struct Parts {
    metadata: Metadata,
    replays: Vec<Replay>,
}

pub fn records(tree: &Tree, line: usize, assumed: Size) -> Result<Vec<Record>, ReadError> {
    let mut metadata = Metadata::default();
    for property in tree.properties() {
        note_fact(&mut metadata, property).map_err(|cause| cause.at(property.line))?;
    }
    let first = metadata.begin(assumed).map_err(|cause| cause.at(line))?;
    let root = State {
        part: 0,
        cursor: first.record.end_cursor(),
        is_main_line: true,
        is_set_up: false,
        introduction: None,
    };
    let mut parts = Parts { metadata, replays: vec![first] };
    // A state is None after an illegal move in a variation.
    let (mut states, mut last_part) = (vec![Some(root)], 0);
    for (index, node) in tree.nodes.iter().enumerate().skip(1) {
        let before = states[node.parent].clone();
        let state = match before.map(|state| parts.read(&tree.nodes[index..], state)).transpose() {
            Ok(state) => state.flatten(),
            Err(error) if node.is_main_line || error.move_number().is_none() => return Err(error),
            Err(_) => {
                parts.metadata.details.has_bad_variation = true;
                None
            }
        };
        last_part =
            state.as_ref().filter(|_| node.is_main_line).map_or(last_part, |state| state.part);
        states.push(state);
    }
    let finish = |(part, replay)| {
        let mut metadata = parts.metadata.clone();
        if part != last_part {
            metadata.stated = Default::default();
        }
        metadata.finish(replay).map_err(|cause| cause.at(line))
    };
    parts.replays.into_iter().enumerate().map(finish).collect()
}

impl Parts {
    /// Reads the first of `nodes`.
    fn read(&mut self, nodes: &[Node], mut state: State) -> Result<Option<State>, ReadError> {
        let node = &nodes[0];
        if node.starts_variation {
            state.is_main_line = false;
            state.introduction.get_or_insert_default();
        }
        self.set_up(nodes, &mut state)?;
        let mut note = self.note(node);
        if let Some((property, side)) = move_of(node) {
            let word = folded(&property.value).trim().to_ascii_lowercase();
            if !word.starts_with("resign") {
                let cursor =
                    self.play(&state, side, &word).map_err(|cause| cause.at(property.line))?;
                let Some(cursor) = cursor else { return Ok(None) };
                state.cursor = cursor;
                if let Some(mut introduction) = state.introduction.take() {
                    introduction.starting_comment = introduction.comment.take();
                    introduction.merge(note);
                    note = introduction;
                }
            } else if node.is_main_line {
                self.metadata.stated.resigned(side);
            }
        }
        let goes_on = nodes.get(1).is_some_and(|next| !next.starts_variation);
        match &mut state.introduction {
            Some(introduction) if goes_on => introduction.merge(note),
            introduction => {
                let record = &mut self.replays[state.part].record;
                record.annotate(state.cursor.anchor, introduction.take().unwrap_or_default());
                record.annotate(state.cursor.anchor, note);
            }
        }
        Ok(Some(state))
    }

    fn set_up(&mut self, nodes: &[Node], state: &mut State) -> Result<(), ReadError> {
        let (properties, before) = (&nodes[0].properties, state.cursor.position);
        let is_at_start = state.cursor.anchor == Anchor::Main(0);
        let is_own_start = is_at_start && state.is_main_line;
        let (changes_discs, stated) = (properties.iter().any(is_setup), stated_turn(properties));
        if !(changes_discs || is_own_start && stated.is_some()) {
            return Ok(());
        }
        // The move that follows tells whose turn it is, and it is never far off.
        let line =
            nodes.iter().enumerate().take_while(|(at, node)| *at == 0 || !node.starts_variation);
        let mover = line.take(8).find_map(|(_, node)| move_of(node)).map(|(_, side)| side);
        let turn = stated.or(mover).unwrap_or(before.turn());
        let starts_empty = changes_discs && is_at_start && !state.is_set_up;
        let base =
            if starts_empty { Position::from_fn(before.size(), turn, |_| None) } else { before };
        let start = setup::apply(properties, &base, turn)?;
        state.is_set_up |= changes_discs;
        if is_own_start {
            let root_note = std::mem::take(&mut self.replays[state.part].record.root_note);
            self.replays[state.part] = Replay::new(start);
            self.replays[state.part].annotate(root_note);
        } else if self.replays.len() < MAX_SETUPS {
            (state.part, state.is_main_line) = (self.replays.len(), true);
            self.replays.push(Replay::new(start));
            self.replays[state.part].annotate(state.introduction.take().unwrap_or_default());
        } else {
            let fault = format!("it sets up more than the limit of {MAX_SETUPS} positions");
            return Err(Cause::Malformed(fault).at(properties[0].line));
        }
        state.cursor = self.replays[state.part].record.end_cursor();
        Ok(())
    }

    fn play(&mut self, state: &State, side: Color, word: &str) -> Result<Option<Cursor>, Cause> {
        let (replay, position) =
            (&mut self.replays[state.part], state.cursor.position.with_turn(side));
        // On the largest boards `pa`, `ps` and `tt` are squares too, but a side that passes has none.
        let may_pass = ["", "tt"].contains(&word) || word.parse() == Ok(Move::Pass);
        let is_playable = |at| position.size().contains(at) && !position.legal_moves().is_empty();
        let played = match square(word).filter(|&at| !may_pass || is_playable(at)) {
            Some(square) => square.into(),
            None if may_pass => Move::Pass,
            None => return Err(replay.not_a_square(word)),
        };
        if state.is_main_line {
            return replay.play(Some(side), played).map(|()| Some(replay.record.end_cursor()));
        }
        Ok(replay.branch(state.cursor, Some(side), played)?.map(|[_, after]| after))
    }

    /// All that a node says besides its move, its set-up and the facts of the game.
    fn note(&self, node: &Node) -> Note {
        let mut note = Note::default();
        for Property { name, value, .. } in &node.properties {
            let is_fact = node.is_main_line && is_fact(&self.metadata.details, name, value);
            match name.as_str() {
                "C" => note.merge(Note::commented(value)),
                "NAG" => note.glyphs.extend(value.trim().parse::<u8>()),
                _ if is_fact || !is_plain_property(name) => {}
                _ => note.merge(Note::of_property(name, value)),
            }
        }
        note
    }
}

fn move_of(node: &Node) -> Option<(&Property, Color)> {
    node.properties.iter().find_map(|property| match property.name.as_str() {
        "B" => Some((property, Color::Black)),
        "W" => Some((property, Color::White)),
        _ => None,
    })
}

/// Whether a property on the main line of a game with these `details` is read as one of them.
pub fn is_fact(details: &Details, name: &str, value: &str) -> bool {
    match (field(name), &details.time_control) {
        // A game has one time control, and SGF has two properties for it.
        (Some(Field::TimeControl), own @ Some(_)) => *own == crate::spelling::name(value),
        (field, _) => field.is_some() || is_anti(name, value),
    }
}

fn is_anti(name: &str, value: &str) -> bool {
    name == "RU" && key(value).contains("anti")
}

fn field(name: &str) -> Option<Field> {
    Some(match name {
        "SZ" => Field::Size,
        "PB" => Field::Black,
        "PW" => Field::White,
        "BR" => Field::BlackRating,
        "WR" => Field::WhiteRating,
        "EV" => Field::Event,
        "PC" => Field::Site,
        "DT" => Field::Date,
        "RO" => Field::Round,
        "TM" | "OT" => Field::TimeControl,
        "KM" => Field::Komi,
        "RE" => Field::NetResult,
        "GIVEN" => Field::Given,
        _ => return None,
    })
}

fn note_fact(
    metadata: &mut Metadata,
    Property { name, value, .. }: &Property,
) -> Result<(), Cause> {
    match name.as_str() {
        "GM" if key(value) == "1" => Err(Cause::Variant("Go (GM[1])".to_owned())),
        "GM" if !["2", "othello", "reversi"].contains(&key(value).as_str()) => {
            Err(Cause::Variant(format!("the game GM[{}]", excerpt(&key(value)))))
        }
        _ if is_anti(name, value) => Err(anti()),
        _ => field(name).map_or(Ok(()), |field| metadata.set(field, value)),
    }
}
