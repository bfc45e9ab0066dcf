//! rules/rivers.md. Each faulty spot is reported once, by its most specific cause.

use std::collections::BTreeSet;

use super::Check;
use crate::finding::{Finding, Fingerprint, PixelFault, Repair};
use crate::game::Kind;
use crate::map::RiverFault;
use crate::map::pixels::{Rivers, Role, Spot, System};
use crate::source::{Location, PixelBox};
use crate::wording::count;

/// How near to sea or lake a river's end counts as its mouth.
const MOUTH_REACH: u32 = 3;

fn fault_at(rivers: &Rivers, pixel: u32) -> Fingerprint {
    Fingerprint::of(&rivers.source).pixel(rivers.pixel(pixel).at)
}

fn place(rivers: &Rivers, pixel: u32) -> Location {
    rivers.source.at_pixels(rivers.pixel(pixel).at)
}

fn repaint(rivers: &Rivers, fault: PixelFault) -> Repair {
    Repair::Repaint(rivers.source.clone(), fault)
}

/// A finding on the box around some pixels, or on two boxes if they lie across the map's seam.
fn boxed(rivers: &Rivers, pixels: &[u32], message: &str) -> Finding {
    let pixels = || pixels.iter().map(|&pixel| rivers.pixel(pixel).at);
    let columns: BTreeSet<_> = pixels().map(|pixel| pixel.x).collect();
    // The pixels touch each other, so only the seam can leave a gap between their columns.
    let west_end = columns
        .iter()
        .zip(columns.iter().skip(1))
        .find(|(x, next)| **x + 1 < **next)
        .map_or(u32::MAX, |(&x, _)| x);
    let side =
        |is_west| PixelBox::around(pixels().filter(|pixel| (pixel.x <= west_end) == is_west));
    let [west, east] =
        [true, false].map(|is_west| side(is_west).map(|side| rivers.source.at_pixels(side)));
    Finding::new(west.unwrap_or_else(|| rivers.source.whole()), message)
        .also(east.map(|east| east.label("and across the map's edge")))
}

pub(super) fn no_rivers(check: &mut Check) {
    needs!(check: rivers);
    if rivers.pixels.is_empty() {
        check.report(Fingerprint::of(&rivers.source), || {
            Finding::new(
                rivers.source.whole(),
                format!("{} has no river at all", rivers.source.name()),
            )
            .advise("draw one: a green source pixel, then a line of blue ones")
        });
    }
}

pub(super) fn river_too_thick(check: &mut Check) {
    if let (Some(RiverFault::Flood(pixel)), Ok(bitmap)) =
        (check.map.river_fault(), &check.map.images().rivers)
    {
        let source = &bitmap.source;
        return check.report(Fingerprint::of(source), || {
            let message = format!(
                "far too much of {} is river: its background was probably filled with a river's \
                 index, or dithered",
                source.name()
            );
            Finding::new(source.at_pixels(*pixel).label("here, for one"), message).advise(
                "make land index 255 (white) and sea index 254 (gray): every other index is a \
                 river",
            )
        });
    }
    needs!(check: rivers);
    for (index, clump) in rivers.clumps.iter().enumerate().filter(|(_, it)| !it.is_one_block()) {
        check.report(fault_at(rivers, clump.pixels[0]).value(clump.pixels.len()), || {
            boxed(rivers, &clump.pixels, "a river is more than one pixel wide")
                .advise(
                    "erase pixels until no 2x2 square of river is left; a darker blue makes a \
                     river wider",
                )
                .repair(repaint(rivers, PixelFault::RiverClump(index)))
        });
    }
}

pub(super) fn river_knot(check: &mut Check) {
    needs!(check: rivers);
    for (index, clump) in rivers.clumps.iter().enumerate().filter(|(_, it)| it.is_one_block()) {
        check.report(fault_at(rivers, clump.pixels[0]), || {
            boxed(rivers, &clump.pixels, "four river pixels form a 2x2 square")
                .advise("erase one of them, so that the river stays connected")
                .repair(repaint(rivers, PixelFault::RiverClump(index)))
        });
    }
}

