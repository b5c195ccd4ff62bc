//! `wasm-bindgen --target web`, which must have the very version of the binding's `wasm-bindgen`. Built
//! from this workspace's lock file, it has.

use std::env;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: kagetsu-glue MODULE.wasm FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.omit_default_module_path(false);
    bindgen.typescript(false).remove_name_section(true).generate(folder)
}
