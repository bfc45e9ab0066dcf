//! The names of provinces as an English game shows them.

use rustc_hash::FxHashMap;

use crate::finding::{Id, Location, Source, Span, Spanned, wording};
use crate::formats::{localisation, number};
use crate::map::Map;
use crate::map::files::Names;

const LONGEST_NAME: usize = 60;

pub(crate) struct ShownNames<'a> {
    map: &'a Map,
    /// The file that names each province, and the name's place in it.
    localised: FxHashMap<Id, (&'a Names, Span)>,
}

impl<'a> ShownNames<'a> {
    pub fn of(map: &'a Map) -> Self {
        let files = map.names.iter().flat_map(|folder| folder.iter());
        let mut files: Vec<&Names> =
            files.map(|file| &**file).filter(|file| !file.provinces.is_empty()).collect();
        // Later ones win: a `replace` folder over any other, then the higher layer.
        files.sort_by_key(|file| (file.source.key.contains("/replace/"), file.source.layer));
        let entries = files.into_iter().flat_map(|file| {
            province_names(&file.source).map(move |id| (id.value, (file, id.span)))
        });
        Self { map, localised: entries.collect() }
    }

    pub fn localised(&self, id: Id) -> Option<(String, Location)> {
        let &(file, span) = self.localised.get(&id)?;
        Some((name_at(&file.source, span)?, file.source.at(span)))
    }

    /// The name in definition.csv, which is only a note for mappers.
    pub fn noted(&self, id: Id) -> Option<(String, Location)> {
        let definitions = self.map.definitions.as_ref().ok()?;
        let first = definitions.rows.partition_point(|row| row.id < id);
        let row = definitions.rows.get(first).filter(|row| row.id == id)?;
        let name = name_at(&definitions.source, row.name).filter(|name| name != "x")?;
        Some((name, definitions.source.at(row.name)))
    }

    pub fn get(&self, id: Id) -> Option<String> {
        self.localised(id).or_else(|| self.noted(id)).map(|(name, _)| name)
    }

    /// "183 (Paris)".
    pub fn title(&self, id: Id) -> String {
        self.get(id).map_or_else(|| id.to_string(), |name| format!("{id} ({name})"))
    }
}

fn name_at(source: &Source, span: Span) -> Option<String> {
    (!span.is_empty()).then(|| wording::clip(&source.text(span), LONGEST_NAME).into_owned())
}

/// The id of each `PROV` key, with the span of the text between its quotes.
fn province_names(source: &Source) -> impl Iterator<Item = Spanned<Id>> {
    localisation::keys(source).filter_map(|key| {
        let value = number::integer(source.slice(key).strip_prefix(b"PROV")?)?;
        let rest = &source.bytes[key.end as usize..];
        let line = &rest[..memchr::memchr2(b'\r', b'\n', rest).unwrap_or(rest.len())];
        let start = memchr::memchr(b'"', line)? + 1;
        let length = memchr::memchr(b'"', &line[start..]).unwrap_or(line.len() - start);
        let start = key.end as usize + start;
        Some(Spanned { value, span: Span::new(start, start + length) })
    })
}
