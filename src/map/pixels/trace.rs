//! Traces one band of provinces.bmp: from pixels to runs, and from runs to pieces and borders.
//!
//! A full map has eleven million pixels but only 230,000 runs, so all else works on runs.

use std::ops::Range;

use wide::u8x16;

use super::bitmap::{BAND_ROWS, Band};
use super::borders::{BorderCounter, BorderLengths};
use super::geometry::Piece;
use super::runs::{Run, Runs};
use super::union_find::UnionFind;
use crate::formats::{Rgb, bits};
use crate::source::{Pixel, PixelBox};

/// The base game has a run for 50 pixels and a piece for 2,200. A picture far past that is noise,
/// and tracing it would take seconds and gigabytes.
const FEWEST_PIXELS_A_RUN: usize = 5;
const FEWEST_PIXELS_A_PIECE: usize = 64;
/// The budgets of a narrow map are those of a map this wide.
const NARROWEST_BUDGET: usize = 4096;
/// As many as a run's label can tell apart.
const MAX_PIECES: usize = 1 << u16::BITS;
const PIXELS_A_STEP: usize = 16;

pub(super) struct TracedBand {
    /// Each run's `label` indexes `pieces`.
    pub runs: Runs,
    pub pieces: Vec<(Rgb, Piece)>,
    pub borders: BorderLengths,
}

/// A band past its budget, with its busiest row.
pub(super) struct Overrun {
    pub y: u32,
    /// The color and the first pixel of each run of that row.
    pub samples: Vec<(Rgb, Pixel)>,
}

pub(super) fn trace(band: &mut Band, width: u32) -> Result<TracedBand, Overrun> {
    let budget = (width as usize).max(NARROWEST_BUDGET) * BAND_ROWS as usize;
    let top = band.rows.start;
    let overrun = |runs: &Runs, colors: &[Rgb]| {
        let busiest = (0..runs.row_count()).max_by_key(|&row| runs.row(row).len()).unwrap_or(0);
        let y = top + busiest;
        let sample = |index: usize| (colors[index], Pixel { x: runs.all[index].start(), y });
        Overrun { y, samples: runs.indices(busiest).map(sample).collect() }
    };
    let (mut runs, mut colors) = (Runs::new(width), Vec::new());
    let mut starts = vec![0; width as usize];
    let mut steps = vec![0; width as usize / PIXELS_A_STEP];
    while let Some((_, row)) = band.next_row() {
        let count = find_starts(row, &mut steps, &mut starts);
        runs.add_row(&starts[..count]);
        let pixels = row.as_chunks().0;
        colors.extend(starts[..count].iter().map(|&start| {
            let [blue, green, red] = pixels[start as usize];
            Rgb::new(red, green, blue)
        }));
        if runs.all.len() > budget / FEWEST_PIXELS_A_RUN {
            return Err(overrun(&runs, &colors));
        }
    }
    let most_pieces = MAX_PIECES.min(budget / FEWEST_PIXELS_A_PIECE);
    let (sets, borders) =
        connect(&runs, &colors, most_pieces).ok_or_else(|| overrun(&runs, &colors))?;
    let (labels, count) = sets.into_labels();
    if count > most_pieces {
        return Err(overrun(&runs, &colors));
    }
    let pieces = measure(&mut runs, &colors, &labels, top);
    runs.all.shrink_to_fit();
    Ok(TracedBand { runs, pieces, borders })
}

