//! The pixels around a finding, for the formats that show them.

use std::ops::Range;

use crate::formats::{Rgb, Size};
use crate::map::Map;
use crate::map::files::MapFile;
use crate::map::pixels::{Bitmap, Rivers};
use crate::source::{Pixel, PixelBox, Source};

/// The background of rivers.bmp that stands for both, as the model keeps only the rivers.
pub(super) const NO_RIVER: u8 = 255;

/// One of the map's bitmaps, of the depth and size that the game wants.
pub(super) struct MapImage<'a> {
    pub file: MapFile,
    bitmap: &'a Bitmap,
    map: &'a Map,
}

pub(super) struct Cutout {
    /// From left to right, which may lead across the map's seam.
    pub columns: Vec<u32>,
    pub rows: Range<u32>,
    /// In reading order: colors in provinces.bmp, and indices in any other.
    pub values: Vec<u32>,
}

impl<'a> MapImage<'a> {
    pub fn of(map: &'a Map, source: &Source) -> Option<Self> {
        let images = map.images();
        let bitmaps = [
            (MapFile::Provinces, &images.provinces),
            (MapFile::Rivers, &images.rivers),
            (MapFile::Terrain, &images.terrain),
            (MapFile::Heightmap, &images.heightmap),
            (MapFile::Trees, &images.trees),
        ];
        bitmaps.into_iter().find_map(|(file, bitmap)| {
            let bitmap = bitmap.as_deref().ok().filter(|bitmap| bitmap.source.key == source.key)?;
            bitmap.is_exact().then_some(Self { file, bitmap, map })
        })
    }

    pub fn size(&self) -> Size {
        self.bitmap.header.size
    }

    /// Its rivers, if it is rivers.bmp and they could be traced.
    pub fn rivers(&self) -> Option<&'a Rivers> {
        self.map.rivers().as_deref().ok().filter(|_| self.file == MapFile::Rivers)
    }

    /// The color in which an image editor shows a value.
    pub fn color(&self, value: u32) -> Rgb {
        match self.file {
            MapFile::Provinces => Rgb(value),
            _ => self.bitmap.header.palette.get(value as usize).copied().unwrap_or(Rgb::BLACK),
        }
    }

    /// Whether a pixel is part of what a box was drawn around: a river, or a piece of a province.
    pub fn belongs_to(&self, bounds: PixelBox, pixel: Pixel) -> bool {
        if !bounds.overlaps(pixel.into()) || bounds == pixel.into() {
            return bounds == pixel.into();
        }
        match (self.rivers(), self.map.geometry()) {
            (Some(rivers), _) => rivers.index_at(pixel).is_some(),
            (None, Ok(geometry)) if self.file.has_map_size() => geometry
                .runs_in(pixel.y, pixel.x..pixel.x + 1)
                .any(|(_, piece)| piece.bounds == bounds),
            (None, _) => true,
        }
    }

    /// A pixel that stands for a box: the middle of the piece of a province that it was drawn
    /// around, or else a pixel of its middle row.
    pub fn label_point_of(&self, bounds: PixelBox) -> Pixel {
        if let Some(middle) = self.middle_of_piece(bounds) {
            return middle;
        }
        let y = bounds.top.midpoint(bounds.bottom);
        let row = (bounds.left..=bounds.right).map(|x| Pixel { x, y });
        let own: Vec<_> = row.filter(|&pixel| self.belongs_to(bounds, pixel)).collect();
        own.get(own.len() / 2).copied().unwrap_or(bounds.top_left())
    }

    fn middle_of_piece(&self, bounds: PixelBox) -> Option<Pixel> {
        if self.rivers().is_some() || !self.file.has_map_size() {
            return None;
        }
        let geometry = self.map.geometry().as_deref().ok()?;
        let mut top_row = geometry.runs_in(bounds.top, bounds.left..bounds.right + 1);
        let (_, piece) = top_row.find(|(_, piece)| piece.bounds == bounds)?;
        Some(geometry.middle_of(piece))
    }

    /// A box and a margin around it, unless the file can no longer be read.
    pub fn cut(&self, focus: PixelBox, margin: Size) -> Option<Cutout> {
        let Size { width, height } = self.size();
        let within = |first: u32, last: u32, margin, end: u32| {
            first.saturating_sub(margin)..end.min(last + margin + 1)
        };
        let rows = within(focus.top, focus.bottom, margin.height, height);
        let wanted = focus.width() + 2 * margin.width;
        let columns: Vec<_> = if self.file.has_map_size() && wanted < width {
            (0..wanted).map(|step| (focus.left + width - margin.width + step) % width).collect()
        } else {
            within(focus.left, focus.right, margin.width, width).collect()
        };
        let mut cutout = Cutout { columns, rows, values: Vec::new() };
        cutout.values = match self.rivers() {
            // There may be thousands of these, and a compressed file would be unpacked for each.
            Some(rivers) => cutout
                .pixels()
                .map(|pixel| rivers.index_at(pixel).unwrap_or(NO_RIVER).into())
                .collect(),
            None => self.read(&cutout)?,
        };
        Some(cutout)
    }

    fn read(&self, Cutout { columns, rows, .. }: &Cutout) -> Option<Vec<u32>> {
        let bands = self.bitmap.scan_rows(
            |y| rows.contains(y),
            |band| {
                let mut values = Vec::new();
                while let Some((_, row)) = band.next_row() {
                    values.extend(columns.iter().map(|&x| self.value_in(row, x as usize)));
                }
                values
            },
        );
        Some(bands.ok()?.concat())
    }

    fn value_in(&self, row: &[u8], x: usize) -> u32 {
        if self.file != MapFile::Provinces {
            return row[x].into();
        }
        let [blue, green, red] = row.as_chunks().0[x];
        Rgb::new(red, green, blue).0
    }
}

impl Cutout {
    /// Where each of the values is.
    pub fn pixels(&self) -> impl Iterator<Item = Pixel> {
        self.rows.clone().flat_map(|y| self.columns.iter().map(move |&x| Pixel { x, y }))
    }
}
