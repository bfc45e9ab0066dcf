//! The rules of rules/references.md.

use super::edits::*;
use crate::support::bitmaps::rectangle;
use crate::support::world::*;
use crate::support::{Pins, Report, TestMod};

const ALDER: &str = "history/provinces/1 - Alder.txt";
const MORE_NODES: &str = "common/tradenodes/more.txt";

/// The report on the world with a second file of trade nodes, each on a line with its links.
fn with_nodes(nodes: &[(&str, &[&str])]) -> Report {
    let lines = nodes.iter().map(|(name, targets)| {
        let links = targets.iter().map(|target| format!("outgoing = {{ name = {target} }} "));
        format!("{name} = {{ {}}}\n", links.collect::<String>())
    });
    let world = TestMod::new();
    world.write(MORE_NODES, lines.collect::<String>());
    world.check_with(&["--skip", "trade-node-location,trade-node-dead-end,trade-route-missing"])
}

fn with_history(name: &str, text: &str) -> Report {
    written(&format!("history/provinces/{name}"), text)
}

/// Asserts that what `remove` takes from a folder is missed only when all of that folder is known.
#[track_caller]
fn needs_all_of(folder: &str, rule: &str, remove: impl Fn(&TestMod) -> &TestMod) {
    let world = adding_to(folder);
    remove(&world).check().finds_nothing().skips(rule, "no-game");
    remove(&lay_game_under(&world));
    world.check_with(&["--game", "game", "--show-inherited"]).gives(&[rule]);
}

#[test]
fn trade_node_cycle() {
    let _pins = Pins::of("trade-node-cycle");
    with_nodes(&[("a", &["b"]), ("b", &["c", "a"]), ("c", &["a"]), ("d", &["d"])])
        .finds(&["trade-node-cycle more.txt:2 more.txt:1", "trade-node-cycle more.txt:4"]);
    with_nodes(&[("south_trade", &["north_trade"])])
        .finds(&["trade-node-cycle more.txt:1 00_tradenodes.txt:3"])
        .explains("north_trade")
        .explains("south_trade");
    with_nodes(&[("a", &["b", "c"]), ("b", &["c"]), ("c", &[])]).finds_nothing();
}

#[test]
fn unknown_trade_node() {
    let _pins = Pins::of("unknown-trade-node");
    let world = TestMod::new();
    world.replace(TRADE_NODES, "\"south_", "\"suoth_");
    world.check().finds(&["unknown-trade-node 00_tradenodes.txt:3"]).explains("`south_trade`");
    world.write(MORE_NODES, "suoth_trade = { location = 9 members = { 9 } end = yes }");
    world.append(LOCALISATION, " suoth_trade:0 \"Suoth\"").check().finds_nothing();

    needs_all_of("common/tradenodes", "unknown-trade-node", |world| {
        world.replace(TRADE_NODES, "\"south_", "\"suoth_")
    });
}

#[test]
fn trade_node_order() {
    let _pins = Pins::of("trade-node-order");
    with_nodes(&[("a", &[]), ("b", &["a"])]).finds(&["trade-node-order more.txt:2 more.txt:1"]);
    with_nodes(&[("a", &["south_trade"])]).finds(&["trade-node-order more.txt:1"]);
    with_nodes(&[("b", &["a"]), ("a", &[])]).finds_nothing();
}

#[test]
fn province_without_trade_node() {
    let _pins = Pins::of("province-without-trade-node");
    let world = TestMod::new();
    world.replace(TRADE_NODES, "5 6", "5");
    world.check().finds(&["province-without-trade-node #6 definition.csv:7 00_tradenodes.txt"]);
    world.write(MORE_NODES, "south_trade = { members = { 6 } }");
    world.check().finds_nothing();

    needs_all_of("common/tradenodes", "province-without-trade-node", |world| {
        world.replace(TRADE_NODES, "5 6", "5")
    });
}

#[test]
fn province_in_two_trade_nodes() {
    let _pins = Pins::of("province-in-two-trade-nodes");
    replaced(TRADE_NODES, "{ 1 2 }", "{ 1 2 3 }")
        .finds(&["province-in-two-trade-nodes #3 00_tradenodes.txt:8 00_tradenodes.txt:4"]);
    written(MORE_NODES, "south_trade = { members = { 3 } }").finds_nothing();
}

