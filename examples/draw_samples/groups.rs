//! The files that group provinces: areas, regions, superregions, continents and climates.

use std::ops::Range;

use crate::cover;
use crate::files::{Files, block, id_block};
use crate::gazetteer::{self, CONTINENTS, REGIONS, Region, STRAIT, key};
use crate::geography::{HEIGHT, Kind};
use crate::provinces::Province;
use crate::world::World;

pub fn add(files: &mut Files, world: &World) {
    files.text("map/area.txt", areas(world));
    files.text("map/region.txt", regions());
    files.text("map/superregion.txt", superregions());
    files.text("map/continent.txt", continents(world));
    files.text("map/climate.txt", climate(world));
    let shores = [STRAIT.0, STRAIT.1].map(|name| world.named(name));
    files.text("map/provincegroup.txt", id_block("strait_shores", shores));
}

pub fn area(name: &str, members: &[&Province]) -> String {
    id_block(&key(name, "_area"), members.iter().copied())
}

pub fn areas(world: &World) -> String {
    let blocks = gazetteer::areas().map(|gazetteer::Area { name, places }| {
        area(name, &places.iter().map(|(name, _)| world.named(name)).collect::<Vec<_>>())
    });
    blocks.collect::<Vec<_>>().join("\n")
}

pub fn regions() -> String {
    let region = |region: &Region| {
        let areas: String = region.areas.iter().map(|area| key(area.name, "_area\n")).collect();
        block(&key(region.name, "_region"), &block("areas", &areas))
    };
    REGIONS.iter().map(region).collect::<Vec<_>>().join("\n")
}

fn superregions() -> String {
    let blocks = CONTINENTS.iter().map(|(name, regions)| {
        let regions: String = regions.iter().map(|region| key(region, "_region\n")).collect();
        block(&key(name, "_superregion"), &regions)
    });
    blocks.collect::<Vec<_>>().join("\n")
}

fn continents(world: &World) -> String {
    let blocks = CONTINENTS.iter().enumerate().map(|(index, (name, regions))| {
        // Wasteland is in no region, yet needs a continent. Ours is on the mainland.
        let wasteland = world.of_kind(Kind::Wasteland).filter(|_| index == 0);
        id_block(&key(name, ""), world.in_regions(regions).chain(wasteland))
    });
    blocks.collect::<Vec<_>>().join("\n")
}

fn climate(world: &World) -> String {
    let belt =
        |rows: Range<i32>| world.of_kind(Kind::Land).filter(move |p| rows.contains(&p.seed.1));
    let is_dry = |province: &&Province| cover::dryness(province.seed) > 0.7;
    [
        id_block("tropical", belt(180..HEIGHT).filter(|province| !is_dry(province))),
        id_block("arid", belt(0..HEIGHT).filter(is_dry)),
        id_block("arctic", belt(0..40)),
        id_block("severe_winter", belt(0..55)),
        id_block("normal_winter", belt(55..85)),
        id_block("mild_winter", belt(85..115)),
        id_block("normal_monsoon", world.in_regions(&["Saffron Isles"])),
        id_block("impassable", world.of_kind(Kind::Wasteland)),
        "equator_y_on_province_image = 24\n".into(),
    ]
    .join("\n")
}
