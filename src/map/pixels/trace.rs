//! Traces one band of provinces.bmp: from pixels to runs, and from runs to pieces and borders.
//!
//! A full map has eleven million pixels but only 230,000 runs, so all else works on runs.

use super::bitmap::{BAND_ROWS, Band};
use super::borders::BorderLength;
use super::geometry::Piece;
use super::linker::Linker;
use super::run_starts::RunStarts;
use super::runs::Runs;
use crate::formats::Rgb;
use crate::source::Pixel;

/// The base game has a run for 50 pixels and a piece for 2,200. A picture far past that is noise,
/// and tracing it would take seconds and gigabytes.
const FEWEST_PIXELS_A_RUN: usize = 5;
const FEWEST_PIXELS_A_PIECE: usize = 64;
/// The budgets of a narrow map are those of a map this wide.
const NARROWEST_BUDGET: usize = 4096;
/// As many as a run's label can tell apart.
const MAX_PARTS: usize = 1 << u16::BITS;

pub(super) struct TracedBand {
    /// Each run's `label` indexes `pieces`.
    pub runs: Runs,
    pub pieces: Vec<(Rgb, Piece)>,
    pub borders: Vec<BorderLength>,
}

/// A band past its budget, with its busiest row.
pub(super) struct Overrun {
    pub y: u32,
    /// The color and the first pixel of each run of that row.
    pub samples: Vec<(Rgb, Pixel)>,
}

pub(super) fn trace(band: &mut Band, width: u32) -> Result<TracedBand, Overrun> {
    let budget = (width as usize).max(NARROWEST_BUDGET) * BAND_ROWS as usize;
    let most_pieces = budget / FEWEST_PIXELS_A_PIECE;
    let top = band.rows.start;
    let (mut runs, mut starts, mut linker) =
        (Runs::new(width), RunStarts::new(width), Linker::new());
    while let Some((y, row)) = band.next_row() {
        let starts = starts.find(row);
        linker.add_row(y, starts, row.as_chunks().0);
        if linker.parts().len() > MAX_PARTS {
            return Err(Overrun::of(&runs, top, linker.parts()));
        }
        runs.add_row(starts.iter().copied().zip(linker.labels()));
        // On a flat map, pieces have under three borders each.
        if runs.all.len() > budget / FEWEST_PIXELS_A_RUN || linker.borders_seen() > 3 * most_pieces
        {
            return Err(Overrun::of(&runs, top, linker.parts()));
        }
    }
    let (pieces, borders) = linker.finish(&mut runs);
    if pieces.len() > most_pieces {
        return Err(Overrun::of(&runs, top, &pieces));
    }
    runs.all.shrink_to_fit();
    Ok(TracedBand { runs, pieces, borders })
}

impl Overrun {
    fn of(runs: &Runs, top: u32, pieces: &[(Rgb, Piece)]) -> Self {
        let busiest = (0..runs.row_count()).max_by_key(|&row| runs.row(row).len()).unwrap_or(0);
        let y = top + busiest;
        let samples = runs.row(busiest).iter();
        let samples =
            samples.map(|run| (pieces[usize::from(run.label)].0, Pixel { x: run.start(), y }));
        Self { y, samples: samples.collect() }
    }
}
