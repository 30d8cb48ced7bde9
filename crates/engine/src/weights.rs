//! The evaluation's weights: those that come with the engine, and those that a user has trained.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use outflank_board::Size;

use crate::evaluation::family::Family;
use crate::evaluation::file::WeightsError;
use crate::evaluation::network::Network;

/// What `outflank train` has learnt about one family of boards: 4x4 and 6x6, or 8x8, or all the
/// larger ones. Clones share their memory.
#[derive(Clone)]
pub struct Weights(Arc<Network>);

impl Weights {
    /// Several times the largest file that the trainer can write.
    const MAX_BYTES: u64 = 64 << 20;

    /// Reads and checks a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, WeightsError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(Self::MAX_BYTES).read_to_end(&mut bytes)?;
        Ok(Network::decode(&bytes)?.into())
    }

    /// Whether they can value boards of `size`.
    pub fn cover(&self, size: Size) -> bool {
        self.0.architecture.family == Family::of(size)
    }

    /// The network of `own` if it covers `size`, or else the built-in one.
    pub(crate) fn network(own: Option<&Self>, size: Size) -> &Network {
        match own {
            Some(own) if own.cover(size) => &own.0,
            _ => built_in(Family::of(size)),
        }
    }

    /// Makes a file's weights the built-in ones of their family. A web page fetches only those that
    /// it needs, so in WebAssembly none are embedded. **Internal to Outflank.**
    #[doc(hidden)]
    #[cfg(target_family = "wasm")]
    pub fn build_in(bytes: &[u8]) -> Result<(), WeightsError> {
        let network = Network::decode(bytes)?;
        BUILT_IN[network.architecture.family as usize].get_or_init(|| network);
        Ok(())
    }
}

static BUILT_IN: [OnceLock<Network>; 3] = [const { OnceLock::new() }; 3];

/// Decoded on first use.
#[cfg(not(target_family = "wasm"))]
fn built_in(family: Family) -> &'static Network {
    const FILES: [&[u8]; 3] = [
        include_bytes!("../weights/small.weights"),
        include_bytes!("../weights/standard.weights"),
        include_bytes!("../weights/large.weights"),
    ];
    let decode = || Network::decode(FILES[family as usize]).expect("the built-in weights load");
    BUILT_IN[family as usize].get_or_init(decode)
}

#[cfg(target_family = "wasm")]
fn built_in(family: Family) -> &'static Network {
    BUILT_IN[family as usize].get().expect("the weights are built in before a search")
}

#[doc(hidden)]
impl From<Network> for Weights {
    fn from(network: Network) -> Self {
        Self(Arc::new(network))
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Weights").field(&self.0.architecture.family).finish()
    }
}
