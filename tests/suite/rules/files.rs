//! The rules of rules/files.md.

use std::fs;

use super::edits::*;
use crate::support::world::*;
use crate::support::{Pins, TestMod};

const ALDER: &str = "history/provinces/1 - Alder.txt";
const SEASONS: &str = "map/seasons.txt";

#[test]
fn file_missing() {
    let _pins = Pins::of("file-missing");
    for name in ["area.txt", "definition.csv", "provinces.bmp", "rivers.bmp", "world_normal.bmp"] {
        let report = TestMod::new().remove(&format!("map/{name}")).check();
        report.gives(&["file-missing"]).explains(name);
    }
    TestMod::new().remove(DEFAULT_MAP).check().finds(&["file-missing default.map"]);

    let world = TestMod::new();
    world.remove(SEASONS).remove("map/trade_winds.txt").remove("map/ambient_object.txt");
    world.check().finds_nothing().skips("season-missing", "absent");
}

#[test]
fn a_file_that_the_game_may_supply_is_missing_only_if_it_does_not() {
    let world = adding_to("map");
    world.remove(AREAS).check().finds_nothing().skips("province-without-area", "absent");
    let game = lay_game_under(&world);
    world.check_with(WITH_GAME).finds_nothing();
    game.remove(AREAS);
    world.check_with(WITH_GAME).finds(&["file-missing default.map:7"]);
}

#[test]
fn the_game_supplies_no_file_of_another_name() {
    let world = adding_to("map");
    world.replace(DEFAULT_MAP, "area.txt", "states.txt");
    world.check().finds(&["file-missing default.map:7"]).explains("states.txt");
    world.write("map/states.txt", world.read(AREAS)).remove(AREAS).check().finds_nothing();
}

#[test]
fn file_unreadable() {
    let _pins = Pins::of("file-unreadable");
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
    for file in [PROVINCES, RIVERS, "map/terrain/colormap_water.dds"] {
        let whole = TestMod::new().read(file);
        let finding = format!("file-unreadable {}", file.rsplit('/').next().unwrap());
        let damaged: [(&[u8], _); 4] = [
            (b"", "empty"),
            (&whole[..2000], "cut short"),
            (pointer, "Git LFS"),
            (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "PNG"),
        ];
        for (content, cause) in damaged {
            written(file, content).finds(&[&finding]).explains(cause);
        }
        written(file, [&whole, &[0; 2][..]].concat()).finds_nothing();
    }
}

#[test]
fn a_text_is_unreadable_as_a_folder_or_past_a_limit() {
    let world = TestMod::new();
    fs::create_dir(world.remove(AREAS).root.join(AREAS)).unwrap();
    world.check().finds(&["file-unreadable area.txt"]).skips("province-without-area", "broken");

    let nested = format!("deep = {}{}", "{".repeat(300), "}".repeat(300));
    appended(AREAS, &nested).finds(&["file-unreadable area.txt"]).explains("limit");
}

#[test]
fn syntax_error() {
    let _pins = Pins::of("syntax-error");
    replaced(AREAS, "1 2\n}", "1 2\n")
        .finds(&["syntax-error area.txt:1"])
        .skips("province-without-area", "broken");
    replaced(AREAS, "1 2\n}", "1 2\n}\n}").finds(&["syntax-error area.txt:4"]);
    replaced(DEFAULT_MAP, "area.txt\"", "area.txt").finds(&["syntax-error default.map:7"]);
    replaced(CLIMATE, "mild_winter =", "=").finds(&["syntax-error climate.txt:2"]);
    written(SEASONS, "winter = { start_date = }\n").finds(&["syntax-error seasons.txt:1"]);

    replaced(AREAS, "north_area = {", "north_area{# } \" =").finds_nothing();
    appended("history/provinces/1 - Alder.txt", "1500.1.1 = {").gives(&["script-syntax"]);
}

#[test]
fn a_spare_brace_at_the_end_is_a_note_and_stops_nothing() {
    let world = TestMod::new();
    let report = world.append(AREAS, "} # the end").check();
    report.finds(&["syntax-error area.txt:12"]);
    assert_eq!(report.findings()[0]["severity"], "note");
    world.replace(AREAS, "1 2", "1");
    world.check().gives(&["syntax-error", "province-without-area"]);

    appended(AREAS, "}\n}").skips("province-without-area", "broken");
}

