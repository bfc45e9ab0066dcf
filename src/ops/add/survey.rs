//! Reads from the map where a new color came from, what it is, and which province it is like.

use std::collections::BTreeMap;

use super::request::Model;
use crate::edit::{ids, nearby, require};
use crate::finding::Error;
use crate::formats::Rgb;
use crate::game::{Id, Kind};
use crate::map::pixels::Geometry;
use crate::map::{Describer, Grouping, Map, Province, Provinces};
use crate::source::Pixel;

pub(super) const ACTION: &str = "add a province";
const LONGEST_BORDER: &str = "which has the longest border with it";

/// Patches are given by their index in `geometry`.
pub(super) struct NewColorSurvey<'a> {
    pub map: &'a Map,
    pub geometry: &'a Geometry,
    pub provinces: &'a Provinces,
    pub describer: Describer<'a>,
    /// The map before the painting, the likeliest first.
    earlier: Vec<&'a Map>,
}

/// Whether a patch is under water by the heightmap, and by terrain.bmp, where they tell.
type Wetness = [Option<bool>; 2];

pub(super) fn can_be_model(model: Kind, new: Kind) -> bool {
    model == new || (model == Kind::Land && new == Kind::Wasteland)
}

impl<'a> NewColorSurvey<'a> {
    pub fn new(map: &'a Map, earlier: Vec<&'a Map>) -> Result<Self, Error> {
        let provinces = require(map.provinces(), ACTION)?;
        let geometry = require(map.geometry(), ACTION)?;
        require(map.areas(), ACTION)?;
        require(map.continents(), ACTION)?;
        require(map.climate(), ACTION)?;
        require(map.positions(), ACTION)?;
        Ok(Self { map, geometry, provinces, describer: Describer::new(map), earlier })
    }

    pub fn first_pixel(&self, patch: usize) -> Pixel {
        self.geometry.largest_piece_of(&self.geometry.patches[patch]).first
    }

    pub fn is_in(&self, id: Id, grouping: Grouping) -> bool {
        self.describer.groups(id, grouping).is_ok_and(|holders| !holders.is_empty())
    }

    /// Whether the files tell its kind. A province with only a row counts as land by default.
    pub fn is_settled(&self, province: &Province) -> bool {
        province.kind != Kind::Land || self.is_in(province.id, Grouping::Area)
    }

    /// The province that a patch was painted over.
    pub fn origin(&self, patch: usize) -> Option<(&'a Province, &'static str)> {
        let seen = self.earlier.iter().find_map(|earlier| self.origin_on(earlier, patch));
        seen.map(|origin| (origin, "which had these pixels before")).or_else(|| {
            let is_settled = |other: &Province| self.is_settled(other);
            let guess =
                nearby::longest_border(self.provinces, &self.geometry.patches[patch], is_settled)?;
            Some((guess, LONGEST_BORDER))
        })
    }

