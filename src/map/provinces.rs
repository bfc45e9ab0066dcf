//! The provinces: definition.csv, default.map's lists and the picture, put together.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::files::{DefaultMap, Definition, Definitions, Groups};
use super::pixels::{Geometry, Paint, Patch, Piece, Spot};
use super::{Input, ProvinceNames, sorted_ids};
use crate::finding::Cause;
use crate::formats::Rgb;
use crate::game::{Id, Kind};
use crate::source::{Location, Source, Span, Spanned};

pub(crate) struct Province {
    pub id: Id,
    pub color: Rgb,
    pub kind: Kind,
    /// It is not reserved, and it is painted; or, with no picture to ask, it should be.
    pub in_play: bool,
    /// Its id or color is used twice, so what else seems wrong with it follows from that.
    pub is_ambiguous: bool,
    /// Its row in definition.csv.
    pub row: Span,
    /// Its index among the geometry's patches.
    pub patch: Option<usize>,
}

impl Province {
    /// Whether it is not painted, and its row may be a slip of the keyboard for a painted color.
    pub fn may_have_meant(&self, painted: Rgb) -> bool {
        let channels = self.color.channels().into_iter().zip(painted.channels());
        let right = channels.filter(|(typed, painted)| typed == painted).count();
        self.patch.is_none()
            && self.kind != Kind::Reserved
            && (right == 2 || self.color.distance(painted) <= 10)
    }
}

pub(crate) struct Provinces {
    /// definition.csv.
    pub source: Arc<Source>,
    /// One for each id that has a sound row, by rising id.
    pub all: Vec<Province>,
    pub names: Arc<ProvinceNames>,
    geometry: Option<Arc<Geometry>>,
    /// For each patch of the geometry, the province in play that has its color.
    owners: Vec<Option<u32>>,
}

impl Provinces {
    pub(super) fn load(
        default_map: &Input<DefaultMap>,
        max_provinces: &Input<Spanned<Id>>,
        definitions: &Input<Definitions>,
        climate: &Input<Groups<Id>>,
        paint: &Input<Paint>,
        geometry: &Input<Geometry>,
        names: &Arc<ProvinceNames>,
    ) -> Input<Self> {
        let default_map = default_map.clone()?;
        let definitions = definitions.clone()?;
        // Without even its lists, default.map is empty, and every sea would pass for land.
        if default_map.lists.all.is_empty() {
            max_provinces.clone()?;
        }
        let paint = match paint {
            Err(unavailable) if unavailable.cause != Cause::Absent => {
                return Err(unavailable.clone());
            }
            paint => paint.as_deref().ok(),
        };
        let is_painted = |row: &Definition| paint.is_none_or(|paint| paint.has(row.color));
        // A damaged picture holds colors by chance, so it can only take provinces out of play.
        let expected_below =
            if geometry.is_ok() { None } else { Some(max_provinces.clone()?.value) };
        let kinds = kinds(&default_map, climate.as_deref().ok());

        let province = |rows: &[Definition]| {
            let row = rows.iter().find(|row| is_painted(row)).unwrap_or(&rows[0]);
            let kind = kinds.get(&row.id).copied().unwrap_or(Kind::Land);
            let is_expected = expected_below.is_none_or(|max| row.id < max && kind != Kind::Lake);
            Province {
                id: row.id,
                color: row.color,
                kind,
                in_play: kind != Kind::Reserved && is_expected && is_painted(row),
                is_ambiguous: rows.iter().any(|other| other.color != row.color)
                    || definitions.is_broken(row.id),
                row: row.span,
                patch: None,
            }
        };
        let all: Vec<_> = definitions.by_id().map(province).collect();
        let mut provinces = Self {
            source: Arc::clone(&definitions.source),
            all,
            names: Arc::clone(names),
            geometry: geometry.clone().ok(),
            owners: Vec::new(),
        };
        provinces.mark_shared_colors();
        provinces.claim_patches(&definitions);
        Ok(Arc::new(provinces))
    }

    fn mark_shared_colors(&mut self) {
        let mut seen = FxHashSet::default();
        let shared: FxHashSet<_> = self
            .in_play()
            .map(|province| province.color)
            .filter(|&color| !seen.insert(color))
            .collect();
        for province in &mut self.all {
            province.is_ambiguous |= province.in_play && shared.contains(&province.color);
        }
    }

    fn claim_patches(&mut self, definitions: &Definitions) {
        let Some(geometry) = &self.geometry else { return };
        self.owners = vec![None; geometry.patches.len()];
        for province in &mut self.all {
            province.patch = geometry.patch_of(province.color);
        }
        let in_play = || self.all.iter().enumerate().filter(|(_, province)| province.in_play);
        let rows: Vec<_> = definitions.by_id().collect();
        // A duplicated id's other rows come last, so that they take no province's own color.
        let own = in_play().map(|(index, province)| (index, province.color));
        let others =
            in_play().flat_map(|(index, _)| rows[index].iter().map(move |row| (index, row.color)));
        for (index, color) in own.chain(others) {
            if let Some(patch) = geometry.patch_of(color) {
                self.owners[patch].get_or_insert(index as u32);
            }
        }
    }

    pub fn get(&self, id: Id) -> Option<&Province> {
        sorted_ids::first_with(id, &self.all, |province| province.id)
    }

