//! The specs and data sets that tests share, and the checks that every model must pass.

pub(crate) mod battery;
mod training_working;
mod typescript;
mod working;

use crate::core::show::{Equation, View};
use crate::data::{Column, Random};
use crate::{Dataset, Fitted, Spec, Value, fit};

pub(crate) fn value(json: &serde_json::Value) -> Value {
    use serde_json::Value as Json;
    match json {
        Json::Null => Value::Null,
        Json::Bool(flag) => (*flag).into(),
        Json::Number(number) => number.as_f64().into(),
        Json::String(text) => text.clone().into(),
        Json::Array(items) => Value::List(items.iter().map(value).collect()),
        Json::Object(fields) => {
            Value::Record(fields.iter().map(|(name, field)| (name.clone().into(), value(field))).collect())
        }
    }
}

/// Fits a spec written with `serde_json::json!`.
pub(crate) fn fitted(spec: serde_json::Value, data: &Dataset) -> Fitted {
    fit(&Spec::check(&value(&spec)).unwrap(), data).unwrap()
}

pub(crate) fn summary(model: &Fitted) -> serde_json::Value {
    serde_json::to_value(model.summary()).unwrap()
}

pub(crate) fn has_note(model: &Fitted, code: &str) -> bool {
    model.notes().iter().any(|note| note.code == code)
}

pub(crate) fn equations(views: &[View]) -> impl Iterator<Item = &Equation> {
    views.iter().flat_map(|view| if let View::Formulas { equations, .. } = view { &equations[..] } else { &[] })
}

#[track_caller]
pub(crate) fn assert_close(got: &[f64], want: &[f64], tolerance: f64) {
    let close = |(got, want): (&f64, &f64)| (got - want).abs() <= tolerance * want.abs().max(1.0);
    assert!(got.len() == want.len() && got.iter().zip(want).all(close), "{got:?} is not {want:?}");
}

/// Two-column rows, each `(x, y, target)`.
pub(crate) fn points(rows: &[(f64, f64, f64)], classes: usize) -> Dataset {
    let cells: Vec<[f64; 2]> = rows.iter().map(|&(x, y, _)| [x, y]).collect();
    Dataset::numeric(&cells, &rows.iter().map(|row| row.2).collect::<Vec<_>>(), classes).unwrap()
}

/// Overlapping clouds round a circle, in `width` columns. With 0 classes the target is a smooth
/// function, from 0 to 1, of the first two.
pub(crate) fn clouds(rows: usize, width: usize, classes: usize, seed: u32) -> Dataset {
    let mut random = Random::new(seed, 0);
    let (mut cells, mut targets) = (Vec::new(), Vec::new());
    for row in 0..rows {
        let angle = std::f64::consts::TAU * (row % classes.max(1)) as f64 / classes.max(1) as f64;
        let mut cell =
            |j: usize| (angle - 1.3 * j as f64).cos() + random.between(-0.9, 0.9) + random.between(-0.9, 0.9);
        let point: Vec<f64> = (0..width).map(&mut cell).collect();
        targets.push(if classes > 0 {
            (row % classes) as f64
        } else {
            0.5 + 0.45 * (point[0] - 1.0 + 0.6 * point[1]).sin()
        });
        cells.extend(point);
    }
    Dataset::new((0..width).map(|j| Column::new(format!("x{j}"), None, j)).collect(), cells, targets, classes, None)
        .unwrap()
}

/// Four-column clouds whose third column is one of three categories, with a cell missing now and then.
pub(crate) fn mixed(rows: usize, classes: usize, seed: u32) -> Dataset {
    let mut data = clouds(rows, 4, classes, seed);
    let mut columns = data.columns.to_vec();
    columns[2].categories = Some(["high", "low", "middle"].map(String::from).to_vec());
    data.columns = columns.into();
    for (i, cell) in data.cells.iter_mut().enumerate() {
        if i % 23 == 7 {
            *cell = f64::NAN;
        } else if i % 4 == 2 {
            *cell = (*cell + 1.5).clamp(0.0, 2.0).floor();
        }
    }
    data
}

/// The same rows, with uneven weights.
pub(crate) fn weighted(data: Dataset) -> Dataset {
    Dataset { weights: (0..data.rows()).map(|row| 0.3 + (row * 7 % 5) as f64).collect(), ..data }
}
