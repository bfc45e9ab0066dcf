//! The heightmap: a shelf, plains that rise from the coast, and ranges cut by river valleys.

use crate::geography::Kind;
use crate::grid::{Grid, Pixel};
use crate::noise::{self, Point, ramp};
use crate::rivers::{self, Rivers};

// Just clear of sea level, which is 94 to 96.
pub const SHALLOWS: f32 = 92.0;
const SHORE: f32 = 97.0;

/// The two ends of each crest, and its height above the plain.
const RANGES: &[(Pixel, Pixel, f32)] = &[
    ((128, 90), (176, 78), 112.0),
    ((176, 78), (232, 56), 62.0),
    ((128, 90), (114, 52), 54.0),
    ((96, 146), (88, 186), 52.0),
    ((222, 124), (234, 168), 50.0),
    ((446, 52), (440, 92), 80.0),
    ((354, 192), (370, 192), 44.0),
];

pub fn draw(kinds: &Grid<Kind>, rivers: &Rivers) -> Grid<f32> {
    let to_water = kinds.distance_to(|pixel| kinds[pixel].is_water());
    let to_land = kinds.distance_to(|pixel| !kinds[pixel].is_water());
    let to_river = kinds.distance_to(|pixel| rivers::is_river(rivers.indices[pixel]));
    Grid::from_fn(kinds.width, kinds.height, |pixel| {
        let at = noise::point(pixel);
        let swell = noise::fractal(6, at, 30.0);
        if kinds[pixel].is_water() {
            return SHALLOWS - 56.0 * ramp(to_land[pixel] * (1.0 + 0.7 * swell), -4.0, 30.0);
        }
        let valley = 0.35 + 0.65 * ramp(to_river[pixel], 0.0, 12.0);
        let uplift = 12.0 + 16.0 * swell + mountains(at);
        SHORE + uplift.max(0.0) * valley * ramp(to_water[pixel], -1.0, 13.0)
    })
}

/// How much the ground rises per pixel, to the east and to the south.
pub fn slope(heights: &Grid<f32>, (x, y): Pixel) -> (f32, f32) {
    let rise = |dx, dy| heights.clamped((x + dx, y + dy)) - heights.clamped((x - dx, y - dy));
    (rise(1, 0) / 2.0, rise(0, 1) / 2.0)
}

fn mountains(at: Point) -> f32 {
    let warped = noise::warp(7, at, 24.0, 10.0);
    let lift = |&(from, to, height): &(Pixel, Pixel, f32)| {
        let from_crest = distance_to_line(warped, noise::point(from), noise::point(to));
        height * ramp(from_crest, 22.0, -3.0)
    };
    // Folding the noise at zero makes sharp ridges out of round hills.
    let ridges = 1.0 - noise::fractal(8, at, 14.0).abs();
    RANGES.iter().map(lift).fold(0.0, f32::max) * ridges
}

fn distance_to_line(at: Point, from: Point, to: Point) -> f32 {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let along = ((at.0 - from.0) * dx + (at.1 - from.1) * dy) / (dx * dx + dy * dy);
    let along = along.clamp(0.0, 1.0);
    noise::distance(at, (from.0 + dx * along, from.1 + dy * along))
}
