//! The weights of one network. `outflank_kernel::network` has its layers and their arithmetic.

use std::io;

use memmap2::MmapMut;
use outflank_kernel::network::{Head, Rows, Tables, WIDTH};
use zerocopy::{FromBytes, FromZeros};

use super::family::Family;
use super::sigma::Sigma;
use crate::pages::pages;

/// The weights for one family of boards.
pub struct Network {
    pub family: Family,
    table: MmapMut,
    pub heads: Vec<Head>,
    /// For each of the family's sizes.
    pub sigmas: Vec<Sigma>,
}

impl Network {
    /// A network that values every board as a draw.
    pub fn blank(family: Family) -> io::Result<Self> {
        let table = pages(WIDTH * family.rows() + size_of::<Rows>())?;
        let sigmas = family.sizes().map(Sigma::unfitted).collect();
        Ok(Self { family, table, heads: vec![Head::new_zeroed(); family.heads()], sigmas })
    }

    /// The rows, one after another.
    pub fn table(&self) -> &[u8] {
        &self.table[..WIDTH * self.family.rows()]
    }

    pub fn table_mut(&mut self) -> &mut [u8] {
        &mut self.table[..WIDTH * self.family.rows()]
    }

    pub fn tables(&self) -> Tables<'_> {
        self.family.first_rows().map(|first| {
            Rows::ref_from_prefix(&self.table[WIDTH * first..]).expect("the table is padded").0
        })
    }
}
