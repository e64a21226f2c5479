//! How each row stands among the others: its closest rows, its place on the map, and how unusual it is.
//!
//! A row's remoteness is 1 / Σ P(i, j)² over the other rows j of its class. Its outlier score is
//! that over the median in its class, so that 1 is typical. A row far beyond all the others still
//! shares the outermost leaves, so an isolation forest scores the rows too.

use std::rc::Rc;

use super::columns::descending;
use super::isolation;
use super::job::Job;
use super::proximity::Proximity;
use super::spectrum::map;
use crate::numeric::median;
use crate::{Result, Value, record};

/// A class with fewer rows cannot say what is typical, so the whole table does.
const FEWEST_KIN: usize = 5;

pub(super) async fn survey(job: Rc<Job>, listed: usize) -> Result<Value> {
    let (data, proximity) = (&job.data, Proximity::measure(&job, None, 0.45).await?);
    proximity.note_doubts(&job);
    let class_of = |row: usize| if proximity.unlabelled || data.task.regresses() { 0 } else { data.label(row) };
    // A row that shares no leaf is counted as sharing one, which keeps its score finite.
    let least = (proximity.trees() as f64).powi(-2);

    job.stage(0.2);
    let (mut remoteness, mut by_class, mut nearest) = (Vec::new(), vec![Vec::new(); data.task.outputs()], Vec::new());
    for row in 0..data.rows() {
        let (others, shares) = proximity.of(row);
        let kin = others.iter().zip(&shares).filter(|(other, _)| class_of(**other) == class_of(row));
        remoteness.push(1.0 / kin.map(|(_, share)| share * share).sum::<f64>().max(least));
        by_class[class_of(row)].push(remoteness[row]);
        let closest = descending(&shares).into_iter().take(listed);
        nearest.push(Value::List(
            closest.map(|i| record! { row: data.origin[others[i]], proximity: shares[i] }).collect(),
        ));
        job.pause(row as f64 / data.rows() as f64).await;
    }
    let typical: Vec<f64> =
        by_class.iter().map(|kin| median(if kin.len() < FEWEST_KIN { &remoteness } else { kin })).collect();
    let scores: Vec<f64> = (0..data.rows()).map(|row| remoteness[row] / typical[class_of(row)]).collect();
    let isolation = isolation::scores(&job, proximity.trees(), 0.15).await;

    // Both scores are put on a scale from 0, for a typical row, to 1, for the most that is possible.
    let unusualness = |row: usize| {
        let highest = 1.0 / (least * typical[class_of(row)]);
        (scores[row].ln() / highest.ln_1p()).max(2.0 * isolation[row] - 1.0)
    };
    let unusual = descending(&(0..data.rows()).map(unusualness).collect::<Vec<_>>());
    let map = map(&job, &proximity, 0.2).await;
    Ok(record! {
        rows: data.origin.clone(),
        outlierScores: scores,
        isolation: isolation,
        unusual: unusual.iter().map(|&row| data.origin[row]).collect::<Vec<_>>(),
        nearest: nearest,
        map: map,
        oobError: proximity.oob_error,
    })
}
