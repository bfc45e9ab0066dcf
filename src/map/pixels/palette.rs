//! The game's standard palettes. It reads only the index, but mappers paint by color, so a palette
//! that an editor has reordered makes the picture mean something else than it shows.

use super::Role;
use crate::formats::Rgb;

pub(crate) type Standard = &'static [(u8, [u8; 3])];

#[rustfmt::skip]
pub(crate) const RIVERS: Standard = &[
    (0, [0, 255, 0]), (1, [255, 0, 0]), (2, [255, 252, 0]), (3, [0, 225, 255]), (4, [0, 200, 255]),
    (5, [0, 150, 255]), (6, [0, 100, 255]), (7, [0, 0, 255]), (8, [0, 0, 225]), (9, [0, 0, 200]),
    (10, [0, 0, 150]), (11, [0, 0, 100]), (12, [0, 85, 0]), (13, [0, 125, 0]), (14, [0, 158, 0]),
    (15, [24, 206, 0]), (254, [122, 122, 122]), (255, [255, 255, 255]),
];

#[rustfmt::skip]
pub(crate) const TERRAIN: Standard = &[
    (0, [86, 124, 27]), (1, [0, 86, 6]), (2, [112, 74, 31]), (3, [206, 169, 99]),
    (4, [200, 214, 107]), (5, [13, 96, 62]), (6, [65, 42, 17]), (7, [158, 130, 77]),
    (8, [53, 77, 17]), (9, [75, 147, 174]), (10, [155, 155, 155]), (11, [255, 0, 0]),
    (12, [42, 55, 22]), (13, [213, 144, 199]), (14, [127, 24, 60]), (15, [8, 31, 130]),
    (16, [255, 255, 255]), (17, [55, 90, 220]), (19, [203, 191, 103]), (35, [255, 247, 0]),
];

#[rustfmt::skip]
pub(crate) const TREES: Standard = &[
    (0, [0, 0, 0]), (1, [255, 0, 0]), (2, [30, 139, 109]), (3, [18, 100, 78]), (4, [8, 58, 44]),
    (5, [76, 156, 51]), (6, [47, 120, 24]), (7, [20, 85, 0]), (8, [154, 156, 51]),
    (9, [118, 120, 24]), (10, [83, 85, 0]), (11, [255, 255, 0]), (12, [213, 160, 0]),
    (13, [0, 183, 0]), (14, [0, 128, 0]), (15, [0, 60, 0]), (18, [11, 207, 172]),
    (19, [8, 155, 129]), (20, [4, 75, 62]), (27, [169, 93, 255]), (28, [150, 0, 255]),
    (29, [88, 0, 138]), (30, [252, 0, 255]),
];

/// A color at another index than the standard palette keeps it at.
#[derive(Clone, Copy)]
pub(crate) struct Misplaced {
    pub color: Rgb,
    pub index: u8,
    pub standard_index: u8,
}

pub(crate) fn entries(palette: &[Rgb]) -> impl Iterator<Item = (u8, Rgb)> {
    (0..=255).zip(palette.iter().copied())
}

pub(crate) fn standard_index(standard: Standard, color: Rgb) -> Option<u8> {
    standard.iter().find(|(_, channels)| *channels == color.channels()).map(|&(index, _)| index)
}

pub(crate) fn misplaced_colors(
    palette: &[Rgb],
    standard: Standard,
) -> impl Iterator<Item = Misplaced> {
    let placed = entries(palette).filter_map(move |(index, color)| {
        Some(Misplaced { color, index, standard_index: standard_index(standard, color)? })
    });
    placed.filter(|color| color.index != color.standard_index)
}

/// Only those that change what a pixel is: a river of another width is still a river.
pub(in crate::map) fn misplaced_river_colors(palette: &[Rgb]) -> Vec<Misplaced> {
    misplaced_colors(palette, RIVERS)
        .filter(|color| Role::of(color.index) != Role::of(color.standard_index))
        .collect()
}