#[test]
fn trade_node_stray_member() {
    let _pins = Pins::of("trade-node-stray-member");
    let world = TestMod::new();
    world.replace(TRADE_NODES, "5 6", "5").replace(TRADE_NODES, "{ 1 2 }", "{ 1 2 6 }");
    let check = || world.check_with(&["--skip", "differs-from-area"]);
    check().finds(&["trade-node-stray-member #6 00_tradenodes.txt:4"]);

    let moat = rectangle(128, 128, CELL, 1).chain(rectangle(128, 128, 1, CELL));
    world.paint(PROVINCES, moat, color(8));
    check().finds_nothing();
}

#[track_caller]
fn assert_exclusive(folder: &str, rule: &str) {
    let world = TestMod::new();
    let [first, second] = ["a", "b"].map(|name| format!("common/{folder}/{name}.txt"));
    world.write(&first, "a = { provinces = { 1 2 } }").write(&second, "b = { provinces = { 3 } }");
    world.check().finds_nothing();
    world.replace(&second, "3", "2 3").check().finds(&[&format!("{rule} #2 b.txt:1 a.txt:1")]);
}

#[test]
fn province_in_two_trade_companies() {
    let _pins = Pins::of("province-in-two-trade-companies");
    assert_exclusive("trade_companies", "province-in-two-trade-companies");
}

#[test]
fn province_in_two_colonial_regions() {
    let _pins = Pins::of("province-in-two-colonial-regions");
    assert_exclusive("colonial_regions", "province-in-two-colonial-regions");
}

#[test]
fn history_missing() {
    let _pins = Pins::of("history-missing");
    let world = TestMod::new();
    world.remove(ALDER).check().finds(&["history-missing #1 definition.csv:2"]);
    for name in ["history/provinces/1.txt", "history/provinces/1-Alder.txt"] {
        world.write(name, "base_tax = 1").check().finds_nothing();
        world.remove(name);
    }
    needs_all_of("history/provinces", "history-missing", |world| world.remove(ALDER));
}

#[test]
fn history_empty() {
    let _pins = Pins::of("history-empty");
    for text in ["", "# owner = AAA\nculture = elven"] {
        written(ALDER, text).finds(&["history-empty #1 1-Alder.txt"]);
    }
    written(ALDER, "trade_goods = unknown").finds_nothing();
    written(ALDER, "1500.1.1 = { owner = AAA }").finds_nothing();
    with_history("1 - Ash.txt", "culture = elven").finds_nothing();
    with_history("7.txt", "").finds_nothing();
}

#[test]
fn a_wasteland_made_land_inherits_an_empty_history() {
    let world = adding_to("history/provinces");
    lay_game_under(&world).write("history/provinces/7.txt", "discovered_by = western");
    world.check_with(WITH_GAME).finds_nothing();
    world.replace(CLIMATE, "impassable = { 7 }", "");
    world.check_with(WITH_GAME).explains("put a file of the same name in your mod");
}

#[test]
fn an_unpainted_lake_may_have_no_owner() {
    let world = TestMod::new();
    add_row(&world, 13).replace(DEFAULT_MAP, "lakes = { 8", "lakes = { 8 13");
    world.check().finds_nothing();
    world.write("history/provinces/13.txt", "owner = AAA");
    world.check().finds(&["impassable-province-owned #13 13.txt:1"]).explains("`lakes`");
}

#[test]
fn history_duplicate() {
    let _pins = Pins::of("history-duplicate");
    for text in ["owner = BBB", "base_tax = 3"] {
        with_history("1 - Ash.txt", text).finds(&["history-duplicate #1 1-Alder.txt 1-Ash.txt"]);
    }
    with_history("1 - Ash.txt", "culture = elven # owner = BBB").finds_nothing();

    let world = adding_to("history/provinces");
    lay_game_under(&world);
    world.check_with(WITH_GAME).finds_nothing();
    world.remove(ALDER).write("history/provinces/1 - Ash.txt", "owner = BBB");
    world.check_with(WITH_GAME).finds(&["history-duplicate #1 1-Ash.txt 1-Alder.txt"]);
}

#[test]
fn history_ignored() {
    let _pins = Pins::of("history-ignored");
    with_history("Ash - 1.txt", "").finds(&["history-ignored Ash-1.txt"]);
    with_history("0.txt", "").finds(&["history-ignored #0 0.txt"]);
    with_history("2300.txt", "").finds(&["history-ignored #2300 2300.txt"]);
    with_history("2299.txt", "").finds_nothing();
    with_history("notes.md", "").finds_nothing();

    let world = adding_to("history/provinces");
    lay_game_under(&world).write("history/provinces/4000.txt", "");
    world.check_with(&["--game", "game", "--show-inherited"]).finds_nothing();

    replaced(DEFAULT_MAP, "2300", "6").gives(&["max-provinces-too-low", "max-provinces-small"]);
}

