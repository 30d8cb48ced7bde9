//! The weights of one network. `outflank_kernel::network` has its layers and their arithmetic.

use std::io;

use outflank_kernel::network::{Head, Row, Rows, Tables, WIDTH};
use zerocopy::{FromBytes, FromZeros, transmute};

use super::architecture::Architecture;
use super::sigma::Sigma;
use crate::pages::{Pages, pages};

/// The weights for one family of boards.
pub struct Network {
    pub architecture: Architecture,
    /// Every row, and then enough zeros for any index. Patterns that the format lacks read those.
    table: Pages,
    pub heads: Vec<Head>,
    /// For each of the family's sizes.
    pub sigmas: Vec<Sigma>,
}

impl Network {
    /// A network with blank heads and unfitted sigmas. `fill` writes its stored rows.
    pub fn new<E: From<io::Error>>(
        architecture: Architecture,
        fill: impl FnOnce(&mut [Row]) -> Result<(), E>,
    ) -> Result<Self, E> {
        let (family, ties) = (architecture.family, architecture.ties());
        let mut table = pages(WIDTH * ties.len() + size_of::<Rows>())?;
        let rows = <[Row]>::mut_from_bytes(&mut table).expect("it is whole rows");
        fill(&mut rows[..ties.iter().filter(|tie| !tie.is_mirrored()).count()])?;
        // No row is stored later than its place, so going backwards overwrites none that is needed.
        for (at, tie) in ties.into_iter().enumerate().rev() {
            let halves: [u64; 8] = transmute!(rows[tie.stored_row()]);
            rows[at] = transmute!(tie.order().map(|half| halves[half]));
        }
        let sigmas = family.sizes().map(Sigma::unfitted).collect();
        Ok(Self { architecture, table, heads: vec![Head::new_zeroed(); family.heads()], sigmas })
    }

    /// The rows from which all others follow.
    pub fn stored_rows(&self) -> Vec<Row> {
        let rows = <[Row]>::ref_from_bytes(&self.table).expect("it is whole rows");
        let tied = rows.iter().zip(self.architecture.ties());
        tied.filter(|(_, tie)| !tie.is_mirrored()).map(|(&row, _)| row).collect()
    }

    pub fn tables(&self) -> Tables<'_> {
        self.architecture.first_rows().map(|first| {
            Rows::ref_from_prefix(&self.table[WIDTH * first..]).expect("the table is padded").0
        })
    }
}