pub(super) fn river_palette(check: &mut Check) {
    let Some(bitmap) = check.input(&check.map.images().rivers) else { return };
    let Some(RiverFault::Palette(misplaced)) = check.map.river_fault() else { return };
    let source = &bitmap.source;
    let first = misplaced[0];
    check.report(Fingerprint::of(source), || {
        let message = format!(
            "the palette of {} was reordered or trimmed: {}, the color of {} (index {}), is at \
             index {}, which means {}",
            source.name(),
            first.color,
            Role::of(first.standard_index).name(),
            first.standard_index,
            first.index,
            Role::of(first.index).name(),
        );
        Finding::new(source.whole(), message)
            .advise(
                "paste the picture into a copy of the game's rivers.bmp, and never let the editor \
                 remove unused colors",
            )
            .repair(Repair::Resave(source.clone()))
    });
}

pub(super) fn river_unmarked_junction(check: &mut Check) {
    needs!(check: rivers);
    let is_water = |&pixel: &u32| rivers.pixel(pixel).role() == Role::Water;
    for fork in rivers.systems.iter().flat_map(|system| &system.forks).copied().filter(is_water) {
        let pixel = rivers.pixel(fork);
        if !pixel.is_clumped() && pixel.neighbors().filter(is_water).count() >= 3 {
            check.report(fault_at(rivers, fork), || {
                Finding::new(place(rivers, fork), "rivers meet without a merge or split marker")
                    .advise(
                        "paint a tributary's last pixel red (index 1), or a branch's first pixel \
                     yellow (index 2)",
                    )
            });
        }
    }
}

/// The ends of a system without a source that meet another system at a corner, with that pixel.
fn corner_meetings(rivers: &Rivers, system: &System) -> Vec<(u32, u32)> {
    let mut meetings = Vec::new();
    for &end in system.ends.iter().filter(|_| system.sources.is_empty()) {
        let mut others: Vec<_> = rivers
            .corners(end)
            .filter(|&other| rivers.pixel(other).system != rivers.pixel(end).system)
            .collect();
        // A river most likely goes on where another one ends. A lone pixel is an end twice over.
        others.sort_by_key(|&other| rivers.pixel(other).neighbor_count());
        others.dedup_by_key(|other| rivers.pixel(*other).system);
        meetings.extend(
            others
                .into_iter()
                .take(if system.pixels == 1 { 2 } else { 1 })
                .map(|other| (end, other)),
        );
    }
    meetings
}

/// Each gap once, though both its sides may lack a source.
fn diagonal_gaps(rivers: &Rivers) -> Vec<(u32, u32)> {
    let mut seen = BTreeSet::new();
    let gaps = rivers.systems.iter().flat_map(|system| corner_meetings(rivers, system));
    gaps.filter(|&(end, other)| seen.insert((end.min(other), end.max(other)))).collect()
}

pub(super) fn river_diagonal_gap(check: &mut Check) {
    needs!(check: rivers);
    for (end, other) in diagonal_gaps(rivers) {
        check.report(fault_at(rivers, end).value(rivers.pixel(other).at), || {
            let here = rivers.pixel(end).at;
            let there = rivers.pixel(other).at;
            Finding::new(
                place(rivers, end).label("this part has no source"),
                format!("a river breaks where {here} and {there} meet only at a corner"),
            )
            .also([place(rivers, other).label("the other side of the gap")])
            .advise("rivers do not flow diagonally: add a pixel that touches both by an edge")
            .repair(repaint(rivers, PixelFault::RiverGap { end, other }))
        });
    }
}

/// A merge or split that touches too little. It is why its system is cut off from a source.
fn is_dangling(rivers: &Rivers, marker: u32) -> bool {
    let pixel = rivers.pixel(marker);
    pixel.role() != Role::Source && pixel.neighbor_count() < 2
}

pub(super) fn river_without_source(check: &mut Check) {
    needs!(check: rivers);
    for system in rivers.systems.iter().filter(|system| system.sources.is_empty()) {
        // With neither an end nor a marker, it is a ring or a clump, and reported as that.
        let (places, label) = match &system.ends[..] {
            [] => (&system.markers, "a marker"),
            _ => (&system.ends, "an end"),
        };
        let Some(&first) = places.first().filter(|&&first| !rivers.pixel(first).is_clumped())
        else {
            continue;
        };
        if !corner_meetings(rivers, system).is_empty()
            || system.markers.iter().any(|&marker| is_dangling(rivers, marker))
        {
            continue;
        }
        check.report(fault_at(rivers, first), || {
            let help = match system.pixels {
                1 => "a single pixel is probably a mistake: paint over it with the background",
                _ => {
                    "paint its upstream end green (index 0), or join it to another river with a \
                     red pixel"
                }
            };
            Finding::new(
                place(rivers, first).label(label),
                format!("a river of {} has no source", count(system.pixels, "pixel")),
            )
            .also(places[1..].iter().map(|&other| place(rivers, other).label(label)))
            .advise(help)
        });
    }
}

