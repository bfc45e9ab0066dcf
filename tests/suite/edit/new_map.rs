//! `edit new-map`

use super::images::{SPRING, indices, level};
use super::{EVENTS, assert_says, files};
use crate::support::bitmaps::Picture;
use crate::support::world::*;
use crate::support::{Report, Run, TestMod, program};

/// A province for each sign: 30 of land, 97 of sea, and a lake.
const WORLD: [&str; 8] = [
    "~~~~~~~~~~~~~~~~",
    "~~#####~~~~~~~~~",
    "~~#####~~~~###~~",
    "~~##~##~~~~###~~",
    "~~#####~~~~~~~~~",
    "~~####~~~~~~~~~~",
    "~~~~~~~~~~#~~~~~",
    "~~~~~~~~~~~~~~~~",
];

fn is_water(x: u32, y: u32) -> bool {
    WORLD[y as usize / 32].as_bytes()[x as usize / 32] == b'~'
}

fn cell_color(x: u32, y: u32) -> [u8; 3] {
    let (column, row) = ((x / 32) as u8, (y / 32) as u8);
    if is_water(x, y) { [column, 20 + row, 211] } else { [120 + column, 93 + row, 31] }
}

fn painted() -> TestMod {
    let own = TestMod::over_game();
    own.write(PROVINCES, Picture::rgb(512, 256, cell_color).encode());
    own
}

fn try_new_map(own: &TestMod, options: &[&str]) -> Run {
    own.run(&[&["edit", "new-map", "mod", "--game", "game"], options].concat())
}

#[track_caller]
fn new_map(own: &TestMod, options: &[&str]) -> String {
    let run = try_new_map(own, options);
    assert_eq!(run.code, 0, "{}", run.stderr);
    assert_says(&run.stdout, "30 land provinces, 97 seas and 1 lake");
    run.stdout
}

#[track_caller]
fn refuses(own: &TestMod, options: &[&str], words: &str) {
    let before = files(own);
    let run = try_new_map(own, options);
    assert_eq!(run.code, 2, "{}", run.stdout);
    assert_says(&run.stderr, words);
    assert!(files(own) == before, "files changed");
}

const BLUE: &[&str] = &["--water", "blue"];

pub fn made() -> TestMod {
    let own = painted();
    new_map(&own, BLUE);
    own
}

#[test]
fn the_images_show_the_coast() {
    let own = made();
    let [height, terrain, river] = [HEIGHTMAP, TERRAIN, RIVERS].map(|file| indices(&own, file));
    // The land starts at x = 64, and the nearest land across the seam is far.
    assert_eq!([63, 59, 54, 44, 24].map(|x| height(x, 100)), [93, 89, 86, 76, 57]);
    assert_eq!([height(64, 100), terrain(64, 100), river(64, 40)], [96, 0, 255]);
    assert_eq!([terrain(63, 100), river(63, 100)], [15, 254]);
    for step in 0..4 {
        let colors = level(&own.read(SPRING), step);
        let [land, sea] = [40, 20].map(|x| colors[(x >> step, 40 >> step)]);
        assert!(land[1] > land[2] + 30 && sea[2] > sea[1] + 30, "{land:?} and {sea:?}");
    }
}

#[test]
fn the_launchers_file_hides_the_old_world_too_until_the_undo() {
    let own = painted();
    let (user, old) = (own.sibling("user/mod"), "name=\"Own\"\r\npath=\"../mod\"");
    user.write("own.mod", old);
    let run = |arguments: &[&str]| {
        own.run(&[arguments, &["user/mod/own.mod", "--game", "game"]].concat())
    };
    run(&["edit", "new-map", "--water", "blue", "--dry-run"]);
    assert_eq!(user.text("own.mod"), old);
    assert_says(&run(&["edit", "new-map", "--water", "blue"]).stdout, "own.mod");
    assert_says(&user.text("own.mod"), &format!("{old}\r\nreplace_path=\"common/bookmarks\"\r\n"));
    Report::of(&run(&["check", "--format", "json"])).finds_nothing();
    assert_eq!(run(&["edit", "undo"]).code, 0);
    assert_eq!(user.text("own.mod"), old);
}

