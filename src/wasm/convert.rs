//! Between JavaScript values and the crate's.

use js_sys::{Array, Object};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::{Error, Value};

/// Deeper than any spec. It also ends the walk through an object that contains itself.
const MAX_DEPTH: usize = 4;

pub fn to_js<T: Serialize + ?Sized>(value: &T) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_or_default()
}

/// Written out, because serde's deserialiser brings in float formatting: a tenth of the size budget.
/// A field that is `undefined` is left out.
pub fn from_js(value: &JsValue) -> Value {
    fn walk(value: &JsValue, depth: usize) -> Value {
        if let Some(number) = value.as_f64() {
            number.into()
        } else if let Some(flag) = value.as_bool() {
            flag.into()
        } else if let Some(text) = value.as_string() {
            text.into()
        } else if value.is_null_or_undefined() || depth > MAX_DEPTH {
            Value::Null
        } else if Array::is_array(value) {
            Value::List(value.unchecked_ref::<Array>().iter().map(|item| walk(&item, depth + 1)).collect())
        } else {
            let entries = Object::entries(value.unchecked_ref());
            let pairs = entries.iter().map(JsCast::unchecked_into::<Array>).filter(|pair| !pair.get(1).is_undefined());
            Value::Record(
                pairs
                    .map(|pair| (pair.get(0).as_string().unwrap_or_default().into(), walk(&pair.get(1), depth + 1)))
                    .collect(),
            )
        }
    }
    walk(value, 0)
}

/// Thrown as `{ code, params }`, which the TypeScript side words.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        to_js(&error.0)
    }
}
