//! A network as a file: a header, then the table's stored rows and the heads, each deflated.
//!
//! | Bytes | Hold, with numbers little-endian |
//! |---|---|
//! | 16 | `outflank weights` |
//! | 4 | The format, 1 to 3. It fixes the patterns and the layers. |
//! | 4 | The CRC-32 of all that follows |
//! | 4 | The family: 0 small, 1 standard, 2 large |
//! | 4 | The length of the deflated table |

use std::io;

use miniz_oxide::deflate::core::{
    CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output,
    create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress};
use zerocopy::IntoBytes;

use super::architecture::{Architecture, Format};
use super::family::Family;
use super::network::Network;

/// Why a file of weights cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// The file cannot be read.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// It is some other kind of file.
    #[error("not a file of Outflank's weights, which `outflank train` writes")]
    Foreign,
    /// A later release wrote it.
    #[error("weights of format {0}, but this release reads formats 1 to 3: upgrade Outflank")]
    Format(u32),
    /// It was cut short or changed.
    #[error("the weights are damaged: the file was cut short or changed")]
    Damaged,
}

const MAGIC: &[u8; 16] = b"outflank weights";

const _: () = assert!(cfg!(target_endian = "little"), "heads are stored as they lie in memory");

impl Network {
    pub fn encode(&self) -> Vec<u8> {
        let Architecture { family, format } = self.architecture;
        let table = deflate(self.stored_rows().as_bytes());
        let layers = deflate(&[self.heads.as_bytes(), self.sigmas.as_bytes()].concat());
        let body = [[family as u32, table.len() as u32].as_bytes(), &table, &layers].concat();
        [MAGIC, [format as u32, crc32fast::hash(&body)].as_bytes(), &body].concat()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, WeightsError> {
        let mut rest = bytes.strip_prefix(MAGIC).ok_or(WeightsError::Foreign)?;
        let number = take_number(&mut rest)?;
        let format = Format::numbered(number).ok_or(WeightsError::Format(number))?;
        if take_number(&mut rest)? != crc32fast::hash(rest) {
            return Err(WeightsError::Damaged);
        }
        let family = Family::ALL.get(take_number(&mut rest)? as usize);
        let architecture = Architecture { family: *family.ok_or(WeightsError::Damaged)?, format };
        let length = take_number(&mut rest)? as usize;
        let (table, layers) = rest.split_at_checked(length).ok_or(WeightsError::Damaged)?;
        let mut network = Self::new(architecture, |rows| inflate(table, rows.as_mut_bytes()))?;
        let (heads, sigmas) = (network.heads.as_mut_bytes(), network.sigmas.as_mut_bytes());
        let mut both = vec![0; heads.len() + sigmas.len()];
        inflate(layers, &mut both)?;
        heads.copy_from_slice(&both[..heads.len()]);
        sigmas.copy_from_slice(&both[heads.len()..]);
        Ok(network)
    }
}

fn take_number(bytes: &mut &[u8]) -> Result<u32, WeightsError> {
    let (number, rest) = bytes.split_first_chunk().ok_or(WeightsError::Damaged)?;
    *bytes = rest;
    Ok(u32::from_le_bytes(*number))
}

/// Only runs are matched: other repeats are chance, and would slow the inflating down.
fn deflate(bytes: &[u8]) -> Vec<u8> {
    let flags = create_comp_flags_from_zip_params(6, 0, CompressionStrategy::RLE as i32);
    let mut deflated = Vec::new();
    compress_to_output(&mut CompressorOxide::new(flags), bytes, TDEFLFlush::Finish, |part| {
        deflated.extend_from_slice(part);
        true
    });
    deflated
}

/// `deflated` must fill `bytes` exactly.
fn inflate(deflated: &[u8], bytes: &mut [u8]) -> Result<(), WeightsError> {
    let flags = TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;
    let outcome = decompress(&mut DecompressorOxide::new(), deflated, bytes, 0, flags);
    let is_whole = outcome == (TINFLStatus::Done, deflated.len(), bytes.len());
    is_whole.then_some(()).ok_or(WeightsError::Damaged)
}