#[test]
fn a_semicolon_is_a_space_and_quotes_run_over_lines_outside_the_map_folder() {
    replaced(AREAS, "1 2", "1;2;").finds_nothing();
    replaced(TRADE_NODES, "location = 1", "location = 1 hint = \"two {\nlines\"").finds_nothing();
    replaced(TRADE_NODES, "location = 1", "location = \"1").gives(&["syntax-error"]);
    replaced(DEFAULT_MAP, "area.txt", "area\n.txt").skips("province-without-area", "broken");
}

#[test]
fn a_damaged_history_file_stops_only_its_own_province() {
    let damaged: [(&[u8], _); 3] = [
        (b"<<<<<<< HEAD\nowner = AAA\n=======\n>>>>>>> other\n", "merge-conflict"),
        (b"\xff\xfeo\0w\0", "text-utf16"),
        (b"\0\0\0\0", "file-unreadable"),
    ];
    for (content, rule) in damaged {
        let world = TestMod::new();
        world.write(ALDER, content).write("history/provinces/9.txt", "owner = AAA");
        world
            .check()
            .finds(&[&format!("{rule} 1-Alder.txt"), "impassable-province-owned #9 9.txt"]);
    }
}

#[test]
fn invisible_character() {
    let _pins = Pins::of("invisible-character");
    let cases = [
        (AREAS, "3 4 5 6", "3\u{a0}4\u{a0}5 6", "area.txt:6:3", "2 no-break spaces"),
        (AREAS, "1 2", "1\u{3000}2", "area.txt:2:3", "ideographic space"),
        (AREAS, "south_area", "\u{feff}south_area", "area.txt:5:1", "byte order mark"),
        (AREAS, "south_area", "south\u{200b}_area", "area.txt:5:6", "zero-width space"),
        (DEFINITIONS, "\n10;", "\n\u{a0}1\u{a0}0;", "definition.csv:11:1", "no-break space"),
        (ADJACENCIES, "sea;", "sea\u{a0};", "adjacencies.csv:2:8", "no-break space"),
        (LOCALISATION, " PROV1:", "\u{a0}PROV1:", "names_l_english.yml:2:1", "no-break space"),
        (LOCALISATION, "PROV1:", "PROV\u{200b}1:", "names_l_english.yml:2:6", "zero-width"),
    ];
    for (file, old, new, place, name) in cases {
        let world = TestMod::new();
        let clean = world.read(file);
        let report = world.replace(file, old, new).check();
        report.finds(&[&format!("invisible-character {place}")]).explains(name);
        world.run_check(&["--fix"]);
        assert_eq!(world.read(file), clean, "{new:?}");
    }
    written(CONTINENTS, b"mainland = { 1\xa02 3 4 5 6 7 }")
        .finds(&["invisible-character continent.txt:1:15"]);

    appended(AREAS, "voilà_area = { } # a\u{a0}note").finds_nothing();
    replaced(TRADE_NODES, "location = 1", "location = 1 hint = \"a\u{a0}b\"").finds_nothing();
    replaced(DEFINITIONS, "Alder", "Old\u{a0}Alder").finds_nothing();
    replaced(ADJACENCIES, "Ferry", "Old\u{a0}Ferry").finds_nothing();
    replaced(LOCALISATION, "Alder", "Old\u{a0}Alder").finds_nothing();
}

#[test]
fn text_letters_lost() {
    let _pins = Pins::of("text-letters-lost");
    replaced(DEFINITIONS, "Alder", "\u{fffd}ld\u{fffd}r")
        .finds(&["text-letters-lost definition.csv:2"])
        .explains("2 letters");
    replaced(DEFINITIONS, "Alder", "Äldér").finds_nothing();
}

#[test]
fn letters_lost_in_windows_1252_are_found() {
    let winds = |comment: &[u8]| written("map/trade_winds.txt", [b"9 = 90 # ", comment].concat());
    winds(b"K\x9drnten \x9d\x9d K\xf6ln")
        .finds(&["text-letters-lost trade_winds.txt:1:11"])
        .explains("3 letters to the byte 0x9D");
    // In UTF-8, the byte is a part of other characters.
    winds("”Ýmir” 坐".as_bytes()).finds_nothing();
    winds(&["”Ýmir” 坐".as_bytes(), b" K\xf6ln"].concat()).finds_nothing();
}