/// Writes the x at which each run of a row starts, and gives their number. `steps` is scratch space.
fn find_starts(row: &[u8], steps: &mut [usize], starts: &mut [u32]) -> usize {
    let ((blocks, rest), befores) = (row[3..].as_chunks(), row.as_chunks().0);
    // A quarter of the steps hold a change. Listing them takes no branch that could be mispredicted.
    let mut changed = 0;
    for (step, (block, before)) in blocks.iter().zip(befores).enumerate() {
        steps[changed] = step;
        let [first, second, third] = same_bytes(block, before);
        changed += usize::from((first & second & third).to_bitmask() != 0xffff);
    }
    let mut count = 1;
    for &step in &steps[..changed] {
        for byte in bits::places(changed_pixels(same_bytes(&blocks[step], &befores[step]))) {
            starts[count] = (1 + step * PIXELS_A_STEP + byte / 3) as u32;
            count += 1;
        }
    }
    let pixels = row.as_chunks::<3>().0;
    for x in (pixels.len() - rest.len() / 3..pixels.len()).filter(|&x| pixels[x] != pixels[x - 1]) {
        starts[count] = x as u32;
        count += 1;
    }
    count
}

#[inline(always)]
fn same_bytes(one: &[u8; 3 * PIXELS_A_STEP], other: &[u8; 3 * PIXELS_A_STEP]) -> [u8x16; 3] {
    let part = |bytes: &[u8], index: usize| u8x16::from(bytes.as_chunks::<16>().0[index]);
    let same = |index| part(one, index).simd_eq(part(other, index));
    [same(0), same(1), same(2)]
}

/// A bit for each byte, which is set for the first byte of each pixel that differs.
#[inline(always)]
fn changed_pixels(same: [u8x16; 3]) -> u64 {
    const FIRST_BYTES: u64 = 0o1111_1111_1111_1111;
    let same = same.iter().rev().fold(0, |bits, part| bits << 16 | u64::from(part.to_bitmask()));
    !(same & same >> 1 & same >> 2) & FIRST_BYTES
}

/// Joins touching runs of one color, and measures the borders between those of two.
fn connect(runs: &Runs, colors: &[Rgb], most_pieces: usize) -> Option<(UnionFind, BorderLengths)> {
    let mut sets = UnionFind::new(runs.all.len());
    let mut borders = BorderCounter::new();
    for row in 0..runs.row_count() {
        for &[left, right] in colors[runs.indices(row)].array_windows() {
            borders.add(left, right, 1);
        }
        let mut touch = |one: usize, other: usize, length: u32| {
            if colors[one] == colors[other] {
                sets.join(one as u32, other as u32);
            } else {
                borders.add(colors[one], colors[other], length);
            }
        };
        let here = runs.indices(row);
        // The map wraps east to west.
        touch(here.end - 1, here.start, 1);
        if row > 0 {
            let above = runs.indices(row - 1);
            overlaps(runs.row(row - 1), runs.row(row), runs.width, |upper, lower, length| {
                touch(above.start + upper, here.start + lower, length);
            });
        }
        // On a flat map, pieces have under three borders each.
        if borders.at_least() > 3 * most_pieces {
            return None;
        }
    }
    Some((sets, borders.finish()))
}

/// Calls `touch` with the indices of each two runs that lie on each other, and how far they do.
#[inline]
pub(super) fn overlaps(
    above: &[Run],
    below: &[Run],
    width: u32,
    mut touch: impl FnMut(usize, usize, u32),
) {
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

/// Gives each run the label of its piece, and returns the pieces.
fn measure(runs: &mut Runs, colors: &[Rgb], labels: &[u32], top: u32) -> Vec<(Rgb, Piece)> {
    let mut pieces: Vec<(Rgb, Piece)> = Vec::new();
    for row in 0..runs.row_count() {
        let Range { start, end } = runs.indices(row);
        for (index, &label) in (start..).zip(&labels[start..end]) {
            let run_end = if index + 1 < end { runs.all[index + 1].start() } else { runs.width };
            let run = &mut runs.all[index];
            let first = Pixel { x: run.start(), y: top + row };
            let bounds = PixelBox { right: run_end - 1, ..first.into() };
            let part = Piece { first, bounds, pixels: run_end - first.x, patch: 0 };
            match pieces.get_mut(label as usize) {
                Some((_, piece)) => piece.absorb(&part),
                None => pieces.push((colors[index], part)),
            }
            run.label = label as u16;
        }
    }
    pieces
}
