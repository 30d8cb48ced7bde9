//! Importing files, folders and zip archives.
//!
//! Games are stored in batches, each whole or not at all. So an import that is interrupted leaves a
//! sound library, and the same import again adds the rest.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::Path;

use outflank_board::Size;
use outflank_engine::Monitor;
use outflank_records::{ReadError, Reader, Record, WthorNames};
use serde::Serialize;
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::error::{LibraryError, Result};
use crate::games::{NewGame, insert};
use crate::index::MAX_BATCH_GAMES;
use crate::library::Library;

/// The memory that a batch may take. Larger batches make queries quicker, and others wait longer.
const BATCH_BYTES: usize = 40 << 20;
/// For a file in an archive. One that is an archive itself is held in memory.
const MAX_ENTRY_BYTES: u64 = 4 << 30;
const MAX_HELD_BYTES: u64 = 64 << 20;
const MAX_NESTING: usize = 2;
const GAMES_BETWEEN_REPORTS: usize = 512;
/// A file with one of these endings is meant to hold games, wherever it lies.
const GAME_ENDINGS: [&str; 5] = ["wtb", "pgn", "ggf", "sgf", "obf"];
/// WTHOR's names of players and of tournaments.
const NAME_ENDINGS: [&str; 2] = ["jou", "trn"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ImportTotals {
    /// Games that were read.
    pub games: usize,
    pub added: usize,
    /// Games or files that could not be read.
    pub faults: usize,
}

pub enum ImportEvent<'a> {
    /// The file that is being read, and the totals so far.
    Progress(&'a str, ImportTotals),
    /// The place and the cause. The import goes on.
    Fault(String),
    /// Something that was skipped or left out, and is no fault.
    Remark(String),
}

pub struct Import<'a> {
    library: &'a Library,
    /// For games that do not give their size.
    size: Size,
    monitor: &'a Monitor,
    tell: &'a mut dyn FnMut(ImportEvent),
    batch: Vec<NewGame>,
    batch_bytes: usize,
    totals: ImportTotals,
    dropped: BTreeMap<&'static str, usize>,
}

fn has_ending(name: &str, endings: &[&str]) -> bool {
    let ending = Path::new(name).extension().unwrap_or_default();
    endings.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted))
}

/// What systems leave in folders and archives.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.') && name.len() > 1 || name == "__MACOSX"
}

impl<'a> Import<'a> {
    pub fn new(
        library: &'a Library,
        size: Size,
        monitor: &'a Monitor,
        tell: &'a mut dyn FnMut(ImportEvent),
    ) -> Self {
        let (batch, batch_bytes, totals, dropped) = Default::default();
        Self { library, size, monitor, tell, batch, batch_bytes, totals, dropped }
    }

