//! Tournament files, seats, SPRT bounds and training recipes.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let refusals = [
        outflank_host::settings::Settings::parse(text).err().map(|error| error.to_string()),
        outflank_train::Recipe::parse(text).err(),
        text.parse::<outflank_arena::Seat>().err().map(|error| error.to_string()),
        text.parse::<outflank_host::rating::Sprt>().err().map(|error| error.to_string()),
    ];
    assert!(refusals.iter().flatten().all(|refusal| !refusal.is_empty()));
});
