//! The pixels of rivers.bmp that are not background, and which of them touch.

use std::hint::select_unpredictable;

use super::river_role::Role;
use super::union_find::UnionFind;
use crate::source::Pixel;

const NOTHING: u32 = u32::MAX;

const LEFT: u8 = 1;
const RIGHT: u8 = 2;
const UP: u8 = 4;
const DOWN: u8 = 8;
const CLUMPED: u8 = 16;

/// They are numbered in reading order.
pub(crate) struct RiverPixels {
    width: u32,
    all: Vec<PackedPixel>,
    systems: Vec<u32>,
    /// Where each row starts in `all`, down to the last one with a river.
    row_starts: Vec<usize>,
}

/// A map has 100,000 of them. The limit on an image's side keeps a place within 16 bits.
#[derive(Clone, Copy)]
pub(super) struct PackedPixel {
    x: u16,
    y: u16,
    index: u8,
    /// The sides on which it touches river, and [`CLUMPED`].
    flags: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct RiverPixel<'a> {
    pub at: Pixel,
    pub index: u8,
    pub system: u32,
    flags: u8,
    among: &'a RiverPixels,
}

pub(super) struct Linked {
    pub pixels: RiverPixels,
    pub system_count: usize,
    /// A pixel of each body of water that holds a cycle.
    pub ring_seeds: Vec<u32>,
}

impl PackedPixel {
    pub fn new(Pixel { x, y }: Pixel, index: u8) -> Self {
        Self { x: x as u16, y: y as u16, index, flags: 0 }
    }

    pub fn at(&self) -> Pixel {
        Pixel { x: self.x.into(), y: self.y.into() }
    }

    fn is_water(&self) -> bool {
        Role::of(self.index) == Role::Water
    }
}

impl RiverPixels {
    /// Joins the pixels that touch into systems.
    pub(super) fn link(mut all: Vec<PackedPixel>, width: u32) -> Linked {
        let mut sets = UnionFind::new(all.len());
        let (mut ring_seeds, mut marker_links) = (Vec::new(), Vec::new());
        // The row and the number of the last pixel in each column, after one left of the map.
        let mut last_in_column = vec![(u32::MAX, NOTHING); 1 + width as usize];
        for number in 0..all.len() as u32 {
            let Pixel { x, y } = all[number as usize].at();
            // Whether a pixel has a neighbor cannot be predicted, so that is asked without a branch.
            let mut touch = |column: u32, y: u32, side: u8, back: u8| {
                let (row, other) = last_in_column[column as usize];
                let other = select_unpredictable(row == y, other, NOTHING);
                let is_there = u8::from(other != NOTHING);
                all[number as usize].flags |= side * is_there;
                all[other.min(number) as usize].flags |= back * is_there;
                other
            };
            let (left, up) = (touch(x, y, LEFT, RIGHT), touch(x + 1, y.wrapping_sub(1), UP, DOWN));
            let is_at_seam = x == width - 1 && width > 2;
            let across = if is_at_seam { touch(1, y, RIGHT, LEFT) } else { NOTHING };
            last_in_column[x as usize + 1] = (y, number);

            for other in [left.min(up), left.max(up), across] {
                if other == NOTHING {
                    continue;
                }
                // Water first: a cycle through a marker is a branch that joins again, which is valid.
                if !(all[number as usize].is_water() && all[other as usize].is_water()) {
                    marker_links.push((other, number));
                } else if !sets.join(other, number) {
                    ring_seeds.push(number);
                }
            }
        }
        marker_links.into_iter().for_each(|(one, other)| _ = sets.join(one, other));
        let (systems, system_count) = sets.into_labels();
        let rows = all.last().map_or(0..0, |last| 0..last.at().y + 1);
        let row_starts = rows.map(|y| all.partition_point(|pixel| pixel.at().y < y)).collect();
        Linked { pixels: Self { width, all, systems, row_starts }, system_count, ring_seeds }
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    #[inline]
    pub fn get(&self, number: u32) -> RiverPixel<'_> {
        let packed @ PackedPixel { index, flags, .. } = self.all[number as usize];
        let system = self.systems[number as usize];
        RiverPixel { at: packed.at(), index, system, flags, among: self }
    }

