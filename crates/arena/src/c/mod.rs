//! A strategy written as one C function, compiled together with `harness.c`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use outflank_board::byte_board::{BLACK, WHITE};
use outflank_board::{Color, Square};

use crate::external::{External, Protocol, square_numbered};
use crate::kind::Syntax;
use crate::source::{Build, Language, Source, does_not_compile, run_compiler};
use crate::supervisor::{Child, Program, TempFolder};
use crate::{Forfeit, Setup, Turn};

pub const SYNTAX: Syntax = Syntax {
    usage: "c:FILE.c",
    summary: "One C function, which the host compiles",
    parse: |text| Source::parse(C, text),
};

const C: Language = Language {
    check_tools: |setup| compiler(&setup.folder).map(drop),
    build: compile,
    player: |source, setup| Box::new(External::new(CBot(source), setup)),
};
const COMPILE_TIME: Duration = Duration::from_secs(60);

fn compiler(folder: &Path) -> Result<Program, String> {
    let command =
        env::var("CC").unwrap_or_else(|_| if cfg!(windows) { "gcc" } else { "cc" }.to_owned());
    let compiler = Program::parse(&command, PathBuf::new())?.located(folder);
    compiler.map_err(|cause| format!("{cause}: install a C compiler such as gcc, or set CC"))
}

fn compile(path: &Path, setup: &Setup) -> Result<Build, Forfeit> {
    let folder = scaffold(setup).map_err(does_not_compile)?;
    let inside = |name: &str| OsString::from(folder.path().join(name));
    let mut compiler = compiler(&setup.folder).map_err(does_not_compile)?;
    // With ./ in front, a file's name cannot be taken for an option.
    let source = Path::new(".").join(path).into();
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
    if cfg!(windows) {
        // The first definition counts, which is the bot's: see REPLACEABLE in harness.c.
        compiler.words.push("-Wl,--allow-multiple-definition".into());
    }

    run_compiler(&compiler, folder.path(), COMPILE_TIME, setup).map_err(does_not_compile)?;
    // One function has no business starting processes.
    let program =
        Program { words: vec![inside("bot")], folder: setup.folder.clone(), max_processes: 1 };
    Ok(Build { folder, program })
}

fn scaffold(setup: &Setup) -> io::Result<TempFolder> {
    let folder = TempFolder::new(setup)?;
    fs::write(folder.path().join("outflank.h"), include_str!("outflank.h"))?;
    fs::write(folder.path().join("harness.c"), include_str!("harness.c"))?;
    Ok(folder)
}

struct CBot(Source);

impl Protocol for CBot {
    fn program(&self, setup: &Setup) -> Result<Program, Forfeit> {
        self.0.program(setup)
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

        square_numbered(&child.read_line()?, size)
    }
}
