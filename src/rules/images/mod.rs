//! rules/images.md

mod bitmaps;
mod heights;
mod textures;

pub(super) use bitmaps::*;
pub(super) use heights::*;
pub(super) use textures::*;
