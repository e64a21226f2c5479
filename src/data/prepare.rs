//! Filling, one-hot coding and scaling, learnt from the training rows alone.

use super::{Cells, Column, Dataset};
use crate::choice::choice;
use crate::numeric::{argmax, extent, mean_and_variance, median, sorted};
use crate::{Result, refuse};

const MAX_CODED_COLUMNS: usize = 1_000;
const MAX_CODED_CELLS: usize = 10_000_000;

choice! {
    pub(crate) enum Scale { None = "none", Standard = "standard", MinMax = "minmax" }
}

choice! {
    /// What replaces a missing number. A missing category becomes the commonest one.
    pub(crate) enum Fill {
        /// The mean, but only for a model that cannot take missing cells.
        Auto = "auto",
        Mean = "mean",
        Median = "median",
        Mode = "mode",
    }
}

/// What a model takes as it is. The rest is converted for it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Accepts {
    pub categories: bool,
    pub missing: bool,
    /// Whether row weights steer the fit. If not, boosting resamples instead.
    pub weights: bool,
}

impl Accepts {
    pub(crate) const ANYTHING: Self = Self { categories: true, missing: true, weights: true };
    pub(crate) const NUMBERS: Self = Self { categories: false, missing: false, weights: true };
}

/// How one of the user's columns becomes one or more of the model's.
struct Recipe {
    first: usize,
    /// The index of each category among those seen in training; NaN for the unseen.
    codes: Option<Vec<f64>>,
    one_hot: Option<usize>,
    /// NaN leaves the cell missing.
    filler: f64,
    offset: f64,
    unit: f64,
}

pub(crate) struct Preparation {
    recipes: Vec<Recipe>,
    /// The user's columns.
    pub source: std::rc::Rc<[Column]>,
    /// The model's columns.
    pub columns: std::rc::Rc<[Column]>,
}

impl Preparation {
    pub(crate) fn learn(train: &Dataset, scale: Scale, fill: Fill, accepts: Accepts) -> Result<Self> {
        let (mut recipes, mut columns) = (Vec::new(), Vec::new());
        for (j, column) in train.columns.iter().enumerate() {
            let mut recipe =
                Recipe { first: columns.len(), codes: None, one_hot: None, filler: f64::NAN, offset: 0.0, unit: 1.0 };
            let fills = fill != Fill::Auto || !accepts.missing;
            if let Some(categories) = &column.categories {
                let seen = recipe.learn_categories(categories, &train.known(j), fills);
                if accepts.categories {
                    columns.push(Column::new(column.name.clone(), Some(seen), j));
                } else {
                    let width = columns.len() + seen.len();
                    if width > MAX_CODED_COLUMNS || width * train.rows() > MAX_CODED_CELLS {
                        refuse!("limit.categories", column: column.title(), count: seen.len());
                    }
                    recipe.one_hot = Some(seen.len());
                    let plain = Column::new(column.name.clone(), None, j);
                    columns
                        .extend(seen.into_iter().map(|category| Column { indicates: Some(category), ..plain.clone() }));
                }
            } else {
                // Gathering a column of a wide table is slow, so one that is taken as it is goes unread.
                let mut values = if fills || scale != Scale::None { train.known(j) } else { Vec::new() };
                if fills {
                    recipe.filler = typical(&values, fill);
                    values.resize(train.rows(), recipe.filler);
                }
                recipe.learn_scale(&values, scale);
                columns.push(Column {
                    offset: recipe.offset,
                    unit: recipe.unit,
                    ..Column::new(column.name.clone(), None, j)
                });
            }
            recipes.push(recipe);
        }
        if columns.is_empty() {
            refuse!("data.noColumns");
        }
        Ok(Self { recipes, source: train.columns.clone(), columns: columns.into() })
    }

    /// The model's index of one of the user's numeric columns.
    pub(crate) fn position(&self, column: usize) -> usize {
        self.recipes[column].first
    }

    /// A known cell of a numeric column as the model sees it.
    #[inline]
    pub(crate) fn scale(&self, column: usize, cell: f64) -> f64 {
        (cell - self.recipes[column].offset) / self.recipes[column].unit
    }

