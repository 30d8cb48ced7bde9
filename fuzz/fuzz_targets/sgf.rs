//! SGF.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| outflank_fuzz::read_after(b"(;GM[2]", bytes));