#[test]
fn commas_in_the_numbers_of_a_whole_file_are_one_finding() {
    let winds = |text| written("map/trade_winds.txt", text);
    winds("9 = 90,5\n10 = 12,25\n11 = 0,5\n")
        .finds(&["invalid-value trade_winds.txt:1:5"])
        .explains("decimal commas in 3 places");
    winds("9 = 90,5\n").finds(&["stray-text trade_winds.txt:1"]);

    let objects =
        |numbers| format!("type = {{ object = {{ position = {{ {numbers} }} }} }}\n").repeat(3);
    for (numbers, cause) in [("1,5 2,5 3,0", "decimal commas"), ("1,200.5 2 3", "thousands")] {
        appended("map/ambient_object.txt", &objects(numbers))
            .finds(&["invalid-value ambient_object.txt:5"])
            .explains(cause);
    }
    appended("map/ambient_object.txt", &objects("1,2,3")).finds_nothing();
}

#[test]
fn a_near_miss_is_an_unknown_key_where_any_key_may_stand() {
    replaced(TERRAIN_TEXT, "terrain_override", "terrain_overide")
        .finds(&["unknown-key terrain.txt:3"])
        .explains("`terrain_override`");
    replaced(TRADE_NODES, "outgoing", "outgoin").explains("did you mean `outgoing`?");
}

#[test]
fn merge_unfinished() {
    let _pins = Pins::of("merge-unfinished");
    use crate::support::repository::{commit, git, try_git};
    let map = TestMod::new();
    commit(&map.root);
    git(&map.root, &["branch", "side"]);
    for (y, next) in [(0, "side"), (9, "-")] {
        map.paint(PROVINCES, [(128, y)], color(1)).write("notes.txt", next);
        commit(&map.root);
        git(&map.root, &["checkout", "-q", next]);
    }
    assert_eq!(try_git(&map.root, &["merge", "side"]).code, 1);
    map.check().finds(&["merge-unfinished provinces.bmp"]).explains("eu4-maplint edit merge");
    map.check_with(&["--since", "HEAD"]).finds(&["merge-unfinished provinces.bmp"]);
    git(&map.root, &["add", "map"]);
    map.check().finds_nothing();
}

#[test]
fn merge_conflict() {
    let _pins = Pins::of("merge-conflict");
    let conflict = "<<<<<<< HEAD\n\t1 2\n=======\n\t1\n>>>>>>> coast";
    replaced(AREAS, "\t1 2", conflict)
        .finds(&["merge-conflict area.txt:2"])
        .skips("province-without-area", "broken");
    appended(DEFINITIONS, conflict).finds(&["merge-conflict definition.csv:14"]);
    appended(AREAS, "# <<<<<<< west\n# =======\n# >>>>>>> east").finds_nothing();
}

#[test]
fn text_utf16() {
    let _pins = Pins::of("text-utf16");
    for (file, name) in [(AREAS, "area.txt"), (DEFINITIONS, "definition.csv")] {
        let text = format!("\u{feff}{}", TestMod::new().text(file));
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            written(file, text.encode_utf16().flat_map(order).collect::<Vec<_>>())
                .finds(&[&format!("text-utf16 {name}")])
                .skips("province-without-area", "broken");
        }
    }
    let world = TestMod::new();
    let mixed = [&world.read(AREAS)[..], b"# \xd6land, \xc3\x96land, \x81"].concat();
    world.write(AREAS, mixed).check().finds_nothing();
}

#[test]
fn text_byte_order_mark() {
    let _pins = Pins::of("text-byte-order-mark");
    let world = TestMod::new();
    world.replace(AREAS, "north", "\u{feff}north");
    world.check().finds(&["text-byte-order-mark area.txt:1"]);
    world.replace(AREAS, "1 2", "1 2 2").check().gives(&["text-byte-order-mark", "repeated-entry"]);

    replaced(DEFINITIONS, "province", "\u{feff}province")
        .finds(&["text-byte-order-mark definition.csv:1"]);
    replaced("history/provinces/1 - Alder.txt", "owner", "\u{feff}owner").finds_nothing();
}

#[test]
fn file_name_case() {
    let _pins = Pins::of("file-name-case");
    let world = TestMod::new();
    let areas = world.text(AREAS);
    world.remove(AREAS).write("map/Area.TXT", areas.replace("1 2", "1 2 2"));
    world.check().finds(&["file-name-case Area.TXT", "repeated-entry #2 Area.TXT:2"]);
    world.write("map/Area.TXT", areas).replace(DEFAULT_MAP, "area.txt", "Area.TXT");
    world.check().finds_nothing();
}

