//! A model's insides, for the panel.

use serde::Serialize;

use super::Equation;
use crate::{Message, Value};

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum View {
    /// Sentences or equations, one to a line.
    Text {
        title: Message,
        lines: Vec<Message>,
    },
    Formulas {
        title: Option<Message>,
        equations: Vec<Equation>,
        /// If they can be folded under their title: whether they begin unfolded.
        unfolded: Option<bool>,
    },
    Table {
        title: Message,
        header: Vec<Value>,
        rows: Vec<TableRow>,
    },
    /// Parents come before their children. A large tree has only its top, and what is in the focus.
    Tree {
        title: Message,
        nodes: Vec<TreeNode>,
    },
    /// If `param` names a parameter, x is its value and dragging on the curve sets it.
    Curve {
        title: Message,
        x_label: Message,
        y_label: Message,
        series: Vec<Series>,
        log_y: bool,
        /// Whether y holds until the next x.
        stepped: bool,
        /// The x of the model as it stands.
        marker: Option<f64>,
        param: Option<&'static str>,
    },
    Bars {
        title: Message,
        labels: Vec<Value>,
        values: Vec<f64>,
    },
    /// Thumbnails of parts. Several layers are a network, and `weights[l]` joins layer `l` to the
    /// next, as a row for each unit of the next.
    Gallery {
        title: Message,
        layers: Vec<Vec<Thumbnail>>,
        weights: Vec<Vec<f64>>,
        /// Whether the parts' values are on a scale of their own, as a neuron's are, and not the target's.
        own_scale: bool,
    },
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TableRow {
    /// Numbers, text or messages.
    pub cells: Vec<Value>,
    pub strong: bool,
    pub part: Option<usize>,
    /// The one of the user's rows that it is about.
    pub row: Option<u32>,
}

impl TableRow {
    pub(crate) fn new(cells: Vec<Value>) -> Self {
        Self { cells, strong: false, part: None, row: None }
    }
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TreeNode {
    pub part: usize,
    /// The parent's index in the list.
    pub parent: Option<usize>,
    /// The column that this node tests; `None` for a leaf.
    pub column: Option<Value>,
    /// The answer to the parent's test that leads here, such as "≤ 1.5".
    pub branch: Option<Message>,
    /// Class shares, or the one value.
    pub scores: Vec<f64>,
    /// Whether a row that lacks the parent's cell comes this way. If no branch takes it, it is shared among them.
    pub takes_missing: bool,
    /// How many training rows it has, and their summed weight.
    pub rows: f64,
    pub weight: f64,
    /// How many leaves are below it, shown or not; 1 for a leaf.
    pub leaves: usize,
    /// Whether the probe passes through.
    pub on_path: bool,
    /// Whether the latest step split or cut it.
    pub changed: bool,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Series {
    pub name: Message,
    pub x: Vec<f64>,
    pub y: Vec<f64>,
}

impl Series {
    /// The most points that a series of steps keeps.
    const POINTS: usize = 400;

    /// `values[i]` at step `first + i`, thinned if the run is long. The last step is kept.
    pub(crate) fn by_step(name: Message, first: usize, values: &[f64]) -> Self {
        let stride = values.len().div_ceil(Self::POINTS).max(1);
        let steps = || (0..values.len()).filter(|i| i % stride == 0 || i + 1 == values.len());
        Self { name, x: steps().map(|i| (first + i) as f64).collect(), y: steps().map(|i| values[i]).collect() }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Thumbnail {
    /// `None` for a unit with a name and no picture, such as an input.
    pub part: Option<usize>,
    pub caption: Value,
}

impl View {
    pub(crate) fn table(
        title: Message,
        header: impl IntoIterator<Item = Value>,
        rows: impl Iterator<Item = TableRow>,
    ) -> Self {
        Self::Table { title, header: header.into_iter().collect(), rows: rows.collect() }
    }

    /// A plain line chart.
    pub(crate) fn curve(title: Message, x_label: Message, y_label: Message, series: Vec<Series>) -> Self {
        Self::Curve { title, x_label, y_label, series, log_y: false, stepped: false, marker: None, param: None }
    }
}
