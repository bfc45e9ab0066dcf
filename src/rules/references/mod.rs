//! rules/references.md: province ids and names in files outside map/.

mod history;
mod names;
mod trade;
mod trade_graph;

pub(super) use history::*;
pub(super) use names::*;
pub(super) use trade::*;
