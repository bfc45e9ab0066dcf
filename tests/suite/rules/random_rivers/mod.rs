//! Random river systems, turned and mirrored in all eight ways, on land and across the seam.

mod system;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::Value;

use self::system::{INJECTIONS, Point, SIDE, System, retry};
use crate::support::world::{RIVERS, SIZE};
use crate::support::{Report, TestMod};

const SEEDS: u8 = 16;

/// Where one copy of a system is drawn.
#[derive(Clone, Copy)]
struct Placement {
    left: u32,
    top: u32,
    /// Three bits: flip x, flip y, swap the two.
    orientation: u32,
}

impl Placement {
    /// Eight on land, across the middle row, where the scan's bands meet; eight across the seam.
    fn all(rng: &mut TestRng) -> Vec<Self> {
        let mut placements = Vec::new();
        for orientation in 0..8 {
            let (column, row) = (orientation % 4, orientation / 4);
            let top = SIZE / 2 - rng.random_range(4..20) + row * 50;
            placements.push(Self { left: 68 + column * 30, top, orientation });
            let left = SIZE - rng.random_range(4..20);
            placements.push(Self { left, top: orientation * 32, orientation });
        }
        placements
    }

    fn pixel(self, (x, y): Point) -> (u32, u32) {
        let is_set = |bit| self.orientation & bit != 0;
        let flipped = |value, bit| if is_set(bit) { SIDE - 1 - value } else { value } as u32;
        let (x, y) = (flipped(x, 1), flipped(y, 2));
        let (x, y) = if is_set(4) { (y, x) } else { (x, y) };
        ((self.left + x) % SIZE, self.top + y)
    }

    /// The box around some points; or two, where they lie on both sides of the seam.
    fn boxes_around(self, points: &[Point]) -> impl Iterator<Item = [u32; 4]> + use<> {
        let pixels = points.iter().map(|&point| self.pixel(point));
        let (wrapped, rest): (Vec<_>, Vec<_>) = pixels.partition(|&(x, _)| x < self.left);
        [wrapped, rest].into_iter().filter_map(|pixels| {
            let (columns, rows) = (pixels.iter().map(|at| at.0), pixels.iter().map(|at| at.1));
            let (x, y) = (columns.clone().min()?, rows.clone().min()?);
            Some([x, y, columns.max()? - x + 1, rows.max()? - y + 1])
        })
    }
}

fn check(system: &System, placements: &[Placement]) -> Report {
    let world = TestMod::new();
    for (letter, index) in [('G', 0), ('R', 1), ('Y', 2), ('b', 4)] {
        let points = system.0.keys().filter(|point| system.0[point] == letter);
        let pixels = points.flat_map(|&point| placements.iter().map(move |at| at.pixel(point)));
        world.paint(RIVERS, pixels, [index]);
    }
    world.check()
}

/// The x, y, width and height of each of its places.
fn boxes_of(finding: &Value) -> Vec<[u32; 4]> {
    let locations = finding["locations"].as_array().unwrap().iter();
    let number = |value: &Value| value.as_u64().unwrap() as u32;
    sorted(locations.map(|at| ["x", "y", "width", "height"].map(|key| number(&at[key]))))
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort_unstable();
    items
}

fn generators() -> impl Iterator<Item = (u8, TestRng)> {
    (0..SEEDS).map(|seed| (seed, TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32])))
}

#[test]
fn valid_systems_give_nothing() {
    for (seed, mut rng) in generators() {
        let system = retry(|| System::random(&mut rng)).unwrap();
        let report = check(&system, &Placement::all(&mut rng));
        assert!(report.findings().is_empty(), "seed {seed}: {:#}", report.json["findings"]);
    }
}

#[test]
fn one_fault_gives_exactly_its_finding() {
    for (seed, mut rng) in generators() {
        let faults = retry(|| {
            let valid = System::random(&mut rng)?;
            let spoiled = INJECTIONS.map(|(_, inject)| retry(|| inject(valid.clone(), &mut rng)));
            spoiled.into_iter().collect::<Option<Vec<_>>>()
        });
        for ((rule, _), (system, places)) in INJECTIONS.into_iter().zip(faults.unwrap()) {
            let placements = Placement::all(&mut rng);
            let report = check(&system, &placements);
            assert_eq!(report.rules(), vec![rule; placements.len()], "seed {seed}");
            let expected = placements
                .iter()
                .map(|at| sorted(places.iter().flat_map(|place| at.boxes_around(place))));
            let found = report.findings().iter().map(boxes_of);
            assert_eq!(sorted(found), sorted(expected), "seed {seed}, {rule}");
        }
    }
}
