//! The rules of rules/scripts.md.

use crate::support::world::*;
use crate::support::{Pins, Report, TestMod};

pub(super) const EVENTS: &str = "events/test.txt";
pub(super) const EFFECTS: &str = "common/scripted_effects/test.txt";
const COUNTRY: &str = "history/countries/AAA - Aland.txt";
pub(super) const OUT_OF_RANGE: &str = "script-province-out-of-range";
pub(super) const UNKNOWN: &str = "script-unknown-place";

/// The world as the game, and a mod over it that has only a descriptor.
pub(super) fn over_the_game() -> (TestMod, TestMod) {
    let own = TestMod::empty();
    let game = own.sibling("game");
    game.write_game();
    own.write("descriptor.mod", "name = \"Test\"\n");
    (own, game)
}

pub(super) fn check(own: &TestMod) -> Report {
    own.check_with(&["--game", "game"])
}

/// An event whose line 3 is `effect`.
pub(super) fn event(effect: &str) -> String {
    format!("country_event = {{\n\toption = {{\n\t\t{effect}\n\t}}\n}}\n")
}

pub(super) fn with_file(path: &str, text: impl AsRef<[u8]>) -> Report {
    check(over_the_game().0.write(path, text))
}

pub(super) fn with_effect(effect: &str) -> Report {
    with_file(EVENTS, event(effect))
}

#[test]
fn script_province_out_of_range() {
    let _pins = Pins::of("script-province-out-of-range");
    with_effect("owns = 2300 0 = { add_core = ROOT } ADD_CORE=\"2301\" owns = 2300")
        .finds(&["script-province-out-of-range #2300,0,2301 test.txt:3:10"])
        .explains("ids run from 1 to 2299");
    with_effect("owns = 12 add_core = FRA days = 9000 # owns = 9000").finds_nothing();
}

#[test]
fn each_place_where_a_number_is_a_province() {
    for (path, text) in [
        ("common/great_projects/a.txt", "tower = { start = 9000 time = { months = 8000 } }"),
        (
            "common/religions/a.txt",
            "group = { faith = { holy_sites = { 1, 9000 } color = { 8000 } } }",
        ),
        ("common/province_names/a.txt", "1 = \"One\" 9000 = { \"Far\" \"Farton\" }"),
        ("common/province_names/a.txt", "9000 = \"Far\""),
        ("common/on_actions/a.txt", "on_startup = { 9000 = { add_core = ROOT } }"),
        ("common/imperial_incidents/a.txt", "incident = { 8000 = { a = { owns = 9000 } } }"),
        (
            "history/wars/a.txt",
            "1500.1.1 = { battle = { location = 9000 attacker = { infantry = 8000 } } }",
        ),
        (
            "events/deep/er/A.TXT",
            "a = { b = { province_distance = { who = 9000 } c = { who = 8000 } } }",
        ),
        (EVENTS, "a = { b = { random_list = { 8000 = { 9000 = { } } } start = 8000 } }"),
        (
            EVENTS,
            "a = { trigger_switch = { on_trigger = owns 9000 = { } } trigger_switch = { on_trigger = gold 8000 = { } } }",
        ),
        (EVENTS, "a = { b = { infantry = 9000 } }"),
    ] {
        let report = with_file(path, text);
        assert_eq!(
            report.gives(&[OUT_OF_RANGE]).findings()[0]["provinces"].to_string(),
            "[9000]",
            "{text}"
        );
    }
}

#[test]
fn an_argument_means_what_the_macro_makes_of_it() {
    let (own, game) = over_the_game();
    game.write(
        EFFECTS,
        "inner = { $where$ = { add_base_tax = $owns$ } any_province = { area = $in$ } }",
    );
    own.write(
        "common/scripted_effects/own.txt",
        "outer = { inner = { where = $at$ } $effect$ }\nplain = { }",
    );
    let found = |effect: &str| check(own.write(EVENTS, event(effect)));
    found("outer = { at = 9000 }").finds(&["script-province-out-of-range #9000 test.txt:3:18"]);
    found("outer = { effect = \"\n owns = 9000\n\" }")
        .finds(&["script-province-out-of-range #9000 test.txt:4"]);
    found("inner = { in = land_region }").gives(&[UNKNOWN]);
    found("inner = { where = land_region owns = 9000 } plain = { area = land_region }")
        .finds_nothing();
}

#[test]
fn a_short_key_counts_right_after_a_macros_condition() {
    let (own, _game) = over_the_game();
    check(own.write(EFFECTS, "claim = {\n[[x]owns = 9000]\n}"))
        .finds(&["script-province-out-of-range #9000 test.txt:2:12"]);
}

