//! One file of a layer, on disk or in memory.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use super::{Disk, FileVersion, Image, Stamp, StandIn, folder_of};
use crate::formats::{FileError, limits, line_ends};
use crate::source::{LayerId, Source};

/// A file's bytes in memory. Clones share them, and count as the same version of the file.
#[derive(Clone)]
pub(crate) struct Blob {
    serial: u64,
    bytes: Arc<Vec<u8>>,
}

impl Blob {
    pub fn new(bytes: Vec<u8>) -> Self {
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);
        Self { serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed), bytes: Arc::new(bytes) }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn version(&self) -> FileVersion {
        FileVersion { identity: [self.serial, 0], ..FileVersion::default() }
    }
}

pub(super) enum Content {
    OnDisk(DiskFile),
    InMemory(Blob),
    StandIn(StandIn),
    Folder,
    /// A folder that cannot be listed.
    Unlistable(FileError),
    Unreadable(FileError),
}

pub(super) struct DiskFile {
    disk: &'static dyn Disk,
    is_known_to_be_plain: bool,
    /// It is asked for once, so one check sees one version.
    stamp: OnceLock<Result<Stamp, FileError>>,
    /// Known without a stamp, after [`Entry::read_text_once`].
    length: OnceLock<u64>,
}

impl DiskFile {
    pub fn new(disk: &'static dyn Disk, is_known_to_be_plain: bool) -> Self {
        Self { disk, is_known_to_be_plain, stamp: OnceLock::new(), length: OnceLock::new() }
    }
}

pub(crate) struct Entry {
    pub layer: LayerId,
    /// Relative to the layer's root, in the letter case that it has there.
    pub path: String,
    /// The path in lower case.
    pub key: String,
    /// The length of [`Self::folder_key`].
    folder_length: usize,
    pub(super) disk_path: Option<Arc<Path>>,
    pub(super) content: Content,
}

impl Entry {
    pub(super) fn new(
        layer: LayerId,
        path: String,
        disk_path: Option<PathBuf>,
        content: Content,
    ) -> Self {
        let key = path.to_lowercase();
        let folder_length = folder_of(&key).len();
        Self { layer, key, folder_length, path, disk_path: disk_path.map(Arc::from), content }
    }

    /// A file that is in no layer's folder, such as the launcher's descriptor.
    pub fn loose(layer: LayerId, path: &Path, disk: &'static dyn Disk) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self::new(layer, name, Some(path.to_owned()), Content::OnDisk(DiskFile::new(disk, false)))
    }

    /// A file of a snapshot.
    pub fn stand_in(layer: LayerId, path: &str, stand_in: StandIn) -> Self {
        Self::new(layer, path.to_owned(), None, Content::StandIn(stand_in))
    }

    /// A new entry for its file, if that is still a plain file on disk.
    pub(super) fn renewed(&self) -> Option<Self> {
        let Content::OnDisk(file) = &self.content else { return None };
        let content = Content::OnDisk(DiskFile::new(file.disk, false));
        let entry = Self::new(self.layer, self.path.clone(), Some(self.place().into()), content);
        entry.stamp().is_ok().then_some(entry)
    }

