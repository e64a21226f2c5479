//! Any spec in range, on any data, is refused for a stated reason or gives a sound model.
//! `CASES=0..5000 cargo test --release battery::properties` is a longer campaign.

use std::fmt::Display;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::core::Algorithm;
use crate::data::Random;
use crate::{Dataset, Result, Trainer, Viewport};

use super::chance::{self, pick};
use super::checks::{has_no_nan, is_sound, picture_is_the_model, window};
use super::regressions::Case;
use super::settings::{self, Setting};

const QUICK_CASES: Range<u32> = 0..40;
/// Some specs ask for hours of training, so each is judged as it stands after this many slices.
const SLICES: usize = 1_500;
const REFUSALS: [&str; 6] = [
    "data.noRows",
    "data.noColumns",
    "limit.modelRows",
    "logistic.notProportion",
    "logistic.tooLarge",
    "logistic.tooManyTerms",
];

fn train(setting: &Setting, data: &Dataset, context: &dyn Display) -> Result<Trainer> {
    let (mut trainer, mut slices) = (Trainer::new(&setting.spec, data)?, 0);
    while !trainer.finished() && slices < SLICES {
        // On so few rows only an ensemble's step, a whole fit of its base, may take long.
        let (before, patience) = (slices, if setting.spec.algorithm.has_base() { SLICES } else { 1_000 });
        let stepped = trainer.run_to(trainer.steps() + 1, &mut || {
            slices += 1;
            slices < before + patience
        })?;
        assert!(stepped || setting.spec.algorithm.has_base(), "{context}: stuck at step {}", trainer.steps());
        assert!((0.0..=1.0).contains(&trainer.progress()), "{context}: progress {}", trainer.progress());
    }
    Ok(trainer)
}

/// A part of the data's window, or far more than it, on any two columns.
fn another_window(random: &mut Random, data: &Dataset) -> Viewport {
    let whole = window(data, pick(random, &[1, 16, 47]), pick(random, &[2, 33]));
    let zoom = pick(random, &[1e-5, 0.3, 1.0, 4.0, 1e4]);
    let [x_range, y_range] = [whole.x_range, whole.y_range].map(|[low, high]| {
        let (middle, half) = (random.between(low, high), zoom * (high - low) / 2.0);
        if middle - half < middle && half < 1e100 { [middle - half, middle + half] } else { [low, high] }
    });
    let axes = pick(random, &[[0, 1], [0, 1], [1, 0], [0, data.width() - 1]]);
    Viewport { x_range, y_range, axes, at: data.row(random.below(data.rows())).to_vec(), ..whole }
}

fn draw(algorithm: &Algorithm, task: &'static str, seed: u32) -> Case {
    let random = &mut Random::new(seed, algorithm.name.bytes().chain(task.bytes()).map(u32::from).sum());
    let setting = Setting::new(chance::spec(random, algorithm, task));
    let data = chance::data(random, task == "regress");
    Case { view: another_window(random, &data), setting, data }
}

pub(super) fn check(Case { setting, data, view }: &Case, name: &str) {
    let context = format!("{name}, {setting}");
    match train(setting, data, &context) {
        Err(error) => assert!(REFUSALS.contains(&error.0.code), "{context}: {error}"),
        Ok(trainer) => {
            has_no_nan(&trainer.caption(), &context);
            is_sound(&trainer.model(), data, &context);
            picture_is_the_model(&trainer.model(), view, &context);
        }
    }
}

#[test]
fn random_specs_on_awkward_data() {
    let cases = std::env::var("CASES").map_or(QUICK_CASES, |range| {
        let (from, to) = range.split_once("..").expect("CASES is a range, such as 0..5000");
        from.parse().unwrap()..to.parse().unwrap()
    });
    let mut failed = Vec::new();
    for seed in cases {
        for default in settings::defaults() {
            let (algorithm, task) =
                (default.spec.algorithm, if default.spec.regresses() { "regress" } else { "classify" });
            let (case, name) = (draw(algorithm, task, seed), format!("{}-{task}-{seed}", algorithm.name));
            if catch_unwind(AssertUnwindSafe(|| check(&case, &name))).is_err() {
                let path = format!("{}/{name}.json", std::env::temp_dir().display());
                std::fs::write(&path, case.to_json()).unwrap();
                failed.push(path);
            }
        }
    }
    assert!(failed.is_empty(), "these failed, and can be kept in src/tests/battery/regressions: {failed:#?}");
}
