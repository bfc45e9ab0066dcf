//! Seeded random damage to any file of the test world.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::Value;

use crate::support::{Report, Run, TestMod, program, world};

const SNIPPETS: [&[u8]; 16] = [
    b"",
    b"{",
    b"}",
    b"=",
    b"\"",
    b"#",
    b";",
    b"\r",
    b"\n",
    b"-",
    b" 7 ",
    b"99999999999999999999",
    b"\xe9",
    b"\xff\xff",
    b"\x01",
    b"1e308",
];

/// Where, how much to cut, and what to put there.
fn edits() -> impl Strategy<Value = Vec<(Index, usize, &'static [u8])>> {
    proptest::collection::vec(
        (any::<Index>(), 0..6_usize, proptest::sample::select(&SNIPPETS[..])),
        1..5,
    )
}

fn damage(world: &TestMod, file: &str, edits: &[(Index, usize, &[u8])]) {
    let mut bytes = world.read(file);
    let is_image = file.ends_with(".bmp") || file.ends_with(".dds");
    for &(place, cut, snippet) in edits {
        // An image keeps its length, and has its header hit as often as its pixels.
        let reach = if is_image && cut % 2 == 0 { 60 } else { bytes.len() + 1 };
        let start = place.index(reach);
        let end = bytes.len().min(start + if is_image { snippet.len() } else { cut });
        bytes.splice(start..end, snippet.iter().copied());
    }
    world.write(file, bytes);
}

fn assert_inside_its_file(world: &TestMod, place: &Value) {
    let number = |key: &str| place[key].as_u64().map(|number| number as usize);
    let bytes = || world.read(place["file"].as_str().unwrap());
    if let Some(start) = number("line").zip(number("column")) {
        let (end, text) = (number("end_line").zip(number("end_column")).unwrap(), bytes());
        let text =
            text.iter().map(|&byte| char::from(byte)).collect::<String>().replace("\r\n", "\n");
        let lines: Vec<_> = text.split(['\r', '\n']).collect();
        assert!((1, 1) <= start && start <= end, "{place}");
        assert!(
            [start, end]
                .iter()
                .all(|&(line, column)| column <= lines[line - 1].chars().count() + 1),
            "{place}"
        );
    }
    if let Some((x, y)) = number("x").zip(number("y")) {
        let [width, height] = [18, 22].map(|at| {
            i32::from_le_bytes(*bytes()[at..].first_chunk().unwrap()).unsigned_abs() as usize
        });
        assert!(
            x + number("width").unwrap() <= width && y + number("height").unwrap() <= height,
            "{place}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn damage_gives_the_same_sound_report_on_any_number_of_threads(damages in proptest::collection::vec((any::<Index>(), edits()), 1..5)) {
        let (world, files) = (TestMod::new(), world::files());
        for (file, edits) in &damages {
            damage(&world, &file.get(&files).0, edits);
        }
        let run = |threads, format| {
            Run::of(program(&world.home).args(["mod", "--no-game", "--all", "--format", format]).env("EU4_MAPLINT_THREADS", threads))
        };
        let (alone, many) = (run("1", "json"), run("8", "json"));
        prop_assert_eq!(&alone.stdout, &many.stdout);
        prop_assert_eq!(run("2", "text").code, alone.code);
        let report = Report::of(&alone);
        for place in report.findings().iter().flat_map(|finding| finding["locations"].as_array().unwrap()) {
            assert_inside_its_file(&world, place);
        }
    }
}
