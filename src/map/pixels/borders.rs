//! Adds up how many pixel edges each two colors share.

use rustc_hash::FxHashMap;

use crate::formats::Rgb;

/// A band of the base game has about this many.
const USUAL_COUNT: usize = 1500;

pub(super) struct BorderLength {
    /// The lesser first.
    pub colors: (Rgb, Rgb),
    pub length: u32,
}

/// It numbers the borders, so that one which goes on for many rows is looked up only once.
pub(super) struct BorderCounter {
    numbers: FxHashMap<(Rgb, Rgb), u32>,
    pub all: Vec<BorderLength>,
}

impl BorderCounter {
    pub fn new() -> Self {
        Self {
            numbers: FxHashMap::with_capacity_and_hasher(USUAL_COUNT, <_>::default()),
            all: Vec::with_capacity(USUAL_COUNT),
        }
    }

    /// Gives the border's number.
    #[inline]
    pub fn add(&mut self, one: Rgb, other: Rgb, length: u32) -> u32 {
        let colors = (one.min(other), one.max(other));
        let number = *self.numbers.entry(colors).or_insert_with(|| {
            self.all.push(BorderLength { colors, length: 0 });
            self.all.len() as u32 - 1
        });
        self.lengthen(number, length);
        number
    }

    #[inline]
    pub fn lengthen(&mut self, number: u32, length: u32) {
        self.all[number as usize].length += length;
    }
}
