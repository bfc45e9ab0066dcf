//! On maps damaged at random: a fix adds no error, and a second run changes nothing.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::{SAFE, UNSAFE, changes_nothing, fix};
use crate::support::TestMod;
use crate::support::bitmaps::rectangle;
use crate::support::world::*;

const TEXTS: &[&str] = &[
    DEFAULT_MAP,
    ADJACENCIES,
    AREAS,
    REGIONS,
    SUPERREGIONS,
    CONTINENTS,
    CLIMATE,
    POSITIONS,
    TRADE_NODES,
];

/// Faults that have a fix, some of them one that would add an error.
const SLIPS: &[(&str, &str, &str)] = &[
    (DEFAULT_MAP, "2300", "11"),
    (DEFAULT_MAP, "random = { }", "random = { 90 }"),
    (DEFAULT_MAP, "lakes", "lakse"),
    (ADJACENCIES, "sea;9", "sea;10"),
    (ADJACENCIES, "-1;-1;;-1;-1;-1;-1;-1;-1;", ""),
    (ADJACENCIES, "\n1;5", "\n-1;-1;;-1\n1;5"),
    (ADJACENCIES, "-1;\n", "-1;\n2;9999;sea;10\n"),
    (REGIONS, "south_area", "sooth_area"),
    (CLIMATE, "arid = { 5", "aird = { 9999 5"),
    (CLIMATE, "impassable", "impasable"),
    (POSITIONS, "63.000", "100.000"),
];

#[derive(Clone, Debug)]
enum Damage {
    Slip((&'static str, &'static str, &'static str)),
    /// A box of a province, which is new if its id is above 12.
    Paint {
        id: u8,
        corner: (u32, u32),
        size: (u32, u32),
    },
    /// A word gives way to this many copies of itself.
    Repeat(&'static str, Index, usize),
    MarkAndCarriageReturns(&'static str),
}

impl Damage {
    fn any() -> impl Strategy<Value = Self> {
        let paint = (1..18_u8, (0..SIZE, 0..SIZE - 40), (1..40_u32, 1..40_u32));
        prop_oneof![
            3 => select(SLIPS).prop_map(Self::Slip),
            3 => paint.prop_map(|(id, corner, size)| Self::Paint { id, corner, size }),
            3 => (select(TEXTS), any::<Index>(), select(&[0, 2][..])).prop_map(|(file, word, copies)| Self::Repeat(file, word, copies)),
            1 => select(TEXTS).prop_map(Self::MarkAndCarriageReturns),
        ]
    }

    fn inflict(&self, map: &TestMod) {
        match *self {
            Self::Slip((file, old, new)) => map.write(file, map.text(file).replacen(old, new, 1)),
            Self::Paint { id, corner: (left, top), size: (width, height) } => {
                let [red, green, blue] = color(id);
                if !map.text(DEFINITIONS).contains(&format!("\n{id};")) {
                    map.append(DEFINITIONS, &format!("{id};{red};{green};{blue};New;x"));
                }
                let pixels = rectangle(left, top, width, height).map(|(x, y)| (x % SIZE, y));
                map.paint(PROVINCES, pixels, color(id))
            }
            Self::Repeat(file, word, copies) => {
                let text = map.text(file);
                let mut words: Vec<_> =
                    text.split_inclusive(char::is_whitespace).map(str::to_owned).collect();
                let word = word.get_mut(&mut words);
                *word = word.repeat(copies);
                map.write(file, words.concat())
            }
            Self::MarkAndCarriageReturns(file) => {
                map.write(file, format!("\u{feff}{}", map.text(file).replace('\n', "\r\n")))
            }
        };
    }
}

/// Each error by its rule and province, and the rules that could not look at everything.
fn errors_and_gaps(map: &TestMod) -> (BTreeSet<(String, Option<i64>)>, BTreeSet<String>) {
    let report = map.check();
    let mut errors = BTreeSet::new();
    for finding in report.findings().iter().filter(|finding| finding["severity"] == "error") {
        let provinces = finding["provinces"].as_array().unwrap().iter().map(|id| id.as_i64());
        errors.extend(provinces.chain([None]).map(|id| (finding["rule"].to_string(), id)));
    }
    let gaps = report.json["not_checked"].as_array().unwrap();
    (errors, gaps.iter().map(|gap| gap["rule"].to_string()).collect())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1444),
        failure_persistence: None,
        cases: 48,
        ..ProptestConfig::default()
    })]

    #[test]
    fn fixing_adds_no_error_and_comes_to_rest(
        damages in prop::collection::vec(Damage::any(), 1..8),
        options in select(&[SAFE, UNSAFE][..]),
    ) {
        let map = TestMod::new();
        damages.iter().for_each(|damage| damage.inflict(&map));
        let (errors, gaps) = errors_and_gaps(&map);
        fix(&map, options);
        let (errors_after, gaps_after) = errors_and_gaps(&map);
        prop_assert!(gaps_after.is_subset(&gaps));
        let mut added = errors_after.difference(&errors);
        prop_assert_eq!(added.find(|(rule, _)| !gaps.contains(rule) || gaps_after.contains(rule)), None);
        changes_nothing(&map, options);
    }
}
