//! A hidden unit's activation function: exactly for one number, and quickly for many.

use wide::f32x4;

use crate::choice::choice;
use crate::numeric::sigmoid;

/// How far the quick form may be from the exact one.
pub(super) const QUICK_ERROR: f64 = 5e-7;

choice! {
    pub(super) enum Activation { Tanh = "tanh", Relu = "relu", Sigmoid = "sigmoid" }
}

/// A ratio of polynomials, fitted to tanh for the least largest error.
#[inline(always)]
fn tanh(z: f32x4) -> f32x4 {
    let splat = f32x4::splat;
    let z = z.fast_min(splat(8.5)).fast_max(splat(-8.5));
    let square = z * z;
    let polynomial = |[a, b, c, d]: [f32; 4]| {
        (((splat(d) * square + splat(c)) * square + splat(b)) * square + splat(a)) * square + f32x4::ONE
    };
    z * polynomial([0.134_125_01, 3.533_145_6e-3, 2.123_681_4e-5, 1.425_005_2e-8])
        / polynomial([0.467_458_25, 2.601_938_5e-2, 3.347_434_7e-4, 8.137_161e-7])
}

impl Activation {
    pub(super) fn apply(self, z: f64) -> f64 {
        match self {
            Self::Tanh => 2.0 * sigmoid(2.0 * z) - 1.0,
            Self::Relu => z.max(0.0),
            Self::Sigmoid => sigmoid(z),
        }
    }

    #[inline(never)]
    pub(super) fn apply_quickly(self, sums: &mut [f32x4]) {
        let half = f32x4::HALF;
        match self {
            Self::Tanh => sums.iter_mut().for_each(|z| *z = tanh(*z)),
            Self::Relu => sums.iter_mut().for_each(|z| *z = z.fast_max(f32x4::ZERO)),
            Self::Sigmoid => sums.iter_mut().for_each(|z| *z = half + half * tanh(half * *z)),
        }
    }

    /// Multiplies each of `errors` by f′(z), which is known from the activation a = f(z).
    #[inline(never)]
    pub(super) fn times_slope(self, errors: &mut [f32x4], activations: &[f32x4]) {
        let pairs = errors.iter_mut().zip(activations);
        match self {
            Self::Tanh => pairs.for_each(|(error, &a)| *error *= f32x4::ONE - a * a),
            Self::Relu => pairs.for_each(|(error, &a)| *error &= a.simd_gt(f32x4::ZERO)),
            Self::Sigmoid => pairs.for_each(|(error, &a)| *error *= a - a * a),
        }
    }

    /// Upper bounds on the first four derivatives. ReLU has only the first.
    pub(super) fn derivative_bounds(self) -> [f64; 4] {
        match self {
            Self::Tanh => [1.0, 0.77, 2.0, 4.09],
            Self::Relu => [1.0, 0.0, 0.0, 0.0],
            Self::Sigmoid => [0.25, 0.097, 0.125, 0.128],
        }
    }
}

#[test]
fn the_quick_form_keeps_its_bound() {
    for activation in [Activation::Tanh, Activation::Relu, Activation::Sigmoid] {
        for z in (-200_000..200_000).map(|i| i as f32 * 1e-4) {
            let mut vector = [f32x4::splat(z)];
            activation.apply_quickly(&mut vector);
            assert!((f64::from(vector[0].to_array()[0]) - activation.apply(z.into())).abs() < QUICK_ERROR, "{z}");
        }
    }
}
