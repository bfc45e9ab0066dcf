//! The rules of rules/positions.md.
//!
//! In the game's coordinates, province 1 covers x 64 to 127 and y 192 to 255.

use super::edits::*;
use crate::support::bitmaps::rectangle;
use crate::support::world::*;
use crate::support::{Pins, TestMod};

const CITY: &str = "96.000 224.000";
const UNIT: &str = "98.000 224.000";
const PORT: &str = "63.000 224.000";

#[test]
fn province_without_position() {
    let _pins = Pins::of("province-without-position");
    // The entry goes to the wasteland, which needs none and whose points are not checked.
    replaced(POSITIONS, "1 = {", "7 = {")
        .finds(&["province-without-position #1 definition.csv:2 positions.txt"]);
    replaced(POSITIONS, "12 = {", "8 = {")
        .finds(&["province-without-position #12 definition.csv:13 positions.txt"]);
    replaced(POSITIONS, "1 = {", "1={").finds_nothing();
}

#[test]
fn the_end_of_a_long_file_is_judged_like_its_start() {
    let entry = |numbers: &str| {
        format!("1 = {{ position = {{ {numbers} {UNIT} {PORT} 0 0 0 0 0 0 0 0 }} }}\n")
    };
    let ending_in = |numbers| {
        let world = TestMod::new();
        let text = entry(CITY).repeat(500) + &entry(numbers) + &world.text(POSITIONS);
        world
            .write(POSITIONS, text)
            .check_with(&["--only", "position-outside-province,invalid-value"])
    };
    ending_in(CITY).finds_nothing();
    ending_in("131 224").finds(&["position-outside-province #1 positions.txt:501:20"]);
    ending_in("96").finds(&["invalid-value #1 positions.txt:501"]);
}

#[test]
fn position_outside_province() {
    let _pins = Pins::of("position-outside-province");
    replaced(POSITIONS, CITY, "131 224")
        .finds(&["position-outside-province #1 positions.txt:2:15"])
        .explains("2 (Birch)");
    replaced(POSITIONS, CITY, "130.9 224").finds_nothing();
    replaced(POSITIONS, UNIT, "98 188.9")
        .finds(&["position-outside-province #1 positions.txt:2:30"])
        .explains("3 (Cedar)");
    replaced(POSITIONS, UNIT, "98 189").finds_nothing();
    replaced(POSITIONS, CITY, "96 -500").finds(&["position-outside-province #1 positions.txt:2"]);

    // From the corner at 127,192, these are 3.2 and 2.8 pixels away.
    replaced(POSITIONS, CITY, "130 191").gives(&["position-outside-province"]);
    replaced(POSITIONS, CITY, "129 190").finds_nothing();
}

#[test]
fn of_a_seas_points_only_the_unit_is_checked() {
    let (city, unit) = ("32.000 224.000", "34.000 224.000");
    replaced(POSITIONS, city, "150 100").finds_nothing();
    replaced(POSITIONS, unit, "252 224").finds(&["position-outside-province #9 positions.txt:32"]);
    replaced(POSITIONS, unit, "253 224").finds_nothing();
}

#[test]
fn port_not_on_coast() {
    let _pins = Pins::of("port-not-on-coast");
    replaced(POSITIONS, PORT, "67 224").finds(&["port-not-on-coast #1 positions.txt:2:57"]);
    replaced(POSITIONS, PORT, "66 224").finds_nothing();
    replaced(POSITIONS, PORT, "51 224").finds(&["port-not-on-coast #1 positions.txt:2:57"]);
    replaced(POSITIONS, PORT, "52 224").finds_nothing();
    // It is near province 5, but in the sea 11, which meets 5 only at a corner.
    replaced(POSITIONS, "63.000 96.000", "60 58").finds(&["port-not-on-coast #5 positions.txt:22"]);
}

#[test]
fn land_that_was_given_the_id_of_a_sea_makes_no_coast() {
    let world = TestMod::new();
    world.paint(PROVINCES, rectangle(64, 64, 1, CELL), color(8)).replace(
        POSITIONS,
        "63.000 160.000",
        "0 0",
    );
    world.check().finds_nothing();
    world.replace(DEFINITIONS, "4;40;", "11;40;");
    assert!(!world.check().rules().contains(&"port-not-on-coast"));
}

#[test]
fn a_province_that_touches_only_a_lake_needs_no_port() {
    let world = TestMod::new();
    world.replace(POSITIONS, "192.000 96.000", "0 0").check().gives(&["port-not-on-coast"]);
    world.paint(PROVINCES, rectangle(191, 128, 1, CELL), color(8)).check().finds_nothing();
}

#[test]
fn map_shifted() {
    let _pins = Pins::of("map-shifted");
    let only = ["--only", "map-shifted"];
    let world = TestMod::new();
    world.grow_south(256).check_with(&only).finds(&["map-shifted provinces.bmp positions.txt"]);
    world.check_with(&only).explains("go 256 pixels north").explains("add 256 to each y");

    // The game's picture tells the offset to the pixel.
    let own = TestMod::over_game();
    own.copy_from_game(&[DEFAULT_MAP, PROVINCES, HEIGHTMAP, TERRAIN, RIVERS]).grow_south(101);
    own.check_over_game(&only).explains("go 101 pixels north");

    // No one offset puts these back.
    let world = TestMod::new();
    let mirrored =
        world.text(POSITIONS).replace(" 224.", " 32.").replace(" 96.000 98", " 224.000 98");
    world
        .write(POSITIONS, mirrored.replace(" 160.000 ", " 20.000 "))
        .check_with(&only)
        .finds_nothing();
}
