//! Shards back into one folder.

use std::path::{Path, PathBuf};

use crate::HostError;
use crate::event::{Event, System};
use crate::folder::{Folder, read_event, read_games};

/// Adds to `out` every game of `shards` that it lacks. It is then the folder of the unsharded
/// event, which can be merged into again, or resumed.
///
/// A program that was built on each machine may differ without playing otherwise, so that is only
/// passed to `warn`.
pub fn merge(
    shards: &[PathBuf],
    out: &Path,
    mut warn: impl FnMut(String),
) -> Result<Folder, HostError> {
    let whole = |shard| Ok::<_, HostError>(Event { shard: None, ..read_event(shard)? });
    let first = shards.first().ok_or_else(|| HostError::new("there is nothing to merge"))?;
    let event = whole(first)?;
    if event.system == System::Swiss {
        return Err(HostError::at(first)("a Swiss tournament has no shards"));
    }
    // Everything is read once before anything is written.
    for shard in shards {
        if let Some(difference) = whole(shard)?.difference(&event) {
            return Err(HostError::at(shard)(format!(
                "it is not of the same event as {}: {difference}",
                first.display()
            )));
        }
        if let Some(change) = whole(shard)?.changed_file(&event) {
            warn(format!("between {} and {}, {change}", first.display(), shard.display()));
        }
        read_games(shard, &event, |_| Ok(()))?;
    }
    let mut folder = Folder::open(out, &event)?;
    for shard in shards {
        read_games(shard, &event, |record| match folder.scoreboard().has(record.game) {
            true => Ok(()),
            false => folder.record(&record).map_err(|error| error.to_string()),
        })?;
    }
    folder.sync()?;
    Ok(folder)
}
