//! Specs from the whole accepted range of the parameter tables, and awkward data, drawn at random.

use crate::core::{Algorithm, Kind, Param, Shared};
use crate::data::{Column, Random};
use crate::models::ALGORITHMS;
use crate::{Dataset, Value, record};

pub(super) fn pick<T: Copy>(random: &mut Random, items: &[T]) -> T {
    items[random.below(items.len())]
}

/// An end of the range, or a number whose order of magnitude is anywhere in it.
fn number(random: &mut Random, [low, high]: [f64; 2]) -> f64 {
    let least = if low > 0.0 { low } else { pick(random, &[1e-6, 1e-6, 1e-30, 1e-320]) };
    let sign = if low < 0.0 { pick(random, &[-1.0, 1.0]) } else { 1.0 };
    match random.below(8) {
        0 => low,
        1 => high,
        _ => sign * random.between(least.ln(), high.ln()).exp().clamp(least, high),
    }
}

fn value(random: &mut Random, param: &Param, task: &'static str) -> Value {
    let range = pick(random, &[param.range, param.slider]);
    match param.kind {
        _ if param.nullable && random.below(4) == 0 => Value::Null,
        Kind::Choice => pick(random, param.words).into(),
        _ if !param.words.is_empty() && random.below(4) == 0 => pick(random, param.words).into(),
        Kind::Integer => number(random, range).round().into(),
        Kind::Real => number(random, range).into(),
        Kind::Positive => number(random, range).max(f64::from_bits(1)).into(),
        Kind::Flag => pick(random, &[false, true]).into(),
        Kind::Layers => (0..random.below(7)).map(|_| number(random, range).round()).collect::<Vec<_>>().into(),
        Kind::Model => {
            let can_be_base = |base: &&Algorithm| {
                (base.regresses || task == "classify") && base.params.iter().all(|param| param.kind != Kind::Model)
            };
            let base = pick(random, &ALGORITHMS.iter().copied().filter(can_be_base).collect::<Vec<_>>());
            spec(random, base, task)
        }
    }
}

/// Most of the algorithm's own parameters are drawn, and a few of the shared ones.
pub(super) fn spec(random: &mut Random, algorithm: &Algorithm, task: &'static str) -> Value {
    let mut spec = record! { algorithm: algorithm.name };
    for (params, chance) in [(Shared::PARAMS, 0.3), (algorithm.params, 0.7)] {
        for param in params {
            if random.uniform() < chance {
                spec.set(param.name, value(random, param, task));
            }
        }
    }
    spec.set("task", task.into());
    spec
}

/// `[unit, offset]`
fn units(random: &mut Random) -> [f64; 2] {
    let wild = [[1e-8, 0.0], [1e8, 0.0], [1.0, 1e9], [1e99, 0.0], [1e-99, 0.0], [1e-300, 0.0], [f64::EPSILON, 1.0]];
    if random.below(3) == 0 { pick(random, &wild) } else { [1.0, 0.0] }
}

/// Scattered, on a lattice, constant, in line with `signal`, or with outliers.
fn numbers(random: &mut Random, signal: &[f64], [unit, offset]: [f64; 2]) -> Vec<f64> {
    let shape = random.below(9);
    let mut cell = |signal: f64| match shape {
        0 | 1 => random.below(4) as f64 - 1.0,
        2 => 2.0,
        3 => signal,
        4 => random.between(-1.0, 1.0) * pick(random, &[1e-6, 1e-6, 1e-6, 1.0]),
        _ => signal + random.between(-2.0, 2.0),
    };
    signal.iter().map(|&signal| cell(signal) * unit + offset).collect()
}

fn weights(random: &mut Random, rows: usize) -> Vec<f64> {
    let choices: [&[f64]; 5] =
        [&[0.0, 1.0], &[0.3, 1.0, 2.0], &[1e-9, 1.0, 1.0, 1e9], &[1e-320, 1.0, 1e100], &[5e-324, 1e-323]];
    let choices = if random.below(3) == 0 { pick(random, &choices) } else { &[1.0] };
    (0..rows).map(|_| pick(random, choices)).collect()
}

pub(super) fn data(random: &mut Random, regresses: bool) -> Dataset {
    let (rows, width) = (pick(random, &[1, 2, 3, 5, 9, 16, 33, 33, 70]), pick(random, &[2, 2, 2, 3, 6]));
    let classes = if regresses { 0 } else { pick(random, &[1, 2, 2, 2, 2, 3, 3, 5, 32]) };
    let mut targets: Vec<f64> = (0..rows).map(|_| random.below(classes.max(1)) as f64).collect();
    if regresses {
        targets.fill_with(|| random.between(-0.1, 1.1).clamp(0.0, 1.0));
    }
    let signal: Vec<f64> = targets.iter().map(|target| 3.0 * target % 7.0).collect();
    if regresses && random.below(3) == 0 {
        let units = units(random);
        targets = numbers(random, &signal, units);
    }

    let (shared_units, mut columns, mut cells) = (units(random), Vec::new(), vec![0.0; rows * width]);
    for j in 0..width {
        let levels = (random.below(7) == 0).then(|| pick(random, &[1, 2, 3, 20]));
        let units = if random.below(4) == 0 { units(random) } else { shared_units };
        let values = match levels {
            Some(levels) => (0..rows).map(|_| random.below(levels) as f64).collect(),
            None => numbers(random, &signal, units),
        };
        let missing = if random.below(4) == 0 { pick(random, &[0.1, 0.5, 1.0]) } else { 0.0 };
        for (row, value) in values.into_iter().enumerate() {
            cells[row * width + j] = if random.uniform() < missing { f64::NAN } else { value };
        }
        columns.push(Column::new(
            format!("x{j}"),
            levels.map(|count| (0..count).map(|i| format!("c{i}")).collect()),
            j,
        ));
    }
    if random.below(4) == 0 {
        // Coincident rows, which may differ in target.
        (rows / 2..rows).for_each(|row| cells.copy_within(row % 3 * width..(row % 3 + 1) * width, row * width));
    }
    Dataset::new(columns, cells, targets, classes, Some(weights(random, rows))).unwrap()
}
