//! Level lines of a sampled function, by marching squares.

/// Segments, as `x0, y0, x1, y1` in a flat list, along which `values` (row by row over `xs` and
/// `ys`) equal `level`.
pub(crate) fn contour(xs: &[f64], ys: &[f64], values: &[f64], level: f64) -> Vec<f64> {
    let mut segments = Vec::new();
    for row in 1..ys.len() {
        for col in 1..xs.len() {
            let corners = [(col - 1, row - 1), (col, row - 1), (col, row), (col - 1, row)];
            let heights = corners.map(|(col, row)| values[row * xs.len() + col] - level);
            if !heights.iter().all(|height| height.is_finite()) {
                continue;
            }
            // Going round a cell, the level is crossed 0, 2 or 4 times, so crossings pair up.
            for from in 0..4 {
                let to = (from + 1) % 4;
                if (heights[from] > 0.0) != (heights[to] > 0.0) {
                    let along = heights[from] / (heights[from] - heights[to]);
                    let between = |a: f64, b: f64| a + along * (b - a);
                    segments.push(between(xs[corners[from].0], xs[corners[to].0]));
                    segments.push(between(ys[corners[from].1], ys[corners[to].1]));
                }
            }
        }
    }
    segments
}
