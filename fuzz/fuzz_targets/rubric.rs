//! A teacher's rubric.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rubric) = outflank_grade::Rubric::parse(text) {
        assert!(rubric.parts().all(|(part, _)| rubric.total(part).is_normal()));
    }
});
