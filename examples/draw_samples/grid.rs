//! A rectangle of values, counted from the top left as image editors do.

use std::ops::{Index, IndexMut};

pub type Pixel = (i32, i32);
pub type Rgb = [u8; 3];

#[derive(Clone)]
pub struct Grid<T> {
    pub width: i32,
    pub height: i32,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn from_fn(width: i32, height: i32, value: impl FnMut(Pixel) -> T) -> Self {
        Self { width, height, cells: pixels(width, height).map(value).collect() }
    }

    pub fn map<U: Copy>(&self, mut convert: impl FnMut(T) -> U) -> Grid<U> {
        Grid::from_fn(self.width, self.height, |pixel| convert(self[pixel]))
    }

    pub fn pixels(&self) -> impl Iterator<Item = Pixel> + use<T> {
        pixels(self.width, self.height)
    }

    /// The value at `pixel`, or at the nearest edge if that is outside.
    pub fn clamped(&self, (x, y): Pixel) -> T {
        self[(x.clamp(0, self.width - 1), y.clamp(0, self.height - 1))]
    }

    /// The pixels that share an edge with this one. No wrapping: only open sea meets the seam.
    pub fn neighbors(&self, (x, y): Pixel) -> impl Iterator<Item = Pixel> + use<T> {
        let (width, height) = (self.width, self.height);
        [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
            .into_iter()
            .filter(move |(x, y)| (0..width).contains(x) && (0..height).contains(y))
    }

    /// The connected patches of equal values.
    pub fn patches(&self) -> Vec<Vec<Pixel>>
    where
        T: PartialEq,
    {
        let mut seen = self.map(|_| false);
        let mut patches = Vec::new();
        for start in self.pixels() {
            let mut patch = Vec::new();
            let mut pending = vec![start];
            while let Some(pixel) = pending.pop() {
                if !seen[pixel] && self[pixel] == self[start] {
                    seen[pixel] = true;
                    patch.push(pixel);
                    pending.extend(self.neighbors(pixel));
                }
            }
            if !patch.is_empty() {
                patches.push(patch);
            }
        }
        patches
    }

    /// Roughly how far each pixel is from the nearest one that `is_target` accepts.
    pub fn distance_to(&self, is_target: impl Fn(Pixel) -> bool) -> Grid<f32> {
        const STEPS: [(i32, i32, f32); 4] = [(1, 0, 1.0), (0, 1, 1.0), (1, 1, 1.4), (-1, 1, 1.4)];
        let start = |pixel| if is_target(pixel) { 0.0 } else { f32::INFINITY };
        let mut distance = Grid::from_fn(self.width, self.height, start);
        let mut order: Vec<Pixel> = self.pixels().collect();
        // One sweep carries distances down the map, the other up.
        for sign in [-1, 1] {
            for &(x, y) in &order {
                for (dx, dy, cost) in STEPS {
                    let via = distance.clamped((x + sign * dx, y + sign * dy)) + cost;
                    distance[(x, y)] = via.min(distance[(x, y)]);
                }
            }
            order.reverse();
        }
        distance
    }
}

impl Grid<Rgb> {
    /// Half the size, each pixel the mean of four.
    pub fn halved(&self) -> Self {
        Grid::from_fn((self.width / 2).max(1), (self.height / 2).max(1), |(x, y)| {
            let block: Vec<Rgb> =
                pixels(2, 2).map(|(dx, dy)| self.clamped((2 * x + dx, 2 * y + dy))).collect();
            [0, 1, 2].map(|i| (block.iter().map(|rgb| u32::from(rgb[i])).sum::<u32>() / 4) as u8)
        })
    }
}

impl<T> Index<Pixel> for Grid<T> {
    type Output = T;

    fn index(&self, (x, y): Pixel) -> &T {
        &self.cells[(y * self.width + x) as usize]
    }
}

impl<T> IndexMut<Pixel> for Grid<T> {
    fn index_mut(&mut self, (x, y): Pixel) -> &mut T {
        &mut self.cells[(y * self.width + x) as usize]
    }
}

/// Every pixel of a rectangle, in reading order.
pub fn pixels(width: i32, height: i32) -> impl Iterator<Item = Pixel> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

pub fn squared_distance(a: Pixel, b: Pixel) -> i32 {
    (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2)
}
