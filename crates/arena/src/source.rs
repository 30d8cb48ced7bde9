//! A bot that the host builds from its source, once.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use tempfile::TempDir;

use crate::supervisor::Program;
use crate::{Forfeit, Setup, c, mips};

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
        if let Some(Ok(build)) = self.built.get() {
            // It is only litter in the temporary folder.
            let _ = fs::remove_dir_all(build.folder.path());
        }
    }
}
