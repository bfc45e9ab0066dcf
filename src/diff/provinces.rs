//! Provinces added, removed and reshaped, and what else is different about those that stay.

use std::collections::BTreeSet;

use serde::Serialize;

use super::places::PixelChanges;
use super::shapes::{Reshaped, Shares, Transfers};
use super::{Comparison, Version};
use crate::game::{Id, Kind};
use crate::map::{Describer, Grouping, Holders, Map, Province, Provinces};

/// A province that only one of the maps has.
pub(crate) struct LoneProvince {
    pub id: Id,
    pub kind: Kind,
    /// Why the other map does not have it.
    pub absence: Absence,
    /// `None`, like the next field, if the pictures could not be compared.
    pub pixels: Option<u32>,
    pub neighbors: Option<Vec<Id>>,
    /// Whose its pixels are on the other map.
    pub shares: Shares,
}

#[derive(Clone, Copy)]
pub(crate) enum Absence {
    NoRow,
    BrokenRow,
    Reserved,
    Unpainted,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Property {
    Kind,
    Area,
    Region,
    Continent,
    Name,
    Color,
}

pub(crate) struct PropertyChange {
    pub id: Id,
    pub property: Property,
    pub old: Option<String>,
    pub new: Option<String>,
}

/// All that needs to know which provinces there are.
const SUBJECTS: [&str; 10] = [
    "provinces",
    "shapes",
    "borders",
    "coasts",
    "kinds",
    "areas",
    "regions",
    "continents",
    "names",
    "colors",
];

impl Comparison<'_> {
    pub(super) fn compare_provinces(&mut self) {
        let Some(sides) = self.both(&SUBJECTS, Map::provinces) else { return };
        let geometries = self.both(&["shapes", "borders", "coasts"], Map::geometry);
        // Without both pictures, only the rows can be compared.
        let is_present = |province: &&Province| match geometries {
            Some(_) => province.in_play,
            None => province.kind != Kind::Reserved,
        };
        let [old_ids, new_ids]: [BTreeSet<Id>; 2] = sides
            .map(|provinces| provinces.all.iter().filter(is_present).map(|it| it.id).collect());
        let kept = &old_ids & &new_ids;
        let transfers = match geometries {
            Some([old, new])
                if self.have_one_size("shapes", &new.source.path, [old.size, new.size]) =>
            {
                Transfers::between([old, new], sides, &mut self.grid)
            }
            _ => Transfers::default(),
        };

        let presence = |side: usize, id: Id, shares| {
            let provinces = sides[side];
            let province = provinces.get(id)?;
            let neighbors = provinces.neighbors(province).map(|(other, _)| other.id);
            Some(LoneProvince {
                id,
                kind: province.kind,
                absence: absence(self.versions[1 - side], sides[1 - side], id),
                pixels: geometries.map(|_| own_pixels(provinces, id)),
                neighbors: geometries.map(|_| Vec::from_iter(neighbors.collect::<BTreeSet<_>>())),
                shares,
            })
        };
        self.changes.added = (new_ids.difference(&kept))
            .filter_map(|&id| presence(1, id, transfers.gained_by(id)))
            .collect();
        self.changes.removed = (old_ids.difference(&kept))
            .filter_map(|&id| presence(0, id, transfers.lost_by(id)))
            .collect();
        self.changes.reshaped = reshaped(sides[1], &kept, &transfers);

        if geometries.is_some() {
            self.compare_borders(sides, &kept);
        }
        self.compare_kinds(sides, &kept);
        self.compare_groups(&kept);
        self.compare_names(&kept);
        self.compare_property(Property::Color, &kept, |side, id| {
            Some(sides[side].get(id)?.color.hex())
        });
    }

    fn compare_kinds(&mut self, sides: [&Provinces; 2], kept: &BTreeSet<Id>) {
        // Only climate.txt tells land from wasteland.
        if self.both(&["kinds"], Map::climate).is_none() {
            return;
        }
        let kind = |side: usize, id| Some(sides[side].get(id)?.kind.name().to_owned());
        self.compare_property(Property::Kind, kept, kind);
        for &id in kept.iter().filter(|&&id| kind(0, id) != kind(1, id)) {
            self.mark_province(sides[1], id);
        }
    }

