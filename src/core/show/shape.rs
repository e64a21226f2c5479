//! What a model draws over its regions, in the user's units. A `legend` is listed beside the plot.

use serde::Serialize;

use crate::Message;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Mark {
    /// A solid ring round the point.
    Ring,
    DashedRing,
    /// A square round the point.
    Square,
    /// The point itself is drawn at the given size.
    Sized,
    /// Every training row that is not listed fades.
    Kept,
    /// A line from the probe to the point.
    Spoke,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Stroke {
    Faint,
    Solid,
    Dashed,
    Bold,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Shape {
    /// `sizes` is empty, or gives each row a relative area: 1 is ordinary.
    Marks {
        mark: Mark,
        rows: Vec<u32>,
        sizes: Vec<f64>,
        legend: Option<Message>,
    },
    /// Flat `x0, y0, x1, y1` segments, in a class's colour or in ink.
    Lines {
        stroke: Stroke,
        class: Option<usize>,
        segments: Vec<f64>,
        legend: Option<Message>,
    },
    /// Flat `x0, y0, x1, y1` rectangles. Bold ones are tinted too.
    Boxes {
        stroke: Stroke,
        boxes: Vec<f64>,
        legend: Option<Message>,
    },
    /// A density along the edge of axis 0 or 1: heights from 0 to 1 at evenly spread positions.
    Density {
        #[cfg_attr(test, ts(type = "0 | 1"))]
        axis: usize,
        class: usize,
        heights: Vec<f64>,
    },
    Label {
        at: [f64; 2],
        text: Message,
    },
    /// The picture of this part, in place of the model's.
    Part {
        part: usize,
        /// Whether its values are on a scale of their own, as a neuron's are, and not the target's.
        own_scale: bool,
        legend: Message,
    },
}

impl Shape {
    /// Whether it has no meaning where the vertical axis is the target.
    pub(crate) fn needs_two_columns(&self) -> bool {
        matches!(self, Self::Lines { .. } | Self::Label { .. } | Self::Density { axis: 1, .. })
    }

    /// The segments of a closed curve, given its point for each `[cos, sin]` of the unit circle.
    pub(crate) fn loop_through(point: &dyn Fn([f64; 2]) -> [f64; 2]) -> Vec<f64> {
        const CORNERS: usize = 96;
        let angles = (1..=2 * CORNERS).map(|end| std::f64::consts::TAU * (end / 2) as f64 / CORNERS as f64);
        angles.flat_map(|angle| point([angle.cos(), angle.sin()])).collect()
    }

    pub(crate) fn marks(mark: Mark, rows: Vec<u32>, legend: Message) -> Self {
        Self::Marks { mark, rows, sizes: Vec::new(), legend: Some(legend) }
    }
}
