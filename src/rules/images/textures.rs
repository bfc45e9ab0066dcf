//! The DDS textures in map/terrain.

use std::sync::Arc;

use super::new_size::{declare, size_of_new_map};
use crate::finding::{Call, Finding, Fingerprint, Hint, Repair};
use crate::formats::Size;
use crate::formats::dds::Encoding;
use crate::layers::Version;
use crate::map::{Input, MapView, Texture};
use crate::rules::Check;
use crate::source::{LayerId, Source};

fn present<'a>(check: &mut Check<'a>, textures: &'a [Input<Texture>]) -> Vec<&'a Texture> {
    textures.iter().filter_map(|texture| check.input(texture)).collect()
}

pub(in crate::rules) fn colormap_size(check: &mut Check) {
    let map = check.map;
    let colormaps = present(check, &check.map.images().colormaps);
    needs!(check: size);
    for Texture { source, header } in
        colormaps.into_iter().filter(|colormap| colormap.header.size != size.half())
    {
        check.report(Fingerprint::of(source).value(header.size).value(size), || {
            Finding::new(
                source.whole(),
                format!(
                    "{} is {}, not {}, half the map's size",
                    source.name(),
                    header.size,
                    size.half()
                ),
            )
            .advise(
                declare(map, |new| new.half() == header.size).unwrap_or_else(|| {
                    format!("give the mod a {} of {}", source.name(), size.half())
                }),
            )
            .advise_all(
                (may_have_grown(header.size, *size) && !is_of_another_world(map, source)).then(
                    || {
                        let finish =
                            Call::new("resize").with("--finish", true).asking("--north", "N");
                        Hint::new(
                            "if you have resized the map by hand, finish that for your edge",
                            finish,
                        )
                    },
                ),
            )
            .repair(resave(map, source, header.size))
            .cured_elsewhere()
        });
    }
}

/// Stretching cannot make a picture fit that was made for another map, or for this one before it grew.
fn resave(map: MapView, source: &Arc<Source>, found: Size) -> Option<Repair> {
    let size = **map.size().as_ref().ok()?;
    let is_settled = size_of_new_map(map).is_none_or(|new| new == size);
    let of_lower = map.lower().and_then(|it| it.size().as_deref().ok()).map(|it| it.half());
    let is_foreign =
        source.layer != LayerId::Mod || of_lower == Some(found) || may_have_grown(found, size);
    if !is_settled {
        None
    } else if found.has_shape_of(size) || !is_foreign {
        Some(Repair::Colormap(Arc::clone(source)))
    } else {
        is_of_another_world(map, source).then(|| Repair::NewColormap(Arc::clone(source)))
    }
}

/// Whether a colormap comes with a picture of provinces that the mod has replaced, and not only moved.
fn is_of_another_world(map: MapView, colormap: &Source) -> bool {
    let Some(lower) = map.lower().filter(|_| colormap.layer != LayerId::Mod) else { return false };
    let is_own = map.images().provinces.as_ref().is_ok_and(|it| it.source.layer == LayerId::Mod);
    is_own
        && map.picture_shift().is_none()
        && lower.geometry().is_ok()
        && map.unlogged().geometry().is_ok()
}

/// Whether a picture would fit if the map were some steps of 256 pixels narrower, or lower.
fn may_have_grown(found: Size, map: Size) -> bool {
    let gaps = [found.width.abs_diff(map.width / 2), found.height.abs_diff(map.height / 2)];
    matches!(gaps, [0, gap] | [gap, 0] if gap > 0 && gap.is_multiple_of(128))
}

pub(in crate::rules) fn colormap_format(check: &mut Check) {
    let map = check.map;
    let stack = &check.map.stack;
    let version = stack.game_version.as_deref().or(stack.supported_version());
    // Until 1.35 the game's own were uncompressed.
    let loads_uncompressed =
        version.is_some_and(|version| Version::parse(version).is_before([1, 35]));
    for Texture { source, header } in present(check, &check.map.images().colormaps) {
        let is_season = !source.key.ends_with("_water.dds");
        let encoding = header.encoding;
        if encoding.is_dxt() || (encoding.is_uncompressed() && (loads_uncompressed || !is_season)) {
            continue;
        }
        check.report(Fingerprint::of(source).value(encoding.code()), || {
            Finding::new(source.whole(), format!("{} is {encoding}", source.name()))
                .advise("export it as DXT1, also called BC1, without a DX10 header")
                .repair(resave(map, source, header.size))
        });
    }
}

pub(in crate::rules) fn texture_format(check: &mut Check) {
    for Texture { source, header } in present(check, &check.map.images().atlases) {
        let problem = match header.encoding {
            Encoding::DXT5 if header.levels > 1 => continue,
            Encoding::DXT5 => "has no mipmaps".to_owned(),
            other @ Encoding::Dx10 { .. } => format!("is {other}, not plain DXT5"),
            other => format!("is {other}, not DXT5"),
        };
        check.report(Fingerprint::of(source).value(header.encoding.code()), || {
            Finding::new(source.whole(), format!("{} {problem}", source.name()))
                .advise("export it as DXT5, also called BC3, with mipmaps")
        });
    }
}