    /// Writes one of the user's rows into `out` as the model sees it.
    pub(crate) fn write(&self, row: &[f64], out: &mut [f64]) {
        for (recipe, &cell) in self.recipes.iter().zip(row) {
            let cell = recipe.convert(cell);
            match recipe.one_hot {
                Some(count) => (0..count).for_each(|level| out[recipe.first + level] = f64::from(cell == level as f64)),
                None => out[recipe.first] = cell,
            }
        }
    }

    pub(crate) fn row(&self, row: &[f64]) -> Vec<f64> {
        let mut out = vec![0.0; self.columns.len()];
        self.write(row, &mut out);
        out
    }

    /// Cells that need no change stay shared. Others are changed in place, unless they are shared or one-hot coded.
    pub(crate) fn apply(&self, mut data: Dataset) -> Dataset {
        let width = self.columns.len();
        if self.recipes.iter().any(|recipe| recipe.one_hot.is_some()) {
            let mut cells = Cells::zeros(data.rows() * width);
            cells.chunks_exact_mut(width).enumerate().for_each(|(i, out)| self.write(data.row(i), out));
            data.cells = cells;
        } else if self.changes(&data.cells) {
            for row in data.cells.chunks_exact_mut(width) {
                row.iter_mut().zip(&self.recipes).for_each(|(cell, recipe)| *cell = recipe.convert(*cell));
            }
        }
        Dataset { columns: self.columns.clone(), ..data }
    }

    fn changes(&self, cells: &[f64]) -> bool {
        let fills = self.recipes.iter().any(|recipe| !recipe.filler.is_nan());
        self.recipes.iter().any(Recipe::changes_known_cells)
            || fills && cells.iter().fold(false, |any, cell| any | cell.is_nan())
    }
}

impl Recipe {
    /// Recodes, fills and scales a cell.
    #[inline]
    fn convert(&self, cell: f64) -> f64 {
        let cell = match &self.codes {
            Some(codes) if cell >= 0.0 => codes.get(cell as usize).copied().unwrap_or(f64::NAN),
            Some(_) => f64::NAN,
            None => cell,
        };
        (if cell.is_nan() { self.filler } else { cell } - self.offset) / self.unit
    }

    fn changes_known_cells(&self) -> bool {
        let recodes = self.codes.iter().flatten().any(|code| code.is_nan());
        recodes || self.offset != 0.0 || self.unit != 1.0
    }

    /// Returns the categories that the training rows have.
    fn learn_categories(&mut self, categories: &[String], values: &[f64], fills: bool) -> Vec<String> {
        let mut counts = vec![0.0; categories.len()];
        values.iter().for_each(|&code| counts[code as usize] += 1.0);
        let (mut seen, mut codes) = (Vec::new(), vec![f64::NAN; categories.len()]);
        for (level, category) in categories.iter().enumerate().filter(|(level, _)| counts[*level] > 0.0) {
            codes[level] = seen.len() as f64;
            seen.push(category.clone());
        }
        if fills && !seen.is_empty() {
            self.filler = codes[argmax(&counts)];
        }
        self.codes = Some(codes);
        seen
    }

    fn learn_scale(&mut self, values: &[f64], scale: Scale) {
        let (offset, unit) = match scale {
            Scale::Standard => {
                let (mean, variance) = mean_and_variance(values);
                (mean, variance.sqrt())
            }
            Scale::MinMax if !values.is_empty() => {
                let [low, high] = extent(values);
                (low, high - low)
            }
            _ => return,
        };
        (self.offset, self.unit) = (offset, if unit > 0.0 { unit } else { 1.0 });
    }
}

fn typical(values: &[f64], fill: Fill) -> f64 {
    match fill {
        Fill::Auto | Fill::Mean => mean_and_variance(values).0,
        Fill::Median => median(values),
        // Of equally common values the smallest wins, as in scikit-learn.
        Fill::Mode => {
            sorted(values).chunk_by(|a, b| a == b).rev().max_by_key(|run| run.len()).map_or(0.0, |run| run[0])
        }
    }
}
