//! Writes uncompressed, bottom-up BMPs. A library's choice of header could change between
//! versions, and with it every committed sample.

use crate::grid::{Grid, Rgb};

pub type Palette = [Rgb; 256];

pub fn true_color(image: &Grid<Rgb>) -> Vec<u8> {
    encode(&image.map(|[red, green, blue]| [blue, green, red]), &[])
}

pub fn indexed(image: &Grid<u8>, palette: &Palette) -> Vec<u8> {
    encode(&image.map(|index| [index]), palette)
}

fn encode<const BYTES: usize>(image: &Grid<[u8; BYTES]>, palette: &[Rgb]) -> Vec<u8> {
    const FILE_HEADER: usize = 14;
    const INFO_HEADER: usize = 40;
    const PIXELS_PER_METRE: usize = 2835;

    let mut rows = Vec::new();
    for y in (0..image.height).rev() {
        rows.extend((0..image.width).flat_map(|x| image[(x, y)]));
        rows.resize(rows.len().next_multiple_of(4), 0);
    }
    let offset = FILE_HEADER + INFO_HEADER + 4 * palette.len();
    let (width, height) = (image.width as usize, image.height as usize);
    let planes_and_depth = 1 | ((8 * BYTES) << 16);
    #[rustfmt::skip]
    let header = [
        offset + rows.len(), 0, offset,
        INFO_HEADER, width, height, planes_and_depth, 0, rows.len(),
        PIXELS_PER_METRE, PIXELS_PER_METRE, palette.len(), 0,
    ];

    let mut bytes = b"BM".to_vec();
    bytes.extend(header.into_iter().flat_map(|field| (field as u32).to_le_bytes()));
    bytes.extend(palette.iter().flat_map(|&[red, green, blue]| [blue, green, red, 0]));
    bytes.extend(rows);
    bytes
}
