//! Variations, comments and marks, in PGN and SGF.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| outflank_fuzz::tree_survives(bytes));
