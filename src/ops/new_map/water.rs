//! Which colors of the picture are land, seas and lakes.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{ImageReader, RgbaImage};

use super::ACTION;
use super::files::is_own;
use super::picture::MAX_IMAGE_BYTES;
use crate::edit::require;
use crate::finding::{Call, Error, Hint};
use crate::formats::{Rgb, Size};
use crate::game::{Kind, LOWEST_LAND};
use crate::map::pixels::{Geometry, UnionFind};
use crate::map::{CoastImage, Map};
use crate::ops::Machine;
use crate::ops::draft::Draft;
use crate::ops::values::At;
use crate::source::Pixel;
use crate::wording::{choice, list};

/// Colors are alike if their hues differ by no more degrees than this.
const MAX_HUE_GAP: f32 = 25.0;
/// Enclosed water is a lake if it covers no more than one part in so many of the map.
const LAKE_PARTS: u64 = 2000;
/// The same, for water of one or two provinces.
const LONE_LAKE_PARTS: u64 = 50;

#[derive(Clone, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(from = "String")]
pub(crate) enum WaterChoice {
    Blue,
    /// The colors like those of some pixels, which are written as `10,20 300,40`.
    Like(Vec<Pixel>),
    Mask(PathBuf),
}

impl From<String> for WaterChoice {
    fn from(text: String) -> Self {
        let pixels = text.split(' ').map(|word| word.parse().map(|At(pixel)| pixel)).collect();
        match pixels {
            Ok(pixels) => Self::Like(pixels),
            Err(_) if text.eq_ignore_ascii_case("blue") => Self::Blue,
            Err(_) => Self::Mask(text.into()),
        }
    }
}

/// By patch. There is at least one land province, and one sea.
pub(super) fn kinds(
    draft: &mut Draft,
    map: &Map,
    chosen: Option<&WaterChoice>,
) -> Result<Vec<Kind>, Error> {
    let geometry = require(map.geometry(), ACTION)?;
    let colors = geometry.patches.iter().map(|patch| patch.color);
    let (is_water, what): (Vec<_>, _) = match chosen {
        Some(WaterChoice::Blue) => (colors.map(is_blue).collect(), "blue".to_owned()),
        Some(WaterChoice::Like(pixels)) => {
            let samples = colors_at(geometry, pixels)?;
            let is_like = |color| samples.iter().any(|&sample| are_alike(color, sample));
            (colors.map(is_like).collect(), format!("like the color {}", choice(&samples)))
        }
        Some(WaterChoice::Mask(path)) => {
            let mask = read_mask(draft.context.machine, path, geometry.size)?;
            (masked(geometry, &mask), format!("black or blue in {}", path.display()))
        }
        None => in_own_images(map, geometry)?,
    };
    if !has_both(&is_water) {
        let (amount, lack) = if is_water[0] { ("every", "land") } else { ("no", "sea") };
        return Err(how_to_tell(format!(
            "{amount} province is {what}, so the world has no {lack}"
        )));
    }
    draft.details.push(format!("Water is what is {what}."));
    Ok(with_lakes(geometry, &is_water))
}

fn has_both(is_water: &[bool]) -> bool {
    is_water.contains(&true) && is_water.contains(&false)
}

fn how_to_tell(message: String) -> Error {
    let new_map = || Call::new("new-map");
    Error::new(message)
        .advise(Hint::new(
            "paint all water in blue colors and no land, and go on",
            new_map().with("--water", "blue"),
        ))
        .also_advise(Hint::new(
            "or give an image of the same size that is black on water and white on land",
            new_map().asking("--water", "MASK"),
        ))
        .also_advise("or put your heightmap.bmp or terrain.bmp beside provinces.bmp")
}

fn is_blue(color: Rgb) -> bool {
    let [red, green, blue] = color.channels();
    blue > red && blue >= green
}

fn colors_at(geometry: &Geometry, pixels: &[Pixel]) -> Result<Vec<Rgb>, Error> {
    let color = |&pixel: &Pixel| {
        let off = || Error::new(format!("pixel {pixel} is off the picture of {}", geometry.size));
        Ok(geometry.patches[geometry.patch_at(pixel.into()).ok_or_else(off)?].color)
    };
    pixels.iter().map(color).collect()
}

/// All grays are alike.
fn are_alike(one: Rgb, other: Rgb) -> bool {
    match [one, other].map(hue) {
        [Some(one), Some(other)] => 180.0 - ((one - other).abs() - 180.0).abs() <= MAX_HUE_GAP,
        hues => hues == [None, None],
    }
}

/// In degrees. A color that is nearly gray has none.
fn hue(color: Rgb) -> Option<f32> {
    let [red, green, blue] = color.channels().map(f32::from);
    let (x, y) = (red - green.midpoint(blue), (green - blue) * 0.75_f32.sqrt());
    (x.hypot(y) >= 16.0).then(|| y.atan2(x).to_degrees())
}

