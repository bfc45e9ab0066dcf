//! A map drawn at a size of its own, which default.map does not give yet.

use crate::formats::Size;
use crate::map::MapView;
use crate::map::files::MapFile;

/// The size of provinces.bmp, if it looks meant: the game can use it, or another bitmap has it too.
pub(super) fn size_of_new_map(map: MapView) -> Option<Size> {
    let sizes = || {
        let headers = map.images().headers.iter().filter(|(file, _)| file.has_map_size());
        headers.filter_map(|(file, bitmap)| Some((*file, bitmap.as_ref().ok()?.header.size)))
    };
    let (_, drawn) = sizes().find(|&(file, _)| file == MapFile::Provinces)?;
    let is_usable = drawn.width.is_multiple_of(256) && drawn.height.is_multiple_of(256);
    (is_usable || sizes().filter(|&(_, size)| size == drawn).count() > 1).then_some(drawn)
}

/// The advice for an image that `fits` such a map.
pub(super) fn declare(map: MapView, fits: impl Fn(Size) -> bool) -> Option<String> {
    let size = size_of_new_map(map).filter(|&size| fits(size) && !is_left_behind(map))?;
    Some(format!(
        "if your map is meant to be {size}, keep this file: set `width = {}` and `height = {}` in \
         your mod's default.map, and give the mod every other map image for that size",
        size.width, size.height
    ))
}

/// Whether default.map is of a later layer than provinces.bmp, and so has the size that is meant.
fn is_left_behind(map: MapView) -> bool {
    let Ok(default_map) = map.unlogged().default_map() else { return false };
    let drawn = map.images().headers.iter().filter(|(file, _)| *file == MapFile::Provinces);
    drawn.flat_map(|(_, bitmap)| bitmap).any(|it| it.source.layer < default_map.source.layer)
}
