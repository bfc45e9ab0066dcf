//! Numbers and colors the provinces, and grows them over the map.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;

use crate::gazetteer::{self, Place};
use crate::geography::Kind;
use crate::grid::{Grid, Pixel, Rgb, squared_distance};
use crate::noise;

pub type Id = usize;

const UNCLAIMED: Id = 0;

pub struct Province {
    pub id: Id,
    pub name: &'static str,
    pub kind: Kind,
    pub seed: Pixel,
    pub color: Rgb,
    pub region: Option<&'static str>,
}

impl fmt::Display for Province {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} ({})", self.name, self.id)
    }
}

pub fn list() -> Vec<Province> {
    let mut provinces = Vec::new();
    let mut add = |(name, seed): Place, kind, region| {
        let id = provinces.len() + 1;
        provinces.push(Province { id, name, kind, seed, color: color(id, kind), region });
    };
    for region in gazetteer::REGIONS {
        for &place in region.areas.iter().flat_map(|area| area.places) {
            add(place, region.kind, Some(region.name));
        }
    }
    add(gazetteer::LAKE, Kind::Lake, None);
    add(gazetteer::WASTELAND, Kind::Wasteland, None);
    provinces
}

/// Warm land on blue sea, so that provinces.bmp reads as a map.
fn color(id: Id, kind: Kind) -> Rgb {
    #[rustfmt::skip]
    const LAND: [Rgb; 11] = [
        [204, 108, 84], [226, 192, 108], [122, 164, 96], [188, 132, 156], [228, 156, 88],
        [88, 146, 112], [220, 204, 158], [170, 94, 92], [176, 186, 100], [172, 130, 90],
        [220, 154, 138],
    ];
    let base = match kind {
        Kind::Land => LAND[id % LAND.len()],
        Kind::Sea => {
            let lift = (id * 3 % 7 * 7) as u8;
            [30 + lift, 72 + lift, 122 + lift]
        }
        Kind::Lake => [104, 164, 204],
        Kind::Wasteland => [104, 98, 96],
    };
    // Ids that share a base color get different offsets, so every color is unique.
    let offset = if kind == Kind::Sea { id / 7 % 7 } else { id / LAND.len() * 5 };
    base.map(|channel| channel + offset as u8)
}

/// Each pixel goes to the nearest seed of its kind that can reach it. Growing outward, rather
/// than asking each pixel for its nearest seed, keeps every province in one piece.
pub fn grow(provinces: &[Province], kinds: &Grid<Kind>) -> Grid<Id> {
    let mut owners = kinds.map(|_| UNCLAIMED);
    let mut frontier = BinaryHeap::new();
    for province in provinces {
        // Noise may have moved the coast past the seed.
        let start = kinds
            .pixels()
            .filter(|&pixel| kinds[pixel] == province.kind)
            .min_by_key(|&pixel| squared_distance(pixel, province.seed))
            .expect("the map has every kind");
        frontier.push(Reverse((0, start, province.id)));
    }
    while let Some(Reverse((_, pixel, id))) = frontier.pop() {
        if owners[pixel] != UNCLAIMED {
            continue;
        }
        owners[pixel] = id;
        let province = &provinces[id - 1];
        for next in kinds.neighbors(pixel) {
            if owners[next] == UNCLAIMED && kinds[next] == province.kind {
                frontier.push(Reverse((remoteness(province, next), next, id)));
            }
        }
    }
    annex_islets(&mut owners, provinces);
    owners
}

fn remoteness(province: &Province, pixel: Pixel) -> u32 {
    // Sea borders follow nothing on the ground, so map makers draw them smooth.
    let (size, reach) = if province.kind == Kind::Sea { (240.0, 36.0) } else { (22.0, 12.0) };
    let warped = noise::warp(4, noise::point(pixel), size, reach);
    (noise::distance(warped, noise::point(province.seed)) * 64.0) as u32
}

fn annex_islets(owners: &mut Grid<Id>, provinces: &[Province]) {
    for patch in owners.patches() {
        if owners[patch[0]] == UNCLAIMED {
            let nearest = provinces
                .iter()
                .filter(|province| province.kind == Kind::Land)
                .min_by_key(|province| squared_distance(province.seed, patch[0]))
                .expect("there is land");
            patch.into_iter().for_each(|pixel| owners[pixel] = nearest.id);
        }
    }
}
