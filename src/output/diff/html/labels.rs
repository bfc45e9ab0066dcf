//! Finds room in a picture for the names of its provinces.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::fates::{Fate, Fates};
use super::picture::Scene;
use crate::game::Id;
use crate::map::Map;
use crate::map::pixels::{Geometry, Interior};
use crate::source::{Pixel, PixelBox};

/// About what a letter takes in the labels' font.
const LETTER_WIDTH: u32 = 7;
const LINE_HEIGHT: u32 = 16;
/// A province this deep somewhere, in the picture's pixels, is large enough to carry its name.
const ROOMY_DEPTH: u32 = 15;

#[derive(Clone, Copy)]
enum Round {
    Ids,
    Names,
    Unchanged,
}

pub(super) struct Label {
    pub room: PixelBox,
    pub text: String,
    pub is_changed: bool,
}

/// Every changed province gets its id if there is room, and then its name if there still is: first
/// those that only this map has. The names of the others fill the rest.
pub(super) fn place(scene: &Scene, map: &Map, fates: &Fates) -> Vec<Label> {
    let Ok(geometry) = map.geometry() else { return Vec::new() };
    let names = map.province_names();
    let came_or_went = |id| matches!(fates.get(id), Some(Fate::Added | Fate::Removed));
    let mut label_points: Vec<_> = label_points(scene, geometry).into_iter().collect();
    label_points.sort_by_key(|&(id, (depth, _))| (!came_or_went(id), Reverse(depth)));
    let is_close = scene.view.zoom >= 1.0;

    let mut labels: BTreeMap<Id, Label> = BTreeMap::new();
    for round in [Round::Ids, Round::Names, Round::Unchanged] {
        for &(id, (depth, label_point)) in &label_points {
            let is_changed = fates.get(id).is_some();
            let sign = match fates.get(id) {
                Some(Fate::Added) => "+",
                Some(Fate::Removed) => "−",
                Some(Fate::Reshaped) | None => "",
            };
            let is_roomy = depth >= ROOMY_DEPTH;
            let text = match round {
                Round::Ids if is_changed && (is_close || is_roomy) => Some(format!("{sign}{id}")),
                Round::Names if labels.contains_key(&id) && (is_roomy || came_or_went(id)) => {
                    names.get(id).map(|name| format!("{sign}{id} {name}"))
                }
                Round::Unchanged if !is_changed && is_roomy => names.get(id),
                _ => None,
            };
            let Some(text) = text else { continue };
            let is_free = |room: &PixelBox| {
                labels.iter().all(|(&other, label)| other == id || !label.room.overlaps(*room))
            };
            if let Some(room) = room_for(&text, label_point, scene).filter(is_free) {
                labels.insert(id, Label { room, text, is_changed });
            }
        }
    }
    labels.into_values().collect()
}

/// The box of a text around a point, pushed into the picture if need be.
fn room_for(text: &str, center: Pixel, scene: &Scene) -> Option<PixelBox> {
    let size = scene.view.size;
    let width = text.chars().count() as u32 * LETTER_WIDTH + 12;
    let left = center.x.saturating_sub(width / 2).min(size.width.checked_sub(width)?);
    let top = center.y.saturating_sub(LINE_HEIGHT / 2).min(size.height.checked_sub(LINE_HEIGHT)?);
    Some(PixelBox { left, top, right: left + width, bottom: top + LINE_HEIGHT })
}

/// For each province, the middle of what the picture shows of it, and how deep inside that is.
fn label_points(scene: &Scene, geometry: &Geometry) -> BTreeMap<Id, (u32, Pixel)> {
    let view = scene.view;
    let middle = |piece| {
        let (spot, depth) = Interior::within(geometry, piece, view.window())?.middle();
        let square = view.project(spot.on_map(geometry.size)?.into())?;
        let x = square.left.midpoint(square.right);
        let y = square.top.midpoint(square.bottom);
        Some(((f64::from(depth + 1) * view.zoom) as u32, Pixel { x, y }))
    };
    let mut label_points = BTreeMap::new();
    for &(id, piece) in scene.pieces.values() {
        let Some(found) = middle(piece) else { continue };
        let best = label_points.entry(id).or_insert(found);
        *best = found.max(*best);
    }
    label_points
}
