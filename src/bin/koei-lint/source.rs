//! Reads the part of a file that a check needs.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::finding::Excerpt;
use crate::text::printable;

/// Bytes in a row, as hex editors show them.
pub const ROW_LEN: usize = 16;

/// The causes of exit code 2.
#[derive(Debug, thiserror::Error)]
pub enum CannotRun {
    #[error("cannot read {0}: {1}")]
    Read(PathBuf, io::Error),
    #[error(
        "cannot tell which scenario {0} is: name it SCEDAT1.ck to SCEDAT4.ck, or use --countries"
    )]
    UnknownScenario(PathBuf),
    #[error("{0} ends before the country count at {1:X}: is it the game's CKW95.exe?")]
    ExeTooShort(PathBuf, usize),
    #[error("cannot show a finding: {0}")]
    Render(#[from] codespan_reporting::files::Error),
    #[error("cannot write the CSV: {0}")]
    Csv(#[from] csv::Error),
    #[error("cannot write the output: {0}")]
    Write(io::Error),
}

/// A window on a file, since a memory dump can run to gigabytes. Offsets are the file's own.
pub struct Source {
    pub name: String,
    pub file_len: u64,
    window_start: usize,
    window: Vec<u8>,
}

impl Source {
    /// Reads the rows that hold `wanted`, as far as the file has them.
    pub fn read(path: &Path, wanted: Range<usize>) -> Result<Self, CannotRun> {
        let read = || {
            // Opening a named pipe would wait for a writer.
            if !fs::metadata(path)?.is_file() {
                return Err(io::Error::other("it is not a regular file"));
            }
            let mut file = File::open(path)?;
            let file_len = file.metadata()?.len();
            let rows = whole_rows(&wanted);
            let mut window = Vec::new();
            file.seek(SeekFrom::Start(rows.start as u64))?;
            file.take(rows.len() as u64).read_to_end(&mut window)?;
            let name = printable(&path.to_string_lossy());
            Ok(Self { name, file_len, window_start: rows.start, window })
        };
        read().map_err(|cause| CannotRun::Read(path.to_owned(), cause))
    }

    /// The bytes from `offset` on; none if it lies outside the window.
    pub fn bytes_from(&self, offset: usize) -> &[u8] {
        let start = offset.checked_sub(self.window_start);
        start.and_then(|start| self.window.get(start..)).unwrap_or_default()
    }

    pub fn excerpt(&self, offset: usize, len: usize, label: impl Into<String>) -> Excerpt {
        let marked = offset..offset + len;
        let rows = whole_rows(&marked);
        let bytes = self.bytes_from(rows.start).iter().take(rows.len()).copied().collect();
        Excerpt { file: self.name.clone(), start: rows.start, bytes, marked, label: label.into() }
    }
}

fn whole_rows(range: &Range<usize>) -> Range<usize> {
    range.start / ROW_LEN * ROW_LEN..range.end.next_multiple_of(ROW_LEN)
}
