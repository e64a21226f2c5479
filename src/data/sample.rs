//! Choosing rows at random, class by class. Every result lists rows in their original order.

use super::{Dataset, Random};

/// The rows of each class, shuffled. Regression has one group.
fn shuffled_classes(data: &Dataset, random: &mut Random) -> Vec<Vec<u32>> {
    let mut groups = vec![Vec::new(); data.classes.max(1)];
    for row in 0..data.rows() {
        groups[if data.classes > 0 { data.label(row) } else { 0 }].push(row as u32);
    }
    groups.retain(|group| !group.is_empty());
    groups.iter_mut().for_each(|group| random.shuffle(group));
    groups
}

/// Cuts every class to the size of the smallest if `undersample`, then keeps `share` of each, but
/// at least one row.
pub fn reduce(data: &mut Dataset, undersample: bool, share: f64, random: &mut Random) {
    let groups = shuffled_classes(data, random);
    let smallest = groups.iter().map(Vec::len).min().unwrap_or(0);
    let mut kept = vec![false; data.rows()];
    for group in &groups {
        let size = if undersample { smallest } else { group.len() };
        let count = ((size as f64 * share).round() as usize).max(1);
        group[..count].iter().for_each(|&row| kept[row as usize] = true);
    }
    data.retain(&|row| kept[row]);
}

/// A fold from `0..count` for each row, with every class spread evenly over them.
pub fn folds(data: &Dataset, count: usize, random: &mut Random) -> Vec<u32> {
    let mut folds = vec![0; data.rows()];
    for (place, &row) in shuffled_classes(data, random).iter().flatten().enumerate() {
        folds[row as usize] = (place % count) as u32;
    }
    folds
}
