//! Opens files through the layers and the cache, and keeps a record of each.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::pixels::Bitmap;
use super::script_format::ScriptFormat;
use super::{Folder, Input};
use crate::finding::{Cause, Unavailable};
use crate::formats::schema::{Conformity, SchemaError};
use crate::formats::{FileError, text};
use crate::layers::cache::{Cache, CacheKey};
use crate::layers::{Entry, Stack};
use crate::source::Source;

/// What was seen of a file as a file, whatever it is for.
#[derive(Clone)]
pub(crate) struct FileRecord {
    pub source: Arc<Source>,
    /// The path that the game asks for, where it asks by name and the letter case differs.
    pub proper_path: Option<String>,
    pub errors: Vec<FileError>,
    /// Where a script departs from its schema. `None` for files that have no schema.
    pub schema_errors: Option<Arc<[SchemaError]>>,
}

struct Parsed<T> {
    source: Arc<Source>,
    value: Result<Arc<T>, FileError>,
    conformity: Conformity,
}

#[derive(Clone, Default)]
struct Notes {
    files: Vec<FileRecord>,
    files_in_the_way: BTreeSet<String>,
    miscased: Vec<(String, String)>,
}

/// Clones share their records.
#[derive(Clone)]
pub(super) struct Loader {
    pub stack: Stack,
    cache: Arc<Cache>,
    notes: Arc<Mutex<Notes>>,
    /// The ids, names and keys in what it has read.
    entries: Arc<AtomicUsize>,
}

impl Loader {
    pub fn new(stack: Stack, cache: Arc<Cache>) -> Self {
        Self { stack, cache, notes: Arc::default(), entries: Arc::default() }
    }

    pub fn is_for_one_check(&self) -> bool {
        self.cache.is_for_one_check()
    }

    /// Counts entries toward the limit on a total.
    pub fn count_entries(&self, entries: usize) {
        self.entries.fetch_add(entries, Ordering::Relaxed);
    }

    pub fn entries_counted(&self) -> usize {
        self.entries.load(Ordering::Relaxed)
    }

    pub fn take_records_of(&self, other: &Self) {
        let Notes { files, files_in_the_way, miscased } = std::mem::take(&mut *other.notes());
        let mut notes = self.notes();
        notes.files.extend(files);
        notes.files_in_the_way.extend(files_in_the_way);
        notes.miscased.extend(miscased);
    }

    pub fn is_in_the_way(&self, key: &str) -> bool {
        self.notes().files_in_the_way.contains(key)
    }

    /// The files so far, in an order that does not depend on which thread was first.
    pub fn records(&self) -> Vec<FileRecord> {
        let mut notes = self.notes().clone();
        // A file has several records if it has several errors, or default.map gives it two jobs.
        let rank = |file: &FileRecord| {
            (
                file.schema_errors.is_none(),
                file.source.bytes.is_empty(),
                format!("{:?}", file.errors),
            )
        };
        notes
            .files
            .sort_by(|a, b| a.source.key.cmp(&b.source.key).then_with(|| rank(a).cmp(&rank(b))));
        notes.files.dedup_by(|later, kept| {
            let is_same = later.source.key == kept.source.key;
            if is_same {
                later.errors.retain(|error| !kept.errors.contains(error));
                kept.errors.append(&mut later.errors);
            }
            is_same
        });
        for (key, proper_path) in std::mem::take(&mut notes.miscased) {
            if let Some(file) = notes.files.iter_mut().find(|file| *file.source.key == key) {
                file.proper_path = Some(proper_path);
            }
        }
        notes.files
    }

    pub fn find(&self, path: &str) -> Result<Arc<Entry>, Unavailable> {
        let Some(entry) = self.stack.find(path) else {
            let predicate = if self.stack.has_game() {
                "is not in your mod, a parent mod or the game"
            } else {
                "is not in the mod"
            };
            return Err(self.unavailable(Cause::Absent, path, predicate));
        };
        if entry.path != path && entry.key == path.to_lowercase() {
            self.notes().miscased.push((entry.key.clone(), path.to_owned()));
        }
        Ok(entry)
    }

    /// The files of a folder. With none in sight, the game's own are all that there is to check.
    pub fn list(
        &self,
        folder: &str,
        entries: Vec<Arc<Entry>>,
    ) -> Result<Vec<Arc<Entry>>, Unavailable> {
        if entries.is_empty() && !self.stack.knows_all_of(folder) {
            return Err(self.unavailable(Cause::NoGame, folder, "is left to the game"));
        }
        Ok(entries)
    }

