//! Inside gradient boosting: the loss by round, the trees, one tree's leaves, and a small table's residuals.

use super::show::{name, predicted_after};
use super::{Boosted, predict_with_loss, residual_and_curvature};
use crate::core::show::{Focus, Series, TableRow, TestRow, Thumbnail, View};
use crate::models::tree::rules_of_leaves;
use crate::numeric::small_index;
use crate::{Message, Value, message};

/// The most trees in the gallery, leaves in a table, and rows in a table that is listed.
const THUMBNAILS: usize = 24;
const LEAVES: usize = 16;
const ROWS: usize = 30;

/// The mean loss on test rows, at the start and after each round. Rows of a class that was never seen have none.
pub(super) fn test_losses(model: &Boosted, test: &[TestRow]) -> Vec<f64> {
    let (mut losses, mut count, mut predicted) = (vec![0.0; model.rounds() + 1], 0.0, model.start.clone());
    let is_known =
        |target: f64| model.task.regresses() || model.start.get(small_index(target)).is_some_and(|f| f.is_finite());
    for TestRow { cells, target } in test.iter().filter(|row| is_known(row.target)) {
        let mut f = model.start.clone();
        for (round, loss) in losses.iter_mut().enumerate() {
            Boosted::add(model.trees(round.saturating_sub(1)..round), cells, &mut f);
            predicted.copy_from_slice(&f);
            *loss += predict_with_loss(model.task, &mut predicted, *target);
        }
        count += 1.0;
    }
    losses.iter().filter(|_| count > 0.0).map(|loss| loss / count).collect()
}

fn loss_curve(model: &Boosted, test: &[TestRow]) -> View {
    let mut series = vec![Series::by_step(message!("gbdt.train"), 0, &model.losses)];
    let tested = test_losses(model, test);
    series.extend((!tested.is_empty()).then(|| Series::by_step(message!("gbdt.test", rows: test.len()), 0, &tested)));
    let loss = if model.task.regresses() { message!("tree.squaredError") } else { message!("gbdt.logLoss") };
    View::curve(message!("gbdt.lossByRound"), message!("boost.round"), loss, series)
}

/// The first rounds, which do the most, and the latest.
fn gallery(model: &Boosted) -> View {
    let (count, trees) = (model.corrections.len(), model.boosted.len());
    let first = (THUMBNAILS / trees).max(2) - 1;
    let shown = (0..count).filter(|part| part / trees < first || part + trees >= count);
    let thumbnails = shown.map(|part| Thumbnail { part: Some(part), caption: name(model, part).into() }).collect();
    let title =
        if model.rounds() > first + 1 { message!("gbdt.someTrees", first: first) } else { message!("gbdt.trees") };
    View::Gallery { title, layers: vec![thumbnails], weights: Vec::new(), own_scale: true }
}

fn table(title: Message, header: Vec<Message>, rows: impl Iterator<Item = Vec<Value>>) -> View {
    View::Table {
        title,
        header: header.into_iter().map(Value::from).collect(),
        rows: rows.map(TableRow::new).collect(),
    }
}

fn leaves(model: &Boosted, part: usize) -> View {
    let (correction, classifies) = (&model.corrections[part], model.task.classifies());
    let line = |(leaf, rule): (usize, Vec<Message>)| {
        let sums = correction.sums[leaf];
        let rule = if rule.is_empty() { message!("gbdt.allRows") } else { message!("gbdt.rule", rule: rule) };
        vec![rule.into(), sums.residual.into(), sums.curvature.into(), correction.tree.answer(leaf)[0].into()]
    };
    let divisor = if classifies { message!("gbdt.head.curvature") } else { message!("gbdt.head.rows") };
    let header = vec![message!("gbdt.head.leaf"), message!("gbdt.head.residuals"), divisor, message!("gbdt.head.adds")];
    let (tree, rate, trees) = (name(model, part), model.rate, model.boosted.len());
    let factor = match trees {
        1 => message!("gbdt.factor", rate: rate),
        _ => message!("gbdt.sharedFactor", rate: rate, others: trees - 1, classes: trees),
    };
    let title = match correction.tree.leaves_and_depth().0 {
        ..=LEAVES => message!("gbdt.leaves", tree: tree, factor: factor),
        count => message!("gbdt.someLeaves", tree: tree, factor: factor, shown: LEAVES, count: count),
    };
    table(title, header, rules_of_leaves(&correction.tree, &model.table, LEAVES).into_iter().map(line))
}

/// For one tree a round.
fn residuals(model: &Boosted) -> View {
    let (data, output, predicted) = (&model.table.data, model.boosted[0], predicted_after(model, model.rounds()));
    let line = |(row, predicted): (usize, &[f64])| {
        let (predicted, target) = (predicted[output], data.targets[row]);
        let [residual, _] = residual_and_curvature(model.task, output, predicted, target);
        let y = if model.task.regresses() { target } else { f64::from(data.label(row) == output) };
        vec![(data.origin[row] + 1).into(), y.into(), predicted.into(), residual.into()]
    };
    let prediction = if model.task.regresses() {
        message!("gbdt.head.prediction")
    } else {
        message!("gbdt.head.chance", class: output)
    };
    let header =
        vec![message!("gbdt.head.row"), message!("gbdt.head.target"), prediction, message!("gbdt.head.residual")];
    table(message!("gbdt.residualTable"), header, predicted.chunks_exact(model.start.len()).enumerate().map(line))
}

pub(super) fn views(model: &Boosted, focus: Focus) -> Vec<View> {
    let mut views = Vec::new();
    if let Some(newest) = model.corrections.len().checked_sub(1) {
        let part = focus.part.filter(|&part| part < newest).unwrap_or(newest);
        views.extend([loss_curve(model, focus.test), gallery(model), leaves(model, part)]);
    }
    if model.boosted.len() == 1 && model.table.data.rows() <= ROWS {
        views.push(residuals(model));
    }
    views
}
