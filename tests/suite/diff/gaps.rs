//! What cannot be compared never looks like no change.

use serde_json::{Value, json};

use super::{add_province, changes, diff, edited_copy, ids};
use crate::support::bitmaps::Picture;
use crate::support::world::{AREAS, DEFINITIONS, PROVINCES, RIVERS, color};

fn subjects(changes: &Value) -> Vec<&str> {
    let entries = changes["not_compared"].as_array().unwrap();
    entries.iter().map(|entry| entry["subject"].as_str().unwrap()).collect()
}

#[test]
fn a_broken_file_is_named_in_every_format() {
    let new = edited_copy();
    new.append(AREAS, "open = {");
    let found = changes(&new);
    assert_eq!(subjects(&found), ["areas", "regions"]);
    assert_eq!(
        (&found["not_compared"][0]["side"], &found["changed"]),
        (&json!("new"), &Value::Null)
    );
    let line = "areas, regions: the new map/area.txt has a syntax error";
    for format in ["text", "markdown", "html"] {
        assert!(diff(&new, &["old", "mod", "--format", format]).stdout.contains(line), "{format}");
    }
    assert!(diff(&new, &["old", "mod", "--format", "json"]).stderr.contains(line));
}

#[test]
fn a_file_that_both_lack_is_not_called_the_same() {
    let new = edited_copy();
    new.remove(RIVERS).sibling("old").remove(RIVERS);
    let text = diff(&new, &["old", "mod"]).stdout;
    assert!(text.contains("rivers, headers: neither side has map/rivers.bmp"), "{text}");
    assert!(!text.contains("No changes"), "{text}");
}

#[test]
fn without_one_picture_the_rows_are_compared() {
    let new = edited_copy();
    add_province(&new).remove(PROVINCES);
    let found = changes(&new);
    assert_eq!((ids(&found["added"]), ids(&found["removed"])), (vec![13], vec![]));
    assert_eq!(found["added"][0]["pixels"], Value::Null);
    assert_eq!(subjects(&found), ["shapes", "borders", "coasts", "headers"]);
}

#[test]
fn a_broken_row_is_given_as_the_cause() {
    let new = edited_copy();
    new.replace(DEFINITIONS, "3;30;", "3;300;");
    assert!(diff(&new, &["old", "mod"]).stdout.contains("; its row cannot be read"));
}

#[test]
fn maps_of_two_sizes_are_compared_in_all_but_pixels() {
    let new = edited_copy();
    let stripes = Picture::rgb(512, 256, |x, _| color((x / 43) as u8 + 1));
    new.write(PROVINCES, stripes.encode()).replace("map/default.map", "256", "512");
    let found = changes(&new);
    assert_eq!(subjects(&found), ["shapes", "rivers"]);
    assert_eq!((&found["reshaped"], &found["borders_opened"][0]), (&Value::Null, &json!([1, 12])));
    let page = diff(&new, &["old", "mod", "--format", "html"]).stdout;
    assert!(page.contains("Before: 256x256") && page.contains("After: 512x256"));
}
