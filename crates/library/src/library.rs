//! The file: opening it, bringing its schema up to date, and transactions.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{env, fs};

use etcetera::BaseStrategy;
use rusqlite::TransactionBehavior::{Deferred, Immediate};
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use crate::error::{LibraryError, Result, damaged};

/// "OFLK", in SQLite's header. It tells a library from any other database.
const APPLICATION_ID: i32 = 0x4f46_4c4b;
/// Each leads from the version that is its index to the next. One that is released never changes.
const MIGRATIONS: [&str; 1] = [include_str!("schema-1.sql")];
/// Another process holds the lock for one batch of an import, which takes a few seconds.
const PATIENCE: Duration = Duration::from_secs(120);
/// SQLite's smallest page. It would take a file of one byte for an empty database.
const LEAST_BYTES: u64 = 512;
const FOREIGN: &str = "not an Outflank library";

/// Any number of threads and processes may use one library at a time.
#[derive(Debug)]
pub struct Library {
    path: Option<PathBuf>,
    connection: Mutex<Connection>,
}

impl Default for Library {
    fn default() -> Self {
        Self::in_memory()
    }
}

impl Library {
    /// `OUTFLANK_LIBRARY`, or else a file in the user's data folder.
    pub fn default_path() -> Result<PathBuf> {
        if let Some(path) = env::var_os("OUTFLANK_LIBRARY").filter(|path| !path.is_empty()) {
            return Ok(path.into());
        }
        let folders = etcetera::choose_base_strategy().map_err(|_| {
            LibraryError::Request("there is no home folder: name a file with --library".into())
        })?;
        Ok(folders.data_dir().join("outflank").join("library.sqlite"))
    }

    /// Makes the file, and its folder, if it is not there.
    pub fn open(path: &Path) -> Result<Self> {
        let refusal = |cause| LibraryError::File { place: path.display().to_string(), cause };
        let file = fs::metadata(path).ok();
        if file.is_some_and(|file| !file.is_file() || (1..LEAST_BYTES).contains(&file.len())) {
            return Err(refusal(FOREIGN.into()));
        }
        // An absolute path cannot be taken for a URI, or for `:memory:`.
        let whole = std::path::absolute(path).map_err(|error| refusal(error.to_string()))?;
        let folder = whole.parent().map_or(Ok(()), fs::create_dir_all);
        folder.map_err(|error| refusal(error.to_string()))?;
        let connection = Connection::open_with_flags(&whole, OpenFlags::default());
        let connection = connection.map_err(|error| refusal(cause(&error)))?;
        let library = Self { path: Some(path.to_owned()), connection: connection.into() };
        library.migrate()?;
        Ok(library)
    }

    /// A library in whatever storage SQLite has been given, where there are no files.
    #[cfg(target_family = "wasm")]
    pub fn open_stored(name: &str) -> Result<Self> {
        let refusal = |error| LibraryError::File { place: name.into(), cause: cause(&error) };
        let connection = Connection::open(name).map_err(refusal)?;
        let library = Self { path: None, connection: connection.into() };
        library.migrate()?;
        Ok(library)
    }

    /// A library that ends with the process.
    pub fn in_memory() -> Self {
        let connection = Connection::open_in_memory().expect("it needs no file");
        let library = Self { path: None, connection: connection.into() };
        library.migrate().expect("the schema fits an empty database");
        library
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// Reads every page of the file, and fails if one is damaged.
    pub fn check(&self) -> Result<()> {
        self.read(|connection| {
            let verdict: String =
                connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
            if verdict == "ok" { Ok(()) } else { Err(damaged(verdict.replace('\n', " "))) }
        })
    }

    fn migrate(&self) -> Result<()> {
        self.locked(|connection| connection.busy_timeout(PATIENCE))?;
        let newest = MIGRATIONS.len();
        match self.read(version)? {
            None => return Err(self.refusal(FOREIGN.into())),
            Some(found) if found > newest => {
                return Err(self.refusal(format!(
                    "the library has version {found}, and this release reads up to {newest}"
                )));
            }
            Some(found) if found < newest => self.write(|connection| {
                // Another process may have done it meanwhile.
                for migration in MIGRATIONS.iter().skip(version(connection)?.unwrap_or(newest)) {
                    connection.execute_batch(migration)?;
                }
                connection.pragma_update(None, "application_id", APPLICATION_ID)?;
                connection.pragma_update(None, "user_version", newest)
            })?,
            Some(_) => {}
        }
        self.locked(|connection| {
            // The write-ahead log lets others read during an import. The switch fails if the file
            // is read-only or in use, and SQLite's usual journal is as safe.
            let _ = connection.pragma_update(None, "journal_mode", "wal");
            connection.execute_batch("PRAGMA synchronous = FULL; PRAGMA cache_size = -48000")
        })
    }

    /// `work` sees the library as it is at one moment.
    pub(crate) fn read<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        self.transaction(Deferred, work)
    }

    /// All that `work` writes is kept, or none of it.
    pub(crate) fn write<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        self.transaction(Immediate, work)
    }

    fn transaction<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        self.locked(|connection| {
            let transaction = connection.transaction_with_behavior(behavior)?;
            let result = work(&transaction)?;
            transaction.commit().map(|()| result)
        })
    }

    fn locked<T>(&self, work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>) -> Result<T> {
        let mut connection = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        work(&mut connection).map_err(|error| self.refusal(cause(&error)))
    }

    fn refusal(&self, cause: String) -> LibraryError {
        let place = self.path().map_or("the library".into(), |path| path.display().to_string());
        LibraryError::File { place, cause }
    }
}

/// The schema's version: 0 for an empty database, and none for another program's.
fn version(connection: &Connection) -> rusqlite::Result<Option<usize>> {
    let number = |query| connection.query_row(query, [], |row| row.get::<_, i32>(0));
    Ok(match number("PRAGMA application_id")? {
        APPLICATION_ID => usize::try_from(number("PRAGMA user_version")?).ok(),
        0 if number("SELECT count(*) FROM sqlite_schema")? == 0 => Some(0),
        _ => None,
    })
}

fn cause(error: &rusqlite::Error) -> String {
    match error.sqlite_error_code() {
        Some(ErrorCode::NotADatabase) => FOREIGN.into(),
        Some(ErrorCode::DatabaseCorrupt) => format!("the library is damaged ({error})"),
        // A browser's storage reports no more than this when it has no room.
        Some(ErrorCode::SystemIoFailure) => format!("{error}: the disk may be full or failing"),
        _ => error.to_string(),
    }
}
