//! All that the page knows of the map, whatever was found in it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::picture::Picture;
use crate::finding::Unavailable;
use crate::game::{Id, Kind, Slot};
use crate::map::files::{self, Adjacency, Point};
use crate::map::pixels::Spot;
use crate::map::{Describer, Description, Grouping, Holders, Map};
use crate::output::printable::printable;
use crate::parallel;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct MapData {
    picture: Option<Picture>,
    pub(super) provinces: Vec<Province>,
    crossings: Vec<Crossing>,
    pub(super) positions: Vec<Position>,
    trade_nodes: Vec<TradeNode>,
    /// Why a view, an overlay or a kind of group cannot be shown, by its name in the scripts.
    unavailable: Reasons,
}

/// What a map has after a change that paints no pixel.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct MapChange {
    /// Only those that differ.
    provinces: Vec<Province>,
    crossings: Vec<Crossing>,
    trade_nodes: Vec<TradeNode>,
}

impl MapChange {
    /// It is `None` if ids change, since the page's picture is bound to them.
    pub fn between(before: &Map, after: &Map) -> Option<Self> {
        let (old, new) = parallel::join(|| provinces(before), || provinces(after));
        old.iter().map(|it| it.id).eq(new.iter().map(|it| it.id)).then(|| Self {
            provinces: new
                .into_iter()
                .zip(old)
                .filter(|(new, old)| new != old)
                .map(|it| it.0)
                .collect(),
            crossings: crossings(after),
            trade_nodes: trade_nodes(after),
        })
    }
}

type Reasons = BTreeMap<&'static str, String>;

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Province {
    pub id: Id,
    name: Option<String>,
    #[cfg_attr(test, ts(as = "crate::game::Kind"))]
    kind: &'static str,
    color: [u8; 3],
    neighbors: Vec<Id>,
    /// For each kind of group, the names of those that it is in.
    groups: BTreeMap<&'static str, Vec<String>>,
    /// The kinds of group that are not known for it, with why.
    unknown: Reasons,
    terrain_reason: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Crossing {
    from: Id,
    to: Id,
    kind: String,
    /// Where its line starts and stops, if the row says so.
    ends: [Option<[i64; 2]>; 2],
}

#[derive(PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Position {
    province: Id,
    #[cfg_attr(test, ts(type = "'city' | 'unit' | 'port'"))]
    slot: &'static str,
    pixel: [i64; 2],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TradeNode {
    name: String,
    location: Option<Id>,
    links: Vec<TradeLink>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TradeLink {
    /// The node that the trade flows to.
    to: String,
    /// The points through which the game draws the route.
    through: Vec<[i64; 2]>,
}

impl MapData {
    pub fn of(map: &Map) -> Self {
        Self::with_picture(map, Picture::of(map))
    }

    pub(super) fn with_picture(map: &Map, picture: Option<Picture>) -> Self {
        let mut unavailable = Reasons::new();
        let inputs = [
            ("picture", map.geometry().as_ref().err()),
            ("province", map.provinces().as_ref().err()),
            ("rivers", map.rivers().as_ref().err()),
            ("heights", map.images().heightmap.as_ref().err()),
            ("crossings", map.adjacencies().as_ref().err()),
            ("positions", map.positions().as_ref().err()),
        ];
        for (name, lacking) in inputs {
            unavailable.extend(lacking.map(|lacking| (name, reason(lacking))));
        }
        if map.images().heightmap.as_ref().is_ok_and(|bitmap| !bitmap.is_exact()) {
            unavailable.insert("heights", "the snapshot of the game holds no heights".to_owned());
        }
        let provinces = provinces(map);
        let mut never_known = provinces.first().map(|it| it.unknown.clone()).unwrap_or_default();
        never_known.retain(|name, _| provinces.iter().all(|it| it.unknown.contains_key(name)));
        unavailable.extend(never_known);
        Self {
            picture,
            provinces,
            crossings: crossings(map),
            positions: positions(map),
            trade_nodes: trade_nodes(map),
            unavailable,
        }
    }
}

fn reason(lacking: &Unavailable) -> String {
    printable(&lacking.reason)
}

/// Every id that has a sound row, painted or not.
fn provinces(map: &Map) -> Vec<Province> {
    let Ok(provinces) = map.provinces() else { return Vec::new() };
    let describer = Describer::new(map);
    let describe = |province: &crate::map::Province| {
        let Description { id, name, kind, color, .. } = describer.describe(province.id)?;
        let mut groups = BTreeMap::new();
        let mut unknown = Reasons::new();
        let terrain = describer.terrain(id);
        let picked =
            terrain.as_ref().map(|pick| pick.iter().map(|it| printable(it.name)).collect());
        let others = groups_of(&describer, id).into_iter();
        for (grouping, names) in others.chain([("terrain", picked.map_err(|&it| it))]) {
            match names {
                Ok(names) if names.is_empty() => {}
                Ok(names) => _ = groups.insert(grouping, names),
                Err(lacking) => _ = unknown.insert(grouping, reason(lacking)),
            }
        }
        Some(Province {
            id,
            name: name.as_deref().map(printable),
            kind: kind.name(),
            color: color.channels(),
            neighbors: provinces.neighbors(province).map(|(other, _)| other.id).collect(),
            groups,
            unknown,
            terrain_reason: terrain.ok().flatten().map(|pick| printable(&pick.why())),
        })
    };
    provinces.all.iter().filter_map(describe).collect()
}

type Names<'a> = Result<Vec<String>, &'a Unavailable>;

fn groups_of<'a>(describer: &Describer<'a>, id: Id) -> [(&'static str, Names<'a>); 7] {
    let names = |holders: Holders<'a>| {
        let mut names: Vec<_> = holders?.iter().map(|holder| printable(holder.name)).collect();
        names.dedup();
        Ok(names)
    };
    [
        ("area", names(describer.groups(id, Grouping::Area))),
        ("region", names(describer.regions(id))),
        ("superregion", names(describer.superregions(id))),
        ("continent", names(describer.groups(id, Grouping::Continent))),
        ("climate", names(describer.groups(id, Grouping::Climate))),
        ("trade", names(describer.groups(id, Grouping::TradeNode))),
        ("owner", describer.owner(id).map(|tag| Vec::from_iter(tag.map(|tag| tag.to_string())))),
    ]
}