#[test]
fn a_large_world_is_written_whole_and_told_in_brief() {
    let color = |x: u32, y: u32| [60 + (x / 8) as u8, (y / 8) as u8, if y < 64 { 200 } else { 0 }];
    let [one, many] = ["1", "5"].map(|threads| {
        let own = TestMod::over_game();
        own.write(PROVINCES, Picture::rgb(256, 512, color).encode());
        let mut command = program(&own.home);
        command.args(["edit", "new-map", "mod", "--game", "game", "--water", "blue"]);
        let said = Run::of(command.env("EU4_MAPLINT_THREADS", threads)).stdout;
        assert_says(&said, "history/provinces/ (2048 files: new)");
        Vec::from_iter(files(&own).into_values())
    });
    assert!(one.len() > 2048 && one == many, "the number of threads changed the mod");
}

#[test]
fn a_picture_becomes_a_clean_mod_and_comes_back() {
    let own = painted();
    let before = files(&own);
    assert_says(&new_map(&own, BLUE), "not been tried in the game");
    own.check_over_game(&[]).finds_nothing();
    let nodes = own.text(TRADE_NODES);
    assert_eq!(nodes.matches("end = yes").count(), 1);
    assert_eq!(nodes.matches("outgoing").count() + 1, nodes.matches("location").count());
    assert_says(&own.text("descriptor.mod"), "name = \"Own\"\nreplace_path=");

    let first = files(&own);
    assert_eq!(own.run(&["edit", "undo", "mod", "--game", "game"]).code, 0);
    assert!(files(&own) == before, "the undo left something");
    new_map(&own, &["--water", "0,0"]);
    assert!(files(&own) == first, "the same picture gave another mod");
}

#[test]
fn a_world_with_no_place_for_a_strait_has_an_adjacency_all_the_same() {
    let own = TestMod::over_game();
    let color =
        |x: u32, y: u32| [60 + (x / 32) as u8, (y / 32) as u8, if x < 128 { 200 } else { 0 }];
    own.write(PROVINCES, Picture::rgb(256, 256, color).encode());
    assert_eq!(try_new_map(&own, BLUE).code, 0);
    own.check_over_game(&[]).gives(&["adjacency-redundant"]);
}

#[test]
fn islands_in_one_sea_share_a_region() {
    let own = TestMod::over_game();
    let color = |x: u32, y: u32| match (x / 16, y / 16) {
        (column @ (1 | 3 | 12 | 14), 1) => [200, column as u8, 0],
        _ => [0, 0, 200],
    };
    own.write(PROVINCES, Picture::rgb(512, 256, color).encode());
    assert_says(&try_new_map(&own, BLUE).stdout, "4 areas, 2 regions");
}

#[test]
fn water_is_told_by_a_mask_or_by_a_heightmap_that_is_kept() {
    let heights = Picture::indexed(512, 256, &[], |x, y| if is_water(x, y) { 80 } else { 100 });
    let own = painted();
    own.write("mask.bmp", heights.encode());
    new_map(&own, &["--water", "mod/mask.bmp"]);

    let own = painted();
    own.write(HEIGHTMAP, heights.encode());
    assert_says(&new_map(&own, &[]), "Kept as they are: map/heightmap.bmp");
    assert!(own.read(HEIGHTMAP) == heights.encode());
}