/// Elsewhere a folder cannot hold both names.
#[cfg(target_os = "linux")]
#[test]
fn two_files_that_differ_only_in_case() {
    let world = TestMod::new();
    world.write("map/Notes.txt", "").write("map/notes.txt", "").check().finds_nothing();
    world.write("map/Area.txt", world.read(AREAS));
    world.check().finds(&["file-name-case Area.txt area.txt"]).explains("only in letter case");
}

#[test]
fn file_misnamed() {
    let _pins = Pins::of("file-misnamed");
    let only = ["--only", "file-misnamed"];
    for (wrong, right) in [
        ("map/area.txt.txt", AREAS),
        ("map/areas.txt", AREAS),
        ("map/provinces.png", PROVINCES),
        ("maps/area.txt", AREAS),
        ("map/map/area.txt", AREAS),
        ("common/trade_nodes/a.txt", "common/tradenodes/a.txt"),
    ] {
        let top = TestMod::empty();
        top.write(wrong, "").sibling("game").write_game();
        let expected = format!("file-misnamed {}", wrong.rsplit('/').next().unwrap());
        top.check().finds(&[&expected]).explains(right);
        top.check_with(WITH_GAME).finds(&[&expected]).explains(right);
        top.write(right, "").check_with(&[WITH_GAME, &only].concat()).finds_nothing();
    }

    let top = TestMod::empty();
    top.write(REGIONS, "").write("map/area - Copy.txt", "").write("map/old/area.txt", "");
    top.check_with(&only).finds_nothing();
    top.write("maps/area.txt", "").write("maps/climate.txt", "").write("maps/lakes/a.txt", "");
    top.check_with(&only).finds(&["file-misnamed area.txt"]).explains("3 files in maps/");
}

#[test]
fn invalid_value() {
    let _pins = Pins::of("invalid-value");
    let color = |numbers| replaced(AREAS, "1 2", &format!("color = {{ {numbers} }} 1 2"));
    for numbers in ["0 0 256", "0 0", "0 0 0 0", "0 0 red"] {
        color(numbers).finds(&["invalid-value area.txt:2"]);
    }
    color("0, 128, 255").finds_nothing();

    replaced(AREAS, "1 2", "1 2 two").finds(&["invalid-value area.txt:2:6"]);
    replaced(POSITIONS, "rotation = { 0.000", "rotation = {")
        .finds(&["invalid-value #1 positions.txt:3"]);
    replaced(SEASONS, "00.12.01", "December").finds(&["invalid-value seasons.txt:1"]);
    replaced(SEASONS, "00.12.01", "00.02.31").finds_nothing();
    let route =
        |numbers| replaced(TRADE_NODES, "path = { 3 }", &format!("control = {{ {numbers} }}"));
    route("98 200 98").finds(&["invalid-value 00_tradenodes.txt:3"]).explains("3 numbers");
    route("98 200 98.5 100").finds_nothing();
    written("map/trade_winds.txt", "9 = east").finds(&["invalid-value #9 trade_winds.txt:1"]);
    written("map/trade_winds.txt", "9 = -45").finds_nothing();
}

#[test]
fn only_a_few_keys_are_required() {
    for keys in ["x = 1 y = 1", "name = kiel_canal y = 1", "name = kiel_canal x = 1"] {
        let world = adding_to("map");
        world.replace("map/ambient_object.txt", "\"frame\"", "kiel_canal");
        world.append(DEFAULT_MAP, &format!("canal_definition = {{ {keys} }}"));
        world.check().finds(&["invalid-value default.map:8"]);
    }
    appended(POSITIONS, "7 = { }").finds(&["invalid-value #7 positions.txt:51"]);
    replaced(TERRAIN_TEXT, "type = grasslands", "").finds(&["invalid-value terrain.txt:7"]);
    replaced(TERRAIN_TEXT, "terrain = forest", "").finds(&["invalid-value terrain.txt:11"]);
    written("map/lakes/a.txt", "lake = { height = 100 }").finds(&["invalid-value a.txt:1"]);
    written("map/lakes/a.txt", "lake = { triangle_strip = { 0 0 0 9 9 0 } }")
        .finds(&["invalid-value a.txt:1"])
        .explains("no `height`");
    replaced(TRADE_NODES, "name = \"south_trade\"", "")
        .finds(&["invalid-value 00_tradenodes.txt:3"])
        .explains("no `name`");
    for (dates, lack) in [
        ("start_date = 00.12.01", "no `start_date`"),
        ("start_date = 00.12.01 end_date = 00.02.28", "no `start_date` or `end_date`"),
    ] {
        replaced(SEASONS, dates, "").finds(&["invalid-value seasons.txt:1"]).explains(lack);
    }
    written("map/random/tiles/a.txt", "weight = 1").finds(&["invalid-value a.txt"]);

    appended(POSITIONS, &format!("7 = {{ position = {{ {} }} }}", "0 ".repeat(14))).finds_nothing();
}

