use super::{EVENTS, FRENCH, assert_says, edit, files, over_the_game, refuses, try_edit};
use crate::support::TestMod;
use crate::support::bitmaps::rectangle;
use crate::support::world::*;

#[test]
fn an_id_changes_in_every_file_and_language_and_no_other_number_does() {
    let map = TestMod::new();
    let french = |id: u32| {
        format!(
            "\u{feff}l_french:\n PROV{id}:1 \"1\"\n PROV_ADJ{id}:1 \"$PROV{id}$\"\n \
             PROV10:1 \"[{id}.GetName] [10.GetName] [1]\"\n"
        )
    };
    map.write(FRENCH, french(1)).append(AREAS, "# 1");
    assert_says(&edit(&map, &["renumber", "1", "40"]), "Renumber province 1 (Alder) to 40");
    assert_eq!(map.text(FRENCH), french(40));
    assert_eq!(map.text("history/provinces/40 - Alder.txt"), "owner = AAA\nbase_tax = 1\n");
    assert_says(&map.text(ADJACENCIES), "\n40;5;sea;9;-1;-1;");
    assert_says(&map.text(TRADE_NODES), "location = 40");
    assert_says(&map.text(AREAS), "# 1\n");
    map.check().finds_nothing();
}

#[test]
fn scripts_follow_but_their_other_numbers_stay() {
    let map = TestMod::new();
    let event = |id: u32| {
        format!(
            "country_event = {{\r\n\ttrigger = {{ owns = {id} }} # 2\r\n\t\
             option = {{ {id} = {{ add_base_tax = 2 }} random_list = {{ 2 = {{ }} }} }}\r\n}}"
        )
    };
    map.write(EVENTS, event(2)).append("history/provinces/2 - Birch.txt", "add_core = 2");
    edit(&map, &["renumber", "2", "40"]);
    assert_eq!(map.text(EVENTS), event(40));
    assert_says(&map.text("history/provinces/40 - Birch.txt"), "add_core = 40");
    map.write(EVENTS, event(50));
    refuses(&map, &["renumber", "1", "50"], "events/test.txt uses it");
}

#[test]
fn a_range_may_overlap_its_new_place() {
    let map = TestMod::new();
    for (id, name) in [(5, "Elm"), (6, "Fir")] {
        map.remove(&format!("history/provinces/{id} - {name}.txt"));
        map.write(&format!("history/provinces/{id}.txt"), format!("base_tax = {id}"));
    }
    let before = files(&map);
    edit(&map, &["renumber", "5-12", "6"]);
    assert_eq!(map.text("history/provinces/6.txt"), "base_tax = 5");
    map.check().finds_nothing();
    edit(&map, &["renumber", "6-13", "5-12"]);
    assert!(files(&map) == before);
}

#[test]
fn max_provinces_follows_the_highest_id_up_and_down() {
    let map = TestMod::new();
    map.replace(DEFINITIONS, "\n2;", "\n002;");
    let before = files(&map);
    edit(&map, &["renumber", "2", "3000"]);
    assert_says(&map.text(DEFAULT_MAP), "max_provinces = 3001\n");
    edit(&map, &["renumber", "3000", "2"]);
    assert!(files(&map) == before);
}

#[test]
fn an_inherited_history_is_hidden_and_comes_back() {
    let (map, game) = over_the_game();
    let history = "history/provinces/1 - Alder.txt";
    let said = edit(&map, &["renumber", "1", "13", "--game", "game"]);
    assert_says(&said, "1 - Alder.txt (empty, to hide the file of the game)");
    map.check_with(&["--game", "game"]).finds_nothing();
    edit(&map, &["renumber", "13", "1", "--game", "game"]);
    assert_eq!(map.text(history), game.text(history));
}

#[test]
fn an_id_that_a_parent_has_taken_too_stays_in_its_files() {
    let (map, game) = over_the_game();
    map.write(PROVINCES, game.read(PROVINCES)).write(DEFINITIONS, game.read(DEFINITIONS));
    for (layer, left, row) in [(&game, 70, "13;1;2;3;Theirs;x"), (&map, 150, "13;4;5;6;Ours;x")] {
        let color = if left == 70 { [1, 2, 3] } else { [4, 5, 6] };
        layer.paint(PROVINCES, rectangle(left, 5, 9, 9), color).append(DEFINITIONS, row);
    }
    game.write("history/provinces/13 - Theirs.txt", "base_tax = 1");
    map.write("history/provinces/13 - Ours.txt", "base_tax = 2");
    assert_says(&edit(&map, &["renumber", "13", "14", "--game", "game"]), "Only your mod's files");
    assert_eq!(map.text("history/provinces/14 - Ours.txt"), "base_tax = 2");
    assert_eq!(map.root.join("history/provinces").read_dir().unwrap().count(), 1);
}

#[test]
fn a_dry_run_shows_the_diff_and_writes_nothing() {
    let map = TestMod::new();
    let before = files(&map);
    let run = try_edit(&map, &["renumber", "1", "13", "--dry-run"]);
    assert_says(&run.stdout, "+13;10;100;240;Alder;x\n");
    assert_says(&run.stderr, "Nothing was written");
    assert!(run.code == 0 && files(&map) == before);
}

#[test]
fn it_refuses_an_id_that_is_taken_or_impossible() {
    let map = TestMod::new();
    map.write("history/provinces/20 - Old.txt", "base_tax = 1")
        .write(FRENCH, "\u{feff}l_french:\n PROV21:0 \"Vieux\"\n")
        .replace(CLIMATE, "5 6", "5 6 22");
    for (old, new, words) in [
        ("1", "2", "taken by province 2 (Birch)"),
        ("1-2", "12", "taken by province 12"),
        ("1", "20", "20 - Old.txt uses it"),
        ("1", "21", "the localisation has a name"),
        ("1", "22", "climate.txt uses it"),
        ("1", "0", "0 is not a valid id"),
        ("1-2", "32768", "32769 is not a valid id"),
        ("1", "1", "the same"),
        ("30", "31", "no row for 30"),
        ("1-3", "30-31", "3 ids, but the new one has 2"),
        ("3-1", "30", "from low to high"),
    ] {
        refuses(&map, &["renumber", old, new], words);
    }
}
