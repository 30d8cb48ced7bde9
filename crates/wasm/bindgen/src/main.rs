//! Writes the JavaScript around each WebAssembly module: `outflank-bindgen FOLDER MODULE...`.
//!
//! wasm-bindgen's own command would have to be installed at exactly the version in `Cargo.lock`.

use anyhow::Context;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let folder = arguments.next().context("usage: outflank-bindgen FOLDER MODULE...")?;
    for module in arguments {
        Bindgen::new().web(true)?.remove_name_section(true).input_path(module).generate(&folder)?;
    }
    Ok(())
}