pub(super) fn river_multiple_sources(check: &mut Check) {
    needs!(check: rivers);
    for sources in
        rivers.systems.iter().map(|system| &system.sources).filter(|sources| sources.len() > 1)
    {
        let fault = sources[1..].iter().fold(fault_at(rivers, sources[0]), |fault, &source| {
            fault.value(rivers.pixel(source).at)
        });
        check.report(fault, || {
            let source = |&source| place(rivers, source).label("a source");
            Finding::new(
                source(&sources[0]),
                format!("one river system has {} sources", sources.len()),
            )
            .also(sources[1..].iter().map(source))
            .advise(
                "keep the main river's source, and paint the others blue: a tributary needs none",
            )
        });
    }
}

pub(super) fn river_marker_misplaced(check: &mut Check) {
    needs!(check: rivers);
    let at_a_gap: BTreeSet<_> =
        diagonal_gaps(rivers).into_iter().flat_map(<[u32; 2]>::from).collect();
    for &marker in rivers.systems.iter().flat_map(|system| &system.markers) {
        let pixel = rivers.pixel(marker);
        let touched = pixel.neighbor_count();
        let (wanted, help) = match pixel.role() {
            _ if pixel.is_clumped() || at_a_gap.contains(&marker) => continue,
            Role::Source if touched != 1 => (
                "exactly one",
                "a source is a river's very first pixel: move it there, or paint it blue",
            ),
            Role::Merge if touched < 2 => (
                "two",
                "it ends a tributary, and must touch the main river by an edge; a mouth needs no \
                 marker",
            ),
            Role::Split if touched < 2 => {
                ("two", "it starts a branch, and must touch the main river by an edge")
            }
            _ => continue,
        };
        check.report(fault_at(rivers, marker).value(pixel.index), || {
            let message = format!(
                "a {} touches {}, but must touch {wanted}",
                pixel.role().name(),
                count(touched, "river pixel")
            );
            Finding::new(place(rivers, marker), message).advise(help)
        });
    }
}

pub(super) fn river_loop(check: &mut Check) {
    needs!(check: rivers);
    for ring in &rivers.rings {
        check.report(fault_at(rivers, ring[0]).value(ring.len()), || {
            boxed(rivers, ring, "a river flows in a ring").advise(
                "break the ring; a branch that joins again starts with a yellow pixel and ends \
                 with a red one",
            )
        });
    }
}

pub(super) fn river_flows_inland(check: &mut Check) {
    needs!(check: rivers, provinces, geometry);
    let is_water =
        |patch| provinces.owner_of_patch(patch).is_some_and(|province| province.kind.is_water());
    for system in &rivers.systems {
        let [source] = system.sources[..] else { continue };
        let spot = Spot::from(rivers.pixel(source).at);
        let width = i64::from(geometry.size.width);
        let Some(sea) = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)]
            .into_iter()
            .filter_map(|(east, south)| {
                provinces.at(Spot { x: (spot.x + east).rem_euclid(width), y: spot.y + south })
            })
            .find(|sea| sea.kind == Kind::Sea && !sea.is_ambiguous)
        else {
            continue;
        };
        let ends = || system.ends.iter().copied().filter(|&end| end != source);
        if system.pixels > 1
            && !ends()
                .any(|end| geometry.is_near(rivers.pixel(end).at.into(), MOUTH_REACH, is_water))
        {
            check.report(fault_at(rivers, source), || {
                let message = format!(
                    "a river starts at sea province {} and flows inland",
                    provinces.title(sea.id)
                );
                Finding::new(place(rivers, source).label("its source"), message)
                    .also(ends().map(|end| place(rivers, end).label("an end on dry land")))
                    .advise("it is drawn backwards: move the green pixel to the upstream end")
            });
        }
    }
}
