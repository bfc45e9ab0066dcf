//! Joins each row's runs to those above of the same color, and measures the borders with others.

use super::borders::{BorderCounter, BorderLength};
use super::geometry::Piece;
use super::runs::Runs;
use super::union_find::UnionFind;
use crate::formats::Rgb;
use crate::source::{Pixel, PixelBox};

const NO_PART: u32 = u32::MAX;

pub(super) struct Linker {
    above: Vec<OpenRun>,
    here: Vec<OpenRun>,
    /// A run with none of its color above starts a part.
    parts: Vec<(Rgb, Piece)>,
    /// The parts that touch further down, or across the seam, and so are one piece.
    meetings: Vec<(u32, u32)>,
    borders: BorderCounter,
}

/// A run of the last two rows.
#[derive(Clone, Copy)]
struct OpenRun {
    end: u32,
    color: Rgb,
    part: u32,
    /// The number of the border on its right.
    border: u32,
}

impl Linker {
    pub fn new() -> Self {
        Self {
            above: Vec::new(),
            here: Vec::new(),
            parts: Vec::new(),
            meetings: Vec::new(),
            borders: BorderCounter::new(),
        }
    }

    pub fn add_row(&mut self, y: u32, starts: &[u32], pixels: &[[u8; 3]]) {
        let run = |start: u32, end: u32| {
            let [blue, green, red] = pixels[start as usize];
            OpenRun { end, color: Rgb::new(red, green, blue), part: NO_PART, border: 0 }
        };
        std::mem::swap(&mut self.above, &mut self.here);
        self.here.clear();
        self.here.extend(starts.array_windows().map(|&[start, end]| run(start, end)));
        let last = starts.len() - 1;
        self.here.push(run(starts[last], pixels.len() as u32));

        if self.above.is_empty() {
            for left in 0..last {
                self.here[left].border =
                    self.borders.add(self.here[left].color, self.here[left + 1].color, 1);
            }
        } else {
            self.compare_rows();
        }
        self.measure_row(y);
        // The map wraps east to west.
        let (west, east) = (self.here[0], self.here[last]);
        if west.color == east.color {
            self.meetings.push((west.part, east.part));
        } else {
            self.borders.add(west.color, east.color, 1);
        }
    }

    /// Gives each run the part above it, and counts the borders above it and on its right.
    fn compare_rows(&mut self) {
        let (above, here) = (&self.above[..], &mut self.here[..]);
        let (mut upper, mut lower, mut x) = (0, 0, 0);
        while let (Some(&over), Some(&run)) = (above.get(upper), here.get(lower)) {
            let (near_end, far_end) = (over.end.min(run.end), over.end.max(run.end));
            let right = here.get(lower + 1).copied();
            if over.color == run.color {
                here[lower].part = over.part;
                if run.part != NO_PART {
                    self.meetings.push((run.part, over.part));
                }
                // Mostly a border only shifts a little, and is passed in both rows at once.
                if let (Some(over_right), Some(right)) = (above.get(upper + 1), right)
                    && over_right.color == right.color
                    && far_end < over_right.end.min(right.end)
                {
                    here[lower].border = over.border;
                    self.borders.lengthen(over.border, 1 + far_end - near_end);
                    (upper, lower, x) = (upper + 1, lower + 1, far_end);
                    continue;
                }
            } else {
                self.borders.add(over.color, run.color, near_end - x);
            }
            x = near_end;
            upper += usize::from(over.end == x);
            if run.end == x {
                here[lower].border =
                    right.map_or(0, |right| self.borders.add(run.color, right.color, 1));
                lower += 1;
            }
        }
    }

    /// Adds each run to its part, or makes it a new one.
    fn measure_row(&mut self, y: u32) {
        let mut first = Pixel { x: 0, y };
        for run in &mut self.here {
            let bounds = PixelBox { right: run.end - 1, ..first.into() };
            let piece = Piece { first, bounds, pixels: run.end - first.x, patch: 0 };
            match self.parts.get_mut(run.part as usize) {
                Some((_, part)) => part.absorb(&piece),
                None => {
                    run.part = self.parts.len() as u32;
                    self.parts.push((run.color, piece));
                }
            }
            first.x = run.end;
        }
    }

    /// The part of each run in the last row.
    pub fn labels(&self) -> impl Iterator<Item = u16> {
        self.here.iter().map(|run| run.part as u16)
    }

    pub fn parts(&self) -> &[(Rgb, Piece)] {
        &self.parts
    }

    pub fn borders_seen(&self) -> usize {
        self.borders.all.len()
    }

    /// Joins the parts into pieces, and gives each run the label of its piece.
    pub fn finish(self, runs: &mut Runs) -> (Vec<(Rgb, Piece)>, Vec<BorderLength>) {
        let mut sets = UnionFind::new(self.parts.len());
        self.meetings.into_iter().for_each(|(one, other)| _ = sets.join(one, other));
        let (labels, count) = sets.into_labels();
        let mut pieces: Vec<(Rgb, Piece)> = Vec::with_capacity(count);
        for ((color, part), &label) in self.parts.into_iter().zip(&labels) {
            match pieces.get_mut(label as usize) {
                Some((_, piece)) => piece.absorb(&part),
                None => pieces.push((color, part)),
            }
        }
        for run in &mut runs.all {
            run.label = labels[usize::from(run.label)] as u16;
        }
        (pieces, self.borders.all)
    }
}