#[test]
fn without_the_game_what_may_be_a_call_is_left_alone() {
    let world = TestMod::new();
    world.replace("descriptor.mod", "replace_path = \"events\"", "");
    world.write(
        EVENTS,
        event("games_macro = { area = land_region province = 9000 } claim_area = { }"),
    );
    world.check().finds_nothing().skips(UNKNOWN, "no-game");
    world.write(EVENTS, event("limit = { area = land_region } 1 = { add_core = 9000 }"));
    world.check().gives(&[UNKNOWN, OUT_OF_RANGE]);
}

#[test]
fn script_province_not_in_play() {
    let _pins = Pins::of("script-province-not-in-play");
    with_effect("owns = 13")
        .finds(&["script-province-not-in-play #13 test.txt:3"])
        .explains("no row");
    with_effect("owns = 7 owns = 9").finds_nothing();

    let world = TestMod::new();
    world
        .replace(DEFAULT_MAP, "random = { }", "random = { 13 }")
        .append(DEFINITIONS, "13;1;2;3;x;x");
    world.write(EVENTS, event("owns = 13")).write(COUNTRY, "capital = 13");
    world.write("common/natives/a.txt", "tribe = { provinces = { 13 } }");
    let expected =
        ["script-province-not-in-play #13 test.txt:3", "capital-not-land #13 AAA-Aland.txt:1"];
    world.check_with(&["--only", "scripts"]).finds(&expected).explains("Random New World");
}

#[test]
fn script_unknown_place() {
    let _pins = Pins::of("script-unknown-place");
    with_effect("nort_area = { }")
        .finds(&["script-unknown-place test.txt:3:3"])
        .explains("did you mean `north_area`?");
    with_effect("region = world_superregion").gives(&[UNKNOWN]).explains("that is a superregion");
    with_effect("has_terrain = lava continent = mu").gives(&[UNKNOWN, UNKNOWN]);
    with_effect("area = North_Area region = ROOT area = FRA area = event_target:x area = $x$_area")
        .finds_nothing();
    with_effect("any_province_in_area = { } mainland = { } has_terrain = forest").finds_nothing();
    with_file("missions/a.txt", "tree = { unite_home_region = { } }").finds_nothing();
    with_file("common/rebel_types/a.txt", "rebels = { area = nation }").finds_nothing();
}

#[test]
fn the_same_name_of_another_kind_is_suggested_and_not_fixed() {
    let report = with_effect("superregion = land_superregion");
    report.gives(&[UNKNOWN]).explains("did you mean the region `land_region`?");
    assert!(report.findings()[0]["fix"].is_null());
}

#[test]
fn script_province_without_node() {
    let _pins = Pins::of("script-province-without-node");
    with_effect("9 = { is_strongest_trade_power = ROOT } 9 = { has_merchant = ROOT }")
        .finds(&["script-province-without-node #9 test.txt:3:3"])
        .explains("9 (West Sea), which is in no trade node");
    with_effect("10 = { if = { limit = { trade_share = { share = 5 } } } }")
        .finds(&["script-province-without-node #10 test.txt:3:3"]);
    with_effect(
        "1 = { has_merchant = ROOT } 9 = { any_neighbor_province = { has_trader = ROOT } }",
    )
    .finds_nothing();
    with_effect("random_list = { 9 = { add_trade_modifier = { } } }").finds_nothing();
    with_effect("9000 = { has_merchant = ROOT }").gives(&[OUT_OF_RANGE]);
}

#[test]
fn a_spare_province_name_is_a_note() {
    let report = with_file("common/province_names/a.txt", "9000 = \"Far\"");
    let finding = &report.gives(&[OUT_OF_RANGE]).findings()[0];
    assert_eq!([&finding["severity"], &finding["effect"]], ["note", "none"]);
}

#[test]
fn a_spare_last_brace_is_a_note_with_a_safe_fix() {
    let (own, _game) = over_the_game();
    let report = check(own.write(EVENTS, event("") + "}"));
    assert_eq!(report.gives(&["script-syntax"]).findings()[0]["severity"], "note");
    own.run_check(&["--game", "game", "--fix"]);
    assert_eq!(own.text(EVENTS), event(""));
    let report = check(own.write(EVENTS, event("}") + &event("")));
    assert_eq!(report.gives(&["script-syntax"]).findings()[0]["severity"], "warning");
}

