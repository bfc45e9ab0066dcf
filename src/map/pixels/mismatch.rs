//! Finds where a bitmap shows water on the provinces' land, or land on their water.

use std::collections::BTreeMap;

use super::bitmap::Band;
use super::{Bitmap, Geometry, Surface, UnionFind};
use crate::formats::FileError;
use crate::source::{Pixel, PixelBox};

/// A band with more runs than one for this many pixels holds noise, and no coast.
const FEWEST_PIXELS_A_RUN: usize = 16;

/// Pixels that touch each other by their edges, and all show the wrong surface.
pub(crate) struct Mismatch {
    /// What provinces.bmp has there.
    pub wanted: Surface,
    /// In reading order, each one pixel high.
    pub runs: Vec<PixelBox>,
    pub pixels: u32,
    pub bounds: PixelBox,
    /// The patch of the geometry that holds most of it.
    pub patch: usize,
}

struct WrongRun {
    area: PixelBox,
    patch: usize,
}

impl Mismatch {
    /// `wanted` is by patch, and `shown` by index. An unknown surface is never wrong. It gives
    /// `None` for a picture that is mostly noise.
    pub(in crate::map) fn scan(
        bitmap: &Bitmap,
        geometry: &Geometry,
        wanted: &[Surface],
        shown: &[Surface; 256],
    ) -> Result<Option<Vec<Self>>, FileError> {
        let mut has_suspect = vec![false; geometry.size.height as usize];
        for piece in
            geometry.pieces.iter().filter(|it| wanted[it.patch as usize] != Surface::Unknown)
        {
            has_suspect[piece.bounds.top as usize..=piece.bounds.bottom as usize].fill(true);
        }
        let bands = bitmap.scan_rows(
            |&y| has_suspect[y as usize],
            |band| wrong_runs(band, geometry, wanted, shown),
        )?;
        let bands: Option<Vec<_>> = bands.into_iter().collect();
        Ok(bands.map(|bands| gather(&Vec::from_iter(bands.into_iter().flatten()), wanted)))
    }

    pub fn first_pixel(&self) -> Pixel {
        self.runs[0].top_left()
    }
}

fn wrong_runs(
    band: &mut Band,
    geometry: &Geometry,
    wanted: &[Surface],
    shown: &[Surface; 256],
) -> Option<Vec<WrongRun>> {
    let budget = geometry.size.width.max(1024) as usize * super::bitmap::BAND_ROWS as usize
        / FEWEST_PIXELS_A_RUN;
    let mut found = Vec::new();
    while let Some((y, row)) = band.next_row() {
        for (columns, piece) in geometry.row(y) {
            let patch = piece.patch as usize;
            let wrong = match wanted[patch] {
                Surface::Land => Surface::Water,
                Surface::Water => Surface::Land,
                Surface::Unknown => continue,
            };
            let is_wrong = |&index: &u8| shown[usize::from(index)] == wrong;
            let row = &row[..columns.end as usize];
            let mut x = columns.start as usize;
            while let Some(skipped) = row[x..].iter().position(is_wrong) {
                let left = x + skipped;
                x = left + row[left..].iter().take_while(|index| is_wrong(index)).count();
                let area = PixelBox { left: left as u32, right: x as u32 - 1, top: y, bottom: y };
                found.push(WrongRun { area, patch });
            }
        }
        if found.len() > budget {
            return None;
        }
    }
    Some(found)
}

fn gather(runs: &[WrongRun], wanted: &[Surface]) -> Vec<Mismatch> {
    let mut sets = UnionFind::new(runs.len());
    let mut above = 0;
    for (index, WrongRun { area, patch }) in runs.iter().enumerate() {
        while (runs[above].area.top + 1, runs[above].area.right) < (area.top, area.left) {
            above += 1;
        }
        let over = (above..index).take_while(|&other| {
            runs[other].area.top < area.top && runs[other].area.left <= area.right
        });
        let beside = index.checked_sub(1).filter(|&other| {
            (runs[other].area.top, runs[other].area.right + 1) == (area.top, area.left)
        });
        for other in over.chain(beside).filter(|&it| wanted[runs[it].patch] == wanted[*patch]) {
            sets.join(other as u32, index as u32);
        }
    }
    let (labels, count) = sets.into_labels();
    let mut groups = vec![Vec::new(); count];
    runs.iter().zip(labels).for_each(|(run, label)| groups[label as usize].push(run));
    groups.iter().filter_map(|group| join(group, wanted)).collect()
}

fn join(group: &[&WrongRun], wanted: &[Surface]) -> Option<Mismatch> {
    let mut by_patch = BTreeMap::<_, u32>::new();
    group.iter().for_each(|run| *by_patch.entry(run.patch).or_default() += run.area.width());
    let (&patch, _) = by_patch.iter().max_by_key(|&(_, pixels)| pixels)?;
    let runs: Vec<_> = group.iter().map(|run| run.area).collect();
    Some(Mismatch {
        wanted: wanted[patch],
        pixels: by_patch.values().sum(),
        bounds: runs.iter().copied().reduce(PixelBox::union)?,
        runs,
        patch,
    })
}
