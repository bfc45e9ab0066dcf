//! How far apart provinces are. A province stands at its unit point, so no bitmap is needed.

use rustc_hash::FxHashMap;

use crate::formats::Size;
use crate::game::{Id, Slot};
use crate::map::files::{Point, PositionEntry, Positions};
use crate::map::pixels::{Piece, Spot};
use crate::map::{Province, Provinces};

pub(super) struct Distances<'a> {
    provinces: &'a Provinces,
    size: Size,
    units: FxHashMap<Id, Spot>,
}

impl<'a> Distances<'a> {
    pub fn new(provinces: &'a Provinces, positions: &Positions, size: Size) -> Self {
        let placed = |entry: &PositionEntry| {
            let unit = entry.point(Slot::Unit).filter(|unit| unit.is_placed())?.spot(size);
            unit.on_map(size).map(|_| (entry.id.value, unit))
        };
        let mut units = FxHashMap::default();
        units.reserve(positions.entries.len());
        units.extend(positions.entries.iter().filter_map(placed));
        Self { provinces, size, units }
    }

    /// `None` for a province that is not in play, or has no point on the map.
    pub fn spot(&self, id: Id) -> Option<Spot> {
        Some(pulled_home(*self.units.get(&id)?, self.provinces.get_checkable(id)?, self.provinces))
    }

    pub fn between_provinces(&self, one: Id, other: Id) -> Option<u64> {
        Some(between(self.spot(one)?, self.spot(other)?, self.size))
    }

    pub fn to_point(&self, id: Id, point: Point) -> Option<u64> {
        Some(between(self.spot(id)?, point.spot(self.size), self.size))
    }
}

/// In whole pixels, across the map's seam where that is shorter.
pub(super) fn between(one: Spot, other: Spot, size: Size) -> u64 {
    let width = u64::from(size.width.max(1));
    let across = one.x.abs_diff(other.x) % width;
    let across = across.min(width - across);
    across.pow(2).saturating_add(one.y.abs_diff(other.y).saturating_pow(2)).isqrt()
}

/// The indices of the spots that have fewer than two others within `reach`.
pub(super) fn outliers(spots: &[Spot], reach: u32, size: Size) -> Vec<usize> {
    // All in one cell are within reach of each other, and none over three columns or two rows
    // away is. So only a spot in a nearly empty cell looks further, and the work stays linear.
    let side = i64::from(reach * 2 / 3);
    let width = i64::from(size.width);
    let columns = (width + side - 1) / side;
    let cell_of = |spot: Spot| (spot.x * columns / width, spot.y / side);
    let mut cells: FxHashMap<_, Vec<Spot>> = FxHashMap::default();
    spots.iter().for_each(|&spot| cells.entry(cell_of(spot)).or_default().push(spot));

    let is_outlier = |spot: Spot| {
        let (column, row) = cell_of(spot);
        let around = (0..columns.min(7))
            .map(|step| (column - 3 + step).rem_euclid(columns))
            .flat_map(|column| (row - 2..=row + 2).map(move |row| (column, row)));
        let nearby = around.filter_map(|cell| cells.get(&cell)).flatten();
        let mut within = nearby.filter(|&&other| between(spot, other, size) <= reach.into());
        // Both counts include the spot itself.
        cells[&(column, row)].len() < 3 && within.nth(2).is_none()
    };
    (0..spots.len()).filter(|&index| is_outlier(spots[index])).collect()
}

/// A unit outside its province has a finding of its own. Where the picture is at hand, the province
/// then stands at the nearest point of its box.
fn pulled_home(unit: Spot, province: &Province, provinces: &Provinces) -> Spot {
    let Some(Piece { bounds, .. }) = provinces.largest_piece(province) else { return unit };
    let pulled = Spot {
        x: unit.x.clamp(bounds.left.into(), bounds.right.into()),
        y: unit.y.clamp(bounds.top.into(), bounds.bottom.into()),
    };
    let is_home = || provinces.at(unit).is_some_and(|found| found.id == province.id);
    if pulled == unit || is_home() { unit } else { pulled }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn outliers_are_those_that_comparing_all_pairs_finds(
            width in 1..6000_u32,
            points in prop::collection::vec((0..6000_i64, 0..2500_i64), 0..30),
        ) {
            let size = Size { width, height: 2500 };
            let spots: Vec<_> =
                points.iter().map(|&(x, y)| Spot { x: x % i64::from(width), y }).collect();
            let is_outlier = |&index: &usize| {
                spots.iter().filter(|&&other| between(spots[index], other, size) <= 600).count() < 3
            };
            let expected: Vec<_> = (0..spots.len()).filter(is_outlier).collect();
            prop_assert_eq!(outliers(&spots, 600, size), expected);
        }
    }
}
