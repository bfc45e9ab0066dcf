//! The one name of each province: the one that an English game shows, or else its row's.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::files::{Definitions, NameLine, Names, shown_lines};
use super::loader::Loader;
use super::references::LazyVocabulary;
use super::{Folder, Input};
use crate::formats::limits;
use crate::game::Id;
use crate::layers::{ENGLISH_ENDING, Entry, LOCALISATION, REPLACE_LOCALISATION};
use crate::source::{Location, Source};
use crate::wording;

const LONGEST_NAME: usize = 60;

/// Names are only for people to read. Ask while a message is built, and never to decide a finding.
pub(crate) struct ProvinceNames {
    definitions: Option<Arc<Definitions>>,
    loader: Loader,
    vocabulary: Arc<LazyVocabulary>,
    /// The English localisation files in the game's order, read when a name is first asked for.
    files: OnceLock<Vec<Input<Names>>>,
    /// Where each province's name stands in them.
    localised: OnceLock<FxHashMap<Id, NameLine>>,
}

impl ProvinceNames {
    pub(super) fn new(
        definitions: Option<Arc<Definitions>>,
        loader: Loader,
        vocabulary: Arc<LazyVocabulary>,
    ) -> Self {
        Self { definitions, loader, vocabulary, files: OnceLock::new(), localised: OnceLock::new() }
    }

    /// Unavailable if any file is. The others give their names all the same.
    pub(super) fn all_files(&self) -> Input<Folder<Names>> {
        self.files().iter().cloned().collect::<Result<_, _>>().map(Arc::new)
    }

    fn files(&self) -> &[Input<Names>] {
        self.files.get_or_init(|| {
            let stack = &self.loader.stack;
            let mut entries = stack.list_deep(LOCALISATION, ENGLISH_ENDING);
            entries.sort_by_cached_key(|entry| {
                if entry.key.starts_with(REPLACE_LOCALISATION) {
                    return (true, entry.layer);
                }
                // A copy of one of the game's files is read in that file's turn.
                (false, stack.versions_of(&entry.path).last().map_or(entry.layer, |it| it.layer))
            });
            // An edit may ask for any key, and a check only for those of provinces and places.
            let needs_few = self.loader.is_for_one_check() && !entries.is_empty();
            let places = needs_few.then(|| &self.vocabulary.get().place_keys);
            let read = |loader: &Loader, entry: &Arc<Entry>| {
                let read = |source: &mut Arc<Source>| {
                    let mut names = Names::read(source);
                    if places.is_some_and(|places| names.is_of_no_use(places)) {
                        names = names.emptied();
                        source.clone_from(&names.source);
                    }
                    Ok(names)
                };
                loader.text(entry, "names", read).inspect(|it| loader.count_entries(it.key_count))
            };
            let entries = self.loader.list(LOCALISATION, entries);
            entries
                .and_then(|entries| {
                    self.loader
                        .read_each(&entries, &limits::LOCALISATION, read)
                        .map_err(|it| it.record(&self.loader))
                })
                .unwrap_or_else(|unavailable| vec![Err(unavailable)])
        })
    }

    pub fn get(&self, id: Id) -> Option<String> {
        self.localised(id).or_else(|| self.noted(id)).map(|(name, _)| name)
    }

    /// "183 (Paris)".
    pub fn title(&self, id: Id) -> String {
        self.get(id).map_or_else(|| id.to_string(), |name| format!("{id} ({name})"))
    }

    pub fn localised(&self, id: Id) -> Option<(String, Location)> {
        let line = self.localised.get_or_init(|| self.index()).get(&id)?;
        Some((shorten(&line.source.text(line.text).replace("\\\"", "\""))?, line.place()))
    }

    /// The name in definition.csv, which is only a note for mappers.
    pub fn noted(&self, id: Id) -> Option<(String, Location)> {
        let definitions = self.definitions.as_ref()?;
        let row = definitions.first_row(id)?;
        let name = shorten(&definitions.source.text(row.name)).filter(|name| name != "x")?;
        Some((name, definitions.source.at(row.name)))
    }

    fn index(&self) -> FxHashMap<Id, NameLine> {
        let files = self.files().iter().flatten();
        shown_lines(files, |file| file.provinces.iter().map(|key| (key.value, key.span)))
    }
}

fn shorten(name: &str) -> Option<String> {
    let name = name.trim();
    (!name.is_empty()).then(|| wording::clip(name, LONGEST_NAME).into_owned())
}
