//! What the findings about provinces.bmp say of a piece.

use crate::finding::{PixelFault, Repair};
use crate::game::Kind;
use crate::map::pixels::{Geometry, Piece};
use crate::map::{Province, Provinces};
use crate::source::Location;

pub(super) const PIECES_SHOWN: usize = 5;

/// A pixel that surely has the piece's color, which a corner of its box need not have.
pub(super) fn pixel_of(geometry: &Geometry, piece: &Piece) -> Location {
    let label = match piece.pixels {
        1 => String::new(),
        pixels => format!("a patch of {pixels} pixels starts here"),
    };
    geometry.source.at_pixels(piece.first).label(label)
}

pub(super) fn box_of(geometry: &Geometry, piece: &Piece) -> Option<Location> {
    (piece.pixels > 1).then(|| geometry.source.at_pixels(piece.bounds).label("the box around it"))
}

pub(super) fn repaint(geometry: &Geometry, fault: PixelFault) -> Repair {
    Repair::Repaint(geometry.source.clone(), fault)
}

/// The end of the advice for land that lacks something which every new province needs.
pub(in crate::rules) fn or_complete_it(provinces: &Provinces, province: &Province) -> String {
    let piece = provinces.largest_piece(province).filter(|_| province.kind == Kind::Land);
    piece.map_or_else(String::new, |piece| {
        format!(
            "; or run `eu4-maplint edit add --at {}`, which adds all that it lacks",
            piece.first
        )
    })
}
