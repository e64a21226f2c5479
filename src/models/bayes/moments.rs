//! The mean and variance of every column, in each class and in all, from passes along the rows as they are stored.

use wide::f64x2;

use crate::data::Dataset;
use crate::numeric::ROUNDING;

/// One class's known cells in one column, or in two columns side by side.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments<Number = f64> {
    pub weight: Number,
    pub squared_weights: Number,
    /// The mean is the first cell plus a shift, so that a spread is not lost beside the size of the cells.
    first: Number,
    shift: Number,
    /// The weighted sum of squares about the mean.
    pub squares: Number,
}

/// Calls `add(its class's moments, two cells, their weights)` along each row. A missing cell weighs 0.
fn add_rows(
    pairs: &mut [Moments<f64x2>],
    data: &Dataset,
    weights: &[f64],
    add: impl Fn(&mut Moments<f64x2>, f64x2, f64x2),
) {
    let count = data.width().div_ceil(2);
    for (row, (cells, &weight)) in data.cells.chunks_exact(data.width()).zip(weights).enumerate() {
        let (of_class, (twos, odd)) = (&mut pairs[data.label(row) * count..][..count], cells.as_chunks());
        let add = |own: &mut _, cells: f64x2| add(own, cells, !cells.is_nan() & f64x2::splat(weight));
        of_class.iter_mut().zip(twos).for_each(|(own, &two)| add(own, two.into()));
        odd.iter().for_each(|&cell| add(&mut of_class[count - 1], f64x2::splat(cell)));
    }
}

impl Moments {
    /// For each column, those of each class.
    #[inline(never)]
    pub(super) fn of(data: &Dataset, weights: &[f64]) -> Vec<Vec<Self>> {
        let (count, zero) = (data.width().div_ceil(2), f64x2::ZERO);
        let mut pairs = vec![Moments::<f64x2>::default(); data.task.classes() * count];
        add_rows(&mut pairs, data, weights, |own, cells, weight| {
            let is_known = weight.simd_gt(zero);
            own.first = (is_known & own.weight.simd_eq(zero)).select(cells, own.first);
            own.weight += weight;
            own.squared_weights += weight * weight;
            own.shift += is_known & (weight * (cells - own.first));
        });
        pairs.iter_mut().for_each(|own| own.shift = own.weight.simd_gt(zero) & (own.shift / own.weight));
        add_rows(&mut pairs, data, weights, |own, cells, weight| {
            let offset = weight.simd_gt(zero) & (cells - own.first - own.shift);
            own.squares += weight * offset * offset;
        });
        let column = |j: usize| {
            let single = |own: &Moments<f64x2>| {
                let [weight, squared_weights, first, shift, squares] =
                    [own.weight, own.squared_weights, own.first, own.shift, own.squares]
                        .map(|two| two.to_array()[j % 2]);
                Self { weight, squared_weights, first, shift, squares }
            };
            pairs[j / 2..].iter().step_by(count).map(single).collect()
        };
        (0..data.width()).map(column).collect()
    }

    pub(super) fn mean(&self) -> f64 {
        self.first + self.shift
    }

    /// The mean and variance of the classes taken together: the variance within them, plus that between them.
    /// Cells that are constant within rounding have a variance of 0.
    pub(super) fn together(classes: &[Self]) -> (f64, f64) {
        let Some(Self { first, .. }) = classes.iter().find(|own| own.weight > 0.0) else { return (0.0, 0.0) };
        let sum = |part: &dyn Fn(&Self) -> f64| classes.iter().map(part).sum::<f64>();
        let (weight, offset) = (sum(&|own| own.weight), |own: &Self| own.first - first + own.shift);
        let shift = sum(&|own| own.weight * offset(own)) / weight;
        let variance = sum(&|own| own.squares + own.weight * (offset(own) - shift).powi(2)) / weight;
        (first + shift, if variance.sqrt() > ROUNDING / 4.0 * (first + shift).abs() { variance } else { 0.0 })
    }
}
