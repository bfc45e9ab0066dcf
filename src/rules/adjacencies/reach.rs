//! Crossings that reach too far, and land that none reaches.

use rustc_hash::FxHashSet;

use super::{fault_in, route};
use crate::finding::{Call, Finding, Fingerprint, Hint};
use crate::game::Kind;
use crate::rules::distances::Distances;
use crate::rules::{Check, images};
use crate::wording::list;

/// The base game's longest crossing spans 124 pixels.
const LONGEST_CROSSING: u64 = 300;

pub(in crate::rules) fn adjacency_too_long(check: &mut Check) {
    needs!(check: adjacencies, provinces, positions, size);
    let source = &adjacencies.source;
    let distances = Distances::new(provinces, positions, *size);
    for row in &adjacencies.rows {
        let length = distances.between_provinces(row.from.value, row.to.value);
        let Some(length) = length.filter(|&length| length > LONGEST_CROSSING) else { continue };
        let route = route(check, row);
        check.report(fault_in(source, row), || {
            Finding::new(
                source.at(row.from.span.to(row.to.span)),
                format!("the crossing {route} is {length} pixels long"),
            )
            .advise("check if From or To is mistyped; for a portal or a tunnel, leave it")
        });
    }
}

pub(in crate::rules) fn province_unreachable(check: &mut Check) {
    needs!(check: adjacencies, provinces, geometry; climate);
    let ends = adjacencies.rows.iter().flat_map(|row| [row.from.value, row.to.value]);
    let with_crossing: FxHashSet<_> = ends.collect();
    for province in provinces.checkable_of(Kind::Land) {
        let neighbors = || provinces.neighbors(province).map(|(other, _)| other);
        if neighbors().any(|other| other.kind.is_passable())
            || with_crossing.contains(&province.id)
            || provinces.has_unknown_neighbor(province)
        {
            continue;
        }
        check.report(Fingerprint::of(&geometry.source).province(province.id), || {
            let around = neighbors()
                .map(|other| format!("{} {}", other.kind.name(), provinces.title(other.id)));
            let touched = match list(around) {
                around if around.is_empty() => "no other province".to_owned(),
                around => format!("only {around}"),
            };
            let message = format!(
                "no army or fleet can reach province {}: it touches {touched}",
                provinces.title(province.id)
            );
            Finding::new(images::province_on(&geometry.source, provinces, province), message)
                .also([provinces.row(province)])
                .advise("paint it so that it touches land or sea")
                .advise(Hint::new(
                    format!("or add a crossing to it in {}", adjacencies.source.name()),
                    Call::new("strait").with("from", province.id).asking("to", "PROVINCE"),
                ))
                .cured_in(&adjacencies.source)
        });
    }
}