#[test]
fn impassable_province_owned() {
    let _pins = Pins::of("impassable-province-owned");
    for id in [7, 8, 9] {
        with_history(&format!("{id}.txt"), "culture = elven\nowner = AAA")
            .finds(&[&format!("impassable-province-owned #{id} {id}.txt:2")]);
    }
    with_history("7.txt", "# owner = AAA\ndiscovered_by = western").finds_nothing();
}

#[test]
fn name_missing() {
    let _pins = Pins::of("name-missing");
    let without = |key| replaced(LOCALISATION, &format!(" {key}:"), &format!(" #{key}:"));
    without("PROV1").finds(&["name-missing #1 definition.csv:2"]).explains("PROV1");
    without("PROV9").finds(&["name-missing #9 definition.csv:10"]);
    without("north_area").finds(&["name-missing area.txt:1"]);
    without("ocean_region").finds(&["name-missing region.txt:8"]);
    without("PROV7").finds_nothing();
    without("PROV8").finds_nothing();
    appended(AREAS, "empty_area = { }").finds_nothing();

    needs_all_of("localisation", "name-missing", |world| {
        world.replace(LOCALISATION, "PROV1:", "PROV100:")
    });
}

#[test]
fn only_english_names_count_in_any_folder() {
    let world = TestMod::new();
    world.replace(LOCALISATION, "PROV1:", "PROV100:");
    world.write("localisation/a_l_french.yml", "l_french:\n PROV1:0 \"Aulne\"");
    world.check().gives(&["name-missing"]);
    world.write("localisation/replace/a_l_english.yml", "\u{feff}l_english:\n PROV1: \"Alder\"");
    world.check().finds_nothing();
}

#[test]
fn localisation_file_unread() {
    let _pins = Pins::of("localisation-file-unread");
    let finding = ["localisation-file-unread names_l_english.yml"];
    replaced(LOCALISATION, "\u{feff}", "").finds(&finding).explains("BOM");
    replaced(LOCALISATION, "l_english:\n", "").finds(&finding).explains("l_english:");
    replaced(LOCALISATION, "l_english:", "l_french:").finds(&finding);
    replaced(LOCALISATION, "l_english:", "# Names\r\n\r\nl_english:\r").finds_nothing();
}

#[test]
fn adjective_missing() {
    let _pins = Pins::of("adjective-missing");
    let world = TestMod::new();
    world.replace(LOCALISATION, " PROV_ADJ2:", " #PROV_ADJ2:");
    world.check().finds(&["adjective-missing #2 definition.csv:3"]).explains("PROV_ADJ2:0");
    world.replace(LOCALISATION, "PROV_ADJ5:0 \"Local\"", "PROV_ADJ5:0 \"\"");
    world.check().finds(&["adjective-missing #2,5 definition.csv:3"]).explains("2 provinces");
    let more = "\u{feff}l_english:\n PROV_ADJ2: \"Birchen\"\n PROV_ADJ5:1 \"Elmish\"";
    world.write("localisation/more_l_english.yml", more).check().finds_nothing();

    needs_all_of("localisation", "adjective-missing", |world| {
        world.replace(LOCALISATION, "PROV_ADJ1:", "PROV_ADJ100:")
    });
}

#[test]
fn trade_node_location() {
    let _pins = Pins::of("trade-node-location");
    let located = |line| replaced(TRADE_NODES, "location = 1", line);
    located("location = 3").finds(&["trade-node-location #3 00_tradenodes.txt:2:13"]);
    located("").finds(&["trade-node-location 00_tradenodes.txt:1"]).explains("no `location`");
    located("location = 2").finds_nothing();
    located("locaton = 1").gives(&["unknown-key"]);
    located("location = one").gives(&["invalid-value"]);
    located("location = 99").gives(&["unknown-province"]);

    let world = TestMod::new();
    world.replace(TRADE_NODES, "location = 1", "location = 9");
    world.write(MORE_NODES, "north_trade = { members = { 9 } }").check().finds_nothing();

    needs_all_of("common/tradenodes", "trade-node-location", |world| {
        world.replace(TRADE_NODES, "location = 1", "")
    });
}

