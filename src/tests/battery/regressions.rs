//! Random cases that once found a fault. Each is kept whole, in a file named for what it is about, because
//! a seed draws another case once the list of models or a parameter table has changed.

use crate::data::Column;
use crate::{Dataset, Viewport};
use serde::{Deserialize, Serialize};

use super::properties::check;
use super::settings::Setting;
use crate::tests::value;

pub(super) struct Case {
    pub setting: Setting,
    pub data: Dataset,
    pub view: Viewport,
}

/// A case as its file has it. A missing cell is null.
#[derive(Serialize, Deserialize)]
struct Stored {
    spec: serde_json::Value,
    /// Each column's name, and its categories if it has any.
    columns: Vec<(String, Option<Vec<String>>)>,
    cells: Vec<Option<f64>>,
    targets: Vec<f64>,
    classes: usize,
    weights: Vec<f64>,
    ranges: [[f64; 2]; 2],
    pixels: [usize; 2],
    axes: [usize; 2],
    at: Vec<Option<f64>>,
}

impl Case {
    pub(super) fn to_json(&self) -> String {
        let Self { setting, data, view } = self;
        let known = |cells: &[f64]| cells.iter().map(|&cell| (!cell.is_nan()).then_some(cell)).collect();
        let stored = Stored {
            spec: serde_json::to_value(&setting.given).unwrap(),
            columns: data.columns.iter().map(|column| (column.name.clone(), column.categories.clone())).collect(),
            cells: known(&data.cells),
            targets: data.targets.clone(),
            classes: data.task.classes(),
            weights: data.weights.clone(),
            ranges: [view.x_range, view.y_range],
            pixels: [view.width, view.height],
            axes: view.axes,
            at: known(&view.at),
        };
        serde_json::to_string(&stored).unwrap()
    }

    fn from_json(text: &str) -> Self {
        let Stored { spec, columns, cells, targets, classes, weights, ranges, pixels, axes, at } =
            serde_json::from_str(text).unwrap();
        let numbers = |cells: Vec<Option<f64>>| cells.iter().map(|cell| cell.unwrap_or(f64::NAN)).collect();
        let columns = columns.into_iter().zip(0..).map(|((name, categories), j)| Column::new(name, categories, j));
        Self {
            setting: Setting::new(value(&spec)),
            data: Dataset::new(columns.collect(), numbers(cells), targets, classes, Some(weights)).unwrap(),
            view: Viewport { axes, at: numbers(at), ..Viewport::new(ranges[0], ranges[1], pixels[0], pixels[1]) },
        }
    }
}

#[test]
fn cases_that_once_failed_are_sound() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/tests/battery/regressions")).unwrap() {
        let path = file.unwrap().path();
        check(&Case::from_json(&std::fs::read_to_string(&path).unwrap()), &path.display().to_string());
    }
}
