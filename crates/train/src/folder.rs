//! The files of a training run. Each appears whole or not at all.
//!
//! The checkpoint and the batches start with a [`Header`].

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use outflank_engine::evaluation::network::Network;
use outflank_engine::{EngineError, Weights};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

use crate::games::Ply;
use crate::model::Model;
use crate::recipe::Batch;
use crate::{Recipe, TrainError};

const MAGIC: [u8; 16] = *b"outflank trainer";
const FORMAT: u32 = 1;

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Header {
    magic: [u8; 16],
    format: u32,
    generation: u32,
    /// Of the recipe up to that generation, and of the weights that the run started from.
    fingerprint: u32,
    /// The CRC-32 of the rest of the file.
    checksum: u32,
}

pub struct Folder<'a> {
    path: &'a Path,
    recipe: &'a Recipe,
    /// The checksum and bytes of the weights that the run starts from, if it has any.
    start: Option<(u32, Vec<u8>)>,
}

impl<'a> Folder<'a> {
    /// The weights of `from` are copied into a new folder, so that the run needs no other file.
    pub fn open(
        path: &'a Path,
        recipe: &'a Recipe,
        from: Option<&Path>,
    ) -> Result<Self, TrainError> {
        let copy = path.join("start.weights");
        let mut start = copy.exists().then(|| weights_file(&copy, recipe)).transpose()?;
        let given = from.map(|from| weights_file(from, recipe)).transpose()?;
        let games = path.join("games");
        fs::create_dir_all(&games).map_err(|error| TrainError::at(path, error))?;
        if let Some(given) = given.filter(|given| start.as_ref() != Some(given)) {
            let has_games = fs::read_dir(games).is_ok_and(|mut games| games.next().is_some());
            if start.is_some() || has_games || path.join("checkpoint").exists() {
                let cause = "its run did not start from these weights: leave --from out, or use another folder";
                return Err(TrainError::at(path, cause));
            }
            replace(&copy, &[&given])?;
            start = Some(given);
        }
        let start = start.map(|bytes| (crc32fast::hash(&bytes), bytes));
        Ok(Self { path, recipe, start })
    }

    /// The network that the run starts from, if it does not start from nothing.
    pub fn start(&self) -> Result<Option<Network>, TrainError> {
        let decode = |(_, bytes): &(_, Vec<u8>)| Network::decode(bytes);
        self.start
            .as_ref()
            .map(decode)
            .transpose()
            .map_err(|error| TrainError::at(self.path, error))
    }

    fn fingerprint(&self, generation: usize) -> u32 {
        self.recipe.fingerprint(generation) ^ self.start.as_ref().map_or(0, |start| start.0)
    }

    /// Keeps other fits out for as long as the file is held. Shards need no lock.
    pub fn lock(&self) -> Result<File, TrainError> {
        let path = self.path.join("lock");
        let file = File::create(&path).map_err(|error| TrainError::at(&path, error))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                Err(TrainError::at(self.path, "another run is using it"))
            }
            // A file system without locks is no reason to refuse.
            _ => Ok(file),
        }
    }

    /// Loads the checkpoint into `model`, if there is one, and gives the generations done.
    pub fn restore(&self, model: &mut Model) -> Result<usize, TrainError> {
        let path = self.path.join("checkpoint");
        let Some((generation, body)) = self.read(&path)? else { return Ok(0) };
        let (mut rest, parts) = (&body[..], model.state());
        if parts.iter().map(|part| part.len()).sum::<usize>() != body.len() {
            return Err(TrainError::at(&path, "it is not a checkpoint of these boards"));
        }
        for part in parts {
            part.copy_from_slice(&rest[..part.len()]);
            rest = &rest[part.len()..];
        }
        Ok(generation)
    }

    pub fn checkpoint(&self, generation: usize, model: &mut Model) -> Result<(), TrainError> {
        self.write(&self.path.join("checkpoint"), generation, &model.state().concat())
    }

    fn batch_path(&self, batch: Batch) -> PathBuf {
        self.path.join(format!("games/{:04}-{:04}", batch.generation, batch.number))
    }

    /// The games of `batch`, if they have been played.
    pub fn games(&self, batch: Batch) -> Result<Option<Vec<Ply>>, TrainError> {
        let path = self.batch_path(batch);
        let Some((generation, body)) = self.read(&path)? else { return Ok(None) };
        let mut plies = vec![Ply::new_zeroed(); body.len() / size_of::<Ply>()];
        if plies.as_bytes().len() == body.len() {
            plies.as_mut_bytes().copy_from_slice(&body);
        }
        if generation != batch.generation || crate::games::games(&plies).count() != batch.games {
            return Err(TrainError::at(&path, "it holds the games of another batch"));
        }
        Ok(Some(plies))
    }

    pub fn store_games(&self, batch: Batch, plies: &[Ply]) -> Result<(), TrainError> {
        self.write(&self.batch_path(batch), batch.generation, plies.as_bytes())
    }

    pub fn weights_path(&self) -> PathBuf {
        self.path.join(format!("{}.weights", self.recipe.family().name()))
    }

    pub fn store_weights(&self, bytes: &[u8]) -> Result<(), TrainError> {
        replace(&self.weights_path(), &[bytes])
    }

    fn write(&self, path: &Path, generation: usize, body: &[u8]) -> Result<(), TrainError> {
        let header = Header {
            magic: MAGIC,
            format: FORMAT,
            generation: generation as u32,
            fingerprint: self.fingerprint(generation),
            checksum: crc32fast::hash(body),
        };
        replace(path, &[header.as_bytes(), body])
    }

    /// The generation and the body of a file, if it exists.
    fn read(&self, path: &Path) -> Result<Option<(usize, Vec<u8>)>, TrainError> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            bytes => bytes.map_err(|error| TrainError::at(path, error))?,
        };
        let refusal = |cause: &str| Err(TrainError::at(path, cause));
        let (header, body) = match Header::read_from_prefix(&bytes) {
            Ok((header, body)) if header.magic == MAGIC => (header, body),
            _ => return refusal("not a file of the trainer's"),
        };
        let generation = header.generation as usize;
        if header.format != FORMAT {
            refusal(&format!("format {}, but this release reads {FORMAT}", header.format))
        } else if header.checksum != crc32fast::hash(body) {
            refusal("it is damaged: remove it to have it made again")
        } else if header.fingerprint != self.fingerprint(generation) {
            refusal(
                "it was made with another recipe or seed, or from other weights: use those, or another folder",
            )
        } else {
            Ok(Some((generation, body.to_vec())))
        }
    }
}

/// The bytes of a file of weights for the recipe's boards.
fn weights_file(path: &Path, recipe: &Recipe) -> Result<Vec<u8>, TrainError> {
    let weights = Weights::open(path).map_err(|error| TrainError::at(path, error))?;
    if let Some(size) = recipe.family().sizes().find(|&size| !weights.cover(size)) {
        return Err(TrainError::at(path, EngineError::NoWeights(size)));
    }
    fs::read(path).map_err(|error| TrainError::at(path, error))
}

fn replace(path: &Path, parts: &[&[u8]]) -> Result<(), TrainError> {
    let attempt = || -> io::Result<()> {
        let mut file = AtomicWriteFile::open(path)?;
        parts.iter().try_for_each(|part| file.write_all(part))?;
        file.commit()
    };
    attempt().map_err(|error| TrainError::at(path, error))
}
