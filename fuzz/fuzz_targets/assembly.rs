//! The MIPS assembler, and the simulator on whatever it accepts.

#![no_main]

use outflank_mips::{Dialect, Machine, Source, assemble};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(source) = Source::decode("fuzzed.s", bytes) else { return };
    match assemble(&[source]) {
        Ok(program) => {
            let mut machine = Machine::new(program.into(), Dialect::Either, 1);
            machine.type_in(b"12\nab\n");
            machine.run(2000);
            assert!(machine.executed() <= 2000 && machine.dump().contains("line "));
        }
        Err(refusal) => assert!(refusal.contains("line "), "{refusal}"),
    }
});
