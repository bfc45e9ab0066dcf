//! The map's bitmaps as the page draws them: provinces and rivers as runs of pixels, and heights.
//!
//! A PNG would do for the picture, but the page must also know whose each pixel is, and browsers
//! that guard against fingerprinting add noise to what is read back from a picture.

use serde::Serialize;

use super::embed;
use crate::game::{Id, LOWEST_LAND};
use crate::map::Map;
use crate::map::pixels::Role;
use crate::output::cutout::{MapImage, NO_RIVER};
use crate::parallel;
use crate::source::Pixel;

/// Heights hardly compress, so of a large map the page holds only this many.
const MAX_HEIGHTS: u64 = 1_300_000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Picture {
    width: u32,
    height: u32,
    provinces: Option<Layer<Patch>>,
    rivers: Option<Layer<RiverIndex>>,
    heights: Option<Heights>,
}

/// Runs that fill each row, from the top down. A run's label indexes `key`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Layer<T> {
    lengths: Vec<u32>,
    labels: Vec<u32>,
    key: Vec<T>,
}

/// All the pixels of one color.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Patch {
    color: [u8; 3],
    pixels: u32,
    /// The middle of its largest piece.
    label_point: [u32; 2],
    /// Left, top, width and height of that piece.
    bounds: [u32; 4],
    province: Option<Id>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RiverIndex {
    color: [u8; 3],
    role: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Heights {
    /// One pixel in this many is kept, across and down.
    step: u32,
    lowest_land: u8,
    /// Each height less the one to its left, as [`embed::pack`] writes bytes.
    packed: String,
}

impl Picture {
    pub fn of(map: &Map) -> Option<Self> {
        let blank = Self::blank(map)?;
        let (provinces, rivers) = (province_layer(map), river_layer(map));
        Some(Self { provinces, rivers, heights: heights(map), ..blank })
    }

    /// Its size, without its layers.
    pub fn blank(map: &Map) -> Option<Self> {
        let of_rivers = map.rivers().as_deref().map(|it| it.size);
        let size = map.geometry().as_deref().map(|it| it.size).or(of_rivers).ok()?;
        Some(Self {
            width: size.width,
            height: size.height,
            provinces: None,
            rivers: None,
            heights: None,
        })
    }
}

/// The province of each patch.
pub(super) fn owners(map: &Map) -> Vec<Option<Id>> {
    let patches = map.geometry().as_ref().map_or(0, |geometry| geometry.patches.len());
    let owner = |patch| Some(map.provinces().as_ref().ok()?.owner_of_patch(patch)?.id);
    (0..patches).map(owner).collect()
}

pub(super) fn province_layer(map: &Map) -> Option<Layer<Patch>> {
    let geometry = map.geometry().as_deref().ok()?;
    let provinces = map.provinces().as_deref().ok();
    let key = parallel::map(&geometry.patches, |patch| {
        let piece = geometry.largest_piece_of(patch);
        let Pixel { x, y } = geometry.middle_of(piece);
        let bounds = piece.bounds;
        Patch {
            color: patch.color.channels(),
            pixels: patch.pixels,
            label_point: [x, y],
            bounds: [bounds.left, bounds.top, bounds.width(), bounds.height()],
            province: provinces.and_then(|all| Some(all.owner_of_patch(piece.patch as usize)?.id)),
        }
    });
    let runs = (0..geometry.size.height).flat_map(|y| geometry.row(y));
    let (lengths, labels) =
        runs.map(|(columns, piece)| (columns.len() as u32, piece.patch)).unzip();
    Some(Layer { lengths, labels, key })
}

pub(super) fn river_layer(map: &Map) -> Option<Layer<RiverIndex>> {
    let rivers = map.rivers().as_deref().ok()?;
    let image = MapImage::of(map, &rivers.source)?;
    let key = (0..=u8::MAX).map(|index| RiverIndex {
        color: image.color(index.into()).channels(),
        role: Role::of(index).name(),
    });
    let mut layer = Layer { lengths: Vec::new(), labels: Vec::new(), key: key.collect() };
    let mut add = |length, index: u8| {
        if length > 0 {
            layer.lengths.push(length);
            layer.labels.push(index.into());
        }
    };
    let mut pixels = rivers.pixels.iter().peekable();
    for y in 0..rivers.size.height {
        let mut x = 0;
        while let Some(pixel) = pixels.next_if(|pixel| pixel.at.y == y) {
            add(pixel.at.x - x, NO_RIVER);
            add(1, pixel.index);
            x = pixel.at.x + 1;
        }
        add(rivers.size.width - x, NO_RIVER);
    }
    Some(layer)
}

pub(super) fn heights(map: &Map) -> Option<Heights> {
    let bitmap = map.images().heightmap.as_deref().ok().filter(|it| it.is_exact())?;
    let step = (1..)
        .find(|&step: &u32| bitmap.header.size.pixels() <= MAX_HEIGHTS * u64::from(step * step))?;
    let bands = bitmap.scan_bands(|band| {
        let mut rises = Vec::new();
        while let Some((y, row)) = band.next_row() {
            if y.is_multiple_of(step) {
                let kept = row.iter().copied().step_by(step as usize);
                let before = [0].into_iter().chain(kept.clone());
                rises.extend(kept.zip(before).map(|(height, before)| height.wrapping_sub(before)));
            }
        }
        rises
    });
    let packed = embed::pack(&bands.ok()?.concat());
    Some(Heights { step, lowest_land: LOWEST_LAND, packed })
}
