//! What covers the ground, by height, latitude and chance.

use crate::geography::Kind;
use crate::grid::{Grid, Pixel};
use crate::noise;

/// The values are indices of the terrain palette.
#[derive(Clone, Copy, PartialEq)]
pub enum Cover {
    Grass = 0,
    Hills = 1,
    Desert = 3,
    Plains = 4,
    Mountain = 6,
    Forest = 12,
    Ocean = 15,
    Snow = 16,
    Lake = 17,
    Beach = 35,
}

pub fn draw(kinds: &Grid<Kind>, heights: &Grid<f32>) -> Grid<Cover> {
    Grid::from_fn(kinds.width, kinds.height, |pixel| match kinds[pixel] {
        Kind::Sea => Cover::Ocean,
        Kind::Lake => Cover::Lake,
        _ if kinds.neighbors(pixel).any(|next| kinds[next] == Kind::Sea) => Cover::Beach,
        _ => inland(pixel, heights[pixel]),
    })
}

/// Rises from 0 to 1 toward the south-west.
pub fn dryness(pixel: Pixel) -> f32 {
    let at = noise::point(pixel);
    let from_desert = noise::distance(noise::warp(9, at, 26.0, 30.0), (80.0, 215.0));
    noise::ramp(from_desert, 125.0, 10.0)
}

fn inland(pixel: Pixel, height: f32) -> Cover {
    let dryness = dryness(pixel);
    let woodedness = noise::fractal(10, noise::point(pixel), 24.0) - dryness;
    match height {
        182.0.. => Cover::Snow,
        142.0.. => Cover::Mountain,
        _ if dryness > 0.75 => Cover::Desert,
        _ if dryness > 0.4 => Cover::Plains,
        123.0.. => Cover::Hills,
        _ if woodedness > 0.1 => Cover::Forest,
        _ => Cover::Grass,
    }
}
