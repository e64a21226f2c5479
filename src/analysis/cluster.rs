//! Spectral clustering of the proximities of an unlabelled forest.
//!
//! With D the row sums of P, the matrix D^−½·P·D^−½ has an eigenvalue near 1 for each group of rows
//! that keeps to itself. In the leading k eigenvectors the rows of a group point the same way, and
//! k-means finds those directions. If k is not given, it is where the eigenvalues fall most.

use std::rc::Rc;

use super::columns::descending;
use super::job::Job;
use super::proximity::Proximity;
use super::spectrum::{leading, make_unit, map};
use crate::data::Random;
use crate::numeric::{add_scaled, argmax, dot};
use crate::{Result, Value, record};

pub const MAX_CLUSTERS: usize = 8;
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

pub async fn cluster(job: Rc<Job>) -> Result<Value> {
    let (rows, proximity) = (job.data.rows(), Proximity::measure(&job, &job.data, 0.4).await?);
    proximity.note_doubts(&job);
    let scales: Vec<f64> = proximity.times(&vec![1.0; rows]).iter().map(|sum| 1.0 / sum.sqrt()).collect();
    let scaled = |vector: &[f64]| vector.iter().zip(&scales).map(|(part, scale)| part * scale).collect::<Vec<_>>();
    let (values, vectors) =
        leading(&job, &|vector| scaled(&proximity.times(&scaled(vector))), MAX_CLUSTERS + 1, 0.45).await;
    let falls: Vec<f64> = values[1..].windows(2).map(|pair| pair[0] - pair[1]).collect();
    let k = Some(job.count("clusters")).filter(|&given| given > 0).unwrap_or(2 + argmax(&falls));

    let mut points: Vec<Vec<f64>> =
        (0..rows).map(|row| vectors[..k].iter().map(|vector| vector[row]).collect()).collect();
    for point in &mut points {
        make_unit(point, 0.0);
    }
    job.stage(0.05);
    let (mut random, mut groups, mut tightest) = (job.random(), Vec::new(), -1.0);
    for restart in 0..RESTARTS {
        let (found, tightness) = k_means(&points, k, &mut random);
        if tightness > tightest {
            (groups, tightest) = (found, tightness);
        }
        job.pause(restart as f64 / RESTARTS as f64).await;
    }

    // Clusters are numbered from the largest down.
    let (mut sizes, mut numbers) = (vec![0.0; k], vec![0; k]);
    groups.iter().for_each(|&group| sizes[group] += 1.0);
    let order = descending(&sizes);
    order.iter().enumerate().for_each(|(number, &group)| numbers[group] = number);
    let map = map(&job, &proximity, 0.1).await;
    Ok(record! {
        rows: job.data.origin.clone(),
        clusters: groups.iter().map(|&group| numbers[group]).collect::<Vec<usize>>(),
        sizes: order.iter().map(|&group| sizes[group]).filter(|&size| size > 0.0).collect::<Vec<_>>(),
        eigenvalues: values,
        map: map,
        oobError: proximity.oob_error,
    })
}
