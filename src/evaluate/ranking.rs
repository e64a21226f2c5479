//! ROC and precision-recall curves. Rows are ranked by the evidence for one class, and a threshold
//! is lowered past them; each point counts the rows above it.

use serde::Serialize;

use crate::core::ScoreKind;
use crate::numeric::argsort;

/// A share this close to 1 is about to lose its digits to rounding.
const NEARLY_ALL: f64 = 1.0 - 1e-6;

/// What ranks each row for `class` against the rest, from `scores` laid end to end.
///
/// It is the class's score, except that shares round to 1 long before the model is indifferent
/// between them. There, what is left for the other classes still tells rows apart.
pub fn evidence(scores: &[f64], kind: ScoreKind, classes: usize, class: usize) -> Vec<f64> {
    let rest = |row: &[f64]| row[..class].iter().sum::<f64>() + row[class + 1..].iter().sum::<f64>();
    let of_row = |row: &[f64]| match kind {
        ScoreKind::Shares if row[class] > NEARLY_ALL => 1.0 - rest(row).ln(),
        _ => row[class],
    };
    scores.chunks_exact(classes).map(of_row).collect()
}

/// One point for each distinct level of evidence, from the strongest down.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ranking {
    /// A row at each level.
    pub rows: Vec<u32>,
    /// The rows of the class at or above each level.
    pub true_positives: Vec<u32>,
    /// The other rows at or above each level.
    pub false_positives: Vec<u32>,
    /// The area under the ROC curve: the chance that a row of the class outranks another, a tie
    /// counting half. `None` unless there are rows of both kinds.
    pub auc: Option<f64>,
    /// The precision at each level, weighted by the recall gained there. `None` if the class has no rows.
    pub average_precision: Option<f64>,
}

impl Ranking {
    pub fn new(evidence: &[f64], truth: &[f64], class: usize) -> Self {
        let mut ranking = Self::default();
        let (mut hits, mut alarms, mut pairs, mut precision) = (0, 0, 0.0, 0.0);
        for level in argsort(evidence).chunk_by(|&a, &b| evidence[a as usize] == evidence[b as usize]).rev() {
            let gained = level.iter().filter(|&&row| truth[row as usize] == class as f64).count() as u32;
            let wrong = level.len() as u32 - gained;
            pairs += f64::from(wrong) * (f64::from(hits) + f64::from(gained) / 2.0);
            hits += gained;
            alarms += wrong;
            precision += f64::from(gained) * f64::from(hits) / f64::from(hits + alarms);
            ranking.rows.push(level[0]);
            ranking.true_positives.push(hits);
            ranking.false_positives.push(alarms);
        }
        ranking.auc = (hits > 0 && alarms > 0).then(|| pairs / (f64::from(hits) * f64::from(alarms)));
        ranking.average_precision = (hits > 0).then(|| precision / f64::from(hits));
        ranking
    }
}