#[test]
fn trade_node_dead_end() {
    let _pins = Pins::of("trade-node-dead-end");
    for end in ["", "end = no"] {
        replaced(TRADE_NODES, "end = yes", end)
            .finds(&["trade-node-dead-end 00_tradenodes.txt:6"])
            .explains("leads nowhere");
    }
    replaced(TRADE_NODES, "location = 1", "location = 1 end = yes")
        .finds(&["trade-node-dead-end 00_tradenodes.txt:2 00_tradenodes.txt:3"]);
    replaced(TRADE_NODES, "location = 1", "location = 1 end = no").finds_nothing();
    replaced(TRADE_NODES, "end = yes", "END = Yes").finds_nothing();
    replaced(TRADE_NODES, "end = yes", "end = yse").gives(&["invalid-value"]);
    replaced(TRADE_NODES, "outgoing", "outgoin").gives(&["unknown-key"]);
    written(MORE_NODES, "south_trade = { outgoing = { name = north_trade control = { 1 1 } } }")
        .gives(&["trade-node-cycle"]);
}

#[test]
fn without_the_game_a_block_may_only_add_to_one_of_its_nodes() {
    let world = adding_to("common/tradenodes");
    world.write(MORE_NODES, "venice = { members = { 9 } }");
    world.check().finds_nothing().skips("trade-node-dead-end", "no-game");
    world.replace(TRADE_NODES, "end = yes", "").check().gives(&["trade-node-dead-end"]);
}

#[test]
fn trade_node_redefined() {
    let _pins = Pins::of("trade-node-redefined");
    let world = TestMod::new();
    world.write(MORE_NODES, world.read(TRADE_NODES));
    world
        .check()
        .finds(&["trade-node-redefined more.txt:1 00_tradenodes.txt:1"])
        .explains("2 trade nodes");
    written(MORE_NODES, "north_trade = { outgoing = { name = south_trade control = { 1 1 } } }")
        .finds_nothing();

    let world = adding_to("common/tradenodes");
    lay_game_under(&world);
    world.check_with(WITH_GAME).finds_nothing();
    world.write("common/tradenodes/00_mine.txt", world.read(TRADE_NODES)).remove(TRADE_NODES);
    world
        .check_with(WITH_GAME)
        .finds(&["trade-node-redefined 00_mine.txt:1 00_tradenodes.txt:1"])
        .explains("name yours exactly `00_tradenodes.txt`");
}

#[test]
fn trade_route_astray() {
    let _pins = Pins::of("trade-route-astray");
    // The route runs from province 1 to province 5, whose unit is at 98,96.
    let drawn = |x, points| {
        let world = spread_out(&[(1, x)]);
        world.replace(TRADE_NODES, "{ 98 160 }", &format!("{{ {points} }}"));
        world.check_with(&["--only", "trade-route-astray"])
    };
    let finding = ["trade-route-astray 00_tradenodes.txt:3"];
    drawn(98, "98 224 699 96").finds(&finding).explains("ends 601 pixels from `south_trade`");
    drawn(98, "699 224 98 96").finds(&finding).explains("starts 601 pixels from `north_trade`");
    drawn(98, "698 224 2000 0 698 96").finds_nothing();
    drawn(98, "4000 224 -90 96").finds_nothing();

    // This link is 1,008 pixels long.
    drawn(1098, "1098 224 854 96").finds_nothing();
    drawn(1098, "1098 224 855 96").finds(&finding);
    drawn(1098, "98 96 1098 224").finds(&finding).explains("starts 1008 pixels");
    drawn(1098, "98 96").finds_nothing();
    drawn(1098, "2500 96").finds(&finding);
}

#[test]
fn trade_node_far_member() {
    let _pins = Pins::of("trade-node-far-member");
    let check = |moves| spread_out(moves).check_with(&["--only", "trade-node-far-member"]);
    // The second nearest to 6 is then 5, in the same row at x 98.
    check(&[(6, 699)]).finds(&["trade-node-far-member #6 00_tradenodes.txt:8"]);
    check(&[(6, 698)]).finds_nothing();
    check(&[(6, 3900)]).finds_nothing();
    check(&[(1, 2000)]).finds_nothing();

    let world = spread_out(&[(1, 2000), (2, 2050)]);
    world.replace(TRADE_NODES, "{ 1 2 }", "{ }").replace(TRADE_NODES, "{ 3 4", "{ 1 2 3 4");
    world.check_with(&["--only", "trade-node-far-member"]).finds(&[
        "trade-node-far-member #1 00_tradenodes.txt:8",
        "trade-node-far-member #2 00_tradenodes.txt:8",
    ]);
}

