//! Turns rows of f32 logits into labels and confidence, sixteen pixels at a time.
//!
//! Confidence is tanh of half the winner's lead. `error` bounds how far a lead may be from the
//! model's own; a pixel that it leaves in doubt, or that overflowed, is handed to the model.

use wide::bytemuck::cast;
use wide::{f32x4, i16x8, i32x4, u8x16};

use super::Canvas;

/// Past this lead the confidence byte is 255.
const SURE_LEAD: f32 = 7.2;
/// An error below this moves the confidence byte by less than one.
const HARMLESS_ERROR: f32 = 0.007;
/// Up to this margin, its exponential and the products with it are safe in f32.
const TAME_MARGIN: f32 = 60.0;
/// Adding 2²³ leaves a small number, rounded, in the low bits of the float.
const ROUNDER: f32 = 8_388_608.0;

/// The largest magnitude in a row of terms, from which painters bound their rounding error.
fn largest(vectors: &[f32x4]) -> f32 {
    let top = vectors.iter().fold(f32x4::ZERO, |top, vector| top.fast_max(vector.abs()));
    top.to_array().into_iter().fold(0.0, f32::max)
}

/// The lead up to which such an error could change a pixel's label or its confidence.
pub(super) fn doubtful_lead(error: f32) -> f32 {
    if error < HARMLESS_ERROR { error } else { SURE_LEAD + error }
}

/// 255·tanh(lead / 2) by a Padé approximant, to within half a step.
#[inline(always)]
fn confidence(lead: f32x4) -> f32x4 {
    let splat = f32x4::splat;
    let z = lead.fast_min(splat(SURE_LEAD));
    let square = z * z;
    let above = z * ((square + splat(420.0)) * square + splat(15_120.0));
    let below = (square * splat(30.0 / 255.0) + splat(3_360.0 / 255.0)) * square + splat(30_240.0 / 255.0);
    above / below
}

/// Rounds sixteen numbers from 0 to 255 to bytes.
#[inline(always)]
fn bytes(vectors: [f32x4; 4]) -> [u8; 16] {
    // Shifts and one transposition: narrowing twice compiles to clamps that cost as much as the tanh.
    let byte = |i: usize| (cast::<_, i32x4>(vectors[i] + f32x4::splat(ROUNDER)) & i32x4::splat(0xff)) << (8 * i as u32);
    cast(transposed(cast(byte(0) | byte(1) | byte(2) | byte(3))))
}

#[inline(always)]
fn transposed(four_by_four: u8x16) -> u8x16 {
    four_by_four.shuffle_zeroing(u8x16::from([0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15]))
}

/// Rounds sixteen numbers from −255 to 255, and gives a mask of the negative ones and all their sizes.
#[inline(always)]
fn signs_and_sizes(vectors: [f32x4; 4]) -> (u8x16, u8x16) {
    let whole = |i: usize| cast::<_, i32x4>(vectors[i] + f32x4::splat(1.5 * ROUNDER));
    let pair = |i: usize| cast::<_, i16x8>((whole(i) & i32x4::splat(0xffff)) | (whole(i + 2) << 16_u32));
    let (even, odd, low_bytes) = (pair(0), pair(1), i16x8::splat(0xff));
    let signs = ((even >> 8_u32) & low_bytes) | (odd & !low_bytes);
    (transposed(cast(signs)), transposed(cast(even.abs() | (odd.abs() << 8_u32))))
}

