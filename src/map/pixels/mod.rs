//! What the bitmaps show. Each is streamed in bands of rows, and never held whole.

mod bitmap;
mod borders;
mod cliffs;
mod counter;
mod geometry;
mod ground;
mod heights;
mod indices;
mod interior;
mod linker;
mod lost_pixels;
mod mismatch;
mod outline;
mod paint;
pub(crate) mod palette;
mod raster;
mod rings;
mod river_pixels;
mod river_role;
mod rivers;
mod run_starts;
mod runs;
mod seen_indices;
mod surface;
#[cfg(test)]
#[allow(clippy::disallowed_methods)]
mod tests;
mod trace;
mod trees;
mod union_find;

pub(crate) use bitmap::Bitmap;
pub(crate) use cliffs::CLIFF;
pub(crate) use geometry::{Geometry, Patch, Piece, Spot};
pub(super) use ground::{Ground, TreeStamps};
pub(crate) use heights::Heights;
pub(crate) use indices::IndexUse;
pub(crate) use interior::Interior;
pub(crate) use lost_pixels::LostPixels;
pub(crate) use mismatch::Mismatch;
pub(crate) use outline::Outline;
pub(crate) use paint::Paint;
pub(crate) use raster::Raster;
pub(crate) use river_role::Role;
pub(crate) use rivers::{RiverScan, Rivers, System};
pub(crate) use surface::Surface;
pub(crate) use trees::{SeaTrees, TreeScale};
pub(crate) use union_find::UnionFind;
