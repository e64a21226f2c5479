//! The table that models learn from.

use std::rc::Rc;

use super::{Cells, Task};
use crate::numeric::ROUNDING;
use crate::{Result, Value, message, refuse};

pub(crate) const MAX_ROWS: usize = 100_000;
pub(crate) const MAX_COLUMNS: usize = 200;
pub(crate) const MAX_CLASSES: usize = 32;
/// Squares and sums of larger numbers would overflow.
pub(crate) const MAX_MAGNITUDE: f64 = 1e100;

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    /// `None` for numbers. Otherwise a cell is an index into this list.
    pub categories: Option<Vec<String>>,
    /// The column of the user's data that this one was prepared from.
    pub(crate) source: usize,
    /// For a one-hot column, the category that it stands for.
    pub(crate) indicates: Option<String>,
    /// The user's value is `cell × unit + offset`.
    pub(crate) offset: f64,
    pub(crate) unit: f64,
}

impl Column {
    pub fn new(name: String, categories: Option<Vec<String>>, source: usize) -> Self {
        Self { name, categories, source, indicates: None, offset: 0.0, unit: 1.0 }
    }

    /// How many categories there are, or `None` for numbers.
    pub(crate) fn levels(&self) -> Option<usize> {
        self.categories.as_ref().map(Vec::len)
    }

    /// A cell in the user's own units.
    pub(crate) fn unscale(&self, cell: f64) -> f64 {
        cell * self.unit + self.offset
    }

    pub(crate) fn is_scaled(&self) -> bool {
        (self.offset, self.unit) != (0.0, 1.0)
    }

    /// The name, for a message.
    pub(crate) fn title(&self) -> Value {
        match &self.indicates {
            Some(category) => message!("data.indicator", column: self.name.clone(), category: category.clone()).into(),
            None => self.name.clone().into(),
        }
    }

