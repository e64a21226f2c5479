use super::colour::Rgba;
use super::{Inks, Picture};

const BLUE: Rgba = [0, 0, 255, 255];

fn colours(inks: &Inks, picture: &Picture, width: usize, height: usize) -> Vec<Rgba> {
    let mut pixels = vec![[0; 4]; width * height];
    pixels.chunks_mut(width).enumerate().for_each(|(row, out)| inks.colour(picture, row, out));
    pixels
}

#[test]
fn the_line_is_on_just_the_pixels_that_touch_another_class() {
    let table: Vec<Rgba> = (0..3).flat_map(|class| (0..=255).map(move |sure| [class, sure, 0, 255])).collect();
    let inks = Inks { table: &table, values: [0.0; 2], line: BLUE, line_opacity: 1.0 };
    let height = 70;
    for width in [1, 15, 16, 17, 37, 48, 64] {
        // Lone pixels fall in every column, and so on each side of every run of sixteen.
        let label_at = |col: usize, row: usize| match (col, row) {
            _ if row < 48 && row.is_multiple_of(3) && col % 16 == row / 3 => 2,
            _ => u8::from(row > 64 || col + 40 > 120 - row),
        };
        let labels = (0..width * height).map(|i| label_at(i % width, i / width)).collect();
        // Odd rows are flat but for one pixel, which also moves through every place in a run.
        let is_flat = |i: usize| i / width % 2 == 1 && i % width != i / width / 2;
        let confidence = (0..width * height).map(|i| if is_flat(i) { 255 } else { (i % 251) as u8 }).collect();
        let picture = Picture { labels, confidence, values: Vec::new() };
        for (i, pixel) in colours(&inks, &picture, width, height).into_iter().enumerate() {
            let (col, row) = (i % width, i / width);
            let near = |at: usize, end: usize| at.saturating_sub(1)..end.min(at + 2);
            let touches = near(col, width).any(|x| near(row, height).any(|y| label_at(x, y) != label_at(col, row)));
            assert_eq!(pixel[2] > 0, touches, "width {width}, at {col}, {row}");
            assert!(touches || pixel == [picture.labels[i], picture.confidence[i], 0, 255]);
        }
    }
}

#[test]
fn values_beyond_the_scale_take_its_ends() {
    let table: Vec<Rgba> = (0..5).map(|step| [step, 0, 0, 255]).collect();
    let picture = Picture { values: vec![-9.0, 10.0, 12.0, 17.9, 18.0, f32::INFINITY], ..Picture::default() };
    let steps = |values| -> Vec<u8> {
        let inks = Inks { table: &table, values, line: BLUE, line_opacity: 1.0 };
        colours(&inks, &picture, 3, 2).iter().map(|pixel| pixel[0]).collect()
    };
    assert_eq!(steps([10.0, 18.0]), [0, 0, 1, 3, 4, 4]);
    assert_eq!(steps([12.0, 12.0]), [0; 6]);
}
