//! Turns a picture into screen colours, with a line along its boundaries.

use wide::bytemuck::cast;
use wide::{u8x16, u32x4};

use super::Picture;
use super::outline::{DOWN, Labels, RIGHT};

/// Red, green, blue and alpha.
pub(super) type Rgba = [u8; 4];

/// The share of the line's colour in a pixel that it covers, of 256. The rest still shows the pixel's class.
const LINE_OPACITY: f32 = 216.0;

pub(crate) struct Inks<'a> {
    /// 256 colours for each class, by confidence. For regression, any number from the lowest value up.
    pub table: &'a [Rgba],
    /// The values at the ends of the table, for regression.
    pub values: [f64; 2],
    pub line: Rgba,
    /// In pixels, up to 2.
    pub line_width: f32,
}

impl Inks<'_> {
    /// Fills `out` with the pixel rows from `top` on.
    pub(crate) fn colour(&self, picture: &Picture, width: usize, top: usize, out: &mut [Rgba]) {
        if picture.values.is_empty() {
            self.colour_classes(picture, width, top, out);
        } else {
            self.colour_values(&picture.values[top * width..], out);
        }
    }

    fn colour_values(&self, values: &[f32], out: &mut [Rgba]) {
        let ([low, high], last) = (self.values, self.table.len() - 1);
        let scale = if high > low { last as f64 / (high - low) } else { 0.0 };
        for (pixel, &value) in out.iter_mut().zip(values) {
            *pixel = self.table[(((f64::from(value) - low) * scale) as usize).min(last)];
        }
    }

    fn colour_classes(&self, picture: &Picture, width: usize, top: usize, out: &mut [Rgba]) {
        let (shades, _) = self.table.as_chunks::<256>();
        let (height, end) = (picture.labels.len() / width, top + out.len() / width);
        let (labels, confidence) = (&picture.labels[top * width..], &picture.confidence[top * width..]);
        // The pixels whose neighbour to the right, or below, is of another class.
        let mut edges = Vec::new();
        for (row, out) in out.chunks_mut(width).enumerate() {
            let (labels, confidence) = (&labels[row * width..][..width], &confidence[row * width..][..width]);
            let mut start = 0;
            differences(labels, &labels[1..], |col| {
                shade(&shades[usize::from(labels[col])], &confidence[start..=col], &mut out[start..=col]);
                edges.push((col as i32, (top + row) as i32, false));
                start = col + 1;
            });
            shade(&shades[usize::from(labels[start])], &confidence[start..], &mut out[start..]);
        }
        for row in top.saturating_sub(2)..(end + 1).min(height - 1) {
            let (own, below) = picture.labels[row * width..][..2 * width].split_at(width);
            differences(own, below, |col| edges.push((col as i32, row as i32, true)));
        }

        // Where pieces of the line overlap, a pixel takes the one that covers it most.
        let mut inked = vec![0; out.len()];
        let mut ink = |(col, row): (i32, i32), covered: f32| {
            let (col, row, share) = (col as usize, row as usize, (covered * LINE_OPACITY) as u8);
            if col < width && (top..end).contains(&row) {
                let pixel = (row - top) * width + col;
                if share > inked[pixel] {
                    inked[pixel] = share;
                    out[pixel] =
                        mix(shades[usize::from(labels[pixel])][usize::from(confidence[pixel])], self.line, share);
                }
            }
        };
        let plane = Labels { all: &picture.labels, width: width as i32, height: height as i32 };
        for (col, row, is_below) in edges {
            let (across, wanted) = if is_below { (DOWN, 0..width as i32) } else { (RIGHT, top as i32..end as i32) };
            plane.outline((col, row), across, wanted, self.line_width, &mut ink);
        }
    }
}

/// `share` is of 256.
#[inline(always)]
fn mix(from: Rgba, to: Rgba, share: u8) -> Rgba {
    // Every other channel at once, each with a byte to spare for its product.
    const ALTERNATE: u32 = 0x00ff_00ff;
    let (from, to, share) = (u32::from_le_bytes(from), u32::from_le_bytes(to), u32::from(share));
    let mixed = |shift: u32| ((from >> shift) & ALTERNATE) * (256 - share) + ((to >> shift) & ALTERNATE) * share;
    (((mixed(0) >> 8) & ALTERNATE) | (mixed(8) & !ALTERNATE)).to_le_bytes()
}

/// Calls `each` with every place at which two rows of labels differ. Most of them are alike, so 64 are compared at a time.
#[inline(always)]
fn differences(first: &[u8], second: &[u8], mut each: impl FnMut(usize)) {
    let (firsts, seconds) = (first.as_chunks::<16>().0, second.as_chunks::<16>().0);
    let same = |a: &[u8; 16], b: &[u8; 16]| u8x16::from(*a).simd_eq(u8x16::from(*b));
    for (block, (a, b)) in firsts.chunks(4).zip(seconds.chunks(4)).enumerate() {
        if let ([a0, a1, a2, a3], [b0, b1, b2, b3]) = (a, b)
            && (same(a0, b0) & same(a1, b1) & same(a2, b2) & same(a3, b3)).all()
        {
            continue;
        }
        for (chunk, (a, b)) in a.iter().zip(b).enumerate() {
            let mut unlike = !same(a, b).to_bitmask() & 0xffff;
            while unlike != 0 {
                each(64 * block + 16 * chunk + unlike.trailing_zeros() as usize);
                unlike &= unlike - 1;
            }
        }
    }
    (16 * seconds.len()..second.len()).filter(|&col| first[col] != second[col]).for_each(each);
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
