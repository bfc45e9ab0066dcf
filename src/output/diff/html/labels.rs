//! Finds room in a picture for the names of its provinces.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::picture::Scene;
use crate::finding::{Id, Pixel, PixelBox};
use crate::lookup::ShownNames;

/// About what a letter takes in the labels' font.
const LETTER_WIDTH: u32 = 7;
const LINE_HEIGHT: u32 = 16;
/// An unchanged province is named if it is this deep somewhere, in the picture's pixels.
const DEPTH_FOR_A_BYSTANDER: u32 = 14;
const MOST_LABELS: usize = 70;

pub(super) struct Label {
    pub center: Pixel,
    pub text: String,
    pub is_changed: bool,
}

/// Changed provinces come first, and fall back on their bare id where it is crowded.
pub(super) fn place(scene: &Scene, names: &ShownNames, changed: &BTreeSet<Id>) -> Vec<Label> {
    let mut wanted: Vec<_> = hearts(scene).into_iter().collect();
    wanted.retain(|(id, (depth, _))| {
        *depth >= DEPTH_FOR_A_BYSTANDER || (changed.contains(id) && scene.view.zoom >= 1.0)
    });
    wanted.sort_by_key(|(id, (depth, _))| (!changed.contains(id), Reverse(*depth)));

    let (mut labels, mut taken) = (Vec::new(), Vec::<PixelBox>::new());
    for (id, (_, heart)) in wanted {
        let is_changed = changed.contains(&id);
        let texts = match (names.get(id), is_changed) {
            (Some(name), true) => vec![format!("{id} {name}"), id.to_string()],
            (name, _) => vec![name.unwrap_or_else(|| id.to_string())],
        };
        let fitting = texts.into_iter().find_map(|text| {
            let room = room_for(&text, heart, scene)?;
            taken.iter().all(|&other| !other.overlaps(room)).then_some((text, room))
        });
        if let Some((text, room)) = fitting.filter(|_| labels.len() < MOST_LABELS) {
            let center =
                Pixel { x: room.left.midpoint(room.right), y: room.top.midpoint(room.bottom) };
            labels.push(Label { center, text, is_changed });
            taken.push(room);
        }
    }
    labels
}

/// The box of a text around a point, pushed into the picture if need be.
fn room_for(text: &str, center: Pixel, scene: &Scene) -> Option<PixelBox> {
    let (size, width) = (scene.view.size, text.chars().count() as u32 * LETTER_WIDTH + 12);
    let left = center.x.saturating_sub(width / 2).min(size.width.checked_sub(width)?);
    let top = center.y.saturating_sub(LINE_HEIGHT / 2).min(size.height.checked_sub(LINE_HEIGHT)?);
    Some(PixelBox { left, top, right: left + width, bottom: top + LINE_HEIGHT })
}

/// For each province, the pixel that is farthest from its border, and how far that is.
fn hearts(scene: &Scene) -> BTreeMap<Id, (u32, Pixel)> {
    let (cells, width) = (&scene.cells, scene.view.size.width as usize);
    // One pass from the top left and one from the bottom right give the distance in steps.
    let mut depths = vec![0_u32; cells.len()];
    let is_inside = |index: usize| (1..width - 1).contains(&(index % width));
    let inner = (width..cells.len().saturating_sub(width)).filter(|&index| is_inside(index));
    let depth_by = |depths: &[u32], index: usize, other: usize| match cells[index] == cells[other] {
        true => depths[other] + 1,
        false => 1,
    };
    for index in inner.clone() {
        depths[index] =
            depth_by(&depths, index, index - 1).min(depth_by(&depths, index, index - width));
    }
    let mut hearts = BTreeMap::new();
    for index in inner.rev() {
        let depth =
            depth_by(&depths, index, index + 1).min(depth_by(&depths, index, index + width));
        depths[index] = depths[index].min(depth);
        if let Some(id) = cells[index].owner {
            let pixel = Pixel { x: (index % width) as u32, y: (index / width) as u32 };
            let best = hearts.entry(id).or_insert((0, pixel));
            *best = (*best).max((depths[index], pixel));
        }
    }
    hearts
}
