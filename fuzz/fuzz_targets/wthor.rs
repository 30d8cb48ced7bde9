//! WTHOR's games, with the same bytes as its files of names.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let names = [&[20, 26, 1, 1, 0, 0, 0, 0, 9, 0, 0, 0, 0, 0, 0, 0], bytes].concat();
    outflank_fuzz::read(
        &[&[20], bytes].concat(),
        outflank_records::WthorNames::new(&names, &names),
    );
});
