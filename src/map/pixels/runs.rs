//! Some rows of provinces.bmp, as runs of one color.

use std::ops::Range;

use super::bitmap::BAND_ROWS;

/// A search for a column starts at a signpost, of which there is one for so many columns.
const COLUMNS_A_SIGNPOST: usize = 128;
/// In pixels. The base game's runs are twice as long on average.
const SHORT_RUN: usize = 25;

/// Pixels of one color in one row. It ends where the next run starts.
#[derive(Clone, Copy)]
pub(super) struct Run {
    start: u16,
    /// Which of the pieces in these rows it belongs to.
    pub label: u16,
}

impl Run {
    pub fn start(self) -> u32 {
        self.start.into()
    }
}

pub(super) struct Runs {
    pub width: u32,
    pub all: Vec<Run>,
    /// For each label, the index of its piece in the whole map.
    pub pieces: Vec<u32>,
    /// One more than there are rows.
    row_starts: Vec<usize>,
    /// For each signpost of each row, how many runs of that row start before it.
    signposts: Vec<u16>,
}

impl Runs {
    /// It has room for a usual band, so that no run is copied as the list grows.
    pub fn new(width: u32) -> Self {
        let (columns, rows) = (width as usize, BAND_ROWS as usize);
        Self {
            width,
            all: Vec::with_capacity(rows * columns / SHORT_RUN),
            pieces: Vec::new(),
            row_starts: vec![0],
            signposts: Vec::with_capacity(rows * columns.div_ceil(COLUMNS_A_SIGNPOST)),
        }
    }

    /// Takes each run's start and label. The limit on an image's side keeps a start within 16 bits.
    pub fn add_row(&mut self, runs: impl Iterator<Item = (u32, u16)>) {
        let first = self.all.len();
        self.all.extend(runs.map(|(start, label)| Run { start: start as u16, label }));
        self.row_starts.push(self.all.len());

        let known = self.signposts.len();
        self.signposts.resize(known + self.signposts_a_row(), 0);
        let signposts = &mut self.signposts[known..];
        // Each stretch gets its first run. One in which no run starts gets the next stretch's.
        signposts.fill(u16::MAX);
        for (index, run) in self.all[first..].iter().enumerate().rev() {
            signposts[run.start as usize / COLUMNS_A_SIGNPOST] = index as u16;
        }
        let mut next = u16::try_from(self.all.len() - first).unwrap_or(u16::MAX);
        for signpost in signposts.iter_mut().rev() {
            next = next.min(*signpost);
            *signpost = next;
        }
    }

    pub fn row_count(&self) -> u32 {
        self.row_starts.len() as u32 - 1
    }

    pub fn indices(&self, row: u32) -> Range<usize> {
        self.row_starts[row as usize]..self.row_starts[row as usize + 1]
    }

    pub fn row(&self, row: u32) -> &[Run] {
        &self.all[self.indices(row)]
    }

    /// The index of a run's piece.
    pub fn piece(&self, run: Run) -> u32 {
        self.pieces[usize::from(run.label)]
    }

    /// Each of some runs that reach to their row's end, with its columns.
    pub fn with_columns<'a>(
        &self,
        runs: &'a [Run],
    ) -> impl Iterator<Item = (Range<u32>, Run)> + use<'a> {
        let width = self.width;
        runs.iter().enumerate().map(move |(index, &run)| {
            (run.start()..runs.get(index + 1).map_or(width, |next| next.start()), run)
        })
    }

    /// The runs of a row from the one that holds a column on.
    pub fn row_from(&self, row: u32, column: u32) -> &[Run] {
        let stretch = column.min(self.width - 1) as usize / COLUMNS_A_SIGNPOST;
        let before = usize::from(self.signposts[row as usize * self.signposts_a_row() + stretch]);
        let runs = self.row(row);
        let passed = runs[before..].iter().take_while(|run| run.start() <= column).count();
        &runs[before + passed - 1..]
    }

    fn signposts_a_row(&self) -> usize {
        (self.width as usize).div_ceil(COLUMNS_A_SIGNPOST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_column_finds_its_run() {
        let rows: [&[u32]; 3] = [&[0], &[0, 127, 128, 129, 699], &[0, 1, 2, 256, 640]];
        let mut runs = Runs::new(700);
        rows.iter().for_each(|row| runs.add_row(row.iter().map(|&start| (start, 0))));
        for (y, starts) in (0..).zip(rows) {
            for x in 0..700 {
                let expected = starts.iter().copied().rfind(|&start| start <= x);
                assert_eq!(Some(runs.row_from(y, x)[0].start()), expected, "{x},{y}");
            }
        }
    }
}
