//! What is in a layer's folders, found in any letter case, as the game finds it on Windows.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::entry::{Content, DiskFile};
use super::{Disk, Entry, folder_of, normalize};
use crate::source::{LayerId, decode};

/// Sorted by lower-case path, then by path.
pub(crate) type Listing = Arc<Vec<Arc<Entry>>>;

/// Each folder's listing, made on first use.
#[derive(Default)]
pub(super) struct Listings(Mutex<HashMap<String, Arc<OnceLock<Listing>>>>);

impl Listings {
    fn keeping(&self, is_kept: impl Fn(&str) -> bool) -> Self {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        slots.retain(|folder, slot| slot.get().is_some() && is_kept(folder));
        Self(Mutex::new(slots))
    }

    fn get(&self, folder: &str) -> Option<Listing> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(folder)?.get().cloned()
    }

    fn set(&mut self, folder: &str, listing: Listing) {
        let slots = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        slots.insert(folder.to_owned(), Arc::new(listing.into()));
    }

    pub fn get_or_make(&self, folder: &str, make: impl FnOnce() -> Listing) -> Listing {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = Arc::clone(slots.entry(folder.to_owned()).or_default());
        drop(slots);
        Arc::clone(slot.get_or_init(make))
    }
}

/// The files below a folder on disk.
pub(super) struct OnDisk {
    layer: LayerId,
    root: PathBuf,
    disk: &'static dyn Disk,
    listings: Listings,
}

impl OnDisk {
    pub fn new(layer: LayerId, root: &Path, disk: &'static dyn Disk) -> Self {
        Self { layer, root: root.to_owned(), disk, listings: Listings::default() }
    }

    /// What is known of the disk, less what these absolute paths may have changed.
    pub fn forgetting(&self, changed: &[PathBuf]) -> Self {
        let mut listings = self.listings.keeping(|_| true);
        for path in changed.iter().collect::<BTreeSet<_>>() {
            let Ok(inside) = path.strip_prefix(&self.root) else { continue };
            let key = normalize(&inside.to_string_lossy()).to_lowercase();
            let folder = folder_of(&key);
            match listings.get(folder).and_then(|listing| with_renewed(&listing, &key, path)) {
                Some(listing) => listings.set(folder, listing),
                None => {
                    let key = Path::new(&key);
                    listings = listings.keeping(|folder| {
                        !key.starts_with(folder) && !Path::new(folder).starts_with(key)
                    });
                }
            }
        }
        Self { listings, ..Self::new(self.layer, &self.root, self.disk) }
    }

    /// A folder that cannot be listed shows as one unreadable entry, itself.
    pub fn list(&self, folder: &str) -> Listing {
        self.listings.get_or_make(folder, || {
            let spellings = self.spellings(folder);
            sorted(spellings.iter().flat_map(|(place, path)| self.read(place, path)).collect())
        })
    }

    fn read(&self, place: &Path, folder: &str) -> Vec<Arc<Entry>> {
        let entry =
            |path, place, content| Arc::new(Entry::new(self.layer, path, Some(place), content));
        let mut children = match self.disk.list(place) {
            Ok(children) => children,
            Err(error) => {
                return vec![entry(
                    folder.to_owned(),
                    place.to_owned(),
                    Content::Unlistable(error),
                )];
            }
        };
        // Entries that are made in about their final order lie in memory as they will be read.
        children.sort_by_cached_key(|child| first_letters(child.name.as_encoded_bytes()));
        let separator = if folder.is_empty() { "" } else { "/" };
        let entries = children.into_iter().map(|child| {
            let path = [folder, separator, &decode(child.name.as_encoded_bytes())].concat();
            let content = if child.is_folder {
                Content::Folder
            } else {
                Content::OnDisk(DiskFile::new(self.disk, child.is_plain_file))
            };
            entry(path, place.join(child.name), content)
        });
        entries.collect()
    }

    /// Each folder on disk that the game would take for this one, with its path in the layer.
    fn spellings(&self, folder: &str) -> Vec<(PathBuf, String)> {
        if folder.is_empty() {
            return vec![(self.root.clone(), String::new())];
        }
        let parent = folder_of(folder);
        let listing = self.list(parent);
        // An unreadable parent stands in its own listing, and fails again when it is read.
        let matches = listing.iter().filter(|entry| entry.key == folder || entry.key == parent);
        let spelling = |entry: &Arc<Entry>| {
            let path = if entry.key == folder { &entry.path } else { folder };
            Some((entry.disk_path()?.to_owned(), path.to_owned()))
        };
        matches.filter_map(spelling).collect()
    }
}

/// The start of a name, as a number that sorts as the name does in lower case.
fn first_letters(name: &[u8]) -> u128 {
    u128::from_be_bytes(std::array::from_fn(|at| name.get(at).map_or(0, u8::to_ascii_lowercase)))
}

/// The listing after one of its files was saved, which spares thousands of history files a new
/// look. `None` if the file is new or gone.
fn with_renewed(listing: &Listing, key: &str, path: &Path) -> Option<Listing> {
    let index = listing.partition_point(|entry| *entry.key < *key);
    let renewed = listing.get(index).filter(|entry| entry.disk_path() == Some(path))?.renewed()?;
    let mut entries = listing.to_vec();
    entries[index] = Arc::new(renewed);
    Some(Arc::new(entries))
}

/// Files in memory, by lower-case path. A path with no entry hides the file on disk.
#[derive(Clone, Default)]
pub(super) struct InMemory(pub BTreeMap<String, Vec<Arc<Entry>>>);

impl InMemory {
    /// Lays these files, and the folders that they imply, over a folder's listing.
    pub fn over(&self, below: Listing, layer: LayerId, folder: &str) -> Listing {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let inside =
            || self.0.range(prefix.clone()..).take_while(|(key, _)| key.starts_with(&prefix));
        if inside().next().is_none() {
            return below;
        }
        let kept = below.iter().filter(|entry| !self.0.contains_key(&entry.key));
        let mut entries: Vec<_> = kept.cloned().collect();
        let mut subfolders = BTreeMap::new();
        for entry in inside().flat_map(|(_, entries)| entries) {
            match entry.path.match_indices('/').nth(prefix.matches('/').count()) {
                Some((end, _)) => {
                    _ = subfolders.insert(entry.path[..end].to_lowercase(), &entry.path[..end])
                }
                None => entries.push(Arc::clone(entry)),
            }
        }
        for entry in below.iter() {
            subfolders.remove(&entry.key);
        }
        let subfolder =
            |path: &str| Arc::new(Entry::new(layer, path.to_owned(), None, Content::Folder));
        entries.extend(subfolders.into_values().map(subfolder));
        sorted(entries)
    }
}

pub(super) fn sorted(mut entries: Vec<Arc<Entry>>) -> Listing {
    entries.sort_by(|a, b| (&a.key, &a.path).cmp(&(&b.key, &b.path)));
    Arc::new(entries)
}
