//! Tells water from land for a block of pixels at once, by the indices that a scan has met so far.

use wide::u8x16;

use super::surface::Surface;
use crate::formats::bits::{self, BLOCK};

pub(super) struct SeenIndices {
    /// Unknown for one that has not been met.
    surfaces: [Surface; 256],
    /// The ranges of water and of land, each as its first index and how many follow. A map has few.
    ranges: [Vec<[u8x16; 2]>; 2],
}

impl SeenIndices {
    pub fn new() -> Self {
        Self { surfaces: [Surface::Unknown; 256], ranges: Default::default() }
    }

    pub fn add(&mut self, index: u8, surface: Surface) {
        if std::mem::replace(&mut self.surfaces[usize::from(index)], surface) == surface {
            return;
        }
        let ranges = &mut self.ranges[usize::from(surface == Surface::Land)];
        ranges.clear();
        let mut first = 0;
        for alike in self.surfaces.chunk_by(Surface::eq) {
            let range = [first, alike.len() - 1].map(|it| u8x16::splat(it as u8));
            ranges.extend((alike[0] == surface).then_some(range));
            first += alike.len();
        }
    }

    /// A bit for each pixel that is known to be water, and to be land.
    #[inline(always)]
    pub fn water_and_land(&self, block: &[u8; BLOCK]) -> [u64; 2] {
        // Two blocks in three are open sea, or another plain of one index.
        if bits::is_all(block, block[0]) {
            return match self.surfaces[usize::from(block[0])] {
                Surface::Water => [u64::MAX, 0],
                Surface::Land => [0, u64::MAX],
                Surface::Unknown => [0, 0],
            };
        }
        [within(block, &self.ranges[0]), within(block, &self.ranges[1])]
    }
}

#[inline(always)]
fn within(block: &[u8; BLOCK], ranges: &[[u8x16; 2]]) -> u64 {
    // How far each index lies past the end of the nearest range. One below a range wraps around.
    let mut past = [u8::MAX; BLOCK];
    for &[first, more] in ranges {
        for (past, &part) in past.as_chunks_mut().0.iter_mut().zip(block.as_chunks::<16>().0) {
            *past = (u8x16::from(part) - first).saturating_sub(more).min((*past).into()).to_array();
        }
    }
    bits::of_block(&past, |it| bits::equals(it, 0))
}
