//! Each province in one area and on one continent, each area in one region, and so on up.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use crate::finding::{Finding, Fingerprint, Hint, Repair, Safety, Severity};
use crate::game::{Id, Kind, PlaceKind};
use crate::map::files::{Group, Groups};
use crate::map::{Map, Membership, Provinces};
use crate::rules::Check;
use crate::rules::membership::{self, Borders};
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
fn report_orphans<'a, T>(
    check: &mut Check<'a>,
    in_use: &[&'a Group<T>],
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
    let child_names = LazyCell::new(|| Speller::new(children.names()));
    let map = check.map;
    let borders = LazyCell::new(|| Borders::of_places(map, child_kind));
    for child in in_use.iter().filter(|child| !listed.has(&child.name.value)) {
        let fault = Fingerprint::of(&child.source).name(child.name());
        check.report_at_most(worst(child.name()), fault, || {
            let name = quote(child.name());
            let message = format!("the {child_noun} {name} is in no {parent_noun}");
            let finding = Finding::new(child.place(), message);
            let stem = child.name().strip_suffix(&format!("_{child_noun}"));
            let stem =
                stem.filter(|stem| !defined.contains(stem) && listed.has(&(*stem).to_owned()));
            let typo = stem.or_else(|| speller.nearest(child.name()));
            if let Some((typo, (parent, span))) =
                typo.and_then(|it| Some((it, listed.listing(&it.to_owned())?)))
            {
                // It is sure only if no other name is as near to the typo.
                let meant = child_names.guess(typo).filter(|it| !it.has_rival);
                let is_sure = stem.is_some() || meant.is_some_and(|it| it.word == child.name());
                let respell = Repair::replace(&parent.source, span, child.name(), Safety::Unsafe);
                return finding
                    .also([parent.source.at(span).label("this may be a typo for it")])
                    .advise(format!("if {} is a typo, write {name} there", quote(typo)))
                    .cured_in(&parents.source)
                    .repair(is_sure.then_some(respell));
            }
            let finding = finding.also([parents.source.whole().label("should list it")]);
            let Some(parent) = borders.likeliest(&child.name.value, &listed) else {
                let help = format!("add it to a {parent_noun} in {}", parents.source.path);
                let help = Hint::to_move(help, child.name(), parent_kind, None);
                return finding.advise(help).cured_in(&parents.source);
            };
            let list = parent.list.filter(|_| !borders.is_new_land(&child.name.value, &listed));
            finding
                .also([parent.place().label("it has its longest border with this one")])
                .advise(Hint::to_move(
                    format!("add it to its {parent_noun} (most likely {})", quote(parent.name())),
                    child.name(),
                    parent_kind,
                    Some(parent.name()),
                ))
                .cured_in(&parents.source)
                .repair(list.map(|list| Repair::EnlistPlace {
                    name: child.name().to_owned(),
                    list: parent.source.at(list),
                }))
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
    membership::report_shared_land(check, &areas.all, ("areas", "--area"), Map::areas);
}

pub(in crate::rules) fn area_in_two_regions(check: &mut Check) {
    needs!(check: regions);
    membership::report_shared_names(check, &regions.all, PlaceKind::Area);
}

pub(in crate::rules) fn province_in_two_continents(check: &mut Check) {
    needs!(check: continents);
    membership::report_shared_land(
        check,
        continents.real_continents(),
        ("continents", "--continent"),
        Map::continents,
    );
}

pub(in crate::rules) fn region_in_two_superregions(check: &mut Check) {
    needs!(check: superregions);
    membership::report_shared_names(check, &superregions.all, PlaceKind::Region);
}
