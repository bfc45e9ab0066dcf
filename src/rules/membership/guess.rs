//! Guesses the group of provinces that are in none, a patch of adjoining ones at a time.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::game::{Id, Kind};
use crate::map::files::{Adjacencies, Group};
use crate::map::pixels::Geometry;
use crate::map::{Province, Provinces};
use crate::source::PixelBox;
use crate::wording::spelling::numbers_one_slip_from;

/// More provinces than this are new land, which wants groups of its own.
const LARGEST_PATCH: usize = 5;
/// So are more islands than this, each of which would cost a search through all land.
const MAX_ISLANDS: usize = 1000;

pub(super) type Homes<'a> = FxHashMap<Id, &'a Group<Id>>;

pub(super) struct Guesser<'a> {
    pub provinces: &'a Provinces,
    pub geometry: Option<&'a Geometry>,
    pub adjacencies: Option<&'a Adjacencies>,
    /// The group of each province that has one.
    pub listed: Homes<'a>,
    /// The listed ids that no province has, each with its group's name.
    pub unknown: FxHashSet<(Id, &'a str)>,
    /// Whether a group may take a patch of any size, if no other borders on it.
    pub may_be_large: bool,
}

impl<'a> Guesser<'a> {
    /// A group for those of `unlisted` that allow a guess. A patch gets one for all or for none,
    /// so that a second run finds nothing more to guess.
    pub fn guess(&self, unlisted: &[&'a Province]) -> Homes<'a> {
        let mut open: FxHashSet<_> = unlisted.iter().map(|province| province.id).collect();
        let mut guesses = Homes::default();
        let mut islands = Vec::new();
        for &first in unlisted {
            if !open.remove(&first.id) {
                continue;
            }
            let patch = self.take_patch(first, &mut open);
            match &self.groups_around(&patch)[..] {
                [] => islands.push(patch),
                around => guesses.extend(self.guess_patch(&patch, around)),
            }
        }
        let land = LazyCell::new(|| self.land_boxes());
        for island in islands.iter().filter(|_| islands.len() <= MAX_ISLANDS) {
            let group = self.across_the_water(island, &land);
            guesses.extend(island.iter().filter_map(|province| Some((province.id, group?))));
        }
        guesses
    }

    /// The group with which a province shares the most border.
    pub fn likeliest(&self, province: &Province, guesses: &Homes<'a>) -> Option<&'a Group<Id>> {
        let borders = self.borders(province, guesses).into_values();
        borders.min_by_key(|&(length, _)| Reverse(length)).map(|(_, group)| group)
    }

    fn take_patch(&self, first: &'a Province, open: &mut FxHashSet<Id>) -> Vec<&'a Province> {
        let mut patch = Vec::new();
        let mut reached = vec![first];
        while let Some(province) = reached.pop() {
            patch.push(province);
            for neighbor in self.provinces.neighbors_of_kind(province, first.kind) {
                if open.remove(&neighbor.id) {
                    reached.push(neighbor);
                }
            }
        }
        patch
    }

    fn groups_around(&self, patch: &[&'a Province]) -> Vec<&'a Group<Id>> {
        let borders = patch.iter().flat_map(|province| self.borders(province, &Homes::default()));
        BTreeMap::from_iter(borders).into_values().map(|(_, group)| group).collect()
    }

    fn guess_patch(&self, patch: &[&'a Province], around: &[&'a Group<Id>]) -> Homes<'a> {
        let mut guesses = Homes::default();
        if patch.len() > LARGEST_PATCH {
            if let [only] = around[..]
                && self.may_be_large
            {
                guesses.extend(patch.iter().map(|province| (province.id, only)));
            }
            return guesses;
        }
        // From the edge of the patch inward.
        for _ in patch {
            let left = patch.iter().filter(|province| !guesses.contains_key(&province.id));
            let ring: Vec<_> = left
                .filter_map(|province| Some((province.id, self.likeliest(province, &guesses)?)))
                .collect();
            guesses.extend(ring);
        }
        let is_contested = |(&id, guess): (&Id, &&Group<Id>)| {
            around.iter().any(|other| !other.is(guess.name()) && self.may_have_mistyped(other, id))
        };
        if guesses.iter().any(is_contested) {
            guesses.clear();
        }
        guesses
    }

    /// For an island, the group at the other end of its strait, or else that of the nearest land.
    fn across_the_water(
        &self,
        island: &[&'a Province],
        land: &[(Id, PixelBox)],
    ) -> Option<&'a Group<Id>> {
        if island.len() > LARGEST_PATCH || island[0].kind != Kind::Land {
            return None;
        }
        let is_own = |id| island.iter().any(|province| province.id == id);
        let rows = self.adjacencies.iter().flat_map(|table| &table.rows);
        let ends = rows.flat_map(|row| [(row.from, row.to), (row.to, row.from)]);
        let linked = ends.filter(|(near, _)| is_own(near.value)).map(|(_, far)| far.value);
        // Where even the nearest few have no group, the island belongs with that new land.
        let nearest = self.nearest_land(island, land)?;
        let groups: Vec<_> = linked.chain(nearest).filter_map(|id| self.listed.get(&id)).collect();
        let guess = **groups.first()?;
        let is_contested = groups.iter().any(|other| {
            !other.is(guess.name()) && island.iter().any(|it| self.may_have_mistyped(other, it.id))
        });
        (!is_contested).then_some(guess)
    }

    /// The box around the largest piece of each land province.
    fn land_boxes(&self) -> Vec<(Id, PixelBox)> {
        let with_box = |it: &Province| Some((it.id, self.provinces.largest_piece(it)?.bounds));
        self.provinces.checkable_of(Kind::Land).filter_map(with_box).collect()
    }

    /// The few land provinces that are nearest to an island, the nearest first.
    fn nearest_land(&self, island: &[&Province], land: &[(Id, PixelBox)]) -> Option<Vec<Id>> {
        let geometry = self.geometry?;
        let pieces = island.iter().filter_map(|province| self.provinces.largest_piece(province));
        let bounds = pieces.map(|piece| piece.bounds).reduce(PixelBox::union)?;
        // The boxes pick out a few, and only those are measured by their pixels.
        let mut nearest = Vec::new();
        for &(id, other) in land {
            let rank = (geometry.squared_distance(bounds, other), id);
            if nearest.get(LARGEST_PATCH - 1).is_none_or(|&farthest| rank < farthest)
                && island.iter().all(|own| own.id != id)
            {
                nearest.insert(nearest.partition_point(|&nearer| nearer < rank), rank);
                nearest.truncate(LARGEST_PATCH);
            }
        }
        nearest.sort_by_cached_key(|&(_, id)| {
            let piece = self.provinces.largest_piece(self.provinces.get(id)?)?;
            geometry.runs_of(piece).map(|run| geometry.squared_distance(bounds, run)).min()
        });
        Some(nearest.into_iter().map(|(_, id)| id).collect())
    }

    /// Whether a group lists an id that no province has, and that is one slip away from `id`.
    fn may_have_mistyped(&self, group: &Group<Id>, id: Id) -> bool {
        !self.unknown.is_empty()
            && numbers_one_slip_from(id).any(|slip| self.unknown.contains(&(slip, group.name())))
    }

    /// The length of a province's border with each group, among provinces of its own kind.
    fn borders(
        &self,
        province: &Province,
        guesses: &Homes<'a>,
    ) -> BTreeMap<&'a str, (u32, &'a Group<Id>)> {
        let among = |kind| {
            let mut borders = BTreeMap::new();
            for (neighbor, length) in self.provinces.neighbors(province) {
                let group = self.listed.get(&neighbor.id).or_else(|| guesses.get(&neighbor.id));
                if let Some(&group) = group.filter(|_| neighbor.kind == kind) {
                    borders.entry(group.name()).or_insert((0, group)).0 += length;
                }
            }
            borders
        };
        let own = among(province.kind);
        // Wasteland seldom borders on wasteland.
        if own.is_empty() && province.kind == Kind::Wasteland { among(Kind::Land) } else { own }
    }
}
