//! A strategy written as one C function, compiled together with `harness.c`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{env, fs, io};

use outflank_board::byte_board::{BLACK, WHITE};
use outflank_board::{Color, Square};
use tempfile::TempDir;

use crate::external::Protocol;
use crate::supervisor::{Child, Program};
use crate::{Forfeit, Offence, Setup, Turn};

const COMPILE_TIME: Duration = Duration::from_secs(60);
const MAX_MESSAGE_BYTES: usize = 2000;

/// A C file and, once it has been compiled, the outcome. The folder goes with the last clone.
#[derive(Clone, Debug)]
pub struct Source {
    path: PathBuf,
    built: Arc<OnceLock<Result<TempDir, Forfeit>>>,
}

fn compiler(folder: &Path) -> Result<Program, String> {
    let command = env::var("CC").unwrap_or_else(|_| "cc".to_owned());
    let compiler = Program::parse(&command, PathBuf::new())?.located(folder);
    compiler.map_err(|cause| format!("{cause}: install a C compiler such as gcc, or set CC"))
}

impl Source {
    pub fn new(path: PathBuf) -> Self {
        Self { path, built: Arc::default() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A missing file or compiler is the host's trouble, and must not count as a forfeit.
    pub fn check_tools(&self, setup: &Setup) -> Result<(), String> {
        if !setup.folder.join(&self.path).is_file() {
            return Err(format!("{}: no such file", self.path.display()));
        }
        compiler(&setup.folder).map(drop)
    }

    pub fn program(&self, setup: &Setup) -> Result<Program, Forfeit> {
        let folder =
            self.built.get_or_init(|| self.compile(setup)).as_ref().map_err(Clone::clone)?;
        let words = vec![folder.path().join("bot").into()];
        // One function has no business starting processes.
        Ok(Program { words, folder: setup.folder.clone(), max_processes: 1 })
    }

    pub fn discard(&self) {
        if let Some(Ok(folder)) = self.built.get() {
            // It is only litter in the temporary folder.
            let _ = fs::remove_dir_all(folder.path());
        }
    }

    fn compile(&self, setup: &Setup) -> Result<TempDir, Forfeit> {
        let failure = |message: String| {
            Forfeit::new(Offence::Crash, format!("it does not compile: {message}"))
        };
        let folder = scaffold().map_err(|error| failure(error.to_string()))?;
        let inside = |name: &str| OsString::from(folder.path().join(name));
        let mut compiler = compiler(&setup.folder).map_err(failure)?;
        // With ./ in front, a file's name cannot be taken for an option.
        let source = Path::new(".").join(&self.path).into();
        let options = ["-O2", "-Dmain=main_of_the_bot", "-x", "c", "-I"].map(OsString::from);
        compiler.words.extend(options);
        compiler.words.extend([
            inside(""),
            source,
            inside("harness.c"),
            "-lm".into(),
            "-o".into(),
            inside("bot"),
        ]);

        let messages = folder.path().join("messages");
        let memory_megabytes = Setup::default().memory_megabytes;
        let setup = Setup { log: Some(messages.clone()), memory_megabytes, ..setup.clone() };
        let mut child = Child::start(&compiler, &setup)?;
        child.expect_within(COMPILE_TIME, Duration::ZERO, "to compile");
        if child.succeeds().map_err(|forfeit| failure(forfeit.reason))? {
            return Ok(folder);
        }
        let mut message = fs::read(messages).unwrap_or_default();
        message.truncate(MAX_MESSAGE_BYTES);
        Err(failure(String::from_utf8_lossy(&message).trim().to_owned()))
    }
}

fn scaffold() -> io::Result<TempDir> {
    let folder = TempDir::with_prefix("outflank-bot-")?;
    fs::write(folder.path().join("outflank.h"), include_str!("outflank.h"))?;
    fs::write(folder.path().join("harness.c"), include_str!("harness.c"))?;
    Ok(folder)
}

pub struct CBot(pub Source);

impl Protocol for CBot {
    const FAREWELL: &str = "quit\n";

    fn program(&self, setup: &Setup) -> Result<Program, Forfeit> {
        self.0.program(setup)
    }

    fn greet(&mut self, _: &mut Child) -> Result<(), Forfeit> {
        Ok(())
    }

    fn new_game(&mut self, child: &mut Child, _: &Turn, seed: u64) -> Result<(), Forfeit> {
        child.send(&format!("seed {}\n", seed as u32))?;
        while child.read_line()? != "ready" {}
        Ok(())
    }

    fn choose(&mut self, child: &mut Child, turn: &Turn) -> Result<Square, Forfeit> {
        let (position, size) = (turn.game.position(), turn.game.position().size());
        let byte = |color| if color == Color::Black { BLACK } else { WHITE };
        let mut squares = vec![b'-'; size.area()];
        for color in [Color::Black, Color::White] {
            position
                .discs(color)
                .for_each(|at| squares[at.row() * size.side() + at.column()] = byte(color));
        }
        let (player, squares) =
            (char::from(byte(position.turn())), String::from_utf8_lossy(&squares));
        child.send(&format!("{} {player} {squares}\n", size.side()))?;

        let reply = child.read_line()?;
        let index = reply.parse().ok().filter(|&index| index < size.area());
        index
            .and_then(|index: usize| Square::new(index / size.side(), index % size.side()))
            .ok_or_else(|| {
                let reason =
                    format!("choose_move must return 0 to {}: row * size + col", size.area() - 1);
                Forfeit::new(Offence::Illegal, reason).with_reply(reply)
            })
    }
}
