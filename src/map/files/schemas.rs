//! The schema of each script file, and the function that reads it.

use super::groups::{self, Groups};
use super::{
    AmbientObjects, DefaultMap, Lakes, Positions, Seasons, Terrain, TradeNodes, TradeWinds, scenery,
};
use crate::formats::schema::{Block, Schema, WordKind};
use crate::game::Id;
use crate::map::script_format::ScriptFormat;

/// Lets a nested block be written in place.
macro_rules! block {
    ($block:expr) => {
        Schema::Block(&const { $block })
    };
}

const NAME: Schema = Schema::Word(WordKind::Any);
const INTEGER: Schema = Schema::Word(WordKind::Integer);
const NUMBER: Schema = Schema::Word(WordKind::Number);
const YES_NO: Schema = Schema::Word(WordKind::YesNo);
const DATE: Schema = Schema::Word(WordKind::Date);
const IDS: Schema = block!(Block::list(WordKind::Id));
const NAMES: Schema = block!(Block::list(WordKind::Any));
const INDICES: Schema = block!(Block::list(WordKind::Byte));
const COLOR: Schema = block!(Block::exactly(3, WordKind::Byte));
const TRIPLE: Schema = block!(Block::exactly(3, WordKind::Number));

/// Outside map/ only what concerns the map is ours to check.
const fn foreign(keys: &'static [(&'static str, Schema)]) -> Block {
    Block::keys(keys).open()
}

/// Only for the record of its syntax: the layers take its values.
pub(in crate::map) const DESCRIPTOR: ScriptFormat<()> = ScriptFormat {
    name: "descriptor",
    read: |_| (),
    schema: &foreign(&[]).and_words(WordKind::Any),
};

const CANAL: Schema = block!(
    Block::keys(&[("name", NAME), ("x", NUMBER), ("y", NUMBER)]).requiring(&["name", "x", "y"])
);

pub(in crate::map) const DEFAULT_MAP: ScriptFormat<DefaultMap> = ScriptFormat {
    name: "default.map",
    read: DefaultMap::read,
    schema: &Block::keys(&[
        // These three have a rule of their own.
        ("width", Schema::Anything),
        ("height", Schema::Anything),
        ("max_provinces", Schema::Anything),
        ("sea_starts", IDS),
        ("lakes", IDS),
        ("only_used_for_random", IDS),
        ("force_coastal", IDS),
        ("tree", INDICES),
        ("canal_definition", CANAL),
        ("definitions", NAME),
        ("provinces", NAME),
        ("positions", NAME),
        ("terrain", NAME),
        ("rivers", NAME),
        ("terrain_definition", NAME),
        ("heightmap", NAME),
        ("tree_definition", NAME),
        ("continent", NAME),
        ("adjacencies", NAME),
        ("climate", NAME),
        ("region", NAME),
        ("superregion", NAME),
        ("area", NAME),
        ("provincegroup", NAME),
        ("ambient_object", NAME),
        ("seasons", NAME),
        ("trade_winds", NAME),
    ]),
};

pub(in crate::map) const AREAS: ScriptFormat<Groups<Id>> = ScriptFormat {
    name: "areas",
    read: groups::of_ids,
    schema: &Block::named(block!(Block::keys(&[("color", COLOR)]).and_words(WordKind::Id))),
};

pub(in crate::map) const REGIONS: ScriptFormat<Groups<String>> = ScriptFormat {
    name: "regions",
    read: groups::regions,
    schema: &Block::named(block!(Block::keys(&[
        ("areas", NAMES),
        ("monsoon", block!(Block::exactly(2, WordKind::Date))),
    ]))),
};

pub(in crate::map) const SUPERREGIONS: ScriptFormat<Groups<String>> =
    ScriptFormat { name: "superregions", read: groups::superregions, schema: &Block::named(NAMES) };

pub(in crate::map) const ID_GROUPS: ScriptFormat<Groups<Id>> =
    ScriptFormat { name: "groups of ids", read: groups::of_ids, schema: &Block::named(IDS) };

pub(in crate::map) const CLIMATE: ScriptFormat<Groups<Id>> = ScriptFormat {
    name: "climate",
    read: groups::of_ids,
    schema: &Block::keys(&[
        ("tropical", IDS),
        ("arid", IDS),
        ("arctic", IDS),
        ("mild_winter", IDS),
        ("normal_winter", IDS),
        ("severe_winter", IDS),
        ("mild_monsoon", IDS),
        ("normal_monsoon", IDS),
        ("severe_monsoon", IDS),
        ("impassable", IDS),
        ("equator_y_on_province_image", NUMBER),
    ]),
};

const POSITION_ENTRY: Schema = block!(
    Block::keys(&[
        ("position", block!(Block::exactly(14, WordKind::Number))),
        ("rotation", block!(Block::exactly(7, WordKind::Number))),
        ("height", block!(Block::exactly(7, WordKind::Number))),
    ])
    .requiring(&["position"])
);

pub(in crate::map) const POSITIONS: ScriptFormat<Positions> = ScriptFormat {
    name: "positions",
    read: Positions::read,
    schema: &Block::keys(&[]).and_keys(WordKind::Id, POSITION_ENTRY),
};