fn pixel_of(map: &Map, point: Point) -> Option<[i64; 2]> {
    let Spot { x, y } = point.spot(*map.size().as_deref().ok()?);
    Some([x, y])
}

fn crossings(map: &Map) -> Vec<Crossing> {
    let Ok(adjacencies) = map.adjacencies() else { return Vec::new() };
    let crossing = |row: &Adjacency| {
        let [x1, y1, x2, y2] = row.coordinates;
        let end = |(x, y)| {
            // With -1, the game draws the line by itself.
            let point = Point::read(&adjacencies.source, x, y).filter(|it| it.x.value >= 0.0)?;
            pixel_of(map, point)
        };
        Crossing {
            from: row.from.value,
            to: row.to.value,
            kind: printable(&row.kind.value),
            ends: [(x1, y1), (x2, y2)].map(end),
        }
    };
    adjacencies.rows.iter().map(crossing).collect()
}

/// The cities, units and ports that the game uses.
fn positions(map: &Map) -> Vec<Position> {
    let (Ok(positions), Ok(provinces)) = (map.positions(), map.provinces()) else {
        return Vec::new();
    };
    let mut all = Vec::new();
    for entry in &positions.entries {
        let Some(province) = provinces.get(entry.id.value).filter(|it| it.in_play) else {
            continue;
        };
        let is_coastal = provinces.neighbors_of_kind(province, Kind::Sea).next().is_some();
        let slots: &[Slot] = match province.kind {
            Kind::Land if is_coastal => &[Slot::City, Slot::Unit, Slot::Port],
            Kind::Land => &[Slot::City, Slot::Unit],
            Kind::Sea => &[Slot::Unit],
            _ => &[],
        };
        all.extend(slots.iter().filter_map(|&slot| {
            let pixel = pixel_of(map, entry.point(slot)?)?;
            Some(Position { province: province.id, slot: slot.name(), pixel })
        }));
    }
    all
}

fn trade_nodes(map: &Map) -> Vec<TradeNode> {
    let files = map.trade_nodes().iter().flat_map(|files| files.iter());
    let nodes = files.flat_map(|file| &file.nodes).map(|node| TradeNode {
        name: printable(node.group.name()),
        location: node.locations.last().map(|location| location.value),
        links: node.links.iter().map(|link| trade_link(map, node, &link.value)).collect(),
    });
    nodes.collect()
}

fn trade_link(map: &Map, node: &files::TradeNode, to: &str) -> TradeLink {
    let route = node.routes.iter().find(|route| route.to == to);
    let points = route.iter().flat_map(|route| &route.points);
    TradeLink { to: printable(to), through: points.filter_map(|&it| pixel_of(map, it)).collect() }
}
