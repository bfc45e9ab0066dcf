//! rules/groups.md

mod areas;
mod hierarchy;
mod lists;
mod random_world;

pub(super) use areas::*;
pub(super) use hierarchy::*;
pub(super) use lists::*;
pub(super) use random_world::*;
