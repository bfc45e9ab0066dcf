//! This machine's files, as layers see them.

use std::collections::HashMap;
use std::fs::{File, Metadata};
use std::io::{ErrorKind, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::formats::FileError;
use crate::layers::{Blob, Child, Descriptor, Disk, Entry, FileVersion, Layer, Overlay, normalize};
use crate::source::LayerId;

/// An editor's unsaved contents, by absolute path under a layer's root.
pub(crate) type Buffers = HashMap<PathBuf, Blob>;

struct LocalDisk;

impl Disk for LocalDisk {
    fn list(&self, folder: &Path) -> Result<Vec<Child>, FileError> {
        let children = match folder.read_dir() {
            Err(error) if error.kind() == ErrorKind::NotADirectory => return Ok(Vec::new()),
            children => children?,
        };
        let child = |child: std::fs::DirEntry| {
            let kind = child.file_type()?;
            let is_folder =
                kind.is_dir() || (kind.is_symlink() && leads_to_new_folder(&child.path()));
            Ok(Child { name: child.file_name(), is_folder, is_plain_file: kind.is_file() })
        };
        children.map(|found| child(found?)).collect()
    }

    fn version(&self, path: &Path) -> Result<FileVersion, FileError> {
        version_of_plain_file(&path.metadata()?)
    }

    fn open(&self, path: &Path) -> Result<(File, FileVersion), FileError> {
        let file = File::open(path)?;
        let version = version_of_plain_file(&file.metadata()?)?;
        Ok((file, version))
    }

    fn open_without_version(&self, path: &Path) -> Result<(File, u64), FileError> {
        let mut file = File::open(path)?;
        let length = file.seek(SeekFrom::End(0))?;
        Ok((file, length))
    }
}

fn version_of_plain_file(metadata: &Metadata) -> Result<FileVersion, FileError> {
    match metadata {
        file if file.is_file() => Ok(version(file)),
        other if other.is_dir() => Err(FileError::folder()),
        _ => Err(FileError::unreadable("it is not an ordinary file")),
    }
}

/// Whether a link leads to a folder that the way to the link has not passed through.
fn leads_to_new_folder(link: &Path) -> bool {
    let Ok(target) = dunce::canonicalize(link) else { return false };
    let mut passed = link.ancestors().skip(1).flat_map(dunce::canonicalize);
    target.is_dir() && !passed.any(|folder| folder == target)
}

/// Copying tools keep the time of modification, so use the time of change too where there is one.
#[cfg(unix)]
fn identity(file: &Metadata) -> [u64; 2] {
    use std::os::unix::fs::MetadataExt;
    let changed = file.ctime().wrapping_mul(1_000_000_000).wrapping_add(file.ctime_nsec());
    [file.ino(), changed as u64]
}

#[cfg(windows)]
fn identity(file: &Metadata) -> [u64; 2] {
    use std::os::windows::fs::MetadataExt;
    [file.creation_time(), 0]
}

/// What tells one state of a file or folder from another. It is `None` where there is none.
pub(crate) fn version_of(path: &Path) -> Option<FileVersion> {
    path.metadata().ok().map(|file| version(&file))
}

pub(crate) fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

fn version(file: &Metadata) -> FileVersion {
    FileVersion { length: file.len(), modified: file.modified().ok(), identity: identity(file) }
}

pub(crate) fn folder_layer(id: LayerId, root: &Path) -> Layer {
    Layer::folder(id, root, &LocalDisk)
}

/// Lays over a layer the buffers of the files that are in it.
pub(super) fn with_buffers(layer: Layer, buffers: &Buffers) -> Layer {
    let inside = |(path, blob): (&PathBuf, &Blob)| {
        let relative = path.strip_prefix(&layer.root).ok()?;
        Some((normalize(&relative.to_string_lossy()), Some(blob.clone())))
    };
    let overlay: Overlay = buffers.iter().filter_map(inside).collect();
    if overlay.is_empty() { layer } else { layer.with_overlay(&overlay) }
}

/// Reads a `.mod` file that is in no layer, such as the launcher's copy.
pub(super) fn read_descriptor(layer: LayerId, path: &Path) -> Descriptor {
    Descriptor::read(Arc::new(Entry::loose(layer, path, &LocalDisk)))
}
