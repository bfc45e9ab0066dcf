//! Where a map keeps the parts of its index that have been read.

use std::sync::{Arc, OnceLock, Weak};

use super::file::Found;
use super::scripts::{Scripts, Vocabulary};
use crate::map::loader::Loader;

/// A part of the index that is read by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The lists, groups and crossings of map/, the trade nodes, companies and colonial regions.
    Tables,
    /// The regions and superregions, which list names and no ids.
    Hierarchy,
    /// The rows of definition.csv, the names of history files, and the English localisation keys.
    Names,
    /// Missions, events, decisions, history and common/.
    Scripts,
}

impl Scope {
    pub const ALL: &[Self] = &[Self::Tables, Self::Hierarchy, Self::Names, Self::Scripts];
}

pub(in crate::map) struct Index {
    pub(super) by_scope: [OnceLock<Found>; Scope::ALL.len()],
    pub(super) scripts: Arc<OnceLock<Scripts>>,
    /// Those of the map with all layers, for as long as it lives. Most are the lower layers' too.
    pub(super) top_scripts: Weak<OnceLock<Scripts>>,
    /// Shared with the lower layers' map, so that a script that both have is skimmed once.
    pub vocabulary: Arc<LazyVocabulary>,
}

pub(in crate::map) struct LazyVocabulary {
    /// For all the layers.
    pub(super) loader: Loader,
    pub(super) value: OnceLock<Vocabulary>,
}

impl Index {
    pub fn new(loader: &Loader) -> Self {
        let loader = loader.for_stack(loader.stack.clone());
        let scripts = Arc::default();
        Self {
            by_scope: Default::default(),
            top_scripts: Arc::downgrade(&scripts),
            scripts,
            vocabulary: Arc::new(LazyVocabulary { loader, value: OnceLock::new() }),
        }
    }

    pub fn for_lower_layers(&self) -> Self {
        Self {
            by_scope: Default::default(),
            scripts: Arc::default(),
            top_scripts: Weak::clone(&self.top_scripts),
            vocabulary: Arc::clone(&self.vocabulary),
        }
    }
}
