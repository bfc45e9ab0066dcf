//! Seeded value noise, and the little vector arithmetic that goes with it.

use crate::grid::Pixel;

pub type Point = (f32, f32);

pub fn point((x, y): Pixel) -> Point {
    (x as f32, y as f32)
}

pub fn distance(a: Point, b: Point) -> f32 {
    let (dx, dy) = (a.0 - b.0, a.1 - b.1);
    (dx * dx + dy * dy).sqrt()
}

pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Eases from 0 at `from` to 1 at `to`.
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

pub fn hash(seed: u32, (x, y): Pixel) -> u32 {
    [x as u32, y as u32, 0].into_iter().fold(seed.wrapping_mul(0x85eb_ca6b), |state, word| {
        let mixed = (state ^ word).wrapping_mul(0x9e37_79b1);
        mixed ^ (mixed >> 15)
    })
}

/// Noise within -1 to 1 whose largest features are about `size` pixels across.
pub fn fractal(seed: u32, (x, y): Point, size: f32) -> f32 {
    let (mut x, mut y) = (x / size, y / size);
    let (mut sum, mut weight) = (0.0, 0.44);
    for octave in 0..4 {
        sum += weight * smooth(seed * 4 + octave, (x, y));
        // Turning each octave as it shrinks hides the square lattice.
        (x, y) = (1.6 * x - 1.2 * y, 1.2 * x + 1.6 * y);
        weight *= 0.62;
    }
    sum
}

/// Moves a point by up to `reach`, which turns ruled lines into natural ones.
pub fn warp(seed: u32, at: Point, size: f32, reach: f32) -> Point {
    (at.0 + reach * fractal(seed, at, size), at.1 + reach * fractal(seed + 1000, at, size))
}

fn smooth(seed: u32, (x, y): Point) -> f32 {
    let (left, top) = (x.floor(), y.floor());
    let corner = |dx, dy| {
        let bits = hash(seed, (left as i32 + dx, top as i32 + dy)) >> 16;
        bits as f32 / 32768.0 - 1.0
    };
    let row = |dy| lerp(corner(0, dy), corner(1, dy), ramp(x - left, 0.0, 1.0));
    lerp(row(0), row(1), ramp(y - top, 0.0, 1.0))
}
