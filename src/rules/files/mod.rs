//! rules/files.md: faults of a file as a file.

mod readability;
mod setup;
mod shapes;

pub(super) use readability::*;
pub(super) use setup::*;
pub(super) use shapes::*;
