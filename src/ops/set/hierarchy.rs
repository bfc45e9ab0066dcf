//! Moves areas between regions, and regions between superregions.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::plan::{ListMoves, SetPlan, SetWork};
use super::{Field, lists};
use crate::edit::{ChangeSet, places, require};
use crate::finding::Error;
use crate::game::{Id, Kind, PlaceKind};
use crate::map::files::{Group, Groups};
use crate::map::{Describer, Grouping, Map, Membership};
use crate::wording::{list, quote};

/// `field` is [`Field::Region`] or [`Field::Superregion`]. Its members are called parts here.
pub(super) fn move_places(work: &mut SetWork, plan: &SetPlan, field: Field) -> Result<(), Error> {
    let is_concerned = |lower: &Field| *lower <= field;
    if !plan.moves.keys().chain(plan.whole_moves.keys()).any(is_concerned) {
        return Ok(());
    }
    let cannot = lists::cannot(field);
    let map = work.draft.map();
    let groups = Vec::from_iter(&file(&map, field)?.all);
    let moves = HierarchyLevel::of(work, &map, &groups, field).moves(work, plan)?;
    if moves.is_empty() {
        return Ok(());
    }

    let mut changes = ChangeSet::default();
    let kind = if field == Field::Region { PlaceKind::Region } else { PlaceKind::Superregion };
    let homeless = lists::join(&mut changes, &groups, &moves, lists::list_key(field));
    for (name, parts) in homeless.map_err(&cannot)? {
        places::define(&mut changes, &map, (kind, name), &parts).map_err(&cannot)?;
        work.made.push((kind, name.to_owned()));
    }
    work.draft.step(changes);
    let joined = work.draft.map();
    let mut changes = ChangeSet::default();
    let groups = Vec::from_iter(&file(&joined, field)?.all);
    lists::leave(&mut changes, &groups, &moves).map_err(&cannot)?;
    work.draft.step(changes);

    let mut by_target: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (part, target) in &moves {
        by_target.entry(target.as_deref()).or_default().push(quote(part));
    }
    lists::tell(work, field, by_target.into_iter().map(|(to, parts)| (to, list(parts))).collect());
    Ok(())
}

fn file(map: &Map, field: Field) -> Result<&Groups<String>, Error> {
    let file = if field == Field::Region { map.regions() } else { map.superregions() };
    require(file, &format!("set the {}", field.noun()))
}

/// One level of the hierarchy, after the levels below it have changed.
struct HierarchyLevel<'a> {
    field: Field,
    below: Field,
    parents: Membership<'a, String>,
    part_of: FxHashMap<Id, &'a str>,
    /// The land and sea of each part.
    provinces_of: BTreeMap<&'a str, Vec<Id>>,
}

impl<'a> HierarchyLevel<'a> {
    fn of(work: &SetWork, map: &'a Map, groups: &[&'a Group<String>], field: Field) -> Self {
        let below = if field == Field::Region { Field::Area } else { Field::Region };
        let describer = Describer::new(map);
        let parents = Membership::of(groups.iter().copied());
        let (part_of, provinces_of) = Default::default();
        let mut level = Self { field, below, parents, part_of, provinces_of };
        for province in &work.provinces.all {
            if let Ok(Some(part)) = below.of(&describer, province.id) {
                level.part_of.insert(province.id, part);
                if province.patch.is_some() || province.in_play {
                    level.provinces_of.entry(part).or_default().push(province.id);
                }
            }
        }
        level
    }

    fn moves(&self, work: &mut SetWork, plan: &SetPlan) -> Result<ListMoves<String>, Error> {
        let (noun, part_noun) = (self.field.noun(), self.below.noun());
        let mut moves = plan.whole_moves.get(&self.field).cloned().unwrap_or_default();
        let mut implied = BTreeSet::new();
        for (&id, target) in plan.moves.get(&self.field).into_iter().flatten() {
            match self.part_of.get(&id) {
                Some(&part) if !moves.contains_key(part) => {
                    moves.insert(part.to_owned(), target.clone());
                    implied.insert(part);
                }
                None if target.is_some() => {
                    let title = work.provinces.title(id);
                    let message = format!("province {title} is in no {part_noun}");
                    let advice = format!("give it one too: a {noun} holds only {part_noun}s");
                    return Err(Error::new(message).advise(advice));
                }
                _ => {}
            }
        }
        moves.retain(|part, target| {
            !self.parents.listings(part).map(|(parent, _)| parent.name()).eq(target.as_deref())
        });
        for part in implied.into_iter().filter(|&part| moves.contains_key(part)) {
            self.ask_about_the_rest(work, plan, part);
        }
        let asked = |part: &str| {
            plan.whole_moves.get(&self.field).is_some_and(|moves| moves.contains_key(part))
        };
        for (&part, ids) in self.provinces_of.iter().filter(|(part, _)| !asked(part)) {
            if let Some(home) = self.home_of_orphan(work, plan, part, ids) {
                moves.entry(part.to_owned()).or_insert(Some(home));
            }
        }
        Ok(moves)
    }

    /// A part moves whole, also with provinces that the user has not chosen.
    fn ask_about_the_rest(&self, work: &mut SetWork, plan: &SetPlan, part: &str) {
        let ids = self.provinces_of.get(part).into_iter().flatten().copied();
        let is_passable = |&id: &Id| work.provinces.get(id).is_some_and(|it| it.kind.is_passable());
        let rest: Vec<_> =
            ids.filter(|&id| plan.target(self.field, id).is_none()).filter(is_passable).collect();
        let message = format!(
            "A {} holds whole {}s, so all of {} would move, with {}.",
            self.field.noun(),
            self.below.noun(),
            quote(part),
            work.titles(rest.iter().copied())
        );
        let listed = rest.iter().filter_map(|&id| work.describer.groups(id, Grouping::Area).ok());
        work.draft.decide(message, listed.flatten().map(|holder| holder.place));
    }

    /// A part that has just got provinces, and is in no parent, goes where most of them were.
    /// Provinces that were nowhere follow their neighbors.
    fn home_of_orphan(
        &self,
        work: &SetWork,
        plan: &SetPlan,
        part: &str,
        ids: &[Id],
    ) -> Option<String> {
        let is_newcomer = |&id: &Id| self.below.of(&work.describer, id).ok() != Some(Some(part));
        if self.parents.has(&part.to_owned())
            || !ids.iter().any(is_newcomer)
            || ids.iter().any(|&id| plan.target(self.field, id).is_some())
        {
            return None;
        }
        let provinces = ids.iter().filter_map(|&id| work.provinces.get(id));
        // A region of seas needs no superregion, and one new sea is no reason to move them all.
        if self.field == Field::Superregion
            && !ids.iter().all(is_newcomer)
            && provinces.clone().all(|it| plan.kind_of(it) != Kind::Land)
        {
            return None;
        }
        let around =
            provinces.flat_map(|it| work.provinces.neighbors_of_kind(it, plan.kind_of(it)));
        work.usual(self.field, ids.iter().copied())
            .or_else(|| work.usual(self.field, around.map(|neighbor| neighbor.id)))
    }
}
