//! The requests that need neither the engine nor the library.

use outflank_wasm::{Outcome, Task, outcome, request};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn answer(task: &str, file: Vec<u8>) -> String {
    outcome(|| {
        let Task { work, seed, .. } = request(task, file)?;
        work.answer_by_rules(Some(seed)).map(Outcome::Done)
    })
}

fn main() {}
