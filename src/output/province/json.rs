//! The fields are promised for good: add, but never rename or remove.

use serde::Serialize;

use crate::finding::{Gap, Id};
use crate::lookup::{Dossier, Topic, Vacancy};
use crate::map::Kind;
use crate::output::json::{JsonLocation, to_text};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Province<'a> {
    version: u32,
    id: Id,
    name: Option<&'a str>,
    kind: Option<&'a str>,
    color: String,
    area: Option<&'a str>,
    region: Option<&'a str>,
    superregion: Option<&'a str>,
    continent: Option<&'a str>,
    pixels: Option<u32>,
    neighbors: Option<&'a [Id]>,
    facts: Vec<Fact<'a>>,
    not_looked_up: Vec<Unknown<'a>>,
}

#[derive(Serialize)]
struct Fact<'a> {
    topic: Topic,
    value: &'a str,
    location: JsonLocation<'a>,
}

#[derive(Serialize)]
struct Unknown<'a> {
    topic: Topic,
    #[serde(flatten)]
    gap: &'a Gap,
}

#[derive(Serialize)]
struct Next<'a> {
    version: u32,
    id: Id,
    color: String,
    max_provinces: Id,
    raise_max_provinces_to: Option<Id>,
    not_looked_up: &'a [Gap],
}

pub(super) fn dossier(dossier: &Dossier) -> String {
    let first = |topic| dossier.values(topic).next();
    let facts = dossier.facts.iter().map(|fact| Fact {
        topic: fact.topic,
        value: &fact.value,
        location: JsonLocation::of(&fact.place),
    });
    let unknown = dossier.gaps.iter().map(|(topic, gap)| Unknown { topic: *topic, gap });
    to_text(&Province {
        version: VERSION,
        id: dossier.id,
        name: dossier.name.as_deref(),
        kind: dossier.kind.map(Kind::name),
        color: dossier.color.hex(),
        area: first(Topic::Area),
        region: first(Topic::Region),
        superregion: first(Topic::Superregion),
        continent: first(Topic::Continent),
        pixels: dossier.pixels,
        neighbors: dossier.neighbors.as_deref(),
        facts: facts.collect(),
        not_looked_up: unknown.collect(),
    })
}

pub(super) fn vacancy(vacancy: &Vacancy) -> String {
    to_text(&Next {
        version: VERSION,
        id: vacancy.id,
        color: vacancy.color.hex(),
        max_provinces: vacancy.max_provinces,
        raise_max_provinces_to: vacancy.raised_max_provinces(),
        not_looked_up: &vacancy.gaps,
    })
}
