//! What a chart is made of. A value that its scale cannot show leaves a gap.

use serde::{Deserialize, Serialize};

use super::Axis;

pub(crate) type Colour = [u8; 3];

#[derive(Debug, Deserialize)]
pub(crate) struct Chart {
    pub x: Axis,
    pub y: Axis,
    /// From the back to the front.
    pub layers: Vec<Layer>,
    pub theme: Theme,
}

/// Where the plot ended up, so that a pointer can be matched to the data.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ChartFrame"))]
pub(crate) struct Frame {
    /// The device pixels of each scale's low and high end.
    pub pixels: [[i32; 2]; 2],
    /// Those ends, as exponents of ten on a log axis.
    pub ranges: [[f64; 2]; 2],
}

#[derive(Debug, Deserialize)]
pub(crate) struct Theme {
    pub ink: Colour,
    pub muted: Colour,
    pub line: Colour,
    pub surface: Colour,
    pub font: String,
    /// The size of text in device pixels. Every other length follows it.
    pub em: f64,
}

/// Widths and radii are in ems.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Layer {
    /// If `stepped`, y holds until the next x.
    Line {
        x: Vec<f64>,
        y: Vec<f64>,
        colour: Colour,
        width: f64,
        dashed: bool,
        stepped: bool,
    },
    /// A pale area between two lines.
    Band {
        x: Vec<f64>,
        low: Vec<f64>,
        high: Vec<f64>,
        colour: Colour,
    },
    /// A pale polygon with a thin edge. Nested ones deepen the colour, as on a relief map.
    Area {
        x: Vec<f64>,
        y: Vec<f64>,
        colour: Colour,
    },
    /// A `shape` is a circle, triangle, square or diamond, in turn.
    Points {
        x: Vec<f64>,
        y: Vec<f64>,
        colour: Colour,
        radius: f64,
        shape: usize,
    },
    /// Small discs with no rim, which may crowd along a line.
    Dots {
        x: Vec<f64>,
        y: Vec<f64>,
        colour: Colour,
        radius: f64,
    },
    Rings {
        x: Vec<f64>,
        y: Vec<f64>,
        colour: Colour,
        radius: f64,
    },
    /// An upright line across the plot.
    Rule {
        x: f64,
        colour: Colour,
    },
    /// Bar `i` lies along the band at y = `i`.
    Bars {
        values: Vec<f64>,
        texts: Vec<String>,
        colours: Vec<Colour>,
    },
    /// Row by row from the bottom left, each from 0 (the surface) to 1 (`colour`).
    Cells {
        shades: Vec<f64>,
        texts: Vec<String>,
        colour: Colour,
        outlined: Option<usize>,
    },
}

impl Layer {
    /// The values that the x scale and the y scale must cover.
    pub(crate) fn extent(&self) -> [Vec<f64>; 2] {
        match self {
            Self::Line { x, y, .. }
            | Self::Area { x, y, .. }
            | Self::Points { x, y, .. }
            | Self::Dots { x, y, .. }
            | Self::Rings { x, y, .. } => [x.clone(), y.clone()],
            Self::Band { x, low, high, .. } => [x.clone(), [low.as_slice(), high].concat()],
            Self::Rule { x, .. } => [vec![*x], Vec::new()],
            Self::Bars { values, .. } => [[values.as_slice(), &[0.0]].concat(), Vec::new()],
            Self::Cells { .. } => Default::default(),
        }
    }
}
