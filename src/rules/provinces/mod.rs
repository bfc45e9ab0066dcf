//! rules/provinces.md

mod ids;
mod paint;
mod rows;

pub(super) use ids::*;
pub(super) use paint::*;
pub(super) use rows::*;
