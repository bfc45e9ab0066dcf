//! What an area holds.

use rustc_hash::FxHashMap;

use crate::finding::{Finding, Fingerprint, Hint, Severity};
use crate::game::{Id, Kind, PlaceKind};
use crate::map::files::Group;
use crate::map::{Membership, Province, Provinces};
use crate::rules::Check;
use crate::source::Span;
use crate::wording::{list, quote};

fn members<'a>(
    area: &'a Group<Id>,
    provinces: &'a Provinces,
    kinds: &'a [Kind],
) -> impl Iterator<Item = (&'a Province, Span)> + Clone {
    let checkable =
        area.members.iter().filter_map(|id| Some((provinces.get_checkable(id.value)?, id.span)));
    checkable.filter(|(province, _)| kinds.contains(&province.kind))
}

/// Reports provinces that do not belong in their area. `problem` gets their titles.
fn report_intruders<'a>(
    check: &mut Check,
    worst: Severity,
    area: &Group<Id>,
    intruders: impl Iterator<Item = (&'a Province, Span)>,
    problem: impl Fn(String) -> String,
    (help, new_area): (&str, Option<&str>),
) {
    let title = check.titles();
    let faults = intruders.map(|intruder| {
        (Fingerprint::of(&area.source).name(area.name()).province(intruder.0.id), intruder)
    });
    let describe = |intruders: &[(&Province, Span)]| {
        let place = |&(province, span): &(&Province, Span)| {
            area.source.at(span).label(province.kind.name())
        };
        let ids: Vec<_> = intruders.iter().map(|(province, _)| province.id.to_string()).collect();
        let titles = list(intruders.iter().map(|(province, _)| title(province.id)));
        Finding::new(
            place(&intruders[0]),
            format!("the area {} {}", quote(area.name()), problem(titles)),
        )
        .also(intruders[1..].iter().map(place))
        .advise(Hint::to_move(help, ids.join(","), PlaceKind::Area, new_area))
    };
    let admitted = check.admit_at_most(worst, faults, |one| describe(std::slice::from_ref(one)));
    check.report_admitted(admitted, |_, _| true, describe);
}

pub(in crate::rules) fn area_mixes_land_and_sea(check: &mut Check) {
    needs!(check: provinces, areas; climate);
    for area in &areas.all {
        let [land, sea] = [&[Kind::Land], &[Kind::Sea]].map(|kind| members(area, provinces, kind));
        let (fewer, kind, other) = match (land.clone().count(), sea.clone().count()) {
            (0, _) | (_, 0) => continue,
            (lands, seas) if lands < seas => (land, "land", "seas"),
            _ => (sea, "sea", "land"),
        };
        let help =
            ("if `sea_starts` in default.map is right, give land and sea areas of their own", None);
        report_intruders(
            check,
            Severity::Warning,
            area,
            fewer,
            |titles| format!("holds {kind} among its {other}: {titles}"),
            help,
        );
    }
}

pub(in crate::rules) fn area_holds_impassable(check: &mut Check) {
    needs!(check: provinces, areas; climate);
    for area in &areas.all {
        let impassable = members(area, provinces, &[Kind::Lake, Kind::Wasteland]);
        let help = ("lakes and wasteland need no area, so take them out", Some("none"));
        // Only an area with land that can be owned is one that a mission may ask for.
        let has_land = members(area, provinces, &[Kind::Land]).next().is_some();
        report_intruders(
            check,
            if has_land { Severity::Warning } else { Severity::Note },
            area,
            impassable,
            |titles| format!("holds lake or wasteland: {titles}"),
            help,
        );
    }
}

pub(in crate::rules) fn area_not_contiguous(check: &mut Check) {
    needs!(check: provinces, areas, adjacencies; geometry, climate);
    let membership = Membership::of(&areas.all);
    let mut crossings: FxHashMap<Id, Vec<Id>> = FxHashMap::default();
    for row in &adjacencies.rows {
        crossings.entry(row.from.value).or_default().push(row.to.value);
        crossings.entry(row.to.value).or_default().push(row.from.value);
    }
    let has_several = |area: &Group<Id>| {
        let mut land = members(area, provinces, &[Kind::Land]).map(|(province, _)| province.id);
        land.next().is_some_and(|first| land.any(|other| other != first))
    };
    let mut with_several = FxHashMap::default();
    for province in provinces.checkable_of(Kind::Land) {
        let Some((area, span)) = membership.listing(&province.id) else { continue };
        let neighbors =
            || provinces.neighbors_of_kind(province, Kind::Land).map(|neighbor| neighbor.id);
        let mut reached =
            neighbors().chain(crossings.get(&province.id).into_iter().flatten().copied());
        if neighbors().next().is_none()
            || reached.any(|other| membership.may_be_together(&province.id, &other))
            || provinces.has_unknown_neighbor(province)
            || !*with_several.entry(area.name.span.start).or_insert_with(|| has_several(area))
        {
            continue;
        }
        check.report(Fingerprint::of(&area.source).name(area.name()).province(province.id), || {
            let message = format!(
                "province {} touches no other province of its area, {}",
                provinces.title(province.id),
                quote(area.name())
            );
            Finding::new(area.source.at(span), message)
                .advise("check if the id is mistyped, or belongs in a neighbor's area")
                .advise(Hint::to_move("move it", province.id, PlaceKind::Area, None))
        });
    }
}
