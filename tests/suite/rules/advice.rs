//! Messages and help that name the true subject and the true cause.

use super::edits::*;
use crate::support::bitmaps::{Picture, dds, rectangle};
use crate::support::world::*;
use crate::support::{Report, TestMod};

fn severities(report: &Report) -> Vec<&str> {
    report.findings().iter().map(|finding| finding["severity"].as_str().unwrap()).collect()
}

/// The help of a rule's first finding.
fn help<'a>(report: &'a Report, rule: &str) -> &'a str {
    let finding = report.findings().iter().find(|finding| finding["rule"] == rule);
    finding.unwrap()["help"].as_str().unwrap()
}

#[test]
fn a_finding_gives_the_name_in_the_game_whole() {
    let world = TestMod::new();
    world.replace(AREAS, "5 6", "5").replace(LOCALISATION, "Fir", r#"The "Tall" Fir"#);
    world.check().explains(r#"6 (The "Tall" Fir)"#);
    assert!(world.run(&["province", "6", "--no-game"]).stdout.contains(r#"The "Tall" Fir"#));
}

#[test]
fn a_broken_localisation_file_costs_only_its_own_names() {
    let world = TestMod::new();
    world.replace(AREAS, "5 6", "5").replace(LOCALISATION, "Fir", "Spruce");
    world.write("localisation/other_l_english.yml", b"\xff\xfel\0_\0e\0n\0");
    world.check().explains("6 (Spruce)").skips("name-missing", "broken");
}

#[test]
fn a_line_that_gives_no_name_is_pointed_at() {
    for (text, cause) in [("“Alder”", "curly quotes"), ("Alder", "no quotes"), ("\"\"", "no text")]
    {
        replaced(LOCALISATION, "\"Alder\"", text)
            .finds(&["name-missing #1 names_l_english.yml:2 definition.csv:2"])
            .explains(cause);
    }
    replaced(LOCALISATION, "north_area:0 \"Somewhere\"", "north_area:0")
        .finds(&["name-missing names_l_english.yml:14 area.txt:1"]);
    appended(LOCALISATION, " PROV1:0 Alder").finds_nothing();
}

#[test]
fn a_sea_that_is_left_out_is_a_warning_unless_the_config_says_otherwise() {
    for (rule, file, land, sea) in [
        ("province-without-area", AREAS, " 6", " 12"),
        ("area-without-region", REGIONS, "north_area", "ocean_area"),
    ] {
        assert_eq!(severities(&replaced(file, land, "")), ["error"]);
        let world = TestMod::new();
        assert_eq!(severities(&world.replace(file, sea, "").check()), ["warning"]);
        for level in ["error", "note"] {
            world.write("eu4-maplint.toml", format!("[rules]\n{rule} = \"{level}\"\n"));
            assert_eq!(severities(&world.check()), [level]);
        }
    }
}

#[test]
fn a_sea_that_the_game_leaves_out_too_is_hidden() {
    let world = TestMod::new();
    for copy in [&world, &lay_game_under(&world)] {
        copy.replace(AREAS, " 6", "").replace(AREAS, " 12", "");
    }
    world.check_with(WITH_GAME).finds(&["province-without-area #6 definition.csv:7"]);
}

#[test]
fn an_id_with_a_row_is_told_to_get_pixels() {
    let world = TestMod::new();
    world.replace(AREAS, "1 2", "1 2 2300").check().explains("add its row");
    let report = add_row(&world, 2300).check();
    report.explains("2300 has a row, but is not painted").explains("max_provinces to 2301");
    assert!(!help(&report, "province-id-out-of-range").contains("add its row"));
}

#[test]
fn land_is_not_offered_as_the_sea_of_a_strait() {
    // Only the land provinces 2 and 3 touch both 1 and 4.
    replaced(ADJACENCIES, "1;5;sea;9", "1;4;sea;9")
        .gives(&["adjacency-through"])
        .explains("no sea or lake touches both ends");
}

#[test]
fn a_new_map_is_told_to_declare_its_size() {
    let drawn = |width, height| Picture::rgb(width, height, |_, _| color(1)).encode();
    let world = TestMod::new();
    world.write(PROVINCES, drawn(512, 256)).write(NORMAL_MAP, drawn(256, 128));
    let report = world.write(&colormap("water"), dds(256, 128, Some(b"DXT1"), 1)).check();
    for rule in ["image-size", "normal-map-size", "colormap-size"] {
        assert!(help(&report, rule).contains("`width = 512` and `height = 256`"), "{rule}");
    }
    written(PROVINCES, drawn(256, 255)).explains("give the mod a provinces.bmp of 256x256");
}

#[test]
fn a_new_map_is_not_told_to_take_the_size_of_a_picture_that_it_inherits() {
    let world = enlarged(512, 256);
    world.replace(DESCRIPTOR, "replace_path = \"map\"\n", "").remove(PROVINCES).remove(NORMAL_MAP);
    lay_game_under(&world);
    let report = world.check_with(WITH_GAME);
    assert!(help(&report, "image-size").starts_with("give the mod a provinces.bmp of 512x256"));
    assert!(help(&report, "normal-map-size").ends_with("scale it to 256x128"));
}

#[test]
fn a_province_that_was_painted_over_is_not_told_to_become_a_lake() {
    let report = TestMod::new().paint(PROVINCES, rectangle(64, 64, CELL, CELL), color(4)).check();
    let advice = help(&report, "province-not-painted");
    assert!(advice.contains("no owner") && !advice.contains("lakes"), "{advice}");
    add_row(&TestMod::new(), 13).check().explains("`lakes`");
}

#[test]
fn a_setting_given_twice_is_a_duplicate() {
    appended(DEFAULT_MAP, "Max_Provinces = 2300")
        .finds(&["duplicate-name default.map:8 default.map:3"]);
}

#[test]
fn wasteland_in_an_area_is_a_warning_only_beside_land() {
    assert_eq!(severities(&replaced(AREAS, "5 6", "5 6 7")), ["warning"]);
    assert_eq!(severities(&appended(AREAS, "waste_area = { 7 }")), ["note"]);
}

#[test]
fn land_without_history_is_asked_first_if_it_is_wasteland() {
    let world = TestMod::new();
    let report =
        world.replace(CLIMATE, "{ 7 }", "{ }").replace(TRADE_NODES, "5 6", "5 6 7").check();
    assert!(
        help(&report, "province-without-area")
            .starts_with("if it is wasteland, add 7 to `impassable`")
    );
    assert!(!help(&replaced(AREAS, "5 6", "5"), "province-without-area").contains("impassable"));
}

#[test]
fn completing_a_province_is_advised_only_where_it_cures() {
    assert!(help(&replaced(AREAS, "5 6", "5"), "province-without-area").contains("edit add"));
    assert!(
        !help(&replaced(TRADE_NODES, "3 4 5 6", "5"), "province-without-trade-node")
            .contains("edit add")
    );
}

#[test]
fn the_file_to_copy_is_the_one_that_holds_the_cure() {
    let top = TestMod::empty();
    let game = lay_game_under(top.write(DESCRIPTOR, "name = \"Top\""));
    top.write(AREAS, game.text(AREAS).replace("5 6", "5"));
    game.replace(CONTINENTS, "5 6", "5");
    let report = top.check_with(WITH_GAME);
    assert!(!help(&report, "province-without-area").contains("copy"));
    let advice = help(&report, "province-without-continent");
    assert!(advice.contains("map/continent.txt belongs to") && !advice.contains("definition.csv"));
}
