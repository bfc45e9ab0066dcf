//! Adds up how many pixel edges each two colors share.

use rustc_hash::FxHashMap;

use crate::formats::Rgb;

/// A row of the base game crosses about a hundred borders.
const SLOT_BITS: u32 = 10;

/// By the pair of colors, the lesser first.
pub(super) type BorderLengths = FxHashMap<(Rgb, Rgb), u32>;

/// A border goes on for many rows, so it is counted in a slot, which is quicker than the map.
pub(super) struct BorderCounter {
    slots: Box<[Slot; 1 << SLOT_BITS]>,
    lengths: BorderLengths,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    colors: u64,
    length: u32,
}

impl BorderCounter {
    pub fn new() -> Self {
        Self { slots: Box::new([Slot::default(); _]), lengths: BorderLengths::default() }
    }

    #[inline(always)]
    pub fn add(&mut self, Rgb(one): Rgb, Rgb(other): Rgb, length: u32) {
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        let colors = u64::from(one.min(other)) << 32 | u64::from(one.max(other));
        let slot = &mut self.slots[(colors.wrapping_mul(SPREAD) >> (64 - SLOT_BITS)) as usize];
        if slot.colors != colors {
            std::mem::replace(slot, Slot { colors, length: 0 }).add_to(&mut self.lengths);
        }
        slot.length += length;
    }

    /// It has seen this many borders, or a few more.
    pub fn at_least(&self) -> usize {
        self.lengths.len()
    }

    pub fn finish(mut self) -> BorderLengths {
        self.slots.iter().for_each(|slot| slot.add_to(&mut self.lengths));
        self.lengths
    }
}

impl Slot {
    #[cold]
    fn add_to(self, lengths: &mut BorderLengths) {
        if self.length > 0 {
            add_border(
                lengths,
                (Rgb((self.colors >> 32) as u32), Rgb(self.colors as u32)),
                self.length,
            );
        }
    }
}

pub(super) fn add_border(borders: &mut BorderLengths, (one, other): (Rgb, Rgb), length: u32) {
    *borders.entry((one.min(other), one.max(other))).or_default() += length;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_borders_than_slots_keep_their_lengths() {
        let others = || (1..5 << SLOT_BITS).map(Rgb);
        let mut counter = BorderCounter::new();
        others().for_each(|other| counter.add(Rgb(0), other, other.0));
        others().for_each(|other| counter.add(other, Rgb(0), 1));
        let expected = others().map(|other| ((Rgb(0), other), other.0 + 1));
        assert_eq!(counter.finish(), expected.collect());
    }
}
