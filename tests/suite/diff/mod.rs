//! The `diff` command.

mod changes;
mod formats;
mod gaps;
mod sides;

use serde_json::Value;

use crate::support::bitmaps::rectangle;
use crate::support::world::{DEFINITIONS, PROVINCES};
use crate::support::{Run, TestMod};

/// The world in `mod`, to edit, beside an untouched one in `old`.
fn edited_copy() -> TestMod {
    let new = TestMod::new();
    new.sibling("old").write_world();
    new
}

/// Cuts province 13 out of the top left corner of province 3, where it meets 1 and the sea.
fn add_province(test_mod: &TestMod) -> &TestMod {
    test_mod.append(DEFINITIONS, "13;1;2;3;Gum;x");
    test_mod.paint(PROVINCES, rectangle(64, 64, 10, 5), [1, 2, 3])
}

#[track_caller]
fn diff(test_mod: &TestMod, arguments: &[&str]) -> Run {
    let run = test_mod.run(&[&["diff", "--no-game"], arguments].concat());
    assert_eq!(run.code, 0, "{}", run.stderr);
    run
}

/// The lists of the JSON that are not empty.
#[track_caller]
fn lists_of(test_mod: &TestMod, arguments: &[&str]) -> Value {
    let run = diff(test_mod, &[arguments, &["--format", "json"]].concat());
    let mut lists: Value = serde_json::from_str(&run.stdout).unwrap();
    let is_filled = |list: &Value| list.as_array().is_some_and(|list| !list.is_empty());
    lists.as_object_mut().unwrap().retain(|_, list| is_filled(list));
    lists
}

/// The same from `old` to `mod`, without the list of files.
#[track_caller]
fn changes(test_mod: &TestMod) -> Value {
    let mut lists = lists_of(test_mod, &["old", "mod"]);
    lists.as_object_mut().unwrap().remove("files");
    lists
}

fn ids(list: &Value) -> Vec<i64> {
    list.as_array().into_iter().flatten().map(|entry| entry["id"].as_i64().unwrap()).collect()
}
