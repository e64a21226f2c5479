//! Filling missing cells by proximity.
//!
//! Start from each column's median or commonest category. Then, round by round, grow a forest on
//! the filled table and replace each filled cell by the proximity-weighted mean, or vote, of the
//! rows that really have that cell.

use std::rc::Rc;

use super::job::Job;
use super::proximity::Proximity;
use crate::numeric::{argmax, median};
use crate::{Dataset, Result, Value, message, record};

/// The weighted mean or vote of these rows' known cells, if they have any.
fn consensus(data: &Dataset, column: usize, rows: &[usize], weights: &[f64]) -> Option<f64> {
    let levels = data.columns[column].levels();
    let (mut sums, mut total) = (vec![0.0; levels.unwrap_or(1)], 0.0);
    let cells = rows.iter().map(|&row| data.cell(row, column));
    for (cell, &weight) in cells.zip(weights).filter(|(cell, _)| !cell.is_nan()) {
        match levels {
            Some(_) => sums[cell as usize] += weight,
            None => sums[0] += weight * cell,
        }
        total += weight;
    }
    (total > 0.0).then(|| if levels.is_some() { argmax(&sums) as f64 } else { sums[0] / total })
}

pub async fn fill(job: Rc<Job>) -> Result<Value> {
    let (data, width) = (&job.data, job.data.width());
    let everyone: Vec<usize> = (0..data.rows()).collect();
    let mut first_guesses = Vec::new();
    for (j, column) in data.columns.iter().enumerate() {
        let guess = consensus(data, j, &everyone, &vec![1.0; data.rows()]);
        if guess.is_none() {
            job.note(message!("analysis.emptyColumn", column: column.title()));
        }
        first_guesses.push(guess.map(|mode| if column.levels().is_some() { mode } else { median(&data.known(j)) }));
    }
    let (mut filled, mut gaps) = (data.clone(), Vec::new());
    for (i, cell) in filled.cells.iter_mut().enumerate().filter(|(_, cell)| cell.is_nan()) {
        if let Some(guess) = first_guesses[i % width] {
            *cell = guess;
            gaps.push(i);
        }
    }
    if gaps.is_empty() {
        job.note(message!("analysis.nothingToFill"));
    }

    let (rounds, mut errors) = (if gaps.is_empty() { 0 } else { job.count("rounds") }, Vec::new());
    for round in 1..=rounds {
        let proximity = Proximity::measure(&job, &filled, 0.8 / rounds as f64).await?;
        job.stage(0.2 / rounds as f64);
        for gaps in gaps.chunk_by(|a, b| a / width == b / width) {
            let row = gaps[0] / width;
            let (others, shares) = proximity.of(row);
            for &gap in gaps {
                filled.cells[gap] = consensus(data, gap % width, &others, &shares).unwrap_or(filled.cells[gap]);
            }
            job.pause(row as f64 / data.rows() as f64).await;
        }
        errors.push(proximity.oob_error);
        if round == rounds {
            proximity.note_doubts(&job);
        }
    }
    let entry = |&gap: &usize| {
        let column = gap % width;
        record! { row: data.origin[gap / width], column: column, value: data.columns[column].show(filled.cells[gap]) }
    };
    Ok(record! { cells: gaps.iter().map(entry).collect::<Vec<_>>(), oobErrors: errors })
}