#[test]
fn no_advice_hides_a_folder_that_is_mostly_sound() {
    for faulty in [1, 21] {
        let (own, game) = over_the_game();
        for number in 0..50 {
            let id = if number < faulty { 5000 } else { 1 };
            game.write(&format!("events/{number}.txt"), event(&format!("owns = {id}")));
        }
        let report = own.check_with(&["--game", "game", "--show-inherited"]);
        assert!(!report.gives(&[OUT_OF_RANGE]).json.to_string().contains("replace_path"));
    }
}

#[test]
fn a_renamed_place_is_one_finding_for_the_games_scripts_and_the_mods() {
    let (own, game) = over_the_game();
    game.write("events/game.txt", event("mainland = { } area = never_defined"));
    own.write(CONTINENTS, game.text(CONTINENTS).replace("mainland", "main_land"));
    own.write(EVENTS, event("continent = mainland"))
        .write("events/z.txt", event("continent = mainland"));
    check(&own)
        .finds(&["script-unknown-place test.txt:3 z.txt:3 game.txt:3"])
        .explains("removed or renamed");
    own.append("descriptor.mod", "replace_path = \"events\"").remove(EVENTS).remove("events/z.txt");
    check(&own).finds_nothing();
}

#[test]
fn an_unknown_name_is_quoted_as_it_is_written() {
    with_effect("Frozen_Area = { }").gives(&[UNKNOWN]).explains("the area `Frozen_Area`");
}

#[test]
fn no_advice_hides_all_of_common() {
    let (own, game) = over_the_game();
    for number in 0..21 {
        game.write(&format!("common/{number}.txt"), event("owns = 5000"));
    }
    check(&own)
        .gives(&[OUT_OF_RANGE])
        .explains("copy each of these files into your mod, and correct it there");
}

#[test]
fn a_flood_in_inherited_files_is_one_finding_a_folder() {
    let (own, game) = over_the_game();
    for number in 0..21 {
        let folder = ["events", "missions"][number % 2];
        game.write(&format!("{folder}/{number}.txt"), event(&format!("owns = {}", 5000 + number)));
    }
    own.write(EVENTS, event("owns = 9000"));
    check(&own)
        .gives(&[OUT_OF_RANGE; 3])
        .explains("`replace_path = \"missions\"`")
        .explains("max_provinces to 5021");
}

#[test]
fn a_misspelled_place_is_fixed_everywhere_as_a_guess() {
    let (own, _game) = over_the_game();
    own.write(EVENTS, event("nort_area = { } area = \"nort_area\""));
    own.run_check(&["--game", "game", "--fix", "--unsafe-fixes"]);
    assert_eq!(own.text(EVENTS), event("north_area = { } area = \"north_area\""));
}

#[test]
fn a_misspelling_that_one_script_repeats_is_fixed_in_one_round() {
    let (own, _game) = over_the_game();
    own.write(EVENTS, event("area = nort_area").repeat(1100));
    own.run_check(&["--game", "game", "--fix", "--unsafe-fixes"]);
    assert_eq!(own.text(EVENTS), event("area = north_area").repeat(1100));
}

#[test]
fn script_syntax() {
    let _pins = Pins::of("script-syntax");
    with_effect("limit = { owns = 9000").gives(&["script-syntax", OUT_OF_RANGE]);
    with_effect("name = \"Lost\n owns = 9000 title = \"a { b\"")
        .gives(&["script-syntax", OUT_OF_RANGE]);
    with_file(EVENTS, event("") + "}").finds(&["script-syntax test.txt:6"]);
    with_effect("text = \"two {\n lines\" # }").finds_nothing();
    with_file("common/tradenodes/more.txt", "node = {").gives(&["syntax-error"]);

    let (own, game) = over_the_game();
    game.write(EVENTS, "a = {");
    own.check_with(&["--game", "game", "--show-inherited"]).finds_nothing();
}

#[test]
fn a_script_that_cannot_be_read_hides_nothing_in_another() {
    let utf16: Vec<_> = "\u{feff}a = b".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let conflict = b"<<<<<<< ours\na = b\n=======\n>>>>>>> theirs\n".to_vec();
    let deep = vec![b'{'; 300];
    for (bytes, rule) in
        [(utf16, "text-utf16"), (conflict, "merge-conflict"), (deep, "file-unreadable")]
    {
        let (own, _game) = over_the_game();
        own.write("missions/bad.txt", bytes).write(EVENTS, event("owns = 9000"));
        let report = check(&own);
        let entries = report.gives(&[rule, OUT_OF_RANGE]).json["not_checked"].as_array().unwrap();
        assert!(entries.iter().any(|it| it["rule"] == UNKNOWN && it["file"] == "missions/bad.txt"));
    }
}