    /// A file, an archive, or a folder with all that is below it.
    pub fn path(&mut self, path: &Path) -> Result<()> {
        let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        for entry in entries
            .filter_entry(|it| it.depth() == 0 || !is_hidden(&it.file_name().to_string_lossy()))
        {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                // A pipe is read if it is named, but one in a folder might never end.
                Ok(entry) if entry.depth() > 0 && !entry.file_type().is_file() => {}
                Ok(entry) => self.file(entry.path(), entry.depth() == 0)?,
                Err(error) => {
                    let place = error.path().unwrap_or(path).display().to_string();
                    let cause =
                        error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
                    self.fault(&place, cause);
                }
            }
        }
        Ok(())
    }

    fn file(&mut self, path: &Path, is_named: bool) -> Result<()> {
        let place = &path.display().to_string();
        if has_ending(place, &NAME_ENDINGS) {
            return Ok(());
        }
        let is_wthor_or_zip = has_ending(place, &["wtb", "zip"]) || is_named;
        let names = if is_wthor_or_zip { WthorNames::beside(path) } else { WthorNames::default() };
        match File::open(path) {
            Ok(file) if has_ending(place, &["zip"]) => {
                self.archive(place, BufReader::new(file), &names, 1)
            }
            Ok(file) => self.stream(place, file, &names, is_named),
            Err(error) => {
                self.fault(place, error);
                Ok(())
            }
        }
    }

    /// The contents of a file or an archive that is called `place`.
    pub fn bytes(&mut self, place: &str, bytes: &[u8], names: &WthorNames) -> Result<()> {
        match has_ending(place, &["zip"]) {
            true => self.archive(place, Cursor::new(bytes), names, 1),
            false => self.stream(place, bytes, names, true),
        }
    }

    fn archive(
        &mut self,
        place: &str,
        file: impl Read + Seek,
        outer: &WthorNames,
        depth: usize,
    ) -> Result<()> {
        let mut archive = match ZipArchive::new(file) {
            Ok(archive) if depth <= MAX_NESTING => archive,
            refused => {
                let too_deep = format!("archives may be nested {MAX_NESTING} deep");
                self.fault(place, refused.map_or_else(|error| error.to_string(), |_| too_deep));
                return Ok(());
            }
        };
        let own_names = names_in(&mut archive);
        let names = own_names.as_ref().unwrap_or(outer);
        for index in 0..archive.len() {
            let mut entry = match archive.by_index(index) {
                Ok(entry) => entry,
                Err(error) => {
                    self.fault(place, format!("file {}: {error}", index + 1));
                    continue;
                }
            };
            let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
            if entry.is_dir() || name.split('/').any(is_hidden) || has_ending(&name, &NAME_ENDINGS)
            {
                continue;
            }
            let (place, is_archive) = (&format!("{place}/{name}"), has_ending(&name, &["zip"]));
            let (length, most) =
                (entry.size(), if is_archive { MAX_HELD_BYTES } else { MAX_ENTRY_BYTES });
            let mut contents = entry.by_ref().take(most);
            if length > most {
                self.fault(place, format!("over the limit of {} MB: unpack it first", most >> 20));
            } else if is_archive {
                let mut bytes = Vec::new();
                match contents.read_to_end(&mut bytes) {
                    Ok(_) => self.archive(place, Cursor::new(bytes), names, depth + 1)?,
                    Err(error) => self.fault(place, error),
                }
            } else {
                self.stream(place, contents, names, false)?;
            }
        }
        Ok(())
    }

    fn stream(
        &mut self,
        place: &str,
        source: impl Read,
        names: &WthorNames,
        is_named: bool,
    ) -> Result<()> {
        let mut reader = Reader::new(source, self.size).patient();
        if is_named || has_ending(place, &["wtb"]) {
            reader = reader.with_names(names.clone());
        }
        self.read(place, &mut reader, is_named || has_ending(place, &GAME_ENDINGS))?;
        if reader.lacks_names() {
            (self.tell)(ImportEvent::Remark(format!(
                "{place}: some players or tournaments are known only by number, for want of recent WTHOR.JOU and WTHOR.TRN files"
            )));
        }
        Ok(())
    }

    /// The records of one file. A game that it has twice is stored twice.
    pub fn records(
        &mut self,
        place: &str,
        mut records: impl Iterator<Item = Result<Record, ReadError>>,
    ) -> Result<()> {
        self.read(place, &mut records, true)
    }

    /// Unless it `must_hold_games`, a file with none is some other kind of file, and no fault.
    fn read(
        &mut self,
        place: &str,
        records: &mut dyn Iterator<Item = Result<Record, ReadError>>,
        mut must_hold_games: bool,
    ) -> Result<()> {
        let (mut copies, mut doubts) = (HashMap::new(), Vec::new());
        for (count, record) in records.enumerate() {
            if self.monitor.is_stopped() {
                return self.flush().and(Err(LibraryError::Stopped));
            }
            if count % GAMES_BETWEEN_REPORTS == 0 {
                (self.tell)(ImportEvent::Progress(place, self.totals));
            }
            match record {
                Ok(record) => {
                    let mut game = NewGame::of(&record);
                    game.copy =
                        *copies.entry(game.fingerprint).and_modify(|copy| *copy += 1).or_insert(0);
                    self.push(game)?;
                    must_hold_games = true;
                }
                Err(error) => {
                    must_hold_games |= error.move_number().is_some_and(|number| number > 2);
                    doubts.push(error);
                }
            }
            if must_hold_games {
                doubts.drain(..).for_each(|error| self.fault(place, error));
            }
        }
        if let Some(first) = doubts.first() {
            (self.tell)(ImportEvent::Remark(format!(
                "{place}: skipped, since it has no game ({first})"
            )));
        }
        Ok(())
    }

    fn push(&mut self, game: NewGame) -> Result<()> {
        game.dropped.iter().for_each(|what| *self.dropped.entry(what).or_default() += 1);
        self.totals.games += 1;
        self.batch_bytes += game.weight();
        self.batch.push(game);
        let is_full = self.batch_bytes >= BATCH_BYTES || self.batch.len() == MAX_BATCH_GAMES;
        if is_full { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        self.totals.added += self.library.write(|connection| insert(connection, &self.batch))?;
        self.batch.clear();
        self.batch_bytes = 0;
        Ok(())
    }

    pub fn fault(&mut self, place: &str, cause: impl std::fmt::Display) {
        self.totals.faults += 1;
        (self.tell)(ImportEvent::Fault(format!("{place}: {cause}")));
    }

    /// Stores the last batch.
    pub fn finish(mut self) -> Result<ImportTotals> {
        self.flush()?;
        for (what, games) in self.dropped {
            let plural = if games == 1 { "" } else { "s" };
            (self.tell)(ImportEvent::Remark(format!(
                "the library does not keep {what} ({games} game{plural})"
            )));
        }
        Ok(self.totals)
    }
}

/// WTHOR's names, if `archive` has them: the longest of each file, since names are only ever added.
fn names_in(archive: &mut ZipArchive<impl Read + Seek>) -> Option<WthorNames> {
    let mut files = [Vec::new(), Vec::new()];
    for index in 0..archive.len() {
        let Ok(entry) = archive.by_index(index) else { continue };
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        let Some(kind) = NAME_ENDINGS.iter().position(|ending| has_ending(&name, &[ending])) else {
            continue;
        };
        let mut bytes = Vec::new();
        if entry
            .take(MAX_HELD_BYTES)
            .read_to_end(&mut bytes)
            .is_ok_and(|length| length > files[kind].len())
        {
            files[kind] = bytes;
        }
    }
    files.iter().any(|file| !file.is_empty()).then(|| WthorNames::new(&files[0], &files[1]))
}
