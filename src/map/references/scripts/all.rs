//! The scripts of all layers. One that is broken is a gap for that file alone.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Date, Dated, ScriptFile, Tag, Vocabulary};
use crate::finding::Unavailable;
use crate::formats::script::{Item, Script};
use crate::formats::{FileError, limits};
use crate::game::Id;
use crate::layers::Entry;
use crate::map::loader::Loader;
use crate::map::references::FileReferences;
use crate::source::{LayerId, Source};

pub(super) const BOOKMARKS: &str = "common/bookmarks";

#[derive(Clone, Default)]
pub(crate) struct Scripts {
    /// By path.
    pub files: Vec<Arc<ScriptFile>>,
    /// Of the few that name any province or place, by path.
    pub references: Vec<Arc<FileReferences>>,
    /// Indices of `files`, by the [`address`] of their entries.
    by_entry: FxHashMap<usize, usize>,
    /// Who last got each province before a game starts.
    owners: FxHashMap<Id, Dated<Option<Tag>>>,
    /// By path.
    pub lacking: Vec<Unavailable>,
    /// They are past a limit together, so all are lacking for that one reason.
    is_refused: bool,
    /// The date of the default bookmark. `None` if that may be in a file that is not there.
    pub start_date: Option<Date>,
}

/// All that is needed to file a script away, taken while it is still in the processor's cache.
struct Loaded {
    file: Arc<ScriptFile>,
    owner: Option<(Id, Dated<Option<Tag>>)>,
    has_references: bool,
}

impl Scripts {
    /// `entries` are sorted by path. Those that `known` has are not read again.
    pub(in crate::map) fn load(
        loader: &Loader,
        entries: &[Arc<Entry>],
        vocabulary: &Vocabulary,
        known: Option<&Self>,
    ) -> Self {
        let start_date = start_date(loader);
        let start = start_date.unwrap_or(Date::USUAL_START);
        let read = |loader: &Loader, entry: &Arc<Entry>| {
            let known = known.and_then(|known| known.read_from(entry)).cloned();
            load_one(loader, entry, vocabulary, known).map(|file| Loaded::of(file, start))
        };
        let read = match &vocabulary.refusal {
            Some(refusal) => Err(refusal.clone()),
            None => loader.read_each(entries, &limits::SCRIPTS, read),
        };
        let read = match read {
            Ok(read) => read,
            Err(refusal) => {
                let lacking = vec![refusal.record(loader)];
                return Self { lacking, is_refused: true, ..Self::default() };
            }
        };
        let mut scripts = Self { start_date, ..Self::default() };
        scripts.by_entry.reserve(entries.len());
        for (entry, file) in entries.iter().zip(read) {
            match file {
                Ok(loaded) => scripts.add(entry, loaded),
                Err(unavailable) => scripts.lacking.push(*unavailable),
            }
        }
        scripts
    }

    /// The files in a folder and below it.
    pub fn in_folder(&self, folder: &str) -> impl Iterator<Item = &ScriptFile> {
        let prefix = format!("{folder}/");
        let first = self.files.partition_point(|it| *it.source().key < *prefix);
        let from_first = &self.files[first..];
        let count = from_first.partition_point(|it| it.source().key.starts_with(&prefix));
        from_first[..count].iter().map(Arc::as_ref)
    }

    /// A script that was listed, or why it could not be read.
    pub fn get(&self, entry: &Entry) -> Option<Result<&ScriptFile, &Unavailable>> {
        match self.read_from(entry) {
            Some(file) => Some(Ok(file)),
            None if self.is_refused => self.lacking.first().map(Err),
            None => {
                let found =
                    self.lacking.binary_search_by(|it| it.file.to_lowercase().cmp(&entry.key));
                found.ok().map(|index| Err(&self.lacking[index]))
            }
        }
    }

    /// A province's owner on the start date, or on the usual one where that is not known.
    pub fn owner(&self, id: Id) -> Option<Tag> {
        self.owners.get(&id)?.value
    }

    /// Each province that has an [`owner`](Self::owner), in no order.
    pub fn owners(&self) -> impl Iterator<Item = (Id, Tag)> {
        self.owners.iter().filter_map(|(&id, entry)| Some((id, entry.value?)))
    }

    fn read_from(&self, entry: &Entry) -> Option<&Arc<ScriptFile>> {
        self.by_entry.get(&address(entry)).map(|&index| &self.files[index])
    }

    fn add(&mut self, entry: &Entry, Loaded { file, owner, has_references }: Loaded) {
        if let Some((id, owner)) = owner
            && self.owners.get(&id).is_none_or(|earlier| earlier.date <= owner.date)
        {
            self.owners.insert(id, owner);
        }
        self.by_entry.insert(address(entry), self.files.len());
        self.references.extend(has_references.then(|| Arc::clone(&file.references)));
        self.files.push(file);
    }
}

impl Loaded {
    fn of(file: Arc<ScriptFile>, start: Date) -> Self {
        let owner = file.history.province.zip(start.pick(file.history.owners.iter().copied()));
        Self { owner, has_references: !file.references.all.is_empty(), file }
    }
}

/// A layer makes one entry for each file and keeps it, so this tells files apart.
fn address(entry: &Entry) -> usize {
    std::ptr::from_ref(entry).addr()
}

fn load_one(
    loader: &Loader,
    entry: &Arc<Entry>,
    vocabulary: &Vocabulary,
    known: Option<Arc<ScriptFile>>,
) -> Result<Arc<ScriptFile>, Box<Unavailable>> {
    let unreadable = |error: FileError| match entry.layer {
        LayerId::Mod => loader.error(&Arc::new(entry.source()), error),
        _ => error.unavailable(&entry.path),
    };
    let read = |source: &_| Ok(ScriptFile::read(entry, source, vocabulary));
    let skim = || loader.skim(entry, "script", vocabulary.digest, read).map_err(unreadable);
    let file = known.map_or_else(skim, Ok)?;
    loader.count_entries(file.entry_count());
    file.record().into_iter().for_each(|record| loader.add_record(record));
    if let Some(error) = &file.error {
        return Err(loader.note_unavailable(error.unavailable(&entry.path)).into());
    }
    Ok(file)
}

fn start_date(loader: &Loader) -> Option<Date> {
    let entries = loader.stack.list(BOOKMARKS, ".txt");
    let default =
        entries.iter().find_map(|entry| *loader.text_if_sound(entry, "bookmarks", default_date)?);
    default.or(loader.stack.knows_all_of(BOOKMARKS).then(Date::default))
}

fn default_date(source: &Arc<Source>) -> Result<Option<Date>, FileError> {
    let script = Script::parse_leniently(source)?;
    let is_default = |bookmark: &Item| bookmark.get("default").is_some_and(|it| it.word_is("yes"));
    let default = script.root().all("bookmark").find(is_default);
    Ok(default.and_then(|bookmark| Date::parse(bookmark.get("date")?.word()?)))
}
