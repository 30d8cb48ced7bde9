//! A bot that the host builds from its source, once.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{fmt, fs};

use tempfile::TempDir;

use crate::supervisor::{Child, Program};
use crate::{Forfeit, Offence, Setup, c, mips};

const MAX_MESSAGE_BYTES: usize = 2000;

#[derive(Clone, Copy, Debug)]
pub enum Language {
    C,
    Mips,
}

/// A program, and the folder that holds its files.
#[derive(Debug)]
pub struct Build {
    /// Deleted when this is dropped.
    pub folder: TempDir,
    /// How to run it.
    pub program: Program,
}

impl Build {
    /// Deletes its files now.
    pub fn discard(&self) {
        // It is only litter in the temporary folder.
        let _ = fs::remove_dir_all(self.folder.path());
    }
}

/// A file and, once it has been built, the outcome. The build goes with the last clone.
#[derive(Clone, Debug)]
pub struct Source {
    language: Language,
    path: PathBuf,
    built: Arc<OnceLock<Result<Build, Forfeit>>>,
}

impl Source {
    pub fn new(language: Language, path: PathBuf) -> Self {
        Self { language, path, built: Arc::default() }
    }

    pub const fn language(&self) -> Language {
        self.language
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A missing file or tool is the host's trouble, and must not count as a forfeit.
    pub fn check_tools(&self, setup: &Setup) -> Result<(), String> {
        if !setup.folder.join(&self.path).is_file() {
            return Err(format!("{}: no such file", self.path.display()));
        }
        match self.language {
            Language::C => c::compiler(&setup.folder).map(drop),
            Language::Mips => mips::spim().map(drop),
        }
    }

    pub fn program(&self, setup: &Setup) -> Result<Program, Forfeit> {
        let built = self.built.get_or_init(|| match self.language {
            Language::C => c::compile(&self.path, setup),
            Language::Mips => mips::build_bot(&setup.folder.join(&self.path), setup),
        });
        built.as_ref().map(|build| build.program.clone()).map_err(Clone::clone)
    }

    pub fn discard(&self) {
        self.built.get().into_iter().flatten().for_each(Build::discard);
    }
}

pub fn does_not_compile(message: impl fmt::Display) -> Forfeit {
    Forfeit::new(Offence::Crash, format!("it does not compile: {message}"))
}

/// Runs a compiler, whose messages are kept in `folder` and quoted if it fails.
pub fn compile_with(
    compiler: &Program,
    folder: &Path,
    time: Duration,
    setup: &Setup,
) -> Result<(), Forfeit> {
    let messages = folder.join("messages");
    let memory_megabytes = Setup::default().memory_megabytes;
    let setup = Setup { log: Some(messages.clone()), memory_megabytes, ..setup.clone() };
    let mut child = Child::start(compiler, &setup)?;
    child.expect_within(time, Duration::ZERO, "to compile");
    if child.succeeds().map_err(does_not_compile)? {
        return Ok(());
    }
    let mut message = fs::read(messages).unwrap_or_default();
    message.truncate(MAX_MESSAGE_BYTES);
    Err(does_not_compile(String::from_utf8_lossy(&message).trim()))
}
