//! Scans an indexed bitmap: which indices it uses and, for terrain, how wet each province is.

use std::sync::Arc;

use wide::{i8x16, u8x16};

use super::bitmap::Band;
use super::counter::PixelCounter;
use super::{Bitmap, Geometry};
use crate::formats::bits::{self, BLOCK};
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
        // An index is unknown here until it is first seen, so one test finds all that needs a look.
        let mut seen = [Surface::Unknown as u8; 256];
        while let Some((y, row)) = band.next_row() {
            counter.add_row(y, row, |start, block| {
                let [mut water, mut land] = water_and_land(block, &seen);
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
                    seen[index] = surfaces[index] as u8;
                    left ^= alike;
                }
                [water, land]
            });
        }
    }
}

/// It may leave out an index past 47, which few maps use, and any if the processor cannot swizzle.
#[inline(always)]
fn water_and_land(block: &[u8; BLOCK], surfaces: &[u8; 256]) -> [u64; 2] {
    let kinds = [Surface::Water as u8, Surface::Land as u8];
    // Two blocks in three are open sea, or another plain of one index.
    if bits::is_all(block, block[0]) {
        return kinds
            .map(|kind| if kind == surfaces[usize::from(block[0])] { u64::MAX } else { 0 });
    }
    if !cfg!(any(target_feature = "ssse3", target_feature = "neon")) {
        return [0; 2];
    }
    let look_up = |indices: u8x16| {
        let indices = i8x16::from(indices.to_array().map(u8::cast_signed));
        let in_part = |part: usize| {
            u8x16::from(surfaces.as_chunks::<16>().0[part])
                .swizzle(indices - i8x16::splat(16 * part as i8))
        };
        u8x16::from((in_part(0) | in_part(1) | in_part(2)).to_array().map(i8::cast_unsigned))
    };
    let of = |kind| bits::of_block(block, |it| bits::equals(look_up(it), kind));
    [of(kinds[0]), of(kinds[1])]
}