#[test]
fn a_far_island_that_the_game_has_in_the_same_node_is_not_reported() {
    let options = ["--parent", "game", "--only", "trade-node-far-member"];
    let world = spread_out(&[(6, 699)]);
    let game = lay_game_under(&world);
    game.remove(PROVINCES).remove(RIVERS).remove(TERRAIN).remove(HEIGHTMAP);
    world.check_with(&options).finds_nothing();
    game.replace(TRADE_NODES, "5 6", "5").replace(TRADE_NODES, "1 2", "1 2 6");
    world.check_with(&options).gives(&["trade-node-far-member"]);
}

#[test]
fn a_misplaced_unit_does_not_move_its_province() {
    let world = enlarged(2048, 256);
    world.replace(POSITIONS, "98.000 96.000", "1000.000 96.000");
    world.check().gives(&["position-outside-province"]);
}

#[test]
fn inland_node_on_coast() {
    let _pins = Pins::of("inland-node-on-coast");
    let world = TestMod::new();
    world.replace(TRADE_NODES, "location = 1", "location = 1 inland = yes");
    world.check().finds(&["inland-node-on-coast #1,2 00_tradenodes.txt:4 00_tradenodes.txt:2"]);
    let shores = rectangle(64, 0, 1, CELL).chain(rectangle(191, 0, 1, CELL));
    world.paint(PROVINCES, shores, color(8));
    world.check_with(&["--only", "inland-node-on-coast"]).finds_nothing();
    replaced(TRADE_NODES, "location = 1", "location = 1 inland = no").finds_nothing();
}

/// A mod over the world as the game, with each pair of ids swapped in definition.csv.
fn with_swapped_rows(pairs: &[(u8, u8)]) -> TestMod {
    let world = adding_to("history/provinces");
    lay_game_under(&world);
    let row =
        |id, painted| format!("\n{id};{};", color(painted).map(|it| it.to_string()).join(";"));
    for &(one, other) in pairs {
        world.replace(DEFINITIONS, &row(one, one), &row(one, other));
        world.replace(DEFINITIONS, &row(other, other), &row(other, one));
    }
    world
}

const ID_RULES: &[&str] = &["--game", "game", "--only", "id-reused,history-duplicate"];

#[test]
fn id_reused() {
    let _pins = Pins::of("id-reused");
    let world = with_swapped_rows(&[(1, 6)]);
    world.check_with(ID_RULES).finds_nothing();
    world.remove(ALDER).write("history/provinces/1 - Ash.txt", "owner = BBB");
    world
        .check_with(ID_RULES)
        .finds(&["id-reused #1 definition.csv:2 1-Alder.txt"])
        .explains("edit renumber 1 ");
    world.remove("history/provinces/6 - Fir.txt");
    world.check_with(ID_RULES).finds(&["id-reused #1,6 definition.csv:2"]);

    let hiding = "replace_path = \"history/provinces\"";
    world.append(DESCRIPTOR, hiding).check_with(ID_RULES).finds_nothing();
}

#[test]
fn a_province_with_a_new_color_in_its_old_place_keeps_its_history() {
    let world = with_swapped_rows(&[]);
    world.remove(ALDER).replace(DEFINITIONS, "1;10;100;240", "1;1;2;3");
    world.paint(PROVINCES, rectangle(64, 0, CELL, CELL), [1, 2, 3]);
    world.check_with(WITH_GAME).finds_nothing();
}

#[test]
fn without_the_picture_the_units_tell_whether_an_id_has_moved() {
    let world = with_swapped_rows(&[(1, 6)]);
    world.remove(ALDER).remove(PROVINCES);
    assert!(!world.check_with(ID_RULES).rules().contains(&"id-reused"));
    world.replace(POSITIONS, "98.000 224.000", "162.000 96.000");
    assert!(world.check_with(ID_RULES).rules().contains(&"id-reused"));
}

