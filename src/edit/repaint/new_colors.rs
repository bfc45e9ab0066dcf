//! The one line between a new province and a painting mistake. `edit add` takes what lies on one
//! side of it, and `--fix` paints over only what lies on the other.

use super::Painter;
use super::canvas::{RepaintCanvas, RepaintGround};
use crate::edit::nearby;
use crate::finding::PixelFault;
use crate::formats::Rgb;
use crate::game::Kind;
use crate::map::Provinces;
use crate::map::pixels::{Geometry, Patch, Spot};
use crate::source::{Pixel, PixelBox};

/// A province is at least this large, or players cannot click it.
const FEWEST_PIXELS: u32 = 10;
/// A dab of up to this size, in nearly a neighbor's color, was meant as that color.
const LARGEST_DAB: u32 = 30;
/// With more unpainted rows than this, a new color is near one of them by chance.
const FEW_ROWS: usize = 10;

impl Painter<'_> {
    /// Whether a new province is plainly on land. One that is painted on water may be meant as an
    /// island or as a sea, which only its painter knows.
    pub fn is_new_land(&mut self, pixel: Pixel) -> bool {
        let is_dry = |canvas: &RepaintCanvas| match canvas.level(pixel) {
            Some(ground) => ground == RepaintGround::Dry,
            None => {
                let owners = canvas.beside(pixel).filter_map(|it| canvas.owner(canvas.color(it)?));
                owners.map(RepaintGround::of).any(|ground| ground == RepaintGround::Dry)
            }
        };
        self.is_new_province(pixel) && self.canvas().is_ok_and(is_dry)
    }

    /// Whether the color at a pixel has no row, and is meant as a province.
    pub fn is_new_province(&mut self, pixel: Pixel) -> bool {
        let map = self.map;
        let (Ok(definitions), Ok(geometry), Ok(provinces)) =
            (map.definitions(), map.geometry(), map.provinces())
        else {
            return false;
        };
        let Some(index) = geometry.patch_at(pixel.into()) else { return false };
        let patch = &geometry.patches[index];
        let start = geometry.largest_piece_of(patch).first;
        !(patch.color.is_black_or_white()
            || definitions.defines(patch.color)
            || definitions.meant_to_define(patch.color)
            || is_too_slight(geometry, provinces, index)
            || is_mistyped(provinces, patch.color)
            || self.repaint(PixelFault::Blot(start)).is_ok())
    }
}

/// Whether the color is nearly that of a row which is not painted.
fn is_mistyped(provinces: &Provinces, color: Rgb) -> bool {
    let unpainted = provinces.all.iter().filter(|province| {
        province.patch.is_none() && !matches!(province.kind, Kind::Reserved | Kind::Lake)
    });
    let unpainted: Vec<_> = unpainted.take(FEW_ROWS + 1).collect();
    unpainted.len() <= FEW_ROWS && unpainted.iter().any(|row| row.may_have_meant(color))
}

/// A speck, a line as a soft brush leaves along a border, or a dab in nearly the right color.
fn is_too_slight(geometry: &Geometry, provinces: &Provinces, index: usize) -> bool {
    let patch @ &Patch { color, pixels, .. } = &geometry.patches[index];
    let is_inside =
        |x: u32, y: u32| !geometry.is_near(Spot::from(Pixel { x, y }), 1, |other| other != index);
    let has_inside = |run: PixelBox| (run.left + 1..run.right).any(|x| is_inside(x, run.top));
    let mut neighbors = nearby::neighbors(provinces, patch);
    pixels < FEWEST_PIXELS
        || !geometry.pieces_of(patch).flat_map(|piece| geometry.runs_of(piece)).any(has_inside)
        || (pixels <= LARGEST_DAB && neighbors.any(|(other, _)| other.color.looks_like(color)))
}
