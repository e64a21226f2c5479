//! Groups that a clear gap in one column sets apart.
//!
//! Shuffling a column keeps its gaps, so a forest that tells real rows from shuffled ones is blind
//! to them. They are looked for directly: the rows are divided at the clearest gap, and so on in each part.

use super::job::Job;
use super::proximity::Proximity;
use super::valley::Valley;
use crate::numeric::{argmax, sorted};

/// A gap holds fewer values than this share of its rim.
const NEARLY_EMPTY: f64 = 0.05;

#[derive(Clone, Copy)]
struct Gap {
    column: usize,
    valley: Valley,
}

/// The clearest gap among these rows. The more windows and columns are tried, the deeper it must be.
async fn clearest(job: &Job, rows: &[usize]) -> Option<Gap> {
    let (data, mut best) = (&job.data, None::<Gap>);
    for column in (0..data.width()).filter(|&column| data.columns[column].levels().is_none()) {
        let known: Vec<f64> = rows.iter().map(|&row| data.cell(row, column)).filter(|cell| !cell.is_nan()).collect();
        for (parts, valley) in Valley::across(&sorted(&known)) {
            let beyond_chance = (4.0 * parts.log2() + (data.width() as f64).ln()).sqrt();
            let to_beat = best.map_or(0.0, |gap| gap.valley.depth()).max(beyond_chance);
            if valley.floor < NEARLY_EMPTY * valley.rim && valley.depth() > to_beat {
                best = Some(Gap { column, valley });
            }
        }
        job.pause(1.0).await;
    }
    best
}

/// The rows of each group: one group if there is no gap, and never more than `most`.
pub(super) async fn groups(job: &Job, proximity: &Proximity, most: usize) -> Vec<Vec<usize>> {
    let (mut groups, mut gaps) = (vec![(0..job.data.rows()).collect::<Vec<_>>()], Vec::new());
    while groups.len() < most {
        for rows in &groups[gaps.len()..] {
            gaps.push(clearest(job, rows).await);
        }
        let next = argmax(&gaps.iter().map(|gap| gap.map_or(0.0, |gap| gap.valley.depth())).collect::<Vec<_>>());
        let Some(Gap { column, valley }) = gaps.remove(next) else { break };
        let (rows, mut sides) = (groups.remove(next), vec![0.0; job.data.rows()]);
        for &row in &rows {
            let cell = job.data.cell(row, column);
            sides[row] = f64::from(cell > valley.at) - f64::from(cell <= valley.at);
        }
        // A row that lacks the cell goes with the rows closest to it.
        let leanings = proximity.times(&sides);
        let is_above = |&row: &usize| if sides[row] == 0.0 { leanings[row] > 0.0 } else { sides[row] > 0.0 };
        groups.extend(<[Vec<usize>; 2]>::from(rows.into_iter().partition(is_above)));
    }
    groups
}