#[test]
fn a_whole_new_map_is_told_to_hide_the_inherited_history() {
    let world = enlarged(512, 256);
    world.replace(DESCRIPTOR, "replace_path = \"history/provinces\"\n", "");
    let game = lay_game_under(&world);
    for id in 13..=33 {
        add_row(&game, id).write(&format!("history/provinces/{id} - Old.txt"), "owner = AAA");
        world.append(DEFINITIONS, &format!("{id};{id};1;1;New;x"));
        world.paint(PROVINCES, [(300 + id, 10)], [id as u8, 1, 1]);
    }
    world
        .check_with(ID_RULES)
        .gives(&["id-reused"])
        .explains("21 provinces")
        .explains("replace_path");
}

#[test]
fn trade_node_misplaced() {
    let _pins = Pins::of("trade-node-misplaced");
    // The unit of province 1 stands at 98,224.
    let marker_at = |point| replaced(POSITIONS, "97.000 225.000", point);
    marker_at("0 0").finds(&["trade-node-misplaced #1 positions.txt:2 00_tradenodes.txt:2"]);
    marker_at("98 73").gives(&["trade-node-misplaced"]).explains("`north_trade` stands 151 pixels");
    marker_at("98 74").finds_nothing();
    replaced(POSITIONS, "161.000 225.000", "0 0").finds_nothing();
    replaced(POSITIONS, "98.000 224.000", "98 10").gives(&["position-outside-province"]);
}

#[test]
fn trade_route_missing() {
    let _pins = Pins::of("trade-route-missing");
    for control in ["", "control = { }"] {
        replaced(TRADE_NODES, "control = { 98 160 }", control)
            .finds(&["trade-route-missing 00_tradenodes.txt:3"])
            .explains("from `north_trade` to `south_trade`");
    }
}

#[test]
fn localisation_overridden() {
    let _pins = Pins::of("localisation-overridden");
    let naming = |lines: &str| format!("\u{feff}l_english:\n{lines}\n");
    let world = adding_to("localisation");
    lay_game_under(&world);
    let check = |file, lines| world.write(file, naming(lines)).check_with(WITH_GAME);
    let own = "localisation/a_l_english.yml";
    check(own, " PROV1:0 \"Alder\"\n PROV99:0 \"New\"\n other:0 \"A\"").finds_nothing();
    check(own, " PROV1:0 \"Ash\"\n north_area:0 \"Up\"")
        .finds(&["localisation-overridden #1 a_l_english.yml:2 names_l_english.yml:2"])
        .explains("2 names")
        .explains("localisation/replace");
    check("localisation/replace/a_l_english.yml", " PROV1:0 \"Oak\"")
        .finds(&["localisation-overridden a_l_english.yml:3 names_l_english.yml:14"]);
    world.remove(own).check_with(WITH_GAME).finds_nothing();
    world.check().skips("localisation-overridden", "no-game");
}

#[test]
fn a_file_of_localisation_that_names_no_province_counts_too() {
    const OTHER: &str = "localisation/other_l_english.yml";
    let with_line = |line: &str| {
        let world = TestMod::new();
        world.write(OTHER, format!("\u{feff}l_english:\n{line}\n"));
        world
    };
    for place in ["north_area", "north_trade"] {
        let world = with_line(&format!(" {place}:0 \"Up\""));
        world.check().gives(&["localisation-overridden"]);
        world.replace(LOCALISATION, place, "event").check().finds_nothing();
    }
    for (line, rule) in [
        (" event:0 \"G\u{fffd}teborg\"", "text-letters-lost"),
        ("\u{a0}event:0 \"A\"", "invisible-character"),
        (" event:0 \"A\\B\"", "localisation-file-unread"),
    ] {
        with_line(line).check().finds(&[&format!("{rule} other_l_english.yml:2")]);
    }
}

#[test]
fn a_backslash_or_a_replace_path_hides_localisation() {
    replaced(LOCALISATION, "Birch", "Bir\\ch")
        .finds(&["localisation-file-unread names_l_english.yml:3"])
        .explains("misses 24 keys");
    replaced(LOCALISATION, "Birch", "Bir\\nch").finds_nothing();

    let world = TestMod::new();
    world.append(DESCRIPTOR, "replace_path = \"localisation/replace\"").check().finds_nothing();
    world.write("localisation/replace/a_l_english.yml", "");
    world.check().finds(&["localisation-file-unread descriptor.mod"]);
}

#[test]
fn a_trade_node_needs_a_name() {
    replaced(LOCALISATION, "north_trade", "other")
        .finds(&["name-missing 00_tradenodes.txt:1"])
        .explains("the trade node `north_trade`");
}
