//! Each sort of change, and nothing beside it.

use serde_json::json;

use super::{add_province, changes, diff, edited_copy, ids, lists_of};
use crate::support::bitmaps::{self, Picture, rectangle};
use crate::support::world::{
    ADJACENCIES, AREAS, CLIMATE, DEFAULT_MAP, DEFINITIONS, HEIGHTMAP, LOCALISATION, PROVINCES,
    RIVERS, TREES, color,
};

#[test]
fn line_ends_and_backups_are_no_change() {
    let new = edited_copy();
    new.write(AREAS, new.text(AREAS).replace('\n', "\r\n")).write("map/area - Copy.txt", "x");
    assert_eq!(lists_of(&new, &["old", "mod"]), json!({}));
    assert!(diff(&new, &["old", "mod"]).stdout.ends_with("\nNo changes.\n"));
}

#[test]
fn a_province_is_added_and_removed() {
    let new = edited_copy();
    add_province(&new);
    let gum =
        json!([{"id": 13, "name": "Gum", "kind": "land", "pixels": 50, "neighbors": [1, 3, 9]}]);
    let cedar = |pixels, gained, lost| json!([{"id": 3, "name": "Cedar", "pixels": pixels, "gained": gained, "lost": lost}]);
    assert_eq!(changes(&new), json!({"added": gum, "reshaped": cedar(4046, 0, 50)}));
    let back = lists_of(&new, &["mod", "old"]);
    assert_eq!((&back["removed"], &back["reshaped"]), (&gum, &cedar(4096, 50, 0)));
}

#[test]
fn a_new_color_is_no_new_shape() {
    let new = edited_copy();
    new.replace(DEFINITIONS, "3;30;100;220", "3;1;2;3");
    new.paint(PROVINCES, rectangle(64, 64, 64, 64), [1, 2, 3]);
    let change = json!({"id": 3, "property": "color", "old": "#1e64dc", "new": "#010203"});
    assert_eq!(changes(&new), json!({"changed": [change]}));
}

#[test]
fn colors_swapped_in_the_table_alone_move_both_provinces() {
    let new = edited_copy();
    new.replace(DEFINITIONS, "3;30;", "4;30;").replace(DEFINITIONS, "4;40;", "3;40;");
    assert_eq!(ids(&changes(&new)["reshaped"]), [3, 4]);
}

#[test]
fn an_even_trade_of_pixels_reshapes() {
    let new = edited_copy();
    new.paint(PROVINCES, [(127, 70)], color(4)).paint(PROVINCES, [(128, 80)], color(3));
    let cedar = json!({"id": 3, "name": "Cedar", "pixels": 4096, "gained": 1, "lost": 1});
    assert_eq!(changes(&new)["reshaped"][0], cedar);
}

#[test]
fn pixels_of_an_undefined_color_are_lost() {
    let new = edited_copy();
    new.paint(PROVINCES, [(255, 255)], [9, 9, 9]);
    let text = diff(&new, &["old", "mod"]).stdout;
    assert!(text.contains("12 (South East Sea): lost 1 pixel to a color of no province"), "{text}");
}

#[test]
fn borders_and_coasts_follow_the_pixels() {
    let new = edited_copy();
    new.paint(PROVINCES, rectangle(64, 64, 1, 64), color(1));
    let found = changes(&new);
    assert_eq!(found["borders_opened"], json!([[1, 5]]));
    assert_eq!(found["borders_closed"], json!([[3, 9]]));
    assert_eq!(found["coasts_lost"], json!([3]));
    assert_eq!(lists_of(&new, &["mod", "old"])["coasts_gained"], json!([3]));
}

#[test]
fn kinds_groups_and_names_are_compared() {
    let new = edited_copy();
    new.replace(CLIMATE, "impassable = { 7", "impassable = { 7 6");
    new.replace(AREAS, "1 2", "1").replace(AREAS, "9 10", "2 9 10");
    new.replace(LOCALISATION, "Elm", "Ash");
    let wanted = json!({"changed": [
        {"id": 6, "property": "kind", "old": "land", "new": "wasteland"},
        {"id": 2, "property": "area", "old": "north_area", "new": "ocean_area"},
        {"id": 2, "property": "region", "old": "land_region", "new": "ocean_region"},
        {"id": 5, "property": "name", "old": "Elm", "new": "Ash"},
    ]});
    assert_eq!(changes(&new), wanted);
}

#[test]
fn a_crossing_has_no_direction() {
    let new = edited_copy();
    new.replace(ADJACENCIES, "1;5;sea;9;", "6;2;sea;10;-1;-1;-1;-1;New\n5;1;sea;9;");
    let crossing = json!({"from": 2, "to": 6, "type": "sea", "through": 10});
    assert_eq!(changes(&new), json!({"crossings_added": [crossing]}));
}

#[test]
fn rivers_are_told_place_by_place() {
    let new = edited_copy();
    new.river(150, 150, "Gbbb").paint(RIVERS, [(110, 90)], [255]).paint(RIVERS, [(108, 90)], [5]);
    let wanted = json!({"rivers": [
        {"x": 150, "y": 150, "width": 4, "height": 1,
         "added": 4, "removed": 0, "altered": 0, "provinces": [6]},
        {"x": 108, "y": 90, "width": 3, "height": 1,
         "added": 0, "removed": 1, "altered": 1, "provinces": [3]},
    ]});
    assert_eq!(changes(&new), wanted);
}

#[test]
fn headers_and_palettes_are_compared() {
    let new = edited_copy();
    new.replace(DEFAULT_MAP, "2300", "2400");
    new.write(TREES, Picture::indexed(32, 16, &[(3, [1, 2, 3])], |_, _| 3).encode());
    new.write("map/terrain/atlas0.dds", bitmaps::dds(8, 8, Some(b"DXT1"), 2));
    let wanted = json!({"headers": [
        {"file": DEFAULT_MAP, "field": "max_provinces", "old": "2300", "new": "2400"},
        {"file": TREES, "field": "size", "old": "32x32", "new": "32x16"},
        {"file": "map/terrain/atlas0.dds", "field": "format", "old": "DXT5", "new": "DXT1"},
        {"file": TREES, "field": "palette entry 3", "old": "#12644e", "new": "#010203"},
    ]});
    assert_eq!(changes(&new), wanted);
}

#[test]
fn any_other_change_shows_as_a_file() {
    let new = edited_copy();
    new.paint(HEIGHTMAP, [(70, 70)], [101]).remove("history/provinces/1 - Alder.txt");
    let wanted = json!({"files": [
        {"file": "history/provinces/1 - Alder.txt", "change": "removed"},
        {"file": HEIGHTMAP, "change": "changed"},
    ]});
    assert_eq!(lists_of(&new, &["old", "mod"]), wanted);
}
