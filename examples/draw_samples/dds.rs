//! Writes opaque DXT1 and DXT5 textures with a full chain of mipmaps.

use std::iter::successors;

use crate::grid::{self, Grid, Rgb};

pub fn dxt1(image: Grid<Rgb>) -> Vec<u8> {
    encode(image, *b"DXT1", &[])
}

pub fn dxt5(image: Grid<Rgb>) -> Vec<u8> {
    encode(image, *b"DXT5", &[255, 255, 0, 0, 0, 0, 0, 0])
}

/// The two formats differ only in the alpha block before each color block.
fn encode(image: Grid<Rgb>, format: [u8; 4], alpha_block: &[u8]) -> Vec<u8> {
    let (width, height) = (image.width as u32, image.height as u32);
    let smaller = |level: &Grid<Rgb>| (level.width * level.height > 1).then(|| level.halved());
    let levels: Vec<Vec<u8>> =
        successors(Some(image), smaller).map(|level| compress(&level, alpha_block)).collect();

    let mut header = [0; 31];
    header[0] = 124; // The header's size.
    header[1] = 0xa_1007; // Caps, height, width, format, mipmap count and linear size are set.
    header[2] = height;
    header[3] = width;
    header[4] = levels[0].len() as u32;
    header[6] = levels.len() as u32;
    header[18] = 32; // The pixel format's size.
    header[19] = 4; // The format is named by four letters.
    header[20] = u32::from_le_bytes(format);
    header[26] = 0x40_1008; // A texture of several surfaces, which are mipmaps.

    let mut bytes = b"DDS ".to_vec();
    bytes.extend(header.into_iter().flat_map(u32::to_le_bytes));
    bytes.extend(levels.concat());
    bytes
}

fn compress(image: &Grid<Rgb>, alpha_block: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (column, row) in grid::pixels((image.width + 3) / 4, (image.height + 3) / 4) {
        let texels: Vec<Rgb> =
            grid::pixels(4, 4).map(|(x, y)| image.clamped((4 * column + x, 4 * row + y))).collect();
        bytes.extend(alpha_block);
        bytes.extend(color_block(&texels));
    }
    bytes
}

/// Uses the two most different texels as the ends of the block's four-color gradient.
fn color_block(texels: &[Rgb]) -> Vec<u8> {
    let (first, second) = texels
        .iter()
        .flat_map(|&a| texels.iter().map(move |&b| (a, b)))
        // With the smaller end first, DXT1 would read one of the four colors as transparent.
        .filter(|&(a, b)| rgb565(a) >= rgb565(b))
        .max_by_key(|&(a, b)| difference(a, b))
        .expect("a block has texels");
    let gradient = [0, 3, 1, 2].map(|thirds| {
        let mix = |a: u8, b: u8| ((u32::from(a) * (3 - thirds) + u32::from(b) * thirds) / 3) as u8;
        [0, 1, 2].map(|i| mix(first[i], second[i]))
    });
    let choices = if rgb565(first) == rgb565(second) { 1 } else { 4 };
    let indices = texels.iter().rev().fold(0, |bits, &texel| {
        let nearest = (0..choices).min_by_key(|&index| difference(gradient[index], texel));
        (bits << 2) | nearest.unwrap_or(0) as u32
    });
    let ends = u32::from(rgb565(first)) | (u32::from(rgb565(second)) << 16);
    [ends, indices].into_iter().flat_map(u32::to_le_bytes).collect()
}

fn rgb565(color: Rgb) -> u16 {
    let [red, green, blue] = color.map(u16::from);
    ((red >> 3) << 11) | ((green >> 2) << 5) | (blue >> 3)
}

fn difference(a: Rgb, b: Rgb) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
