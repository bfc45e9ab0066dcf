//! The capitals in history/countries.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::uses::{self, FirstUse, Wording, copy_first};
use crate::finding::{Cause, Finding, Fingerprint, Unavailable};
use crate::game::{Id, Kind};
use crate::layers::HISTORY;
use crate::map::references::scripts::{COUNTRY_HISTORY, Dated, ScriptFile, Tag};
use crate::rules::Check;

struct Capital {
    country: String,
    id: Id,
}

pub(in crate::rules) fn capital_not_land(check: &mut Check) {
    let scripts = &*uses::scripts(check);
    if scripts.in_folder(COUNTRY_HISTORY).all(|country| country.history.capitals.is_empty()) {
        return;
    }
    needs!(check: provinces; climate);
    let kind =
        |id| provinces.get(id).filter(|it| !it.is_ambiguous).map_or(Kind::Land, |it| it.kind);
    let mut faulty = Vec::new();
    for script in scripts.in_folder(COUNTRY_HISTORY) {
        let mut seen = FxHashSet::default();
        let capitals = script.history.capitals.iter().map(|it| it.value);
        for capital in capitals.filter(|it| kind(it.value) != Kind::Land && seen.insert(it.value)) {
            let subject = Capital { country: country(script), id: capital.value };
            faulty.push(FirstUse { script: &script.references, span: capital.span, subject });
        }
    }
    let describe = |uses: &[FirstUse<Capital>]| {
        let Capital { country, id } = &uses[0].subject;
        let what = match kind(*id) {
            Kind::Reserved => "kept for the Random New World",
            Kind::Wasteland => "wasteland",
            Kind::Lake => "a lake",
            Kind::Sea | Kind::Land => "a sea",
        };
        let message =
            format!("the capital of {country}, province {}, is {what}", provinces.title(*id));
        Finding::new(uses[0].place(), message)
            .advise("give it a land province as its capital")
            .advise_all(copy_first(uses))
    };
    report(check, faulty, &describe, "capitals that are not land");
}

pub(in crate::rules) fn capital_not_owned(check: &mut Check) {
    let stack = check.map.stack;
    let histories = |_: &_| [COUNTRY_HISTORY, HISTORY].map(|it| stack.list(it, ".txt")).concat();
    let scripts = &*uses::needed(check, histories);
    if !(check.sees_all_of(HISTORY) & check.sees_all_of(COUNTRY_HISTORY)) {
        return;
    }
    let Some(date) = scripts.start_date else {
        return check.could_not_check(&Unavailable::new(
            Cause::NoGame,
            "common/bookmarks",
            "is left to the game",
        ));
    };
    // A history file that cannot be read may give any province to any country.
    if scripts.lacking.iter().any(|it| it.file.to_lowercase().starts_with("history/")) {
        return;
    }
    let mut countries: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for script in scripts.in_folder(COUNTRY_HISTORY) {
        let entries = script
            .history
            .capitals
            .iter()
            .map(|it| Dated { date: it.date, value: (script, it.value) });
        countries.entry(country(script)).or_default().extend(entries);
    }
    if countries.is_empty() {
        return;
    }
    needs!(check: provinces; climate);
    let is_land = |id: Id| provinces.get_checkable(id).is_some_and(|it| it.kind == Kind::Land);
    let landed: FxHashSet<_> =
        scripts.owners().filter(|&(id, _)| is_land(id)).map(|(_, tag)| tag).collect();

    let faulty = countries.into_iter().filter_map(|(country, entries)| {
        let tag = Tag::parse(country.as_bytes()).filter(|tag| landed.contains(tag))?;
        let (script, capital) = date.pick(entries.into_iter())?.value;
        let subject = Capital { country, id: capital.value };
        let is_lost = is_land(capital.value) && scripts.owner(capital.value) != Some(tag);
        is_lost.then(|| FirstUse { script: &script.references, span: capital.span, subject })
    });
    let describe = |uses: &[FirstUse<Capital>]| {
        let Capital { country, id } = &uses[0].subject;
        let owner = scripts.owner(*id).map_or("nobody".to_owned(), |tag| tag.to_string());
        let message = format!(
            "{country} does not own its capital, province {}: {owner} owns it {date}",
            provinces.title(*id)
        );
        let help =
            format!("choose a capital that {country} owns, or give it this province in {HISTORY}");
        Finding::new(uses[0].place(), message).advise(help).advise_all(copy_first(uses))
    };
    report(check, faulty.collect(), &describe, "capitals that their country does not own");
}

/// The tag that a country's history file starts with.
fn country(script: &ScriptFile) -> String {
    script.source().name().chars().take(3).collect::<String>().to_uppercase()
}

fn report<'a>(
    check: &mut Check,
    faulty: Vec<FirstUse<'a, Capital>>,
    describe: &dyn Fn(&[FirstUse<'a, Capital>]) -> Finding,
    predicate: &str,
) {
    let faults = faulty.into_iter().map(|it| {
        (Fingerprint::of(it.file()).province(it.subject.id).name(&it.subject.country), it)
    });
    let wording = Wording {
        key: |it: &FirstUse<Capital>| (Arc::clone(&it.file().key), it.subject.id),
        describe,
        label: &|Capital { country, id }| format!("{id} of {country}"),
        predicate,
        other_cure: "",
    };
    uses::report(check, faults, &wording);
}
