//! All that the map's files say of one province.

mod groups;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use crate::finding::Unavailable;
use crate::formats::Rgb;
use crate::formats::script::Script;
use crate::game::{Id, Kind, Slot};
use crate::layers::Entry;
use crate::map::files::HISTORY_KEYS;
use crate::map::references::{Scope, Target};
use crate::map::{Describer, Input, Map, Province, ProvinceNames, Provinces};
use crate::source::{Location, PixelBox};
use crate::wording::count;

/// What a fact is about, in the order in which facts are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Topic {
    Name,
    Color,
    Kind,
    Shape,
    Area,
    Region,
    Superregion,
    Continent,
    Climate,
    /// The terrain that the game picks.
    PickedTerrain,
    /// A `terrain_override` that lists it.
    Terrain,
    Group,
    TradeNode,
    TradeCompany,
    ColonialRegion,
    Neighbor,
    Crossing,
    Position,
    History,
    /// A place in a mission, an event or another script.
    Script,
    /// Any other place that has its id.
    Mention,
}

pub(crate) struct Fact {
    pub topic: Topic,
    pub value: String,
    pub place: Location,
}

#[derive(Default)]
pub(crate) struct ProvinceInfo {
    pub id: Id,
    pub name: Option<String>,
    pub color: Rgb,
    /// `None` if the files that tell are unavailable, as for `pixels` and `neighbors`.
    pub kind: Option<Kind>,
    pub pixels: Option<u32>,
    pub neighbors: Option<Vec<Id>>,
    /// The terrain that the game picks, and why.
    pub terrain: Option<(String, String)>,
    /// By topic.
    pub facts: Vec<Fact>,
    /// The topics that could not be looked up.
    pub lacking: Vec<(Topic, Unavailable)>,
}

impl ProvinceInfo {
    pub fn compile(map: &Map, id: Id) -> Self {
        let names = map.province_names();
        let mut info = Self { id, name: names.get(id), ..Self::default() };
        info.add_names(map, names);
        info.add_color(map, names);
        info.add_kind(map);
        info.add_shape(map);
        info.add_neighbors(map, names);
        let describer = Describer::new(map);
        info.add_groups(&describer);
        info.add_terrain(&describer);
        info.add_crossings(map, names);
        info.add_positions(map);
        info.add_history(map);
        info.add_mentions(map);
        info.add_scripts(map);
        info.facts.sort_by_key(|fact| fact.topic);
        info.lacking.sort();
        info
    }

    pub fn values(&self, topic: Topic) -> impl Iterator<Item = &str> {
        self.facts.iter().filter(move |fact| fact.topic == topic).map(|fact| fact.value.as_str())
    }

    fn add(&mut self, topic: Topic, value: impl Into<String>, place: Location) {
        self.facts.push(Fact { topic, value: value.into(), place });
    }

