//! Prints test vectors for the Verilog, and on stderr what they cover.

use std::error::Error;

use outflank_fpga::{THINK_BITS, vectors};

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Option<Vec<u32>> = std::env::args().skip(1).map(|n| n.parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[bits, moves, seed]) if THINK_BITS.contains(&bits) => {
            let coverage = vectors::write(bits, moves.into(), seed.into(), &mut std::io::stdout())?;
            eprintln!("{coverage:?}");
            Ok(())
        }
        _ => {
            Err(format!("usage: vectors THINK_BITS MOVES SEED, with one of {THINK_BITS:?}").into())
        }
    }
}
