//! The heightmap, by itself and under the provinces.

use std::sync::Arc;

use crate::finding::{Call, Finding, Fingerprint, Hint};
use crate::game::{HIGHEST_SEA, Kind, LOWEST_LAND};
use crate::map::pixels::CLIFF;
use crate::map::{MapView, Province, Provinces};
use crate::rules::{Check, terrain};
use crate::source::{Location, Source};
use crate::wording::count;

pub(in crate::rules) fn heightmap_not_gray(check: &mut Check) {
    needs!(check: heights);
    let source = &heights.source;
    let faults = heights
        .relief
        .off_gray
        .iter()
        .map(|entry| (Fingerprint::of(source).value(entry.0).value(entry.1), entry));
    check.report_together(faults, |entries| {
        let &(index, color, pixel) = entries[0];
        let message = format!(
            "the palette of {} is not plain gray: index {index} is {color}, not \
             {index},{index},{index}",
            source.name()
        );
        Finding::new(source.at_pixels(pixel).label(format!("a pixel of index {index}")), message)
            .advise("the index is the height: set Image > Mode > Grayscale, and export again")
    });
}

pub(in crate::rules) fn heightmap_cliff(check: &mut Check) {
    needs!(check: heights);
    let [steepest, others @ ..] = &heights.relief.steepest[..] else { return };
    let source = &heights.source;
    let size = check.map.size().as_ref();
    check.report(Fingerprint::of(source).pixel(steepest.1).value(heights.relief.cliffs), || {
        let place = |&(step, pixel)| source.at_pixels(pixel).label(format!("a step of {step}"));
        let message = format!(
            "the height jumps by over {CLIFF} from one pixel to the next in {}",
            count(heights.relief.cliffs, "place")
        );
        Finding::new(place(steepest), message).also(others.iter().map(place)).advise(
            if size.is_ok_and(|size| heights.relief.cliffs > size.pixels() / 20) {
                "that is most likely noise, or a palette out of order: go back to the last \
                 good version"
            } else {
                "smooth those slopes with a blur"
            },
        )
    });
}

/// The percentage of a province that lies on the wrong side of sea level, if over half does.
pub(super) fn share_on_the_wrong_side(map: MapView, province: &Province) -> Option<u64> {
    let heights = map.heights().as_ref().ok()?;
    let geometry = map.geometry().as_ref().ok()?;
    let [low, high] = *heights.low_and_high.get(province.patch?)?;
    let wrong = u64::from(if province.kind == Kind::Sea { high } else { low });
    let all = u64::from(geometry.patches[province.patch?].pixels);
    (wrong * 2 > all).then(|| (wrong * 100).div_ceil(all))
}

pub(in crate::rules) fn is_probable_sea(map: MapView, province: &Province) -> bool {
    province.kind == Kind::Land
        && share_on_the_wrong_side(map, province).is_some()
        && terrain::mismatched_share(map, province).is_some()
}

/// Like [`is_probable_sea`], but an input that is unavailable may have said the same.
pub(in crate::rules) fn may_be_sea(map: MapView, province: &Province) -> bool {
    let no_heights = map.heights().as_ref().err();
    let no_terrain = map.terrain_pixels().as_ref().err().or(map.terrain().as_ref().err());
    // A mod that has neither bitmap leaves the coast as the game has it.
    let has_neither =
        [no_heights, no_terrain].iter().all(|it| it.is_some_and(|it| it.cause.is_missing_file()));
    province.kind == Kind::Land
        && !has_neither
        && (no_heights.is_some() || share_on_the_wrong_side(map, province).is_some())
        && (no_terrain.is_some() || terrain::mismatched_share(map, province).is_some())
}

/// The box of a province's largest piece, on another bitmap of the map's size.
pub(in crate::rules) fn province_on(
    bitmap: &Arc<Source>,
    provinces: &Provinces,
    province: &Province,
) -> Location {
    provinces.largest_piece(province).map_or_else(
        || bitmap.whole(),
        |piece| bitmap.at_pixels(piece.bounds).label("the box around it"),
    )
}

pub(in crate::rules) fn probable_sea(check: &mut Check) {
    let map = check.map;
    needs!(check: provinces, default_map, geometry; heights, terrain, terrain_pixels, climate);
    for province in provinces.checkable().filter(|province| is_probable_sea(map, province)) {
        check.report(Fingerprint::of(&default_map.source).province(province.id), || {
            let seas = default_map.lists.all.iter().find(|list| list.is("sea_starts"));
            let message = format!(
                "province {} counts as land, but lies under water and has water terrain",
                provinces.title(province.id)
            );
            Finding::new(provinces.row(province), message)
                .also([seas.map_or_else(
                    || default_map.source.whole(),
                    |seas| seas.place().label("it is not in this list"),
                )])
                .also([province_on(&geometry.source, provinces, province)])
                .advise(Hint::new(
                    "add it to `sea_starts` or `lakes`",
                    Call::set(province.id, "--kind", Some("sea")),
                ))
                .advise("if it is meant as land, raise it and paint its terrain")
                .cured_in(&default_map.source)
        });
    }
}

pub(in crate::rules) fn land_below_sea_level(check: &mut Check) {
    report_levels(
        check,
        Kind::Land,
        "below",
        &format!("raise it to {} or more: below {LOWEST_LAND} is sea floor", HIGHEST_SEA + 1),
    );
}

pub(in crate::rules) fn sea_above_sea_level(check: &mut Check) {
    report_levels(
        check,
        Kind::Sea,
        "above",
        &format!(
            "lower it to under {LOWEST_LAND}; if it is a lake or land, take it out of `sea_starts`"
        ),
    );
}

fn report_levels(check: &mut Check, kind: Kind, side: &str, help: &str) {
    needs!(check: provinces, heights; geometry, climate);
    let map = check.map;
    for province in provinces.checkable_of(kind).filter(|province| !is_probable_sea(map, province))
    {
        let Some(share) = share_on_the_wrong_side(map, province) else { continue };
        check.report(Fingerprint::of(&heights.source).province(province.id), || {
            let message = format!(
                "{share}% of {} province {} lies {side} sea level",
                kind.name(),
                provinces.title(province.id)
            );
            Finding::new(province_on(&heights.source, provinces, province), message)
                .also([provinces.row(province)])
                .advise(help)
                .advise(super::follow_the_coast())
        });
    }
}
