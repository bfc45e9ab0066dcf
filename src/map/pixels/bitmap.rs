//! Streams a bitmap's rows, top first, in bands. Those of a large one are scanned in parallel.

use std::ops::Range;
use std::sync::Arc;

use crate::formats::FileError;
use crate::formats::bmp::{self, Header};
use crate::layers::{Blob, Entry, Reader, RecordedRuns, Relief, Stamp};
use crate::parallel;
use crate::source::Source;

/// Fixed, so that no result depends on the number of threads.
pub(super) const BAND_ROWS: u32 = 128;
/// Small enough to stay in the processor's cache between the read and the scan.
const CHUNK_BYTES: usize = 120 * 1024;
/// Fewer are scanned sooner than another thread can be started and waited for.
const FEWEST_BYTES_TO_SHARE: usize = 4 * 1024 * 1024;

pub(crate) struct Bitmap {
    pub source: Arc<Source>,
    pub header: Header,
    pub(in crate::map) stamp: Stamp,
    entry: Arc<Entry>,
}

/// An open bitmap.
pub(super) struct OpenBitmap<'a> {
    header: &'a Header,
    store: Store<'a>,
}

enum Store<'a> {
    /// Rows as an uncompressed file has them, from this offset.
    Rows(Reader, u64),
    Runs(&'a RecordedRuns),
}

/// Some rows of a bitmap, read a few at a time.
pub(crate) struct Band<'a> {
    pixels: &'a OpenBitmap<'a>,
    /// The rows not yet given out.
    pub rows: Range<u32>,
    buffer: Vec<u8>,
    buffered: Range<u32>,
    failure: Option<FileError>,
}

impl Bitmap {
    pub fn open(entry: &Arc<Entry>) -> Result<Self, FileError> {
        let stamp = entry.stamp()?;
        let reader = entry.open()?;
        let header = Header::parse(&reader.read_image_start(bmp::HEADER_BYTES)?, reader.length())?;
        let source = Arc::new(entry.source().with_image_height(header.size.height));
        Ok(Self { source, header, stamp, entry: Arc::clone(entry) })
    }

    /// Of a snapshot's heightmap, whose pixels tell only land from sea.
    pub fn recorded_relief(&self) -> Option<&Relief> {
        self.entry.recorded_image()?.relief.as_ref()
    }

    /// Whether a picture of its pixels would show the file as it is.
    pub fn is_exact(&self) -> bool {
        self.recorded_relief().is_none()
    }

    /// Scans every band, and gives their results from the top down.
    pub fn scan_bands<T: Send>(
        &self,
        scan: impl Fn(&mut Band) -> T + Sync,
    ) -> Result<Vec<T>, FileError> {
        self.scan_rows(|_| true, scan)
    }

    /// Likewise, but each band has only its rows from the first wanted one to the last. A band with
    /// none is left out.
    pub fn scan_rows<T: Send>(
        &self,
        is_wanted: impl Fn(&u32) -> bool,
        scan: impl Fn(&mut Band) -> T + Sync,
    ) -> Result<Vec<T>, FileError> {
        let pixels = self.pixels()?;
        let height = self.header.size.height;
        let bands = (0..height).step_by(BAND_ROWS as usize).filter_map(|top| {
            let rows = top..height.min(top + BAND_ROWS);
            Some(rows.clone().find(&is_wanted)?..rows.clone().rfind(&is_wanted)? + 1)
        });
        let bands = Vec::from_iter(bands);
        let band = |rows: &Range<u32>| pixels.scan(rows.clone(), &scan);
        let rows: usize = bands.iter().map(Range::len).sum();
        if rows * self.header.stride() < FEWEST_BYTES_TO_SHARE {
            return bands.iter().map(band).collect();
        }
        parallel::map(&bands, band).into_iter().collect()
    }

    pub(super) fn pixels(&self) -> Result<OpenBitmap<'_>, FileError> {
        let header = &self.header;
        if let Some(image) = self.entry.recorded_image() {
            let lack = || FileError::unreadable("the snapshot lacks its pixels, so take it again");
            return Ok(OpenBitmap {
                header,
                store: Store::Runs(image.runs.as_ref().ok_or_else(lack)?),
            });
        }
        let reader = self.entry.open()?;
        if !header.run_length_encoded {
            return Ok(OpenBitmap { header, store: Store::Rows(reader, header.pixel_offset) });
        }
        // At worst, a pixel takes two bytes and a row two more.
        let most =
            header.pixel_offset as usize + (header.stride() + 2) * header.size.height as usize * 2;
        let file = reader.read_start(most)?;
        let rows = header.unpack(file.get(header.pixel_offset as usize..).unwrap_or_default())?;
        Ok(OpenBitmap { header, store: Store::Rows(Reader::Memory(Blob::new(rows)), 0) })
    }
}

impl OpenBitmap<'_> {
    pub fn scan<T>(
        &self,
        rows: Range<u32>,
        scan: impl FnOnce(&mut Band) -> T,
    ) -> Result<T, FileError> {
        let mut band =
            Band { pixels: self, rows, buffer: Vec::new(), buffered: 0..0, failure: None };
        let result = scan(&mut band);
        band.failure.map_or(Ok(result), Err)
    }
}

impl Band<'_> {
    /// The next row and its y. A failed read ends the band, and fails the scan.
    pub fn next_row(&mut self) -> Option<(u32, &[u8])> {
        let y = self.rows.next()?;
        if !self.buffered.contains(&y)
            && let Err(error) = self.read_from(y)
        {
            self.failure = Some(error);
            self.rows = 0..0;
            return None;
        }
        let header = self.pixels.header;
        let index =
            if header.top_down { y - self.buffered.start } else { self.buffered.end - 1 - y };
        Some((y, &self.buffer[index as usize * header.stride()..][..header.row_bytes()]))
    }

    fn read_from(&mut self, y: u32) -> Result<(), FileError> {
        let header = self.pixels.header;
        let (reader, offset) = match &self.pixels.store {
            Store::Rows(reader, offset) => (reader, offset),
            Store::Runs(runs) => {
                self.buffer.resize(header.row_bytes(), 0);
                runs.fill(y * header.size.width, &mut self.buffer);
                self.buffered = y..y + 1;
                return Ok(());
            }
        };
        let rows = y..self.rows.end.min(y + (CHUNK_BYTES / header.stride()).max(1) as u32);
        let first_stored = if header.top_down { rows.start } else { header.size.height - rows.end };
        // The file's last row may lack its padding.
        self.buffer.resize((rows.len() - 1) * header.stride() + header.row_bytes(), 0);
        reader
            .read_at(offset + u64::from(first_stored) * header.stride() as u64, &mut self.buffer)?;
        self.buffered = rows;
        Ok(())
    }
}

#[cfg(test)]
#[allow(clippy::disallowed_methods)]
mod tests {
    use super::*;
    use crate::host::ModHome;
    use crate::source::LayerId;

    #[test]
    fn a_file_cut_short_during_the_run_fails_the_scan() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map/rivers.bmp");
        std::fs::create_dir(folder.path().join("map")).unwrap();
        image::GrayImage::new(16, 300).save(&path).unwrap();
        let layer = ModHome::locate(folder.path()).unwrap().open(LayerId::Mod).unwrap();
        let bitmap = Bitmap::open(&layer.find("map/rivers.bmp").unwrap()).unwrap();

        std::fs::File::options().write(true).open(&path).unwrap().set_len(2000).unwrap();
        let scanned = bitmap.scan_bands(|band| while band.next_row().is_some() {});
        assert_eq!(scanned, Err(FileError::unreadable("it was cut short while it was read")));
    }
}
