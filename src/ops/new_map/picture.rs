//! Whether provinces.bmp is fit to make a world of.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::GzDecoder;

use super::ACTION;
use super::files::NewFiles;
use crate::edit::images::check_size;
use crate::edit::{Reason, require};
use crate::finding::Error;
use crate::formats::bmp::Header;
use crate::formats::{FileError, Size};
use crate::game::{Id, MAX_PROVINCES};
use crate::map::Map;
use crate::map::files::MapFile;
use crate::map::pixels::{Bitmap, Geometry, Patch};
use crate::ops::draft::Draft;
use crate::wording::count;

/// The game loads only a map whose sides are multiples of this.
const SIZE_STEP: u32 = 256;
/// More thin colors than this come from a soft edge, and are no small provinces.
const MAX_THIN_COLORS: usize = 20;
const SAVE_AGAIN: &str =
    "open it in your image editor, and save it as a 24-bit BMP without transparency";
const HARD_EDGES: &str = "paint with the pencil, and not the brush; turn anti-aliasing off; scale \
                          with \"nearest neighbor\"; and never save as JPEG";

/// A 32-bit BMP of the largest map is just over half of this.
pub(super) const MAX_IMAGE_BYTES: u64 = 1 << 28;

/// A page sends a file in gzip, and then in base64.
fn unpack_bytes(packed: &str) -> Result<Vec<u8>, Reason> {
    let damaged = || "the picture was damaged on its way".to_owned();
    let packed = BASE64_STANDARD.decode(packed).map_err(|_| damaged())?;
    let mut bytes = Vec::new();
    GzDecoder::new(&packed[..])
        .take(MAX_IMAGE_BYTES)
        .read_to_end(&mut bytes)
        .map_err(|_| damaged())?;
    Ok(bytes)
}

pub(super) fn unpack(draft: &mut Draft, packed: &str) -> Result<(), Reason> {
    let mut files = NewFiles::new(&draft.context.project.stack);
    files.add(&MapFile::Provinces.standard_path(), unpack_bytes(packed)?);
    draft.step(files.finish()?);
    Ok(())
}

pub(super) fn size(draft: &Draft) -> Result<Size, Error> {
    let path = MapFile::Provinces.standard_path();
    let Some(entry) = draft.map().stack.top().find(&path) else {
        return Err(Error::new(format!("cannot {ACTION}, because your mod has no {path}")).advise(
            "paint each province in a color of its own, and save that there as a 24-bit BMP",
        ));
    };
    let bitmap = Bitmap::open(&entry).map_err(|error| unreadable(&path, &error))?;
    fitting_size(&path, &bitmap.header)
}

/// The file that a page has sent, if the game could load one of its depth and size.
pub(crate) fn fitting_picture(packed: &str) -> Result<Vec<u8>, Error> {
    let name = "the picture";
    let bytes = unpack_bytes(packed).map_err(super::cannot)?;
    let header = Header::parse(&bytes, bytes.len() as u64);
    fitting_size(name, &header.map_err(|error| unreadable(name, &error))?)?;
    Ok(bytes)
}

fn unreadable(path: &str, error: &FileError) -> Error {
    let cause = match error {
        FileError::Unreadable(why) | FileError::Limit(why) => {
            format!("{path} cannot be read: {why}")
        }
        FileError::Renamed(format) => format!("{path} is really {format}"),
        other => other.unavailable(path).reason,
    };
    super::cannot(cause).advise(SAVE_AGAIN)
}

fn fitting_size(path: &str, header: &Header) -> Result<Size, Error> {
    if header.depth != 24 {
        let message = format!("{path} is {}-bit, but the game needs 24-bit", header.depth);
        return Err(Error::new(message).advise(SAVE_AGAIN));
    }
    let size = header.size;
    check_size(size).map_err(|reason| {
        super::cannot(reason).advise("make it smaller: the game's own map is 5632x2048")
    })?;
    let [width, height] = [size.width, size.height].map(|it| it.next_multiple_of(SIZE_STEP));
    let fitting = Size { width, height };
    if size != fitting {
        let message = format!(
            "{path} is {size}, but the game needs each side to be a multiple of {SIZE_STEP}"
        );
        return Err(Error::new(message).advise(format!(
            "in your image editor, set the size of the canvas to {fitting}, and paint the new room"
        )));
    }
    Ok(size)
}

/// Each color of the picture becomes a province, so one that cannot be meant as such stops the work.
pub(super) fn shapes<'a>(draft: &mut Draft, map: &'a Map) -> Result<&'a Geometry, Error> {
    require(&map.images().provinces, ACTION)?;
    let geometry = require(map.geometry(), ACTION).map_err(|error| error.advise(HARD_EDGES))?;
    let path = &geometry.source.path;
    let first_pixel = |patch: &Patch| geometry.largest_piece_of(patch).first;

    let thin: Vec<_> = geometry.patches.iter().filter(|it| is_thin(it)).map(first_pixel).collect();
    if thin.len() > MAX_THIN_COLORS {
        let message = format!(
            "{path} has soft edges: {} are only specks or thin lines, as at pixel {}",
            count(thin.len(), "color"),
            thin[0]
        );
        return Err(Error::new(message).advise(HARD_EDGES));
    }
    if geometry.patches.len() as Id > MAX_PROVINCES {
        let colors = geometry.patches.len();
        let message = format!(
            "{path} has {colors} colors, but the game can have only {MAX_PROVINCES} provinces"
        );
        return Err(Error::new(message).advise("paint fewer and larger provinces"));
    }
    if let Some(patch) = geometry.patches.iter().find(|it| it.color.is_black_or_white()) {
        let (color, pixel) = (patch.color, first_pixel(patch));
        let message = format!(
            "{path} has the color {color} at pixel {pixel}, and no province may be pure black or white"
        );
        return Err(Error::new(message)
            .advise("fill it with another color; provinces need no lines between them"));
    }
    draft.decide(
        "Each of these colors is only a speck or a thin line, as a soft edge leaves. Paint over it \
         with the pencil, or it becomes a province.",
        thin.into_iter().map(|pixel| geometry.source.at_pixels(pixel)),
    );
    Ok(geometry)
}

/// A line that is one pixel wide has two edges of border for each pixel. So has a square of four.
fn is_thin(patch: &Patch) -> bool {
    patch.borders.iter().map(|border| border.length).sum::<u32>() >= 2 * patch.pixels
}
