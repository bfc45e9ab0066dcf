//! The layers on top of each other.

use std::path::PathBuf;
use std::sync::Arc;

use super::inputs::InputFolder;
use super::listing::Listing;
use super::{Entry, Layer, Overlay, folder_of, script_folders};
use crate::finding::LayerInfo;
use crate::parallel;
use crate::source::{LayerId, Spanned};

#[derive(Clone, Default)]
pub(crate) struct Stack {
    /// Lowest first.
    pub(super) layers: Vec<Arc<Layer>>,
    pub game_version: Option<String>,
    /// The file that stands in for the game, if one does.
    pub snapshot: Option<PathBuf>,
    /// The descriptor's dependencies that were looked for and not found.
    pub missing_parents: Vec<Spanned<String>>,
    /// Whether the user gave the parents, and so their order.
    pub parents_were_named: bool,
    /// The user folder and its map/positions.txt, which the Nudge tool leaves there.
    pub nudge_file: Option<(LayerInfo, Arc<Entry>)>,
    pub unmerged: Option<Unmerged>,
}

/// The files of the mod's repository that git has not been able to merge.
#[derive(Clone)]
pub(crate) struct Unmerged {
    /// From the mod's root.
    pub paths: Vec<String>,
    /// Git's file that lists them.
    pub index: PathBuf,
}

impl Stack {
    /// Puts a layer on top.
    pub fn push(&mut self, layer: Layer) {
        self.layers.push(Arc::new(layer));
    }

    /// The same layers, with other contents for some of the mod's files.
    pub fn with_overlay(&self, overlay: &Overlay) -> Self {
        let mut stack = self.clone();
        stack.layers.pop();
        stack.push(self.top().with_overlay(overlay));
        stack
    }

    /// Takes over the listings and the files' versions from an earlier stack, except around the
    /// paths that have changed. A layer with no change is taken over whole. Listing a large mod
    /// again is most of the work of a second check.
    pub fn reuse(&mut self, earlier: &Self, changed: &[PathBuf]) {
        for (layer, earlier) in self.layers.iter_mut().zip(&earlier.layers) {
            if layer.is_unchanged_since(earlier, changed) {
                *layer = Arc::clone(earlier);
            } else if let Some(reusing) = layer.reusing(earlier, changed) {
                *layer = Arc::new(reusing);
            }
        }
    }

