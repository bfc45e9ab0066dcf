//! Writes images with the `image` crate, so that our own readers are tried on another's output.

use image::ExtendedColorType::{L8, Rgb8};
use image::codecs::bmp::BmpEncoder;

/// The entries of a palette that are not the gray of their index.
pub type Colors = &'static [(u8, [u8; 3])];

pub const RIVER_COLORS: Colors = &[
    (0, [0, 255, 0]),
    (1, [255, 0, 0]),
    (2, [255, 252, 0]),
    (4, [0, 200, 255]),
    (122, [2, 0, 1]),
    (254, [122, 122, 122]),
];
pub const TERRAIN_COLORS: Colors = &[(0, [86, 124, 27]), (15, [8, 31, 130])];
pub const TREE_COLORS: Colors = &[(3, [18, 100, 78])];

pub struct Picture {
    width: u32,
    height: u32,
    /// Top row first.
    bytes: Vec<u8>,
    palette: Option<Vec<[u8; 3]>>,
}

impl Picture {
    pub fn rgb(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 3]) -> Self {
        let bytes = rectangle(0, 0, width, height).flat_map(|(x, y)| pixel(x, y)).collect();
        Self { width, height, bytes, palette: None }
    }

    pub fn indexed(
        width: u32,
        height: u32,
        colors: Colors,
        pixel: impl Fn(u32, u32) -> u8,
    ) -> Self {
        let mut palette: Vec<_> = (0..=255).map(|gray| [gray; 3]).collect();
        colors.iter().for_each(|&(index, color)| palette[usize::from(index)] = color);
        let bytes = rectangle(0, 0, width, height).map(|(x, y)| pixel(x, y)).collect();
        Self { width, height, bytes, palette: Some(palette) }
    }

    pub fn encode(&self) -> Vec<u8> {
        let (mut file, palette) = (Vec::new(), self.palette.as_deref());
        let depth = if palette.is_some() { L8 } else { Rgb8 };
        BmpEncoder::new(&mut file)
            .encode_with_palette(&self.bytes, self.width, self.height, depth, palette)
            .unwrap();
        file
    }
}

/// The pixels of a rectangle, in reading order.
pub fn rectangle(
    left: u32,
    top: u32,
    width: u32,
    height: u32,
) -> impl Iterator<Item = (u32, u32)> + Clone {
    (top..top + height).flat_map(move |y| (left..left + width).map(move |x| (x, y)))
}

/// A blank texture, uncompressed where it has no `encoding`.
pub fn dds(width: u32, height: u32, encoding: Option<&[u8; 4]>, levels: u32) -> Vec<u8> {
    let mut file =
        vec![0; 128 + (width * height * if encoding.is_some() { 2 } else { 6 }) as usize];
    let flags = if encoding.is_some() { 4 } else { 0x41 };
    for (offset, value) in
        [(4, 124), (12, height), (16, width), (28, levels), (76, 32), (80, flags), (88, 32)]
    {
        file[offset..offset + 4].copy_from_slice(&value.to_le_bytes());
    }
    file[..4].copy_from_slice(b"DDS ");
    file[84..88].copy_from_slice(encoding.unwrap_or(&[0; 4]));
    file
}