#[test]
fn unknown_key() {
    let _pins = Pins::of("unknown-key");
    appended(CLIMATE, "tropicle = { 3 }")
        .finds(&["unknown-key climate.txt:4:1"])
        .explains("`tropical`");
    replaced(SEASONS, "start_date", "start_dat")
        .finds(&["unknown-key seasons.txt:1:12"])
        .explains("`start_date`");

    appended(CLIMATE, "Tropical = { 3 }").finds_nothing();
    replaced(TERRAIN_TEXT, "is_water = yes", "is_water = yes supply_limit = 2").finds_nothing();
    written("map/random/tiles/a.txt", "size = { 1 1 } local_unrest = 1").finds_nothing();
    replaced(TRADE_NODES, "location = 1", "location = 1 weather = fine").finds_nothing();
}

#[test]
fn stray_text() {
    let _pins = Pins::of("stray-text");
    appended(AREAS, "The far north\nand beyond")
        .finds(&["stray-text area.txt:12", "stray-text area.txt:13"]);
    replaced(AREAS, "south_area", "The south\nsouth_area").finds(&["stray-text area.txt:5"]);
    appended(AREAS, "# The far north").finds_nothing();
}

#[test]
fn descriptor_invalid() {
    let _pins = Pins::of("descriptor-invalid");
    replaced(DESCRIPTOR, "name = \"Test\"", "").finds(&["descriptor-invalid descriptor.mod"]);
    let replacing = |path| appended(DESCRIPTOR, &format!("replace_path = \"{path}\""));
    for path in ["history\\wars", "../events", "/events", "C:/mods/events"] {
        replacing(path).finds(&["descriptor-invalid descriptor.mod:11"]);
    }
    replacing("history/wars").finds_nothing();
}

#[test]
fn descriptor_mismatch() {
    let _pins = Pins::of("descriptor-mismatch");
    let world = TestMod::new();
    world.replace(DESCRIPTOR, "replace_path = \"events\"", "");
    let same = world.text(DESCRIPTOR).replace("\"map\"", "\"Map/\"") + "path = \"../mod\"\n";
    let launcher = world.sibling("user/mod");
    launcher.write("other.mod", "path = \"mod/other\"\nreplace_path = \"events\"");
    launcher.write("test.mod", &same);
    world.check().finds_nothing();

    launcher.append("test.mod", "replace_path = \"events\"");
    world.check().finds(&["descriptor-mismatch test.mod:12"]).explains("replace_path `events`");
    launcher.write("test.mod", &same);
    world.append(DESCRIPTOR, "dependencies = { \"Old Isles\" }");
    world.check().finds(&["descriptor-mismatch descriptor.mod:11"]).explains("Old Isles");
}

#[test]
fn nudge_file_overrides_mod() {
    let _pins = Pins::of("nudge-file-overrides-mod");
    let world = TestMod::new();
    let user = world.sibling("user");
    lay_game_under(&world);
    user.write("map/notes.txt", "");
    world.check_with(WITH_GAME).finds_nothing();

    user.write(POSITIONS, world.read(POSITIONS));
    let report = world.check_with(WITH_GAME);
    report.finds(&["nudge-file-overrides-mod positions.txt"]);
    assert_eq!(report.findings()[0]["locations"][0]["layer"], "user");
    world.check().finds_nothing();
}

