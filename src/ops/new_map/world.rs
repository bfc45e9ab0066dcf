//! The plan of a new world: its ids, and its places from areas up to continents.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::clusters::{Contact, PartCounts, Place, gather};
use super::spread::{Reached, spread};
use super::water::joined;
use crate::game::{Id, Kind};
use crate::map::pixels::{Geometry, Patch, Spot};
use crate::wording::capitalize;

const AREA: PartCounts = PartCounts { least: 3, usual: 5, max: 6 };
const SUPERREGION: PartCounts = PartCounts { least: 3, usual: 6, max: 9 };
/// A region takes in no island that is more pixels than this from its shore.
const MAX_ISLAND_GAP: i64 = 300;
/// Land is a continent if it has one part in so many of the land provinces.
const CONTINENT_PARTS: usize = 25;
/// Of the provinces on one water, this many are paired.
const MAX_SHORES: usize = 64;

/// A province is known by its patch here, as the ids are given last.
pub(super) struct World<'a> {
    pub geometry: &'a Geometry,
    pub kinds: Vec<Kind>,
    pub middles: Vec<Spot>,
    /// The way to each patch from the nearest land.
    pub from_land: Vec<Reached>,
    /// Between land provinces, both ways. They join all land.
    pub contacts: Vec<Contact>,
    /// The largest first.
    pub continents: Vec<Place>,
    pub sea_regions: Vec<Place>,
    pub ids: Vec<Id>,
    /// The patches in the order of their ids.
    pub by_id: Vec<usize>,
    pub capital: usize,
    /// The sea that is farthest from land.
    pub far_sea: usize,
}