fn read_mask(machine: &dyn Machine, path: &Path, size: Size) -> Result<RgbaImage, Error> {
    let bytes = machine.read(path, MAX_IMAGE_BYTES).map_err(|error| how_to_tell(error.message))?;
    if bytes.len() as u64 > MAX_IMAGE_BYTES {
        return Err(Error::cannot("read", path, "it is too large for a mask"));
    }
    let reader = || ImageReader::new(Cursor::new(&bytes)).with_guessed_format();
    let unreadable = |cause: image::ImageError| {
        Error::cannot("read", path, cause).advise("save the mask as a BMP or a PNG")
    };
    let sides = reader().map_err(Into::into).and_then(ImageReader::into_dimensions);
    let (width, height) = sides.map_err(unreadable)?;
    let found = Size { width, height };
    if found != size {
        return Err(Error::new(format!("{} is {found}, but the map is {size}", path.display()))
            .advise(format!("scale the mask to {size}")));
    }
    let mask = reader().map_err(Into::into).and_then(ImageReader::decode);
    Ok(mask.map_err(unreadable)?.into_rgba8())
}

/// Dark counts as a heightmap has it, so one of those serves as a mask too.
fn masked(geometry: &Geometry, mask: &RgbaImage) -> Vec<bool> {
    // Some editors write an alpha of 0 throughout, and mean nothing by it.
    let has_alpha = mask.pixels().any(|pixel| pixel[3] > 0);
    let mut wet = vec![0_u32; geometry.patches.len()];
    for y in 0..geometry.size.height {
        for (columns, piece) in geometry.row(y) {
            let is_wet = |&x: &u32| {
                let [red, green, blue, alpha] = mask.get_pixel(x, y).0;
                red.max(green).max(blue) <= LOWEST_LAND
                    || is_blue(Rgb::new(red, green, blue.saturating_sub(16)))
                    || (has_alpha && alpha == 0)
            };
            wet[piece.patch as usize] += columns.filter(is_wet).count() as u32;
        }
    }
    geometry.patches.iter().zip(wet).map(|(patch, wet)| 2 * wet > patch.pixels).collect()
}

/// Either image is enough for water, as only terrain.bmp shows a lake in high ground.
fn in_own_images(map: &Map, geometry: &Geometry) -> Result<(Vec<bool>, String), Error> {
    let mut is_water = vec![false; geometry.patches.len()];
    let (mut names, mut useless) = (Vec::new(), String::new());
    for image in [CoastImage::Heights, CoastImage::Terrain] {
        let Ok(bitmap) = map.coast_bitmap(image) else { continue };
        if !is_own(&map.stack, &bitmap.source.path) {
            continue;
        }
        let is_wet = |patch| map.water_and_land(image, patch).is_some_and(|[wet, dry]| wet > dry);
        let shown: Vec<_> = (0..is_water.len()).map(is_wet).collect();
        if has_both(&shown) {
            is_water.iter_mut().zip(shown).for_each(|(is_water, shown)| *is_water |= shown);
            names.push(bitmap.source.name());
        } else {
            let side = if shown[0] { "water" } else { "land" };
            useless += &format!(": your {} shows them all as {side}", bitmap.source.name());
        }
    }
    if names.is_empty() {
        return Err(how_to_tell(format!("nothing tells which provinces are water{useless}")));
    }
    Ok((is_water, format!("water in your {}", list(names))))
}

/// The largest water is a sea, however small it is.
fn with_lakes(geometry: &Geometry, is_water: &[bool]) -> Vec<Kind> {
    let (waters, count) = joined(geometry, |patch| is_water[patch]);
    let mut sizes = vec![(0_u64, 0); count];
    for (patch, shape) in geometry.patches.iter().enumerate().filter(|&(it, _)| is_water[it]) {
        let (pixels, provinces) = &mut sizes[waters[patch] as usize];
        *pixels += u64::from(shape.pixels);
        *provinces += 1;
    }
    let largest = (0..count).max_by_key(|&water| sizes[water]);
    let kind = |(patch, &water): (usize, &u32)| {
        let (pixels, provinces) = sizes[water as usize];
        let parts = if provinces <= 2 { LONE_LAKE_PARTS } else { LAKE_PARTS };
        if !is_water[patch] {
            Kind::Land
        } else if Some(water as usize) != largest && pixels * parts <= geometry.size.pixels() {
            Kind::Lake
        } else {
            Kind::Sea
        }
    };
    waters.iter().enumerate().map(kind).collect()
}

/// A number for each patch, which wanted ones share if they reach each other; and how many
/// numbers there are.
pub(super) fn joined(geometry: &Geometry, is_wanted: impl Fn(usize) -> bool) -> (Vec<u32>, usize) {
    let mut sets = UnionFind::new(geometry.patches.len());
    for (patch, shape) in geometry.patches.iter().enumerate().filter(|&(it, _)| is_wanted(it)) {
        for border in shape.borders.iter().filter(|it| is_wanted(it.patch as usize)) {
            sets.join(patch as u32, border.patch);
        }
    }
    sets.into_labels()
}
