//! Studies: named sets of chapters, each of which is a game with variations and comments.

use outflank_board::Size;
use outflank_records::{Format, Record};
use rusqlite::{Connection, OptionalExtension, params};
use serde::{Deserialize, Serialize};

use crate::error::{LibraryError, Result, damaged};
use crate::library::Library;
use crate::positions::placements;

const NAME_TAG: &str = "ChapterName";
const MAX_NAME_CHARACTERS: usize = 200;
/// A chapter without players is named after so many of its moves.
const NAMING_MOVES: usize = 6;

/// A chapter as somebody last saw it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Revision {
    pub id: i64,
    pub number: i64,
    pub study: String,
    /// Empty until somebody gives it one.
    pub name: String,
}

/// What is to be saved.
pub struct Draft<'a> {
    pub record: &'a Record,
    /// Where the board stands.
    pub at: usize,
    /// JSON that the view which saves it wants back.
    pub settings: Option<String>,
    /// What it was made from. With none, it is a new chapter.
    pub base: Option<Revision>,
    /// The study for a new chapter, and its name, which may be empty.
    pub study: &'a str,
    pub name: &'a str,
}

#[derive(Debug)]
pub struct Chapter {
    pub revision: Revision,
    pub record: Record,
    pub at: usize,
    pub settings: Option<String>,
}

impl Chapter {
    /// The game, with the chapter's name in the tag that lichess uses.
    pub fn exported(&self) -> Record {
        let (mut record, name) = (self.record.clone(), &self.revision.name);
        if !name.is_empty() {
            record.details.other_tags.insert(0, (NAME_TAG.to_owned(), name.clone()));
        }
        record
    }
}

#[derive(Debug, Serialize)]
pub struct Study {
    pub name: String,
    /// In the order in which they were made.
    pub chapters: Vec<ChapterSummary>,
}

#[derive(Debug, Serialize)]
pub struct ChapterSummary {
    pub id: i64,
    pub name: String,
    /// Of its main line.
    pub moves: usize,
    /// Seconds since 1970.
    pub changed: i64,
}

fn checked_name(name: &str) -> Result<&str> {
    let name = name.trim();
    let is_sound = (1..=MAX_NAME_CHARACTERS).contains(&name.chars().count());
    let refusal =
        || LibraryError::Request(format!("a name has 1 to {MAX_NAME_CHARACTERS} characters"));
    is_sound.then_some(name).ok_or_else(refusal)
}

/// The players, or else the first moves.
fn title(record: &Record) -> String {
    let details = &record.details;
    let moves = placements(&record.game).take(NAMING_MOVES).map(|(_, square)| square.to_string());
    match (details.black.as_deref(), details.white.as_deref(), moves.collect::<Vec<_>>()) {
        (None, None, moves) if moves.is_empty() => "A position".to_owned(),
        (None, None, moves) => moves.join(" "),
        (black, white, _) => format!("{} – {}", black.unwrap_or("Black"), white.unwrap_or("White")),
    }
}

fn revision(row: &rusqlite::Row) -> rusqlite::Result<Revision> {
    Ok(Revision {
        id: row.get("id")?,
        number: row.get("revision")?,
        study: row.get("study")?,
        name: row.get("name")?,
    })
}

fn chapter(row: &rusqlite::Row) -> rusqlite::Result<Chapter> {
    let record =
        Record::parse(row.get_ref("record")?.as_str()?, Size::STANDARD).map_err(damaged)?;
    Ok(Chapter {
        revision: revision(row)?,
        record,
        at: row.get("at")?,
        settings: row.get("settings")?,
    })
}

fn save(connection: &Connection, draft: &Draft, text: &str) -> rusqlite::Result<Revision> {
    let (title, moves) = (title(draft.record), placements(&draft.record.game).count());
    let Draft { at, settings, base, .. } = draft;
    if let Some(base) = base {
        const UPDATE: &str = "UPDATE chapters SET revision = revision + (record != ?1), record = ?1, \
            title = ?2, moves = ?3, at = ?4, settings = coalesce(?5, settings), changed = unixepoch() \
            WHERE id = ?6 AND (revision = ?7 OR record = ?1) RETURNING *";
        let values = params![text, title, moves, at, settings, base.id, base.number];
        if let Some(saved) = connection.query_row(UPDATE, values, revision).optional()? {
            return Ok(saved);
        }
    }
    let study = base.as_ref().map_or(draft.study.trim(), |base| &base.study);
    let name = match base {
        Some(base) if base.name.is_empty() => String::new(),
        Some(base) => format!("{} (copy)", base.name),
        None => draft.name.trim().to_owned(),
    };
    const SAME: &str = "SELECT * FROM chapters WHERE study = ? AND name = ? AND record = ?";
    if let Some(same) = connection.query_row(SAME, [study, &name, text], revision).optional()? {
        return Ok(same);
    }
    const INSERT: &str =
        "INSERT INTO chapters VALUES (NULL, ?, ?, ?, 1, unixepoch(), ?, ?, ?, ?) RETURNING *";
    connection.query_row(INSERT, params![study, name, title, moves, at, settings, text], revision)
}

