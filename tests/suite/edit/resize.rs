//! `edit resize`

use super::images::{NORMALS, SPRING, assert_color, indices, level, with_colors};
use super::{assert_says, edit, refuses};
use crate::support::TestMod;
use crate::support::bitmaps::{Picture, RIVER_COLORS, rectangle};
use crate::support::world::*;

const OBJECTS: &str = "map/ambient_object.txt";
const LAKES: &str = "map/lakes/lakes.txt";

/// The world with a coordinate of every kind.
fn with_coordinates() -> TestMod {
    let map = with_colors();
    let object = |kind: &str, place: &str| {
        format!(
            "type = {{\n\ttype = \"{kind}\"\n\tobject = {{ name = \"a\" position = {{ {place} }} }}\n}}\n"
        )
    };
    map.write(OBJECTS, object("frame_top", "0.000 18 256.000") + &object("bird", "70.5 20 30.25"));
    map.write(LAKES, "lake = { triangle_strip = { 128 0 128 64 192 0 192 64 } height = 19 }\n");
    map.replace(ADJACENCIES, "9;-1;-1;-1;-1", "9;64;200;64;120");
    map.replace(TRADE_NODES, "path = { 3 }", "path = { 3 } control = { 96.000000 160.000000 }");
    map.append(CLIMATE, "equator_y_on_province_image = 100");
    map
}

#[track_caller]
fn assert_moved_north_by_256(map: &TestMod) {
    assert_says(&map.text(DEFAULT_MAP), "height = 512");
    assert_says(&map.text(CLIMATE), "image = 356");
    map.check().finds_nothing();
}

#[test]
fn everything_follows_and_comes_back() {
    let map = with_coordinates();
    let texts =
        [POSITIONS, ADJACENCIES, TRADE_NODES, OBJECTS, LAKES, CLIMATE, DEFINITIONS, LOCALISATION];
    let (before, colors) = (texts.map(|file| map.text(file)), map.read(SPRING));
    let said = edit(&map, &["resize", "--south", "256", "--west", "512"]);
    assert_says(&said, "20 sea provinces");
    assert_moved_north_by_256(&map);
    assert_says(
        &map.text(POSITIONS),
        "608.000 480.000 610.000 480.000 0.000 0.000 575.000 480.000",
    );
    assert_says(&map.text(ADJACENCIES), "9;576;456;576;376");
    assert_says(&map.text(TRADE_NODES), "608.000000 416.000000");
    assert_says(&map.text(LAKES), "{ 640 256 640 320 704 256 704 320 }");
    for place in ["{ 0.000 18 512.000 }", "{ 512.000 18 512.000 }", "{ 582.5 20 286.25 }"] {
        assert_says(&map.text(OBJECTS), place);
    }
    let [height, terrain, river] = [HEIGHTMAP, TERRAIN, RIVERS].map(|file| indices(&map, file));
    assert_eq!(
        [height(600, 100), river(592, 90), terrain(600, 400), river(100, 100)],
        [100, 0, 15, 254]
    );
    assert!(height(600, 256) <= 93 && height(500, 100).abs_diff(80) <= 8);
    assert_color(&level(&map.read(SPRING), 0), (300, 50), true);
    assert_color(&level(&map.read(SPRING), 2), (20, 50), false);

    edit(&map, &["resize", "--south", "-256", "--west=-512"]);
    map.check().finds_nothing();
    assert_eq!(texts.map(|file| map.text(file)), before);
    assert!(!map.text(AREAS).contains("new_sea") && !map.text(REGIONS).contains("new_sea"));
    assert!(level(&map.read(SPRING), 0) == level(&colors, 0));
}

#[test]
fn a_resize_that_was_begun_by_hand_is_finished_once() {
    let (map, model) = (with_coordinates(), with_coordinates());
    edit(&model, &["resize", "--south", "256"]);
    for file in [
        PROVINCES,
        HEIGHTMAP,
        TERRAIN,
        RIVERS,
        ADJACENCIES,
        DEFAULT_MAP,
        DEFINITIONS,
        AREAS,
        REGIONS,
        LOCALISATION,
    ] {
        map.write(file, model.read(file));
    }
    map.run_check(&["--fix", "--unsafe-fixes"]);
    assert_moved_north_by_256(&map);
    edit(&map, &["resize", "--finish", "--south", "256"]);
    assert_moved_north_by_256(&map);
    for file in [ADJACENCIES, TRADE_NODES, OBJECTS, LAKES, TREES] {
        assert!(map.read(file) == model.read(file), "{file} differs");
    }
    assert_eq!(map.read(NORMALS).len(), model.read(NORMALS).len());
}

