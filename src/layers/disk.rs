//! What a layer asks of the machine that holds its files. `host` gives the answers.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::time::SystemTime;

use crate::formats::FileError;

pub(crate) trait Disk: Sync {
    /// What is directly in a folder, in any order. Nothing is in a file.
    fn list(&self, folder: &Path) -> Result<Vec<Child>, FileError>;

    /// Fails for all but plain files: opening a named pipe would wait for ever.
    fn version(&self, path: &Path) -> Result<FileVersion, FileError>;

    /// Opens a plain file, and tells its version at this moment.
    fn open(&self, path: &Path) -> Result<(File, FileVersion), FileError>;

    /// Opens a plain file, and tells only its length, which is quicker.
    fn open_without_version(&self, path: &Path) -> Result<(File, u64), FileError>;
}

pub(crate) struct Child {
    pub name: OsString,
    /// Whether a walk should enter it. A link back up the tree leads to nothing new.
    pub is_folder: bool,
    /// It is no link, pipe or device, and so can be opened without a look at it first.
    pub is_plain_file: bool,
}

/// Differs after a file has been written.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct FileVersion {
    pub length: u64,
    pub modified: Option<SystemTime>,
    /// Whatever else the system has to tell two versions apart.
    pub identity: [u64; 2],
}
