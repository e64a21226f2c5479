//! Small tables, and ways to read what a tree shows.

use crate::core::show::View;
use crate::data::Column;
use crate::{Dataset, Fitted, Message, Spec, Trainer, Value};

use crate::tests::value;

/// Quinlan's fourteen days (Induction of Decision Trees, 1986): outlook, temperature, humidity,
/// wind, and whether to play.
const WEATHER: [[u8; 5]; 14] = [
    [0, 0, 0, 0, 0],
    [0, 0, 0, 1, 0],
    [1, 0, 0, 0, 1],
    [2, 1, 0, 0, 1],
    [2, 2, 1, 0, 1],
    [2, 2, 1, 1, 0],
    [1, 2, 1, 1, 1],
    [0, 1, 0, 0, 0],
    [0, 2, 1, 0, 1],
    [2, 1, 1, 0, 1],
    [0, 1, 1, 1, 1],
    [1, 1, 0, 1, 1],
    [1, 0, 1, 0, 1],
    [2, 1, 0, 1, 0],
];

/// `levels` has each column's number of categories, or 0 for numbers. A row ends with its target.
pub(crate) fn table(levels: &[usize], rows: &[Vec<f64>], classes: usize) -> Dataset {
    let column = |(j, &count): (usize, &usize)| {
        Column::new(format!("c{j}"), (count > 0).then(|| (0..count).map(|i| format!("v{i}")).collect()), j)
    };
    let cells = rows.iter().flat_map(|row| &row[..levels.len()]).copied().collect();
    let targets = rows.iter().map(|row| row[levels.len()]).collect();
    Dataset::new(levels.iter().enumerate().map(column).collect(), cells, targets, classes, None).unwrap()
}

/// One column, from `(cell, target, how many such rows)`.
pub(crate) fn counted(levels: usize, groups: &[(f64, f64, usize)], classes: usize) -> Dataset {
    let rows: Vec<_> = groups.iter().flat_map(|&(cell, target, count)| vec![vec![cell, target]; count]).collect();
    table(&[levels], &rows, classes)
}

/// With `ids`, a fifth column numbers the days.
pub(crate) fn weather(ids: bool) -> Dataset {
    let row = |(day, cells): (usize, &[u8; 5])| {
        let mut row = cells.map(f64::from).to_vec();
        row.splice(4..4, ids.then_some(day as f64));
        row
    };
    table(&[3, 3, 2, 2, 14][..4 + usize::from(ids)], &WEATHER.iter().enumerate().map(row).collect::<Vec<_>>(), 2)
}

/// The two numbers beside each column in the table of a node's candidate splits.
pub(crate) fn candidates(model: &Fitted, node: Option<usize>) -> Vec<[f64; 2]> {
    let View::Table { rows, .. } = &model.views(None, node, &[])[1] else { panic!("no candidates") };
    let number = |cell: &Value| cell.get("params").and_then(|low| low.get("gain")).unwrap_or(cell).number();
    rows.iter().map(|row| [1, 2].map(|i| number(&row.cells[i]).unwrap_or(f64::NAN))).collect()
}

/// The caption and the model after each step.
pub(crate) fn timeline(spec: serde_json::Value, data: &Dataset) -> Vec<(Message, Fitted)> {
    let (mut trainer, mut steps) = (Trainer::new(&Spec::check(&value(&spec)).unwrap(), data).unwrap(), Vec::new());
    while trainer.run_to(steps.len() + 1, &mut || true).unwrap() && !trainer.finished() {
        steps.push((trainer.caption(), trainer.model()));
    }
    steps
}

pub(crate) fn numbers(list: &serde_json::Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

pub(crate) fn param(message: &Message, name: &str) -> f64 {
    message.params.get(name).and_then(Value::number).unwrap()
}

/// The rows' summed 0–1 or squared error.
pub(crate) fn errors(model: &Fitted, data: &Dataset) -> f64 {
    let predicted = model.predict_all(&data.cells, None).into_iter().zip(&data.targets);
    predicted
        .map(|(got, &want)| if data.task.classifies() { f64::from(got != want) } else { (got - want).powi(2) })
        .sum()
}
