//! The library's file, in the browser's origin private file system (OPFS).
//!
//! Only one worker of all tabs can have the file open. So a worker attaches it for one task at a
//! time, under a Web Lock. Where it is never attached, SQLite keeps the library in memory.

use std::cell::RefCell;

use outflank_library::Library;
use outflank_service::Error;
use sqlite_wasm_rs::WasmOsCallback;
use sqlite_wasm_vfs::sahpool::{OpfsSAHPoolCfgBuilder, OpfsSAHPoolUtil, install};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// The database, its journal, and one to spare.
const FILES: usize = 3;

thread_local! {
    static ATTACHED: RefCell<Option<OpfsSAHPoolUtil>> = RefCell::default();
}

#[wasm_bindgen]
pub async fn attach(folder: &str) -> Result<(), JsError> {
    let settings = OpfsSAHPoolCfgBuilder::new().directory(folder).initial_capacity(FILES).build();
    let pool = install::<WasmOsCallback>(&settings, true).await?;
    pool.resume().await?;
    ATTACHED.set(Some(pool));
    Ok(())
}

#[wasm_bindgen]
pub fn detach() -> Result<(), JsError> {
    Ok(ATTACHED.take().map_or(Ok(()), |pool| pool.pause())?)
}

pub fn library() -> Result<Library, Error> {
    Ok(Library::open_stored("library.sqlite")?)
}
