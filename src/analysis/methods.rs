//! The list of analyses, and the settings of each.

use serde::Serialize;

use super::job::Job;
use super::{Analysis, cluster, columns, fill, outliers};
use crate::core::{Checked, Literal, Param, settings};
use crate::data::MAX_COLUMNS;
use crate::{Dataset, Value};

/// An analysis's description of itself.
#[derive(Serialize)]
pub(crate) struct Method {
    pub name: &'static str,
    pub params: &'static [Param],
    /// Whether it compares rows, which limits their number, rather than columns, which needs a target.
    #[serde(skip)]
    pub compares_rows: bool,
    #[serde(skip)]
    pub start: fn(&Checked, Dataset) -> Analysis,
}

const FOREST: Param = Param::model("forest", Literal::Record(&[])).rare();

settings! {
    struct Selection {
        drop: f64 = Param::real("drop", 0.2, 0.0, 0.9),
        min_columns: usize = Param::integer("minColumns", 1, 1, MAX_COLUMNS as u32).slider(1.0, 20.0),
        forest: Value = FOREST,
    }
}

settings! {
    struct Interactions {
        columns: usize = Param::integer("columns", 10, 2, 30),
        forest: Value = FOREST,
    }
}

settings! {
    struct Proximity {
        unlabelled: bool = Param::flag("unlabelled", false),
        nearest: usize = Param::integer("nearest", 5, 0, 50).rare(),
        forest: Value = FOREST,
    }
}

settings! {
    struct Fill {
        rounds: usize = Param::integer("rounds", 5, 1, 20),
        unlabelled: bool = Param::flag("unlabelled", true),
        forest: Value = FOREST,
    }
}

settings! {
    struct Cluster {
        /// `None` leaves their number to the analysis.
        clusters: Option<usize> = Param::integer("clusters", 2, 2, cluster::MAX_CLUSTERS as u32)
            .default(Literal::Null)
            .or_null(),
        forest: Value = FOREST,
    }
}

pub(crate) const METHODS: &[Method] = &[
    Method {
        name: "selection",
        params: Selection::PARAMS,
        compares_rows: false,
        start: |checked, data| {
            let Selection { drop, min_columns, forest } = Selection::read(checked);
            Analysis::of(Job::new(data, forest, false), |job| columns::select(job, drop, min_columns))
        },
    },
    Method {
        name: "interactions",
        params: Interactions::PARAMS,
        compares_rows: false,
        start: |checked, data| {
            let Interactions { columns, forest } = Interactions::read(checked);
            Analysis::of(Job::new(data, forest, false), |job| columns::interactions(job, columns))
        },
    },
    Method {
        name: "proximity",
        params: Proximity::PARAMS,
        compares_rows: true,
        start: |checked, data| {
            let Proximity { unlabelled, nearest, forest } = Proximity::read(checked);
            Analysis::of(Job::new(data, forest, unlabelled), |job| outliers::survey(job, nearest))
        },
    },
    Method {
        name: "fill",
        params: Fill::PARAMS,
        compares_rows: true,
        start: |checked, data| {
            let Fill { rounds, unlabelled, forest } = Fill::read(checked);
            Analysis::of(Job::new(data, forest, unlabelled), |job| fill::fill(job, rounds))
        },
    },
    Method {
        name: "cluster",
        params: Cluster::PARAMS,
        compares_rows: true,
        start: |checked, data| {
            let Cluster { clusters, forest } = Cluster::read(checked);
            Analysis::of(Job::new(data, forest, true), |job| cluster::cluster(job, clusters))
        },
    },
];
