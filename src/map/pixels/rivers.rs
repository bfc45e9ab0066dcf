//! Scans rivers.bmp into a graph of river pixels, and finds its systems, clumps and rings.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::bitmap::{BAND_ROWS, Band};
use super::river_pixels::{Linked, PackedPixel, RiverPixel, RiverPixels};
use super::river_role::{FIRST_BACKGROUND, Role};
use super::union_find::UnionFind;
use super::{Bitmap, rings};
use crate::formats::{FileError, Size, bits};
use crate::source::{Pixel, Source};

/// In the base game, about one pixel in a hundred is river. Far past that, it is no river map.
const FEWEST_PIXELS_A_RIVER_PIXEL: u64 = 12;
/// The base game has about 500 systems.
const FEWEST_RIVER_PIXELS_A_SYSTEM: usize = 20;
const SMALLEST_SYSTEM_BUDGET: usize = 10_000;
/// The budget of a small map is that of a map with this many pixels.
const SMALLEST_BUDGET: u64 = 256 * 1024;

/// River pixels that touch each other. The lists hold their numbers, in reading order.
#[derive(Default)]
pub(crate) struct System {
    pub sources: Vec<u32>,
    /// Sources, merges and splits.
    pub markers: Vec<u32>,
    /// Pixels that touch one other at most.
    pub ends: Vec<u32>,
    /// Pixels that touch three or four.
    pub forks: Vec<u32>,
    pub pixels: u32,
}

/// 2x2 blocks of river that overlap.
pub(crate) struct Clump {
    pub pixels: Vec<u32>,
}

impl Clump {
    pub fn is_one_block(&self) -> bool {
        self.pixels.len() == 4
    }
}

pub(crate) struct Rivers {
    pub source: Arc<Source>,
    pub size: Size,
    pub pixels: RiverPixels,
    pub systems: Vec<System>,
    pub clumps: Vec<Clump>,
    /// The pixels of each ring that water alone forms.
    pub rings: Vec<Vec<u32>>,
}

pub(crate) enum RiverScan {
    Traced(Arc<Rivers>),
    /// There is too much river. The pixel is in the most crowded band.
    Flooded(Pixel),
}

impl Rivers {
    pub fn scan(bitmap: &Bitmap) -> Result<RiverScan, FileError> {
        let size = bitmap.header.size;
        let budget =
            |pixels: u64| (pixels.max(SMALLEST_BUDGET) / FEWEST_PIXELS_A_RIVER_PIXEL) as usize;
        // One band may be twice as wet as the whole.
        let band_budget = budget(2 * u64::from(size.width * BAND_ROWS));
        let bands = bitmap.scan_bands(|band| collect(band, band_budget))?;
        let total: usize = bands.iter().map(Vec::len).sum();
        let crowded = bands.iter().max_by_key(|band| band.len()).map_or(&[][..], Vec::as_slice);
        let crowd = crowded.get(crowded.len() / 2).map(PackedPixel::at).unwrap_or_default();
        if crowded.len() > band_budget || total > budget(size.pixels()) {
            return Ok(RiverScan::Flooded(crowd));
        }

        let Linked { mut pixels, system_count, ring_seeds } =
            RiverPixels::link(bands.concat(), size.width);
        let most_systems = budget(size.pixels()) / FEWEST_RIVER_PIXELS_A_SYSTEM;
        if system_count > most_systems.max(SMALLEST_SYSTEM_BUDGET) {
            return Ok(RiverScan::Flooded(crowd));
        }
        let systems = gather_systems(&pixels);
        let clumps = find_clumps(&mut pixels);
        let rings = rings::find(&pixels, &ring_seeds);
        Ok(RiverScan::Traced(Arc::new(Self {
            source: Arc::clone(&bitmap.source),
            size,
            pixels,
            systems,
            clumps,
            rings,
        })))
    }

    pub fn pixel(&self, number: u32) -> RiverPixel<'_> {
        self.pixels.get(number)
    }

    /// The palette index at a place, unless that is background.
    pub fn index_at(&self, at: Pixel) -> Option<u8> {
        Some(self.pixel(self.pixels.number_at(at)?).index)
    }

    /// The river pixels that meet this one at a corner.
    pub fn corners(&self, number: u32) -> impl Iterator<Item = u32> {
        let Pixel { x, y } = self.pixel(number).at;
        let width = self.size.width;
        let rows = y.checked_sub(1).into_iter().chain([y + 1]);
        let corners =
            rows.flat_map(move |y| [x + width - 1, x + 1].map(|x| Pixel { x: x % width, y }));
        corners.filter_map(|corner| self.pixels.number_at(corner))
    }
}

/// Stops soon after the budget is passed.
fn collect(band: &mut Band, budget: usize) -> Vec<PackedPixel> {
    let mut found = Vec::new();
    while let Some((y, row)) = band.next_row().filter(|_| found.len() <= budget) {
        bits::each_block(row, FIRST_BACKGROUND, |start, block| {
            if bits::is_none_below(block, FIRST_BACKGROUND) {
                return;
            }
            for x in bits::places(bits::of_block(block, |it| bits::is_below(it, FIRST_BACKGROUND)))
            {
                found.push(PackedPixel::new(Pixel { x: (start + x) as u32, y }, block[x]));
            }
        });
    }
    found
}

fn find_clumps(pixels: &mut RiverPixels) -> Vec<Clump> {
    let blocks = Vec::from_iter(pixels.blocks());
    let mut members = blocks.concat();
    members.sort_unstable();
    members.dedup();
    let rank = |member: u32| members.partition_point(|&other| other < member) as u32;
    let mut sets = UnionFind::new(members.len());
    for block in &blocks {
        block.iter().for_each(|&member| _ = sets.join(rank(block[0]), rank(member)));
    }
    let mut clumps: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    for (rank, &member) in (0..).zip(&members) {
        pixels.mark_clumped(member);
        clumps.entry(sets.root(rank)).or_default().push(member);
    }
    clumps.into_values().map(|pixels| Clump { pixels }).collect()
}

fn gather_systems(pixels: &RiverPixels) -> Vec<System> {
    let mut systems: Vec<System> = Vec::new();
    for (number, pixel) in (0..).zip(pixels.iter()) {
        if pixel.system as usize == systems.len() {
            systems.push(System::default());
        }
        let system = &mut systems[pixel.system as usize];
        system.pixels += 1;
        match pixel.neighbor_count() {
            0 | 1 => system.ends.push(number),
            2 => {}
            _ => system.forks.push(number),
        }
        if pixel.role() != Role::Water {
            system.markers.push(number);
            system.sources.extend((pixel.role() == Role::Source).then_some(number));
        }
    }
    systems
}
