//! Scans rivers.bmp into a graph of river pixels, and finds its systems, clumps and rings.

use std::collections::BTreeMap;
use std::hint::select_unpredictable;
use std::sync::Arc;

use super::bitmap::{BAND_ROWS, Band};
use super::river_pixel::{FIRST_BACKGROUND, NOTHING, RiverPixel, Role};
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

const LEFT: usize = 0;
const RIGHT: usize = 1;
const UP: usize = 2;
const DOWN: usize = 3;

/// River pixels that touch each other. The lists index the pixels, in reading order.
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
    /// In reading order.
    pub pixels: Vec<RiverPixel>,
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
        let crowd = crowded.get(crowded.len() / 2).map(WetPixel::pixel).unwrap_or_default();
        if crowded.len() > band_budget || total > budget(size.pixels()) {
            return Ok(RiverScan::Flooded(crowd));
        }

        let mut pixels = link(bands, size.width);
        let SystemLabels { labels, count, ring_seeds } = label_systems(&pixels);
        if count
            > (budget(size.pixels()) / FEWEST_RIVER_PIXELS_A_SYSTEM).max(SMALLEST_SYSTEM_BUDGET)
        {
            return Ok(RiverScan::Flooded(crowd));
        }
        let systems = gather_systems(&mut pixels, labels);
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

    pub fn pixel(&self, index: u32) -> &RiverPixel {
        &self.pixels[index as usize]
    }

    pub fn index_at(&self, at: Pixel) -> Option<u32> {
        self.pixels.binary_search_by_key(&at, |pixel| pixel.at).ok().map(|index| index as u32)
    }

    /// The river pixels that meet this one at a corner.
    pub fn corners(&self, index: u32) -> impl Iterator<Item = u32> {
        let Pixel { x, y } = self.pixel(index).at;
        let width = self.size.width;
        let rows = y.checked_sub(1).into_iter().chain([y + 1]);
        let corners =
            rows.flat_map(move |y| [x + width - 1, x + 1].map(|x| Pixel { x: x % width, y }));
        corners.filter_map(|corner| self.index_at(corner))
    }
}

/// A pixel of river. The limit on an image's side keeps its place within 16 bits.
struct WetPixel {
    x: u16,
    y: u16,
    index: u8,
}

impl WetPixel {
    fn pixel(&self) -> Pixel {
        Pixel { x: self.x.into(), y: self.y.into() }
    }
}

/// Stops soon after the budget is passed.
fn collect(band: &mut Band, budget: usize) -> Vec<WetPixel> {
    let mut found = Vec::new();
    while let Some((y, row)) = band.next_row().filter(|_| found.len() <= budget) {
        bits::each_block(row, FIRST_BACKGROUND, |start, block| {
            for x in bits::places(bits::of_block(block, |it| bits::is_below(it, FIRST_BACKGROUND)))
            {
                found.push(WetPixel { x: (start + x) as u16, y: y as u16, index: block[x] });
            }
        });
    }
    found
}

/// Whether a pixel has a neighbor cannot be predicted, so that is asked without a branch.
fn link(bands: Vec<Vec<WetPixel>>, width: u32) -> Vec<RiverPixel> {
    let mut pixels: Vec<RiverPixel> = Vec::with_capacity(bands.iter().map(Vec::len).sum());
    // The row and the index of the last pixel in each column, after one left of the map.
    let mut last_in_column = vec![(u32::MAX, NOTHING); 1 + width as usize];
    for (index, found) in (0..).zip(bands.into_iter().flatten()) {
        let at @ Pixel { x, y } = found.pixel();
        let in_row = |(row, other), y| select_unpredictable(row == y, other, NOTHING);
        let mut sides = [NOTHING; 4];
        sides[LEFT] = in_row(last_in_column[x as usize], y);
        sides[UP] = in_row(last_in_column[x as usize + 1], y.wrapping_sub(1));
        if x == width - 1 && width > 2 {
            sides[RIGHT] = in_row(last_in_column[1], y);
        }
        last_in_column[x as usize + 1] = (y, index);
        pixels.push(RiverPixel { at, index: found.index, is_clumped: false, system: 0, sides });
        for (side, back) in [(LEFT, RIGHT), (UP, DOWN), (RIGHT, LEFT)] {
            let other = &mut pixels[sides[side].min(index) as usize].sides[back];
            *other = select_unpredictable(sides[side] == NOTHING, *other, index);
        }
    }
    pixels
}

fn find_clumps(pixels: &mut [RiverPixel]) -> Vec<Clump> {
    let block_at = |(index, pixel): (u32, &RiverPixel)| {
        let (right, down) = (pixel.sides[RIGHT], pixel.sides[DOWN]);
        if right.max(down) == NOTHING {
            return None;
        }
        let corner = pixels[right as usize].sides[DOWN];
        (corner != NOTHING).then_some([index, right, down, corner])
    };
    let blocks: Vec<_> = (0..).zip(pixels.iter()).filter_map(block_at).collect();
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
        pixels[member as usize].is_clumped = true;
        clumps.entry(sets.root(rank)).or_default().push(member);
    }
    clumps.into_values().map(|pixels| Clump { pixels }).collect()
}

struct SystemLabels {
    /// Each pixel's system.
    labels: Vec<u32>,
    count: usize,
    /// A pixel of each body of water that holds a cycle.
    ring_seeds: Vec<u32>,
}

fn label_systems(pixels: &[RiverPixel]) -> SystemLabels {
    let mut sets = UnionFind::new(pixels.len());
    let mut ring_seeds = Vec::new();
    let mut marker_links = Vec::new();
    // Water first: a cycle through a marker is a branch that joins again, which is valid.
    for (index, pixel) in (0..).zip(pixels.iter()) {
        for other in
            [pixel.sides[LEFT], pixel.sides[UP]].into_iter().filter(|&side| side != NOTHING)
        {
            if pixel.role() != Role::Water || pixels[other as usize].role() != Role::Water {
                marker_links.push((index, other));
            } else if !sets.join(index, other) {
                ring_seeds.push(index);
            }
        }
    }
    for (one, other) in marker_links {
        sets.join(one, other);
    }
    let (labels, count) = sets.into_labels();
    SystemLabels { labels, count, ring_seeds }
}

fn gather_systems(pixels: &mut [RiverPixel], labels: Vec<u32>) -> Vec<System> {
    let mut systems: Vec<System> = Vec::new();
    for ((index, pixel), label) in (0..).zip(pixels).zip(labels) {
        pixel.system = label;
        if label as usize == systems.len() {
            systems.push(System::default());
        }
        let system = &mut systems[label as usize];
        system.pixels += 1;
        match pixel.neighbors().count() {
            0 | 1 => system.ends.push(index),
            2 => {}
            _ => system.forks.push(index),
        }
        system.markers.extend((pixel.role() != Role::Water).then_some(index));
        system.sources.extend((pixel.role() == Role::Source).then_some(index));
    }
    systems
}
