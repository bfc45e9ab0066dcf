//! The model: everything that the rules may look at. Each part is read when it is first asked for.
//!
//! `files` turns each text file into values, `pixels` scans the bitmaps, and `model` lists the parts.

mod coast;
mod description;
pub(crate) mod files;
mod finder;
mod grouping;
mod images;
mod input;
mod loader;
mod membership;
mod model;
mod new_world;
mod owners;
pub(crate) mod pixels;
mod province_names;
mod provinces;
pub(crate) mod references;
mod script_format;
mod shift;
mod sorted_ids;
mod terrain_pick;
mod totals;
mod view;

pub(crate) use coast::{CoastImage, RIVERS_LAND, RIVERS_WATER};
pub(crate) use description::{Describer, Description, Holders};
pub(crate) use grouping::Grouping;
pub(crate) use images::{ColorFlood, Images, MAX_UNDEFINED_COLORS, RiverFault, Texture};
pub(crate) use input::{Folder, Input};
pub(crate) use loader::FileRecord;
pub(crate) use membership::{ListedIn, Membership};
pub(crate) use model::Map;
pub(crate) use new_world::NewWorld;
pub(crate) use province_names::ProvinceNames;
pub(crate) use provinces::{Province, Provinces};
pub(crate) use shift::Shift;
pub(crate) use terrain_pick::TerrainPick;
pub(crate) use view::{MapView, ReadLog};
