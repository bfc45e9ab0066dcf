//! Scans provinces.bmp: stitches the traced bands together or, for a shattered picture, only notes
//! which colors it has. It knows no definitions, so an edit of definition.csv needs no new scan.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Bitmap;
use super::borders::{BorderCounter, BorderLength};
use super::geometry::{Border, Geometry, Patch, Piece};
use super::runs::Run;
use super::trace::{self, Overrun, TracedBand};
use super::union_find::UnionFind;
use crate::formats::{FileError, Rgb};
use crate::source::Pixel;

pub(crate) enum Paint {
    Traced(Arc<Geometry>),
    Shattered(Shattered),
}

pub(crate) struct Shattered {
    /// One bit for each of the 16 million colors.
    colors: Vec<u64>,
    /// A row where the trouble is.
    pub row: u32,
    samples: Vec<(Rgb, Pixel)>,
}

impl Paint {
    pub fn scan(bitmap: &Bitmap) -> Result<Self, FileError> {
        let bands = bitmap.scan_bands(|band| trace::trace(band, bitmap.header.size.width))?;
        match bands.into_iter().collect() {
            Ok(bands) => Ok(Self::Traced(Arc::new(stitch(bitmap, bands)))),
            Err(Overrun { y, samples }) => {
                Ok(Self::Shattered(Shattered { colors: colors_of(bitmap)?, row: y, samples }))
            }
        }
    }

    pub fn has(&self, color: Rgb) -> bool {
        match self {
            Self::Traced(geometry) => geometry.patch_of(color).is_some(),
            Self::Shattered(shattered) => {
                shattered.colors[color.0 as usize / 64] >> (color.0 % 64) & 1 == 1
            }
        }
    }

    pub fn color_count(&self) -> usize {
        match self {
            Self::Traced(geometry) => geometry.patches.len(),
            Self::Shattered(shattered) => {
                shattered.colors.iter().map(|bits| bits.count_ones() as usize).sum()
            }
        }
    }

    /// A pixel of a wanted color, if one is at hand.
    pub fn find_pixel(&self, is_wanted: impl Fn(Rgb) -> bool) -> Option<Pixel> {
        match self {
            Self::Traced(geometry) => geometry
                .pieces
                .iter()
                .find(|piece| is_wanted(geometry.patches[piece.patch as usize].color))
                .map(|piece| piece.first),
            Self::Shattered(shattered) => shattered
                .samples
                .iter()
                .find(|&&(color, _)| is_wanted(color))
                .map(|&(_, pixel)| pixel),
        }
    }
}

fn colors_of(bitmap: &Bitmap) -> Result<Vec<u64>, FileError> {
    let colors: Vec<_> = (0..(1 << 24) / 64).map(|_| AtomicU64::new(0)).collect();
    bitmap.scan_bands(|band| {
        while let Some((_, row)) = band.next_row() {
            for &[blue, green, red] in row.as_chunks().0 {
                let Rgb(color) = Rgb::new(red, green, blue);
                let bits = &colors[color as usize / 64];
                let bit = 1 << (color % 64);
                if bits.load(Relaxed) & bit == 0 {
                    bits.fetch_or(bit, Relaxed);
                }
            }
        }
    })?;
    Ok(colors.into_iter().map(AtomicU64::into_inner).collect())
}

fn stitch(bitmap: &Bitmap, bands: Vec<TracedBand>) -> Geometry {
    let size = bitmap.header.size;
    let mut parts = Vec::with_capacity(bands.iter().map(|band| band.pieces.len()).sum());
    let mut borders = Vec::new();
    let mut all_runs = Vec::new();
    for mut band in bands {
        // Until the parts are joined, each counts as a piece.
        band.runs.pieces = (parts.len() as u32..).take(band.pieces.len()).collect();
        all_runs.push(band.runs);
        parts.extend(band.pieces);
        borders.push(band.borders);
    }

    let mut sets = UnionFind::new(parts.len());
    let mut between_bands = BorderCounter::new();
    for [above, below] in all_runs.array_windows() {
        let (last_row, first_row) = (above.row(above.row_count() - 1), below.row(0));
        overlaps(last_row, first_row, size.width, |upper, lower, length| {
            let (upper, lower) = (above.piece(last_row[upper]), below.piece(first_row[lower]));
            match (parts[upper as usize].0, parts[lower as usize].0) {
                (one, other) if one == other => drop(sets.join(upper, lower)),
                (one, other) => drop(between_bands.add(one, other, length)),
            }
        });
    }
    borders.push(between_bands.all);
    let (labels, _) = sets.into_labels();
    for piece in all_runs.iter_mut().flat_map(|runs| &mut runs.pieces) {
        *piece = labels[*piece as usize];
    }

    let mut geometry = Geometry {
        source: Arc::clone(&bitmap.source),
        size,
        bands: all_runs,
        pieces: Vec::new(),
        patches: Vec::new(),
        patch_of_color: FxHashMap::default(),
    };
    gather_pieces(&mut geometry, parts, &labels);
    gather_borders(&mut geometry, borders);
    geometry
}

/// Calls `touch` with the indices of each two runs that lie on each other, and how far they do.
fn overlaps(above: &[Run], below: &[Run], width: u32, mut touch: impl FnMut(usize, usize, u32)) {
    let end = |runs: &[Run], index: usize| runs.get(index + 1).map_or(width, |next| next.start());
    let mut upper = 0;
    let mut lower = 0;
    let mut x = 0;
    while x < width {
        let upper_end = end(above, upper);
        let lower_end = end(below, lower);
        let next = upper_end.min(lower_end);
        touch(upper, lower, next - x);
        upper += usize::from(upper_end == next);
        lower += usize::from(lower_end == next);
        x = next;
    }
}

fn gather_pieces(geometry: &mut Geometry, parts: Vec<(Rgb, Piece)>, labels: &[u32]) {
    let Geometry { pieces, patches, patch_of_color, .. } = geometry;
    pieces.reserve(parts.len());
    patches.reserve(parts.len());
    patch_of_color.reserve(parts.len());
    for ((color, part), &label) in parts.into_iter().zip(labels) {
        let patch = *patch_of_color.entry(color).or_insert_with(|| {
            patches.push(Patch {
                color,
                pixels: 0,
                pieces: SmallVec::new(),
                borders: SmallVec::new(),
                middle: OnceLock::new(),
            });
            patches.len() as u32 - 1
        });
        patches[patch as usize].pixels += part.pixels;
        match pieces.get_mut(label as usize) {
            Some(piece) => piece.absorb(&part),
            None => {
                patches[patch as usize].pieces.push(label);
                pieces.push(Piece { patch, ..part });
            }
        }
    }
    for patch in patches {
        patch.pieces.sort_by_key(|&piece| std::cmp::Reverse(pieces[piece as usize].pixels));
    }
}

fn gather_borders(geometry: &mut Geometry, borders: Vec<Vec<BorderLength>>) {
    for BorderLength { colors: (one, other), length } in borders.into_iter().flatten() {
        let one = geometry.patch_of_color[&one];
        let other = geometry.patch_of_color[&other];
        geometry.patches[one as usize].borders.push(Border { patch: other, length });
        geometry.patches[other as usize].borders.push(Border { patch: one, length });
    }
    for patch in &mut geometry.patches {
        patch.borders.sort_unstable_by_key(|border| border.patch);
        // A border that runs through several bands has come in parts.
        patch.borders.dedup_by(|later, first| {
            let is_same = later.patch == first.patch;
            first.length += if is_same { later.length } else { 0 };
            is_same
        });
    }
}
