//! A folder of submissions as the players of a tournament.

use std::path::{Path, PathBuf};
use std::{fs, io};

use outflank_fpga::modules::{self, is_verilog, top_files};

use crate::HostError;
use crate::event::System;
use crate::settings::{Entry, PlayerSettings, Settings};

/// Each C file, MIPS file, Verilog design, Python file or executable is a player, named after its file. So is a
/// subfolder that holds exactly one, named after the subfolder. `left_out` is told of everything
/// else, with the reason. Designs cannot meet each other, so a class of them runs a gauntlet.
pub fn read(folder: &Path, mut left_out: impl FnMut(&Path, &str)) -> Result<Settings, HostError> {
    let mut players = Vec::new();
    for name in listing(folder).map_err(HostError::new)? {
        let inside = listing(&folder.join(&name)).unwrap_or_default();
        let (files, stem) = if inside.is_empty() {
            (vec![name.clone()], name.file_stem())
        } else {
            (inside.iter().map(|file| name.join(file)).collect(), name.file_name())
        };
        let seats: Vec<String> = files
            .iter()
            .filter_map(|file| seat_of(folder, file))
            .chain(designs(folder, &files))
            .collect();
        match &seats[..] {
            [seat] => players.push(Entry(PlayerSettings {
                name: stem.map(|stem| stem.to_string_lossy().into()),
                seat: seat.clone(),
                ..PlayerSettings::default()
            })),
            [] if name.extension().is_some_and(|extension| extension == "h") => {}
            // It may hold a submodule of the design beside it.
            [] if is_verilog(&name) => left_out(&name, "it has no top module with the six ports"),
            [] => left_out(&name, "not a .c, .s, .v or .py file, or a program"),
            _ => left_out(&name, "it holds several bots"),
        }
    }
    let is_hardware = |player: &Entry| player.0.seat.starts_with("verilog:");
    let system = (!players.is_empty() && players.iter().all(is_hardware)).then(|| {
        players.insert(
            0,
            Entry(PlayerSettings { seat: "greedy".to_owned(), ..PlayerSettings::default() }),
        );
        System::Gauntlet
    });
    Ok(Settings { players, system, folder: Some(folder.to_owned()), ..Settings::default() })
}

/// A seat for each of the files that holds the top module of a design.
fn designs(folder: &Path, files: &[PathBuf]) -> Vec<String> {
    let text = |file: &PathBuf| {
        is_verilog(file).then(|| modules::read(&folder.join(file))).flatten().unwrap_or_default()
    };
    let texts: Vec<String> = files.iter().map(text).collect();
    let tops = top_files(&texts.iter().map(String::as_str).collect::<Vec<_>>());
    tops.into_iter().map(|top| format!("verilog:{}", files[top].display())).collect()
}

/// Without hidden files, and sorted so that every machine numbers the players alike.
fn listing(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(PathBuf::from(entry?.file_name())));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| !name.to_string_lossy().starts_with('.'));
    names.sort();
    Ok(names)
}

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

fn seat_of(folder: &Path, file: &Path) -> Option<String> {
    let whole = Some(folder.join(file)).filter(|whole| whole.is_file())?;
    let path = file.to_str()?;
    let quoted = shlex::try_quote(&format!("./{path}")).ok()?.into_owned();
    match file.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
        Some("c") => Some(format!("c:{path}")),
        Some("s" | "asm") => Some(format!("mips:{path}")),
        Some("py") => Some(format!("gtp:{PYTHON} {quoted}")),
        None | Some("sh" | "exe" | "bat" | "cmd")
            if outflank_arena::supervisor::is_executable(&whole) =>
        {
            Some(format!("gtp:{quoted}"))
        }
        _ => None,
    }
}
