//! Findings as the page shows them, each with the provinces that it is about.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::places::{PageLocation, Spot, close_up, spot_of_provinces};
use super::reuse::EarlierFindings;
use crate::finding::{Call, Finding, Safety, Severity};
use crate::game::Id;
use crate::map::files::Groups;
use crate::map::{Input, Map, pixels};
use crate::output::fold::RuleBlock;
use crate::output::hints::Interface;
use crate::output::printable::printable;
use crate::output::symptoms;
use crate::parallel;

/// The page's map shows provinces and rivers. Places in other bitmaps get a close-up, until there
/// are this many.
const MAX_CLOSE_UPS: usize = 300;
/// Of an area or a region, this many members are lit.
const MAX_MEMBERS: usize = 300;
/// Enough of a piece to tell which province lies around it.
const MAX_RUNS_AROUND: usize = 200;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PageFinding {
    /// Its fingerprint, which stays the same from one check to the next.
    pub id: String,
    /// Its row of the verdict.
    pub row: usize,
    #[serde(flatten)]
    pub details: Arc<Details>,
}

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Details {
    rule: &'static str,
    severity: Severity,
    message: String,
    help: String,
    /// For a symptom, the id of its cause.
    cause: Option<String>,
    /// For a cause, its symptoms in words.
    explains: Option<String>,
    /// The operations that its hints name, for the app's buttons.
    #[cfg_attr(test, ts(type = "Partial<Operation>[]"))]
    operations: Vec<serde_json::Value>,
    fix: Option<Safety>,
    pub places: Vec<PageLocation>,
    /// Those that it names, and those around its pixels.
    provinces: Vec<Id>,
    /// The areas, regions and other names that it is about.
    names: Vec<String>,
    /// The names in its words whose backticks are their own, and mark no code.
    literals: Vec<String>,
    /// The provinces to outline on the map.
    outlined: Vec<Id>,
    spot: Option<Spot>,
}

/// In the order of the verdict: the worst effect first.
pub(super) fn all(
    map: &Map,
    blocks: &[RuleBlock],
    interface: Interface,
    earlier: &EarlierFindings,
) -> Vec<PageFinding> {
    let rows = blocks.iter().enumerate();
    let findings = rows.flat_map(|(row, block)| block.findings.iter().map(move |&it| (row, it)));
    let findings: Vec<_> = findings.collect();
    let groups = GroupMembers::of(map);
    let mut details = parallel::map_waiting(&findings, |(_, finding)| {
        let outlined = groups.provinces(finding);
        let kept = earlier.details(map, finding).filter(|it| it.outlined == outlined).cloned();
        kept.unwrap_or_else(|| Arc::new(Details::of(map, finding, outlined, interface)))
    });

    let mut room = MAX_CLOSE_UPS;
    for ((_, finding), details) in findings.iter().zip(&mut details) {
        for (index, location) in finding.locations.iter().enumerate() {
            let close_up = if room > 0 { close_up(map, location) } else { None };
            room -= usize::from(close_up.is_some());
            if details.places[index].close_up != close_up {
                Arc::make_mut(details).places[index].close_up = close_up;
            }
        }
    }
    let listed = |((row, finding), details): ((usize, &Finding), _)| PageFinding {
        id: finding.fingerprint.clone(),
        row,
        details,
    };
    findings.into_iter().zip(details).map(listed).collect()
}

impl PageFinding {
    pub fn is_same_but_for_its_row(&self, other: &Self) -> bool {
        let (own, others) = (&self.details, &other.details);
        self.id == other.id && (Arc::ptr_eq(own, others) || own == others)
    }
}