    fn origin_on(&self, earlier: &Map, patch: usize) -> Option<&'a Province> {
        let then = earlier.geometry().as_deref().ok().filter(|it| it.size == self.geometry.size)?;
        let color = self.color_beneath(then, patch)?;
        let origin = match self.geometry.patch_of(color) {
            Some(now) if now == patch => return None,
            // A new map may have the game's colors in other places.
            Some(_) if !ids::is_same_place((self.geometry, color), (then, color)) => return None,
            Some(now) => self.provinces.owner_of_patch(now)?,
            None => self.provinces.all.iter().find(|province| {
                province.color == color && self.is_in(province.id, Grouping::Area)
            })?,
        };
        self.is_settled(origin).then_some(origin)
    }

    /// The color that most of a patch has on another map.
    fn color_beneath(&self, other: &Geometry, patch: usize) -> Option<Rgb> {
        let pieces = self.geometry.pieces_of(&self.geometry.patches[patch]);
        let mut pixels: BTreeMap<u32, u32> = BTreeMap::new();
        for run in pieces.flat_map(|piece| self.geometry.runs_of(piece)) {
            for (columns, piece) in other.runs_in(run.top, run.left..run.right + 1) {
                *pixels.entry(piece.patch).or_default() +=
                    columns.end.min(run.right + 1) - columns.start.max(run.left);
            }
        }
        let (most, _) = pixels.into_iter().max_by_key(|&(_, pixels)| pixels)?;
        Some(other.patches[most as usize].color)
    }

    /// The kind of its origin, unless only one of the two is water by the heightmap or terrain.bmp.
    pub fn kind(&self, patch: usize, origin: Option<&Province>) -> Kind {
        let ours = self.wetness(patch);
        let theirs = origin.and_then(|it| it.patch).map_or([None; 2], |it| self.wetness(it));
        let differs = |is_wet: bool| {
            ours.iter().zip(theirs).any(|(&ours, theirs)| ours == Some(is_wet) && theirs != ours)
        };
        match origin.map_or(Kind::Land, |origin| origin.kind) {
            Kind::Sea | Kind::Lake if differs(false) => Kind::Land,
            // Low land with land terrain is a polder.
            Kind::Land | Kind::Wasteland if differs(true) && ours[1] != Some(false) => {
                if origin.is_none() || self.touches_sea(patch) { Kind::Sea } else { Kind::Lake }
            }
            kind => kind,
        }
    }

    fn touches_sea(&self, patch: usize) -> bool {
        self.geometry.patches[patch].borders.iter().map(|it| it.patch as usize).any(|other| {
            match self.provinces.owner_of_patch(other) {
                Some(owner) => owner.kind == Kind::Sea,
                None => self.wetness(other)[0] == Some(true),
            }
        })
    }

    pub fn wetness(&self, patch: usize) -> Wetness {
        let all = u64::from(self.geometry.patches[patch].pixels);
        let by = |counts: Option<&[u32; 2]>, percent: u64| {
            let side =
                counts?.iter().position(|&pixels| u64::from(pixels) * 100 > all * percent)?;
            Some(side == 0)
        };
        let heights = self.map.heights().as_deref().ok();
        let terrain = self.map.terrain_pixels().as_deref().ok();
        [
            by(heights.and_then(|it| it.low_and_high.get(patch)), 50),
            // Shores are painted well out into the sea.
            by(terrain.and_then(|it| it.water_and_land.get(patch)), 90),
        ]
    }

    /// The province that a patch gets its groups and its history from.
    pub fn model(
        &self,
        patch: usize,
        (id, kind): (Id, Kind),
        origin: Option<(&Province, &'static str)>,
    ) -> Option<Model> {
        let fits = |other: &Province| {
            can_be_model(other.kind, kind)
                && other.id != id
                && !other.is_ambiguous
                && self.is_settled(other)
        };
        let Self { provinces, geometry, .. } = *self;
        let patch = &geometry.patches[patch];
        let tied = origin
            .filter(|(origin, _)| fits(origin))
            .or_else(|| Some((nearby::longest_border(provinces, patch, fits)?, LONGEST_BORDER)))
            .or_else(|| {
                Some((self.across(id).find(|it| fits(it))?, "at the other end of its strait"))
            });
        if let Some((model, why)) = tied {
            return Some(Model { id: model.id, why, is_nearest: false });
        }
        // A far lake tells nothing about this one.
        let nearest =
            nearby::nearest(provinces, geometry, patch, fits).filter(|_| kind != Kind::Lake)?;
        Some(Model { id: nearest.id, why: "which is nearest", is_nearest: true })
    }

    /// The provinces that adjacencies.csv joins with an id.
    fn across(&self, id: Id) -> impl Iterator<Item = &'a Province> {
        let rows = self.map.adjacencies().iter().flat_map(|file| &file.rows);
        let ends = rows.flat_map(|row| [(row.from, row.to), (row.to, row.from)]);
        ends.filter(move |(end, _)| end.value == id)
            .filter_map(|(_, other)| self.provinces.get_checkable(other.value))
    }
}