#[test]
fn parent_mod_missing() {
    let _pins = Pins::of("parent-mod-missing");
    let world = TestMod::new();
    world.append(DESCRIPTOR, "dependencies = { \"Old Isles\" }");
    world.check().finds(&["parent-mod-missing descriptor.mod:11"]).explains("Old Isles");

    world.sibling("user/mod/isles").write(DESCRIPTOR, "name = \"Old Isles\"");
    world.check_with(&["--parent", "user/mod/isles"]).finds_nothing();
    world.sibling("user").write("mod/isles.mod", "name = \"Old Isles\"\npath = \"mod/isles\"");
    world.check().finds_nothing();
}

#[test]
fn unused_ignore() {
    let _pins = Pins::of("unused-ignore");
    let world = TestMod::new();
    world.write("eu4-maplint.toml", "[[ignore]]\nrule = \"repeated-entry\"\nreason = \"Meant\"\n");
    world.check().finds(&["unused-ignore eu4-maplint.toml:2"]);
    world.check_with(&["--skip", "repeated-entry"]).finds_nothing();
    world.replace(AREAS, "1 2", "1 2 2").check().finds_nothing();
    world.append(AREAS, "}").check().gives(&["syntax-error"]);
}

#[test]
fn a_known_file_in_another_of_the_games_folders_is_misnamed() {
    let misplaced = |path: &str, home: &str| {
        written(path, "").gives(&["file-misnamed"]).explains(&format!("it looks in {home}/"));
    };
    misplaced("map/common/00_trade_companies.txt", "common/trade_companies");
    misplaced("map/common/tradenodes/mine.txt", "common/tradenodes");
    misplaced("common/history/provinces/13 - New.txt", "history/provinces");
    misplaced("map/mine_l_english.yml", "localisation");
    for path in
        ["map/common/00_tradenodes.txt", "map/old/00_trade_companies.txt", "common/area.txt"]
    {
        written(path, "").finds_nothing();
    }
    let world = adding_to("map");
    world.write("common/climate.txt", world.read(CLIMATE)).remove(CLIMATE);
    world.check_with(&["--only", "file-misnamed"]).explains("it looks in map/");
}

#[test]
fn a_comment_without_its_mark_is_stray_outside_the_map_folder_too() {
    replaced(TRADE_NODES, "south_trade = {", "The South\nsouth_trade = {")
        .finds(&["stray-text 00_tradenodes.txt:6"]);
    for folder in ["trade_companies", "colonial_regions"] {
        let text = "North\na = {\nCoast\nprovinces = { 1 2 } }";
        written(&format!("common/{folder}/a.txt"), text)
            .finds(&["stray-text a.txt:1", "stray-text a.txt:3"]);
    }
}

#[test]
fn line_ends_converted() {
    let _pins = Pins::of("line-ends-converted");
    // The heightmap has line feeds in its palette only.
    for (file, name) in [(PROVINCES, "provinces.bmp"), (HEIGHTMAP, "heightmap.bmp")] {
        let world = TestMod::new();
        let whole = world.read(file);
        let report = world.convert_line_ends(file).check_with(&["--skip", "line-ends-converted"]);
        report.finds(&[&format!("line-ends-converted {name}")]).explains("*.bmp binary");
        world.run_check(&["--fix"]);
        assert!(world.read(file) == whole);
    }

    // A pair that the picture had all along cannot be told from an added one.
    let world = TestMod::new();
    world.paint(HEIGHTMAP, [(0, 0)], [b'\r']).paint(HEIGHTMAP, [(1, 0)], [b'\n']);
    let damaged = world.convert_line_ends(HEIGHTMAP).read(HEIGHTMAP);
    assert!(world.check().gives(&["line-ends-converted"]).findings()[0]["fix"].is_null());
    world.run_check(&["--fix", "--unsafe-fixes"]);
    assert!(world.read(HEIGHTMAP) == damaged);

    // The flags of most textures hold a line feed, which moves the rest of the header.
    let world = TestMod::new();
    let file = "map/terrain/colormap_spring.dds";
    let mut texture = world.read(file)[..128 + 128 * 128 / 2].to_vec();
    texture[8..12].copy_from_slice(&0x000A_1007_u32.to_le_bytes());
    world.write(file, &texture).convert_line_ends(file).check().gives(&["line-ends-converted"]);
    world.run_check(&["--fix"]);
    assert!(world.read(file) == texture);

    // Bytes after the last pixel do no harm, and a file that is cut short is only that.
    let world = TestMod::new();
    let whole = world.read(PROVINCES);
    world.write(PROVINCES, [&whole[..], b"\r\n"].concat()).check().finds_nothing();
    world.write(PROVINCES, &whole[..whole.len() - 7]).check().gives(&["file-unreadable"]);

    // Git has taken the carriage return out of the one pair.
    let world = TestMod::new();
    world.paint(HEIGHTMAP, (0..999).map(|it| (it % 250, it / 250)), [b'\r']);
    world.paint(HEIGHTMAP, (0..999).map(|it| (it % 250, 9 + it / 250)), [b'\n']);
    let whole = world.read(HEIGHTMAP);
    world.write(HEIGHTMAP, &whole[..whole.len() - 1]).check().explains("1 byte too short");
}

