//! The six bitmaps in map/, with the palettes that the game expects.

use std::array;

use crate::bmp::{self, Palette};
use crate::cover::Cover;
use crate::files::Files;
use crate::geography::{HEIGHT, WIDTH};
use crate::grid::{Grid, Pixel, Rgb};
use crate::world::World;
use crate::{noise, relief};

#[rustfmt::skip]
const RIVER_COLORS: &[(usize, Rgb)] = &[
    (0, [0, 255, 0]), (1, [255, 0, 0]), (2, [255, 252, 0]), (3, [0, 225, 255]),
    (4, [0, 200, 255]), (5, [0, 150, 255]), (6, [0, 100, 255]), (7, [0, 0, 255]),
    (8, [0, 0, 225]), (9, [0, 0, 200]), (10, [0, 0, 150]), (11, [0, 0, 100]),
    (12, [0, 85, 0]), (13, [0, 125, 0]), (14, [0, 158, 0]), (15, [24, 206, 0]),
    (254, [122, 122, 122]), (255, [255, 255, 255]),
];

#[rustfmt::skip]
const TERRAIN_COLORS: &[(usize, Rgb)] = &[
    (0, [86, 124, 27]), (1, [0, 86, 6]), (2, [112, 74, 31]), (3, [206, 169, 99]),
    (4, [200, 214, 107]), (5, [13, 96, 62]), (6, [65, 42, 17]), (7, [158, 130, 77]),
    (8, [53, 77, 17]), (9, [75, 147, 174]), (10, [155, 155, 155]), (11, [255, 0, 0]),
    (12, [42, 55, 22]), (13, [213, 144, 199]), (14, [127, 24, 60]), (15, [8, 31, 130]),
    (16, [255, 255, 255]), (17, [55, 90, 220]), (19, [203, 191, 103]), (35, [255, 247, 0]),
];

#[rustfmt::skip]
const TREE_COLORS: &[(usize, Rgb)] = &[
    (1, [255, 0, 0]), (2, [30, 139, 109]), (3, [18, 100, 78]), (4, [8, 58, 44]),
    (5, [76, 156, 51]), (6, [47, 120, 24]), (7, [20, 85, 0]), (8, [154, 156, 51]),
    (9, [118, 120, 24]), (10, [83, 85, 0]), (11, [255, 255, 0]), (12, [213, 160, 0]),
    (13, [0, 183, 0]), (14, [0, 128, 0]), (15, [0, 60, 0]), (18, [11, 207, 172]),
    (19, [8, 155, 129]), (20, [4, 75, 62]), (27, [169, 93, 255]), (28, [150, 0, 255]),
    (29, [88, 0, 138]), (30, [252, 0, 255]),
];

pub fn add(files: &mut Files, world: &World) {
    add_provinces(files, &world.colors());
    add_rivers(files, &world.rivers.indices);

    let terrain = world.cover.map(|cover| cover as u8);
    files.image("map/terrain.bmp", bmp::indexed(&terrain, &palette(TERRAIN_COLORS)));

    let heights = world.heights.map(|height| height as u8);
    let grays = array::from_fn(|index| [index as u8; 3]);
    files.image("map/heightmap.bmp", bmp::indexed(&heights, &grays));

    let trees = Grid::from_fn(WIDTH / 4, HEIGHT / 4, |(x, y)| tree(world, (4 * x + 2, 4 * y + 2)));
    files.image("map/trees.bmp", bmp::indexed(&trees, &palette(TREE_COLORS)));

    let normals = Grid::from_fn(WIDTH, HEIGHT, |pixel| normal(world, pixel));
    files.image("map/world_normal.bmp", bmp::true_color(&normals.halved()));
}

pub fn add_provinces(files: &mut Files, colors: &Grid<Rgb>) {
    files.image("map/provinces.bmp", bmp::true_color(colors));
}

pub fn add_rivers(files: &mut Files, indices: &Grid<u8>) {
    files.image("map/rivers.bmp", bmp::indexed(indices, &palette(RIVER_COLORS)));
}

fn palette(colors: &[(usize, Rgb)]) -> Palette {
    let mut palette = [[0; 3]; 256];
    colors.iter().for_each(|&(index, color)| palette[index] = color);
    palette
}

/// An index of the tree palette: conifers in the north, then broadleaves, then jungle.
fn tree(world: &World, pixel: Pixel) -> u8 {
    let sparsest = match pixel.1 {
        ..80 => 2,
        80..170 => 5,
        _ => 13,
    };
    match world.cover[pixel] {
        Cover::Forest => sparsest + 1 + (noise::hash(11, pixel) % 2) as u8,
        Cover::Hills => sparsest,
        _ => 0,
    }
}

fn normal(world: &World, pixel: Pixel) -> Rgb {
    const UP: f32 = 8.0;
    let (east, south) = relief::slope(&world.heights, pixel);
    let length = (east * east + south * south + UP * UP).sqrt();
    [-east, south, UP].map(|part| (128.0 + 127.0 * part / length) as u8)
}
