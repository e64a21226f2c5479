//! A WebAssembly module: the bindings that the features choose, and the library code that they reach.

use boundary_lab as _;

/// The whole engine trains every algorithm, and a starter those named in `STARTER`, such as `knn,bayes`.
#[cfg(feature = "starter")]
#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    use boundary_lab::Offer;

    static OFFER: Offer = match option_env!("STARTER") {
        Some(names) => Offer::only(names),
        None => Offer::ALL,
    };
    OFFER.install();
}
