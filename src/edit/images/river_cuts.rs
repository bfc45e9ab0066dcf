//! Takes out the parts of rivers that new water covers, and mends what is left.

use std::collections::{BTreeMap, BTreeSet};

use crate::map::pixels::{Rivers, Role};
use crate::source::Pixel;

pub(super) const SOURCE: u8 = 0;
/// A narrow river.
pub(super) const STREAM: u8 = 4;

/// What becomes of some river pixels: another index, or `None` for the background.
pub(super) type RiverChanges = BTreeMap<u32, Option<u8>>;

/// Cuts each river that has a pixel that `is_gone`. Its old mouth goes too, where that `is_wet`.
/// Also gives a pixel of each river that is left whole, as it is not plain how it should flow.
pub(super) fn cut(
    rivers: &Rivers,
    is_gone: impl Fn(Pixel) -> bool,
    is_wet: impl Fn(Pixel) -> bool,
) -> (RiverChanges, Vec<Pixel>) {
    let mut by_system: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    for (number, pixel) in (0..).zip(rivers.pixels.iter()).filter(|(_, pixel)| is_gone(pixel.at)) {
        by_system.entry(pixel.system).or_default().push(number);
    }
    let (mut changes, mut unclear) = (RiverChanges::new(), Vec::new());
    for seeds in by_system.into_values() {
        let gone = spread(rivers, &seeds, |number| is_wet(rivers.pixel(number).at));
        match (Cut { rivers, gone: &gone }).mend() {
            Some(mended) => changes.extend(gone.iter().map(|&number| (number, None)).chain(mended)),
            None => unclear.push(rivers.pixel(seeds[0]).at),
        }
    }
    (changes, unclear)
}

/// The seeds, and all that they reach through pixels that `may_pass`.
pub(super) fn spread(
    rivers: &Rivers,
    seeds: &[u32],
    may_pass: impl Fn(u32) -> bool,
) -> BTreeSet<u32> {
    let mut reached = BTreeSet::from_iter(seeds.iter().copied());
    let mut open = seeds.to_vec();
    while let Some(number) = open.pop() {
        open.extend(
            rivers.pixel(number).neighbors().filter(|&it| may_pass(it) && reached.insert(it)),
        );
    }
    reached
}

/// One river: the water from its source or its split to its mouth or its merge.
pub(super) struct Course {
    pub water: BTreeSet<u32>,
    /// The markers at its ends. Those of other rivers, which touch its side, are not among them.
    pub markers: Vec<Role>,
}

impl Course {
    pub fn through(rivers: &Rivers, number: u32) -> Self {
        let is_water = |number| rivers.pixel(number).role() == Role::Water;
        let water = spread(rivers, &[number], is_water);
        let ends = water.iter().map(|&it| rivers.pixel(it)).filter(|it| it.neighbor_count() <= 2);
        let markers = ends.flat_map(|it| it.neighbors()).filter(|&it| !is_water(it));
        Self { markers: markers.map(|it| rivers.pixel(it).role()).collect(), water }
    }

    /// Whether it has no marker where it starts, and so starts at its free end.
    pub fn is_tributary(&self) -> bool {
        self.markers == [Role::Merge]
    }
}

struct Cut<'a> {
    rivers: &'a Rivers,
    gone: &'a BTreeSet<u32>,
}

impl Cut<'_> {
    /// Makes a whole river of each piece that is left, or gives `None` if one has no plain start.
    fn mend(&self) -> Option<RiverChanges> {
        let rivers = self.rivers;
        let beside = self.gone.iter().flat_map(|&number| rivers.pixel(number).neighbors());
        let stumps: BTreeSet<_> = beside.filter(|number| !self.gone.contains(number)).collect();
        let mut changes = RiverChanges::new();
        let mut done = BTreeSet::new();
        for &stump in &stumps {
            if rivers.pixel(stump).role().is_junction() {
                // A marker joins nothing once it has lost its own river, or the one that it met.
                let is_own = |number: u32| rivers.pixel(number).neighbor_count() <= 2;
                changes.insert(stump, self.left_beside(stump).any(is_own).then_some(STREAM));
            }
            if done.contains(&stump) {
                continue;
            }
            let piece = spread(rivers, &[stump], |number| !self.gone.contains(&number));
            if piece.len() <= 2 {
                changes.extend(piece.iter().map(|&number| (number, None)));
            } else if !piece.iter().any(|&number| rivers.pixel(number).role() == Role::Source) {
                let [only] = Vec::from_iter(piece.intersection(&stumps))[..] else { return None };
                changes.insert(self.start_of(*only)?, Some(SOURCE));
            }
            done.extend(piece);
        }
        Some(changes)
    }

    /// Where the source belongs, in a piece that has lost it and has this one stump.
    fn start_of(&self, stump: u32) -> Option<u32> {
        let rivers = self.rivers;
        let is_water = |&number: &u32| rivers.pixel(number).role() == Role::Water;
        let course = Course::through(
            rivers,
            [stump].into_iter().chain(self.left_beside(stump)).find(is_water)?,
        );
        let is_end = |&number: &u32| self.left_beside(number).count() == 1;
        let lost = course.water.iter().copied().filter(|number| self.gone.contains(number));
        let lost = spread(rivers, &Vec::from_iter(lost.chain([stump])), |number| {
            self.gone.contains(&number)
        });
        if course.is_tributary() {
            let mut kept =
                course.water.iter().copied().filter(|it| !self.gone.contains(it) && *it != stump);
            return kept.find(|it| is_end(it) && rivers.pixel(*it).neighbor_count() == 1);
        }
        // The source has sunk, so the river now starts at the shore.
        let has_lost_source =
            lost.iter().any(|&number| rivers.pixel(number).role() == Role::Source);
        Some(stump).filter(|it| {
            has_lost_source && course.markers.contains(&Role::Source) && is_water(it) && is_end(it)
        })
    }

    fn left_beside(&self, number: u32) -> impl Iterator<Item = u32> {
        self.rivers.pixel(number).neighbors().filter(|other| !self.gone.contains(other))
    }
}
