//! The values of each text file, with their spans. What is malformed is left out here: the schema
//! checker has noted it.

mod adjacencies;
mod default_map;
mod definitions;
mod groups;
mod history;
mod names;
mod positions;
mod scenery;
pub(super) mod schemas;
mod terrain;
mod trade;

pub(crate) use adjacencies::{Adjacencies, Adjacency, AdjacencyFault};
pub(crate) use default_map::{DefaultMap, MapFile, Setting};
pub(crate) use definitions::{Definition, DefinitionFault, Definitions};
pub(crate) use groups::{Group, Groups};
pub(crate) use history::{HISTORY_KEYS, History, HistoryFile, is_unownable};
pub(crate) use names::{KeyDigests, NameLine, Names, Rank, WantedKeys, shown_lines};
pub(crate) use positions::{Point, PositionEntry, Positions};
pub(crate) use scenery::{AmbientObjects, Lakes, Seasons, Tile, TradeWinds};
pub(crate) use terrain::{Terrain, TerrainTable};
pub(crate) use trade::{Route, TradeNode, TradeNodes};
