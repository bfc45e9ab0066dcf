//! rules/positions.md

mod shifted;
mod slips;

pub(super) use shifted::*;

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::{Check, images};
use crate::finding::{Finding, Fingerprint, Repair};
use crate::game::{Kind, Slot};
use crate::map::files::Point;
use crate::map::pixels::Geometry;
use crate::map::{Province, Provinces};
use crate::source::Location;
use crate::wording::{choice, list};
use slips::Slips;

/// Shipped maps have points a pixel or two over a border, which no player sees.
pub(super) const TOLERANCE: u32 = 3;
/// How far out to sea a port may lie.
const PORT_REACH: u32 = 12;

const MOST_ARE_OFF: &str = "most points miss their provinces: if the map was resized or moved, move \
    all of them by the same amount; if it is a new map, give it an empty positions.txt, which the \
    safe fix then fills";

pub(super) fn province_without_position(check: &mut Check) {
    needs!(check: provinces, positions; climate);
    let map = check.map;
    // Only the advice and the fix depend on the picture.
    let slips = LazyCell::new(|| {
        let geometry = map.geometry().as_deref().ok();
        geometry.map(|it| Slips::find(positions, provinces, it)).unwrap_or_default()
    });
    let placed: FxHashSet<_> = positions.entries.iter().map(|entry| entry.id.value).collect();
    for province in provinces
        .checkable()
        .filter(|province| province.kind.is_passable() && !placed.contains(&province.id))
    {
        check.report(Fingerprint::of(&positions.source).province(province.id), || {
            let message = format!(
                "{} province {} has no entry in {}",
                province.kind.name(),
                provinces.title(province.id),
                positions.source.name()
            );
            let finding = Finding::new(provinces.row(province), message)
                .also([positions.source.whole().label("should list it")]);
            if let Some(caution) = slips.caution(province.id, provinces) {
                return finding.advise(caution).cured_in(&positions.source);
            }
            finding
                .advise("place it with the game's Nudge tool")
                .cured_in(&positions.source)
                .repair(province.patch.map(|_| Repair::AddPosition(province.id)))
        });
    }
}

pub(super) fn position_outside_province(check: &mut Check) {
    needs!(check: provinces, positions, geometry; climate);
    let source = &positions.source;
    let slips = LazyCell::new(|| Slips::find(positions, provinces, geometry));
    // In a loop that does nothing else, the waits for memory overlap.
    let patches = Vec::from_iter(positions.entries.iter().map(|entry| {
        [Slot::City, Slot::Unit]
            .map(|slot| geometry.patch_at(entry.point(slot)?.spot(geometry.size)))
    }));
    for (index, entry) in positions.entries.iter().enumerate() {
        let Some(province) = provinces.get_checkable(entry.id.value) else { continue };
        if province.patch.is_some() && patches[index] == [province.patch; 2] {
            continue;
        }
        let slots: &[_] = match province.kind {
            Kind::Land => &[Slot::City, Slot::Unit],
            Kind::Sea => &[Slot::Unit],
            _ => continue,
        };
        let points = slots.iter().filter_map(|&slot| Some((slot, entry.point(slot)?)));
        let outside = points.filter(|&(_, point)| !is_near(geometry, point, TOLERANCE, province));
        let faults = outside.map(|(slot, point)| {
            (
                Fingerprint::of(source).province(province.id).value(slot.name()).value(point),
                (slot, point),
            )
        });
        check.report_together(faults, |outside| {
            let numbers = |&(slot, point): &(Slot, Point)| {
                source.at(point.span()).label(format!(
                    "the {} is {}",
                    slot.name(),
                    whereabouts(provinces, geometry, point)
                ))
            };
            let (names, (_, first)) =
                (list(outside.iter().map(|(slot, _)| slot.name())), outside[0]);
            let verb = if outside.len() == 1 { "stands" } else { "stand" };
            let title = provinces.title(province.id);
            let message = format!(
                "the {names} of province {title} {verb} outside it, {}",
                whereabouts(provinces, geometry, first)
            );
            let is_upside_down = is_near(geometry, first.upside_down(geometry.size), 0, province);
            let help = if is_upside_down {
                "this y fits if counted from the top, but the game counts from the bottom"
            } else {
                "place it again with the game's Nudge tool"
            };
            let finding = Finding::new(numbers(&outside[0]), message)
                .also(outside[1..].iter().map(numbers))
                .also(on_the_map(provinces, geometry, province, first));
            if let Some(caution) = slips.caution(province.id, provinces) {
                return finding.advise(caution);
            }
            if slips.most_are_off && outside.iter().any(|(_, point)| point.is_placed()) {
                return finding.advise(if is_upside_down { help } else { MOST_ARE_OFF });
            }
            finding.advise(help).repair(Repair::MovePoints {
                entry: index,
                slots: outside.iter().map(|&(slot, _)| slot).collect(),
            })
        });
    }
}