    pub fn iter(&self) -> impl Iterator<Item = RiverPixel<'_>> {
        self.below(0)
    }

    /// Those in a row and under it.
    pub fn below(&self, y: u32) -> impl Iterator<Item = RiverPixel<'_>> {
        (self.row_start(y) as u32..self.all.len() as u32).map(|number| self.get(number))
    }

    pub fn number_at(&self, at: Pixel) -> Option<u32> {
        let (start, end) = (self.row_start(at.y), self.row_start(at.y.saturating_add(1)));
        let found = self.all[start..end].binary_search_by_key(&at.x, |pixel| pixel.x.into());
        found.ok().map(|offset| (start + offset) as u32)
    }

    fn row_start(&self, y: u32) -> usize {
        self.row_starts.get(y as usize).copied().unwrap_or(self.all.len())
    }

    /// The pixels of each 2x2 block of river.
    pub(super) fn blocks(&self) -> impl Iterator<Item = [u32; 4]> {
        // Only at the seam is the pixel on the right not the next one.
        let may_start_block = |(_, [pixel, next]): &(u32, &[PackedPixel; 2])| {
            let is_at_seam = pixel.at().x == self.width - 1;
            (pixel.flags & (RIGHT | DOWN) == RIGHT | DOWN) & ((next.flags & DOWN != 0) | is_at_seam)
        };
        (0..).zip(self.all.array_windows()).filter(may_start_block).filter_map(|(number, _)| {
            let (right, down) = (self.get(number).beside(RIGHT)?, self.get(number).beside(DOWN)?);
            Some([number, right, down, self.get(right).beside(DOWN)?])
        })
    }

    pub(super) fn mark_clumped(&mut self, number: u32) {
        self.all[number as usize].flags |= CLUMPED;
    }
}

impl<'a> RiverPixel<'a> {
    pub fn role(self) -> Role {
        Role::of(self.index)
    }

    /// Whether it is part of a 2x2 block of river.
    pub fn is_clumped(self) -> bool {
        self.flags & CLUMPED != 0
    }

    /// The river pixels that it touches.
    pub fn neighbors(self) -> impl Iterator<Item = u32> + use<'a> {
        [LEFT, RIGHT, UP, DOWN].into_iter().filter_map(move |side| self.beside(side))
    }

    pub fn neighbor_count(self) -> u32 {
        (self.flags & !CLUMPED).count_ones()
    }

    fn beside(self, side: u8) -> Option<u32> {
        let (Pixel { x, y }, width) = (self.at, self.among.width);
        self.among.number_at(match side & self.flags {
            LEFT => Pixel { x: (x + width - 1) % width, y },
            RIGHT => Pixel { x: (x + 1) % width, y },
            UP => Pixel { x, y: y - 1 },
            DOWN => Pixel { x, y: y + 1 },
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every picture of 4x3 pixels, against a look at the picture itself.
    #[test]
    fn pixels_touch_and_form_blocks_also_across_the_seam() {
        for picture in 0..1_u32 << 12 {
            let places = (0..12).filter(|place| picture >> place & 1 == 1);
            let wet = Vec::from_iter(places.map(|place| Pixel { x: place % 4, y: place / 4 }));
            let number = |x, y| wet.iter().position(|&it| it == Pixel { x: x % 4, y });
            let numbers = |places: [(u32, u32); 4]| {
                Vec::from_iter(places.into_iter().filter_map(|(x, y)| Some(number(x, y)? as u32)))
            };
            let packed = wet.iter().map(|&at| PackedPixel::new(at, 3)).collect();
            let pixels = RiverPixels::link(packed, 4).pixels;

            for pixel @ RiverPixel { at: Pixel { x, y }, .. } in pixels.iter() {
                let sides = numbers([(x + 3, y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)]);
                assert_eq!(Vec::from_iter(pixel.neighbors()), sides, "{picture:012b}");
                assert_eq!(pixel.neighbor_count() as usize, sides.len(), "{picture:012b}");
                assert!(sides.iter().all(|&other| pixels.get(other).system == pixel.system));
            }
            let block = |&Pixel { x, y }| numbers([(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)]);
            let blocks = Vec::from_iter(wet.iter().map(block).filter(|it| it.len() == 4));
            assert_eq!(blocks, Vec::from_iter(pixels.blocks()), "{picture:012b}");
        }
    }
}