#[test]
fn nothing_follows_from_an_invisible_character_in_a_script() {
    with_effect("owns\u{a0}=\u{a0}9000").gives(&["invisible-character", OUT_OF_RANGE]);
    with_effect("area = north\u{200b}_area").gives(&["invisible-character"]);
    with_effect("name = \"\u{fffd}land\"").gives(&["text-letters-lost"]);
    with_file(EVENTS, "\u{feff}".to_owned() + &event("# a\u{a0}b\r\n")).finds_nothing();
}

#[test]
fn an_old_gate_does_not_ask_for_the_games_scripts() {
    let world = TestMod::new();
    world.replace("descriptor.mod", "replace_path = \"events\"", "");
    assert_eq!(world.run_check(&["--require-complete"]).code, 0);
    assert_eq!(world.run_check(&["--require-complete", "--only", "scripts"]).code, 2);
}

#[test]
fn province_names_encoding() {
    let _pins = Pins::of("province-names-encoding");
    let names = "common/province_names/a.txt";
    with_file(names, "1 = \"Ash\"\n2 = { \"Birch\" \"Lutèce\" }")
        .finds(&["province-names-encoding a.txt:2"]);
    with_file(names, b"1 = \"Lut\xe8ce\" # Lut\xc3\xa8ce").finds_nothing();
}

#[test]
fn capital_not_land() {
    let _pins = Pins::of("capital-not-land");
    for (id, words) in [(7, "is wasteland"), (8, "is a lake"), (9, "is a sea")] {
        with_file(COUNTRY, format!("capital = 1\n1500.1.1 = {{ capital = {id} }}"))
            .finds(&[&format!("capital-not-land #{id} AAA-Aland.txt:2")])
            .explains(words);
    }
    with_file(COUNTRY, "capital = 1").finds_nothing();
}

#[test]
fn capital_not_owned() {
    let _pins = Pins::of("capital-not-owned");
    let (own, _game) = over_the_game();
    own.write(COUNTRY, "capital = 2").write("history/countries/CCC - Exiles.txt", "capital = 1");
    own.write(
        "history/provinces/2 - Birch.txt",
        "owner = BBB\nbase_tax = 1\n1444.1.1 = { owner = AAA }",
    );
    check(&own)
        .finds(&["capital-not-owned #2 AAA-Aland.txt:1"])
        .explains("BBB owns it at the start");
    own.write(
        "common/bookmarks/a.txt",
        "bookmark = { date = 1400.1.1 } bookmark = { date = 1444.11.11 default = yes }",
    );
    check(&own).finds_nothing();
}

#[test]
fn a_copy_of_a_script_inherits_only_the_faults_that_the_games_has() {
    let (own, game) = over_the_game();
    game.write("events/kept.txt", event("area = never_defined"));
    game.write(EVENTS, event("area = never_defined"));
    own.write(EVENTS, event("area = never_defined area = misspelt"));
    check(&own).finds(&["script-unknown-place test.txt:3"]).explains("`misspelt`");
    own.write(EVENTS, event("area = never_defined"));
    check(&own).finds_nothing();
    own.write("events/new.txt", event("area = never_defined"));
    check(&own).finds(&["script-unknown-place new.txt:3"]);
}

#[test]
fn a_lost_capital_is_inherited_by_the_games_own_history() {
    const BIRCH: &str = "history/provinces/2 - Birch.txt";
    let (own, game) = over_the_game();
    game.write(COUNTRY, "capital = 2");
    own.write(COUNTRY, "capital = 2").write(BIRCH, "owner = BBB\nbase_tax = 1");
    check(&own).finds(&["capital-not-owned #2 AAA-Aland.txt:1"]);
    game.write(BIRCH, "owner = CCC\nbase_tax = 1");
    check(&own).finds_nothing();
}

#[test]
fn the_look_up_lists_uses_in_scripts_and_offers_no_such_id() {
    let world = TestMod::new();
    world.write(EVENTS, event("owns = 3 owns = 13"));
    let facts = world.run(&["province", "3", "mod", "--no-game"]).stdout;
    assert!(
        facts.lines().any(|it| it.contains("in scripts") && it.contains("test.txt:3")),
        "{facts}"
    );
    let free = world.run(&["province", "--next", "mod", "--no-game"]).stdout;
    assert!(free.contains("Free id  14"), "{free}");
}
