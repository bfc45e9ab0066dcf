//! rules/default-map.md

use rustc_hash::FxHashMap;

use super::Check;
use crate::finding::{Call, Finding, Fingerprint, Hint, Repair, Safety};
use crate::game::{Id, MAX_PROVINCES, SAFE_MAX_PROVINCES, SMALL_MAX_PROVINCES};
use crate::map::files::Setting;
use crate::map::references::Scope;
use crate::map::{MapView, Province};
use crate::wording::{count, quote};

pub(super) fn default_map_incomplete(check: &mut Check) {
    needs!(check: default_map);
    let source = &default_map.source;
    let settings = [
        ("width", default_map.width, "the width of provinces.bmp"),
        ("height", default_map.height, "the height of provinces.bmp"),
        ("max_provinces", default_map.max_provinces, "the highest province id plus one"),
    ];
    for (key, setting, meaning) in settings {
        let (place, message) = match setting {
            Setting::Valid(_) => continue,
            Setting::Absent => (source.whole(), format!("default.map has no `{key}`")),
            Setting::Invalid(span) => (
                source.at(span),
                format!("`{key}` is {}, not a whole number above 0", quote(source.text(span))),
            ),
        };
        check.report(Fingerprint::of(source).name(key), || {
            Finding::new(place.clone(), &message).advise(format!("set `{key}` to {meaning}"))
        });
    }
}

pub(super) fn map_size_not_multiple_of_256(check: &mut Check) {
    needs!(check: default_map);
    for (key, setting) in [("width", default_map.width), ("height", default_map.height)] {
        let Some(side) = setting.valid().filter(|side| side.value % 256 != 0) else { continue };
        check.report(Fingerprint::of(&default_map.source).name(key).value(side.value), || {
            let below = (side.value / 256).max(1) * 256;
            Finding::new(
                default_map.source.at(side.span),
                format!("the map's {key}, {}, is not a multiple of 256", side.value),
            )
            .advise(format!(
                "use {below} or {}, here and for the canvas of every bitmap",
                below.saturating_add(256)
            ))
        });
    }
}

/// The provinces that are on the map although `max_provinces` leaves no room for them.
pub(super) fn provinces_past_the_max(map: MapView<'_>) -> Vec<&Province> {
    let (Ok(provinces), Ok(max)) = (map.provinces(), map.max_provinces()) else {
        return Vec::new();
    };
    if map.geometry().is_ok() {
        return provinces.checkable().filter(|province| province.id >= max.value).collect();
    }
    let listed = map.areas().iter().flat_map(|areas| &areas.all).flat_map(|area| &area.members);
    let mut provinces: Vec<_> = listed
        .filter(|id| id.value >= max.value)
        .filter_map(|id| provinces.get(id.value))
        .collect();
    provinces.sort_by_key(|province| province.id);
    provinces.dedup_by_key(|province| province.id);
    provinces
}

pub(super) fn max_provinces_too_low(check: &mut Check) {
    needs!(check: default_map, max_provinces, provinces);
    let map = check.map;
    if map.geometry().is_err() {
        check.input(map.areas());
    }
    let past = provinces_past_the_max(map);
    let Some(&last) = past.last() else { return };
    // Rows that are only listed somewhere need room as well, or they would be out of range next.
    let references = map.references(Scope::Tables);
    let unchecked = references.lists().filter(|list| list.is_unchecked);
    let needed = unchecked
        .flat_map(|list| list.ids())
        .map(|id| id.value)
        .filter(|&id| provinces.get(id).is_some())
        .fold(last.id, Id::max)
        .saturating_add(1);

    let source = &default_map.source;
    let max = max_provinces.value;
    let faults = past
        .iter()
        .map(|&province| (Fingerprint::of(source).province(province.id).value(max), province));
    check.report_together(faults, |past| {
        let last = past[past.len() - 1];
        let message = match past.len() {
            1 => format!(
                "max_provinces is {max}, which leaves out province {}",
                provinces.title(last.id)
            ),
            number => format!(
                "max_provinces is {max}, which leaves out {}, up to {}",
                count(number, "province"),
                provinces.title(last.id)
            ),
        };
        let raise = Repair::replace(source, max_provinces.span, needed, Safety::Safe);
        Finding::new(source.at(max_provinces.span).label("must be above the highest id"), message)
            .also([provinces.row(last)])
            .advise(format!("set `max_provinces = {needed}`"))
            .repair((needed - 1 <= MAX_PROVINCES).then_some(raise))
    });
}

pub(super) fn max_provinces_too_high(check: &mut Check) {
    needs!(check: default_map, max_provinces, definitions);
    let max = max_provinces.value;
    let highest = definitions.rows.last().map_or(0, |row| row.id);
    let enough = highest.saturating_add(1).max(SAFE_MAX_PROVINCES);
    if max > enough && max - 1 <= MAX_PROVINCES && definitions.broken.is_empty() {
        check.report(Fingerprint::of(&default_map.source).value(max), || {
            Finding::new(
                default_map.source.at(max_provinces.span),
                format!("max_provinces is {max}, but the highest id is {highest}"),
            )
            .advise(format!("`max_provinces = {enough}` is enough"))
        });
    }
}

pub(super) fn max_provinces_small(check: &mut Check) {
    needs!(check: default_map, max_provinces);
    let max = max_provinces.value;
    if max < SMALL_MAX_PROVINCES {
        check.report(Fingerprint::of(&default_map.source).value(max), || {
            Finding::new(
                default_map.source.at(max_provinces.span),
                format!("max_provinces is only {max}"),
            )
            .advise(format!(
                "set it to {SAFE_MAX_PROVINCES}, as in the base game, even if the map has fewer \
                 provinces"
            ))
        });
    }
}

pub(super) fn too_many_provinces(check: &mut Check) {
    needs!(check: default_map, max_provinces);
    let max = max_provinces.value;
    if max - 1 > MAX_PROVINCES {
        check.report(Fingerprint::of(&default_map.source).value(max), || {
            let message = format!(
                "max_provinces is {max}, but the game can hold only {MAX_PROVINCES} provinces"
            );
            Finding::new(default_map.source.at(max_provinces.span), message)
                .advise("set it to the highest id plus one")
                .advise(Hint::new(
                    "if that is too high, close the gaps between the ids",
                    Call::new("renumber").asking("old", "OLD").asking("new", "NEW"),
                ))
        });
    }
}

pub(super) fn sea_and_lake(check: &mut Check) {
    needs!(check: default_map);
    let source = &default_map.source;
    let lists = &default_map.lists;
    let title = check.titles();
    let mut seas: FxHashMap<_, _> =
        lists.members_of("sea_starts").map(|id| (id.value, id.span)).collect();
    for reserved in lists.members_of("only_used_for_random") {
        seas.remove(&reserved.value);
    }
    for lake in lists.members_of("lakes") {
        let Some(sea) = seas.remove(&lake.value) else { continue };
        check.report(Fingerprint::of(source).province(lake.value), || {
            Finding::new(
                source.at(lake.span).label("a lake here"),
                format!("province {} is both a sea and a lake", title(lake.value)),
            )
            .also([source.at(sea).label("a sea here")])
            .advise(
                "take it out of `sea_starts` or out of `lakes`; until then it is checked as a lake",
            )
        });
    }
}
