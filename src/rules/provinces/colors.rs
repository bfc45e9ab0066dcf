//! The colors of provinces.bmp against the rows of definition.csv.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::pieces::{PIECES_SHOWN, add_at, box_of, pixel_of, remove, repaint};
use crate::finding::{Call, Finding, Fingerprint, Hint, PixelFault, Repair};
use crate::formats::Rgb;
use crate::game::Kind;
use crate::map::pixels::Patch;
use crate::map::{Province, Provinces};
use crate::rules::Check;
use crate::source::Location;
use crate::wording::count;

pub(in crate::rules) fn black_or_white_pixel(check: &mut Check) {
    needs!(check: geometry);
    for (color, name) in [(Rgb::BLACK, "black"), (Rgb::WHITE, "white")] {
        let Some(patch) = geometry.patch_of(color) else { continue };
        let provinces = check.map.provinces().as_deref().ok();
        let owner =
            provinces.and_then(|provinces| Some((provinces, provinces.owner_of_patch(patch)?)));
        for piece in geometry.pieces_of(&geometry.patches[patch]) {
            let fault = Fingerprint::of(&geometry.source)
                .provinces(owner.map(|(_, province)| province.id))
                .pixel(piece.first)
                .value(color);
            check.report(fault, || {
                let verb = if piece.pixels == 1 { "is" } else { "are" };
                Finding::new(
                    pixel_of(geometry, piece),
                    format!("{} {verb} pure {name}", count(piece.pixels, "pixel")),
                )
                .also(box_of(geometry, piece))
                .also(owner.map(|(provinces, province)| {
                    provinces.row(province).label("the row with that color")
                }))
                .advise(match owner {
                    Some((provinces, province)) => format!(
                        "give province {} another color, here and in its row",
                        provinces.title(province.id)
                    ),
                    None => "paint over it with a province's color".to_owned(),
                })
                .repair(owner.is_none().then(|| repaint(geometry, PixelFault::Blot(piece.first))))
            });
        }
    }
}

pub(in crate::rules) fn undefined_color(check: &mut Check) {
    let map = check.map;
    if let (Some(flood), Ok(bitmap)) = (map.color_flood(), &map.images().provinces) {
        let source = &bitmap.source;
        return check.report(Fingerprint::of(source), || {
            let place = flood.example.map_or_else(
                || source.whole(),
                |pixel| source.at_pixels(pixel).label("one of them"),
            );
            let (cause, help) = if flood.look_like_provinces {
                (
                    "they look like provinces, so the table is probably incomplete or made for \
                 another map",
                    vec![
                        Hint::new("add their rows", Call::new("add")),
                        "or use the definition.csv that belongs to this picture".into(),
                    ],
                )
            } else {
                (
                    "it was probably painted with a soft brush, resized with smoothing, or once \
                 saved as JPEG",
                    vec![
                        "go back to the last good version".into(),
                        "use only the Pencil and nearest-neighbor scaling".into(),
                    ],
                )
            };
            let message = format!(
                "{} has {} colors with no row in definition.csv: {cause}",
                source.name(),
                flood.colors
            );
            let repair = Repair::Repaint(source.clone(), PixelFault::ColorFlood);
            Finding::new(place, message)
                .advise_all(help)
                .cured_elsewhere()
                .repair((!flood.look_like_provinces).then_some(repair))
        });
    }
    needs!(check: definitions, geometry);
    for patch in geometry.patches.iter().filter(|patch| definitions.lacks(patch.color)) {
        check.report(Fingerprint::of(&geometry.source).value(patch.color), || {
            let color = patch.color;
            let largest = geometry.largest_piece_of(patch);
            let message = format!(
                "the color {color} ({}), on {}, has no row in {}",
                color.hex(),
                count(patch.pixels, "pixel"),
                definitions.source.name()
            );
            let (row, help) = likely_meant(map.provinces().as_deref().ok(), patch).unzip();
            let add = Hint::new("if it is a new province, add it", add_at(largest.first));
            let row_by_hand =
                format!("or write the row `ID;{};name;x`", color.to_string().replace(',', ";"));
            Finding::new(pixel_of(geometry, largest), message)
                .also(box_of(geometry, largest))
                .also(
                    geometry
                        .pieces_of(patch)
                        .take(PIECES_SHOWN)
                        .skip(1)
                        .map(|piece| pixel_of(geometry, piece)),
                )
                .also(
                    [row.unwrap_or_else(|| definitions.source.whole().label("has no row for it"))],
                )
                .advise(help.unwrap_or_else(|| "paint over it".to_owned()))
                .advise(add)
                .advise(row_by_hand)
                .cured_in(&definitions.source)
                .repair(repaint(geometry, PixelFault::Blot(largest.first)))
        });
    }
}

