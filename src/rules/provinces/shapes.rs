//! Provinces whose shape looks like a slip of the brush.

use std::cell::LazyCell;

use super::pieces::{PIECES_SHOWN, box_of, pixel_of, remove, repaint};
use crate::finding::{Call, Finding, Fingerprint, Hint, PixelFault};
use crate::game::Kind;
use crate::map::pixels::{Geometry, Outline, Piece};
use crate::map::{Province, Provinces};
use crate::rules::Check;
use crate::wording::count;

/// The base game's widest gap within one province is 246 pixels.
const FAR_APART: u32 = 300;
/// A sea has no islands, and is split only by a strip of land.
const SEA_FAR_APART: u32 = 50;
const TINY: u32 = 10;
/// A larger piece was painted on purpose.
const MAX_SPECK: u32 = 30;
/// A piece this near to the rest of its province is a part of it, such as the tip of a peninsula.
const SPECK_REACH: u32 = 10;

pub(in crate::rules) fn stray_pixels(check: &mut Check) {
    needs!(check: provinces, geometry);
    for province in provinces.checkable() {
        let Some(patch) =
            provinces.patch(province).filter(|patch| !patch.color.is_black_or_white())
        else {
            continue;
        };
        let pieces = geometry.pieces_of(patch);
        if pieces.clone().next().is_some_and(|largest| largest.pixels == 1) {
            continue;
        }
        for stray in pieces.filter(|piece| piece.pixels == 1) {
            let fault = Fingerprint::of(&geometry.source).province(province.id).pixel(stray.first);
            check.report(fault, || {
                let message = format!(
                    "one pixel of province {} is separate from the rest of it",
                    provinces.title(province.id)
                );
                Finding::new(geometry.source.at_pixels(stray.first), message)
                    .advise(
                        "paint over it, or join it to its province by an edge: a corner does not \
                         count",
                    )
                    .repair(repaint(geometry, PixelFault::Stray(stray.first)))
            });
        }
        if province.kind == Kind::Land && patch.pieces.len() > 1 {
            report_specks(check, provinces, geometry, province);
        }
    }
}

fn report_specks(
    check: &mut Check,
    provinces: &Provinces,
    geometry: &Geometry,
    province: &Province,
) {
    let pieces = provinces.patch(province).into_iter().flat_map(|patch| geometry.pieces_of(patch));
    let Some(largest) = pieces.clone().next() else { return };
    let is_other_land = |piece: &Piece| {
        let owner = provinces.owner_of_patch(piece.patch as usize);
        owner.is_some_and(|owner| owner.id != province.id && owner.kind == Kind::Land)
    };
    if provinces.neighbors_of_kind(province, Kind::Land).next().is_none() {
        return;
    }
    let is_the_rest = |piece: &Piece| {
        piece.patch == largest.patch && (piece.pixels > MAX_SPECK || piece == largest)
    };
    let outline = LazyCell::new(|| Outline::of(geometry, largest));
    for speck in pieces.skip(1).filter(|piece| (2..=MAX_SPECK).contains(&piece.pixels)) {
        // One that is farther off is for `province-far-apart`.
        if !geometry.is_near_piece(speck, 1, is_other_land)
            || geometry.is_near_piece(speck, SPECK_REACH, is_the_rest)
            || !outline.is_within(speck, FAR_APART)
        {
            continue;
        }
        let fault = Fingerprint::of(&geometry.source).province(province.id).pixel(speck.first);
        check.report(fault, || {
            let message = format!(
                "{} pixels of province {} lie on other land, apart from the rest of it",
                speck.pixels,
                provinces.title(province.id)
            );
            Finding::new(pixel_of(geometry, speck), message)
                .also(box_of(geometry, speck))
                .advise("unless it is there on purpose, paint over it with the color around it")
        });
    }
}

pub(in crate::rules) fn province_far_apart(check: &mut Check) {
    needs!(check: provinces, geometry; climate);
    for province in provinces.checkable().filter(|province| province.kind.is_passable()) {
        let Some(patch) =
            provinces.patch(province).filter(|patch| !patch.color.is_black_or_white())
        else {
            continue;
        };
        let reach = if province.kind == Kind::Sea { SEA_FAR_APART } else { FAR_APART };
        let mut pieces = geometry.pieces_of(patch);
        let Some(largest) = pieces.next() else { continue };
        let outline = LazyCell::new(|| Outline::of(geometry, largest));
        // Most islands are so near that their first pixels settle it, and no outline is needed.
        let is_near = |piece: &Piece| {
            geometry.squared_span(largest.first.into(), piece.first.into())
                <= i64::from(reach).pow(2)
                || outline.is_within(piece, reach)
        };
        let far = pieces.filter(|piece| piece.pixels > 1 && !is_near(piece));
        let faults = far.map(|piece| {
            (Fingerprint::of(&geometry.source).province(province.id).pixel(piece.first), piece)
        });
        check.report_together(faults, |far| {
            let message = format!(
                "province {} has {} over {reach} pixels from its main part",
                provinces.title(province.id),
                count(far.len(), "piece")
            );
            Finding::new(pixel_of(geometry, far[0]), message)
                .also(box_of(geometry, far[0]))
                .also(far.iter().take(PIECES_SHOWN).skip(1).map(|piece| pixel_of(geometry, piece)))
                .also([geometry.source.at_pixels(largest.first).label("its main part")])
                .advise(format!(
                    "the color {} was probably used twice: paint the far piece in a new color",
                    province.color
                ))
                .advise(Hint::new("then make it a province", Call::new("add")))
        });
    }
}

pub(in crate::rules) fn tiny_province(check: &mut Check) {
    needs!(check: provinces, geometry; climate);
    for province in provinces.checkable().filter(|province| province.kind.is_passable()) {
        let Some(patch) = provinces.patch(province).filter(|patch| patch.pixels < TINY) else {
            continue;
        };
        check.report(Fingerprint::of(&geometry.source).province(province.id), || {
            let message = format!(
                "province {} has only {}",
                provinces.title(province.id),
                count(patch.pixels, "pixel")
            );
            Finding::new(
                geometry.source.at_pixels(geometry.largest_piece_of(patch).bounds),
                message,
            )
            .also([provinces.row(province)])
            .advise("paint it larger, so that players can see and click it")
            .advise(Hint::new("or remove it", remove(province, None)))
        });
    }
}
