//! Turns a picture into screen colours, with a line along its boundaries.

use wide::bytemuck::cast;
use wide::{u8x16, u32x4};

use super::Picture;

/// Red, green, blue and alpha.
pub(super) type Rgba = [u8; 4];

pub(crate) struct Inks<'a> {
    /// 256 colours for each class, by confidence. For regression, any number from the lowest value up.
    pub table: &'a [Rgba],
    /// The values at the ends of the table, for regression.
    pub values: [f64; 2],
    pub line: Rgba,
    pub line_opacity: f32,
}

impl Inks<'_> {
    /// Colours one pixel row of a picture that is as wide as `out`.
    pub(crate) fn colour(&self, picture: &Picture, row: usize, out: &mut [Rgba]) {
        if picture.values.is_empty() {
            self.colour_classes(picture, row, out);
        } else {
            self.colour_values(&picture.values[row * out.len()..], out);
        }
    }

    fn colour_values(&self, values: &[f32], out: &mut [Rgba]) {
        let ([low, high], last) = (self.values, self.table.len() - 1);
        let scale = if high > low { last as f64 / (high - low) } else { 0.0 };
        for (pixel, &value) in out.iter_mut().zip(values) {
            *pixel = self.table[(((f64::from(value) - low) * scale) as usize).min(last)];
        }
    }

    fn colour_classes(&self, picture: &Picture, row: usize, out: &mut [Rgba]) {
        let width = out.len();
        let (shades, _) = self.table.as_chunks::<256>();
        let last_row = picture.labels.len() / width - 1;
        let rows = [row.saturating_sub(1), row, last_row.min(row + 1)].map(|at| &picture.labels[at * width..][..width]);
        let confidence = &picture.confidence[row * width..][..width];
        let mut col = 0;
        while col < width {
            let label = rows[1][col];
            let shades = &shades[usize::from(label)];
            match first_other(rows, col.saturating_sub(1), label) {
                None => return shade(shades, &confidence[col..], &mut out[col..]),
                Some(other) if other > col + 1 => {
                    shade(shades, &confidence[col..other - 1], &mut out[col..other - 1]);
                    col = other - 1;
                }
                Some(_) => {
                    out[col] = self.outlined(shades[usize::from(confidence[col])], rows, col);
                    col += 1;
                }
            }
        }
    }

    /// Inks a pixel by how many of its neighbours are in another class, which smooths the line.
    fn outlined(&self, colour: Rgba, [above, own, below]: [&[u8]; 3], col: usize) -> Rgba {
        let (left, right) = (col.saturating_sub(1), (col + 1).min(own.len() - 1));
        let others = |labels: [u8; 4]| labels.iter().filter(|&&label| label != own[col]).count();
        let sides = others([own[left], own[right], above[col], below[col]]);
        let corners = others([above[left], above[right], below[left], below[right]]);
        let share = ((2 * sides + corners) as f32 / 4.6 * self.line_opacity).min(1.0);
        let mixed = |from: f32, to: f32| (from + (to - from) * share + 0.5) as u8;
        std::array::from_fn(|channel| mixed(colour[channel].into(), self.line[channel].into()))
    }
}

/// The first column from `start` on in which any of the rows has another label.
#[inline(always)]
fn first_other(rows: [&[u8]; 3], start: usize, label: u8) -> Option<usize> {
    let [above, own, below] = rows.map(|labels| labels[start..].as_chunks::<16>().0);
    let same = |labels: &[u8; 16]| u8x16::from(*labels).simd_eq(u8x16::splat(label));
    for (chunk, ((a, b), c)) in above.iter().zip(own).zip(below).enumerate() {
        let alike = (same(a) & same(b) & same(c)).to_bitmask();
        if alike != 0xffff {
            return Some(start + 16 * chunk + alike.trailing_ones() as usize);
        }
    }
    (start + 16 * own.len()..rows[1].len()).find(|&col| rows.iter().any(|labels| labels[col] != label))
}

/// Colours pixels of one class. Most pictures are flat in large parts, which take one look in the table.
#[inline(never)]
fn shade(shades: &[Rgba; 256], confidence: &[u8], out: &mut [Rgba]) {
    let ((runs, rest), (pixels, last)) = (confidence.as_chunks::<16>(), out.as_chunks_mut::<16>());
    let each = |pixels: &mut [Rgba], sure: &[u8]| {
        pixels.iter_mut().zip(sure).for_each(|(pixel, &sure)| *pixel = shades[usize::from(sure)]);
    };
    for (pixels, run) in pixels.iter_mut().zip(runs) {
        if u8x16::from(*run).simd_eq(u8x16::splat(run[0])).all() {
            *pixels = cast([u32x4::splat(cast(shades[usize::from(run[0])])); 4]);
        } else {
            each(pixels, run);
        }
    }
    each(last, rest);
}
