//! The shapes on provinces.bmp, and questions about them. The map wraps east to west.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::bitmap::BAND_ROWS;
use super::runs::{Run, Runs};
use crate::formats::{Rgb, Size};
use crate::source::{Pixel, PixelBox, Source};

pub(crate) struct Geometry {
    pub source: Arc<Source>,
    pub size: Size,
    /// Each has [`BAND_ROWS`] rows, but for the last.
    pub(super) bands: Vec<Runs>,
    /// In the order of their first pixels.
    pub pieces: Vec<Piece>,
    /// In the order of their first pixels.
    pub patches: Vec<Patch>,
    pub(super) patch_of_color: FxHashMap<Rgb, u32>,
}

/// All the pixels of one color.
pub(crate) struct Patch {
    pub color: Rgb,
    pub pixels: u32,
    /// Indices of its pieces, the largest first.
    pub pieces: SmallVec<[u32; 4]>,
    /// Few provinces have more neighbors than fit in place.
    pub borders: SmallVec<[Border; 10]>,
    /// Of its largest piece, once that has been asked for.
    pub(super) middle: OnceLock<Pixel>,
}

#[derive(Clone, Copy)]
pub(crate) struct Border {
    pub patch: u32,
    /// In pixel edges.
    pub length: u32,
}

/// Pixels of one color that touch each other by their edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Piece {
    /// The leftmost pixel of its top row.
    pub first: Pixel,
    /// As wide as the map for a piece that lies across the seam.
    pub bounds: PixelBox,
    pub pixels: u32,
    pub patch: u32,
}

impl Piece {
    /// `part` comes later in reading order.
    pub(super) fn absorb(&mut self, part: &Self) {
        self.bounds = self.bounds.union(part.bounds);
        self.pixels += part.pixels;
    }
}

/// A pixel in image coordinates that may lie off the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub x: i64,
    pub y: i64,
}

impl Spot {
    /// The pixel that a point in game coordinates lies in.
    pub fn of_game_point(x: f64, y: f64, size: Size) -> Self {
        let whole = |number: f64| i64::from(number.floor() as i32);
        Self { x: whole(x), y: i64::from(size.height) - 1 - whole(y) }
    }

    pub fn on_map(self, size: Size) -> Option<Pixel> {
        let within = |value, end| u32::try_from(value).ok().filter(|&value| value < end);
        Some(Pixel { x: within(self.x, size.width)?, y: within(self.y, size.height)? })
    }
}

impl From<Pixel> for Spot {
    fn from(Pixel { x, y }: Pixel) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

impl Geometry {
    pub fn patch_of(&self, color: Rgb) -> Option<usize> {
        self.patch_of_color.get(&color).map(|&patch| patch as usize)
    }

    /// A patch's pieces, the largest first.
    pub fn pieces_of<'a>(&'a self, patch: &'a Patch) -> impl Iterator<Item = &'a Piece> + Clone {
        patch.pieces.iter().map(|&piece| &self.pieces[piece as usize])
    }

    pub fn largest_piece_of(&self, patch: &Patch) -> &Piece {
        &self.pieces[patch.pieces[0] as usize]
    }

    /// A row's runs, each with its piece.
    pub fn row(&self, y: u32) -> impl Iterator<Item = (Range<u32>, &Piece)> {
        let band = self.band(y);
        self.with_pieces(band, band.row(y % BAND_ROWS))
    }

    /// Those that reach into `columns`, whole.
    pub fn runs_in(
        &self,
        y: u32,
        columns: Range<u32>,
    ) -> impl Iterator<Item = (Range<u32>, &Piece)> {
        let band = self.band(y);
        let runs = band.row_from(y % BAND_ROWS, columns.start);
        self.with_pieces(band, runs).take_while(move |(run, _)| run.start < columns.end)
    }

    /// The band that holds a row.
    pub(super) fn band(&self, y: u32) -> &Runs {
        &self.bands[(y / BAND_ROWS) as usize]
    }

