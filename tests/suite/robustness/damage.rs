//! Damaged bitmaps, and files past the limits.

use super::says;
use crate::support::TestMod;
use crate::support::bitmaps::{Picture, rectangle};
use crate::support::world::*;

#[test]
fn noise_is_one_finding_that_names_the_likely_cause() {
    let world = TestMod::new();
    world.write(PROVINCES, Picture::rgb(SIZE, SIZE, |x, y| [x as u8, y as u8, 7]).encode());
    says(world.check().skips("port-not-on-coast", "limit"), "undefined-color", "JPEG");
}

#[test]
fn soft_borders_leave_the_rules_without_geometry_running() {
    let world = TestMod::new();
    for y in 0..150 {
        world.paint(PROVINCES, [(64, y)], [1, 2, y as u8]);
    }
    world.replace(CONTINENTS, "1 2", "2");
    world
        .check()
        .gives(&["undefined-color", "province-without-continent"])
        .skips("stray-pixels", "limit");
}

#[test]
fn a_checkerboard_of_defined_colors_is_refused() {
    let world = TestMod::new();
    world.paint(PROVINCES, rectangle(0, 0, SIZE, 128).filter(|(x, y)| (x + y) % 2 == 0), color(6));
    says(world.check().skips("stray-pixels", "limit"), "file-unreadable", "dithering");
}

#[test]
fn river_everywhere_is_one_finding() {
    let world = TestMod::new();
    world.paint(RIVERS, rectangle(0, 0, SIZE, SIZE), [4]);
    says(world.check().skips("river-loop", "limit"), "river-too-thick", "background");
}

#[test]
fn a_header_that_claims_a_huge_picture_is_refused() {
    let world = TestMod::new();
    let mut trees = world.read(TREES);
    trees[18..26].copy_from_slice(&[20_000_u32.to_le_bytes(); 2].concat());
    says(&world.write(TREES, &trees).check(), "file-unreadable", "20000x20000");
    // Compressed, a few bytes can stand for that many pixels.
    trees[18..26].copy_from_slice(&[10_000_u32.to_le_bytes(); 2].concat());
    trees[30] = 1;
    says(&world.write(TREES, &trees).check(), "file-unreadable", "limit");
}

#[test]
fn text_past_a_limit_is_refused() {
    let world = TestMod::new();
    says(&world.write(AREAS, "{".repeat(1_000_000)).check(), "file-unreadable", "braces are open");
    let file = std::fs::File::create(world.root.join(AREAS)).unwrap();
    file.set_len(33 << 20).unwrap();
    says(world.check().skips("unknown-area", "limit"), "file-unreadable", "32 MiB");
}

#[test]
fn a_long_line_is_clipped_and_escape_codes_stay_text() {
    let world = TestMod::new();
    let padding = " ".repeat(500_000);
    world.replace(AREAS, "1 2", &format!("1{padding}9000{padding}2 # \x1b[2J"));
    world.replace(DEFINITIONS, "Alder", "\x1b]0;title\x07").replace(CONTINENTS, "1 2", "2");
    let page = world.run_check(&[]).stdout;
    assert!(
        page.len() < 4000 && page.contains("area.txt:2:500003") && page.contains("␛]0;title␇"),
        "{page}"
    );
    assert!(!page.contains(['\x1b', '\x07']));
}

#[test]
fn lost_rows_are_not_blamed_on_the_brush() {
    let world = TestMod::new();
    world.write(
        PROVINCES,
        Picture::rgb(SIZE, SIZE, |x, y| [x as u8 / 16, y as u8 / 16, 7]).encode(),
    );
    says(&world.check(), "undefined-color", "they look like provinces");
}

#[test]
fn specks_within_each_bands_budget_are_refused_as_a_whole() {
    let (world, height) = (TestMod::new(), 4096);
    let speckled = |x: u32, y: u32| color(if x % 4 + y % 4 == 0 { 1 } else { 2 });
    world.write(PROVINCES, Picture::rgb(SIZE, height, speckled).encode());
    world.replace(DEFAULT_MAP, "height = 256", "height = 4096");
    says(&world.check_with(&["--only", "stray-pixels"]), "file-unreadable", "specks");
}

#[test]
fn dithered_rivers_are_one_finding() {
    let world = TestMod::new();
    world.paint(RIVERS, rectangle(0, 0, SIZE, SIZE).filter(|(x, y)| x % 2 + y % 2 == 0), [4]);
    says(&world.check(), "river-too-thick", "dithered");
}

#[test]
fn an_emptied_default_map_does_not_turn_the_seas_to_land() {
    let world = TestMod::new();
    let report = world.write(DEFAULT_MAP, "").check();
    report.gives(&["default-map-incomplete"; 3]).skips("province-without-continent", "broken");
}

#[test]
fn lost_rows_are_not_blamed_on_the_references_to_them() {
    let world = TestMod::new();
    world.write(
        PROVINCES,
        Picture::rgb(SIZE, SIZE, |x, y| [x as u8 / 16, y as u8 / 16, 7]).encode(),
    );
    world.write(DEFINITIONS, "").check().gives(&["undefined-color"]);
}