    pub fn in_play(&self) -> impl Iterator<Item = &Province> {
        self.all.iter().filter(|province| province.in_play)
    }

    /// The provinces that rules check: those in play whose row can be trusted.
    pub fn checkable(&self) -> impl Iterator<Item = &Province> {
        self.in_play().filter(|province| !province.is_ambiguous)
    }

    pub fn checkable_of(&self, kind: Kind) -> impl Iterator<Item = &Province> {
        self.checkable().filter(move |province| province.kind == kind)
    }

    pub fn get_checkable(&self, id: Id) -> Option<&Province> {
        self.get(id).filter(|province| province.in_play && !province.is_ambiguous)
    }

    /// "183 (Paris)".
    pub fn title(&self, id: Id) -> String {
        self.names.title(id)
    }

    pub fn row(&self, province: &Province) -> Location {
        self.source.at(province.row)
    }

    // Without the geometry, what follows finds nothing.

    pub fn patch(&self, province: &Province) -> Option<&Patch> {
        Some(&self.geometry.as_ref()?.patches[province.patch?])
    }

    pub fn largest_piece(&self, province: &Province) -> Option<&Piece> {
        self.geometry.as_ref()?.pieces_of(self.patch(province)?).next()
    }

    pub fn owner_of_patch(&self, patch: usize) -> Option<&Province> {
        Some(&self.all[(*self.owners.get(patch)?)? as usize])
    }

    /// The province that has most of the pixels that an unpainted one had on an earlier map.
    pub fn painted_over(
        &self,
        gone: &Province,
        now: &Geometry,
        then: &Geometry,
    ) -> Option<&Province> {
        let is_comparable = gone.patch.is_none() && now.size == then.size;
        let old = &then.patches[then.patch_of(gone.color).filter(|_| is_comparable)?];
        let mut pixels: FxHashMap<u32, u32> = FxHashMap::default();
        for run in then.pieces_of(old).flat_map(|piece| then.runs_of(piece)) {
            for (columns, piece) in now.runs_in(run.top, run.left..run.right + 1) {
                *pixels.entry(piece.patch).or_default() +=
                    columns.end.min(run.right + 1) - columns.start.max(run.left);
            }
        }
        let (most, _) = pixels.into_iter().max_by_key(|&(patch, pixels)| (pixels, patch))?;
        let successor = self.owner_of_patch(most as usize).filter(|it| !it.is_ambiguous)?;
        // On a new world, the same spot is another place, and none of the old neighbors is there.
        let is_still_there = |neighbor: &Patch| {
            let bounds = |map: &Geometry, patch: &Patch| map.largest_piece_of(patch).bounds;
            now.patch_of(neighbor.color).is_some_and(|patch| {
                bounds(now, &now.patches[patch]).overlaps(bounds(then, neighbor))
            })
        };
        let mut neighbors = old.borders.iter().map(|border| &then.patches[border.patch as usize]);
        neighbors.any(is_still_there).then_some(successor)
    }

    pub fn at(&self, spot: Spot) -> Option<&Province> {
        self.owner_of_patch(self.geometry.as_ref()?.patch_at(spot)?)
    }

    /// The provinces that it touches, each with the length of their border in pixel edges.
    pub fn neighbors(&self, province: &Province) -> impl Iterator<Item = (&Province, u32)> {
        let borders = self.patch(province).into_iter().flat_map(|patch| &patch.borders);
        borders
            .filter_map(|border| Some((self.owner_of_patch(border.patch as usize)?, border.length)))
    }

    pub fn neighbors_of_kind(
        &self,
        province: &Province,
        kind: Kind,
    ) -> impl Iterator<Item = &Province> {
        self.neighbors(province).map(|(other, _)| other).filter(move |other| other.kind == kind)
    }

    /// Whether it touches a color whose province, or whose one province, is not known.
    pub fn has_unknown_neighbor(&self, province: &Province) -> bool {
        let mut borders = self.patch(province).into_iter().flat_map(|patch| &patch.borders);
        borders.any(|border| {
            self.owner_of_patch(border.patch as usize).is_none_or(|other| other.is_ambiguous)
        })
    }

    pub fn touch(&self, one: &Province, other: &Province) -> bool {
        // Such a province may own several colors, or none.
        if other.is_ambiguous {
            return self.neighbors(one).any(|(neighbor, _)| neighbor.id == other.id);
        }
        let patches = self.patch(one).zip(other.patch).filter(|_| other.in_play);
        patches.is_some_and(|(own, theirs)| {
            own.borders.binary_search_by_key(&theirs, |border| border.patch as usize).is_ok()
        })
    }
}

/// Later lists win: a sea that is also a lake is a lake.
fn kinds(default_map: &DefaultMap, climate: Option<&Groups<Id>>) -> FxHashMap<Id, Kind> {
    let lists = [
        (climate, "impassable", Kind::Wasteland),
        (Some(&default_map.lists), "sea_starts", Kind::Sea),
        (Some(&default_map.lists), "lakes", Kind::Lake),
        (Some(&default_map.lists), "only_used_for_random", Kind::Reserved),
    ];
    let ids = lists.into_iter().flat_map(|(groups, keyword, kind)| {
        groups
            .into_iter()
            .flat_map(move |groups| groups.members_of(keyword))
            .map(move |id| (id.value, kind))
    });
    ids.collect()
}
