//! Quick fixes, and the commands that fix on disk.

use serde_json::{Value, json};

use super::NONE;
use super::editor::{Editor, apply, capabilities, range};
use crate::support::TestMod;
use crate::support::bitmaps::Picture;
use crate::support::world::{AREAS, CLIMATE, DEFAULT_MAP, DEFINITIONS, HEIGHTMAP, POSITIONS, SIZE};

/// Two findings with a safe fix, each in its own file.
fn with_repeats() -> TestMod {
    let map = TestMod::new();
    map.replace(AREAS, "1 2", "1 2 2").replace(CLIMATE, "5 6", "5 6 6");
    map
}

#[test]
fn a_quick_fix_changes_the_unsaved_text() {
    let map = TestMod::new();
    let mut editor = Editor::start(&map);
    editor.open(DEFAULT_MAP, &format!("# Öl\n{}", map.text(DEFAULT_MAP).replace("2300", "5")));
    assert_ne!(editor.all_rules(), NONE);
    assert_eq!(editor.actions(DEFAULT_MAP, 1), [] as [Value; 0]);

    let action = &editor.actions(DEFAULT_MAP, 3)[0];
    assert_eq!(action["isPreferred"], true);
    let edit = &action["edit"]["changes"][editor.uri(DEFAULT_MAP)][0];
    assert_eq!(edit["range"], range(3, 16, 17));
    editor.edit(DEFAULT_MAP, edit["range"].clone(), edit["newText"].as_str().unwrap());
    assert!(editor.all_rules().iter().all(|rule| *rule != action["diagnostics"][0]["code"]));
}

#[test]
fn a_guess_is_marked_and_may_edit_another_file() {
    let map = TestMod::new();
    map.replace(AREAS, "1 2", "1");
    let mut editor = Editor::start(&map);
    editor.open(DEFINITIONS, &map.text(DEFINITIONS));
    let action = &editor.actions(DEFINITIONS, 2)[0];
    assert!(action["title"].as_str().unwrap().ends_with("(a guess)"), "{action}");
    assert_eq!([&action["isPreferred"], &action["command"]], [&json!(false), &Value::Null]);
    assert!(action["edit"]["changes"][editor.uri(AREAS)].is_array(), "{action}");
}

#[test]
fn a_fix_that_would_add_an_error_is_not_offered() {
    let map = TestMod::new();
    // With its name put right, the list would be read, and its id is out of range.
    map.replace(
        DEFAULT_MAP,
        "sea_starts = { 9 10 11 12 }",
        "sea_starts = { 9 10 11 12 }\nlakse = { 9999 }",
    );
    assert!(
        map.run_check(&["--fix", "--unsafe-fixes", "--dry-run"])
            .stderr
            .contains("would add an error")
    );
    let mut editor = Editor::start(&map);
    editor.open(DEFAULT_MAP, &map.text(DEFAULT_MAP));
    assert_eq!(editor.actions(DEFAULT_MAP, 4), [] as [Value; 0]);

    let mut capabilities = capabilities();
    capabilities["textDocument"]["codeAction"]["disabledSupport"] = true.into();
    let mut editor = Editor::start_with(&map, json!({ "capabilities": capabilities }));
    editor.open(DEFAULT_MAP, &map.text(DEFAULT_MAP));
    let action = &editor.actions(DEFAULT_MAP, 4)[0];
    assert!(action["disabled"]["reason"].as_str().unwrap().contains("would add an error"));
    assert_eq!([&action["edit"], &action["command"]], [&Value::Null; 2]);
}

#[test]
fn an_inherited_file_is_fixed_in_a_copy_once_all_is_saved() {
    let parent = TestMod::new();
    let positions = parent.text(POSITIONS);
    let map = parent.sibling("submod");
    let no_lake = parent.text(DEFAULT_MAP).replace("lakes = { 8 }", "lakes = { }");
    map.write(DEFINITIONS, parent.text(DEFINITIONS)).write(DEFAULT_MAP, no_lake);
    map.write("eu4-maplint.toml", "parents = ['../mod']\n");
    let mut editor = Editor::start(&map);
    editor.open(DEFINITIONS, &(map.text(DEFINITIONS) + "# unsaved\n"));
    let actions = editor.actions(DEFINITIONS, 8);
    let adds_a_position =
        |action: &&Value| action["diagnostics"][0]["code"] == "province-without-position";
    let action = actions.iter().find(adds_a_position).unwrap();
    assert!(action["title"].as_str().unwrap().contains("your mod's own copy of positions.txt"));
    assert!(editor.run(action).contains("definition.csv first"));
    assert!(!map.root.join(POSITIONS).exists());

    // An editor evens out line ends, which is no change of the user's.
    editor.open(DEFINITIONS, &map.text(DEFINITIONS).replace('\n', "\r\n"));
    assert!(editor.run(action).ends_with("map/positions.txt (copied from the parent mod)."));
    assert!(map.text(POSITIONS).contains("\n8 = {"));
    assert_eq!(parent.text(POSITIONS), positions);
}