#[test]
fn copy_hides_change() {
    let _pins = Pins::of("copy-hides-change");
    let own = TestMod::over_game();
    let check = || own.check_over_game(&["--parent", "parent", "--only", "copy-hides-change"]);
    let border = || (0..8).map(|y| (127, y));
    let parent = own.sibling("parent");
    parent.copy_from_game(&[PROVINCES, AREAS]).paint(PROVINCES, border(), color(2));
    parent.replace(AREAS, "1 2", "1 2 3").replace(AREAS, "3 4 5 6", "4 5 6");
    check().finds_nothing();

    own.copy_from_game(&[PROVINCES, AREAS]).paint(PROVINCES, [(127, 100)], color(4));
    check().explains("1 (Alder) and 2 (Birch)").finds(&[
        "copy-hides-change #1,2 provinces.bmp@127,0 provinces.bmp",
        "copy-hides-change #3 area.txt:6 area.txt",
    ]);

    // The same things, changed in another way, are the mod's own.
    own.paint(PROVINCES, border(), color(3));
    own.replace(AREAS, "3 4 5 6", "4 5 6").append(AREAS, "own_area = { 3 }");
    check().finds_nothing();

    // A parent's change counts through another parent that has kept it.
    own.copy_from_game(&[AREAS]);
    own.sibling("second").write(AREAS, parent.text(AREAS) + "# Kept\n");
    let options = ["--parent", "parent", "--parent", "second", "--only", "copy-hides-change"];
    own.check_over_game(&options).finds(&["copy-hides-change #3 area.txt"]);

    own.write(DEFINITIONS, "province;red;green;blue;x;x\n1;9;9;9;A;x\n");
    check().finds_nothing();
}

#[test]
fn a_renumbered_history_does_not_answer_for_the_letters_that_its_original_lost() {
    let (parent, lost) = (TestMod::new(), "owner = SWE # G\u{fffd}teborg\n");
    let own = parent.write("history/provinces/1 - Port.txt", lost).sibling("submod");
    let only = ["--parent", "mod", "--only", "text-letters-lost"];
    own.write("descriptor.mod", "name = \"Sub\"").write("history/provinces/40 - Port.txt", lost);
    own.check_with(&only).gives(&[]);
    own.write("history/provinces/41 - Bay.txt", lost)
        .check_with(&only)
        .gives(&["text-letters-lost"]);
}

#[test]
fn a_copied_script_answers_only_for_the_letters_that_it_has_lost_itself() {
    let parent = TestMod::new();
    let own = parent.write("events/a.txt", "# G\u{fffd}teborg\n").sibling("submod");
    own.write("descriptor.mod", "name = \"Sub\"").write("events/a.txt", "# G\u{fffd}teborg\n#\n");
    own.check_with(&["--parent", "mod"]).gives(&[]);
    own.append("events/a.txt", "# Malm\u{fffd}")
        .check_with(&["--parent", "mod"])
        .gives(&["text-letters-lost"]);
}

#[test]
fn letters_that_a_parent_has_lost_are_not_reported_in_a_copy() {
    for file in [AREAS, DEFINITIONS, LOCALISATION] {
        let parent = TestMod::new();
        let (own, whole) = (parent.sibling("submod"), parent.text(file));
        let check = || own.check_with(&["--parent", "mod", "--only", "text-letters-lost"]);
        own.write(DESCRIPTOR, "name = \"Sub\"").write(file, format!("{whole}# G\u{fffd}teborg\n"));
        check().gives(&["text-letters-lost"]);
        parent.append(file, "# G\u{fffd}teborg\n#");
        check().gives(&[]);
    }
}
