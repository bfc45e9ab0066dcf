//! Scans an indexed bitmap: which indices it uses and, for terrain, how wet each province is.

use std::sync::Arc;

use wide::{i8x16, u8x16};

use super::bitmap::Band;
use super::counter::PixelCounter;
use super::{Bitmap, Geometry};
use crate::formats::bits;
use crate::formats::{FileError, Rgb};
use crate::source::{Pixel, Source};

#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub(crate) enum Surface {
    Unknown = 0,
    Water,
    Land,
}

pub(crate) struct IndexUse {
    pub source: Arc<Source>,
    pub palette: Vec<Rgb>,
    /// Pixels, by index. Only indices of an unknown surface are counted.
    pub counts: [u32; 256],
    pub first: [Option<Pixel>; 256],
    /// For each patch of the geometry, its pixels of water and of land.
    pub water_and_land: Vec<[u32; 2]>,
}

type ProvincesAndSurfaces<'a> = (&'a Geometry, &'a [Surface; 256]);

impl IndexUse {
    pub fn scan(
        bitmap: &Bitmap,
        provinces: Option<ProvincesAndSurfaces>,
    ) -> Result<Self, FileError> {
        let empty = || Self {
            source: Arc::clone(&bitmap.source),
            palette: bitmap.header.palette.clone(),
            counts: [0; 256],
            first: [None; 256],
            water_and_land: Vec::new(),
        };
        let (geometry, surfaces) = provinces.unzip();
        let bands = bitmap.scan_bands(|band| {
            let mut used = empty();
            let mut counter = PixelCounter::new(band, geometry);
            used.scan_band(band, surfaces.unwrap_or(&[Surface::Unknown; 256]), &mut counter);
            (used, counter)
        })?;
        let mut all = empty();
        for (band, counter) in bands {
            for index in 0..256 {
                all.counts[index] += band.counts[index];
                all.first[index] = all.first[index].or(band.first[index]);
            }
            counter.add_to(&mut all.water_and_land);
        }
        Ok(all)
    }

    /// Each index that is used, with its first pixel.
    pub fn used(&self) -> impl Iterator<Item = (u8, Pixel)> {
        (0..=255).zip(self.first).filter_map(|(index, first)| Some((index, first?)))
    }

    fn scan_band(
        &mut self,
        band: &mut Band,
        surfaces: &[Surface; 256],
        counter: &mut PixelCounter,
    ) {
        // An index has no mark until it is first seen, so one search finds all that needs a look.
        let mut mark_of = [0; 256];
        let mut marks = Vec::new();
        while let Some((y, row)) = band.next_row() {
            marks.resize(row.len(), 0);
            translate(row, &mark_of, &mut marks);
            let start = memchr::memchr(0, &marks).unwrap_or(marks.len());
            for (x, mark) in marks.iter_mut().enumerate().skip(start).filter(|(_, it)| **it == 0) {
                let index = usize::from(row[x]);
                self.first[index].get_or_insert(Pixel { x: x as u32, y });
                *mark = surfaces[index] as u8;
                mark_of[index] = *mark;
                self.counts[index] += u32::from(*mark == 0);
            }
            let is = |surface: Surface| move |marks| bits::equals(marks, surface as u8);
            counter.add_row(y, &marks, is(Surface::Water), is(Surface::Land));
        }
    }
}

/// Replaces each index with its entry in the table, most of them 16 at a time.
fn translate(row: &[u8], table: &[u8; 256], marks: &mut [u8]) {
    let look_up = |index: u8| table[usize::from(index)];
    let ((blocks, rest), (block_marks, rest_marks)) = (row.as_chunks(), marks.as_chunks_mut());
    for (&block, marks) in blocks.iter().zip(block_marks) {
        let found = look_up_low(block, table);
        *marks = found.to_array();
        if bits::equals(found, 0).to_bitmask() != 0 {
            marks.iter_mut().zip(block).for_each(|(mark, index)| *mark = look_up(index));
        }
    }
    rest_marks.iter_mut().zip(rest).for_each(|(mark, &index)| *mark = look_up(index));
}

/// Gives 0 for an index past 47, which few maps use, and where the processor cannot swizzle.
#[inline(always)]
fn look_up_low(indices: [u8; 16], table: &[u8; 256]) -> u8x16 {
    if !cfg!(any(target_feature = "ssse3", target_feature = "neon")) {
        return u8x16::splat(0);
    }
    let (indices, parts) = (i8x16::from(indices.map(u8::cast_signed)), table.as_chunks::<16>().0);
    let in_part =
        |part: usize| u8x16::from(parts[part]).swizzle(indices - i8x16::splat(16 * part as i8));
    (in_part(0) | in_part(1) | in_part(2)).to_array().map(i8::cast_unsigned).into()
}

#[cfg(test)]
mod tests {
    use super::translate;

    #[test]
    fn every_index_gets_its_mark_in_a_block_and_after_the_last() {
        let table = std::array::from_fn(|index| (index as u8).wrapping_mul(7));
        for first in 0..=255_u8 {
            let row = Vec::from_iter((0..20).map(|x| first.wrapping_add(x)));
            let mut marks = [9; 20];
            translate(&row, &table, &mut marks);
            assert!(row.iter().map(|index| index.wrapping_mul(7)).eq(marks), "{first}");
        }
    }
}
