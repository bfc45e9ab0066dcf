//! The depth, encoding and size of the main bitmaps.

use super::new_size::{declare, size_of_new_map};
use crate::finding::{Cause, Finding, Fingerprint, Hint, Repair, Setting};
use crate::formats::{FileError, Size};
use crate::map::files::MapFile;
use crate::map::pixels::Bitmap;
use crate::rules::Check;
use crate::wording::list;

const GAME_SIZE: Size = Size { width: 5632, height: 2048 };

/// The bitmaps whose headers could be read.
fn headers<'a>(
    check: &mut Check<'a>,
    is_wanted: fn(MapFile) -> bool,
) -> Vec<(MapFile, &'a Bitmap)> {
    let wanted = check.map.images().headers.iter().filter(|(file, _)| is_wanted(*file));
    wanted.filter_map(|(file, bitmap)| Some((*file, check.input(bitmap)?))).collect()
}

pub(in crate::rules) fn image_format(check: &mut Check) {
    for (file, bitmap) in headers(check, |file| file.depth().is_some()) {
        let source = &bitmap.source;
        let found = bitmap.header.depth;
        if file.depth() == Some(found) {
            continue;
        }
        let (kind, help) = match file {
            MapFile::Provinces => (
                "24-bit RGB",
                "in GIMP, set Image > Mode > RGB, remove the alpha channel, and export as 24 bits \
                 (R8 G8 B8); in Photoshop, flatten the image and save it as a 24-bit BMP",
            ),
            MapFile::Heightmap => (
                "8-bit gray",
                "in GIMP, set Image > Mode > Grayscale, remove the alpha channel, and export; in \
                 Photoshop, set Image > Mode > Grayscale and save it as an 8-bit BMP",
            ),
            _ => (
                "8-bit indexed",
                "in GIMP, set Image > Mode > Indexed with the palette of the game's file, and \
                 keep unused colors; in Photoshop, set Image > Mode > Indexed Color with the \
                 game's color table, and save as 8-bit",
            ),
        };
        check.report(Fingerprint::of(source).value(found), || {
            Finding::new(
                source.whole(),
                format!("{} is {found}-bit, but must be {kind}", source.name()),
            )
            .advise(help)
            // At 16 bits, the colors are lost already.
            .repair((found != 16).then(|| Repair::Resave(source.clone())))
        });
    }
}

pub(in crate::rules) fn image_unusual_encoding(check: &mut Check) {
    for (file, Bitmap { source, header, .. }) in headers(check, |_| true) {
        let mut report = |key: &str, oddity: &str, help: &str| {
            check.report(Fingerprint::of(source).value(key), || {
                Finding::new(source.whole(), format!("{} {oddity}", source.name())).advise(help)
            });
        };
        if header.run_length_encoded {
            report(
                "rle",
                "is run-length encoded (RLE)",
                "export it with Run-Length Encoded turned off",
            );
        }
        if header.top_down {
            report(
                "top-down",
                "has its rows stored from the top down",
                "export it with Flip Row Order turned off",
            );
        }
        if header.is_os2 {
            report("os2", "has an OS/2 header", "export it with File Format set to Windows");
        }
        if file == MapFile::NormalMap && header.depth != 24 {
            report("depth", "is not 24-bit", "export it as 24 bits, with no alpha channel");
        }
    }
}

