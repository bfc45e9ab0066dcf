//! Scans heightmap.bmp: how much of each province is under water, and where the cliffs are.

use std::sync::Arc;

use super::bitmap::Band;
use super::counter::PixelCounter;
use super::{Bitmap, Geometry, IndexUse, palette};
use crate::formats::bits::{is_above, is_below};
use crate::formats::{FileError, Rgb};
use crate::layers::Relief;
use crate::source::{Pixel, Source};

/// The sea's level lies between these two.
pub(crate) const LOWEST_LAND: u8 = 94;
pub(crate) const HIGHEST_SEA: u8 = 96;
/// A step higher than this between touching pixels is a cliff.
pub(crate) const CLIFF: u8 = 50;
const STEEPEST_KEPT: usize = 5;

pub(crate) struct Heights {
    pub source: Arc<Source>,
    /// For each patch of the geometry, its pixels below [`LOWEST_LAND`] and above [`HIGHEST_SEA`].
    pub low_and_high: Vec<[u32; 2]>,
    pub relief: Relief,
}

impl Heights {
    pub fn scan(bitmap: &Bitmap, geometry: Option<&Geometry>) -> Result<Self, FileError> {
        let empty = || Self {
            source: Arc::clone(&bitmap.source),
            low_and_high: Vec::new(),
            relief: Relief::default(),
        };
        let bands = bitmap.scan_bands(|band| {
            let mut heights = empty();
            let mut counter = PixelCounter::new(band, geometry);
            heights.scan_band(band, &mut counter);
            (heights, counter)
        })?;
        let mut heights = empty();
        for (band, counter) in bands {
            counter.add_to(&mut heights.low_and_high);
            heights.relief.cliffs += band.relief.cliffs;
            band.relief.steepest.into_iter().for_each(|(step, pixel)| heights.rank(step, pixel));
        }
        match bitmap.recorded_relief() {
            Some(relief) => heights.relief.clone_from(relief),
            None => heights.relief.off_gray = off_gray(bitmap)?,
        }
        Ok(heights)
    }

    fn scan_band(&mut self, band: &mut Band, counter: &mut PixelCounter) {
        // A cliff may lie between this band and the last row of the one above.
        let top = band.rows.start;
        band.rows.start = top.saturating_sub(1);
        let mut above = Vec::new();
        while let Some((y, row)) = band.next_row() {
            if y >= top {
                self.find_cliffs(y, row, if y == 0 { row } else { &above });
                counter.add_row(
                    y,
                    row,
                    |it| is_below(it, LOWEST_LAND),
                    |it| is_above(it, HIGHEST_SEA),
                );
            }
            row.clone_into(&mut above);
        }
    }

    fn find_cliffs(&mut self, y: u32, row: &[u8], above: &[u8]) {
        let steepest = |one: &[u8], other: &[u8]| {
            one.iter().zip(other).fold(0, |most, (&a, &b)| step(a, b).max(most))
        };
        let seam = step(row[0], row[row.len() - 1]);
        if steepest(row, above).max(steepest(row, &row[1..])).max(seam) <= CLIFF {
            return;
        }
        let right = row[1..].iter().chain(&row[..1]);
        for (x, ((&height, &above), &right)) in (0..).zip(row.iter().zip(above).zip(right)) {
            let step = step(height, above).max(step(height, right));
            self.relief.cliffs += u64::from(step > CLIFF);
            if step > self.relief.steepest.get(STEEPEST_KEPT - 1).map_or(CLIFF, |&(least, _)| least)
            {
                self.rank(step, Pixel { x, y });
            }
        }
    }

    fn rank(&mut self, step: u8, pixel: Pixel) {
        let steepest = &mut self.relief.steepest;
        steepest.insert(steepest.partition_point(|&(other, _)| other >= step), (step, pixel));
        steepest.truncate(STEEPEST_KEPT);
    }
}

/// A slope under water is not seen.
fn step(one: u8, other: u8) -> u8 {
    one.max(LOWEST_LAND).abs_diff(other.max(LOWEST_LAND))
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