const TERRAIN_CATEGORY: Schema = block!(
    Block::keys(&[
        ("color", COLOR),
        ("sound_type", NAME),
        ("type", NAME),
        ("is_water", YES_NO),
        ("inland_sea", YES_NO),
        ("movement_cost", NUMBER),
        ("defence", NUMBER),
        ("terrain_override", IDS),
    ])
    .open()
);
const TERRAIN_ENTRY: Schema =
    block!(Block::keys(&[("type", NAME), ("color", INDICES)]).requiring(&["type"]));
const TREE_ENTRY: Schema =
    block!(Block::keys(&[("terrain", NAME), ("color", INDICES)]).requiring(&["terrain"]));

pub(in crate::map) const TERRAIN: ScriptFormat<Terrain> = ScriptFormat {
    name: "terrain.txt",
    read: Terrain::read,
    schema: &Block::keys(&[
        ("categories", block!(Block::named(TERRAIN_CATEGORY))),
        ("terrain", block!(Block::named(TERRAIN_ENTRY))),
        ("tree", block!(Block::named(TREE_ENTRY))),
    ]),
};

pub(in crate::map) const TRADE_WINDS: ScriptFormat<TradeWinds> = ScriptFormat {
    name: "trade winds",
    read: TradeWinds::read,
    schema: &Block::keys(&[]).and_keys(WordKind::Id, NUMBER),
};

const DATES: &[&str] = &["start_date", "end_date"];
const SEASON: Schema = block!(
    Block::keys(&[
        ("start_date", DATE),
        ("end_date", DATE),
        ("hsv_north", TRIPLE),
        ("hsv_center", TRIPLE),
        ("hsv_south", TRIPLE),
        ("colorbalance_north", TRIPLE),
        ("colorbalance_center", TRIPLE),
        ("colorbalance_south", TRIPLE),
    ])
    .requiring_as_one(DATES)
);
const TREE_SEASON: Schema =
    block!(Block::keys(&[("start_date", DATE), ("end_date", DATE)]).requiring_as_one(DATES));

pub(in crate::map) const SEASONS: ScriptFormat<Seasons> = ScriptFormat {
    name: "seasons",
    read: Seasons::read,
    schema: &Block::keys(&[
        ("winter", SEASON),
        ("spring", SEASON),
        ("summer", SEASON),
        ("autumn", SEASON),
        ("tree_winter", TREE_SEASON),
        ("tree_winter2", TREE_SEASON),
        ("tree_spring", TREE_SEASON),
        ("tree_spring2", TREE_SEASON),
        ("tree_summer", TREE_SEASON),
        ("tree_summer2", TREE_SEASON),
        ("tree_autumn", TREE_SEASON),
        ("tree_autumn2", TREE_SEASON),
    ]),
};

const OBJECT: Schema = block!(Block::keys(&[
    ("name", NAME),
    ("hidden_on_start", YES_NO),
    ("position", TRIPLE),
    ("rotation", TRIPLE)
]));
const OBJECT_TYPE: Schema = block!(Block::keys(&[
    ("type", NAME),
    ("use_animation", YES_NO),
    ("scale", NUMBER),
    ("time_duration", NUMBER),
    ("always_visible", YES_NO),
    ("visible_in_all_map_modes", YES_NO),
    ("object", OBJECT),
]));

pub(in crate::map) const AMBIENT_OBJECTS: ScriptFormat<AmbientObjects> = ScriptFormat {
    name: "ambient objects",
    read: AmbientObjects::read,
    schema: &Block::keys(&[("type", OBJECT_TYPE)]),
};

const LAKE: Schema = block!(
    Block::keys(&[("triangle_strip", block!(Block::list(WordKind::Number))), ("height", NUMBER)])
        .requiring(&["triangle_strip", "height"])
);

pub(in crate::map) const LAKES: ScriptFormat<Lakes> =
    ScriptFormat { name: "lakes", read: Lakes::read, schema: &Block::keys(&[("lake", LAKE)]) };

pub(in crate::map) const TILE: ScriptFormat<scenery::TileScript> = ScriptFormat {
    name: "tile",
    read: scenery::TileScript::read,
    schema: &Block::keys(&[("size", block!(Block::exactly(2, WordKind::Integer)))])
        .open()
        .requiring(&["size"]),
};

const TRADE_LINK: Schema = block!(
    foreign(&[("name", NAME), ("path", IDS), ("control", block!(Block::points()))])
        .requiring(&["name"])
);
const TRADE_NODE: Schema = block!(foreign(&[
    ("location", INTEGER),
    ("members", IDS),
    ("outgoing", TRADE_LINK),
    ("end", YES_NO),
    ("inland", YES_NO),
]));

pub(in crate::map) const TRADE_NODES: ScriptFormat<TradeNodes> = ScriptFormat {
    name: "trade nodes",
    read: |root| TradeNodes::read(root, TRADE_NODE),
    schema: &Block::named(TRADE_NODE),
};

/// Trade companies and colonial regions.
pub(in crate::map) const PROVINCE_HOLDERS: ScriptFormat<Groups<Id>> = ScriptFormat {
    name: "province holders",
    read: groups::province_holders,
    schema: &Block::named(block!(foreign(&[("provinces", IDS)]))),
};
