//! Writes the TypeScript types of what the engine hands out. The file is checked in, so that no
//! build waits for it. When a type has changed, this test rewrites the file and fails once.

use ts_rs::{Config, TS};

use crate::charts::Frame;
use crate::core::show::{
    Equation, Explanation, Expr, Link, Mark, Meaning, Name, Operation, Series, Shape, Stroke, TableRow, Term, Tex,
    Thumbnail, Trace, TreeNode, View, Working,
};
use crate::core::{Algorithm, Curve, Kind, Param, Stored};
use crate::data::table::{Reason, Skipped};
use crate::evaluate::{LossCurve, Losses, Metrics, Ranking};
use crate::models::logistic::{Descent, Level, Path};
use crate::{Message, Value};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/www/engine/generated.ts");
const HEADER: &str = r#"// Generated from the Rust types by `cargo test typescript`. Do not edit.
import type { ParamValue, Spec } from "./spec.ts";
"#;

fn declare<T: TS>() -> String {
    format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&Config::new()))
}

#[test]
fn the_generated_types_are_up_to_date() {
    let declarations = [
        declare::<Value>(),
        declare::<Message>(),
        declare::<Kind>(),
        declare::<Param>(),
        declare::<Algorithm>(),
        declare::<Link>(),
        declare::<Term>(),
        declare::<Explanation>(),
        declare::<Mark>(),
        declare::<Stroke>(),
        declare::<Shape>(),
        declare::<Trace>(),
        declare::<Curve>(),
        declare::<Stored>(),
        declare::<TableRow>(),
        declare::<TreeNode>(),
        declare::<Series>(),
        declare::<Thumbnail>(),
        declare::<Meaning>(),
        declare::<Operation>(),
        declare::<Expr>(),
        declare::<Name>(),
        declare::<Tex>(),
        declare::<Equation>(),
        declare::<View>(),
        declare::<Working>(),
        declare::<Metrics>(),
        declare::<Ranking>(),
        declare::<LossCurve>(),
        declare::<Losses>(),
        declare::<Path>(),
        declare::<Level>(),
        declare::<Descent>(),
        declare::<Reason>(),
        declare::<Skipped>(),
        declare::<Frame>(),
    ];
    let wanted: String =
        (HEADER.to_owned() + &declarations.concat()).lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    if !std::fs::read_to_string(FILE).is_ok_and(|found| found.lines().eq(wanted.lines())) {
        std::fs::write(FILE, wanted).unwrap();
        panic!("www/engine/generated.ts was out of date, and has been rewritten. Commit it.");
    }
}
