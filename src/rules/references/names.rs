//! The English localisation.

use rustc_hash::FxHashSet;

use crate::finding::wording::quote;
use crate::finding::{Finding, Fingerprint};
use crate::layers::LOCALISATION;
use crate::map::Kind;
use crate::rules::{Check, groups};

pub(in crate::rules) fn name_missing(check: &mut Check) {
    if !check.sees_all_of(LOCALISATION) {
        return;
    }
    needs!(check: provinces, names);
    let folder = check.path_in_mod(LOCALISATION);
    let unnamed = |place, subject: String, key: &str| {
        Finding::new(place, format!("{subject} has no English name"))
            .also([folder.whole().label("should name it")])
            .advise(format!(
                "add the line ` {key}:0 \"Name\"` to a file whose name ends in _l_english.yml"
            ))
    };

    let named: FxHashSet<_> = names.iter().flat_map(|file| &file.provinces).collect();
    for province in provinces
        .judged()
        .filter(|province| province.kind.is_passable() && !named.contains(&province.id))
    {
        check.report(Fingerprint::of(&folder).province(province.id), || {
            unnamed(
                provinces.row(province),
                format!("province {}", provinces.title(province.id)),
                &format!("PROV{}", province.id),
            )
        });
    }

    needs!(check: areas);
    let areas = groups::areas_holding(areas, provinces, Kind::is_passable);
    let regions = check
        .input(&check.map.regions)
        .map(|regions| groups::regions_holding(regions, &areas))
        .unwrap_or_default();
    let areas = areas.iter().map(|area| ("area", area.name(), area.place()));
    let wanted: Vec<_> = areas
        .chain(regions.iter().map(|region| ("region", region.name(), region.place())))
        .collect();
    // The game has a hundred thousand keys, so make a set of the few that are wanted instead.
    let mut missing: FxHashSet<_> = wanted.iter().map(|(_, name, _)| name.as_bytes()).collect();
    for key in names.iter().flat_map(|file| file.other_keys()) {
        missing.remove(key);
    }
    for (noun, name, place) in &wanted {
        if missing.contains(name.as_bytes()) {
            check.report(Fingerprint::of(&folder).name(*name), || {
                unnamed(place.clone(), format!("the {noun} {}", quote(name)), name)
            });
        }
    }
}

pub(in crate::rules) fn localisation_file_unread(check: &mut Check) {
    needs!(check: names);
    for file in names {
        // A file with no keys is there to hide the game's.
        let (source, Some(first_key)) = (&file.source, file.first_key) else { continue };
        let (lack, help) =
            match (source.has_byte_order_mark(), source.slice(first_key) == b"l_english") {
                (true, true) => continue,
                (false, true) => {
                    ("has no byte order mark", "save it with the encoding UTF-8 with BOM")
                }
                (true, false) => (
                    "does not start with `l_english:`",
                    "put the line `l_english:` before the first key",
                ),
                (false, false) => (
                    "has no byte order mark, and does not start with `l_english:`",
                    "put the line `l_english:` before the first key, and save it as UTF-8 with BOM",
                ),
            };
        check.report(Fingerprint::of(source), || {
            Finding::new(source.at(first_key), format!("{} {lack}", source.name())).advise(help)
        });
    }
}
