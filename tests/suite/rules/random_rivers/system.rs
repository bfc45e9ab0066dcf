//! Grows a random valid river system on a small square, and spoils it in one way at a time.

use std::collections::BTreeMap;

use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

pub const SIDE: i32 = 24;
pub type Point = (i32, i32);

const STEPS: [Point; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const CORNERS: [Point; 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];

/// Pixels by the letters of [`crate::support::TestMod::river`].
#[derive(Clone)]
pub struct System(pub BTreeMap<Point, char>);

/// A spoiled system, with the places that its finding must show, each as the pixels that it spans.
pub type Fault = (System, Vec<Vec<Point>>);

/// A way to spoil a system, by the rule that it breaks. It fails where it picks an unfit spot.
pub type Injection = (&'static str, fn(System, &mut TestRng) -> Option<Fault>);

pub const INJECTIONS: [Injection; 8] = [
    ("river-without-source", System::lose_source),
    ("river-multiple-sources", System::add_source),
    ("river-marker-misplaced", System::mark_an_end),
    ("river-unmarked-junction", System::lose_marker),
    ("river-knot", |system, rng| system.widen(rng, 2)),
    ("river-too-thick", |system, rng| system.widen(rng, 3)),
    ("river-loop", System::add_ring),
    ("river-diagonal-gap", System::add_stretch_at_corner),
];

fn plus((x, y): Point, (across, down): Point, times: i32) -> Point {
    (x + across * times, y + down * times)
}

fn pick<T>(rng: &mut TestRng, choices: impl IntoIterator<Item = T>) -> Option<T> {
    let mut choices: Vec<_> = choices.into_iter().collect();
    (!choices.is_empty()).then(|| choices.swap_remove(rng.random_range(0..choices.len())))
}

/// Two directions at a right angle.
fn axes(rng: &mut TestRng) -> (Point, Point) {
    let along = rng.random_range(0..4);
    (STEPS[along], STEPS[(along + if rng.random() { 1 } else { 3 }) % 4])
}

pub fn retry<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    (0..500).find_map(|_| attempt())
}

impl System {
    /// A winding river with a branch that joins it again, tributaries, and a branch that does not.
    pub fn random(rng: &mut TestRng) -> Option<Self> {
        let source = (rng.random_range(0..SIDE), rng.random_range(0..SIDE));
        let mut system = Self(BTreeMap::from([(source, 'G')]));
        system.wander(rng, source, 24)?;
        for (marker, rejoins) in [('Y', true), ('R', false), ('Y', false), ('R', false)] {
            system = retry(|| system.clone().with_arm(rng, marker, rejoins))?;
        }
        Some(system)
    }

    fn with_arm(mut self, rng: &mut TestRng, marker: char, rejoins: bool) -> Option<Self> {
        let bank = self.pick_plain(rng)?;
        let start = plus(bank, axes(rng).0, 1);
        self.put(start, marker, 1)?;
        let length = rng.random_range(2..10);
        let end = self.wander(rng, start, length)?;
        if rejoins {
            let merge = plus(end, axes(rng).0, 1);
            self.touching(merge).find(|&pixel| self.is_plain(pixel))?;
            self.put(merge, 'R', 2)?;
        }
        (self.blocks() == 0).then_some(self)
    }

    /// Draws water onward, touching nothing else by an edge, and gives its last pixel.
    fn wander(&mut self, rng: &mut TestRng, from: Point, length: usize) -> Option<Point> {
        (0..length).try_fold(from, |last, _| {
            let onward = STEPS.map(|step| plus(last, step, 1));
            let next = pick(rng, onward.into_iter().filter(|&next| self.has_room(next, 1)))?;
            self.put(next, 'b', 1).map(|()| next)
        })
    }

    fn has_room(&self, pixel: Point, touching: usize) -> bool {
        [pixel.0, pixel.1].iter().all(|value| (0..SIDE).contains(value))
            && !self.0.contains_key(&pixel)
            && self.touching(pixel).count() == touching
    }

    /// Adds a pixel, if it touches just so many others.
    fn put(&mut self, pixel: Point, letter: char, touching: usize) -> Option<()> {
        self.has_room(pixel, touching).then(|| _ = self.0.insert(pixel, letter))
    }

    fn around(&self, pixel: Point, steps: [Point; 4]) -> impl Iterator<Item = Point> {
        steps.map(|step| plus(pixel, step, 1)).into_iter().filter(|next| self.0.contains_key(next))
    }

    fn touching(&self, pixel: Point) -> impl Iterator<Item = Point> {
        self.around(pixel, STEPS)
    }

    fn all(&self, letters: &str) -> impl Iterator<Item = Point> {
        self.0.iter().filter(|(_, letter)| letters.contains(**letter)).map(|(&pixel, _)| pixel)
    }

    /// Water between two other pixels of water.
    fn is_plain(&self, pixel: Point) -> bool {
        self.0[&pixel] == 'b' && self.touching(pixel).map(|next| self.0[&next]).eq(['b'; 2])
    }

    fn pick_plain(&self, rng: &mut TestRng) -> Option<Point> {
        pick(rng, self.all("b")).filter(|&pixel| self.is_plain(pixel))
    }

    fn ends(&self) -> impl Iterator<Item = Point> {
        self.all("b").filter(|&pixel| self.touching(pixel).count() == 1)
    }

    fn blocks(&self) -> usize {
        let is_block = |&&(x, y): &&Point| {
            [(x + 1, y), (x, y + 1), (x + 1, y + 1)].iter().all(|pixel| self.0.contains_key(pixel))
        };
        self.0.keys().filter(is_block).count()
    }

    fn lose_source(mut self, _: &mut TestRng) -> Option<Fault> {
        let source = self.all("G").next()?;
        self.0.insert(source, 'b');
        let ends = self.ends().map(|end| vec![end]).collect();
        Some((self, ends))
    }

    fn add_source(mut self, rng: &mut TestRng) -> Option<Fault> {
        self.0.insert(pick(rng, self.ends())?, 'G');
        let sources = self.all("G").map(|source| vec![source]).collect();
        Some((self, sources))
    }

    fn mark_an_end(mut self, rng: &mut TestRng) -> Option<Fault> {
        let end = pick(rng, self.ends())?;
        self.0.insert(end, pick(rng, ['R', 'Y'])?);
        Some((self, vec![vec![end]]))
    }

    fn lose_marker(mut self, rng: &mut TestRng) -> Option<Fault> {
        let marker = pick(rng, self.all("RY"))?;
        self.0.insert(marker, 'b');
        let junction = self.touching(marker).find(|&next| self.touching(next).count() == 3)?;
        Some((self, vec![vec![junction]]))
    }

    /// Doubles a straight stretch of two pixels or more.
    fn widen(mut self, rng: &mut TestRng, length: i32) -> Option<Fault> {
        let (start, (along, aside)) = (pick(rng, self.all("b"))?, axes(rng));
        let mut stretch = Vec::new();
        for step in 0..length {
            let pixel = plus(start, along, step);
            self.0.get(&pixel).filter(|&&letter| letter == 'b')?;
            self.put(plus(pixel, aside, 1), 'b', if step == 0 { 1 } else { 2 })?;
            stretch.extend([pixel, plus(pixel, aside, 1)]);
        }
        Some((self, vec![stretch]))
    }

    /// Adds a branch that ends in a ring.
    fn add_ring(mut self, rng: &mut TestRng) -> Option<Fault> {
        let (bank, (along, aside)) = (self.pick_plain(rng)?, axes(rng));
        self.put(plus(bank, along, 1), 'Y', 1)?;
        let ring = [(2, 0), (3, 0), (4, 0), (4, 1), (4, 2), (3, 2), (2, 2), (2, 1)]
            .map(|(ahead, across)| plus(plus(bank, along, ahead), aside, across));
        for pixel in ring {
            self.put(pixel, 'b', if pixel == ring[7] { 2 } else { 1 })?;
        }
        Some((self, vec![ring.into()]))
    }

    fn add_stretch_at_corner(mut self, rng: &mut TestRng) -> Option<Fault> {
        let (before, end) = (self.clone(), pick(rng, self.ends())?);
        let start = plus(end, pick(rng, CORNERS)?, 1);
        self.put(start, 'b', 0)?;
        let last = self.wander(rng, start, 3)?;
        let corners = [start, last].map(|pixel| before.around(pixel, CORNERS).count());
        (corners == [1, 0]).then(|| (self, vec![vec![start], vec![end]]))
    }
}