    fn with_pieces<'a>(
        &'a self,
        band: &'a Runs,
        runs: &'a [Run],
    ) -> impl Iterator<Item = (Range<u32>, &'a Piece)> {
        band.with_columns(runs)
            .map(|(columns, run)| (columns, &self.pieces[band.piece(run) as usize]))
    }

    /// A piece's runs, each as a box one pixel high, from the top down.
    pub fn runs_of<'a>(&'a self, piece: &'a Piece) -> impl Iterator<Item = PixelBox> {
        let PixelBox { left, top, right, bottom } = piece.bounds;
        (top..=bottom).flat_map(move |y| {
            let own = self
                .runs_in(y, left..right + 1)
                .filter(move |(_, other)| other.first == piece.first);
            own.map(move |(columns, _)| PixelBox {
                left: columns.start,
                right: columns.end - 1,
                top: y,
                bottom: y,
            })
        })
    }

    pub fn patch_at(&self, spot: Spot) -> Option<usize> {
        let Pixel { x, y } = spot.on_map(self.size)?;
        self.runs_in(y, x..x + 1).next().map(|(_, piece)| piece.patch as usize)
    }

    /// Whether a pixel of a wanted patch lies within `radius` of a spot.
    pub fn is_near(&self, spot: Spot, radius: u32, is_wanted: impl Fn(usize) -> bool) -> bool {
        self.is_near_stretch(spot, 1, radius, |piece| is_wanted(piece.patch as usize))
    }

    /// Whether a pixel of a wanted piece lies within `radius` of a piece.
    pub fn is_near_piece(
        &self,
        piece: &Piece,
        radius: u32,
        is_wanted: impl Fn(&Piece) -> bool,
    ) -> bool {
        (self.runs_of(piece))
            .any(|run| self.is_near_stretch(run.top_left().into(), run.width(), radius, &is_wanted))
    }

    /// For so many pixels from `start` eastward.
    fn is_near_stretch(
        &self,
        start: Spot,
        pixels: u32,
        radius: u32,
        is_wanted: impl Fn(&Piece) -> bool,
    ) -> bool {
        let width = i64::from(self.size.width);
        let radius = i64::from(radius);
        // The nearest rows first, as most points lie in the very province that is asked for.
        let mut offsets =
            (0..=2 * radius).map(|step| if step % 2 == 0 { step / 2 } else { -(step + 1) / 2 });
        (-radius..width + radius).contains(&start.x)
            && offsets.any(|offset| {
                let reach = ((radius * radius - offset * offset) as f64).sqrt() as i64;
                let Some(Pixel { y, .. }) = (Spot { x: 0, y: start.y + offset }).on_map(self.size)
                else {
                    return false;
                };
                let (left, end) = (start.x - reach, start.x + i64::from(pixels) + reach);
                let has_wanted = |shift: i64| {
                    let [left, end] = [left, end].map(|x| (x + shift).clamp(0, width) as u32);
                    left < end && self.runs_in(y, left..end).any(|(_, piece)| is_wanted(piece))
                };
                has_wanted(0)
                    || (end > width && has_wanted(-width))
                    || (left < 0 && has_wanted(width))
            })
    }

    /// How far east `to` lies, by the shorter way around the map.
    pub fn eastward(&self, from: Spot, to: Spot) -> i64 {
        let width = i64::from(self.size.width);
        (to.x - from.x + width / 2).rem_euclid(width) - width / 2
    }

    /// The distance between two spots, squared.
    pub fn squared_span(&self, one: Spot, other: Spot) -> i64 {
        self.eastward(one, other).pow(2).saturating_add((one.y - other.y).saturating_pow(2))
    }

    /// The distance between the nearest pixels of two boxes, squared.
    pub fn squared_distance(&self, one: PixelBox, other: PixelBox) -> u64 {
        let gap = |start: u32, end: u32, other_start: u32, other_end: u32| {
            u64::from(start.max(other_start).saturating_sub(end.min(other_end)))
        };
        let around =
            u64::from(self.size.width + one.left.min(other.left) - one.right.max(other.right));
        let across = gap(one.left, one.right, other.left, other.right).min(around);
        across.pow(2) + gap(one.top, one.bottom, other.top, other.bottom).pow(2)
    }
}