    pub fn name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or(&self.path)
    }

    /// The lower-case path of its folder.
    pub fn folder_key(&self) -> &str {
        &self.key[..self.folder_length]
    }

    /// The file as a place for findings, without its contents.
    pub fn source(&self) -> Source {
        Source::with_key(self.layer, &self.path, self.key.as_str().into(), self.disk_path.clone())
            .with_stand_in(matches!(self.content, Content::StandIn(_)))
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::Folder)
    }

    pub fn is_unlistable(&self) -> bool {
        matches!(self.content, Content::Unlistable(_))
    }

    /// What a snapshot holds of it, if it is an image of one.
    pub fn recorded_image(&self) -> Option<&Image> {
        match &self.content {
            Content::StandIn(StandIn::Image(image)) => Some(image),
            _ => None,
        }
    }

    pub fn disk_path(&self) -> Option<&Path> {
        self.disk_path.as_deref()
    }

    pub fn stamp(&self) -> Result<Stamp, FileError> {
        let stamp = |version| Stamp::new(self.layer, self.place(), version);
        match &self.content {
            Content::OnDisk(file) => {
                file.stamp.get_or_init(|| file.disk.version(self.place()).map(stamp)).clone()
            }
            Content::InMemory(blob) => Ok(stamp(blob.version())),
            Content::StandIn(stand_in) => Ok(stamp(stand_in.start().0.version())),
            Content::Folder => Err(FileError::folder()),
            Content::Unreadable(error) | Content::Unlistable(error) => Err(error.clone()),
        }
    }

    /// Whether [`Self::stamp`] would ask the disk. [`Self::open`] gives it that answer for free.
    pub fn is_unseen(&self) -> bool {
        matches!(&self.content, Content::OnDisk(file) if file.stamp.get().is_none())
    }

    /// `None` if it cannot be read.
    pub fn length(&self) -> Option<u64> {
        match &self.content {
            Content::OnDisk(file) => {
                file.length.get().copied().or_else(|| Some(self.stamp().ok()?.version.length))
            }
            _ => self.open().ok().map(|reader| reader.length()),
        }
    }

    fn place(&self) -> &Path {
        self.disk_path().unwrap_or(Path::new(&self.path))
    }

    pub fn open(&self) -> Result<Reader, FileError> {
        match &self.content {
            Content::OnDisk(DiskFile { disk, is_known_to_be_plain, stamp, .. }) => {
                if !(*is_known_to_be_plain && self.is_unseen()) {
                    self.stamp()?;
                }
                let (file, version) = disk.open(self.place())?;
                stamp.get_or_init(|| Ok(Stamp::new(self.layer, self.place(), version)));
                Ok(Reader::File(file, version.length))
            }
            Content::InMemory(blob) => Ok(Reader::Memory(blob.clone())),
            Content::StandIn(stand_in) => {
                let (start, length) = stand_in.start();
                Ok(Reader::Start(start.clone(), length))
            }
            Content::Folder => Err(FileError::folder()),
            Content::Unreadable(error) | Content::Unlistable(error) => Err(error.clone()),
        }
    }

    pub fn read_all(&self) -> Result<Vec<u8>, FileError> {
        Ok(self.open()?.read_start(usize::MAX)?)
    }

    pub fn read_text(&self) -> Result<Arc<Source>, FileError> {
        self.text_from(&self.open()?)
    }

    /// Like [`Self::read_text`], where nothing will ask whether the file has changed since.
    pub fn read_text_once(&self) -> Result<Arc<Source>, FileError> {
        let Content::OnDisk(DiskFile { disk, is_known_to_be_plain: true, length, .. }) =
            &self.content
        else {
            return self.read_text();
        };
        let (file, found) = disk.open_without_version(self.place())?;
        length.get_or_init(|| found);
        self.text_from(&Reader::File(file, found))
    }

    /// Like [`Self::read_text`], once it has been opened.
    pub fn text_from(&self, reader: &Reader) -> Result<Arc<Source>, FileError> {
        if reader.length() > limits::TEXT_BYTES {
            let length = limits::mebibytes(reader.length());
            let most = limits::mebibytes(limits::TEXT_BYTES);
            return Err(FileError::Limit(format!(
                "it is {length} long, and the limit for text is {most}"
            )));
        }
        Ok(Arc::new(self.source().with_text(reader.read_start(usize::MAX)?)))
    }
}

/// Reads any part of a file, from several threads at once. Not a memory map: with one, an editor
/// that rewrites the file would kill the process.
pub(crate) enum Reader {
    File(File, u64),
    Memory(Blob),
    /// The first bytes of a file of this length.
    Start(Blob, u64),
}

impl Reader {
    pub fn length(&self) -> u64 {
        match self {
            Self::File(_, length) | Self::Start(_, length) => *length,
            Self::Memory(blob) => blob.bytes().len() as u64,
        }
    }

    /// The first `most` bytes, or all of a shorter file.
    pub fn read_start(&self, most: usize) -> io::Result<Vec<u8>> {
        let length = self.length().min(most as u64) as usize;
        if matches!(self, Self::Start(start, _) if start.bytes().len() < length) {
            return Err(io::Error::other("the snapshot holds only its header"));
        }
        let mut bytes = vec![0; length];
        self.read_at(0, &mut bytes)?;
        Ok(bytes)
    }

    /// The first `most` bytes of an image. It fails for one whose line ends were converted, as its
    /// header may still look sound, while each later pixel is wrong.
    pub fn read_image_start(&self, most: usize) -> Result<Vec<u8>, FileError> {
        let start = self.read_start(most)?;
        if !matches!(self, Self::Start(..))
            && line_ends::is_suspect(&start, self.length())
            && let Some(conversion) = line_ends::diagnose(&self.read_start(usize::MAX)?)
        {
            return Err(FileError::LineEnds(conversion));
        }
        Ok(start)
    }

    pub fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        match self {
            Self::File(file, _) => read_file_at(file, offset, buffer),
            Self::Memory(blob) | Self::Start(blob, _) => {
                let mut rest = blob.bytes().get(offset as usize..).unwrap_or_default();
                io::Read::read_exact(&mut rest, buffer)
            }
        }
    }
}

#[cfg(unix)]
fn read_file_at(file: &File, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

#[cfg(windows)]
fn read_file_at(file: &File, mut offset: u64, mut buffer: &mut [u8]) -> io::Result<()> {
    while !buffer.is_empty() {
        match std::os::windows::fs::FileExt::seek_read(file, buffer, offset)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            count => {
                buffer = &mut buffer[count..];
                offset += count as u64;
            }
        }
    }
    Ok(())
}
