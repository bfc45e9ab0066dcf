//! What stands for each value in a grid, and what it means.

use crate::formats::Rgb;
use crate::game::{HIGHEST_SEA, Kind, LOWEST_LAND};
use crate::map::Map;
use crate::map::files::{MapFile, TerrainTable};
use crate::map::pixels::Role;
use crate::output::cutout::MapImage;
use crate::output::printable::printable;
use crate::wording::clip;

pub(super) struct GridLegend {
    /// The values of the marked pixels come first.
    entries: Vec<LegendEntry>,
    is_of_heights: bool,
}

struct LegendEntry {
    value: u32,
    symbol: String,
    meaning: String,
}

/// A letter or an index, between brackets or spaces.
pub(super) fn cell_width(image: &MapImage) -> usize {
    if image.file == MapFile::Provinces || image.rivers().is_some() { 3 } else { 5 }
}

impl GridLegend {
    pub fn of(map: &Map, image: &MapImage, values: &[u32], marks: &[bool]) -> Self {
        let marked = values.iter().zip(marks).filter(|(_, is_marked)| **is_marked);
        let mut letters = ('a'..='z').chain('A'..='Z');
        let terrain = map.terrain().as_deref().ok();
        let mut entries: Vec<LegendEntry> = Vec::new();
        for &value in marked.map(|(value, _)| value).chain(values) {
            if entries.iter().any(|entry| entry.value == value) {
                continue;
            }
            let index = value as u8;
            let (letter, meaning) = match image.file {
                MapFile::Provinces => (letters.next().or(Some('?')), owner(map, Rgb(value))),
                MapFile::Rivers => {
                    let role = Role::of(index);
                    (image.rivers().map(|_| river_letter(role)), role.name().to_owned())
                }
                MapFile::Terrain => (None, terrain_name(terrain.map(|it| &it.ground), index)),
                MapFile::Trees if index == 0 => (None, "no trees".to_owned()),
                MapFile::Trees => (None, terrain_name(terrain.map(|it| &it.trees), index)),
                _ => (None, String::new()),
            };
            let symbol = letter.map_or_else(|| index.to_string(), String::from);
            entries.push(LegendEntry { value, symbol, meaning });
        }
        Self { entries, is_of_heights: image.file == MapFile::Heightmap }
    }

    pub fn symbol(&self, value: u32) -> &str {
        self.entries.iter().find(|entry| entry.value == value).map_or("?", |entry| &entry.symbol)
    }

    /// At most `room` lines. `swatch` draws a value with its symbol.
    pub fn lines(&self, room: usize, swatch: impl Fn(u32, &str) -> String) -> Vec<String> {
        if self.is_of_heights {
            return vec![format!(" sea level is {LOWEST_LAND} to {HIGHEST_SEA}")];
        }
        let mut entries: Vec<&LegendEntry> = Vec::new();
        for entry in self.entries.iter().filter(|entry| !entry.meaning.is_empty()) {
            // Rivers of every width are just water.
            if entries.iter().all(|listed| listed.symbol != entry.symbol) {
                entries.push(entry);
            }
        }
        let shown = if entries.len() > room { room - 1 } else { entries.len() };
        let widest = entries.iter().map(|entry| entry.symbol.len()).max().unwrap_or(0);
        let lines = entries[..shown].iter().map(|LegendEntry { value, symbol, meaning }| {
            format!("{} {}", swatch(*value, &format!("{symbol:>widest$}")), printable(meaning))
        });
        let rest = (shown < entries.len()).then(|| format!(" and {} more", entries.len() - shown));
        lines.chain(rest).collect()
    }
}

/// The letters of the examples in rules/rivers.md.
fn river_letter(role: Role) -> char {
    match role {
        Role::Source => 'G',
        Role::Merge => 'R',
        Role::Split => 'Y',
        Role::Water => 'b',
        Role::Background => '.',
    }
}

fn owner(map: &Map, color: Rgb) -> String {
    let Ok(provinces) = map.provinces() else { return format!("color {color}") };
    let patch = map.geometry().as_ref().ok().and_then(|geometry| geometry.patch_of(color));
    let province = patch
        .and_then(|patch| provinces.owner_of_patch(patch))
        .or_else(|| provinces.all.iter().find(|province| province.color == color));
    match province {
        Some(province) if province.kind == Kind::Land => provinces.title(province.id),
        Some(province) => format!("{}, {}", provinces.title(province.id), province.kind.name()),
        None => format!("color {color} (no province)"),
    }
}

fn terrain_name(table: Option<&TerrainTable>, index: u8) -> String {
    let Some(table) = table else { return String::new() };
    let entry = table.entries.iter().find(|entry| entry.indices.contains(&index));
    entry.map_or_else(|| "not in terrain.txt".to_owned(), |entry| clip(&entry.name, 40).into())
}
