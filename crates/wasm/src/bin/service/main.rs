//! The searches, and the requests that need the library.

mod data;
mod storage;

use js_sys::Function;
use outflank_engine::{Monitor, Settings};
use outflank_library::Library;
use outflank_service::{Resources, Search, Service};
use outflank_wasm::{Outcome, Task, outcome, request};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

/// What `outflank serve --hash 128` gives a search. Its default has the same midgame table, and
/// more room only for endgames of 24 empty squares or more.
const HASH_MEGABYTES: usize = 32;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = isCancelled)]
    fn is_cancelled() -> bool;
}

#[wasm_bindgen]
pub fn answer(task: &str, file: Vec<u8>) -> String {
    outcome(|| {
        let Task { work, seed, .. } = request(task, file)?;
        let needs = data::missing_for_request(&work)?;
        if !needs.is_empty() {
            return Ok(Outcome::Needs(needs));
        }
        let library = storage::library()?;
        let service = Service { library, book: None, review_depth: None, seed: Some(seed) };
        service.answer(work).map(Outcome::Done)
    })
}

/// `report` is called with the text of each piece of progress.
#[wasm_bindgen]
pub fn search(task: &str, report: &Function) -> String {
    outcome(|| {
        let Task { work, seed, depth } = serde_json::from_str(task)?;
        let library = match work {
            Search::Dossier { .. } | Search::Examine { .. } => storage::library()?,
            _ => Library::in_memory(),
        };
        let needs = data::missing_for_search(&work, &library)?;
        if !needs.is_empty() {
            return Ok(Outcome::Needs(needs));
        }
        let mut engine = Settings::default();
        engine.hash_megabytes = HASH_MEGABYTES;
        let report = |progress| {
            let text = serde_json::to_string(&progress).expect("progress has text for keys");
            // The worker only posts it on.
            let _ = report.call1(&JsValue::NULL, &text.into());
        };
        let service = Service { library, book: None, review_depth: depth, seed: Some(seed) };
        let resources = Resources { engine, review_threads: 1 };
        service.search(work, resources, &Monitor::polling(is_cancelled), report).map(Outcome::Done)
    })
}

fn main() {}
