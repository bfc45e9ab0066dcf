//! Fills the index a scope at a time, and answers questions of it.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::file::Found;
use super::scripts::{Scripts, Vocabulary};
use super::store::{Index, LazyVocabulary, Scope};
use super::{FileReferences, IdList, Reference, names, tables};
use crate::finding::Unavailable;
use crate::game::PlaceKind;
use crate::layers::Entry;
use crate::map::Map;
use crate::parallel;

/// The kinds of place that can be the key of a block.
pub(crate) const SCOPE_KINDS: [PlaceKind; 8] = [
    PlaceKind::Area,
    PlaceKind::Region,
    PlaceKind::Superregion,
    PlaceKind::Continent,
    PlaceKind::ProvinceGroup,
    PlaceKind::TradeNode,
    PlaceKind::TradeCompany,
    PlaceKind::ColonialRegion,
];

impl LazyVocabulary {
    pub fn get(&self) -> &Vocabulary {
        self.value.get_or_init(|| {
            let map = Map::with_loader(self.loader.clone());
            let maps = map.lower().into_iter().chain([&map]);
            let places = maps.flat_map(|map| {
                SCOPE_KINDS.iter().flat_map(|&kind| map.places(kind).unwrap_or_default())
            });
            Vocabulary::new(places, &self.loader)
        })
    }
}

#[derive(Default)]
pub(crate) struct References<'a> {
    pub files: Vec<&'a FileReferences>,
    /// The files that could have held more.
    pub lacking: Vec<&'a Unavailable>,
}

impl Map {
    pub fn scripts(&self) -> &Scripts {
        let Index { scripts, vocabulary, .. } = &self.references;
        scripts.get_or_init(|| {
            let (entries, _) = parallel::join(|| self.stack.scripts(), || vocabulary.get());
            self.some_scripts(&entries)
        })
    }

    /// Only these scripts, which are sorted by path.
    pub fn some_scripts(&self, entries: &[Arc<Entry>]) -> Scripts {
        let top = self.references.top_scripts.upgrade();
        Scripts::load(
            &self.loader,
            entries,
            self.vocabulary(),
            top.as_deref().and_then(OnceLock::get),
        )
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        self.references.vocabulary.get()
    }

    /// False if `earlier` never read its vocabulary, as the files for it may have changed since.
    pub(in crate::map) fn has_vocabulary_of(&self, earlier: &Self) -> bool {
        let earlier = earlier.references.vocabulary.value.get();
        earlier.is_some_and(|earlier| earlier.is_same_as(self.vocabulary()))
    }

    pub fn references(&self, scopes: &[Scope]) -> References<'_> {
        let mut references = References::default();
        for &scope in scopes {
            let found = self.references.by_scope[scope as usize].get_or_init(|| match scope {
                Scope::Tables => tables::find(self),
                Scope::Scripts => {
                    let Scripts { references, lacking, .. } = self.scripts();
                    Found { files: references.clone(), lacking: lacking.clone() }
                }
                Scope::Hierarchy => tables::find_hierarchy(self),
                Scope::Names => {
                    names::find(self, &self.references(&[Scope::Tables, Scope::Hierarchy]).files)
                }
            });
            references.files.extend(found.files.iter().map(Arc::as_ref));
            references.lacking.extend(&found.lacking);
        }
        references
    }
}

impl<'a> References<'a> {
    pub fn iter(&self) -> impl Iterator<Item = (&'a FileReferences, &'a Reference)> {
        self.files.iter().flat_map(|&file| file.all.iter().map(move |reference| (file, reference)))
    }

    /// A file is there once for each scope that it has references of.
    pub fn in_file(&self, path: &Path) -> impl Iterator<Item = &'a FileReferences> {
        self.files.iter().copied().filter(move |it| it.file.disk_path.as_deref() == Some(path))
    }

    pub fn lists(&self) -> impl Iterator<Item = IdList<'a>> {
        self.files.iter().flat_map(|&file| file.lists())
    }
}