    /// Makes a province of the new map a changed place, though none of its pixels need differ.
    fn mark_province(&mut self, provinces: &Provinces, id: Id) {
        let [Ok(old), Ok(new)] = self.versions.map(|version| version.map.geometry()) else {
            return;
        };
        if old.size != new.size {
            return;
        }
        let patch = provinces.get(id).and_then(|province| provinces.patch(province));
        let pieces = patch.into_iter().flat_map(|patch| new.pieces_of(patch));
        for run in pieces.flat_map(|piece| new.runs_of(piece)) {
            self.grid.mark(run, [Some(id), None], |_| PixelChanges::default());
        }
    }

    fn compare_groups(&mut self, kept: &BTreeSet<Id>) {
        let describers = self.versions.map(|version| Describer::new(version.map));
        if self.both(&["areas", "regions"], Map::areas).is_some() {
            self.compare_property(Property::Area, kept, |side, id| {
                join(describers[side].groups(id, Grouping::Area))
            });
            if self.both(&["regions"], Map::regions).is_some() {
                self.compare_property(Property::Region, kept, |side, id| {
                    join(describers[side].regions(id))
                });
            }
        }
        if self.both(&["continents"], Map::continents).is_some() {
            self.compare_property(Property::Continent, kept, |side, id| {
                join(describers[side].groups(id, Grouping::Continent))
            });
        }
    }

    fn compare_names(&mut self, kept: &BTreeSet<Id>) {
        if self.both(&["names"], Map::names).is_some() {
            let versions = self.versions;
            self.compare_property(Property::Name, kept, |side, id| versions[side].names.get(id));
        }
    }

    /// `value` is asked with 0 for the old map and 1 for the new.
    fn compare_property(
        &mut self,
        property: Property,
        kept: &BTreeSet<Id>,
        value: impl Fn(usize, Id) -> Option<String>,
    ) {
        let pairs = kept.iter().map(|&id| PropertyChange {
            id,
            property,
            old: value(0, id),
            new: value(1, id),
        });
        self.changes.properties.extend(pairs.filter(|pair| pair.old != pair.new));
    }
}

fn reshaped(new: &Provinces, kept: &BTreeSet<Id>, transfers: &Transfers) -> Vec<Reshaped> {
    let shapes = kept.iter().map(|&id| Reshaped {
        id,
        pixels: own_pixels(new, id),
        gained: transfers.gained_by(id),
        lost: transfers.lost_by(id),
    });
    shapes.filter(|shape| !shape.gained.is_empty() || !shape.lost.is_empty()).collect()
}

fn absence(version: &Version, provinces: &Provinces, id: Id) -> Absence {
    match provinces.get(id) {
        Some(province) if province.kind == Kind::Reserved => Absence::Reserved,
        Some(_) => Absence::Unpainted,
        None if version.map.definitions().as_ref().is_ok_and(|file| file.is_broken(id)) => {
            Absence::BrokenRow
        }
        None => Absence::NoRow,
    }
}

/// Of two provinces with one color, the lower id has the pixels.
fn own_pixels(provinces: &Provinces, id: Id) -> u32 {
    let owns = |province: &&Province| {
        province
            .patch
            .and_then(|patch| provinces.owner_of_patch(patch))
            .is_some_and(|it| it.id == id)
    };
    provinces
        .get(id)
        .filter(owns)
        .and_then(|it| provinces.patch(it))
        .map_or(0, |patch| patch.pixels)
}

/// The names in alphabetical order: one, on a sound map.
fn join(holders: Holders) -> Option<String> {
    let names: BTreeSet<_> = holders.ok()?.iter().map(|holder| holder.name.as_str()).collect();
    (!names.is_empty()).then(|| Vec::from_iter(names).join(", "))
}
