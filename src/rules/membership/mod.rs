//! What the rules about areas, continents, climates and trade nodes have in common.

mod borders;
mod guess;
mod shared;

pub(super) use borders::Borders;
pub(super) use shared::*;

use std::cell::LazyCell;
use std::sync::Arc;

use guess::{Guesser, Homes};
use rustc_hash::FxHashSet;

use super::{Check, images, provinces, references};
use crate::finding::{Call, Finding, Fingerprint, Hint, Repair, Safety, Severity};
use crate::game::{Id, Kind, PlaceKind};
use crate::map::{Membership, Province, Provinces};
use crate::source::{Location, Source, Spanned};
use crate::wording::quote;
use crate::wording::spelling::{Guess, Speller};

const LOOKS_LIKE_WATER: &str =
    "it looks like water: first check if it belongs in `sea_starts` or `lakes`";

/// Reports the provinces of some kinds that are in no group, and suggests their neighbors' group.
/// `home` is the file or folder that should list them.
pub(super) fn report_unlisted(
    check: &mut Check,
    provinces: &Provinces,
    kinds: &[Kind],
    groups: &Membership<Id>,
    (home, group_kind): (Location, PlaceKind),
) {
    let noun = group_kind.name();
    let map = check.map;
    let is_unlisted = |it: &&Province| kinds.contains(&it.kind) && !groups.has(&it.id);
    let guesser = LazyCell::new(|| Guesser {
        provinces,
        geometry: map.geometry().as_deref().ok(),
        adjacencies: map.adjacencies().as_deref().ok(),
        listed: groups.iter().map(|(&id, group)| (id, group)).collect(),
        unknown: groups
            .iter()
            .filter(|&(&id, _)| provinces.get(id).is_none())
            .flat_map(|(id, _)| groups.listings(id).map(|(group, _)| (*id, group.name())))
            .collect(),
        may_be_large: group_kind != PlaceKind::Area,
    });
    let guesses = LazyCell::new(|| {
        let unlisted = provinces.checkable().filter(is_unlisted);
        guesser.guess(&Vec::from_iter(unlisted.filter(|it| !images::may_be_sea(map, it))))
    });
    // The game's wastelands are in other lists too, such as trade nodes, so only the history tells.
    let may_be_wasteland =
        |it: &Province| it.kind == Kind::Land && references::lacks_history(map, it.id);
    for province in provinces.checkable().filter(is_unlisted) {
        // Shipped mods leave seas out.
        let worst = if province.kind == Kind::Sea { Severity::Warning } else { Severity::Error };
        check.report_at_most(worst, Fingerprint::of(&home.source).province(province.id), || {
            let id = province.id;
            let message = format!(
                "{} province {} is in no {noun}",
                province.kind.name(),
                provinces.title(id)
            );
            let finding = Finding::new(provinces.row(province), message);
            let unlisted = || home.clone().label("should list it");

            let is_wasteland = group_kind == PlaceKind::Area && may_be_wasteland(province);
            let wasteland = is_wasteland.then(|| {
                Hint::new(
                    format!("if it is wasteland, add {id} to `impassable` in climate.txt"),
                    Call::set(id, "--kind", Some("wasteland")),
                )
            });
            let condition = match (is_wasteland, province.patch) {
                (true, _) => "if not, ",
                (false, None) => "if it is painted on provinces.bmp, ",
                (false, Some(_)) => "",
            };
            let add = |place: String, name| {
                Hint::to_move(format!("{condition}add {id} to {place}"), id, group_kind, name)
            };
            let guess = guesses.get(&id).copied();
            let bordering = guesser.likeliest(province, &Homes::default());
            let has_model = group_kind == PlaceKind::Area && guess.and(bordering).is_some();
            let complete = provinces::or_complete_it(provinces, province).filter(|_| has_model);
            let label = if bordering.is_some() {
                "it has its longest border with this one"
            } else {
                "it is near this one"
            };
            match bordering.or(guess) {
                _ if images::is_probable_sea(map, province) => {
                    finding.also([unlisted()]).advise(LOOKS_LIKE_WATER).cured_elsewhere()
                }
                Some(group) => finding
                    .also([group.place().label(label)])
                    .advise_all(wasteland)
                    .advise(add(
                        format!("its {noun} (most likely {})", quote(group.name())),
                        Some(group.name()),
                    ))
                    .cured_in(&group.source)
                    .advise_all(complete)
                    .repair(guess.and_then(|group| {
                        Some(Repair::Enlist {
                            province: id,
                            list: group.source.at(group.list?),
                            safety: Safety::Unsafe,
                        })
                    })),
                None => finding
                    .also([unlisted()])
                    .advise_all(wasteland)
                    .advise(add(format!("its {noun} in {}", home.file()), None))
                    .cured_in(&home.source),
            }
        });
    }
}

/// Reports the names in `uses` that are not `defined`, and suggests the nearest that is.
/// Each use comes with the group or entry that holds it; `home` is where it should be defined.
pub(super) fn report_undefined<'a>(
    check: &mut Check,
    uses: impl IntoIterator<Item = (&'a str, &'a Arc<Source>, &'a Spanned<String>)>,
    defined: &[&str],
    (home, kind): (Location, PlaceKind),
) {
    let noun = if kind == PlaceKind::Terrain { "terrain category" } else { kind.name() };
    let uses: Vec<_> = uses.into_iter().collect();
    let known: FxHashSet<_> = defined.iter().copied().collect();
    let used: FxHashSet<_> = uses.iter().map(|(_, _, name)| name.value.as_str()).collect();
    // A name that nothing else uses is the likelier one.
    let spellers = LazyCell::new(|| {
        let (used, unused) = defined.iter().partition::<Vec<_>, _>(|&name| used.contains(name));
        [unused, used].map(Speller::new)
    });
    for &(user, source, name) in
        uses.iter().filter(|(_, _, name)| !known.contains(name.value.as_str()))
    {
        check.report(Fingerprint::of(source).name(&name.value).name(user), || {
            let with_ending = known.get(&*format!("{}_{}", name.value, kind.name()));
            let guess = with_ending
                .map(|&word| Guess { word, has_rival: false })
                .or_else(|| spellers.iter().find_map(|speller| speller.guess(&name.value)));
            let nearest = || spellers.iter().find_map(|speller| speller.nearest(&name.value));
            let meant = guess.map(|guess| guess.word).or_else(nearest);
            // An area or a region has one parent, so a name that is in use is not free.
            let is_taken = |meant: &str| {
                matches!(kind, PlaceKind::Area | PlaceKind::Region) && used.contains(meant)
            };
            let sure = guess.filter(|guess| !guess.has_rival && !is_taken(guess.word));
            let help = match meant {
                Some(meant) => format!("did you mean {}?", quote(meant)),
                None => format!("define it in {}, or take it out", home.file()),
            };
            Finding::new(
                source.at(name.span),
                format!(
                    "{} names the {noun} {}, which is not defined",
                    quote(user),
                    quote(&name.value)
                ),
            )
            .also((home.source.key != source.key).then(|| home.clone().label("does not define it")))
            .advise(help)
            .repair(sure.map(|sure| Repair::replace(source, name.span, sure.word, Safety::Unsafe)))
        });
    }
}
