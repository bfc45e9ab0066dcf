//! Finds the steps of heightmap.bmp that are too high. Each counts at its lower or its left pixel.

use std::ops::Range;

use crate::formats::bits::{self, BLOCK};
use crate::game::LOWEST_LAND;
use crate::layers::Relief;
use crate::source::Pixel;

/// A step higher than this between touching pixels is a cliff.
pub(crate) const CLIFF: u8 = 50;
const STEEPEST_KEPT: usize = 5;

/// It looks only in and beside the few blocks of pixels that are high enough for a cliff's top.
#[derive(Default)]
pub(super) struct CliffFinder {
    pub relief: Relief,
    above: Vec<u8>,
    /// Which blocks hold a mountain, in the row above and in this one.
    mountains: [Vec<bool>; 2],
}

impl CliffFinder {
    /// Takes the row above the first that is to be searched.
    pub fn start_under(&mut self, row: &[u8]) {
        self.find_mountains(row);
        row.clone_into(&mut self.above);
    }

    pub fn add_row(&mut self, y: u32, row: &[u8]) {
        self.find_mountains(row);
        let blocks = row.len().div_ceil(BLOCK);
        for block in 0..blocks {
            let [above, here] = &self.mountains;
            let right = if block + 1 < blocks { block + 1 } else { 0 };
            if above[block] | here[block] | here[right] {
                self.search(y, row, block * BLOCK..row.len().min((block + 1) * BLOCK));
            }
        }
        self.above.copy_from_slice(row);
    }

    fn find_mountains(&mut self, row: &[u8]) {
        self.mountains.reverse();
        let here = &mut self.mountains[1];
        here.clear();
        bits::each_block(row, 0, |_, block| {
            here.push(!bits::is_none_above(block, LOWEST_LAND + CLIFF))
        });
    }

    fn search(&mut self, y: u32, row: &[u8], columns: Range<usize>) {
        let steepest = |one: &[u8], other: &[u8]| {
            one.iter().zip(other).fold(0, |most, (&a, &b)| step(a, b).max(most))
        };
        let (here, above) = (&row[columns.clone()], &self.above[columns.clone()]);
        let (right, seam) = (&row[columns.start + 1..], step(row[0], row[row.len() - 1]));
        if steepest(here, above).max(steepest(here, right)).max(seam) <= CLIFF {
            return;
        }
        for (x, &right) in columns.zip(right.iter().chain(&row[..1])) {
            let step = step(row[x], self.above[x]).max(step(row[x], right));
            if step > CLIFF {
                self.relief.cliffs += 1;
                rank(&mut self.relief, step, Pixel { x: x as u32, y });
            }
        }
    }
}

/// Adds the cliffs of a band to those of the bands above it.
pub(super) fn add_band(all: &mut Relief, band: Relief) {
    all.cliffs += band.cliffs;
    band.steepest.into_iter().for_each(|(step, pixel)| rank(all, step, pixel));
}

fn rank(Relief { steepest, .. }: &mut Relief, step: u8, pixel: Pixel) {
    if steepest.get(STEEPEST_KEPT - 1).is_none_or(|&(least, _)| step > least) {
        steepest.insert(steepest.partition_point(|&(other, _)| other >= step), (step, pixel));
        steepest.truncate(STEEPEST_KEPT);
    }
}

/// A slope under water is not seen.
fn step(one: u8, other: u8) -> u8 {
    one.max(LOWEST_LAND).abs_diff(other.max(LOWEST_LAND))
}
