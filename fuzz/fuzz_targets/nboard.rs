//! The one game of GGF that the NBoard protocol hands over.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    use outflank_records::ggf::Ggf;

    if let Ok(ggf) = String::from_utf8_lossy(bytes).parse::<Ggf>() {
        assert_eq!(ggf.to_string().parse::<Ggf>().unwrap().game, ggf.game);
    }
});
