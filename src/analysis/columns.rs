//! Which columns matter, by permutation importance I.
//!
//! - Selection: rank the columns, drop the weakest, and refit, again and again. The set with the
//!   lowest out-of-bag error wins.
//! - Interaction: I(a) + I(b) − I(a and b shuffled together). It is 0 for columns whose effects
//!   add up, and large for a pair such as XOR, where shuffling either one already loses all.

use std::rc::Rc;

use super::job::Job;
use crate::models::forest::Forest;
use crate::numeric::{add_scaled, argsort};
use crate::{Dataset, Result, Value, record, refuse};

/// The share of a round that goes to growing its forest, the rest going to shuffling.
const GROWING: f64 = 0.7;

/// [`Forest::rises`] averaged a tree at a time, as a stage of its own.
async fn importances(job: &Job, forest: &Forest, sets: &[&[usize]], share: f64) -> Vec<f64> {
    job.stage(share);
    let (mut sums, mut tested) = (vec![0.0; sets.len()], 0.0_f64);
    for tree in 0..forest.size() {
        let rises = forest.rises(tree, sets);
        add_scaled(&mut sums, 1.0, &rises);
        tested += f64::from(!rises.is_empty());
        job.pause(tree as f64 / forest.size() as f64).await;
    }
    sums.iter().map(|sum| sum / tested.max(1.0)).collect()
}

/// The forest's columns from the most important down, and their importances.
async fn ranking(job: &Job, forest: &Forest, share: f64) -> (Vec<usize>, Vec<f64>) {
    let columns: Vec<usize> = (0..forest.data.width()).collect();
    let found = importances(job, forest, &columns.chunks(1).collect::<Vec<_>>(), share).await;
    descending(&found).into_iter().map(|column| (column, found[column])).unzip()
}

pub fn descending(values: &[f64]) -> Vec<usize> {
    argsort(&values.iter().map(|value| -value).collect::<Vec<_>>()).into_iter().map(|i| i as usize).collect()
}

fn with_columns(data: &Dataset, columns: &[usize]) -> Dataset {
    Dataset {
        columns: columns.iter().map(|&j| data.columns[j].clone()).collect(),
        cells: (0..data.rows()).flat_map(|row| columns.iter().map(move |&j| data.cell(row, j))).collect(),
        targets: data.targets.clone(),
        classes: data.classes,
        weights: data.weights.clone(),
        origin: data.origin.clone(),
    }
}

pub async fn select(job: Rc<Job>) -> Result<Value> {
    let (fraction, fewest) = (job.setting("drop").number().unwrap_or(0.0), job.count("minColumns"));
    let smaller = |&size: &usize| {
        let dropped = ((size as f64 * fraction).round() as usize).max(1);
        (size > fewest).then(|| (size - dropped).max(fewest))
    };
    let sizes: Vec<usize> = std::iter::successors(Some(job.data.width()), smaller).collect();
    let share = 1.0 / sizes.len() as f64;

    let mut columns: Vec<usize> = (0..job.data.width()).collect();
    let (mut rounds, mut best, mut lowest, mut selected) = (Vec::new(), 0, f64::INFINITY, Vec::new());
    for size in sizes {
        columns.truncate(size);
        let grown = job.grow(&with_columns(&job.data, &columns), 1, GROWING * share).await?;
        let Some(error) = grown.forest().oob_error() else { refuse!("analysis.untested") };
        let (order, importances) = ranking(&job, grown.forest(), (1.0 - GROWING) * share).await;
        columns = order.iter().map(|&place| columns[place]).collect();
        // Of equally good sets, the smallest wins.
        if error <= lowest {
            (best, lowest, selected) = (rounds.len(), error, columns.clone());
        }
        rounds.push(record! { columns: columns.clone(), importances: importances, oobError: error });
    }
    Ok(record! { rounds: rounds, best: best, selected: selected })
}

pub async fn interactions(job: Rc<Job>) -> Result<Value> {
    if job.data.width() < 2 {
        refuse!("analysis.oneColumn");
    }
    let grown = job.grow(&job.data, 1, 0.5).await?;
    let (mut columns, mut alone) = ranking(&job, grown.forest(), 0.1).await;
    columns.truncate(job.count("columns"));
    alone.truncate(columns.len());

    let places: Vec<[usize; 2]> = (0..columns.len()).flat_map(|b| (0..b).map(move |a| [a, b])).collect();
    let pairs: Vec<[usize; 2]> = places.iter().map(|pair| pair.map(|place| columns[place])).collect();
    let sets: Vec<&[usize]> = pairs.iter().map(|pair| &pair[..]).collect();
    let together = importances(&job, grown.forest(), &sets, 0.4).await;
    let sum = |i: usize| alone[places[i][0]] + alone[places[i][1]];
    let strengths: Vec<f64> = (0..pairs.len()).map(|i| (sum(i) - together[i]).abs()).collect();
    let pair =
        |i: usize| record! { columns: sets[i], together: together[i], sum: sum(i), interaction: sum(i) - together[i] };
    let pairs: Vec<Value> = descending(&strengths).into_iter().map(pair).collect();
    Ok(record! { columns: columns, importances: alone, pairs: pairs, oobError: grown.forest().oob_error() })
}
