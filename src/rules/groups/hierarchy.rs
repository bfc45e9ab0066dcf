//! Each province in one area and on one continent, each area in one region, and so on up.

use rustc_hash::FxHashSet;

use crate::finding::{Finding, Fingerprint, Severity};
use crate::game::{Id, Kind, PlaceKind};
use crate::map::files::{Group, Groups};
use crate::map::{Membership, Provinces};
use crate::rules::{Check, membership};
use crate::wording::quote;
use crate::wording::spelling::Speller;

pub(in crate::rules) fn province_without_area(check: &mut Check) {
    needs!(check: provinces, areas; climate);
    let home = (areas.source.whole(), PlaceKind::Area);
    membership::report_unlisted(
        check,
        provinces,
        &[Kind::Land, Kind::Sea],
        &Membership::of(&areas.all),
        home,
    );
}

pub(in crate::rules) fn province_without_continent(check: &mut Check) {
    report_without_continent(check, Kind::Land);
}

pub(in crate::rules) fn wasteland_without_continent(check: &mut Check) {
    report_without_continent(check, Kind::Wasteland);
}

fn report_without_continent(check: &mut Check, kind: Kind) {
    needs!(check: provinces, continents; climate);
    let home = (continents.source.whole(), PlaceKind::Continent);
    membership::report_unlisted(
        check,
        provinces,
        &[kind],
        &Membership::of(continents.real_continents()),
        home,
    );
}

/// The areas with a province of a wanted kind, each name once.
pub(in crate::rules) fn areas_holding<'a>(
    areas: &'a Groups<Id>,
    provinces: &Provinces,
    is_wanted: fn(Kind) -> bool,
) -> Vec<&'a Group<Id>> {
    let holds = |area: &&Group<Id>| {
        area.members
            .iter()
            .filter_map(|id| provinces.get_checkable(id.value))
            .any(|province| is_wanted(province.kind))
    };
    let mut seen = FxHashSet::default();
    areas.all.iter().filter(holds).filter(|area| seen.insert(area.name())).collect()
}

/// The regions with one of these areas, each name once.
pub(in crate::rules) fn regions_holding<'a>(
    regions: &'a Groups<String>,
    areas: &[&Group<Id>],
) -> Vec<&'a Group<String>> {
    let areas: FxHashSet<_> = areas.iter().map(|area| area.name()).collect();
    let holds = |region: &&Group<String>| {
        region.members.iter().any(|area| areas.contains(area.value.as_str()))
    };
    let mut seen = FxHashSet::default();
    regions.all.iter().filter(holds).filter(|region| seen.insert(region.name())).collect()
}

pub(in crate::rules) fn area_without_region(check: &mut Check) {
    needs!(check: provinces, areas, regions; climate);
    let in_use = areas_holding(areas, provinces, Kind::is_passable);
    let with_land = areas_holding(areas, provinces, |kind| kind == Kind::Land);
    let with_land: FxHashSet<_> = with_land.iter().map(|area| area.name()).collect();
    // Shipped mods leave seas out.
    let worst =
        |area: &str| if with_land.contains(area) { Severity::Error } else { Severity::Warning };
    report_orphans(check, &in_use, (areas, PlaceKind::Area), (regions, PlaceKind::Region), worst);
}

pub(in crate::rules) fn region_without_superregion(check: &mut Check) {
    needs!(check: provinces, areas, regions, superregions; climate);
    let with_land =
        regions_holding(regions, &areas_holding(areas, provinces, |kind| kind == Kind::Land));
    report_orphans(
        check,
        &with_land,
        (regions, PlaceKind::Region),
        (superregions, PlaceKind::Superregion),
        |_| Severity::Warning,
    );
}

/// Reports those children `in_use` that no parent lists.
fn report_orphans<T>(
    check: &mut Check,
    in_use: &[&Group<T>],
    (children, child_kind): (&Groups<T>, PlaceKind),
    (parents, parent_kind): (&Groups<String>, PlaceKind),
    worst: impl Fn(&str) -> Severity,
) {
    let [child_noun, parent_noun] = [child_kind, parent_kind].map(PlaceKind::name);
    let listed = Membership::of(&parents.all);
    let defined = FxHashSet::from_iter(children.names());
    let entries = parents.all.iter().flat_map(|parent| &parent.members);
    let undefined = entries.map(|entry| &*entry.value).filter(|name| !defined.contains(name));
    let speller = Speller::new(undefined);
    for child in in_use.iter().filter(|child| !listed.has(&child.name.value)) {
        let fault = Fingerprint::of(&child.source).name(child.name());
        check.report_at_most(worst(child.name()), fault, || {
            let name = quote(child.name());
            let message = format!("the {child_noun} {name} is in no {parent_noun}");
            let finding = Finding::new(child.place(), message);
            let slip = speller.nearest(child.name());
            match slip.and_then(|slip| Some((slip, listed.listing(&slip.to_owned())?))) {
                Some((slip, (parent, span))) => finding
                    .also([parent.source.at(span).label("this may be a typo for it")])
                    .advise(format!("if {} is a typo, write {name} there", quote(slip))),
                None => finding
                    .also([parents.source.whole().label("should list it")])
                    .advise(format!("add it to a {parent_noun} in {}", parents.source.path)),
            }
        });
    }
}

pub(in crate::rules) fn unknown_area(check: &mut Check) {
    needs!(check: areas, regions);
    report_unknown_members(check, regions, areas, PlaceKind::Area);
}

pub(in crate::rules) fn unknown_region(check: &mut Check) {
    needs!(check: regions, superregions);
    report_unknown_members(check, superregions, regions, PlaceKind::Region);
}

fn report_unknown_members<T>(
    check: &mut Check,
    parents: &Groups<String>,
    children: &Groups<T>,
    kind: PlaceKind,
) {
    let uses = parents.all.iter().flat_map(|parent| {
        parent.members.iter().map(move |name| (parent.name(), &parent.source, name))
    });
    membership::report_undefined(
        check,
        uses,
        &children.names().collect::<Vec<_>>(),
        (children.source.whole(), kind),
    );
}

pub(in crate::rules) fn province_in_two_areas(check: &mut Check) {
    needs!(check: areas);
    membership::report_shared_provinces(check, &areas.all, "areas");
}

pub(in crate::rules) fn area_in_two_regions(check: &mut Check) {
    needs!(check: regions);
    membership::report_shared_names(check, &regions.all, "area", "regions");
}

pub(in crate::rules) fn province_in_two_continents(check: &mut Check) {
    needs!(check: continents);
    membership::report_shared_provinces(check, continents.real_continents(), "continents");
}

pub(in crate::rules) fn region_in_two_superregions(check: &mut Check) {
    needs!(check: superregions);
    membership::report_shared_names(check, &superregions.all, "region", "superregions");
}