    /// Gives an input, or notes that the topic could not be looked up.
    fn open<'a, T>(&mut self, topic: Topic, input: &'a Input<T>) -> Option<&'a T> {
        input.as_deref().map_err(|unavailable| self.lacking.push((topic, unavailable.clone()))).ok()
    }

    fn add_names(&mut self, map: &Map, names: &ProvinceNames) {
        let id = self.id;
        self.open(Topic::Name, map.names());
        let mut known: Vec<_> = names.localised(id).into_iter().chain(names.noted(id)).collect();
        known.dedup_by(|(noted, _), (localised, _)| noted == localised);
        known.into_iter().for_each(|(name, place)| self.add(Topic::Name, name, place));
    }

    fn add_color(&mut self, map: &Map, names: &ProvinceNames) {
        let id = self.id;
        let Some(definitions) = self.open(Topic::Color, map.definitions()) else { return };
        let rows = || definitions.rows.iter().filter(|row| row.id == id);
        let painted =
            map.provinces().as_ref().ok().and_then(|provinces| Some(provinces.get(id)?.color));
        self.color = painted.or(rows().next().map(|row| row.color)).unwrap_or_default();
        for row in rows() {
            let value = format!("{} ({})", row.color, row.color.hex());
            self.add(Topic::Color, value, definitions.source.at(row.span));
        }
        let color = self.color;
        for row in definitions.rows.iter().filter(|row| row.id != id && row.color == color) {
            let value = format!("the same as {}", names.title(row.id));
            self.add(Topic::Color, value, definitions.source.at(row.span));
        }
    }

    fn add_kind(&mut self, map: &Map) {
        let Some(provinces) = self.open(Topic::Kind, map.provinces()) else { return };
        let Some(province) = provinces.get(self.id) else { return };
        let default_lists = map.default_map().as_deref().ok().map(|file| &file.lists);
        let (lists, keyword) = match province.kind {
            // Only climate.txt tells land from wasteland.
            Kind::Land if self.open(Topic::Kind, map.climate()).is_none() => return,
            Kind::Land => (None, ""),
            Kind::Wasteland => (map.climate().as_deref().ok(), "impassable"),
            Kind::Sea => (default_lists, "sea_starts"),
            Kind::Lake => (default_lists, "lakes"),
            Kind::Reserved => (default_lists, "only_used_for_random"),
        };
        let listed = lists.and_then(|lists| {
            let entry = lists.members_of(keyword).find(|entry| entry.value == self.id)?;
            Some(lists.source.at(entry.span))
        });
        let is_coastal = province.kind == Kind::Land
            && provinces.neighbors_of_kind(province, Kind::Sea).next().is_some();
        let value =
            format!("{}{}", province.kind.name(), if is_coastal { ", coastal" } else { "" });
        self.kind = Some(province.kind);
        self.add(Topic::Kind, value, listed.unwrap_or_else(|| provinces.row(province)));
    }

    fn add_shape(&mut self, map: &Map) {
        let Some(geometry) = self.open(Topic::Shape, map.geometry()) else { return };
        let patch = geometry.patch_of(self.color).map(|patch| &geometry.patches[patch]);
        self.pixels = Some(patch.map_or(0, |patch| patch.pixels));
        let pieces = patch.into_iter().flat_map(|patch| geometry.pieces_of(patch));
        match pieces.clone().map(|piece| piece.bounds).reduce(PixelBox::union) {
            None => self.add(Topic::Shape, "not painted", geometry.source.whole()),
            Some(bounds) => {
                let pixels = count(self.pixels.unwrap_or(0), "pixel");
                let value = format!("{pixels} in {}", count(pieces.count(), "piece"));
                self.add(Topic::Shape, value, geometry.source.at_pixels(bounds));
            }
        }
    }

    fn add_neighbors(&mut self, map: &Map, names: &ProvinceNames) {
        if self.open(Topic::Neighbor, map.geometry()).is_none() {
            return;
        }
        let Some(provinces) = self.open(Topic::Neighbor, map.provinces()) else { return };
        let Some(province) = provinces.get(self.id) else { return };
        let neighbors = sorted_neighbors(provinces, province);
        self.neighbors = Some(neighbors.iter().map(|(other, _)| other.id).collect());
        for (other, length) in neighbors {
            let kind = match other.kind {
                Kind::Land => String::new(),
                kind => format!(", {}", kind.name()),
            };
            let value = format!("{}{kind}, border of {length}", names.title(other.id));
            self.add(Topic::Neighbor, value, provinces.row(other));
        }
    }

    fn add_crossings(&mut self, map: &Map, names: &ProvinceNames) {
        let Some(file) = self.open(Topic::Crossing, map.adjacencies()) else { return };
        for row in &file.rows {
            let (from, to) = (row.from.value, row.to.value);
            let course = match row.through {
                _ if self.id == from => format!("to {}", names.title(to)),
                _ if self.id == to => format!("to {}", names.title(from)),
                Some(through) if through.value == self.id => {
                    format!("from {} to {}", names.title(from), names.title(to))
                }
                _ => continue,
            };
            let value = format!("{} {course}", row.kind.value);
            self.add(Topic::Crossing, value.trim_start(), file.source.at(row.span));
        }
    }

    fn add_positions(&mut self, map: &Map) {
        let id = self.id;
        let Some(file) = self.open(Topic::Position, map.positions()) else { return };
        for entry in file.entries.iter().filter(|entry| entry.id.value == id) {
            let slots = [Slot::City, Slot::Unit, Slot::Port];
            let points = slots.map(|slot| Some((slot.name(), entry.point(slot)?)));
            if points.iter().all(Option::is_none) {
                self.add(Topic::Position, "cannot be read", file.source.at(entry.id.span));
            }
            for (slot, point) in points.into_iter().flatten() {
                let value = format!("{slot} at game {point}");
                self.add(Topic::Position, value, file.source.at(point.span()));
            }
        }
    }

    fn add_history(&mut self, map: &Map) {
        let Some(history) = self.open(Topic::History, map.history()) else { return };
        for file in history.files_of(self.id) {
            self.add_history_file(&file.entry);
        }
    }

    fn add_history_file(&mut self, entry: &Entry) {
        let script = match entry.read_text().and_then(|source| Script::parse_leniently(&source)) {
            Ok(script) => script,
            Err(error) => {
                return self.lacking.push((Topic::History, error.unavailable(&entry.path)));
            }
        };
        let settings = HISTORY_KEYS.map(|key| Some((key, script.root().get(key)?.text()?)));
        if settings.iter().all(Option::is_none) {
            self.add(Topic::History, entry.name(), script.source.whole());
        }
        for (key, word) in settings.into_iter().flatten() {
            self.add(
                Topic::History,
                format!("{key} = {}", word.value),
                script.source.at(word.span),
            );
        }
    }

    fn add_scripts(&mut self, map: &Map) {
        let references = map.references(&[Scope::Scripts]);
        self.lacking.extend(references.lacking.iter().map(|&it| (Topic::Script, it.clone())));
        let target = Target::Province(self.id);
        for (script, reference) in references.iter().filter(|(_, it)| it.target == target) {
            self.add(Topic::Script, script.file.name(), script.locate(reference.span));
        }
    }

    fn add_mentions(&mut self, map: &Map) {
        let id = self.id;
        let positions = map.positions().as_ref().ok().map(|file| &file.source.key);
        // Where each fact starts, in which file, and where it ends.
        let extent = |Fact { place, .. }: &Fact| {
            place.span().map(|span| ((Arc::as_ptr(&place.source), span.start), span.end))
        };
        let told: BTreeMap<_, _> = self.facts.iter().filter_map(extent).collect();
        let references = map.references(&[Scope::Tables]);
        for list in references.lists().filter(|list| Some(&list.source.key) != positions) {
            let file = Arc::as_ptr(list.source);
            for entry in list.ids().filter(|entry| entry.value == id) {
                let before = told.range((file, 0)..=(file, entry.span.start)).next_back();
                let is_told = before.is_some_and(|(_, &end)| entry.span.start < end);
                if !is_told {
                    let holder = if list.name.is_empty() { list.source.name() } else { list.name };
                    self.add(Topic::Mention, holder, list.source.at(entry.span));
                }
            }
        }
    }
}

fn sorted_neighbors<'a>(
    provinces: &'a Provinces,
    province: &'a Province,
) -> Vec<(&'a Province, u32)> {
    let mut neighbors: Vec<_> =
        provinces.neighbors(province).filter(|(other, _)| other.id != province.id).collect();
    neighbors.sort_by_key(|(other, _)| other.id);
    neighbors.dedup_by_key(|(other, _)| other.id);
    neighbors
}
