//! Scans heightmap.bmp: how much of each province is under water, and where the cliffs are.

use std::sync::Arc;

use super::bitmap::Band;
use super::cliffs::{self, CliffFinder};
use super::counter::PixelCounter;
use super::{Bitmap, Geometry, IndexUse, palette};
use crate::formats::{FileError, Rgb, bits};
use crate::game::{HIGHEST_SEA, LOWEST_LAND};
use crate::layers::Relief;
use crate::source::{Pixel, Source};

pub(crate) struct Heights {
    pub source: Arc<Source>,
    /// For each patch of the geometry, its pixels below [`LOWEST_LAND`] and above [`HIGHEST_SEA`].
    pub low_and_high: Vec<[u32; 2]>,
    pub relief: Relief,
}

impl Heights {
    pub fn scan(bitmap: &Bitmap, geometry: Option<&Geometry>) -> Result<Self, FileError> {
        let (mut low_and_high, mut relief) = (Vec::new(), Relief::default());
        for (counter, band) in bitmap.scan_bands(|band| scan_band(band, geometry))? {
            counter.add_to(&mut low_and_high);
            cliffs::add_band(&mut relief, band);
        }
        match bitmap.recorded_relief() {
            Some(recorded) => relief.clone_from(recorded),
            None => relief.off_gray = off_gray(bitmap)?,
        }
        Ok(Self { source: Arc::clone(&bitmap.source), low_and_high, relief })
    }
}

fn scan_band<'a>(band: &mut Band, geometry: Option<&'a Geometry>) -> (PixelCounter<'a>, Relief) {
    let (mut counter, mut cliffs) = (PixelCounter::new(band, geometry), CliffFinder::default());
    // A cliff may lie between this band and the last row of the one above.
    let top = band.rows.start;
    band.rows.start = top.saturating_sub(1);
    while let Some((y, row)) = band.next_row() {
        if y == top.saturating_sub(1) {
            cliffs.start_under(row);
        }
        if y >= top {
            cliffs.add_row(y, row);
            counter.add_row(y, row, |_, block| low_and_high(block));
        }
    }
    (counter, cliffs.relief)
}

#[inline(always)]
fn low_and_high(block: &[u8; bits::BLOCK]) -> [u64; 2] {
    // Over half of a map is open sea.
    if bits::is_none_above(block, LOWEST_LAND - 1) {
        return [u64::MAX, 0];
    }
    let low = bits::of_block(block, |it| bits::is_below(it, LOWEST_LAND));
    [low, bits::of_block(block, |it| bits::is_above(it, HIGHEST_SEA))]
}

fn off_gray(bitmap: &Bitmap) -> Result<Vec<(u8, Rgb, Pixel)>, FileError> {
    let odd = || {
        palette::entries(&bitmap.header.palette)
            .filter(|&(index, color)| color != Rgb::new(index, index, index))
    };
    if odd().next().is_none() {
        return Ok(Vec::new());
    }
    let used = IndexUse::scan(bitmap, None)?;
    Ok(odd()
        .filter_map(|(index, color)| Some((index, color, used.first[usize::from(index)]?)))
        .collect())
}