pub(in crate::rules) fn image_size(check: &mut Check) {
    let map = check.map;
    let bitmaps = headers(check, MapFile::has_map_size);
    let declared = check.input(map.default_map()).and_then(|default_map| {
        let place = default_map.source.at(default_map.width.valid()?.span);
        let height = default_map.source.at(default_map.height.valid()?.span);
        Some((default_map.size()?, [place, height]))
    });
    if let (Some((declared, places)), Ok(size)) = (&declared, map.size())
        && *declared != **size
    {
        let [width, height] = places.clone();
        let [wrong, other] =
            if declared.width == size.width { [height, width] } else { [width, height] };
        check.report(Fingerprint::of(&wrong.source).value(declared).value(size), || {
            let names = list(bitmaps.iter().map(|(_, bitmap)| bitmap.source.name()));
            Finding::new(
                wrong.clone(),
                format!("default.map gives the size {declared}, but {names} are {size}"),
            )
            .also([other.clone()])
            .advise(format!("set `width = {}` and `height = {}`", size.width, size.height))
        });
    }
    for (source, error) in map.file_errors() {
        let FileError::Size { found, wanted } = error else { continue };
        check.report(Fingerprint::of(source).value(found).value(wanted), || {
            Finding::new(
                source.whole(),
                format!("{} is {found}, but the map is {wanted}", source.name()),
            )
            .also(declared.iter().map(|(_, [width, _])| width.clone().label("the map's size")))
            .advise(declare(map, |new| new == *found).unwrap_or_else(|| {
                format!(
                    "give the mod a {} of {wanted}; if you scale one, turn interpolation off",
                    source.name()
                )
            }))
            .cured_elsewhere()
        });
    }
}

pub(in crate::rules) fn normal_map_size(check: &mut Check) {
    let map = check.map;
    let normal_map = check.input(&check.map.images().normal_map);
    needs!(check: size);
    let Some(Bitmap { source, header, .. }) =
        normal_map.filter(|bitmap| bitmap.header.size != size.half())
    else {
        return;
    };
    check.report(Fingerprint::of(source).value(header.size).value(size), || {
        Finding::new(
            source.whole(),
            format!(
                "{} is {}, but must be {}, half the map's size",
                source.name(),
                header.size,
                size.half()
            ),
        )
        .advise(declare(map, |new| new.half() == header.size).unwrap_or_else(|| {
            format!("make it again from the heightmap, and scale it to {}", size.half())
        }))
        .repair(size_of_new_map(map).is_none_or(|new| new == *size).then_some(Repair::NormalMap))
        .cured_elsewhere()
    });
}

pub(in crate::rules) fn inherited_image_size(check: &mut Check) {
    let map = check.map;
    if map.stack.has_game() {
        return;
    }
    needs!(check: default_map, size);
    let bitmaps = map.images().headers.iter().filter(|(file, _)| *file != MapFile::Trees);
    // Where the game's own file is hidden or has another name, `file-missing` speaks.
    let absent_bitmaps = bitmaps.filter_map(|(file, bitmap)| {
        bitmap.as_ref().err().filter(|unavailable| unavailable.file == file.standard_path())
    });
    let absent_colormaps =
        map.images().colormaps.iter().filter_map(|colormap| colormap.as_ref().err());
    let lacking = absent_bitmaps
        .filter(|_| !map.stack.knows_all_of("map"))
        .chain(absent_colormaps.filter(|_| !map.stack.knows_all_of("map/terrain")));
    let inherited =
        lacking.filter(|unavailable| unavailable.cause == Cause::Absent && *size != GAME_SIZE);
    let source = &default_map.source;
    let faults = inherited.map(|unavailable| {
        (
            Fingerprint::of(source).name(&unavailable.file).value(size),
            unavailable.file.trim_start_matches("map/"),
        )
    });
    check.report_together(faults, |names| {
        let place =
            default_map.width.valid().map_or_else(|| source.whole(), |width| source.at(width.span));
        let message = format!(
            "the map is {size}, but it leaves {} to the game, whose own are made for {GAME_SIZE}",
            list(names)
        );
        Finding::new(place, message)
            .advise("add each at the map's size")
            .advise(Hint::new("if a parent mod has them, give that mod", Setting::Parents))
    });
}

pub(in crate::rules) fn no_trees(check: &mut Check) {
    needs!(check: tree_pixels);
    let source = &tree_pixels.source;
    if tree_pixels.used().all(|(index, _)| index == 0) {
        check.report(Fingerprint::of(source), || {
            Finding::new(
                source.whole(),
                format!("{} has no tree at all: every pixel is index 0", source.name()),
            )
            .advise("paint a few pixels on land with one of the palette's greens")
        });
    }
}
