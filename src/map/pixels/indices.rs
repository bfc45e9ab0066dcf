//! Scans an indexed bitmap: which indices it uses and, for terrain, how wet each province is.

use std::sync::Arc;

use super::bitmap::Band;
use super::counter::PixelCounter;
use super::seen_indices::SeenIndices;
use super::{Bitmap, Geometry, Surface};
use crate::formats::bits;
use crate::formats::{FileError, Rgb};
use crate::source::{Pixel, Source};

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
        let mut seen = SeenIndices::new();
        while let Some((y, row)) = band.next_row() {
            counter.add_row(y, row, |start, block| {
                let [mut water, mut land] = seen.water_and_land(block);
                // What is left has a new index, or one of no known surface.
                let mut left = !(water | land) & bits::lowest(row.len() - start);
                while let Some(place) = bits::places(left).next() {
                    let index = usize::from(block[place]);
                    let alike = bits::of_block(block, |it| bits::equals(it, block[place])) & left;
                    match surfaces[index] {
                        Surface::Water => water |= alike,
                        Surface::Land => land |= alike,
                        Surface::Unknown => self.counts[index] += alike.count_ones(),
                    }
                    self.first[index].get_or_insert(Pixel { x: (start + place) as u32, y });
                    seen.add(block[place], surfaces[index]);
                    left ^= alike;
                }
                [water, land]
            });
        }
    }
}
