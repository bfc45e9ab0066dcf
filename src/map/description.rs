//! The one description of a province, for the look-up, hovers, pages and comparisons.

use std::sync::OnceLock;

use super::files::{Group, Groups};
use super::references::scripts::Tag;
use super::terrain_pick::TerrainReason;
use super::{Grouping, Input, ListedIn, Map, Membership, TerrainPick};
use crate::finding::Unavailable;
use crate::formats::Rgb;
use crate::game::{Id, Kind};
use crate::source::Location;

type DescriptionIndex<'a, T> = OnceLock<Result<Membership<'a, T>, &'a Unavailable>>;

/// Describes any number of provinces, and indexes each kind of group once.
pub(crate) struct Describer<'a> {
    map: &'a Map,
    by_grouping: [DescriptionIndex<'a, Id>; Grouping::ALL.len()],
    regions: DescriptionIndex<'a, String>,
    superregions: DescriptionIndex<'a, String>,
}

pub(crate) struct Description {
    pub id: Id,
    pub name: Option<String>,
    pub kind: Kind,
    pub color: Rgb,
    /// `None` if provinces.bmp is unavailable.
    pub pixels: Option<u32>,
}

/// A group that holds a province, by itself or through other groups.
pub(crate) struct Holder<'a> {
    pub name: &'a String,
    /// The entry in the group's list.
    pub place: Location,
}

/// A sound map has one area or region for a province, but several climates.
pub(crate) type Holders<'a> = Result<Vec<Holder<'a>>, &'a Unavailable>;

impl<'a> Describer<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self {
            map,
            by_grouping: Default::default(),
            regions: DescriptionIndex::new(),
            superregions: DescriptionIndex::new(),
        }
    }

    /// `None` for an id without a sound row, or while the provinces are unavailable.
    pub fn describe(&self, id: Id) -> Option<Description> {
        let provinces = self.map.provinces().as_ref().ok()?;
        let province = provinces.get(id)?;
        let pixels = provinces.patch(province).map_or(0, |patch| patch.pixels);
        Some(Description {
            id,
            name: provinces.names.get(id),
            kind: province.kind,
            color: province.color,
            pixels: self.map.geometry().is_ok().then_some(pixels),
        })
    }

    pub fn groups(&self, id: Id, grouping: Grouping) -> Holders<'a> {
        let index = self.by_grouping[grouping as usize].get_or_init(|| {
            let is_real =
                |group: &&Group<Id>| grouping != Grouping::Continent || !group.is_island_check();
            Ok(Membership::of(self.map.id_groups(grouping)?.into_iter().filter(is_real)))
        });
        Ok(index.as_ref().map_err(|&lacking| lacking)?.listings(&id).map(holder).collect())
    }

    pub fn regions(&self, id: Id) -> Holders<'a> {
        above(self.groups(id, Grouping::Area)?, &self.regions, self.map.regions())
    }

    pub fn superregions(&self, id: Id) -> Holders<'a> {
        above(self.regions(id)?, &self.superregions, self.map.superregions())
    }

    /// The terrain that the game picks. `None` for an id without a sound row, or if terrain.txt has
    /// no category. The bitmaps are scanned for the first province that has no override.
    pub fn terrain(&self, id: Id) -> Result<Option<TerrainPick<'a>>, &'a Unavailable> {
        if let Some(Holder { name, place }) =
            self.groups(id, Grouping::TerrainOverride)?.into_iter().next()
        {
            return Ok(Some(TerrainPick { name, reason: TerrainReason::Override, place }));
        }
        let votes = self.map.terrain_votes().as_ref()?;
        Ok(self.map.provinces().as_ref()?.get(id).and_then(|province| votes.pick(province)))
    }

    /// The country that owns it on the date of the default bookmark. This reads all scripts.
    pub fn owner(&self, id: Id) -> Result<Option<Tag>, &'a Unavailable> {
        self.map.owner(id)
    }
}

fn above<'a>(
    lower: Vec<Holder<'a>>,
    index: &DescriptionIndex<'a, String>,
    file: &'a Input<Groups<String>>,
) -> Holders<'a> {
    let index = index.get_or_init(|| Ok(Membership::of(&file.as_ref()?.all)));
    let membership = index.as_ref().map_err(|&lacking| lacking)?;
    Ok(lower.iter().flat_map(|lower| membership.listings(lower.name)).map(holder).collect())
}

fn holder<T>((group, span): ListedIn<'_, T>) -> Holder<'_> {
    Holder { name: &group.name.value, place: group.source.at(span) }
}