impl Canvas<'_> {
    /// Paints one pixel row from `winner(vector)`, the winning class and its lead at four pixels.
    #[inline(always)]
    pub(crate) fn shade(&mut self, row: usize, error: f32, winner: impl Fn(usize) -> (f32x4, f32x4)) {
        let doubt = f32x4::splat(doubtful_lead(error));
        let width = self.grid.width();
        for col in (0..width).step_by(16) {
            let vector = col / 4;
            let won = [winner(vector), winner(vector + 1), winner(vector + 2), winner(vector + 3)];
            let labels = bytes([won[0].0, won[1].0, won[2].0, won[3].0]);
            let shades =
                bytes([confidence(won[0].1), confidence(won[1].1), confidence(won[2].1), confidence(won[3].1)]);
            let pixel = row * width + col;
            let clear =
                won[0].1.simd_gt(doubt) & won[1].1.simd_gt(doubt) & won[2].1.simd_gt(doubt) & won[3].1.simd_gt(doubt);
            if col + 16 <= width && clear.all() {
                self.picture.labels[pixel..pixel + 16].copy_from_slice(&labels);
                self.picture.confidence[pixel..pixel + 16].copy_from_slice(&shades);
            } else {
                let leads = cast([won[0].1, won[1].1, won[2].1, won[3].1]);
                self.shade_with_care((col, row), (labels, shades), leads, doubt.to_array()[0]);
            }
        }
    }

    #[cold]
    fn shade_with_care(
        &mut self,
        (col, row): (usize, usize),
        (labels, shades): ([u8; 16], [u8; 16]),
        leads: [f32; 16],
        doubt: f32,
    ) {
        let width = self.grid.width();
        for i in 0..16.min(width - col) {
            if leads[i] > doubt {
                self.picture.labels[row * width + col + i] = labels[i];
                self.picture.confidence[row * width + col + i] = shades[i];
            } else {
                self.ask(col + i, row);
            }
        }
    }

    /// Two classes. `margins[vector] + shift` is the second's logit less the first's, and is trusted beyond `doubt`.
    #[inline(never)]
    pub(crate) fn shade_margins(&mut self, row: usize, classes: [u8; 2], margins: &[f32x4], shift: f32, doubt: f32) {
        let [shift, doubt, lowest] = [shift, doubt, -SURE_LEAD].map(f32x4::splat);
        self.shade_signed(row, classes, margins, 0.0, |margin| {
            let margin = margin + shift;
            confidence((margin & margin.abs().simd_gt(doubt)).fast_max(lowest))
        });
    }

    /// The same given e to the power of each margin, with a `shift` and margins within [`TAME_MARGIN`].
    /// Then tanh((margin + shift) / 2) = 1 − 2s / (odds + s) with s = exp(−shift), which is one division.
    #[inline(never)]
    fn shade_odds(&mut self, row: usize, classes: [u8; 2], odds: &[f32x4], shift: f32, error: f32) {
        let (even, full) = (f32x4::splat(f64::from(-shift).exp() as f32), f32x4::splat(255.0));
        let (twice, doubt) = (even * (full + full), 255.0 * (error + 8.0 * f32::EPSILON));
        self.shade_signed(row, classes, odds, doubt, |odds| full - twice / (odds + even));
    }

    /// `shade(vector)` is the confidence byte, negative for the first class, and is trusted beyond `doubt`.
    #[inline(always)]
    fn shade_signed(
        &mut self,
        row: usize,
        classes: [u8; 2],
        vectors: &[f32x4],
        doubt: f32,
        shade: impl Fn(f32x4) -> f32x4,
    ) {
        let (width, [first, second]) = (self.grid.width(), classes.map(u8x16::splat));
        // A shade that rounds to more than this is not in doubt.
        let doubtful = u8x16::splat((doubt + 0.5) as u8);
        let (chunks, _) = vectors.as_chunks::<4>();
        let signed = |&[a, b, c, d]: &[f32x4; 4]| [shade(a), shade(b), shade(c), shade(d)];
        let mut chunk = 0;
        while 16 * chunk < width {
            // The inner loop makes no call, so its constants stay in registers.
            let pixels = row * width + 16 * chunk..(row + 1) * width;
            let labels = self.picture.labels[pixels.clone()].as_chunks_mut().0.iter_mut();
            for ((labels, shades), vectors) in
                labels.zip(self.picture.confidence[pixels].as_chunks_mut().0).zip(&chunks[chunk..])
            {
                let (is_negative, sizes) = signs_and_sizes(signed(vectors));
                if sizes.min(doubtful).simd_eq(sizes).any() {
                    break;
                }
                (*labels, *shades) = (is_negative.select(first, second).to_array(), sizes.to_array());
                chunk += 1;
            }
            if let Some(signed) = chunks.get(chunk).map(signed) {
                // A shade that rounds to 0 has lost its sign.
                let (sizes, signed) = (signs_and_sizes(signed).1.to_array(), cast::<_, [f32; 16]>(signed));
                let labels = signed.map(|shade| classes[usize::from(shade > 0.0)]);
                self.shade_with_care((16 * chunk, row), (labels, sizes), signed.map(f32::abs), doubt);
            }
            chunk += 1;
        }
    }

    /// Any number of classes. `logits` has one padded pixel row for each of `classes`, to which
    /// its entry in `shifts` is added. Overflow must show in `error`, as [`largest`] makes it.
    pub(crate) fn shade_logits(&mut self, row: usize, classes: &[u8], logits: &[f32x4], shifts: &[f32], error: f32) {
        let vectors = self.grid.vectors();
        self.shade(row, error, |vector| {
            let (mut label, mut top, mut next) = (f32x4::ZERO, f32x4::splat(f32::MIN), f32x4::splat(f32::MIN));
            for (plane, (&class, &shift)) in classes.iter().zip(shifts).enumerate() {
                let logit = logits[plane * vectors + vector] + f32x4::splat(shift);
                label = logit.simd_gt(top).select(f32x4::splat(f32::from(class)), label);
                next = next.fast_max(logit.fast_min(top));
                top = top.fast_max(logit);
            }
            (label, top - next)
        });
    }

    /// Paints a model whose logit for each of `classes` is `term(class, 0, x) + term(class, 1, y)`.
    pub(crate) fn shade_separable(&mut self, classes: &[u8], term: &dyn Fn(usize, usize, f64) -> f64) {
        let grid = self.grid;
        // Only differences between classes matter. Taking them in f64, about the middle of the
        // window, keeps what is left for f32 small.
        let middle = grid.xs[grid.width() / 2];
        let ahead = |class: u8, axis, at| term(class.into(), axis, at) - term(classes[0].into(), axis, at);
        let centres: Vec<f64> = classes.iter().map(|&class| ahead(class, 0, middle)).collect();
        let mut logits = vec![f32x4::ZERO; grid.vectors()];
        for (&class, centre) in classes.iter().zip(&centres).skip(1) {
            logits.extend(grid.along_x(&|x| ahead(class, 0, x) - centre));
        }
        // The model's own sums round too, in f64, and the picture must follow them.
        let ends = [(0, grid.xs[0]), (0, grid.xs[grid.width() - 1]), (1, grid.ys[0]), (1, grid.ys[grid.height() - 1])];
        let bulk: f64 = ends.iter().map(|&(axis, at)| term(classes[0].into(), axis, at).abs()).sum();
        let across = largest(&logits);
        let odds = match *classes {
            [_, second] => grid.along_x(&|x| (ahead(second, 0, x) - centres[1]).exp()),
            _ => Vec::new(),
        };
        let mut shifts = vec![0.0; classes.len()];
        for (row, &y) in grid.ys.iter().enumerate() {
            for ((shift, &class), centre) in shifts.iter_mut().zip(classes).zip(&centres).skip(1) {
                *shift = (ahead(class, 1, y) + centre) as f32;
            }
            let size = shifts.iter().fold(across, |size, shift| size + shift.abs());
            let error = 4.0 * f32::EPSILON * size + (1e-14 * (1.0 + bulk)) as f32;
            match *classes {
                [first, second] if size < TAME_MARGIN && error < HARMLESS_ERROR => {
                    self.shade_odds(row, [first, second], &odds, shifts[1], error);
                }
                [first, second] => {
                    self.shade_margins(row, [first, second], &logits[grid.vectors()..], shifts[1], doubtful_lead(error))
                }
                _ => self.shade_logits(row, classes, &logits, &shifts, error),
            }
        }
    }

    /// Regression: paints one pixel row with `values[vector] + shift`.
    pub(crate) fn shade_values(&mut self, row: usize, values: &[f32x4], shift: f32) {
        let width = self.grid.width();
        let values: &[f32] = wide::bytemuck::cast_slice(values);
        self.picture.values[row * width..][..width]
            .iter_mut()
            .zip(values)
            .for_each(|(pixel, value)| *pixel = value + shift);
    }
}
