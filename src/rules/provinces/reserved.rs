//! Ids that are kept for the Random New World, and used all the same.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use crate::finding::{Finding, Fingerprint, Hint};
use crate::game::{Id, Kind};
use crate::layers::folder_of;
use crate::map::MapView;
use crate::map::references::scripts::{NATIVES, PROVINCE_NAMES};
use crate::map::references::{FileReferences, Scope};
use crate::parallel;
use crate::rules::Check;
use crate::source::{LayerId, Span};
use crate::wording::{count, list};

/// A finding points at this many of the scripts that use its ids.
const MAX_SCRIPTS_SHOWN: usize = 3;

type ScriptUse<'a> = (&'a FileReferences, Span);

struct InUse<'a> {
    id: Id,
    /// Its entry in the list.
    span: Span,
    /// Its rank among the reserved ids. The id less this is the same all along an unbroken run.
    rank: Id,
    is_painted: bool,
    /// The first use in each script.
    scripts: Vec<ScriptUse<'a>>,
}

impl InUse<'_> {
    /// Such ids have one cause wherever they lie: scripts that were made for another map.
    fn is_only_inherited(&self) -> bool {
        !self.is_painted && self.scripts.iter().all(|(script, _)| script.file.layer != LayerId::Mod)
    }
}

pub(in crate::rules) fn reserved_province_in_use(check: &mut Check) {
    needs!(check: default_map);
    let listed = default_map.lists.members_of("only_used_for_random");
    let reserved: BTreeMap<_, _> = listed.map(|id| (id.value, id.span)).collect();
    let is_in_focus = |id| check.focus().is_none_or(|focus| focus.provinces.contains(id));
    if !reserved.keys().any(is_in_focus) {
        return;
    }
    let (map, source, title) = (check.map, &default_map.source, check.titles());
    let mut scripts = uses_in_scripts(map, &reserved);
    let all = (0..).zip(&reserved).map(|(rank, (&id, &span))| InUse {
        id,
        span,
        rank,
        is_painted: is_painted(map, id),
        scripts: scripts.remove(&id).unwrap_or_default(),
    });
    let in_use = all.filter(|it| it.is_painted || !it.scripts.is_empty());
    let faults: Vec<_> = in_use.map(|it| (Fingerprint::of(source).province(it.id), it)).collect();
    let belong_together = |one: &InUse, next: &InUse| {
        one.id.checked_sub(one.rank) == next.id.checked_sub(next.rank)
            || (one.is_only_inherited() && next.is_only_inherited())
    };
    check.report_in_runs(faults, belong_together, |run| {
        let mut scripts: Vec<_> = run.iter().flat_map(|it| &it.scripts).collect();
        scripts.sort_by_key(|(script, _)| (script.file.layer != LayerId::Mod, &script.file.key));
        scripts.dedup_by_key(|(script, _)| &script.file.key);
        let painted = run.iter().filter(|it| it.is_painted).count();
        let (noun, them) = if run.len() == 1 { ("province", "it") } else { ("provinces", "them") };
        let uses = [
            (painted > 0).then(|| {
                if painted == run.len() {
                    format!("the map shows {them}")
                } else {
                    format!("the map shows {painted} of them")
                }
            }),
            (!scripts.is_empty()).then(|| {
                let verb = if scripts.len() == 1 { "uses" } else { "use" };
                format!("{} {verb} {them}", count(scripts.len(), "script"))
            }),
        ];
        let message = format!(
            "default.map keeps {noun} {} for the Random New World, but {}",
            list(run.iter().map(|it| title(it.id))),
            list(uses.into_iter().flatten())
        );
        let shown = scripts.iter().take(MAX_SCRIPTS_SHOWN);
        Finding::new(source.at(run[0].span).label("in `only_used_for_random`"), message)
            .also(shown.map(|(script, span)| script.locate(*span).label("used here")))
            .advise_all(advice(painted > 0, &scripts))
    });
}

fn advice(is_painted: bool, scripts: &[&ScriptUse]) -> [Hint; 2] {
    if is_painted {
        return [
            "take each such id out of `only_used_for_random`".into(),
            "if it is not meant to be on the map, paint over it and take it out of all scripts"
                .into(),
        ];
    }
    let inherits = scripts.iter().any(|(script, _)| script.file.layer != LayerId::Mod);
    let copy = if inherits { " (first copy a script that is not yours into your mod)" } else { "" };
    [
        format!("in each script, use the id of a province that is on the map{copy}").into(),
        "or take the id out of `only_used_for_random`, and make sure that it is painted".into(),
    ]
}

/// A color that a province in play has too is that province's.
fn is_painted(map: MapView, id: Id) -> bool {
    let (Ok(provinces), Ok(geometry)) = (map.provinces(), map.geometry()) else { return false };
    let province = provinces.get(id).filter(|it| it.kind == Kind::Reserved && !it.is_ambiguous);
    province.and_then(|it| it.patch).is_some_and(|patch| {
        provinces.owner_of_patch(patch).is_none()
            && !geometry.patches[patch].color.is_black_or_white()
    })
}

fn uses_in_scripts<'a>(
    map: MapView<'a>,
    reserved: &BTreeMap<Id, Span>,
) -> BTreeMap<Id, Vec<ScriptUse<'a>>> {
    let ids: FxHashSet<_> = reserved.keys().copied().collect();
    let in_script = |&script: &&'a FileReferences| {
        let sure = script.all.iter().filter(|it| it.role.needs_target());
        let uses = sure.filter_map(|it| Some((it.target.province()?, it.span)));
        let firsts: BTreeMap<_, _> = uses.filter(|(id, _)| ids.contains(id)).rev().collect();
        (script, firsts)
    };
    let mut scripts = map.references(Scope::Scripts).files;
    // The game gives natives to the Random New World too, and a spare name does no harm.
    scripts.retain(|script| ![NATIVES, PROVINCE_NAMES].contains(&folder_of(&script.file.key)));
    let mut uses: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (script, firsts) in parallel::map(&scripts, in_script) {
        for (id, span) in firsts {
            uses.entry(id).or_default().push((script, span));
        }
    }
    uses
}
