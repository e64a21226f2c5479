//! The anti-aliased line along a picture's boundaries, worked out from its labels alone.
//!
//! Between pixels of different classes a boundary is a staircase: straight runs, joined by steps
//! of one pixel. The true boundary passes through the middle of each step, so the line is moved
//! towards the steps at the ends of its run. A run that ends in a corner stays where it is, which
//! keeps a tree's boxes square. This is morphological anti-aliasing.

use std::ops::Range;

/// How far along a run a step is felt. `SPARE_ROWS` in `www/worker/jobs/paint.ts` depends on it.
const REACH: i32 = 6;

pub(super) struct Labels<'a> {
    pub all: &'a [u8],
    pub width: i32,
    pub height: i32,
}

/// A column and a row, or a move in them.
type Place = (i32, i32);
pub(super) const RIGHT: Place = (1, 0);
pub(super) const DOWN: Place = (0, 1);

impl Labels<'_> {
    #[inline(always)]
    fn at(&self, (col, row): Place) -> Option<u8> {
        let is_inside = (col as u32) < self.width as u32 && (row as u32) < self.height as u32;
        is_inside.then(|| self.all[(row * self.width + col) as usize])
    }

    /// Follows the edge between `pixel` and its neighbour `across`, in the direction `along`, for at most `most` pixels.
    /// Gives how many it runs straight for, and which way it then steps: 1 is across, −1 is back, and 0 is neither.
    #[inline(always)]
    fn run(&self, pixel: Place, across: Place, along: Place, most: i32) -> (i32, f32) {
        let at = |far: i32, out: i32| self.at(moved(moved(pixel, along, far), across, out));
        let (near, beyond) = (at(0, 0), at(0, 1));
        for far in 1..=most {
            // Off the picture, a step is taken to go on.
            let is = |out: i32, label| at(far, out).is_none_or(|found| Some(found) == label);
            let step = match (at(far, 0) == near, at(far, 1) == beyond) {
                (true, true) => continue,
                (true, false) if at(far, 1) == near && is(2, beyond) => 1.0,
                (false, true) if at(far, 0) == beyond && is(-1, near) => -1.0,
                _ => 0.0,
            };
            return (far - 1, step);
        }
        (most, 0.0)
    }

    /// Draws a line `width` pixels wide along the run that parts `pixel` from its neighbour `across`, if the run is first
    /// seen there. `wanted` is the stretch that is being coloured, along the run's own direction. `ink` is told the
    /// pixels that the line touches, each with the share that is covered.
    #[inline(always)]
    pub(super) fn outline(
        &self,
        pixel: Place,
        across: Place,
        wanted: Range<i32>,
        width: f32,
        mut ink: impl FnMut(Place, f32),
    ) {
        let (along, back) = ((across.1, across.0), (-across.1, -across.0));
        let start = pixel.0 * along.0 + pixel.1 * along.1;
        let (before, first_step) = self.run(pixel, across, back, if start == wanted.start { REACH } else { 1 });
        if before > 0 && start > wanted.start {
            return;
        }
        let (after, last_step) = self.run(pixel, across, along, wanted.end - start + REACH - 1);
        // This is only a step in a boundary that runs the other way, and is drawn with that.
        if before + after == 0 && first_step == 0.0 && last_step == 0.0 {
            return;
        }
        let per_pixel = 1.0 / (before + 1 + after).min(REACH) as f32;
        // How far a step that is some pixels away moves the line, and how much it tilts it.
        let pull = |pixels: i32, step: f32| match pixels < REACH {
            true => (0.5 * step * (1.0 - (pixels as f32 + 0.5) * per_pixel), 0.5 * step * per_pixel),
            false => (0.0, 0.0),
        };
        for far in 0..(after + 1).min(wanted.end - start) {
            let (first, last) = (pull(before + far, first_step), pull(after - far, last_step));
            let (shift, slope) = (first.0 + last.0, last.1 - first.1);
            // Near enough to 1 / √(1 + slope²).
            let cosine = 1.0 - 0.3 * slope * slope;
            for out in -1..3 {
                let covered = (width + 1.0) / 2.0 - (out as f32 - 0.5 - shift).abs() * cosine;
                if covered > 0.0 {
                    ink(moved(moved(pixel, along, far), across, out), if covered < 1.0 { covered } else { 1.0 });
                }
            }
        }
    }
}

#[inline(always)]
fn moved(from: Place, way: Place, pixels: i32) -> Place {
    (from.0 + pixels * way.0, from.1 + pixels * way.1)
}