impl Library {
    /// Saves a chapter. If somebody else has changed or deleted the draft's base, the draft
    /// becomes a chapter of its own, so that neither's work is lost.
    pub fn save_chapter(&self, draft: &Draft) -> Result<Revision> {
        checked_name(draft.study)?;
        Some(draft.name).filter(|name| !name.is_empty()).map(checked_name).transpose()?;
        let text = Format::Pgn.write(draft.record);
        // What could not be opened again must not replace what can.
        let unreadable =
            |error| LibraryError::Request(format!("the chapter cannot be saved: {error}"));
        Record::parse(&text, Size::STANDARD).map_err(unreadable)?;
        self.write(|connection| save(connection, draft, &text))
    }

    /// Makes a game of a file a chapter, unless the study has it already.
    pub fn import_chapter(&self, study: &str, mut record: Record) -> Result<()> {
        let name = record.details.other_tags.extract_if(.., |(tag, _)| tag == NAME_TAG).next();
        let name = &name.unwrap_or_default().1;
        self.save_chapter(&Draft {
            record: &record,
            at: 0,
            settings: None,
            base: None,
            study,
            name,
        })
        .map(drop)
    }

    pub fn chapter(&self, id: i64) -> Result<Chapter> {
        const ONE: &str = "SELECT * FROM chapters WHERE id = ?";
        self.read(|connection| connection.query_row(ONE, [id], chapter).optional())?
            .ok_or_else(gone)
    }

    pub fn chapters(&self, study: &str) -> Result<Vec<Chapter>> {
        self.read(|connection| {
            let mut query =
                connection.prepare("SELECT * FROM chapters WHERE study = ? ORDER BY id")?;
            query.query_map([study], chapter)?.collect()
        })
    }

    /// The one that was changed last comes first.
    pub fn studies(&self) -> Result<Vec<Study>> {
        let mut studies: Vec<Study> = Vec::new();
        self.read(|connection| {
            let mut query = connection.prepare(
                "SELECT study, id, iif(name = '', title, name), moves, changed FROM chapters ORDER BY study, id",
            )?;
            for row in query.query_map([], |row| <(String, _, _, _, _)>::try_from(row))? {
                let (study, id, name, moves, changed) = row?;
                let summary = ChapterSummary { id, name, moves, changed };
                match studies.last_mut().filter(|last| last.name == study) {
                    Some(last) => last.chapters.push(summary),
                    None => studies.push(Study { name: study, chapters: vec![summary] }),
                }
            }
            Ok(())
        })?;
        studies.sort_by_key(|study| study.chapters.iter().map(|one| -one.changed).min());
        Ok(studies)
    }

    /// Puts a chapter into a study, which need not be there yet. Without a name it keeps its own.
    pub fn move_chapter(&self, id: i64, study: &str, name: Option<&str>) -> Result<Revision> {
        const MOVE: &str =
            "UPDATE chapters SET study = ?, name = coalesce(?, name) WHERE id = ? RETURNING *";
        let (study, name) = (checked_name(study)?, name.map(checked_name).transpose()?);
        let moved = self.write(|connection| {
            connection.query_row(MOVE, params![study, name, id], revision).optional()
        });
        moved?.ok_or_else(gone)
    }

    pub fn rename_study(&self, old: &str, new: &str) -> Result<()> {
        let new = checked_name(new)?;
        let is_renamed = self.write(|connection| {
            if old != new
                && connection.prepare("SELECT 1 FROM chapters WHERE study = ?")?.exists([new])?
            {
                return Ok(false);
            }
            connection.execute("UPDATE chapters SET study = ? WHERE study = ?", [new, old])?;
            connection.execute(
                "UPDATE OR REPLACE repertoires SET study = ? WHERE study = ?",
                [new, old],
            )?;
            Ok(true)
        })?;
        is_renamed.then_some(()).ok_or_else(|| {
            LibraryError::Request(format!("there is a study called {new:?} already"))
        })
    }

    pub fn delete_chapter(&self, id: i64) -> Result<()> {
        self.write(|connection| {
            connection.execute("DELETE FROM chapters WHERE id = ?", [id]).map(drop)
        })
    }
}

fn gone() -> LibraryError {
    LibraryError::Request("that chapter is no longer in the library".into())
}
