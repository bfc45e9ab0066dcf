//! default.map and the two CSV files.

use crate::files::{Files, id_block};
use crate::gazetteer::STRAIT;
use crate::geography::{HEIGHT, Kind, WIDTH};
use crate::grid::Rgb;
use crate::provinces::Province;
use crate::world::{World, game_coordinates};

const FILE_NAMES: &str = r#"definitions = "definition.csv"
provinces = "provinces.bmp"
heightmap = "heightmap.bmp"
rivers = "rivers.bmp"
terrain = "terrain.bmp"
terrain_definition = "terrain.txt"
tree_definition = "trees.bmp"
area = "area.txt"
region = "region.txt"
superregion = "superregion.txt"
continent = "continent.txt"
provincegroup = "provincegroup.txt"
climate = "climate.txt"
positions = "positions.txt"
adjacencies = "adjacencies.csv"
ambient_object = "ambient_object.txt"
seasons = "seasons.txt"
trade_winds = "trade_winds.txt"
"#;

pub fn add(files: &mut Files, world: &World) {
    files.text("map/default.map", default_map(world));
    files.text("map/definition.csv", definitions(world));
    files.text("map/adjacencies.csv", adjacencies(world));
}

fn default_map(world: &World) -> String {
    [
        format!("width = {WIDTH}\nheight = {HEIGHT}\n"),
        "# Far more than this map needs: a small value is reported to crash the game.\n\
         max_provinces = 4942\n"
            .into(),
        id_block("sea_starts", world.of_kind(Kind::Sea)),
        id_block("lakes", world.of_kind(Kind::Lake)),
        FILE_NAMES.into(),
        "tree = { 3 4 6 7 }\n".into(),
    ]
    .join("\n")
}

fn definitions(world: &World) -> String {
    let rows: String = world.provinces.iter().map(|p| definition_row(p, p.color)).collect();
    format!("province;red;green;blue;name;x\n{rows}")
}

pub fn definition_row(province: &Province, [red, green, blue]: Rgb) -> String {
    format!("{};{red};{green};{blue};{};x\n", province.id, province.name)
}

fn adjacencies(world: &World) -> String {
    let (from, to) = (world.named(STRAIT.0), world.named(STRAIT.1));
    let start = world.harbour(from, to.seed).expect("a strait starts at a coast");
    let stop = world.harbour(to, start).expect("a strait ends at a coast");
    let sea = world.at(start);
    assert_eq!(sea.id, world.at(stop).id, "one sea must touch both shores of the strait");
    let ((start_x, start_y), (stop_x, stop_y)) = (game_coordinates(start), game_coordinates(stop));
    format!(
        "From;To;Type;Through;start_x;start_y;stop_x;stop_y;Comment\n\
         {};{};sea;{};{start_x};{start_y};{stop_x};{stop_y};{} to {}\n\
         -1;-1;;-1;-1;-1;-1;-1;-1\n",
        from.id, to.id, sea.id, from.name, to.name
    )
}
