//! What is kept of an image: its header, and its pixels as far as a check reads them.

use std::sync::Arc;

use crate::formats::{FileError, bmp, dds};
use crate::game::{HIGHEST_SEA, LOWEST_LAND};
use crate::layers::{Blob, Entry, Image, RecordedRuns};
use crate::map::pixels::{Bitmap, Heights};
use crate::snapshot::selection::RecordedKind;

pub(super) fn reduce(entry: &Arc<Entry>, kind: RecordedKind) -> Result<Image, FileError> {
    let reader = entry.open()?;
    let most = if entry.key.ends_with(".dds") { dds::HEADER_BYTES } else { bmp::HEADER_BYTES };
    let mut start = reader.read_start(most)?;
    let bitmap = Bitmap::open(entry).ok();
    if let Some(bitmap) = &bitmap {
        start.iter_mut().skip(bitmap.header.pixel_offset as usize).for_each(|byte| *byte = 0);
    }
    let mut image =
        Image { length: reader.length(), start: Blob::new(start), runs: None, relief: None };
    // At any other depth, no check gets as far as the pixels.
    match (kind, bitmap) {
        (RecordedKind::Bitmap, Some(bitmap)) if bitmap.header.depth == 24 => {
            image.runs = Some(runs::<3>(&bitmap, |color| color)?);
        }
        (RecordedKind::Bitmap, Some(bitmap)) if bitmap.header.depth == 8 => {
            image.runs = Some(runs::<1>(&bitmap, |index| index)?);
        }
        (RecordedKind::Heightmap, Some(bitmap)) if bitmap.header.depth == 8 => {
            image.runs = Some(runs(&bitmap, |[height]| [level(height)])?);
            image.relief = Some(Heights::scan(&bitmap, None)?.relief);
        }
        _ => {}
    }
    Ok(image)
}

/// One height each for all that is below, at and above sea level.
fn level(height: u8) -> u8 {
    match height {
        ..LOWEST_LAND => LOWEST_LAND - 1,
        LOWEST_LAND..=HIGHEST_SEA => LOWEST_LAND,
        _ => HIGHEST_SEA + 1,
    }
}

fn runs<const BYTES: usize>(
    bitmap: &Bitmap,
    simplify: impl Fn([u8; BYTES]) -> [u8; BYTES] + Sync,
) -> Result<RecordedRuns, FileError> {
    let bands = bitmap.scan_bands(|band| {
        let mut runs = Vec::new();
        while let Some((y, row)) = band.next_row() {
            let mut end = y * bitmap.header.size.width;
            for run in row.as_chunks().0.chunk_by(|&one, &next| simplify(one) == simplify(next)) {
                end += run.len() as u32;
                runs.push((end, simplify(run[0])));
            }
        }
        runs
    })?;
    let (ends, values): (_, Vec<_>) = bands.into_iter().flatten().unzip();
    Ok(RecordedRuns { bytes_a_pixel: BYTES, ends, values: values.into_flattened() })
}
