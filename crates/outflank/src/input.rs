//! The INPUT argument: a file, standard input, or a record typed out.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::{fmt, iter};

use anyhow::{Result, bail};
use clap::builder::{OsStringValueParser, TypedValueParser};
use outflank_board::{Position, Size};
use outflank_records::{ReadError, Reader, Record, looks_like_record};

use crate::interrupt::{self, MONITOR, Working};
use crate::{Status, console};

#[derive(Clone)]
pub enum Input {
    Stdin,
    File(PathBuf),
    Literal(String),
}

type Records = Box<dyn Iterator<Item = Result<Record, ReadError>>>;

impl Input {
    /// A position may begin with hyphens, so clap hands over anything that is not a known
    /// option. What is no position either is then a mistyped option, and so bad usage.
    pub fn parser() -> impl TypedValueParser<Value = Self> {
        OsStringValueParser::new().try_map(Self::from_argument)
    }

    pub fn from_argument(argument: OsString) -> Result<Self, &'static str> {
        let (text, path) = (argument.to_string_lossy(), PathBuf::from(&argument));
        if text == "-" {
            Ok(Self::Stdin)
        } else if path.exists() {
            Ok(Self::File(path))
        } else if text.lines().any(looks_like_record) || text.trim().is_empty() {
            Ok(Self::Literal(text.into_owned()))
        } else if text.starts_with('-') && !text.contains(char::is_whitespace) {
            Err("no such option, file or position")
        } else if text.starts_with('-') {
            Ok(Self::Literal(text.into_owned()))
        } else {
            Ok(Self::File(path))
        }
    }

    /// What was `given`, or the start if that is nothing or an empty transcript.
    pub fn or_start(given: Option<Self>, size: Size) -> Self {
        let given = given.filter(|input| !matches!(input, Self::Literal(text) if text.is_empty()));
        given.unwrap_or_else(|| Self::Literal(Position::start(size).to_string()))
    }

    /// The records, with transcripts played on a board of `size`. A line of standard input is
    /// handed over at once, without waiting to see whether its game goes on in the next.
    pub fn records(&self, size: Size) -> Result<Records> {
        Ok(match self {
            Self::Stdin => Box::new(Reader::new(io::stdin(), size)),
            Self::Literal(text) => {
                let reader = || Reader::new(Cursor::new(text.clone()), size).patient();
                // With one record, there is no line or game to name in an error.
                match reader().nth(1) {
                    Some(_) => Box::new(reader()),
                    None => Box::new(iter::once(Record::parse(text, size))),
                }
            }
            Self::File(path) => Box::new(self.open(path, size)?),
        })
    }

    /// Runs `search` on each of `records` until Ctrl-C. A record that cannot be read, or in which
    /// `search` finds a fault, is reported with its place, and the others are still searched.
    pub fn search_each(
        &self,
        records: Records,
        mut search: impl FnMut(&Record) -> Result<Option<String>>,
    ) -> Result<Status> {
        interrupt::listen()?;
        let mut status = Status::Done;
        for record in records {
            let fault = match record {
                Ok(record) => {
                    let _working = Working::begin();
                    search(&record)?.map(|fault| format!("line {}: {fault}", record.line))
                }
                Err(error) => Some(error.to_string()),
            };
            if MONITOR.is_stopped() {
                console::complain("interrupted: the last result shows what was found so far");
                return Ok(Status::Interrupted);
            }
            if let Some(fault) = fault {
                console::complain(format_args!("{self}: {fault}"));
                status = Status::Failed;
            }
        }
        Ok(status)
    }

    /// The reader of this input's file.
    pub fn open(&self, path: &Path, size: Size) -> Result<Reader<File>> {
        match Reader::open(path, size) {
            Ok(reader) => Ok(reader),
            Err(e) if matches!(e.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename) => {
                bail!("{self}: no such file, and not a position or a transcript")
            }
            Err(error) => bail!("{self}: {error}"),
        }
    }
}

/// The place to name in an error.
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdin => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
            Self::Literal(_) => f.write_str("argument"),
        }
    }
}
