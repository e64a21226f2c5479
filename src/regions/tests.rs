use super::colour::Rgba;
use super::{Inks, Picture};

const BLUE: Rgba = [0, 0, 255, 255];

/// In batches of `batch` rows.
fn colours(inks: &Inks, picture: &Picture, width: usize, batch: usize) -> Vec<Rgba> {
    let mut pixels = vec![[0; 4]; picture.labels.len().max(picture.values.len())];
    pixels.chunks_mut(batch * width).enumerate().for_each(|(i, out)| inks.colour(picture, width, i * batch, out));
    pixels
}

fn picture_of(width: usize, height: usize, label_at: &dyn Fn(usize, usize) -> u8) -> Picture {
    let labels = (0..width * height).map(|i| label_at(i % width, i / width)).collect();
    // Odd rows are flat but for one pixel, which moves through every place in a run of sixteen.
    let is_flat = |i: usize| i / width % 2 == 1 && i % width != i / width / 2;
    let confidence = (0..width * height).map(|i| if is_flat(i) { 255 } else { (i % 251) as u8 }).collect();
    Picture { labels, confidence, values: Vec::new() }
}

/// Red tells a pixel's class, green its confidence, and blue how much of the line is on it.
fn outlined(picture: &Picture, width: usize, batch: usize) -> Vec<Rgba> {
    let table: Vec<Rgba> = (0..3).flat_map(|class| (0..=255).map(move |sure| [100 * class, sure, 0, 255])).collect();
    colours(&Inks { table: &table, values: [0.0; 2], line: BLUE, line_width: 1.5 }, picture, width, batch)
}

#[test]
fn every_pixel_keeps_its_class_under_the_line_and_the_line_keeps_to_the_boundary() {
    let height = 70;
    for width in [1, 15, 16, 17, 37, 48, 64, 150] {
        // Small islands fall in every column, and so on each side of every run of sixteen.
        let label_at = |col: usize, row: usize| match (col, row) {
            _ if row < 48 && row % 3 < 2 && col % 16 == row / 3 => 2,
            _ => u8::from(row > 64 || col + 40 > 120 - row),
        };
        let picture = picture_of(width, height, &label_at);
        let pixels = outlined(&picture, width, 16);
        assert_eq!(pixels, outlined(&picture, width, 1), "width {width}");
        for (i, pixel) in pixels.into_iter().enumerate() {
            let (col, row) = (i % width, i / width);
            let near = |at: usize, end: usize| at.saturating_sub(2)..end.min(at + 3);
            let is_near = near(col, width).any(|x| near(row, height).any(|y| label_at(x, y) != label_at(col, row)));
            assert!(is_near || pixel == [100 * picture.labels[i], picture.confidence[i], 0, 255], "at {col}, {row}");
            let class = f64::from(pixel[0]) / (1.0 - f64::from(pixel[2]) / 255.0) / 100.0;
            assert_eq!(class.round() as u8, picture.labels[i], "width {width}, at {col}, {row}");
        }
    }
}

#[test]
fn the_line_follows_a_sloping_boundary_to_a_fraction_of_a_pixel() {
    let side = 80;
    for (slope, is_steep) in [0.09, 0.17, 0.3, 0.5, 0.8].into_iter().flat_map(|slope| [(slope, false), (slope, true)]) {
        let boundary = |along: usize| 8.2 + slope * along as f64;
        let turned = |along: usize, across: usize| if is_steep { (across, along) } else { (along, across) };
        let label_at = |col, row| u8::from(turned(col, row).1 as f64 > boundary(turned(col, row).0));
        let pixels = outlined(&picture_of(side, side, &label_at), side, 16);
        let miss = |along: usize| {
            let ink = |across: usize| f64::from(pixels[turned(along, across).1 * side + turned(along, across).0][2]);
            let total: f64 = (0..side).map(ink).sum();
            (0..side).map(|across| across as f64 * ink(across)).sum::<f64>() / total - boundary(along)
        };
        // A staircase misses by 0.29. Near the diagonal its runs are short, and tell less.
        let typical = ((10..70).map(|along| miss(along).powi(2)).sum::<f64>() / 60.0).sqrt();
        assert!(typical < if slope > 0.5 { 0.2 } else { 0.15 }, "slope {slope}: {typical}");
    }
}

#[test]
fn a_box_keeps_straight_sides_up_to_its_corners() {
    let pixels = outlined(&picture_of(40, 40, &|col, row| u8::from(col >= 10 && row >= 20)), 40, 16);
    let column = |col: usize| [18, 19, 20, 21].map(|row| pixels[row * 40 + col][2]);
    assert_eq!(column(30), [0, 161, 161, 0]);
    assert!((11..40).all(|col| column(col) == column(30)));
}

#[test]
fn values_beyond_the_scale_take_its_ends() {
    let table: Vec<Rgba> = (0..5).map(|step| [step, 0, 0, 255]).collect();
    let picture = Picture { values: vec![-9.0, 10.0, 12.0, 17.9, 18.0, f32::INFINITY], ..Picture::default() };
    let steps = |values| -> Vec<u8> {
        let inks = Inks { table: &table, values, line: BLUE, line_width: 1.0 };
        colours(&inks, &picture, 3, 2).iter().map(|pixel| pixel[0]).collect()
    };
    assert_eq!(steps([10.0, 18.0]), [0, 0, 1, 3, 4, 4]);
    assert_eq!(steps([12.0, 12.0]), [0; 6]);
}
