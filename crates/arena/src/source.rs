//! A bot that the host builds from its source, once.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{fmt, fs};

use crate::kind::{Kind, Parsed, SeatText, Seated};
use crate::supervisor::{Child, Program, TempFolder};
use crate::{Forfeit, Offence, Player, Setup};

const MAX_MESSAGE_BYTES: usize = 2000;

/// A program, and the folder that holds its files.
#[derive(Debug)]
pub struct Build {
    /// Deleted when this is dropped.
    pub folder: TempFolder,
    /// How to run it.
    pub program: Program,
}

/// The outcome of a build, once there is one. Its files go with the last clone.
#[derive(Clone, Debug, Default)]
pub struct SharedBuild(Arc<OnceLock<Result<Build, Forfeit>>>);

impl SharedBuild {
    pub fn program(
        &self,
        build: impl FnOnce() -> Result<Build, Forfeit>,
    ) -> Result<Program, Forfeit> {
        self.0.get_or_init(build).as_ref().map(|build| build.program.clone()).map_err(Clone::clone)
    }

    /// Deletes its files now.
    pub fn discard(&self) {
        if let Some(Ok(build)) = self.0.get() {
            // It is only litter in the temporary folder.
            let _ = fs::remove_dir_all(build.folder.path());
        }
    }
}

/// What a programming language supplies, for its files to be seats.
#[derive(Clone, Copy, Debug)]
pub struct Language {
    /// Says which tool is missing, if one is.
    pub check_tools: fn(&Setup) -> Result<(), String>,
    /// The path is as typed, and starts from the setup's folder.
    pub build: fn(&Path, &Setup) -> Result<Build, Forfeit>,
    pub player: fn(Source, &Setup) -> Box<dyn Player + Send>,
}

/// A seat that names a source file.
#[derive(Clone, Debug)]
pub struct Source {
    language: Language,
    path: PathBuf,
    build: SharedBuild,
}

impl Source {
    pub fn parse(language: Language, text: &SeatText) -> Parsed {
        match text.only_argument()? {
            "" => Err("no file follows the colon".to_owned()),
            path => Ok(Arc::new(Self { language, path: path.into(), build: Default::default() })),
        }
    }

    pub fn program(&self, setup: &Setup) -> Result<Program, Forfeit> {
        self.build.program(|| (self.language.build)(&self.path, setup))
    }
}

impl Kind for Source {
    /// A missing file or tool is the host's trouble, and must not count as a forfeit.
    fn player(&self, setup: &Setup) -> Seated {
        if !setup.folder.join(&self.path).is_file() {
            return Err(format!("{}: no such file", self.path.display()));
        }
        (self.language.check_tools)(setup)?;
        Ok((self.language.player)(self.clone(), setup))
    }

    fn source(&self) -> Option<&Path> {
        Some(&self.path)
    }

    fn build(&self, setup: &Setup) -> Result<(), Forfeit> {
        self.program(setup).map(drop)
    }

    fn discard_build(&self) {
        self.build.discard();
    }
}

pub fn does_not_compile(message: impl fmt::Display) -> Forfeit {
    Forfeit::new(Offence::Crash, format!("it does not compile: {message}"))
}

/// Runs a compiler. Its messages are kept in `folder`, and are the error if it fails.
pub fn run_compiler(
    compiler: &Program,
    folder: &Path,
    time: Duration,
    setup: &Setup,
) -> Result<(), String> {
    let messages = folder.join("messages");
    let memory_megabytes = Setup::default().memory_megabytes;
    let setup = Setup { log: Some(messages.clone()), memory_megabytes, ..setup.clone() };
    let mut child = Child::start(compiler, &setup).map_err(|forfeit| forfeit.reason)?;
    child.expect_within(time, Duration::ZERO, "to compile");
    if child.succeeds().map_err(|forfeit| forfeit.reason)? {
        return Ok(());
    }
    let mut message = fs::read(messages).unwrap_or_default();
    message.truncate(MAX_MESSAGE_BYTES);
    Err(String::from_utf8_lossy(&message).trim().to_owned())
}
