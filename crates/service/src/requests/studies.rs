//! Studies and their chapters.

use outflank_library::{Draft, Library, Revision, Study};
use outflank_records::Format;
use serde::{Deserialize, Serialize};

use super::game::Game;
use crate::Error;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum StudyRequest {
    List,
    Open {
        id: i64,
    },
    /// Saves a game over `base` or, without one, as a new chapter of `study`.
    Save {
        game: Box<Game>,
        at: usize,
        settings: Option<String>,
        base: Option<Revision>,
        study: String,
        name: Option<String>,
    },
    Move {
        id: i64,
        study: String,
        name: Option<String>,
    },
    Rename {
        old: String,
        new: String,
    },
    Delete {
        id: i64,
    },
    /// All its chapters, as PGN.
    Export {
        study: String,
    },
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum StudyReply {
    List(Vec<Study>),
    Chapter { game: Game, at: usize, settings: Option<String>, chapter: Revision },
    Saved(Revision),
    Text(String),
    Done,
}

pub(crate) fn answer(library: &Library, request: StudyRequest) -> Result<StudyReply, Error> {
    Ok(match request {
        StudyRequest::List => StudyReply::List(library.studies()?),
        StudyRequest::Open { id } => {
            let found = library.chapter(id)?;
            let game = Game::of(&found.record);
            StudyReply::Chapter {
                game,
                at: found.at,
                settings: found.settings,
                chapter: found.revision,
            }
        }
        StudyRequest::Save { game, at, settings, base, study, name } => {
            let name = name.as_deref().unwrap_or_default();
            let draft = Draft { record: &game.record()?, at, settings, base, study: &study, name };
            StudyReply::Saved(library.save_chapter(&draft)?)
        }
        StudyRequest::Move { id, study, name } => {
            StudyReply::Saved(library.move_chapter(id, &study, name.as_deref())?)
        }
        StudyRequest::Rename { old, new } => {
            library.rename_study(&old, &new).map(|()| StudyReply::Done)?
        }
        StudyRequest::Delete { id } => library.delete_chapter(id).map(|()| StudyReply::Done)?,
        StudyRequest::Export { study } => {
            let chapters = library.chapters(&study)?;
            StudyReply::Text(
                chapters.iter().map(|chapter| Format::Pgn.write(&chapter.exported())).collect(),
            )
        }
    })
}
