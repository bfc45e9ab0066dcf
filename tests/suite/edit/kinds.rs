//! `edit set --kind`

use super::{EVENTS, assert_says, edit, refuses};
use crate::support::TestMod;
use crate::support::world::*;

const CEDAR: &str = "history/provinces/3 - Cedar.txt";
const WASTE: &str = "history/provinces/7 - Great Waste.txt";

#[track_caller]
fn has_no_warning(map: &TestMod, rules: &str) {
    let run = map.run_check(&["--only", rules, "--fail-on", "warning"]);
    assert_eq!(run.code, 0, "{}", run.stdout);
}

#[test]
fn wasteland_leaves_its_area_node_route_and_owner() {
    let map = TestMod::new();
    map.write(
        CEDAR,
        "# Cedar\nowner = AAA # for now\nfort_15th = yes\ndiscovered_by = western\n\
         1500.1.1 = {\n\towner = BBB\n\tdiscovered_by = BBB\n}\n1600.1.1 = { unrest = 1 } # riots\n",
    );
    edit(&map, &["set", "3", "--kind", "wasteland"]);
    assert_eq!(
        map.text(CEDAR),
        "# Cedar\ndiscovered_by = western\n1500.1.1 = {\n\tdiscovered_by = BBB\n}\n"
    );
    assert_says(&map.text(CLIMATE), "impassable = { 7 3 }");
    assert_says(&map.text(AREAS), "\t4 5 6\n");
    assert_says(&map.text(TRADE_NODES), "path = { }");
    assert_says(&map.text(TRADE_NODES), "members = { 4 5 6 }");
    assert_says(&map.text(CONTINENTS), "1 2 3 4 5 6 7");
    has_no_warning(&map, "groups,references");
}

#[test]
fn land_gets_all_from_its_neighbor() {
    let map = TestMod::new();
    map.write("history/provinces/5 - Elm.txt", "owner = EEE\nbase_tax = 4\nfort_15th = yes\ndiscovered_by = EEE\n1500.1.1 = { owner = FFF }\n");
    map.write(WASTE, "discovered_by = western\n1507.1.1 = { discovered_by = POR }");
    assert_says(&edit(&map, &["set", "7", "--kind", "land"]), "based on 5 (Elm)");
    assert_eq!(
        map.text(WASTE),
        "discovered_by = western\nowner = EEE\nbase_tax = 4\n\n1507.1.1 = { discovered_by = POR }\n\
         1500.1.1 = { owner = FFF }"
    );
    assert_says(&map.text(AREAS), "\t3 4 5 6 7\n");
    assert_says(&map.text(TRADE_NODES), "members = { 3 4 5 6 7 }");
    assert_says(&map.text(POSITIONS), "\n7 = {\n");
    assert_says(&map.text(LOCALISATION), " PROV_ADJ7:0 \"Great Waste\"");
    map.check().finds_nothing();
}

#[test]
fn a_given_group_wins_over_the_neighbors() {
    let map = TestMod::new();
    edit(&map, &["set", "7", "--kind", "land", "--area", "waste_area", "--new"]);
    assert_says(&map.text(AREAS), "\t3 4 5 6\n");
    assert_says(&map.text(REGIONS), "\t\tsouth_area\n\t\twaste_area\n");
    map.check().finds_nothing();
}

#[test]
fn scripts_and_capitals_are_for_a_person_to_decide() {
    let map = TestMod::new();
    map.write(EVENTS, "country_event = {\n\ttrigger = { owns = 3 }\n}");
    map.write("history/countries/AAA - A.txt", "capital = 3");
    map.write("common/province_names/a.txt", "3 = \"Zeder\"");
    refuses(&map, &["set", "3", "--kind", "wasteland"], "events/test.txt:2");
    let said = edit(&map, &["set", "3", "--kind", "wasteland", "--anyway"]);
    assert_says(&said, "history/countries/AAA - A.txt:1");
    assert!(!said.contains("province_names"), "{said}");
}

#[test]
fn a_sea_that_dries_loses_its_wind_and_its_ports() {
    let map = TestMod::new();
    map.replace(ADJACENCIES, "Ferry\n", "Ferry\n2;6;sea;10;-1;-1;-1;-1;Other\n");
    let said = edit(&map, &["set", "9", "--kind", "land"]);
    assert_says(&said, "is deleted, because its water is gone");
    assert_says(&map.text(DEFAULT_MAP), "sea_starts = { 10 11 12 }");
    assert_says(&map.text(AREAS), "\t10 11 12\n");
    assert_eq!(map.text("map/trade_winds.txt"), "");
    has_no_warning(&map, "groups,positions,adjacencies,references");
}

#[test]
fn land_that_sinks_joins_the_seas_and_loses_its_strait() {
    let map = TestMod::new();
    map.replace(ADJACENCIES, "Ferry\n", "Ferry\n2;6;sea;10;-1;-1;-1;-1;Other\n");
    assert_says(&edit(&map, &["set", "1", "--kind", "sea"]), "The trade node `north_trade` moves");
    assert_says(&map.text(AREAS), "\t9 10 11 12 1\n");
    assert!(!map.text(SUPERREGIONS).contains("ocean_region"));
    assert_says(&map.text(CLIMATE), "mild_winter = { 2 }");
    assert_says(&map.text(TERRAIN_TEXT), "grasslands = { terrain_override = { } }");
    assert!(!map.text(ADJACENCIES).contains("Ferry"));
    has_no_warning(&map, "groups,positions,adjacencies,references");
}
