//! A WebAssembly module: the bindings that the features choose, and the library code that they reach.

use boundary_lab as _;

/// The whole engine trains every algorithm, and a starter those named in `STARTER`, such as `knn,bayes`.
#[cfg(feature = "starter")]
#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    use boundary_lab::Offer;

    static OFFER: Offer = Offer::of(option_env!("STARTER"));
    OFFER.install();
}

/// A third of the size of the standard allocator.
#[cfg(all(feature = "starter", not(feature = "engine"), target_family = "wasm"))]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
