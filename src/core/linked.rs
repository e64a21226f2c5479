//! Bounds that leave a trait's method out of a build that lacks a Cargo feature, as in `where Self: Shows`.
//!
//! Without the feature the bound is `Sized`, which keeps the method out of the vtable, and so the linker drops
//! every model's code for it. With the feature the bound is `Unpin`, which every model is.

#[cfg(not(feature = "reports"))]
pub(super) use std::marker::Sized as Reports;
#[cfg(not(feature = "shows"))]
pub(super) use std::marker::Sized as Shows;
#[cfg(feature = "reports")]
pub(super) use std::marker::Unpin as Reports;
#[cfg(feature = "shows")]
pub(super) use std::marker::Unpin as Shows;
