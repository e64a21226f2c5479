//! Usage: `bindgen INPUT.wasm OUT_DIR NAME`

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [input, directory, name] = arguments.as_slice() else {
        return Err("usage: bindgen INPUT.wasm OUT_DIR NAME".into());
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(input)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate(directory)?;
    Ok(())
}
