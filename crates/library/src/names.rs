//! The names of players and events, which are found in any order, case and accents.

use outflank_review::names::{mentions, words};
use rusqlite::{Connection, OptionalExtension, params};

#[derive(Clone, Copy)]
pub enum Kind {
    Player,
    Event,
}

impl Kind {
    const fn name(self) -> &'static str {
        match self {
            Self::Player => "player",
            Self::Event => "event",
        }
    }
}

pub struct Name {
    pub id: i64,
    pub name: String,
    /// The same for two spellings of one name.
    pub words: String,
}

fn sorted_words(name: &str) -> String {
    let mut words = words(name);
    words.sort();
    words.join(" ")
}

/// The id of a name, which is added if it is new.
pub fn id(connection: &Connection, kind: Kind, name: &str) -> rusqlite::Result<i64> {
    let mut query =
        connection.prepare_cached("SELECT id FROM names WHERE kind = ? AND name = ?")?;
    if let Some(id) = query.query_row([kind.name(), name], |row| row.get(0)).optional()? {
        return Ok(id);
    }
    let mut insert = connection.prepare_cached("INSERT INTO names VALUES (NULL, ?, ?, ?)")?;
    insert.insert([kind.name(), name, &sorted_words(name)])
}

/// The names in which each word of `query` is a part of a word.
pub fn mentioning(connection: &Connection, kind: Kind, query: &str) -> rusqlite::Result<Vec<Name>> {
    let longest = words(query).into_iter().max_by_key(String::len);
    let mut select = connection.prepare_cached(
        "SELECT id, name, words FROM names WHERE +kind = ? AND (instr(words, ?) OR name = ?) ORDER BY +name",
    )?;
    let name =
        |row: &rusqlite::Row| Ok(Name { id: row.get(0)?, name: row.get(1)?, words: row.get(2)? });
    let names = select.query_map(params![kind.name(), longest, query.trim()], name)?;
    let mut names = names.collect::<Result<Vec<_>, _>>()?;
    names.retain(|one| mentions(&one.words, query));
    Ok(names)
}

/// The spellings of the name that is `query`. If there is none, the names that have all its words.
pub fn players(connection: &Connection, query: &str) -> rusqlite::Result<Vec<Name>> {
    let (mut names, wanted) = (mentioning(connection, Kind::Player, query)?, sorted_words(query));
    let is_whole = names.iter().any(|one| one.words == wanted);
    let has_all = |own: &str| wanted.split(' ').all(|word| own.split(' ').any(|it| it == word));
    names.retain(|one| if is_whole { one.words == wanted } else { has_all(&one.words) });
    Ok(names)
}
