//! Scans an indexed bitmap: which indices it uses and, for terrain, how wet each province is.

use std::sync::Arc;

use super::bitmap::Band;
use super::{Bitmap, Geometry};
use crate::finding::{Pixel, Source};
use crate::formats::{Flaw, Rgb};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Surface {
    Water,
    Land,
    Unknown,
}

pub(crate) struct IndexUse {
    pub source: Arc<Source>,
    pub palette: Vec<Rgb>,
    /// Pixels, by index.
    pub counts: [u32; 256],
    pub first: [Option<Pixel>; 256],
    /// For each patch of the geometry, its pixels by [`Surface`].
    pub surfaces: Vec<[u32; 3]>,
}

type Provinces<'a> = (&'a Geometry, &'a [Surface; 256]);

impl IndexUse {
    pub fn scan(bitmap: &Bitmap, provinces: Option<Provinces>) -> Result<Self, Flaw> {
        let empty = || Self {
            source: Arc::clone(&bitmap.source),
            palette: bitmap.header.palette.clone(),
            counts: [0; 256],
            first: [None; 256],
            surfaces: vec![[0; 3]; provinces.map_or(0, |(geometry, _)| geometry.patches.len())],
        };
        let bands = bitmap.scan_bands(|band| empty().with_band(band, provinces))?;
        Ok(bands.into_iter().fold(empty(), Self::add))
    }

    /// Each index that is used, with its first pixel.
    pub fn used(&self) -> impl Iterator<Item = (u8, Pixel)> {
        (0..=255).zip(self.first).filter_map(|(index, first)| Some((index, first?)))
    }

    fn with_band(mut self, band: &mut Band, provinces: Option<Provinces>) -> Self {
        while let Some((y, row)) = band.next_row() {
            self.count_row(y, row);
            let Some((geometry, surfaces)) = provinces else { continue };
            for (columns, piece) in geometry.row(y) {
                let counts = &mut self.surfaces[piece.patch as usize];
                for_each_stretch(
                    &row[columns.start as usize..columns.end as usize],
                    |index, pixels| {
                        counts[surfaces[usize::from(index)] as usize] += pixels;
                    },
                );
            }
        }
        self
    }

    fn count_row(&mut self, y: u32, row: &[u8]) {
        for_each_stretch(row, |index, pixels| self.counts[usize::from(index)] += pixels);
        for (index, first) in (0..=255).zip(&mut self.first) {
            if first.is_none() && self.counts[usize::from(index)] > 0 {
                *first = memchr::memchr(index, row).map(|x| Pixel { x: x as u32, y });
            }
        }
    }

    fn add(mut self, below: Self) -> Self {
        for index in 0..256 {
            self.counts[index] += below.counts[index];
            self.first[index] = self.first[index].or(below.first[index]);
        }
        for (total, more) in
            self.surfaces.as_flattened_mut().iter_mut().zip(below.surfaces.as_flattened())
        {
            *total += more;
        }
        self
    }
}

/// Calls `count` with indices and numbers of pixels that add up to `pixels`. Most of a map is
/// plain sea, which goes in blocks.
fn for_each_stretch(pixels: &[u8], mut count: impl FnMut(u8, u32)) {
    const BLOCK: usize = 16;
    let (blocks, rest) = pixels.as_chunks::<BLOCK>();
    for block in blocks {
        if *block == [block[0]; BLOCK] {
            count(block[0], BLOCK as u32);
        } else {
            block.iter().for_each(|&index| count(index, 1));
        }
    }
    rest.iter().for_each(|&index| count(index, 1));
}
