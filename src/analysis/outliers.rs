//! How each row stands among the others: its closest rows, its place on the map, and its outlier score.
//!
//! A row's isolation is 1 / Σ P(i, j)² over the other rows j of its class. Its score is that over
//! the median isolation in its class, so that 1 is typical.

use std::rc::Rc;

use super::columns::descending;
use super::job::Job;
use super::proximity::Proximity;
use super::spectrum::map;
use crate::numeric::median;
use crate::{Result, Value, record};

pub async fn survey(job: Rc<Job>) -> Result<Value> {
    let (data, proximity) = (&job.data, Proximity::measure(&job, &job.data, 0.5).await?);
    proximity.note_doubts(&job);
    let class_of = |row: usize| if proximity.unlabelled || data.classes == 0 { 0 } else { data.label(row) };
    // A row that shares no leaf is counted as sharing one, which keeps its score finite.
    let least = (proximity.trees() as f64).powi(-2);

    job.stage(0.25);
    let (mut isolation, mut by_class, mut nearest) = (Vec::new(), vec![Vec::new(); data.classes.max(1)], Vec::new());
    for row in 0..data.rows() {
        let (others, shares) = proximity.of(row);
        let kin = others.iter().zip(&shares).filter(|(other, _)| class_of(**other) == class_of(row));
        isolation.push(1.0 / kin.map(|(_, share)| share * share).sum::<f64>().max(least));
        by_class[class_of(row)].push(isolation[row]);
        let closest = descending(&shares).into_iter().take(job.count("nearest"));
        nearest.push(Value::List(
            closest.map(|i| record! { row: data.origin[others[i]], proximity: shares[i] }).collect(),
        ));
        job.pause(row as f64 / data.rows() as f64).await;
    }
    let typical: Vec<f64> = by_class.iter().map(|isolations| median(isolations)).collect();
    let scores: Vec<f64> = (0..data.rows()).map(|row| isolation[row] / typical[class_of(row)]).collect();
    let map = map(&job, &proximity, 0.25).await;
    Ok(
        record! { rows: data.origin.clone(), outlierScores: scores, nearest: nearest, map: map, oobError: proximity.oob_error },
    )
}
