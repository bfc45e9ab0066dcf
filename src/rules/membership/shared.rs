//! A province, an area or a region that is in two groups of one kind.

use std::cell::LazyCell;
use std::hash::Hash;
use std::sync::Arc;

use super::Borders;
use crate::finding::{Call, Finding, Fingerprint, Hint, Repair, Safety};
use crate::game::{Id, PlaceKind};
use crate::map::files::{Group, Groups};
use crate::map::{Input, ListedIn, Map, Membership};
use crate::rules::{Check, provinces};
use crate::wording::{list, quote};

type GroupsOf<T> = fn(&Map) -> &Input<Groups<T>>;

/// Picks the listing to keep.
type Chooser<'c, 'a, T> = &'c dyn Fn(&T, &Membership<'a, T>) -> Option<ListedIn<'a, T>>;

/// A kind of group: its plural, such as "climates", and its option of `edit set`.
pub(in crate::rules) type GroupKind = (&'static str, &'static str);

/// There is no fix.
pub(in crate::rules) fn report_shared_provinces<'a>(
    check: &mut Check,
    groups: impl IntoIterator<Item = &'a Group<Id>>,
    family: GroupKind,
) {
    report_provinces(check, &Membership::of(groups), family, &|_, _| None);
}

/// For areas and continents, which lie together on the map. `groups_of` picks them from any map.
pub(in crate::rules) fn report_shared_land<'a>(
    check: &mut Check<'a>,
    groups: impl IntoIterator<Item = &'a Group<Id>>,
    family: GroupKind,
    groups_of: GroupsOf<Id>,
) {
    let map = check.map;
    let chooser =
        LazyCell::new(|| Keeper::new(Borders::of_provinces(map), map.lower().map(groups_of)));
    report_provinces(check, &Membership::of(groups), family, &|id, all| chooser.choose(id, all));
}

fn report_provinces<'a>(
    check: &mut Check,
    groups: &Membership<'a, Id>,
    family: GroupKind,
    choose: Chooser<'_, 'a, Id>,
) {
    let map = check.map;
    let title = check.titles();
    for (&id, again) in groups.shared().filter(|&(&id, _)| provinces::may_have_row(map, id)) {
        let fault = Fingerprint::of(&again.0.source).province(id);
        check.report(with_groups(fault, groups, &id), || {
            describe(
                (&format!("province {}", title(id)), &id.to_string()),
                family,
                groups.listings(&id),
                again,
                choose(&id, groups),
            )
        });
    }
}

/// `kind` is that of the members: areas or regions.
pub(in crate::rules) fn report_shared_names<'a>(
    check: &mut Check<'a>,
    groups: &'a [Group<String>],
    kind: PlaceKind,
) {
    let map = check.map;
    let (family, groups_of): (_, GroupsOf<String>) = match kind {
        PlaceKind::Area => (("regions", "--region"), Map::regions),
        _ => (("superregions", "--superregion"), Map::superregions),
    };
    let chooser =
        LazyCell::new(|| Keeper::new(Borders::of_places(map, kind), map.lower().map(groups_of)));
    let groups = Membership::of(groups);
    for (name, again) in groups.shared() {
        check.report(
            with_groups(Fingerprint::of(&again.0.source).name(name), &groups, name),
            || {
                let subject = format!("the {} {}", kind.name(), quote(name));
                describe(
                    (&subject, name),
                    family,
                    groups.listings(name),
                    again,
                    chooser.choose(name, &groups),
                )
            },
        );
    }
}

fn with_groups<T: Hash + Ord>(
    fault: Fingerprint,
    groups: &Membership<T>,
    member: &T,
) -> Fingerprint {
    let mut names: Vec<_> = groups.listings(member).map(|(group, _)| group.name()).collect();
    names.sort_unstable();
    names.into_iter().fold(fault, Fingerprint::name)
}

/// `subject` is the member in words, and `which` as `edit set` takes it.
fn describe<'a, T>(
    (subject, which): (&str, &str),
    (plural, option): GroupKind,
    listings: impl Iterator<Item = ListedIn<'a, T>>,
    again: ListedIn<'a, T>,
    kept: Option<ListedIn<'a, T>>,
) -> Finding {
    let listings: Vec<_> = listings.collect();
    let besides =
        |one: &'a Group<T>| listings.iter().copied().filter(move |&(it, _)| !std::ptr::eq(it, one));
    let place = |(group, span): ListedIn<T>| {
        group.source.at(span).label(format!("in {}", quote(group.name())))
    };
    let names = list(listings.iter().map(|(group, _)| quote(group.name())));
    let finding =
        Finding::new(place(again), format!("{subject} is in {} {plural}: {names}", listings.len()))
            .also(besides(again.0).map(place));
    let Some((group, _)) = kept else {
        return finding
            .advise(Hint::new("keep it in only one of them", Call::set(which, option, None)));
    };
    finding
        .advise(Hint::new(
            format!("keep it in only one of them (most likely {})", quote(group.name())),
            Call::set(which, option, Some(group.name())),
        ))
        .repair(Repair::Remove {
            source: Arc::clone(&group.source),
            entries: besides(group).map(|(_, span)| span).collect(),
            safety: Safety::Unsafe,
        })
}

/// Guesses which of its groups a member belongs in.
struct Keeper<'a, T> {
    borders: Borders<'a, T>,
    /// The groups as the game or the parent mod has them.
    below: Membership<'a, T>,
}

impl<'a, T: Hash + Ord> Keeper<'a, T> {
    fn new(borders: Borders<'a, T>, below: Option<&'a Input<Groups<T>>>) -> Self {
        Self { borders, below: Membership::of(below.into_iter().flatten().flat_map(|it| &it.all)) }
    }

    /// Of the groups that it borders on, one that the mod has moved it to, or else the one with
    /// the longest border.
    fn choose<'g>(&self, member: &T, groups: &Membership<'g, T>) -> Option<ListedIn<'g, T>> {
        let rank = |(group, _): ListedIn<T>| {
            let length = self.borders.length_with(member, group, groups);
            let was_there = self.below.listings(member).any(|(it, _)| it.is(group.name()));
            // A group of this one member alone was made for it.
            (length > 0 || group.members.len() == 1).then_some((
                !was_there,
                group.members.len() == 1,
                length,
            ))
        };
        let best = groups.listings(member).filter_map(rank).max()?;
        let mut tied = groups.listings(member).filter(|&listing| rank(listing) == Some(best));
        tied.next().filter(|_| tied.next().is_none())
    }
}
