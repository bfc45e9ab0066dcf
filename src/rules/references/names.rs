//! The English localisation.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::whole_node::blocks;

use crate::finding::{Call, Finding, Fingerprint, Hint};
use crate::formats::localisation::{self, NoText};
use crate::game::Kind;
use crate::layers::LOCALISATION;
use crate::map::files::WantedKeys;
use crate::rules::{Check, groups};
use crate::source::{Location, Source, Span};
use crate::wording::{list, quote};

/// A line that has a wanted key, but gives it no name.
struct FaultyLine {
    key: Location,
    cause: NoText,
}

/// The wanted keys that no line has named yet. The game has a hundred thousand keys, so only
/// these few are kept.
struct Unnamed<K>(FxHashMap<K, Option<Box<FaultyLine>>>);

impl<K: Hash + Eq> Unnamed<K> {
    fn new(wanted: impl Iterator<Item = K>) -> Self {
        Self(wanted.map(|key| (key, None)).collect())
    }

    fn read_line(&mut self, key: K, source: &Arc<Source>, span: Span) {
        let Some(line) = self.0.get_mut(&key) else { return };
        match localisation::text(source, span) {
            Ok(_) => drop(self.0.remove(&key)),
            Err(cause) => *line = Some(Box::new(FaultyLine { key: source.at(span), cause })),
        }
    }
}

pub(in crate::rules) fn name_missing(check: &mut Check) {
    if !check.sees_all_of(LOCALISATION) {
        return;
    }
    needs!(check: provinces, names; climate);
    let folder = check.path_in_mod(LOCALISATION);

    let passable = || provinces.checkable().filter(|province| province.kind.is_passable());
    let mut unnamed = Unnamed::new(passable().map(|province| province.id));
    for file in names {
        for key in &file.provinces {
            unnamed.read_line(key.value, &file.source, key.span);
        }
    }
    for province in passable() {
        let Some(line) = unnamed.0.get(&province.id) else { continue };
        check.report(Fingerprint::of(&folder).province(province.id), || {
            let subject = format!("province {}", provinces.title(province.id));
            let key = format!("PROV{}", province.id);
            describe(&subject, provinces.row(province), &key, line.as_deref(), &folder)
        });
    }

    needs!(check: areas);
    let areas = groups::areas_holding(areas, provinces, Kind::is_passable);
    let regions = check
        .input(check.map.regions())
        .map(|regions| groups::regions_holding(regions, &areas))
        .unwrap_or_default();
    let areas = areas.iter().map(|area| ("area", area.name(), area.place()));
    let mut seen = FxHashSet::default();
    let files = check.map.trade_nodes().iter().flat_map(|files| blocks(files));
    // A block without a location only adds to a node.
    let located = files.filter(|block| !block.locations.is_empty());
    let nodes = located.map(|block| &block.group).filter(|node| seen.insert(node.name()));
    let wanted: Vec<_> = areas
        .chain(regions.iter().map(|region| ("region", region.name(), region.place())))
        .chain(nodes.map(|node| ("trade node", node.name(), node.place())))
        .collect();
    let mut unnamed = Unnamed::new(wanted.iter().map(|(_, name, _)| name.as_bytes()));
    let keys = WantedKeys::from_iter(wanted.iter().map(|&(_, name, _)| name));
    for file in names {
        for (name, key) in file.keys_among(&keys) {
            unnamed.read_line(name, &file.source, key);
        }
    }
    for (noun, name, place) in &wanted {
        let Some(line) = unnamed.0.get(name.as_bytes()) else { continue };
        check.report(Fingerprint::of(&folder).name(*name), || {
            let subject = format!("the {noun} {}", quote(name));
            describe(&subject, place.clone(), name, line.as_deref(), &folder)
        });
    }
}

fn describe(
    subject: &str,
    definition: Location,
    key: &str,
    line: Option<&FaultyLine>,
    folder: &Arc<Source>,
) -> Finding {
    let message = format!("{subject} has no English name");
    let model = format!("` {key}:0 \"Name\"`");
    let Some(line) = line else {
        return Finding::new(definition, message)
            .also([folder.whole().label("should name it")])
            .advise(format!("add the line {model} to a file whose name ends in _l_english.yml"))
            .advise(Hint::new(
                "or have it written",
                Call::set(key.strip_prefix("PROV").unwrap_or(key), "--name", None),
            ))
            .cured_elsewhere();
    };
    let cause = match line.cause {
        NoText::CurlyQuotes => "curly quotes",
        NoText::NoQuotes => "no quotes",
        NoText::Empty => "no text",
    };
    Finding::new(line.key.clone(), format!("{message}: its line has {cause}"))
        .also([definition.label("defined here"), folder.whole().label("has no other name for it")])
        .advise(format!("write the name between straight quotes, as in {model}"))
}

pub(in crate::rules) fn adjective_missing(check: &mut Check) {
    if !check.sees_all_of(LOCALISATION) {
        return;
    }
    needs!(check: provinces, names; climate);
    let folder = check.path_in_mod(LOCALISATION);
    let land = || provinces.checkable_of(Kind::Land);
    let mut unnamed = Unnamed::new(land().map(|province| province.id));
    for file in names {
        for key in &file.adjectives {
            unnamed.read_line(key.value, &file.source, key.span);
        }
    }
    let faults = land()
        .filter(|province| unnamed.0.contains_key(&province.id))
        .map(|province| (Fingerprint::of(&folder).province(province.id), province));
    // Many mods have none at all, which is one decision.
    check.report_together(faults, |lacking| {
        let titles = list(lacking.iter().map(|province| provinces.title(province.id)));
        let message = match lacking.len() {
            1 => format!("province {titles} has no English adjective"),
            number => format!("{number} provinces have no English adjective: {titles}"),
        };
        Finding::new(provinces.row(lacking[0]), message)
            .also([folder.whole().label("should give it")])
            .advise(format!(
                "add a line such as ` PROV_ADJ{}:0 \"Adjective\"` to a file whose name ends in \
                 _l_english.yml",
                lacking[0].id
            ))
            .cured_elsewhere()
    });
}
