//! Where a finding stands in a repository. A CI service drops a finding whose file it does not
//! have, so one in a file of the game or a parent is pinned on a file of the mod.

use std::path::PathBuf;

use super::json::Lines;
use super::{file_and_line, message_with_pixels, with_forward_slashes};
use crate::engine::Checked;
use crate::finding::Finding;
use crate::source::{LayerId, Location};

pub(super) struct Anchor {
    /// Relative to the repository, with forward slashes.
    pub path: String,
    pub lines: Option<Lines>,
}

pub(super) struct Anchors {
    repository: PathBuf,
    /// For findings with no place in the mod.
    fallback: String,
}

impl Anchors {
    pub fn new(checked: &Checked) -> Self {
        let top = checked.map.stack.top();
        let repository = checked.project.repository.clone();
        let mut anchors = Self { repository, fallback: String::new() };

        let descriptor = top.descriptor.iter().map(|descriptor| &descriptor.source);
        let read = checked.map.files_read();
        let mut own_files = descriptor.chain(read.iter().map(|file| &file.source));
        let first_file = own_files.find_map(|source| anchors.exact(&source.whole()));
        let root = || {
            top.root
                .strip_prefix(&anchors.repository)
                .map(with_forward_slashes)
                .ok()
                .filter(|root| !root.is_empty())
        };
        anchors.fallback =
            first_file.map(|anchor| anchor.path).or_else(root).unwrap_or_else(|| ".".to_owned());
        anchors
    }

    /// The place itself, if it is in a file that the repository has.
    pub fn exact(&self, location: &Location) -> Option<Anchor> {
        let path =
            location.source.disk_path.as_ref().filter(|_| location.source.layer == LayerId::Mod)?;
        Some(Anchor {
            path: with_forward_slashes(path.strip_prefix(&self.repository).ok()?),
            lines: Lines::of(location),
        })
    }

    /// A finding's anchor, and its message with whatever of its place the anchor cannot say.
    pub fn pin(&self, finding: &Finding) -> (Anchor, String) {
        let place = finding.primary();
        let message = message_with_pixels(finding);
        if let Some(anchor) = self.exact(place) {
            return (anchor, message);
        }
        let related = finding.locations.iter().find_map(|other| self.exact(other));
        let anchor = related.unwrap_or_else(|| Anchor { path: self.fallback.clone(), lines: None });
        (anchor, format!("{message} ({}: {})", place.source.layer, file_and_line(place)))
    }
}
