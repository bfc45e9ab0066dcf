//! positions.txt: where each province's city, units, name and port stand.

use crate::files::{Files, block};
use crate::geography::Kind;
use crate::grid::Pixel;
use crate::provinces::Province;
use crate::world::{World, game_coordinates};

pub fn add(files: &mut Files, world: &World) {
    let entries = world.provinces.iter().map(|province| entry(world, province));
    files.text("map/positions.txt", entries.collect::<String>());
}

pub fn entry(world: &World, province: &Province) -> String {
    let heart = world.heart(province);
    let harbour = world.harbour(province, heart).filter(|_| province.kind == Kind::Land);
    entry_with_port(world, province, harbour.unwrap_or(heart))
}

pub fn entry_with_port(world: &World, province: &Province, port: Pixel) -> String {
    let heart @ (x, y) = world.heart(province);
    // Apart, so that an army does not stand on the rooftops.
    let (city, unit) = ((x - 2, y - 1), (x + 2, y + 1));
    // The slots are city, unit, text, port, trade node, battle and wind.
    let points = [city, unit, heart, port, heart, unit, heart].map(numbers).join(" ");
    let zeros = ["0.000"; 7].join(" ");
    let body =
        format!("position = {{ {points} }}\nrotation = {{ {zeros} }}\nheight = {{ {zeros} }}");
    format!("# {}\n{}", province.name, block(&province.id.to_string(), &body))
}

pub fn numbers(pixel: Pixel) -> String {
    let (x, y) = game_coordinates(pixel);
    format!("{x}.000 {y}.000")
}
