//! Counts two kinds of pixel under each province, for a bitmap of the map's size.
//!
//! Counting run by run costs a mispredicted branch a run. So a row's running totals are taken
//! first, a block at a time, and each run is then one subtraction.

use super::Geometry;
use super::bitmap::{BAND_ROWS, Band};
use super::runs::Runs;
use crate::formats::bits::{self, BLOCK};

/// It counts in one band.
pub(super) struct PixelCounter<'a> {
    provinces: Option<(&'a Geometry, &'a Runs)>,
    row: Vec<CountedBlock>,
    /// Here and in each total, the two kinds share one number.
    by_label: Vec<u64>,
}

#[derive(Clone, Copy, Default)]
struct CountedBlock {
    total_before: u64,
    /// For each kind, a bit for each pixel.
    kinds: [u64; 2],
}

impl<'a> PixelCounter<'a> {
    /// Without a geometry it counts nothing.
    pub fn new(band: &Band, geometry: Option<&'a Geometry>) -> Self {
        let provinces = geometry.map(|geometry| (geometry, geometry.band(band.rows.start)));
        let labels = provinces.map_or(0, |(_, runs)| runs.pieces.len());
        Self { provinces, row: Vec::new(), by_label: vec![0; labels] }
    }

    /// `kinds_in` gets each block with its first x, and gives a bit for each pixel of either kind.
    pub fn add_row(
        &mut self,
        y: u32,
        pixels: &[u8],
        mut kinds_in: impl FnMut(usize, &[u8; BLOCK]) -> [u64; 2],
    ) {
        self.row.resize(pixels.len() / BLOCK + 1, CountedBlock::default());
        let mut total_before = 0;
        bits::each_block(pixels, 0, |start, block| {
            let kinds = kinds_in(start, block);
            self.row[start / BLOCK] = CountedBlock { total_before, kinds };
            total_before += match kinds {
                // Open sea, for which no bit need be counted.
                [u64::MAX, 0] => BLOCK as u64,
                _ => count(kinds, u64::MAX),
            };
        });
        let Some((_, runs)) = self.provinces else { return };
        let mut counted = 0;
        for (columns, run) in runs.with_columns(runs.row(y % BAND_ROWS)) {
            let end = columns.end as usize;
            let CountedBlock { total_before, kinds } = self.row[end / BLOCK];
            let total = total_before + count(kinds, (1 << (end % BLOCK)) - 1);
            self.by_label[usize::from(run.label)] += total - counted;
            counted = total;
        }
    }

    /// Adds its counts to those of other bands, which are by patch.
    pub fn add_to(self, counts: &mut Vec<[u32; 2]>) {
        let Some((geometry, runs)) = self.provinces else { return };
        counts.resize(geometry.patches.len(), [0; 2]);
        for (&piece, both) in runs.pieces.iter().zip(self.by_label) {
            let [first, second] = &mut counts[geometry.pieces[piece as usize].patch as usize];
            *first += both as u32;
            *second += (both >> 32) as u32;
        }
    }
}

#[inline(always)]
fn count([first, second]: [u64; 2], wanted: u64) -> u64 {
    u64::from((first & wanted).count_ones()) | u64::from((second & wanted).count_ones()) << 32
}