impl<'a> World<'a> {
    pub fn new(geometry: &'a Geometry, kinds: Vec<Kind>) -> Self {
        let middle = |it: &Patch| geometry.middle_of(geometry.largest_piece_of(it)).into();
        let mut world = Self {
            geometry,
            middles: geometry.patches.iter().map(middle).collect(),
            ids: vec![0; kinds.len()],
            kinds,
            from_land: Vec::new(),
            contacts: Vec::new(),
            continents: Vec::new(),
            sea_regions: Vec::new(),
            by_id: Vec::new(),
            capital: 0,
            far_sea: 0,
        };
        let steps_from = |one| world.neighbors(one).map(|it| (it, world.span(one, it))).collect();
        let steps: Vec<Vec<_>> = (0..world.kinds.len()).map(steps_from).collect();
        world.from_land = spread(&steps, world.of_kind(Kind::Land));
        world.contacts = world.contacts_of_land();
        world.continents = world.gather_land(&steps);
        world.sea_regions = world.gather_seas();
        name(&mut world.continents, "land", &mut [0; 4], 0);
        name(&mut world.sea_regions, "sea", &mut [0; 4], 2);

        let places = world.continents.iter().chain(&world.sea_regions);
        let in_places = places.flat_map(|place| &place.patches).copied();
        world.by_id = in_places.chain(world.of_kind(Kind::Lake)).collect();
        (1..).zip(&world.by_id).for_each(|(id, &patch)| world.ids[patch] = id);
        world.capital = world.seat_of(&world.continents[0]);
        let far_sea = world.of_kind(Kind::Sea).max_by_key(|&sea| world.from_land[sea].cost);
        world.far_sea = far_sea.unwrap_or_default();
        world
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = usize> {
        (0..self.kinds.len()).filter(move |&patch| self.kinds[patch] == kind)
    }

    pub fn neighbors(&self, patch: usize) -> impl Iterator<Item = usize> {
        self.geometry.patches[patch].borders.iter().map(|border| border.patch as usize)
    }

    pub fn touches(&self, patch: usize, kind: Kind) -> bool {
        self.neighbors(patch).any(|other| self.kinds[other] == kind)
    }

    /// In pixels, between the middles of two patches.
    pub fn span(&self, one: usize, other: usize) -> i64 {
        self.geometry.squared_span(self.middles[one], self.middles[other]).isqrt()
    }

    pub fn superregions(&self) -> impl Iterator<Item = &Place> {
        self.continents.iter().flat_map(|it| &it.parts)
    }

    pub fn land_regions(&self) -> impl Iterator<Item = &Place> {
        self.superregions().flat_map(|it| &it.parts)
    }

    pub fn land_areas(&self) -> impl Iterator<Item = &Place> {
        self.land_regions().flat_map(|it| &it.parts)
    }

    pub fn regions(&self) -> impl Iterator<Item = &Place> {
        self.land_regions().chain(&self.sea_regions)
    }

    pub fn areas(&self) -> impl Iterator<Item = &Place> {
        self.regions().flat_map(|it| &it.parts)
    }

    /// Rising.
    pub fn ids_of(&self, patches: impl IntoIterator<Item = usize>) -> Vec<Id> {
        let mut ids: Vec<_> = patches.into_iter().map(|patch| self.ids[patch]).collect();
        ids.sort_unstable();
        ids
    }

    pub fn province_name(&self, patch: usize) -> String {
        let noun =
            if self.kinds[patch] == Kind::Land { "province" } else { self.kinds[patch].name() };
        format!("{} {}", capitalize(noun), self.ids[patch])
    }

    /// A province for a country to start in: on the coast, in a full area, and far from the poles.
    pub fn seat_of(&self, continent: &Place) -> usize {
        let areas = continent.parts.iter().flat_map(|it| &it.parts).flat_map(|it| &it.parts);
        let patches = areas.flat_map(|area| area.patches.iter().map(move |&patch| (area, patch)));
        let temperate = i64::from(self.geometry.size.height / 3);
        let best = patches.max_by_key(|&(area, patch)| {
            let off = (self.middles[patch].y - temperate).abs();
            (area.patches.len().min(AREA.usual), self.touches(patch, Kind::Sea), Reverse(off))
        });
        best.map_or(continent.patches[0], |(_, patch)| patch)
    }

    /// Each two land provinces that lie on one sea or lake.
    pub fn facing_shores(&self) -> Vec<[usize; 2]> {
        let is_land = |patch: &usize| self.kinds[*patch] == Kind::Land;
        let mut pairs = Vec::new();
        for water in (0..self.kinds.len()).filter(|patch| !is_land(patch)) {
            let shores: Vec<_> = self.neighbors(water).filter(is_land).take(MAX_SHORES).collect();
            for (index, &one) in shores.iter().enumerate() {
                pairs.extend(shores[..index].iter().map(|&other| [other, one]));
            }
        }
        pairs
    }

    /// Water counts to the nearest land, so far shores are in contact where their waters meet.
    fn contacts_of_land(&self) -> Vec<Contact> {
        let pairs =
            (0..self.kinds.len()).flat_map(|one| self.neighbors(one).map(move |it| [one, it]));
        let contact = |pair: [usize; 2]| {
            let patches = pair.map(|patch| self.from_land[patch].start);
            Contact { patches, is_across_water: patches != pair }
        };
        let facing =
            self.facing_shores().into_iter().flat_map(|[one, other]| [[one, other], [other, one]]);
        let facing = facing.map(|patches| Contact { patches, is_across_water: true });
        pairs.map(contact).filter(|it| it.patches[0] != it.patches[1]).chain(facing).collect()
    }

    fn gather_land(&self, steps: &[Vec<(usize, i64)>]) -> Vec<Place> {
        let mainlands = self.mainlands(steps);
        let contacts = |max_gap: i64| {
            let is_wanted = |&&Contact { patches: [one, other], is_across_water }: &&Contact| {
                mainlands[one] == mainlands[other]
                    && (!is_across_water || self.span(one, other) < max_gap)
            };
            Vec::from_iter(self.contacts.iter().filter(is_wanted).copied())
        };
        let areas = gather(self.geometry, self.provinces(Kind::Land), &contacts(0), AREA);
        let counts = region_counts(areas.len());
        let regions = gather(self.geometry, areas, &contacts(MAX_ISLAND_GAP), counts);
        let mut by_mainland: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for superregion in gather(self.geometry, regions, &contacts(i64::MAX), SUPERREGION) {
            by_mainland.entry(mainlands[superregion.patches[0]]).or_default().push(superregion);
        }
        let continent = |parts: Vec<Place>| {
            let middle = parts[0].middle;
            Place::of_parts(parts, middle)
        };
        let mut continents: Vec<_> = by_mainland.into_values().map(continent).collect();
        continents.sort_by_key(|it| Reverse(it.patches.len()));
        continents
    }

    /// For each land patch, a number of the large land that it is a part of, or nearest to.
    fn mainlands(&self, steps: &[Vec<(usize, i64)>]) -> Vec<u32> {
        let (lands, count) = joined(self.geometry, |patch| self.kinds[patch] == Kind::Land);
        let land = |patch: usize| lands[patch] as usize;
        let mut sizes = vec![0; count];
        self.of_kind(Kind::Land).for_each(|patch| sizes[land(patch)] += 1);
        let largest = sizes.iter().copied().max().unwrap_or_default();
        let large = (sizes.iter().sum::<usize>() / CONTINENT_PARTS).max(2 * AREA.max);
        let mut starts: Vec<_> =
            self.of_kind(Kind::Land).filter(|&it| sizes[land(it)] >= large).collect();
        if starts.is_empty() {
            starts.extend(self.of_kind(Kind::Land).find(|&it| sizes[land(it)] == largest));
        }
        let ways = spread(steps, starts);
        let mut nearest = vec![(i64::MAX, 0); count];
        for (patch, way) in ways.iter().enumerate() {
            nearest[land(patch)] = nearest[land(patch)].min((way.cost, lands[way.start]));
        }
        (0..lands.len()).map(|patch| nearest[land(patch)].1).collect()
    }

    fn gather_seas(&self) -> Vec<Place> {
        let contacts_of = |one| {
            self.neighbors(one)
                .map(move |it| Contact { patches: [one, it], is_across_water: false })
        };
        let contacts: Vec<_> = self.of_kind(Kind::Sea).flat_map(contacts_of).collect();
        let areas = gather(self.geometry, self.provinces(Kind::Sea), &contacts, AREA);
        let counts = region_counts(areas.len());
        gather(self.geometry, areas, &contacts, counts)
    }

    fn provinces(&self, kind: Kind) -> Vec<Place> {
        self.of_kind(kind).map(|patch| Place::of_patch(patch, self.middles[patch])).collect()
    }
}

/// A small world has small regions, so that it has several trade nodes all the same.
fn region_counts(areas: usize) -> PartCounts {
    let usual = (areas / 5).clamp(2, 12);
    PartCounts { least: usual / 3 + 2, usual, max: usual + usual / 2 }
}

/// Numbers the places of each rank from 1. Rank 0 is that of continents.
fn name(places: &mut [Place], noun: &str, numbers: &mut [usize; 4], rank: usize) {
    let Some(kind) = ["continent", "superregion", "region", "area"].get(rank) else { return };
    for place in places {
        numbers[rank] += 1;
        let number = numbers[rank];
        place.key = format!("{noun}_{number}_{kind}");
        place.name = capitalize(format!("{noun} {kind} {number}").trim_start_matches("land "));
        name(&mut place.parts, noun, numbers, rank + 1);
    }
}
