//! Terrain categories, seasons, winds, the map's frame and the lake's surface.

use crate::cover::Cover;
use crate::files::{Files, block, id_block};
use crate::gazetteer::LAKE;
use crate::geography::{HEIGHT, Kind};
use crate::world::{World, game_coordinates};

/// A terrain category's name, color, sound, movement cost, and the covers that count as it.
type Category = (&'static str, &'static str, &'static str, &'static str, &'static [Cover]);

const CATEGORIES: &[Category] = &[
    ("ocean", "30 70 120", "sea", "1.0", &[Cover::Ocean]),
    ("inland_ocean", "90 150 190", "sea", "1.0", &[Cover::Lake]),
    ("grasslands", "120 170 80", "plains", "1.0", &[Cover::Grass, Cover::Plains]),
    ("coastline", "220 205 150", "plains", "1.0", &[Cover::Beach]),
    ("desert", "230 195 110", "desert", "1.1", &[Cover::Desert]),
    ("forest", "40 95 55", "forest", "1.2", &[Cover::Forest]),
    ("jungle", "20 130 70", "jungle", "1.4", &[]),
    ("hills", "140 130 85", "mountains", "1.3", &[Cover::Hills]),
    ("mountain", "115 100 90", "mountains", "1.6", &[Cover::Mountain, Cover::Snow]),
];

const TREES: &str = "conifers = { terrain = forest color = { 2 3 4 } }
broadleaves = { terrain = forest color = { 5 6 7 } }
rainforest = { terrain = jungle color = { 13 14 15 } }";

/// A season's name, its first and second month of change, and its saturation.
const SEASONS: [(&str, u8, u8, &str); 4] = [
    ("winter", 1, 2, "0.6"),
    ("spring", 4, 5, "0.9"),
    ("summer", 7, 8, "1.0"),
    ("autumn", 10, 11, "0.8"),
];

const WINDS: [(&str, i32); 3] = [("Rime Sea", 10), ("Sarrand Banks", -160), ("Saffron Sea", 200)];

pub fn add(files: &mut Files, world: &World) {
    files.text("map/terrain.txt", terrain(world));
    files.text("map/seasons.txt", seasons());
    files.text("map/ambient_object.txt", frame());
    files.text("map/lakes/00_lakes.txt", lake(world));
    let winds =
        WINDS.map(|(sea, degrees)| format!("{} = {degrees} # {sea}\n", world.named(sea).id));
    files.text("map/trade_winds.txt", winds.concat());
}

fn terrain(world: &World) -> String {
    let mut categories = block("pti", "type = pti");
    let mut entries = String::new();
    for &(name, color, sound, cost, covers) in CATEGORIES {
        let extra = match name {
            "ocean" => "is_water = yes".into(),
            "inland_ocean" => "is_water = yes\ninland_sea = yes".into(),
            "mountain" => id_block("terrain_override", world.of_kind(Kind::Wasteland)),
            _ => String::new(),
        };
        let body =
            format!("color = {{ {color} }}\nsound_type = {sound}\nmovement_cost = {cost}\n{extra}");
        categories += &block(name, &body);
        for index in covers.iter().map(|&cover| cover as u8) {
            entries += &format!("{name}_{index} = {{ type = {name} color = {{ {index} }} }}\n");
        }
    }
    [block("categories", &categories), block("terrain", &entries), block("tree", TREES)].join("\n")
}

fn seasons() -> String {
    let dates =
        |from: u8, to: u8| format!("start_date = 00.{from:02}.01\nend_date = 00.{to:02}.25\n");
    let mut blocks = Vec::new();
    for (name, first, second, saturation) in SEASONS {
        let tints = ["north", "center", "south"].map(|belt| {
            format!(
                "hsv_{belt} = {{ 0.0 {saturation} 1.0 }}\ncolorbalance_{belt} = {{ 1.0 1.0 1.0 }}\n"
            )
        });
        blocks.push(block(name, &(dates(first, second) + &tints.concat())));
    }
    for (name, first, second, _) in SEASONS {
        blocks.push(block(&format!("tree_{name}"), &dates(first, first)));
        blocks.push(block(&format!("tree_{name}2"), &dates(second, second)));
    }
    blocks.join("\n")
}

fn frame() -> String {
    let side = |(side, y): (&str, i32)| {
        let object = format!(
            "name = \"frame_{side}\"\nhidden_on_start = no\n\
             position = {{ 0.000 20.000 {y}.000 }}\nrotation = {{ 0.000 0.000 0.000 }}"
        );
        let settings = format!(
            "type = \"frame_{side}_left_entity\"\nuse_animation = no\nalways_visible = yes\n"
        );
        block("type", &(settings + &block("object", &object)))
    };
    [("top", HEIGHT), ("bottom", 0)].map(side).join("\n")
}

/// A rectangle a little larger than the lake, whose banks hide the excess.
fn lake(world: &World) -> String {
    let (mut left, mut right, mut bottom, mut top) = (i32::MAX, 0, i32::MAX, 0);
    for (x, y) in world.pixels_of(world.named(LAKE.0)).map(game_coordinates) {
        (left, right) = (left.min(x - 1), right.max(x + 2));
        (bottom, top) = (bottom.min(y - 1), top.max(y + 2));
    }
    // In this order the first triangle is clockwise.
    let strip = format!("{left} {bottom} {left} {top} {right} {bottom} {right} {top}");
    let body = format!("triangle_strip = {{ {strip} }}\nheight = 19");
    format!("# {}\n{}", LAKE.0, block("lake", &body))
}