    /// A cell as the user wrote it, for a message.
    pub(crate) fn show(&self, cell: f64) -> Value {
        match &self.categories {
            _ if cell.is_nan() => message!("data.missing").into(),
            Some(categories) => categories[cell as usize].clone().into(),
            // A 0 that has been scaled does not quite come back.
            None if self.unscale(cell).abs() < ROUNDING * self.offset.abs() => 0.0.into(),
            None => self.unscale(cell).into(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Dataset {
    pub columns: Rc<[Column]>,
    /// Row by row. NaN is a missing cell.
    pub cells: Cells,
    /// A class index, or the value to regress on.
    pub targets: Vec<f64>,
    pub task: Task,
    /// Positive with mean 1 by the time a model sees them.
    pub weights: Vec<f64>,
    /// Each row's index in the user's data.
    pub(crate) origin: Vec<u32>,
}

impl Dataset {
    /// Checks a table against the limits. `classes` is 0 for regression. Rows weigh the same unless `weights` is given.
    pub fn new(
        columns: Vec<Column>,
        cells: Vec<f64>,
        targets: Vec<f64>,
        classes: usize,
        weights: Option<Vec<f64>>,
    ) -> Result<Self> {
        Self::of_cells(columns, cells.into(), targets, classes, weights)
    }

    /// The same, without a copy of the cells.
    pub(crate) fn of_cells(
        columns: Vec<Column>,
        cells: Cells,
        targets: Vec<f64>,
        classes: usize,
        weights: Option<Vec<f64>>,
    ) -> Result<Self> {
        let rows = targets.len();
        if rows > MAX_ROWS {
            refuse!("limit.rows", count: rows, limit: MAX_ROWS);
        }
        if columns.len() > MAX_COLUMNS {
            refuse!("limit.columns", count: columns.len(), limit: MAX_COLUMNS);
        }
        if classes > MAX_CLASSES {
            refuse!("limit.classes", count: classes, limit: MAX_CLASSES);
        }
        if columns.is_empty() && rows > 0 {
            refuse!("data.noColumns");
        }
        let weights = weights.unwrap_or_else(|| vec![1.0; rows]);
        if cells.len() != rows * columns.len() || weights.len() != rows {
            refuse!("data.shape");
        }
        let data = Self {
            columns: columns.into(),
            cells,
            targets,
            task: Task::with_classes(classes),
            weights,
            origin: (0..rows as u32).collect(),
        };
        // Most tables are all numbers, and can be passed without going row by row.
        let within = |values: &[f64], low: f64, high: f64| {
            values.iter().fold(true, |all, &value| all & (value >= low) & (value <= high))
        };
        let is_plain = data.columns.iter().all(|column| column.categories.is_none())
            && within(&data.cells, -MAX_MAGNITUDE, MAX_MAGNITUDE)
            && within(&data.weights, 0.0, MAX_MAGNITUDE)
            && data.targets.iter().all(|&target| target >= 0.0 && target < classes as f64 && target == target.trunc());
        if !is_plain {
            (0..rows).try_for_each(|i| data.check_row(i))?;
        }
        Ok(data)
    }

    /// A table of numbers, with columns named x1, x2 and so on.
    pub fn numeric<const WIDTH: usize>(rows: &[[f64; WIDTH]], targets: &[f64], classes: usize) -> Result<Self> {
        let columns = (0..WIDTH).map(|j| Column::new(format!("x{}", j + 1), None, j)).collect();
        Self::new(columns, rows.concat(), targets.to_vec(), classes, None)
    }

    fn check_row(&self, i: usize) -> Result<()> {
        let is_index = |value: f64, count: usize| value >= 0.0 && value < count as f64 && value.fract() == 0.0;
        let is_valid = |value: f64, levels: Option<usize>| {
            levels.map_or(value.abs() <= MAX_MAGNITUDE, |count| is_index(value, count))
        };
        for (column, &cell) in self.columns.iter().zip(self.row(i)) {
            if !cell.is_nan() && !is_valid(cell, column.levels()) {
                refuse!("data.cell", row: i + 1, column: column.title(), value: cell);
            }
        }
        if !is_valid(self.targets[i], (self.task.classifies()).then_some(self.task.classes())) {
            refuse!("data.target", row: i + 1, value: self.targets[i]);
        }
        if !(0.0..=MAX_MAGNITUDE).contains(&self.weights[i]) {
            refuse!("data.weight", row: i + 1, value: self.weights[i]);
        }
        Ok(())
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.targets.len()
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    #[inline]
    pub fn row(&self, i: usize) -> &[f64] {
        &self.cells[i * self.width()..][..self.width()]
    }

    #[inline]
    pub(crate) fn cell(&self, row: usize, column: usize) -> f64 {
        self.cells[row * self.width() + column]
    }

    #[inline]
    pub(crate) fn label(&self, row: usize) -> usize {
        crate::numeric::small_index(self.targets[row])
    }

    pub fn column(&self, column: usize) -> Vec<f64> {
        self.cells.chunks_exact(self.width()).map(|row| row[column]).collect()
    }

    /// A column without its missing cells.
    pub(crate) fn known(&self, column: usize) -> Vec<f64> {
        let mut values = self.column(column);
        if values.iter().fold(false, |any, value| any | value.is_nan()) {
            values.retain(|value| !value.is_nan());
        }
        values
    }

    /// The summed row weight of each class.
    pub(crate) fn class_weights(&self) -> Vec<f64> {
        let mut totals = vec![0.0; self.task.classes()];
        if self.task.classifies() {
            (0..self.rows()).for_each(|row| totals[self.label(row)] += self.weights[row]);
        }
        totals
    }

    /// The classes that have rows.
    pub(crate) fn present_classes(&self) -> Vec<u8> {
        (0..self.task.classes() as u8).filter(|&class| self.targets.contains(&class.into())).collect()
    }

    /// The given rows, in that order. A row may be repeated.
    pub fn subset(&self, rows: &[u32]) -> Self {
        let pick = |values: &[f64]| rows.iter().map(|&row| values[row as usize]).collect();
        let mut cells = Cells::zeros(rows.len() * self.width());
        for (out, &row) in cells.chunks_exact_mut(self.width().max(1)).zip(rows) {
            out.copy_from_slice(self.row(row as usize));
        }
        Self {
            columns: self.columns.clone(),
            cells,
            targets: pick(&self.targets),
            task: self.task,
            weights: pick(&self.weights),
            origin: rows.iter().map(|&row| self.origin[row as usize]).collect(),
        }
    }

    /// The rows that `keep` accepts.
    pub fn filter(&self, keep: &dyn Fn(usize) -> bool) -> Self {
        self.subset(&(0..self.rows() as u32).filter(|&row| keep(row as usize)).collect::<Vec<_>>())
    }

    /// The one value of a numeric column whose cells differ by rounding at most, as 0.3 and 0.1 + 0.2 do.
    #[inline(never)]
    pub(crate) fn constant(&self, column: usize) -> Option<f64> {
        let mut first = f64::NAN;
        for cell in (0..self.rows()).map(|row| self.cell(row, column)) {
            if first.is_nan() {
                first = cell;
            } else if (cell - first).abs() > ROUNDING * first.abs() {
                return None;
            }
        }
        Some(first)
    }

    /// Makes such columns exactly constant, so that no model takes their rounding for a spread.
    pub(crate) fn level_constants(&mut self) {
        let width = self.width();
        for column in 0..width {
            let Some(value) = self.constant(column) else { continue };
            // Cells that are shared stay so, unless one has to change.
            let differs = |cell: f64| !cell.is_nan() && cell.to_bits() != value.to_bits();
            if (0..self.rows()).any(|row| differs(self.cell(row, column))) {
                let cells = self.cells[column..].iter_mut().step_by(width);
                cells.filter(|cell| !cell.is_nan()).for_each(|cell| *cell = value);
            }
        }
    }

    /// Scales the weights to mean 1. Equal weights become exactly 1, and none is so light that it vanishes.
    pub(crate) fn normalise_weights(&mut self) {
        if self.weights.iter().all(|&weight| weight == self.weights[0]) {
            return self.weights.fill(1.0);
        }
        let heaviest = self.weights.iter().fold(0.0, |top, &weight| if weight > top { weight } else { top });
        self.weights.iter_mut().for_each(|weight| *weight = (*weight / heaviest).clamp(f64::EPSILON, 1.0));
        let (mean, _) = crate::numeric::mean_and_variance(&self.weights);
        self.weights.iter_mut().for_each(|weight| *weight /= mean);
    }
}