    /// Whether both share the very same layers, as clones do, and as [`Self::reuse`] may leave them.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.layers.iter().map(Arc::as_ptr).eq(other.layers.iter().map(Arc::as_ptr))
            && self.game_version == other.game_version
    }

    /// The same layers, with another version of the one that has this id.
    pub fn with_layer(&self, layer: Layer) -> Self {
        let mut stack = self.clone();
        if let Some(old) = stack.layers.iter_mut().find(|old| old.id == layer.id) {
            *old = Arc::new(layer);
        }
        stack
    }

    /// The same lower layers under another version of the mod.
    pub fn with_top(&self, mut top: Layer) -> Self {
        let mut stack = Self { unmerged: None, ..self.clone() };
        // The launcher's file has no history. It holds for a version whose descriptor is today's.
        if let Some(today) = stack.layers.pop().filter(|today| today.root == top.root) {
            let descriptors = today.descriptor.as_ref().zip(top.descriptor.as_ref());
            if descriptors.is_none_or(|(today, then)| today.agrees_with(then)) {
                top.launcher.clone_from(&today.launcher);
            }
        }
        stack.layers.push(Arc::new(top));
        stack
    }

    /// The layers below the mod, if there are any.
    pub fn lower(&self) -> Option<Self> {
        let layers = self
            .layers
            .split_last()
            .map(|(_, lower)| lower.to_vec())
            .filter(|lower| !lower.is_empty())?;
        Some(Self { layers, game_version: self.game_version.clone(), ..Self::default() })
    }

    /// Lowest first.
    pub fn layer_ids(&self) -> impl Iterator<Item = LayerId> {
        self.layers.iter().map(|layer| layer.id)
    }

    pub fn top(&self) -> &Layer {
        self.layers.last().expect("a stack is built with at least one layer")
    }

    pub fn supported_version(&self) -> Option<&str> {
        self.top().descriptor.as_ref()?.supported_version.as_deref()
    }

    pub fn has_outdated_snapshot(&self) -> bool {
        self.layers.iter().any(|layer| layer.is_outdated)
    }

    pub fn has_game(&self) -> bool {
        self.layers.iter().any(|layer| layer.id == LayerId::Game)
    }

    pub fn infos(&self) -> Vec<LayerInfo> {
        let info = |layer: &Arc<Layer>| match layer.id {
            LayerId::Game => LayerInfo { title: self.game_version.clone(), ..layer.info() },
            _ => layer.info(),
        };
        self.layers
            .iter()
            .map(info)
            .chain(self.nudge_file.iter().map(|(user, _)| user.clone()))
            .collect()
    }

    pub fn has_map_files(&self) -> bool {
        self.layers.iter().any(|layer| layer.has_files_in("map"))
    }

    /// Whether all that the game would load from a folder is in these layers.
    pub fn knows_all_of(&self, folder: &str) -> bool {
        self.has_game() || self.layers.iter().any(|layer| layer.replaces(folder))
    }

    /// The file that the game would load for this path.
    pub fn find(&self, path: &str) -> Option<Arc<Entry>> {
        self.versions_of(path).next()
    }

    /// Whether the game would load a lower layer's file at this path, if the mod had none.
    pub fn inherits(&self, path: &str) -> bool {
        self.versions_of(path).any(|entry| entry.layer != self.top().id)
    }

    /// The files at a path that no `replace_path` hides, the topmost first.
    pub fn versions_of(&self, path: &str) -> impl Iterator<Item = Arc<Entry>> {
        let layers = self.visible_in(&folder_of(path).to_lowercase());
        layers.iter().rev().filter_map(move |layer| layer.find(path))
    }

    /// The files with an ending that the game would load from a folder, sorted by name.
    pub fn list(&self, folder: &str, ending: &str) -> Vec<Arc<Entry>> {
        self.merge(ending, |layer| layer.list(folder), |_| true)
    }

    /// The files with an ending that the game would load from a folder and its subfolders.
    pub fn list_deep(&self, folder: &str, ending: &str) -> Vec<Arc<Entry>> {
        self.merge(ending, |layer| layer.list_deep(folder), |_| true)
    }

    /// All the scripts that the game would load, sorted by path.
    pub fn scripts(&self) -> Vec<Arc<Entry>> {
        let mut folders: Vec<_> = script_folders().collect();
        folders.sort_by_key(|folder| folder.path);
        let in_folder = |folder: &&InputFolder| {
            let list = if folder.is_deep { Layer::list_deep } else { Layer::list };
            self.merge(folder.ending, |layer| list(layer, folder.path), |it| folder.reads_in(it))
        };
        parallel::map_waiting(&folders, in_folder).into_iter().flatten().collect()
    }

    fn merge(
        &self,
        ending: &str,
        list: impl Fn(&Layer) -> Listing,
        is_read: impl Fn(&str) -> bool,
    ) -> Vec<Arc<Entry>> {
        let mut entries = Vec::new();
        for (index, layer) in self.layers.iter().enumerate().rev() {
            // Thousands of files in a row share their folder.
            for files in list(layer).chunk_by(|one, next| one.folder_key() == next.folder_key()) {
                let folder = files[0].folder_key();
                if self.layers[index + 1..].iter().any(|above| above.replaces(folder)) {
                    continue;
                }
                let is_read = is_read(folder);
                let is_wanted =
                    |it: &&Arc<Entry>| (is_read && it.key.ends_with(ending)) || it.is_unlistable();
                entries.extend(files.iter().filter(is_wanted).cloned());
            }
        }
        // The sort is stable, so the topmost layer's file comes first and stays.
        entries.sort_by(|a, b| a.key.cmp(&b.key));
        entries.dedup_by(|a, b| a.key == b.key);
        entries
    }

    fn visible_in(&self, folder: &str) -> &[Arc<Layer>] {
        &self.layers[self.layers.iter().rposition(|layer| layer.replaces(folder)).unwrap_or(0)..]
    }
}
