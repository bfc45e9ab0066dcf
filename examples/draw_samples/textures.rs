//! The DDS files in map/terrain.

use crate::cover::{self, Cover};
use crate::files::Files;
use crate::geography::{HEIGHT, WIDTH};
use crate::grid::{Grid, Pixel, Rgb};
use crate::noise::{self, ramp};
use crate::world::World;
use crate::{dds, relief};

const SAND: Rgb = [214, 192, 138];
const ROCK: Rgb = [134, 120, 104];
const SNOW: Rgb = [238, 240, 244];

/// Each season's name, its grass, and the height where snow starts at the map's top edge.
const SEASONS: [(&str, Rgb, f32); 4] = [
    ("spring", [112, 156, 78], 140.0),
    ("summer", [118, 146, 68], 162.0),
    ("autumn", [154, 136, 68], 150.0),
    ("winter", [120, 130, 98], 84.0),
];

pub fn add(files: &mut Files, world: &World) {
    let mut colormap = |name: &str, color: &dyn Fn(Pixel) -> Rgb| {
        let image = Grid::from_fn(WIDTH, HEIGHT, color).halved();
        files.image(&format!("map/terrain/colormap_{name}.dds"), dds::dxt1(image));
    };
    for (season, grass, snow_line) in SEASONS {
        colormap(season, &|pixel| ground(world, pixel, grass, snow_line));
    }
    colormap("water", &|pixel| water(world, pixel));

    // Only the format of these three matters to a linter, so they are tiny and plain.
    let plain =
        [("atlas0", ROCK), ("atlas_normal0", [128, 128, 255]), ("reflection", [170, 200, 230])];
    for (name, color) in plain {
        let image = Grid::from_fn(16, 16, |_| color);
        files.image(&format!("map/terrain/{name}.dds"), dds::dxt5(image));
    }
}

fn ground(world: &World, pixel: Pixel, grass: Rgb, snow_line: f32) -> Rgb {
    let lowland = match world.cover[pixel] {
        Cover::Ocean | Cover::Lake => return water(world, pixel),
        Cover::Beach => return blend(grass, SAND, 0.7),
        Cover::Forest => blend(grass, [30, 76, 46], 0.5),
        _ => blend(grass, SAND, cover::dryness(pixel)),
    };
    let height = world.heights[pixel];
    let bare = blend(lowland, ROCK, ramp(height, 114.0, 150.0));
    let above_snow_line = height - snow_line - 0.25 * pixel.1 as f32;
    let color = blend(bare, SNOW, ramp(above_snow_line, -12.0, 8.0));

    let (east, south) = relief::slope(&world.heights, pixel);
    let light = (1.0 + 0.035 * (east + south)).clamp(0.6, 1.25);
    color.map(|channel| (f32::from(channel) * light) as u8)
}

fn water(world: &World, pixel: Pixel) -> Rgb {
    blend([84, 150, 174], [28, 68, 116], ramp(relief::SHALLOWS - world.heights[pixel], -10.0, 56.0))
}

fn blend(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|i| noise::lerp(from[i].into(), to[i].into(), share) as u8)
}
