//! Whatever the values, a chart's scale is finite and its ticks are few and round.

use crate::charts::{Axis, Scale};

fn labels(axis: &Axis, values: &[f64], most: usize) -> Vec<String> {
    let scale = Scale::new(axis, values);
    scale.ticks(most).iter().map(|&tick| scale.label(tick)).collect()
}

#[test]
fn flat_empty_and_infinite_series_get_a_usable_scale() {
    let series: [&[f64]; 11] = [
        &[],
        &[0.0, 0.0],
        &[1.0],
        &[-3.0, -3.0],
        &[0.3, 0.1 + 0.2],
        &[f64::NAN, f64::INFINITY, f64::NEG_INFINITY],
        &[2.0, f64::INFINITY],
        &[f64::MIN, f64::MAX, -1e300, 1e300],
        &[5e-324, 1e-320],
        &[1e-300, 1e300],
        &[1e9, 1e9 + 1.0],
    ];
    for values in series {
        for (log, integer) in [(false, false), (true, false), (false, true)] {
            let scale = Scale::new(&Axis { log, integer, ..Axis::default() }, values);
            let [low, high] = scale.range;
            assert!(low < high && (high - low).is_finite(), "{values:?}: {scale:?}");
            assert!(values.iter().all(|&value| !scale.shows(value) || (0.0..=1.0).contains(&scale.position(value))));
            let labels = labels(&scale.axis, values, 6);
            assert!(labels.len() <= 7 && labels.windows(2).all(|pair| pair[0] != pair[1]), "{values:?}: {labels:?}");
        }
    }
}

#[test]
fn ticks_are_round() {
    let plain = Axis::default();
    assert_eq!(labels(&plain, &[-0.1, 0.31], 6), ["−0.1", "0", "0.1", "0.2", "0.3"]);
    assert_eq!(labels(&Axis { percent: true, ..plain.clone() }, &[0.0, 0.3], 4), ["0%", "10%", "20%", "30%"]);
    assert_eq!(labels(&Axis { integer: true, ..plain.clone() }, &[1.0, 3.0], 8), ["1", "2", "3"]);
    let log = Axis { log: true, ..plain };
    assert_eq!(labels(&log, &[1.0, 60.0], 6), ["1", "2", "5", "10", "20", "50"]);
    assert_eq!(labels(&log, &[0.0, 1e-6, 100.0], 5), ["1e−6", "0.0001", "0.01", "1", "100"]);
}
