//! Whatever the values, a chart's scale is finite and holds them.

use crate::charts::{Axis, Scale};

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
        }
    }
}

#[test]
fn a_line_is_cut_where_it_crosses_a_fixed_range() {
    let scale = Scale::new(&Axis { range: Some([0.0, 4.0]), ..Axis::default() }, &[-100.0, 100.0]);
    assert_eq!(scale.range, [0.0, 4.0]);
    assert_eq!(scale.crossing(-2.0, 6.0), [0.25, 0.75]);
    assert_eq!(scale.crossing(6.0, 2.0), [0.5, 1.0]);
    assert_eq!(scale.crossing(4.0, 4.0), [0.0, 1.0]);
    assert!([scale.crossing(5.0, 5.0), scale.crossing(5.0, 9.0)].iter().all(|[enters, leaves]| enters > leaves));
}
