//! Draws a view of the map: all in quiet colors, but for what changed.

use std::collections::{BTreeMap, BTreeSet};

use super::fates::{Fate, Fates};
use super::view::View;
use crate::diff::{Owner, owner_of};
use crate::formats::Rgb;
use crate::game::{Id, Kind};
use crate::map::Map;
use crate::map::pixels::{Piece, Rivers, Role};
use crate::source::Pixel;

const LAND: Rgb = Rgb(0xefe9dc);
const WASTELAND: Rgb = Rgb(0xcfcabf);
const WATER: Rgb = Rgb(0xc9dff0);
const NEW_WATER: Rgb = Rgb(0x4f9be0);
const NO_PROVINCE: Rgb = Rgb(0x2b2b33);
const RIVER: Rgb = Rgb(0xb1cde5);
const CHANGED_RIVER: Rgb = Rgb(0x0b3fd6);
const NEW_SOURCE: Rgb = Rgb(0x00c000);
const NEW_MERGE: Rgb = Rgb(0xff0000);
const NEW_SPLIT: Rgb = Rgb(0xf0d000);
const INK: Rgb = Rgb(0x33302b);
/// For the provinces that changed. None is blue, which is water's.
const ADDED_HUES: &[u32] = &[0x2f9e44, 0x82c91e, 0x0ca678, 0x1b6b2d];
const REMOVED_HUES: &[u32] = &[0xe03131, 0xa61e1e, 0xff7070];
const RESHAPED_HUES: &[u32] = &[0xf59f00, 0x9c36b5, 0x8a5a2b, 0xf2cf05, 0x7950f2];
/// Below this zoom, lines would cover the provinces.
const LEAST_ZOOM_FOR_BORDERS: f64 = 0.4;

/// What a pixel of the picture shows.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cell {
    pub owner: Owner,
    kind: Option<Kind>,
}

impl Cell {
    fn is_water(self) -> bool {
        self.kind.is_some_and(Kind::is_water)
    }
}

/// One map in one view.
pub(super) struct Scene<'a> {
    pub view: View,
    /// In reading order.
    pub cells: Vec<Cell>,
    rivers: Option<&'a Rivers>,
    /// The pieces of provinces that are in sight, by their first pixels.
    pub pieces: BTreeMap<Pixel, (Id, &'a Piece)>,
}

/// A hue for each changed province, the same before and after.
pub(super) type Hues = BTreeMap<Id, Rgb>;

pub(super) fn hues(scenes: &[&Scene], fates: &Fates) -> Hues {
    let runs = scenes.iter().flat_map(|scene| scene.cells.chunk_by(Cell::eq));
    let on_land = runs.filter(|run| !run[0].is_water()).filter_map(|run| run[0].owner);
    let seen: BTreeSet<_> = on_land.collect();
    let families =
        [(Fate::Added, ADDED_HUES), (Fate::Removed, REMOVED_HUES), (Fate::Reshaped, RESHAPED_HUES)];
    let of_family = |(fate, hues): (Fate, &'static [u32])| {
        let ids = seen.iter().copied().filter(move |&id| fates.get(id) == Some(fate));
        ids.zip(hues.iter().copied().map(Rgb).cycle())
    };
    families.into_iter().flat_map(of_family).collect()
}

impl<'a> Scene<'a> {
    /// The rivers alone, on blank land.
    pub fn bare(map: &'a Map, view: View) -> Self {
        let cells = vec![Cell { owner: None, kind: Some(Kind::Land) }; view.size.pixels() as usize];
        Self { view, cells, rivers: map.rivers().as_deref().ok(), pieces: BTreeMap::new() }
    }

    pub fn of(map: &'a Map, view: View) -> Self {
        let (Ok(geometry), Ok(provinces)) = (map.geometry(), map.provinces()) else {
            return Self::bare(map, view);
        };
        let mut cells = Vec::new();
        let mut pieces = BTreeMap::new();
        let width = view.size.width as usize;
        let columns: Vec<_> = (0..view.size.width).map(|column| view.map_x(column)).collect();
        for row in 0..view.size.height {
            let start = cells.len();
            let y = view.map_y(row).min(geometry.size.height - 1);
            for (run, piece) in geometry.runs_in(y, columns[0]..columns[width - 1] + 1) {
                let owner = owner_of(provinces, piece);
                pieces.extend(owner.map(|id| (piece.first, (id, piece))));
                let kind = owner.and_then(|id| Some(provinces.get(id)?.kind));
                let end = columns.partition_point(|&x| x < run.end);
                cells.resize(start + end, Cell { owner, kind });
            }
            cells.resize(start + width, Cell { owner: None, kind: None });
        }
        Self { view, cells, rivers: map.rivers().as_deref().ok(), pieces }
    }