    pub fn script<T: Send + Sync + 'static>(
        &self,
        entry: &Entry,
        format: &ScriptFormat<T>,
    ) -> Input<T> {
        self.parse(entry, format.name, true, |source| format.read_whole(source))
    }

    /// Like [`Self::script`], for a long list of entries. `append` adds those of a later part.
    pub fn long_script<T: Send + Sync + 'static>(
        &self,
        entry: &Entry,
        format: &ScriptFormat<T>,
        append: fn(&mut T, T),
    ) -> Input<T> {
        self.parse(entry, format.name, true, |source| {
            format.read_in_parts(source, append).map_or_else(|| format.read_whole(source), Ok)
        })
    }

    pub fn scripts_in<T: Send + Sync + 'static>(
        &self,
        folder: &str,
        format: &ScriptFormat<T>,
    ) -> Input<Folder<T>> {
        let entries = self.list(folder, self.stack.list(folder, ".txt"))?;
        self.load_each(&entries, |loader, entry| loader.script(entry, format))
    }

    /// Reads a text file that has no schema to check. `read` may put another source on record.
    pub fn text<T: Send + Sync + 'static>(
        &self,
        entry: &Entry,
        purpose: &'static str,
        read: impl FnOnce(&mut Arc<Source>) -> Result<T, FileError>,
    ) -> Input<T> {
        self.parse(entry, purpose, false, |source| Ok((read(source)?, Conformity::default())))
    }

    /// Reads a text file without a record, for one whose damage is not the mod's concern.
    pub fn text_if_sound<T: Send + Sync + 'static>(
        &self,
        entry: &Entry,
        purpose: &'static str,
        read: fn(&Arc<Source>) -> Result<T, FileError>,
    ) -> Option<Arc<T>> {
        let parsed =
            self.cached(entry, purpose, |source| Ok((read(source)?, Conformity::default())));
        parsed.ok()?.value.clone().ok()
    }

    fn parse<T: Send + Sync + 'static>(
        &self,
        entry: &Entry,
        purpose: &'static str,
        has_schema: bool,
        read: impl FnOnce(&mut Arc<Source>) -> Result<(T, Conformity), FileError>,
    ) -> Input<T> {
        let parsed = self.cached(entry, purpose, read);
        let (source, value, schema_errors) = match &parsed {
            Ok(parsed) => {
                self.count_entries(parsed.conformity.entries);
                (
                    Arc::clone(&parsed.source),
                    parsed.value.clone(),
                    &parsed.conformity.schema_errors[..],
                )
            }
            Err(error) => (Arc::new(entry.source()), Err(error.clone()), &[][..]),
        };
        let errors = value.as_ref().err().cloned().into_iter().collect();
        let schema_errors = has_schema.then(|| schema_errors.into());
        self.notes().files.push(FileRecord { source, proper_path: None, errors, schema_errors });
        value.map_err(|error| self.note_unavailable(error.unavailable(&entry.path)))
    }

    fn cached<T: Send + Sync + 'static>(
        &self,
        entry: &Entry,
        purpose: &'static str,
        read: impl FnOnce(&mut Arc<Source>) -> Result<(T, Conformity), FileError>,
    ) -> Result<Arc<Parsed<T>>, FileError> {
        self.cache.get_or_try(CacheKey::new(purpose, entry.stamp()?), || {
            let mut source = entry.read_text()?;
            Ok(match text::inspect(&source).and_then(|()| read(&mut source)) {
                Ok((value, conformity)) => {
                    Parsed { source, value: Ok(Arc::new(value)), conformity }
                }
                Err(error) => {
                    Parsed { source, value: Err(error), conformity: Conformity::default() }
                }
            })
        })
    }

    /// Makes something of a text file, and keeps neither its bytes nor a record. `digest` stands for
    /// anything else that the result depends on.
    pub fn skim<T: Send + Sync + 'static>(
        &self,
        entry: &Entry,
        purpose: &'static str,
        digest: u64,
        read: impl FnOnce(&Arc<Source>) -> Result<T, FileError>,
    ) -> Result<Arc<T>, FileError> {
        if self.is_for_one_check() {
            return read(&entry.read_text_once()?).map(Arc::new);
        }
        // A file that will be read anyway is opened first, which spares a look at it by its path.
        let is_new = entry.is_unseen() && !self.cache.has_earlier_work();
        let reader = is_new.then(|| entry.open());
        let key = CacheKey { settings: digest, ..CacheKey::new(purpose, entry.stamp()?) };
        self.cache
            .get_or_try(key, || read(&entry.text_from(&reader.unwrap_or_else(|| entry.open())?)?))
    }

    pub fn add_record(&self, record: FileRecord) {
        self.notes().files.push(record);
    }

    /// A loader for other layers, with the same cache and records of its own.
    pub fn for_stack(&self, stack: Stack) -> Self {
        Self::new(stack, Arc::clone(&self.cache))
    }

    /// Reads a bitmap's header.
    pub fn bitmap(&self, entry: Arc<Entry>) -> Input<Bitmap> {
        let bitmap =
            Bitmap::open(&entry).map_err(|error| self.error(&Arc::new(entry.source()), error))?;
        self.record(&bitmap.source, Vec::new());
        Ok(Arc::new(bitmap))
    }

    /// Makes something of a bitmap's pixels. `with` are other bitmaps that the result depends on.
    pub fn scan<'a, T: Send + Sync + 'static>(
        &self,
        (bitmap, with): (&'a Bitmap, impl IntoIterator<Item = &'a Bitmap>),
        purpose: &'static str,
        settings: &[u8],
        scan: impl FnOnce() -> Result<T, FileError>,
    ) -> Input<T> {
        let key = CacheKey {
            purpose,
            file: bitmap.stamp,
            with: with.into_iter().map(|other| other.stamp).collect(),
            settings: BuildHasherDefault::<DefaultHasher>::new().hash_one(settings),
        };
        self.cache.get_or_try(key, scan).map_err(|error| self.error(&bitmap.source, error))
    }

    pub fn record(&self, source: &Arc<Source>, errors: Vec<FileError>) {
        let source = Arc::clone(source);
        self.notes().files.push(FileRecord {
            source,
            proper_path: None,
            errors,
            schema_errors: None,
        });
    }

    /// Records that a file cannot be used.
    pub fn error(&self, source: &Arc<Source>, error: FileError) -> Unavailable {
        let unavailable = self.note_unavailable(error.unavailable(&source.path));
        self.record(source, vec![error]);
        unavailable
    }

    pub fn unavailable(&self, cause: Cause, file: &str, predicate: &str) -> Unavailable {
        self.note_unavailable(Unavailable::new(cause, file, predicate))
    }

    pub fn note_unavailable(&self, unavailable: Unavailable) -> Unavailable {
        self.notes().files_in_the_way.insert(unavailable.file.to_lowercase());
        unavailable
    }

    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
