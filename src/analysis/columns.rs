//! Which columns matter, by permutation importance I.
//!
//! - Selection: rank the columns, drop the weakest, and refit, again and again. The set with the
//!   lowest out-of-bag error wins.
//! - Interactions: pairs of the most important columns, ranked by what they explain beyond an
//!   [`Additive`] model. I(a) + I(b) − I(a and b shuffled together) is reported too, but cannot rank
//!   them: an error rate has a ceiling, so any two strong columns overlap in it.

use std::rc::Rc;

use super::additive::Additive;
use super::job::Job;
use crate::models::forest::Forest;
use crate::numeric::{add_scaled, argmax, argsort};
use crate::{Dataset, Result, Value, record, refuse};

/// The share of a round that goes to growing its forest, the rest going to shuffling.
const GROWING: f64 = 0.7;
/// The additive model holds rows × classes, so a larger table gives it a sample.
const ADDITIVE_ROWS: usize = 10_000;
/// Pairs are looked for among so many of the most important columns.
const SCREENED_COLUMNS: usize = 40;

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
    let columns: Vec<usize> = (0..forest.trees.data.width()).collect();
    let found = importances(job, forest, &columns.chunks(1).collect::<Vec<_>>(), share).await;
    descending(&found).into_iter().map(|column| (column, found[column])).unzip()
}

pub(super) fn descending(values: &[f64]) -> Vec<usize> {
    argsort(&values.iter().map(|value| -value).collect::<Vec<_>>()).into_iter().map(|i| i as usize).collect()
}

fn with_columns(data: &Dataset, columns: &[usize]) -> Dataset {
    Dataset {
        columns: columns.iter().map(|&j| data.columns[j].clone()).collect(),
        cells: (0..data.rows()).flat_map(|row| columns.iter().map(move |&j| data.cell(row, j))).collect(),
        targets: data.targets.clone(),
        task: data.task,
        weights: data.weights.clone(),
        origin: data.origin.clone(),
    }
}

pub(super) async fn select(job: Rc<Job>, fraction: f64, fewest: usize) -> Result<Value> {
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
        let grown = job.grow(with_columns(&job.data, &columns), 1, GROWING * share).await?;
        let Some(error) = grown.forest().trees.oob_error() else { refuse!("analysis.untested") };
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

/// Every pair of places below `count`.
fn pairs_below(count: usize) -> Vec<[usize; 2]> {
    (0..count).flat_map(|b| (0..b).map(move |a| [a, b])).collect()
}

/// The strength of each of the [`pairs_below`] the number of columns.
async fn strengths(job: &Job, data: &Dataset, columns: &[usize], share: f64) -> Vec<f64> {
    let mut rows: Vec<u32> = (0..data.rows() as u32).collect();
    job.random().shuffle(&mut rows);
    rows.truncate(ADDITIVE_ROWS);
    let additive = Additive::fit(job, &data.subset(&rows), columns, share / 2.0).await;
    job.stage(share / 2.0);
    let (pairs, mut strengths) = (pairs_below(columns.len()), Vec::new());
    for &pair in &pairs {
        strengths.push(additive.strength(pair));
        job.pause(strengths.len() as f64 / pairs.len() as f64).await;
    }
    strengths
}

pub(super) async fn interactions(job: Rc<Job>, wanted: usize) -> Result<Value> {
    if job.data.width() < 2 {
        refuse!("analysis.oneColumn");
    }
    let grown = job.grow(job.data.clone(), 1, 0.5).await?;
    let forest = grown.forest();
    let (mut columns, mut alone) = ranking(&job, forest, 0.1).await;
    if columns.len() > wanted {
        // A forest underrates columns that matter only together, so the strongest pair stays whatever its rank.
        let screened = &columns[..columns.len().min(SCREENED_COLUMNS)];
        let best = pairs_below(screened.len())[argmax(&strengths(&job, &forest.trees.data, screened, 0.1).await)];
        let mut others = (0..columns.len()).filter(|place| !best.contains(place)).skip(wanted - 2);
        let end = others.next().unwrap_or(columns.len());
        let kept = (0..columns.len()).filter(|place| *place < end || best.contains(place));
        (columns, alone) = kept.map(|place| (columns[place], alone[place])).unzip();
    }

    let places = pairs_below(columns.len());
    let pairs: Vec<[usize; 2]> = places.iter().map(|pair| pair.map(|place| columns[place])).collect();
    let sets: Vec<&[usize]> = pairs.iter().map(|pair| &pair[..]).collect();
    let together = importances(&job, forest, &sets, 0.2).await;
    let strengths = strengths(&job, &forest.trees.data, &columns, 0.1).await;
    let pair = |i: usize| {
        let (sum, together) = (alone[places[i][0]] + alone[places[i][1]], together[i]);
        record! { columns: sets[i], strength: strengths[i], together: together, sum: sum, interaction: sum - together }
    };
    let pairs: Vec<Value> = descending(&strengths).into_iter().map(pair).collect();
    Ok(record! { columns: columns, importances: alone, pairs: pairs, oobError: forest.trees.oob_error() })
}