pub(super) fn port_not_on_coast(check: &mut Check) {
    needs!(check: provinces, positions, geometry; climate);
    let source = &positions.source;
    let slips = LazyCell::new(|| Slips::find(positions, provinces, geometry));
    for (index, entry) in positions.entries.iter().enumerate() {
        let land =
            provinces.get_checkable(entry.id.value).filter(|province| province.kind == Kind::Land);
        let (Some(province), Some(port)) = (land, entry.point(Slot::Port)) else { continue };
        let seas = || provinces.neighbors_of_kind(province, Kind::Sea);
        if seas().all(|sea| sea.is_ambiguous) {
            continue;
        }
        // A neighbor with a finding about its row or its kind may be the very sea that the port is in.
        let may_be_sea = |other: &Province| {
            other.kind == Kind::Sea || other.is_ambiguous || images::may_be_sea(check.map, other)
        };
        let may_be_its_sea = |patch: usize| {
            let mut borders = provinces.patch(province).into_iter().flat_map(|own| &own.borders);
            borders.any(|border| border.patch as usize == patch)
                && provinces.owner_of_patch(patch).is_none_or(may_be_sea)
        };
        let problem = if !geometry.is_near(port.spot(geometry.size), TOLERANCE, may_be_its_sea) {
            "is not on a sea that it touches"
        } else if !is_near(geometry, port, PORT_REACH, province) {
            "is far from its coast"
        } else {
            continue;
        };
        let needs_a_port = !images::may_be_sea(check.map, province);
        check.report(Fingerprint::of(source).province(province.id).value(port), || {
            let place = match provinces.at(port.spot(geometry.size)) {
                Some(other) if other.id == province.id => "inland".to_owned(),
                _ => whereabouts(provinces, geometry, port),
            };
            let message = format!(
                "the port of province {} {problem}: it is {place}",
                provinces.title(province.id)
            );
            let finding = Finding::new(source.at(port.span()).label("the port"), message)
                .also(on_the_map(provinces, geometry, province, port));
            if let Some(caution) = slips.caution(province.id, provinces) {
                return finding.advise(caution);
            }
            if slips.most_are_off && port.is_placed() {
                return finding.advise(MOST_ARE_OFF);
            }
            finding
                .advise(format!(
                    "move it to the shore of {}",
                    choice(seas().map(|sea| provinces.title(sea.id)))
                ))
                .repair(
                    needs_a_port
                        .then(|| Repair::MovePoints { entry: index, slots: vec![Slot::Port] }),
                )
        });
    }
}

pub(super) fn is_near(geometry: &Geometry, point: Point, radius: u32, province: &Province) -> bool {
    geometry.is_near(point.spot(geometry.size), radius, |patch| Some(patch) == province.patch)
}

/// "in province 236 (London)".
pub(super) fn whereabouts(provinces: &Provinces, geometry: &Geometry, point: Point) -> String {
    let spot = point.spot(geometry.size);
    match provinces.at(spot) {
        _ if !point.is_placed() => "at 0,0, as if never placed".to_owned(),
        Some(other) if other.kind == Kind::Land => {
            format!("in province {}", provinces.title(other.id))
        }
        Some(other) => format!("in {} province {}", other.kind.name(), provinces.title(other.id)),
        None if spot.on_map(geometry.size).is_some() => "on a color of no province".to_owned(),
        None => "off the map".to_owned(),
    }
}

/// Where a point is, and where its province is.
fn on_the_map(
    provinces: &Provinces,
    geometry: &Geometry,
    province: &Province,
    point: Point,
) -> impl Iterator<Item = Location> {
    let pixel = point.spot(geometry.size).on_map(geometry.size).filter(|_| point.is_placed());
    let point = pixel.map(|pixel| geometry.source.at_pixels(pixel).label("where it is now"));
    let home = provinces
        .largest_piece(province)
        .map(|piece| geometry.source.at_pixels(piece.bounds).label("the box around the province"));
    point.into_iter().chain(home)
}