impl Details {
    fn of(map: &Map, finding: &Finding, outlined: Vec<Id>, interface: Interface) -> Self {
        let places: Vec<_> = finding.locations.iter().map(|it| PageLocation::of(map, it)).collect();
        // Misplaced cities pile up at 0,0, so a fault in a text file is shown at its province.
        let spot = places[0]
            .spot
            .or_else(|| spot_of_provinces(map, &outlined))
            .or_else(|| places.iter().find_map(|place| place.spot));
        let mut provinces = finding.provinces.clone();
        let around = places[0].spot.map(|spot| provinces_at(map, spot.label_point));
        provinces.extend(around.into_iter().flatten().filter(|id| !finding.provinces.contains(id)));
        Self {
            provinces,
            names: finding.names.iter().map(|name| printable(name)).collect(),
            literals: literals(map, finding),
            rule: finding.rule,
            severity: finding.severity,
            message: printable(&finding.message),
            help: printable(&interface.help(&finding.hints)),
            operations: finding.calls().map(Call::to_json).collect(),
            cause: finding.caused_by.as_ref().map(|cause| cause.fingerprint.clone()),
            explains: symptoms::with_rules(finding),
            fix: finding.safety(),
            spot,
            places,
            outlined,
        }
    }
}

/// The province of a pixel and, if that is a stray or has no province, the one around it.
fn provinces_at(map: &Map, [x, y]: [u32; 2]) -> Vec<Id> {
    let (Ok(geometry), Ok(provinces)) = (map.geometry(), map.provinces()) else {
        return Vec::new();
    };
    let Some((_, piece)) = geometry.runs_in(y, x..x + 1).next() else { return Vec::new() };
    let owner = provinces.owner_of_patch(piece.patch as usize);
    let mut ids = Vec::from_iter(owner.map(|owner| owner.id));
    if owner.and_then(|owner| provinces.largest_piece(owner)) != Some(piece) {
        let beside = geometry.runs_of(piece).take(MAX_RUNS_AROUND).flat_map(|run| {
            let [left, right, y] = [run.left, run.right, run.top].map(i64::from);
            [(left - 1, y), (right + 1, y), (left, y - 1), (right, y + 1)]
        });
        let others = beside.filter_map(|(x, y)| Some(provinces.at(pixels::Spot { x, y })?.id));
        let mut others: Vec<_> = others.filter(|id| !ids.contains(id)).collect();
        others.sort_unstable();
        ids.extend(others.chunk_by(Id::eq).max_by_key(|same| same.len()).map(|same| same[0]));
    }
    ids
}

/// A province is named as in "12 (Sana`a)", also where the finding is about another.
fn literals(map: &Map, finding: &Finding) -> Vec<String> {
    let labels = finding.locations.iter().map(|location| location.label.as_str());
    let texts = [finding.message(), finding.help()].into_iter().chain(labels);
    let words = texts.filter(|text| text.contains('`')).flat_map(|text| text.split(' '));
    let ids = words.filter_map(|word| word.parse::<Id>().ok());
    let titles = ids.map(|id| map.province_names().title(id));
    let names = titles.chain(finding.names.iter().cloned());
    names.filter(|name| name.contains('`')).map(|name| printable(&name)).collect()
}

/// Leads from what a finding names to provinces.
struct GroupMembers<'a> {
    areas: FxHashMap<&'a str, Vec<&'a Id>>,
    regions: FxHashMap<&'a str, Vec<&'a String>>,
}

impl<'a> GroupMembers<'a> {
    fn of(map: &'a Map) -> Self {
        Self { areas: members(map.areas()), regions: members(map.regions()) }
    }

    /// A finding's provinces, or else those of its areas, or else those of its regions.
    fn provinces(&self, finding: &Finding) -> Vec<Id> {
        let in_areas = |names: Vec<&String>| -> Vec<Id> {
            let areas = names.into_iter().filter_map(|name| self.areas.get(name.as_str()));
            areas.flatten().map(|&&id| id).take(MAX_MEMBERS).collect()
        };
        let mut ids = finding.provinces.clone();
        if ids.is_empty() {
            ids = in_areas(finding.names.iter().collect());
        }
        if ids.is_empty() {
            let regions = finding.names.iter().filter_map(|name| self.regions.get(name.as_str()));
            ids = in_areas(regions.flatten().copied().take(MAX_MEMBERS).collect());
        }
        ids
    }
}

fn members<T>(groups: &Input<Groups<T>>) -> FxHashMap<&str, Vec<&T>> {
    let mut members = FxHashMap::<_, Vec<_>>::default();
    for group in groups.iter().flat_map(|groups| &groups.all) {
        members.entry(group.name()).or_default().extend(group.members.iter().map(|it| &it.value));
    }
    members
}