#[test]
fn finishing_keeps_a_frame_that_was_laid_by_hand_and_fits() {
    let finished = |place: &str| {
        let map = with_coordinates();
        edit(&map, &["resize", "--south", "256"]);
        map.replace(OBJECTS, "0.000 18 512.000", place);
        map.run(&["edit", "resize", "--finish", "--no-game"]);
        map.text(OBJECTS)
    };
    assert_says(&finished("-100.000 18 510.000"), "-100.000 18 510.000");
    assert_says(&finished("-100.000 18 254.000"), "{ 0.000 18 512.000");
    assert_says(&finished("-400.000 18 510.000"), "{ 0.000 18 512.000");
}

#[test]
fn a_crop_of_a_province_is_for_a_person_to_decide() {
    let map = TestMod::new();
    let arguments = ["resize", "--south", "-64", "--north", "64"];
    refuses(&map, &arguments, "map/definition.csv:8: 7;70;100;180;Great Waste");
    edit(&map, &[&arguments[..], &["--anyway"]].concat());
    assert_says(&map.text(DEFAULT_MAP), "lakes = { 8 7 11 12 }");
    map.check().finds_nothing();
}

#[test]
fn a_size_that_the_game_cannot_use_is_refused() {
    let map = TestMod::new();
    refuses(&map, &["resize"], "no edge was given");
    refuses(&map, &["resize", "--north", "200"], "add up to 0 or 256");
    refuses(&map, &["resize", "--north", "251", "--south", "5"], "steps of 8");
    refuses(&map, &["resize", "--east=-256"], "whole width");
    refuses(&map, &["resize", "--east", "2000000000"], "past the limit");
}

#[test]
fn the_games_own_warnings_stay_hidden_when_their_pixels_move() {
    let own = TestMod::over_game();
    own.sibling("game").river(100, 91, "bb");
    own.run(&["edit", "resize", "--north", "256", "--west", "256", "mod", "--game", "game"]);
    own.check_over_game(&["--only", "rivers"]).finds_nothing();
    let moved = indices(&own, RIVERS);
    let knotted = |x, y| if (346..348).contains(&x) && y == 347 { 4 } else { moved(x, y) };
    own.write(RIVERS, Picture::indexed(512, 512, RIVER_COLORS, knotted).encode());
    own.check_over_game(&["--only", "rivers"]).finds(&["river-knot rivers.bmp@346,346+2x2"]);
}

#[test]
fn land_at_the_old_edge_is_listed_and_gets_a_port() {
    let map = TestMod::new();
    // Province 3 takes the shore of province 1, whose port is left inland.
    map.paint(PROVINCES, rectangle(64, 0, 4, 64), color(3));
    map.replace(POSITIONS, "63.000 224.000", "96.000 224.000");
    let said = edit(&map, &["resize", "--north", "256"]);
    assert_says(&said, "a port to 1 province");
    assert_says(&said, "map/definition.csv:3: 2;");
    assert!(!said.contains("Dogwood"), "{said}");
    map.check_with(&["--only", "positions"]).finds_nothing();
}

#[test]
fn new_room_is_shaded_only_if_the_map_is() {
    let is_level_after = |red: u8| {
        let map = TestMod::new();
        map.paint(NORMALS, [(60, 120)], [red, 128, 255]);
        edit(&map, &["resize", "--south", "256"]);
        let normals = image::load_from_memory(&map.read(NORMALS)).unwrap().into_rgb8();
        rectangle(0, 128, 128, 128).all(|at| normals[at].0 == [128, 128, 255])
    };
    assert_eq!([128, 100].map(is_level_after), [true, false]);
}

#[test]
fn the_sea_floor_goes_on_past_the_old_edge() {
    let map = TestMod::new();
    let old = indices(&map, HEIGHTMAP);
    let ridges = |x: u32, y| if old(x, y) == 80 { 70 + (x / 4 % 2 * 10) as u8 } else { old(x, y) };
    map.write(HEIGHTMAP, Picture::indexed(SIZE, SIZE, &[], ridges).encode());
    edit(&map, &["resize", "--south", "256"]);
    let height = indices(&map, HEIGHTMAP);
    let relief = |y| i32::from(height(5, y)) - i32::from(height(9, y));
    assert!(relief(256) >= 8 && relief(266) >= 5, "{} and {}", relief(256), relief(266));
    assert!(
        (0..SIZE).any(|x| height(x, 450).abs_diff(height((x + 8) % SIZE, 450)) >= 3),
        "it is flat"
    );
}