#[test]
fn a_bitmap_is_fixed_by_a_command_that_can_be_undone() {
    let map = TestMod::new();
    let gray = Picture::rgb(SIZE, SIZE, |_, _| [100; 3]).encode();
    map.write(HEIGHTMAP, &gray).append(DEFAULT_MAP, "heightmap = \"heightmap.bmp\"");
    let mut editor = Editor::start(&map);
    editor.open(DEFAULT_MAP, &map.text(DEFAULT_MAP));
    let action = editor.actions(DEFAULT_MAP, 7).remove(0);
    assert!(action["title"].as_str().unwrap().ends_with(" in heightmap.bmp (a guess)"), "{action}");
    assert!(editor.run(&action).ends_with("1 file: map/heightmap.bmp."));
    assert!(map.read(HEIGHTMAP).len() < gray.len() / 2);

    editor.answers.insert("window/showMessageRequest", json!({ "title": "Undo" }));
    let undo = json!({ "command": "eu4-maplint.undo", "arguments": [editor.uri("")] });
    editor.run(&json!({ "command": undo }));
    editor.request("nothing", Value::Null).unwrap_err();
    assert_eq!(map.read(HEIGHTMAP), gray);
}

#[test]
fn fix_all_edits_each_file_through_the_editor() {
    let map = with_repeats();
    let mut editor = Editor::start(&map);
    editor.open(AREAS, &map.text(AREAS));
    let action = editor.actions(AREAS, 1).remove(1);
    assert_eq!(action["title"], "Fix all 2 findings that are safe to fix");
    editor.run(&action);
    let edit = editor.hears("workspace/applyEdit");
    let sound = TestMod::new();
    for file in [AREAS, CLIMATE] {
        let edits = &edit["edit"]["changes"][editor.uri(file)];
        assert_eq!(apply(&map.text(file), edits), sound.text(file));
    }
}

#[test]
fn fix_all_on_a_save_changes_only_that_file() {
    let map = with_repeats();
    let mut editor = Editor::start(&map);
    editor.open(AREAS, &map.text(AREAS));
    let mut params =
        json!({ "textDocument": { "uri": editor.uri(AREAS) }, "range": range(1, 0, 0) });
    params["context"] = json!({ "diagnostics": [], "only": ["source.fixAll"] });
    let actions = editor.request("textDocument/codeAction", params.clone()).unwrap();
    assert_eq!(actions.as_array().unwrap().len(), 1);
    let files = actions[0]["edit"]["changes"].as_object().unwrap();
    assert_eq!(Vec::from_iter(files.keys()), [&editor.uri(AREAS)]);

    params["context"]["only"] = json!(["source.organizeImports"]);
    assert_eq!(editor.request("textDocument/codeAction", params).unwrap(), json!([]));
}

#[test]
fn an_editor_that_supports_nothing_gets_commands_that_write() {
    let map = with_repeats();
    let mut editor = Editor::start_with(&map, json!({ "capabilities": {} }));
    editor.open(AREAS, &map.text(AREAS));
    let command = editor.actions(AREAS, 1).remove(0);
    assert_eq!(command["command"], "eu4-maplint.fix");
    editor.run(&json!({ "command": command }));
    assert_eq!(map.text(AREAS), TestMod::new().text(AREAS));
    assert!(map.text(CLIMATE).contains("6 6"));
}

#[test]
fn a_misspelled_place_is_fixed_in_all_its_uses() {
    let map = TestMod::new();
    let event = "country_event = { trigger = { area = nortth_area } }\n";
    let files = [("events/a.txt", 3), ("events/b.txt", 1), ("events/c.txt", 2)];
    for (file, uses) in files {
        map.write(file, event.repeat(uses));
    }
    let mut editor = Editor::start(&map);
    editor.open("events/a.txt", &map.text("events/a.txt"));
    let action = editor.actions("events/a.txt", 0).remove(0);
    for (file, _) in files {
        let edits = &action["edit"]["changes"][editor.uri(file)];
        assert_eq!(apply(&map.text(file), edits), map.text(file).replace("nortth", "north"));
    }
}
