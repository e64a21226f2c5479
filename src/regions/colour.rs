//! Turns a picture into screen colours, with a line along its boundaries.

use wide::u8x16;

use super::Picture;

/// Red, green, blue and alpha.
pub type Rgba = [u8; 4];

pub struct Inks<'a> {
    /// 256 colours for each class, by confidence. For regression, any number from the lowest value up.
    pub table: &'a [Rgba],
    /// The values at the ends of the table, for regression.
    pub values: [f64; 2],
    pub line: Rgba,
    pub line_opacity: f32,
}

impl Inks<'_> {
    /// Colours one pixel row of a picture that is as wide as `out`.
    pub fn colour(&self, picture: &Picture, row: usize, out: &mut [Rgba]) {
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
        for (chunk, pixels) in out.chunks_mut(16).enumerate() {
            let col = 16 * chunk;
            if is_inland(rows, col) {
                let (shades, confidence) = (&shades[usize::from(rows[1][col])], &confidence[col..col + 16]);
                pixels[..16].iter_mut().zip(confidence).for_each(|(pixel, &sure)| *pixel = shades[usize::from(sure)]);
                continue;
            }
            for (col, pixel) in (col..).zip(pixels) {
                *pixel = self.outlined(shades[usize::from(rows[1][col])][usize::from(confidence[col])], rows, col);
            }
        }
    }

    /// Inks a pixel by how many of its neighbours are in another class, which smooths the line.
    fn outlined(&self, colour: Rgba, [above, own, below]: [&[u8]; 3], col: usize) -> Rgba {
        let (left, right) = (col.saturating_sub(1), (col + 1).min(own.len() - 1));
        let others = |labels: [u8; 4]| labels.iter().filter(|&&label| label != own[col]).count();
        let sides = others([own[left], own[right], above[col], below[col]]);
        let corners = others([above[left], above[right], below[left], below[right]]);
        if sides + corners == 0 {
            return colour;
        }
        let share = ((2 * sides + corners) as f32 / 4.6 * self.line_opacity).min(1.0);
        let mixed = |from: f32, to: f32| (from + (to - from) * share + 0.5) as u8;
        std::array::from_fn(|channel| mixed(colour[channel].into(), self.line[channel].into()))
    }
}

/// Whether sixteen pixels from `col` on, and all their neighbours, have one label.
#[inline(always)]
fn is_inland(rows: [&[u8]; 3], col: usize) -> bool {
    let width = rows[1].len();
    if col + 16 > width {
        return false;
    }
    let label = u8x16::splat(rows[1][col]);
    let differences =
        |labels: &[u8], from: usize| u8x16::from_array(std::array::from_fn(|i| labels[from..from + 16][i])) ^ label;
    let (left, right) = (col.saturating_sub(1), (col + 1).min(width - 16));
    let any = rows.iter().fold(u8x16::ZERO, |any, labels| any | differences(labels, left) | differences(labels, right));
    any.simd_eq(u8x16::ZERO).all()
}
