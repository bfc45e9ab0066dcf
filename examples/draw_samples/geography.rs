//! Where land, sea, lake and wasteland lie: a few ellipses, roughened by noise.

use crate::grid::{Grid, Pixel};
use crate::noise::{self, Point};

pub const WIDTH: i32 = 512;
pub const HEIGHT: i32 = 256;

/// Anything smaller would look like a slip of the brush rather than an islet.
const SMALLEST_PATCH: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Land,
    Wasteland,
    Sea,
    Lake,
}

impl Kind {
    pub fn is_water(self) -> bool {
        matches!(self, Kind::Sea | Kind::Lake)
    }
}

/// A centre and two radii.
struct Ellipse(Pixel, i32, i32);

const LAND: &[Ellipse] = &[
    // The mainland, its two southern peninsulas and the cape at the strait.
    Ellipse((145, 100), 100, 58),
    Ellipse((245, 78), 72, 46),
    Ellipse((100, 170), 48, 46),
    Ellipse((72, 208), 30, 16),
    Ellipse((228, 150), 36, 44),
    Ellipse((250, 196), 24, 20),
    Ellipse((316, 102), 36, 17),
    Ellipse((120, 46), 30, 22),
    // The great island beyond the strait.
    Ellipse((414, 82), 46, 36),
    Ellipse((442, 120), 28, 28),
    Ellipse((446, 46), 28, 17),
    // Lesser islands.
    Ellipse((362, 192), 36, 18),
    Ellipse((438, 206), 20, 13),
    Ellipse((308, 224), 12, 9),
    Ellipse((36, 42), 16, 12),
    // Islets.
    Ellipse((470, 192), 6, 5),
    Ellipse((404, 222), 5, 4),
    Ellipse((58, 24), 6, 4),
    Ellipse((172, 206), 7, 5),
    Ellipse((340, 44), 7, 5),
];
const LAKE: &[Ellipse] = &[Ellipse((236, 92), 16, 9)];
const WASTELAND: &[Ellipse] = &[Ellipse((140, 88), 24, 11), Ellipse((164, 80), 20, 10)];

pub fn draw() -> Grid<Kind> {
    let mut kinds = Grid::from_fn(WIDTH, HEIGHT, |pixel| kind_at(noise::point(pixel)));
    // Noise leaves specks and landlocked pools, which no province could own in one piece.
    for patch in kinds.patches() {
        let kind = kinds[patch[0]];
        let is_pool = kind == Kind::Sea && patch[0] != (0, 0);
        if is_pool || patch.len() < SMALLEST_PATCH {
            let (x, y) = patch[0];
            let surroundings = kinds.clamped((x, y - 1));
            patch.into_iter().for_each(|pixel| kinds[pixel] = surroundings);
        }
    }
    kinds
}

fn kind_at(at: Point) -> Kind {
    let inland = noise::warp(1, at, 18.0, 9.0);
    let coastal = noise::warp(2, at, 44.0, 18.0);
    if depth(LAKE, inland) > 0.0 {
        Kind::Lake
    } else if depth(WASTELAND, inland) > 0.0 {
        Kind::Wasteland
    } else if depth(LAND, coastal) + 11.0 * noise::fractal(3, at, 20.0) > 0.0 {
        Kind::Land
    } else {
        Kind::Sea
    }
}

/// About how many pixels inside the shapes a point is; negative outside.
fn depth(shapes: &[Ellipse], (x, y): Point) -> f32 {
    let depth_in = |&Ellipse(centre, across, down): &Ellipse| {
        let (cx, cy) = noise::point(centre);
        let scaled = ((x - cx) / across as f32, (y - cy) / down as f32);
        (1.0 - noise::distance(scaled, (0.0, 0.0))) * across.min(down) as f32
    };
    shapes.iter().map(depth_in).fold(f32::MIN, f32::max)
}
