//! The impurity of some rows, term by term, and their place on the three curves of impurity.

use super::criterion::{Criterion, Instance};
use crate::core::show::{Equation, Expr, Meaning, Operation, Series, Tex, View, num, tex};
use crate::data::Dataset;
use crate::message;
use crate::numeric::{argmax, entropy, top_two};

const CURVE_STEPS: u32 = 50;

/// A count that has been through a division, as it was before.
pub(super) fn whole_if_near(count: f64) -> f64 {
    if (count - count.round()).abs() < 1e-12 * count { count.round() } else { count }
}

pub(super) fn weight_of(rows: &[Instance]) -> f64 {
    rows.iter().map(|row| row.weight).sum()
}

/// A formula whose `#1` is the name of the criterion's function.
pub(super) fn naming(criterion: Criterion, source: &'static str) -> Tex {
    tex(source).text(match criterion {
        Criterion::Entropy => "H",
        Criterion::Gini => "Gini",
        Criterion::Variance { .. } => "Var",
    })
}

fn class_weights(data: &Dataset, rows: &[Instance]) -> Vec<f64> {
    let mut counts = vec![0.0; data.task.classes()];
    rows.iter().for_each(|row| counts[data.label(row.row as usize)] += row.weight);
    counts
}

/// Each class that has rows, as a fraction of them all.
fn shares(data: &Dataset, rows: &[Instance]) -> Vec<Expr> {
    let (counts, total) = (class_weights(data, rows), weight_of(rows));
    let share = |class: usize| (num(counts[class]) / num(total)).is("p_k", Meaning::Class(class));
    (0..counts.len()).filter(|&class| counts[class] > 0.0).map(share).collect()
}

/// −Σ p log₂ p
pub(super) fn bits(shares: Vec<Expr>) -> Expr {
    Expr::sum(shares.into_iter().map(|share| -(share.clone() * share.then(Operation::Log2))))
}

fn variance(data: &Dataset, rows: &[Instance]) -> Expr {
    let (total, first) = (weight_of(rows), rows[0].target);
    let mean = first + rows.iter().map(|row| row.weight * (row.target - first)).sum::<f64>() / total;
    let square = |row: &Instance| {
        let target = num(row.target).is("y_i", Meaning::Row(data.origin[row.row as usize]));
        (target - num(mean).is(r"\bar y", Meaning::Learnt)).pow(2.0).weighted(row.weight)
    };
    let sum = rows.iter().map(|row| row.weight * (row.target - mean).powi(2)).sum();
    Expr::opening(rows.iter().map(square), sum) / num(total).is("|D|", Meaning::Plain)
}

/// Of at least one row.
pub(super) fn impurity(criterion: Criterion, data: &Dataset, rows: &[Instance]) -> Equation {
    let (symbols, numbers) = match criterion {
        Criterion::Entropy => (r"-\sum_k `p_k` \log_2 `p_k`", bits(shares(data, rows))),
        Criterion::Gini => {
            let squares = shares(data, rows).into_iter().map(|share| -share.pow(2.0));
            (r"1 - \sum_k {`p_k`}^2", Expr::sum([num(1.0)].into_iter().chain(squares)))
        }
        Criterion::Variance { .. } => (r"\frac{1}{`|D|`} \sum_{i \in D} (`y_i` - `\bar y`)^2", variance(data, rows)),
    };
    Equation::new(naming(criterion, "#1(D)"), symbols, numbers)
}

/// Entropy, Gini and error as one class's share varies. The others keep their proportions, so the rows are on all three.
pub(super) fn curves(criterion: Criterion, data: &Dataset, rows: &[Instance]) -> [View; 2] {
    let (mut others, total) = (class_weights(data, rows), weight_of(rows));
    let class = if others.len() == 2 { 1 } else { argmax(&others) };
    let here = others.remove(class) / total;
    let rest: f64 = others.iter().sum();
    let proportions = if rest > 0.0 { others.iter().map(|count| count / rest).collect() } else { vec![1.0] };
    let mut x: Vec<f64> = (0..=CURVE_STEPS).map(|i| f64::from(i) / f64::from(CURVE_STEPS)).collect();
    x.insert(x.partition_point(|&share| share < here), here);
    x.dedup();
    let curve = |name, of: fn(&[f64]) -> f64| {
        let at =
            |&share: &f64| of(&proportions.iter().map(|part| part * (1.0 - share)).chain([share]).collect::<Vec<_>>());
        Series { name, y: x.iter().map(at).collect(), x: x.clone() }
    };
    let mut series = vec![
        curve(message!("tree.working.entropy"), entropy),
        curve(message!("tree.working.gini"), |shares| shares.iter().map(|share| share * (1.0 - share)).sum()),
        curve(message!("tree.errorRate"), |shares| 1.0 - top_two(shares).0),
    ];
    // The first is drawn boldest.
    series.swap(0, usize::from(criterion == Criterion::Gini));
    let other = if criterion == Criterion::Gini { Criterion::Entropy } else { Criterion::Gini };
    let error = Equation::new(r"\text{Err}(D)", r"1 - \max_k `p_k`", num(1.0) - Operation::Max.of(shares(data, rows)));
    let about = match proportions.len() {
        1 => message!("tree.working.place", share: here),
        _ => message!("tree.working.placeAmongMany", share: here),
    };
    let chart = View::Curve {
        title: message!("tree.working.curves"),
        x_label: message!("tree.working.share", class: class),
        y_label: message!("tree.working.impurity"),
        series,
        log_y: false,
        stepped: false,
        marker: Some(here),
        param: None,
    };
    [chart, View::formulas(vec![impurity(other, data, rows).about(about), error])]
}