    /// The pixels, in strong colors where they differ from the other scene of the same view.
    pub fn draw(&self, other: &Self, hues: &Hues) -> Vec<Rgb> {
        let pairs = Vec::from_iter(self.cells.iter().zip(&other.cells));
        let mut pixels = Vec::with_capacity(pairs.len());
        for run in pairs.chunk_by(|one, next| one == next) {
            let (cell, other) = run[0];
            pixels.resize(pixels.len() + run.len(), fill(*cell, cell != other, hues));
        }
        self.draw_rivers(other, &mut pixels);
        self.draw_borders(&mut pixels);
        pixels
    }

    fn draw_rivers(&self, other: &Self, pixels: &mut [Rgb]) {
        let (Some(rivers), view) = (self.rivers, self.view) else { return };
        let bottom = view.map_y(view.size.height);
        for pixel in rivers.pixels.below(view.map_y(0)).take_while(|pixel| pixel.at.y <= bottom) {
            let Some(square) = view.project(pixel.at.into()) else { continue };
            let is_changed =
                (other.rivers).is_some_and(|other| other.index_at(pixel.at) != Some(pixel.index));
            let color = match pixel.role() {
                _ if !is_changed && view.zoom < 2.0 => continue,
                _ if !is_changed => RIVER,
                Role::Source => NEW_SOURCE,
                Role::Merge => NEW_MERGE,
                Role::Split => NEW_SPLIT,
                Role::Water | Role::Background => CHANGED_RIVER,
            };
            for row in square.top..=square.bottom {
                let start = (row * view.size.width + square.left) as usize;
                pixels[start..][..square.width() as usize].fill(color);
            }
        }
    }

    fn draw_borders(&self, pixels: &mut [Rgb]) {
        let width = self.view.size.width as usize;
        let line = if self.view.zoom >= 3.0 { 45 } else { 22 };
        let line = if self.view.zoom >= LEAST_ZOOM_FOR_BORDERS { line } else { 0 };
        for (index, &cell) in self.cells.iter().enumerate() {
            let right = ((index + 1) % width != 0).then(|| self.cells[index + 1]);
            let below = self.cells.get(index + width).copied();
            let Some(beyond) = right.filter(|&it| it != cell).or(below.filter(|&it| it != cell))
            else {
                continue;
            };
            let percent = match (cell.is_water(), beyond.is_water()) {
                (true, true) => line / 3,
                (false, false) => line,
                _ => line + 25,
            };
            pixels[index] = blend(pixels[index], INK, percent);
        }
    }
}

fn fill(cell: Cell, is_changed: bool, hues: &Hues) -> Rgb {
    let Some(kind) = cell.kind else { return NO_PROVINCE };
    if cell.is_water() {
        return if is_changed { NEW_WATER } else { WATER };
    }
    let ground = if kind == Kind::Wasteland { WASTELAND } else { LAND };
    let hue = cell.owner.and_then(|id| hues.get(&id));
    hue.map_or(ground, |&hue| tint(ground, hue, is_changed))
}

fn tint(ground: Rgb, hue: Rgb, is_changed: bool) -> Rgb {
    match ground {
        WASTELAND if is_changed => blend(blend(ground, INK, 45), hue, 20),
        _ => blend(ground, hue, if is_changed { 85 } else { 22 }),
    }
}

/// Every color that a picture can have but for its borders, by what it means.
pub(super) fn legend() -> [(&'static str, Vec<Rgb>); 13] {
    let tints = |ground, hues: &[u32], is_changed| {
        Vec::from_iter(hues.iter().map(|&hue| tint(ground, Rgb(hue), is_changed)))
    };
    let all = [RESHAPED_HUES, ADDED_HUES, REMOVED_HUES].concat();
    [
        ("+ added province", tints(LAND, ADDED_HUES, true)),
        ("− removed province", tints(LAND, REMOVED_HUES, true)),
        ("pixels that changed province or kind", tints(LAND, RESHAPED_HUES, true)),
        ("the rest of a changed province", tints(LAND, &all, false)),
        ("changed wasteland", tints(WASTELAND, &all, true)),
        ("changed water", vec![NEW_WATER]),
        ("changed river", vec![CHANGED_RIVER]),
        ("changed source, merge, split", vec![NEW_SOURCE, NEW_MERGE, NEW_SPLIT]),
        ("land", vec![LAND]),
        ("wasteland", [vec![WASTELAND], tints(WASTELAND, &all, false)].concat()),
        ("water", vec![WATER]),
        ("river", vec![RIVER]),
        ("no province", vec![NO_PROVINCE]),
    ]
}

fn blend(base: Rgb, tint: Rgb, percent: u32) -> Rgb {
    let base = base.channels().map(u32::from);
    let tint = tint.channels().map(u32::from);
    let [red, green, blue] =
        [0, 1, 2].map(|at| ((base[at] * (100 - percent) + tint[at] * percent) / 100) as u8);
    Rgb::new(red, green, blue)
}
