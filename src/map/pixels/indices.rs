//! Scans an indexed bitmap: which indices it uses and, for terrain, how wet each province is.

use std::sync::Arc;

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

/// Most of a map is plain sea, which goes in blocks.
fn translate(row: &[u8], table: &[u8; 256], marks: &mut [u8]) {
    const BLOCK: usize = 16;
    let look_up = |index: u8| table[usize::from(index)];
    let ((blocks, rest), (block_marks, rest_marks)) =
        (row.as_chunks::<BLOCK>(), marks.as_chunks_mut::<BLOCK>());
    for (block, marks) in blocks.iter().zip(block_marks) {
        if *block == [block[0]; BLOCK] {
            *marks = [look_up(block[0]); BLOCK];
        } else {
            marks.iter_mut().zip(block).for_each(|(mark, &index)| *mark = look_up(index));
        }
    }
    rest_marks.iter_mut().zip(rest).for_each(|(mark, &index)| *mark = look_up(index));
}