#[test]
fn the_scripts_of_the_game_no_longer_name_the_old_world() {
    let own = painted();
    let game = own.sibling("game");
    let event = |trigger| format!("country_event = {{ trigger = {{ {trigger} }} }}\n");
    let mixed = event("owns = 3 home_trade_node = north_trade") + &event("area = north_area");
    game.write(EVENTS, mixed).write("events/local.txt", event("owns = 2"));
    game.write("events/plain.txt", event("stability = 1"));
    game.write("common/great_projects/a.txt", "tower = { start = 2 }\nidea = { }\n");
    game.write("common/institutions/a.txt", "print = { historical_start_province = 2 }");
    new_map(&own, BLUE);
    own.check_over_game(&[]).finds_nothing();

    let number_after = |file: &str, key: &str| {
        let text = own.text(file);
        let digits = text.split(key).nth(1).unwrap().split_whitespace().next().unwrap();
        digits.parse::<u32>().unwrap()
    };
    assert!((31..=127).contains(&number_after(EVENTS, "owns = ")), "it is no sea");
    assert_eq!(
        number_after("common/institutions/a.txt", "province = "),
        number_after("history/countries/NEW - First Country.txt", "capital = ")
    );
    assert_eq!(own.text("events/local.txt"), "");
    assert!(!own.root.join("events/plain.txt").exists());
    assert_eq!(own.text("common/great_projects/a.txt"), "idea = { }\n");
    assert_says(&own.text(AREAS), "north_area = { }");
    assert!(!own.text(AREAS).contains("south_area"));
}

#[test]
fn own_files_with_old_ids_are_kept_and_listed() {
    let own = painted();
    let terrains = own.sibling("game").text(TERRAIN_TEXT);
    own.write(TERRAIN_TEXT, &terrains).write(EVENTS, "country_event = { trigger = { owns = 3 } }");
    let said = new_map(&own, BLUE);
    assert_says(&said, "stand for other provinces.\n  map/terrain.txt");
    assert_says(&said, "stand for other provinces.\n  events/test.txt");
    assert_eq!(own.text(TERRAIN_TEXT), terrains);
}

#[test]
fn nothing_is_guessed_or_overwritten() {
    let own = painted();
    refuses(&own, &[], "--water blue");
    refuses(&own, &["--water", "600,0"], "off the picture");
    own.write("mask.bmp", Picture::rgb(8, 8, |_, _| [0; 3]).encode());
    refuses(&own, &["--water", "mod/mask.bmp"], "is 8x8");
    own.write(HEIGHTMAP, Picture::indexed(512, 256, &[], |_, _| 40).encode());
    refuses(&own, &[], "shows them all as water");
    own.remove(HEIGHTMAP).write("common/bookmarks/new_map_start.txt", "# Mine");
    refuses(&own, BLUE, "would replace common/bookmarks/new_map_start.txt");
    own.write("descriptor.mod", "tags = {");
    refuses(&own, BLUE, "descriptor.mod has a syntax error");
    own.write(AREAS, "mine = { 1 }");
    refuses(&own, BLUE, "has map/area.txt already");
}

#[test]
fn an_unfit_picture_is_refused_with_the_way_to_mend_it() {
    let own = TestMod::over_game();
    refuses(&own, BLUE, "has no map/provinces.bmp");
    own.remove("descriptor.mod").write("provinces.bmp", "");
    refuses(&own, BLUE, "make a folder `map`");
    own.write(PROVINCES, [&b"\x89PNG\r\n\x1a\n"[..], &[0; 200]].concat());
    refuses(&own, BLUE, "is really a PNG image");
    let refuses_picture = |picture: Picture, words| {
        own.write(PROVINCES, picture.encode());
        refuses(&own, BLUE, words);
    };
    refuses_picture(Picture::rgb(500, 256, cell_color), "canvas to 512x256");
    refuses_picture(Picture::indexed(512, 256, &[], |_, _| 1), "24-bit");
    refuses_picture(Picture::rgb(256, 256, |_, _| [9, 9, 200]), "has no land");
    let with = |is_there: fn(u32, u32) -> bool, other: fn(u32) -> [u8; 3]| {
        Picture::rgb(512, 256, move |x, y| if is_there(x, y) { other(y) } else { cell_color(x, y) })
    };
    refuses_picture(with(|x, _| x == 64, |y| [70, y as u8, 120]), "soft edges");
    refuses_picture(with(|x, _| x == 64, |_| [70, 60, 120]), "thin line");
    refuses_picture(with(|x, _| x < 32, |_| [255; 3]), "black or white");
}