/// The row of the province whose color an undefined one nearly is, and advice to match.
fn likely_meant(provinces: Option<&Provinces>, patch: &Patch) -> Option<(Location, String)> {
    let provinces = provinces?;
    let distance = |province: &&Province| province.color.distance(patch.color);
    let neighbors =
        patch.borders.iter().filter_map(|border| provinces.owner_of_patch(border.patch as usize));
    let near_neighbors = neighbors.filter(|province| province.color.looks_like(patch.color));
    let near_rows = provinces.all.iter().filter(|province| province.may_have_meant(patch.color));
    let meant = near_neighbors.chain(near_rows).min_by_key(distance)?;
    let title = provinces.title(meant.id);
    let color = meant.color;
    let help = match meant.patch {
        Some(_) => format!(
            "it is nearly the color of its neighbor, province {title}: paint it {color} ({})",
            color.hex()
        ),
        None => format!(
            "it is nearly {color}, the color of province {title}, which is not painted: use the \
             same color in the row and the picture"
        ),
    };
    Some((provinces.row(meant).label("nearly the same color"), help))
}

pub(in crate::rules) fn province_not_painted(check: &mut Check) {
    needs!(check: definitions, provinces, max_provinces, geometry);
    let map = check.map;
    let in_areas = LazyCell::new(|| {
        let areas = map.areas().iter().flat_map(|areas| &areas.all);
        areas.flat_map(|area| &area.members).map(|id| id.value).collect::<FxHashSet<_>>()
    });
    // Such an id is no spare: as a lake it would keep its owner.
    let was_in_use = |id| {
        in_areas.contains(&id)
            || map.history().as_ref().is_ok_and(|history| !history.files_of(id).is_empty())
    };
    let successor =
        |gone| provinces.painted_over(gone, geometry, map.lower()?.geometry().as_ref().ok()?);
    let unpainted = provinces.all.iter().filter(|province| {
        !province.in_play
            && province.id < max_provinces.value
            && !matches!(province.kind, Kind::Reserved | Kind::Lake)
            && !definitions.is_broken(province.id)
    });
    let faults = unpainted
        .map(|province| (Fingerprint::of(&provinces.source).province(province.id), province));
    check.report_in_runs(
        faults,
        |a, b| a.id + 1 == b.id,
        |run| {
            let first = run[0];
            let last = run[run.len() - 1];
            let message = match run.len() {
                1 => format!(
                    "province {} has a row, but its color {} is not on the map",
                    provinces.title(first.id),
                    first.color
                ),
                number => format!(
                    "the {number} provinces from {} to {} have rows, but are not on the map",
                    provinces.title(first.id),
                    provinces.title(last.id)
                ),
            };
            Finding::new(provinces.row(first), message)
                .also((run.len() > 1).then(|| provinces.row(last).label("the last of them")))
                .also([geometry.source.whole().label("has no such pixel")])
                .advise_all(if run.iter().any(|province| was_in_use(province.id)) {
                    [
                        "if it is new or was painted over by mistake, paint it with exactly its \
                         row's color"
                            .into(),
                        Hint::new(
                            "or remove it, which leaves it with no owner and in no list,",
                            remove(first, successor(first)),
                        ),
                    ]
                } else {
                    [
                        "paint each province with exactly its row's color".into(),
                        "to keep a spare id, list it under `lakes` in default.map".into(),
                    ]
                })
                .cured_in(&geometry.source)
        },
    );
}

pub(in crate::rules) fn reserved_province_painted(check: &mut Check) {
    needs!(check: provinces, geometry);
    for province in provinces
        .all
        .iter()
        .filter(|province| province.kind == Kind::Reserved && !province.is_ambiguous)
    {
        let Some(patch) = province.patch.filter(|&patch| provinces.owner_of_patch(patch).is_none())
        else {
            continue;
        };
        let patch = &geometry.patches[patch];
        if patch.color.is_black_or_white() {
            continue;
        }
        check.report(Fingerprint::of(&geometry.source).province(province.id), || {
            let message = format!(
                "province {} is reserved for the Random New World, but is painted",
                provinces.title(province.id)
            );
            Finding::new(pixel_of(geometry, geometry.largest_piece_of(patch)), message)
                .also([provinces.row(province)])
                .advise("take it out of `only_used_for_random` in default.map, or paint over it")
        });
    }
}
