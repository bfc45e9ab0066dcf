//! rules/adjacencies.md

mod canals;
mod crossings;
mod rows;

pub(super) use canals::*;
pub(super) use crossings::*;
pub(super) use rows::*;

use super::Check;
use crate::finding::{Fingerprint, Source};
use crate::map::files::Adjacency;

fn fault_in(source: &Source, row: &Adjacency) -> Fingerprint {
    Fingerprint::of(source).provinces([row.from.value, row.to.value])
}

/// "from 6 (Skåne) to 12 (Sjælland)".
fn route(check: &Check, row: &Adjacency) -> String {
    let title = check.titles();
    format!("from {} to {}", title(row.from.value), title(row.to.value))
}

/// Every later field of such a row is one column early, which is one slip.
fn lacks_type_column(row: &Adjacency) -> bool {
    row.kind.value.parse::<i64>().is_ok()
}
