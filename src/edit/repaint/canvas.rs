//! provinces.bmp pixel by pixel, with what the heightmap says of land and water.

use rustc_hash::FxHashMap;

use super::grid::{self, CORNERS, EDGES};
use crate::edit::bitmaps::unreadable;
use crate::edit::{Reason, need};
use crate::formats::{Rgb, Size};
use crate::game::{HIGHEST_SEA, Kind, LOWEST_LAND};
use crate::map::pixels::{Bitmap, Geometry, Raster};
use crate::map::{Map, Province, Provinces};
use crate::source::Pixel;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum RepaintGround {
    Dry,
    Wet,
}

impl RepaintGround {
    pub fn of(province: &Province) -> Self {
        if province.kind.is_water() { Self::Wet } else { Self::Dry }
    }
}

pub(super) struct RepaintCanvas<'a> {
    pub map: &'a Map,
    pub bitmap: &'a Bitmap,
    pub provinces: &'a Provinces,
    pub size: Size,
    /// A damaged picture has none.
    geometry: Option<&'a Geometry>,
    colors: Raster<'a>,
    heights: Option<Raster<'a>>,
    owners: FxHashMap<Rgb, &'a Province>,
}

impl<'a> RepaintCanvas<'a> {
    pub fn open(map: &'a Map) -> Result<Self, Reason> {
        let images = map.images();
        let bitmap = need(&images.provinces)?;
        let provinces = need(map.provinces())?;
        let owners = provinces.all.iter();
        let owners = owners.filter(|it| it.kind != Kind::Reserved && !it.color.is_black_or_white());
        Ok(Self {
            map,
            bitmap,
            provinces,
            size: bitmap.header.size,
            geometry: map.geometry().as_deref().ok(),
            colors: Raster::open(bitmap).map_err(|error| unreadable(&bitmap.source, &error))?,
            heights: images.heightmap.as_deref().ok().and_then(|it| Raster::open(it).ok()),
            owners: owners.map(|province| (province.color, province)).collect(),
        })
    }

    pub fn color(&self, pixel: Pixel) -> Option<Rgb> {
        // The geometry is in memory, and the raster reads a row from the disk.
        match self.geometry {
            Some(geometry) => Some(geometry.patches[geometry.patch_at(pixel.into())?].color),
            None => self.colors.color(pixel),
        }
    }

    pub fn owner(&self, color: Rgb) -> Option<&'a Province> {
        self.owners.get(&color).copied()
    }

    /// The pixels that share an edge with one.
    pub fn beside(&self, pixel: Pixel) -> impl Iterator<Item = Pixel> + use<> {
        grid::around(self.size, pixel, EDGES)
    }

    pub fn corners(&self, pixel: Pixel) -> impl Iterator<Item = Pixel> + use<> {
        grid::around(self.size, pixel, CORNERS)
    }

    /// A pixel's color, unless it is alone in it. What a lone pixel has is no guide for others.
    pub fn firm_color(&self, pixel: Pixel) -> Option<Rgb> {
        let color = self.color(pixel)?;
        self.beside(pixel).any(|other| self.color(other) == Some(color)).then_some(color)
    }

    /// By the heightmap. `None` without one, and at sea level.
    pub fn level(&self, pixel: Pixel) -> Option<RepaintGround> {
        match self.heights.as_ref()?.index(pixel)? {
            ..LOWEST_LAND => Some(RepaintGround::Wet),
            LOWEST_LAND..=HIGHEST_SEA => None,
            _ => Some(RepaintGround::Dry),
        }
    }

    /// Whether some pixels of one color are an island in water, or a pond in land, as `ground`
    /// says. `None` if the heightmap cannot tell, as for a lake in the mountains.
    pub fn stands_apart(&self, pixels: &[Pixel], ground: RepaintGround) -> Option<bool> {
        let color = self.color(*pixels.first()?);
        let rim = pixels.iter().flat_map(|&pixel| self.beside(pixel));
        let rim: Vec<_> = rim.filter(|&pixel| self.color(pixel) != color).collect();
        let is_other = |found: Option<RepaintGround>| found.is_some_and(|found| found != ground);
        let painted = |&pixel: &Pixel| self.owner(self.color(pixel)?).map(RepaintGround::of);
        let levels = || pixels.iter().map(|&pixel| self.level(pixel));
        if !rim.iter().map(painted).all(is_other) || levels().all(is_other) {
            return Some(false);
        }
        let rises = levels().any(|level| level == Some(ground))
            && rim.iter().any(|&pixel| is_other(self.level(pixel)));
        rises.then_some(true)
    }

    /// The color that surrounds a pixel most, of those that share an edge with it. One on the right
    /// `ground` comes first, so that the coast stays where it is.
    pub fn surrounding(
        &self,
        pixel: Pixel,
        ground: Option<RepaintGround>,
        color_at: impl Fn(Pixel) -> Option<Rgb>,
    ) -> Option<Rgb> {
        let edges: Vec<_> = self.beside(pixel).filter_map(&color_at).collect();
        let corners: Vec<_> = self.corners(pixel).filter_map(&color_at).collect();
        edges.iter().copied().max_by_key(|&color| {
            let among = |colors: &[Rgb]| colors.iter().filter(|&&other| other == color).count();
            let fits = ground.is_some() && self.owner(color).map(RepaintGround::of) == ground;
            (fits, 2 * among(&edges) + among(&corners))
        })
    }
}
