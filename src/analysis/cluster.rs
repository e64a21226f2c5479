//! Spectral clustering of the proximities of an unlabelled forest.
//!
//! With D the row sums of P, the matrix D^−½·P·D^−½ has an eigenvalue near 1 for each group of rows
//! that keeps to itself. In the leading k eigenvectors the rows of a group point the same way, and
//! k-means finds those directions. If k is not given, it is where the eigenvalues fall most, or
//! the largest number below that at which every cluster is apart from the others.

use std::rc::Rc;

use super::columns::descending;
use super::job::Job;
use super::proximity::Proximity;
use super::separation::{islands, levelled_columns};
use super::spectrum::{leading, make_unit, map};
use crate::data::Random;
use crate::numeric::{add_scaled, argmax, dot};
use crate::{Result, Value, message, record};

pub(super) const MAX_CLUSTERS: usize = 8;
const RESTARTS: usize = 10;
const MAX_MOVES: usize = 30;

/// k-means on unit vectors, from centres that lie far apart. Returns the groups, and how tight they are.
fn k_means(points: &[Vec<f64>], k: usize, random: &mut Random) -> (Vec<usize>, f64) {
    let nearest = |point: &[f64], centres: &[Vec<f64>]| {
        let closer = |best: (usize, f64), next: (usize, f64)| if next.1 > best.1 { next } else { best };
        centres.iter().map(|centre| dot(point, centre)).enumerate().fold((0, -1.0), closer)
    };
    let mut centres = vec![points[random.below(points.len())].clone()];
    while centres.len() < k {
        let remoteness: Vec<f64> = points.iter().map(|point| -nearest(point, &centres).1).collect();
        centres.push(points[argmax(&remoteness)].clone());
    }
    let (mut groups, mut tightness) = (Vec::new(), 0.0);
    for _ in 0..MAX_MOVES {
        let moved: Vec<usize> = points.iter().map(|point| nearest(point, &centres).0).collect();
        if moved == groups {
            break;
        }
        groups = moved;
        centres.iter_mut().for_each(|centre| centre.fill(0.0));
        points.iter().zip(&groups).for_each(|(point, &group)| add_scaled(&mut centres[group], 1.0, point));
        tightness = centres.iter_mut().map(|centre| make_unit(centre, 0.0)).sum();
    }
    (groups, tightness)
}

/// The rows of each cluster, from the largest down: the tightest of several runs of k-means.
async fn partition(job: &Job, vectors: &[Vec<f64>]) -> Vec<Vec<usize>> {
    let mut points: Vec<Vec<f64>> =
        (0..job.data.rows()).map(|row| vectors.iter().map(|vector| vector[row]).collect()).collect();
    for point in &mut points {
        make_unit(point, 0.0);
    }
    let (mut random, mut groups, mut tightest) = (job.random(), Vec::new(), -1.0);
    for restart in 0..RESTARTS {
        let (found, tightness) = k_means(&points, vectors.len(), &mut random);
        if tightness > tightest {
            (groups, tightest) = (found, tightness);
        }
        job.pause(restart as f64 / RESTARTS as f64).await;
    }
    let mut clusters = vec![Vec::new(); vectors.len()];
    groups.iter().enumerate().for_each(|(row, &group)| clusters[group].push(row));
    let order = descending(&clusters.iter().map(|rows| rows.len() as f64).collect::<Vec<_>>());
    order.into_iter().map(|group| std::mem::take(&mut clusters[group])).filter(|rows| !rows.is_empty()).collect()
}

/// The leading eigenvalues and eigenvectors of the normalised proximities.
async fn embed(job: &Job, proximity: &Proximity, share: f64) -> (Vec<f64>, Vec<Vec<f64>>) {
    let rows = proximity.rows();
    let roots: Vec<f64> = proximity.times(&vec![1.0; rows]).iter().map(|sum| sum.sqrt()).collect();
    let scaled = |vector: &[f64]| vector.iter().zip(&roots).map(|(part, root)| part / root).collect::<Vec<_>>();
    // A group that shares no leaf with the rest has this eigenvector, with the value 1.
    let of_group = |group: &Vec<usize>| {
        let mut vector = vec![0.0; rows];
        group.iter().for_each(|&row| vector[row] = roots[row]);
        vector
    };
    let known = proximity.groups.iter().map(of_group).collect();
    leading(job, &|vector| scaled(&proximity.times(&scaled(vector))), known, MAX_CLUSTERS + 1, share).await
}

pub(super) async fn cluster(job: Rc<Job>, given: Option<usize>) -> Result<Value> {
    let proximity = Proximity::measure(&job, given, 0.4).await?;
    let (values, vectors) = embed(&job, &proximity, 0.45).await;
    let falls: Vec<f64> = values[1..].windows(2).map(|pair| pair[0] - pair[1]).collect();
    let certain = proximity.groups.len();
    let candidates = given.map_or(certain.max(2)..=certain.max(2 + argmax(&falls)), |given| given..=given);

    job.stage(0.05);
    let (has_levels, mut clusters, mut apart) = (levelled_columns(&job.data), Vec::new(), 0);
    for k in candidates.rev() {
        let found = partition(&job, &vectors[..k]).await;
        let count = if k == certain { k } else { islands(&job, &has_levels, &found).await };
        if count == k || clusters.is_empty() {
            (clusters, apart) = (found, count);
        }
        if count == k {
            break;
        }
    }
    if apart.max(certain) < 2 {
        job.note(message!("analysis.noStructure", error: proximity.oob_error));
    }

    let mut numbers = vec![0; job.data.rows()];
    clusters.iter().enumerate().for_each(|(number, rows)| rows.iter().for_each(|&row| numbers[row] = number));
    let map = map(&job, &proximity, 0.1).await;
    Ok(record! {
        rows: job.data.origin.clone(),
        clusters: numbers,
        sizes: clusters.iter().map(Vec::len).collect::<Vec<_>>(),
        eigenvalues: values,
        map: map,
        oobError: proximity.oob_error,
    })
}
