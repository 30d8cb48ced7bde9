//! The weights of one network. `outflank_kernel::network` has its layers and their arithmetic.

use std::io;

use outflank_kernel::cpu::Cpu;
use outflank_kernel::network::{
    Head, Indices, LINEAR_FEATURES, Row, Rows, Tables, WIDTH, linear_output,
};
use outflank_kernel::packed::PackedHead;
use zerocopy::{FromBytes, FromZeros, IntoBytes, transmute};

use super::architecture::{Architecture, ORDERS};
use super::sigma::Sigma;
use crate::pages::{Pages, pages};

/// The weights for one family of boards.
pub struct Network {
    pub architecture: Architecture,
    /// Every row, and then enough zeros for any index. Patterns that the format lacks read those.
    table: Pages,
    pub heads: Heads,
    /// For each of the family's sizes.
    pub sigmas: Vec<Sigma>,
}

/// One for each of the family's heads.
pub enum Heads {
    Plain(Vec<Head>),
    Packed(Vec<PackedHead>),
}

impl Heads {
    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Plain(heads) => heads.as_bytes(),
            Self::Packed(heads) => heads.as_bytes(),
        }
    }

    pub fn as_mut_bytes(&mut self) -> &mut [u8] {
        match self {
            Self::Plain(heads) => heads.as_mut_bytes(),
            Self::Packed(heads) => heads.as_mut_bytes(),
        }
    }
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
            rows[at] = transmute!(ORDERS[tie.order()].map(|half| halves[half]));
        }
        let sigmas = family.sizes().map(Sigma::unfitted).collect();
        let heads = match architecture.planes() {
            1 => Heads::Plain(vec![Head::new_zeroed(); family.heads()]),
            _ => Heads::Packed(vec![PackedHead::new_zeroed(); family.heads()]),
        };
        Ok(Self { architecture, table, heads, sigmas })
    }

    /// The rows from which all others follow.
    pub fn stored_rows(&self) -> Vec<Row> {
        let rows = <[Row]>::ref_from_bytes(&self.table).expect("it is whole rows");
        let tied = rows.iter().zip(self.architecture.ties());
        tied.filter(|(_, tie)| !tie.is_mirrored()).map(|(&row, _)| row).collect()
    }

    pub fn layers(&self) -> Layers<'_> {
        let tables = self.architecture.first_rows().map(|first| {
            Rows::ref_from_prefix(&self.table[WIDTH * first..]).expect("the table is padded").0
        });
        Layers { tables, heads: &self.heads }
    }
}

/// A network, laid out for inference.
#[derive(Clone, Copy)]
pub struct Layers<'a> {
    tables: Tables<'a>,
    heads: &'a Heads,
}

impl Layers<'_> {
    /// `head` is one of the family's.
    #[inline(always)]
    pub fn output(
        &self,
        cpu: impl Cpu,
        head: usize,
        rows: &Indices,
        linear: [i16; LINEAR_FEATURES],
    ) -> i32 {
        let (output, linear_weights) = match self.heads {
            Heads::Plain(heads) => {
                (cpu.network_output(&self.tables, &heads[head], rows), &heads[head].linear_weights)
            }
            Heads::Packed(heads) => {
                (cpu.packed_output(&self.tables, &heads[head], rows), &heads[head].linear_weights)
            }
        };
        output.wrapping_add(linear_output(linear_weights, linear))
    }
}
