//! A folder of submissions as the players of a tournament.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::HostError;
use crate::settings::{Entry, PlayerSettings, Settings};

/// Each C file, MIPS file, Python file or executable is a player, named after its file. So is a
/// subfolder that holds exactly one, named after the subfolder. `left_out` is told of everything
/// else, with the reason.
pub fn read(folder: &Path, mut left_out: impl FnMut(&Path, &str)) -> Result<Settings, HostError> {
    let mut players = Vec::new();
    for name in listing(folder).map_err(HostError::new)? {
        let inside = listing(&folder.join(&name)).unwrap_or_default();
        let (files, stem) = if inside.is_empty() {
            (vec![name.clone()], name.file_stem())
        } else {
            (inside.iter().map(|file| name.join(file)).collect(), name.file_name())
        };
        let seats: Vec<String> = files.iter().filter_map(|file| seat_of(folder, file)).collect();
        match &seats[..] {
            [seat] => players.push(Entry(PlayerSettings {
                name: stem.map(|stem| stem.to_string_lossy().into()),
                seat: seat.clone(),
                ..PlayerSettings::default()
            })),
            [] if name.extension().is_some_and(|extension| extension == "h") => {}
            [] => left_out(&name, "not a .c, .s or .py file, or a program"),
            _ => left_out(&name, "it holds several bots"),
        }
    }
    Ok(Settings { players, folder: Some(folder.to_owned()), ..Settings::default() })
}

/// Without hidden files, and sorted so that every machine numbers the players alike.
fn listing(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(PathBuf::from(entry?.file_name())));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| !name.to_string_lossy().starts_with('.'));
    names.sort();
    Ok(names)
}

fn seat_of(folder: &Path, file: &Path) -> Option<String> {
    let metadata = folder.join(file).metadata().ok().filter(fs::Metadata::is_file)?;
    let path = file.to_str()?;
    let quoted = shlex::try_quote(&format!("./{path}")).ok()?.into_owned();
    match file.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
        Some("c") => Some(format!("c:{path}")),
        Some("s" | "asm") => Some(format!("mips:{path}")),
        Some("py") => Some(format!("gtp:python3 {quoted}")),
        None | Some("sh") if metadata.permissions().mode() & 0o111 != 0 => {
            Some(format!("gtp:{quoted}"))
        }
        _ => None,
    }
}
