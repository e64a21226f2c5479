//! Recorded fits that depend on the seed. `tests/engine/api.test.js` holds the wasm to the same file.

use crate::Dataset;
use serde_json::{Value, from_value};

use crate::tests::{assert_close, fitted};

#[test]
fn a_seed_gives_the_recorded_draws() {
    let recorded: Value = serde_json::from_str(include_str!("draws.json")).unwrap();
    let rows = |rows: &Value| from_value::<Vec<[f64; 2]>>(rows.clone()).unwrap();
    let numbers = |list: &Value| from_value::<Vec<f64>>(list.clone()).unwrap();
    for fit in recorded["fits"].as_array().unwrap() {
        let classes = if fit["spec"]["task"] == "regress" { 0 } else { 2 };
        let data = Dataset::numeric(&rows(&recorded["data"]["x"]), &numbers(&recorded["data"]["y"]), classes).unwrap();
        let scores = fitted(fit["spec"].clone(), &data).scores(&rows(&recorded["rows"]).concat());
        assert_close(&scores, &numbers(&fit["scores"]), 5e-6);
    }
}
